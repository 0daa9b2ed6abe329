extension Buffer<UInt8> {
  /// Appends JSON that has no white space, laid out as Python's `json.dumps(indent=2)` does.
  /// Indenting can square the size, so what would take the buffer past `limit` is refused: deep text
  /// at once, and other text on getting there.
  package mutating func append(indenting compact: Bytes, limit: Int) throws(Fault) {
    let start = count
    try Cursor.reading(compact) { (first) throws(Fault) in
      var cursor = first
      var strings = StringMask()
      var (depth, isMeasured) = (0, false)
      while !cursor.isAtEnd {
        if _slowPath(depth > 16 && !isMeasured) {
          guard first.indentation <= limit - start else { throw Fault(.outputBytes) }
          isMeasured = true
        }
        // The last line may yet be taken back.
        guard count &- 2 &* depth &- 1 <= limit else { throw Fault(.outputBytes) }
        try reserve(extra: ByteBlock.size &* (2 &* depth &+ 3 &* ByteBlock.size))
        var out = end
        out.put(blockAt: &cursor, &strings, depth: &depth)
        count = out - base
      }
    }
  }
}

extension UnsafeMutablePointer<UInt8> {
  /// Lays out one block, and passes it.
  @_transparent fileprivate mutating func put(
    blockAt cursor: inout Cursor, _ strings: inout StringMask, depth: inout Int
  ) {
    let block = cursor.block
    let punctuation = block.brackets | block.matching(ascii(",")) | block.matching(ascii(":"))
    var marks = punctuation.bits & ~strings.next(block).inside
    var copied = 0
    block.store(to: self)
    while marks != 0 {
      let index = marks.trailingZeroBitCount
      let mark = cursor.position[index]
      self += index &- copied
      if mark == ascii(":") {
        self += 1
        put(0x20)
      } else if mark | 0x20 != ascii("}") {
        self += 1
        depth &+= mark == ascii(",") ? 0 : 1
        startLine(at: depth)
      } else {
        let isEmpty = cursor.position[index &- 1] == mark &- 2
        if isEmpty { self -= 1 &+ 2 &* depth } else { startLine(at: depth &- 1) }
        depth &-= 1
        put(mark)
      }
      copied = index &+ 1
      cursor.advanced(copied).block.store(to: self)
      marks &= marks &- 1
    }
    let length = Swift.min(ByteBlock.size, cursor.rest.count)
    self += length &- copied
    cursor.advance(length)
  }

  @_transparent private mutating func startLine(at depth: Int) {
    ByteBlock(loading: Bytes("\n                               ").base).store(to: self)
    if _slowPath(2 &* depth >= ByteBlock.size) { (self + 1).update(repeating: 0x20, count: 2 &* depth) }
    self += 1 &+ 2 &* depth
  }
}

extension Cursor {
  /// The spaces that will stand before the items and closing brackets of the compact text from here on.
  fileprivate var indentation: Int64 {
    var (cursor, strings, depth, levels) = (self, StringMask(), 0, Int64(0))
    while !cursor.isAtEnd {
      let block = cursor.block
      var marks = (block.brackets | block.matching(ascii(","))).bits & ~strings.next(block).inside
      while marks != 0 {
        let mark = cursor.position + marks.trailingZeroBitCount
        marks &= marks - 1
        if mark[0] != ascii(",") { depth += mark[0] | 0x20 == ascii("{") ? 1 : -1 }
        // An empty container takes back the line that its opening bracket began.
        levels += Int64(mark[0] | 0x20 == ascii("}") && mark[-1] == mark[0] - 2 ? -depth - 1 : depth)
      }
      cursor.advance(min(ByteBlock.size, cursor.rest.count))
    }
    return 2 * levels
  }
}
