var secondsPerDay: Int { 86400 }

/// A day of the Gregorian calendar, which is taken to have always been in use.
struct CalendarDay: BitwiseCopyable, Equatable {
  var year = 0
  var month = 0
  var day = 0

  @inline(__always) var isLeapYear: Bool { year & 3 == 0 && (year % 100 != 0 || year & 15 == 0) }

  @inline(__always) var daysInMonth: Int {
    month == 2 ? (isLeapYear ? 29 : 28) : 30 &+ ((month &+ month >> 3) & 1)
  }

  /// Whether there is such a day in the years 1 to 9999.
  @inline(__always) var isReal: Bool {
    (1...9999).contains(year) && (1...12).contains(month) && day >= 1 && (day <= 28 || day <= daysInMonth)
  }

  @inline(__always) var next: CalendarDay {
    if day < daysInMonth { return CalendarDay(year: year, month: month, day: day &+ 1) }
    return CalendarDay(year: month == 12 ? year &+ 1 : year, month: month == 12 ? 1 : month &+ 1, day: 1)
  }

  @inline(__always) var previous: CalendarDay {
    if day > 1 { return CalendarDay(year: year, month: month, day: day &- 1) }
    var result = CalendarDay(year: month == 1 ? year &- 1 : year, month: month == 1 ? 12 : month &- 1)
    result.day = result.daysInMonth
    return result
  }
}

// Counting days is simplest with years that start in March, which puts the leap day last, and from
// March of the year -400, which keeps every number positive. From March on, five months are 153 days.
extension CalendarDay {
  private static var daysBefore1970: Int { 865_565 }

  private static func daysBefore(countedYear year: Int) -> Int {
    year * 365 + year / 4 - year / 100 + year / 400
  }

  /// `days` must fall in the years -399 to 14000, where the arithmetic fits 32 bits.
  init(daysSince1970 days: Int) {
    let count = days + Self.daysBefore1970
    var countedYear = (count + 2) * 400 / 146_097
    if Self.daysBefore(countedYear: countedYear) > count { countedYear -= 1 }
    let dayOfYear = count - Self.daysBefore(countedYear: countedYear)
    let monthsSinceMarch = (dayOfYear * 5 + 2) / 153
    year = countedYear - (monthsSinceMarch < 10 ? 400 : 399)
    month = monthsSinceMarch < 10 ? monthsSinceMarch + 3 : monthsSinceMarch - 9
    day = dayOfYear - (monthsSinceMarch * 153 + 2) / 5 + 1
  }

  var daysSince1970: Int {
    let monthsSinceMarch = month > 2 ? month - 3 : month + 9
    let dayOfYear = (monthsSinceMarch * 153 + 2) / 5 + day - 1
    return Self.daysBefore(countedYear: year + (month > 2 ? 400 : 399)) + dayOfYear - Self.daysBefore1970
  }

  /// When the day begins in UTC.
  var secondsSince1970: Int64 { Int64(daysSince1970) * Int64(secondsPerDay) }

  /// 0 for Sunday.
  var weekday: Int { (daysSince1970 + Self.daysBefore1970 + 3) % 7 }
}
