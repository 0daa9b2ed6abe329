/// The values of `format` that only judge a string. The date formats convert it too, and are `DateKind`s.
enum Format: UInt8, BitwiseCopyable {
  case uuid, uri, uriReference, time, duration, email, hostname, ipv4, ipv6

  /// In the order of the cases.
  static var names: Vocabulary { "uuid uri uri-reference time duration email hostname ipv4 ipv6" }

  init?(named name: Bytes) {
    guard let index = Self.names.index(of: name) else { return nil }
    self.init(rawValue: UInt8(index))
  }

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
    }
  }
}
