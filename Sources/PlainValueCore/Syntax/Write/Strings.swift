// Strings are written in one form, that of RFC 8785.
extension Buffer<UInt8> {
  /// Needs room for six bytes.
  @inline(__always) mutating func appendEscapedUnchecked(_ byte: UInt8) {
    guard byte < 0x20 || byte == .quote || byte == .backslash else { return appendUnchecked(byte) }
    let letter = byte < 0x20 ? Bytes("uuuuuuuubtnufruuuuuuuuuuuuuuuuuu")[Int(byte)] : byte
    appendUnchecked(.backslash)
    appendUnchecked(letter)
    guard letter == ascii("u") else { return }
    for digit in Bytes("00") { appendUnchecked(digit) }
    appendUnchecked((byte >> 4).hexDigit)
    appendUnchecked(byte.hexDigit)
  }

  /// Appends valid UTF-8 as a JSON string.
  package mutating func append(quoting text: Bytes) throws(Fault) {
    try reserve(extra: text.count + 8)
    appendUnchecked(.quote)
    var index = 0
    while index < text.count {
      let byte = text[index]
      index &+= 1
      if _slowPath(byte < 0x20 || byte == .quote || byte == .backslash) {
        try reserve(extra: text.count - index + 8)
        appendEscapedUnchecked(byte)
      } else {
        appendUnchecked(byte)
      }
    }
    appendUnchecked(.quote)
  }

  @inline(__always) mutating func append(_ token: StringToken) throws(Fault) {
    guard token.traits.contains(.respelled) else { return try append(token.bytes) }
    try append(.quote)
    try token.transcribe(to: &self, escaping: true)
    try append(.quote)
  }

  /// Ends a container in which every item is followed by a comma.
  @inline(__always) mutating func closeContainer(_ bracket: UInt8) throws(Fault) {
    if last == ascii(",") { last = bracket } else { try append(bracket) }
  }

  /// Puts a NUL after the text, without counting it.
  @inline(__always) mutating func terminate() throws(Fault) {
    try reserve(extra: 1)
    end.pointee = 0
  }
}
