import Foundation
import Testing

@testable import PlainValueCore

/// What the pattern extracts from each text. Both ways of searching must agree on whether it matches.
private func extracts(_ pattern: String, from texts: [String]) throws -> [String?] {
  var arena = Arena()
  var scratch = RegexScratch()
  guard case .compiled(let regex) = try pattern.withBytes({ try Regex.compile($0, in: &arena) }) else {
    Issue.record("\(pattern) is refused")
    return []
  }
  let results = try texts.map { text in
    let found = try text.withBytes { try regex.extract(from: $0, scratch: &scratch).map(String.init) }
    let matches = try text.withBytes { try regex.matches($0, scratch: &scratch) }
    #expect(matches == (found != nil), "\(pattern) on \(text)")
    if text.isEmpty { scratch.removeAll(keepingAtMost: 0) }
    return found
  }
  withExtendedLifetime(arena) {}
  return results
}

private func refusal(of pattern: String) throws -> String? {
  var arena = Arena()
  guard case .refused(let reason) = try pattern.withBytes({ try Regex.compile($0, in: &arena) }) else {
    return nil
  }
  return "\(reason)"
}

/// Patterns on which ICU and ECMA-262 agree: nothing repeated can be empty or holds a capture.
private struct PatternGenerator {
  var generator = SeededGenerator(state: 1)

  mutating func pick(_ choices: [String]) -> String { choices.randomElement(using: &generator)! }

  mutating func atom(depth: Int) -> String {
    if depth == 0 || Bool.random(using: &generator) {
      return pick(["a", "a", "b", "é", ".", "[ab]", "[^a]", #"\d"#, #"\s"#, #"\p{Lu}"#, #"[\P{L}b]"#])
    }
    return "(?:\(piece(depth: depth - 1))\(atom(depth: depth - 1))|\(atom(depth: depth - 1)))"
  }

  mutating func piece(depth: Int) -> String {
    atom(depth: depth) + pick(["", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,3}?", "{2,}"])
  }

  mutating func pattern() -> String {
    pick(["", "^"]) + piece(depth: 1) + pick(["(", "(?:"]) + piece(depth: 2) + pick(["", "|"])
      + piece(depth: 1) + ")"
      + pick(["", "$", "|b$"])
  }

  mutating func text() -> String {
    (0..<Int.random(in: 0...7, using: &generator)).map { _ in
      pick(["a", "a", "b", "b", "é", "É", "1", " ", "😀"])
    }
    .joined()
  }
}

@Suite struct RegexTests {
  @Test func generatedPatternsAgreeWithFoundation() throws {
    var source = PatternGenerator()
    for _ in 0..<1000 {
      let pattern = source.pattern()
      let texts = (0..<6).map { _ in source.text() }
      let oracle = try NSRegularExpression(pattern: pattern)
      let expected = texts.map { text in
        oracle.firstMatch(in: text, range: NSRange(text.startIndex..., in: text)).map { match in
          let group = match.range(at: match.numberOfRanges - 1)
          return NSString(string: text).substring(with: group.location == NSNotFound ? match.range : group)
        }
      }
      #expect(try extracts(pattern, from: texts) == expected, "\(pattern) on \(texts)")
    }
  }

  @Test(
    arguments: [
      (#"(\d+) min"#, "1 h 22 min", "22"), (#"\d+"#, "tt0460649", "0460649"), ("^a$", "a\n", nil),
      ("", "", ""),
      ("a|ab", "ab", "a"), ("(?<year>a)(b)", "ab", "a"), ("(a)?b", "b", "b"), ("(a*)b", "b", ""),
      // Each round forgets the group, and an optional round may not be empty.
      ("(?:(a)|b)+", "ab", "ab"), ("(?:|a)*", "aa", "aa"), ("(a*)*b", "b", "b"), ("(a*)+b", "aab", "aa"),
      ("(?:a??b??)*", "ab", "ab"), ("(?:|a){1,2}", "aa", "a"), ("(?:){99999999999999999999}a", "a", "a"),
      (#"\bb\w*"#, "ab éb_1", "b_1"), (#"\Bb."#, "b1 ab2", "b2"), (#"\b$"#, "a", ""), (#"\d|\w"#, "٣é", nil),
      (#"\s+"#, "\u{85}\u{FEFF}\u{2003}", "\u{FEFF}\u{2003}"), (".", "\n\r\u{2028}\u{2029}", nil),
      ("^.$", "😀", "😀"), (#"\ud83d\ude00\u{1F600}"#, "😀😀", "😀😀"), (#"\ud83d\u0041|\ud83d"#, "😀", nil),
      (#"\cJ\x41\0[\b]\t\v\f\r"#, "\nA\0\u{8}\t\u{B}\u{C}\r", "\nA\0\u{8}\t\u{B}\u{C}\r"),
      (#"\-\_\@\ \/\–"#, "-_@ /–", "-_@ /–"), ("[]", "a", nil), ("[^]", "\n", "\n"),
      (#"[\w-]+"#, "a-b", "a-b"),
      ("[--0]+", "-./0", "-./0"), ("[α-γβ-εa]+", "ζαεa", "αεa"), (#"[^\W\d]+"#, "1a_é", "a_"),
      (#"(?<=\$)\d+"#, "1 $22", "22"), (#"\d+(?!\d|%)"#, "10% 22", "22"), (#"(?=(\d+))\w"#, "a12", "12"),
      (#"(?<=(\d+)(\d+))$"#, "1053", "1"), ("(?!(a))b", "ab", "b"), ("^(?:(?=a).)+$", "ab", nil),
      ("(?=a)*b", "b", "b"), ("(?<=(?=(ab))a)b", "ab", "ab"),
      // Annex B.
      ("a{,2}]}{", "a{,2}]}{", "a{,2}]}{"), (#"[\w-.]+"#, "a-.,", "a-."),
      (#"\101\8\x4\u1\y"#, "A8x4u1y", "A8x4u1y"),
      (#"\c1[\c1]"#, "\\c1\u{11}", "\\c1\u{11}"), (#"(a)\2\k"#, "a\u{2}k", "a"),
      (#"\p{gc=Lu}\p{General_Category=Letter}\P{LC}\p{digit}"#, "Éé用٣", "Éé用٣"),
    ] as [(String, String, String?)])
  func searchesFollowECMA262(_ pattern: String, _ text: String, _ expected: String?) throws {
    #expect(try extracts(pattern, from: [text]) == [expected])
  }

  @Test(arguments: [64, 2046, 2047, 2048, 2049, 65535])
  func countsAreExactAtEverySize(_ count: Int) throws {
    let texts = [0, 1, count, count + 1].map { String(repeating: "é", count: $0) }
    #expect(try extracts("^.{1,\(count)}$", from: texts).map { $0 != nil } == [false, true, true, false])
  }

  @Test(arguments: ["^(a+)+$", "(a|aa)*b", "(a*)*(a*)*b", "(?:a?){30}a{30}b", "(?=(a+)+$)", "(?<=b(a+)+)"])
  func patternsThatStallBacktrackingFinish(_ pattern: String) throws {
    #expect(try extracts(pattern, from: [String(repeating: "a", count: 3000) + "!"]) == [nil])
  }

  @Test(arguments: [
    (String(repeating: "(?=a)", count: 201), "lookarounds"), ("(?<=a)*", "nothing to repeat"),
    (#"\1(a)"#, "backreferences"), ("{1}", "nothing to repeat"),
    (#"(a)\1"#, "backreferences"), (#"(?<a>.)\k<a>"#, "backreferences"), ("(?i)a", "flags"),
    ("(?<1>a)", "name"),
    (#"\p{Script=Greek}"#, "scripts"), (#"\p{}"#, "general category"), (#"\pL"#, "needs a name"),
    ("(a", "never closed"), ("a)", "closes no group"), ("[a", "never closed"), ("[a-", "never closed"),
    ("a\\", "backslash"), (#"\A"#, "write ^"), ("[b-a]", "order"),
    ("a{2,1}", "order"), ("*a", "nothing to repeat"), ("a**", "nothing to repeat"),
    ("^*", "nothing to repeat"),
    (#"\u{110000}"#, "code point"), ("(a{1000}){1000}", "too large"),
    ("a{0,99999999999999999999}", "too large"),
    ("(?:a{99999}){0}(?:a{99999}){0}", "too large"), (String(repeating: "(", count: 201), "nested"),
  ])
  func aRefusalNamesItsCause(_ pattern: String, _ cause: String) throws {
    #expect(try refusal(of: pattern)?.contains(cause) == true)
  }

  @Test func theStatedLimitsAreReached() throws {
    #expect(try refusal(of: String(repeating: "(", count: 200) + String(repeating: ")", count: 200)) == nil)
    #expect(try refusal(of: "a{149999}") == nil)
    #expect(try refusal(of: "a{150000}") != nil)
  }
}
