/// What one call discarded or invented. Entries are put into words at once, since the input is
/// only borrowed.
package struct Report: ~Copyable {
  package static var emptyJSON: Bytes { #"{"counts":{},"entries":[]}"# }

  private var counts = SIMD16<Int>.zero
  package private(set) var problemCount = 0
  package private(set) var isEmpty = true
  /// JSON objects, each followed by a comma.
  private var entries = Buffer<UInt8>()
  private var entryCount = 0

  struct Listed: BitwiseCopyable {
    var event: Int
    /// Where in `paths` lie the pointers to the value and to the failure inside it.
    var path = (0, 0)
    var failurePath = (0, 0)
    var line = 0
  }

  private var listed = Buffer<Listed>()
  private var targets = Buffer<(node: Int, slot: Int)>()
  private var paths = Buffer<UInt8>()

  @inline(__always) mutating func removeAll() {
    guard !isEmpty else { return }
    (counts, problemCount, isEmpty, entryCount) = (.zero, 0, true, 0)
    entries.removeAll(keepingAtMost: 1 << 20)
    listed.removeAll(keepingAtMost: 1 << 20)
    targets.removeAll(keepingAtMost: 1 << 20)
    paths.removeAll(keepingAtMost: 1 << 20)
  }

  @inline(__always) private mutating func count(_ action: Action) {
    counts[Int(action.rawValue)] &+= 1
    if action.isProblem { problemCount &+= 1 }
    isEmpty = false
  }

  @inline(__always) mutating func add(_ tally: Tally) {
    guard tally.coerced | tally.filled | tally.omitted != 0 else { return }
    counts[Int(Action.coerced.rawValue)] &+= tally.coerced
    counts[Int(Action.filled.rawValue)] &+= tally.filled
    counts[Int(Action.omitted.rawValue)] &+= tally.omitted
    isEmpty = false
  }

  func hasRoom(under limits: Rules.Limits) -> Bool { entryCount < limits.report }

  /// Adds the events of a document that was shaped, or of its part at the pointer `part`. `locator` is
  /// at or before its start. For a part, paths that are too long throw `needsTape`.
  mutating func add(eventsOf shaper: inout Shaper, partAt part: Bytes? = nil, by locator: inout Locator)
    throws(Fault)
  {
    let (listsEverything, room) = (
      shaper.rules.pointee.listsEverything, shaper.rules.pointee.limits.report - entryCount
    )
    listed.removeAll()
    for index in shaper.events.indices {
      let action = shaper.events[index].action
      count(action)
      if action.isProblem || listsEverything, listed.count < room { try listed.append(Listed(event: index)) }
    }
    guard !listed.isEmpty else { return }
    // Inner values come before the value that holds them, as they were decided.
    func end(_ entry: Listed) -> UInt32 {
      shaper.tape.nodes[shaper.tape.origin(Int(shaper.events[entry.event].node))].end
    }
    listed.all.heapSort { (end($0), $0.event) < (end($1), $1.event) }
    try findPaths(in: shaper, partAt: part, by: &locator)
    for entry in listed.all where entry.path.1 >= 0 && entry.failurePath.1 >= 0 {
      try append(entry, of: &shaper, by: locator)
    }
  }

  private mutating func findPaths(in shaper: borrowing Shaper, partAt part: Bytes?, by locator: inout Locator)
    throws(Fault)
  {
    targets.removeAll()
    paths.removeAll()
    for index in listed.indices {
      let event = shaper.events[listed[index].event]
      try targets.append((shaper.tape.origin(Int(event.node)), 2 * index))
      if let cause = event.recoveredFailure {
        try targets.append((shaper.tape.origin(Int(cause.node)), 2 * index + 1))
      }
    }
    targets.all.heapSort { $0 < $1 }
    // Deep values have long paths, and many of those would outgrow any input. When these bytes are
    // spent, entries stop; the counts go on. Only the whole document can tell where that is.
    var pathBytesLeft =
      256 * targets.count + (part == nil ? (1 << 20) + 4 * Int(shaper.tape.nodes[0].end) : 0)
    var finder = PathFinder()
    for (node, slot) in targets.all {
      let (path, start) = (try finder.path(to: node, in: shaper.tape), paths.count)
      pathBytesLeft -= (part?.count ?? 0) + path.count
      if pathBytesLeft >= 0 {
        try paths.append(part ?? "")
        try paths.append(path)
      } else if part != nil {
        throw .needsTape
      }
      let span = (start, pathBytesLeft < 0 ? -1 : paths.count)
      if slot % 2 == 1 {
        listed[slot / 2].failurePath = span
      } else {
        if locator.record != nil { locator.advance(to: shaper.tape.text(node).base) }
        (listed[slot / 2].path, listed[slot / 2].line) = (span, locator.place.line)
      }
    }
  }

  private mutating func append(_ entry: Listed, of shaper: inout Shaper, by locator: Locator) throws(Fault) {
    let event = shaper.events[entry.event]
    let text = shaper.tape.text(shaper.tape.origin(Int(event.node)))
    let path = paths.bytes.slice(entry.path.0, entry.path.1)
    try beginEntry(
      event.action, path: path, offset: locator.place.offset + (text.base - locator.position),
      length: text.count)
    if let record = locator.record { try append(record: record, line: entry.line) }
    if let cause = event.cause, event.action != .filled {
      try entries.append(member: "reason", shaper.reason(of: cause))
    }
    if event.recoveredFailure != nil {
      try entries.append(member: "at", paths.bytes.slice(entry.failurePath.0, entry.failurePath.1))
    }
    try endEntry(shaper.message(for: event))
  }

  /// Adds a stream's record that was dropped. `locator` is at its start.
  mutating func add(droppedRecord length: Int, by locator: Locator, because diagnosis: borrowing Diagnosis)
    throws(Fault)
  {
    count(.dropped)
    try beginEntry(.dropped, path: "", offset: locator.place.offset, length: length)
    try append(record: locator.record ?? 0, line: locator.place.line)
    try entries.append(member: "reason", diagnosis.reason)
    try entries.append(member: "at", diagnosis.path.bytes)
    try endEntry(diagnosis.cause)
  }

  /// Counts a dropped record if it cannot be listed, and says whether it did.
  mutating func countDroppedRecord(ifPast limit: Int) -> Bool {
    if entryCount >= limit { count(.dropped) }
    return entryCount >= limit
  }

  private mutating func beginEntry(_ action: Action, path: Bytes, offset: Int, length: Int) throws(Fault) {
    try entries.append("{\"action\":")
    for (raw, name) in Action.names.enumerated() where raw == action.rawValue {
      try entries.append(quoting: name)
    }
    try entries.append(member: "path", path)
    try entries.append(member: "offset", offset)
    try entries.append(member: "length", length)
  }

  private mutating func append(record: Int, line: Int) throws(Fault) {
    try entries.append(member: "record", record)
    try entries.append(member: "line", line)
  }

  private mutating func endEntry(_ message: Message) throws(Fault) {
    try entries.append(member: "message", message)
    try entries.append("},")
    entryCount += 1
  }

  /// A point to go back to if a record cannot be finished.
  typealias Mark = (counts: SIMD16<Int>, problemCount: Int, bytes: Int, entryCount: Int)

  var mark: Mark { (counts, problemCount, entries.count, entryCount) }

  mutating func truncate(to mark: Mark) { (counts, problemCount, entries.count, entryCount) = mark }

  /// The JSON up to the first entry. It needs no allocation.
  var opening: Message {
    var (text, separator) = ("{\"counts\":{" as Message, "" as StaticString)
    for (raw, name) in Action.names.enumerated() where counts[raw] > 0 {
      text = "\(text)\(separator)\(quoting: name):\(counts[raw])"
      separator = ","
    }
    return "\(text)},\"entries\":["
  }

  package func append(jsonTo output: inout Buffer<UInt8>) throws(Fault) {
    try opening.withBytes { (text) throws(Fault) in try output.append(text) }
    try output.append(entries.bytes)
    try output.closeContainer(ascii("]"))
    try output.append(ascii("}"))
  }
}

extension Event {
  fileprivate var recoveredFailure: Failure? { action == .duplicate || action == .filled ? nil : cause }
}
