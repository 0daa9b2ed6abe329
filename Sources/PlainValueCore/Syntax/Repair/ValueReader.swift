/// The grammar of the repair pass: reads one value in any `Syntax`, and edits the rewrite into strict JSON.
///
/// The common tokens are passed here, a block at a time. The others go to functions that take the cursor by
/// value and give back an offset, so that it can stay in registers.
struct ValueReader {
  /// What came before the item that is about to be read.
  private struct Comma {
    enum Kind { case none, given, supplied }

    var kind = Kind.none
    var offset = 0
    var jsonOffset = 0
  }

  /// What the last item was, as far as the text after it cares.
  private enum Item { case value, number, dropped }

  private var cursor: Cursor
  private var comma = Comma()
  /// The innermost container's closing bracket, or 0 at the top.
  private var closer: UInt8 = 0
  /// That container's frame. At the top it is never used.
  private var innermost: UnsafeMutablePointer<Rewrite.Frame>

  private var frame: Rewrite.Frame {
    @_transparent unsafeAddress { UnsafePointer(innermost) }
    @_transparent nonmutating unsafeMutableAddress { innermost }
  }

  /// Returns the end of the value that starts at `start`.
  @inline(never) static func read(from start: Int, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    try Cursor.reading(rewrite.text) { (cursor) throws(Fault) in
      var reader = ValueReader(cursor: cursor.advanced(start), innermost: rewrite.frames.base)
      try reader.read(&rewrite)
      return reader.cursor.offset
    }
  }

  @_transparent private mutating func read(_ rewrite: inout Rewrite) throws(Fault) {
    nextItem: while true {
      var item = Item.value
      var isClosing = closer == 0 ? false : try !beginItem(&rewrite)
      if !isClosing {
        let byte = cursor.byte
        if byte | 0x20 == ascii("{") || (byte == ascii("(") && rewrite.syntax == .repair) {
          try open(byte, &rewrite)
          continue
        }
        item = try readScalar(byte, &rewrite)
      }
      while true {
        if isClosing { try close(&rewrite) }
        if closer == 0 { return }
        let end = cursor.offset
        try endItem(item, &rewrite)
        isClosing = cursor.byte == closer
        guard isClosing else {
          try passComma(after: end, &rewrite)
          continue nextItem
        }
        comma.kind = .none
        item = .value
      }
    }
  }

  // MARK: Containers

  @_transparent private mutating func open(_ bracket: UInt8, _ rewrite: inout Rewrite) throws(Fault) {
    guard rewrite.frames.count < rewrite.leniency.grammar.depthLimit else { throw cursor.fault(.depth) }
    closer = bracket &+ 2
    if _slowPath(bracket == ascii("(")) {
      closer = ascii(")")
      try rewrite.note(.python, cursor.offset, cursor.offset + 1)
      try rewrite.replace(cursor.offset, cursor.offset + 1, with: "[")
    }
    try rewrite.frames.append(Rewrite.Frame(closer: closer))
    innermost = rewrite.frames.end - 1
    cursor.advance()
    comma = Comma(kind: .none, offset: cursor.offset, jsonOffset: rewrite.jsonOffset(of: cursor.offset))
    if _slowPath(rewrite.isArriving) { rewrite.kept = rewrite.mark(at: cursor.offset) }
  }

  @_transparent private mutating func close(_ rewrite: inout Rewrite) throws(Fault) {
    if comma.kind == .given {
      guard rewrite.syntax >= .relaxed else { throw Fault(.trailingComma, at: comma.offset) }
      try rewrite.blank(jsonOffset: comma.jsonOffset, before: cursor.offset)
      try rewrite.note(.trailingComma, comma.offset, comma.offset &+ 1)
    }
    if _slowPath(closer == ascii(")")) {
      guard frame.count != 1 || comma.kind == .given else {
        throw rewrite.refuse(.parentheses, .commaOrBracket, at: cursor.offset)
      }
      try rewrite.replace(cursor.offset, cursor.offset + 1, with: "]")
    }
    cursor.advance()
    rewrite.frames.count &-= 1
    innermost -= 1
    closer = rewrite.frames.isEmpty ? 0 : frame.closer
  }

  /// Goes to the next item's value, past its key if it has one. False if the container ends instead.
  @_transparent private mutating func beginItem(_ rewrite: inout Rewrite) throws(Fault) -> Bool {
    try Spaces.skip(&cursor, &rewrite)
    if _slowPath(cursor.byte == ascii(",")), closer == ascii("}"), rewrite.syntax == .repair {
      cursor.move(to: try Self.endOfExtraCommas(from: cursor.offset, &rewrite))
    }
    if cursor.byte == closer { return false }
    guard closer == ascii("}") else {
      frame.isInItem = true
      return true
    }
    let keyStart = cursor.offset
    try readKey(&rewrite)
    if _slowPath(cursor.byte != ascii(":")) {
      cursor.move(to: try Self.findColon(from: cursor.offset, afterKeyAt: keyStart, comma, &rewrite))
    }
    cursor.advance()
    try Spaces.skip(&cursor, &rewrite)
    return true
  }

  /// Counts the item that ends at the cursor, and passes the space after it.
  @_transparent private mutating func endItem(_ item: Item, _ rewrite: inout Rewrite) throws(Fault) {
    frame.isInItem = false
    if item != .dropped { frame.count &+= 1 }
    if _slowPath(rewrite.leniency.truncation != .error), item != .dropped {
      cursor.move(to: try Self.keepItem(endingAt: cursor.offset, isNumber: item == .number, &rewrite))
    } else if cursor.byte != ascii(",") {
      try Spaces.skip(&cursor, &rewrite)
    }
  }

  /// Marks an item as complete, but for a number at the very end, which may have lost digits.
  @inline(never) private static func keepItem(endingAt end: Int, isNumber: Bool, _ rewrite: inout Rewrite)
    throws(Fault) -> Int
  {
    let mark = rewrite.mark(at: end)
    if !isNumber { rewrite.kept = mark }
    let next = rewrite.text[orZero: end] == ascii(",") ? end : try Spaces.end(from: end, &rewrite)
    if next < rewrite.text.count { rewrite.kept = mark }
    return next
  }

  // MARK: Commas

  @_transparent private mutating func passComma(after itemEnd: Int, _ rewrite: inout Rewrite) throws(Fault) {
    let offset = cursor.offset
    comma = Comma(kind: .given, offset: offset, jsonOffset: rewrite.jsonOffset(of: offset))
    if _fastPath(cursor.byte == ascii(",")) {
      cursor.advance()
    } else {
      try Self.supplyComma(between: itemEnd, and: offset, &rewrite)
      comma.kind = .supplied
    }
    // If every member so far was dropped, there is nothing for a comma to follow.
    if _slowPath(frame.count == 0) {
      try rewrite.blank(jsonOffset: comma.jsonOffset, before: cursor.offset)
    }
  }

  @inline(never) private static func supplyComma(between end: Int, and start: Int, _ rewrite: inout Rewrite)
    throws(Fault)
  {
    let frame = rewrite.frames.last
    let fault = Fault(frame.isObject ? .commaOrBrace : .commaOrBracket, at: start)
    guard rewrite.syntax == .repair, !rewrite.ends(at: start) else { throw fault }
    let last = rewrite.text[end - 1]
    let next = rewrite.text[start]
    let opening = StringReader.Opening(rewrite.text.from(start), .repair)
    if frame.isObject {
      guard start > end, opening != nil || BareTokens.keyEnd(from: start, rewrite) != nil else { throw fault }
    } else if !Bytes("]})").contains(last) || !Bytes("[{(").contains(next) {
      guard rewrite.text.slice(end, start).contains(where: { $0.isLineBreak }), !Bytes("]}):").contains(next)
      else {
        throw fault
      }
      let followsString = last == .quote || last == ascii("'") || last >= 0x80
      if followsString, let opening, last == ascii("'") || opening.reason == .singleQuote || frame.isTuple {
        throw rewrite.refuse(.joinedStrings, fault.kind, at: start)
      }
    }
    try rewrite.note(.missingComma, start, start, as: .repaired)
    try rewrite.replace(start, start, with: ",")
  }

  @inline(never) private static func endOfExtraCommas(from start: Int, _ rewrite: inout Rewrite) throws(Fault)
    -> Int
  {
    var offset = start
    while rewrite.text[orZero: offset] == ascii(",") {
      try rewrite.note(.extraComma, offset, offset + 1)
      try rewrite.blank(offset, offset + 1)
      offset = try Spaces.end(from: offset + 1, &rewrite)
    }
    return offset
  }

  // MARK: Keys

  @_transparent private mutating func readKey(_ rewrite: inout Rewrite) throws(Fault) {
    let start = cursor.offset
    let jsonStart = rewrite.jsonOffset(of: start)
    let byte = cursor.byte
    if byte == .quote || byte == ascii("'") {
      if try passPlainString(byte, &rewrite) {
        frame.enterMember(jsonStart, jsonStart &+ (cursor.offset &- start))
        if byte != .quote { try rewrite.note(.singleQuote, start, cursor.offset) }
        return
      }
    } else if rewrite.syntax >= (byte.isDigit ? .repair : .json5) {
      let block = cursor.block
      let letters = block.within(ascii("a"), ascii("z")) | block.within(ascii("A"), ascii("Z"))
      let word = letters | block.within(ascii("0"), ascii("9")) | block.matching(ascii("_"))
      let length = (~word.bits).trailingZeroBitCount
      if length > 0, cursor.byte(after: length) == ascii(":") {
        try rewrite.quote(start, length: length, block)
        cursor.advance(length)
        frame.enterMember(jsonStart, jsonStart &+ length &+ 2)
        return try rewrite.note(.unquotedKey, start, cursor.offset)
      }
    }
    cursor.move(to: try Self.readUnusualKey(at: cursor, &rewrite))
  }

  @inline(never) private static func readUnusualKey(at cursor: Cursor, _ rewrite: inout Rewrite) throws(Fault)
    -> Int
  {
    let start = cursor.offset
    let jsonStart = rewrite.jsonOffset(of: start)
    guard let opening = StringReader.Opening(cursor.rest, rewrite.syntax) else {
      let end = try BareTokens.key(at: start, &rewrite)
      // A key that is cut off may end in half an escape, and so cannot be a step of a path.
      if end < rewrite.contentEnd { rewrite.frames.last.enterMember(jsonStart, rewrite.jsonOffset(of: end)) }
      try rewrite.note(.unquotedKey, start, end)
      return end
    }
    let end = try StringReader.read(at: cursor, opening, isKey: true, &rewrite)
    rewrite.frames.last.enterMember(jsonStart, rewrite.jsonOffset(of: end))
    try opening.note(start, end, in: &rewrite)
    return end
  }

  @inline(never) private static func findColon(
    from keyEnd: Int, afterKeyAt keyStart: Int, _ comma: Comma, _ rewrite: inout Rewrite
  ) throws(Fault) -> Int {
    let offset = try Spaces.end(from: keyEnd, &rewrite)
    let text = rewrite.text
    if text[orZero: offset] == ascii(":") { return offset }
    rewrite.frames.last.isInItem = false
    // Without its colon, what looked like a key may be the rest of a value: `"3" nails`, or `1,250`.
    let isQuoted = StringReader.Opening(text.from(keyStart), rewrite.syntax) != nil
    if comma.kind == .supplied, !isQuoted || !rewrite.ends(at: offset) {
      throw Fault(.commaOrBrace, at: keyStart)
    }
    if text[keyStart].isDigit, comma.offset == keyStart - 1, text[comma.offset - 1].isDigit {
      throw Fault(.key, at: keyStart)
    }
    throw Fault(.colon, at: offset)
  }

  // MARK: Scalars

  @_transparent private mutating func readScalar(_ byte: UInt8, _ rewrite: inout Rewrite) throws(Fault)
    -> Item
  {
    let start = cursor.offset
    if byte == .quote || byte == ascii("'") {
      if try passPlainString(byte, &rewrite) {
        if byte != .quote { try rewrite.note(.singleQuote, start, cursor.offset) }
        return .value
      }
    } else if byte.isDigit || byte == ascii("-") {
      if let length = try? cursor.numberLength(in: cursor.block, signLength: byte.isDigit ? 0 : 1),
        cursor.byte(after: length) | 0x20 != ascii("x")
      {
        cursor.advance(length)
        return .number
      }
    } else if byte == ascii("t") {
      if (try? cursor.skip(word: "true")) != nil { return .value }
    } else if byte == ascii("f") {
      if (try? cursor.skip(word: "false")) != nil { return .value }
    } else if byte == ascii("n") {
      if (try? cursor.skip(word: "null")) != nil { return .value }
    } else if byte.isUppercase, rewrite.syntax == .repair, let json = Self.pythonLiteral(cursor.rest) {
      cursor.advance(json.count)
      try rewrite.patch(start, cursor.offset, with: json)
      try rewrite.note(.python, start, cursor.offset)
      return .value
    }
    let (item, end) = try Self.readUnusualScalar(at: cursor, comma, &rewrite)
    cursor.move(to: end)
    return item
  }

  /// The JSON for the `True`, `False` or `None` that `text` starts with, which has the same length.
  @_transparent private static func pythonLiteral(_ text: Bytes) -> Bytes? {
    text.hasPrefix("True")
      ? "true" : text.hasPrefix("False") ? "false" : text.hasPrefix("None") ? "null" : nil
  }

  /// Passes a string of ASCII with no escape and no other quote in it, if that is what is here.
  @_transparent private mutating func passPlainString(_ quote: UInt8, _ rewrite: inout Rewrite) throws(Fault)
    -> Bool
  {
    var end = cursor.advanced(1)
    end.skipPlainText(stoppingAtApostrophe: quote != .quote)
    guard end.byte == quote else { return false }
    end.advance()
    if quote == .quote {
      // A quote before a letter or a digit may not be the closing one, which `StringReader` has to judge.
      guard !end.byte.isLetter, !end.byte.isDigit, end.byte < 0x80 else { return false }
    } else {
      guard rewrite.syntax >= .json5 else { return false }
      try rewrite.requote(cursor.offset, end.offset)
    }
    cursor.position = end.position
    return true
  }

  @inline(never) private static func readUnusualScalar(
    at cursor: Cursor, _ comma: Comma, _ rewrite: inout Rewrite
  )
    throws(Fault) -> (Item, end: Int)
  {
    let start = cursor.offset
    if let opening = StringReader.Opening(cursor.rest, rewrite.syntax) {
      return (.value, try StringReader.read(at: cursor, opening, isKey: false, &rewrite))
    }
    if cursor.byte.startsNumber,
      cursor.byte.isDigit || !cursor.byte(after: 1).isLetter
    {
      return (.number, try BareTokens.number(at: start, &rewrite))
    }
    let (literal, end) = try BareTokens.literal(at: start, &rewrite)
    guard literal == .undefined else { return (.value, end) }
    guard !rewrite.frames.isEmpty else { throw rewrite.refuse(.loneUndefined, .value, at: start) }
    guard rewrite.frames.last.isObject else {
      try rewrite.note(.undefined, start, end, as: .nulled)
      try rewrite.replace(start, end, with: "null")
      return (.value, end)
    }
    try rewrite.note(.undefined, start, end, as: .dropped)
    try rewrite.discard(fromJSON: comma.jsonOffset, to: end)
    try rewrite.blank(end, end)
    return (.dropped, end)
  }
}
