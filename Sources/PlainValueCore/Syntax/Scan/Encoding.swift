/// How the input's text is encoded, and the way from there to UTF-8.
package struct Encoding: BitwiseCopyable {
  /// Bytes in a code unit: 1, 2 or 4.
  package private(set) var width = 1
  private var isBigEndian = false
  /// Bytes in the byte order mark.
  package private(set) var markLength = 0

  init() {}

  /// Without a mark, the zeros tell: every JSON text starts with an ASCII character.
  @inline(__always) package init(of input: Bytes) {
    if input.count >= 2, input[0] &- 1 >= 0xEE || input[1] == 0 { self = Encoding(unusual: input) }
  }

  private init(unusual input: Bytes) {
    var head: UInt32 = 0
    for index in 0..<4 { head = head << 8 | (index < input.count ? UInt32(input[index]) : 1) }
    if head >> 8 == 0xEFBBBF {
      markLength = 3
    } else if head == 0xFFFE_0000 || head == 0xFEFF {
      (width, isBigEndian, markLength) = (4, head == 0xFEFF, 4)
    } else if head >> 16 == 0xFFFE || head >> 16 == 0xFEFF {
      (width, isBigEndian, markLength) = (2, head >> 16 == 0xFEFF, 2)
    } else if head != 0, head >> 8 == 0 || head << 8 == 0 {
      (width, isBigEndian) = (4, head >> 8 == 0)
    } else if (input[0] == 0) != (input[1] == 0) {
      (width, isBigEndian) = (2, input[0] == 0)
    }
  }

  /// Appends UTF-16 or UTF-32 as UTF-8, and returns how many bytes it took: all if `isLast`, else
  /// all but a character that is cut off. A bad unit becomes the byte 0xFF, which the scanner then
  /// refuses or replaces in its turn, like any other bad text.
  package func transcode(_ input: Bytes, isLast: Bool, to output: inout Buffer<UInt8>) throws(Fault) -> Int {
    func unit(at index: Int) -> UInt32 {
      var value: UInt32 = 0
      for step in 0..<width {
        value = value &<< 8 | UInt32(input[index + (isBigEndian ? step : width - 1 - step)])
      }
      return value
    }
    var index = 0
    while input.count - index >= width {
      var scalar = unit(at: index)
      if width == 2, scalar & 0xFC00 == 0xD800 {
        if input.count - index < 4 {
          if !isLast { return index }
        } else if unit(at: index + 2) & 0xFC00 == 0xDC00 {
          scalar = combine(high: scalar, low: unit(at: index + 2))
          index += 2
        }
      }
      index += width
      if Unicode.Scalar(scalar) == nil { try output.append(0xFF) } else { try output.append(scalar: scalar) }
    }
    guard isLast, index < input.count else { return index }
    try output.append(0xFF)
    return input.count
  }
}
