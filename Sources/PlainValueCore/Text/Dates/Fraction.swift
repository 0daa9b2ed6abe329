/// The part of a second, in digits that are never rounded. The last is not 0.
///
/// The digits are borrowed from the input, but for a few leading ones that it does not spell.
struct Fraction: BitwiseCopyable {
  var leadingCount = 0
  /// The leading digits, as a number. It is 0 unless it was calculated.
  var leadingValue: UInt32 = 0
  var digits = DigitRun()
  /// Whether the fraction is one minus those digits, as it is for an epoch before 1970.
  var isComplement = false

  @inline(__always) var count: Int { leadingCount &+ digits.count }

  /// The value of a digit, or 0 past the end.
  @inline(__always) subscript(index: Int) -> UInt8 {
    let digit =
      index < leadingCount
      ? Self.digit(leadingCount &- index, fromEndOf: leadingValue) : digits[index &- leadingCount]
    guard isComplement, index < count else { return digit }
    return (index == count &- 1 ? 10 : 9) &- digit
  }

  @inline(never) private static func digit(_ place: Int, fromEndOf value: UInt32) -> UInt8 {
    UInt8((1..<place).reduce(value) { rest, _ in rest / 10 } % 10)
  }

  /// The value of the first 15 digits, which is below 1.
  var approximation: Double {
    Double((0..<15).reduce(0 as UInt64) { $0 * 10 + UInt64(self[$1]) }) / 1e15
  }
}

extension Fraction {
  /// `nanoseconds` is from 0 to below a second.
  init(nanoseconds: Int) {
    self.init(leadingCount: 9, leadingValue: UInt32(nanoseconds))
    while leadingCount > 0, leadingValue % 10 == 0 {
      leadingCount -= 1
      leadingValue /= 10
    }
  }
}
