// text     [ {"b":1.0 ,"a":[2] }]       It is cut before each member's brace or comma, and at an object's end.
// pieces   0 1        2        3
// links    0 → 2 → 1 → 3                So a member moves in one step, however much it holds.

/// Sorts the members of every object in a compact text by the UTF-16 of their keys. It is told of them while the
/// text is written.
struct MemberSorter: ~Copyable {
  /// It ends where the one after it in `pieces` starts.
  struct Piece: BitwiseCopyable {
    var start: Int
    var next: Int
  }

  private var pieces = Buffer<Piece>()
  /// The first piece of each member of the open objects, and where each object's start among those.
  private var members = Buffer<Int>()
  private var objects = Buffer<Int>()
  /// For each small number of members, the order that the last such object had. Objects of one size mostly have
  /// the same keys, so that order only has to be confirmed.
  private var orders = Buffer<UInt32>()
  private var largestOrder = 0

  mutating func removeAll(keepingAtMost limit: Int) {
    pieces.removeAll(keepingAtMost: limit)
    members.removeAll(keepingAtMost: limit)
    objects.removeAll(keepingAtMost: limit)
    orders.removeAll(keepingAtMost: limit)
    largestOrder = 0
  }

  @inline(__always) mutating func begin() throws(Fault) {
    (pieces.count, members.count, objects.count) = (0, 0, 0)
    try cut(at: 0)
  }

  /// `start` is the offset of the brace or comma before its key.
  @inline(__always) mutating func beginMember(at start: Int, isFirst: Bool) throws(Fault) {
    if isFirst { try objects.append(members.count) }
    try members.append(pieces.count)
    try cut(at: start)
  }

  /// Appends the finished text in its new order.
  @inline(never) mutating func append(_ text: inout Buffer<UInt8>, to output: inout Buffer<UInt8>)
    throws(Fault)
  {
    try cut(at: text.count)
    try text.reserve(extra: ByteBlock.size)
    try output.reserve(extra: text.count + ByteBlock.size)
    var (piece, out) = (0, output.end)
    let (pieces, whole) = (pieces.all, text.bytes)
    while piece < pieces.count &- 1 {
      let part = whole.slice(pieces[piece].start, pieces[piece &+ 1].start)
      ByteBlock(loading: part.base).store(to: out)
      if part.count > ByteBlock.size { part.copy(to: out) }
      out += part.count
      piece = pieces[piece].next
    }
    output.count &+= text.count
  }

  @inline(__always) private mutating func cut(at start: Int) throws(Fault) {
    try pieces.append(Piece(start: start, next: pieces.count &+ 1))
  }

  /// Links the members of an object in their order. It has at least one, and `text` ends just before its brace.
  @inline(never) mutating func endObject(in text: inout Buffer<UInt8>) throws(Fault) {
    let first = objects.popLast().unsafelyUnwrapped
    let count = members.count &- first
    defer { members.count = first }
    guard count > 1 else { return }
    try members.append(pieces.count)
    try cut(at: text.count)
    try text.reserve(extra: ByteBlock.size)
    ByteBlock().store(to: text.end)

    let order = try lastOrder(of: count)
    let (starts, pieces, base) = (members.slice(from: first), pieces.all, text.base)
    func lead(of member: UInt32) -> UnsafeMutablePointer<UInt8> { base + pieces[starts[Int(member)]].start }
    order.sortFew { Self.precedes(lead(of: $0) + 2, lead(of: $1) + 2) }
    lead(of: 0)[0] = ascii(",")
    lead(of: order[0])[0] = ascii("{")
    var last = starts[0] &- 1
    for member in order {
      pieces[last].next = starts[Int(member)]
      last = starts[Int(member) &+ 1] &- 1
    }
    pieces[last].next = starts[count]
  }

  /// The numbers below `count`. The orders of one member, of two and so on stand in a row, and that of an object
  /// too large to be remembered after them.
  private mutating func lastOrder(of count: Int) throws(Fault) -> Table<UInt32> {
    if count <= largestOrder { return Table(start: orders.base + count &* (count &- 1) / 2, count: count) }
    orders.count = largestOrder * (largestOrder + 1) / 2
    for size in (count > 64 ? count : largestOrder + 1)...count {
      for member in 0..<size { try orders.append(UInt32(member)) }
    }
    if count <= 64 { largestOrder = count }
    return orders.slice(from: orders.count - count)
  }

  /// Each points past a key's opening quote, and a block can be read there.
  @inline(__always) private static func precedes(_ left: UnsafePointer<UInt8>, _ right: UnsafePointer<UInt8>)
    -> Bool
  {
    let block = ByteBlock(loading: left)
    let stops =
      ~block.matching(ByteBlock(loading: right)).bits
      | (block.matching(.quote) | block.matching(.backslash)).bits
    let shared = stops.trailingZeroBitCount
    var (one, other) = (left + shared, right + shared)
    while true {
      let (ours, theirs) = (takeRank(&one), takeRank(&other))
      if ours != theirs { return ours < theirs }
      if ours < 0 { return left < right }
    }
  }

  /// Passes a byte or an escape of a key, and gives its place in the order: -1 for the key's end. UTF-16 differs
  /// from UTF-8 in one thing: U+E000…U+FFFF (leads EE and EF) come last.
  @inline(__always) private static func takeRank(_ next: inout UnsafePointer<UInt8>) -> Int {
    let byte = next[0]
    let (rank, length) = _slowPath(byte == .backslash) ? escape(at: next) : (Int(byte), 1)
    next += length
    return byte == .quote ? -1 : rank | 1 == 0xEF ? rank &+ 0x10 : rank
  }

  /// We escape nothing but ASCII, in at most six bytes.
  @inline(never) private static func escape(at start: UnsafePointer<UInt8>) -> (scalar: Int, length: Int) {
    let escape = Escape(Bytes(start, count: 6)).unsafelyUnwrapped
    return (Int(escape.scalar), escape.length)
  }
}
