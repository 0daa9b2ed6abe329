/// How numbers are written in strings. `NumberFormat()` has a decimal point and no groups.
struct NumberFormat: BitwiseCopyable {
  /// What stands between groups of three digits, if anything may.
  var group: Bytes = ""
  var decimal: Bytes = "."

  /// Appends the number that `text` holds as a JSON number with the same digits: ` +007.10 ` gives
  /// `7.10`. False, with nothing appended, if it holds anything else. `text` must not lie in `out`.
  func appendNumber(in text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> Bool {
    let text = Self.withoutSpacesAround(text)
    try out.reserve(extra: text.count)
    let target = out.end
    var length = 0
    @inline(__always) func copy(_ byte: UInt8) {
      target[length] = byte
      length &+= 1
    }
    var index = 0
    @inline(__always) func copyDigits() -> Int {
      let start = index
      while text[orZero: index].isDigit {
        copy(text[index])
        index &+= 1
      }
      return index &- start
    }
    /// Passes over `separator` if a digit follows it.
    @inline(__always) func skip(_ separator: Bytes) -> Bool {
      guard !separator.isEmpty, text[orZero: index &+ separator.count].isDigit else { return false }
      for offset in 0..<separator.count where text[index &+ offset] != separator[offset] { return false }
      index &+= separator.count
      return true
    }

    let sign = text[orZero: 0]
    if sign == ascii("-") { copy(sign) }
    if sign == ascii("-") || sign == ascii("+") { index = 1 }
    let startsWithZero = text[orZero: index] == ascii("0")
    while text[orZero: index] == ascii("0"), text[orZero: index &+ 1].isDigit { index &+= 1 }
    let leading = copyDigits()
    if leading == 0 { return false }
    while skip(group) {
      // Nobody groups 125 as "0,125": that comma is a decimal one.
      guard !startsWithZero, leading <= 3, copyDigits() == 3 else { return false }
    }
    if skip(decimal) {
      copy(ascii("."))
      _ = copyDigits()
    }
    guard text.endOfExponent(from: index) == text.count else { return false }
    for byte in text.from(index) { copy(byte) }
    out.count &+= length
    return true
  }

  @inline(__always) private static func withoutSpacesAround(_ text: Bytes) -> Bytes {
    @inline(__always) func isSpace(_ byte: UInt8) -> Bool { byte == ascii(" ") || byte &- ascii("\t") < 5 }
    var start = 0
    var end = text.count
    while start < end, isSpace(text[start]) { start &+= 1 }
    while start < end, isSpace(text[end &- 1]) { end &-= 1 }
    return text.slice(start, end)
  }
}
