/// Takes the records that a cutter finds: has each cleaned and numbered, and drops or fails on a bad one.
struct RecordSink: ~Copyable {
  /// The parts of the handle that a stream works on. They last for one call, since a handle may move between two.
  struct Host {
    var engineAddress = UnsafeMutablePointer<Engine>.unset
    var reportAddress = UnsafeMutablePointer<Report>.unset
    var originsAddress = UnsafeMutablePointer<RecordOrigins>.unset

    var engine: Engine {
      @_transparent unsafeAddress { UnsafePointer(engineAddress) }
      @_transparent nonmutating unsafeMutableAddress { engineAddress }
    }

    var report: Report {
      @_transparent unsafeAddress { UnsafePointer(reportAddress) }
      @_transparent nonmutating unsafeMutableAddress { reportAddress }
    }

    var origins: RecordOrigins {
      @_transparent unsafeAddress { UnsafePointer(originsAddress) }
      @_transparent nonmutating unsafeMutableAddress { originsAddress }
    }
  }

  /// It is never past the start of the next record.
  var locator = Locator(Place(), at: Bytes("").base, record: 0)
  var encoding = Encoding()
  /// Why the stream has failed, if it has.
  var failure = Diagnosis()
  /// A document in which `root` may find several records.
  private var tape = Tape()
  private var walk = PointerWalk()
  /// Whether a separator of RFC 7464 has come, so that the next one tells where a broken record ends.
  var isSequence = false

  private var host = Host()
  private(set) var rules = Ref<Rules>.unset
  private var mayFindSeveral = false
  private var unit = TextSource.Unit.line

  mutating func connect(to host: Host) {
    self.host = host
    rules = host.engine.rules
    mayFindSeveral = rules.root.contains("*")
    unit = rules.framesByGrammar ? .token : rules.records == .sse ? .event : .line
    host.engine.mender.unit = unit
  }

  @inline(__always) var isSound: Bool { failure.status == .ok }

  var source: TextSource { TextSource(unit, in: encoding, under: rules) }

  // MARK: Good records

  /// Takes a line or an event. One that is blank is no record.
  @inline(__always) mutating func take(document text: Bytes) throws(Fault) {
    do throws(Fault) { try write(document: text) } catch {
      if !host.engine.foundNothing(error, in: text) { try reject(text, error, isDocument: true) }
    }
  }

  /// Writes what `root` finds in `text`. After a fault nothing has changed, and `reject` can tell why.
  @inline(__always) mutating func write(document text: Bytes) throws(Fault) {
    if _slowPath(mayFindSeveral), try spread(text) { return }
    let start = beginRecord(text)
    try host.engine.clean(document: text, as: unit, allowsPretty: false, &host.report, by: &locator)
    try endRecord(text, from: start)
  }

  /// The same for a value to which `root` does not apply. Returns its length.
  @inline(__always) @discardableResult mutating func write(_ text: Bytes, _ extent: Engine.Extent)
    throws(Fault) -> Int
  {
    let start = beginRecord(text)
    let length = try host.engine.clean(
      text, extent, allowsPretty: false, &host.report, by: &locator)
    try endRecord(text.upTo(length), from: start)
    return length
  }

  /// The record's place, if origins are kept.
  @inline(__always) private mutating func beginRecord(_ text: Bytes) -> Locator? {
    guard _slowPath(host.origins.isKept) else { return nil }
    locator.advance(to: text.base)
    return locator
  }

  /// The engine has left room for the newline, and for a NUL.
  @inline(__always) private mutating func endRecord(_ text: Bytes, from start: Locator?) throws(Fault) {
    host.engine.output.appendUnchecked(.newline)
    locator.record = locator.record.unsafelyUnwrapped &+ 1
    if let start { try host.origins.add(text, by: start) }
  }

  // MARK: Several records in one document

  /// Takes each value that `root` finds through a `*`. False, with nothing done, if the text is not sound or no
  /// `*` meets an array: it is then one record like any other.
  @inline(never) private mutating func spread(_ text: Bytes) throws(Fault) -> Bool {
    var map: OffsetMap?
    do throws(Fault) {
      do { try tape.scan(text, rules.grammar) } catch {
        guard host.engine.mender.takes(error) else { throw error }
        map = try host.engine.mender.mend(text, mapsOffsets: true, for: host.report)
        try tape.scan(map.unsafelyUnwrapped.written, rules.grammar)
      }
    } catch {
      if error.kind == .memory { throw error }
      return false
    }
    tape.cut = map == nil ? nil : host.engine.mender.cut
    host.engine.shaper.tape.cut = tape.cut
    defer { host.engine.shaper.tape.cut = nil }
    try walk.begin()
    let first = try walk.next(rules.root, in: tape)
    guard walk.hasSpread else { return false }
    guard let map else {
      try takeStops(from: first)
      return true
    }
    try host.report.add(repairsOf: host.engine.mender.rewrite, by: locator)
    try locator.following(map) { (mapped) throws(Fault) in
      locator = mapped
      defer { locator.map = nil }
      try takeStops(from: first)
    }
    return true
  }

  private mutating func takeStops(from first: PointerWalk.Stop?) throws(Fault) {
    var next = first
    while let stop = next, isSound {
      switch stop {
      case .found(let node):
        do throws(Fault) { try write(tape.text(node), .element) } catch {
          try reject(tape.text(node), error, isDocument: false)
        }
      case .missing(_, let node) where tape.isArriving(node): break
      case .missing(let step, let node): try rejectElement(at: node, step: step, isRepeated: false)
      case .repeated(let step, let key): try rejectElement(at: key, step: step, isRepeated: true)
      }
      next = try walk.next(rules.root, in: tape)
    }
  }

  /// An element in which the rest of `root` leads nowhere stands for the record that it should have held.
  @inline(never) private mutating func rejectElement(at node: Int, step: Int, isRepeated: Bool) throws(Fault)
  {
    let element = tape.text(walk.element)
    let root = rules.root
    try reject(element, isDroppable: true) { (sink) throws(Fault) in
      let found = sink.tape.description(of: node)
      if isRepeated {
        sink.failure.set(.key, "duplicate", Explainer.repeatedRootMessage(found))
      } else {
        sink.failure.set(.value, "root", Explainer.missingRootMessage(step: root[step], in: found))
      }
      sink.failure.locate(sink.tape.text(node).base, by: sink.locator)
      for name in root[sink.walk.stepAfterElement..<(isRepeated ? step + 1 : step)] {
        try sink.failure.path.append(step: name)
      }
    }
  }

  // MARK: Bad records

  /// Drops a record that `write` refused, or fails the stream. Without a newline or a separator between
  /// records, a syntax fault hides where the next one starts, so only a record whose syntax is valid can be
  /// dropped.
  @inline(never) mutating func reject(_ text: Bytes, _ fault: Fault, isDocument: Bool) throws(Fault) {
    if fault.kind == .memory { throw fault }
    let host = host
    try reject(text, isDroppable: fault.kind == .explained || !rules.framesByGrammar || isSequence) {
      (sink) throws(Fault) in
      if isDocument {
        try host.engine.explain(fault, inDocument: text, sink.source, by: sink.locator, &sink.failure)
      } else {
        try host.engine.explain(fault, in: text, sink.source, by: sink.locator, &sink.failure)
      }
    }
  }

  /// The same for a record that is past the limit, and whose text may be gone. It starts at the locator.
  @inline(never) mutating func rejectLongRecord(length: Int64) throws(Fault) {
    try reject(Bytes(locator.position, count: 0), length: length, isDroppable: true) { sink in
      ReadingFault(.inputBytes, sink.source).explain(in: &sink.failure)
      sink.failure.locate(sink.locator.position, by: sink.locator)
    }
  }

  /// The same for a stretch of the input that has been passed, and whose text may be gone.
  @inline(never) mutating func reject(
    from place: Place, length: Int64, explain: (inout RecordSink) throws(Fault) -> Void
  )
    throws(Fault)
  {
    let here = locator.place
    locator.place = place
    defer { locator.place = here }
    try reject(Bytes(locator.position, count: 0), length: length, isDroppable: true, explain: explain)
  }

  /// `explain` sets the failure. It is not called for a record that is only counted.
  @inline(__always) private mutating func reject(
    _ text: Bytes, length: Int64? = nil, isDroppable: Bool, explain: (inout RecordSink) throws(Fault) -> Void
  ) throws(Fault) {
    let isDropped = isDroppable && rules.dropsBadRecords
    if !isDropped || host.report.room(under: rules.limits) > 0 {
      locator.advance(to: text.base)
      try explain(&self)
      guard isDropped else { return }
      try listDropped(length: length ?? locator.span(of: text).length)
    }
    host.report.count(.dropped)
    locator.record = locator.record.unsafelyUnwrapped + 1
  }

  /// Turns the failure into an entry.
  @inline(never) private mutating func listDropped(length: Int64) throws(Fault) {
    try host.report.list(
      dropped: failure, at: locator.place, length: length, record: locator.record ?? 0, under: rules)
    failure.clear()
  }

  /// Fails the stream, for a cause that lies outside any record.
  mutating func fail(_ status: Status, _ reason: Bytes, _ cause: Message, at position: UnsafePointer<UInt8>) {
    failure.set(status, reason, cause)
    failure.locate(position, by: locator)
  }
}
