/// A `//` or `/*` comment. The scanner, the streams and the repair pass all ask it where one starts and ends.
struct Comment {
  let isBlock: Bool
  private let start: Int

  /// Nil if no comment starts there.
  @inline(__always) init?(at start: Int = 0, in text: Bytes) {
    (self.start, isBlock) = (start, text[orZero: start &+ 1] == ascii("*"))
    guard text[orZero: start] == ascii("/"), isBlock || text[orZero: start &+ 1] == ascii("/") else {
      return nil
    }
  }

  /// Whether the byte at `index` is a line's break, or the slash of a block's `*/`.
  @inline(__always) func isClosed(at index: Int, in text: Bytes) -> Bool {
    guard isBlock else { return text[index].isLineBreak }
    return text[index] == ascii("/") && text[index &- 1] == ascii("*") && index > start &+ 2
  }

  /// Where it ends, which for a line is before the break. Nil for a block that is never closed.
  /// In JSON5, U+2028 and U+2029 break a line too.
  @inline(__always) func end(in text: Bytes, isJSON5: Bool = false) -> Int? {
    let indices = start + 2..<text.count
    if isBlock { return indices.first { isClosed(at: $0, in: text) }.map { $0 + 1 } }
    // Only a control character or a byte past ASCII can start a line break.
    for index in indices where Int8(bitPattern: text[index]) < 0x20 {
      if isClosed(at: index, in: text) { return index }
      if isJSON5, text[index] == 0xE2, text.from(index).lineBreakLength > 0 { return index }
    }
    return text.count
  }
}
