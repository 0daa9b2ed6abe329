/// The values of `format` that only judge a string. The date formats convert it too, and are `DateKind`s.
enum Format: UInt8, BitwiseCopyable {
  case uuid, uri, uriReference, time, duration, email, hostname, ipv4, ipv6

  /// In the order of the cases.
  static var names: Vocabulary { "uuid uri uri-reference time duration email hostname ipv4 ipv6" }

  init?(named name: Bytes) {
    guard let index = Self.names.index(of: name) else { return nil }
    self.init(rawValue: UInt8(index))
  }

  var name: Bytes { Self.names.enumerated().first { $0.offset == rawValue }?.element ?? "" }

  /// A text in this format, for messages.
  var example: Bytes {
    switch self {
    case .uuid: "123e4567-e89b-12d3-a456-426614174000"
    case .uri: "https://example.com/a"
    case .uriReference: "../a?b"
    case .time: "10:20:30Z"
    case .duration: "P1DT12H"
    case .email: "me@example.com"
    case .hostname: "www.example.com"
    case .ipv4: "192.0.2.1"
    case .ipv6: "2001:db8::1"
    }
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
