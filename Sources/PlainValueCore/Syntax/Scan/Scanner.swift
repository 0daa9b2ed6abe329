package enum Container: UInt8, BitwiseCopyable {
  case none, array, object
}

/// What the scanner tells of a document. The consumer keeps the stack of open containers, since
/// it has more to remember about each than the scanner does.
protocol Consumer {
  /// A chance to pass the container that starts at the cursor, without being told of its parts.
  mutating func takeWhole(_ container: Container, _ cursor: inout Cursor) throws(Fault) -> Bool
  mutating func open(_ container: Container, at cursor: Cursor) throws(Fault)
  /// Returns the container that is now the innermost.
  mutating func close(_ container: Container, at cursor: Cursor) throws(Fault) -> Container
  mutating func comma(in container: Container) throws(Fault)
  mutating func forgetTrailingComma()
  /// A chance to take the next key, with its colon, by recognizing bytes that were scanned before.
  mutating func takeFamiliarKey(_ cursor: inout Cursor) throws(Fault) -> Bool
  /// `spelling` runs from the last comma or brace to past the colon, where `cursor` is.
  mutating func key(_ token: StringToken, spelling: Bytes, at cursor: Cursor) throws(Fault)
  /// Passes the string whose opening quote is at the cursor.
  mutating func takeString(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault)
  /// `block` starts with the number, and `cursor` is past it.
  mutating func number(_ text: Bytes, block: ByteBlock, at cursor: Cursor) throws(Fault)
  mutating func word(_ kind: Kind, _ text: Bytes, at cursor: Cursor) throws(Fault)
}

/// The kinds of value.
package enum Kind: UInt8, BitwiseCopyable {
  case null, `false`, `true`, number, string, array, object
  /// `NaN` or an infinity, which stands for null.
  case nonFinite
  /// On a tape, a node that stands for another.
  case alias
}

extension Consumer {
  /// The grammar of JSON. Reads one value; if `isWhole`, nothing but blanks may follow it. With
  /// `resumed`, it starts just after a value in the consumer's innermost container, and reads the rest.
  ///
  /// White space is looked for only where no token is found, so compact input never pays for it.
  /// What this calls is `@_transparent`: in a function this large the optimizer passes over
  /// `@inline(__always)`, and one real call puts the cursor in memory.
  @_transparent mutating func scan(
    _ cursor: inout Cursor, _ grammar: Grammar, isWhole: Bool, afterValueIn resumed: Container = .none
  )
    throws(Fault)
  {
    var container = resumed
    var isResuming = resumed != .none
    var levelsLeft = grammar.depthLimit
    var lastComma: UnsafePointer<UInt8>?
    nextItem: while true {
      if _fastPath(!isResuming) {
        var isClosing = false
        if container == .object, try !takeFamiliarKey(&cursor) {
          isClosing = try !scanKey(&cursor, grammar)
        }
        value: while !isClosing {
          let byte = cursor.byte
          if byte == .quote {
            try takeString(&cursor, grammar)
          } else if byte.isDigit {
            try scanNumber(&cursor, signLength: 0)
          } else if byte | 0x20 == ascii("{") {
            guard levelsLeft > 0 else { throw cursor.fault(.depth) }
            let opened: Container = byte == ascii("{") ? .object : .array
            if try takeWhole(opened, &cursor) { break }
            (container, levelsLeft) = (opened, levelsLeft &- 1)
            try open(container, at: cursor)
            cursor.advance()
            lastComma = nil
            continue nextItem
          } else if byte == ascii("n") {
            try scanWord(.null, "null", &cursor)
          } else if byte == ascii("f") {
            try scanWord(.false, "false", &cursor)
          } else if byte == ascii("t") {
            try scanWord(.true, "true", &cursor)
          } else if byte == ascii("-"), cursor.byte(after: 1) != ascii("I") {
            try scanNumber(&cursor, signLength: 1)
          } else if byte == ascii("]"), container == .array {
            isClosing = true
          } else if try cursor.skipBlank(grammar) {
            continue value
          } else {
            let length = grammar.acceptsNonFinite ? cursor.nonFiniteLength() : 0
            guard length > 0 else { throw cursor.fault(.value) }
            cursor.advance(length)
            try word(.nonFinite, cursor.text(since: cursor.position - length), at: cursor)
          }
          break
        }
        if isClosing, let lastComma {
          guard grammar.isRelaxed else { throw Fault(.trailingComma, at: lastComma - cursor.start) }
          forgetTrailingComma()
        }
      }
      isResuming = false
      while container != .none {
        let byte = cursor.byte
        if byte == ascii(",") {
          lastComma = cursor.position
          cursor.advance()
          try comma(in: container)
          continue nextItem
        } else if byte == (container == .object ? ascii("}") : ascii("]")) {
          cursor.advance()
          container = try close(container, at: cursor)
          levelsLeft &+= 1
        } else if try !cursor.skipBlank(grammar) {
          throw cursor.fault(container == .object ? .commaOrBrace : .commaOrBracket)
        }
      }
      while isWhole, !cursor.isAtEnd {
        guard try cursor.skipBlank(grammar) else { throw cursor.fault(.end) }
      }
      return
    }
  }

  /// False if the object ends here instead.
  @_transparent private mutating func scanKey(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault)
    -> Bool
  {
    let lead = cursor.position
    while cursor.byte != .quote {
      if cursor.byte == ascii("}") { return false }
      guard try cursor.skipBlank(grammar) else { throw cursor.fault(.key) }
    }
    let start = cursor.position
    let traits = try cursor.skipString(grammar)
    let token = StringToken(bytes: cursor.text(since: start), traits: traits)
    while cursor.byte != ascii(":") {
      guard try cursor.skipBlank(grammar) else { throw cursor.fault(.colon) }
    }
    cursor.advance()
    if cursor.byte == 0x20 { cursor.advance() }
    try key(token, spelling: cursor.text(since: lead), at: cursor)
    return true
  }

  @_transparent mutating func scanNumber(_ cursor: inout Cursor, signLength: Int) throws(Fault) {
    let (start, block) = (cursor.position, cursor.block)
    cursor.advance(try cursor.numberLength(in: block, signLength: signLength))
    try number(cursor.text(since: start), block: block, at: cursor)
  }

  @_transparent mutating func scanWord(_ kind: Kind, _ text: Bytes, _ cursor: inout Cursor)
    throws(Fault)
  {
    try cursor.skip(word: text)
    try word(kind, text, at: cursor)
  }
}
