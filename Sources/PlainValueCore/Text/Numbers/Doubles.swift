internal import CLibc

extension ExactDecimal {
  /// Correctly rounded: infinite on overflow, and a zero on underflow. `-0` gives 0.
  package var nearestDouble: Double { isNegative ? -nearestMagnitude : nearestMagnitude }

  private var nearestMagnitude: Double {
    if exponent > 310 { return .infinity }
    if exponent < -330 { return 0 }
    if digits.count <= 19 {
      return ShortDecimal(significand: digits.value(ofFirst: digits.count), scale: scale).nearestDouble
    }
    // No midpoint between two doubles has over 768 digits, so of later ones it only matters that they
    // are not all zero, and the last never is.
    let length = min(digits.count, 770)
    return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 770 + powerRoom) { text in
      for index in 0..<length { text[index] = digits[character: index] }
      text[length - 1] = digits[character: digits.count - 1]
      return parse(text, digitCount: length, scale: exponent - length)
    }
  }
}

/// `significand` × 10^`scale`, where `scale` has at most four digits.
struct ShortDecimal: Equatable {
  var significand: UInt64
  var scale: Int

  /// The fewest digits that read back as `value`, and of those the nearest, perhaps followed by
  /// zeros. `value` is finite and positive.
  static func shortest(for value: Double) -> ShortDecimal {
    if let shortest = ShortDecimal(shortestByMultiplication: value) { return shortest }
    // Decimals of up to 15 digits never share a normal double, so 15 finds the shorter ones too.
    for length in (value.isNormal ? 15 : 1)...16 {
      var guess = ShortDecimal(rounding: value, toDigits: length)
      if guess.nearestDouble == value { return guess }
      // Doubles lie twice as far apart above a power of two as below it, so there a decimal that is
      // further away may read back where the nearest does not.
      guess.significand += 1
      if value.significandBitPattern == 0, guess.nearestDouble == value { return guess }
    }
    return ShortDecimal(rounding: value, toDigits: 17)
  }

  init(significand: UInt64, scale: Int) {
    self.significand = significand
    self.scale = scale
  }

  /// The magnitude of a JSON number that has no exponent, and at most 19 digits.
  @inline(__always) init?(plain text: Bytes) {
    let unsigned = text.from(text[0] == ascii("-") ? 1 : 0)
    guard unsigned.count <= 20 else { return nil }
    var (value, index) = (UInt64(0), 0)
    @inline(__always) func takeDigits() {
      while unsigned[orZero: index].isDigit {
        value = value &* 10 &+ UInt64(unsigned[index] & 15)
        index &+= 1
      }
    }
    takeDigits()
    let point = index
    if unsigned[orZero: point] == ascii(".") { index &+= 1 }
    while index < unsigned.count, unsigned.count >= 8 {
      let length = min(8, unsigned.count &- index)
      index &+= length
      guard let digits = unsigned.upTo(index).value(ofLast: length) else { return nil }
      value = value &* (length == 8 ? 100_000_000 : power(ofTen: length & 7)) &+ digits
    }
    takeDigits()
    guard index == unsigned.count, point < 20 else { return nil }
    self.init(significand: value, scale: min(0, point &+ 1 &- index))
  }

  /// The same value, with no zero at the end of its significand.
  @inline(__always) var trimmed: ShortDecimal {
    var result = self
    while result.significand % 10 == 0, result.significand != 0 {
      result.significand /= 10
      result.scale &+= 1
    }
    return result
  }

  /// The significand is not 0.
  @inline(__always) var digitCount: Int {
    // 1233 / 4096 is just under the logarithm of two.
    let least = ((64 &- significand.leadingZeroBitCount) &* 1233) >> 12
    return least &+ (significand >= power(ofTen: least) ? 1 : 0)
  }

  private init(rounding value: Double, toDigits length: Int) {
    var power: Int32 = 0
    significand = pv_round_to_digits(value, Int32(length), &power)
    scale = Int(power)
  }

  var nearestDouble: Double {
    // Both operands are exact, so the one operation rounds correctly.
    if significand <= 1 << 53, (1...22).contains(scale) {
      return Double(significand) * exactPower(ofTen: scale)
    }
    if let nearest = nearestByQuotient ?? nearestByDivision { return nearest }
    return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 20 + powerRoom) { text in
      var (out, rest) = (text.baseAddress.unsafelyUnwrapped, significand)
      out.put(last: 20, digitsOf: &rest)
      return parse(text, digitCount: 20, scale: scale)
    }
  }
}

extension ShortDecimal {
  /// The nearest double by one division of doubles, for nearly all numbers of up to 18 digits and 22 places.
  @inline(__always) var nearestByQuotient: Double? {
    let (dividend, places) = (Int64(truncatingIfNeeded: significand), 0 &- scale)
    guard dividend >= 0, (0...22).contains(places) else { return nil }
    let quotient = Double(dividend) / exactPower(ofTen: places)
    if dividend <= 1 << 53 { return quotient }

    // The dividend was rounded too, so the quotient may be off by one in its last place. The exact remainder
    // tells, and is so small that the low words of the products give it. `fives` is odd, so there are no ties.
    let (fives, shift) = (power(ofFive: places), 1075 &- Int(quotient.exponentBitPattern) &- places)
    guard shift >= 0, quotient.significandBitPattern != 0 else { return nil }
    let remainder = significand << shift &- (quotient.significandBitPattern | 1 << 52) &* fives
    let (twice, unit) = (Int64(truncatingIfNeeded: 2 &* remainder), Int64(truncatingIfNeeded: fives))
    let step = (twice &+ unit) >> 63 &- (unit &- twice) >> 63
    return Double(bitPattern: quotient.bitPattern &+ UInt64(truncatingIfNeeded: step))
  }
}

/// `exponent` is from 0 to 22, the last power that a double holds.
@inline(__always) private func exactPower(ofTen exponent: Int) -> Double {
  Double(Int64(truncatingIfNeeded: power(ofFive: exponent))) * Double(1 &<< exponent as Int32)
}

/// The length of `e+0000` and a NUL.
private var powerRoom: Int { 7 }

/// Reads the digits that start `text`, × 10^`scale`. There is no decimal point, so the locale has no say.
private func parse(_ text: Table<UInt8>, digitCount: Int, scale: Int) -> Double {
  let start = text.baseAddress.unsafelyUnwrapped
  var (out, power) = (start + digitCount, UInt64(scale.magnitude))
  out.put(ascii("e"))
  out.put(scale < 0 ? ascii("-") : ascii("+"))
  out.put(last: 4, digitsOf: &power)
  out.put(0)
  return strtod(UnsafeRawPointer(start).assumingMemoryBound(to: CChar.self), nil)
}
