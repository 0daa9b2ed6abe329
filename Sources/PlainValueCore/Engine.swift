//                   ┌─ no schema ─▶ DirectWriter ────────────┐
// bytes ─▶ Scanner ─┼─ schema ────▶ GuidedWriter ────────────┼─▶ compact JSON ─▶ pretty, canonical
//                   │                  │ anything unusual    │
//                   └─▶ TapeBuilder ◀──┘ ─▶ Shaper ──────────┘

/// Cleans one document or record at a time, under one set of rules.
struct Engine: ~Copyable {
  /// How much of the input is the value.
  enum Extent {
    case document
    /// An element of a stream's array, to which `root` has been applied already.
    case element
    /// The same, followed by more of the stream.
    case leadingElement
  }

  let rules: UnsafePointer<Rules>
  private var direct: DirectState
  var shaper: Shaper
  private var lister: EventLister
  var mender: Mender
  private var writer = TapeWriter()
  private var compact = Buffer<UInt8>()
  /// The largest input since the scratch space was last cut back.
  private var largestInput = 0

  init(rules: UnsafePointer<Rules>, hashKey: HashKey) {
    self.rules = rules
    direct = DirectState(rules: rules, hashKey: hashKey)
    lister = EventLister(rules: rules)
    shaper = Shaper(rules: rules, hashKey: hashKey)
    mender = Mender(rules: rules)
  }

  var output: Buffer<UInt8> {
    @inline(__always) _read { yield direct.output }
    @inline(__always) _modify { yield &direct.output }
  }

  /// Empties the output, and gives back the memory of a document much larger than the next.
  @inline(__always) mutating func prepare(forInputOf size: Int) {
    let size = min(size, Rules.Limits.mostBytes)
    direct.output.removeAll(keepingAtMost: (1 << 20) &+ 16 &* size)
    if _slowPath(largestInput > (1 << 16) &+ 16 &* size) { releaseScratch() }
  }

  @inline(never) private mutating func releaseScratch() {
    direct.removeAll(keepingAtMost: 1 << 18)
    lister.removeAll(keepingAtMost: 1 << 18)
    shaper.removeAll(keepingAtMost: 1 << 18)
    compact.removeAll(keepingAtMost: 1 << 18)
    mender.removeAll(keepingAtMost: 1 << 18)
    largestInput = 0
  }

  /// Appends the clean value to `output` and returns the length that it read. After a fault, `output`,
  /// `report` and `locator` are as they were, and `explain` can tell why.
  @inline(__always) mutating func clean(
    _ input: Bytes, _ extent: Extent, allowsPretty: Bool, _ report: inout Report, by locator: inout Locator
  ) throws(Fault) -> Int {
    let start = direct.output.count
    let isCompact = rules.pointee.output == .compact || (rules.pointee.output == .pretty && !allowsPretty)
    largestInput = max(largestInput, input.count)
    do throws(Fault) {
      let root = extent == .document ? rules.pointee.root : .empty
      let isWhole = extent != .leadingElement
      if rules.pointee.isDirect, root.isEmpty {
        if let length = try writeDirectly(input, isWhole: isWhole) {
          if !isCompact { try restyle(from: start) }
          try seal(from: start)
          return length
        }
      } else if rules.pointee.isDirect {
        if let length = try writeInOnePass(
          input, isWhole: isWhole, seeksRoot: !root.isEmpty, isCompact: isCompact, &report, by: &locator)
        {
          return length
        }
      }
      direct.output.count = start
      return try shape(input, extent, isCompact: isCompact, &report, by: &locator)
    } catch {
      direct.output.count = start
      throw error
    }
  }

  @inline(__always) private mutating func writeDirectly(_ input: Bytes, isWhole: Bool) throws(Fault) -> Int? {
    do {
      return try withUnsafeMutablePointer(to: &direct) { (state) throws(Fault) in
        try DirectWriter.write(input, isWhole: isWhole, depth: 0, state)
      }
    } catch {
      if error.kind == .memory || mender.takes(error) { throw error }
      return nil
    }
  }

  /// Nil, with `report` and `locator` as they were, if the value needs the tape.
  @inline(never) private mutating func writeInOnePass(
    _ input: Bytes, isWhole: Bool, seeksRoot: Bool, isCompact: Bool, _ report: inout Report,
    by locator: inout Locator
  ) throws(Fault) -> Int? {
    let (start, mark, place) = (direct.output.count, report.mark, locator)
    do {
      let length =
        seeksRoot
        ? try RootSeeker.write(input, &self, &report, &locator)
        : try writeValue(input, isWhole: isWhole, under: .empty, &report, &locator)
      if !isCompact { try restyle(from: start) }
      try seal(from: start)
      return length
    } catch {
      report.truncate(to: mark)
      locator = place
      if error.kind == .memory || mender.takes(error) { throw error }
      return nil
    }
  }

  /// Writes the value that `input` starts with, which stands at the end of `steps`.
  mutating func writeValue(
    _ input: Bytes, isWhole: Bool, under steps: Table<Bytes>, _ report: UnsafeMutablePointer<Report>,
    _ locator: UnsafeMutablePointer<Locator>
  ) throws(Fault) -> Int {
    try DirectWriter.write(input, isWhole: isWhole, depth: steps.count, &direct)
  }

  @inline(never) private mutating func shape(
    _ input: Bytes, _ extent: Extent, isCompact: Bool, _ report: inout Report, by locator: inout Locator
  ) throws(Fault) -> Int {
    let start = direct.output.count
    let length = try shaper.tape.scan(input, rules.pointee.grammar, isWhole: extent != .leadingElement)
    do {
      swap(&shaper.draft.output, &direct.output)
      defer { swap(&shaper.draft.output, &direct.output) }
      guard try shaper.shape(appliesRoot: extent == .document) else { throw Fault(.explained) }
    }
    if !isCompact { try restyle(from: start) }
    try seal(from: start)
    guard !shaper.draft.events.isEmpty else { return length }
    let (mark, place) = (report.mark, locator)
    do { try lister.add(shaper.draft.events.all, of: shaper.tape, to: &report, by: &locator) } catch {
      report.truncate(to: mark)
      locator = place
      throw error
    }
    return length
  }

  /// Holds the value to the limit, and leaves room after it for a newline and a NUL.
  @inline(__always) private mutating func seal(from start: Int) throws(Fault) {
    if direct.output.count &- start > rules.pointee.limits.bytes { throw Fault(.outputBytes) }
    try direct.output.reserve(extra: 2)
  }

  /// Rewrites the compact JSON at the end of the output as `pretty` or `canonical`.
  @inline(never) private mutating func restyle(from start: Int) throws(Fault) {
    let limit = rules.pointee.limits.bytes
    guard direct.output.count - start <= Rules.Limits.mostBytes else { throw Fault(.outputBytes) }
    compact.removeAll()
    try compact.append(direct.output.bytes.from(start))
    direct.output.count = start
    if rules.pointee.output == .pretty {
      return try direct.output.append(indenting: compact.bytes, limit: start + limit)
    }
    let mark = shaper.tape.mark
    defer { shaper.tape.truncate(to: mark) }
    let value = try shaper.tape.derive(json: compact.bytes, .unlimited, from: 0)
    try writer.write(value, of: shaper.tape, as: .canonical, to: &direct.output)
  }

  /// Puts a fault that `clean` threw into words.
  @inline(never) mutating func explain(
    _ fault: Fault, in input: Bytes, _ source: TextSource, by locator: Locator, _ diagnosis: inout Diagnosis
  ) throws(Fault) {
    guard fault.kind == .explained else {
      return try diagnosis.explain(fault, in: input, scannedOnto: shaper.tape, source, by: locator)
    }
    try lister.explainer.diagnose(shaper.failure, in: shaper.tape, by: locator, &diagnosis)
  }

  /// Whether the fault that `clean` threw is that the input has nothing but white space and comments.
  func foundNothing(_ fault: Fault, in input: Bytes) -> Bool {
    guard fault.kind == .value, fault.offset == input.count else { return false }
    return mender.stage == .refused ? mender.rewrite.refusal == .empty : shaper.tape.nodes.isEmpty
  }
}
