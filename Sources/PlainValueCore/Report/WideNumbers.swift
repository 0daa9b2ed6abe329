/// Looks through finished JSON for a number that a parser with 64-bit integers and doubles may spoil.
///
/// It never misses one. Text in a string can pass for one, which only makes the caller more careful.
struct WideNumbers {
  let text: Bytes

  /// With fewer digits and an exponent of two at most, a number is well within the range of a double.
  private static var longestFraction: Int { 200 }

  /// Each block is searched with the next one behind it, so that a run of digits may cross its end.
  @inline(never) var exist: Bool {
    var current = marks(at: 0)
    var judged = 0
    for start in stride(from: 0, to: text.count, by: ByteBlock.size) {
      let next =
        text.count &- start > ByteBlock.size ? marks(at: start &+ ByteBlock.size) : (digits: 0, exponents: 0)
      var suspects = Self.suspects(
        digits: current.digits | next.digits &<< 32, exponents: current.exponents | next.exponents &<< 32)
      while _slowPath(suspects != 0) {
        let place = start &+ suspects.trailingZeroBitCount
        if place >= judged, isWide(around: place, end: &judged) { return true }
        suspects &= suspects &- 1
      }
      current = next
    }
    return false
  }

  @inline(__always) private func marks(at start: Int) -> (digits: UInt64, exponents: UInt64) {
    let rest = text.from(start)
    let block = ByteBlock(startOf: rest)
    let exponents = block.matching(ascii("e")) | block.matching(ascii("E"))
    return (block.within(ascii("0"), ascii("9")).bits, exponents.bits)
  }

  /// The digits that start a run of 19, or that stand before an exponent which may have three.
  @inline(__always) private static func suspects(digits: UInt64, exponents: UInt64) -> UInt32 {
    let two = digits & digits &>> 1
    let four = two & two &>> 2
    let eight = four & four &>> 4
    let sixteen = eight & eight &>> 8
    let nineteen = sixteen & sixteen &>> 3
    return UInt32(truncatingIfNeeded: nineteen | (digits & exponents &>> 1 & two &>> 3))
  }

  /// Judges the token that holds the digit at `place`, and says where it ends.
  @inline(never) private func isWide(around place: Int, end: inout Int) -> Bool {
    var start = place
    while start > 0, Self.isInNumber(text[start - 1]) { start -= 1 }
    end = place
    while end < text.count, Self.isInNumber(text[end]) { end += 1 }
    guard start == 0 || Bytes("[:, \n").contains(text[start - 1]),
      end == text.count || Bytes("]},\n").contains(text[end])
    else { return false }
    return Self.isWide(text.slice(start, end))
  }

  private static func isWide(_ number: Bytes) -> Bool {
    if let letter = number.index(of: ascii("e")) ?? number.index(of: ascii("E")) {
      let signs = number[orZero: letter + 1].isDigit ? 0 : 1
      return number.count - letter - signs > 3 || number.count > longestFraction
    }
    if number.index(of: ascii(".")) != nil { return number.count > longestFraction }
    let limit: Bytes = number.first == ascii("-") ? "-9223372036854775808" : "9223372036854775807"
    return number.count == limit.count ? limit.precedes(number) : number.count > limit.count
  }

  private static func isInNumber(_ byte: UInt8) -> Bool { byte.isDigit || Bytes("+-.eE").contains(byte) }
}
