// 10^n is 5^n × 2^n, and 5^27 still fits a word. So for doubles of everyday size, reading and printing are
// exact in 128 bits, with no table. The C library does the others.

/// The greatest power of five that fits in 63 bits.
private var greatestPower: Int { 27 }

@inline(__always) func power(ofFive exponent: Int) -> UInt64 {
  var product: UInt64 = exponent & 1 == 0 ? 1 : 5
  product &*= exponent & 2 == 0 ? 1 : 25
  product &*= exponent & 4 == 0 ? 1 : 625
  product &*= exponent & 8 == 0 ? 1 : 390_625
  return product &* (exponent & 16 == 0 ? 1 : 152_587_890_625)
}

extension ShortDecimal {
  /// The nearest double, if this is a fraction with at most 27 places. It serves those that
  /// `nearestByQuotient` passes over.
  @inline(__always) var nearestByDivision: Double? {
    guard significand != 0, (-greatestPower...0).contains(scale) else { return nil }
    let divisor = power(ofFive: -scale)
    let (dividendShift, divisorShift) = (significand.leadingZeroBitCount, divisor.leadingZeroBitCount)
    let dividend = significand &<< dividendShift
    let (quotient, remainder) = (divisor &<< divisorShift).dividingFullWidth((dividend >> 1, dividend << 63))
    // The quotient has ten bits to spare, so its last can stand for all that was cut off.
    let rounded = Double(quotient | (remainder == 0 ? 0 : 1))
    let exponent = divisorShift &- dividendShift &- 63 &+ scale
    return rounded * Double(bitPattern: UInt64(truncatingIfNeeded: 1023 &+ exponent) << 52)
  }

  /// As `shortest(for:)`, for a double from about 1e-11 to 1e15.
  @inline(__always) init?(shortestByMultiplication value: Double) {
    let exponent = Int(value.exponentBitPattern) &- 1023
    // At this scale the value has 17 or 18 digits, and some whole number reads back as it.
    let places = 16 &- (exponent &* 1233) >> 12
    let shift = 54 &- exponent &- places
    guard (0...greatestPower).contains(places), (1...63).contains(shift) else { return nil }

    let quarters = (value.significandBitPattern | 1 << 52) << 2
    let factor = power(ofFive: places)
    func scaled(_ count: UInt64) -> (whole: UInt64, fraction: UInt64) {
      let (high, low) = count.multipliedFullWidth(by: factor)
      return (high &<< (64 &- shift) | low &>> shift, low &<< (64 &- shift))
    }
    // The midpoints to the neighbouring doubles read back as the even one.
    let isEven = quarters & 4 == 0
    let below = scaled(quarters &- (value.significandBitPattern == 0 ? 1 : 2))
    let above = scaled(quarters &+ 2)
    let least = below.whole &+ (below.fraction == 0 && isEven ? 0 : 1)
    let most = above.whole &- (above.fraction == 0 && !isEven ? 1 : 0)
    self.init(shortestFrom: least, through: most, nearestTo: scaled(quarters), scale: -places)
  }

  /// `shortest(for: nearestDouble)` in one division, for 16 digits or more with at most 19 places. Nil past 2^53, and
  /// beside a power of two, where the neighbouring doubles are not equally far away.
  @inline(__always) var shortestByDivision: ShortDecimal? {
    guard scale <= 0 else { return nil }
    let divisor = power(ofFive: 0 &- scale)
    let (ours, theirs) = (significand.leadingZeroBitCount, divisor.leadingZeroBitCount)
    // With this shift the quotient has a double's 53 bits. Doubles lie `divisor` / 2^`shift` last digits apart.
    let shift = 52 &+ ours &- theirs &+ (significand &<< ours < divisor &<< theirs ? 1 : 0)
    guard shift >= 0 else { return nil }
    let (quotient, remainder) = divisor.dividingFullWidth(
      (significand >> (64 &- shift), significand &<< shift))
    guard (quotient &+ 1) & (1 << 52 - 1) > 1 else { return nil }
    // The divisor is odd, so nothing lies on a midpoint between two doubles.
    let error = Int64(truncatingIfNeeded: (remainder > divisor / 2 ? divisor : 0) &- remainder)
    let twice = UInt64(truncatingIfNeeded: 2 &* error)
    return ShortDecimal(
      shortestFrom: significand &- (divisor &- twice) &>> (shift &+ 1),
      through: significand &+ (divisor &+ twice) &>> (shift &+ 1),
      nearestTo: (significand &+ UInt64(truncatingIfNeeded: error &>> shift), twice &<< (63 &- shift)),
      scale: scale)
  }

  /// Of the whole numbers in a range, the nearest to `middle` among those with the most zeros at their end, which
  /// are taken off.
  @inline(__always) private init(
    shortestFrom first: UInt64, through last: UInt64, nearestTo middle: (whole: UInt64, fraction: UInt64),
    scale given: Int
  ) {
    var (least, most, nearest, unit, scale) = (first, last, middle.whole, UInt64(1), given)
    while most &- least >= 10 {
      (least, most, nearest, unit, scale) = (
        (least &+ 9) / 10, most / 10, nearest / 10, unit &* 10, scale &+ 1
      )
    }
    // Now at most one number ends in a zero. What follows has no branches, since none could be foreseen.
    let halves = 2 &* (middle.whole &- nearest &* unit) &+ middle.fraction >> 63
    let breaksTie = min(middle.fraction << 1 | nearest & 1, 1)
    nearest &+= (unit &- halves &- breaksTie) >> 63
    let isShorter = (most / 10 &* 10 &- least) >> 63 ^ 1
    let chosen = min(max(nearest, least), most) & (isShorter &- 1) | most / 10 & (0 &- isShorter)
    self = ShortDecimal(significand: chosen, scale: scale &+ Int(truncatingIfNeeded: isShorter)).trimmed
  }
}
