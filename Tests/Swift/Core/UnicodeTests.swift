import Testing

@testable import PlainValueCore

@Suite struct UnicodeTests {
  /// Code points of Unicode 14, thinned out where there is no case. Later versions gave U+1171E and
  /// U+0295 other categories.
  private let scalars =
    (Array(0..<0x3400) + Array(0xA400..<0xAC00) + stride(from: 0x3400, to: 0x110000, by: 29))
    .compactMap { Unicode.Scalar($0 as UInt32) }.filter {
      isInVersion14($0) && $0 != "\u{1171E}" && $0 != "\u{295}"
    }

  private static func isInVersion14(_ scalar: Unicode.Scalar) -> Bool {
    scalar.properties.age?.major ?? 99 <= 14
  }

  @Test func categoriesAndTheirNamesAgreeWithTheToolchain() throws {
    for (category, members) in Dictionary(grouping: scalars, by: \.properties.generalCategory) {
      // `uppercaseLetter` is spelled `Uppercase_Letter`.
      let words = "\(category)".map { $0.isUppercase ? "_\($0)" : "\($0)" }.joined()
      let name = words.prefix(1).uppercased() + words.dropFirst()
      let set = try #require(name.withBytes { CategorySet(named: $0) }, "\(name)")
      #expect(set.bits.nonzeroBitCount == 1)
      #expect(members.filter { !set.contains($0.value) } == [], "\(name)")
    }
  }

  @Test func aOneLetterNameCoversTheCategoriesThatStartWithIt() throws {
    for group in "LMNPSZC" {
      let members = (0..<30).filter { "\(GeneralCategory(rawValue: UInt8($0))!)".uppercased().first == group }
      #expect(String(group).withBytes { CategorySet(named: $0)?.bits } == members.reduce(0) { $0 | 1 << $1 })
    }
  }

  @Test func caseIsLimitedToLettersThatMapBothWays() {
    let wrong = scalars.filter { scalar in
      let lower = Array(scalar.properties.lowercaseMapping.unicodeScalars)
      let isPaired =
        scalar.properties.generalCategory == .uppercaseLetter && lower.count == 1 && lower != [scalar]
        && lower[0].properties.uppercaseMapping.unicodeScalars.elementsEqual([scalar])
      if let capital = capitalPartner(of: scalar.value) {
        return lowercasePartner(of: capital) != scalar.value
      }
      guard isPaired else { return lowercasePartner(of: scalar.value) != nil }
      return lowercasePartner(of: scalar.value) != lower[0].value
        || capitalPartner(of: lower[0].value) != scalar.value
    }
    #expect(wrong == [])
  }

  @Test func laterVersionsLettersAreUnassigned() {
    #expect(GeneralCategory(of: 0x11F04) == .cn)
    #expect(GeneralCategory(of: 0x10FFFF) == .cn)
    #expect(capitalPartner(of: 0x264) == nil)
  }
}
