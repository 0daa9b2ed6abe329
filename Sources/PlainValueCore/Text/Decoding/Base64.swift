extension Buffer<UInt8> {
  /// Appends the bytes that `text` spells in either alphabet of Base64, which may be wrapped in lines. False if
  /// it is no Base64.
  mutating func append(base64 text: Bytes) throws(Fault) -> Bool {
    try reserve(extra: text.count)
    var bits = 0
    var bitCount = 0
    var isPadded = false
    for byte in text where byte != ascii("\n") && byte != ascii("\r") {
      if byte == ascii("=") {
        isPadded = true
        continue
      }
      guard !isPadded, let value = byte.base64Value else { return false }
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

extension UInt8 {
  @inline(__always) fileprivate var base64Value: Int? {
    if isUppercase { return Int(self &- ascii("A")) }
    if isLowercase { return Int(self &- ascii("a")) &+ 26 }
    if isDigit { return Int(self &- ascii("0")) &+ 52 }
    if self == ascii("+") || self == ascii("-") { return 62 }
    return self == ascii("/") || self == ascii("_") ? 63 : nil
  }
}
