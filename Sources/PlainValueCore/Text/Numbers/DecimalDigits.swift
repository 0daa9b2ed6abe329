/// Eight decimal digits in one word, the first in the lowest byte, so that they are read or written at once.
struct EightDigits {
  /// Each byte is from 0 to 9.
  let values: UInt64

  @inline(__always) static var zeroCharacters: UInt64 { 0x3030_3030_3030_3030 }

  /// `number` is below 10^8. Each step splits every lane in two, dividing by a multiplication.
  @inline(__always) init(_ number: UInt64) {
    let high = (number &* 109_951_163) >> 40
    let fours = high | (number &- high &* 10000) << 32
    let hundreds = ((fours &* 10486) >> 20) & 0x0000_007F_0000_007F
    let pairs = hundreds | (fours &- hundreds &* 100) << 16
    let tens = ((pairs &* 103) >> 10) & 0x000F_000F_000F_000F
    values = tens | (pairs &- tens &* 10) << 8
  }

  @inline(__always) init(values: UInt64) { self.values = values }

  @inline(__always) var number: UInt64 {
    let pairs = (values &* 10 &+ values >> 8) & 0x00FF_00FF_00FF_00FF
    let fours = (pairs &* 100 &+ pairs >> 16) & 0x0000_FFFF_0000_FFFF
    return (fours &* 10000 &+ fours >> 32) & 0xFFFF_FFFF
  }

  /// Both are 8 for zero.
  @inline(__always) var leadingZeros: Int { values.trailingZeroBitCount >> 3 }
  @inline(__always) var trailingZeros: Int { values.leadingZeroBitCount >> 3 }

  /// Always writes eight bytes.
  @inline(__always) func store(to text: UnsafeMutablePointer<UInt8>, droppingFirst dropped: Int = 0) {
    let characters = (values | Self.zeroCharacters) &>> (8 &* dropped)
    UnsafeMutableRawPointer(text).storeBytes(of: characters.littleEndian, as: UInt64.self)
  }
}

extension Buffer<UInt8> {
  mutating func append(digitsOf number: UInt64) throws(Fault) {
    let start = count
    var rest = number
    repeat {
      try append(ascii("0") &+ UInt8(truncatingIfNeeded: rest % 10))
      rest /= 10
    } while rest > 0
    var digits = slice(from: start)
    digits.reverse()
  }
}
