internal import PlainValueCore

// The generic methods also serve as those for `Int`, `String` and the like.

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

  /// For a blank string, which `coerce` reads as a list of nothing.
  init(emptying decoder: TapeDecoder) {
    self.decoder = decoder
    (gap, node, elementCount, isWrapping) = (0, Int32(decoder.node), 0, false)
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
    let node = try current(type)
    let value =
      try isWrapping ? decoder.readWrapped(type) : decoder.read(type, node, at: .index(currentIndex))
    advance()
    return value
  }

  mutating func decodeIfPresent<Value: Decodable>(_ type: Value.Type) throws -> Value? { try optional() }

  // The standard library's versions of these would know nothing of `""`.
  mutating func decodeIfPresent(_ type: Bool.Type) throws -> Bool? { try optional() }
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
    if isWrapping { return try decode(Value.self) }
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
extension UnkeyedContainer {
  mutating func decode(_ type: Int128.Type) throws -> Int128 { try open { try $0.decode(type) } }
  mutating func decode(_ type: UInt128.Type) throws -> UInt128 { try open { try $0.decode(type) } }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension TapeDecoder {
  func decode(_ type: Int128.Type) throws -> Int128 { try read(type, node, at: .here) }
  func decode(_ type: UInt128.Type) throws -> UInt128 { try read(type, node, at: .here) }
}
