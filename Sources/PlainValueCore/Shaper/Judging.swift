// Where the shaper has the validator judge what it has written.
extension Shaper {
  /// A value whose shape has conditions, or compares spellings. This lies under the value's own frame, and so
  /// ends after it.
  struct Judgement: BitwiseCopyable {
    var node: Int
    var shape: Shape.Reference
    var setting: Setting
    var start: Draft.Mark
    /// These three are as they were at its start, for a second try.
    var way: DataPaths.Way
    var blemishes: Blemishes
    var respellings: UInt32
    /// Whether it or a value around it failed with our spelling of dates, and is being tried with their own.
    var keepsSpellings: Bool
  }

  @inline(__always) var keepsSpellings: Bool {
    !stack.judgements.isEmpty && stack.judgements.last.keepsSpellings
  }

  @inline(never) mutating func enterJudgement(_ node: Int, _ shape: Shape.Reference, _ setting: Setting)
    throws(Fault) -> Outcome
  {
    let frame = Judgement(
      node: node, shape: shape, setting: setting, start: draft.mark, way: dataPaths.way,
      blemishes: draft.blemishes,
      respellings: scalars.respellings, keepsSpellings: keepsSpellings)
    try stack.judgements.append(frame)
    try stack.tasks.append(.judgement)
    draft.trail.readers += 1
    stack.lastFound = MatchCount()
    return .pending
  }

  @inline(never) mutating func resumeJudgement(after last: Outcome) throws(Fault) -> Outcome {
    let frame = stack.judgements.last
    let outcome = last == .pending ? try enterUnjudged(frame.node, frame.shape, frame.setting) : last
    if outcome == .pending { return .pending }
    stack.judgements.count -= 1
    stack.tasks.count -= 1
    draft.trail.readers -= 1
    defer { forgetFinishedValues() }
    let mayRetry = !frame.keepsSpellings && frame.respellings != scalars.respellings
    if outcome == .failed, mayRetry, failure.node == frame.node,
      failure.complaint == .check || failure.complaint == .severalBranches
    {
      return try retry(frame)
    }
    if frame.shape.conditions.isEmpty { return outcome }
    let goesOn =
      outcome == .failed ? try goOn(past: frame.node, from: frame.start, since: frame.start.faults) : false
    guard outcome == .written || goesOn else { return outcome }
    if frame.shape.isNullable, draft.output.bytes.from(frame.start.output) == "null" {
      return outcome
    }
    let value = try reread(from: frame.start.output, origin: frame.node)
    let mostFaults = rules.listsAllErrors ? max(1, rules.limits.report) : 1
    if try !meets(frame.shape.conditions, value, mostFaults: mostFaults) {
      if !goesOn, mayRetry { return try retry(frame) }
      for fault in validator.faults.all {
        failure = fault
        failure.node = UInt32(finished.origin(of: Int(fault.node)))
        if rules.listsAllErrors { try noteFault() }
      }
    } else if !goesOn {
      return .written
    }
    return failWhole()
  }

  /// No value may fail only because we respelled it.
  private mutating func retry(_ frame: Judgement) throws(Fault) -> Outcome {
    draft.undo(to: frame.start)
    forgetFinishedValues()
    (draft.blemishes, dataPaths.way, stack.isFailureWhole) = (frame.blemishes, frame.way, false)
    _ = try enterJudgement(frame.node, frame.shape, frame.setting)
    stack.judgements.last.keepsSpellings = true
    return .pending
  }

  /// Reads the value that ends the output.
  mutating func reread(from start: Int, origin: Int) throws(Fault) -> Int {
    let (node, size) = try finished.read(&draft, from: start, origin: origin)
    budget.charge(1 &+ size / 8)
    return node
  }

  /// Nil if a finished container passes the check. The job that asks pays for it.
  mutating func complaint(aboutFinished value: Int, by check: Check) throws(Fault) -> Complaint? {
    defer { budget.charge(containerChecker.work.take()) }
    return try containerChecker.complaint(about: value, of: finished.tape, by: check)
  }

  /// Whether a finished value meets all the criteria.
  mutating func meets(_ criteria: Table<Criteria.ID>, _ value: Int, mostFaults: Int = 1) throws(Fault) -> Bool
  {
    validator.workLeft = budget.left
    do {
      defer { budget.charge(Int(clamping: budget.left - validator.workLeft)) }
      return try validator.judge(
        value, of: finished.tape, by: criteria, in: schema.criteria, mostFaults: mostFaults)
    } catch {
      throw error.kind == .work && !tape.nodes.isEmpty
        ? tape.fault(.work, at: finished.origin(of: value)) : error
    }
  }

  /// Finished values are kept only while one that holds them is still to be read.
  mutating func forgetFinishedValues() {
    guard draft.trail.readers == 0 else { return }
    draft.trail.marks.removeAll()
    finished.removeAll()
    validator.forgetVerdicts()
  }

  /// Whether a key, written as `"key":`, satisfies the object's `propertyNames`.
  @inline(never) mutating func allows(key written: Bytes, in object: Ref<ObjectShape>)
    throws(Fault) -> Bool
  {
    guard let criteria = object.propertyNames else { return true }
    let key = try finished.hold(key: written.upTo(written.count - 1))
    defer { finished.drop(key: key) }
    // The cost of checking one key depends only on its length and the schema, so each gets a budget of its
    // own.
    validator.workLeft = 100_000 + Int64(written.count) * Int64(schema.breadth)
    return try validator.judge(key: key, of: finished.tape, by: criteria, in: schema.criteria)
  }

  /// For the one-pass writer: whether the value that ends the output passes the shape's checks of containers,
  /// and its conditions. Its work is allowed as that of `shapePiece`.
  @inline(never) mutating func holds(_ shape: Shape.Reference, from start: Int, reserve: inout Int64)
    throws(Fault) -> Bool
  {
    defer { forgetFinishedValues() }
    budget = pieceBudget(forSize: (draft.output.count - start) / 8, reserve: reserve)
    defer { reserve = min(reserve, budget.left) }
    let value = try reread(from: start, origin: 0)
    let kind = finished.tape.kind(value)
    if kind == .null, shape.isNullable { return true }
    for check in shape.checks where check.types.intersection(.containers).overlaps(Types(kind)) {
      if try complaint(aboutFinished: value, by: check) != nil { return false }
    }
    return try meets(shape.conditions, value)
  }

  /// Under `schemaFor: input`, writes the value that ends the output again, under the rules that respell.
  @inline(never) mutating func respell(from start: Int, origin: Int, as shape: Shape.Reference) throws(Fault)
    -> Outcome
  {
    let value = try finished.derive(reread(from: start, origin: origin), on: &tape)
    forgetFinishedValues()
    draft.output.count = start
    if rules.flatten != nil { draft.trail.readers = 1 }
    return try run(value, shape)
  }

  /// Writes the value that ends the output again, flat. False, with `failure` set, if two names meet.
  @inline(never) mutating func flatten(from start: Int, origin: Int) throws(Fault) -> Bool {
    draft.trail.readers = 0
    defer { forgetFinishedValues() }
    let value = try reread(from: start, origin: origin)
    draft.output.count = start
    let isWritten = try flattener.write(value, of: finished.tape, to: &draft)
    for clash in flattener.clashes.all {
      failure = Failure(
        complaint: .collision, node: UInt32(finished.origin(of: clash.later)),
        subject: UInt32(finished.origin(of: clash.earlier)))
      if isWritten { try draft.note(.duplicate, finished.origin(of: clash.loser), cause: failure) }
    }
    return isWritten
  }
}
