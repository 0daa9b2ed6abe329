// Generated from docs/rules.schema.json by `make catalogue`.

extension Rules {
  /// A word of ``syntax``.
  public struct Syntax: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// RFC 8259.
    public static let strict = Self(rawValue: "strict")
    /// Comments and trailing commas too.
    public static let relaxed = Self(rawValue: "relaxed")
    /// JSON5.
    public static let json5 = Self(rawValue: "json5")
    /// Whatever can be mended without a guess. Each repair is reported.
    public static let repair = Self(rawValue: "repair")

    public static let allCases: [Self] = [.strict, .relaxed, .json5, .repair]
  }
}

extension Rules {
  /// A word of ``truncated``.
  public struct Truncated: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The input is refused.
    public static let error = Self(rawValue: "error")
    /// What is unfinished is left out, and that is reported.
    public static let drop = Self(rawValue: "drop")
    /// The same, but an unfinished string keeps its text.
    public static let keep = Self(rawValue: "keep")
    /// The text is still arriving, so the cut is no problem, and nothing open is required to be whole.
    public static let partial = Self(rawValue: "partial")

    public static let allCases: [Self] = [.error, .drop, .keep, .partial]
  }
}

extension Rules {
  /// A word of ``badText``.
  public struct BadText: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The input is refused.
    public static let error = Self(rawValue: "error")
    /// They become U+FFFD, and are reported.
    public static let replace = Self(rawValue: "replace")

    public static let allCases: [Self] = [.error, .replace]
  }
}

extension Rules {
  /// A word of ``nonFinite``.
  public struct NonFinite: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The input is refused.
    public static let error = Self(rawValue: "error")
    /// They become null, and are reported.
    public static let null = Self(rawValue: "null")

    public static let allCases: [Self] = [.error, .null]
  }
}

extension Rules {
  /// A word of ``nulCharacter``.
  public struct NulCharacter: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It stays.
    public static let keep = Self(rawValue: "keep")
    /// It becomes U+FFFD, and is reported.
    public static let replace = Self(rawValue: "replace")

    public static let allCases: [Self] = [.keep, .replace]
  }
}

extension Rules {
  /// A word of ``duplicates`` and ``collisions``.
  public struct Conflict: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The input is refused.
    public static let error = Self(rawValue: "error")
    /// The first is kept, and the other reported.
    public static let first = Self(rawValue: "first")
    /// The last is kept, and the other reported.
    public static let last = Self(rawValue: "last")
    /// For `duplicates` only: the values become one list.
    public static let list = Self(rawValue: "list")

    public static let allCases: [Self] = [.error, .first, .last, .list]
  }
}

extension Rules {
  /// A word of ``wrappers``.
  public struct Wrappers: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// They stay.
    public static let keep = Self(rawValue: "keep")
    /// MongoDB's, such as `{"$oid": …}`.
    public static let mongodb = Self(rawValue: "mongodb")
    /// DynamoDB's, such as `{"S": …}`.
    public static let dynamodb = Self(rawValue: "dynamodb")
    /// Firestore's, such as `{"stringValue": …}`.
    public static let firestore = Self(rawValue: "firestore")

    public static let allCases: [Self] = [.keep, .mongodb, .dynamodb, .firestore]
  }
}

extension Rules {
  /// A word of ``keys``.
  public struct KeyStyle: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// As in the input.
    public static let keep = Self(rawValue: "keep")
    /// `userId`
    public static let camel = Self(rawValue: "camel")
    /// `UserId`
    public static let pascal = Self(rawValue: "pascal")
    /// `user_id`
    public static let snake = Self(rawValue: "snake")
    /// `user-id`
    public static let kebab = Self(rawValue: "kebab")
    /// `USER_ID`
    public static let constant = Self(rawValue: "constant")
    /// A name for a database's column: `price_usd` for `Price (USD)`.
    public static let identifier = Self(rawValue: "identifier")

    public static let allCases: [Self] = [.keep, .camel, .pascal, .snake, .kebab, .constant, .identifier]
  }
}

extension Rules {
  /// A word of ``dates``.
  public struct DateStyle: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// As in the input.
    public static let keep = Self(rawValue: "keep")
    /// At the offset that was stated.
    public static let iso = Self(rawValue: "iso")
    /// In UTC.
    public static let utc = Self(rawValue: "utc")

    public static let allCases: [Self] = [.keep, .iso, .utc]
  }
}

extension Rules {
  /// A word of ``epochUnit``.
  public struct EpochUnit: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Whichever unit of Unix time puts it between 2000 and 2286.
    public static let auto = Self(rawValue: "auto")
    /// Seconds since 1970.
    public static let seconds = Self(rawValue: "s")
    /// Milliseconds since 1970.
    public static let milliseconds = Self(rawValue: "ms")
    /// Microseconds since 1970.
    public static let microseconds = Self(rawValue: "us")
    /// Nanoseconds since 1970.
    public static let nanoseconds = Self(rawValue: "ns")
    /// Seconds since 2001, which `JSONEncoder` writes by default.
    public static let apple = Self(rawValue: "apple")
    /// .NET's 100 nanoseconds since the year 1.
    public static let ticks = Self(rawValue: "ticks")
    /// A spreadsheet's days since 30 December 1899, in no zone.
    public static let excel = Self(rawValue: "excel")

    public static let allCases: [Self] = [
      .auto, .seconds, .milliseconds, .microseconds, .nanoseconds, .apple, .ticks, .excel,
    ]
  }
}

extension Rules {
  /// A word of ``decode``.
  public struct Decoding: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// HTML's entities, such as `&amp;`.
    public static let html = Self(rawValue: "html")
    /// UTF-8 that was read as Latin-1 or Windows-1252, such as `Ã©`.
    public static let mojibake = Self(rawValue: "mojibake")

    public static let allCases: [Self] = [.html, .mojibake]
  }
}

extension Rules {
  /// A word of ``bigIntegers``.
  public struct BigIntegers: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// They stay numbers.
    public static let keep = Self(rawValue: "keep")
    /// They are quoted.
    public static let string = Self(rawValue: "string")

    public static let allCases: [Self] = [.keep, .string]
  }
}

extension Rules {
  /// A word of ``wideNumbers``.
  public struct WideNumbers: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Nothing is said of them.
    public static let keep = Self(rawValue: "keep")
    /// The report gains `wideNumbers`.
    public static let report = Self(rawValue: "report")

    public static let allCases: [Self] = [.keep, .report]
  }
}

extension Rules {
  /// A word of ``formats``.
  public struct Format: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// `2024-03-05`
    public static let date = Self(rawValue: "date")
    /// `2024-03-05T10:20:30Z`
    public static let dateTime = Self(rawValue: "date-time")
    /// `2024-03-05T10:20:30`
    public static let dateTimeLocal = Self(rawValue: "date-time-local")
    /// A UUID.
    public static let uuid = Self(rawValue: "uuid")
    /// An absolute URI.
    public static let uri = Self(rawValue: "uri")
    /// A URI, or a reference that is relative to one.
    public static let uriReference = Self(rawValue: "uri-reference")
    /// `10:20:30Z`
    public static let time = Self(rawValue: "time")
    /// `P1DT2H`
    public static let duration = Self(rawValue: "duration")
    /// An email address.
    public static let email = Self(rawValue: "email")
    /// A host's name.
    public static let hostname = Self(rawValue: "hostname")
    /// An IPv4 address.
    public static let ipv4 = Self(rawValue: "ipv4")
    /// An IPv6 address.
    public static let ipv6 = Self(rawValue: "ipv6")
    /// An integer that fits 32 bits, with a sign.
    public static let int32 = Self(rawValue: "int32")
    /// An integer that fits 64 bits, with a sign.
    public static let int64 = Self(rawValue: "int64")

    public static let allCases: [Self] = [
      .date, .dateTime, .dateTimeLocal, .uuid, .uri, .uriReference, .time, .duration, .email, .hostname,
      .ipv4, .ipv6, .int32, .int64,
    ]
  }
}

extension Rules {
  /// A word of ``schemaFor``.
  public struct SchemaFor: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// That of the clean JSON.
    public static let output = Self(rawValue: "output")
    /// That of the JSON before its keys and dates are respelled.
    public static let input = Self(rawValue: "input")

    public static let allCases: [Self] = [.output, .input]
  }
}

extension Rules {
  /// A word of ``defaults``.
  public struct Defaults: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It does, whoever wrote the schema.
    public static let fill = Self(rawValue: "fill")
    /// It stays missing.
    public static let ignore = Self(rawValue: "ignore")

    public static let allCases: [Self] = [.fill, .ignore]
  }
}

extension Rules {
  /// A word of ``errors``.
  public struct Errors: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It tells of one.
    public static let first = Self(rawValue: "first")
    /// It lists them all.
    public static let all = Self(rawValue: "all")

    public static let allCases: [Self] = [.first, .all]
  }
}

extension Rules {
  /// A word of ``unknown``.
  public struct Unknown: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// They stay.
    public static let keep = Self(rawValue: "keep")
    /// They are left out, and counted.
    public static let drop = Self(rawValue: "drop")
    /// They stay, and each is reported as a problem.
    public static let report = Self(rawValue: "report")

    public static let allCases: [Self] = [.keep, .drop, .report]
  }
}

extension Rules {
  /// A word of ``output``.
  public struct OutputStyle: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// No white space.
    public static let compact = Self(rawValue: "compact")
    /// Indented by two spaces.
    public static let pretty = Self(rawValue: "pretty")
    /// RFC 8785.
    public static let canonical = Self(rawValue: "canonical")

    public static let allCases: [Self] = [.compact, .pretty, .canonical]
  }
}

extension Rules {
  /// A word of ``report``.
  public struct Listing: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Those that lost or replaced something.
    public static let problems = Self(rawValue: "problems")
    /// Coercions, defaults and omissions too.
    public static let all = Self(rawValue: "all")
    /// All, and at the end each rule or property that was never used.
    public static let audit = Self(rawValue: "audit")

    public static let allCases: [Self] = [.problems, .all, .audit]
  }
}

extension Rules {
  /// A word of ``records``.
  public struct Records: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The stream's lines.
    public static let lines = Self(rawValue: "lines")
    /// The elements of the array at `root`.
    public static let array = Self(rawValue: "array")
    /// Values that follow one another, with any white space or none.
    public static let values = Self(rawValue: "values")
    /// The `data` of each server-sent event.
    public static let sse = Self(rawValue: "sse")

    public static let allCases: [Self] = [.lines, .array, .values, .sse]
  }
}

extension Rules {
  /// A word of ``badRecords``.
  public struct BadRecords: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The stream fails.
    public static let error = Self(rawValue: "error")
    /// They are left out, and reported.
    public static let drop = Self(rawValue: "drop")

    public static let allCases: [Self] = [.error, .drop]
  }
}

extension Rules {
  /// A word of ``inference``.
  public struct Inference: RuleWord, RuleValue {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Closely.
    public static let exact = Self(rawValue: "exact")
    /// The sample is a small part of the data: no member is required, and each may be null.
    public static let loose = Self(rawValue: "loose")

    public static let allCases: [Self] = [.exact, .loose]
  }
}
// End of the generated part.
