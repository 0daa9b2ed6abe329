/// Borrowed decimal digits, counted as if the one decimal point that may lie among them were not there.
struct DigitRun: BitwiseCopyable {
  private let base: UnsafePointer<UInt8>
  let count: Int
  /// How many digits come before the point, or `count` if there is none among them.
  private let point: Int

  @inline(__always) init(_ base: UnsafePointer<UInt8>, count: Int, point: Int) {
    self.base = base
    self.count = count
    self.point = point
  }

  @inline(__always) init(_ digits: Bytes = "") {
    self.init(digits.base, count: digits.count, point: digits.count)
  }

  /// The ASCII byte of a digit.
  @inline(__always) subscript(character index: Int) -> UInt8 {
    assert(index >= 0 && index < count)
    return base[index < point ? index : index &+ 1]
  }

  /// The value of a digit, or 0 past the end.
  @inline(__always) subscript(index: Int) -> UInt8 { index < count ? self[character: index] & 15 : 0 }

  /// The first `length` digits as a number, padded with zeros. `length` is at most 19.
  @inline(__always) func value(ofFirst length: Int) -> UInt64 {
    assert(length <= 19)
    var (value, start) = (UInt64(0), 0)
    while start &+ 8 <= min(length, point), let eight = Bytes(base + start, count: 8).value(ofLast: 8) {
      value = value &* 100_000_000 &+ eight
      start &+= 8
    }
    for index in start..<max(length, 0) { value = value &* 10 &+ UInt64(self[index]) }
    return value
  }

  @inline(__always) func dropFirst(_ length: Int) -> DigitRun {
    if length >= count { return DigitRun() }
    let rest = count &- length
    if length >= point { return DigitRun(base + length + 1, count: rest, point: rest) }
    return DigitRun(base + length, count: rest, point: point &- length)
  }
}

extension Buffer<UInt8> {
  /// Appends the first `length` of `digits`, padded with zeros.
  @inline(__always) mutating func appendUnchecked(_ digits: DigitRun, length: Int) {
    assert(length <= capacity - count)
    let target = end
    for index in 0..<length { target[index] = ascii("0") &+ digits[index] }
    count &+= length
  }
}

extension Bytes {
  @inline(__always) var withoutTrailingZeros: Bytes {
    var length = count
    while length > 0, self[length &- 1] == ascii("0") { length &-= 1 }
    return slice(0, length)
  }

  /// Writes the number that these hex digits spell in decimal digits. `room` has two bytes for each of them.
  @inline(never) func convertHexadecimal(to room: UnsafeMutablePointer<UInt8>) -> Bytes {
    // Long multiplication, with the last digit first.
    var length = 0
    for byte in self {
      var (carry, index) = (byte.hexValue ?? 0, 0)
      while index < Swift.max(length, 1) || carry > 0 {
        carry += index < length ? (room[index] & 15) * 16 : 0
        room[index] = ascii("0") + carry % 10
        (carry, index) = (carry / 10, index + 1)
      }
      length = index
    }
    var digits = Table(start: room, count: length)
    digits.reverse()
    return Bytes(room, count: length)
  }

  /// Where the run of digits that starts at `start` ends.
  @inline(__always) func endOfDigits(from start: Int) -> Int {
    var index = start
    while self[orZero: index].isDigit { index &+= 1 }
    return index
  }

  /// Where the exponent that starts at `start` ends: at `start` if there is none.
  @inline(__always) func endOfExponent(from start: Int) -> Int {
    guard self[orZero: start] | 0x20 == ascii("e") else { return start }
    let sign = self[orZero: start &+ 1]
    let first = start &+ (sign == ascii("+") || sign == ascii("-") ? 2 : 1)
    let last = endOfDigits(from: first)
    return last > first ? last : start
  }
}
