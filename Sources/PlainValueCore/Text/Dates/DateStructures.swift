// Dates that come as a small array or object.

/// The elements of `[2024,3,5,10,20,30,250000000]`, as Jackson writes a local date or time.
struct DateFields {
  /// The year, month, day, hour, minute, second and its fraction, clamped. Those not given are 0.
  private var values = SIMD8<Int32>.zero
  private var count = 0
  private var isSpoiled = false

  /// Adds the next element by its text. False, for good, once the array can be no date.
  mutating func append(_ text: Bytes) -> Bool {
    guard !isSpoiled, count < 7, let value = Int64(clampingInteger: text) else {
      isSpoiled = true
      return false
    }
    values[count] = Int32(clamping: value)
    count += 1
    return true
  }

  /// Whether there are seven integers, of which the first six are a real date and time.
  var isTimeWithNanoseconds: Bool { count == 7 && wholeSeconds != nil }

  var moment: Moment? { moment(in: .auto) }

  /// Jackson's seventh field is nanoseconds, and Joda's milliseconds. Below 1,000 only `unit` can tell.
  fileprivate func moment(in unit: EpochUnit) -> Moment? {
    guard var moment = wholeSeconds, (0..<1_000_000_000).contains(values[6]),
      !needsUnit || unit == .ms || unit == .ns
    else { return nil }
    moment.fraction = Fraction(nanoseconds: Int(values[6]) * (needsUnit && unit == .ms ? 1_000_000 : 1))
    return moment
  }

  fileprivate var needsUnit: Bool { (1..<1000).contains(values[6]) && wholeSeconds != nil }

  private var wholeSeconds: Moment? {
    guard !isSpoiled, (3..<6).allSatisfy({ values[$0] >= 0 }) else { return nil }
    let moment = Moment(
      date: CalendarDay(year: Int(values[0]), month: Int(values[1]), day: Int(values[2])),
      hour: Int(values[3]), minute: Int(values[4]), second: Int(values[5]),
      precision: count > 3 ? .localTime : .date)
    return moment.isPlausible ? moment : nil
  }
}

/// The members of `{"seconds":1709634030,"nanos":250000000}`, as Protocol Buffers and Firestore write them.
struct Timestamp {
  enum Field {
    case seconds, nanoseconds

    init?(named key: Bytes) {
      switch key.first == ascii("_") ? key.from(1) : key {
      case "seconds": self = .seconds
      case "nanos", "nanoseconds": self = .nanoseconds
      default: return nil
      }
    }
  }

  /// Nil unless both members are integers in range.
  let moment: Moment?

  /// Each is a number's text or a string's content, since 64-bit integers often come as strings.
  init(seconds: Bytes, nanoseconds: Bytes = "0") {
    guard let seconds = Int64(clampingInteger: seconds),
      let nanoseconds = Int64(clampingInteger: nanoseconds),
      (0..<1_000_000_000).contains(nanoseconds)
    else {
      moment = nil
      return
    }
    moment = Moment(secondsSince1970: seconds, fraction: Fraction(nanoseconds: Int(nanoseconds)))
  }
}

extension Int64 {
  /// Nil unless `text` is a JSON number whose value is whole.
  @inline(never) fileprivate init?(clampingInteger text: Bytes) {
    guard ExactDecimal.isValid(text), let number = ExactDecimal(text), number.isInteger else { return nil }
    self = number.clampedInt64
  }
}

extension DateRules {
  func convert(_ fields: DateFields, as kind: DateKind, to out: inout Buffer<UInt8>) throws(Fault)
    -> DateOutcome
  {
    let moment = fields.moment(in: epochUnit)
    if moment == nil, fields.needsUnit { return .needsFractionUnit }
    return try convert(structure: moment, as: kind, to: &out)
  }

  func convert(_ timestamp: Timestamp, as kind: DateKind, to out: inout Buffer<UInt8>) throws(Fault)
    -> DateOutcome
  {
    try convert(structure: timestamp.moment, as: kind, to: &out)
  }

  private func convert(structure: Moment?, as kind: DateKind, to out: inout Buffer<UInt8>) throws(Fault)
    -> DateOutcome
  {
    guard var moment = structure else { return .notADate }
    let outcome = fit(&moment, to: kind, as: .converted)
    if outcome.isSuccess { try moment.append(to: &out) }
    return outcome
  }

  /// Appends the value of MongoDB's `$date` in UTC: whole milliseconds, or ISO text that states a zone.
  /// False, with nothing appended, for anything else.
  static func appendUTC(_ text: Bytes, isMilliseconds: Bool, to out: inout Buffer<UInt8>) throws(Fault)
    -> Bool
  {
    var moment: Moment?
    if !isMilliseconds {
      moment = Moment(iso: text)
    } else if Int64(clampingInteger: text) != nil, let milliseconds = ExactDecimal(text) {
      moment = Moment(epoch: milliseconds, in: .ms)
    }
    guard let moment, moment.precision == .zonedTime else { return false }
    return try DateRules(convertsToUTC: true).append(moment, to: &out).isSuccess
  }
}
