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
    guard let magnitude = ShortDecimal(plain: bytes)?.nearestDouble ?? unusualMagnitude else { return nil }
    return bytes[0] == ascii("-") ? -magnitude : magnitude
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
    return (moment.clockSeconds - Int64(moment.offset), Int32(moment.fraction.digits.value(ofFirst: 9)))
  }
}
