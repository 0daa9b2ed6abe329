// The bytes that stand between tokens, lines and records.

extension UInt8 {
  /// What starts each value under RFC 7464.
  @_transparent static var recordSeparator: UInt8 { 0x1E }

  @_transparent var isLineBreak: Bool { self == .newline || self == 0x0D }

  /// Whether a number or a literal in a stream ends before this byte.
  @inline(__always) var endsWord: Bool {
    self | 0x20 == ascii("{") || self | 0x20 == ascii("}") || self == ascii(",") || self == ascii(":")
      || self == ascii("/") || self == .quote || self == .recordSeparator || isBlank
  }
}

extension Bytes {
  /// The first index from `start` on that holds no white space.
  @inline(__always) func endOfBlanks(from start: Int) -> Int {
    var end = start
    while self[orZero: end].isBlank { end &+= 1 }
    return end
  }

  /// The length of the line break, as JSON5 has them, that this starts with; or 0.
  var lineBreakLength: Int {
    if hasPrefix("\r\n") { return 2 }
    if self[orZero: 0].isLineBreak { return 1 }
    return hasPrefix("\u{2028}") || hasPrefix("\u{2029}") ? 3 : 0
  }
}
