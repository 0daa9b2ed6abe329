// text    {"a":[7,"b"],"c":null}
// stops   1..1.1.1..11...1.....1     where a token ends; a string's text ends at its quote, a number's at a delimiter
//
// Finding the stops of many bytes at once is what makes this quick: no token has to wait for the one before it.

/// Makes a view's nodes from JSON that we wrote, and so checks nothing. It ends each text with a NUL and unescapes it,
/// both in place. An open container names its parent, so the nodes are their own stack.
struct ViewBuilder {
  /// How many bytes are looked at together. Each makes at most one node.
  @_transparent static var windowSize: Int { 2 * ByteBlock.size }

  private let owner: UnsafeMutablePointer<Buffer<ViewNode>>
  private var base = UnsafeMutablePointer<ViewNode>.unset
  private var count = 0
  /// The number of the innermost open container, and how many keys and values it has so far.
  private var innermost = 0
  private var children: UInt32 = 0
  private var isInObject = false
  /// The number of the value that was finished last.
  private var latest = 0
  /// Where the next token starts, but for indentation.
  private var start: UnsafeMutablePointer<UInt8>
  private var hasEscapes = false

  /// Its count lags behind `count`, which stays in a register.
  private var nodes: Buffer<ViewNode> {
    @_transparent unsafeAddress { UnsafePointer(owner) }
    @_transparent nonmutating unsafeMutableAddress { owner }
  }

  /// Each document of `text` ends in a newline, and a window of zeros follows the last. With `asArray` they become
  /// the elements of one; else there is only one.
  @inline(never) static func build(
    _ text: Table<UInt8>, asArray: Bool, into owner: UnsafeMutablePointer<Buffer<ViewNode>>, key: HashKey
  ) throws(Fault) {
    var window = text.baseAddress.unsafelyUnwrapped
    let end = window + text.count
    var (builder, strings) = (ViewBuilder(owner: owner, start: window), StringMask())
    try builder.makeRoom()
    if asArray { builder.open(.array) }
    while window < end {
      if _slowPath(builder.nodes.capacity &- builder.count < windowSize) { try builder.makeRoom() }
      var remaining = stops(in: ByteBlock(loading: window), &strings)
      remaining |= stops(in: ByteBlock(loading: window + ByteBlock.size), &strings) &<< 32
      while remaining != 0 {
        try builder.take(stop: window + remaining.trailingZeroBitCount, key: key)
        remaining &= remaining &- 1
      }
      window += windowSize
    }
    if asArray { try builder.close(key: key) }
    // Nodes link to each other by distances of 32 bits.
    guard builder.count <= Int32.max else { throw .outOfMemory }
    builder.base[0].isLast = true
    builder.nodes.count = builder.count
  }

  /// Closing quotes and backslashes; and outside strings, brackets, newlines and most commas that end a scalar.
  @_transparent private static func stops(in block: ByteBlock, _ strings: inout StringMask) -> UInt64 {
    let (quotes, inside, _) = strings.next(block)
    let ends = (quotes | block.brackets.bits) & ~inside
    let separators = (block.matching(ascii(",")) | block.matching(.newline)).bits & ~inside
    return ends | (separators & ~(ends &<< 1)) | block.matching(.backslash).bits
  }

  /// After a string or a container comes a separator, which is passed, or a bracket, which is a stop of its own.
  @_transparent private mutating func take(stop: UnsafeMutablePointer<UInt8>, key: HashKey) throws(Fault) {
    let byte = stop.pointee
    if byte == .quote {
      skipIndentation(upTo: stop)
      let end = _slowPath(hasEscapes) ? Self.unescape(from: start + 1, to: stop) : stop
      hasEscapes = false
      append(.string, from: start + 1, to: end)
      start = stop + 2
    } else if byte | 0x20 == ascii("{") {
      open(byte == ascii("{") ? .object : .array)
      start = stop + 1
    } else if _slowPath(byte == .backslash) {
      hasEscapes = true
    } else {
      skipIndentation(upTo: stop)
      if start < stop { appendScalar(endingAt: stop) }
      start = stop + 1
      guard byte | 0x20 == ascii("}") else { return }
      try close(key: key)
      start = stop + 2
    }
  }

  /// Passes the white space of pretty output. That includes a newline directly after a bracket, which is not a
  /// stop.
  @_transparent private mutating func skipIndentation(upTo stop: UnsafeMutablePointer<UInt8>) {
    while _slowPath(start.pointee <= ascii(" ")), start < stop { start += 1 }
  }

  @_transparent private mutating func appendScalar(endingAt stop: UnsafeMutablePointer<UInt8>) {
    let first = start.pointee
    guard first <= ascii("9") else {
      return append(first == ascii("n") ? .null : .bool, word: 0, length: first == ascii("t") ? 1 : 0)
    }
    let others = ~ByteBlock(loading: start).within(ascii("0"), ascii("9")).bits & ~1
    append(.number, from: start, to: stop)
    base[latest].wholeLength = UInt8(truncatingIfNeeded: others.trailingZeroBitCount)
  }

  /// Returns where the text now ends.
  @inline(never) private static func unescape(
    from start: UnsafeMutablePointer<UInt8>, to end: UnsafeMutablePointer<UInt8>
  )
    -> UnsafeMutablePointer<UInt8>
  {
    var (rest, out) = (Bytes(start, count: end - start), start)
    while true {
      let length = rest.index(of: .backslash) ?? rest.count
      out.update(from: rest.base, count: length)
      out += length
      guard length < rest.count, let escape = Escape(rest.from(length)) else { return out }
      out.put(scalar: escape.scalar)
      rest = rest.from(length &+ escape.length)
    }
  }

  // MARK: Nodes

  @_transparent private mutating func makeRoom() throws(Fault) {
    nodes.count = count
    try nodes.reserve(extra: Self.windowSize + 1)
    base = nodes.base
  }

  @_transparent private mutating func append(_ kind: ViewNode.Kind, word: UInt64, length: UInt32) {
    base[count] = ViewNode(word: word, length: length, kind: kind, isMember: isInObject)
    latest = count
    count &+= 1
    children &+= 1
  }

  @_transparent private mutating func append(
    _ kind: ViewNode.Kind, from first: UnsafeMutablePointer<UInt8>, to end: UnsafeMutablePointer<UInt8>
  ) {
    append(kind, word: UInt64(UInt(bitPattern: first)), length: UInt32(truncatingIfNeeded: end - first))
    end.pointee = 0
  }

  /// Until it is closed, a container's length keeps its parent's count of children.
  @_transparent private mutating func open(_ kind: ViewNode.Kind) {
    append(kind, word: UInt64(truncatingIfNeeded: innermost), length: children &+ 1)
    (innermost, children, isInObject) = (latest, 0, kind == .object)
  }

  @_transparent private mutating func close(key: HashKey) throws(Fault) {
    let (opened, length) = (base[innermost], isInObject ? children / 2 : children)
    base[latest].isLast = length > 0
    latest = innermost
    (innermost, children, isInObject) = (Int(truncatingIfNeeded: opened.word), opened.length, opened.isMember)
    (base[latest].word, base[latest].length) = (UInt64(truncatingIfNeeded: count &- latest), length)
    guard _slowPath(length > ViewIndex.mostUnindexed) else { return }
    nodes.count = count
    try ViewIndex.append(for: latest, to: &nodes, key: key)
    count = nodes.count
    try makeRoom()
  }
}
