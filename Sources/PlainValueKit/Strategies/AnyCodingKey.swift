internal import PlainValueCore

/// A coding key for any name, for keys that are known only when the program runs.
public struct AnyCodingKey: CodingKey, Hashable, ExpressibleByStringInterpolation {
  /// The name.
  public let stringValue: String
  /// The number, if the key was made from one.
  public let intValue: Int?

  /// The key with this name.
  public init(_ name: String) { (stringValue, intValue) = (name, nil) }
  /// The key with this number, whose name is its digits.
  public init(_ number: Int) { (stringValue, intValue) = (String(number), number) }
  /// The key with the name and number of another.
  public init(_ key: some CodingKey) { (stringValue, intValue) = (key.stringValue, key.intValue) }
  init(_ name: String, number: Int?) { (stringValue, intValue) = (name, number) }
  /// The key with this name.
  public init(stringValue: String) { self.init(stringValue) }
  /// The key with this number.
  public init(intValue: Int) { self.init(intValue) }
  /// The key with this name.
  public init(stringLiteral value: String) { self.init(value) }
}

/// An element's place in a coding path, named as `JSONDecoder` names it.
struct IndexKey: CodingKey {
  let intValue: Int?
  var stringValue: String { "Index \(intValue ?? 0)" }

  init(_ index: Int) { intValue = index }
  init(intValue: Int) { self.init(intValue) }
  init?(stringValue: String) { nil }
}

extension KeyedDecodingContainer where Key == AnyCodingKey {
  /// Decodes the members with numbered keys, in numeric order, with gaps and with no upper bound.
  ///
  /// As with `x-collect`, keys match if they are alike, and a null or blank member counts as missing.
  /// - Parameters:
  ///   - type: The type of each value.
  ///   - pattern: The keys, with one `{n}` for their digits: `strIngredient{n}`.
  /// - Throws: A value's error, or `dataCorrupted` if the pattern is wrong or two keys have one number.
  public func decodeNumbered<Value: Decodable>(_ type: Value.Type, forKeys pattern: String) throws -> [(
    number: Int, value: Value
  )] {
    var arena = Arena()
    guard let matcher = try pattern.withBytes({ try NumberedKey($0, alike: true, in: &arena) }) else {
      throw DecodingError.corrupted(
        at: codingPath, "expected a pattern with one {n}, found \(pattern.excerpt)")
    }
    let numbered = allKeys.compactMap { key in
      key.stringValue.alikeForm.withBytes { matcher.digits(in: $0).map { (key, Int(String(copying: $0))) } }
    }
    withExtendedLifetime(arena) {}
    var keys: [Int: Key] = [:]
    for (key, number) in numbered where try !isBlank(key) {
      guard let number else {
        throw DecodingError.corrupted(at: codingPath + [key], "the key's number is too large")
      }
      guard let other = keys.updateValue(key, forKey: number) else { continue }
      let message = "\(other.stringValue.excerpt) and \(key.stringValue.excerpt) have the same number"
      throw DecodingError.corrupted(at: codingPath + [key], message)
    }
    return try keys.sorted { $0.key < $1.key }.map { ($0.key, try decode(type, forKey: $0.value)) }
  }

  private func isBlank(_ key: Key) throws -> Bool {
    if try decodeNil(forKey: key) { return true }
    return try decode(Blankness.self, forKey: key).isBlank
  }
}

/// Whether a value is a string of white space. Asking a decoder with `coerce` for a string would convert it.
private struct Blankness: Decodable {
  let isBlank: Bool

  init(from decoder: any Decoder) throws {
    if let decoder = decoder as? TapeDecoder, decoder.document.kind(decoder.node) != .string {
      isBlank = false
      return
    }
    let text = try ifTypeMatches { try decoder.singleValueContainer().decode(String.self) }
    isBlank = text?.withBytes(\.isBlankText) ?? false
  }
}
