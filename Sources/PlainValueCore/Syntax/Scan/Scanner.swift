package enum Container: UInt8, BitwiseCopyable {
  case none, array, object

  @inline(__always) init(openedBy byte: UInt8) {
    self = byte == ascii("[") ? .array : byte == ascii("{") ? .object : .none
  }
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
  /// A chance to read on by itself, at the start of a container or after a value. It moves the point to where it stops.
  mutating func readOn(_ cursor: inout Cursor, from point: inout ScanPoint) throws(Fault)
  /// `cursor` is past the colon.
  mutating func key(_ token: StringToken, at cursor: Cursor) throws(Fault)
  /// Passes the string whose opening quote is at the cursor.
  mutating func takeString(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault)
  /// `block` starts with the number, and `cursor` is past it.
  mutating func number(_ text: Bytes, block: ByteBlock, at cursor: Cursor) throws(Fault)
  mutating func word(_ kind: Kind, _ text: Bytes, at cursor: Cursor) throws(Fault)
}

/// Where a scan stands: after a value, or where an item or the end of its container may come.
struct ScanPoint {
  var container = Container.none
  var depth = 0
  var isAfterValue = false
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
  @_transparent func readOn(_ cursor: inout Cursor, from point: inout ScanPoint) {}

  /// The grammar of JSON. Reads one value, or its rest from a point on; if `isWhole`, nothing but blanks may
  /// follow it.
  ///
  /// White space is looked for only where no token is found, so compact input never pays for it.
  /// What this calls is `@_transparent`: in a function this large the optimizer passes over
  /// `@inline(__always)`, and one real call puts the cursor in memory.
  @_transparent mutating func scan(
    _ cursor: inout Cursor, _ grammar: Grammar, isWhole: Bool, from start: ScanPoint = ScanPoint()
  ) throws(Fault) {
    var point = start
    var lastComma: UnsafePointer<UInt8>?
    nextItem: while true {
      if !point.isAfterValue {
        var isClosing = point.container == .object ? try !scanKey(&cursor, grammar) : false
        while !isClosing {
          let byte = cursor.byte
          if try scanScalar(startingWith: byte, &cursor, grammar) { break }
          if byte | 0x20 == ascii("{") {
            guard point.depth < grammar.depthLimit else { throw cursor.fault(.depth) }
            let opened: Container = byte == ascii("{") ? .object : .array
            if try takeWhole(opened, &cursor) { break }
            try open(opened, at: cursor)
            cursor.advance()
            (point, lastComma) = (ScanPoint(container: opened, depth: point.depth &+ 1), nil)
            try readOn(&cursor, from: &point)
            continue nextItem
          }
          isClosing = byte == ascii("]") && point.container == .array
          if !isClosing, try !cursor.skipBlank(grammar) {
            try scanNonFinite(&cursor, grammar)
            break
          }
        }
        if !isClosing {
          (point.isAfterValue, lastComma) = (true, nil)
          try readOn(&cursor, from: &point)
          if !point.isAfterValue { continue }
        } else if let lastComma, !grammar.isRelaxed {
          throw Fault(.trailingComma, at: lastComma - cursor.start)
        }
      }
      while point.container != .none {
        let byte = cursor.byte
        if byte == ascii(",") {
          (point.isAfterValue, lastComma) = (false, cursor.position)
          cursor.advance()
          try comma(in: point.container)
          continue nextItem
        } else if byte == (point.container == .object ? ascii("}") : ascii("]")) {
          cursor.advance()
          point.container = try close(point.container, at: cursor)
          (point.isAfterValue, point.depth, lastComma) = (true, point.depth &- 1, nil)
          try readOn(&cursor, from: &point)
          if !point.isAfterValue { continue nextItem }
        } else if try !cursor.skipBlank(grammar) {
          throw cursor.fault(point.container == .object ? .commaOrBrace : .commaOrBracket)
        }
      }
      while isWhole, !cursor.isAtEnd {
        guard try cursor.skipBlank(grammar) else { throw cursor.fault(.end) }
      }
      return
    }
  }

  /// False, with nothing done, if none of JSON's scalars starts with the cursor's byte.
  @_transparent mutating func scanScalar(startingWith byte: UInt8, _ cursor: inout Cursor, _ grammar: Grammar)
    throws(Fault) -> Bool
  {
    if byte == .quote {
      try takeString(&cursor, grammar)
    } else if byte.isDigit {
      try scanNumber(&cursor, signLength: 0)
    } else if byte | 0x20 == ascii("{") {
      return false
    } else if byte == ascii("n") {
      try scanWord(.null, "null", &cursor)
    } else if byte == ascii("f") {
      try scanWord(.false, "false", &cursor)
    } else if byte == ascii("t") {
      try scanWord(.true, "true", &cursor)
    } else if byte != ascii("-") {
      return false
    } else if _fastPath(cursor.byte(after: 1) != ascii("I")) {
      try scanNumber(&cursor, signLength: 1)
    } else {
      try scanNonFinite(&cursor, grammar)
    }
    return true
  }

  @_transparent private mutating func scanNonFinite(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault)
  {
    let length = grammar.acceptsNonFinite ? cursor.nonFiniteLength() : 0
    guard length > 0 else { throw cursor.fault(.value) }
    cursor.advance(length)
    try word(.nonFinite, cursor.text(since: cursor.position - length), at: cursor)
  }

  /// False if the object ends here instead.
  @_transparent private mutating func scanKey(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault)
    -> Bool
  {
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
    try key(token, at: cursor)
    return true
  }

  @_transparent private mutating func scanNumber(_ cursor: inout Cursor, signLength: Int) throws(Fault) {
    let (start, block) = (cursor.position, cursor.block)
    cursor.advance(try cursor.numberLength(in: block, signLength: signLength))
    try number(cursor.text(since: start), block: block, at: cursor)
  }

  @_transparent private mutating func scanWord(_ kind: Kind, _ text: Bytes, _ cursor: inout Cursor)
    throws(Fault)
  {
    try cursor.skip(word: text)
    try word(kind, text, at: cursor)
  }
}
