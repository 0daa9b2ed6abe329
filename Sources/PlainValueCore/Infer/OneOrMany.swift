// A table's column has one type, so a place that has arrays beside other values gets one where it can:
//
// "a"  ["b", "c"]  ─▶  ["a"]  ["b", "c"]      one or many
// {"a": 1}  []     ─▶  {"a": 1}  {}           PHP writes an empty object as []

extension Survey {
  /// Puts the elements of the place's arrays in a place of their own, and with them the values that stand
  /// for an array of one.
  @inline(never) mutating func dealElements(of index: Int, _ sample: borrowing Sample) throws(Fault) {
    let values = places[index].values
    guard values.types.contains(.array) else { return }
    let isColumn = places[index].isColumn && places[index].depth > 0
    let loneTypes = try isColumn ? provenTypes(of: values, sample).subtracting(.array) : []
    let areEmptyObjects =
      loneTypes == .object && !sample.nodes(of: values).contains { sample.isFilledArray($0) }
    // Where a list's elements mix numbers and lists, as GeoJSON's coordinates do, the depths differ, and a
    // number does not stand for a list of one.
    let list = places[places[index].parent]
    let isInnerElement = places[index].depth > 1 && list.items == index && list.collection == nil
    let wraps =
      loneTypes.isEmpty || areEmptyObjects || isInnerElement
      ? false : try canWrap(loneTypes, among: values, sample)
    var kept = ValueList()
    for node in sample.nodes(of: values) {
      if sample.tape.kind(node) == .array {
        for element in sample.tape.children(node) { try addElement(element, to: index, sample) }
        if !areEmptyObjects { sample.add(node, to: &kept) }
      } else if wraps, loneTypes.overlaps(sample.type(of: node)) {
        if try !standsForNoElement(node, sample) { try addElement(node, to: index, sample) }
      } else {
        sample.add(node, to: &kept)
      }
    }
    places[index].values = kept
    places[index].coerces = wraps || areEmptyObjects
  }

  /// `coerce` reads `{}` and a blank string as an array of none.
  private mutating func standsForNoElement(_ node: Int, _ sample: borrowing Sample) throws(Fault) -> Bool {
    guard sample.tape.kind(node) == .string else { return sample.isEmptyContainer(node) }
    return try cleaner.decode(sample.tape.string(node)).trimmed.isEmpty
  }

  private mutating func addElement(_ node: Int, to index: Int, _ sample: borrowing Sample) throws(Fault) {
    if places[index].items == nil {
      let items = try addPlace(places[index].phrase, in: index)
      places[index].items = items
      places[items].isUnderEpochKey = places[index].isUnderEpochKey
      places[items].isInIdentifier = places[index].isInIdentifier
    }
    sample.add(node, to: &places[places[index].items.unsafelyUnwrapped].values)
  }

  /// Whether `coerce` would make each lone value an array of one, and the elements could then have one type.
  private mutating func canWrap(_ loneTypes: Types, among values: ValueList, _ sample: borrowing Sample)
    throws(Fault) -> Bool
  {
    var types: Types = []
    var hasPlainObjects = false
    func note(_ node: Int) {
      types.formUnion(sample.type(of: node))
      if sample.tape.kind(node) == .object, !sample.holdsText(node) { hasPlainObjects = true }
    }
    for node in sample.nodes(of: values) where !sample.isEmptyContainer(node) {
      if sample.tape.kind(node) == .array {
        for element in sample.tape.children(node) { note(element) }
      } else if loneTypes.overlaps(sample.type(of: node)) {
        guard try !mayBeReadAsArray(node, sample) else { return false }
        note(node)
      }
    }
    // `coerce` puts a boolean in a list only if the elements are booleans too.
    let needsOneType = hasPlainObjects || loneTypes.contains(.boolean)
    return !types.contains(.array) && (!needsOneType || types.isOneType)
  }

  /// `coerce` finds an array in a string of JSON, and in an object whose keys are numbers.
  private mutating func mayBeReadAsArray(_ node: Int, _ sample: borrowing Sample) throws(Fault) -> Bool {
    if sample.tape.kind(node) == .string {
      let text = try cleaner.decode(sample.tape.string(node)).trimmed
      return text.hasPrefix("[") && text.hasSuffix("]")
    }
    return sample.tape.kind(node) == .object
      && sample.tape.children(node).allSatisfy { key in
        sample.tape.string(key).content.allSatisfy { $0.isDigit }
      }
  }
}
