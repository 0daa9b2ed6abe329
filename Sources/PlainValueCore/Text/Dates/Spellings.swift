// The spellings that are always read. Each reads the whole text, and gives only a plausible moment.
extension Moment {
  /// Whether `text` has a mark of one of the spellings of `init(iso:)` and `init(timestamp:)`.
  @inline(__always) static func mightBeSpelled(by text: Bytes) -> Bool {
    guard text.count >= 9 else { return false }
    if text[4] == ascii("-") { return text[7] == ascii("-") }
    if text[0] == ascii("/") { return text[5] == ascii("(") }
    // All the others have a clock near their end, and start with a weekday or a day.
    guard (shortestTimestamp...longestTimestamp).contains(text.count) else { return false }
    if text[0].isDigit { return text[1] == ascii(" ") || text[2] == ascii(" ") || text[2] == ascii("/") }
    return text[3] == ascii(",") || (text[3] == ascii(" ") && text[7] == ascii(" "))
  }

  @inline(__always) private static var shortestTimestamp: Int { Bytes("5 Mar 2024 10:20Z").count }
  @inline(__always) private static var longestTimestamp: Int {
    Bytes("Tue,  5 Mar 2024 10:20:30 +03:00").count + 1
  }

  /// `2024-03-05`, `2024-03-05T10:20:30.25+03:00` and their looser kin.
  @_transparent init?(iso text: Bytes) {
    guard text.count >= 10, let numbers = DigitWord.yearAndMonth.read(text.base) else { return nil }
    var cursor = DateCursor(text, at: 8)
    guard let day = cursor.number(digits: 2) else { return nil }
    let year = DigitWord.number(at: 0, in: numbers) &* 100 &+ DigitWord.number(at: 2, in: numbers)
    self.init(date: CalendarDay(year: year, month: DigitWord.number(at: 5, in: numbers), day: day))
    guard readOptionalTime(from: &cursor), isPlausible else { return nil }
  }

  /// What programs write besides ISO: mail and HTTP, Twitter, access logs and .NET. All state a zone.
  @_transparent init?(timestamp text: Bytes) {
    guard Self.mightBeSpelled(by: text) else { return nil }
    if text[0] == ascii("/") {
      guard let moment = Self.readDotNet(text) else { return nil }
      self = moment
      return
    }
    self.init()
    var cursor = DateCursor(text)
    let hasWeekday = !text[0].isDigit
    if hasWeekday, !cursor.skipWeekday(allowsFullName: false) { return nil }
    if hasWeekday, cursor.skip(" ") {
      guard readTwitter(from: &cursor) else { return nil }
    } else {
      if hasWeekday, !(cursor.skip(",") && cursor.skipSpaces()) { return nil }
      guard readMailOrLog(from: &cursor, allowsLog: !hasWeekday) else { return nil }
    }
    guard cursor.isAtEnd, isPlausible else { return nil }
  }

  /// What people write that cannot be misread: `2024/03/05`, `5 March 2024` and `March 5, 2024`,
  /// perhaps after a weekday and before a time.
  init?(written text: Bytes) {
    self.init()
    var cursor = DateCursor(text)
    if cursor.skipWeekday(allowsFullName: true) {
      _ = cursor.skip(",")
      guard cursor.skipSpaces() else { return nil }
    }
    if let year = cursor.number(digits: 4) {
      guard cursor.skip("/"), let month = cursor.number(1, 2), cursor.skip("/"), let day = cursor.number(1, 2)
      else { return nil }
      date = CalendarDay(year: year, month: month, day: day)
    } else {
      let dayFirst = cursor.number(1, 2)
      guard dayFirst == nil || cursor.skipSpaces(), let month = cursor.month(allowsFullName: true),
        let day = dayFirst ?? (cursor.skipSpaces() ? cursor.number(1, 2) : nil)
      else { return nil }
      _ = cursor.skip(",")
      guard cursor.skipSpaces(), let year = cursor.number(digits: 4) else { return nil }
      date = CalendarDay(year: year, month: month, day: day)
    }
    guard readOptionalTime(from: &cursor), isPlausible else { return nil }
  }

  /// Reads to the end: nothing, or a time as ISO has it.
  @_transparent private mutating func readOptionalTime(from cursor: inout DateCursor) -> Bool {
    if cursor.isAtEnd { return true }
    guard cursor.skip("T") || cursor.skip(" ") || cursor.skip("t"),
      cursor.clock(into: &self, allowsFraction: true)
    else { return false }
    return cursor.isAtEnd || (cursor.zone(into: &self) && cursor.isAtEnd)
  }

  /// `Mar 05 10:20:30 +0000 2024`
  @_transparent private mutating func readTwitter(from cursor: inout DateCursor) -> Bool {
    guard let month = cursor.month(allowsFullName: false), cursor.skipSpaces(), let day = cursor.number(1, 2),
      cursor.skip(" "), cursor.clock(into: &self, allowsFraction: false), cursor.zone(into: &self),
      cursor.skip(" "), let year = cursor.number(digits: 4)
    else { return false }
    date = CalendarDay(year: year, month: month, day: day)
    return true
  }

  /// `5 Mar 2024 10:20 +0300` or `05/Mar/2024:10:20:30 +0000`
  @_transparent private mutating func readMailOrLog(from cursor: inout DateCursor, allowsLog: Bool)
    -> Bool
  {
    guard let day = cursor.number(1, 2) else { return false }
    let isLog = allowsLog && cursor.next == ascii("/")
    guard cursor.skip(isLog ? "/" : " "), let month = cursor.month(allowsFullName: false),
      cursor.skip(isLog ? "/" : " "), let year = cursor.number(digits: 4), cursor.skip(isLog ? ":" : " ")
    else { return false }
    date = CalendarDay(year: year, month: month, day: day)
    return cursor.clock(into: &self, allowsFraction: false) && cursor.zone(into: &self)
  }

  /// `/Date(1709634030000+0300)/`: the number is in UTC, and the offset only says how to show it.
  private static func readDotNet(_ text: Bytes) -> Moment? {
    var cursor = DateCursor(text)
    guard cursor.skip(word: "/Date(") else { return nil }
    let start = cursor.index
    _ = cursor.skip("-")
    guard !cursor.skip(while: { $0.isDigit }).isEmpty,
      let milliseconds = ExactDecimal(text.slice(start, cursor.index)),
      let offset = cursor.next == ascii("+") || cursor.next == ascii("-") ? cursor.offset() : 0,
      cursor.skip(word: ")/"), cursor.isAtEnd,
      var moment = Moment(epoch: milliseconds, places: 3), moment.move(toOffset: offset)
    else { return nil }
    return moment
  }

  /// No zone is past -12:00, and few people live in those past -10:00.
  @inline(__always) var mightBeRangeOfHours: Bool { offset < -10 * 3600 }

  /// Whether what was read from `text` as an offset is more likely a closing time: `09:00-17:00`.
  @inline(__always) func isRangeOfHours(in text: Bytes) -> Bool {
    mightBeRangeOfHours && Self.isRangeOfHours(text, from: hour &* 3600 &+ minute &* 60, to: 0 &- offset)
  }

  @inline(never) private static func isRangeOfHours(_ text: Bytes, from start: Int, to end: Int) -> Bool {
    func isColon(at index: Int) -> Bool { text[orZero: index] == ascii(":") }
    let dash = (0..<text.count).first { text[$0] == ascii("-") && isColon(at: $0 - 3) && isColon(at: $0 + 3) }
    guard let dash else { return false }
    // In an access log a colon also parts the year from the hour.
    let hasSeconds = isColon(at: dash - 6) && !text[orZero: dash - 9].isDigit
    if hasSeconds { return false }
    return end > 12 * 3600 || (text[orZero: dash - 6] == ascii(" ") && end > start)
  }

  /// Whether `text` is `20240305`, perhaps followed by the hour, the minute and the second, in the
  /// years 1900 to 2099.
  static func isCompactDate(_ text: Bytes) -> Bool {
    var cursor = DateCursor(text)
    guard let year = cursor.number(digits: 4), let month = cursor.number(digits: 2),
      let day = cursor.number(digits: 2), (1900...2099).contains(year)
    else { return false }
    var moment = Moment(date: CalendarDay(year: year, month: month, day: day))
    moment.hour = cursor.number(digits: 2) ?? 0
    moment.minute = cursor.number(digits: 2) ?? 0
    moment.second = cursor.number(digits: 2) ?? 0
    return cursor.isAtEnd && moment.isPlausible
  }

  /// Whether `text` is a date in digits whose order only a pattern can tell: `03/05/2024`, `20240305`.
  static func needsPattern(_ text: Bytes) -> Bool {
    var cursor = DateCursor(text)
    let first = cursor.skip { $0.isDigit }.count
    if cursor.isAtEnd { return first == 8 }
    let separator = cursor.next
    guard cursor.skip("/") || cursor.skip(".") || cursor.skip("-") else { return false }
    let second = cursor.skip { $0.isDigit }.count
    guard (1...2).contains(second), cursor.skip(byte: separator) else { return false }
    let third = cursor.skip { $0.isDigit }.count
    guard cursor.isAtEnd || cursor.skip(" ") || cursor.skip("T") || cursor.skip(",") else { return false }
    guard first == 4 else { return (1...2).contains(first) && (third == 2 || third == 4) }
    // A built-in spelling that was not read names no real day, and no pattern would help.
    let isBuiltIn = separator == ascii("/") || (separator == ascii("-") && second == 2 && third == 2)
    return !isBuiltIn && (1...2).contains(third)
  }
}
