/// Writes the `cause` and `errors` of an error or an entry, from the events that are attached to it.
///
/// All their places are asked for first, and then found in one walk over the document.
struct FaultLister: ~Copyable {
  struct Located: BitwiseCopyable {
    var node: Int
    /// Where its pointer lies in `paths`; nil if there was no room for it.
    var path: PathBudget.Span?
    var locator: Locator
  }

  /// The members that `describe` wrote last, as JSON, each after a comma.
  private(set) var details = Buffer<UInt8>()
  private var nodes = Buffer<Int>()
  private var places = Buffer<Located>()
  private var paths = Buffer<UInt8>()
  private var faults = Buffer<Int>()
  private var finder = PathFinder()
  private var diagnosis = Diagnosis()
  private var causeJSON = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int = .max) {
    details.removeAll(keepingAtMost: limit)
    nodes.removeAll(keepingAtMost: limit)
    places.removeAll(keepingAtMost: limit)
    paths.removeAll(keepingAtMost: limit)
    faults.removeAll(keepingAtMost: limit)
  }

  var isInUse: Bool { !nodes.isEmpty }

  /// Asks for the places of those of these events that are faults or causes.
  mutating func want(_ range: Range<Int>, of events: Table<Event>, in tape: borrowing Tape) throws(Fault) {
    for index in range where events[index].action.isAttachment {
      try nodes.append(tape.place(of: Int(events[index].node)))
    }
  }

  /// `start` is at or before the tape's value, which is at the pointer `piece` if it is not the document.
  mutating func locate(in tape: borrowing Tape, pieceAt piece: Bytes?, from start: Locator) throws(Fault) {
    nodes.all.heapSort(by: <)
    var locator = start
    var budget = PathBudget(paths: nodes.count, in: tape, isPiece: piece != nil)
    finder.restart()
    for node in nodes.all where places.isEmpty || places.last.node != node {
      locator.advance(to: tape.text(node).base)
      let path = try budget.append(finder.path(to: node, in: tape), under: piece, to: &paths)
      try places.append(Located(node: node, path: path, locator: locator))
    }
  }

  /// Fills `details` for a failure with this cause and the faults in `range`, and returns its message.
  @inline(never) mutating func describe(
    _ failure: Failure, cause: Failure?, faultsIn range: Range<Int>, of events: Table<Event>,
    in tape: borrowing Tape, _ explainer: inout Explainer
  ) throws(Fault) -> Message {
    details.removeAll()
    if explainer.rules.listsAllErrors { try listFaults(in: range, of: events, in: tape, &explainer) }
    let message = try explain(failure, cause: cause, in: tape, &explainer)
    try details.append(causeJSON.bytes)
    return message
  }

  @inline(never) private mutating func listFaults(
    in range: Range<Int>, of events: Table<Event>, in tape: borrowing Tape, _ explainer: inout Explainer
  ) throws(Fault) {
    faults.removeAll()
    // The attachments of an entry are its own. Among an error's, those that were recovered are not.
    let wanted: Action = range.count == events.count ? .fault : .recoveredFault
    for index in range where events[index].action == wanted { try faults.append(index) }
    faults.all.heapSort {
      (tape.place(of: Int(events[$0].node)), $0) < (tape.place(of: Int(events[$1].node)), $1)
    }
    try details.append(",\"errors\":[")
    var previous = 0..<0
    for index in faults.all.prefix(explainer.rules.limits.report) {
      guard let fault = events[index].cause else { continue }
      let message = try explain(fault, cause: events.cause(ofEventAt: index), in: tape, &explainer)
      guard try diagnose(fault, message, in: tape, explainer) else { continue }
      let start = details.count
      try diagnosis.details.append(causeJSON.bytes)
      try diagnosis.append(jsonTo: &details)
      try details.append(ascii(","))
      // Two schemas that apply to one value may ask the same of it.
      if details.bytes.from(start) == details.bytes.slice(previous.lowerBound, previous.upperBound) {
        details.count = start
      } else {
        previous = start..<details.count
      }
    }
    try details.closeContainer(ascii("]"))
  }

  /// The failure's message, which quotes its cause. `causeJSON` becomes that member, or empty.
  @inline(never) private mutating func explain(
    _ failure: Failure, cause: Failure?, in tape: borrowing Tape, _ explainer: inout Explainer
  ) throws(Fault) -> Message {
    causeJSON.removeAll()
    var message = try explainer.message(for: failure, in: tape)
    guard let cause, try diagnose(cause, explainer.message(for: cause, in: tape), in: tape, explainer) else {
      return message
    }
    try causeJSON.append(",\"cause\":")
    try diagnosis.append(jsonTo: &causeJSON)
    message.appendLiteral("; the closest: ")
    if !diagnosis.path.isEmpty {
      message.appendInterpolation(path: diagnosis.path.bytes)
      message.appendLiteral(": ")
    }
    message.appendInterpolation(diagnosis.cause)
    return message
  }

  /// Makes `diagnosis` the failure's. False if there was no room for its path.
  private mutating func diagnose(
    _ failure: Failure, _ message: Message, in tape: borrowing Tape, _ explainer: borrowing Explainer
  ) throws(Fault) -> Bool {
    let place = places[places.all.firstIndex(notBelow: tape.place(of: Int(failure.node))) { $0.node }]
    guard let path = place.path else { return false }
    diagnosis.set(explainer.status(of: failure), explainer.reason(of: failure), message)
    diagnosis.locate(tape.text(place.node).base, by: place.locator)
    try diagnosis.path.append(paths.bytes.slice(path.start, path.end))
    return true
  }
}

/// Deep values have long paths, and many of those would outgrow any input. When these bytes are spent,
/// no more are listed. Only the whole document can tell where that is.
struct PathBudget {
  typealias Span = (start: Int, end: Int)

  private var bytesLeft: Int64

  init(paths count: Int, in tape: borrowing Tape, isPiece: Bool) {
    bytesLeft = 256 * Int64(count) + (isPiece ? 0 : (1 << 20) + 4 * Int64(tape.nodes[0].end))
  }

  /// Where the path now lies in `paths`, or nil if there is no room. For a piece, that throws `needsTape`.
  mutating func append(_ path: Bytes, under piece: Bytes?, to paths: inout Buffer<UInt8>) throws(Fault)
    -> Span?
  {
    bytesLeft -= Int64((piece?.count ?? 0) + path.count)
    if bytesLeft < 0, piece != nil { throw .needsTape }
    if bytesLeft < 0 { return nil }
    let start = paths.count
    try paths.append(piece ?? "")
    try paths.append(path)
    return (start, paths.count)
  }
}
