internal import CLibc

/// A borrowed run of bytes, usually UTF-8. Slices count from 0 again.
package struct Bytes: BitwiseCopyable, Sequence, Equatable, ExpressibleByStringLiteral {
  package let base: UnsafePointer<UInt8>
  package let count: Int

  @inline(__always) package init(_ base: UnsafePointer<UInt8>, count: Int) {
    assert(count >= 0)
    self.base = base
    self.count = count
  }

  @inline(__always) package init(_ text: StaticString) {
    self.init(text.utf8Start, count: text.utf8CodeUnitCount)
  }

  @inline(__always) package init(stringLiteral text: StaticString) { self.init(text) }

  @inline(__always) package var isEmpty: Bool { count == 0 }
  @inline(__always) var end: UnsafePointer<UInt8> { base + count }
  @inline(__always) var first: UInt8? { isEmpty ? nil : base[0] }
  @inline(__always) var last: UInt8? { isEmpty ? nil : base[count &- 1] }

  @inline(__always) package subscript(index: Int) -> UInt8 {
    assert(index >= 0 && index < count)
    return base[index]
  }

  /// The byte at `index`, or 0 past the end.
  @inline(__always) subscript(orZero index: Int) -> UInt8 {
    UInt(bitPattern: index) < UInt(bitPattern: count) ? base[index] : 0
  }

  @inline(__always) package func slice(_ from: Int, _ to: Int) -> Bytes {
    assert(0 <= from && from <= to && to <= count)
    return Bytes(base + from, count: to &- from)
  }

  @inline(__always) func from(_ index: Int) -> Bytes { slice(index, count) }

  /// The first `limit` bytes, or all if there are fewer.
  @inline(__always) func upTo(_ limit: Int) -> Bytes { slice(0, Swift.min(limit, count)) }

  func hasPrefix(_ other: Bytes) -> Bool { upTo(other.count) == other }
  func hasSuffix(_ other: Bytes) -> Bool { count >= other.count && from(count - other.count) == other }

  func index(of byte: UInt8) -> Int? {
    memchr(base, Int32(byte), count).map { UnsafeRawPointer($0) - UnsafeRawPointer(base) }
  }

  /// Where a text that is not empty first occurs.
  func index(ofText text: Bytes) -> Int? {
    (0..<count).first { self[$0] == text[0] && from($0).hasPrefix(text) }
  }

  @inline(__always) package static func == (left: Bytes, right: Bytes) -> Bool {
    left.count == right.count && memcmp(left.base, right.base, left.count) == 0
  }

  /// `==` for a hot path, where most texts are so short that calling the C library would cost the most.
  @inline(__always) func isSame(as other: Bytes) -> Bool {
    @inline(__always) func endsAgree<Word: FixedWidthInteger & BitwiseCopyable>(_: Word.Type) -> Bool {
      let (ours, theirs) = (ends(as: Word.self), other.ends(as: Word.self))
      return (ours.first ^ theirs.first) | (ours.last ^ theirs.last) == 0
    }
    guard count == other.count else { return false }
    if count > 16 { return self == other }
    if count >= 8 { return endsAgree(UInt64.self) }
    if count >= 4 { return endsAgree(UInt32.self) }
    return count >= 2 ? endsAgree(UInt16.self) : first == other.first
  }

  /// `memcpy`, with no call for a short text.
  @inline(__always) func copy(to target: UnsafeMutablePointer<UInt8>) {
    @inline(__always) func copyEnds<Word: BitwiseCopyable>(_: Word.Type) {
      let (first, last) = ends(as: Word.self)
      UnsafeMutableRawPointer(target).storeBytes(of: first, as: Word.self)
      UnsafeMutableRawPointer(target + count - MemoryLayout<Word>.size).storeBytes(of: last, as: Word.self)
    }
    switch count {
    case 8...16: copyEnds(UInt64.self)
    case 4..<8: copyEnds(UInt32.self)
    case 2..<4: copyEnds(UInt16.self)
    case 1: target.pointee = base.pointee
    default: memcpy(target, base, count)
    }
  }

  /// Two words that may overlap. They cover a text of one to two words' length.
  @inline(__always) private func ends<Word: BitwiseCopyable>(as _: Word.Type) -> (first: Word, last: Word) {
    let last = UnsafeRawPointer(end - MemoryLayout<Word>.size)
    return (UnsafeRawPointer(base).loadUnaligned(as: Word.self), last.loadUnaligned(as: Word.self))
  }

  /// Whether this comes before `other` byte by byte, which for UTF-8 is by code point.
  func precedes(_ other: Bytes) -> Bool {
    let order = memcmp(base, other.base, Swift.min(count, other.count))
    return order == 0 ? count < other.count : order < 0
  }

  @inline(__always) package func makeIterator() -> UnsafeBufferPointer<UInt8>.Iterator {
    UnsafeBufferPointer(start: base, count: count).makeIterator()
  }
}

/// The byte of an ASCII character: `ascii("{")`.
@inline(__always) func ascii(_ character: Unicode.Scalar) -> UInt8 {
  UInt8(truncatingIfNeeded: character.value)
}

extension UInt8 {
  @inline(__always) var isDigit: Bool { self &- ascii("0") < 10 }
  @inline(__always) var isUppercase: Bool { self &- ascii("A") < 26 }
  @inline(__always) var isLowercase: Bool { self &- ascii("a") < 26 }
  @inline(__always) var isLetter: Bool { (self | 0x20).isLowercase }
  @inline(__always) var lowercased: UInt8 { isUppercase ? self | 0x20 : self }
  /// Whether this is a later byte of a UTF-8 sequence.
  @inline(__always) var isContinuation: Bool { self & 0xC0 == 0x80 }

  @inline(__always) var hexValue: UInt8? {
    if isDigit { return self &- ascii("0") }
    let letter = (self | 0x20) &- ascii("a")
    return letter < 6 ? letter &+ 10 : nil
  }

  /// The lower-case hex digit of the low four bits.
  var hexDigit: UInt8 { Bytes("0123456789abcdef")[Int(self & 15)] }
}

extension UInt8 {
  @_transparent static var quote: UInt8 { 0x22 }
  @_transparent static var backslash: UInt8 { 0x5C }
  @_transparent static var newline: UInt8 { 0x0A }
  /// White space as JSON has it.
  @_transparent var isBlank: Bool { self <= 0x20 && (0x1_0000_2600 as UInt64) &>> UInt64(self) & 1 != 0 }
}
