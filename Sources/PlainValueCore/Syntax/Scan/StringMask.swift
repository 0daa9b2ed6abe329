// text     {"a\"b":[1]}
// quotes   .1....1.....
// inside   .11111......

/// Tells which bytes lie in strings, for one block after another. It checks nothing.
struct StringMask {
  typealias Bits = (quotes: UInt64, inside: UInt64, escaped: UInt64)

  /// All ones if the next block starts inside a string.
  private var startsInside: UInt64 = 0
  /// One if the next block's first byte is escaped.
  private var startsEscaped: UInt64 = 0

  @_transparent init() {}

  @_transparent mutating func next(_ block: ByteBlock) -> Bits {
    var escaped = startsEscaped
    var backslashes = block.matching(.backslash).bits & ~escaped
    while _slowPath(backslashes != 0) {
      let lowest = backslashes & (0 &- backslashes)
      escaped |= lowest << 1
      backslashes &= ~(lowest | lowest << 1)
    }
    startsEscaped = escaped >> 32
    let quotes = block.matching(.quote).bits & ~escaped
    var parity = quotes ^ quotes << 1
    parity ^= parity << 2
    parity ^= parity << 4
    parity ^= parity << 8
    parity ^= parity << 16
    parity ^= startsInside
    startsInside = 0 &- (parity >> 31 & 1)
    return (quotes, parity, escaped)
  }
}

extension ByteBlock {
  @_transparent var brackets: Lanes {
    matching(ascii("{")) | matching(ascii("[")) | matching(ascii("}")) | matching(ascii("]"))
  }
}
