/// Turns the shaper's events into the report's counts and entries.
struct EventLister: ~Copyable {
  struct Listed: BitwiseCopyable {
    var event: Int
    /// Where in `paths` lie the pointers to the value and to the failure inside it. An end of -1 is none.
    var path = (start: 0, end: 0)
    var failurePath = (start: 0, end: 0)
    var line: Int64 = 0
  }

  /// A node whose path is wanted, for one of the two paths of a listed event.
  struct Target: BitwiseCopyable {
    var node: Int
    var listed: Int
    var isFailure: Bool
  }

  var explainer: Explainer
  private var listed = Buffer<Listed>()
  private var targets = Buffer<Target>()
  private var paths = Buffer<UInt8>()
  private var finder = PathFinder()

  init(rules: UnsafePointer<Rules>) { explainer = Explainer(rules: rules) }

  mutating func removeAll(keepingAtMost limit: Int) {
    explainer.removeAll(keepingAtMost: limit)
    listed.removeAll(keepingAtMost: limit)
    targets.removeAll(keepingAtMost: limit)
    paths.removeAll(keepingAtMost: limit)
    finder = PathFinder()
  }

  /// Adds the events of a document, or of its part at the pointer `part`. `locator` is at or before its
  /// start. For a part, paths that are too long throw `needsTape`.
  mutating func add(
    _ events: Table<Event>, of tape: borrowing Tape, partAt part: Bytes? = nil, to report: inout Report,
    by locator: inout Locator
  ) throws(Fault) {
    let rules = explainer.rules
    let room = report.room(under: rules.pointee.limits)
    listed.removeAll()
    for (index, event) in events.enumerated() {
      report.count(event.action)
      if rules.pointee.lists(event.action), listed.count < room { try listed.append(Listed(event: index)) }
    }
    guard !listed.isEmpty else { return }
    // Inner values come before the value that holds them, as they were decided.
    func end(_ entry: Listed) -> UInt32 { tape.nodes[tape.origin(Int(events[entry.event].node))].end }
    listed.all.heapSort { (end($0), $0.event) < (end($1), $1.event) }
    try findPaths(of: events, in: tape, partAt: part, by: &locator)
    for each in listed.all where each.path.end >= 0 && each.failurePath.end >= 0 {
      let event = events[each.event]
      var entry = Report.Entry(
        event.action, path: paths.bytes.slice(each.path.start, each.path.end),
        span: locator.span(of: tape.text(tape.origin(Int(event.node)))))
      if let record = locator.record { entry.record = (record, each.line) }
      if let cause = event.cause, event.action != .filled { entry.reason = explainer.reason(of: cause) }
      // Under `repair`, each entry about the text's spelling has a reason.
      if rules.pointee.syntax == .repair, event.action == .nulled, event.cause == nil {
        entry.reason = "non-finite"
      }
      if event.recoveredFailure != nil {
        entry.at = paths.bytes.slice(each.failurePath.start, each.failurePath.end)
      }
      try report.list(entry, explainer.message(for: event, in: tape))
    }
  }

  private mutating func findPaths(
    of events: Table<Event>, in tape: borrowing Tape, partAt part: Bytes?, by locator: inout Locator
  ) throws(Fault) {
    targets.removeAll()
    paths.removeAll()
    for index in listed.indices {
      let event = events[listed[index].event]
      try targets.append(Target(node: tape.origin(Int(event.node)), listed: index, isFailure: false))
      if let cause = event.recoveredFailure {
        try targets.append(Target(node: tape.origin(Int(cause.node)), listed: index, isFailure: true))
      }
    }
    targets.all.heapSort {
      ($0.node, $0.listed, $0.isFailure ? 1 : 0) < ($1.node, $1.listed, $1.isFailure ? 1 : 0)
    }
    // Deep values have long paths, and many of those would outgrow any input. When these bytes are
    // spent, entries stop; the counts go on. Only the whole document can tell where that is.
    var bytesLeft = 256 * Int64(targets.count) + (part == nil ? (1 << 20) + 4 * Int64(tape.nodes[0].end) : 0)
    finder.restart()
    for target in targets.all {
      let path = try finder.path(to: target.node, in: tape)
      let start = paths.count
      bytesLeft -= Int64((part?.count ?? 0) + path.count)
      if bytesLeft >= 0 {
        try paths.append(part ?? "")
        try paths.append(path)
      } else if part != nil {
        throw .needsTape
      }
      let span = (start, bytesLeft < 0 ? -1 : paths.count)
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
