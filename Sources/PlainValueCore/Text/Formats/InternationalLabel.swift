/// The code points that a label of a host's name stands for, to hold them to IDNA2008 (RFC 5891 and 5892).
/// Its rules on normal forms and on the direction of writing are not applied.
struct InternationalLabel {
  /// A label has under 64 bytes, and each code point takes at least one.
  private var scalars = SIMD64<UInt32>.zero
  private var count = 0

  /// Decodes what follows `xn--`, by RFC 3492.
  init?(punycode text: Bytes) {
    let literalCount = (0..<text.count).last { text[$0] == ascii("-") } ?? 0
    for byte in text.upTo(literalCount) { insert(UInt32(byte.lowercased), at: count) }
    var rest = text.from(literalCount > 0 ? literalCount + 1 : 0)
    var scalar = 0x80
    var place = 0
    var bias = 72
    while !rest.isEmpty {
      guard let distance = Self.takeNumber(from: &rest, bias: bias) else { return nil }
      bias = Self.bias(after: distance / (count == literalCount ? 700 : 2), length: count + 1)
      place += distance
      scalar += place / (count + 1)
      place %= count + 1
      guard scalar <= 0x10FFFF else { return nil }
      insert(UInt32(scalar), at: place)
      place += 1
    }
  }

  private mutating func insert(_ scalar: UInt32, at place: Int) {
    for index in (place..<count).reversed() { scalars[index + 1] = scalars[index] }
    scalars[place] = scalar
    count += 1
  }

  /// Reads a number whose digits come lowest first. A digit below its threshold is the last.
  private static func takeNumber(from text: inout Bytes, bias: Int) -> Int? {
    var value: Int64 = 0
    var weight: Int64 = 1
    for (index, byte) in text.enumerated() {
      guard byte != ascii("-") else { break }
      let digit = Int64(byte.isDigit ? byte - ascii("0") + 26 : byte.lowercased - ascii("a"))
      value += digit * weight
      guard value < 1 << 30 else { break }
      let threshold = Int64(min(max(36 * (index + 1) - bias, 1), 26))
      if digit < threshold {
        text = text.from(index + 1)
        return Int(value)
      }
      weight *= 36 - threshold
    }
    return nil
  }

  private static func bias(after damped: Int, length: Int) -> Int {
    var distance = damped + damped / length
    var base = 0
    while distance > 455 {
      distance /= 35
      base += 36
    }
    return base + 36 * distance / (distance + 38)
  }

  /// The code point at `index`, or 0 outside the label.
  private subscript(index: Int) -> UInt32 { (0..<count).contains(index) ? scalars[index] : 0 }

  var isValid: Bool {
    let hyphen = UInt32(ascii("-"))
    guard self[0] != hyphen, self[count - 1] != hyphen, self[2] != hyphen || self[3] != hyphen else {
      return false
    }
    return !GeneralCategory(of: self[0]).isMark && (0..<count).allSatisfy(isAllowed(at:))
  }

  private func isAllowed(at index: Int) -> Bool {
    let before = LabelRole(of: self[index - 1])
    switch self[index] {
    case 0xB7: return self[index - 1] == 0x6C && self[index + 1] == 0x6C
    case 0x375: return LabelRole(of: self[index + 1]) == .greek
    case 0x5F3, 0x5F4: return before == .hebrew
    case 0x660...0x669: return !holds { (0x6F0...0x6F9).contains($0) }
    case 0x30FB: return holds { LabelRole(of: $0) == .japanese }
    case 0x200C: return before == .virama || (joins(from: index, step: -1) && joins(from: index, step: 1))
    case 0x200D: return before == .virama
    // The hyphen, and the signs that RFC 5892 allows by name.
    case 0x2D, 0x6FD, 0x6FE, 0xF0B, 0x3007: return true
    case let scalar: return LabelRole(of: scalar) != .refused
    }
  }

  private func holds(_ isWanted: (UInt32) -> Bool) -> Bool { (0..<count).contains { isWanted(scalars[$0]) } }

  /// Whether the nearest letter in one direction, past any marks, is of a script whose letters join.
  private func joins(from start: Int, step: Int) -> Bool {
    var index = start + step
    while GeneralCategory(of: self[index]).isMark { index += step }
    return LabelRole(of: self[index]) == .joining
  }
}
