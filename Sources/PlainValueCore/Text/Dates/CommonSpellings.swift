/// Reads what mail, HTTP, JavaScript, Go, Java, ISO 8601 and English formatters write: a date, then a time,
/// then a zone. How the date is written decides what may follow it.
struct CommonSpellingReader {
  private(set) var moment = Moment()
  /// Whether the zone is only a name like `CST`, which is as likely China's or Cuba's. The moment lacks it.
  private(set) var abbreviatesZone = false
  private var cursor: DateCursor
  /// Whether the text is as RFC 5322 has it, so far.
  private var isMail = true
  private var hasSeconds = false

  init(_ text: Bytes) { cursor = DateCursor(text) }

  /// Whether the whole text spells a plausible moment.
  @inline(never) mutating func read() -> Bool { readAll() && moment.isPlausible }

  private mutating func readAll() -> Bool {
    let hasWeekday = cursor.skipWeekday(allowsFullName: true)
    if hasWeekday {
      let hasComma = cursor.skip(",")
      isMail = hasComma && cursor.index == 4
      guard skipSpaces() || hasComma else { return false }
    }
    switch cursor.rest.endOfDigits(from: 0) {
    case 0: return readMonthFirst(hasWeekday: hasWeekday)
    case 1, 2: return readDayFirst(hasWeekday: hasWeekday)
    default: return readYearFirst()
    }
  }

  /// `2024-3-5`, `2024/3/5`, `2024-W10-2`, `2024W102` or `20240305T1020`, and what follows.
  private mutating func readYearFirst() -> Bool {
    guard let year = cursor.number(digits: 4) else { return false }
    moment.date.year = year
    let separator = cursor.next
    let isExtended = cursor.skip("-") || cursor.skip("/")
    if separator != ascii("/"), cursor.skip("W") {
      guard let week = cursor.number(digits: 2), !isExtended || cursor.skip("-"),
        let weekday = cursor.number(digits: 1),
        let date = CalendarDay(isoYear: year, week: week, day: weekday)
      else { return false }
      moment.date = date
    } else {
      // Eight digits with no T after them are as likely a number, or a date in another order.
      guard let month = cursor.number(isExtended ? 1 : 2, 2), !isExtended || cursor.skip(byte: separator),
        let day = cursor.number(isExtended ? 1 : 2, 2), isExtended || cursor.next.lowercased == ascii("t")
      else { return false }
      moment.date.month = month
      moment.date.day = day
    }
    if cursor.isAtEnd || cursor.next == ascii("[") { return skipTags() }
    guard cursor.skip(anyCase: "t") ? readISOClock() : skipToTime() && readClock() else { return false }
    if cursor.next == ascii("[") { return skipTags() }
    let start = cursor.index
    guard readOptionalZone() else { return false }
    if cursor.isAtEnd { return true }
    let zone = cursor.text.slice(start, cursor.index)
    let isLikeGo = zone.count == Bytes(" -0800").count && zone[0] == ascii(" ")
    return isLikeGo && cursor.skip(" ") ? skipGoName() : skipZoneName() && skipTags()
  }

  /// `5 March 2024`, `5 Mar 24` as in old mail, or `06-Nov-94` as in old HTTP, and what follows.
  private mutating func readDayFirst(hasWeekday: Bool) -> Bool {
    guard readDay() else { return false }
    let hasDashes = cursor.skip("-")
    guard hasDashes ? hasWeekday : skipSpaces(), readMonth() else { return false }
    if hasDashes || cursor.skip(",") { isMail = false }
    guard hasDashes ? cursor.skip("-") : skipSpaces() else { return false }
    let start = cursor.index
    guard let year = cursor.number(2, 4) else { return false }
    switch cursor.index - start {
    case 4: moment.date.year = year
    // HTTP's short years are those of `%y`. Mail's turn at 50, and may have three digits.
    case 2: moment.date.year = year + (year < (hasDashes ? 69 : 50) ? 2000 : 1900)
    default:
      guard !hasDashes, (100...199).contains(year) else { return false }
      moment.date.year = year + 1900
    }
    let isYearWhole = cursor.index - start == 4
    if cursor.isAtEnd { return isYearWhole }
    guard skipToTime(), readClock(), (isMail && readMailZone()) || readOptionalZone() else {
      return false
    }
    // Only its zone shows that a text with a short year is one of those two, and so which number is the day.
    return (isYearWhole || moment.precision == .zonedTime) && skipComments()
  }

  /// `March 5, 2024`, JavaScript's `Mar 05 2024` or C's `Nov  6 08:49:37 1994`, and what follows.
  private mutating func readMonthFirst(hasWeekday: Bool) -> Bool {
    guard readMonth(), skipSpaces(), readDay() else { return false }
    _ = cursor.skip(",")
    guard skipSpaces() else { return false }
    let hasTimeFirst = hasWeekday && cursor.rest[orZero: 2] == ascii(":")
    if hasTimeFirst {
      guard cursor.clock(into: &moment, allowsFraction: true), skipSpaces(),
        !skipZoneAbbreviation() || skipSpaces()
      else { return false }
    }
    guard let year = cursor.number(digits: 4) else { return false }
    moment.date.year = year
    if hasTimeFirst || cursor.isAtEnd { return cursor.isAtEnd }
    return skipToTime() && readClock() && readOptionalZone() && skipComments()
  }

  private mutating func readDay() -> Bool {
    moment.date.day = cursor.number(1, 2) ?? 0
    return moment.date.day > 0
  }

  @inline(never) private mutating func readMonth() -> Bool {
    let start = cursor.index
    moment.date.month = cursor.month(allowsFullName: true) ?? 0
    // British formatters write "Sept".
    if moment.date.month == 9, cursor.index == start + 3 { _ = cursor.skip(anyCase: "t") }
    if cursor.index > start + 3 { isMail = false }
    return moment.date.month > 0
  }

  /// Spaces of any kind, and the white space of a folded mail header.
  @inline(never) private mutating func skipSpaces() -> Bool {
    let start = cursor.index
    while cursor.skipAnySpaces() || cursor.skip("\t") || cursor.skip(word: "\r\n ")
      || cursor.skip(word: "\r\n\t")
    {}
    return cursor.index > start
  }

  /// A space, perhaps after a comma or before "at"; or a `T`.
  @inline(never) private mutating func skipToTime() -> Bool {
    let start = cursor.index
    defer { if cursor.text.slice(start, cursor.index).contains(where: { !$0.isBlank }) { isMail = false } }
    if cursor.skip(anyCase: "t") { return true }
    _ = cursor.skip(",")
    return skipSpaces() && (!cursor.skip(anyCase: "at") || skipSpaces())
  }
}

// MARK: Times and zones

extension CommonSpellingReader {
  /// `10:20`, `10:20:30.5`, `1020` or `102030.5`.
  private mutating func readISOClock() -> Bool {
    guard let hour = cursor.number(digits: 2) else { return false }
    moment.hour = hour
    return readMinutesAndSeconds(withColons: cursor.next == ascii(":")) && rollOverEndOfDay()
  }

  /// `13:05`, `1:05:00 PM` or `1 pm`.
  @inline(never) private mutating func readClock() -> Bool {
    if cursor.rest[orZero: 2] != ascii(":") { isMail = false }
    guard let hour = cursor.number(1, 2) else { return false }
    moment.hour = hour
    moment.precision = .localTime
    let hasMinutes = cursor.next == ascii(":")
    if hasMinutes, !readMinutesAndSeconds(withColons: true) { return false }
    let end = cursor
    _ = skipSpaces()
    let isAfternoon = cursor.skip(anyCase: "pm")
    guard isAfternoon || cursor.skip(anyCase: "am") else {
      cursor = end
      return hasMinutes && rollOverEndOfDay()
    }
    isMail = false
    moment.hour = hour % 12 + (isAfternoon ? 12 : 0)
    return (1...12).contains(hour)
  }

  @inline(never) private mutating func readMinutesAndSeconds(withColons: Bool) -> Bool {
    guard !withColons || cursor.skip(":"), let minute = cursor.number(digits: 2) else { return false }
    moment.minute = minute
    moment.precision = .localTime
    guard withColons ? cursor.skip(":") : cursor.next.isDigit else { return true }
    guard let second = cursor.number(digits: 2) else { return false }
    moment.second = second
    hasSeconds = true
    guard cursor.skip(".") || cursor.skip(",") else { return true }
    guard let fraction = cursor.fraction() else { return false }
    moment.fraction = fraction
    isMail = false
    return true
  }

  /// Makes 24:00 the next day's midnight. False for any later time.
  private mutating func rollOverEndOfDay() -> Bool {
    guard moment.hour == 24 else { return true }
    moment.hour = 0
    guard moment.isMidnight, moment.date.isReal else { return false }
    moment.date = moment.date.next
    moment.endsDayBefore = true
    return true
  }

  /// Nothing at the end of the text; else a zone as ISO has it, JavaScript's `GMT+0100`, or an offset
  /// with seconds, which Java writes for times before standard time.
  @inline(never) private mutating func readOptionalZone() -> Bool {
    if cursor.isAtEnd { return true }
    if skipSpaces(), skipZoneAbbreviation() { return true }
    let isNamed = cursor.skip(word: "GMT") || cursor.skip(word: "UTC")
    let sign = cursor.next
    let hasSign = sign == ascii("+") || sign == ascii("-")
    guard var offset = isNamed && !hasSign ? 0 : readShortOffset(isNamed: isNamed) ?? cursor.offset()
    else { return false }
    if hasSign, cursor.text[cursor.index - 3] == ascii(":"), cursor.skip(":") {
      guard let seconds = cursor.number(digits: 2), seconds < 60 else { return false }
      offset += sign == ascii("-") ? -seconds : seconds
    }
    moment.offset = offset
    moment.precision = .zonedTime
    return true
  }

  /// An offset with one digit for its hours: `GMT+1`, `GMT+5:30` or, after seconds, `-5:00`.
  private mutating func readShortOffset(isNamed: Bool) -> Int? {
    var ahead = cursor
    let isWest = ahead.skip("-")
    guard isWest || ahead.skip("+"), let hours = ahead.number(digits: 1), !ahead.next.isDigit else {
      return nil
    }
    let hasMinutes = ahead.skip(":")
    guard isNamed || (hasSeconds && hasMinutes), let minutes = hasMinutes ? ahead.number(digits: 2) : 0,
      minutes < 60
    else { return nil }
    cursor = ahead
    return (hours * 3600 + minutes * 60) * (isWest ? -1 : 1)
  }

  /// `CST` or `AEDT`: three or four capitals, of which the last stands for "time".
  private mutating func skipZoneAbbreviation() -> Bool {
    var ahead = cursor
    let name = ahead.skip { $0.isUppercase }
    guard (3...4).contains(name.count), name.last == ascii("T"), name != "GMT" else { return false }
    cursor = ahead
    abbreviatesZone = true
    return true
  }

  /// One of the names that RFC 5322 defines.
  private mutating func readMailZone() -> Bool {
    let start = cursor
    _ = skipSpaces()
    let name = cursor.skip { $0.isLetter }
    let names: Vocabulary = "ut gmt edt est cdt cst mdt mst pdt pst"
    guard let place = names.enumerated().first(where: { name.equals(lowercase: $0.element) })?.offset,
      cursor.next != ascii("+"), cursor.next != ascii("-")
    else {
      cursor = start
      return false
    }
    let hoursWest: Bytes = "0045566778"
    moment.offset = -3600 * Int(hoursWest[place] & 15)
    moment.precision = .zonedTime
    return true
  }
}

// MARK: What follows a zone
// Each of these reads to the end of the text. The offset counts, so no name is looked up.

extension CommonSpellingReader {
  /// Nothing, or `(Central European Standard Time)`. As in mail, comments nest and have escapes.
  @inline(never) private mutating func skipComments() -> Bool {
    var depth = 0
    while !cursor.isAtEnd {
      if depth == 0 { _ = skipSpaces() }
      if cursor.skip("(") {
        depth += 1
      } else if depth == 0 {
        return false
      } else if cursor.skip(")") {
        depth -= 1
      } else {
        _ = cursor.skip("\\")
        _ = cursor.skip(byte: cursor.next)
      }
    }
    return depth == 0
  }

  /// `PST` or `+0545`, perhaps followed by the monotonic clock, ` m=+1.5`.
  private mutating func skipGoName() -> Bool {
    let name = cursor.skip { $0.isLetter || $0.isDigit || Bytes("+-:/_").contains($0) }
    // A zone's name has three characters or more. Passing over two, such as `PM` or `BC`, would change the
    // meaning.
    guard name.count > 2, !name[0].isLowercase, !name[0].isDigit else { return false }
    if cursor.isAtEnd { return true }
    return (cursor.skip(word: " m=+") || cursor.skip(word: " m=-")) && ExactDecimal.isValid(cursor.rest)
  }

  /// Nothing, or RFC 9557's `[Europe/Paris]`. An offset that is marked with `!` has to agree.
  private mutating func skipZoneName() -> Bool {
    var ahead = cursor
    guard ahead.skip("[") else { return true }
    let isCritical = ahead.skip("!")
    let name = ahead.skip { $0.isLetter || $0.isDigit || Bytes("+-:/_.~").contains($0) }
    guard !name.isEmpty, ahead.skip("]") else { return true }
    cursor = ahead
    return !isCritical || moment.offset == 0
      || (Zone(offset: name)?.firstOffset ?? moment.offset) == moment.offset
  }

  /// RFC 9557's tags, such as `[u-ca=iso8601]`. One that is marked with `!` must not be passed over unread.
  private mutating func skipTags() -> Bool {
    while cursor.skip("[") {
      let isCritical = cursor.skip("!")
      let key = cursor.skip { $0.isLowercase || $0.isDigit || $0 == ascii("-") || $0 == ascii("_") }
      guard !key.isEmpty, cursor.skip("=") else { return false }
      let value = cursor.skip { $0.isLetter || $0.isDigit || $0 == ascii("-") }
      let isOurs = key == "u-ca" && (value == "iso8601" || value == "gregory")
      guard !value.isEmpty, cursor.skip("]"), isOurs || !isCritical else { return false }
    }
    return cursor.isAtEnd
  }
}

extension CalendarDay {
  /// ISO 8601's weeks start with Monday, day 1, and belong to the year of their Thursday.
  fileprivate init?(isoYear year: Int, week: Int, day: Int) {
    let inFirstWeek = CalendarDay(year: year, month: 1, day: 4)
    let monday = inFirstWeek.daysSince1970 - (inFirstWeek.weekday + 6) % 7 + (week - 1) * 7
    guard (1...7).contains(day), CalendarDay(daysSince1970: monday + 3).year == year else { return nil }
    self.init(daysSince1970: monday + day - 1)
  }
}
