internal import PlainValueCore

/// What one call discarded or invented.
public struct Report: Hashable, Sendable {
  /// Something that was done to a value. Later versions may add actions.
  public struct Action: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    /// The name, as in the C API.
    public let rawValue: String
    /// The name.
    public var description: String { rawValue }

    /// The action with this name.
    public init(rawValue: String) { self.rawValue = rawValue }

    var isProblem: Bool { rawValue.withBytes(PlainValueCore.Action.isProblem(named:)) }

    /// An invalid value was left out.
    public static let dropped = Action(rawValue: "dropped")
    /// An invalid value became its default.
    public static let defaulted = Action(rawValue: "defaulted")
    /// An invalid value, or a number that is not finite, became null.
    public static let nulled = Action(rawValue: "nulled")
    /// A repeated or colliding key's other value was left out.
    public static let duplicate = Action(rawValue: "duplicate")
    /// Bad text in a string became U+FFFD.
    public static let replaced = Action(rawValue: "replaced")
    /// Canonical output rounded a number.
    public static let rounded = Action(rawValue: "rounded")
    /// Text that was not JSON, or was cut off, was mended in a way that may have changed its meaning.
    public static let repaired = Action(rawValue: "repaired")
    /// With `unknown: .report`, a member that the schema does not name, or that no property reads.
    public static let unknown = Action(rawValue: "unknown")
    /// A value that a rule was asked to convert stayed as it was.
    public static let unconverted = Action(rawValue: "unconverted")
    /// With `report: .audit`, a part of the rules that had nothing to act on.
    public static let unused = Action(rawValue: "unused")
    /// Text that was not JSON was mended with no change of meaning. Not a problem.
    public static let respelled = Action(rawValue: "respelled")
    /// A value was converted to the type that is wanted. Not a problem.
    public static let coerced = Action(rawValue: "coerced")
    /// A missing or null value got its default. Not a problem.
    public static let filled = Action(rawValue: "filled")
    /// An unknown or null member was left out. Not a problem.
    public static let omitted = Action(rawValue: "omitted")
  }

  /// One action on one value.
  public struct Entry: Hashable, Sendable {
    /// What was done.
    public let action: Action
    /// A JSON Pointer to the value, in the input or in its record.
    public let path: String
    /// Where the value starts, in bytes of the input's UTF-8 form.
    public let offset: Int
    /// How many bytes it spans there.
    public let length: Int
    /// If the value failed, the cause in one word.
    public let reason: String?
    /// If the value failed, a JSON Pointer to the part that did.
    public let failurePath: String?
    /// In a stream, the record's number, from 0.
    public let record: Int?
    /// In a stream, the line, from 1.
    public let line: Int?
    /// One line for a person to read.
    public let message: String
    /// With `errors: .all`, every fault in a value that failed.
    public internal(set) var errors: [PlainValueError] = []
    /// For a value that fits no branch of a union, the error of the branch that came closest.
    public internal(set) var cause: PlainValueError?
  }

  /// How often each action was taken, listed or not.
  public private(set) var counts: [Action: Int] = [:]
  /// The problems, or with `report: .all` every action, up to ``Rules/Limits/report``.
  public private(set) var entries: [Entry] = []
  /// How many of the counted actions lost or replaced something.
  public private(set) var problemCount = 0
  /// With `wideNumbers: .report`, whether the output may hold a number that 64 bits cannot.
  public private(set) var hasWideNumbers: Bool?

  init() {}

  /// From the engine's report object.
  init(fields: PlainValue, problemCount: Int) {
    self.problemCount = problemCount
    hasWideNumbers = fields["wideNumbers"]?.boolValue
    for (name, count) in fields["counts"]?.objectValue ?? [:] {
      counts[Action(rawValue: name)] = count.intValue
    }
    entries = (fields["entries"]?.arrayValue ?? []).map {
      Entry(
        action: Action(rawValue: $0["action"]?.stringValue ?? ""), path: $0["path"]?.stringValue ?? "",
        offset: $0["offset"]?.intValue ?? 0, length: $0["length"]?.intValue ?? 0,
        reason: $0["reason"]?.stringValue, failurePath: $0["at"]?.stringValue, record: $0["record"]?.intValue,
        line: $0["line"]?.intValue, message: $0["message"]?.stringValue ?? "",
        errors: $0["errors"]?.arrayValue?.map { PlainValueError(fields: $0) } ?? [],
        cause: $0["cause"].map { PlainValueError(fields: $0) })
    }
  }

  /// Where the listed values start that the output lacks.
  var discardedOffsets: Set<Int> {
    Set(entries.lazy.filter { $0.action == .dropped || $0.action == .duplicate }.map(\.offset))
  }

  mutating func count(_ action: Action) {
    counts[action, default: 0] += 1
    if action.isProblem { problemCount += 1 }
  }

  mutating func list(_ entry: Entry) { entries.append(entry) }
}
