/// An encoding that a string's text may be in, for `decode` and `x-decode`.
package typealias Decoding = Catalogue.Decoding

extension Decoding {
  /// Whether any text at all is in this encoding.
  var takesAnyText: Bool { self == .html || self == .mojibake }

  /// True only if decoding surely does nothing to the text.
  @inline(__always) func leavesAlone(_ text: Bytes) -> Bool {
    if self == .base64 { return text.isEmpty }
    let mark = self == .html ? ascii("&") : self == .url ? ascii("%") : 0xC3
    return text.index(of: mark) == nil
  }
}

/// Undoes encodings, one after another. A result's text lasts until the next call.
struct TextDecoder: ~Copyable {
  enum Decoded {
    case unchanged
    case text(Bytes)
    /// It is not in this encoding, or what it holds is not UTF-8.
    case refused(Decoding)
  }

  /// The last decoding's text, and room for the next one's.
  private var text = Buffer<UInt8>()
  private var spare = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) {
    text.removeAll(keepingAtMost: limit)
    spare.removeAll(keepingAtMost: limit)
  }

  @inline(never) mutating func decode(_ given: Bytes, by decodings: Table<Decoding>) throws(Fault) -> Decoded
  {
    var decoded: Bytes?
    for decoding in decodings where !decoding.leavesAlone(decoded ?? given) {
      let source = decoded ?? given
      spare.removeAll()
      switch decoding {
      case .html: guard try spare.append(unescapingHTML: source) else { continue }
      case .mojibake: guard try spare.append(ungarbling: source) else { continue }
      case .url:
        try spare.append(unescapingURL: source)
        if spare.count == source.count { continue }
      case .base64:
        guard try spare.append(base64: source),
          source.count(where: { $0 == ascii("=") }) <= (3 - spare.count % 3) % 3
        else { return .refused(decoding) }
      }
      guard decoding.takesAnyText || spare.bytes.isUTF8 else { return .refused(decoding) }
      swap(&text, &spare)
      decoded = text.bytes
    }
    return decoded.map { .text($0) } ?? .unchanged
  }
}

extension Buffer<UInt8> {
  /// A `%` that two hex digits do not follow stays, as it does in a browser. So does `+`.
  mutating func append(unescapingURL text: Bytes) throws(Fault) {
    try reserve(extra: text.count)
    var index = 0
    while index < text.count {
      if text[index] == ascii("%"), let high = text[orZero: index + 1].hexValue,
        let low = text[orZero: index + 2].hexValue
      {
        appendUnchecked(high << 4 | low)
        index += 3
      } else {
        appendUnchecked(text[index])
        index += 1
      }
    }
  }
}

extension Bytes {
  fileprivate var isUTF8: Bool {
    var index = 0
    while index < count {
      let (length, isValid) = self[index] < 0x80 ? (1, true) : sequence(at: index)
      guard isValid else { return false }
      index += length
    }
    return true
  }
}
