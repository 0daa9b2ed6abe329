// The ways out for a string that holds what is wanted, in an encoding or as a time.
extension Explainer {
  /// If a decoding would make it a listed string, or the JSON of a wanted container.
  @inline(never) mutating func hint(forEncoded text: Bytes, _ shape: Shape.Reference) throws(Fault)
    -> Message?
  {
    guard shape.values.decodings.isEmpty else { return nil }
    for (index, name) in Decoding.names.enumerated() {
      var decoding = Decoding(rawValue: UInt8(index)).unsafelyUnwrapped
      let result = try withUnsafeMutablePointer(to: &decoding) { (decoding) throws(Fault) in
        try decoder.decode(text, by: Table(start: decoding, count: 1))
      }
      guard case .text(let decoded) = result else { continue }
      if try checker.allows(Scalar(.string, decoded), shape) {
        return #" (if it is encoded, give the schema "x-decode": [\#(quoting: name)])"#
      }
      let ends = (decoded.first, decoded.last)
      if shape.wanted.contains(.object) && ends == (ascii("{"), ascii("}"))
        || shape.wanted.contains(.array) && ends == (ascii("["), ascii("]"))
      {
        return #" (if it is encoded JSON, give the schema "x-decode": [\#(quoting: name)], with "coerce")"#
      }
    }
    return nil
  }

  /// For a duration or a date, where only a number is allowed.
  @inline(never) static func hint(forTime text: Bytes, _ shape: Shape.Reference) -> Message? {
    let isDuration = shape.fields.has(.duration) || shape.fields.has(.unenforcedDuration)
    if Seconds(spelledBy: text) != nil {
      if isDuration { return ", which is no whole number of seconds" }
      // "5m" is as likely metres or millions.
      if text.last == ascii("m"), text.count(where: { $0.isLetter }) == 1 { return nil }
      return #" (if it is a duration, "format": "duration" gives its seconds)"#
    }
    if isDuration {
      return #" (a duration is like "PT1H30M", "01:30:00" or "1h30m", with no years or months)"#
    }
    guard shape.values.dates.moment(spelledBy: text) != nil else { return nil }
    if shape.steps.contains(where: { if case .readEpoch = $0.operation { true } else { false } }) {
      return #", which is no whole number in its "x-epoch-unit""#
    }
    return #" (if it is a date, "format": "date-time" with "x-epoch-unit" gives its epoch)"#
  }
}
