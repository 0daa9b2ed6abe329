/// A schema's `format`: `date`, `date-time` or `date-time-local`.
package enum DateKind: UInt8, BitwiseCopyable, Sendable {
  case date, dateTime, dateTimeLocal

  /// Whether `text` is of this format as it stands, by the grammar of RFC 3339, in the years 1 to 9999.
  func accepts(exactly text: Bytes) -> Bool { DateKind(exactly: text) == self }

  /// The format that `text` is of as it stands.
  init?(exactly text: Bytes) {
    guard let moment = Moment(iso: text), !moment.hasFalseLeapSecond else { return nil }
    if moment.precision == .date {
      self = .date
      return
    }
    guard text[10] != ascii(" "), text[orZero: 16] == ascii(":") else { return nil }
    let zone = text.from(text[orZero: 19] == ascii(".") ? text.endOfDigits(from: 20) : 19)
    let isOffset = zone.count == 6 && zone[0] != ascii(",") && zone[3] == ascii(":")
    guard zone.count <= 1 || isOffset else { return nil }
    self = zone.isEmpty ? .dateTimeLocal : .dateTime
  }
}
