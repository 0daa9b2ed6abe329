/// How numbers are written in strings. `NumberFormat()` has a decimal point, and no groups or units.
///
/// The methods append a JSON number with the same digits, and only on success. Their `text` must not
/// lie in `out`.
struct NumberFormat: BitwiseCopyable {
  /// What stands between groups of three digits, if anything may.
  var group: Bytes = ""
  var decimal: Bytes = "."
  /// The texts of which one may stand before or after the number. None has a look-alike, and the empty one
  /// stands for no unit.
  var units: Table<Bytes> = .empty
  /// How many places the point moves to the right: for each unit, or if that is empty, for all.
  var unitScales: Table<Int> = .empty
  var scale = 0
  /// Whether it reads an `Amount` even with no units.
  var readsAmounts = false

  static var scales: ClosedRange<Int> { -30...30 }

  /// ` +007.10 ` gives `7.10`.
  @inline(__always) func appendNumber(in text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> Bool {
    if readsAmounts || !units.isEmpty { return try appendScaledAmount(in: text, to: &out) }
    return try appendSignedFigure(text, to: &out)
  }

  /// The index of the longest unit that fits and is not empty.
  func longestUnit(where fits: (Bytes) -> Bool) -> Int? {
    var longest: Int?
    for index in units.indices
    where units[index].count > (longest.map { units[$0].count } ?? 0) && fits(units[index]) {
      longest = index
    }
    return longest
  }

  /// The scale of a string with no unit. Nil if there is a scale, and it belongs to the units.
  var bareScale: Int? {
    if let index = units.firstIndex(where: { $0.isEmpty }) { return scale(ofUnit: index) }
    return units.isEmpty || (scale == 0 && unitScales.allSatisfy { $0 == 0 }) ? scale : nil
  }

  /// The scale of a JSON number. Nil if nothing says whether it has been scaled already.
  var numberScale: Int? { units.isEmpty && scale != 0 ? nil : bareScale ?? 0 }

  private func scale(ofUnit index: Int) -> Int { unitScales.isEmpty ? scale : unitScales[index] }

  @inline(never) private func appendScaledAmount(in text: Bytes, to out: inout Buffer<UInt8>) throws(Fault)
    -> Bool
  {
    let start = out.count
    var unit: Int?
    if try !appendSignedFigure(text, to: &out) {
      guard let amount = try appendAmount(in: text, allowsLedgerSigns: true, to: &out) else { return false }
      unit = amount.unit
    }
    guard let places = unit.map({ scale(ofUnit: $0) }) ?? bareScale else {
      out.count = start
      return false
    }
    if places != 0 { try out.movePoint(ofNumberAt: start, by: places) }
    return true
  }

  /// Reads an `Amount`, and does not scale it. The result's figure is no longer valid.
  @inline(never) func appendAmount(in text: Bytes, allowsLedgerSigns: Bool, to out: inout Buffer<UInt8>)
    throws(Fault) -> Amount?
  {
    guard text.contains(where: { $0.isDigit }) else { return nil }
    // The text and the separators are compared without their look-alikes. Those copies lie in `out`,
    // past the room for the result, and nothing after this makes it grow.
    let start = out.count
    let room = text.count + Self.mostAddedBytes
    try out.reserve(extra: room + text.count + group.count + decimal.count)
    out.count += room
    func plain(_ text: Bytes) throws(Fault) -> Bytes {
      let start = out.count
      try out.append(withoutLookAlikes: text)
      return out.bytes.from(start)
    }
    var format = self
    format.group = try plain(group)
    format.decimal = try plain(decimal)
    let whole = Self.withoutSpacesAround(try plain(text))
    out.count = start
    guard format.group != format.decimal,
      let amount = Amount(whole, format, allowsLedgerSigns: allowsLedgerSigns)
    else { return nil }
    return try format.appendFigure(
      amount.figure, isNegative: amount.isNegative, allowsBarePoint: true, to: &out) ? amount : nil
  }

  @inline(__always) private func appendSignedFigure(_ text: Bytes, to out: inout Buffer<UInt8>) throws(Fault)
    -> Bool
  {
    let text = Self.withoutSpacesAround(text)
    let isNegative = text[orZero: 0] == ascii("-")
    let figure = isNegative || text[orZero: 0] == ascii("+") ? text.from(1) : text
    return try appendFigure(figure, isNegative: isNegative, allowsBarePoint: false, to: &out)
  }

  /// A minus, and the zero beside a bare point.
  @inline(__always) private static var mostAddedBytes: Int { 2 }

  /// `text` is digits, separators and perhaps an exponent.
  @inline(__always) private func appendFigure(
    _ text: Bytes, isNegative: Bool, allowsBarePoint: Bool, to out: inout Buffer<UInt8>
  ) throws(Fault) -> Bool {
    try out.reserve(extra: text.count &+ Self.mostAddedBytes)
    let target = out.end
    var length = 0
    @inline(__always) func copy(_ byte: UInt8) {
      target[length] = byte
      length &+= 1
    }
    var index = 0
    @inline(__always) func copyDigits() -> Int {
      let start = index
      while text[orZero: index].isDigit {
        copy(text[index])
        index &+= 1
      }
      return index &- start
    }
    /// Passes over `separator` if a digit follows it.
    @inline(__always) func skip(_ separator: Bytes) -> Bool {
      guard !separator.isEmpty, text[orZero: index &+ separator.count].isDigit else { return false }
      for offset in 0..<separator.count where text[index &+ offset] != separator[offset] { return false }
      index &+= separator.count
      return true
    }

    if isNegative { copy(ascii("-")) }
    let startsWithZero = text[orZero: index] == ascii("0")
    while text[orZero: index] == ascii("0"), text[orZero: index &+ 1].isDigit { index &+= 1 }
    let leading = copyDigits()
    if leading == 0 {
      guard allowsBarePoint, skip(decimal) else { return false }
      index = 0
      copy(ascii("0"))
    }
    while leading > 0, skip(group) {
      // Nobody groups 125 as "0,125": that comma is a decimal one.
      guard !startsWithZero, leading <= 3, copyDigits() == 3 else { return false }
    }
    if skip(decimal) {
      copy(ascii("."))
      _ = copyDigits()
    } else if allowsBarePoint, text.from(index).hasPrefix(decimal) {
      index &+= decimal.count
      copy(ascii("."))
      copy(ascii("0"))
    }
    guard text.endOfExponent(from: index) == text.count else { return false }
    for byte in text.from(index) { copy(byte) }
    out.count &+= length
    return true
  }

  @inline(__always) static func withoutSpacesAround(_ text: Bytes) -> Bytes {
    @inline(__always) func isSpace(_ byte: UInt8) -> Bool { byte == ascii(" ") || byte &- ascii("\t") < 5 }
    var start = 0
    var end = text.count
    while start < end, isSpace(text[start]) { start &+= 1 }
    while start < end, isSpace(text[end &- 1]) { end &-= 1 }
    return text.slice(start, end)
  }
}

extension Buffer<UInt8> {
  /// Multiplies the JSON number that runs from `start` to the end by ten to the `places`, keeping every
  /// digit: `12.50` by -2 gives `0.1250`.
  mutating func movePoint(ofNumberAt start: Int, by places: Int) throws(Fault) {
    let oldEnd = count
    try reserve(extra: oldEnd - start + abs(places) + 2)
    let number = bytes.from(self[start] == ascii("-") ? start + 1 : start)
    let whole = number.endOfDigits(from: 0)
    let hasPoint = number[orZero: whole] == ascii(".")
    let end = hasPoint ? number.endOfDigits(from: whole + 1) : whole
    let digits = DigitRun(number.base, count: hasPoint ? end - 1 : end, point: whole)

    // The new text is written after the old, which then goes.
    let point = whole + places
    var first = 0
    while first < point, digits[first] == 0 { first += 1 }
    if first >= point { appendUnchecked(ascii("0")) }
    for index in first..<Swift.max(first, point) { appendUnchecked(ascii("0") + digits[index]) }
    if point < digits.count {
      appendUnchecked(ascii("."))
      for index in point..<digits.count { appendUnchecked(ascii("0") + (index < 0 ? 0 : digits[index])) }
    }
    for byte in number.from(end) { appendUnchecked(byte) }
    remove(from: oldEnd - number.count, to: oldEnd)
  }

  /// Takes the zeros off the fraction of such a number, which has no exponent, and a point that is left last.
  mutating func trimFraction(ofNumberAt start: Int) {
    guard bytes.from(start).contains(ascii(".")) else { return }
    count = bytes.withoutTrailingZeros.count
    if last == ascii(".") { count -= 1 }
  }
}
