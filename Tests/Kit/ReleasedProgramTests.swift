import Foundation
import PlainValueKit
import Testing

// A program for version 0.1.0. It must go on compiling as it stands, so no `switch` here has a `default`.

private func spelling(of rules: Rules) -> [Int] {
  let syntax =
    switch rules.syntax ?? .strict {
    case .strict: 0
    case .relaxed: 1
    }
  let badText =
    switch rules.badText ?? .error {
    case .error: 0
    case .replace: 1
    }
  let nonFinite =
    switch rules.nonFinite ?? .error {
    case .error: 0
    case .null: 1
    }
  let duplicates =
    switch rules.duplicates ?? .last {
    case .error, .last: 0
    case .first: 1
    }
  let keys =
    switch rules.keys ?? .keep {
    case .keep, .camel, .pascal, .kebab, .constant: 0
    case .snake: 1
    }
  let dates =
    switch rules.dates ?? .keep {
    case .keep, .iso: 0
    case .utc: 1
    }
  let unit =
    switch rules.epochUnit ?? .auto {
    case .auto, .milliseconds, .microseconds, .nanoseconds: 0
    case .seconds: 1
    }
  let integers =
    switch rules.bigIntegers ?? .keep {
    case .keep: 0
    case .string: 1
    }
  let unknown =
    switch rules.unknown ?? .keep {
    case .keep: 0
    case .drop: 1
    }
  let output =
    switch rules.output ?? .compact {
    case .compact, .pretty: 0
    case .canonical: 1
    }
  let report =
    switch rules.report ?? .problems {
    case .problems: 0
    case .all: 1
    }
  let records =
    switch rules.records ?? .lines {
    case .lines: 0
    case .array: 1
    }
  let badRecords =
    switch rules.badRecords ?? .error {
    case .error: 0
    case .drop: 1
    }
  return [
    syntax, badText, nonFinite, duplicates, keys, dates, unit, integers, unknown, output, report, records,
    badRecords,
  ]
}

private func name(of reason: DefaultReason?) -> String {
  switch reason {
  case nil: "given"
  case .missing: "missing"
  case .null: "null"
  case .invalid: "invalid"
  }
}

private func isScalar(_ value: PlainValue) -> Bool {
  switch value {
  case .null, .bool, .number, .string: true
  case .array, .object: false
  }
}

@Suite struct ReleasedProgramTests {
  @Test func rulesAreMadeFromLiteralsAndFromVariables() {
    let literal = Rules(
      syntax: .relaxed, badText: .replace, nonFinite: .null, duplicates: .first, root: "/a", keys: .snake,
      keepKeys: ["/b"], collisions: .last, dates: .utc, zone: "UTC", dateFormats: ["%Y"], epochKeys: ["at"],
      epochUnit: .seconds, trim: true, nulls: [""], bigIntegers: .string, schema: true, coerce: true,
      lossy: true, unknown: .drop, output: .canonical, report: .all, records: .array, badRecords: .drop,
      limits: Rules.Limits(depth: 9))
    #expect(spelling(of: literal) == Array(repeating: 1, count: 13))
    #expect(spelling(of: Rules()) == Array(repeating: 0, count: 13))

    let style: Rules.KeyStyle = .snake
    var rules = Rules(syntax: literal.syntax, keys: style, epochUnit: Rules.EpochUnit.seconds)
    rules.records = Rules.Records.allCases.last
    #expect(rules == Rules(syntax: .relaxed, keys: .snake, epochUnit: .seconds, records: .array))
    #expect(Rules(keys: nil) == Rules())
  }

  @Test func aPageIsDecoded() throws {
    struct Page: Codable {
      @LossyCodableList var items: [PlainValue]
      @Defaulted<Default.Empty> var title: String
      @Defaulted<Default.Empty<[Int]>> var ids: [Int]
    }
    let json = Data(#"{"items":[1,[]],"ids":"x"}"#.utf8)
    let decode: (Page.Type, Data) throws -> Page = PlainDecoder().decode
    for page in [
      try decode(Page.self, json), try PlainDecoder(rules: Rules()).decode(Page.self, from: json) { _ in },
    ] {
      #expect(page.items.map(isScalar) == [true, false])
      #expect([page.$title, page.$ids].map(name) == ["missing", "invalid"])
    }
  }
}
