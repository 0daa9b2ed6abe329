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
      return parse(text, digits: 0..<length, scale: exponent - length)
    }
  }
}

/// `significand` × 10^`scale`, where `scale` has at most four digits.
struct ShortDecimal {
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

  private init(rounding value: Double, toDigits length: Int) {
    var power: Int32 = 0
    significand = pv_round_to_digits(value, Int32(length), &power)
    scale = Int(power)
  }

  var nearestDouble: Double {
    // Both operands are exact, so the one operation rounds correctly.
    if significand <= 1 << 53, scale.magnitude <= 22 {
      var power = 1.0
      for _ in 0..<scale.magnitude { power *= 10 }
      return scale < 0 ? Double(significand) / power : Double(significand) * power
    }
    if let nearest = nearestByDivision { return nearest }
    return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 20 + powerRoom) { text in
      parse(text, digits: write(significand, in: text, before: 20)..<20, scale: scale)
    }
  }

  /// Writes the digits in `text`, which has room for 20, and returns a view of them.
  func exactValue(in text: Table<UInt8>, isNegative: Bool) -> ExactDecimal {
    let start = write(significand, in: text, before: 20)
    let digits = Bytes(text.baseAddress.unsafelyUnwrapped + start, count: 20 - start)
    return ExactDecimal(digits: digits, scale: scale, isNegative: isNegative)
  }
}

/// The length of `e+0000` and a NUL.
private var powerRoom: Int { 7 }

/// Writes the digits of `value` so that they end at `end`, and returns where they start.
private func write(_ value: UInt64, in text: Table<UInt8>, before end: Int) -> Int {
  var start = end
  var rest = value
  repeat {
    start -= 1
    text[start] = ascii("0") + UInt8(rest % 10)
    rest /= 10
  } while rest > 0
  return start
}

/// Reads `digits` × 10^`scale`. There is no decimal point, so the locale has no say.
private func parse(_ text: Table<UInt8>, digits: Range<Int>, scale: Int) -> Double {
  let end = digits.upperBound
  _ = write(UInt64(10000 + scale.magnitude), in: text, before: end + 6)
  text[end] = ascii("e")
  text[end + 1] = scale < 0 ? ascii("-") : ascii("+")
  text[end + 6] = 0
  let start = UnsafeRawPointer(text.baseAddress.unsafelyUnwrapped + digits.lowerBound)
  return strtod(start.assumingMemoryBound(to: CChar.self), nil)
}
