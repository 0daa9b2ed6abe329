// -0012.3400e5 → isNegative, digits 12.34, exponent 7, for -0.1234 × 10⁷
// The digits have no zero at either end, so each value has one form. Zero has no digits.

/// The exact value of a JSON number, as a view of its text.
package struct ExactDecimal: BitwiseCopyable {
  private(set) var digits = DigitRun()
  /// The value is 0.digits × 10^exactExponent.
  private(set) var exactExponent: Int64 = 0
  /// False for `-0`.
  package private(set) var isNegative = false

  /// `text` is a valid JSON number. Nil if it is not zero and its exponent has more than 17 digits.
  @inline(__always) package init?(_ text: Bytes) {
    let hasSign = text[orZero: 0] == ascii("-")
    var first = hasSign ? 1 : 0
    let point = text.endOfDigits(from: first)
    let end = text[orZero: point] == ascii(".") ? text.endOfDigits(from: point &+ 1) : point
    // The point sorts below "0", so these loops pass over it too.
    while first < end, text[first] <= ascii("0") { first &+= 1 }
    if first == end { return }
    var last = end
    while text[last &- 1] <= ascii("0") { last &-= 1 }

    let holdsPoint = first < point && point < last
    let count = last &- first &- (holdsPoint ? 1 : 0)
    digits = DigitRun(text.base + first, count: count, point: holdsPoint ? point &- first : count)
    exactExponent = Int64(point &- first &+ (first < point ? 0 : 1))
    isNegative = hasSign
    if end < text.count {
      guard let power = Self.power(text.from(end &+ 1)) else { return nil }
      exactExponent &+= power
    }
  }

  private static func power(_ text: Bytes) -> Int64? {
    var value: Int64 = 0
    for byte in text where byte.isDigit {
      if value >= 10_000_000_000_000_000 { return nil }
      value = value * 10 + Int64(byte & 15)
    }
    return text.first == ascii("-") ? -value : value
  }

  /// Whether `text`, which may be anything, is a JSON number and nothing else.
  package static func isValid(_ text: Bytes) -> Bool {
    let first = text[orZero: 0] == ascii("-") ? 1 : 0
    var end = text.endOfDigits(from: first)
    guard end > first, text[first] != ascii("0") || end == first + 1 else { return false }
    if text[orZero: end] == ascii("."), text[orZero: end + 1].isDigit {
      end = text.endOfDigits(from: end + 1)
    }
    return text.endOfExponent(from: end) == text.count
  }

  @inline(__always) package var isZero: Bool { digits.count == 0 }
  @inline(__always) package var isInteger: Bool { exactScale >= 0 }
  /// Not counting zeros at either end: 2 for `0.0120` and for `1200`, 0 for zero.
  @inline(__always) package var significantDigitCount: Int { digits.count }
  /// The value is the digits, read as a whole number, × 10^exactScale.
  @inline(__always) var exactScale: Int64 { exactExponent &- Int64(digits.count) }
  /// These two stop at ±2^30, so that a sum with them fits an `Int` of any width.
  @inline(__always) var exponent: Int { Self.bounded(exactExponent) }
  @inline(__always) var scale: Int { Self.bounded(exactScale) }

  @inline(__always) private static func bounded(_ power: Int64) -> Int {
    Int(truncatingIfNeeded: max(-(1 << 30), min(power, 1 << 30)))
  }

  @inline(__always) private var sign: Int { isNegative ? -1 : isZero ? 0 : 1 }

  /// -1, 0 or 1 as this is less than, equal to or greater than `other`.
  package func compare(to other: ExactDecimal) -> Int {
    if sign != other.sign { return sign < other.sign ? -1 : 1 }
    if exactExponent != other.exactExponent { return exactExponent < other.exactExponent ? -sign : sign }
    for index in 0..<min(digits.count, other.digits.count) where digits[index] != other.digits[index] {
      return digits[index] < other.digits[index] ? -sign : sign
    }
    return (digits.count - other.digits.count).signum() * sign
  }

  /// The whole part, or the nearer end of `Int`'s range.
  package var clampedInt: Int { Int(clamping: clampedInt64) }

  package var clampedInt64: Int64 {
    if exponent > 19 { return isNegative ? .min : .max }
    let magnitude = digits.value(ofFirst: exponent)
    guard let value = Int64(exactly: magnitude) else { return isNegative ? .min : .max }
    return isNegative ? -value : value
  }

  /// Appends a whole number as plain digits; `-0.0` gives `0`. False, with nothing appended, for a
  /// number that is not whole or has more than 1,000 digits.
  package func appendInteger(to out: inout Buffer<UInt8>) throws(Fault) -> Bool {
    guard isInteger, exponent <= 1000 else { return false }
    try appendSignAndDigits(length: max(exponent, 1), to: &out)
    return true
  }

  /// Appends a JSON number that is the same bytes exactly when values are equal: `1.50` gives `15e-1`.
  package func appendNormalForm(to out: inout Buffer<UInt8>) throws(Fault) {
    try appendSignAndDigits(length: max(digits.count, 1), to: &out)
    if exactScale == 0 { return }
    try out.append(exactScale < 0 ? "e-" : "e")
    try out.append(integer: exactScale.magnitude)
  }

  private func appendSignAndDigits(length: Int, to out: inout Buffer<UInt8>) throws(Fault) {
    try out.reserve(extra: length + 1)
    if isNegative { out.appendUnchecked(ascii("-")) }
    out.appendUnchecked(digits, length: length)
  }
}

/// Whether a JSON number is written with digits and a sign only.
@inline(__always) func isIntegerLiteral(_ literal: Bytes) -> Bool {
  literal.endOfDigits(from: literal.first == ascii("-") ? 1 : 0) == literal.count
}

/// Whether a JSON number is an integer literal beyond ±(2^53−1), which JavaScript cannot be trusted with.
@inline(__always) func isBigInteger(_ literal: Bytes) -> Bool {
  let largestSafe: Bytes = "9007199254740991"
  guard literal.count >= largestSafe.count, isIntegerLiteral(literal) else { return false }
  let digits = literal.from(literal[0] == ascii("-") ? 1 : 0)
  return digits.count == largestSafe.count ? largestSafe.precedes(digits) : digits.count > largestSafe.count
}
