import Foundation
import PlainValueKit
import Testing

struct Meal: Codable, Equatable, Sourced {
  struct Ingredient: Codable, Equatable { let id: Int, name: String, measure: String }
  var name: String
  var link: URL?
  var city: String?
  var labels: [String]?
  var tags: [String] = []
  var ingredients: [Ingredient] = []
  static let sources: [String: Source] = [
    "name": .key("strMeal", "title"),
    "link": .key("strSource"),
    "city": .path("/area/city", "/areas/1"),
    "labels": .path("/groups/*/label"),
    "tags": .numbered("tag{n}"),
    "ingredients": .numbered(["id": "{n}", "name": "strIngredient{n}", "measure": "strMeasure{n}"]),
  ]
}

private let mealSchema = """
  {"keys": "camel", "unknown": "drop", "schema": {"required": ["name"], "properties": {
    "name": {"x-from": ["strMeal", "title"]}, "link": {"x-from": "strSource"},
    "city": {"x-path": ["/area/city", "/areas/1"]}, "labels": {"x-path": "/groups/*/label"},
    "tags": {"x-collect": "tag{n}"},
    "ingredients": {"x-collect": {"id": "{n}", "name": "strIngredient{n}", "measure": "strMeasure{n}"}}}}}
  """

@Suite struct SourcedTests {
  @Test func theRecipeAPINeedsNoSchemaAndNoInitializer() throws {
    struct Answer: Decodable { let meals: [Meal] }
    let json = """
      {"meals":[{"strMeal":"Soup","strSource":"","strIngredient10":"water","strMeasure10":1,
      "strIngredient1":"lentils","strMeasure1":"2 cups","strIngredient3":"salt","strMeasure3":" ",
      "strIngredient4":"","strMeasure4":null}]}
      """
    let (answer, places) = try read(Answer.self, json, Rules(coerce: true, lossy: true))
    let ingredients = [
      Meal.Ingredient(id: 1, name: "lentils", measure: "2 cups"), .init(id: 10, name: "water", measure: "1"),
    ]
    #expect(answer.meals == [Meal(name: "Soup", ingredients: ingredients)])
    #expect(
      places == [
        "coerced /meals/0/strSource", "coerced /meals/0/strMeasure10", "dropped /meals/0/strIngredient3",
      ])
    #expect(failure { try decode(Meal.self, "{}") } == "keyNotFound at name")
  }

  @Test(arguments: [
    #"{"title":"b","strMeal":"a"}"#, #"{"TITLE":"b","name":"c"}"#, #"{"Name":"c","str_meal":"a"}"#,
    #"{"name":"login","title":"b"}"#, #"{"str_meal":"a","STR_MEAL":"b"}"#,
    #"{"name":"a","Area":{"CITY":"Oslo"}}"#, #"{"name":"a","area":{},"areas":["x","y"],"city":"z"}"#,
    #"{"name":"a","area":{"city":null},"areas":["x","y"]}"#, #"{"name":"a","city":"z"}"#,
    #"{"name":"a","groups":[{"label":"x"},{},{"Label":"y"}]}"#, #"{"name":"a","groups":[]}"#,
    #"{"name":"a","groups":[{}]}"#, #"{"name":"a","Tag10":"z","tag_2":"y","tag3":" ","tag4":null}"#,
    #"{"name":"a","tag1":"x","tag01":"y"}"#, #"{"name":"a","tag1":"x","tag01":"x"}"#,
    #"{"name":"a","tags":["own"],"tag1":"x"}"#, #"{"name":"a","tag99999999999999999999":"z","tag7":"y"}"#,
  ]) func sourcesMeanWhatTheExtensionsMean(json: String) throws {
    struct Clean: Decodable, Equatable {
      let name: String, city: String?, labels: [String]?, tags: [String]
    }
    let output = try? Normalizer(Rules(json: mealSchema)).normalize(json)
    let expected = try output.map { try JSONDecoder().decode(Clean.self, from: $0.json) }
    let meal = try? decode(Meal.self, json)
    #expect(meal.map { Clean(name: $0.name, city: $0.city, labels: $0.labels, tags: $0.tags) } == expected)
  }

  @Test func sourcesHoldWhereverTheTypeStands() throws {
    struct Flat: Decodable {
      let meal: Meal
      init(from decoder: any Decoder) throws { meal = try Meal(from: decoder) }
    }
    struct Menu: Decodable {
      let byDay: [String: [Meal?]], flat: Flat
      @Lossy var spare: [Meal]
    }
    let meal = #"{"title":"a","tag1":"x"}"#
    let menu = try decode(Menu.self, #"{"by_day":{"Mo":[\#(meal)]},"flat":\#(meal),"spare":[1,\#(meal)]}"#)
    let expected = Meal(name: "a", tags: ["x"])
    #expect(menu.byDay == ["Mo": [expected]] && menu.flat.meal == expected && menu.spare == [expected])
  }

  @Test func aKeyServesItsOwnPropertyUnlessThatIsFoundElsewhere() throws {
    struct Post: Codable, Equatable, Sourced {
      let name: String?, title: String?, t: Int?, time: Int?
      static let sources: [String: Source] = [
        "name": .key("title"), "title": .key("headline"), "time": .key("T"),
      ]
    }
    #expect(
      try decode(Post.self, #"{"title":"a","headline":"b","T":1}"#)
        == Post(name: "a", title: "b", t: nil, time: 1))
    #expect(try decode(Post.self, #"{"title":"a","t":1}"#) == Post(name: nil, title: "a", t: 1, time: nil))
    #expect(try read(Meal.self, #"{"name":"login","title":"b"}"#).places == ["duplicate /name"])
  }

  @Test func theEmptyPathIsTheObjectItself() throws {
    struct Point: Codable, Equatable { let lat: Double, lon: Double }
    struct Shop: Codable, Equatable, Sourced {
      let id: Int, place: Point?
      static let sources: [String: Source] = ["place": .path("")]
    }
    let json = #"{"id":1,"lat":2,"lon":3}"#
    let shop = try decode(Shop.self, json)
    #expect(try shop.place == Point(lat: 2, lon: 3) && PlainEncoder().encode(shop).text == json)
    #expect(try decode(Shop.self, #"{"id":1}"#).place == nil)
    #expect(failure { try decode(Shop.self, #"{"id":1,"lon":3}"#) } == "keyNotFound at place/lat")
  }

  @Test func eachPropertyIsWrittenBackToItsFirstSource() throws {
    let meal = Meal(
      name: "a", city: "Oslo", labels: ["x", "y"], tags: ["t", "u"],
      ingredients: [.init(id: 7, name: "salt", measure: "1 g")])
    let json = try PlainEncoder(keys: .snake).encode([meal])
    #expect(
      json.text == #"[{"strMeal":"a","area":{"city":"Oslo"},"groups":[{"label":"x"},{"label":"y"}],"#
        + #""tag1":"t","tag2":"u","strIngredient7":"salt","strMeasure7":"1 g"}]"#)
    #expect(try PlainDecoder().decode([Meal].self, from: json) == [meal])
  }

  @Test func pathsThatShareTheirStartAreWrittenAsOne() throws {
    struct Spot: Codable, Equatable, Sourced {
      let lat: Int, lon: Int, names: [String], ids: [Int]
      static let sources: [String: Source] = [
        "lat": .path("/geo/at/1"), "lon": .path("/geo/at/0"), "names": .path("/geo/near/*/name"),
        "ids": .path("/geo/near/*/id"),
      ]
    }
    let json = #"{"geo":{"at":[10,59],"near":[{"name":"a","id":1}]}}"#
    #expect(try PlainEncoder().encode(decode(Spot.self, json)).text == json)
  }

  @Test func anEscapeInAPathEndsBeforeACombiningMark() throws {
    struct Marked: Decodable, Sourced {
      let value: Int
      static let sources: [String: Source] = ["value": .path("/a~1\u{301}")]
    }
    #expect(try decode(Marked.self, #"{"a/\u0301":1}"#).value == 1)
  }

  @Test func aWrongSourceIsAnErrorThatNothingSwallows() throws {
    struct Typo: Codable, Sourced {
      var name = ""
      static let sources: [String: Source] = ["nmae": .key("a")]
    }
    struct NoNumber: Codable, Sourced {
      let tags: [String]
      static let sources: [String: Source] = ["tags": .numbered("tag")]
    }
    class Base: Decodable { let name: String? }
    final class Derived: Base, Sourced { static let sources: [String: Source] = ["nmae": .key("a")] }
    let lossy = Rules(lossy: true)
    #expect(cause { try read([Typo].self, "[{}]", lossy) }?.message.contains("nmae") == true)
    #expect(cause { try read([NoNumber].self, "[{}]", lossy) }?.status == .rules)
    #expect(cause { try read([Derived].self, "[{}]", lossy) }?.status == .rules)
    #expect(throws: EncodingError.self) { try PlainEncoder().encode(Typo()) }
  }

  @Test func recursionThroughSourcesFitsASmallStack() async throws {
    struct Tree: Decodable, Sourced {
      let children: [Tree], size: Int
      static let sources: [String: Source] = ["children": .numbered("child{n}")]
    }
    let reasons = try await onSmallStack {
      [64, 65].map { depth in
        let json = "null".nested(depth, in: #"{"size":"1","child1":"#, "}")
        return cause { try read(Tree.self, json, Rules(coerce: true, lossy: true)) }?.reason
      }
    }
    #expect(reasons == [nil, "depth"])
  }
}

@Suite struct DecoderRulesTests {
  @Test func aSchemaAndTheTypesWorkTogether() throws {
    struct Row: Decodable { let name: String, tags: [Int], count: Int, rates: [String: Int] }
    let schema: PlainValue = ["properties": ["name": ["x-from": "strMeal"], "tags": ["x-collect": "tag{n}"]]]
    let json = #"{"str_meal":"a","Tag_1":"1","TAG2":"x","COUNT":"2","rates":{"USD_EUR":1}}"#
    let row = try read(Row.self, json, Rules(schema: schema, coerce: true, lossy: true)).value
    #expect(row.name == "a" && row.tags == [1] && row.count == 2 && row.rates == ["USD_EUR": 1])
  }

  @Test func aSchemaThatDropsMembersRespellsNoKey() throws {
    let rules = Rules(schema: ["properties": ["userID": ["type": "object"]]], unknown: .drop)
    let value = try read(PlainValue.self, #"{"user_id":{"A_b":1},"other":2}"#, rules).value
    #expect(value == ["userID": ["A_b": 1]])
  }

  @Test func keysThatAreKeptMatchExactly() throws {
    struct Trade: Decodable { let t: Int? }
    #expect(try read(Trade.self, #"{"T":1}"#, Rules(keys: .keep)).value.t == nil)
    #expect(try read(Trade.self, #"{"T":1,"t":2}"#, Rules(keys: .keep)).value.t == 2)
    #expect(try read(Meal.self, #"{"title":"a","Tag1":"x"}"#, Rules(keys: .keep)).value.tags == [])
  }

  @Test func unknownMembersAreThoseThatNoPropertyReads() throws {
    struct Page: Decodable { let meals: [Meal], rates: [String: Int], raw: PlainValue }
    let json = """
      {"Meals":[{"title":"a","tag1":"","area":{"city":"x"},"new":1}],"rates":{"a":1},"raw":{"b":1},"next":2}
      """
    #expect(
      try read(Page.self, json, Rules(unknown: .report)).places == ["unknown /Meals/0/new", "unknown /next"])
  }

  @Test(arguments: [Rules(output: .pretty), Rules(unknown: .drop), Rules(defaults: .ignore)])
  func aRuleThatCanDoNothingIsRefused(rules: Rules) {
    let error = #expect(throws: PlainValueError.self) { try PlainDecoder(rules: rules) }
    #expect(error?.status == .rules && error?.reason == "unused")
  }

  @Test(arguments: [#""""#, #"" ""#]) func aBlankIsMissingForWhatRefusesIt(blank: String) throws {
    enum Size: String, Decodable { case small }
    struct Form: Decodable {
      let flag: Bool?, size: Size?, id: UUID?, meal: Meal?, text: String?, list: [String], flags: [Bool?]
      @Defaulted<Default.True> var isOn: Bool
    }
    let members = ["flag", "size", "id", "meal", "text", "list", "isOn"].map { #""\#($0)":\#(blank)"# }
    let json = #"{\#(members.joined(separator: ",")),"flags":[\#(blank)]}"#
    let (form, places) = try read(Form.self, json, Rules(coerce: true))
    #expect(form.flag == nil && form.size == nil && form.id == nil && form.meal == nil && form.text != nil)
    #expect(form.list == [] && form.flags == [nil] && form.isOn && places.contains("filled /isOn"))
  }

  @Test(
    arguments: [
      #"{"id":1}"#, #"{"error":"x"}"#, "{}", #"{"0":{"id":1}}"#, #"{"7":{"id":1}}"#, "false", "7", #""""#,
      #""a""#,
      #""[\"a\"]""#, #""['a', 'b']""#, #""[a""#, "null", #"{"01":{"id":1}}"#, #"{"1":"b","0":"a"}"#,
      #"{"0":"a","id":1}"#,
      #"{"":1}"#, #""[true] // c""#, #""[a] b""#, #""{id: 1}""#, #""{id: 1} or so""#, #""[\"&amp;lt;\"]""#,
      "[[]]",
    ], [Rules(), Rules(syntax: .relaxed), Rules(syntax: .repair), Rules(decode: [.html])])
  func aListTakesWhatASchemasListTakes(json: String, others: Rules) throws {
    struct Row: Decodable, Equatable { let id: Int? }
    func compare<Value: Decodable & Equatable>(_ type: [Value].Type, _ items: PlainValue) throws {
      let rules = others.merging(Rules(schema: ["type": "array", "items": items], coerce: true))
      let expected = try (try? Normalizer(rules).normalize(json)).map { try decode(type, $0.text) }
      #expect((try? read(type, json, others.merging(Rules(coerce: true))).value) == expected, "\(type)")
    }
    try compare([Row].self, ["type": "object", "properties": ["id": ["type": "integer"]]])
    try compare([String].self, ["type": "string"])
    try compare([Bool].self, ["type": "boolean"])
  }

  @Test(arguments: [Rules(nest: "."), Rules(wrappers: .mongodb)])
  func jsonInAStringIsReshapedAsUnderASchema(rules: Rules) throws {
    let json = #""{\"a.b\":1,\"c\":{\"$numberLong\":\"2\"}}""#
    let expected = try Normalizer(rules.merging(Rules(schema: ["type": "object"], coerce: true))).normalize(
      json)
    let members = try read([String: PlainValue].self, json, rules.merging(Rules(coerce: true))).value
    #expect(members == (try decode([String: PlainValue].self, expected.text)))
  }

  @Test func anOnlyElementIsHeldToTheSameRulesIfItIsOptional() throws {
    struct First: Decodable {
      let text: String?
      init(from decoder: any Decoder) throws {
        var list = try decoder.unkeyedContainer()
        text = try list.decodeIfPresent(String.self)
      }
    }
    #expect(try read(First.self, "7", Rules(coerce: true)).value.text == "7")
    #expect(throws: DecodingError.self) { try read(First.self, "false", Rules(coerce: true)) }
  }

  @Test func anAbsentValueIsCoercedToNothing() throws {
    struct Parent: Decodable {
      init(from decoder: any Decoder) throws {
        _ = try Int(from: decoder.container(keyedBy: AnyCodingKey.self).superDecoder())
      }
    }
    #expect(failure { try read(Parent.self, "{}", Rules(coerce: true)) } == "valueNotFound at super")
  }

  @Test func aNumberThatMayYetGrowIsHeldBackWhoeverListens() throws {
    let decoder = try PlainDecoder(rules: Rules(truncated: .partial))
    #expect(try decoder.decodeWithReport(Int?.self, from: "12".data).value == nil)
    #expect(try decoder.decode(Int?.self, from: "12".data) == nil)
  }

  @Test func aDropThatNobodyHearsOfWarnsOnce() async throws {
    let result = await #expect(processExitsWith: .success, observing: [\.standardErrorContent]) {
      let lossy = try PlainDecoder(rules: Rules(coerce: true, lossy: true))
      _ = try lossy.decode([Int].self, from: #"["1"]"#.data)
      _ = try lossy.decodeWithReport([Int].self, from: #"["x"]"#.data)
      _ = try lossy.decode(LossyCodableList<Int>.self, from: #"["x"]"#.data)
      _ = try lossy.decode([String: [Int]].self, from: #"{"a":[1,"x"],"b":"y"}"#.data)
      _ = Array(try PlainDecoder(rules: Rules(badRecords: .drop)).records(Int.self, from: ["[]\n{}\n".data]))
    }
    let lines = Data(result?.standardErrorContent ?? []).text.split(separator: "\n")
    try #require(lines.count == 2, "\(lines)")
    #expect(lines[0].hasPrefix("plainvalue: 2 dropped (first: /a/1: expected Int"))
    #expect(lines[1].hasPrefix("plainvalue: 1 dropped (first: line 1: expected Int"))
  }
}
