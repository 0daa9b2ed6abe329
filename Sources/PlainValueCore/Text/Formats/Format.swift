/// The values of `format` that only judge a value. The date formats convert it too, and are `DateKind`s.
enum Format: UInt8, BitwiseCopyable {
  /// In the order of `Catalogue.Format`, which names them.
  case uuid, uri, uriReference, time, duration, email, hostname, ipv4, ipv6, int32, int64
  /// `duration` where `formats` is not stated. It refuses nothing, and only says what a number counts.
  case unenforcedDuration

  @inline(never) func accepts(_ text: Bytes) -> Bool {
    switch self {
    case .uuid: isUUID(text)
    case .uri: isURI(text)
    case .uriReference: isURIReference(text)
    case .time: isTimeOfDay(text)
    case .duration: isDuration(text)
    case .email: isEmailAddress(text)
    case .hostname: isHostname(text)
    case .ipv4: isIPv4(text)
    case .ipv6: isIPv6(text)
    case .int32, .int64, .unenforcedDuration: true
    }
  }

  @inline(never) func accepts(number text: Bytes) -> Bool {
    guard self == .int32 || self == .int64 else { return true }
    let least: Bytes = self == .int32 ? "-2147483648" : "-9223372036854775808"
    guard let number = ExactDecimal(text), number.isInteger,
      let bound = ExactDecimal(number.isNegative ? least : least.from(1))
    else { return false }
    return number.isNegative ? number.compare(to: bound) >= 0 : number.compare(to: bound) < 0
  }
}
