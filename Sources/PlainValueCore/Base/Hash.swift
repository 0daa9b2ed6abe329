internal import CLibc

/// A keyed hash. The key differs from handle to handle, so input cannot be built to collide;
/// no result depends on it.
struct HashKey: BitwiseCopyable {
  private var first: UInt64
  private var second: UInt64

  /// A key from the clock and from where the stack lies.
  init() {
    var ticks = pv_clock_ticks()
    let address = withUnsafeMutablePointer(to: &ticks) { UInt64(UInt(bitPattern: $0)) }
    first = Self.fold(ticks ^ 0x9E37_79B9_7F4A_7C15, address ^ 0xD1B5_4A32_D192_ED03)
    second = Self.fold(first, 0xBF58_476D_1CE4_E5B9)
  }

  @inline(__always) private static func fold(_ left: UInt64, _ right: UInt64) -> UInt64 {
    let product = left.multipliedFullWidth(by: right)
    return product.high ^ product.low
  }

  /// Texts with different `context`s hash apart.
  @inline(__always) func hash(_ text: Bytes, context: Int = 0) -> UInt64 {
    let start = UnsafeRawPointer(text.base)
    let count = text.count
    @inline(__always) func word(_ offset: Int) -> UInt64 { (start + offset).loadUnaligned(as: UInt64.self) }
    @inline(__always) func half(_ offset: Int) -> UInt64 {
      UInt64((start + offset).loadUnaligned(as: UInt32.self))
    }
    var state = second
    var (low, high): (UInt64, UInt64) = (0, 0)
    if count >= 8 {
      var offset = 0
      while count &- offset > 16 {
        state = Self.fold(word(offset) ^ first, word(offset &+ 8) ^ state)
        offset &+= 16
      }
      (low, high) = (word(min(offset, count &- 8)), word(count &- 8))
    } else if count >= 4 {
      (low, high) = (half(0), half(count &- 4))
    } else if count > 0 {
      (low, high) = (UInt64(text[0]) | UInt64(text[count / 2]) << 8, UInt64(text[count &- 1]))
    }
    let shape = UInt64(truncatingIfNeeded: context) << 32 ^ UInt64(truncatingIfNeeded: count)
    return Self.fold(Self.fold(low ^ first, high ^ state) ^ shape, 0x9E37_79B9_7F4A_7C15)
  }
}
