internal import PlainValueCore

// The generic methods also serve as those for `Int`, `String` and the like.

/// Where a property's value is: a node in the document of this decoder.
struct Location {
  let decoder: TapeDecoder
  let node: Int
  /// Whether the path `""` led to the very object that has the property.
  var isObjectItself = false

  @inline(__always) init(_ decoder: TapeDecoder, _ node: Int) { (self.decoder, self.node) = (decoder, node) }

  @inline(__always) var isMissing: Bool { node == Document.noNode }

  func opened(at key: any CodingKey) -> TapeDecoder { TapeDecoder(node, in: decoder, at: .key(key)) }
}

struct KeyedContainer<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let decoder: TapeDecoder
  let keys: KeyMatcher
  /// Nil unless the type that reads is ``Sourced``.
  let sources: BoundSources?

  /// `reader` was asked for the container, and `decoder` has the object that its value is or stands for.
  init(decoder: TapeDecoder, for reader: TapeDecoder) throws {
    self.decoder = decoder
    keys = decoder.context.matcher(for: Key.self)
    keys.prepare(decoder.node)
    sources = keys.names.sources(of: reader.type, keyedBy: Key.self)
    if let sources { try adopt(sources, for: reader) }
    if _slowPath(decoder.context.plan.reportsUnknown) { noteMembers() }
    if _slowPath(reader.context.watch != nil) { tellWatch(of: reader) }
  }

  var codingPath: [any CodingKey] { decoder.codingPath }

  var allKeys: [Key] {
    let listed = withSourcedKeys(keys.allKeys(of: decoder.node))
    decoder.listedKeyCount = listed.count
    return listed
  }

  func contains(_ key: Key) -> Bool { (try? find(key))?.isMissing != true }

  func decodeNil(forKey key: Key) throws -> Bool {
    let place = try require(key)
    return place.decoder.document.kind(place.node) == .null
  }

  @inline(__always) func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    let place = try require(key)
    return try place.decoder.read(type, place.node, at: .key(key))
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
    let place = try find(key)
    if _slowPath(place.isObjectItself) { return try decoder.readIfItFindsAMember(Value.self, at: .key(key)) }
    return try place.decoder.readIfPresent(Value.self, place.node, at: .key(key))
  }

  @inline(never) private func noteFilling(of key: Key) throws {
    guard let notes = decoder.context.notes else { return }
    let place = try find(key)
    if place.isMissing || place.isObjectItself {
      notes.add(.filled, decoder.node, .missing(key.stringValue))
    } else {
      notes.add(.filled, place.node, .null)
    }
  }

  func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
    -> KeyedDecodingContainer<Nested>
  {
    try require(key).opened(at: key).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try require(key).opened(at: key).unkeyedContainer()
  }

  func superDecoder() throws -> any Decoder {
    let key = AnyCodingKey("super")
    let node = try value(of: keys.match(key, in: decoder.node), for: key)
    return TapeDecoder(node, in: decoder, at: .key(key))
  }

  func superDecoder(forKey key: Key) throws -> any Decoder { try find(key).opened(at: key) }

  @inline(__always) private func find(_ key: Key) throws -> Location {
    if let sources { return try locate(key, by: sources) }
    return Location(decoder, try value(of: keys.match(key, in: decoder.node), for: key))
  }

  /// The value's node, or `noNode`.
  @inline(__always) func value(of match: KeyMatcher.Match, for key: some CodingKey) throws -> Int {
    switch match {
    case .none: return Document.noNode
    case .one(let member):
      if _slowPath(decoder.context.plan.reportsUnknown) { decoder.context.notes?.addRead(member &+ 1) }
      return member &+ 1
    case .rivals(let first, let second): throw collision(first, second, at: key)
    }
  }

  @inline(__always) private func require(_ key: Key) throws -> Location {
    let place = try find(key)
    guard !place.isMissing else { throw missing(key) }
    return place
  }

  /// Each member is unknown, unless it is read before the report is made.
  @inline(never) private func noteMembers() {
    decoder.document.forEachKey(of: decoder.node) { member in
      if !keys.isOwn(member, of: Key.self) { decoder.context.notes?.add(.unknown, member + 1, .unread) }
    }
  }

  @inline(never) private func missing(_ key: Key) -> any Error {
    let names = sources?.places(of: key.stringValue) ?? key.stringValue.excerpt
    let message = "no key is \(names)" + (keys.isExact ? "" : " or alike to it")
    return DecodingError.keyNotFound(
      key, DecodingError.Context(codingPath: codingPath, debugDescription: message))
  }

  @inline(never) private func collision(_ first: Int, _ second: Int, at key: any CodingKey) -> any Error {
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

// The standard library's defaults for 128-bit integers throw, and would win over the generic methods.

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension KeyedContainer {
  func decodeIfPresent(_ type: Int128.Type, forKey key: Key) throws -> Int128? { try optional(key) }
  func decodeIfPresent(_ type: UInt128.Type, forKey key: Key) throws -> UInt128? { try optional(key) }
  func decode(_ type: Int128.Type, forKey key: Key) throws -> Int128 {
    try require(key).opened(at: key).decode(type)
  }
  func decode(_ type: UInt128.Type, forKey key: Key) throws -> UInt128 {
    try require(key).opened(at: key).decode(type)
  }
}
