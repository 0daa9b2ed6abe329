extension NumberSpelling {
  /// The spellings of numbers that are tried on amounts, the commonest first.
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

  /// If the strings at the place are amounts of one currency, or percentages, gives the verdict their
  /// spelling and returns their types. If they are amounts that cannot be converted, gives it a comment.
  @inline(never) @_optimize(size) mutating func findAmounts(
    at place: SamplePlace, _ sample: borrowing Sample, _ verdict: inout Verdict
  ) throws(Fault) -> Types? {
    var unit: Bytes?
    var (hasPoint, hasComma, isPadded) = (false, false, false)
    var allEndInPercent = !place.values.types.overlaps(.number)
    for node in sample.nodes(of: place.values) where sample.tape.kind(node) == .string {
      guard let text = try cleaner.text(of: node, in: sample) else { continue }
      guard let sign = try self.unit(in: text) else { return nil }
      guard sign.isEmpty || sign == unit ?? sign else {
        verdict.comment = "amounts in several currencies stay text, since a number would not say which"
        return nil
      }
      if !sign.isEmpty { unit = sign }
      if text.contains(ascii(".")) { hasPoint = true }
      if text.contains(ascii(",")) { hasComma = true }
      if !text.hasSuffix("%"), !text.hasSuffix("%)") { allEndInPercent = false }
      let figure = text.from((0..<text.count).first { text[$0].isDigit } ?? 0)
      if figure.hasPrefix("0"), figure[orZero: 1].isDigit { isPadded = true }
    }
    guard let unit else { return nil }
    guard unit != "%" || allEndInPercent else {
      verdict.comment = #"left as text, since only some values end in "%""#
      return nil
    }

    var index = 0
    while var spelling = NumberSpelling.known(index) {
      index += 1
      guard let types = try types(at: place, spelled: spelling, in: unit, sample) else { continue }
      let knowsPoint = unit.isOne(of: Self.pointSigns)
      if index == 1, hasPoint || hasComma,
        try self.types(at: place, spelled: .german, in: unit, sample) != nil
      {
        // One mark before three digits may be a group's or a decimal one. Only the unit tells: `$1,250`,
        // `1.125%`.
        guard hasPoint ? unit == "%" : knowsPoint else {
          verdict.comment =
            #"amounts, but is that a decimal mark? Set "type": "number" and "x-number-format", with "units""#
          return nil
        }
        verdict.mayBeGrouped = hasPoint
      }
      // Under `"inference": "loose"`, a group or decimal mark that the sample lacks is allowed only if the unit
      // tells which it is.
      let isLoose = rules.infersLoosely && index == 1
      let ungrouped = NumberSpelling(decimal: spelling.decimal)
      if !(isLoose && knowsPoint), try self.types(at: place, spelled: ungrouped, in: unit, sample) != nil {
        spelling = ungrouped
      }
      spelling.hasFraction = types.contains(.fraction) || (isLoose && (knowsPoint || unit == "%"))
      (spelling.unit, spelling.isPadded) = (unit, isPadded)
      verdict.numberFormat = spelling
      return types
    }
    return nil
  }

  /// What stands before or after the digits, signs and brackets aside. Nil unless that is nothing or a known unit.
  private mutating func unit(in text: Bytes) throws(Fault) -> Bytes? {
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
    if sign == "%" { return "%" }
    // The word that is found outlives the scratch space.
    return Self.pointSigns.first { $0 == sign } ?? Self.otherSigns.first { $0 == sign }
      ?? KeyLook.currencies.first { $0 == sign }
  }

  /// Nil unless the spelling reads every string, as a number that a double holds.
  @_optimize(size) private mutating func types(
    at place: SamplePlace, spelled spelling: NumberSpelling, in unit: Bytes, _ sample: borrowing Sample
  ) throws(Fault) -> Types? {
    var units = Buffer<Bytes>()
    try units.append(unit)
    defer { withExtendedLifetime(units) {} }
    let format = NumberFormat(group: spelling.group, decimal: spelling.decimal, units: units.all)
    var types: Types = []
    for node in sample.nodes(of: place.values) where sample.tape.kind(node) == .string {
      guard let text = try cleaner.text(of: node, in: sample) else { continue }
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
