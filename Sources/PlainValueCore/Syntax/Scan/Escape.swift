/// One escape in a string; a surrogate pair counts as one.
struct Escape {
  private(set) var scalar: UInt32
  private(set) var length = 2
  private(set) var isLoneSurrogate = false

  /// Whether we would write the same character this same way.
  @inline(__always) var isAsWritten: Bool { length == 2 && scalar != 0x2F }

  /// `text` starts with the backslash.
  @_transparent init?(_ text: Bytes) {
    switch text[orZero: 1] {
    case .quote, .backslash, ascii("/"): scalar = UInt32(text[1])
    case ascii("b"): scalar = 8
    case ascii("t"): scalar = 9
    case ascii("n"): scalar = 10
    case ascii("f"): scalar = 12
    case ascii("r"): scalar = 13
    default:
      guard let unit = Self.unit(in: text) else { return nil }
      (scalar, length) = (unit, 6)
      guard unit & 0xF800 == 0xD800 else { return }
      if unit < 0xDC00, let low = Self.unit(in: text.from(6)), low & 0xFC00 == 0xDC00 {
        (scalar, length) = (combine(high: unit, low: low), 12)
      } else {
        (scalar, isLoneSurrogate) = (replacementCharacter, true)
      }
    }
  }

  /// The four digits are read as one word, since a branch on whether one is a letter cannot be foreseen.
  @_transparent private static func unit(in text: Bytes) -> UInt32? {
    guard text.count >= 6, text[0] == .backslash, text[1] == ascii("u") else { return nil }
    let word = UnsafeRawPointer(text.base + 2).loadUnaligned(as: UInt32.self).bigEndian
    // Each sum sets a byte's top bit if the byte has reached a bound: `0` and `:`, then `a` and `g`.
    let digits = (word &+ 0x5050_5050) & ~(word &+ 0x4646_4646)
    let lowered = word | 0x2020_2020
    let letters = (lowered &+ 0x1F1F_1F1F) & ~(lowered &+ 0x1919_1919) & 0x8080_8080
    guard (digits | letters) & ~word & 0x8080_8080 == 0x8080_8080 else { return nil }
    let values = word & 0x0F0F_0F0F &+ (letters >> 7) &* 9
    let pairs = (values | values >> 4) & 0x00FF_00FF
    return (pairs | pairs >> 8) & 0xFFFF
  }
}

extension UnsafeMutablePointer<UInt8> {
  /// Writes a code point of a string in our one form, that of RFC 8785. That takes at most six bytes.
  @_transparent mutating func put(escaping scalar: UInt32) {
    guard scalar < 0x20 || scalar == 0x22 || scalar == 0x5C else { return put(scalar: scalar) }
    let byte = UInt8(truncatingIfNeeded: scalar)
    let letter = byte < 0x20 ? Bytes("uuuuuuuubtnufruuuuuuuuuuuuuuuuuu")[Int(byte)] : byte
    put(.backslash)
    put(letter)
    guard letter == ascii("u") else { return }
    put(ascii("0"))
    put(ascii("0"))
    put((byte >> 4).hexDigit)
    put(byte.hexDigit)
  }
}

/// The code point of a surrogate pair.
@inline(__always) func combine(high: UInt32, low: UInt32) -> UInt32 {
  0x10000 &+ ((high & 0x3FF) &<< 10 | low & 0x3FF)
}

/// A string as the scanner accepted it, quotes included.
package struct StringToken {
  let bytes: Bytes
  let traits: StringTraits

  @inline(__always) var content: Bytes { bytes.slice(1, bytes.count &- 1) }

  /// The text: in place if it has no escapes, else in `scratch`, which is emptied first.
  @inline(__always) package func decoded(in scratch: inout Buffer<UInt8>) throws(Fault) -> Bytes {
    if !traits.contains(.encoded) { return content }
    scratch.removeAll()
    try transcribe(to: &scratch, escaping: false)
    return scratch.bytes
  }

  /// Appends the text, as it is or escaped in our one way.
  func transcribe(to output: inout Buffer<UInt8>, escaping: Bool) throws(Fault) {
    let text = content
    let isDamaged = traits.contains(.damaged)
    // Only U+FFFD in place of one bad byte is longer than what it stands for.
    try output.reserve(extra: (isDamaged ? 3 * text.count : text.count) + ByteBlock.size)
    var index = 0
    while index < text.count {
      if !isDamaged, text[index] != .backslash {
        let rest = text.from(index)
        let block = ByteBlock(startOf: rest)
        let length = min(block.matching(.backslash).first, rest.count)
        block.store(to: output.end)
        output.count &+= length
        index &+= length
      } else if text[index] == .backslash {
        let escape = Escape(text.from(index)).unsafelyUnwrapped
        let scalar = escape.scalar == 0 && traits.contains(.nul) ? replacementCharacter : escape.scalar
        var out = output.end
        if escaping { out.put(escaping: scalar) } else { out.put(scalar: scalar) }
        output.count = out - output.base
        index &+= escape.length
      } else if text[index] >= 0x80 {
        let (length, isValid) = text.sequence(at: index)
        try output.append(isValid ? text.slice(index, index + length) : "\u{FFFD}")
        index &+= length
      } else {
        output.appendUnchecked(text[index])
        index &+= 1
      }
    }
  }
}

extension Bytes {
  /// Whether this is only the start of an escape `\uHHHH`, or empty.
  var isCutEscape: Bool {
    count < 6 && Bytes("\\u").hasPrefix(upTo(2)) && from(Swift.min(2, count)).holdsOnlyHexDigits
  }
}
