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
      start = rewrite.text.endOfBlanks(from: start)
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
    if let comment = Comment(at: start, in: text) {
      if let end = comment.end(in: text, isJSON5: rewrite.syntax >= .json5) { return end }
    } else if start + 1 != rewrite.contentEnd || rewrite.frames.isEmpty {
      // A lone slash starts a comment only if the text is cut off just after it, inside a container.
      return start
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
}

extension UInt8 {
  /// Whether this is a control character, a space, a slash, a backslash, or a byte past ASCII.
  @_transparent fileprivate var mayStartSpace: Bool {
    Int8(bitPattern: self) <= 0x20 || self == ascii("/") || self == .backslash
  }
}
