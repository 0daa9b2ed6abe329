internal import PlainValueCore

// Synthesized coding keys and most string enums cannot list their cases. They can only be asked whether they
// have a name, so we ask for each usual way to spell its words.

extension String {
  /// The spellings that a programmer may have given these words: `open_url` has `openURL` among them.
  var usualSpellings: [String] {
    let snake = converted(to: .snake)
    let words = snake.split(separator: "_").map(String.init)
    guard let first = words.first, utf8.count <= 128 else { return [] }
    var spellings = [snake, alikeForm] + Self.spellings(of: words)
    if words.count == 1, first.count <= 24 {
      // `INSTOCK` does not show where its second word starts.
      spellings += first.indices.dropFirst().flatMap {
        Self.spellings(of: [String(first[..<$0]), String(first[$0...])])
      }
    }
    let sign = String(snake.prefix { $0 == "_" })
    return sign.isEmpty ? spellings : [snake] + spellings.map { sign + $0 }
  }

  private static func spellings(of words: [String]) -> [String] {
    let capitalized = words.map { $0.prefix(1).uppercased() + $0.dropFirst() }
    let sentence = capitalized.prefix(1) + words.dropFirst()
    let camel = words.prefix(1) + capitalized.dropFirst()
    let cases = [words, words.map { $0.uppercased() }, capitalized, Array(sentence)]
    var spellings = cases.flatMap { words in ["", "_", "-", " "].map { words.joined(separator: $0) } }
    // Any one or two of the words may be acronyms.
    for style in [Array(camel), capitalized] {
      spellings.append(style.joined())
      for first in style.indices.prefix(12) {
        for second in style.indices.prefix(12).dropFirst(first) {
          var style = style
          (style[first], style[second]) = (style[first].uppercased(), style[second].uppercased())
          spellings.append(style.joined())
        }
      }
    }
    return spellings
  }
}

extension CodingKey {
  /// Whether any text is a key of this type, as with a dictionary's keys and ``AnyCodingKey``.
  static var takesAnyName: Bool { Self(stringValue: "\0") != nil }

  /// The names of this type's keys that are alike to `text`.
  static func names(alikeTo text: String) -> [String] {
    let candidates = (self as? any CaseIterable.Type)?.everyCase.compactMap { ($0 as? Self)?.stringValue }
    let form = CodePoints(text.looseForm)
    return Set(candidates ?? text.usualSpellings.filter { Self(stringValue: $0) != nil })
      .filter { CodePoints($0.looseForm) == form }.sorted()
  }
}

extension RawRepresentable {
  /// The one case of a string enum that is alike to `text`. Nil also if a case has this very text, since the
  /// type then had its own reason to refuse it.
  static func onlyCase(alikeTo text: String) -> Self? {
    func named(_ name: String) -> Self? { (name as? RawValue).flatMap(Self.init(rawValue:)) }
    guard RawValue.self == String.self, named(text) == nil else { return nil }
    let listed = (self as? any CaseIterable.Type)?.everyCase.compactMap { $0 as? Self }
    let candidates =
      listed ?? text.usualSpellings.compactMap(named).filter { Mirror(reflecting: $0).displayStyle == .enum }
    let form = text.alikeForm
    let names = Set(candidates.compactMap { $0.rawValue as? String }).filter { $0.alikeForm == form }
    return names.count == 1 ? names.first.flatMap(named) : nil
  }
}

extension CaseIterable {
  fileprivate static var everyCase: [Any] { Array(allCases) }
}
