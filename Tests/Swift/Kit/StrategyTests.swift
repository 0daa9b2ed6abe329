import Foundation
import PlainValueKit
import Testing

private struct Item: Codable, Equatable { var value: Int }
private struct Page: Codable { @LossyCodableList var items: [Item] }

private struct Ingredients: Decodable {
  let numbered: [String]

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: AnyCodingKey.self)
    numbered = try container.decodeNumbered(String.self, forKeys: "strIngredient{n}").map {
      "\($0.number) \($0.value)"
    }
  }
}

@Suite struct StrategyTests {
  @Test func keysInAnyCaseBecomeCamel() throws {
    struct User: Decodable { let userId: Int, firstName: String, isOn: Bool, rates: [String: Int] }
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromAnyCase
    let user = try decoder.decode(
      User.self, from: #"{"User_ID":1,"first-name":"A","IS_ON":true,"Rates":{"USD":2}}"#.data)
    #expect(user.userId == 1 && user.firstName == "A" && user.isOn && user.rates == ["USD": 2])
  }

  @Test func aKeyIsMadeFromTextANumberOrAnotherKey() {
    enum Other: Int, CodingKey { case third = 3 }
    let keys: [AnyCodingKey] = ["a\(1)", AnyCodingKey("b"), AnyCodingKey(2), AnyCodingKey(Other.third)]
    #expect(
      keys.map(\.stringValue) == ["a1", "b", "2", "third"] && keys.map(\.intValue) == [nil, nil, 2, 3])
  }

  @Test(arguments: AnyDecoder.allCases) func numberedKeysComeInOrderWithGaps(decoder: AnyDecoder) throws {
    let json =
      #"{"strIngredient10":"c","str_ingredient_2":"b","strIngredient3":" ","strIngredient4":null,"x5":0}"#
    #expect(try decoder.decode(Ingredients.self, json).numbered == ["2 b", "10 c"])
    #expect(try decoder.decode(Ingredients.self, #"{"strIngredient1":" \u0301"}"#).numbered.count == 1)
    for json in [
      #"{"strIngredient1":"a","strIngredient01":"b"}"#, #"{"strIngredient99999999999999999999":"a"}"#,
    ] {
      #expect(
        failure { try decoder.decode(Ingredients.self, json) }.hasPrefix("dataCorrupted at strIngredient"))
    }
  }
}

@Suite struct WrapperTests {
  @Test(arguments: AnyDecoder.allCases) func aLossyListSaysWhatWent(decoder: AnyDecoder) throws {
    let page = try decoder.decode(
      Page.self, #"{"items":[{"value":1},null,{"value":"x"},[[]],{"value":2},{"value":1e999}]}"#)
    #expect(page.items.map(\.value) == [1, 2] && page.$items.failures.map(\.index) == [1, 2, 3, 5])
    #expect(failure { throw page.$items.failures[1].error } == "typeMismatch at items/Index 2/value")
    #expect(try encode(page) == #"{"items":[{"value":1},{"value":2}]}"#)
    #expect(failure { try decoder.decode(Page.self, #"{"items":3}"#) } == "typeMismatch at items")
    #expect(try decoder.decode(LossyCodableList<Int?>.self, "[1,null,1.5]").elements == [1, nil])
  }

  @Test(arguments: AnyDecoder.allCases, ["[1,01,-,2]", "[1,-,2]", #"[1,{"a":[01]}]"#, #"[1,"\x"]"#])
  func brokenJSONIsNotSwallowed(decoder: AnyDecoder, json: String) {
    #expect(throws: DecodingError.self) { try decoder.decode(LossyCodableList<Int>.self, json) }
    #expect(throws: DecodingError.self) { try decoder.decode([Defaulted<Default.Zero<Int>>].self, json) }
  }

  @Test func theCodersStrategiesReachTheElements() throws {
    let (decoder, encoder) = (JSONDecoder(), JSONEncoder())
    (decoder.dateDecodingStrategy, encoder.dateEncodingStrategy) = (.anyFormat(), .iso8601)
    let list = try decoder.decode(LossyCodableList<Date>.self, from: #"["soon","5 March 2024"]"#.data)
    #expect(try encoder.encode(list).text == #"["2024-03-05T00:00:00Z"]"#)
  }

  @Test func encodingLeavesOutAFailingElementWhole() throws {
    let list = LossyCodableList(elements: [[1, 2], [3, .nan, 4], [5.0]])
    #expect(try encode(list) == "[[1,2],[5]]" && list.encodingFailures().map(\.index) == [1])
    struct Reading: Encodable { var name = "a", parts: [String: [Float]] }
    let readings = LossyCodableList(elements: [Reading(parts: ["x": [1, .infinity]]), Reading(parts: [:])])
    #expect(try encode(["r": readings]) == #"{"r":[{"name":"a","parts":{}}]}"#)
    #expect(try encode(LossyCodableList(elements: [list, list])) == "[[[1,2],[5]],[[1,2],[5]]]")
    let values = try PlainValue(json: "[123456789012345678901234567890,[1e400]]").arrayValue ?? []
    #expect(try encode(LossyCodableList(elements: values)) == "[123456789012345678901234567890]")
  }

  @Test func aListIsCodableOnlyAsFarAsItsElement() {
    struct In: Decodable {}
    struct Out: Encodable {}
    let types: [Any.Type] = [LossyCodableList<In>.self, LossyCodableList<Out>.self]
    #expect(types.map { $0 is any Decodable.Type } == [true, false])
    #expect(types.map { $0 is any Encodable.Type } == [false, true])
  }

  @Test(arguments: AnyDecoder.allCases) func aDefaultSaysWhyItWasTaken(decoder: AnyDecoder) throws {
    struct Settings: Codable {
      @Defaulted<Default.Zero> var retries: Int
      @Defaulted<Default.Empty> var tags: [String]
      @Defaulted<Default.Nil> var link: URL?
      @Defaulted<Default.True> var isOn: Bool
      @Defaulted<Default.False> var isNew: Bool
    }
    let settings = try decoder.decode(Settings.self, #"{"tags":null,"link":7,"isOn":false}"#)
    #expect(try encode(settings) == #"{"isNew":false,"isOn":false,"link":null,"retries":0,"tags":[]}"#)
    guard
      case (.missing, .null, .invalid(let error), nil) = (
        settings.$retries, settings.$tags, settings.$link, settings.$isOn
      )
    else {
      _ = Issue.record("wrong reasons in \(settings)")
      return
    }
    #expect(failure { throw error } == "typeMismatch at link")
  }
}
