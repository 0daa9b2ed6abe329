/// A pattern of `x-collect`, such as `item{n}_price`.
package struct NumberedKey: BitwiseCopyable {
  private let before: Bytes
  private let after: Bytes

  /// Nil unless the pattern has exactly one `{n}`. With `alike`, it is matched against alike forms.
  package init?(_ pattern: Bytes, alike: Bool, in arena: inout Arena) throws(Fault) {
    guard let place = Self.placeholder(in: pattern) else { return nil }
    let (head, tail) = (pattern.upTo(place), pattern.from(place + 3))
    guard Self.placeholder(in: tail) == nil else { return nil }
    guard alike else {
      before = try arena.copy(head)
      after = try arena.copy(tail)
      return
    }
    // A digit stands in for `{n}`, so that the separators beside it fold as they do in a key.
    var sample = Buffer<UInt8>()
    try sample.append(head)
    try sample.append(ascii("0"))
    try sample.append(tail)
    var folded = Buffer<UInt8>()
    try appendAlikeForm(of: sample.bytes.upTo(place + 1), to: &folded)
    let digit = folded.count - 1
    try appendAlikeForm(of: sample.bytes.from(place), to: &folded)
    before = try arena.copy(folded.bytes.upTo(digit))
    after = try arena.copy(folded.bytes.from(digit + 2))
  }

  /// The ASCII digits that `{n}` stands for, if the key matches.
  package func digits(in key: Bytes) -> Bytes? {
    guard key.count > before.count + after.count, key.hasPrefix(before), key.hasSuffix(after) else {
      return nil
    }
    let digits = key.slice(before.count, key.count - after.count)
    return digits.allSatisfy { $0.isDigit } ? digits : nil
  }

  private static func placeholder(in pattern: Bytes) -> Int? {
    (0..<pattern.count).first { pattern.from($0).hasPrefix("{n}") }
  }
}
