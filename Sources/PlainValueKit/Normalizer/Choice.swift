extension Rules {
  /// A value of a rule. Unlike an enum, it can gain values without breaking a `switch`.
  ///
  /// Where `Kind` is one of the rules' enums, this has each of its cases and the values that it lacks.
  public struct Choice<Kind>: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    /// The value as a rules file spells it.
    public let rawValue: String
    /// The value as a rules file spells it.
    public var description: String { rawValue }

    /// The value with this spelling. A wrong one is refused when the rules are compiled.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The value that this case of an enum stands for.
    public init(_ value: Kind) where Kind: RawRepresentable<String> { rawValue = value.rawValue }
  }

  /// The kind of ``truncated``.
  public enum Truncated {}
  /// The kind of ``nulCharacter``.
  public enum NulCharacter {}
  /// The kind of ``wrappers``.
  public enum Wrappers {}
  /// The kind of ``wideNumbers``.
  public enum WideNumbers {}
  /// The kind of each of ``formats``.
  public enum Format {}
  /// The kind of ``schemaFor``.
  public enum SchemaFor {}
  /// The kind of ``defaults``.
  public enum Defaults {}
  /// The kind of ``errors``.
  public enum Errors {}
  /// The kind of ``inference``.
  public enum Inference {}
}

extension Rules.Choice where Kind == Rules.Syntax {
  /// RFC 8259.
  public static var strict: Self { Self(rawValue: "strict") }
  /// Comments and trailing commas too.
  public static var relaxed: Self { Self(rawValue: "relaxed") }
  /// JSON5.
  public static var json5: Self { Self(rawValue: "json5") }
  /// Whatever can be mended without a guess. Each repair is reported.
  public static var repair: Self { Self(rawValue: "repair") }
}

extension Rules.Choice where Kind == Rules.KeyStyle {
  /// As in the input.
  public static var keep: Self { Self(rawValue: "keep") }
  /// `userId`
  public static var camel: Self { Self(rawValue: "camel") }
  /// `UserId`
  public static var pascal: Self { Self(rawValue: "pascal") }
  /// `user_id`
  public static var snake: Self { Self(rawValue: "snake") }
  /// `user-id`
  public static var kebab: Self { Self(rawValue: "kebab") }
  /// `USER_ID`
  public static var constant: Self { Self(rawValue: "constant") }
  /// A name for a database's column: `price_usd` for `Price (USD)`.
  public static var identifier: Self { Self(rawValue: "identifier") }
}

extension Rules.Choice where Kind == Rules.EpochUnit {
  /// Whichever unit of Unix time puts it between 1973 and 2286.
  public static var auto: Self { Self(rawValue: "auto") }
  /// Seconds since 1970.
  public static var seconds: Self { Self(rawValue: "s") }
  /// Milliseconds since 1970.
  public static var milliseconds: Self { Self(rawValue: "ms") }
  /// Microseconds since 1970.
  public static var microseconds: Self { Self(rawValue: "us") }
  /// Nanoseconds since 1970.
  public static var nanoseconds: Self { Self(rawValue: "ns") }
  /// Seconds since 2001, which `JSONEncoder` writes by default.
  public static var apple: Self { Self(rawValue: "apple") }
  /// .NET's 100 nanoseconds since the year 1.
  public static var ticks: Self { Self(rawValue: "ticks") }
  /// A spreadsheet's days since 30 December 1899, in no zone.
  public static var excel: Self { Self(rawValue: "excel") }
}

extension Rules.Choice where Kind == Rules.Unknown {
  /// They stay.
  public static var keep: Self { Self(rawValue: "keep") }
  /// They are left out, and counted.
  public static var drop: Self { Self(rawValue: "drop") }
  /// They stay, and each is reported as a problem.
  public static var report: Self { Self(rawValue: "report") }
}

extension Rules.Choice where Kind == Rules.Records {
  /// The stream's lines.
  public static var lines: Self { Self(rawValue: "lines") }
  /// The elements of the array at `root`.
  public static var array: Self { Self(rawValue: "array") }
  /// Values that follow one another, with any white space or none.
  public static var values: Self { Self(rawValue: "values") }
  /// The `data` of each server-sent event.
  public static var sse: Self { Self(rawValue: "sse") }
}

extension Rules.Choice where Kind == Rules.Truncated {
  /// The input is refused.
  public static var error: Self { Self(rawValue: "error") }
  /// What is unfinished is left out, and that is reported.
  public static var drop: Self { Self(rawValue: "drop") }
  /// The same, but an unfinished string keeps its text.
  public static var keep: Self { Self(rawValue: "keep") }
}

extension Rules.Choice where Kind == Rules.NulCharacter {
  /// It stays.
  public static var keep: Self { Self(rawValue: "keep") }
  /// It becomes U+FFFD, and is reported.
  public static var replace: Self { Self(rawValue: "replace") }
}

extension Rules.Choice where Kind == Rules.Wrappers {
  /// They stay.
  public static var keep: Self { Self(rawValue: "keep") }
  /// MongoDB's, such as `{"$oid": …}`, become plain values.
  public static var mongodb: Self { Self(rawValue: "mongodb") }
  /// DynamoDB's, such as `{"S": …}`, become plain values.
  public static var dynamodb: Self { Self(rawValue: "dynamodb") }
}

extension Rules.Choice where Kind == Rules.WideNumbers {
  /// Nothing is said of them.
  public static var keep: Self { Self(rawValue: "keep") }
  /// ``Report/hasWideNumbers`` says whether there may be one.
  public static var report: Self { Self(rawValue: "report") }
}

extension Rules.Choice where Kind == Rules.Format {
  /// `2024-03-05`
  public static var date: Self { Self(rawValue: "date") }
  /// `2024-03-05T10:20:30Z`
  public static var dateTime: Self { Self(rawValue: "date-time") }
  /// `2024-03-05T10:20:30`
  public static var dateTimeLocal: Self { Self(rawValue: "date-time-local") }
  /// `10:20:30Z`
  public static var time: Self { Self(rawValue: "time") }
  /// `P1DT2H`
  public static var duration: Self { Self(rawValue: "duration") }
  /// A UUID.
  public static var uuid: Self { Self(rawValue: "uuid") }
  /// An absolute URI.
  public static var uri: Self { Self(rawValue: "uri") }
  /// A URI, or a reference that is relative to one.
  public static var uriReference: Self { Self(rawValue: "uri-reference") }
  /// An email address.
  public static var email: Self { Self(rawValue: "email") }
  /// A host's name.
  public static var hostname: Self { Self(rawValue: "hostname") }
  /// An IPv4 address.
  public static var ipv4: Self { Self(rawValue: "ipv4") }
  /// An IPv6 address.
  public static var ipv6: Self { Self(rawValue: "ipv6") }
}

extension Rules.Choice where Kind == Rules.SchemaFor {
  /// The schema describes the clean JSON.
  public static var output: Self { Self(rawValue: "output") }
  /// The schema describes the JSON before its keys and dates are respelled.
  public static var input: Self { Self(rawValue: "input") }
}

extension Rules.Choice where Kind == Rules.Defaults {
  /// A missing property gets its default.
  public static var fill: Self { Self(rawValue: "fill") }
  /// It stays missing.
  public static var ignore: Self { Self(rawValue: "ignore") }
}

extension Rules.Choice where Kind == Rules.Errors {
  /// A failure tells of one fault.
  public static var first: Self { Self(rawValue: "first") }
  /// A failure lists every fault in ``PlainValueError/errors``.
  public static var all: Self { Self(rawValue: "all") }
}

extension Rules.Choice where Kind == Rules.Inference {
  /// The rules describe the sample closely.
  public static var exact: Self { Self(rawValue: "exact") }
  /// The sample is a small part of the data: no member is required, and each may be null.
  public static var loose: Self { Self(rawValue: "loose") }
}
