/// A length of time, summed exactly from its parts.
struct Seconds {
  /// A sum of digits for each power of ten, from 10^-`places` up. Nothing is carried until it is written.
  private var columns = SIMD64<Int32>.zero
  private var cursor: DateCursor
  private var sign: Int32 = 1

  private static var places: Int { 34 }
  private static var mostWholeDigits: Int { 20 }

  /// Reads `P1DT2H`, `1.02:30:00.5` or `1h2m5s`, perhaps after a sign.
  @inline(never) init?(spelledBy text: Bytes) {
    cursor = DateCursor(text)
    if cursor.skip("-") { sign = -1 } else { _ = cursor.skip("+") }
    let isRead = cursor.skip("P") ? readISO() : text.contains(ascii(":")) ? readClock() : readUnits()
    guard isRead, cursor.isAtEnd else { return nil }
  }

  /// ISO 8601, in which Java gives each part its own sign. Years and months have no one length.
  private mutating func readISO() -> Bool {
    let start = cursor.index
    _ = cursor.skip(word: "0Y")
    _ = cursor.skip(word: "0M")
    take("W", seconds: 604_800, isISO: true)
    take("D", seconds: 86400, isISO: true)
    guard cursor.skip("T") else { return cursor.index > start }
    let time = cursor.index
    take("H", seconds: 3600, isISO: true)
    take("M", seconds: 60, isISO: true)
    take("S", seconds: 1, isISO: true)
    return cursor.index > time
  }

  /// .NET's `[d.]hh:mm:ss[.f]`.
  private mutating func readClock() -> Bool {
    var hours = cursor.skip { $0.isDigit }
    if cursor.skip(".") {
      guard add(hours, seconds: 86400) else { return false }
      hours = cursor.skip { $0.isDigit }
      guard hours.count == 2, hours.precedes("24") else { return false }
    }
    guard add(hours, seconds: 3600), let minutes = sixtieths(), add(minutes, seconds: 60),
      let seconds = sixtieths()
    else { return false }
    guard cursor.skip(".") else { return add(seconds, seconds: 1) }
    let fraction = cursor.skip { $0.isDigit }
    return !fraction.isEmpty && add(seconds, fraction, seconds: 1)
  }

  @inline(never) private mutating func sixtieths() -> Bytes? {
    guard cursor.skip(":") else { return nil }
    let digits = cursor.skip { $0.isDigit }
    return digits.count == 2 && digits.precedes("60") ? digits : nil
  }

  /// Go's `1h2m5.5s` and `250ms`.
  private mutating func readUnits() -> Bool {
    let start = cursor.index
    take("h", seconds: 3600)
    take("m", seconds: 60)
    take("s", seconds: 1)
    take("ms", seconds: 1, shift: 3)
    for micro in "us \u{B5}s \u{3BC}s" as Vocabulary { take(micro, seconds: 1, shift: 6) }
    take("ns", seconds: 1, shift: 9)
    return cursor.index > start
  }

  /// Adds the next part, if it has this unit. `shift` divides it by a power of ten.
  @inline(never) private mutating func take(
    _ unit: Bytes, seconds: Int32, shift: Int = 0, isISO: Bool = false
  ) {
    var ahead = cursor
    let isNegative = isISO && ahead.skip("-")
    let whole = ahead.skip { $0.isDigit }
    let hasPoint = ahead.skip(".") || (isISO && ahead.skip(","))
    let fraction = ahead.skip { $0.isDigit }
    guard hasPoint != fraction.isEmpty, ahead.skip(word: unit), !ahead.next.isLowercase,
      add(whole, fraction, seconds: isNegative ? -seconds : seconds, shift: shift)
    else { return }
    cursor = ahead
  }

  /// False, with nothing added, if there are no whole digits, or too many of either kind.
  @inline(never) private mutating func add(
    _ whole: Bytes, _ fraction: Bytes = "", seconds: Int32, shift: Int = 0
  ) -> Bool {
    let point = Self.places - shift
    guard (1...Self.mostWholeDigits).contains(whole.count), fraction.count <= point else { return false }
    for index in 0..<whole.count {
      columns[point + whole.count - 1 - index] += sign * seconds * Int32(whole[index] & 15)
    }
    for index in 0..<fraction.count {
      columns[point - 1 - index] += sign * seconds * Int32(fraction[index] & 15)
    }
    return true
  }

  /// Appends it as a JSON number, with no zeros at either end.
  @inline(never) func append(to out: inout Buffer<UInt8>) throws(Fault) {
    try out.reserve(extra: columns.scalarCount + 2)
    if digits(times: 1) == nil { out.appendUnchecked(ascii("-")) }
    guard let digits = digits(times: 1) ?? digits(times: -1) else { return }
    let start = out.count
    for index in digits.indices.reversed()
    where digits[index] != 0 || out.count > start || index == Self.places {
      out.appendUnchecked(ascii("0") + digits[index])
      if index == Self.places { out.appendUnchecked(ascii(".")) }
    }
    out.trimFraction(ofNumberAt: start)
  }

  /// The columns with everything carried. Nil if the sum is negative.
  private func digits(times sign: Int32) -> SIMD64<UInt8>? {
    var digits = SIMD64<UInt8>.zero
    var carry: Int32 = 0
    for index in digits.indices {
      carry += sign * columns[index]
      let digit = (carry % 10 + 10) % 10
      digits[index] = UInt8(digit)
      carry = (carry - digit) / 10
    }
    return carry < 0 ? nil : digits
  }
}
