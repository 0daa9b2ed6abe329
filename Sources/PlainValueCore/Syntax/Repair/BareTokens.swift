/// Rewrites the tokens that have no quotes: numbers, literals and bare keys. Each function takes the offset
/// at which its token starts, and returns that of its end.
enum BareTokens {
  static var mostHexadecimalDigits: Int { 32 }

  // MARK: Numbers

  @inline(never) static func number(at start: Int, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    let text = rewrite.text
    let isLenient = rewrite.syntax >= .json5
    let first = text[start] == ascii("-") || text[start] == ascii("+") ? start + 1 : start
    guard isLenient || text[start] == ascii("-") || text[start].isDigit else {
      throw Fault(.value, at: start)
    }
    var isRespelled = text[start] == ascii("+")
    if isRespelled { try rewrite.patch(start, first, with: "") }
    if isLenient, text[orZero: first] == ascii("0"), text[orZero: first + 1] | 0x20 == ascii("x") {
      let end = try hexadecimal(at: first, &rewrite)
      try rewrite.note(.number, start, end)
      return end
    }
    var end = text.endOfDigits(from: first)
    if end > first + 1, text[first] == ascii("0") {
      try dropPadding(from: first, to: end, &rewrite)
      isRespelled = true
    }
    let hasWholePart = end > first
    guard hasWholePart || (isLenient && text[orZero: end] == ascii(".")) else {
      throw missingDigit(at: end, rewrite)
    }
    if text[orZero: end] == ascii(".") {
      let point = end
      end = text.endOfDigits(from: point + 1)
      let hasFraction = end > point + 1
      guard hasFraction || (isLenient && hasWholePart) else { throw missingDigit(at: end, rewrite) }
      if !hasWholePart || !hasFraction {
        try rewrite.patch(point, point + 1, with: hasFraction ? "0." : ".0")
        isRespelled = true
      }
    }
    if text[orZero: end] | 0x20 == ascii("e") {
      let hasSign = text[orZero: end + 1] == ascii("+") || text[orZero: end + 1] == ascii("-")
      let exponent = end + (hasSign ? 2 : 1)
      end = text.endOfDigits(from: exponent)
      guard end > exponent else { throw missingDigit(at: end, rewrite) }
    }
    if isRespelled {
      try rewrite.replace(end, end, with: "")
      try rewrite.note(.number, start, end)
    }
    return end
  }

  /// Takes the leading zeros off a whole part. With a fraction after it, that is no code and not octal.
  private static func dropPadding(from first: Int, to end: Int, _ rewrite: inout Rewrite) throws(Fault) {
    let text = rewrite.text
    let isGroup = end - first == 3 && text[orZero: first - 1] == ascii(",") && text[orZero: first - 2].isDigit
    guard rewrite.syntax == .repair, !isGroup else { throw Fault(.digit, at: first + 1) }
    guard text[orZero: end] == ascii("."), text[orZero: end + 1].isDigit else {
      let isCut =
        rewrite.leniency.truncation != .error && Bytes(".").hasPrefix(text.slice(end, rewrite.contentEnd))
      throw Fault(.digit, at: isCut ? text.count : first + 1)
    }
    try rewrite.patch(first, (first..<end).first { text[$0] != ascii("0") } ?? end - 1, with: "")
  }

  private static func missingDigit(at offset: Int, _ rewrite: borrowing Rewrite) -> Fault {
    Fault(.digit, at: rewrite.end(after: offset) ?? offset)
  }

  private static func hexadecimal(at start: Int, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    let text = rewrite.text
    let end = (start + 2..<text.count).first { text[$0].hexValue == nil } ?? text.count
    guard end - start - 2 <= mostHexadecimalDigits else {
      throw rewrite.refuse(.longHexadecimal, .work, at: start)
    }
    guard end > start + 2 else { throw missingDigit(at: end, rewrite) }
    var room = SIMD64<UInt8>.zero
    try withUnsafeMutableBytes(of: &room) { (room) throws(Fault) in
      let base = room.baseAddress.unsafelyUnwrapped.assumingMemoryBound(to: UInt8.self)
      try rewrite.patch(start, end, with: text.slice(start + 2, end).convertHexadecimal(to: base))
    }
    try rewrite.replace(end, end, with: "")
    return end
  }

  // MARK: Literals

  /// What a word stands for, in the order of `words`.
  enum Literal: Int {
    case `true`, `false`, null, nan, infinity
    case undefined

    fileprivate static func words(in syntax: Syntax) -> Vocabulary {
      syntax == .repair
        ? "true false null NaN Infinity undefined True False None nan inf" : "true false null NaN Infinity"
    }

    init?(_ word: Bytes, _ syntax: Syntax) {
      guard let index = Self.words(in: syntax).index(of: word) else { return nil }
      self.init(rawValue: index % 6)
    }

    var isNonFinite: Bool { self == .nan || self == .infinity }
  }

  /// Reads a word that is not a boolean or null, perhaps after a sign. `undefined` is left for the caller to rewrite.
  @inline(never) static func literal(at start: Int, _ rewrite: inout Rewrite) throws(Fault) -> (
    Literal, end: Int
  ) {
    let sign = rewrite.text[orZero: start]
    let isSigned = sign == ascii("-") || sign == ascii("+")
    let word = rewrite.text.from(isSigned ? start + 1 : start).leadingWord
    let end = word.end - rewrite.text.base
    func isAllowed(_ literal: Literal) -> Bool {
      !isSigned
        || (rewrite.syntax >= .json5 ? literal.isNonFinite : sign == ascii("-") && literal == .infinity)
    }
    guard let literal = Literal(word, rewrite.syntax), isAllowed(literal) else {
      let isPartial = Literal.words(in: rewrite.syntax).contains { whole in
        whole.hasPrefix(word) && Literal(whole, rewrite.syntax).map(isAllowed) == true
      }
      throw Fault(.value, at: isPartial ? rewrite.end(after: end) ?? start : start)
    }
    if literal.isNonFinite {
      guard rewrite.leniency.grammar.acceptsNonFinite else {
        throw rewrite.refuse(.nonFinite, .value, at: start)
      }
      rewrite.hadNonFinite = true
      try rewrite.replace(
        start, end, with: literal == .nan ? "NaN" : sign == ascii("-") ? "-Infinity" : "Infinity")
    }
    return (literal, end)
  }

  // MARK: Keys

  @inline(never) static func key(at start: Int, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    guard let end = keyEnd(from: start, rewrite) else { throw Fault(.key, at: start) }
    // An identifier's only escape is JSON's `\uHHHH`, so its text can go between quotes as it is.
    try rewrite.patch(start, start, with: "\"")
    try rewrite.replace(end, end, with: "\"")
    return end
  }

  /// Nil if no bare key starts here. An escape that the text ends in counts as part of the key.
  static func keyEnd(from start: Int, _ rewrite: borrowing Rewrite) -> Int? {
    var end = start
    while rewrite.syntax >= .json5 {
      var (scalar, length) = rewrite.text.character(at: end)
      if scalar == UInt32(UInt8.backslash) {
        let rest = rewrite.text.slice(end, rewrite.contentEnd)
        if rest.isCutEscape { return rewrite.contentEnd }
        guard let escape = Escape(rest), escape.length == 6 else { break }
        scalar = escape.scalar
        length = escape.length
      }
      guard isInKey(scalar, isFirst: end == start, rewrite.syntax) else { break }
      end += length
    }
    return end > start ? end : nil
  }

  /// JSON5 takes the identifiers of ECMAScript 5.1. Repair takes their characters in any order, and two more.
  private static func isInKey(_ scalar: UInt32, isFirst: Bool, _ syntax: Syntax) -> Bool {
    if scalar == 0x24 || scalar == 0x5F { return true }
    if scalar == 0x2D || scalar == 0x2E { return syntax == .repair }
    let category = GeneralCategory(of: scalar)
    if category.isLetter || category == .nl { return true }
    let mayFollow =
      category == .mn || category == .mc || category == .nd || category == .pc || scalar == 0x200C
      || scalar == 0x200D
    return mayFollow && (!isFirst || syntax == .repair)
  }
}

extension UInt8 {
  /// Whether a number starts so, in some syntax.
  var startsNumber: Bool { isDigit || Bytes("+-.").contains(self) }

  /// Whether this is an ASCII character that an identifier may hold.
  @_transparent var isInIdentifier: Bool { isLetter || isDigit || self == ascii("_") || self == ascii("$") }
}

extension Bytes {
  /// The ASCII characters of an identifier that this starts with.
  var leadingWord: Bytes {
    var length = 0
    while self[orZero: length].isInIdentifier { length += 1 }
    return upTo(length)
  }
}
