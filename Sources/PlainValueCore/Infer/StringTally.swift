/// What the strings at a place hold.
struct StringTally {
  private(set) var standIns = 0
  /// The strings that are no stand-in.
  private(set) var count = 0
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
    // An exponent may be a hex digit, and a plus sign or a leading zero part of a code.
    let unsigned = text.from(text.hasPrefix("-") ? 1 : 0)
    guard unsigned.allSatisfy({ $0.isDigit || $0 == ascii(".") || $0 == ascii(",") }),
      !(unsigned.hasPrefix("0") && unsigned[orZero: 1].isDigit)
    else { return }
    try withPoint.add(text, length: unsigned.count, scratch: &scratch)
    try withComma.add(text, length: unsigned.count, scratch: &scratch)
  }
}

/// The strings that `coerce` reads as booleans, digits aside.
struct BooleanTally {
  private static var words: Vocabulary { "true false yes no y n t f on off" }

  private(set) var count = 0
  /// A bit for each of `words`.
  private var seen = 0

  fileprivate mutating func add(_ text: Bytes) {
    guard text.count <= 5 else { return }
    for (index, word) in Self.words.enumerated() where text.equals(lowercase: word) {
      count += 1
      seen |= 1 << index
    }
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

  private func saw(_ some: Vocabulary) -> Bool {
    Self.words.enumerated().contains { seen >> $0.offset & 1 == 1 && some.contains($0.element) }
  }
}

/// The strings that are numbers in one format.
struct NumberTally {
  fileprivate let format: NumberFormat
  private(set) var count = 0
  private(set) var types: Types = []
  /// The types of those with more digits than a double holds.
  private(set) var longTypes: Types = []
  /// The fewest digits of any, or 0 if one has a point or a comma.
  private(set) var shortest = Int.max
  /// Whether some number has one group separator, several, and one beside a fraction.
  private(set) var (hasGroups, hasManyGroups, hasGroupedFraction) = (false, false, false)

  fileprivate init(format: NumberFormat) { self.format = format }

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
    shortest = min(shortest, isWhole && separators == 0 ? length : 0)
    if length - separators > 15 { longTypes.formUnion(isWhole ? .integer : .fraction) }
  }
}
