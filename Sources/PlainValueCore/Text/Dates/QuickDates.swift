//  2024-03-05 10:20:30.250+03:00
//  2024-03-05T07:20:30.25Z

/// The hot loop's twin of `DateRules`, for the commonest spellings: a day, and a time with seconds and a zone. It
/// works on a copy in the output, and passes over all that would take thought, such as a change of day.
enum QuickDates: BitwiseCopyable {
  case days, timesInUTC, timesAsZoned

  /// Rewrites the copy of a text, and returns its new length. 0, with nothing done, if it is not that simple.
  @_transparent func rewrite(_ text: Bytes, copiedTo out: UnsafeMutablePointer<UInt8>) -> Int {
    guard self == .days ? text.count == 10 : text.count >= 20, Self.startsWithDay(text) else { return 0 }
    if self == .days { return 10 }
    guard text[10] == ascii("T") || text[10] == ascii(" "), let clock = DigitWord.clock.read(text.base + 11),
      // Added to a number that is too high, these set its top bit.
      (clock &+ 0x0044_0000_4400_0068) & 0x0080_0000_8000_0080 == 0
    else { return 0 }
    var (zone, end) = (19, 19)
    if text[19] == ascii(".") {
      zone = 20
      while text[orZero: zone].isDigit {
        zone &+= 1
        if text[zone &- 1] != ascii("0") { end = zone }
      }
      guard zone > 20 else { return 0 }
    }
    guard let offset = Self.offset(text.from(zone)) else { return 0 }
    if offset != 0 {
      let minute = 60 &* DigitWord.number(at: 0, in: clock) &+ DigitWord.number(at: 3, in: clock) &- offset
      guard self == .timesInUTC, (0..<24 * 60).contains(minute) else { return 0 }
      let (hours, minutes) = UInt32(truncatingIfNeeded: minute).quotientAndRemainder(dividingBy: 60)
      DigitWord.clock.write(UInt64(hours) | UInt64(minutes) << 24 | clock & (0xFF << 48), to: out + 11)
    }
    (out[10], out[end]) = (ascii("T"), ascii("Z"))
    return end &+ 1
  }

  /// It passes over 29 February, and the first century.
  @_transparent private static func startsWithDay(_ text: Bytes) -> Bool {
    guard let numbers = DigitWord.yearAndMonth.read(text.base), let day = twoDigits(text, at: 8) else {
      return false
    }
    let month = DigitWord.number(at: 5, in: numbers)
    // Two bits for each month hold its days past the 28th.
    return DigitWord.number(at: 0, in: numbers) > 0 && (1...12).contains(month)
      && UInt(bitPattern: day &- 1) < UInt(bitPattern: 28 &+ ((0x3BB_EECC &>> (2 &* month)) & 3))
  }

  /// In minutes, of `Z`, `+03:00` or `+0300`. It passes over `-00:00`, which says that the zone is not
  /// known, and twelve hours or more, which may be the end of a span.
  @_transparent private static func offset(_ zone: Bytes) -> Int? {
    if zone.count == 1 { return zone[0] == ascii("Z") ? 0 : nil }
    guard zone.count == 5 || (zone.count == 6 && zone[3] == ascii(":")), let hours = twoDigits(zone, at: 1),
      let minutes = twoDigits(zone, at: zone.count &- 2), hours < 12, minutes < 60
    else { return nil }
    let size = 60 &* hours &+ minutes
    return zone[0] == ascii("+") ? size : zone[0] == ascii("-") && size > 0 ? 0 &- size : nil
  }

  @_transparent private static func twoDigits(_ text: Bytes, at index: Int) -> Int? {
    let (tens, ones) = (text[index] &- ascii("0"), text[index &+ 1] &- ascii("0"))
    return max(tens, ones) < 10 ? 10 &* Int(tens) &+ Int(ones) : nil
  }
}
