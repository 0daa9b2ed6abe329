/// Turns the shaper's events into the report's counts and entries.
struct EventLister: ~Copyable {
  struct Listed: BitwiseCopyable {
    var event: Int
    /// Where in `paths` lie the pointers to the value and to the failure inside it. Nil if there was no room.
    var path: PathBudget.Span? = (0, 0)
    var failurePath: PathBudget.Span? = (0, 0)
    var line: Int64 = 0
  }

  /// A node whose path is wanted, for one of the two paths of a listed event.
  struct Target: BitwiseCopyable {
    var node: Int
    var listed: Int
    var isFailure: Bool
  }

  var explainer: Explainer
  private var faults = FaultLister()
  private var listed = Buffer<Listed>()
  private var targets = Buffer<Target>()
  private var paths = Buffer<UInt8>()
  private var finder = PathFinder()

  init(rules: Ref<Rules>) { explainer = Explainer(rules: rules) }

  mutating func removeAll(keepingAtMost limit: Int) {
    explainer.removeAll(keepingAtMost: limit)
    faults.removeAll(keepingAtMost: limit)
    listed.removeAll(keepingAtMost: limit)
    targets.removeAll(keepingAtMost: limit)
    paths.removeAll(keepingAtMost: limit)
    finder = PathFinder()
  }

  /// Makes the first fault among the events the call's error.
  @inline(never) mutating func diagnose(
    _ events: Table<Event>, of tape: borrowing Tape, by locator: Locator, _ diagnosis: inout Diagnosis
  ) throws(Fault) {
    guard let first = events.firstIndex(where: { $0.action == .fault }), let failure = events[first].cause
    else {
      return
    }
    let cause = events.cause(ofEventAt: first)
    let range =
      explainer.rules.listsAllErrors ? events.indices : first - (cause == nil ? 0 : 1)..<first
    faults.removeAll()
    try faults.want(range, of: events, in: tape)
    try faults.locate(in: tape, pieceAt: nil, from: locator)
    let message = try faults.describe(
      failure, cause: cause, faultsIn: range, of: events, in: tape, &explainer)
    diagnosis.set(explainer.status(of: failure), explainer.reason(of: failure), message)
    try diagnosis.locate(node: tape.place(of: Int(failure.node)), of: tape, by: locator)
    try diagnosis.details.append(faults.details.bytes)
  }

  /// Adds the events of a document, or of its piece at the pointer `piece`. `locator` is at or before its
  /// start. For a piece, paths that are too long throw `needsTape`.
  mutating func add(
    _ events: Table<Event>, of tape: borrowing Tape, pieceAt piece: Bytes? = nil, to report: inout Report,
    by locator: inout Locator
  ) throws(Fault) {
    let rules = explainer.rules
    let room = report.room(under: rules.limits)
    listed.removeAll()
    for (index, event) in events.enumerated() where event.action.isReported {
      report.count(event.action)
      if rules.lists(event.action), listed.count < room { try listed.append(Listed(event: index)) }
    }
    guard !listed.isEmpty else { return }
    // Inner values come before the value that holds them, as they were decided.
    func end(_ entry: Listed) -> UInt32 { tape.nodes[tape.origin(Int(events[entry.event].node))].end }
    listed.all.heapSort { (end($0), $0.event) < (end($1), $1.event) }
    faults.removeAll()
    for each in listed.all {
      try faults.want(events.attachments(ofEventAt: each.event), of: events, in: tape)
    }
    if faults.isInUse {
      // Lines are counted on from the last piece, and not from the start of the document each time.
      if piece != nil { locator.advance(to: tape.text(0).base) }
      try faults.locate(in: tape, pieceAt: piece, from: locator)
    }
    try findPaths(of: events, in: tape, pieceAt: piece, by: &locator)
    for each in listed.all {
      guard let path = each.path, let failurePath = each.failurePath else { continue }
      let event = events[each.event]
      var entry = Report.Entry(
        event.action, path: paths.bytes.slice(path.start, path.end),
        span: locator.span(of: tape.text(tape.origin(Int(event.node)))))
      if let record = locator.record { entry.record = (record, each.line) }
      if let cause = event.cause, event.action != .filled { entry.reason = explainer.reason(of: cause) }
      if let reason = event.unconverted { entry.reason = reason.reason }
      // Under `repair`, each entry about the text's spelling has a reason.
      if rules.syntax == .repair, event.action == .nulled, event.cause == nil {
        entry.reason = "non-finite"
      }
      guard let failure = event.recoveredFailure else {
        try report.list(entry, explainer.message(for: event, in: tape))
        continue
      }
      let message = try faults.describe(
        failure, cause: events.cause(ofEventAt: each.event),
        faultsIn: events.attachments(ofEventAt: each.event),
        of: events, in: tape, &explainer)
      entry.at = paths.bytes.slice(failurePath.start, failurePath.end)
      entry.details = faults.details.bytes
      try report.list(entry, message)
    }
  }

  private mutating func findPaths(
    of events: Table<Event>, in tape: borrowing Tape, pieceAt piece: Bytes?, by locator: inout Locator
  ) throws(Fault) {
    targets.removeAll()
    paths.removeAll()
    for index in listed.indices {
      let event = events[listed[index].event]
      try targets.append(Target(node: tape.place(of: Int(event.node)), listed: index, isFailure: false))
      if let cause = event.recoveredFailure {
        try targets.append(Target(node: tape.place(of: Int(cause.node)), listed: index, isFailure: true))
      }
    }
    targets.all.heapSort {
      ($0.node, $0.listed, $0.isFailure ? 1 : 0) < ($1.node, $1.listed, $1.isFailure ? 1 : 0)
    }
    var budget = PathBudget(paths: targets.count, in: tape, isPiece: piece != nil)
    finder.restart()
    for target in targets.all {
      let span = try budget.append(finder.path(to: target.node, in: tape), under: piece, to: &paths)
      if target.isFailure {
        listed[target.listed].failurePath = span
      } else {
        if locator.record != nil { locator.advance(to: tape.text(target.node).base) }
        listed[target.listed].path = span
        listed[target.listed].line = locator.place.line
      }
    }
  }
}

extension Event {
  fileprivate var recoveredFailure: Failure? { action == .duplicate || action == .filled ? nil : cause }
}
