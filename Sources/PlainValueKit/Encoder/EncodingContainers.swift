/// Encodes the members of an object.
struct MemberEncoder<Key: CodingKey>: KeyedEncodingContainerProtocol {
  let owner: TreeEncoder
  let sourcing: Sourcing?

  var codingPath: [any CodingKey] { owner.codingPath }

  func encodeNil(forKey key: Key) throws { try sourced(owner.member(key), key).attached().encodeNil() }

  @inline(__always) func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws {
    let member = sourced(owner.member(key), key)
    try member.encode(value)
    _ = member.attached()
  }

  func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key)
    -> KeyedEncodingContainer<Nested>
  {
    sourced(owner.lastingMember(key), key).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
    sourced(owner.lastingMember(key), key).unkeyedContainer()
  }

  func superEncoder() -> any Encoder { owner.lastingMember(AnyCodingKey("super")) }
  func superEncoder(forKey key: Key) -> any Encoder { sourced(owner.lastingMember(key), key) }

  @inline(__always) private func sourced(_ member: TreeEncoder, _ key: Key) -> TreeEncoder {
    if let sourcing { member.tree.places[member.node] = sourcing.place(of: key.stringValue) }
    return member
  }
}

/// Encodes the elements of an array.
struct ElementEncoder: UnkeyedEncodingContainer {
  let owner: TreeEncoder

  var codingPath: [any CodingKey] { owner.codingPath }
  var count: Int { Int(owner.tree.nodes[owner.node].count) }

  @inline(__always) private var next: TreeEncoder {
    let place = owner.tree.nodes[owner.node].count
    return TreeEncoder(tree: owner.tree, node: owner.tree.makeChild(of: owner.node, place: place))
  }

  func encodeNil() throws { try next.attached().encodeNil() }

  @inline(__always) func encode<Value: Encodable>(_ value: Value) throws {
    let element = next
    try element.encode(value)
    _ = element.attached()
  }

  func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<Nested> {
    next.attached().container(keyedBy: type)
  }

  func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { next.attached().unkeyedContainer() }
  func superEncoder() -> any Encoder { next.attached() }
}

extension TreeEncoder {
  @inline(__always) fileprivate func attached() -> TreeEncoder {
    tree.attach(node)
    return self
  }

  @inline(__always) fileprivate func member<Key: CodingKey>(_ key: Key) -> TreeEncoder {
    let member = member(named: key.stringValue, in: Key.self)
    if let number = key.intValue { tree.keyNumbers[member.node] = number }
    return member
  }

  private func member(named text: String, in type: any CodingKey.Type) -> TreeEncoder {
    let name = tree.keys.number(ofName: text)
    let (spelling, isData) = tree.keys.spelling(ofName: name, in: type)
    let member = TreeEncoder(tree: tree, node: tree.makeChild(of: node, place: name, spelling: spelling))
    if isData { tree.nodes[node].hasDataKeys = true }
    if _slowPath(spelling < 0), let twin = tree.keys.twin(ofName: name, in: type) {
      fail(tree.refusal(at: member.node, "the properties \(text.excerpt) and \(twin.excerpt) become one key"))
    }
    return member
  }

  /// A member that the caller keeps, and gets again for the same key.
  fileprivate func lastingMember(_ key: some CodingKey) -> TreeEncoder {
    let place = SIMD2(Int32(node), tree.keys.number(ofName: key.stringValue))
    if let known = tree.nested[place] { return TreeEncoder(tree: tree, node: known) }
    let member = member(key).attached()
    tree.nested[place] = member.node
    return member
  }
}

// The standard library's defaults for 128-bit integers throw, and would win over the generic methods.

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension MemberEncoder {
  func encode(_ value: Int128, forKey key: Key) throws { try encode(PlainNumber(value), forKey: key) }
  func encode(_ value: UInt128, forKey key: Key) throws { try encode(PlainNumber(value), forKey: key) }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension ElementEncoder {
  func encode(_ value: Int128) throws { try encode(PlainNumber(value)) }
  func encode(_ value: UInt128) throws { try encode(PlainNumber(value)) }
}
