import CPlainValue
import Foundation
import PlainValueKit
import Testing

/// One of the worked examples in Tests/Cases.
struct Case: CustomTestStringConvertible {
  let fields: PlainValue

  static func all(streams: Bool) throws -> [Case] {
    try files(in: projectRoot.appendingPathComponent("Tests/Cases")).filter { $0.pathExtension == "jsonl" }
      .flatMap { try Data(contentsOf: $0).split(separator: 10) }
      .map { Case(fields: try PlainValue(json: $0)) }.filter { ($0.fields["stream"] == true) == streams }
  }

  var testDescription: String { fields["name"]?.stringValue ?? "" }
  var rules: String { fields["rules"]?.description ?? "{}" }

  var input: Data {
    guard let hex = fields["inputHex"]?.stringValue.map(Array.init) else {
      return fields["input"]!.stringValue!.data
    }
    return Data(stride(from: 0, to: hex.count, by: 2).map { UInt8(String(hex[$0...$0 + 1]), radix: 16)! })
  }

  func check(_ outputs: [Normalizer.Output], _ error: PlainValueError?) {
    if let output = fields["output"]?.stringValue { #expect(Data(outputs.flatMap(\.json)) == output.data) }
    #expect((error == nil) == (fields["error"]?.objectValue == nil), "\(error?.message ?? "no error")")
    if let error, let expected = fields["error"] {
      expect(
        expected,
        in: [
          "status": error.status.rawValue, "reason": error.reason, "path": error.path, "offset": error.offset,
          "line": error.line, "column": error.column, "record": error.record,
          "fix": try? error.fix.map { try PlainValue(json: $0.json()).foundationObject() },
        ])
      if let words = fields["mentions"]?.stringValue { #expect(error.message.contains(words)) }
    }
    if let expected = fields["counts"]?.objectValue {
      let counts = Dictionary(outputs.flatMap(\.report.counts).map { ($0.rawValue, $1) }, uniquingKeysWith: +)
      #expect(counts == Dictionary(uniqueKeysWithValues: expected.map { ($0, $1.intValue!) }))
    }
    guard let expected = fields["entries"]?.arrayValue else { return }
    let entries = outputs.flatMap(\.report.entries)
    #expect(entries.count == expected.count)
    for (entry, expected) in zip(entries, expected) {
      expect(
        expected,
        in: [
          "action": entry.action.rawValue, "path": entry.path, "offset": entry.offset, "length": entry.length,
          "reason": entry.reason, "at": entry.failurePath, "record": entry.record, "line": entry.line,
          "message": entry.message,
        ])
    }
  }

  private func expect(_ expected: PlainValue, in actual: [String: Any?]) {
    let actual = try? PlainValue(foundationObject: actual)
    for (name, value) in expected.objectValue ?? [:] { #expect(actual?[name] == value, "\(name)") }
  }
}

/// The output and the error's message, through the C API.
private func normalizeInC(_ example: Case) -> (output: Data, message: String) {
  let (handle, input) = (plainvalue_new(), example.input.map { CChar(bitPattern: $0) })
  defer { plainvalue_free(handle) }
  var (out, length): (UnsafePointer<CChar>?, Int) = (nil, 0)
  if plainvalue_set_rules(handle, example.rules, example.rules.utf8.count) == PLAINVALUE_OK {
    _ = plainvalue_normalize(handle, input, input.count, &out, &length)
  }
  return (
    out.map { Data(bytes: $0, count: length) } ?? Data(), String(cString: plainvalue_error_message(handle))
  )
}

@Suite struct NormalizerTests {
  @Test(arguments: try Case.all(streams: false)) func aCaseGivesWhatTheCAPIGives(example: Case) throws {
    let (expected, message) = normalizeInC(example)
    let output: Normalizer.Output
    do { output = try Normalizer(Rules(json: example.rules)).normalize(example.input) } catch {
      #expect(error.message == message)
      return example.check([], error)
    }
    example.check([output], nil)
    #expect(output.json == expected)
    #expect(
      try output.value().json(prettyPrinted: example.fields["rules"]?["output"] == "pretty") == expected)
    if example.rules == "{}" { #expect(try PlainValue(json: example.input).json() == expected) }
  }

  @Test(arguments: try Case.all(streams: true)) func aStreamIsTheSameAtEveryChunkSize(example: Case) throws {
    let (stream, input) = (RecordStream(try Normalizer(Rules(json: example.rules))), example.input)
    for size in 1...max(input.count, 1) {
      var (outputs, errors) = ([Normalizer.Output](), [PlainValueError]())
      for start in stride(from: 0, to: input.count, by: size) {
        do { try stream.feed(input.dropFirst(start).prefix(size)) { outputs.append($0) } } catch let error
          as PlainValueError
        {
          errors.append(error)
        }
      }
      do { try stream.finish { outputs.append($0) } } catch let error as PlainValueError {
        errors.append(error)
      }
      #expect(Set(errors).count <= 1)
      example.check(outputs, errors.first)
    }
  }

  @Test func aFileIsStreamedAndRulesAreLoaded() throws {
    let file = FileManager.default.temporaryDirectory.appendingPathComponent("plain value \(UUID())")
    defer { try? FileManager.default.removeItem(at: file) }
    try #"{"keys": "snake", /* why */ "limits": {"report": 5},}"#.data.write(to: file)
    let rules = try Rules(contentsOf: file)
    #expect(rules.keys == .snake && rules.dates == nil && rules.limits == Rules.Limits(report: 5))
    try (0..<9000).map { #"{"rowNo":\#($0)}"# }.joined(separator: "\n").data.write(to: file)
    var records: [String] = []
    try Normalizer(rules).stream(contentsOf: file) { records += $0.records.map(\.text) }
    #expect(records == (0..<9000).map { #"{"row_no":\#($0)}"# })
  }

  @Test func everyTypedRuleIsKnownToTheEngine() throws {
    let rules = Rules(
      syntax: .relaxed, badText: .replace, nonFinite: .null, duplicates: .first, root: "/a", keys: .kebab,
      keepKeys: ["/b"], collisions: .last, dates: .iso, zone: "+03:00", dateFormats: ["%d.%m.%Y"],
      epochKeys: ["*_at"],
      epochUnit: .seconds, trim: true, nulls: ["-"], bigIntegers: .string, schema: ["type": "object"],
      coerce: true,
      lossy: true, unknown: .drop, output: .pretty, report: .all, records: .array, badRecords: .drop,
      limits: Rules.Limits(depth: 9))
    #expect(try PlainValue(json: rules.json()).objectValue?.count == 25)
    func tryEach<Choice: CaseIterable & Equatable & RawRepresentable<String>>(
      _ rule: WritableKeyPath<Rules, Choice?>, but other: String = ""
    ) throws {
      for choice in Choice.allCases where choice.rawValue != other {
        var rules = Rules()
        rules[keyPath: rule] = choice
        let loaded = try Rules(json: rules.json())
        #expect(loaded == rules && loaded[keyPath: rule] == choice)
      }
    }
    _ = try (
      tryEach(\.syntax), tryEach(\.badText), tryEach(\.nonFinite), tryEach(\.duplicates), tryEach(\.keys)
    )
    _ = try (
      tryEach(\.collisions, but: "list"), tryEach(\.dates), tryEach(\.epochUnit), tryEach(\.bigIntegers),
      tryEach(\.unknown)
    )
    _ = try (tryEach(\.output), tryEach(\.report), tryEach(\.records), tryEach(\.badRecords))
    #expect(rules.root == "/a" && rules.zone == "+03:00" && rules.schema == ["type": "object"])
    #expect(
      [rules.keepKeys, rules.dateFormats, rules.epochKeys, rules.nulls] == [
        ["/b"], ["%d.%m.%Y"], ["*_at"], ["-"],
      ])
    #expect([rules.trim, rules.coerce, rules.lossy] == [true, true, true])
  }

  @Test func wrongRulesSayWhere() {
    let typed = #expect(throws: PlainValueError.self) { try Normalizer(Rules(zone: "Mars/Olympus")) }
    #expect(typed?.status == .rules && typed?.path == "/zone")
    #expect(#expect(throws: PlainValueError.self) { try Rules(json: "{\n\"kyes\": 1}") }?.line == 2)
  }

  @Test func inferredRulesAreThoseOfTheCAPIAndFitTheirSample() throws {
    let sample = #"{"phone_1":"a","phone_2":"b","phone_3":"","seen":"2024-03-05 10:20+03"}"#
    let rules = try Normalizer().inferRules(from: sample.data)
    let handle = plainvalue_new()
    defer { plainvalue_free(handle) }
    var out: UnsafePointer<CChar>?
    #expect(plainvalue_infer(handle, sample, sample.utf8.count, &out, nil) == PLAINVALUE_OK)
    #expect(
      try PlainValue(json: rules.json()).description
        == PlainValue(json: String(cString: #require(out))).description)
    let output = try Normalizer(rules).normalize(sample)
    #expect(output.text.contains(#"["a","b"]"#) && output.report.problemCount == 0)
    let keeping = try Normalizer(Rules(keys: .kebab))
    #expect(try keeping.inferRules(from: sample.data).keys == .kebab)
    #expect(
      #expect(throws: PlainValueError.self) { try keeping.inferRules(from: "[1,".data) }?.reason
        == "truncated")
  }

  @Test func threadsShareANormalizer() async throws {
    let normalizer = try Normalizer(Rules(keys: .camel))
    try await withThrowingTaskGroup { group in
      for task in 0..<8 {
        group.addTask {
          for row in 0..<100 {
            let output = try normalizer.normalize(#"{"a_b\#(task)":\#(row)}"#)
            #expect(output.text == #"{"aB\#(task)":\#(row)}"#)
          }
        }
      }
      try await group.waitForAll()
    }
  }
}
