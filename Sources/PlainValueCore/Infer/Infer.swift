// sample ─▶ engine, reading only ─▶ Sample ─▶ Survey ─▶ Verdicts ─▶ RulesWriter ─▶ layout ─▶ trial run
//                                            (places)  (scalars)

extension Handle {
  /// Writes a rules file for documents like `input`, starting from this handle's rules.
  package mutating func infer(_ input: Bytes) -> Status {
    stream.abandon()
    return call(input) { (handle) throws(Fault) in try handle.writeRules(for: input) }
  }

  @inline(never) private mutating func writeRules(for input: Bytes) throws(Fault) {
    var sample = Sample()
    guard let problems = try rehearse(input, under: rules.pointee, keeping: nil),
      try withUnsafeMutablePointer(
        to: &sample.text,
        { (text) throws(Fault) in try rehearse(input, under: rules.pointee.forReading, keeping: text) })
        != nil
    else { return }
    try sample.scan(under: rules)
    sample.mayHideNonFinite = rules.pointee.grammar.acceptsNonFinite && problems > 0

    var writer = try RulesWriter(rules)
    var survey = Survey(rules: rules, hashKey: hashKey)
    try survey.run(over: &sample, choosesKeys: !writer.states("keys"))
    var verdicts = Verdicts(rules: rules)
    try verdicts.judge(survey.places.all, of: sample)
    try writer.write(survey, verdicts, to: &engine.output)
    if try outputFits(input, problems: problems) { return }
    // A clean document can be longer or deeper than its sample, and so past the stated limits; and a
    // member that `collisions` would discard can hold a fault.
    engine.output.removeAll()
    try writer.writeWithoutSchema(to: &engine.output)
  }

  /// Cleans the sample under `given` without their schema, and returns the number of problems.
  /// Nil if that fails; the diagnosis then says why.
  @inline(never) private mutating func rehearse(
    _ input: Bytes, under given: Rules, keeping text: UnsafeMutablePointer<Buffer<UInt8>>?
  ) throws(Fault) -> Int? {
    var source = RulesSource(hashKey: hashKey)
    var rules = given
    rules.schema = try Schema(compiling: nil, in: &source, under: rules)
    var other = Handle(try source.share(rules), hashKey: hashKey)
    guard try other.cleanWhole(input) else {
      try diagnosis.copy(other.diagnosis)
      return nil
    }
    if let text { swap(&text.pointee, &other.engine.output) }
    return other.report.problemCount
  }

  /// Whether the rules in the output take the sample, with no problem that it does not have anyway.
  @inline(never) private func outputFits(_ input: Bytes, problems: Int) throws(Fault) -> Bool {
    var other = try Handle()
    let status = other.setRules(output)
    if status == .memory { throw .outOfMemory }
    guard status == .ok, try other.cleanWhole(input) else { return false }
    return other.report.problemCount <= problems
  }

  @inline(never) private mutating func cleanWhole(_ input: Bytes) throws(Fault) -> Bool {
    let status = rules.pointee.records == nil ? normalize(input) : feed(input, isLast: true)
    if status == .memory { throw .outOfMemory }
    return status == .ok
  }
}

extension Rules {
  /// Only the rules that act before a schema sees a value.
  fileprivate var forReading: Rules {
    var rules = Rules()
    (rules.grammar, rules.duplicates, rules.root) = (grammar, duplicates, root)
    (rules.values.trims, rules.values.nulls) = (values.trims, values.nulls)
    (rules.records, rules.dropsBadRecords) = (records, dropsBadRecords)
    // The rehearsal passed, so a key can repeat only in a dropped record or a collision's loser.
    if duplicates == .error, records == nil || !dropsBadRecords { rules.duplicates = .last }
    rules.limits = Limits(bytes: Limits.mostBytes, report: 0)
    return rules
  }
}
