/// What a code point is to the key rules. Only letters with a one-to-one partner have case.
enum KeyCharacter: UInt8, BitwiseCopyable {
  case capital, lowercase, caseless, mark, digit, separator, other

  @inline(__always) init(_ scalar: UInt32) {
    if scalar >= 0x80 {
      self.init(beyondASCII: scalar)
      return
    }
    let byte = UInt8(truncatingIfNeeded: scalar)
    if byte.isLetter {
      self = byte.isLowercase ? .lowercase : .capital
    } else {
      self = byte.isDigit ? .digit : byte.isWordSeparator ? .separator : .other
    }
  }

  @inline(never) private init(beyondASCII scalar: UInt32) {
    switch GeneralCategory(of: scalar) {
    case .lu where lowercasePartner(of: scalar) != nil: self = .capital
    case .ll where capitalPartner(of: scalar) != nil: self = .lowercase
    case .nd: self = .digit
    case let category: self = category.isLetter ? .caseless : category.isMark ? .mark : .other
    }
  }

  @inline(__always) var isLetter: Bool { rawValue <= Self.caseless.rawValue }
  /// A letter, a mark or a digit.
  @inline(__always) var isInWord: Bool { rawValue <= Self.digit.rawValue }
}

extension UInt8 {
  @inline(__always) var isWordSeparator: Bool {
    self == ascii("_") || self == ascii("-") || self == ascii(" ")
  }
}

extension Bytes {
  /// The character at `index` and the index after it. The end of the text reads as `other`.
  @inline(__always) func keyCharacter(at index: Int) -> (kind: KeyCharacter, end: Int) {
    guard index < count else { return (.other, index) }
    let (value, length) = scalar(at: index)
    return (KeyCharacter(value), index &+ length)
  }

  @inline(__always) func keyCharacter(before index: Int) -> KeyCharacter {
    index > 0 ? keyCharacter(at: scalarStart(before: index)).kind : .other
  }
}
