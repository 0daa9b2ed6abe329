/// Reads the small pieces of a pattern: escapes, classes, counts and the openings of groups.
/// What the `u` flag gives no meaning is read as ECMA-262's Annex B has it.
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

  enum GroupKind: BitwiseCopyable {
    case plain, capturing
    case lookaround(isBehind: Bool, isNegated: Bool)
  }

  private var rest: Bytes
  /// `\2` and `\k` are backreferences only if there is such a group, which may come later.
  private var capturingGroups = 0
  private var leastNumberedEscape = Int.max
  private var hasNamedGroup = false
  private var hasNameEscape = false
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
    guard rest.count >= digits, rest.upTo(digits).holdsOnlyHexDigits else { return nil }
    return takeNumber(radix: 16, digits: digits).map { UInt32($0.value) }
  }

  // MARK: Groups and repeats

  /// Reads what follows a `(`.
  mutating func groupOpening() throws(Fault) -> GroupKind {
    if take("?:") { return .plain }
    if take("?=") { return .lookaround(isBehind: false, isNegated: false) }
    if take("?!") { return .lookaround(isBehind: false, isNegated: true) }
    if take("?<=") { return .lookaround(isBehind: true, isNegated: false) }
    if take("?<!") { return .lookaround(isBehind: true, isNegated: true) }
    if take("?<") {
      guard let name = take(through: ">"), Self.isName(name) else {
        throw refuse("a group's name is not valid")
      }
      hasNamedGroup = true
    } else if take("?") {
      throw refuse(
        "a group starts with (, (?:, (?<name>, (?=, (?!, (?<= or (?<!; flags and other kinds are not supported"
      )
    }
    capturingGroups += 1
    return .capturing
  }

  /// For the end of the pattern, when all groups are known.
  mutating func refuseBackreferences() throws(Fault) {
    guard leastNumberedEscape <= capturingGroups || (hasNameEscape && hasNamedGroup) else { return }
    throw refuse("backreferences are not supported")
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
    let start = rest
    var result = Repeat(least: 0)
    if take("+") {
      result.least = 1
    } else if take("?") {
      result.most = 1
    } else if take("{") {
      let least = takeNumber(radix: 10)?.value
      result.most = take(",") ? takeNumber(radix: 10)?.value : least
      guard let least, take("}") else {
        // A brace that starts no count stands for itself.
        rest = start
        return nil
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
      let first = try item(isInClass: true)
      guard !rest.hasPrefix("-]"), take("-") else {
        try builder.add(first)
        continue
      }
      let last = try item(isInClass: true)
      if case .scalar(let low) = first, case .scalar(let high) = last {
        guard low <= high else { throw refuse("a range in [ ] is out of order") }
        try builder.add(low, through: high)
      } else {
        // Beside a class such as `\w`, a hyphen stands for itself.
        try builder.add(first)
        try builder.add(.scalar(UInt32(ascii("-"))))
        try builder.add(last)
      }
    }
  }

  /// Outside a class the caller has ruled out the end of the pattern, `\b` and `\B`.
  mutating func item(isInClass: Bool) throws(Fault) -> Item {
    guard take("\\") else {
      guard let scalar = takeScalar() else { throw refuse("a [ is never closed") }
      return .scalar(scalar)
    }
    if rest[orZero: 0].isDigit { return .scalar(numberedEscape(isInClass: isInClass)) }
    let afterBackslash = rest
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
    case "c":
      let control = rest[orZero: 0]
      let namesControl = isInClass ? control.isWordCharacter : control.isLetter
      rest = namesControl ? rest.from(1) : afterBackslash
      return .scalar(UInt32(namesControl ? control % 32 : ascii("\\")))
    case "x": return .scalar(takeHex(digits: 2) ?? escaped)
    case "u": return .scalar(try unicodeEscape() ?? escaped)
    case "k": hasNameEscape = true
    case "A", "Z", "z":
      // Annex B reads these as letters, but whoever wrote one meant the anchor of another dialect.
      if !isInClass { throw refuse("\\A, \\Z and \\z are no anchors in ECMA-262; write ^ or $") }
    default: break
    }
    return .scalar(escaped)
  }

  /// Reads digits after a backslash as if they were no backreference: in octal, up to 0o377.
  private mutating func numberedEscape(isInClass: Bool) -> UInt32 {
    let digits = rest
    if !isInClass, digits[0] != ascii("0"), let number = takeNumber(radix: 10) {
      leastNumberedEscape = min(leastNumberedEscape, number.value)
      rest = digits
    }
    if let octal = takeNumber(radix: 8, digits: digits[0] < ascii("4") ? 3 : 2) { return UInt32(octal.value) }
    rest = digits.from(1)
    return UInt32(digits[0])
  }

  private mutating func unicodeEscape() throws(Fault) -> UInt32? {
    if take("{") {
      guard let value = takeNumber(radix: 16)?.value, value <= 0x10FFFF, take("}") else {
        throw refuse("\\u{ } needs a code point in hex")
      }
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

extension ScalarSetBuilder {
  fileprivate mutating func add(_ item: PatternReader.Item) throws(Fault) {
    switch item {
    case .scalar(let scalar): try add(scalar, through: scalar)
    case .named(let named, let negated): try add(named, negated: negated)
    }
  }
}
