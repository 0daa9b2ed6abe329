public import Foundation

/// Why input or rules were refused, and where.
public struct PlainValueError: Error, Hashable, Sendable {
  /// The kind of failure. Later versions may add kinds.
  public struct Status: RawRepresentable, Hashable, Sendable {
    /// The name, as in the C API.
    public let rawValue: String

    /// The status with this name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The input is not JSON.
    public static let syntax = Status(rawValue: "syntax")
    /// The input is not Unicode.
    public static let encoding = Status(rawValue: "encoding")
    /// The input is past a limit.
    public static let limit = Status(rawValue: "limit")
    /// Keys repeat or collide.
    public static let key = Status(rawValue: "key")
    /// A value cannot satisfy the rules, or cannot be converted.
    public static let value = Status(rawValue: "value")
    /// The rules are wrong.
    public static let rules = Status(rawValue: "rules")
    /// The engine ran out of memory.
    public static let memory = Status(rawValue: "memory")
  }

  /// The kind of failure.
  public let status: Status
  /// The cause in one word, such as `trailing-comma` or the schema keyword that failed.
  public let reason: String
  /// A JSON Pointer into the input, or into the rules for a mistake in them.
  public private(set) var path: String?
  /// Bytes from the start of the input's UTF-8 form.
  public private(set) var offset: Int?
  /// The line, from 1.
  public private(set) var line: Int?
  /// The column, in code points, from 1.
  public private(set) var column: Int?
  /// In a stream, the record's number, from 0.
  public private(set) var record: Int?
  /// One line for a person to read. Its wording may change between versions.
  public let message: String
  /// The rules that the message suggests. ``Rules/merging(_:)`` adds them to yours.
  public private(set) var fix: Rules?
  /// With `errors: .all`, every fault in the value, in the order of the input.
  public private(set) var errors: [PlainValueError] = []
  /// For a union that nothing fits, the error of the branch that came closest.
  public var cause: PlainValueError? { causes.first }
  /// At most one, since a struct cannot hold an optional of itself.
  private var causes: [PlainValueError] = []

  init(_ status: Status, reason: String, path: [any CodingKey]? = nil, fix: Rules? = nil, _ cause: String) {
    self.status = status
    self.reason = reason
    self.fix = fix
    self.path = path?.map { ($0 is IndexKey ? String($0.intValue ?? 0) : $0.stringValue).pointerStep }
      .joined()
    message = self.path.flatMap { $0.isEmpty ? nil : "\($0.excerpt): \(cause)" } ?? cause
  }

  /// From the engine's error object. One that lies inside another may leave its status to that.
  init(fields: PlainValue, within outer: Status = .value) {
    let status = fields["status"]?.stringValue.map(Status.init) ?? outer
    self.status = status
    reason = fields["reason"]?.stringValue ?? ""
    path = fields["path"]?.stringValue
    offset = fields["offset"]?.intValue
    line = fields["line"]?.intValue
    column = fields["column"]?.intValue
    record = fields["record"]?.intValue
    message = fields["message"]?.stringValue ?? ""
    fix = fields["fix"]?.objectValue.map(Rules.init(file:))
    errors = fields["errors"]?.arrayValue?.map { Self(fields: $0, within: status) } ?? []
    causes = fields["cause"].map { [Self(fields: $0, within: status)] } ?? []
  }

  static var outOfMemory: Self { Self(.memory, reason: "memory", "out of memory") }

  static func tooDeep(_ limit: Int, path: [any CodingKey]? = nil, advice: String = "") -> Self {
    Self(.limit, reason: "depth", path: path, "more than \(limit) arrays and objects are open\(advice)")
  }
}

extension PlainValueError: CustomStringConvertible, LocalizedError {
  /// The message.
  public var description: String { message }
  /// The message.
  public var errorDescription: String? { message }
}

extension DecodingError {
  static func corrupted(at path: [any CodingKey], _ message: String) -> Self {
    .dataCorrupted(Context(codingPath: path, debugDescription: message))
  }

  static func corrupted(at path: [any CodingKey], by cause: PlainValueError) -> Self {
    .dataCorrupted(Context(codingPath: path, debugDescription: cause.message, underlyingError: cause))
  }

  var context: Context? {
    switch self {
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .keyNotFound(_, let context),
      .dataCorrupted(let context):
      context
    @unknown default: nil
    }
  }
}

extension Error {
  /// What a `DecodingError` holds of ours.
  var underlyingFault: PlainValueError? {
    (self as? DecodingError)?.context?.underlyingError as? PlainValueError
  }

  /// Whether a value may be left out for this error. A passed limit, wrong sources and a cancellation are not its
  /// fault.
  var isRecoverable: Bool {
    let status = underlyingFault?.status
    return status != .limit && status != .rules && !(self is CancellationError)
  }
}

extension EncodingError {
  static func refusing(_ value: Any, at path: [any CodingKey], _ message: String) -> Self {
    .invalidValue(value, Context(codingPath: path, debugDescription: message))
  }
}
