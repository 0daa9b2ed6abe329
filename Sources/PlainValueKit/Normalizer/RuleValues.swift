extension Rules {
  /// What is read as JSON.
  public enum Syntax: String, CaseIterable, Sendable {
    /// RFC 8259.
    case strict
    /// Comments and trailing commas too.
    case relaxed
  }

  /// What becomes of text that is not Unicode.
  public enum BadText: String, CaseIterable, Sendable {
    /// The input is refused.
    case error
    /// It becomes U+FFFD, and is reported.
    case replace
  }

  /// What becomes of a bare `NaN` or infinity.
  public enum NonFinite: String, CaseIterable, Sendable {
    /// The input is refused.
    case error
    /// It becomes null, and is reported.
    case null
  }

  /// What becomes of two members that would share a key.
  public enum Conflict: String, CaseIterable, Sendable {
    /// The input is refused.
    case error
    /// The first is kept, and the other reported.
    case first
    /// The last is kept, and the other reported.
    case last
  }

  /// A spelling of keys.
  public enum KeyStyle: String, CaseIterable, Sendable {
    /// As in the input.
    case keep
    /// `userId`
    case camel
    /// `UserId`
    case pascal
    /// `user_id`
    case snake
    /// `user-id`
    case kebab
    /// `USER_ID`
    case constant
  }

  /// A spelling of dates.
  public enum DateStyle: String, CaseIterable, Sendable {
    /// As in the input.
    case keep
    /// RFC 3339, at the offset that was stated.
    case iso
    /// RFC 3339, in UTC.
    case utc
  }

  /// The unit of a time that is a number.
  public enum EpochUnit: String, CaseIterable, Sendable {
    /// Whichever puts it between 1973 and 2286.
    case auto
    /// Seconds since 1970.
    case seconds = "s"
    /// Milliseconds since 1970.
    case milliseconds = "ms"
    /// Microseconds since 1970.
    case microseconds = "us"
    /// Nanoseconds since 1970.
    case nanoseconds = "ns"
  }

  /// What becomes of integers that JavaScript would round.
  public enum BigIntegers: String, CaseIterable, Sendable {
    /// They stay numbers.
    case keep
    /// They are quoted.
    case string
  }

  /// What becomes of members that the schema does not name.
  public enum Unknown: String, CaseIterable, Sendable {
    /// They stay.
    case keep
    /// They are left out, and counted.
    case drop
  }

  /// A layout of JSON.
  public enum OutputStyle: String, CaseIterable, Sendable {
    /// No white space.
    case compact
    /// Indented by two spaces.
    case pretty
    /// RFC 8785.
    case canonical
  }

  /// Which actions a report lists. It counts them all.
  public enum Listing: String, CaseIterable, Sendable {
    /// Those that lost or replaced something.
    case problems
    /// Coercions, defaults and omissions too.
    case all
  }

  /// What a stream's records are.
  public enum Records: String, CaseIterable, Sendable {
    /// Its lines.
    case lines
    /// The elements of the array at `root`.
    case array
  }

  /// What becomes of a stream's record that fails.
  public enum BadRecords: String, CaseIterable, Sendable {
    /// The stream fails.
    case error
    /// It is left out, and reported.
    case drop
  }

  /// The most that is read, written and listed.
  public struct Limits: Hashable, Sendable {
    /// How many arrays and objects may be open.
    public var depth: Int
    /// The size of one document or record, in or out.
    public var bytes: Int
    /// How many entries a report lists.
    public var report: Int

    /// Limits with these values.
    public init(depth: Int = 512, bytes: Int = 1 << 30, report: Int = 1000) {
      (self.depth, self.bytes, self.report) = (depth, bytes, report)
    }

    init(fields: PlainValue) {
      self.init()
      depth = fields["depth"]?.intValue ?? depth
      bytes = fields["bytes"]?.intValue ?? bytes
      report = fields["report"]?.intValue ?? report
    }

    var fields: PlainValue {
      [
        "depth": .number(PlainNumber(depth)), "bytes": .number(PlainNumber(bytes)),
        "report": .number(PlainNumber(report)),
      ]
    }
  }
}
