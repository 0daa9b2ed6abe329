/// What an epoch counts since 1970.
package enum EpochUnit: UInt8, BitwiseCopyable, Sendable {
  case auto, s, ms, us, ns

  /// How many of `number`'s whole digits are parts of a second. Nil if `auto` cannot tell.
  @inline(__always) func places(in number: ExactDecimal) -> Int? {
    guard self == .auto else { return 3 * (Int(rawValue) - 1) }
    // Seconds have 9 or 10 digits, and each finer unit three more.
    guard (9...19).contains(number.exponent), number.exponent % 3 != 2 else { return nil }
    return (number.exponent - 9) / 3 * 3
  }
}

extension Moment {
  /// The time in UTC at `epoch` / 10^`places` seconds. Nil outside the years 1 to 9999, and for a
  /// fraction that starts with over 30 zeros, so that a short number never gives a long text.
  @inline(__always) init?(epoch: ExactDecimal, places: Int) {
    let wholeDigits = epoch.isZero ? 0 : epoch.exponent - places
    guard (-30...12).contains(wholeDigits) else { return nil }
    self.init()
    fraction = Fraction(
      leadingZeros: max(-wholeDigits, 0), digits: epoch.digits.dropFirst(max(wholeDigits, 0)),
      isComplement: epoch.isNegative)
    var seconds = Int(epoch.digits.value(ofFirst: wholeDigits))
    if epoch.isNegative { seconds = -seconds - min(fraction.count, 1) }

    let daysFromYearOne = 719_162
    let elapsed = seconds + daysFromYearOne * secondsPerDay
    guard elapsed >= 0 else { return nil }
    date = CalendarDay(daysSince1970: elapsed / secondsPerDay - daysFromYearOne)
    guard date.year <= 9999 else { return nil }
    setClock(secondOfDay: elapsed % secondsPerDay)
    extent = .zonedTime
  }
}

extension EpochUnit {
  /// In the order of the cases.
  static var names: Vocabulary { "auto s ms us ns" }
}
