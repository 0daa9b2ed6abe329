import Foundation
import PlainValueKit
import Testing

private struct Shipment: Codable, Equatable {
  enum Carrier: Codable, Equatable {
    case pickUp
    case trackingURL(URL)
    case courier(driverID: Int, vanName: String?)
  }

  var orderID: Int64
  var sentAt: Date
  var unitPrice: Decimal
  var weightKg: Double
  var fillRatio: Float
  var isFragile: Bool
  var deliveryNote: String?
  var labelPNG: Data
  var byteCount: UInt64
  var rates: [String: Double]
  var floors: [Int: [String]]
  var carriers: [Carrier]
  var extra: PlainValue
  var parts: [Shipment]
}

private struct Maker {
  var state: UInt64

  mutating func bits() -> UInt64 {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return (state ^ state >> 31) &* 0x9E37_79B9_7F4A_7C15
  }

  mutating func below(_ limit: Int) -> Int { Int(bits() >> 33) % limit }

  mutating func list<Element>(_ make: (inout Maker) -> Element) -> [Element] {
    (0..<below(3)).map { _ in make(&self) }
  }

  mutating func text() -> String {
    let pieces = ["user_ID", "EUR", "a b", "\"", "\\", "\n", "\0", "é", "😀", "/", "someKey", "7"]
    return list { pieces[$0.below(pieces.count)] }.joined()
  }

  mutating func double() -> Double {
    let any = Double(bitPattern: bits())
    return below(2) == 0 && any.isFinite ? any : Double(below(2_000_000) - 1_000_000) / 1000
  }

  mutating func date() -> Date {
    let reach = [1e-3, 1, 1e4, 6e7, 8e8, 6e10][below(6)]
    let seconds = (Double(bits() >> 11) / 0x1p52 - 1) * reach
    return Date(timeIntervalSinceReferenceDate: below(3) == 0 ? seconds.rounded() : seconds)
  }

  /// `isNarrow` keeps to numbers that a double holds.
  mutating func shipment(depth: Int, isNarrow: Bool) -> Shipment {
    let carriers: [Shipment.Carrier] = [
      .pickUp, .trackingURL(URL(string: "https://shop.example/t?id=\(below(99))")!),
      .courier(driverID: below(99), vanName: below(2) == 0 ? nil : text()),
    ]
    let wide = isNarrow ? "1.5" : "123456789012345678901234567890.123456789012345678901"
    return Shipment(
      orderID: Int64(truncatingIfNeeded: bits()) >> (isNarrow ? 20 : 0), sentAt: date(),
      unitPrice: Decimal(below(1_000_000)) / 100, weightKg: double(), fillRatio: Float(below(1000)) / 7,
      isFragile: below(2) == 0, deliveryNote: below(2) == 0 ? nil : text(), labelPNG: text().data,
      byteCount: bits() >> (isNarrow ? 20 : 0),
      rates: Dictionary(list { ($0.text(), $0.double()) }) { first, _ in first },
      floors: Dictionary(list { ($0.below(9) - 4, $0.list { $0.text() }) }) { first, _ in first },
      carriers: list { carriers[$0.below(3)] },
      extra: [text(): .number(PlainNumber(wide)!), "inner_Key": [nil, true]],
      parts: depth == 0 ? [] : list { $0.shipment(depth: depth - 1, isNarrow: isNarrow) })
  }
}

/// Encodes by a closure.
private struct Custom: Encodable {
  let body: (any Encoder) throws -> Void
  func encode(to encoder: any Encoder) throws { try body(encoder) }
}

private func refusal(of value: some Encodable, by encoder: PlainEncoder = PlainEncoder()) -> String {
  do { return "no error: \(try encoder.encode(value).text)" } catch EncodingError.invalidValue(_, let context)
  {
    return context.codingPath.map(\.stringValue).joined(separator: "/") + ": " + context.debugDescription
  } catch { return "\(error)" }
}

@Suite struct EncoderTests {
  struct Row: Encodable {
    var userID = 7
    var seenAt = Date(timeIntervalSince1970: 1_709_634_030.25)
    var fxRates = ["usdEur": 0.9, "EUR_GBP": 1]
    var middleName: String?
  }

  @Test(arguments: Rules.KeyStyle.allCases, Rules.OutputStyle.allCases)
  func whatIsEncodedDecodesToAnEqualValue(keys: Rules.KeyStyle, output: Rules.OutputStyle) throws {
    var maker = Maker(
      state: keys.rawValue.utf8.reduce(UInt64(output.rawValue.count)) { $0 &* 31 &+ UInt64($1) })
    for _ in 0..<40 {
      let shipment = maker.shipment(depth: 2, isNarrow: output == .canonical)
      let json = try PlainEncoder(keys: keys, output: output).encode(shipment)
      #expect(try PlainDecoder().decode(Shipment.self, from: json) == shipment, "\(json.text)")
    }
  }

  @Test func datesAndDoublesComeBackToTheBit() throws {
    var maker = Maker(state: 3)
    let dates = (0..<3000).map { _ in maker.date() }
    let doubles = (0..<3000).map { _ in maker.double() }
    #expect(try PlainDecoder().decode([Date].self, from: PlainEncoder().encode(dates)) == dates)
    #expect(try JSONDecoder().decode([Double].self, from: PlainEncoder().encode(doubles)) == doubles)
    #expect(try PlainEncoder().encode([-0.0, 1, 0.1, 1e21]).text == "[-0,1,0.1,1e+21]")
  }

  @Test func propertiesAreRespelledInOrderAndDictionaryKeysStay() throws {
    #expect(
      try PlainEncoder(keys: .snake).encode(Row()).text
        == #"{"user_id":7,"seen_at":"2024-03-05T10:20:30.25Z","fx_rates":{"EUR_GBP":1,"usdEur":0.9}}"#)
  }

  @Test(arguments: [Rules.OutputStyle.pretty, .canonical])
  func aLayoutIsTheNormalizers(output: Rules.OutputStyle) throws {
    let expected = try Normalizer(Rules(output: output)).normalize(PlainEncoder().encode(Row())).json
    #expect(try PlainEncoder(output: output).encode(Row()) == expected)
  }

  @Test func whatJSONCannotHoldIsRefusedWithItsPath() {
    #expect(refusal(of: ["a": [1, Double.nan]]) == "a/Index 1: JSON cannot hold NaN")
    #expect(refusal(of: ["a": -Float.infinity]) == "a: JSON cannot hold -Infinity")
    #expect(refusal(of: [Decimal.nan]) == "Index 0: JSON cannot hold NaN")
    #expect(
      refusal(of: ["a": ["b": [.number(PlainNumber(Double.nan))]] as PlainValue]).hasPrefix("a/b/Index 0:"))
    #expect(refusal(of: ["at": Date(timeIntervalSince1970: 1e12)]).hasPrefix("at: RFC 3339 cannot hold"))
    #expect(refusal(of: ["at": Date(timeIntervalSince1970: .nan)]).hasPrefix("at: RFC 3339 cannot hold"))
  }

  @Test func theDistantPastAndFutureComeBack() throws {
    let json = try PlainEncoder().encode([Date.distantPast, .distantFuture])
    #expect(json.text == #"["0000-12-30T00:00:00Z","4001-01-01T00:00:00Z"]"#)
    #expect(try PlainDecoder().decode([Date].self, from: json) == [.distantPast, .distantFuture])
  }

  @Test func datesAreWrittenAsAsked() throws {
    let date = Date(timeIntervalSince1970: 1_709_644_030.25)
    func text(_ dates: PlainEncoder.DateEncoding) throws -> String {
      try PlainEncoder(dates: dates).encode(date).text
    }
    #expect(try text(.seconds) == "1709644030.25" && text(.milliseconds) == "1709644030250")
    #expect(try text(.format("%Y-%m-%d")) == #""2024-03-05""#)
    let pattern = "%a, %d %B %y %I:%M:%S.%f %p %z"
    #expect(try text(.format(pattern)) == #""Tue, 05 March 24 01:07:10.250000 PM +0000""#)
    let decoder = try PlainDecoder(rules: Rules(dateFormats: [pattern]))
    #expect(try decoder.decode(Date.self, from: text(.format(pattern)).data) == date)
    #expect(refusal(of: date, by: PlainEncoder(dates: .format("%Q"))).contains("is not valid"))
    #expect(
      refusal(of: Date.distantFuture, by: PlainEncoder(dates: .format(pattern))).contains("cannot hold"))
  }

  @Test func keysThatAreStructsAreRespelledAndKeepTheirNumbers() throws {
    struct Key: CodingKey {
      var stringValue: String
      var intValue: Int?
      init(stringValue: String) { self.stringValue = stringValue }
      init(intValue: Int) { (stringValue, self.intValue) = ("rowNumber", intValue) }
    }
    let value = Custom {
      var members = $0.container(keyedBy: Key.self)
      try members.encode(1, forKey: Key(stringValue: "userID"))
      try members.encode(
        Custom { try $0.codingPath.map(\.intValue).encode(to: $0) }, forKey: Key(intValue: 7))
    }
    #expect(try PlainEncoder(keys: .snake).encode(value).text == #"{"user_id":1,"row_number":[7]}"#)
  }

  @Test func canonicalRefusesToChangeANumber() {
    let canonical = PlainEncoder(output: .canonical)
    #expect(refusal(of: ["a/b": Int64.max], by: canonical).hasPrefix("a/b: "))
    #expect(refusal(of: ["p": PlainNumber("0.12345678901234567890123")!], by: canonical).hasPrefix("p: "))
  }

  @Test func propertiesThatBecomeOneKeyAreRefusedEvenIfOneIsNil() throws {
    struct Twins: Encodable {
      var userID: Int? = 1
      var userId: Int?
    }
    #expect(
      refusal(of: [Twins()], by: PlainEncoder(keys: .snake))
        == #"Index 0/userID: the properties "userID" and "userId" become one key"#)
    #expect(try PlainEncoder().encode(Twins(userId: 2)).text == #"{"userID":1,"userId":2}"#)
    let twice = Custom {
      var members = $0.container(keyedBy: AnyCodingKey.self)
      for number in 1...2 { try members.encode(number, forKey: "n") }
    }
    #expect(refusal(of: twice) == #"n: two members have the key "n""#)
  }

  @Test func containersMayBeKeptAndFilledInAnyOrder() throws {
    let value = Custom { encoder in
      var members = encoder.container(keyedBy: AnyCodingKey.self)
      var list = members.nestedUnkeyedContainer(forKey: "list")
      try members.encode(Int128.max, forKey: "wide")
      try? members.encode([1, Double.nan], forKey: "failed")
      let first = list.superEncoder()
      try list.encodeNil()
      try "late".encode(to: first)
      var again = members.nestedUnkeyedContainer(forKey: "list")
      try again.encode(again.count)
      _ = members.superEncoder()
    }
    #expect(
      try PlainEncoder().encode(value).text == #"{"list":["late",null,2],"wide":\#(Int128.max),"super":{}}"#)
  }

  @Test func twoValuesInOnePlaceAreAnErrorAndNoTrap() {
    let value = Custom {
      _ = $0.unkeyedContainer()
      var members = $0.container(keyedBy: AnyCodingKey.self)
      try members.encode(1, forKey: "a")
    }
    #expect(refusal(of: [value]) == "Index 0: two values were encoded in one place")
  }

  @Test func aLossyListKeepsNumbersThatOnlyThisEncoderHolds() throws {
    let long = "0.1234567890123456789012345678901234567890123"
    let list = LossyCodableList(elements: [try PlainValue(json: long), .number(PlainNumber(Double.nan))])
    #expect(try PlainEncoder().encode(list).text == "[\(long)]")
  }

  @Test func aNumberIsNeverRoundedByAnotherEncoder() throws {
    let number = PlainNumber("0.12345678901234567890123")!
    let inherited = Custom {
      var members = $0.container(keyedBy: AnyCodingKey.self)
      try PlainValue.number(number).encode(to: members.superEncoder())
    }
    #expect(try encode(inherited) == #"{"super":\#(number)}"#)
    #expect(throws: EncodingError.self) { try PropertyListEncoder().encode([number]) }
  }

  @Test func noDepthOverflowsASmallStack() async throws {
    final class Link: Encodable { var next: Link? }
    let (deepest, loop) = try await onSmallStack {
      let first = Link()
      var last = first
      for _ in 1..<PlainEncoder().depthLimit {
        last.next = Link()
        last = last.next!
      }
      let deepest = try PlainEncoder().encode(first).text
      last.next = first
      defer { last.next = nil }
      return (deepest, refusal(of: first))
    }
    #expect(deepest == "{}".nested(127, in: #"{"next":"#, "}"))
    #expect(loop.hasSuffix("more than 128 arrays and objects are open (raise depthLimit)"))
  }
}
