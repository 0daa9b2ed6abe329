/// The part of a second, as borrowed digits that are never rounded. The last is not 0.
struct Fraction: BitwiseCopyable {
  var leadingZeros = 0
  var digits = DigitRun()
  /// Whether the fraction is one minus those digits, as it is for an epoch before 1970.
  var isComplement = false

  @inline(__always) var count: Int { leadingZeros &+ digits.count }

  /// The value of a digit, or 0 past the end.
  @inline(__always) subscript(index: Int) -> UInt8 {
    let digit = index < leadingZeros ? 0 : digits[index &- leadingZeros]
    guard isComplement, index < count else { return digit }
    return (index == count &- 1 ? 10 : 9) &- digit
  }

  /// The value of the first 15 digits, which is below 1.
  var approximation: Double {
    Double((0..<15).reduce(0 as UInt64) { $0 * 10 + UInt64(self[$1]) }) / 1e15
  }
}
