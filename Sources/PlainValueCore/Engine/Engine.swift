//                   ┌─▶ OnePass ────────────────────────┐
// bytes ─▶ Scanner ─┤      │ a value, a row, the whole  ├─▶ compact JSON ─▶ pretty, canonical
//                   └─▶ Tape ─▶ Shaper ─────────────────┘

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

  let rules: Ref<Rules>
  /// It is lent to whichever of the two ways is writing.
  var output = Buffer<UInt8>()
  var onePass: OnePass
  var shaper: Shaper
  /// Tests turn it off, to hold the two ways to one result.
  var triesOnePass: Bool
  var mender: Mender
  var auditor: Auditor
  private var canonical = CanonicalWriter()
  private var compact = Buffer<UInt8>()
  /// The largest input since the scratch space was last cut back.
  private var largestInput = 0

  @inline(never) init(rules: Ref<Rules>, hashKey: HashKey) {
    self.rules = rules
    onePass = OnePass(rules: rules, hashKey: hashKey)
    shaper = Shaper(rules: rules, hashKey: hashKey)
    triesOnePass = rules.allowsOnePass
    mender = Mender(rules: rules)
    auditor = Auditor(rules: rules)
  }

  /// Empties the output, and gives back the memory of a document much larger than the next.
  @inline(__always) mutating func prepare(forInputOf size: Int) {
    let size = min(size, Rules.Limits.mostBytes)
    output.removeAll(keepingAtMost: (1 << 20) &+ 16 &* size)
    if _slowPath(largestInput > (1 << 16) &+ 16 &* size) { releaseScratch() }
  }

  @inline(never) private mutating func releaseScratch() {
    onePass.removeAll(keepingAtMost: 1 << 18)
    shaper.removeAll(keepingAtMost: 1 << 18)
    canonical.removeAll(keepingAtMost: 1 << 18)
    compact.removeAll(keepingAtMost: 1 << 18)
    mender.removeAll(keepingAtMost: 1 << 18)
    largestInput = 0
  }

  /// Appends the clean value to `output` and returns the length that it read. After a fault, `output`,
  /// `report` and `locator` are as they were, and `explain` can tell why.
  @inline(__always) mutating func clean(
    _ input: Bytes, _ extent: Extent, allowsPretty: Bool, _ report: inout Report, by locator: inout Locator
  ) throws(Fault) -> Int {
    let start = output.count
    let isCompact = rules.output == .compact || (rules.output == .pretty && !allowsPretty)
    largestInput = max(largestInput, input.count)
    do throws(Fault) {
      if triesOnePass, shaper.tape.cut?.needsTape != true,
        let length = try writeInOnePass(input, extent, isCompact: isCompact, &report, &locator)
      {
        return length
      }
      output.count = start
      return try shape(input, extent, isCompact: isCompact, &report, by: &locator)
    } catch {
      output.count = start
      throw error
    }
  }

  /// Nil, with `report` and `locator` as they were, if the value needs the tape.
  @inline(__always) private mutating func writeInOnePass(
    _ input: Bytes, _ extent: Extent, isCompact: Bool, _ report: UnsafeMutablePointer<Report>,
    _ locator: UnsafeMutablePointer<Locator>
  ) throws(Fault) -> Int? {
    let start = output.count
    try onePass.begin(at: extent == .document ? rules.root : .empty, &output, &shaper, report, locator)
    do {
      let length = try onePass.write(input, isWhole: extent != .leadingElement)
      if let shape = rules.schema.unsafelyUnwrapped.respelling { try respell(from: start, as: shape) }
      if _slowPath(rules.flatten != nil) { try flatten(from: start) }
      try seal(from: start, isCompact: isCompact, forInputOf: length)
      onePass.commit()
      return length
    } catch {
      onePass.undo()
      if error.kind == .memory || mender.takes(error) { throw error }
      return nil
    }
  }

  @inline(never) private mutating func shape(
    _ input: Bytes, _ extent: Extent, isCompact: Bool, _ report: inout Report, by locator: inout Locator
  ) throws(Fault) -> Int {
    let start = output.count
    onePass.counters.documents &+= 1
    let length = try shaper.tape.scan(input, rules.grammar, isWhole: extent != .leadingElement)
    guard try shaper.shape(appliesRoot: extent == .document, to: &output) else { throw Fault(.explained) }
    try seal(from: start, isCompact: isCompact, forInputOf: length)
    if _slowPath(rules.audits) { try auditor.observe(&shaper) }
    guard !shaper.draft.events.isEmpty else { return length }
    let (mark, place) = (report.mark, locator)
    do {
      try onePass.ledger.lister.add(
        shaper.draft.events.all, of: shaper.tape, to: &report, by: &locator)
    } catch {
      report.truncate(to: mark)
      locator = place
      throw error
    }
    return length
  }

  /// Gives the value its style, holds it to the limit, and leaves room after it for a newline and a NUL.
  @inline(__always) private mutating func seal(from start: Int, isCompact: Bool, forInputOf length: Int)
    throws(Fault)
  {
    let limit = rules.limits.mostOutput(forInputOf: length)
    if !isCompact { try restyle(from: start, limit: limit) }
    if output.count &- start > limit { throw Fault(.outputBytes) }
    try output.reserve(extra: 2)
  }

  /// Moves the JSON at the end of the output to `compact`.
  private mutating func takeBackOutput(from start: Int) throws(Fault) {
    guard output.count - start <= Rules.Limits.mostBytes else { throw Fault(.outputBytes) }
    compact.removeAll()
    try compact.append(output.bytes.from(start))
    output.count = start
  }

  /// Under `schemaFor: input`, gives what the one-pass writer wrote our spelling.
  @inline(never) private mutating func respell(from start: Int, as shape: Shape.Reference) throws(Fault) {
    try takeBackOutput(from: start)
    try onePass.respell(compact.bytes, as: shape)
  }

  /// Flattens what the one-pass writer wrote.
  @inline(never) private mutating func flatten(from start: Int) throws(Fault) {
    try takeBackOutput(from: start)
    try FlatWriter.write(compact.bytes, &onePass)
  }

  /// Rewrites the compact JSON at the end of the output as `pretty` or `canonical`.
  @inline(never) private mutating func restyle(from start: Int, limit: Int) throws(Fault) {
    if rules.output == .canonical {
      try canonical.rewrite(&output, from: start)
    } else {
      try takeBackOutput(from: start)
      try output.append(indenting: compact.bytes, limit: start + limit)
    }
  }

  /// Puts a fault that `clean` threw into words.
  @inline(never) mutating func explain(
    _ fault: Fault, in input: Bytes, _ source: TextSource, by locator: Locator, _ diagnosis: inout Diagnosis
  ) throws(Fault) {
    guard fault.kind == .explained else {
      return try diagnosis.explain(fault, in: input, scannedOnto: shaper.tape, source, by: locator)
    }
    try onePass.ledger.lister.diagnose(
      shaper.draft.events.all, of: shaper.tape, by: locator, &diagnosis)
  }

  /// Whether the fault that `clean` threw is that the input has nothing but white space and comments.
  mutating func foundNothing(_ fault: Fault, in input: Bytes) -> Bool {
    guard fault.kind == .value, fault.offset == input.count else { return false }
    return mender.stage == .refused ? mender.rewrite.refusal == .empty : shaper.tape.nodes.isEmpty
  }
}
