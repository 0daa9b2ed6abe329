extension Buffer<UInt8> {
  /// Appends the bytes that `text` spells in Base64, which may be wrapped in lines. False if it is no Base64.
  mutating func append(base64 text: Bytes) throws(Fault) -> Bool {
    let alphabet: Bytes = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    try reserve(extra: text.count)
    var bits = 0
    var bitCount = 0
    var isPadded = false
    for byte in text where byte != ascii("\n") && byte != ascii("\r") {
      if byte == ascii("=") {
        isPadded = true
        continue
      }
      guard !isPadded, let value = alphabet.index(of: byte) else { return false }
      bits = (bits & 0xFF) << 6 | value
      bitCount += 6
      if bitCount >= 8 {
        bitCount -= 8
        appendUnchecked(UInt8(truncatingIfNeeded: bits >> bitCount))
      }
    }
    return bitCount < 6
  }
}
