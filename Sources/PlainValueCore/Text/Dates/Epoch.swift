/// What an epoch counts, and since when.
package enum EpochUnit: UInt8, BitwiseCopyable, Sendable {
  /// Unix time, since 1970.
  case auto, s, ms, us, ns
  /// Seconds since 2001.
  case apple
  /// .NET's 100 ns since the year 1.
  case ticks
  /// Days since 30 December 1899, on a clock in no zone.
  case excel

  /// In the order of the cases.
  static var names: Vocabulary { "auto s ms us ns apple ticks excel" }

  @inline(__always) var isUnixTime: Bool { rawValue <= Self.ns.rawValue }

  /// How many of `number`'s whole digits are parts of a second. Nil if `auto` cannot tell, or if this
  /// is no unit of Unix time.
  @inline(__always) func places(in number: ExactDecimal) -> Int? {
    guard self == .auto else { return isUnixTime ? 3 * (Int(rawValue) - 1) : nil }
    // Seconds have 9 or 10 digits, and each finer unit three more.
    guard (9...19).contains(number.exponent), number.exponent % 3 != 2 else { return nil }
    return (number.exponent - 9) / 3 * 3
  }

  /// This unit, or for `auto` the one that it finds, if any.
  func resolved(for number: ExactDecimal) -> EpochUnit? {
    self == .auto ? places(in: number).flatMap { EpochUnit(rawValue: UInt8($0 / 3 + 1)) } : self
  }
}

extension Moment {
  @inline(__always) private static var yearOne: Int64 { -62_135_596_800 }
  @inline(__always) private static var year10000: Int64 { 253_402_300_800 }

  /// Nil outside the years 1 to 9999, and if the unit is unknown.
  @inline(never) init?(epoch: ExactDecimal, in unit: EpochUnit) {
    var places = 0
    var origin: Int64 = 0
    switch unit {
    case .excel:
      self.init(excelDays: epoch)
      return
    case .apple: origin = CalendarDay(year: 2001, month: 1, day: 1).secondsSince1970
    case .ticks:
      places = 7
      origin = Self.yearOne
    default:
      guard let unixPlaces = unit.places(in: epoch) else { return nil }
      places = unixPlaces
    }
    self.init(epoch: epoch, places: places, origin: origin)
  }

  /// The time in UTC at `epoch` / 10^`places` seconds after `origin`. Nil outside the years 1 to 9999, and
  /// for a fraction that starts with over 30 zeros, so that a short number never gives a long text.
  @inline(__always) init?(epoch: ExactDecimal, places: Int, origin: Int64 = 0) {
    let wholeDigits = epoch.isZero ? 0 : epoch.exponent - places
    guard (-30...12).contains(wholeDigits) else { return nil }
    let fraction = Fraction(
      leadingCount: max(-wholeDigits, 0), digits: epoch.digits.dropFirst(max(wholeDigits, 0)),
      isComplement: epoch.isNegative)
    var seconds = Int64(epoch.digits.value(ofFirst: wholeDigits))
    if epoch.isNegative { seconds = -seconds - Int64(min(fraction.count, 1)) }
    self.init(secondsSince1970: origin + seconds, fraction: fraction)
  }

  /// A time in UTC. Nil outside the years 1 to 9999.
  @inline(__always) init?(secondsSince1970 seconds: Int64, fraction: Fraction) {
    guard seconds >= Self.yearOne, seconds < Self.year10000 else { return nil }
    let day = Int64(secondsPerDay)
    let elapsed = seconds - Self.yearOne
    self.init(date: CalendarDay(daysSince1970: Int(elapsed / day + Self.yearOne / day)), fraction: fraction)
    setClock(secondOfDay: Int(elapsed % day))
    extent = .zonedTime
  }

  /// Nil before day 61: Excel counts a 29 February 1900 that never was, and other spreadsheets do not.
  private init?(excelDays days: ExactDecimal) {
    guard !days.isNegative, (1...7).contains(days.exponent) else { return nil }
    let wholeDays = Int64(days.digits.value(ofFirst: days.exponent))
    guard wholeDays >= 61 else { return nil }
    // Long multiplication from the last digit, keeping only the carry, is exact for any number of digits.
    let partOfDay = days.digits.dropFirst(days.exponent)
    var halves = 0
    for index in (0..<partOfDay.count).reversed() {
      halves = (Int(partOfDay[index]) * secondsPerDay * 2000 + halves) / 10
    }
    let milliseconds = (halves + 1) / 2
    let origin = CalendarDay(year: 1899, month: 12, day: 30).secondsSince1970
    self.init(
      secondsSince1970: origin + wholeDays * Int64(secondsPerDay) + Int64(milliseconds / 1000),
      fraction: Fraction(nanoseconds: milliseconds % 1000 * 1_000_000))
    extent = .localTime
  }
}
