/// A date as it was written: what the calendar and the clock showed, and perhaps where.
package struct Moment: BitwiseCopyable {
  /// How much was stated. The rest is zero.
  enum Precision: UInt8 { case date, localTime, zonedTime }

  var date = CalendarDay()
  var hour = 0
  var minute = 0
  /// 60 for a leap second.
  var second = 0
  var fraction = Fraction()
  /// Seconds east of UTC, less than a day either way.
  var offset = 0
  var precision = Precision.date
  /// Whether this midnight was written as 24:00 of the day before.
  var endsDayBefore = false

  /// Whether each field is in range. Whether second 60 is real depends on the offset, which may come later.
  @inline(__always) var isPlausible: Bool { date.isReal && hour < 24 && minute < 60 && second <= 60 }

  @inline(__always) var hasFalseLeapSecond: Bool {
    second == 60 && (precision != .zonedTime || (secondOfDay &- offset) % secondsPerDay != 0)
  }

  var isMidnight: Bool { secondOfDay == 0 && fraction.count == 0 }

  @inline(__always) private var secondOfDay: Int { hour &* 3600 &+ minute &* 60 &+ second }

  /// The seconds since 1970 if the clock were in UTC. A leap second counts as the one after it.
  var clockSeconds: Int64 { date.secondsSince1970 + Int64(secondOfDay) }
  /// The whole seconds of its instant, if it states a zone.
  var secondsSince1970: Int64 { clockSeconds - Int64(offset) }

  @inline(__always) mutating func setClock(secondOfDay: Int) {
    let seconds = UInt32(truncatingIfNeeded: secondOfDay)
    hour = Int(seconds / 3600)
    minute = Int(seconds / 60 % 60)
    second = Int(seconds % 60)
  }

  /// Says that a time with no zone, or a date's midnight, was read in `zone`.
  @inline(__always) mutating func place(in zone: Zone) {
    offset = zone.fixedOffset ?? zone.offset(atClock: clockSeconds - (second == 60 ? 1 : 0), year: date.year)
    precision = .zonedTime
  }

  /// Shows the same instant at another offset, one of the two being 0. False if that leaves the
  /// years 1 to 9999.
  @_transparent mutating func move(toOffset target: Int) -> Bool {
    let leap = second == 60 ? 1 : 0
    var seconds = secondOfDay &- leap &- offset &+ target
    if seconds < 0 {
      seconds &+= secondsPerDay
      date = date.previous
    } else if seconds >= secondsPerDay {
      seconds &-= secondsPerDay
      date = date.next
    }
    setClock(secondOfDay: seconds)
    second &+= leap
    offset = target
    return (1...9999).contains(date.year)
  }

  /// Appends as much as was stated, as RFC 3339. The offset is whole minutes.
  @_transparent func append(to out: inout Buffer<UInt8>) throws(Fault) {
    try out.reserve(extra: 26 &+ fraction.count)
    let text = out.end
    @inline(__always) func write(_ number: Int, at index: Int) {
      let value = UInt8(truncatingIfNeeded: number)
      text[index] = ascii("0") &+ value / 10
      text[index &+ 1] = ascii("0") &+ value % 10
    }

    let year = UInt32(truncatingIfNeeded: date.year)
    DigitWord.yearAndMonth.write(
      UInt64(year / 100 | (year % 100) << 16) | DigitWord.placing(date.month, at: 5), to: text)
    write(date.day, at: 8)
    if precision == .date {
      out.count &+= 10
      return
    }

    text[10] = ascii("T")
    DigitWord.clock.write(
      DigitWord.placing(hour, at: 0) | DigitWord.placing(minute, at: 3) | DigitWord.placing(second, at: 6),
      to: text + 11)
    var length = 19
    if fraction.count > 0 {
      text[19] = ascii(".")
      fraction.write(to: text + 20)
      length = 20 &+ fraction.count
    }
    if offset != 0 {
      let minutes = UInt32(truncatingIfNeeded: offset.magnitude) / 60
      text[length] = offset < 0 ? ascii("-") : ascii("+")
      write(Int(minutes / 60), at: length &+ 1)
      text[length &+ 3] = ascii(":")
      write(Int(minutes % 60), at: length &+ 4)
      length &+= 6
    } else if precision == .zonedTime {
      text[length] = ascii("Z")
      length &+= 1
    }
    out.count &+= length
  }
}
