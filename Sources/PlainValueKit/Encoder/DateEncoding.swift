internal import Foundation
internal import PlainValueCore

extension PlainEncoder {
  /// How a `Date` is written. Text is in UTC and the Gregorian calendar, whatever the locale.
  public struct DateEncoding: Hashable, Sendable {
    enum Form: Hashable, Sendable {
      case iso8601
      case epoch(perSecond: Double)
      case pattern(String)
    }

    let form: Form

    /// RFC 3339, with the digits that it takes to read back the same `Date`.
    public static let iso8601 = Self(form: .iso8601)
    /// A number of seconds since 1970.
    public static let seconds = Self(form: .epoch(perSecond: 1))
    /// A number of milliseconds since 1970.
    public static let milliseconds = Self(form: .epoch(perSecond: 1000))

    /// Text in a pattern that ``Rules/dateFormats`` reads, such as `%Y-%m-%d`.
    public static func format(_ pattern: String) -> Self { Self(form: .pattern(pattern)) }

    func check() throws(EncodingError) {
      guard case .pattern(let pattern) = form else { return }
      let problem = pattern.withBytes { DateFormat.problem(in: $0, rewrites: false) }?.description
      guard let problem = problem ?? (pattern.contains("%") ? nil : "it has no field") else { return }
      throw .refusing(pattern, at: [], "the date format \(pattern.excerpt) is not valid: \(problem)")
    }
  }
}

extension Date {
  /// The 400 years after which the Gregorian calendar repeats.
  static var calendarCycle: TimeInterval { 146_097 * 86400 }

  /// Appends RFC 3339 in UTC. False, with nothing appended, outside the years 0 to 9999.
  func appendText(to out: inout Buffer<UInt8>, scratch: inout Buffer<UInt8>) throws -> Bool {
    var seconds = timeIntervalSinceReferenceDate
    guard seconds.isFinite else { return false }
    // The core's epochs start with the year 1, two days after `distantPast`.
    let isYearZero = (-63_145_526_400..<(-63_113_904_000)).contains(seconds)
    if isYearZero { seconds += Self.calendarCycle }
    let start = out.count
    scratch.removeAll()
    try scratch.append(shortest: seconds)
    guard try out.append(timeSince2001: scratch.bytes) else { return false }
    if isYearZero { out[start + 1] = UInt8(ascii: "0") }
    return true
  }

  /// This date in a valid pattern, from its `text` in RFC 3339. Nil if `%y` would read back another year.
  func spelled(in pattern: String, from text: String) -> String? {
    let fields = text.split { !$0.isNumber }.map(String.init)
    let numbers = fields.prefix(6).map { Int($0) ?? 0 }
    let days = Int((timeIntervalSinceReferenceDate / 86400).rounded(.down))
    let (month, weekday) = (Self.months[numbers[1] - 1], Self.weekdays[(days % 7 + 7) % 7])
    var spelled = ""
    var scalars = pattern.unicodeScalars[...]
    while let scalar = scalars.popFirst() {
      switch scalar == "%" ? scalars.popFirst() : nil {
      case "Y": spelled += fields[0]
      case "y":
        guard (1969...2068).contains(numbers[0]) else { return nil }
        spelled += fields[0].suffix(2)
      case "m": spelled += fields[1]
      case "b": spelled += month.prefix(3)
      case "B": spelled += month
      case "d": spelled += fields[2]
      case "a": spelled += weekday.prefix(3)
      case "A": spelled += weekday
      case "H": spelled += fields[3]
      case "I": spelled += String(101 + (numbers[3] + 11) % 12).dropFirst()
      case "p": spelled += numbers[3] < 12 ? "AM" : "PM"
      case "M": spelled += fields[4]
      case "S": spelled += fields[5]
      case "f": spelled += ((fields.dropFirst(6).first ?? "") + "000000").prefix(6)
      case "z": spelled += "+0000"
      default: spelled.unicodeScalars.append(scalar)
      }
    }
    return spelled
  }

  private static let months = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
    "November", "December",
  ]
  /// From that of 1 January 2001.
  private static let weekdays = [
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday",
  ]
}
