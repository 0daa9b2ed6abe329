/// What writing a number as RFC 8785 does to its decimal value.
enum CanonicalNumber {
  case exact
  /// Another value was written. A number too small for a double becomes 0.
  case rounded
  /// An integer literal would change, or the number is too large for a double.
  case outOfRange
}

/// Appends a JSON number as ECMAScript prints its nearest double, or as it is if there is none.
func appendCanonical(number text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> CanonicalNumber {
  try out.reserve(extra: max(text.count, 32))
  let number = ExactDecimal(text)
  // Decimals of up to 15 digits never share a normal double, so they are their own shortest form.
  if let number, number.significantDigitCount <= 15, (-306...308).contains(number.exponent) {
    number.appendAsECMAScriptUnchecked(to: &out)
    return .exact
  }

  let magnitude = number?.nearestDouble.magnitude ?? (text.from(1).contains(ascii("-")) ? 0 : .infinity)
  if magnitude == 0 {
    out.appendUnchecked(ascii("0"))
    return .rounded
  }
  guard let number, magnitude.isFinite else {
    try out.append(text)
    return .outOfRange
  }
  let isExact = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 20) { digits in
    let shortest = ShortDecimal.shortest(for: magnitude).exactValue(in: digits, isNegative: number.isNegative)
    shortest.appendAsECMAScriptUnchecked(to: &out)
    return shortest.compare(to: number) == 0
  }
  return isExact ? .exact : isIntegerLiteral(text) ? .outOfRange : .rounded
}

extension Buffer<UInt8> {
  /// Appends the fewest digits that read back as a finite double, as ECMAScript does, but keeps `-0`.
  package mutating func append(shortest value: Double) throws(Fault) {
    guard value != 0 else { return try append(value.sign == .minus ? "-0" : "0") }
    try reserve(extra: 32)
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 20) { digits in
      ShortDecimal.shortest(for: value.magnitude).exactValue(in: digits, isNegative: value < 0)
        .appendAsECMAScriptUnchecked(to: &self)
    }
  }
}

extension ExactDecimal {
  /// For at most 17 digits within a double's range, which take at most 25 bytes.
  fileprivate func appendAsECMAScriptUnchecked(to out: inout Buffer<UInt8>) {
    if isNegative { out.appendUnchecked(ascii("-")) }
    if isZero { return out.appendUnchecked(ascii("0")) }
    if (-5...0).contains(exponent) {
      out.appendUnchecked(ascii("0"))
      out.appendUnchecked(ascii("."))
      out.appendUnchecked(DigitRun(), length: -exponent)
      return out.appendUnchecked(digits, length: digits.count)
    }

    let isPlain = (1...21).contains(exponent)
    let wholeLength = isPlain ? exponent : 1
    out.appendUnchecked(digits, length: wholeLength)
    if digits.count > wholeLength {
      out.appendUnchecked(ascii("."))
      out.appendUnchecked(digits.dropFirst(wholeLength), length: digits.count - wholeLength)
    }
    if isPlain { return }
    out.appendUnchecked(ascii("e"))
    out.appendUnchecked(exponent > 0 ? ascii("+") : ascii("-"))
    let power = abs(exponent - 1)
    if power >= 100 { out.appendUnchecked(ascii("0") + UInt8(power / 100)) }
    if power >= 10 { out.appendUnchecked(ascii("0") + UInt8(power / 10 % 10)) }
    out.appendUnchecked(ascii("0") + UInt8(power % 10))
  }
}
