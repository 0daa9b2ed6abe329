/// Reads the small pieces of a pattern: escapes, classes, counts and the openings of groups.
struct PatternReader: ~Copyable {
  /// One code point, or a named class of them.
  enum Item {
    case scalar(UInt32)
    case named(NamedClass, negated: Bool)
  }

  struct Repeat {
    var least: Int
    /// Nil for no bound.
    var most: Int?
    var isLazy = false
  }

  private var rest: Bytes
  private(set) var refusal: StaticString?

  init(_ pattern: Bytes) { rest = pattern }

  var isAtEnd: Bool { rest.isEmpty }

  /// Keeps the reason, and gives the fault to throw.
  mutating func refuse(_ reason: StaticString) -> Fault {
    refusal = reason
    return Fault(.explained)
  }

  mutating func take(_ text: Bytes) -> Bool {
    guard rest.hasPrefix(text) else { return false }
    rest = rest.from(text.count)
    return true
  }

  private mutating func takeScalar() -> UInt32? {
    if isAtEnd { return nil }
    let (value, length) = rest.scalar(at: 0)
    rest = rest.from(length)
    return value
  }

  private mutating func take(through delimiter: Unicode.Scalar) -> Bytes? {
    guard let place = rest.index(of: ascii(delimiter)) else { return nil }
    defer { rest = rest.from(place + 1) }
    return rest.upTo(place)
  }

  /// Reads at most `digits` digits. A huge number saturates, far past every limit.
  private mutating func takeNumber(radix: Int, digits: Int = .max) -> (value: Int, digits: Int)? {
    var (value, length) = (0, 0)
    while length < digits, let digit = rest[orZero: length].hexValue, digit < radix {
      value = min(value, 1 << 26) * radix + Int(digit)
      length += 1
    }
    rest = rest.from(length)
    return length > 0 ? (value, length) : nil
  }

  private mutating func takeHex(digits: Int) -> UInt32? {
    guard let number = takeNumber(radix: 16, digits: digits), number.digits == digits else { return nil }
    return UInt32(number.value)
  }

  // MARK: Groups and repeats

  /// Reads what follows a `(`, and says whether the group captures.
  mutating func groupOpening() throws(Fault) -> Bool {
    guard take("?") else { return true }
    if take(":") { return false }
    if take("=") || take("!") { throw refuse("lookahead is not supported") }
    if take("<=") || take("<!") { throw refuse("lookbehind is not supported") }
    guard take("<") else {
      throw refuse("a group starts with (, (?: or (?<name>; flags and other kinds are not supported")
    }
    guard let name = take(through: ">"), Self.isName(name) else {
      throw refuse("a group's name is not valid")
    }
    return true
  }

  private static func isName(_ name: Bytes) -> Bool {
    var index = 0
    while index < name.count {
      let (scalar, length) = name.scalar(at: index)
      let category = GeneralCategory(of: scalar)
      let starts =
        category.isLetter || category == .nl || name[index] == ascii("$") || name[index] == ascii("_")
      guard starts || (index > 0 && (category.isMark || category == .nd || category == .pc)) else {
        return false
      }
      index += length
    }
    return index > 0
  }

  mutating func quantifier() throws(Fault) -> Repeat? {
    var result = Repeat(least: 0)
    if take("+") {
      result.least = 1
    } else if take("?") {
      result.most = 1
    } else if take("{") {
      let least = takeNumber(radix: 10)?.value
      result.most = take(",") ? takeNumber(radix: 10)?.value : least
      guard let least, take("}") else {
        throw refuse("a count is {n}, {n,} or {n,m}; write \\{ for the brace itself")
      }
      guard least <= result.most ?? least else { throw refuse("the numbers in {n,m} are out of order") }
      result.least = least
    } else if !take("*") {
      return nil
    }
    result.isLazy = take("?")
    return result
  }

  // MARK: Classes and escapes

  /// Reads from after the `[` or `[^` through the `]`.
  mutating func classItems(into builder: inout ScalarSetBuilder) throws(Fault) {
    while !take("]") {
      let first = try item()
      if !rest.hasPrefix("-]"), take("-") {
        guard case .scalar(let low) = first, case .scalar(let high) = try item() else {
          throw refuse("a range cannot start or end at a class such as \\w; write \\- for the hyphen itself")
        }
        guard low <= high else { throw refuse("a range in [ ] is out of order") }
        try builder.add(low, through: high)
        continue
      }
      switch first {
      case .scalar(let scalar): try builder.add(scalar, through: scalar)
      case .named(let named, let negated): try builder.add(named, negated: negated)
      }
    }
  }

  /// Outside a class the caller has ruled out the end of the pattern, and `\b`.
  mutating func item() throws(Fault) -> Item {
    guard take("\\") else {
      guard let scalar = takeScalar() else { throw refuse("a [ is never closed") }
      return .scalar(scalar)
    }
    let letter = rest[orZero: 0]
    guard let escaped = takeScalar() else { throw refuse("the pattern ends in a backslash") }
    switch Unicode.Scalar(letter) {
    case "d", "D": return .named(.digits, negated: letter.isUppercase)
    case "s", "S": return .named(.spaces, negated: letter.isUppercase)
    case "w", "W": return .named(.wordCharacters, negated: letter.isUppercase)
    case "p", "P": return .named(.categories(try property()), negated: letter.isUppercase)
    case "b": return .scalar(8)
    case "t": return .scalar(9)
    case "n": return .scalar(10)
    case "v": return .scalar(11)
    case "f": return .scalar(12)
    case "r": return .scalar(13)
    case "0":
      if rest[orZero: 0].isDigit { throw refuse("octal escapes are not supported; write \\xHH") }
      return .scalar(0)
    case "c":
      guard rest[orZero: 0].isLetter, let control = takeScalar() else {
        throw refuse("\\c needs a letter after it")
      }
      return .scalar(control % 32)
    case "x":
      guard let scalar = takeHex(digits: 2) else { throw refuse("\\x needs two hex digits") }
      return .scalar(scalar)
    case "u":
      guard let scalar = unicodeEscape() else {
        throw refuse("\\u needs four hex digits, or a code point in { }")
      }
      return .scalar(scalar)
    default:
      if letter.isDigit || letter == ascii("k") { throw refuse("backreferences are not supported") }
      if GeneralCategory(of: escaped).isLetter {
        throw refuse("a backslash and this letter mean nothing in ECMA-262")
      }
      return .scalar(escaped)
    }
  }

  private mutating func unicodeEscape() -> UInt32? {
    if take("{") {
      guard let value = takeNumber(radix: 16)?.value, value <= 0x10FFFF, take("}") else { return nil }
      return UInt32(value)
    }
    guard let unit = takeHex(digits: 4) else { return nil }
    let afterUnit = rest
    if unit & 0xFC00 == 0xD800, take("\\u"), let low = takeHex(digits: 4), low & 0xFC00 == 0xDC00 {
      return 0x10000 + (unit & 0x3FF) << 10 + low & 0x3FF
    }
    rest = afterUnit
    return unit
  }

  private mutating func property() throws(Fault) -> CategorySet {
    let isOpened = take("{General_Category=") || take("{gc=") || take("{")
    guard isOpened, let name = take(through: "}") else {
      throw refuse("\\p needs a name in { }, such as \\p{L}")
    }
    guard let categories = CategorySet(named: name) else {
      throw refuse(
        "\\p{ } takes a general category, such as L or Letter; scripts and other properties are not supported"
      )
    }
    return categories
  }
}
