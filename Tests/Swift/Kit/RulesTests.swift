import Foundation
import PlainValueKit
import Testing

@Suite struct RulesTests {
  @Test func aRuleReadsBackAsItWasGiven() {
    let rules = Rules(syntax: .repair, keys: .identifier, epochUnit: .apple, unknown: .report, records: .sse)
    #expect(rules.syntax == .repair && rules.keys == .identifier && rules.epochUnit == .apple)
    #expect(rules.unknown == .report && rules.records == .sse && rules.dates == nil)
  }

  @Test func typedRulesAreThoseOfTheFile() throws {
    let typed = Rules(
      duplicates: .list, nest: ".", epochUnit: .seconds, decode: [.mojibake, .html], trim: true,
      documents: ["b": true, "a": ["type": "string"]], formats: [.dateTime, .int32], report: .audit)
    let file = try Rules(
      json: """
        {"duplicates": "list", "nest": ".", "epochUnit": "s", "decode": ["mojibake", "html"], "trim": true,
         "documents": {"a": {"type": "string"}, "b": true}, "formats": ["date-time", "int32"], "report": "audit"}
        """)
    #expect(typed == file)
    #expect(file.decode == [.mojibake, .html] && file.documents?["a"] == ["type": "string"])
  }

  @Test func aMonthsOneNameIsAListOfOne() throws {
    let rules = try Rules(
      json: #"{"monthNames": [["a", "A2"], "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"]}"#)
    #expect(rules.monthNames?.prefix(2) == [["a", "A2"], ["b"]])
  }

  @Test func aWordThatTheEngineLacksIsRefused() {
    let error = #expect(throws: PlainValueError.self) {
      try Normalizer(Rules(keys: .init(rawValue: "llama")))
    }
    #expect(error?.status == .rules && error?.path == "/keys")
  }

  @Test func aLimitOnDepthStatesNoneOnSize() throws {
    let file = try PlainValue(json: Rules(limits: .init(depth: 9)).json())
    #expect(file["limits"] == ["depth": 9, "report": 1000])
  }
}
