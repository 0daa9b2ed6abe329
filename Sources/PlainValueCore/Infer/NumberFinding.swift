/// How the numbers at a place are written in strings: an `x-number-format`, and the `x-extract` that keeps
/// it to the spellings of the sample.
struct NumberSpelling: BitwiseCopyable {
  var group: Bytes = ""
  var decimal: Bytes = "."
  /// A currency or `%`.
  var unit: Bytes?
  /// Whether a figure may have a decimal mark.
  var hasFraction = true
  /// Whether a figure may start with zeros, as in `$05`.
  var isPadded = false
  /// Whether groups are taken only before a decimal point, since the sample has none.
  var awaitsGroups = false

  static var english: Self { Self(group: ",") }
  static var german: Self { Self(group: ".", decimal: ",") }
  static var loose: Self { Self(group: ",", awaitsGroups: true) }

  /// Whether it reads nothing but what JSON would.
  var isPlain: Bool { group.isEmpty && decimal == "." && unit == nil }

  /// Appends the pattern that a string must match. The format itself then checks groups, signs and units.
  func appendPattern(to out: inout Buffer<UInt8>) throws(Fault) {
    if awaitsGroups { return try out.append(Extraction.loosePattern) }
    if isPlain { return try out.append(hasFraction ? Extraction.decimalPattern : Extraction.integerPattern) }
    try out.append(unit == nil ? "^-?" : #"^\D*"#)
    try out.append(isPadded ? #"(?:\d"# : "(?:0|[1-9]")
    if group.isEmpty {
      try out.append(#"\d"#)
    } else {
      try out.append(#"[\d"#)
      try out.append(group == " " ? #"\s"# : group == "'" ? "'’" : group)
      try out.append("]")
    }
    try out.append("*)")
    if hasFraction { try out.append(decimal == "." ? #"(?:\.\d+)?"# : #"(?:,\d+)?"#) }
    // The `%` is required, since a bare 0.5 could mean 50% as well as 0.5%.
    if unit == "%" { try out.append(#"\s?%"#) }
    try out.append(unit == nil ? "$" : #"\D*$"#)
  }
}

extension Verdicts {
  static var decimalCommaAdvice: Bytes {
    #"if points part thousands and a comma is the decimal one, set "type": "number" and "x-number-format": {"group": ".", "decimal": ","}"#
  }

  /// If the strings at the place are numbers, gives the verdict their spelling and returns their types.
  /// If they stay text though they look like numbers, gives it a comment.
  @inline(never) mutating func findNumbers(
    at place: SamplePlace, _ strings: StringTally, _ sample: borrowing Sample, _ verdict: inout Verdict
  ) throws(Fault) -> Types? {
    let mayBeLabel = place.phrase.namesLabel || (place.isInIdentifier && !place.phrase.namesAmount)
    let refused: Types = rules.output == .canonical ? .number : .integer
    func areAmounts(_ numbers: NumberTally) -> Bool {
      numbers.count == strings.count && !mayBeLabel && !numbers.longTypes.overlaps(refused)
        && (!numbers.mayBeSerials || place.phrase.namesSum)
    }
    if areAmounts(strings.withPoint) {
      let numbers = strings.withPoint
      guard !numbers.hasGroups || numbers.hasManyGroups || numbers.hasGroupedFraction else {
        verdict.comment =
          #"if the comma parts thousands, set "type": "number" and "x-number-format": {"group": ","}"#
        return nil
      }
      verdict.mayBeGrouped = strings.withComma.count == strings.count && strings.withComma.hasGroups
      verdict.numberFormat = NumberSpelling(
        group: numbers.hasGroups ? "," : "", hasFraction: numbers.types.contains(.fraction))
      return numbers.types
    }
    if areAmounts(strings.withComma), strings.withComma.types.contains(.fraction) {
      hasDecimalCommas = true
      // `7,50` may as well be a list.
      guard strings.withComma.hasGroupedFraction else {
        verdict.comment = Self.decimalCommaAdvice
        return nil
      }
      verdict.numberFormat = .german
      return .number
    }
    if !mayBeLabel, let types = try findAmounts(at: place, sample, &verdict) { return types }
    if verdict.comment == nil, strings.figures * 2 > strings.count {
      verdict.comment =
        strings.figures < strings.count
        ? "left as text, since only some values look like numbers"
        : mayBeLabel
          ? "left as text, since its name is that of a label"
          : #"left as text, since these may be codes or have a unit: else set "type": "number" and "x-number-format""#
    }
    return nil
  }
}
