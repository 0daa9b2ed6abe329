//  2024-03-05 10:20:30.250+03:00
//  2024-03-05T07:20:30.25Z

/// The hot loop's twin of `DateRules`, for the commonest spellings: a day, and a time with seconds and a zone. It
/// works on a copy in the output, and passes over all that would take thought, such as a change of day.
enum QuickDates: BitwiseCopyable {
  case days, timesInUTC, timesAsZoned

  /// Rewrites the copy of a text, and returns its new length. 0, with nothing done, if it is not that simple.
  /// `block` starts at the quote before it.
  @_transparent func rewrite(_ text: Bytes, in block: ByteBlock, copiedTo out: UnsafeMutablePointer<UInt8>)
    -> Int
  {
    @inline(__always) func number(at index: Int) -> Int {
      10 &* Int(text[index]) &+ Int(text[index &+ 1]) &- 11 &* Int(ascii("0"))
    }
    let digits = block.within(ascii("0"), ascii("9")).bits >> 1
    guard digits & 0x3FF == 0b11_0110_1111, text.count >= 10, text[4] == ascii("-"), text[7] == ascii("-"),
      number(at: 0) > 0, Self.isDay(number(at: 8), ofMonth: number(at: 5))
    else { return 0 }
    if self == .days { return text.count == 10 ? 10 : 0 }
    guard digits >> 10 & 0x3FF == 0b01_1011_0110, (20...30).contains(text.count),
      text[10] == ascii("T") || text[10] == ascii(" "), text[13] == ascii(":"), text[16] == ascii(":"),
      number(at: 11) < 24, text[14] < ascii("6"), text[17] < ascii("6")
    else { return 0 }
    var (zone, end) = (19, 19)
    if text[19] == ascii(".") {
      zone = 20 &+ (~digits >> 20).trailingZeroBitCount
      guard zone > 20, zone < text.count else { return 0 }
      end = zone
      while text[end &- 1] == ascii("0") { end &-= 1 }
      if end == 20 { end = 19 }
    }
    if text[zone] != ascii("Z") || zone &+ 1 != text.count {
      let length = text.count &- zone
      guard
        length == 6
          ? digits &>> zone & 0x3F == 0b11_0110 && text[zone &+ 3] == ascii(":")
          : length == 5 && digits &>> zone & 0x1F == 0b1_1110,
        text[text.count &- 2] < ascii("6")
      else { return 0 }
      let size = 60 &* number(at: zone &+ 1) &+ number(at: text.count &- 2)
      // `-00:00` says that the zone is not known, and twelve hours or more may be the end of a span.
      guard size < 12 * 60, text[zone] == ascii("+") || (text[zone] == ascii("-") && size > 0) else {
        return 0
      }
      let minute = 60 &* number(at: 11) &+ number(at: 14) &+ (text[zone] == ascii("-") ? size : 0 &- size)
      guard self == .timesInUTC || size == 0, (0..<24 * 60).contains(minute) else { return 0 }
      let (hours, minutes) = UInt32(truncatingIfNeeded: minute).quotientAndRemainder(dividingBy: 60)
      DigitWord.clock.write(UInt64(hours) | UInt64(minutes) << 24, to: out + 11)
      (out[17], out[18]) = (text[17], text[18])
    }
    (out[10], out[end]) = (ascii("T"), ascii("Z"))
    return end &+ 1
  }

  /// It passes over 29 February. Two bits for each month hold its days past the 28th.
  @_transparent private static func isDay(_ day: Int, ofMonth month: Int) -> Bool {
    (1...12).contains(month)
      && UInt(bitPattern: day &- 1) < UInt(bitPattern: 28 &+ ((0x3BB_EECC &>> (2 &* month)) & 3))
  }
}
