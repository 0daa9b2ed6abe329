// The jobs that a shaper is given, and the work that each may take: a document, a part of one that the
// one-pass writer hands over, or a default to be judged.
extension Shaper {
  /// Appends the scanned value, shaped. False if it fails; `failure` then says why.
  mutating func shape(appliesRoot: Bool) throws(Fault) -> Bool {
    try begin()
    let size = tape.nodes.count &+ Int(tape.nodes[0].end) / 8
    let work = 1_000_000 + 64 * Int64(schema.shapes.count) + Int64(size) * Int64(64 + 4 * schema.widestUnion)
    budget = WorkBudget(work, forSize: size)
    guard let root = try findRoot(appliesRoot ? rules.pointee.root : .empty) else { return false }
    guard try runAndRecover(root, schema.top, [], isLossy: false) == .written else { return false }
    guard rules.pointee.output == .canonical,
      let event = draft.events.all.first(where: { $0.action == .outOfRange })
    else { return true }
    failure = event.cause.unsafelyUnwrapped
    return false
  }

  /// Gets ready for `shapePart`.
  mutating func beginParts(of input: Bytes) throws(Fault) {
    tape.begin(input)
    try begin()
    memo.chargesAlways = true
  }

  /// Appends the value on the tape, which stands inside `depth` containers, and replaces the events.
  ///
  /// Parts must never finish where the whole document could not. So each gets less than its share of
  /// the document's allowance, and takes what more it needs out of `reserve`.
  @inline(__always) mutating func shapePart(
    _ shape: Shape.Reference, _ setting: Setting, depth: Int, isLossy: Bool, reserve: inout Int64
  ) throws(Fault) -> Outcome {
    draft.events.removeAll()
    memo.removeAll()
    stack.depthLimit = rules.pointee.grammar.depthLimit &- depth
    let size = tape.nodes.count &+ tape.text(0).count / 8
    budget = WorkBudget(reserve &+ Int64(size) &* Int64(48 &+ 3 &* schema.widestUnion), forSize: size)
    defer { reserve = min(reserve, budget.left) }
    guard try unwrapAll(within: 0) else { throw .needsTape }
    return try runAndRecover(0, shape, setting, isLossy: isLossy)
  }

  /// Whether a JSON text satisfies a strict shape.
  mutating func judge(_ json: Bytes, by shape: Shape.Reference, work: inout Int) throws(Fault) -> Bool {
    draft.output.removeAll()
    try tape.scan(json, rules.pointee.grammar)
    try begin()
    budget = WorkBudget(Int64(work - json.count / 8), forSize: 0)
    defer { work = Int(clamping: budget.left) }
    return try run(0, shape) == .written
  }

  @inline(__always) private mutating func runAndRecover(
    _ node: Int, _ shape: Shape.Reference, _ setting: Setting, isLossy: Bool
  ) throws(Fault) -> Outcome {
    let start = draft.mark
    let outcome = try run(node, shape, setting)
    guard outcome == .failed else { return outcome }
    return try recover(node, shape, from: start, isLossy: isLossy)
  }

  private mutating func begin() throws(Fault) {
    draft.events.removeAll()
    draft.waste = 0
    draft.limit = draft.output.count.adding(clamped: rules.pointee.limits.bytes)
    stack.removeAll()
    stack.depthLimit = rules.pointee.grammar.depthLimit
    memo.removeAll()
    memo.chargesAlways = false
    try binder.begin(tape.source)
    try dataPaths.begin(rules.pointee.keepKeys)
  }
}
