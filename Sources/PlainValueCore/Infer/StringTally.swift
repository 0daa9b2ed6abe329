/// What the strings at a place hold.
struct StringTally {
  private(set) var standIns = 0
  /// How many strings there are, without those that stand in for null.
  private(set) var count = 0
  /// How many of those look like a number, in any spelling and with any unit.
  private(set) var figures = 0
  private(set) var hasEntities = false
  private(set) var booleans = BooleanTally()
  /// The strings, read with a decimal point and with a decimal comma.
  private(set) var withPoint = NumberTally(format: NumberFormat(group: ","))
  private(set) var withComma = NumberTally(format: NumberFormat(group: ".", decimal: ","))

  mutating func add(_ text: Bytes, scratch: inout Buffer<UInt8>) throws(Fault) {
    let bit = Verdict.standInBit(of: text)
    standIns |= bit
    guard bit == 0 else { return }
    count += 1
    booleans.add(text)
    if !hasEntities, text.hasEntity { hasEntities = true }
    if text.looksLikeNumber { figures += 1 }
    // An exponent may be a hex digit, and a plus sign or a leading zero part of a code.
    let unsigned = text.from(text.hasPrefix("-") ? 1 : 0)
    guard unsigned.allSatisfy({ $0.isDigit || $0 == ascii(".") || $0 == ascii(",") }),
      !(unsigned.hasPrefix("0") && unsigned[orZero: 1].isDigit)
    else { return }
    try withPoint.add(text, length: unsigned.count, scratch: &scratch)
    try withComma.add(text, length: unsigned.count, scratch: &scratch)
  }
}

extension Bytes {
  /// `007`, `+49`, `12e3`, `$1,5`, `136 min`; not `1.2.3` or `12 Main Street`.
  var looksLikeNumber: Bool {
    guard count <= 60, let start = (0..<Swift.min(count, 5)).first(where: { self[$0].isDigit }),
      !upTo(start).contains(where: { $0.isLetter || $0 == ascii("#") || $0 == ascii("/") })
    else { return false }
    var (end, marks) = (endOfDigits(from: start), 0)
    while Bytes(".,").contains(self[orZero: end]), self[orZero: end + 1].isDigit {
      // Each point or comma but the last has to be followed by three digits.
      if marks > 0, end < 4 || self[end - 4].isDigit || endOfDigits(from: end - 3) != end { return false }
      (end, marks) = (endOfDigits(from: end + 1), marks + 1)
    }
    let unit = from(end).trimmed
    return endOfExponent(from: end) == count || (unit.count <= 4 && !unit.contains { $0.isDigit })
  }
}

/// Some words for true and false, each in small letters, with a capital, or in capitals.
struct BooleanWords: BitwiseCopyable {
  /// A word for true, then its opposite.
  private static var all: Vocabulary {
    """
    true false True False TRUE FALSE yes no Yes No YES NO on off On Off ON OFF y n Y N t f T F 1 0
    """
  }

  private var bits = 0

  static var digits: Self { Self(bits: 3 << 26) }
  var isEmpty: Bool { bits == 0 }

  /// False if the text is no such word.
  fileprivate mutating func add(_ text: Bytes) -> Bool {
    guard text.count <= 5, text.first?.isLetter == true, let index = Self.all.index(of: text) else {
      return false
    }
    bits |= 1 << index
    return true
  }

  fileprivate func has(_ some: Vocabulary) -> Bool {
    Self.all.enumerated().contains { index, word in
      bits >> index & 1 == 1 && some.contains { word.equals(lowercase: $0) }
    }
  }

  /// Appends the value of an `x-map` from each word and its opposite, also in the other cases if so asked.
  func appendMap(inAnyCase: Bool, to json: inout Buffer<UInt8>) throws(Fault) {
    try json.append(ascii("{"))
    for (index, word) in Self.all.enumerated() {
      let (first, count) = index < 18 ? (index / 6 * 6, 6) : (18 + (index - 18) / 4 * 4, 4)
      guard inAnyCase ? bits >> first & (1 << count - 1) != 0 : bits >> (index & ~1) & 3 != 0 else {
        continue
      }
      try json.append(quoting: word)
      try json.append(index % 2 == 0 ? ":true," : ":false,")
    }
    try json.closeContainer(ascii("}"))
  }
}

/// The strings that are words for true and false.
struct BooleanTally {
  private(set) var count = 0
  private(set) var words = BooleanWords()

  fileprivate mutating func add(_ text: Bytes) {
    if words.add(text) { count += 1 }
  }

  /// Whether they can be nothing else. Alone, `NO` may be Norway, `N` north and `F` a grade.
  var areCertain: Bool {
    func isPaired(_ short: Vocabulary, _ yes: Vocabulary, _ no: Vocabulary) -> Bool {
      !saw(short) || (saw(yes) && saw(no))
    }
    return saw("true false yes y t on") && isPaired("y n", "y yes", "n no")
      && isPaired("t f", "t true", "f false")
      && isPaired("on off", "on", "off")
  }

  private func saw(_ some: Vocabulary) -> Bool { words.has(some) }
}

/// The strings that are numbers in one format.
struct NumberTally {
  fileprivate let format: NumberFormat
  private(set) var count = 0
  private(set) var types: Types = []
  /// The types of those with more digits than a double holds.
  private(set) var longTypes: Types = []
  /// The fewest digits of any, or 0 if one has a sign, a point or a comma; and the most.
  private var shortest = Int.max
  private var longest = 0
  /// How many zeros they end in, in all; nil once one ends in fewer than three.
  private var roundness: Int? = 0
  /// Whether some number has one group separator, several, and one beside a fraction.
  private(set) var (hasGroups, hasManyGroups, hasGroupedFraction) = (false, false, false)

  fileprivate init(format: NumberFormat) { self.format = format }

  /// Runs of 8 digits or more, all of one length, are ids or phone numbers, unless they are round sums.
  var mayBeSerials: Bool { shortest >= 8 && shortest == longest && (roundness ?? 0) < 5 }

  /// `length` leaves out a sign.
  fileprivate mutating func add(_ text: Bytes, length: Int, scratch: inout Buffer<UInt8>) throws(Fault) {
    scratch.removeAll()
    guard try format.appendNumber(in: text, to: &scratch) else { return }
    let (separators, isWhole) = (text.count - scratch.count, isIntegerLiteral(scratch.bytes))
    count += 1
    types.formUnion(isWhole ? .integer : .fraction)
    if separators > 0 { hasGroups = true }
    if separators > 1 { hasManyGroups = true }
    if separators > 0, !isWhole { hasGroupedFraction = true }
    shortest = min(shortest, isWhole && separators == 0 && length == text.count ? length : 0)
    longest = max(longest, length)
    let zeros = text.count - 1 - ((0..<text.count).last { text[$0] != ascii("0") } ?? 0)
    roundness = zeros < 3 ? nil : roundness.map { min($0 + zeros, 5) }
    if length - separators > 15 { longTypes.formUnion(isWhole ? .integer : .fraction) }
  }
}
