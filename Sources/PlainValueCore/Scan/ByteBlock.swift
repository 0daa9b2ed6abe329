#if arch(x86_64) && !PLAINVALUE_PORTABLE
  internal import _Builtin_intrinsics.intel
#endif

/// Thirty-two bytes, looked at together.
struct ByteBlock: BitwiseCopyable {
  @inline(__always) static var size: Int { 32 }

  private var low = SIMD16<Int8>.zero
  private var high = SIMD16<Int8>.zero

  @inline(__always) init() {}

  @inline(__always) init(loading bytes: UnsafePointer<UInt8>) {
    low = UnsafeRawPointer(bytes).loadUnaligned(as: SIMD16<Int8>.self)
    high = UnsafeRawPointer(bytes + 16).loadUnaligned(as: SIMD16<Int8>.self)
  }

  @inline(__always) func store(to bytes: UnsafeMutablePointer<UInt8>) {
    UnsafeMutableRawPointer(bytes).storeBytes(of: low, as: SIMD16<Int8>.self)
    UnsafeMutableRawPointer(bytes + 16).storeBytes(of: high, as: SIMD16<Int8>.self)
  }

  // Comparing a vector with a scalar compiles to a loop, so every operand is a vector.
  @inline(__always) private static func all(_ byte: UInt8) -> SIMD16<Int8> {
    SIMD16(repeating: Int8(bitPattern: byte))
  }

  @inline(__always) func matching(_ byte: UInt8) -> Lanes {
    Lanes(low: low .== Self.all(byte), high: high .== Self.all(byte))
  }

  @inline(__always) func matching(_ other: ByteBlock) -> Lanes {
    Lanes(low: low .== other.low, high: high .== other.high)
  }

  /// Compares as signed bytes, so the order is 0x80…0xFF, then 0x00…0x7F.
  @inline(__always) func signed(below byte: UInt8) -> Lanes {
    Lanes(low: low .< Self.all(byte), high: high .< Self.all(byte))
  }

  @inline(__always) func within(_ first: UInt8, _ last: UInt8) -> Lanes {
    let (shift, limit) = (Self.all(0x80 &- first), Self.all(0x81 &+ last &- first))
    return Lanes(low: low &+ shift .< limit, high: high &+ shift .< limit)
  }
}

/// A choice among the bytes of a block.
struct Lanes {
  typealias Half = SIMDMask<SIMD16<Int8>>
  let low: Half
  let high: Half

  @inline(__always) static func | (left: Lanes, right: Lanes) -> Lanes {
    Lanes(low: left.low .| right.low, high: left.high .| right.high)
  }

  /// Bit n is set if byte n is chosen.
  @inline(__always) var bits: UInt64 { Self.bits(of: low) | Self.bits(of: high) &<< 16 }

  /// The first chosen byte, or 32.
  @inline(__always) var first: Int { (bits | 1 &<< 32).trailingZeroBitCount }

  @inline(__always) static func bits(of half: Half) -> UInt64 {
    #if arch(x86_64) && !PLAINVALUE_PORTABLE
      UInt64(UInt16(truncatingIfNeeded: _mm_movemask_epi8(unsafeBitCast(half, to: __m128i.self))))
    #else
      portableBits(of: half)
    #endif
  }

  /// The multiplication gathers each byte's top bit in the word's top byte.
  @inline(__always) static func portableBits(of half: Half) -> UInt64 {
    let words = unsafeBitCast(half, to: SIMD2<UInt64>.self)
    @inline(__always) func gather(_ word: UInt64) -> UInt64 {
      ((word.littleEndian & 0x8080_8080_8080_8080) &* 0x0002_0408_1020_4081) &>> 56
    }
    return gather(words[0]) | gather(words[1]) &<< 8
  }
}
