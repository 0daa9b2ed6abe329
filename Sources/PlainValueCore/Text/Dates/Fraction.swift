/// The part of a second, in digits that are never rounded. The last is not 0.
///
/// The digits are borrowed from the input, but for a few leading ones that it does not spell.
struct Fraction: BitwiseCopyable {
  var leadingCount = 0
  /// The digits before the borrowed ones, as a number. They are zeros unless the fraction was calculated.
  var leadingValue: UInt32 = 0
  var digits = DigitRun()
  /// Whether the fraction is one minus those digits, as it is for an epoch before 1970.
  var isComplement = false

  @inline(__always) var count: Int { leadingCount &+ digits.count }

  /// Writes the `count` digits as text.
  @inline(__always) func write(to text: UnsafeMutablePointer<UInt8>) {
    var rest = leadingValue
    var index = leadingCount
    while index > 0 {
      index &-= 1
      text[index] = ascii("0") &+ UInt8(truncatingIfNeeded: rest % 10)
      rest /= 10
    }
    while index < digits.count {
      text[leadingCount &+ index] = digits[character: index]
      index &+= 1
    }
    guard isComplement, count > 0 else { return }
    for index in 0..<count { text[index] = ascii("0") &+ ascii("9") &- text[index] }
    text[count &- 1] &+= 1
  }

  func append(to out: inout Buffer<UInt8>) throws(Fault) {
    try out.reserve(extra: count)
    write(to: out.end)
    out.count += count
  }

  /// The value of the first 15 digits, which is below 1.
  var approximation: Double {
    var value = UInt64(leadingValue)
    for index in 0..<max(15 - leadingCount, 0) { value = value * 10 + UInt64(digits[index]) }
    if isComplement, count > 0 { value = 1_000_000_000_000_000 - value - (count > 15 ? 1 : 0) }
    return Double(value) / 1e15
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
