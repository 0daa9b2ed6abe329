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

  @_transparent private static func unit(in text: Bytes) -> UInt32? {
    guard text.count >= 6, text[0] == .backslash, text[1] == ascii("u"),
      let first = text[2].hexValue, let second = text[3].hexValue,
      let third = text[4].hexValue, let fourth = text[5].hexValue
    else { return nil }
    return UInt32(first &<< 4 | second) &<< 8 | UInt32(third &<< 4 | fourth)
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
        let block = rest.count >= ByteBlock.size ? ByteBlock(loading: rest.base) : ByteBlock(padding: rest)
        let length = min(block.matching(.backslash).first, rest.count)
        block.store(to: output.end)
        output.count &+= length
        index &+= length
      } else if text[index] == .backslash {
        let escape = Escape(text.from(index)).unsafelyUnwrapped
        if escape.scalar == 0, traits.contains(.nul) {
          try output.append(scalar: replacementCharacter)
        } else if escaping, escape.scalar < 0x80 {
          output.appendEscapedUnchecked(UInt8(truncatingIfNeeded: escape.scalar))
        } else {
          try output.append(scalar: escape.scalar)
        }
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
