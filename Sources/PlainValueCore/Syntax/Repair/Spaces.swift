/// Reads what may stand between two tokens: white space and comments.
enum Spaces {
  @_transparent static func skip(_ cursor: inout Cursor, _ rewrite: inout Rewrite) throws(Fault) {
    if cursor.byte == 0x20 { cursor.advance() }
    guard cursor.byte.mayStartSpace else { return }
    if try cursor.skipBlank(Grammar()), !cursor.byte.mayStartSpace { return }
    cursor.move(to: try end(from: cursor.offset, &rewrite))
  }

  @inline(never) static func end(from offset: Int, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    var start = offset
    while true {
      while rewrite.text[orZero: start].isBlank { start += 1 }
      let isComment = rewrite.text[orZero: start] == ascii("/")
      let end = isComment ? try commentEnd(from: start, rewrite) : unusualSpaceEnd(from: start, rewrite)
      if end == start { return end }
      try rewrite.note(isComment ? .comment : .whiteSpace, start, end)
      try rewrite.blank(start, end)
      start = end
    }
  }

  private static func commentEnd(from start: Int, _ rewrite: borrowing Rewrite) throws(Fault) -> Int {
    let text = rewrite.text
    guard rewrite.syntax >= .relaxed else { return start }
    switch text[orZero: start + 1] {
    case ascii("/"):
      // Only a control character or a byte past ASCII can start a line break.
      for index in start + 2..<text.count where Int8(bitPattern: text[index]) < 0x20 {
        if text[index].isLineBreak { return index }
        if text[index] == 0xE2, rewrite.syntax >= .json5, lineBreakLength(text.from(index)) > 0 {
          return index
        }
      }
      return text.count
    case ascii("*"):
      for index in start + 2..<text.count where text[index] == ascii("*") {
        if text[orZero: index + 1] == ascii("/") { return index + 2 }
      }
    default:
      guard start + 1 == rewrite.contentEnd, !rewrite.frames.isEmpty else { return start }
    }
    throw Fault(.commentEnd, at: text.count)
  }

  /// Passes the white space that JSON5 has and JSON lacks, and under `repair` that which is spelled out, as `\n`.
  private static func unusualSpaceEnd(from start: Int, _ rewrite: borrowing Rewrite) -> Int {
    var end = start
    while rewrite.syntax >= .json5 {
      let (scalar, length) = rewrite.text.character(at: end)
      switch scalar {
      case 0x0B, 0x0C, 0xA0, 0x1680, 0x2000...0x200A, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF:
        end += length
      case 0x5C where rewrite.syntax == .repair && Bytes("nrt").contains(rewrite.text[orZero: end + 1]):
        end += 2
      case 0x5C where rewrite.syntax == .repair && rewrite.isArriving && end + 1 == rewrite.text.count:
        end += 1
      default: return end
      }
    }
    return end
  }

  /// The length of the line break, as JSON5 has them, that `text` starts with; or 0.
  static func lineBreakLength(_ text: Bytes) -> Int {
    if text.hasPrefix("\r\n") { return 2 }
    if text[orZero: 0].isLineBreak { return 1 }
    return text.hasPrefix("\u{2028}") || text.hasPrefix("\u{2029}") ? 3 : 0
  }
}

extension UInt8 {
  /// Whether this is a control character, a space, a slash, a backslash, or a byte past ASCII.
  @_transparent fileprivate var mayStartSpace: Bool {
    Int8(bitPattern: self) <= 0x20 || self == ascii("/") || self == .backslash
  }
}

extension Cursor {
  @_transparent mutating func move(to offset: Int) { position = start + offset }
}
