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
          guard compact.indentation <= limit - start else { throw Fault(.outputBytes) }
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

extension Bytes {
  /// The index past the closing quote of a sound string whose content starts at `start`.
  @inline(__always) fileprivate func endOfString(from start: Int) -> Int {
    var index = start
    while self[index] != .quote { index &+= self[index] == .backslash ? 2 : 1 }
    return index + 1
  }

  /// The spaces that will stand before the items and closing brackets of a compact text.
  fileprivate var indentation: Int64 {
    var (index, depth, levels) = (0, 0, Int64(0))
    while index < count {
      let byte = self[index]
      index += 1
      if byte == .quote {
        index = endOfString(from: index)
      } else if byte | 0x20 == ascii("{"), self[index] == byte + 2 {
        index += 1
      } else if byte | 0x20 == ascii("{") || byte | 0x20 == ascii("}") || byte == ascii(",") {
        if byte != ascii(",") { depth += byte | 0x20 == ascii("{") ? 1 : -1 }
        levels += Int64(depth)
      }
    }
    return 2 * levels
  }
}
