/// The value of an `x-number-format`.
struct NumberSpelling: BitwiseCopyable {
  var group: Bytes = ""
  var decimal: Bytes = "."
  var currency: Bytes?

  static var english: Self { Self(group: ",") }
  static var german: Self { Self(group: ".", decimal: ",") }

  /// Those that are tried on amounts, the commonest first.
  fileprivate static func known(_ index: Int) -> Self? {
    switch index {
    case 0: english
    case 1: german
    case 2: Self(group: " ", decimal: ",")
    case 3: Self(group: " ")
    case 4: Self(group: "'")
    default: nil
    }
  }
}

extension Verdicts {
  /// The signs of currencies that are written with a decimal point wherever they are at home.
  private static var pointSigns: Vocabulary {
    "$ £ ¥ ￥ ₹ ₩ ₪ ₱ ₦ ฿ 円 元 US$ A$ AU$ NZ$ HK$ S$ MX$ USD GBP JPY"
  }
  private static var otherSigns: Vocabulary { "€ ₽ ₺ ₫ ₴ R$ C$ CA$ kr kr. zł Kč Ft" }

  /// If the strings at the place are amounts of one currency, gives the verdict their format and returns
  /// their types. If they are amounts that cannot be converted, gives it a comment.
  @inline(never) mutating func findAmounts(
    at place: SamplePlace, _ sample: borrowing Sample, _ verdict: inout Verdict
  ) throws(Fault) -> Types? {
    var currency: Bytes?
    var hasPoint = false
    var hasComma = false
    for node in sample.nodes(of: place.values) where sample.tape.kind(node) == .string {
      guard let text = try text(of: node, sample) else { continue }
      guard let sign = try currencySign(in: text) else { return nil }
      guard sign.isEmpty || sign == currency ?? sign else {
        verdict.comment = "amounts in several currencies stay text, since a number would not say which"
        return nil
      }
      if !sign.isEmpty { currency = sign }
      if text.contains(ascii(".")) { hasPoint = true }
      if text.contains(ascii(",")) { hasComma = true }
    }
    guard let currency else { return nil }

    var index = 0
    while var spelling = NumberSpelling.known(index) {
      index += 1
      guard let types = try types(at: place, spelled: spelling, in: currency, sample) else { continue }
      let isSettled = !hasPoint && currency.isOne(of: Self.pointSigns)
      if index == 1, !isSettled, try self.types(at: place, spelled: .german, in: currency, sample) != nil {
        guard !hasPoint, !hasComma else {
          verdict.comment =
            #"amounts, but is that a decimal mark? Set "type": "number" and "x-number-format", with "units""#
          return nil
        }
        spelling.group = ""
      }
      spelling.currency = currency
      verdict.numberFormat = spelling
      return types
    }
    return nil
  }

  /// What stands before or after the digits, signs and brackets aside. Nil unless that is nothing or a currency.
  private mutating func currencySign(in text: Bytes) throws(Fault) -> Bytes? {
    guard text.count <= 40 else { return nil }
    scratch.removeAll()
    try scratch.append(withoutLookAlikes: text)
    let plain = scratch.bytes
    guard let first = (0..<plain.count).first(where: { plain[$0].isDigit }),
      let last = (0..<plain.count).last(where: { plain[$0].isDigit })
    else { return nil }
    let before = plain.upTo(first).withoutLedgerMarks
    let after = plain.from(last + 1).withoutLedgerMarks
    guard before.isEmpty || after.isEmpty else { return nil }
    let sign = before.isEmpty ? after : before
    // With no currency beside it, a leading zero or a plus sign is part of a code.
    let isCode = plain.hasPrefix("+") || (plain.hasPrefix("0") && plain[orZero: 1].isDigit)
    if sign.isEmpty { return isCode ? nil : "" }
    // The word that is found outlives the scratch space.
    return Self.pointSigns.first { $0 == sign } ?? Self.otherSigns.first { $0 == sign }
      ?? KeyLook.currencies.first { $0 == sign }
  }

  /// Nil unless the spelling reads every string, as a number that a double holds.
  private mutating func types(
    at place: SamplePlace, spelled spelling: NumberSpelling, in currency: Bytes, _ sample: borrowing Sample
  ) throws(Fault) -> Types? {
    var units = Buffer<Bytes>()
    try units.append(currency)
    defer { withExtendedLifetime(units) {} }
    let format = NumberFormat(group: spelling.group, decimal: spelling.decimal, units: units.all)
    var types: Types = []
    for node in sample.nodes(of: place.values) where sample.tape.kind(node) == .string {
      guard let text = try text(of: node, sample) else { continue }
      scratch.removeAll()
      guard try format.appendNumber(in: text, to: &scratch), scratch.bytes.count(where: { $0.isDigit }) <= 15,
        !scratch.bytes.contains(where: { $0.isLetter })
      else { return nil }
      types.formUnion(isIntegerLiteral(scratch.bytes) ? .integer : .fraction)
    }
    return types
  }
}

extension Bytes {
  fileprivate var withoutLedgerMarks: Bytes {
    let marks: Bytes = "()+- "
    var rest = self
    while let byte = rest.first, marks.contains(byte) { rest = rest.from(1) }
    while let byte = rest.last, marks.contains(byte) { rest = rest.upTo(rest.count - 1) }
    return rest
  }
}
