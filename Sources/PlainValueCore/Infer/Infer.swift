// sample ─▶ engine, reading only ─▶ Sample ─▶ Survey ─▶ Verdicts ─▶ RulesWriter ─▶ layout ─▶ trial run
//                                            (places)  (scalars)

extension Handle {
  /// Writes a rules file for documents like `input`, starting from this handle's rules.
  package mutating func infer(_ input: Bytes) -> Status {
    stream.abandon()
    return call(input) { (handle) throws(Fault) in try handle.writeRules(for: input) }
  }

  @_optimize(size) @inline(never) private mutating func writeRules(for input: Bytes) throws(Fault) {
    var stated = try StatedRules(rules)
    guard var sample = try Sample(reading: input, under: &stated, failure: &diagnosis) else { return }
    if try !stated.has("wrappers") { try sample.takeOffWrappers(rereading: input, under: &stated) }
    if try !stated.has("decode") { try sample.mendMojibake(rereading: input, under: &stated) }

    var findsHeaders = true
    repeat {
      var survey = try Survey(under: &stated, hashKey: hashKey)
      survey.findsHeaders = findsHeaders
      try survey.run(over: sample)
      var verdicts = Verdicts(rules: rules, convertsDates: survey.convertsDates)
      try verdicts.judge(survey.places.all, of: sample)
      var writer = RulesWriter(rules: rules)
      try writer.write(&stated, survey, verdicts, to: &engine.output)
      var failure = Diagnosis()
      let trial = try Trial(of: input, under: output, zones: rules.fields.zoneFolder, failure: &failure)
      if let trial, trial.problemCount <= sample.problemCount { return }
      engine.output.removeAll()
      // `trim` and `decode` have changed the sample's strings, but do not reach a header's names.
      findsHeaders = !survey.places.all.contains { $0.hasHeaderRow }
    } while !findsHeaders
    // A clean document can be longer or deeper than its sample, and so past the stated limits; and a
    // member that `collisions` would discard can hold a fault.
    var writer = RulesWriter(rules: rules)
    try writer.writeWithoutSchema(&stated, to: &engine.output)
  }
}

/// A sample, cleaned whole by a handle of its own.
struct Trial: ~Copyable {
  var output = Buffer<UInt8>()
  let problemCount: Int
  let unconvertedCount: Int

  /// Nil if the rules or the sample fail; `failure` then says why.
  @inline(never) init?(of input: Bytes, under rules: Bytes, zones: Bytes, failure: inout Diagnosis)
    throws(Fault)
  {
    let handle = try Handle.make()
    defer { Handle.destroy(handle) }
    var status = handle.pointee.setRules(rules, zones: zones)
    if status == .ok {
      let isStream = handle.pointee.rules.records != nil
      status = isStream ? handle.pointee.feed(input, isLast: true) : handle.pointee.normalize(input)
    }
    if status == .memory { throw .outOfMemory }
    guard status == .ok else {
      try failure.copy(handle.pointee.diagnosis)
      return nil
    }
    problemCount = handle.pointee.report.problemCount
    unconvertedCount = handle.pointee.report.unconvertedCount
    swap(&output, &handle.pointee.engine.output)
  }
}
