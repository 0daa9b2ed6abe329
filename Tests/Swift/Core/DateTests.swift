import Foundation
import Testing

@testable import PlainValueCore

private let spellings = [
  ("2024-03-05", "2024-03-05"),
  ("2024-03-05t10:20z", "2024-03-05T10:20:00Z"),
  ("2024-03-05 10:20:30.000", "2024-03-05T10:20:30"),
  ("2024-03-05 10:20:30,0123456789012345678900 -0330", "2024-03-05T10:20:30.01234567890123456789-03:30"),
  ("2024-03-05T10:20:30-00:00", "2024-03-05T10:20:30Z"),
  ("2024-03-05T10:20 +03", "2024-03-05T10:20:00+03:00"),
  ("2024-03-05 10:20:30 UTC", "2024-03-05T10:20:30Z"),
  ("2016-12-31T18:59:60-05:00", "2016-12-31T18:59:60-05:00"),
  ("Fri, 05 Mar 2024 10:20:30 GMT", "2024-03-05T10:20:30Z"),
  ("Tue,  5 MAR 2024 10:20:30 +03:00", "2024-03-05T10:20:30+03:00"),
  ("5 Dec 2024 10:20 +0300", "2024-12-05T10:20:00+03:00"),
  ("Tue Mar 05 10:20:30 +0000 2024", "2024-03-05T10:20:30Z"),
  ("05/Sep/2024:10:20:30 -0800", "2024-09-05T10:20:30-08:00"),
  ("/Date(0)/", "1970-01-01T00:00:00Z"),
  ("/Date(-1)/", "1969-12-31T23:59:59.999Z"),
  ("/Date(1709634030050+0300)/", "2024-03-05T13:20:30.05+03:00"),
  ("/Date(-62135596800000)/", "0001-01-01T00:00:00Z"),
]

@Suite struct DateRewritingTests {
  @Test(arguments: spellings) func eachSpellingBecomesRFC3339(_ text: String, _ expected: String) throws {
    #expect(try DateReader().rewrite(text) == expected)
  }

  @Test(arguments: [
    "", "2024-03-0", "2023-02-29", "1900-02-29", "0000-01-01", "2024-03-05T", "2024-03-05T10", "2024-03-05Z",
    "2024-03-05T10:60Z", "2024-03-05T10:20:3", "2024-03-05T10:20:30.",
    "2024-03-05T10:20.5",
    "2024-03-05T10:20:30 ", "2024-03-05T10:20:30+030", "2024-03-05T10:20:30+03:", "2024-03-05T10:20:30+24:00",
    "2024-03-05T10:20:30Zjunk", "2016-12-31T23:59:60", "2016-12-31T23:59:60+01:00", "5 Mar 2024",
    "2024/03/05",
    "5 March 2024 10:20:30 CST", "Foo Mar 05 10:20:30 +0000 2024", "/Date()/",
    "/Date(1.5)/", "/Date(-62135596800001)/", "/Date(253402300800000)/", "/Date(99999999999999999999999)/",
  ])
  func otherTextIsLeftAlone(_ text: String) throws {
    #expect(try DateReader().rewrite(text) == nil)
  }

  @Test func theFilterStopsOrdinaryText() {
    let texts: [Bytes] = [
      "1709634030", "505874924095815681", "https://example.com/a", "123e4567-e89b-12d3-a456-426614174000",
      "A line of ordinary prose", "/usr/share/doc", "2024-Q1 report",
    ]
    for text in texts { #expect(!DateRules().mightBeDate(text), "\(String(text))") }
  }

  @Test func theCalendarHasEveryDayOnce() {
    // The calendar repeats after 400 years.
    var day = CalendarDay(year: 1, month: 1, day: 1)
    let faults = (-719_162 ..< -719_162 + 146_097 + 400).filter { count in
      defer { day = day.next }
      return CalendarDay(daysSince1970: count) != day || day.daysSince1970 != count
        || day.next.previous != day
    }
    #expect(faults == [])
  }

  @Test func offsetsAndEpochsAgreeWithLibc() throws {
    var random = SeededGenerator(state: 1)
    let reader = try DateReader(unit: .ms, utc: true)
    for _ in 0..<3000 {
      let seconds = Int.random(in: -62_135_500_000...253_402_200_000, using: &random)
      let minutes = Int.random(in: -1439...1439, using: &random)
      let offset =
        (minutes < 0 ? "-" : "+") + String(format: "%02d%02d", abs(minutes) / 60, abs(minutes) % 60)
      let text = clockText(seconds + minutes * 60) + ".125" + offset
      #expect(try reader.rewrite(text) == clockText(seconds) + ".125Z")
      #expect(try reader.epoch("\(seconds * 1000 + 125)") == clockText(seconds) + ".125Z")
      #expect(
        text.withBytes { reader.rules.instant($0, isNumber: false) }
          == .at(seconds: .init(seconds), fraction: 0.125)
      )
    }
  }

  @Test func conversionKeepsLeapSecondsAndTheRangeOfYears() throws {
    let reader = try DateReader(zone: "+01:00", utc: true)
    #expect(try reader.rewrite("2017-01-01 00:59:60.5") == "2016-12-31T23:59:60.5Z")
    #expect(try reader.rewrite("2016-12-31 23:59:60") == nil)
    #expect(try reader.rewrite("0001-01-01 00:59:59") == nil)
    #expect(try reader.rewrite("9999-12-31T23:00:00-01:00") == nil)
  }

  @Test func damagedDatesGiveValidAndStableOutputOrNone() throws {
    var random = SeededGenerator(state: 2)
    let formats = ["%Y-%d-%m", "%Y-%m-%dT%H:%M:%SZ", "%a %d.%m.%y", " %Y%m%d%z"]
    let readers = try [DateReader(), DateReader(zone: "-09:30", formats: formats, utc: true)]
    let seeds =
      spellings.map(\.0) + [
        "Tue 5.3.24", "March 5, 2024", "-1709634030.25e3", "  20240305+03", "Sunday, 06-Nov-94 08:49:37 GMT",
        "Tue Mar 05 2024 10:20:30 GMT+0100 (CET)", "2024-03-05 10:20:30.5 -0800 PST m=+1.5", "2024W102T2400",
        "0001-01-01T00:30+00:53:28[A/B]", "Mar 5, 2024 at 1:05\u{202F}PM", "5 Mar 24 10:20 EST",
      ]
    var rewritten = 0
    for _ in 0..<8000 {
      var letters = Array(seeds.randomElement(using: &random)!)
      let place = letters.indices.randomElement(using: &random)!
      let patch = (0..<random.next() % 2).map { _ in "0123456789 -+:.,/TZé\0".randomElement(using: &random)! }
      letters.replaceSubrange(place..<place + Int(random.next() % 2), with: patch)
      let text = String(letters)
      let reader = readers.randomElement(using: &random)!
      if let output = try text.appendedIfTaken(by: { try reader.rules.rewrite($0, to: &$1).isSuccess }) {
        #expect(try reader.rewrite(text) == output, "the filter lets it through")
        #expect(try reader.rewrite(output) == output)
        rewritten += 1
      }
      for kind in [DateKind.date, .dateTime, .dateTimeLocal] {
        let output = try reader.convert(text, as: kind)
        #expect(output.allSatisfy(\.isLetter) || output.withBytes(kind.accepts), "\(text) \(output)")
      }
    }
    #expect(rewritten > 1000)
  }
}

@Suite struct EpochTests {
  @Test(arguments: [
    ("946684800", "2000-01-01T00:00:00Z"), ("9999999999.9", "2286-11-20T17:46:39.9Z"),
    ("1709634030250", "2024-03-05T10:20:30.25Z"), ("1709634030000001", "2024-03-05T10:20:30.000001Z"),
    ("1709634030123456789.5", "2024-03-05T10:20:30.1234567895Z"), ("1.70963403E+9", "2024-03-05T10:20:30Z"),
    ("17096340.3025e2", "2024-03-05T10:20:30.25Z"), ("-1709634030", nil),
    ("0", nil), ("946684799.9", nil), ("1e10", nil), ("1e13", nil), ("1e16", nil), ("1e19", nil),
    ("01709634030", nil), ("1709634030 ", nil), ("1709634030.", nil), ("", nil), ("-", nil),
  ])
  func theUnitFollowsFromTheMagnitude(_ text: String, _ expected: String?) throws {
    #expect(try DateReader().epoch(text) == expected)
  }

  @Test(
    arguments: [
      ("-0", .ns, "1970-01-01T00:00:00Z"), ("5", .us, "1970-01-01T00:00:00.000005Z"),
      ("-315619200.25", .s, "1959-12-31T23:59:59.75Z"),
      ("-0.5", .ms, "1969-12-31T23:59:59.9995Z"), ("253402300799.9", .s, "9999-12-31T23:59:59.9Z"),
      ("253402300800", .s, nil), ("1e999999999", .s, nil), ("-1e-999999999", .s, nil),
      ("1e999999999999999999999", .s, nil),
    ] as [(String, EpochUnit, String?)])
  func aStatedUnitTakesAnyTimeInRange(_ text: String, _ unit: EpochUnit, _ expected: String?) throws {
    #expect(try DateReader(unit: unit).epoch(text) == expected)
  }
}

@Suite struct DateFormatTests {
  @Test(arguments: [
    ("%Y%m%d", "20240305", "2024-03-05"), ("%Y%m%d", "2024111", nil), ("%d%b%y", "5mar69", "1969-03-05"),
    ("%d.%m.%y", "5.3.68", "2068-03-05"), ("%d.%m.%Y", "5.3.24", nil), ("%d.%m.%Y", "31.02.2024", nil),
    ("%A, %B %d %Y", "Tuesday, September  3 2024", "2024-09-03"), ("%B %d %Y", "Septem 3 2024", nil),
    ("%m/%d/%Y %I:%M %p", "3/5/2024 12:05 AM", "2024-03-05T00:05:00"),
    ("%m/%d/%Y %p %I", "3/5/2024 pm 12", "2024-03-05T12:00:00"), ("%m/%d/%Y %I%p", "3/5/2024 13PM", nil),
    ("%m/%d/%Y %H:%M %p", "3/5/2024 01:05 PM", nil),
    ("%Y%m%dT%H%M%S.%f%z", "20240305T102030.250+03", "2024-03-05T10:20:30.25+03:00"),
    ("%Y年%m月%d日 100%%", "2024年3月5日 100%", "2024-03-05"),
    ("%Y-%m-%d%z", "2024-03-05Z", "2024-03-05T00:00:00Z"),
    ("%Y-%d-%m %H:%M", "2024-05-03 10:20", "2024-03-05T10:20:00"),
    ("%Y-%m-%dT%H:%M:%SZ", "2024-03-05T10:20:30Z", "2024-03-05T10:20:30Z"),
  ])
  func patternsReadTheirDates(_ pattern: String, _ text: String, _ expected: String?) throws {
    #expect(pattern.withBytes { DateFormat.problem(in: $0) == nil })
    #expect(try DateReader(formats: [pattern]).rewrite(text) == expected)
  }

  @Test func theFirstPatternToGiveARealDateWins() throws {
    let reader = try DateReader(formats: ["%m/%d/%Y", "%d/%m/%Y", "%Y%m%d"])
    #expect(try reader.rewrite("03/05/2024") == "2024-03-05")
    #expect(try reader.rewrite("13/05/2024") == "2024-05-13")
    #expect(try reader.convert("20240305", as: .date, isNumber: true) == "2024-03-05")
  }

  @Test(arguments: [
    ("", "a year"), ("%Y-%m", "a day"), ("%Y%m%d%", "must start"), ("%Y%m%e", "must start"),
    ("%Y%m%d%b", "twice"),
    ("%Y%m%d%I", "%p"), ("%Y%m%d%M", "an hour"), ("%Y%m%d%H%S", "%M"), ("%Y%m%d%H%M%f", "%S"),
    ("%Y-%d-%m", "misread"), ("%Y-%m-%dT%H:%S:%M.%f%z", "misread"),
  ])
  func aBadPatternIsExplained(_ pattern: String, _ mention: String) {
    #expect(pattern.withBytes { DateFormat.problem(in: $0) }?.description.contains(mention) == true)
  }

  @Test func onlyASchemaDateMayContradictRFC3339() throws {
    #expect(DateFormat.problem(in: "%Y-%d-%m", rewrites: false) == nil)
    let reader = try DateReader(formats: ["%Y-%d-%m"])
    #expect(try reader.convert("2024-05-03", as: .date) == "2024-03-05")
    #expect(try reader.rewrite("2024-05-03") == "2024-05-03")
  }
}

@Suite struct SchemaDateTests {
  @Test(arguments: [
    ("2024/03/05", ["2024-03-05", "needsZone", "2024-03-05T00:00:00"]),
    ("5 Mar 2024", ["2024-03-05", "needsZone", "2024-03-05T00:00:00"]),
    ("Tuesday, March 5, 2024", ["2024-03-05", "needsZone", "2024-03-05T00:00:00"]),
    ("2024-03-05 00:00:00.0", ["2024-03-05", "needsZone", "2024-03-05T00:00:00"]),
    ("5 March 2024 00:00:00.1", ["hasTime", "needsZone", "2024-03-05T00:00:00.1"]),
    ("2024-03-05T00:00+03", ["2024-03-05", "2024-03-05T00:00:00+03:00", "hasZone"]),
    ("2016-12-31T23:59:60", ["hasTime", "needsZone", "notADate"]),
    ("1709634030", ["notADate", "2024-03-05T10:20:30Z", "notADate"]),
    ("20240305", ["needsDateFormats", "needsEpochUnit", "needsDateFormats"]),
    ("03/05/2024", ["needsDateFormats", "needsDateFormats", "needsDateFormats"]),
    ("2024.3.5 10:20", ["needsDateFormats", "needsDateFormats", "needsDateFormats"]),
    ("2024-02-30", ["notADate", "notADate", "notADate"]),
    ("1.2.3", ["notADate", "notADate", "notADate"]),
  ])
  func eachKindTakesWhatItCanHold(_ text: String, _ expected: [String]) throws {
    #expect(
      try [.date, .dateTime, .dateTimeLocal].map { try DateReader().convert(text, as: $0) } == expected)
  }

  @Test func onlyADateTimeTakesTheZone() throws {
    let reader = try DateReader(zone: "+03:00", utc: true)
    #expect(try reader.convert("2024-03-05", as: .dateTime) == "2024-03-04T21:00:00Z")
    #expect(try reader.convert("2024-03-05", as: .date) == "2024-03-05")
    #expect(try reader.convert("2024-03-05 10:20", as: .dateTimeLocal) == "2024-03-05T10:20:00")
  }

  @Test func anEpochGivesItsDoubleAndEveryDigit() throws {
    let epoch = try #require(DateRules().epoch("1709634030123.5"))
    #expect(epoch == (1709634030123.5, .ms))
    #expect(DateRules().epoch("2024-03-05") == nil)
    let digits = try "-1e-20".appended {
      try DateRules(epochUnit: .s).appendFractionDigits($0, isNumber: true, to: &$1)
    }
    #expect(digits.1 == String(repeating: "9", count: 20))
  }

  @Test func anInstantCountsForwardFromAWholeSecond() {
    #expect(DateRules(epochUnit: .ms).instant("-1", isNumber: true) == .at(seconds: -1, fraction: 0.999))
    #expect(DateRules().instant("2024-03-05", isNumber: false) == .refused(.needsZone))
  }

  @Test(arguments: [
    " 10:20:30Z", "T10:20Z", "T10:20+03:00", "T10:20:30,5Z", "T10:20:30 Z", "T10:20:30 +0300",
  ])
  func looseSpellingsAreNotExact(_ time: String) {
    #expect(("2024-03-05" + time).withBytes { Moment(iso: $0) != nil && DateKind(exactly: $0) == nil })
  }

  private static let suite =
    (ProcessInfo.processInfo.environment["PLAINVALUE_DATA"] ?? "../shared/data")
    + "/json-schema/draft2020-12/optional/format/"

  @Test(
    .enabled(
      if: FileManager.default.fileExists(atPath: suite), "needs the JSON Schema suite in PLAINVALUE_DATA"),
    arguments: [("date.json", DateKind.date), ("date-time.json", .dateTime)])
  func exactFormatsAgreeWithTheJSONSchemaSuite(_ file: String, _ kind: DateKind) throws {
    let groups = try JSONSerialization.jsonObject(with: Data(contentsOf: URL(filePath: Self.suite + file)))
    let tests = try #require(groups as? [[String: Any]]).flatMap { $0["tests"] as? [[String: Any]] ?? [] }
    #expect(tests.count > 20)
    for test in tests {
      guard let text = test["data"] as? String else { continue }
      #expect(text.withUnterminatedBytes(kind.accepts) == test["valid"] as? Bool, "\(text)")
    }
  }
}
