/// Whether the text is RFC 3339's `full-time`: `10:20:30.5+01:00`.
func isTimeOfDay(_ text: Bytes) -> Bool {
  guard let minute = minuteOfDay(in: text, at: 0), text[orZero: 5] == ascii(":"),
    let second = twoDigits(in: text, at: 6)
  else { return false }
  let hasFraction = text[orZero: 8] == ascii(".") && text[orZero: 9].isDigit
  let zone = text.from(hasFraction ? text.endOfDigits(from: 9) : 8)
  var minuteInUTC = minute
  if zone != "Z", zone != "z" {
    guard zone.count == 6, zone[0] == ascii("+") || zone[0] == ascii("-"),
      let offset = minuteOfDay(in: zone, at: 1)
    else { return false }
    minuteInUTC += zone[0] == ascii("+") ? -offset : offset
  }
  // A leap second ends a day of UTC.
  return second < 60 || (second == 60 && (minuteInUTC + 1) % (24 * 60) == 0)
}

private func minuteOfDay(in text: Bytes, at start: Int) -> Int? {
  guard let hour = twoDigits(in: text, at: start), text[orZero: start + 2] == ascii(":"),
    let minute = twoDigits(in: text, at: start + 3), hour < 24, minute < 60
  else { return nil }
  return hour * 60 + minute
}

private func twoDigits(in text: Bytes, at start: Int) -> Int? {
  guard text[orZero: start].isDigit, text[orZero: start + 1].isDigit else { return nil }
  return Int(text[start] & 15) * 10 + Int(text[start + 1] & 15)
}

/// Whether the text is a duration by RFC 3339's Appendix A: `P1Y2M3DT4H5M6S` or `P2W`.
func isDuration(_ text: Bytes) -> Bool {
  guard text.first == ascii("P") else { return false }
  guard let (date, time) = text.from(1).cut(at: "T") else {
    return isAmounts(text.from(1), of: "YMD") || isAmounts(text.from(1), of: "W")
  }
  return (date.isEmpty || isAmounts(date, of: "YMD")) && isAmounts(time, of: "HMS")
}

/// One or more whole numbers, each with its unit. The units keep their order, and skip none between them.
private func isAmounts(_ text: Bytes, of units: Bytes) -> Bool {
  guard var unit = units.index(of: text[orZero: text.endOfDigits(from: 0)]) else { return false }
  var start = 0
  while start < text.count {
    let end = text.endOfDigits(from: start)
    guard end > start, unit < units.count, text[orZero: end] == units[unit] else { return false }
    unit += 1
    start = end + 1
  }
  return true
}
