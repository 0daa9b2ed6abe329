/// When summer time starts and ends each year, from a POSIX TZ string: `CET-1CEST,M3.5.0,M10.5.0/3`.
/// Summer time may be behind standard time, as in Dublin, and may span the new year.
struct YearlyRule: BitwiseCopyable {
  private let standard: Int
  private let summer: Int
  private let start: YearlyTime
  private let end: YearlyTime

  /// Reads what follows the standard name and offset, to the end.
  init?(standard: Int, rest cursor: inout DateCursor) {
    guard let summer = cursor.posixOffset(default: standard + 3600), let start = YearlyTime(&cursor),
      let end = YearlyTime(&cursor), cursor.isAtEnd
    else { return nil }
    self.standard = standard
    self.summer = summer
    self.start = start
    self.end = end
  }

  func changes(in year: Int) -> (start: Zone.Change, end: Zone.Change) {
    let ahead = max(standard, summer)
    return (
      Zone.Change(clock: start.clock(in: year) + Int64(ahead - standard), offset: summer),
      Zone.Change(clock: end.clock(in: year) + Int64(ahead - summer), offset: standard)
    )
  }
}

private struct YearlyTime: BitwiseCopyable {
  private enum Day: BitwiseCopyable {
    /// `M3.5.0`. Week 5 is the last, and weekday 0 is Sunday.
    case inMonth(Int, week: Int, weekday: Int)
    /// `J60`: from 1, never counting 29 February.
    case ofCommonYear(Int)
    /// `59`: from 0.
    case ofYear(Int)
  }

  private let day: Day
  /// Since that day's midnight; it may be negative, or days long.
  private let seconds: Int

  /// Reads a comma, a day and perhaps a time.
  init?(_ cursor: inout DateCursor) {
    guard cursor.skip(",") else { return nil }
    if cursor.skip("M") {
      guard let month = cursor.number(1, 2), (1...12).contains(month), cursor.skip("."),
        let week = cursor.number(digits: 1), (1...5).contains(week), cursor.skip("."),
        let weekday = cursor.number(digits: 1), weekday < 7
      else { return nil }
      day = .inMonth(month, week: week, weekday: weekday)
    } else {
      let isCommon = cursor.skip("J")
      guard let number = cursor.number(1, 3), number <= 365, number > 0 || !isCommon else { return nil }
      day = isCommon ? .ofCommonYear(number) : .ofYear(number)
    }
    guard let seconds = cursor.skip("/") ? cursor.posixDuration() : 2 * 3600 else { return nil }
    self.seconds = seconds
  }

  /// What the clock shows just as it is changed, in seconds since 1970.
  func clock(in year: Int) -> Int64 {
    var first = CalendarDay(year: year, month: 1, day: 1)
    var days: Int
    switch day {
    case .inMonth(let month, let week, let weekday):
      first.month = month
      days = (weekday + 7 - first.weekday) % 7 + (week - 1) * 7
      if days >= first.daysInMonth { days -= 7 }
    case .ofCommonYear(let number): days = number >= 60 && first.isLeapYear ? number : number - 1
    case .ofYear(let number): days = number
    }
    return first.secondsSince1970 + Int64(days * secondsPerDay + seconds)
  }
}

extension DateCursor {
  /// Reads a name and its offset, `CET-1` or `<+03>-3`, as seconds east: POSIX counts west.
  mutating func posixOffset(default fallback: Int? = nil) -> Int? {
    if skip("<") {
      guard !skip(while: { $0 != ascii(">") }).isEmpty, skip(">") else { return nil }
    } else if skip(while: { $0.isLetter }).isEmpty {
      return nil
    }
    guard let offset = next == ascii(",") ? fallback : posixDuration().map({ -$0 }) else { return nil }
    return offset.magnitude < secondsPerDay ? offset : nil
  }

  /// `2`, `-1` or `2:45:30`, up to a week, in seconds.
  fileprivate mutating func posixDuration() -> Int? {
    let isNegative = !skip("+") && skip("-")
    guard let hours = number(1, 3), hours < 168, let minutes = skip(":") ? number(1, 2) : 0, minutes < 60,
      let seconds = skip(":") ? number(1, 2) : 0, seconds < 60
    else { return nil }
    return (hours * 3600 + minutes * 60 + seconds) * (isNegative ? -1 : 1)
  }
}
