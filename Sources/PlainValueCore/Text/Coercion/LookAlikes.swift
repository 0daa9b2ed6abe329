// Text from spreadsheets and formatters has characters that only look like the ones on a keyboard.
extension Bytes {
  /// Whether this is `word`, which is in lower case, but for the case of ASCII letters.
  @inline(__always) func equals(lowercase word: Bytes) -> Bool {
    count == word.count && elementsEqual(word) { $0.lowercased == $1 }
  }

  /// The ASCII space, minus or apostrophe that the text starts with a typographer's form of, and the
  /// length of that form.
  @inline(never) var leadingLookAlike: (plain: UInt8, length: Int)? {
    guard self[orZero: 0] >= 0x80, sequence(at: 0).isValid else { return nil }
    let (value, length) = scalar(at: 0)
    switch value {
    case 0xA0, 0x1680, 0x2000...0x200A, 0x202F, 0x205F, 0x3000: return (ascii(" "), length)
    case 0x2212: return (ascii("-"), length)
    case 0x2019: return (ascii("'"), length)
    default: return nil
    }
  }
}

extension Buffer<UInt8> {
  /// Appends `text` with each look-alike in its ASCII form, which is never longer.
  mutating func append(withoutLookAlikes text: Bytes) throws(Fault) {
    try reserve(extra: text.count)
    var index = 0
    while index < text.count {
      let lookAlike = text[index] < 0x80 ? nil : text.from(index).leadingLookAlike
      appendUnchecked(lookAlike?.plain ?? text[index])
      index += lookAlike?.length ?? 1
    }
  }
}
