/// What an epoch counts, and since when.
package typealias EpochUnit = Catalogue.EpochUnit

extension EpochUnit {
  @inline(__always) var isUnixTime: Bool { rawValue <= Self.ns.rawValue }

  /// How many of `number`'s whole digits are parts of a second. Nil if `auto` cannot tell, or if this
  /// is no unit of Unix time.
  @inline(__always) func places(in number: ExactDecimal) -> Int? {
    guard self == .auto else { return isUnixTime ? places : nil }
    // Times before 2000 are as likely Apple's, or late ones in a coarser unit.
    guard !number.isNegative, let places = Self.places(bySizeOf: number),
      number.exponent > places + 9 || number.digits.value(ofFirst: 9) >= 946_684_800
    else { return nil }
    return places
  }

  /// From 1973 to 2286 seconds have 9 or 10 digits, and each finer unit three more.
  @inline(__always) private static func places(bySizeOf number: ExactDecimal) -> Int? {
    (9...19).contains(number.exponent) && number.exponent % 3 != 2 ? (number.exponent - 9) / 3 * 3 : nil
  }

  /// The unit in which the number's magnitude is a time in those years.
  init?(bySizeOf number: ExactDecimal) {
    guard let places = Self.places(bySizeOf: number) else { return nil }
    self.init(rawValue: UInt8(places / 3 + 1))
  }

  /// How many digits of a stated unit are parts of a second. It is 0 for `excel`, which counts days.
  @inline(__always) fileprivate var places: Int {
    self == .ticks ? 7 : isUnixTime ? 3 * (Int(rawValue) - 1) : 0
  }

  /// When it is zero, in seconds since 1970.
  fileprivate var origin: Int64 {
    switch self {
    case .apple: CalendarDay(year: 2001, month: 1, day: 1).secondsSince1970
    case .ticks: CalendarDay(year: 1, month: 1, day: 1).secondsSince1970
    case .excel: CalendarDay(year: 1899, month: 12, day: 30).secondsSince1970
    default: 0
    }
  }

  /// This unit, or for `auto` the one that it finds, if any.
  func resolved(for number: ExactDecimal) -> EpochUnit? {
    self == .auto ? places(in: number).flatMap { _ in EpochUnit(bySizeOf: number) } : self
  }
}

extension Moment {
  @inline(__always) private static var yearOne: Int64 { -62_135_596_800 }
  @inline(__always) private static var year10000: Int64 { 253_402_300_800 }

  /// Nil outside the years 1 to 9999, and if the unit is unknown.
  @inline(never) init?(epoch: ExactDecimal, in unit: EpochUnit) {
    guard unit != .excel else {
      self.init(excelDays: epoch)
      return
    }
    guard let unit = unit.resolved(for: epoch) else { return nil }
    self.init(epoch: epoch, places: unit.places, origin: unit.origin)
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
    precision = .zonedTime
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
    self.init(
      secondsSince1970: EpochUnit.excel.origin + wholeDays * Int64(secondsPerDay)
        + Int64(milliseconds / 1000),
      fraction: Fraction(nanoseconds: milliseconds % 1000 * 1_000_000))
    precision = .localTime
  }
}

// MARK: Writing an epoch

extension DateRules {
  /// The kind of date that an epoch in this unit stands for.
  var kindOfEpoch: DateKind { epochUnit == .excel ? .dateTimeLocal : .dateTime }

  /// Appends the date that a string spells as a JSON number in `epochUnit`, which is not `auto`.
  @inline(never) func appendEpoch(of text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> DateOutcome {
    var moment = Moment()
    let outcome = outcome(text, isNumber: false, as: kindOfEpoch, into: &moment)
    guard outcome.isSuccess else { return outcome }
    let start = out.count
    var seconds = moment.secondsSince1970 - epochUnit.origin
    var fraction = moment.fraction
    if epochUnit == .excel {
      guard seconds >= 61 * Int64(secondsPerDay) else { return .excelDayOutOfRange }
      // Ten places are enough to read the nearest millisecond back.
      let microseconds =
        seconds % Int64(secondsPerDay) * 1_000_000 + Int64(fraction.approximation * 1e6 + 0.5)
      try out.append(
        integer: seconds / Int64(secondsPerDay) * 10_000_000_000 + (microseconds * 100 + 432) / 864)
      try out.movePoint(ofNumberAt: start, by: -10)
    } else {
      if seconds < 0 {
        try out.append(ascii("-"))
        seconds = -seconds - Int64(min(fraction.count, 1))
        fraction.isComplement.toggle()
      }
      try out.append(integer: seconds)
      if fraction.count > 0 { try out.append(ascii(".")) }
      try fraction.append(to: &out)
      try out.movePoint(ofNumberAt: start, by: epochUnit.places)
    }
    out.trimFraction(ofNumberAt: start)
    return outcome
  }
}
