// A view's scalars as C's types. Each is nil for a value of another kind, or one that the type cannot hold.
extension ViewValue {
  package var bool: Bool? { kind == .bool ? length == 1 : nil }

  /// However it is spelled: `1.0` and `1e3` are whole.
  package var int64: Int64? {
    guard kind == .number, let number = ExactDecimal(bytes), number.isInteger, number.exponent <= 19 else {
      return nil
    }
    let magnitude = number.digits.value(ofFirst: number.exponent)
    guard number.isNegative else { return Int64(exactly: magnitude) }
    return magnitude <= Int64.min.magnitude ? Int64(truncatingIfNeeded: 0 &- magnitude) : nil
  }

  /// Correctly rounded, and neither infinite nor a zero that stands for more.
  @inline(__always) package var double: Double? {
    guard kind == .number else { return nil }
    guard let magnitude = plainMagnitude ?? unusualMagnitude else { return nil }
    return bytes[0] == ascii("-") ? -magnitude : magnitude
  }

  /// The short way, for nearly all numbers of up to 19 digits that have no exponent. It outruns
  /// `ShortDecimal(plain:)`, since the node says where the point is.
  @inline(__always) private var plainMagnitude: Double? {
    let unsigned = bytes.from(bytes[0] == ascii("-") ? 1 : 0)
    let point = Int(fields.wholeLength) &- (length &- unsigned.count)
    guard unsigned.count <= 19, let whole = Self.value(ofDigits: unsigned.upTo(point)) else { return nil }
    if point == unsigned.count { return Double(whole) }
    guard unsigned[point] == ascii("."), let fraction = Self.value(ofDigits: unsigned.from(point &+ 1)) else {
      return nil
    }
    let places = unsigned.count &- point &- 1
    let significand = whole &* power(ofTen: places) &+ fraction
    return ShortDecimal(significand: significand, scale: 0 &- places).nearestByQuotient
  }

  /// Nil unless all are digits. There is at least one, and the view has room before them for reading eight at a time.
  @inline(__always) private static func value(ofDigits digits: Bytes) -> UInt64? {
    var end = (digits.count &- 1) & 7 &+ 1
    guard var value = Bytes(digits.base + (end &- 8), count: 8).value(ofLast: end) else { return nil }
    while end < digits.count {
      guard let eight = Bytes(digits.base + end, count: 8).value(ofLast: 8) else { return nil }
      (value, end) = (value &* 100_000_000 &+ eight, end &+ 8)
    }
    return value
  }

  private var unusualMagnitude: Double? {
    @inline(never) get {
      guard let number = ExactDecimal(bytes) else { return nil }
      let magnitude = number.nearestDouble.magnitude
      return magnitude.isFinite && (magnitude != 0 || number.isZero) ? magnitude : nil
    }
  }

  /// RFC 3339's `date-time`, as the time since 1970. Digits past the ninth of a fraction are cut off.
  package var time: (seconds: Int64, nanoseconds: Int32)? {
    guard kind == .string, bytes[orZero: 10].lowercased == ascii("t"), isTimeOfDay(bytes.from(11)),
      let moment = Moment(iso: bytes)
    else { return nil }
    return (moment.secondsSince1970, Int32(moment.fraction.digits.value(ofFirst: 9)))
  }
}
