/// One of `dateFormats`: a pattern in the manner of C's `strptime`.
package struct DateFormat: BitwiseCopyable {
  private let pattern: Bytes
  /// Whether it reads RFC 3339 text as another time than that text says, as `%Y-%d-%m` does.
  private(set) var contradictsRFC3339 = false

  /// Borrows `pattern`, in which `problem(in:)` found nothing.
  package init(_ pattern: Bytes) {
    self.pattern = pattern
    // One sample of each form that we write, with a different value in every field.
    var samples = DateCursor(
      """
      2001-02-03 2001-02-03T04:05:06 2001-02-03T04:05:06Z 2001-02-03T04:05:06+08:00 \
      2001-02-03T04:05:06.7 2001-02-03T04:05:06.7Z 2001-02-03T04:05:06.7+08:00
      """)
    repeat {
      let sample = samples.skip { $0 != ascii(" ") }
      if let ours = read(sample), ours.clockSeconds != Moment(iso: sample)?.clockSeconds {
        contradictsRFC3339 = true
      }
    } while samples.skip(" ")
  }

  /// Whether it has `%b` or `%B`.
  var namesMonth: Bool {
    (0..<pattern.count).contains {
      pattern[$0] == ascii("%") && pattern[orZero: $0 + 1].lowercased == ascii("b")
    }
  }

  /// Why `pattern` is not valid, as the end of a sentence about it. `rewrites` says whether it is
  /// for `DateRules.rewrite`, whose output must read as itself; a schema's dates need not. A pattern
  /// that `isForOneValue` may name only a month or a year.
  package static func problem(in pattern: Bytes, rewrites: Bool = true, isForOneValue: Bool = false)
    -> StaticString?
  {
    var fields = Fields(rawValue: 0)
    var hasTwelveHourClock = false
    var index = 0
    while let distance = pattern.from(index).index(of: ascii("%")) {
      let letter = pattern[orZero: index + distance + 1]
      guard let field = Fields(directive: letter) else {
        return "a % must start one of %Y %y %m %d %b %B %a %A %H %I %p %M %S %f %z %%"
      }
      guard fields.rawValue & field.rawValue == 0 else { return "it gives one field twice" }
      fields.formUnion(field)
      if letter == ascii("I") { hasTwelveHourClock = true }
      index += distance + 2
    }
    if !(fields.contains(.year) && fields.contains(.month) && fields.contains(.day)) {
      guard isForOneValue else {
        return "it needs a year, a month and a day (only in \"x-date-formats\" may it name a month or a year)"
      }
      guard fields == .year || fields == Fields.year.union(.month) else {
        return "it needs a year, a month and a day; or else a year, perhaps a month, and no more"
      }
    }
    if hasTwelveHourClock, !fields.contains(.half) { return "%I needs %p; %H is the hour from 0 to 23" }
    if fields.contains(.minute) || fields.contains(.half), !fields.contains(.hour) {
      return "%M and %p need an hour"
    }
    if fields.contains(.second), !fields.contains(.minute) { return "%S needs %M" }
    if fields.contains(.fraction), !fields.contains(.second) { return "%f needs %S" }
    if rewrites, DateFormat(pattern).contradictsRFC3339 {
      return "it would misread RFC 3339 dates, so it can serve only a schema's dates (x-date-formats)"
    }
    return nil
  }

  /// False for most text that `read` would refuse at its first byte.
  @inline(__always) func mightMatch(_ text: Bytes) -> Bool {
    guard let first = text.first, pattern.count > 1 else { return false }
    guard pattern[0] == ascii("%") else {
      return first == pattern[0] || (first >= 0x80 && pattern[0] == ascii(" "))
    }
    // A month's name may start with a digit, as 3月 does.
    return first.isDigit == Self.isNumeric(directive: pattern[1]) || pattern[1].lowercased == ascii("b")
  }

  /// The plausible moment that the whole of `text` spells.
  func read(_ text: Bytes, monthNames: Table<MonthName> = .empty) -> Moment? {
    var moment = Moment(date: CalendarDay(year: 0, month: 1, day: 1))
    var cursor = DateCursor(text)
    var hasTwelveHourClock = false
    var isAfternoon: Bool?
    var index = 0
    while index < pattern.count {
      let byte = pattern[index]
      index += 1
      if byte == ascii(" ") {
        guard cursor.skipPatternSpace(before: pattern.from(index)) else { return nil }
        continue
      }
      guard byte == ascii("%") else {
        guard cursor.skip(byte: byte) else { return nil }
        continue
      }
      let letter = pattern[orZero: index]
      index += 1
      if letter == ascii("p") {
        isAfternoon = cursor.skip("P") || cursor.skip("p")
        guard isAfternoon == true || cursor.skip("A") || cursor.skip("a") else { return nil }
        guard cursor.skip("M") || cursor.skip("m") else { return nil }
        continue
      }
      if letter == ascii("I") { hasTwelveHourClock = true }
      let rest = pattern.from(min(index, pattern.count))
      guard Self.read(directive: letter, before: rest, monthNames, from: &cursor, into: &moment) else {
        return nil
      }
    }

    if hasTwelveHourClock {
      guard (1...12).contains(moment.hour) else { return nil }
      moment.hour = moment.hour % 12 + (isAfternoon == true ? 12 : 0)
    }
    if let isAfternoon, isAfternoon != (moment.hour >= 12) { return nil }
    return cursor.isAtEnd && moment.isPlausible ? moment : nil
  }

  @_transparent private static func read(
    directive letter: UInt8, before rest: Bytes, _ monthNames: Table<MonthName>,
    from cursor: inout DateCursor, into moment: inout Moment
  ) -> Bool {
    @inline(__always) func store<Value>(_ value: Value?, in field: inout Value) -> Bool {
      if let value { field = value }
      return value != nil
    }
    switch Unicode.Scalar(letter) {
    case "Y": return store(cursor.number(digits: 4), in: &moment.date.year)
    case "y":
      return store(cursor.number(digits: 2).map { $0 + ($0 < 69 ? 2000 : 1900) }, in: &moment.date.year)
    case "m": return store(cursor.oneOrTwoDigits(before: rest), in: &moment.date.month)
    case "b", "B": return store(cursor.month(among: monthNames), in: &moment.date.month)
    case "d": return store(cursor.oneOrTwoDigits(before: rest), in: &moment.date.day)
    case "a", "A": return cursor.skipWeekday(allowsFullName: true)
    case "H", "I":
      if moment.precision == .date { moment.precision = .localTime }
      return store(cursor.oneOrTwoDigits(before: rest), in: &moment.hour)
    case "M": return store(cursor.oneOrTwoDigits(before: rest), in: &moment.minute)
    case "S": return store(cursor.oneOrTwoDigits(before: rest), in: &moment.second)
    case "f": return store(cursor.fraction(), in: &moment.fraction)
    case "z": return cursor.zone(into: &moment)
    default: return cursor.skip("%")
    }
  }

  @inline(__always) fileprivate static func isNumeric(directive letter: UInt8) -> Bool {
    switch Unicode.Scalar(letter) {
    case "Y", "y", "m", "d", "H", "I", "M", "S", "f": true
    default: false
    }
  }
}

extension DateCursor {
  /// With nothing between two numbers, only their widths tell 2024-1-11 from 2024-11-1. So one digit
  /// will do only if none is before it, and the `rest` of the pattern wants none after it.
  @_transparent fileprivate mutating func oneOrTwoDigits(before rest: Bytes) -> Int? {
    if let number = number(digits: 2) { return number }
    return text[orZero: index &- 1].isDigit || Self.wantsDigit(rest) ? nil : number(digits: 1)
  }

  @inline(never) private static func wantsDigit(_ pattern: Bytes) -> Bool {
    pattern[orZero: 0].isDigit
      || (pattern.first == ascii("%") && DateFormat.isNumeric(directive: pattern[orZero: 1]))
  }

  /// Passes over one space or more, but leaves those that the `rest` of a pattern starts with.
  @inline(__always) fileprivate mutating func skipPatternSpace(before rest: Bytes) -> Bool {
    guard skipSpace() else { return false }
    if rest.first == ascii(" ") { return true }
    _ = skipSpaces()
    if next >= 0x80, rest.leadingLookAlike == nil { _ = skipAnySpaces() }
    return true
  }
}

/// The parts of a date that a pattern gives.
private struct Fields: OptionSet {
  let rawValue: UInt16

  static var year: Fields { Fields(rawValue: 1 << 0) }
  static var month: Fields { Fields(rawValue: 1 << 1) }
  static var day: Fields { Fields(rawValue: 1 << 2) }
  static var hour: Fields { Fields(rawValue: 1 << 3) }
  static var half: Fields { Fields(rawValue: 1 << 4) }
  static var minute: Fields { Fields(rawValue: 1 << 5) }
  static var second: Fields { Fields(rawValue: 1 << 6) }
  static var fraction: Fields { Fields(rawValue: 1 << 7) }
  static var zone: Fields { Fields(rawValue: 1 << 8) }
}

extension Fields {
  init?(directive letter: UInt8) {
    switch Unicode.Scalar(letter) {
    case "Y", "y": self = .year
    case "m", "b", "B": self = .month
    case "d": self = .day
    case "H", "I": self = .hour
    case "p": self = .half
    case "M": self = .minute
    case "S": self = .second
    case "f": self = .fraction
    case "z": self = .zone
    case "a", "A", "%": self.init(rawValue: 0)
    default: return nil
    }
  }
}
