/// The layout of eight bytes of two-digit numbers and separators, which are read and written at once.
///
///     text     1 0 : 2 0 : 3 0
///     numbers  10 . . 20 . . 30 .     each number in the byte of its first digit
struct DigitWord {
  /// The text when every number is 00.
  private let zeros: UInt64
  /// 1 in the byte of each number's first digit.
  private let starts: UInt64

  /// `0000-00-`: numbers at 0, 2 and 5.
  @inline(__always) static var yearAndMonth: DigitWord {
    DigitWord(zeros: 0x2D30_302D_3030_3030, starts: 0x0000_0100_0001_0001)
  }

  /// `00:00:00`: numbers at 0, 3 and 6.
  @inline(__always) static var clock: DigitWord {
    DigitWord(zeros: 0x3030_3A30_303A_3030, starts: 0x0001_0000_0100_0001)
  }

  /// The numbers in the eight bytes at `text`, or nil if those have another layout.
  @inline(__always) func read(_ text: UnsafePointer<UInt8>) -> UInt64? {
    let digits = UnsafeRawPointer(text).loadUnaligned(as: UInt64.self).littleEndian ^ zeros
    // A digit's byte is now at most 9 and a separator's 0: anything more reaches its byte's top bit.
    let headroom = 0x7F7F_7F7F_7F7F_7F7F &- starts &* 0x0909
    guard ((digits &+ headroom) | digits) & 0x8080_8080_8080_8080 == 0 else { return nil }
    return digits &* 10 &+ digits >> 8
  }

  @inline(__always) func write(_ numbers: UInt64, to text: UnsafeMutablePointer<UInt8>) {
    // Below 100, times 103 over 1024 divides by ten, and stays within two bytes.
    let tens = ((numbers &* 103) >> 10) & (starts &* 15)
    let word = zeros | tens | (numbers &- tens &* 10) << 8
    UnsafeMutableRawPointer(text).storeBytes(of: word.littleEndian, as: UInt64.self)
  }

  @inline(__always) static func number(at byte: Int, in numbers: UInt64) -> Int {
    Int(truncatingIfNeeded: (numbers &>> (8 &* byte)) & 0xFF)
  }

  @inline(__always) static func placing(_ number: Int, at byte: Int) -> UInt64 {
    UInt64(truncatingIfNeeded: number) &<< (8 &* byte)
  }
}
