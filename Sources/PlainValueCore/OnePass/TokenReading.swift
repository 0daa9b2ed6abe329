// Reading ahead of the scanner, for containers so simple that they are written whole.
extension Cursor {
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

  /// False if a glance tells that the container here is none of MongoDB's wrappers.
  @_transparent var mayBeAtWrapper: Bool {
    let start = byte(after: 2)
    return position.pointee == ascii("{")
      && (byte(after: 1) != .quote || start == ascii("$") || start == .backslash)
  }

  /// Whether the object here has a first key that starts with `$`, or with an escape that might be one.
  @inline(__always) func isAtWrapper(_ grammar: Grammar) throws(Fault) -> Bool {
    var cursor = advanced(1)
    return try cursor.take(.quote, grammar) && (cursor.byte == ascii("$") || cursor.byte == .backslash)
  }
}
