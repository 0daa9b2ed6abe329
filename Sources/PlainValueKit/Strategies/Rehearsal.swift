/// An encoder that writes nothing, to learn whether a value can be encoded as JSON.
struct Rehearsal: Encoder, SingleValueEncodingContainer {
  /// What a value may want to know of the real encoder.
  struct Stage {
    let userInfo: [CodingUserInfoKey: Any]
    let numbers: NumberRoom
  }

  let stage: Stage
  let codingPath: [any CodingKey]
  var userInfo: [CodingUserInfoKey: Any] { stage.userInfo }

  func child(_ key: any CodingKey) -> Rehearsal { Rehearsal(stage: stage, codingPath: codingPath + [key]) }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    KeyedEncodingContainer(Keyed(owner: self))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer { Unkeyed(owner: self) }
  func singleValueContainer() -> any SingleValueEncodingContainer { self }
  func encodeNil() {}

  /// Also serves for `Int`, `String` and the like, which would call it again if they encoded themselves.
  func encode<Value: Encodable>(_ value: Value) throws {
    if Value.self == Double.self || Value.self == Float.self {
      guard (value as? any FloatingPoint)?.isFinite == false else { return }
      throw EncodingError.refusing(value, at: codingPath, "JSON cannot hold \(value)")
    }
    if Value.self == String.self || Value.self == Bool.self || Value.self is any FixedWidthInteger.Type {
      return
    }
    try value.encode(to: self)
  }

  fileprivate struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let owner: Rehearsal
    var codingPath: [any CodingKey] { owner.codingPath }

    func encodeNil(forKey key: Key) {}
    func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws {
      try owner.child(key).encode(value)
    }
    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
      owner.child(key).unkeyedContainer()
    }
    func superEncoder() -> any Encoder { owner.child(AnyCodingKey("super")) }
    func superEncoder(forKey key: Key) -> any Encoder { owner.child(key) }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key)
      -> KeyedEncodingContainer<Nested>
    {
      owner.child(key).container(keyedBy: type)
    }
  }

  fileprivate struct Unkeyed: UnkeyedEncodingContainer {
    let owner: Rehearsal
    var count = 0
    var codingPath: [any CodingKey] { owner.codingPath }

    mutating func encodeNil() { count += 1 }
    mutating func encode<Value: Encodable>(_ value: Value) throws { try next().encode(value) }
    mutating func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { next().unkeyedContainer() }
    mutating func superEncoder() -> any Encoder { next() }

    mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<
      Nested
    > {
      next().container(keyedBy: type)
    }

    private mutating func next() -> Rehearsal {
      count += 1
      return owner.child(IndexKey(count - 1))
    }
  }
}

extension Rehearsal {
  init(for encoder: any Encoder) {
    stage = Stage(userInfo: encoder.userInfo, numbers: NumberRoom(of: encoder))
    codingPath = encoder.codingPath
  }
}

// The standard library's defaults for 128-bit integers throw, and would win over the generic methods.

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Rehearsal {
  func encode(_ value: Int128) {}
  func encode(_ value: UInt128) {}
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Rehearsal.Keyed {
  func encode(_ value: Int128, forKey key: Key) {}
  func encode(_ value: UInt128, forKey key: Key) {}
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Rehearsal.Unkeyed {
  mutating func encode(_ value: Int128) { count += 1 }
  mutating func encode(_ value: UInt128) { count += 1 }
}
