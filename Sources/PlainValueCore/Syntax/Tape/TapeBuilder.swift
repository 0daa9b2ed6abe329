/// The consumer that records nodes. While a container is open, its `end` is 0 and its `next` is its
/// parent, so the tape is its own stack.
struct TapeBuilder: Consumer {
  private let nodes: UnsafeMutablePointer<Buffer<Node>>
  /// The address that offsets count from.
  private let origin: UnsafePointer<UInt8>
  private var base: UnsafeMutablePointer<Node>
  private var count: Int
  private var capacity: Int
  private var innermost = UInt32.max

  /// Appends the nodes of `input`, which lies `offset` bytes into the text that they will span.
  @inline(never) static func scan(
    _ input: Bytes, at offset: Int, _ grammar: Grammar, isWhole: Bool, into nodes: inout Buffer<Node>
  ) throws(Fault) -> Int {
    try withUnsafeMutablePointer(to: &nodes) { (nodes) throws(Fault) in
      try Cursor.reading(input) { (start) throws(Fault) in
        var cursor = start
        var builder = TapeBuilder(
          nodes: nodes, origin: input.base - offset, base: nodes.pointee.base, count: nodes.pointee.count,
          capacity: nodes.pointee.capacity)
        defer { nodes.pointee.count = builder.count }
        try builder.scan(&cursor, grammar, isWhole: isWhole)
        return cursor.offset
      }
    }
  }

  @_transparent private func offset(_ position: UnsafePointer<UInt8>) -> UInt32 {
    UInt32(truncatingIfNeeded: position - origin)
  }

  @_transparent private mutating func append(_ node: Node) throws(Fault) {
    if _slowPath(count == capacity) {
      nodes.pointee.count = count
      try nodes.pointee.reserve(extra: 64)
      (base, capacity) = (nodes.pointee.base, nodes.pointee.capacity)
    }
    base[count] = node
    count &+= 1
  }

  @_transparent private mutating func scalar(_ kind: Kind, _ text: Bytes, _ traits: StringTraits = .plain)
    throws(Fault)
  {
    let next = UInt32(truncatingIfNeeded: count &+ 1)
    try append(Node(kind: kind, traits: traits, start: offset(text.base), end: offset(text.end), next: next))
  }

  @_transparent mutating func open(_ container: Container, at cursor: Cursor) throws(Fault) {
    let kind: Kind = container == .object ? .object : .array
    try append(Node(kind: kind, start: offset(cursor.position), end: 0, next: innermost))
    innermost = UInt32(truncatingIfNeeded: count &- 1)
  }

  @_transparent mutating func close(_ container: Container, at cursor: Cursor) -> Container {
    let node = base + Int(innermost)
    innermost = node.pointee.next
    node.pointee.end = offset(cursor.position)
    node.pointee.next = UInt32(truncatingIfNeeded: count)
    return innermost == .max ? .none : base[Int(innermost)].kind == .object ? .object : .array
  }

  @_transparent func takeWhole(_ container: Container, _ cursor: inout Cursor) -> Bool { false }
  @_transparent func comma(in container: Container) {}

  @_transparent mutating func key(_ token: StringToken, at cursor: Cursor) throws(Fault) {
    try scalar(.string, token.bytes, token.traits)
  }

  @_transparent mutating func takeString(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault) {
    let start = cursor.position
    let traits = try cursor.skipString(grammar)
    try scalar(.string, cursor.text(since: start), traits)
  }

  @_transparent mutating func number(_ text: Bytes, block: ByteBlock, at cursor: Cursor) throws(Fault) {
    try scalar(.number, text)
    base[count &- 1].isIntegerLiteral = block.startsWithIntegerLiteral(ofLength: text.count)
  }

  @_transparent mutating func word(_ kind: Kind, _ text: Bytes, at cursor: Cursor) throws(Fault) {
    try scalar(kind, cursor.text(since: cursor.position - text.count))
  }
}
