import Foundation
import PlainValueKit
import Testing

private struct Movie: Decodable, Equatable {
  var imdbID: String
  var releaseYear: Int?
}

private struct Everything: Codable, Equatable {
  enum Shape: Codable, Equatable {
    case unitCircle
    case box(sideLength: Int)
  }

  var flag = true
  var text = "a\n\"é😀"
  var integers = [Int64.min, .max]
  var unsigned = UInt64.max
  var small: [Int8?] = [-128, nil]
  var (short, word, byte, unsignedShort, unsignedWord, count) = (
    Int16.min, Int32.max, UInt8.max, UInt16.max, UInt32.max, UInt.max
  )
  var doubles = [0.1, 1e308, .leastNonzeroMagnitude, -2]
  var float: Float? = 0.3
  var absent: String?
  var price = Decimal(string: "12345678901234567890.123456789")
  var link = URL(string: "https://shop.example/a?b=c")
  var bytes = Data([0, 255, 7])
  var id = UUID()
  var table = ["snake_case": [1: "x"], "SnakeCase": [:]]
  var shapes = [Shape.unitCircle, .box(sideLength: 2)]
  var range = 1..<4
}

private class Animal: Codable { var name = "Rex" }

private final class Dog: Animal {
  enum CodingKeys: CodingKey { case tricks }
  var tricks = 0

  required init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    tricks = try container.decode(Int.self, forKey: .tricks)
    try super.init(from: container.contains(.tricks) && tricks > 0 ? container.superDecoder() : decoder)
  }
}

/// Keeps its decoder, for a test to drive by hand.
private struct Captured: Decodable {
  let decoder: any Decoder
  init(from decoder: any Decoder) { self.decoder = decoder }
}

@Suite struct DecoderTests {
  @Test func cleanInputDecodesAsWithJSONDecoder() throws {
    let value = Everything()
    for decoder in AnyDecoder.allCases {
      #expect(try decoder.decode(Everything.self, encode(value)) == value)
    }
  }

  @Test(arguments: [
    #"{"flag":1}"#, #"{"text":null}"#, #"{"text":7}"#, #"{"integers":[1,"2"]}"#, #"{"integers":{}}"#,
    #"{"bytes":"?"}"#,
    #"{"integers":[null]}"#, #"{"table":{"a":{"1":2}}}"#, #"{"table":[]}"#, #"{"table":null}"#,
    #"{"link":""}"#,
    #"{"range":[1]}"#, #"{"shapes":[{"box":{}}]}"#, #"{"id":"x"}"#, #"{"float":"1"}"#,
  ]) func errorsAreThoseOfJSONDecoder(change: String) throws {
    var value = try PlainValue(json: encode(Everything()))
    for (key, new) in try #require(PlainValue(json: change).objectValue) { value[key] = new }
    let failures = AnyDecoder.allCases.map { decoder in
      failure { try decoder.decode(Everything.self, value.description) }
    }
    #expect(failures[0] == failures[1] && !failures[0].hasPrefix("no error"))
  }

  @Test(arguments: AnyDecoder.allCases) func containersBehaveAlike(decoder: AnyDecoder) throws {
    let root = try decoder.decode(Captured.self, #"{"list":[null,"x",[1],{"k":2},3],"none":null}"#).decoder
    let object = try root.container(keyedBy: AnyCodingKey.self)
    #expect(Set(object.allKeys) == ["list", "none"] && object.contains("none") && !object.contains("other"))
    #expect(
      try object.decodeNil(forKey: "none")
        && object.superDecoder(forKey: "other").singleValueContainer().decodeNil())
    #expect(failure { try object.decodeNil(forKey: "other") } == "keyNotFound at other")
    var list = try object.nestedUnkeyedContainer(forKey: "list")
    #expect(try list.count == 5 && list.decodeNil() && !list.decodeNil())
    #expect(failure { try list.decode(Int.self) } == "typeMismatch at list/Index 1")
    #expect(try list.decode(String.self) == "x" && list.nestedUnkeyedContainer().count == 1)
    #expect(try list.nestedContainer(keyedBy: AnyCodingKey.self).decode(Int.self, forKey: "k") == 2)
    #expect(try list.superDecoder().codingPath.last?.intValue == 4 && list.isAtEnd)
    #expect(failure { try list.decode(Int.self) } == "valueNotFound at list/Index 5")
  }

  @Test(arguments: AnyDecoder.allCases) func subclassesDecode(decoder: AnyDecoder) throws {
    #expect(try decoder.decode(Dog.self, #"{"tricks":2,"super":{"name":"A"}}"#).name == "A")
    #expect(try decoder.decode(Dog.self, #"{"tricks":0,"name":"B"}"#).name == "B")
  }

  @Test func userInfoReachesNestedTypes() throws {
    var decoder = PlainDecoder()
    let key = try #require(CodingUserInfoKey(rawValue: "version"))
    decoder.userInfo[key] = 3
    #expect(try decoder.decode([Captured].self, from: "[0]".data)[0].decoder.userInfo[key] as? Int == 3)
  }

  @Test(arguments: ["imdbID", "imdb_id", "IMDB-ID", "Imdb Id", #"imdb\u005fid"#], [0, 100])
  func alikeKeysReachTheirProperty(key: String, others: Int) throws {
    let json = "{" + (0..<others).map { #""k\#($0)":0,"# }.joined() + #""\#(key)":"tt1","RELEASE_YEAR":1999}"#
    #expect(try decode(Movie.self, json) == Movie(imdbID: "tt1", releaseYear: 1999))
  }

  @Test(arguments: ["", #""é":0,"#]) func rivalKeysAreNeverChosenInSilence(other: String) throws {
    #expect(
      cause { try decode(Movie.self, #"{\#(other)"imdb_id":"a","IMDB_ID":"b"}"#) }?.reason == "collision")
    #expect(try decode(Movie.self, #"{\#(other)"imdb_id":"a","IMDB_ID":"a"}"#).imdbID == "a")
    #expect(try decode(Movie.self, #"{\#(other)"imdb_id":"a","imdbID":"b"}"#).imdbID == "b")
    #expect(failure { try decode(Movie.self, #"{\#(other)"_imdb_id":"a"}"#) } == "keyNotFound at imdbID")
    for key in ["imdbID", "imdb_id"] {
      let json = #"{\#(other)"\#(key)":"a","\#(key)":"b"}"#
      var counts: [Report.Action: Int] = [:]
      #expect(try decode(Movie.self, json).imdbID == "b")
      #expect(try PlainDecoder().decode(Movie.self, from: json.data) { counts = $0.counts }.imdbID == "b")
      #expect(counts == [.duplicate: 1])
      let strict = try PlainDecoder(rules: Rules(duplicates: .error))
      #expect(cause { try strict.decode(Movie.self, from: json.data) }?.reason == "duplicate")
    }
  }

  @Test func aPropertysOwnKeyServesNoOther() throws {
    struct Both: Decodable { var userId: Int?, userID: Int? }
    let both = try decode(Both.self, #"{"userID":1}"#)
    #expect(both.userId == nil && both.userID == 1)
  }

  // swift-format-ignore: IdentifiersMustBeASCII
  @Test func enumCasesAndOtherAlphabetsMatchToo() throws {
    struct Size: Decodable { var größeÄußere: Int }
    #expect(try decode(Size.self, #"{"größe_äußere":4}"#).größeÄußere == 4)
    let shapes = try decode([Everything.Shape].self, #"[{"UNIT_CIRCLE":{}},{"Box":{"side_length":3}}]"#)
    #expect(shapes == [.unitCircle, .box(sideLength: 3)])
  }

  @Test func dictionaryKeysStay() throws {
    let table = Dictionary(uniqueKeysWithValues: (0..<500).flatMap { [("a_b\($0)", $0), ("aB\($0)", -$0)] })
    #expect(try decode([String: Int].self, encode(table)) == table)
  }

  @Test func keysThatADictionaryWouldMergeAreRefused() throws {
    #expect(try decode([Int: Int?].self, #"{"01":1,"2":null}"#) == [1: 1, 2: nil])
    #expect(try decode([String: Int].self, #"{"1":1,"01":2}"#) == ["1": 1, "01": 2])
    #expect(cause { try decode([Int: Int].self, #"{"1":1,"01":2}"#) }?.reason == "collision")
    #expect(failure { try decode([[Int: Int]?].self, #"[{"0":1,"-0":2}]"#) } == "dataCorrupted at Index 0")
  }

  @Test func numbersAreExactOrRefused() throws {
    #expect(try decode([Int].self, "[9007199254740993,12.0,1.2e1,-0]") == [9_007_199_254_740_993, 12, 12, 0])
    #expect(try decode(Double.self, "-0").sign == .minus)
    #expect(try decode(Float.self, "1.00000005960464477539062500001") == Float(1).nextUp)
    #expect(failure { try decode([UInt8].self, "[256]") } == "dataCorrupted at Index 0")
    #expect(failure { try decode(Int.self, "1.00000000000000000001") } == "dataCorrupted at ")
    #expect(failure { try decode(Double.self, "1e400") } == "dataCorrupted at ")
    #expect(failure { try decode(Float.self, "1e-60") } == "dataCorrupted at ")
    #expect(failure { try decode(Decimal.self, String(repeating: "9", count: 50)) } == "dataCorrupted at ")
    guard #available(macOS 15, iOS 18, tvOS 18, *) else { return }
    struct Wide: Codable { var a: Int128, b: UInt128?, c: [Int128] }
    let wide = try decode(Wide.self, #"{"a":\#(Int128.min),"b":\#(UInt128.max),"c":[1]}"#)
    #expect(wide.a == .min && wide.b == .max && wide.c == [1])
    #expect(LossyCodableList(elements: [wide]).encodingFailures().isEmpty)
  }

  @Test func numberedKeysDecodeIntoAPlainStruct() throws {
    struct Meal: Decodable {
      struct Ingredient: Decodable { let id: Int, name: String, measure: String }
      let name: String, thumb: URL?, ingredients: [Ingredient]
    }
    let recipe = try #require(
      Case.all(streams: false).first { $0.testDescription == "numbered keys, whole pairs only" })
    var dropped: Int?
    let decoder = try PlainDecoder(rules: Rules(json: recipe.rules))
    let meal = try decoder.decode(Meal.self, from: recipe.input) { dropped = $0.counts[.dropped] }
    #expect(meal.name == "Lentil Soup" && meal.ingredients.map(\.id) == [1, 2, 10] && dropped == 1)
  }

  @Test func brokenInputIsCorruptedEvenWhereItIsNotRead() {
    #expect(cause { try decode(Movie.self, #"{"imdbID":"a","other":01}"#) }?.status == .syntax)
  }

  @Test func aRecursiveTypeStopsBeforeTheStackDoes() async throws {
    struct Tree: Decodable { var children: [Tree] }
    final class Chain: Decodable { var next: Chain? }
    struct Lossy: Decodable { @LossyCodableList var children: [Lossy] }
    let reasons = try await onSmallStack {
      let (tree, chain) = (
        "".nested(250, in: #"{"children":["#, "]}"), "null".nested(500, in: #"{"next":"#, "}")
      )
      return [
        cause { try decode(Tree.self, tree) }, cause { try decode(Chain.self, chain) },
        cause { try decode(Lossy.self, tree) },
      ].map { $0?.reason }
    }
    #expect(reasons == ["depth", "depth", "depth"])
    #expect(try decode(Tree.self, "".nested(64, in: #"{"children":["#, "]}")).children.count == 1)
  }
}

@Suite struct DateTests {
  /// From `PlainDecoder` and from the strategy, in seconds since 1970.
  private func times(_ json: String, zone: TimeZone = .gmt) -> [Double?] {
    let stock = JSONDecoder()
    stock.dateDecodingStrategy = .anyFormat(zone: zone)
    return [
      try? PlainDecoder(zone: zone).decode(Date.self, from: json.data),
      try? stock.decode(Date.self, from: json.data),
    ]
    .map { $0?.timeIntervalSince1970 }
  }

  @Test(arguments: [
    #""2024-03-05T10:20:30Z""#, #""2024-03-05 13:20:30+0300""#, #""2024-03-05T10:20:30""#, #""1709634030""#,
    #""Tue, 05 Mar 2024 10:20:30 GMT""#, #""Tue Mar 05 10:20:30 +0000 2024""#,
    #""05/Mar/2024:10:20:30 +0000""#,
    #""\/Date(1709634030000+0300)\/""#, "1709634030", "1709634030000", "1709634030000000000", "1.70963403e9",
  ]) func everySpellingIsTheSameInstant(json: String) {
    #expect(times(json) == [1_709_634_030, 1_709_634_030])
  }

  @Test(arguments: [
    #""2024-02-30T00:00:00Z""#, #""2024-03-05T10:20:30Zjunk""#, #""03/05/2024""#, "86400", "true", #""""#,
  ])
  func whatIsNoDateIsRefused(json: String) { #expect(times(json) == [nil, nil]) }

  @Test func fractionsGoPastMilliseconds() throws {
    for time in times(#""2024-03-05T10:20:30.123456""#) {
      #expect(try abs(#require(time) - 1_709_634_030.123456) < 5e-7)
    }
  }

  @Test(arguments: [
    "2024-01-15", "2024-03-31 02:30", "2024-03-31 03:00", "2024-10-27 02:30", "2024-10-27 03:00",
  ])
  func aTimeZoneAgreesWithTheEnginesZone(time: String) throws {
    let json = "\"\(time)\""
    let engine = try PlainDecoder(rules: Rules(zone: "Europe/Berlin")).decode(Date.self, from: json.data)
      .timeIntervalSince1970
    #expect(try times(json, zone: #require(TimeZone(identifier: "Europe/Berlin"))) == [engine, engine])
    #expect(times(json) != [engine, engine])
  }

  @Test func rulesSettleWhatCouldBeMisread() throws {
    let decoder = try PlainDecoder(rules: Rules(dateFormats: ["%d/%m/%Y"], epochUnit: .milliseconds))
    #expect(
      try decoder.decode([Date].self, from: #"["02/01/1970",1500]"#.data).map(\.timeIntervalSince1970) == [
        86400, 1.5,
      ])
  }
}
