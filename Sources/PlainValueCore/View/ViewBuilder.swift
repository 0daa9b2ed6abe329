/// The consumer that makes a view's nodes and texts. It reads only JSON that we wrote, so it passes strings
/// without checking them. An open container names its parent, so the nodes are their own stack.
struct ViewBuilder: Consumer {
  private let nodes: UnsafeMutablePointer<Buffer<ViewNode>>
  private let hashKey: UnsafePointer<HashKey>
  private var base: UnsafeMutablePointer<ViewNode>
  private var count = 0
  private var capacity: Int
  /// Where the next text goes.
  private var out: UnsafeMutablePointer<UInt8>
  /// The number of the innermost open container, or -1.
  private var innermost = -1
  /// The same for the array that holds the documents, of which the scanner knows nothing.
  private var outside = -1
  private var isInObject = false
  /// The number of the value that was finished last.
  private var latest = 0

  /// `texts` has room for all the JSON, for a byte after each document, and for a block more.
  init(
    nodes: UnsafeMutablePointer<Buffer<ViewNode>>, texts: UnsafeMutablePointer<UInt8>,
    _ key: UnsafePointer<HashKey>
  ) {
    (self.nodes, hashKey, out) = (nodes, key, texts)
    (base, capacity) = (nodes.pointee.base, nodes.pointee.capacity)
  }

  /// Adds one document. An empty one is null.
  @inline(never) mutating func add(_ json: Bytes) throws(Fault) {
    // A copy stays in registers.
    var builder = self
    try Cursor.reading(json.isEmpty ? "null" : json) { (start) throws(Fault) in
      var cursor = start
      try builder.scan(&cursor, .unlimited, isWhole: false)
    }
    self = builder
  }

  /// Adds an array of the documents that `next` gives.
  mutating func addArray(of next: () -> Bytes?) throws(Fault) {
    try open(.array)
    outside = innermost
    while let json = next() {
      if count > 1 { comma(in: .array) }
      try add(json)
    }
    try close()
  }

  /// Ends the view, whose first node is its root.
  func finish() throws(Fault) {
    // A distance has 32 bits.
    guard count <= Int32.max else { throw .outOfMemory }
    base.pointee.isLast = true
    nodes.pointee.count = count
  }

  @_transparent private mutating func append(_ kind: ViewNode.Kind, word: UInt64 = 0, length: Int = 0)
    throws(Fault)
  {
    if _slowPath(count == capacity) {
      nodes.pointee.count = count
      try nodes.pointee.reserve(extra: 64)
      (base, capacity) = (nodes.pointee.base, nodes.pointee.capacity)
    }
    base[count] = ViewNode(
      word: word, length: UInt32(truncatingIfNeeded: length), kind: kind, isMember: isInObject)
    latest = count
    count &+= 1
  }

  /// Adds the node of the text that has been written from `start` on.
  @_transparent private mutating func append(_ kind: ViewNode.Kind, from start: UnsafeMutablePointer<UInt8>)
    throws(Fault)
  {
    try append(kind, word: UInt64(UInt(bitPattern: start)), length: out - start)
    out.put(0)
  }

  @_transparent private mutating func open(_ kind: ViewNode.Kind) throws(Fault) {
    try append(kind, word: UInt64(truncatingIfNeeded: innermost))
    (innermost, isInObject) = (latest, kind == .object)
  }

  /// Until now the container's length has counted its commas.
  @_transparent private mutating func close() throws(Fault) {
    let (number, node) = (innermost, base + innermost)
    if latest != number {
      base[latest].isLast = true
      node.pointee.length &+= 1
    }
    (latest, innermost, isInObject) = (
      number, Int(truncatingIfNeeded: node.pointee.word), node.pointee.isMember
    )
    node.pointee.word = UInt64(truncatingIfNeeded: count &- number)
    if _slowPath(node.pointee.length > ViewIndex.mostUnindexed) {
      nodes.pointee.count = count
      try ViewIndex.append(for: number, to: &nodes.pointee, key: hashKey.pointee)
      (base, count, capacity) = (nodes.pointee.base, nodes.pointee.count, nodes.pointee.capacity)
    }
  }

  // MARK: What the scanner tells

  @_transparent mutating func open(_ container: Container, at cursor: Cursor) throws(Fault) {
    try open(container == .object ? .object : .array)
  }

  @_transparent mutating func close(_ container: Container, at cursor: Cursor) throws(Fault) -> Container {
    try close()
    return isInObject ? .object : innermost == outside ? .none : .array
  }

  @_transparent func takeWhole(_ container: Container, _ cursor: inout Cursor) -> Bool { false }
  @_transparent func comma(in container: Container) { base[innermost].length &+= 1 }
  @_transparent func forgetTrailingComma() {}

  /// Takes every key, since we write a colon directly after each.
  @_transparent mutating func takeFamiliarKey(_ cursor: inout Cursor) throws(Fault) -> Bool {
    while _slowPath(cursor.byte != .quote) {
      guard try cursor.skipBlank(.unlimited) else { return false }
    }
    try takeString(&cursor, .unlimited)
    cursor.advance()
    return true
  }

  @_transparent func key(_ token: StringToken, spelling: Bytes, at cursor: Cursor) {}

  @_transparent mutating func takeString(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault) {
    let start = out
    cursor.advance()
    while true {
      let block = cursor.block
      let length = (block.matching(.quote) | block.matching(.backslash)).first
      block.store(to: out)
      out += length
      cursor.advance(length)
      if length == ByteBlock.size { continue }
      if _fastPath(cursor.position.pointee == .quote) { break }
      let (read, written) = Self.unescape(cursor.rest, to: out)
      cursor.advance(read)
      out += written
    }
    cursor.advance()
    try append(.string, from: start)
  }

  @inline(never) private static func unescape(_ text: Bytes, to start: UnsafeMutablePointer<UInt8>)
    -> (read: Int, written: Int)
  {
    let escape = Escape(text).unsafelyUnwrapped
    var end = start
    end.put(scalar: escape.scalar)
    return (escape.length, end - start)
  }

  @_transparent mutating func number(_ text: Bytes, block: ByteBlock, at cursor: Cursor) throws(Fault) {
    let start = out
    if _fastPath(text.count <= ByteBlock.size) { block.store(to: out) } else { text.copy(to: out) }
    out += text.count
    try append(.number, from: start)
  }

  @_transparent mutating func word(_ kind: Kind, _ text: Bytes, at cursor: Cursor) throws(Fault) {
    try append(kind == .null ? .null : .bool, length: kind == .true ? 1 : 0)
  }
}
