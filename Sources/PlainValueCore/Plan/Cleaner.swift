/// Scratch space for the work on keys and strings.
struct Cleaner: ~Copyable {
  private var decoded = Buffer<UInt8>()
  private var converted = Buffer<UInt8>()
  /// Whether the last key that was converted or written was left alone as an id or a locale.
  private(set) var hasSparedKey = false

  mutating func removeAll(keepingAtMost limit: Int) {
    decoded.removeAll(keepingAtMost: limit)
    converted.removeAll(keepingAtMost: limit)
  }

  /// Valid until the next string is decoded.
  @inline(__always) mutating func decode(_ token: StringToken) throws(Fault) -> Bytes {
    try token.decoded(in: &decoded)
  }

  /// Valid until the next key is converted or matched.
  mutating func convert(_ key: Bytes, to style: KeyStyle) throws(Fault) -> Bytes {
    hasSparedKey = false
    if style == .keep { return key }
    converted.removeAll()
    hasSparedKey = try style.convert(key, to: &converted)
    return converted.bytes
  }

  /// Valid until the next key is converted or matched.
  mutating func alikeForm(of key: Bytes) throws(Fault) -> Bytes {
    converted.removeAll()
    try appendAlikeForm(of: key, to: &converted)
    return converted.bytes
  }

  /// Appends `"key":`.
  @inline(__always) mutating func write(
    key: Bytes, isEncoded: Bool, as style: KeyStyle, to output: inout Buffer<UInt8>
  ) throws(Fault) {
    if isEncoded {
      try output.append(quoting: convert(key, to: style))
    } else {
      // Converting adds nothing that needs an escape.
      try output.append(.quote)
      hasSparedKey = try style.convert(key, to: &output)
      try output.append(.quote)
    }
    try output.append(ascii(":"))
  }

  mutating func isEpoch(_ key: Bytes, _ patterns: Table<KeyPattern>) throws(Fault) -> Bool {
    for pattern in patterns where try pattern.matches(key, scratch: &converted) { return true }
    return false
  }
}
