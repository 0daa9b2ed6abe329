// stem        myABBRKey_v2
// capitals    ..11111.....
// separators  .........1..
// starts      1.1...1...1.

/// What `Words` finds, for a short ASCII stem, as one bit a byte. It hardly branches on what the
/// bytes are, because the processor cannot predict that for keys that it has not seen.
struct ASCIIWords {
  private let stem: Bytes
  private var capitals: UInt64 = 0
  private var lowercase: UInt64 = 0
  private var digits: UInt64 = 0
  private var separators: UInt64 = 0
  private var starts: UInt64 = 0

  /// Nil for a stem that is not made of words, and for any other that needs `Words`.
  @inline(__always) init?(_ stem: Bytes) {
    guard stem.count < 64, stem[orZero: 0].isLetter else { return nil }
    self.stem = stem
    var offset = 0
    repeat {
      let lanes = KeyWord(stem, at: offset)
      guard lanes.isASCII else { return nil }
      capitals |= KeyWord.bits(lanes.within("A", "Z")) &<< offset
      lowercase |= KeyWord.bits(lanes.within("a", "z")) &<< offset
      digits |= KeyWord.bits(lanes.within("0", "9")) &<< offset
      separators |=
        KeyWord.bits(lanes.within("_", "_") | lanes.within("-", "-") | lanes.within(" ", " ")) &<< offset
      offset &+= 8
    } while offset < stem.count
    let all: UInt64 = 1 &<< stem.count &- 1
    guard capitals | lowercase | digits | separators == all, separators <= all >> 1 else { return nil }

    starts = 1 | separators << 1 & ~separators
    if lowercase == 0 { return }
    // Only a capital after a digit can hang on lower case elsewhere in its chunk: `B2B_id`, `b2B_ID`.
    if separators != 0, capitals & digits << 1 & ~(lowercase >> 1) != 0 { return nil }
    starts |= capitals & ~(capitals << 1)
    var lastCapitals = capitals & capitals << 1 & lowercase >> 1
    while lastCapitals != 0 {
      let index = lastCapitals.trailingZeroBitCount
      if stem[index &+ 1] != ascii("s") || stem[orZero: index &+ 2].isLowercase { starts |= 1 &<< index }
      lastCapitals &= lastCapitals &- 1
    }
  }

  @inline(__always) func join(as style: KeyStyle, to out: inout Buffer<UInt8>) throws(Fault) -> Joined {
    try out.reserve(extra: 2 &* stem.count)
    let letters = capitals | lowercase
    if let separator = style.separator {
      write(flipping: style == .constant ? lowercase : capitals, separator, before: starts & ~1, to: &out)
      return .settled
    }
    let initials = letters & (style == .pascal ? starts : starts & ~1)
    // Adding a run's lowest bit to it carries into the byte after the run.
    let betweenDigits = (separators &+ (separators & digits << 1)) & digits
    write(flipping: capitals ^ initials, ascii("_"), before: betweenDigits, to: &out)
    return initials & ~((letters & ~starts) >> 1) == 0 ? .settled : .unsettled
  }

  /// Stores each byte and each possible separator, and steps past only those that stay.
  @inline(__always) private func write(
    flipping: UInt64, _ separator: UInt8, before marked: UInt64, to out: inout Buffer<UInt8>
  ) {
    var (flipped, marked, kept) = (flipping, marked, ~separators)
    var end = out.end
    for byte in stem {
      end.pointee = separator
      end += Int(truncatingIfNeeded: marked & 1)
      end.pointee = byte ^ UInt8(truncatingIfNeeded: flipped & 1) << 5
      end += Int(truncatingIfNeeded: kept & 1)
      (flipped, marked, kept) = (flipped >> 1, marked >> 1, kept >> 1)
    }
    out.count = end - out.base
  }
}

/// Eight bytes in one integer, the first lowest, with zeros past the end of the text.
private struct KeyWord {
  private var value: UInt64 = 0
  private static var ones: UInt64 { 0x0101_0101_0101_0101 }
  private static var tops: UInt64 { 0x8080_8080_8080_8080 }

  @inline(__always) init(_ text: Bytes, at offset: Int) {
    if text.count >= 8 {
      let start = min(offset, text.count &- 8)
      let loaded = UnsafeRawPointer(text.base + start).loadUnaligned(as: UInt64.self)
      value = UInt64(littleEndian: loaded) &>> (8 &* (offset &- start))
    } else {
      for index in 0..<text.count { value |= UInt64(text[index]) &<< (8 &* index) }
    }
  }

  @inline(__always) var isASCII: Bool { value & Self.tops == 0 }

  /// Sets the top bit of each ASCII lane in the range. The other bits mean nothing.
  @inline(__always) func within(_ low: Unicode.Scalar, _ high: Unicode.Scalar) -> UInt64 {
    (value &+ Self.ones &* UInt64(0x80 - low.value)) & ~(value &+ Self.ones &* UInt64(0x7F - high.value))
  }

  /// Gathers the lanes' top bits into one byte.
  @inline(__always) static func bits(_ lanes: UInt64) -> UInt64 {
    ((lanes & tops) &* 0x0002_0408_1020_4081) >> 56
  }
}
