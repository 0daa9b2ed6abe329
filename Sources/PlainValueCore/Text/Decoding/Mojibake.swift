/// The code page that is Latin-1 but for the bytes 0x80 to 0x9F.
enum Windows1252 {
  /// The characters of those bytes. The five that it leaves out stay controls.
  private static var specials: SIMD32<UInt16> {
    SIMD32(
      0x20AC, 0x81, 0x201A, 0x192, 0x201E, 0x2026, 0x2020, 0x2021, 0x2C6, 0x2030, 0x160, 0x2039, 0x152, 0x8D,
      0x17D, 0x8F, 0x90, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014, 0x2DC, 0x2122, 0x161, 0x203A,
      0x153, 0x9D, 0x17E, 0x178)
  }

  /// `byte` is one of those.
  static func scalar(of byte: UInt8) -> UInt32 { UInt32(specials[Int(byte & 31)]) }

  /// The byte that stands for the character here or in Latin-1.
  @inline(__always) static func byte(of scalar: UInt32) -> UInt8? {
    scalar < 0x100 ? UInt8(truncatingIfNeeded: scalar) : specialByte(of: scalar)
  }

  @inline(never) private static func specialByte(of scalar: UInt32) -> UInt8? {
    let specials = specials
    return specials.indices.first { UInt32(specials[$0]) == scalar }.map { 0x80 + UInt8($0) }
  }
}

// UTF-8 that was read as Latin-1 or Windows-1252: `BjÃ¶rk`.
extension Bytes {
  /// Whether `decode: ["mojibake"]` changes the text.
  var isMojibake: Bool {
    // Each byte that leads a sequence has become a character from U+00C2 to U+00F4.
    guard index(of: 0xC3) != nil else { return false }
    var isSurelyGarbled = false
    var index = 0
    while index < count {
      guard self[index] >= 0x80 else {
        index &+= 1
        continue
      }
      guard let lead = skipGarbledSequence(at: &index) else { return false }
      // "NESCAFÉ®" and "Fuß…" are sound text that only happens to be UTF-8.
      if lead != 0xC9, lead != 0xDF { isSurelyGarbled = true }
    }
    return isSurelyGarbled
  }

  /// Passes the characters that stand for one sequence of UTF-8, and returns its first byte.
  private func skipGarbledSequence(at index: inout Int) -> UInt8? {
    var bytes = SIMD4<UInt8>.zero
    var length = 0
    repeat {
      guard index < count, let byte = Windows1252.byte(of: scalar(at: index).value) else { return nil }
      index += scalar(at: index).length
      bytes[length] = byte
      length += 1
    } while length < Swift.min((~bytes[0]).leadingZeroBitCount, 4)
    let isValid = withUnsafeBytes(of: bytes) {
      Bytes($0.baseAddress.unsafelyUnwrapped.assumingMemoryBound(to: UInt8.self), count: 4).sequence(at: 0)
        .isValid
    }
    return isValid ? bytes[0] : nil
  }
}

extension Buffer<UInt8> {
  /// Appends the text that was meant. False, with nothing appended, unless `text` is mojibake.
  mutating func append(ungarbling text: Bytes) throws(Fault) -> Bool {
    guard text.isMojibake else { return false }
    try reserve(extra: text.count)
    var index = 0
    while index < text.count {
      let (scalar, length) = text.scalar(at: index)
      appendUnchecked(Windows1252.byte(of: scalar).unsafelyUnwrapped)
      index &+= length
    }
    return true
  }
}
