/// A number as a ledger writes it, taken apart: `($1,234.50)` is `1,234.50` with a unit and a minus.
struct Amount {
  /// What is left between the signs and units.
  private(set) var figure: Bytes
  private(set) var isNegative = false
  /// Its index among the format's units.
  private(set) var unit: Int?
  private var hasSign = false

  /// `text` has no look-alikes and no spaces around it. At most one sign and one unit are taken off, so
  /// that any others make the figure unreadable. Nil if a point at the figure's edge has two meanings.
  init?(_ text: Bytes, _ format: NumberFormat, allowsLedgerSigns: Bool) {
    figure = text
    if allowsLedgerSigns, text.first == ascii("("), text.last == ascii(")") {
      figure = text.slice(1, text.count - 1)
      isNegative = true
      hasSign = true
    }
    takeLeadingSign()
    unit = format.longestUnit { [figure] in figure.hasPrefix($0) }
    if let unit = unit.map({ format.units[$0] }) {
      figure = figure.from(unit.count)
      // The point in "Rs.500" ends an abbreviation.
      let last = GeneralCategory(of: unit.scalar(at: unit.scalarStart(before: unit.count)).value)
      if figure.hasPrefix(format.decimal), last.isLetter || last.isMark { return nil }
      if figure.first == ascii(" ") { figure = figure.from(1) }
      takeLeadingSign()
    }
    takeTrailingUnit(of: format)
    guard allowsLedgerSigns, take(sign: figure.last) else { return }
    figure = figure.upTo(figure.count - 1)
    takeTrailingUnit(of: format)
    // The dash in "5.-" stands for no cents.
    if figure.hasSuffix(format.decimal) { return nil }
  }

  private mutating func take(sign: UInt8?) -> Bool {
    guard !hasSign, sign == ascii("-") || sign == ascii("+") else { return false }
    hasSign = true
    isNegative = sign == ascii("-")
    return true
  }

  private mutating func takeLeadingSign() {
    if take(sign: figure.first) { figure = figure.from(1) }
  }

  private mutating func takeTrailingUnit(of format: NumberFormat) {
    guard unit == nil, let index = format.longestUnit(where: { figure.hasSuffix($0) }) else { return }
    unit = index
    figure = figure.upTo(figure.count - format.units[index].count)
    if figure.last == ascii(" ") { figure = figure.upTo(figure.count - 1) }
  }
}

extension NumberFormat {
  /// For a string that was refused as a number: the way out, if a unit is all that this format lacks,
  /// or a unit and groups. Else it is empty.
  @inline(never) func hint(for text: Bytes) throws(Fault) -> Message {
    guard text.count <= 64 else { return "" }
    var plain = Buffer<UInt8>()
    try plain.append(withoutLookAlikes: text)
    var number = Buffer<UInt8>()
    guard var unit = Self.unit(in: plain.bytes) else {
      let unscaled = NumberFormat(group: group, decimal: decimal, readsAmounts: true)
      guard bareScale == nil, try unscaled.appendNumber(in: text, to: &number) else { return "" }
      return #" (it has no unit; if it needs none, list "" in the "units" of "x-number-format")"#
    }
    let isRead = try withUnsafeMutablePointer(to: &unit) { (unit) throws(Fault) in
      var format = self
      (format.units, format.unitScales) = (Table(start: unit, count: 1), .empty)
      if group.isEmpty, decimal == "." { format.group = "," }
      return try format.appendNumber(in: text, to: &number)
    }
    guard isRead else { return "" }
    let groups: StaticString =
      group.isEmpty && decimal == "." && text.contains(ascii(",")) ? #", with its "group""# : ""
    defer { withExtendedLifetime(plain) {} }
    return #" (if \#(quoting: unit) is its unit, list that in the "units" of "x-number-format"\#(groups))"#
  }

  /// What stands before the first digit or after the last, less signs, brackets, points and spaces.
  private static func unit(in text: Bytes) -> Bytes? {
    func isOfUnit(_ index: Int) -> Bool { !text[index].isDigit && !Bytes("+-()., ").contains(text[index]) }
    guard let first = (0..<text.count).first(where: isOfUnit),
      let last = (0..<text.count).last(where: isOfUnit)
    else { return nil }
    let unit = text.slice(first, last + 1)
    return unit.contains { $0.isDigit } ? nil : unit
  }
}
