/// Rewrites one string, whatever its quotes and escapes, as a string of JSON.
struct StringReader {
  /// How a string starts, and so how it ends.
  struct Opening {
    var length: Int
    var closer: Bytes
    /// The repair that these quotes are, if any.
    var reason: Repair.Reason?
    /// Whether Python's `u` comes first.
    var isMarked = false

    /// Nil if no string starts here.
    init?(_ text: Bytes, _ syntax: Syntax) {
      isMarked = syntax == .repair && text[orZero: 0] == ascii("u")
      length = isMarked ? 2 : 1
      if text[orZero: length - 1] == .quote {
        closer = "\""
      } else if text[orZero: length - 1] == ascii("'"), syntax >= .json5 {
        closer = "'"
        reason = .singleQuote
      } else if syntax == .repair, text.hasPrefix("“") || text.hasPrefix("‘") {
        length = 3
        closer = text.hasPrefix("“") ? "”" : "’"
        reason = .curlyQuote
      } else {
        return nil
      }
    }

    /// Notes the quotes of the string that has just been read.
    func note(_ start: Int, _ end: Int, in rewrite: inout Rewrite) throws(Fault) {
      if isMarked { try rewrite.note(.python, start, start + 1) }
      if let reason { try rewrite.note(reason, isMarked ? start + 1 : start, end) }
    }
  }

  private var cursor: Cursor
  private let start: Int
  private let opening: Opening
  private let isKey: Bool
  /// The first backslash that starts no escape.
  private var strayBackslash: Int?
  private var hasDecodedEscape = false
  /// The first escape that may be a backslash of a drive's path.
  private var escapeInPath: Int?
  /// The second of a pair of inner quotes.
  private var pairEnd: Int?

  /// Reads the string at the cursor and returns its end. The caller notes the quotes of a key.
  @inline(never) static func read(
    at cursor: Cursor, _ opening: Opening, isKey: Bool, _ rewrite: inout Rewrite
  )
    throws(Fault) -> Int
  {
    var reader = StringReader(
      cursor: cursor.advanced(opening.length), start: cursor.offset, opening: opening, isKey: isKey)
    try rewrite.patch(cursor.offset, reader.cursor.offset, with: "\"")
    guard try reader.readText(&rewrite) else { throw try reader.cutOff(&rewrite) }
    let end = reader.cursor.offset + opening.closer.count
    try reader.finish(at: end, &rewrite)
    return end
  }

  private func finish(at end: Int, _ rewrite: inout Rewrite) throws(Fault) {
    if let strayBackslash, hasDecodedEscape {
      throw rewrite.refuse(.mixedBackslashes, .escape, at: strayBackslash)
    }
    if strayBackslash != nil { rewrite.hasStrayBackslash = true }
    if escapeInPath != nil { rewrite.hasEscapeInPath = true }
    if rewrite.hasStrayBackslash, rewrite.hasEscapeInPath, let offset = strayBackslash ?? escapeInPath {
      throw rewrite.refuse(.escapeInPath, .escape, at: offset)
    }
    try rewrite.replace(cursor.offset, end, with: "\"")
    if !isKey { try opening.note(start, end, in: &rewrite) }
  }

  /// The fault of a string that the text ends in. Under `keep` and `partial`, a value is first made a complete item.
  private func cutOff(_ rewrite: inout Rewrite) throws(Fault) -> Fault {
    if !isKey, rewrite.isArriving || (rewrite.leniency.truncation == .keep && !rewrite.frames.isEmpty) {
      try finish(at: cursor.offset, &rewrite)
      rewrite.hasCutString = true
      rewrite.kept = rewrite.mark(at: cursor.offset)
    }
    return Fault(.closingQuote, at: rewrite.text.count)
  }

  /// Stops at the closing quote. False if the text ends first; the cursor is then after all that is whole.
  private mutating func readText(_ rewrite: inout Rewrite) throws(Fault) -> Bool {
    while true {
      cursor.skipPlainText(stoppingAtApostrophe: true)
      guard cursor.offset < rewrite.contentEnd else { return false }
      let rest = rewrite.text.slice(cursor.offset, rewrite.contentEnd)
      switch rest[0] {
      case .quote, ascii("'"): if try closes(atQuote: rest, &rewrite) { return true }
      case .backslash:
        if isUnfinishedEscape(rest, rewrite.syntax) { return false }
        cursor.advance(try escapeLength(rest, &rewrite))
      case ..<0x20: try keepControlCharacter(&rewrite)
      default:
        if rest.isCutCharacter { return false }
        if try closes(inWideText: rest, &rewrite) { return true }
      }
    }
  }

  private mutating func closes(atQuote rest: Bytes, _ rewrite: inout Rewrite) throws(Fault) -> Bool {
    let offset = cursor.offset
    if rest[0] == opening.closer[0], offset != pairEnd {
      guard rest[0] == .quote, !isKey, rewrite.syntax == .repair, let length = Self.innerPairLength(rest)
      else {
        return true
      }
      pairEnd = offset + length - 1
      try rewrite.note(.innerQuote, offset, offset + length, as: .repaired)
    } else if opening.closer == (rest[0] == .quote ? "”" : "’") {
      throw rewrite.refuse(.mixedQuotes, .closingQuote, at: offset)
    }
    if rest[0] == .quote { try rewrite.patch(offset, offset + 1, with: "\\\"") }
    cursor.advance()
    return false
  }

  /// The length of the quoted words that `text` starts with, if the string surely goes on after them.
  private static func innerPairLength(_ text: Bytes) -> Int? {
    let category = GeneralCategory(of: text.character(at: 1).value)
    guard category.isLetter || category == .nd else { return nil }
    var index = 1
    while text[orZero: index] != .quote {
      guard index < text.count, !Bytes(",:{}[]\\\r\n").contains(text[index]) else { return nil }
      index += 1
    }
    let length = index + 1
    let next = text.from(length).first { $0 != 0x20 && $0 != 9 }
    return next.map { Bytes(",:}]\r\n").contains($0) } == false ? length : nil
  }

  /// Passes a run of characters that are not ASCII, up to a curly quote that closes the string.
  private mutating func closes(inWideText rest: Bytes, _ rewrite: inout Rewrite) throws(Fault) -> Bool {
    var index = 0
    defer { cursor.advance(index) }
    while rest[orZero: index] >= 0x80 {
      let (length, isValid) = rest.sequence(at: index)
      let offset = cursor.offset + index
      if !isValid {
        if rest.from(index).isCutCharacter { return false }
        try rewrite.admitBadText(.utf8, at: offset)
        // A byte that is never valid cannot join its neighbours in a character, whatever else vanishes.
        try withUnsafePointer(to: 0xFF as UInt8) { (byte) throws(Fault) in
          try rewrite.patch(offset, offset + length, with: Bytes(byte, count: 1))
        }
      } else if opening.reason == .curlyQuote {
        let character = rest.slice(index, index + length)
        if character == opening.closer { return true }
        if character == rewrite.text.slice(start, start + 3) {
          throw rewrite.refuse(.mixedQuotes, .closingQuote, at: offset)
        }
      }
      index &+= length
    }
    return false
  }

  private mutating func keepControlCharacter(_ rewrite: inout Rewrite) throws(Fault) {
    guard rewrite.syntax >= (cursor.byte.isLineBreak ? .repair : .json5) else {
      throw cursor.fault(.closingQuote)
    }
    try rewrite.note(.controlCharacter, cursor.offset, cursor.offset + 1)
    try rewrite.patch(cursor.offset, cursor.offset + 1, withScalar: UInt32(cursor.byte))
    cursor.advance()
  }

  // MARK: Escapes

  /// Whether `rest`, which is all that is left of the text, is only the start of an escape.
  private func isUnfinishedEscape(_ rest: Bytes, _ syntax: Syntax) -> Bool {
    guard rest.count < 12 else { return false }
    if rest.from(1).isCutCharacter { return true }
    var last = rest
    if rest.hasPrefix("\\u"), let unit = rest.from(2).hexadecimal(digits: 4), unit & 0xFC00 == 0xD800 {
      last = rest.from(6)
    }
    guard last.count >= 2 else { return last.isEmpty || last[0] == .backslash }
    let digits = last.from(2)
    return last[0] == .backslash && digits.count < Self.digitCount(after: last[1], syntax)
      && digits.holdsOnlyHexDigits
  }

  /// How many hexadecimal digits follow this letter in an escape.
  private static func digitCount(after letter: UInt8, _ syntax: Syntax) -> Int {
    switch letter {
    case ascii("u"): 4
    case ascii("x") where syntax >= .json5: 2
    case ascii("U") where syntax == .repair: 8
    default: 0
    }
  }

  /// Rewrites the escape that `rest` starts with, and returns how much of the text that took.
  private mutating func escapeLength(_ rest: Bytes, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    let offset = cursor.offset
    if rest[1] == ascii("'"), rewrite.syntax >= .json5 {
      try rewrite.patch(offset, offset + 2, with: "'")
      try rewrite.note(.escape, offset, offset + 2)
      return 2
    }
    if let escape = Escape(rest) {
      if escape.isLoneSurrogate { try rewrite.admitBadText(.surrogate, at: offset) }
      if rest[1] != .quote { noteDecodedEscape(rest, in: rewrite.text) }
      return escape.length
    }
    guard rewrite.syntax >= .json5 else { throw cursor.fault(.escape) }
    if let length = try decodeForeignEscape(rest, &rewrite) {
      noteDecodedEscape(rest, in: rewrite.text)
      try rewrite.note(.escape, offset, offset + length)
      return length
    }
    if rewrite.syntax == .repair {
      strayBackslash = strayBackslash ?? offset
      try rewrite.patch(offset, offset + 1, with: "\\\\")
      try rewrite.note(.backslash, offset, offset + 1 + rest.character(at: 1).length, as: .repaired)
      return 1
    }
    if rest[1] == ascii("v") || (rest[1] == ascii("0") && !rest[orZero: 2].isDigit) {
      try rewrite.patch(offset, offset + 2, withScalar: rest[1] == ascii("v") ? 0x0B : 0)
      return 2
    }
    guard !rest[1].isDigit, Self.digitCount(after: rest[1], .json5) == 0 else { throw cursor.fault(.escape) }
    // In JSON5 any other character stands for itself.
    try rewrite.patch(offset, offset + 1, with: "")
    return 1
  }

  private mutating func noteDecodedEscape(_ rest: Bytes, in text: Bytes) {
    hasDecodedEscape = true
    guard escapeInPath == nil, rest[1].isLetter else { return }
    let before = text.slice(start + opening.length, cursor.offset)
    let content = text.from(start + opening.length)
    let startsAtDrive = content[0].isLetter && content.from(1).hasPrefix(":\\")
    // Further into a string, a drive is a lone capital from C to Z, so that a heading such as "Option A:" is
    // not one.
    let followsDrive =
      before.last == ascii(":") && (ascii("C")...ascii("Z")).contains(before[orZero: before.count - 2])
      && !before[orZero: before.count - 3].isInIdentifier && rest[orZero: 2].isLowercase
    if startsAtDrive || followsDrive { escapeInPath = cursor.offset }
  }

  /// Decodes `\xHH`, `\UHHHHHHHH` or a continued line, and returns its length.
  private func decodeForeignEscape(_ rest: Bytes, _ rewrite: inout Rewrite) throws(Fault) -> Int? {
    let offset = cursor.offset
    let breakLength = rest.from(1).lineBreakLength
    if breakLength > 0 {
      try rewrite.patch(offset, offset + 1 + breakLength, with: "")
      return 1 + breakLength
    }
    let digits = Self.digitCount(after: rest[1], rewrite.syntax)
    guard digits > 0, let scalar = rest.from(2).hexadecimal(digits: digits) else { return nil }
    guard Unicode.Scalar(scalar) != nil else { throw cursor.fault(.escape) }
    // In double quotes, web pages use `\xHH` for punctuation, and Python for control characters. Nobody
    // escapes a letter or a digit so, and Python puts other characters in single quotes.
    if digits == 2, rewrite.syntax == .repair, opening.closer == "\"" || opening.closer == "”" {
      let byte = UInt8(truncatingIfNeeded: scalar)
      guard byte < 0x7F, byte != 0x20, !byte.isLetter, !byte.isDigit else {
        throw rewrite.refuse(.needlessEscape, .escape, at: offset)
      }
    }
    try rewrite.patch(offset, offset + 2 + digits, withScalar: scalar)
    return 2 + digits
  }
}

extension Bytes {
  /// The number that this many hexadecimal digits at the start spell, if they are there.
  fileprivate func hexadecimal(digits: Int) -> UInt32? {
    var number: UInt32 = 0
    for index in 0..<digits {
      guard let digit = self[orZero: index].hexValue else { return nil }
      number = number &<< 4 | UInt32(digit)
    }
    return number
  }
}
