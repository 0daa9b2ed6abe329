import Foundation
import PlainValueKit
import Testing

private let shapes: [(PlainValue, String)] = [
  (nil, "null"), (true, "true"), (false, "false"), (1, "1"), (0, "0"), (-8.5, "-8.5"), ("1", #""1""#),
  ("", #""""#),
  ("é\n\"\u{0}", #""é\n\"\u0000""#), ([], "[]"), ([:], "{}"), ([nil], "[null]"), (["a": nil], #"{"a":null}"#),
  (9_007_199_254_740_993, "9007199254740993"),
  (["a": [1, ["b": true]], "c": "x"], #"{"a":[1,{"b":true}],"c":"x"}"#),
]

@Suite struct ValueTests {
  @Test(arguments: shapes) func everyKindHasItsPlainShape(value: PlainValue, json: String) throws {
    #expect(try value.json().text == json)
    #expect(value.description == json)
    #expect(try encode(value) == json)
    #expect(try PlainValue(json: json) == value)
    for decoder in AnyDecoder.allCases { #expect(try decoder.decode(PlainValue.self, json) == value) }
    #expect(try PlainValue(foundationObject: value.foundationObject()) == value)
    let parsed = try JSONSerialization.jsonObject(with: json.data, options: .fragmentsAllowed)
    #expect(try PlainValue(foundationObject: parsed) == value)
    let options: JSONSerialization.WritingOptions = [.fragmentsAllowed, .sortedKeys]
    #expect(
      try JSONSerialization.data(withJSONObject: value.foundationObject(), options: options).text == json)
  }

  @Test func noKindEqualsAnother() {
    for (left, leftJSON) in shapes {
      for (right, rightJSON) in shapes { #expect((left == right) == (leftJSON == rightJSON)) }
    }
  }

  @Test func subscriptsTellNullFromMissing() {
    var value: PlainValue = ["none": nil, "list": [7, 2.5, "x", true]]
    #expect(value["none"]?.isNull == true && value["other"]?.isNull == nil && value[0]?.isNull == nil)
    #expect(value["list"]?[0]?.intValue == 7 && value["list"]?[1]?.intValue == nil)
    #expect(value["list"]?[1]?.doubleValue == 2.5 && value["list"]?[2]?.stringValue == "x")
    #expect(value["list"]?[3]?.boolValue == true && value["list"]?[4]?.isNull == nil)
    value["list"] = nil
    value["new"] = .null
    #expect(value.description == #"{"none":null,"new":null}"#)
  }

  @Test(arguments: [3, 33, 100]) func objectsKeepOrderButAreEqualInAny(count: Int) {
    let members = (0..<count).map { ("k\($0)", PlainValue.number(PlainNumber($0))) }
    var (object, reversed) = (PlainObject(members), PlainObject(members.reversed()))
    #expect(object.keys == members.map(\.0) && object == reversed && object.hashValue == reversed.hashValue)
    object["k0"] = nil
    reversed["k1"] = "new"
    #expect(object["k2"] == 2 && object.count == count - 1 && reversed.values[count - 2] == "new")
  }

  @Test func composedAndDecomposedKeysStayApart() throws {
    let json = #"{"\#(composed)":1,"\#(decomposed)":2}"#
    let value = try PlainValue(json: json)
    #expect(try value.json() == json.data && value[composed] == 1 && value[decomposed] == 2)
    #expect(PlainValue.string(composed) != .string(decomposed))
    #expect(throws: EncodingError.self) { try encode(value) }
    #expect(#expect(throws: PlainValueError.self) { try value.foundationObject() }?.status == .key)
    #expect(cause { try decode([String: Int].self, json) }?.reason == "collision")
  }

  @Test func aRepeatedKeyKeepsItsLastValueAndIsReported() throws {
    let json = #"{"a":1,"b":2,"a":3}"#
    var entries: [Report.Entry] = []
    #expect(try PlainValue(json: json).description == #"{"a":3,"b":2}"#)
    #expect(try PlainValue(json: json) { entries = $0.entries }.description == #"{"a":3,"b":2}"#)
    #expect(entries.map(\.action) == [.duplicate] && entries.map(\.offset) == [5])
  }

  @Test func otherEncodingsAreReadAndErrorsHaveAPlace() throws {
    for encoding in [String.Encoding.utf16, .utf16BigEndian, .utf32LittleEndian] {
      #expect(try PlainValue(json: #require(#"["é"]"#.data(using: encoding))) == ["é"])
    }
    let error = try #require(throws: PlainValueError.self) { try PlainValue(json: "[1,\n2,]") }
    #expect(error.status == .syntax && error.reason == "trailing-comma" && error.line == 2)
    #expect(#expect(throws: PlainValueError.self) { try PlainValue(json: Data()) }?.reason == "empty")
  }

  @Test(.needsData) func theParsingSuiteIsReadAsTheEngineReadsIt() throws {
    let normalizer = try Normalizer()
    for file in try files(in: dataRoot.appendingPathComponent("jsontestsuite/test_parsing")) {
      let (json, name) = (try Data(contentsOf: file), file.lastPathComponent)
      let written = try? PlainValue(json: json).json()
      #expect(written == (try? normalizer.normalize(json).json), "\(name)")
      #expect(name.hasPrefix("i_") || name.hasPrefix("y_") == (written != nil), "\(name)")
    }
  }

  @Test func keyStrategiesLeaveAValuesKeysAlone() throws {
    let (decoder, encoder) = (JSONDecoder(), JSONEncoder())
    (decoder.keyDecodingStrategy, encoder.keyEncodingStrategy) = (.convertFromAnyCase, .convertToSnakeCase)
    #expect(try decoder.decode(PlainValue.self, from: #"{"a_b":1}"#.data) == ["a_b": 1])
    #expect(try encoder.encode(["aB": 1] as PlainObject).text == #"{"aB":1}"#)
  }

  @Test func aPropertyListHoldsTheSameShape() throws {
    let value: PlainValue = ["big": 9_007_199_254_740_993, "list": [true, 1, "1", 0.1, [], [:]]]
    #expect(
      try PropertyListDecoder().decode(PlainValue.self, from: PropertyListEncoder().encode(value)) == value)
  }

  @Test(arguments: [("[", "]"), (#"{"a":"#, "}")])
  func noAcceptedDepthOverflowsASmallStack(opening: String, closing: String) async throws {
    let checks = try await onSmallStack {
      let (deepest, foreign) = ("1".nested(512, in: opening, closing), "1".nested(64, in: opening, closing))
      let value = try PlainValue(json: deepest)
      return [
        try value.json().text == deepest, value.description == deepest,
        try Set([value, decode(PlainValue.self, deepest)]).count == 1,
        try PlainValue(foundationObject: value.foundationObject()) == value,
        try encode(AnyDecoder.foundation.decode(PlainValue.self, foreign)) == foreign,
        (try? encode(value)) == nil, (try? PlainValue.array([value]).json()) == nil,
        (try? PlainValue.array([value]).foundationObject()) == nil,
        (try? PlainValue(foundationObject: [value.foundationObject()])) == nil,
        (try? AnyDecoder.foundation.decode(PlainValue.self, "1".nested(176, in: opening, closing))) == nil,
        (try? PlainValue(json: "1".nested(513, in: opening, closing))) == nil,
        (try? PlainValue(json: "1".nested(2314, in: opening, closing))) == nil,
      ]
    }
    #expect(checks == checks.map { _ in true })
  }

  @Test func manyDeepNumbersAreReadOrRefusedWithoutGuessing() throws {
    let json = (0..<10_000).map(String.init).joined(separator: ",").nested(500)
    #expect(try decode(PlainValue.self, json).json().text == json)
    #expect(cause { try AnyDecoder.foundation.decode(PlainValue.self, json) }?.reason == "depth")
  }
}

@Suite struct NumberTests {
  private func number(_ text: String) throws -> PlainNumber { try #require(PlainNumber(text)) }

  @Test(arguments: [
    "1.10", "-0", "1e400", "1E-400", "123456789012345678901234567890", "1e99999999999999999999",
  ])
  func textIsKept(text: String) throws {
    #expect(try PlainValue(json: text).json().text == text)
    #expect(try decode(PlainNumber.self, text).text == text)
  }

  @Test(arguments: ["", "01", "1.", "+1", " 1", "NaN", "-", "0x1"]) func onlyJSONNumbersAreRead(text: String)
  {
    #expect(PlainNumber(text) == nil)
  }

  @Test func comparisonIsByValue() throws {
    #expect(try Set(["100", "1e2", "100.00", "0.1E+3"].map(number)) == [100])
    #expect(try number("-0.0") == 0 && number("9007199254740993") != number("9007199254740992"))
  }

  @Test func conversionsAreExactOrNil() throws {
    #expect(try Int(exactly: number("1.2e1")) == 12 && Int(exactly: number("1.5")) == nil)
    #expect(try Int64(exactly: number("-9223372036854775808")) == .min)
    #expect(try Int64(exactly: number("9223372036854775808")) == nil && UInt8(exactly: number("-1")) == nil)
    #expect(
      try UInt64(exactly: number("18446744073709551615")) == .max && Int(exactly: number("1e999999")) == nil)
    #expect(try Double(exactly: number("0.1")) == 0.1 && Double(exactly: number("9007199254740993")) == nil)
    #expect(try Double(exactly: number("9223372036854775808")) == 0x1p63)
    #expect(try number("1e400").nearestDouble == nil && number("1e-400").nearestDouble == nil)
    #expect(
      try Decimal(exactly: number("19.990")) == Decimal(1999) / 100
        && Decimal(exactly: number("1e300")) == nil)
    #expect(try Decimal(exactly: number("0." + String(repeating: "7", count: 50))) == nil)
  }

  @Test(arguments: [
    "9007199254740993", "18446744073709551615", "123456789012345678901234567890", "0.12345678901234567890123",
    "1.00000000000000000001", "1e300", "5e-324",
  ]) func foundationKeepsUpTo38Digits(text: String) throws {
    let value = PlainValue.number(try number(text))
    #expect(try AnyDecoder.foundation.decode(PlainValue.self, text) == value)
    #expect(try PlainValue(json: encode(value)) == value)
    #expect(try PlainValue(foundationObject: value.foundationObject()) == value)
  }

  @Test func whatAnEncoderCannotHoldIsRefused() throws {
    #expect(throws: EncodingError.self) { try encode(number("1e400")) }
    #expect(throws: EncodingError.self) {
      try PropertyListEncoder().encode([number("123456789012345678901234567890")])
    }
  }

  @Test(arguments: [Double.nan, .infinity, -.infinity]) func nonFiniteNumbersAreRefused(double: Double) throws
  {
    let value: PlainValue = ["a": [.number(PlainNumber(double))]]
    let encoder = JSONEncoder()
    encoder.nonConformingFloatEncodingStrategy = .convertToString(
      positiveInfinity: "+", negativeInfinity: "-", nan: "?")
    #expect(throws: EncodingError.self) { try encoder.encode(value) }
    if case .invalidValue(_, let context) = try #require(
      throws: EncodingError.self, performing: { try value.json() })
    {
      #expect(context.codingPath.map(\.stringValue) == ["a", "Index 0"])
    }
    let list = try PropertyListEncoder().encode([double])
    #expect(
      failure { try PropertyListDecoder().decode(PlainValue.self, from: list) } == "dataCorrupted at Index 0")
    #expect(#expect(throws: PlainValueError.self) { try value.foundationObject() }?.path == "/a/0")
  }
}

@Suite struct BridgeTests {
  @Test func booleansStayApartFromNumbers() throws {
    let objects: [Any] = [NSNumber(value: 1), NSNumber(value: true), NSNumber(value: Int8(1)), 1, true, 0.0]
    #expect(try PlainValue(foundationObject: objects).description == "[1,true,1,1,true,0.0]")
    #expect(try (1 as PlainValue).foundationObject() as? Bool == nil)
    #expect(try (true as PlainValue).foundationObject() as? Bool == true)
  }

  @Test func swiftAndFoundationTypesBothCross() throws {
    let objects: [Any] = [
      NSNumber(value: UInt64.max), Int64.min, Float(0.1), Decimal(5) / 2, NSNull(), Int?.none as Any,
      Int?.some(3) as Any,
      NSString(string: "s"), NSArray(array: [2]), NSDictionary(dictionary: ["b": 1, "a": false]),
      AnyHashable(1),
    ]
    let expected =
      #"[18446744073709551615,-9223372036854775808,0.1,2.5,null,null,3,"s",[2],{"a":false,"b":1},1]"#
    #expect(try PlainValue(foundationObject: objects).description == expected)
  }

  @Test func whatCannotCrossThrowsWithItsPath() throws {
    for stranger: Any in [Date(), Data(), Double.nan, NSNumber(value: Double.infinity), [1: 2], Set([1])] {
      let error = #expect(throws: PlainValueError.self) {
        try PlainValue(foundationObject: ["a/b": [0, stranger]])
      }
      #expect(error?.path == "/a~1b/1")
    }
    let long = try PlainValue(json: "[0.\(String(repeating: "3", count: 60))]")
    #expect(#expect(throws: PlainValueError.self) { try long.foundationObject() }?.path == "/0")
  }
}
