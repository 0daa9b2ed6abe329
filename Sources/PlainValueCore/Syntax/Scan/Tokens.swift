/// What the scanner accepts beyond RFC 8259, and how deep it goes.
package struct Grammar: BitwiseCopyable {
  package var isRelaxed = false
  /// What becomes U+FFFD: `badText`, `nul`, both or neither.
  var replaced = StringTraits.plain
  package var acceptsNonFinite = false
  package var depthLimit = 512

  package init() {}

  package var replacesBadText: Bool {
    get { replaced.contains(.badText) }
    set { if newValue { replaced.insert(.badText) } else { replaced.remove(.badText) } }
  }

  /// For a value that stands inside `depth` containers.
  @_transparent func below(_ depth: Int) -> Grammar {
    var grammar = self
    grammar.depthLimit &-= depth
    return grammar
  }

  /// For JSON that we wrote ourselves.
  package static var unlimited: Grammar {
    var grammar = Grammar()
    grammar.depthLimit = .max
    return grammar
  }
}

/// What a string token holds besides plain text.
package struct StringTraits: OptionSet, BitwiseCopyable {
  package let rawValue: UInt8
  @inline(__always) package init(rawValue: UInt8) { self.rawValue = rawValue }

  /// In a large function the literal `[]` stays an array.
  @_transparent static var plain: Self { Self(rawValue: 0) }
  /// Its bytes are not its text: it has to be decoded.
  @_transparent static var encoded: Self { Self(rawValue: 1) }
  /// It is not spelled as we would write it.
  @_transparent static var respelled: Self { Self(rawValue: 2) }
  /// Part of it will become U+FFFD, for one or both of the next two reasons.
  @_transparent static var damaged: Self { Self(rawValue: 4) }
  /// It has bytes that are not UTF-8, or half of a surrogate pair.
  @_transparent static var badText: Self { Self(rawValue: 8) }
  /// It has U+0000, and the grammar replaces that.
  @_transparent static var nul: Self { Self(rawValue: 16) }
}

// The functions for rare cases take the cursor by value and give back a length. Were its address taken, the
// scanner could not keep it in registers.
extension Cursor {
  /// Passes white space, and comments if they are allowed. False if there was none.
  @_transparent mutating func skipBlank(_ grammar: Grammar) throws(Fault) -> Bool {
    if byte.isBlank {
      while true {
        let block = block
        let blanks =
          block.matching(0x20) | block.matching(.newline) | block.matching(0x0D) | block.matching(9)
        let length = (~blanks.bits).trailingZeroBitCount
        advance(length)
        if length < ByteBlock.size { return true }
      }
    }
    guard byte == ascii("/"), grammar.isRelaxed else { return false }
    let length = try commentLength()
    advance(length)
    return length > 0
  }

  @inline(never) private func commentLength() throws(Fault) -> Int {
    guard let comment = Comment(in: rest) else { return 0 }
    guard let length = comment.end(in: rest) else { throw advanced(rest.count).fault(.commentEnd) }
    return length
  }

  /// The length of the number that starts here, given the block that does.
  @_transparent func numberLength(in block: ByteBlock, signLength: Int) throws(Fault) -> Int {
    guard let plain = block.plainNumber(at: ahead, signLength: signLength) else {
      return try unusualNumberLength()
    }
    return plain.length
  }

  @inline(never) private func unusualNumberLength() throws(Fault) -> Int {
    var cursor = self
    func skipDigits() throws(Fault) {
      guard cursor.byte.isDigit else { throw cursor.fault(.digit) }
      while cursor.byte.isDigit { cursor.advance() }
    }
    if cursor.byte == ascii("-") { cursor.advance() }
    if cursor.byte == ascii("0"), cursor.byte(after: 1).isDigit { throw cursor.advanced(1).fault(.digit) }
    try skipDigits()
    if cursor.byte == ascii(".") {
      cursor.advance()
      try skipDigits()
    }
    if cursor.byte | 0x20 == ascii("e") {
      cursor.advance()
      if cursor.byte == ascii("+") || cursor.byte == ascii("-") { cursor.advance() }
      try skipDigits()
    }
    return cursor.position - position
  }

  /// Passes `word`, of four or five letters, whose first is known to be here.
  @_transparent mutating func skip(word: Bytes) throws(Fault) {
    @inline(__always) func lastFour(_ base: UnsafePointer<UInt8>) -> UInt32 {
      UnsafeRawPointer(base + word.count - 4).loadUnaligned(as: UInt32.self)
    }
    guard end - position >= word.count, lastFour(position) == lastFour(word.base) else {
      throw fault(.literal)
    }
    advance(word.count)
  }

  /// The length of the `NaN`, `Infinity` or `-Infinity` that starts here, or 0.
  @inline(never) func nonFiniteLength() -> Int { rest.nonFiniteLength }

  /// Inside a string, passes the ASCII that needs no escape.
  @_transparent mutating func skipPlainText(stoppingAtApostrophe: Bool = false) {
    while true {
      let block = block
      let stops = (stoppingAtApostrophe ? block.textStops | block.matching(ascii("'")) : block.textStops).bits
      if _fastPath(stops != 0) { return advance(stops.trailingZeroBitCount) }
      advance(ByteBlock.size)
    }
  }

  /// Passes the string whose opening quote is here.
  @_transparent mutating func skipString(_ grammar: Grammar) throws(Fault) -> StringTraits {
    advance()
    skipPlainText()
    if _fastPath(byte == .quote) {
      advance()
      return .plain
    }
    let (length, traits) = try restOfString(replacing: grammar.replaced)
    advance(length)
    return traits
  }

  /// How far it is from here, inside a string, to just past its closing quote.
  @inline(never) func restOfString(replacing replaced: StringTraits) throws(Fault) -> (
    length: Int, traits: StringTraits
  ) {
    var cursor = self
    var traits: StringTraits = []
    while true {
      while cursor.skipValidText(in: cursor.block) {}
      var damage: Fault?
      switch cursor.byte {
      case .quote:
        return (cursor.position + 1 - position, traits)
      case .backslash:
        guard let escape = Escape(cursor.rest) else { throw cursor.fault(.escape) }
        traits.formUnion(escape.isAsWritten ? .encoded : [.encoded, .respelled])
        if escape.isLoneSurrogate { damage = cursor.fault(.surrogate) }
        if escape.scalar == 0, replaced.contains(.nul) { traits.formUnion([.damaged, .nul]) }
        cursor.advance(escape.length)
      case ..<0x20:
        throw cursor.fault(.closingQuote)
      case let byte:
        let (length, isValid) = byte < 0x80 ? (1, true) : cursor.rest.sequence(at: 0)
        if !isValid { damage = cursor.fault(.utf8) }
        cursor.advance(length)
      }
      if let damage {
        guard replaced.contains(.badText) else { throw damage }
        traits.formUnion([.encoded, .respelled, .damaged, .badText])
      }
    }
  }

  /// Passes the UTF-8 in the cursor's block, and stops between two sequences. False if it stops for a quote,
  /// a backslash, a control character, or text that has to be looked at one sequence at a time.
  @_transparent mutating func skipValidText(in block: ByteBlock) -> Bool {
    var length = block.escapedBytes.first
    let isLast = length < ByteBlock.size
    let window: UInt64 = 1 &<< length &- 1
    let high = block.signed(below: 0).bits & window
    if high != 0 {
      let following = block.signed(below: 0xC0).bits & window
      let leads = high & ~following
      let long = high & ~block.signed(below: 0xE0).bits
      let longest = high & ~block.signed(below: 0xF0).bits
      let expected = leads &<< 1 | long &<< 2 | longest &<< 3
      guard expected & (isLast ? .max : window) == following else { return false }
      // Only these leads can start an overlong form, a surrogate or a value past U+10FFFF.
      var doubtful = (block.within(0xC0, 0xC1) | block.matching(0xE0) | block.matching(0xED)).bits & window
      doubtful |= longest
      while doubtful != 0 {
        guard rest.sequence(at: doubtful.trailingZeroBitCount).isValid else { return false }
        doubtful &= doubtful &- 1
      }
      if expected > window { length = 63 &- leads.leadingZeroBitCount }
    }
    advance(length)
    return !isLast
  }
}

extension ByteBlock {
  /// The number that the block starts with, and where its whole part ends; if it is valid, has no exponent, and
  /// ends within the block. `bytes` are the block's.
  @_transparent func plainNumber(at bytes: UnsafePointer<UInt8>, signLength: Int) -> (
    length: Int, point: Int
  )? {
    let others = ~within(ascii("0"), ascii("9")).bits & ~UInt64(truncatingIfNeeded: signLength)
    let point = others.trailingZeroBitCount
    var length = point
    if _slowPath(UInt(bitPattern: point &- signLength &- 1) >= UInt(Self.size - 2)) { return nil }
    if _slowPath(bytes[signLength] == ascii("0")), point > signLength &+ 1 { return nil }
    if bytes[point] == ascii(".") {
      length = (others & (others &- 1)).trailingZeroBitCount
      if _slowPath(UInt(bitPattern: length &- point &- 2) >= UInt(bitPattern: Self.size &- 2 &- point)) {
        return nil
      }
    }
    return _slowPath(bytes[length] | 0x20 == ascii("e")) ? nil : (length, point)
  }

  /// Whether the number that the block starts with is known to be just a sign and digits.
  @_transparent func startsWithIntegerLiteral(ofLength length: Int) -> Bool {
    (~within(ascii("0"), ascii("9")).bits & ~1).trailingZeroBitCount == length
  }
}

extension Bytes {
  var nonFiniteLength: Int {
    hasPrefix("NaN") ? 3 : hasPrefix("Infinity") ? 8 : hasPrefix("-Infinity") ? 9 : 0
  }
}
