// stem        myABBRKey_v2
// capitals    ..11111.....
// separators  .........1..
// starts      1.1...1...1.

/// What `Words` finds, for a short ASCII stem, as one bit a byte. It hardly branches on what the
/// bytes are, because the processor cannot predict that for keys that it has not seen.
struct ASCIIWords {
  private let stem: Bytes
  /// The stem, then zeros.
  private let block: ByteBlock
  private let capitals, lowercase, digits, separators: UInt64
  private var starts: UInt64 = 0

  /// Nil for a stem that is not made of words, and for any other that needs `Words`.
  @inline(__always) init?(_ stem: Bytes) {
    guard stem.count <= ByteBlock.size, stem[orZero: 0].isLetter else { return nil }
    (self.stem, block) = (stem, ByteBlock(padding: stem))
    capitals = block.within(ascii("A"), ascii("Z")).bits
    lowercase = block.within(ascii("a"), ascii("z")).bits
    digits = block.within(ascii("0"), ascii("9")).bits
    separators = (block.matching(ascii("_")) | block.matching(ascii("-")) | block.matching(ascii(" "))).bits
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
    try out.reserve(extra: 2 &* stem.count &+ ByteBlock.size)
    let letters = capitals | lowercase
    let text = style == .constant ? block.flippingCase(from: "a") : block.flippingCase(from: "A")
    if let separator = style.separator {
      write(text, capitalizing: 0, separator, before: starts & ~1, to: &out)
      return .settled
    }
    let initials = letters & (style == .pascal ? starts : starts & ~1)
    // Adding a run's lowest bit to it carries into the byte after the run.
    let betweenDigits = (separators &+ (separators & digits << 1)) & digits
    write(text, capitalizing: initials, ascii("_"), before: betweenDigits, to: &out)
    return initials & ~((letters & ~starts) >> 1) == 0 ? .settled : .unsettled
  }

  /// Stores a whole block for each word, and each possible separator, and steps past only what stays.
  @inline(__always) private func write(
    _ text: ByteBlock, capitalizing initials: UInt64, _ separator: UInt8, before marked: UInt64,
    to out: inout Buffer<UInt8>
  ) {
    let ends = starts | separators | 1 &<< stem.count
    var (end, rest) = (out.end, starts)
    withUnsafeBytes(of: (text, ByteBlock())) { padded in
      let bytes = padded.baseAddress.unsafelyUnwrapped.assumingMemoryBound(to: UInt8.self)
      while rest != 0 {
        let start = rest.trailingZeroBitCount
        end.pointee = separator
        end += Int(truncatingIfNeeded: marked &>> start & 1)
        ByteBlock(loading: bytes + start).store(to: end)
        end.pointee = bytes[start] ^ UInt8(truncatingIfNeeded: initials &>> start & 1) << 5
        end += (ends &>> start & ~1).trailingZeroBitCount
        rest &= rest &- 1
      }
    }
    out.count = end - out.base
  }
}
