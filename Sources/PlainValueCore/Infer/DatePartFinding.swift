// {"_seconds": 1709634030, "_nanoseconds": 0}    Firestore, Protocol Buffers
// [2024, 3, 5, 10, 20, 30]                       Jackson

extension Survey {
  /// If every container at the place is a date in parts, gives the place that date's format.
  @inline(never) mutating func findDateParts(at index: Int, _ sample: borrowing Sample) throws(Fault) -> Bool
  {
    let values = places[index].values
    let types = try provenTypes(of: values, sample)
    guard convertsDates, types == .object || types == .array else { return false }
    let hint = places[index].phrase.timeHint
    var kind = DateKind.date
    var needsZone = false
    for node in sample.nodes(of: values) where sample.tape.isContainer(node) {
      let found =
        types == .object ? sample.tape.timestamp(in: node)?.moment : sample.tape.dateFields(in: node).moment
      // An array of three small numbers may be anything, and `seconds` may be a duration. So the name and the
      // year have to suggest a date too.
      let firstYear = types == .array || hint == .strong ? 1900 : 2000
      guard let moment = found, moment.second != 60, hint >= .weak || (types == .object && hint == .none),
        (firstYear...2099).contains(moment.date.year)
      else { return false }
      if moment.precision != .date { kind = .dateTime }
      if moment.precision == .localTime { needsZone = true }
    }
    if needsZone, rules.dates.zone == nil {
      places[index].comment = #"times with no zone: state "zone", and infer again"#
      return false
    }
    places[index].dateKind = kind
    places[index].coerces = true
    return true
  }
}
