/// What writing a number as RFC 8785 does to its decimal value.
enum CanonicalNumber {
  case exact
  /// Another value was written. A number too small for a double becomes 0.
  case rounded
  /// An integer literal would change, or the number is too large for a double.
  case outOfRange
}

/// The digits with which ECMAScript prints the double nearest to a JSON number, with no zero at their end; nil if
/// there is no such double.
@inline(never) func canonicalForm(of text: Bytes) -> (magnitude: ShortDecimal?, verdict: CanonicalNumber) {
  guard let given = ShortDecimal(plain: text)?.trimmed else { return canonicalForm(ofUnusual: text) }
  // Decimals of up to 15 digits never share a normal double, so they are their own shortest form.
  if given.significand < 1_000_000_000_000_000 { return (given, .exact) }
  guard let shortest = given.shortestByDivision else { return canonicalForm(ofUnusual: text) }
  return (shortest, shortest == given ? .exact : .rounded)
}

@inline(never) private func canonicalForm(ofUnusual text: Bytes) -> (ShortDecimal?, CanonicalNumber) {
  let given: ShortDecimal?
  let nearest: Double
  if let number = ExactDecimal(text) {
    let count = number.significantDigitCount
    given =
      count > 19 ? nil : ShortDecimal(significand: number.digits.value(ofFirst: count), scale: number.scale)
    if count <= 15, (-306...308).contains(number.exponent) { return (given, .exact) }
    nearest = number.nearestDouble.magnitude
  } else {
    (given, nearest) = (nil, text.from(1).contains(ascii("-")) ? 0 : .infinity)
  }
  if nearest == 0 { return (ShortDecimal(significand: 0, scale: 0), .rounded) }
  guard nearest.isFinite else { return (nil, .outOfRange) }
  let shortest = ShortDecimal.shortest(for: nearest).trimmed
  return (shortest, shortest == given ? .exact : isIntegerLiteral(text) ? .outOfRange : .rounded)
}

/// Appends a JSON number as ECMAScript prints its nearest double, or as it is if there is none.
func appendCanonical(number text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> CanonicalNumber {
  let (magnitude, verdict) = canonicalForm(of: text)
  guard let magnitude else {
    try out.append(text)
    return verdict
  }
  if try !out.append(magnitude, byCutting: text) {
    try out.append(asECMAScript: magnitude, isNegative: text[0] == ascii("-"))
  }
  return verdict
}

extension Buffer<UInt8> {
  /// Appends the fewest digits that read back as a finite double, as ECMAScript does, but keeps `-0`.
  package mutating func append(shortest value: Double) throws(Fault) {
    guard value != 0 else { return try append(value.sign == .minus ? "-0" : "0") }
    try append(asECMAScript: ShortDecimal.shortest(for: value.magnitude).trimmed, isNegative: value < 0)
  }

  /// A fraction mostly keeps its spelling but for its end, so `text` is cut short and given its last digit.
  /// False, with nothing appended, if more than that changes.
  @inline(__always) fileprivate mutating func append(_ number: ShortDecimal, byCutting text: Bytes)
    throws(Fault) -> Bool
  {
    guard text.count <= ByteBlock.size, number.scale < -1 else { return false }
    let block = ByteBlock(padding: text)
    let point = block.matching(ascii(".")).first
    let last = point &- number.scale
    // The two values are less than 25 last digits apart, so if the digit before agrees, all earlier ones do.
    // With six zeros after its point, a number takes an exponent.
    guard (block.matching(ascii("e")) | block.matching(ascii("E"))).bits == 0, last < text.count,
      block.within(ascii("1"), ascii("9")).first <= point &+ 6,
      UInt64(text[last &- 1] & 15) == number.significand / 10 % 10
    else { return false }
    try reserve(extra: ByteBlock.size)
    block.store(to: end)
    end[last] = ascii("0") &+ UInt8(truncatingIfNeeded: number.significand % 10)
    count &+= last &+ 1
    return true
  }

  /// For a trimmed number of at most 17 digits, within a double's range.
  fileprivate mutating func append(asECMAScript number: ShortDecimal, isNegative: Bool) throws(Fault) {
    guard number.significand != 0 else { return try append(ascii("0")) }
    try reserve(extra: 5 * ByteBlock.size)
    // The digits are spelled further on, between zeros, and then copied to each side of the point.
    var (digitsEnd, rest) = (end + 3 * ByteBlock.size - 17, number.significand)
    let zeros = ByteBlock(loading: Bytes("00000000000000000000000000000000").base)
    for block in 2...4 { zeros.store(to: end + block * ByteBlock.size) }
    digitsEnd.put(last: 17, digitsOf: &rest)

    let length = number.digitCount
    let point = length &+ number.scale
    let isPlain = (-5...21).contains(point)
    let fraction = digitsEnd - length + (isPlain ? point : 1)
    let wholeLength = isPlain ? max(point, 1) : 1
    var out = end
    if isNegative { out.put(ascii("-")) }
    ByteBlock(loading: fraction - wholeLength).store(to: out)
    out += wholeLength
    if fraction < digitsEnd {
      out.put(ascii("."))
      ByteBlock(loading: fraction).store(to: out)
      out += digitsEnd - fraction
    }
    count = out - base
    if isPlain { return }
    try append(point > 0 ? "e+" : "e-")
    try append(integer: abs(point - 1))
  }
}
