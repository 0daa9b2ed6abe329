import Foundation
import PlainValueKit
import Testing

// Whatever `JSONDecoder` decodes, `PlainDecoder` decodes to an equal value, also under `coerce` and `lossy`.

private struct Tag: Decodable, Equatable { let tagName: String }

/// The usual chain of attempts, in an order in which `coerce` and `lossy` would each pick too early.
private indirect enum Mixed: Decodable, Equatable {
  case flag(Bool)
  case numbers([Int])
  case tags([Tag])
  case number(Int)
  case words([String])
  case tag(Tag)
  case word(String)
  case table([String: Int])
  case list([Mixed])

  init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    if let flag = try? value.decode(Bool.self) {
      self = .flag(flag)
    } else if let numbers = try? value.decode([Int].self) {
      self = .numbers(numbers)
    } else if let tags = try? value.decode([Tag].self) {
      self = .tags(tags)
    } else if let number = try? value.decode(Int.self) {
      self = .number(number)
    } else if let words = try? value.decode([String].self) {
      self = .words(words)
    } else if let tag = try? Tag(from: decoder) {
      self = .tag(tag)
    } else if let word = try? value.decode(String.self) {
      self = .word(word)
    } else if let table = try? value.decode([String: Int].self) {
      self = .table(table)
    } else {
      self = .list(try value.decode([Mixed].self))
    }
  }
}

/// Catches errors in its own initializer.
private struct Forgiving: Decodable, Equatable {
  enum CodingKeys: CodingKey { case itemCount, iso6391, pairOf }
  var itemCount: Int?
  var iso6391 = ""
  var pairOf: [String] = []

  init(from decoder: any Decoder) throws {
    let members = try decoder.container(keyedBy: CodingKeys.self)
    itemCount = try? members.decode(Int.self, forKey: .itemCount)
    do { iso6391 = "flag \(try members.decode(Bool.self, forKey: .iso6391))" } catch DecodingError
      .typeMismatch
    {
      iso6391 = try members.decode(String.self, forKey: .iso6391)
    }
    guard var pair = try? members.nestedUnkeyedContainer(forKey: .pairOf) else { return }
    while !pair.isAtEnd {
      pairOf.append(try (try? pair.decode(Double.self)).map { "number \($0)" } ?? pair.decode(String.self))
    }
  }
}

private struct Synthesized: Decodable, Equatable {
  enum Size: String, Decodable { case small, extraLarge }
  let itemCount: Int?
  let iso6391: String?
  let pairOf: Mixed?
  let tagName: [Size]?
  let v12: [String: Forgiving]?
}

private struct Writer {
  var state: UInt64
  let keys: [String]

  mutating func below(_ limit: Int) -> Int {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return Int(state >> 33) % limit
  }

  mutating func value(depth: Int) -> String {
    let scalars = [
      "1", "0", "7", "2.5", "true", "null", #""1""#, #""a""#, #""""#, #""yes""#, #""small""#, #""[1]""#,
    ]
    switch depth == 0 ? 0 : below(4) {
    case 0, 1: return scalars[below(scalars.count)]
    case 2: return "[" + (0..<below(3)).map { _ in value(depth: depth - 1) }.joined(separator: ",") + "]"
    default: return object(depth: depth)
    }
  }

  mutating func object(depth: Int) -> String {
    let members = keys.compactMap { below(3) == 0 ? #""\#($0)":\#(value(depth: depth - 1))"# : nil }
    return "{" + members.joined(separator: ",") + "}"
  }
}

private func tolerant() throws -> PlainDecoder {
  var decoder = try PlainDecoder(rules: Rules(coerce: true, lossy: true))
  decoder.onReport = { _ in }
  return decoder
}

/// Counts the runs of initializers.
private final class Counter: @unchecked Sendable {
  static let key = CodingUserInfoKey(rawValue: "counter")!
  var runs = 0
}

@Suite struct PromiseTests {
  @Test(arguments: [false, true]) func whatJSONDecoderDecodesIsEqual(isSnakeCase: Bool) throws {
    let oracle = JSONDecoder()
    oracle.keyDecodingStrategy = isSnakeCase ? .convertFromSnakeCase : .useDefaultKeys
    let decoders = try [Rules(), Rules(coerce: true), Rules(lossy: true), Rules(coerce: true, lossy: true)]
      .map { try PlainDecoder(rules: $0) }
    var writer = Writer(
      state: 7,
      keys: isSnakeCase
        ? ["item_count", "iso_639_1", "pair_of", "tag_name", "v_1_2"]
        : ["itemCount", "iso6391", "pairOf", "tagName", "v12"])
    func agreements<Value: Decodable & Equatable>(on type: Value.Type, _ make: () -> String) throws -> Int {
      try (0..<300).map { _ in make() }.count { json in
        guard let expected = try? oracle.decode(type, from: json.data) else { return false }
        for decoder in decoders {
          let (value, report) = try decoder.decodeWithReport(type, from: json.data)
          #expect(value == expected && report.counts.isEmpty, "\(json)")
        }
        return true
      }
    }
    #expect(try agreements(on: Mixed.self) { writer.value(depth: 3) } > 100)
    #expect(try agreements(on: Forgiving.self) { writer.object(depth: 2) } > 15)
    #expect(try agreements(on: [Synthesized].self) { "[\(writer.object(depth: 3))]" } > 50)
  }

  @Test func theKeyThatFoundationWouldTakeComesFirst() throws {
    struct Film: Decodable { let iso31661: String?, userId: Int?, v12: Int? }
    let film = try decode(Film.self, #"{"iso_3166_1":"DE","USER-ID":2,"user_id":1,"v1-2":3}"#)
    #expect(film.iso31661 == "DE" && film.userId == 1 && film.v12 == nil)
  }

  @Test func aValueThatFitsStaysThoughItsNeighbourNeedsHelp() throws {
    struct Row: Decodable, Equatable {
      enum CodingKeys: CodingKey { case count, state, mixed }
      let count: Int, state: String, mixed: Mixed
      init(from decoder: any Decoder) throws {
        let members = try decoder.container(keyedBy: CodingKeys.self)
        count = try members.decode(Int.self, forKey: .count)
        state =
          try (try? members.decode(Bool.self, forKey: .state)).map { "flag \($0)" }
          ?? "number \(members.decode(Int.self, forKey: .state))"
        mixed = try members.decode(Mixed.self, forKey: .mixed)
      }
    }
    let json = #"[{"count":"1","state":1,"mixed":["a"]},{"count":"2","state":0,"mixed":{"tagName":"t"}}]"#
    let rows = try tolerant().decode([Row].self, from: json.data)
    #expect(rows.map(\.count) == [1, 2] && rows.map(\.state) == ["number 1", "number 0"])
    #expect(rows.map(\.mixed) == [.words(["a"]), .tag(Tag(tagName: "t"))])
  }

  @Test func aBranchThatLosesNothingBeatsOneThatDrops() throws {
    enum Either: Decodable, Equatable {
      case numbers([Int])
      case words([String])
      init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        self = try (try? value.decode([Int].self)).map(Self.numbers) ?? .words(value.decode([String].self))
      }
    }
    #expect(try tolerant().decode(Either.self, from: #"["a",1]"#.data) == .words(["a", "1"]))
  }

  @Test(arguments: [#""1""#, #""x""#], [#""yes""#, "{}"])
  func nestedRetriesStayLinear(count: String, flag: String) async throws {
    final class Node: Decodable {
      enum CodingKeys: CodingKey { case next, count, flag }
      init(from decoder: any Decoder) throws {
        (decoder.userInfo[Counter.key] as? Counter)?.runs += 1
        let members = try decoder.container(keyedBy: CodingKeys.self)
        _ = try members.decodeIfPresent(Node.self, forKey: .next)
        _ = try members.decode(Int.self, forKey: .count)
        if (try? members.decode(Bool.self, forKey: .flag)) == nil {
          _ = try members.decode(Int.self, forKey: .flag)
        }
      }
    }
    let runs = try await onSmallStack {
      let counter = Counter()
      var decoder = try tolerant()
      decoder.userInfo[Counter.key] = counter
      let json = "null".nested(100, in: #"{"count":\#(count),"flag":\#(flag),"next":"#, "}")
      let isDecoded = (try? decoder.decode(Node.self, from: json.data)) != nil
      #expect(isDecoded == (count == #""1""# && flag != "{}"))
      return counter.runs
    }
    #expect(runs <= 6 * 100)
  }

  @Test func theDeepestRetriesFitASmallStack() async throws {
    indirect enum Nest: Decodable {
      case leaf(Int)
      case table([String: Nest?])
      init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        self = try (try? value.decode(Int.self)).map(Self.leaf) ?? .table(value.decode([String: Nest?].self))
      }
    }
    final class Link: Decodable {
      @Defaulted<Default.Nil> var next: Link?
      let size: Int
    }
    let reasons = try await onSmallStack {
      try [PlainDecoder(rules: Rules(coerce: true)), tolerant()].flatMap { decoder in
        try [32, 128].flatMap { depth in
          let nest = #""1""#.nested(depth, in: #"{"a":"#, "}").data
          let link = "null".nested(depth, in: #"{"size":"1","next":"#, "}").data
          if depth == 32 {
            _ = try (decoder.decode(Nest.self, from: nest), decoder.decode(Link.self, from: link))
          }
          return [
            cause { try decoder.decode(Nest.self, from: nest) },
            cause { try decoder.decode(Link.self, from: link) },
          ]
        }
      }
    }
    #expect(reasons.allSatisfy { $0 == nil || $0?.reason == "depth" })
  }

  @Test func aSubclassIsMadeWhenItIsAskedForAsItsSuperclass() throws {
    class Pet: Decodable {}
    final class Dog: Pet {}
    for decoder in [PlainDecoder(), try tolerant()] {
      #expect(try decoder.decode(Dog.self as Pet.Type, from: "{}".data) is Dog)
    }
  }

  @Test func everyRunOfAnInitializerHasTheRealUserInfo() throws {
    class Managed: Decodable {
      enum CodingKeys: CodingKey { case t }
      let t: Int
      required init(from decoder: any Decoder) throws {
        #expect(decoder.userInfo[Counter.key] != nil)
        t = try decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .t)
      }
    }
    final class Trade: Managed {
      enum Keys: String, CodingKey {
        case kind = "T"
        case size
      }
      let kind: String?
      required init(from decoder: any Decoder) throws {
        let members = try decoder.container(keyedBy: Keys.self)
        kind = try members.decodeIfPresent(String.self, forKey: .kind)
        _ = try members.decodeIfPresent(Int.self, forKey: .size)
        try super.init(from: decoder)
      }
    }
    for var decoder in [PlainDecoder(), try tolerant()] {
      decoder.userInfo[Counter.key] = Counter()
      let trade = try decoder.decode(Trade.self, from: #"{"t":1}"#.data)
      #expect(trade.t == 1 && trade.kind == nil)
      for json in [#"{"t":1,"size":{}}"#, #"{"t":1,"SIZE":{}}"#] {
        #expect(failure { try decoder.decode(Trade.self, from: json.data) } == "typeMismatch at size")
      }
    }
  }

  @Test func coerceMakesOnlyCasesThatTheTypeItselfMakes() throws {
    enum Plan: String, Decodable {
      case freeURL, inStock
      @available(*, unavailable) case oldGold
    }
    let json = #"["free_url","INSTOCK","old_gold"]"#
    #expect(try tolerant().decode([Plan].self, from: json.data) == [.freeURL, .inStock])
  }
}
