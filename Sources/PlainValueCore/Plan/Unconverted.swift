/// Why a value was left as it is, though a rule asked for its conversion.
enum Unconverted: UInt8, BitwiseCopyable {
  /// Under `dates: utc`, a time that has no zone.
  case noZone
  /// Under `dates`, a time like `09:00-10:00`, which may be a span.
  case offsetOrSpan
  /// Under `dates`, a time in a zone like `CST`, and one that would leave the years 1 to 9999.
  case abbreviatedZone, outOfRange
  /// A value that passes a check of its schema, which it would fail as the rule spells it.
  case checkedDate, checkedEpoch, checkedInteger
  /// Under `epochKeys`, a large number that is no epoch.
  case noEpoch
  /// A known wrapper with a content that cannot be read.
  case wrapper
  /// An object with a key that `keys` takes for an id or a locale.
  case idKey

  /// What the `dates` rule left undone, if anything.
  @inline(__always) init?(_ outcome: DateOutcome) {
    switch outcome {
    case .convertedWithoutZone: self = .noZone
    case .mayBeSpan: self = .offsetOrSpan
    case .abbreviatesZone: self = .abbreviatedZone
    case .outOfRange: self = .outOfRange
    default: return nil
    }
  }

  /// The rule that was not applied.
  var reason: Bytes {
    switch self {
    case .noZone, .offsetOrSpan, .abbreviatedZone, .outOfRange, .checkedDate: "dates"
    case .noEpoch, .checkedEpoch: "epochKeys"
    case .checkedInteger: "bigIntegers"
    case .wrapper: "wrappers"
    case .idKey: "keys"
    }
  }

  func message(found: Message) -> Message {
    switch self {
    case .noZone: "\(found) has no zone, and was not moved to UTC (set \"zone\" to say where it is)"
    case .offsetOrSpan:
      "\(found) may be a time with an offset or a span, and was left as it is (\"dateFormats\" can say which)"
    case .abbreviatedZone:
      "\(found) has a zone's name with several meanings, and was left as it is (put that name in a pattern of \"dateFormats\", and set \"zone\")"
    case .outOfRange: "\(found) is outside the years 1 to 9999 in UTC, and was left as it is"
    case .checkedDate, .checkedEpoch, .checkedInteger:
      "\(found) was left as it is, since it would fail its schema as \(quoting: reason) writes it"
    case .noEpoch:
      "\(found) was not read as an epoch (\"epochUnit\" says in which unit it counts, and \"dateFormats\" if it spells a date)"
    case .wrapper: "this wrapper's content cannot be read, so it was left whole"
    case .idKey:
      "a key of this object looks like an id or a locale, and was left as it is (if all its keys are data, name it in \"keepKeys\")"
    }
  }
}
