// The last two changes to a verdict: a table's column gets one type, and loose rules allow values that a small
// sample may lack.
extension Verdicts {
  /// Only JSON text holds containers beside other values. A column is a member, so where the elements of its
  /// lists mix, as GeoJSON's coordinates do, the whole member becomes text.
  mutating func giveOneType(at index: Int, among places: Table<SamplePlace>, _ sample: borrowing Sample) {
    guard places[index].isColumn, !all[index].types.isOneType else { return }
    guard all[index].types.overlaps(.containers) else {
      return all[index].unifyScalars(at: places[index], sample)
    }
    var column = index
    while column > 0 {
      let list = places[places[column].parent]
      guard list.items == column, list.collection == nil else { break }
      column = places[column].parent
    }
    guard column > 0 else {
      all[index].comment = all[index].comment ?? "several types, and no one type holds them all without loss"
      return
    }
    let old = all[column]
    all[column] = Verdict(
      types: old.types.intersection(.null).union(.string), nulls: old.nulls, coerces: true, holdsJSON: true,
      comment: "several types, so all but strings are written as JSON text")
  }
}

extension Verdict {
  /// Scalars of several types become strings, which hold the text of any.
  fileprivate mutating func unifyScalars(at place: SamplePlace, _ sample: borrowing Sample) {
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
