// The last two steps on a verdict: one type for a table's column, and room for what a small sample lacks.
extension Verdict {
  /// Scalars of several types become strings, which hold the text of any.
  mutating func giveOneType(to place: SamplePlace, _ sample: borrowing Sample) {
    guard place.isColumn, !types.isOneType else { return }
    guard !types.overlaps(.containers) else {
      comment = comment ?? "several types, and no one type holds them all without loss"
      return
    }
    let areBooleans = sample.nodes(of: place.values).allSatisfy { node in
      sample.tape.kind(node) == .number
        ? sample.tape.text(node).isOne(of: "0 1") : sample.tape.kind(node) != .string
    }
    types = (areBooleans ? Types.boolean : .string).union(types.contains(.null) ? .null : [])
    if areBooleans { booleans = .digits } else { coerces = true }
  }

  /// For `"inference": "loose"`.
  mutating func loosen(at place: SamplePlace) {
    let isRow = place.depth == 1 && !place.ownsPhrase && place.collection == nil && types == .object
    guard !types.isEmpty else { return }
    if place.depth > 0, !isRow { types.formUnion(.null) }
    let staysWhole = place.isInIdentifier || place.phrase.namesIdentifier || place.phrase.namesCount
    if types.contains(.integer), place.madeType.isEmpty, !staysWhole { types.formUnion(.number) }
    if let spelling = numberFormat, spelling.unit == nil, types.contains(.fraction) {
      numberFormat?.hasFraction = true
      if spelling.isPlain { numberFormat = .loose }
    }
    // An export that writes its numbers or dates as strings will write a missing one as a string too.
    if place.values.types.contains(.string), format != nil || !types.contains(.string), types.contains(.null)
    {
      nulls = Self.allStandIns
    }
  }
}
