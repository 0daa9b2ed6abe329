/// Rewrites compact JSON that we wrote as RFC 8785 has it: members sorted, and numbers as a double would print.
/// Its strings are in that form already.
struct CanonicalWriter: ~Copyable {
  /// The JSON in its first order, with its numbers respelled.
  private var text = Buffer<UInt8>()
  private var sorter = MemberSorter()

  mutating func removeAll(keepingAtMost limit: Int) {
    text.removeAll(keepingAtMost: limit)
    sorter.removeAll(keepingAtMost: limit)
  }

  /// Replaces the value at the end of `output`.
  @inline(never) mutating func rewrite(_ output: inout Buffer<UInt8>, from start: Int) throws(Fault) {
    text.removeAll()
    try sorter.begin()
    try Cursor.reading(output.bytes.from(start)) { (first) throws(Fault) in try read(first) }
    output.count = start
    try sorter.append(&text, to: &output)
  }

  @inline(__always) private mutating func read(_ first: Cursor) throws(Fault) {
    var (cursor, strings) = (first, StringMask())
    // All before `copied` is in `text`. `opening` is the last opening quote before the block.
    var (copied, opening) = (first.position, first.position)
    blocks: while !cursor.isAtEnd {
      let block = cursor.block
      let (quotes, inside, _) = strings.next(block)
      func lastOpening(among bits: UInt64) -> UnsafePointer<UInt8> {
        let openings = quotes & inside & bits
        return openings == 0 ? opening : cursor.position + (63 &- openings.leadingZeroBitCount)
      }
      // The range has the minus, the digits and the colon.
      var marks = (block.within(ascii("-"), ascii(":")) | block.matching(ascii("}"))).bits & ~inside
      while marks != 0 {
        var mark = cursor.advanced(marks.trailingZeroBitCount)
        if mark.position[0] == ascii(":") {
          let lead = lastOpening(among: marks ^ (marks &- 1)) - 1
          try sorter.beginMember(at: text.count &+ (lead - copied), isFirst: lead[0] == ascii("{"))
        } else if mark.position[0] != ascii("}") {
          try passNumbers(&mark, &copied)
          (cursor, strings) = (mark, StringMask())
          continue blocks
        } else if mark.position[-1] != ascii("{") {
          try text.append(mark.text(since: copied))
          copied = mark.position
          try sorter.endObject(in: &text)
        }
        marks &= marks &- 1
      }
      opening = lastOpening(among: .max)
      cursor.advance(min(ByteBlock.size, cursor.rest.count))
    }
    try text.append(cursor.text(since: copied))
  }

  /// Passes a number, and those that follow it in arrays. Short integers stay as they are.
  @inline(__always) private mutating func passNumbers(
    _ cursor: inout Cursor, _ copied: inout UnsafePointer<UInt8>
  )
    throws(Fault)
  {
    repeat {
      let block = cursor.block
      let length = try cursor.numberLength(in: block, signLength: cursor.position[0].isDigit ? 0 : 1)
      let number = cursor.rest.upTo(length)
      if length > 15 || !block.startsWithIntegerLiteral(ofLength: length) || number.isSame(as: "-0") {
        try text.append(cursor.text(since: copied))
        _ = try appendCanonical(number: number, to: &text)
        copied = number.end
      }
      cursor.advance(length)
      while cursor.byte == ascii(",") || cursor.byte == ascii("]") || cursor.byte == ascii("[") {
        cursor.advance()
      }
    } while cursor.byte.isDigit || cursor.byte == ascii("-")
  }
}
