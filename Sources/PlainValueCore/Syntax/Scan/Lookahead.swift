// Reading a few tokens without the scanner. A cursor is a value, so to look ahead is to read from a copy.
// `Skipper` passes a whole value.
extension Cursor {
  /// Passes blanks, and tells whether `mark` comes next.
  @_transparent mutating func peek(_ mark: UInt8, _ grammar: Grammar) throws(Fault) -> Bool {
    while byte != mark {
      guard try skipBlank(grammar) else { return false }
    }
    return true
  }

  /// Passes blanks, and then `mark` if it comes next.
  @inline(__always) mutating func take(_ mark: UInt8, _ grammar: Grammar) throws(Fault) -> Bool {
    guard try peek(mark, grammar) else { return false }
    advance()
    return true
  }

  /// The content of the string that comes next, if it is ASCII with no escapes.
  @inline(__always) func peekPlainString() -> Bytes? {
    var cursor = self
    guard (try? cursor.take(.quote, Grammar())) == true else { return nil }
    let first = cursor.position
    cursor.skipPlainText()
    return cursor.byte == .quote ? cursor.text(since: first) : nil
  }

  /// Passes blanks, and then a scalar. Nil if something else comes next, or a string with damaged text.
  @_transparent mutating func takeScalar(_ grammar: Grammar) throws(Fault) -> Token? {
    while true {
      let start = position
      switch byte {
      case .quote:
        let traits = try skipString(grammar)
        return traits.contains(.damaged) ? nil : Token(.string, text(since: start), traits)
      case ascii("0")...ascii("9"), ascii("-"):
        if byte(after: 1) == ascii("I") { return nil }
        let block = block
        advance(try numberLength(in: block, signLength: byte == ascii("-") ? 1 : 0))
        var token = Token(.number, text(since: start))
        token.isIntegerLiteral = block.startsWithIntegerLiteral(ofLength: token.text.count)
        return token
      case ascii("n"): return try take(.null, "null")
      case ascii("t"): return try take(.true, "true")
      case ascii("f"): return try take(.false, "false")
      default: guard try skipBlank(grammar) else { return nil }
      }
    }
  }

  @inline(__always) private mutating func take(_ kind: Kind, _ word: Bytes) throws(Fault) -> Token {
    try skip(word: word)
    return Token(kind, text(since: position - word.count))
  }

  /// Passes a key and its colon, and returns the key if it has no escapes.
  @_transparent mutating func takeKey(_ grammar: Grammar) throws(Fault) -> Bytes? {
    guard try peek(.quote, grammar) else { return nil }
    let start = position
    guard try skipString(grammar).isEmpty else { return nil }
    let key = Bytes(start + 1, count: position - start &- 2)
    return try take(ascii(":"), grammar) ? key : nil
  }
}

extension Cursor {
  /// Passes a member, and checks no container in it. Nil if it is not all there, or has text that reading changes.
  /// `knownLength` may tell that of a container which starts at a place.
  @inline(__always) mutating func takeMember(
    _ grammar: Grammar, _ knownLength: (UnsafePointer<UInt8>) -> Int? = { _ in nil }
  ) throws(Fault) -> (key: Token, value: Token)? {
    guard try peek(.quote, grammar), let key = try takeScalarOutOfLine(grammar), try take(ascii(":"), grammar)
    else {
      return nil
    }
    while try skipBlank(grammar) {}
    let opened = Container(openedBy: byte)
    if opened == .none { return try takeScalarOutOfLine(grammar).map { (key, $0) } }
    guard let length = knownLength(position) ?? lengthOfContainer(grammar) else { return nil }
    advance(length)
    return (key, Token(opened == .object ? .object : .array, text(since: position - length)))
  }

  /// For callers that are not worth a copy of its code.
  @inline(never) mutating func takeScalarOutOfLine(_ grammar: Grammar) throws(Fault) -> Token? {
    try takeScalar(grammar)
  }

  /// By its brackets alone.
  @inline(never) func lengthOfContainer(_ grammar: Grammar) -> Int? {
    var skipper = Skipper(allowsComments: grammar.isRelaxed)
    return try? skipper.skip(from: self) { _, _ in
      0
    } until: { _, _ in
      true
    }
  }
}
