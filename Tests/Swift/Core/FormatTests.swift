import Foundation
import Testing

@testable import PlainValueCore

@Suite struct FormatTests {
  @Test(arguments: [
    "a:", "a+b.c-d:e", "file:///etc/hosts", "mailto:me@example.com", "urn:isbn:0451450523", "x://", "x://h:",
    "https://u:p%20@example.com:8080/a;b/c:d@e?q=/?#/?", "x://h?q", "x://h#f", "x://[::1]:80/",
    "x://[V1f.a:b]",
    "x://999.1.1.1",
  ])
  func aURIIsAccepted(_ text: String) { #expect(text.withBytes(isURI)) }

  @Test(arguments: [
    "", "example.com", "//example.com", "/a:b", ":a", "1a:b", "a_b:c", "x://a b", "x:é", "x:%", "x:%4",
    "x:%4g",
    "x:a#b#c", "x://a@b@c", "x://h:8a", "x://h:1:2", "x://[::1", "x://[::1]80", "x://[]", "x:/[::1]",
    "x://[v.a]",
    "x://[v1.]", "x://[v1.%41]", "x://[fe80::1%25eth0]", "x:a\n", "x:a\0", "x:{a}",
  ])
  func anythingElseIsRefused(_ text: String) { #expect(!text.withBytes(isURI)) }

  @Test func addressLiteralsAgreeWithTheSystem() {
    var generator = SeededGenerator(state: 6)
    let groups = Array(repeating: "1", count: 12) + ["aB0f", "", "", "", "12345", "g", "1.2.3.4"]
    let endings = ["1", "1", "", "0.20.199.255", "1.2.3.256", "1.02.3.4", "1.2.3", "1.2..3"]
    var accepted = 0
    for _ in 0..<10000 {
      let parts = (0..<Int.random(in: 0...8, using: &generator)).map { _ in
        groups.randomElement(using: &generator)!
      }
      let address = (parts + [endings.randomElement(using: &generator)!]).joined(separator: ":")
      var parsed = in6_addr()
      let isValid = inet_pton(AF_INET6, address, &parsed) == 1
      #expect("x://[\(address)]".withBytes(isURI) == isValid, "\(address)")
      if isValid { accepted += 1 }
    }
    #expect(accepted > 300)
  }

  @Test func aUUIDWithOneCharacterChangedIsJudgedByItsGrammar() throws {
    let grammar = try _StringProcessing.Regex("[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
    let valid = "0123abcd-EF45-6789-aBcD-ef0123456789"
    for index in valid.indices {
      for replacement in ["F", "g", "-", ""] {
        let text = valid.replacingCharacters(in: index...index, with: replacement)
        #expect(text.withBytes(isUUID) == (text.wholeMatch(of: grammar) != nil), "\(text)")
      }
    }
    #expect(!(valid + "0").withBytes(isUUID))
  }
}
