// Under `errors: all` a failure does not end its container. It is noted as a `fault` among the events, the
// value is left in the output as well as may be, and the container fails once it is whole. Since faults are
// events, whatever undoes a value undoes its faults.
extension Shaper {
  /// Notes `failure`, after its cause if it has one.
  @inline(never) mutating func noteFault() throws(Fault) {
    try noteCause()
    try draft.note(.fault, Int(failure.node), cause: failure)
    draft.faultCount += 1
  }

  private mutating func noteCause() throws(Fault) {
    if failure.complaint == .noBranch, let closest {
      try draft.note(.cause, Int(closest.node), cause: closest)
    }
  }

  /// Fails a value that has been written to its end.
  mutating func failWhole() -> Outcome {
    stack.isFailureWhole = true
    return .failed
  }

  /// Whether to look for more faults in a value that has had all those after `faults`.
  @inline(__always) func wantsFaults(since faults: Int) -> Bool {
    rules.listsAllErrors && draft.faultCount - faults < rules.limits.report
      && (stack.unions.isEmpty || !budget.isStrained)
  }

  /// Whether to go on past a value that has failed, and which started at `start`. If so, it is in the output.
  @inline(never) mutating func goOn(past node: Int, from start: Draft.Mark, since faults: Int) throws(Fault)
    -> Bool
  {
    guard rules.listsAllErrors else { return false }
    let isWhole = stack.isFailureWhole
    stack.isFailureWhole = false
    if draft.faultCount == start.faults { try noteFault() }
    guard wantsFaults(since: faults) else { return false }
    if isWhole { return true }
    draft.undo(outputTo: start.output)
    try containerChecker.writer.write(node, of: tape, as: .compact, to: &draft.output)
    budget.charge((draft.output.count - start.output) / 16)
    return true
  }

  /// Makes sure that the value which has just failed has a fault, and makes `failure` its first.
  @inline(never) mutating func settleFaults(from start: Draft.Mark) throws(Fault) {
    stack.isFailureWhole = false
    if draft.faultCount == start.faults { return try noteFault() }
    let events = draft.events.all
    guard let first = (start.events..<events.count).first(where: { events[$0].action == .fault }) else {
      return
    }
    budget.charge((events.count - start.events) / 16)
    failure = events[first].cause ?? failure
    closest = events.cause(ofEventAt: first)
  }

  /// Undoes a failed value, but for what its entry in the report is to tell.
  @inline(__always) mutating func discardFailedValue(from start: Draft.Mark) throws(Fault) {
    draft.forgetBlemishes(since: start)
    if _slowPath(rules.listsAllErrors) { try keepFaults(from: start) } else { draft.undo(to: start) }
    try noteCause()
  }

  @inline(never) private mutating func keepFaults(from start: Draft.Mark) throws(Fault) {
    try settleFaults(from: start)
    let events = draft.events.all
    var kept = start
    // Past the limit, the entry will only be counted.
    for index in start.events..<events.count
    where events[index].action == .fault && draft.blemishes.recoveries < rules.limits.report {
      if index > start.events, events[index - 1].action == .cause {
        events[kept.events] = events[index - 1]
        kept.events += 1
      }
      events[kept.events] = events[index]
      events[kept.events].action = .recoveredFault
      kept.events += 1
    }
    draft.undo(to: kept)
  }

  /// Notes a scalar's failed check, and every later one that it fails too.
  @inline(never) mutating func noteFailedChecks(of scalar: Scalar, _ node: Int, _ shape: Shape.Reference)
    throws(Fault)
  {
    try noteFault()
    for index in Int(failure.detail) + 1..<shape.checks.count
    where shape.checks[index].types.overlaps(Types(scalar.kind)) {
      guard let complaint = try scalars.checker.complaint(about: scalar, by: index, of: shape) else {
        continue
      }
      failure = Failure(complaint, node, shape, detail: index)
      try noteFault()
    }
  }
}
