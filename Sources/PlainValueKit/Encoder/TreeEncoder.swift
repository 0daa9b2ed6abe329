internal import Foundation
internal import PlainValueCore

/// Encodes one value, into one node of a tree.
struct TreeEncoder: Encoder, SingleValueEncodingContainer {
  let tree: EncodedTree
  let node: Int
  /// The type that encodes itself here; nil for a container that is nested in another.
  var type: Any.Type?

  @inline(__always) func encoding(_ type: Any.Type) -> TreeEncoder {
    TreeEncoder(tree: tree, node: node, type: type)
  }

  var codingPath: [any CodingKey] { tree.path(to: node) }
  var userInfo: [CodingUserInfoKey: Any] { tree.userInfo }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    let sourcing = tree.keys.sourcing(of: self.type, keyedBy: type)
    if let mistake = sourcing?.mistake {
      fail(
        .invalidValue(
          (), .init(codingPath: codingPath, debugDescription: mistake.message, underlyingError: mistake)))
    }
    return KeyedEncodingContainer(MemberEncoder(owner: opened(as: .object), sourcing: sourcing))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer { ElementEncoder(owner: opened(as: .array)) }
  func singleValueContainer() -> any SingleValueEncodingContainer { self }
  func encodeNil() throws { try writeScalar { try $0.append("null") } }

  /// Also serves for `Int`, `String` and the like. Inlined where the type is known, one branch is left.
  @inline(__always) func encode<Value: Encodable>(_ value: Value) throws {
    if Value.self == String.self { return try write(unsafeBitCast(value, to: String.self)) }
    if Value.self == Int.self { return try write(Int64(unsafeBitCast(value, to: Int.self))) }
    if Value.self == Int64.self { return try write(unsafeBitCast(value, to: Int64.self)) }
    if Value.self == Double.self { return try write(unsafeBitCast(value, to: Double.self)) }
    if Value.self == Date.self { return try write(unsafeBitCast(value, to: Date.self)) }
    if Value.self == Bool.self {
      return try writeScalar { try $0.append(unsafeBitCast(value, to: Bool.self) ? "true" : "false") }
    }
    if Self.isRare(Value.self) { return try write(rare: value) }
    guard tree.nodes[node].depth <= tree.depthLimit else { throw tooDeep }
    try value.encode(to: encoding(Swift.type(of: value)))
    if _slowPath(tree.nodes[node].hasDataKeys), Value.self is any AnyDictionary.Type {
      tree.sortMembers(of: node)
    }
  }

  /// This encoder; or, after a mistake, one whose node leads nowhere.
  private func opened(as kind: EncodedTree.Node.Kind) -> TreeEncoder {
    let current = tree.nodes[node].kind
    if _slowPath(tree.nodes[node].depth >= tree.depthLimit) { fail(tooDeep) }
    if _fastPath(current == .unused || current == kind) {
      tree.nodes[node].kind = kind
      return self
    }
    fail(encodedTwice)
    let stray = tree.makeChild(of: node, place: 0)
    tree.nodes[stray].kind = kind
    tree.nodes[stray].parent = -1
    return TreeEncoder(tree: tree, node: stray)
  }

  func fail(_ error: EncodingError) { if tree.failure == nil { tree.failure = error } }

  private var encodedTwice: EncodingError { tree.refusal(at: node, "two values were encoded in one place") }

  private var tooDeep: EncodingError {
    tree.refusal(at: node, PlainValueError.tooDeep(tree.depthLimit, advice: " (raise depthLimit)").message)
  }

  // MARK: Scalars

  @inline(__always) private func writeScalar(_ write: (inout Buffer<UInt8>) throws -> Void) throws {
    guard tree.nodes[node].kind == .unused else { throw encodedTwice }
    let start = tree.scalars.count
    do { try write(&tree.scalars) } catch is Fault { throw PlainValueError.outOfMemory }
    tree.nodes[node].kind = .scalar
    tree.nodes[node].start = start
    tree.nodes[node].end = tree.scalars.count
  }

  private func write(_ text: String) throws {
    try writeScalar { out in try text.withBytes { try out.append(quoting: $0) } }
  }

  private func write(_ number: Int64) throws { try writeScalar { try $0.append(whole: number) } }

  private func write(_ number: Double) throws {
    guard number.isFinite else { return try write(PlainNumber(number)) }
    try writeScalar { try $0.append(shortest: number) }
  }

  func write(_ number: PlainNumber) throws {
    try number.checkIsFinite(at: codingPath)
    try writeScalar { out in try number.text.withBytes { try out.append($0) } }
  }

  private func write(_ date: Date) throws {
    func refusal(_ form: String) -> EncodingError {
      .refusing(
        date, at: codingPath,
        "\(form) cannot hold the time \(date.timeIntervalSinceReferenceDate) s after 2001")
    }
    switch tree.dates {
    case .iso8601:
      try writeScalar { out in
        try out.append(UInt8(ascii: "\""))
        guard try date.appendText(to: &out, scratch: &tree.scratch) else { throw refusal("RFC 3339") }
        try out.append(UInt8(ascii: "\""))
      }
    case .epoch(let perSecond): try write(date.timeIntervalSince1970 * perSecond)
    case .pattern(let pattern):
      let text = String.written { _ = try date.appendText(to: &$0, scratch: &tree.scratch) }
      guard !text.isEmpty, let spelled = date.spelled(in: pattern, from: text) else {
        throw refusal("the format \(pattern.excerpt)")
      }
      try write(spelled)
    }
  }

  func write(_ value: PlainValue) throws {
    let depth = Int(tree.nodes[node].depth)
    try writeScalar { try $0.append(value, below: depth, at: codingPath) }
  }

  /// Whether the type would call this encoder again if it encoded itself, or has a form of its own in JSON.
  private static func isRare(_ type: Any.Type) -> Bool {
    if #available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *) {
      if type == Int128.self || type == UInt128.self { return true }
    }
    return type == Int8.self || type == Int16.self || type == Int32.self || type == UInt.self
      || type == UInt8.self || type == UInt16.self || type == UInt32.self || type == UInt64.self
      || type == Float.self || type == Decimal.self || type == URL.self || type == Data.self
  }

  @inline(never) private func write(rare value: Any) throws {
    switch Swift.type(of: value) {
    case is Float.Type: try write(PlainNumber(value as! Float))
    case is Decimal.Type: try write(PlainNumber(value as! Decimal))
    case is URL.Type: try write((value as! URL).absoluteString)
    case is Data.Type: try write((value as! Data).base64EncodedString())
    default:
      let integer = value as! any BinaryInteger
      try write(PlainNumber(integer))
    }
  }

  @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
  func encode(_ value: Int128) throws { try write(PlainNumber(value)) }
  @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
  func encode(_ value: UInt128) throws { try write(PlainNumber(value)) }
}
