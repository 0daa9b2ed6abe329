import Foundation
import Testing

@testable import PlainValueCore

private let styles: [KeyStyle] = [.camel, .pascal, .snake, .kebab, .constant]

/// The bytes that `body` appends to a buffer that already holds something.
private func appended(for key: String, by body: (Bytes, inout Buffer<UInt8>) throws -> Void) throws -> [UInt8]
{
  var out = Buffer<UInt8>()
  try out.append("Held")
  try key.withBytes { try body($0, &out) }
  #expect(out.bytes.hasPrefix("Held"))
  return Array(out.bytes.from(4))
}

private func converted(_ key: String, _ style: KeyStyle) throws -> String {
  String(decoding: try appended(for: key) { _ = try style.convert($0, to: &$1) }, as: UTF8.self)
}

private func alikeForm(_ key: String) throws -> [UInt8] {
  try appended(for: key) { try appendAlikeForm(of: $0, to: &$1) }
}

private func randomKeys(from alphabet: String, longest: Int, count: Int) -> [String] {
  var generator = SeededGenerator(state: UInt64(longest))
  let scalars = Array(alphabet.unicodeScalars)
  return (0..<count).map { _ in
    let length = Int.random(in: 0...longest, using: &generator)
    return String(
      String.UnicodeScalarView((0..<length).map { _ in scalars.randomElement(using: &generator)! }))
  }
}

private let mixedKeys =
  randomKeys(from: "aassBBS12__- ", longest: 9, count: 1500)
  + randomKeys(from: "asBS1___- $.éÉßİǅȺⱥ用٣\u{301}𐐀𐐨", longest: 8, count: 1500)
  + randomKeys(from: "aaafffAF019_", longest: 70, count: 200)

/// The steps of docs/keys.md as they are written, on the toolchain's Unicode data.
private enum WrittenRule {
  typealias Text = [Unicode.Scalar]

  static func partner(_ scalar: Unicode.Scalar, capital: Bool) -> Unicode.Scalar? {
    func mapped(_ from: Unicode.Scalar, _ up: Bool) -> Text {
      Text((up ? from.properties.uppercaseMapping : from.properties.lowercaseMapping).unicodeScalars)
    }
    let other = mapped(scalar, capital)
    return other.count == 1 && other != [scalar] && mapped(other[0], !capital) == [scalar] ? other[0] : nil
  }

  static func isCapital(_ scalar: Unicode.Scalar) -> Bool { partner(scalar, capital: false) != nil }
  static func isLower(_ scalar: Unicode.Scalar) -> Bool { partner(scalar, capital: true) != nil }
  static func isDigit(_ scalar: Unicode.Scalar) -> Bool {
    scalar.properties.generalCategory == .decimalNumber
  }
  static func isSeparator(_ scalar: Unicode.Scalar) -> Bool { "_- ".unicodeScalars.contains(scalar) }

  static func words(inChunk chunk: Text) -> [Text] {
    guard chunk.contains(where: isLower) else { return [chunk] }
    let padded = chunk + [".", "."]
    var words = [[chunk[0]]]
    for index in 1..<chunk.count {
      let isLoneS = padded[index + 1] == "s" && !isLower(padded[index + 2])
      if isCapital(chunk[index]), !isCapital(chunk[index - 1]) || (isLower(padded[index + 1]) && !isLoneS) {
        words.append([])
      }
      words[words.count - 1].append(chunk[index])
    }
    return words
  }

  static func round(_ key: Text, _ style: KeyStyle) -> Text {
    var result = Text(key.prefix { "_$@#".unicodeScalars.contains($0) })
    let stem = Text(key.dropFirst(result.count).reversed().drop { $0 == "_" }.reversed())
    let suffix = key.dropFirst(result.count + stem.count)
    guard stem.first?.properties.isAlphabetic == true, !isSeparator(stem[stem.count - 1]),
      stem.allSatisfy({ $0.properties.isXIDContinue || isSeparator($0) }),
      stem.count < 24 || !stem.allSatisfy(\.properties.isASCIIHexDigit)
    else { return key }
    for (index, word) in stem.split(whereSeparator: isSeparator).flatMap({ words(inChunk: Text($0)) })
      .enumerated()
    {
      let isHumped = style == .camel || style == .pascal
      if index > 0, !isHumped || (isDigit(word[0]) && isDigit(result[result.count - 1])) {
        result.append(style == .kebab ? "-" : "_")
      }
      let isCapitalized = style == .pascal || (style == .camel && index > 0)
      result += word.enumerated().map {
        partner($1, capital: style == .constant || (isCapitalized && $0 == 0)) ?? $1
      }
    }
    return result + suffix
  }

  static func convert(_ key: String, _ style: KeyStyle) -> Text {
    var text = Text(key.unicodeScalars)
    while case let next = round(text, style), next != text { text = next }
    return text
  }
}

@Suite struct KeyTests {
  @Test(arguments: styles) func conversionFollowsTheWrittenRuleToItsFixedPoint(_ style: KeyStyle) throws {
    for key in mixedKeys {
      let once = try converted(key, style)
      let isId = key.withBytes { KeyStyle.isIdOrLocale(KeyParts($0)) }
      let wanted = isId ? Array(key.unicodeScalars) : WrittenRule.convert(key, style)
      #expect(Array(once.unicodeScalars) == wanted, "\(key)")
      #expect(try converted(once, style).utf8.elementsEqual(once.utf8), "\(key)")
    }
  }

  @Test(arguments: styles) func theASCIIPathEqualsTheGeneralOne(_ style: KeyStyle) throws {
    let keys =
      randomKeys(from: "azsAZS09_- ", longest: 10, count: 4000)
      + randomKeys(from: "aazzssAZ09_", longest: 66, count: 1000)
    var compared = 0
    for key in keys where key.withBytes({ ASCIIWords($0) != nil }) {
      let quick = try appended(for: key) { _ = try ASCIIWords($0)?.join(as: style, to: &$1) }
      #expect(try quick == appended(for: key) { _ = try Words($0).join(as: style, to: &$1) }, "\(key)")
      compared += 1
    }
    #expect(compared > 1500)
  }

  @Test func anyOtherASCIICharacterKeepsTheKey() throws {
    for byte in UInt8(0)..<128 where KeyCharacter(UInt32(byte)) == .other {
      let key = "Some_Long\(Unicode.Scalar(byte))Key"
      #expect(try converted(key, .snake) == key)
    }
  }

  @Test func aLongKeyThatGrowsSettles() throws {
    let key = String(repeating: "Ⱥ_", count: 5000) + "ab"
    #expect(try converted(key, .pascal) == "Ⱥ" + String(repeating: "ⱥ", count: 4999) + "Ab")
  }

  @Test func theTableInTheManualHolds() throws {
    let page = URL(fileURLWithPath: #filePath + "/../../../../docs/keys.md").standardized
    let rows = try String(contentsOf: page, encoding: .utf8).split(separator: "\n")
      .map { $0.split(separator: "`").filter { !$0.contains("|") }.map(String.init) }
    let examples = rows.drop { $0 != ["camel", "pascal", "snake", "kebab", "constant"] }.dropFirst(2)
      .prefix { $0.count == 6 }
    #expect(examples.count > 10)
    for row in examples { #expect(try styles.map { try converted(row[0], $0) } == Array(row[1...])) }
  }

  @Test(arguments: [
    ("imdbID", "imdb_id", true), ("First Name", "first--_name", true), ("Tag_21", "tag21", true),
    ("2_fa", "2FA", true), ("ИМЯ_файла", "имяФайла", true), ("e\u{301}_a", "E\u{301}A", true),
    ("ȺȺȺ_x", "ⱥⱥⱥX", true), ("_id", "id", false), ("id_", "id", false), ("v1_2", "v12", false),
    ("v1_2", "v1-2", false), ("v٣_2", "v٣2", false), ("a._b", "a.b", false), ("straße", "STRASSE", false),
    ("İd", "id", false), ("\u{212A}", "k", false), ("é", "e\u{301}", false),
  ])
  func alikeKeysShareOneForm(_ one: String, _ other: String, _ areAlike: Bool) throws {
    #expect(try (alikeForm(one) == alikeForm(other)) == areAlike)
  }

  @Test(arguments: [
    ("createdAt", "created_at"), ("@Timestamp_", "timestamp"), ("user.IDs", "user_._ids"),
    ("24H_max ", "24h_max"),
    ("ДатаСоздания", "дата_создания"), ("__", ""), ("", ""),
  ])
  func wordsAreListedInLowerCase(_ key: String, _ words: String) throws {
    #expect(try appended(for: key) { try appendWords(of: $0, to: &$1) } == Array(words.utf8))
  }

  @Test(arguments: [
    (
      "*_at", ["createdAt", "LAST_SEEN_AT", "at", "_updated_at", "user.created_at"],
      ["format", "at_home", ""]
    ),
    ("*time*", ["time", "startTimeMs", "time-of-day"], ["timeout", "lifetime"]),
    ("timestamp", ["Timestamp", "@timestamp"], ["timeStamp", "timestamps", "a_timestamp"]),
    ("_ts", ["_ts", "_TS"], ["ts", "__ts", "a_ts"]),
    ("ts_", ["ts_"], ["ts"]),
    ("a.b", ["a.b", "A.B"], ["a_b", "ab", "a.b.c"]),
    ("a*b*a", ["a_b_a", "a_a_b_b_a_a"], ["a_b", "a_ab_a", "a_b_a_c"]),
    ("*", ["", "a", "+1", "*"], []),
    (String(repeating: "*a", count: 40) + "*b", [], [String(repeating: "a_", count: 200)]),
  ])
  func keyPatternsMatchWholeWords(_ text: String, _ matching: [String], _ others: [String]) throws {
    var arena = Arena()
    var scratch = Buffer<UInt8>()
    try scratch.append("held")
    let pattern = try text.withBytes { try KeyPattern($0, in: &arena) }
    let found = try (matching + others).filter {
      try $0.withBytes { try pattern.matches($0, scratch: &scratch) }
    }
    #expect(found == matching)
    #expect(String(scratch.bytes) == "held")
    withExtendedLifetime(arena) {}
  }

  @Test(
    arguments: [
      ("tag{n}", false, "tag007", "007"), ("tag{n}", false, "Tag1", nil), ("tag{n}", false, "tag", nil),
      ("tag{n}", false, "tag1x", nil), ("tag{n}", false, "tag٣", nil), ("{n}", false, "12", "12"),
      ("a1{n}1", false, "a11", nil), ("a1{n}1", false, "a1111", "11"), ("tag{n}", true, "Tag_21", "21"),
      ("tag_{n}", true, "Tag_21", "21"), ("item{n}_price", true, "item2Price", "2"),
      ("v1_{n}", true, "V1_2", "2"), ("v1_{n}", true, "v12", nil), ("_{n}_", true, "_3_", "3"),
    ] as [(String, Bool, String, String?)])
  func numberedKeysGiveTheirDigits(_ text: String, _ alike: Bool, _ key: String, _ digits: String?) throws {
    var arena = Arena()
    let pattern = try text.withBytes { try NumberedKey($0, alike: alike, in: &arena) }
    let form = alike ? String(decoding: try alikeForm(key), as: UTF8.self) : key
    let numbered = try #require(pattern)
    #expect(form.withBytes { numbered.digits(in: $0).map(String.init) } == digits)
    withExtendedLifetime(arena) {}
  }

  @Test(arguments: ["", "tag", "tag{N}", "{n}_{n}"])
  func aNumberedKeyNeedsOnePlaceholder(_ text: String) throws {
    var arena = Arena()
    let pattern = try text.withBytes { try NumberedKey($0, alike: true, in: &arena) }
    #expect(pattern == nil)
  }
}
