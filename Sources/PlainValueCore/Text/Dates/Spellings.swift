// The spellings that programs write most. Each reads the whole text, and gives only a plausible moment.
extension Moment {
  /// Whether `text` starts as a built-in spelling of a time does. It may still have its escapes.
  @inline(__always) static func mightBeSpelled(by text: Bytes) -> Bool {
    isWorthALook(text) && (!text[0].isLetter || startsWithName(text))
  }

  /// The part of that test which takes no call.
  @inline(__always) static func isWorthALook(_ text: Bytes) -> Bool {
    @inline(__always) func mightBeSpace(_ byte: UInt8) -> Bool {
      Int8(bitPattern: byte) <= 0x20 || byte == .backslash
    }
    // No such spelling is shorter than `2024-3-5 1pm`, but for `/Date(0)/`. So a date with no time is ruled out
    // here.
    guard text.count >= 12 else { return text.count >= 9 && text[0] == ascii("/") }
    if text[0].isDigit {
      // Look for the separator that would follow a leading year, a leading day or a compact date.
      if text[4] == ascii("-") || text[4] == ascii("/") { return text[5].isDigit || text[5] == ascii("W") }
      return mightBeSpace(text[1]) || mightBeSpace(text[2]) || text[1] == ascii("/") || text[2] == ascii("/")
        || text[4] == ascii("W") || text[8] | 0x20 == ascii("t")
    }
    if text[0] == ascii("/") { return text[5] == ascii("(") }
    // A bit for each letter that the name of a month or weekday has in that place; `a` is bit 1.
    let letters =
      (0x0098_E452 as UInt32) &>> text[0] & (0x0025_812A as UInt32) &>> text[1] & (0x0275_52BC as UInt32)
      &>> text[2]
    return letters & 1 == 1 && text[0].isLetter
  }

  @inline(never) private static func startsWithName(_ text: Bytes) -> Bool {
    var cursor = DateCursor(text)
    return (cursor.skipWeekday(allowsFullName: true) || cursor.month(allowsFullName: true) != nil)
      && (!cursor.next.isLetter || cursor.next.lowercased == ascii("t"))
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
    guard text.count >= 9 else { return nil }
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

  @inline(__always) var isWestOfAllZones: Bool { offset < -12 * 3600 }
  @inline(__always) var mightBeSpan: Bool { offset <= 0 && second == 0 }

  /// Whether what was read from `text` as an offset may be a closing time, as in `09:00-10:00`. After a `T`,
  /// and if `isOneTime`, only an offset that no zone has may be.
  @inline(never) func mayBeSpan(in text: Bytes, isOneTime: Bool) -> Bool {
    guard mightBeSpan, precision == .zonedTime, isWestOfAllZones || !isOneTime,
      let dash = (1..<text.count).first(where: {
        text[$0] == ascii("-") && text[orZero: $0 + 3] == ascii(":")
      })
    else { return false }
    var end = dash
    if text[end - 1].lowercased == ascii("m") {
      while end > 0, !text[end - 1].isDigit { end -= 1 }
    }
    var start = end
    while text[orZero: start - 1].isDigit || text[orZero: start - 1] == ascii(":") { start -= 1 }
    let before = text[orZero: start - 1]
    // In an access log the time follows the year and a colon.
    let isLog = before == ascii("/")
    let digits = text.slice(start, end).count { $0.isDigit } - (isLog ? 4 : 0)
    guard (1...4).contains(digits), before != ascii("."), before != ascii(",") else { return false }
    return isWestOfAllZones || !(isLog || before.lowercased == ascii("t"))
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
