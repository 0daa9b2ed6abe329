// A word holds eight digits, the first in its lowest byte. Halving or doubling the width of its lanes
// three times converts them all at once:   1 2 3 4 5 6 7 8  ⇄  12 34 56 78  ⇄  1234 5678  ⇄  12345678

@inline(__always) private var zeros: UInt64 { 0x3030_3030_3030_3030 }

/// `exponent` is from 0 to 19.
@inline(__always) func power(ofTen exponent: Int) -> UInt64 { power(ofFive: exponent) &<< exponent }

extension Bytes {
  /// The number that the last `length` bytes spell, or nil if one is no digit. `length` is from 1 to 8, and
  /// there are at least eight bytes.
  @inline(__always) func value(ofLast length: Int) -> UInt64? {
    let word = UnsafeRawPointer(end - 8).loadUnaligned(as: UInt64.self).littleEndian
    let digits = (word ^ zeros) & UInt64.max &<< (64 &- 8 &* length)
    guard ((digits &+ 0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080 == 0 else { return nil }
    let pairs = (digits &* 10 &+ digits >> 8) & 0x00FF_00FF_00FF_00FF
    let fours = (pairs &* 100 &+ pairs >> 16) & 0x0000_FFFF_0000_FFFF
    return (fours &* 10000 &+ fours >> 32) & 0xFFFF_FFFF
  }
}

extension UnsafeMutablePointer<UInt8> {
  /// Writes that many digits, padded with zeros, and takes them off the end of `value`.
  @inline(__always) mutating func put(last count: Int, digitsOf value: inout UInt64) {
    var left = count
    while left >= 8 {
      left &-= 8
      (self + left).store(eightDigitsOf: value % 100_000_000)
      value /= 100_000_000
    }
    for index in (0..<left).reversed() {
      self[index] = ascii("0") &+ UInt8(truncatingIfNeeded: value % 10)
      value /= 10
    }
    self += count
  }

  /// The factors divide by 100 and by 10, and stay within a lane.
  @inline(__always) private func store(eightDigitsOf value: UInt64) {
    let fours = value / 10000 | (value % 10000) << 32
    let hundreds = (fours &* 10486) >> 20 & 0x0000_007F_0000_007F
    let pairs = hundreds | (fours &- hundreds &* 100) << 16
    let tens = (pairs &* 103) >> 10 & 0x000F_000F_000F_000F
    let word = zeros | tens | (pairs &- tens &* 10) << 8
    UnsafeMutableRawPointer(self).storeBytes(of: word.littleEndian, as: UInt64.self)
  }
}
