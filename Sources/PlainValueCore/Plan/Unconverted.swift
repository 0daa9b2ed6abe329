/// Why a value was left as it is, though a rule asked for its conversion.
enum Unconverted: UInt8, BitwiseCopyable {
  /// Under `dates: utc`, a time that has no zone.
  case noZone
  /// Under `dates`, a time like `09:00-10:00`, which may be a span.
  case offsetOrSpan
  /// Under `epochKeys`, a large number that is no epoch.
  case noEpoch
  /// A known wrapper with a content that cannot be read.
  case wrapper
  /// An object with a key that `keys` takes for an id or a locale.
  case idKey

  /// The rule that was not applied.
  var reason: Bytes {
    switch self {
    case .noZone, .offsetOrSpan: "dates"
    case .noEpoch: "epochKeys"
    case .wrapper: "wrappers"
    case .idKey: "keys"
    }
  }

  func message(found: Message) -> Message {
    switch self {
    case .noZone: "\(found) has no zone, and was not moved to UTC (set \"zone\" to say where it is)"
    case .offsetOrSpan:
      "\(found) may be a time with an offset or a span, and was left as it is (\"dateFormats\" can say which)"
    case .noEpoch: "\(found) was not read as an epoch (\"epochUnit\" says in which unit it counts)"
    case .wrapper: "this wrapper's content cannot be read, so it was left whole"
    case .idKey:
      "a key of this object looks like an id or a locale, and was left as it is (if all its keys are data, name it in \"keepKeys\")"
    }
  }
}
