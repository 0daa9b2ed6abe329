/// One line for a person to read, built by interpolation with no allocation. What does not fit is
/// cut off. Users' text can enter only escaped, so a message is always valid UTF-8 and safe to print.
package struct Message: BitwiseCopyable, ExpressibleByStringInterpolation, StringInterpolationProtocol {
  private typealias Line = SIMD16<UInt64>
  private var storage = (Line.zero, Line.zero, Line.zero, Line.zero, Line.zero, Line.zero)
  private var count = 0
  /// The rules that it suggests, as a JSON object; empty if none.
  package private(set) var fix: Bytes = ""

  package init() {}
  package init(literalCapacity: Int, interpolationCount: Int) {}
  package init(stringLiteral text: StaticString) { appendLiteral(text) }
  package init(stringInterpolation: Message) { self = stringInterpolation }

  var isEmpty: Bool { count == 0 }

  /// The text is followed by a NUL.
  package func withBytes<Result>(_ body: (Bytes) throws(Fault) -> Result) throws(Fault) -> Result {
    try withUnsafeBytes(of: storage) { (bytes) throws(Fault) in
      try body(Bytes(bytes.baseAddress.unsafelyUnwrapped.assumingMemoryBound(to: UInt8.self), count: count))
    }
  }

  @inline(never) private mutating func append(_ text: Bytes) {
    var length = min(text.count, MemoryLayout.size(ofValue: storage) - 1 - count)
    while length > 0, text[orZero: length].isContinuation { length -= 1 }
    let start = count
    withUnsafeMutableBytes(of: &storage) {
      text.slice(0, length).copy(
        to: $0.baseAddress.unsafelyUnwrapped.assumingMemoryBound(to: UInt8.self) + start)
    }
    count += length
  }

  private mutating func append(_ byte: UInt8) { withUnsafePointer(to: byte) { append(Bytes($0, count: 1)) } }

  @inline(never) package mutating func appendLiteral(_ text: StaticString) { append(Bytes(text)) }
  package mutating func appendInterpolation(_ text: StaticString) { appendLiteral(text) }

  @inline(never) package mutating func appendInterpolation(_ other: Message) {
    try? other.withBytes { append($0) }
    if !other.fix.isEmpty { fix = other.fix }
  }

  @_disfavoredOverload @inline(never) package mutating func appendInterpolation(_ advice: Advice) {
    appendLiteral(advice.text)
    if let rules = advice.fix { fix = Bytes(rules) }
  }

  package mutating func appendInterpolation(_ number: Int) { appendInterpolation(Int64(number)) }

  @inline(never) package mutating func appendInterpolation(_ number: Int64) {
    var unit: Int64 = 1
    while number / unit >= 10 { unit *= 10 }
    while unit > 0 {
      append(ascii("0") + UInt8(number.magnitude / unit.magnitude % 10))
      unit /= 10
    }
  }

  mutating func appendInterpolation(hex byte: UInt8) {
    append((byte >> 4).hexDigit)
    append(byte.hexDigit)
  }

  @inline(never) mutating func appendInterpolation(quoting text: Bytes) {
    append(.quote)
    appendEscaped(text, escapingQuotes: true)
    append(.quote)
  }

  @inline(never) mutating func appendInterpolation(showing text: Bytes) {
    appendEscaped(text, escapingQuotes: false)
  }

  /// A long path keeps its end, which says the most.
  @inline(never) mutating func appendInterpolation(path: Bytes) {
    var start = path.count
    for _ in 0..<Self.excerptLength - 1 where start > 0 { start = path.scalarStart(before: start) }
    if start > 0 { append("…") }
    appendEscaped(path.from(start), escapingQuotes: false)
  }

  private static var excerptLength: Int { 80 }

  private mutating func appendEscaped(_ text: Bytes, escapingQuotes: Bool) {
    let isPlain = { (byte: UInt8) in byte &- 0x20 < 0x5F && byte != .quote && byte != .backslash }
    if text.count <= Self.excerptLength, text.allSatisfy(isPlain) { return append(text) }
    var (index, width) = (0, 0)
    while index < text.count {
      let byte = text[index]
      let (length, isValid) = byte < 0x80 ? (1, true) : text.sequence(at: index)
      let scalar = isValid ? text.scalar(at: index).value : replacementCharacter
      let isQuoted = escapingQuotes && (byte == .quote || byte == .backslash)
      width += Self.isInvisible(scalar) ? 6 : isQuoted ? 2 : 1
      if width > Self.excerptLength - (index + length < text.count ? 1 : 0) { return append("…") }
      if Self.isInvisible(scalar) {
        append("\\u")
        appendInterpolation(hex: UInt8(scalar >> 8))
        appendInterpolation(hex: UInt8(scalar & 0xFF))
      } else {
        if isQuoted { append(.backslash) }
        append(isValid ? text.slice(index, index + length) : "\u{FFFD}")
      }
      index += length
    }
  }

  /// Controls, and what breaks a line, reorders it or cannot be seen in it.
  private static func isInvisible(_ scalar: UInt32) -> Bool {
    switch scalar {
    case ..<0x20, 0x7F...0xA0, 0x61C, 0x200B, 0x200E, 0x200F, 0x2028...0x202E, 0x2060...0x2069, 0xFEFF: true
    default: false
    }
  }
}
