internal import PlainValueCore

// In both containers the generic methods also serve as those for `Int`, `String` and the like.

struct KeyedContainer<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let decoder: TapeDecoder
  private let keys: KeyMatcher

  init(decoder: TapeDecoder) {
    self.decoder = decoder
    keys = decoder.context.matcher(for: Key.self)
    keys.prepare(decoder.node)
  }

  var codingPath: [any CodingKey] { decoder.codingPath }

  var allKeys: [Key] {
    let listed: [Key] = keys.allKeys(of: decoder.node)
    decoder.listedKeyCount = listed.count
    return listed
  }

  func contains(_ key: Key) -> Bool { keys.match(key, in: decoder.node) != .none }

  func decodeNil(forKey key: Key) throws -> Bool { decoder.document.kind(try require(key)) == .null }

  @inline(__always) func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try decoder.read(type, require(key), at: .key(key))
  }

  func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
    if _slowPath(type == Filling.self) { try noteFilling(of: key) }
    return try optional(key)
  }

  // The standard library's versions of these would look the key up three times, and know nothing of `""`.
  func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? { try optional(key) }
  func decodeIfPresent(_ type: Bool.Type, forKey key: Key) throws -> Bool? { try optional(key) }
  func decodeIfPresent(_ type: Double.Type, forKey key: Key) throws -> Double? { try optional(key) }
  func decodeIfPresent(_ type: Float.Type, forKey key: Key) throws -> Float? { try optional(key) }
  func decodeIfPresent(_ type: Int.Type, forKey key: Key) throws -> Int? { try optional(key) }
  func decodeIfPresent(_ type: Int8.Type, forKey key: Key) throws -> Int8? { try optional(key) }
  func decodeIfPresent(_ type: Int16.Type, forKey key: Key) throws -> Int16? { try optional(key) }
  func decodeIfPresent(_ type: Int32.Type, forKey key: Key) throws -> Int32? { try optional(key) }
  func decodeIfPresent(_ type: Int64.Type, forKey key: Key) throws -> Int64? { try optional(key) }
  func decodeIfPresent(_ type: UInt.Type, forKey key: Key) throws -> UInt? { try optional(key) }
  func decodeIfPresent(_ type: UInt8.Type, forKey key: Key) throws -> UInt8? { try optional(key) }
  func decodeIfPresent(_ type: UInt16.Type, forKey key: Key) throws -> UInt16? { try optional(key) }
  func decodeIfPresent(_ type: UInt32.Type, forKey key: Key) throws -> UInt32? { try optional(key) }
  func decodeIfPresent(_ type: UInt64.Type, forKey key: Key) throws -> UInt64? { try optional(key) }

  @inline(__always) private func optional<Value: Decodable>(_ key: Key) throws -> Value? {
    try decoder.readIfPresent(Value.self, find(key), at: .key(key))
  }

  @inline(never) private func noteFilling(of key: Key) throws {
    guard let notes = decoder.context.notes else { return }
    let node = try find(key)
    if node == Document.noNode {
      notes.add(.filled, decoder.node, .missing(key.stringValue))
    } else {
      notes.add(.filled, node, .null)
    }
  }

  func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
    -> KeyedDecodingContainer<Nested>
  {
    try TapeDecoder(require(key), in: decoder, at: .key(key)).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try TapeDecoder(require(key), in: decoder, at: .key(key)).unkeyedContainer()
  }

  func superDecoder() throws -> any Decoder {
    try KeyedContainer<AnyCodingKey>(decoder: decoder).superDecoder(forKey: "super")
  }

  func superDecoder(forKey key: Key) throws -> any Decoder {
    TapeDecoder(try find(key), in: decoder, at: .key(key))
  }

  /// The value's node, or `noNode`.
  @inline(__always) private func find(_ key: Key) throws -> Int {
    switch keys.match(key, in: decoder.node) {
    case .none: return Document.noNode
    case .one(let member): return member &+ 1
    case .rivals(let first, let second): throw collision(first, second, at: key)
    }
  }

  @inline(__always) private func require(_ key: Key) throws -> Int {
    let node = try find(key)
    guard node != Document.noNode else { throw missing(key) }
    return node
  }

  @inline(never) private func missing(_ key: Key) -> any Error {
    let message = "no key is \(key.stringValue.excerpt) or alike to it"
    return DecodingError.keyNotFound(
      key, DecodingError.Context(codingPath: codingPath, debugDescription: message))
  }

  @inline(never) private func collision(_ first: Int, _ second: Int, at key: Key) -> any Error {
    let (first, second) = (decoder.document.string(first), decoder.document.string(second))
    let message =
      first == second
      ? first.twinMessage
      : "\(first.excerpt) and \(second.excerpt) are both alike to \(key.stringValue.excerpt), and their values "
        + "differ (give the decoder Rules(collisions: .last), or .first, to choose one)"
    let fix = first == second ? nil : Rules(collisions: .last)
    let cause = PlainValueError(.key, reason: "collision", fix: fix, message)
    return DecodingError.corrupted(at: decoder.path(to: .key(key)), by: cause)
  }
}

struct UnkeyedContainer: UnkeyedDecodingContainer {
  private let decoder: TapeDecoder
  private var node: Int32
  private var index: Int32 = 0
  private let elementCount: Int32
  /// How many nodes stand before each element: 1 for the values of an object, which `coerce` reads as a list.
  private let gap: Int8
  /// Whether the only element is the decoder's own value, which `coerce` reads as a list of one.
  let isWrapping: Bool

  /// Small enough for an existential to hold it with no allocation.
  init(decoder: TapeDecoder) {
    self.decoder = decoder
    gap = decoder.document.kind(decoder.node) == .object ? 1 : 0
    node = Int32(decoder.node + 1) + Int32(gap)
    elementCount = Int32(decoder.document.count(decoder.node))
    isWrapping = false
  }

  init(wrapping decoder: TapeDecoder) {
    self.decoder = decoder
    gap = 0
    node = Int32(decoder.node)
    elementCount = 1
    isWrapping = true
  }

  var codingPath: [any CodingKey] { decoder.codingPath }
  var count: Int? { Int(elementCount) }
  var currentIndex: Int { Int(index) }
  var isAtEnd: Bool { index == elementCount }

  mutating func decodeNil() throws -> Bool {
    guard decoder.document.kind(try current(Any?.self)) == .null else { return false }
    advance()
    return true
  }

  @inline(__always) mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    let value = try decoder.read(type, current(type), at: .index(currentIndex))
    advance()
    return value
  }

  mutating func decodeIfPresent<Value: Decodable>(_ type: Value.Type) throws -> Value? { try optional() }

  // The standard library's versions of these would know nothing of `""`.
  mutating func decodeIfPresent(_ type: Double.Type) throws -> Double? { try optional() }
  mutating func decodeIfPresent(_ type: Float.Type) throws -> Float? { try optional() }
  mutating func decodeIfPresent(_ type: Int.Type) throws -> Int? { try optional() }
  mutating func decodeIfPresent(_ type: Int8.Type) throws -> Int8? { try optional() }
  mutating func decodeIfPresent(_ type: Int16.Type) throws -> Int16? { try optional() }
  mutating func decodeIfPresent(_ type: Int32.Type) throws -> Int32? { try optional() }
  mutating func decodeIfPresent(_ type: Int64.Type) throws -> Int64? { try optional() }
  mutating func decodeIfPresent(_ type: UInt.Type) throws -> UInt? { try optional() }
  mutating func decodeIfPresent(_ type: UInt8.Type) throws -> UInt8? { try optional() }
  mutating func decodeIfPresent(_ type: UInt16.Type) throws -> UInt16? { try optional() }
  mutating func decodeIfPresent(_ type: UInt32.Type) throws -> UInt32? { try optional() }
  mutating func decodeIfPresent(_ type: UInt64.Type) throws -> UInt64? { try optional() }

  private mutating func optional<Value: Decodable>() throws -> Value? {
    guard !isAtEnd else { return nil }
    let value = try decoder.readIfPresent(Value.self, Int(node), at: .index(currentIndex))
    advance()
    return value
  }

  mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) throws
    -> KeyedDecodingContainer<Nested>
  {
    try open { try $0.container(keyedBy: type) }
  }

  mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try open { try $0.unkeyedContainer() }
  }

  mutating func superDecoder() throws -> any Decoder { try open { $0 } }

  /// As with any element, a failure leaves the container where it was.
  private mutating func open<Opened>(_ body: (TapeDecoder) throws -> Opened) throws -> Opened {
    let opened = try body(TapeDecoder(current(Opened.self), in: decoder, at: .index(currentIndex)))
    advance()
    return opened
  }

  @inline(__always) private mutating func advance() {
    node = Int32(truncatingIfNeeded: decoder.document.next(Int(node))) &+ Int32(gap)
    index &+= 1
  }

  @inline(__always) private func current(_ type: Any.Type) throws -> Int {
    guard isAtEnd else { return Int(node) }
    let path = decoder.path(to: .index(currentIndex))
    throw DecodingError.valueNotFound(
      type, .init(codingPath: path, debugDescription: "the array has no more elements"))
  }
}

// The standard library's defaults for 128-bit integers throw, and would win over the generic methods.

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension KeyedContainer {
  func decodeIfPresent(_ type: Int128.Type, forKey key: Key) throws -> Int128? { try optional(key) }
  func decodeIfPresent(_ type: UInt128.Type, forKey key: Key) throws -> UInt128? { try optional(key) }
  func decode(_ type: Int128.Type, forKey key: Key) throws -> Int128 {
    try decoder.read(type, require(key), at: .key(key))
  }
  func decode(_ type: UInt128.Type, forKey key: Key) throws -> UInt128 {
    try decoder.read(type, require(key), at: .key(key))
  }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UnkeyedContainer {
  mutating func decode(_ type: Int128.Type) throws -> Int128 { try open { try $0.decode(type) } }
  mutating func decode(_ type: UInt128.Type) throws -> UInt128 { try open { try $0.decode(type) } }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension TapeDecoder {
  func decode(_ type: Int128.Type) throws -> Int128 { try read(type, node, at: .here) }
  func decode(_ type: UInt128.Type) throws -> UInt128 { try read(type, node, at: .here) }
}
