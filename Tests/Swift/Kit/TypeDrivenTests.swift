import Foundation
import PlainValueKit
import Testing

private enum Stock: String, Codable, Hashable { case inStock, soldOut }

private enum Tier: String, Codable, UnknownCaseDecodable {
  case goldPlus, other
  static var unknownCase: Self { .other }
}

@Suite struct TypeDrivenTests {
  fileprivate struct Item: Decodable, Equatable {
    var count: Int
    var price: Decimal?
    var isNew: Bool
    var code: String
    var stock: Stock
    var link: URL?
    var soldAt: Date?
    var tags: [String]
  }

  let messy = #"""
    {"count":"42","price":"","is_new":"Y","code":7,"stock":"in_stock","link":"","sold_at":"","tags":"a"}
    """#

  @Test func coerceConvertsToTheTypeAndReportsEachPlace() throws {
    let (item, places) = try read(Item.self, messy, Rules(coerce: true))
    #expect(item == Item(count: 42, isNew: true, code: "7", stock: .inStock, tags: ["a"]))
    #expect(
      places
        == ["count", "price", "is_new", "code", "stock", "link", "sold_at", "tags"].map { "coerced /\($0)" })
  }

  @Test func withoutTheRulesNothingChanges() {
    #expect(failure { try decode(Item.self, messy) } == "typeMismatch at count")
    #expect(failure { try decode([Int].self, #"[1,"x"]"#) } == "typeMismatch at Index 1")
    #expect(failure { try decode([Stock].self, #"["in_stock"]"#) } == "dataCorrupted at Index 0")
  }

  @Test(arguments: [
    #""42""#, #""4.0""#, #""4.5""#, #"" 7 ""#, #""007""#, #""1e2""#, #""−3""#, #""yes""#, #""off""#, "1", "0",
    "2",
    "true", "1.5", #""""#, #"["5"]"#, "[1,2]", "null", "{}", #"".25""#,
  ])
  func aTypeTakesWhatASchemaOfThatTypeTakes(json: String) throws {
    func compare<Value: Decodable & Equatable>(_ type: Value.Type, _ name: PlainValue) throws {
      let bySchema = try? Normalizer(Rules(schema: ["type": name], coerce: true)).normalize(json).text
      #expect(
        (try? read(type, json, Rules(coerce: true)).value) == (try bySchema.map { try decode(type, $0) }))
    }
    try compare(Int.self, "integer")
    try compare(Double.self, "number")
    try compare(Bool.self, "boolean")
    try compare(String.self, "string")
  }

  @Test func lossyDropsFromArraysSetsAndDictionaries() throws {
    struct Shelf: Decodable {
      let rows: [[Int]]
      let kinds: Set<Stock>
      let prices: [String: Double]
    }
    let json = #"{"rows":[[1,"x"],7],"kinds":["inStock","gone"],"prices":{"a/b":"free","c":2}}"#
    let (shelf, places) = try read(Shelf.self, json, Rules(lossy: true))
    #expect(shelf.rows == [[1]] && shelf.kinds == [.inStock] && shelf.prices == ["c": 2])
    #expect(places == ["/rows/0/1", "/rows/1", "/kinds/1", "/prices/a~1b"].map { "dropped \($0)" })
  }

  @Test func anEntryPointsIntoTheInputAsItWasGiven() throws {
    struct Row: Decodable { let unitCount: Int }
    let json = "{'data': [{unit_count: 1}, /* bad */ {unit_count: 'x'}]}"
    let decoder = try PlainDecoder(rules: Rules(syntax: .json5, root: "/data", lossy: true))
    let entry = try #require(try decoder.decodeWithReport([Row].self, from: json.data).report.entries.first)
    #expect(json.data.dropFirst(entry.offset).prefix(entry.length).text == "{unit_count: 'x'}")
    #expect(entry.path == "/data/1" && entry.failurePath == "/data/1/unit_count" && entry.reason == "type")
  }

  @Test func wrappersAndUnknownCasesReachTheSameReport() throws {
    struct Shop: Decodable {
      @Lossy var prices: [String: Int]
      @Lossy var tags: Set<String>?
      @Lossy var missing: [Int]
      @LossyCodableList var ids: [Int]
      @Defaulted<Default.Empty> var codes: Set<Int>
      @Defaulted<Default.Empty> var names: [String: String]
      var tier: Tier
    }
    let json = #"{"prices":{"a":1,"b":"x"},"tags":null,"ids":[1,null],"codes":5,"names":null,"tier":"iron"}"#
    let (shop, places) = try read(Shop.self, json)
    #expect(shop.prices == ["a": 1] && shop.$prices.failures.map(\.key) == ["b"] && shop.tags == nil)
    #expect(
      shop.missing == [] && shop.ids == [1] && shop.codes == [] && shop.names == [:] && shop.tier == .other)
    #expect(
      Set(places) == [
        "dropped /prices/b", "filled ", "dropped /ids/1", "defaulted /codes", "filled /names",
        "defaulted /tier",
      ])
    let stock = try AnyDecoder.foundation.decode(Shop.self, json)
    #expect(stock.prices == ["a": 1] && stock.tier == .other)
  }

  @Test(arguments: AnyDecoder.allCases)
  func aCollectionWithNoEmptyValueThrowsAsItWouldUnwrapped(decoder: AnyDecoder) throws {
    struct Wrapped: Decodable { @Defaulted<Default.Empty> var pages: Range<Int> }
    struct Bare: Decodable { var pages: Range<Int> }
    #expect(try decoder.decode(Wrapped.self, #"{"pages":[1,3]}"#).pages == 1..<3)
    for json in ["{}", #"{"pages":null}"#, #"{"pages":"x"}"#] {
      #expect(throws: DecodingError.self) { try decoder.decode(Wrapped.self, json) }
      #expect(
        failure { try decoder.decode(Wrapped.self, json) } == failure { try decoder.decode(Bare.self, json) })
    }
    #expect(throws: DecodingError.self) {
      try decoder.decode([Defaulted<Default.Empty<Range<Int>>>].self, "[null]")
    }
  }

  @Test func aDateTakesItsFieldsOrItsSeconds() throws {
    let json = #"[[2024,3,5,10,20,30],{"_seconds":1709634030,"_nanoseconds":0}]"#
    let dates = try read([Date].self, json, Rules(coerce: true)).value
    #expect(dates.map(\.timeIntervalSince1970) == [1_709_634_030, 1_709_634_030])
    let local = #"[[2024,3,5,11,20,30,250000000],{"seconds":"1709634030","nanos":250000000}]"#.data
    let berlin = try #require(TimeZone(identifier: "Europe/Berlin"))
    for decoder in [
      try PlainDecoder(rules: Rules(coerce: true), zone: berlin),
      try PlainDecoder(rules: Rules(zone: "Europe/Berlin", coerce: true)),
    ] {
      let times = try decoder.decode([Date].self, from: local).map(\.timeIntervalSince1970)
      #expect(times == [1_709_634_030.25, 1_709_634_030.25])
    }
    for json in ["true", "[]", "{}", "[2024,2,30]", #"{"seconds":1,"other":2}"#] {
      #expect(throws: DecodingError.self) { try read(Date.self, json, Rules(coerce: true)) }
    }
  }

  @Test func anAlikeValueWinsOverTheUnknownCase() throws {
    #expect(try read([Tier].self, #"["GOLD_PLUS","x"]"#, Rules(coerce: true)).value == [.goldPlus, .other])
    #expect(failure { try decode([Tier].self, "[5]") } == "typeMismatch at Index 0")
  }

  @Test func theDecodersOwnHandlerHearsOfCallsThatPassNone() async throws {
    try await confirmation { heard in
      var decoder = try PlainDecoder(rules: Rules(lossy: true))
      decoder.onReport = { if $0.counts == [.dropped: 1] { heard() } }
      #expect(try decoder.decode([Int].self, from: #"[1,"x"]"#.data) == [1])
    }
  }

  @Test func aConfigurationReachesTheType() throws {
    struct Scaled: DecodableWithConfiguration, EncodableWithConfiguration {
      let value: Int
      init(from decoder: any Decoder, configuration: Int) throws {
        value = try Int(from: decoder) * configuration
      }
      func encode(to encoder: any Encoder, configuration: Int) throws {
        try (value / configuration).encode(to: encoder)
      }
    }
    let scaled = try PlainDecoder().decode([Scaled].self, from: "[2]".data, configuration: 10)
    #expect(scaled.map(\.value) == [20])
    #expect(try PlainEncoder().encode(scaled, configuration: 4).text == "[5]")
  }

  @Test func namesWithAcronymsSubclassesAndDictionaryKeysAreKeptApart() throws {
    enum Action: Decodable, Equatable { case openURL(URL) }
    #expect(try decode(Action.self, #"{"open_url":{"_0":"a:b"}}"#) == .openURL(URL(string: "a:b")!))

    class Base: Decodable { let t: Int }
    final class Derived: Base {
      enum Keys: String, CodingKey { case big = "T" }
      let big: Int?
      required init(from decoder: any Decoder) throws {
        big = try decoder.container(keyedBy: Keys.self).decodeIfPresent(Int.self, forKey: .big)
        try super.init(from: decoder)
      }
    }
    let derived = try decode(Derived.self, #"{"t":1}"#)
    #expect(derived.t == 1 && derived.big == nil)

    struct Rates: Decodable { let fxRates: [String: Int] }
    let rates = try read(Rates.self, #"{"fx_rates":{"USD_EUR":1}}"#, Rules(keys: .camel)).value
    #expect(rates.fxRates == ["USD_EUR": 1])
  }

  @Test func fractionalEpochsEqualJSONDecoders() throws {
    let json =
      "[" + (0..<2000).map { "\(1_709_634_030 + $0 * 977).\(100 + $0 % 900)" }.joined(separator: ",") + "]"
    let stock = JSONDecoder()
    stock.dateDecodingStrategy = .secondsSince1970
    #expect(try decode([Date].self, json) == stock.decode([Date].self, from: json.data))
  }

  @Test func lossyRecursionFitsASmallStack() async throws {
    struct Tree: Decodable { let children: [Tree] }
    let depths = try await onSmallStack {
      let decoder = try PlainDecoder(rules: Rules(coerce: true, lossy: true))
      return [64, 65].map { depth in
        let json = "".nested(depth, in: #"{"children":["#, "]}").data
        return cause { try decoder.decode(Tree.self, from: json) }?.reason
      }
    }
    #expect(depths == [nil, "depth"])
  }
}

@Suite struct RecordTests {
  struct Row: Decodable, Equatable { let rowNo: Int }

  let lines = "{\"row_no\":1}\n{\"row_no\":\"x\"}\n{\"RowNo\":3}".data

  @Test(arguments: [1, 5, 100])
  func recordsAreTheSameAtEveryChunkSize(size: Int) throws {
    let chunks = stride(from: 0, to: lines.count, by: size).map { lines.dropFirst($0).prefix(size) }
    var entries: [Report.Entry] = []
    let rows = try PlainDecoder(rules: Rules(badRecords: .drop)).records(Row.self, from: chunks) {
      entries += $0.entries
    }
    #expect(try rows.map { try $0.get().rowNo } == [1, 3])
    #expect(entries.map { [$0.record, $0.line, $0.offset] } == [[1, 2, 13]])
  }

  @Test func aFailureIsTheLastElement() {
    let results = PlainDecoder().records(Row.self, from: [lines]).map { result in failure { try result.get() }
    }
    #expect(results == ["no error: Row(rowNo: 1)", "typeMismatch at Index 1/rowNo"])
  }

  @Test func anEndlessSourceIsReadOnlyAsFarAsNeeded() {
    var served = 0
    let endless = AnyIterator {
      served += 1
      return "{\"rowNo\":\(served)}\n".data
    }
    var rows = PlainDecoder().records(Row.self, from: endless)
    #expect((0..<50).compactMap { _ in try? rows.next()?.get().rowNo } == Array(1...50))
    #expect(served <= 52)
  }

  @Test func recordsComeFromAsynchronousChunksOrBytes() async throws {
    func stream<Element: Sendable>(_ elements: some Sequence<Element>) -> AsyncStream<Element> {
      AsyncStream { continuation in
        for element in elements { continuation.yield(element) }
        continuation.finish()
      }
    }
    let decoder = try PlainDecoder(rules: Rules(coerce: true, records: .array))
    let json = #"[{"row_no":"1"},{"row_no":2}]"#.data
    var rows: [Int] = []
    for try await row in decoder.records(Row.self, from: stream([json.prefix(9), json.dropFirst(9)])) {
      rows.append(row.rowNo)
    }
    for try await row in decoder.records(Row.self, from: stream(json)) { rows.append(row.rowNo) }
    #expect(rows == [1, 2, 1, 2])
  }
}
