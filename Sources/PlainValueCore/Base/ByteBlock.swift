#if arch(x86_64) && !PLAINVALUE_PORTABLE
  internal import _Builtin_intrinsics.intel
#elseif arch(arm64) || (arch(wasm32) && hasFeature(Embedded))
  internal import CLanes
#endif

/// Thirty-two bytes, looked at together.
struct ByteBlock: BitwiseCopyable {
  @_transparent static var size: Int { 32 }

  private var low = SIMD16<Int8>.zero
  private var high = SIMD16<Int8>.zero

  @_transparent init() {}

  @_transparent init(loading bytes: UnsafePointer<UInt8>) {
    low = UnsafeRawPointer(bytes).loadUnaligned(as: SIMD16<Int8>.self)
    high = UnsafeRawPointer(bytes + 16).loadUnaligned(as: SIMD16<Int8>.self)
  }

  /// A text of up to a block, then zeros. No byte outside the text is read.
  @inline(__always) init(padding text: Bytes) {
    @inline(__always) func word(_ offset: Int) -> UInt64 {
      guard offset < text.count else { return 0 }
      let start = min(offset, text.count &- 8)
      let loaded = UnsafeRawPointer(text.base + start).loadUnaligned(as: UInt64.self)
      return (loaded.littleEndian &>> (8 &* (offset &- start))).littleEndian
    }
    if text.count >= 8 {
      low = unsafeBitCast(SIMD2(word(0), word(8)), to: SIMD16<Int8>.self)
      high = unsafeBitCast(SIMD2(word(16), word(24)), to: SIMD16<Int8>.self)
    } else {
      var short: UInt64 = 0
      for index in 0..<text.count { short |= UInt64(text[index]) &<< (8 &* index) }
      low = unsafeBitCast(SIMD2(short.littleEndian, 0), to: SIMD16<Int8>.self)
    }
  }

  /// The first block of a text of any length.
  @inline(__always) init(startOf text: Bytes) {
    self = text.count >= Self.size ? ByteBlock(loading: text.base) : ByteBlock(padding: text)
  }

  @_transparent func store(to bytes: UnsafeMutablePointer<UInt8>) {
    UnsafeMutableRawPointer(bytes).storeBytes(of: low, as: SIMD16<Int8>.self)
    UnsafeMutableRawPointer(bytes + 16).storeBytes(of: high, as: SIMD16<Int8>.self)
  }

  // Comparing a vector with a scalar compiles to a loop, so every operand is a vector.
  @_transparent private static func all(_ byte: UInt8) -> SIMD16<Int8> {
    SIMD16(repeating: Int8(bitPattern: byte))
  }

  @_transparent func matching(_ byte: UInt8) -> Lanes {
    Lanes(low: low .== Self.all(byte), high: high .== Self.all(byte))
  }

  @_transparent func matching(_ other: ByteBlock) -> Lanes {
    Lanes(low: low .== other.low, high: high .== other.high)
  }

  /// Compares as signed bytes, so the order is 0x80…0xFF, then 0x00…0x7F.
  @_transparent func signed(below byte: UInt8) -> Lanes {
    Lanes(low: low .< Self.all(byte), high: high .< Self.all(byte))
  }

  // On vectors `^` and `&` are loops over the lanes, which the optimizer does not always undo for
  // WebAssembly. On masks they are single instructions.
  @_transparent private static func mask(_ half: SIMD16<Int8>) -> Lanes.Half {
    unsafeBitCast(half, to: Lanes.Half.self)
  }

  @_transparent private func flipping(low lowBits: Lanes.Half, high highBits: Lanes.Half) -> ByteBlock {
    var flipped = self
    flipped.low = unsafeBitCast(Self.mask(low) .^ lowBits, to: SIMD16<Int8>.self)
    flipped.high = unsafeBitCast(Self.mask(high) .^ highBits, to: SIMD16<Int8>.self)
    return flipped
  }

  /// The bytes that end a run of plain ASCII text. Flipping a bit puts the quote next to the controls.
  @_transparent var textStops: Lanes {
    let bit = Self.mask(Self.all(2))
    return flipping(low: bit, high: bit).signed(below: 0x21) | matching(.backslash)
  }

  /// The bytes that a JSON string cannot hold as they are.
  @_transparent var escapedBytes: Lanes { matching(.quote) | matching(.backslash) | within(0, 0x1F) }

  @_transparent func within(_ first: UInt8, _ last: UInt8) -> Lanes {
    let (shift, limit) = (Self.all(0x80 &- first), Self.all(0x81 &+ last &- first))
    return Lanes(low: low &+ shift .< limit, high: high &+ shift .< limit)
  }

  /// Gives the 26 letters from `first` on the other case.
  @_transparent func flippingCase(from first: Unicode.Scalar) -> ByteBlock {
    let letters = within(ascii(first), ascii(first) &+ 25)
    let bit = Self.mask(Self.all(0x20))
    return flipping(low: letters.low .& bit, high: letters.high .& bit)
  }
}

/// A mask over the bytes of a block, as a comparison gives it.
struct Lanes {
  typealias Half = SIMDMask<SIMD16<Int8>>
  let low: Half
  let high: Half

  @_transparent static func | (left: Lanes, right: Lanes) -> Lanes {
    Lanes(low: left.low .| right.low, high: left.high .| right.high)
  }

  /// Bit n is set if byte n is chosen.
  @_transparent var bits: UInt64 {
    #if arch(arm64) || (arch(wasm32) && hasFeature(Embedded))
      UInt64(
        pv_lane_bits(unsafeBitCast(low, to: SIMD16<Int8>.self), unsafeBitCast(high, to: SIMD16<Int8>.self)))
    #else
      Self.bits(of: low) | Self.bits(of: high) &<< 16
    #endif
  }

  /// The first chosen byte, or 32.
  @_transparent var first: Int { (bits | 1 &<< 32).trailingZeroBitCount }

  @_transparent static func bits(of half: Half) -> UInt64 {
    #if arch(x86_64) && !PLAINVALUE_PORTABLE
      UInt64(UInt16(truncatingIfNeeded: _mm_movemask_epi8(unsafeBitCast(half, to: __m128i.self))))
    #else
      portableBits(of: half)
    #endif
  }

  /// The multiplication gathers each byte's top bit in the word's top byte.
  @_transparent static func portableBits(of half: Half) -> UInt64 {
    let words = unsafeBitCast(half, to: SIMD2<UInt64>.self)
    @inline(__always) func gather(_ word: UInt64) -> UInt64 {
      ((word.littleEndian & 0x8080_8080_8080_8080) &* 0x0002_0408_1020_4081) &>> 56
    }
    return gather(words[0]) | gather(words[1]) &<< 8
  }
}
