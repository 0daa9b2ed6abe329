public import Foundation
internal import PlainValueCore

extension PlainValue {
  /// Reads JSON in UTF-8, UTF-16 or UTF-32, with at most 512 arrays and objects open.
  ///
  /// A repeated key keeps its last value. To refuse one, or to read anything but strict JSON, use a
  /// ``Normalizer`` and ``Normalizer/Output/value()``.
  /// - Parameters:
  ///   - json: The document.
  ///   - onReport: Is told of each value that a repeated key displaced, if there is one.
  public init(json: some ContiguousBytes, onReport: ((Report) -> Void)? = nil) throws(PlainValueError) {
    let (document, report, _) = try Document.reading(json, with: .standard, hasListener: onReport != nil)
    if !report.counts.isEmpty { onReport?(report) }
    self = document.value(at: 0)
  }

  /// Reads JSON text, as `init(json:onReport:)` reads its bytes.
  public init(json: String, onReport: ((Report) -> Void)? = nil) throws(PlainValueError) {
    try self.init(json: Data(json.utf8), onReport: onReport)
  }

  /// The value as UTF-8 JSON: the same bytes that a ``Normalizer`` writes.
  /// - Parameter prettyPrinted: Whether to indent by two spaces.
  /// - Throws: `EncodingError.invalidValue` for a number that is not finite, or more than 512 levels.
  public func json(prettyPrinted: Bool = false) throws(EncodingError) -> Data {
    var compact = Buffer<UInt8>()
    try compact.append(self, below: 0, at: [])
    return allocating { try compact.data(isPretty: prettyPrinted) }
  }
}

extension PlainValue: CustomStringConvertible {
  /// The value as compact JSON, in which a number that is not finite stands by its name.
  public var description: String {
    String.written { output in
      var walk = ValueWalk(self)
      while let step = walk.next() { try output.append(step) }
    }
  }
}

extension Buffer<UInt8> {
  /// Appends a value that stands at `path`, with `depth` containers open around it.
  mutating func append(_ value: PlainValue, below depth: Int, at path: @autoclosure () -> [any CodingKey])
    throws(EncodingError)
  {
    var walk = ValueWalk(value)
    while let step = walk.next() {
      if case .value(.number(let number), _, _) = step { try number.checkIsFinite(at: path() + walk.path) }
      if depth + walk.depth > PlainValue.depthLimit {
        throw .refusing(value, at: path() + walk.path, PlainValueError.tooDeep(PlainValue.depthLimit).message)
      }
      allocating { try append(step) }
    }
  }

  fileprivate mutating func append(_ step: ValueWalk.Step) throws {
    switch step {
    case .close(let isObject): try append(isObject ? "}" : "]")
    case .value(let value, let key, let isFirst):
      if !isFirst { try append(",") }
      if let key {
        try key.withBytes { try append(quoting: $0) }
        try append(":")
      }
      switch value {
      case .null: try append("null")
      case .bool(let flag): try append(flag ? "true" : "false")
      case .number(let number): try number.text.withBytes { try append($0) }
      case .string(let text): try text.withBytes { try append(quoting: $0) }
      case .array: try append("[")
      case .object: try append("{")
      }
    }
  }
}
