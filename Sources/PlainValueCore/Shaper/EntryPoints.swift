// The jobs that a shaper is given, and the work that each may take: a document, or a piece of one that
// the one-pass writer hands over.
extension Shaper {
  /// Appends the scanned value, shaped. False if it fails; the first `fault` among the events then says why.
  mutating func shape(appliesRoot: Bool, to output: inout Buffer<UInt8>) throws(Fault) -> Bool {
    swap(&output, &draft.output)
    defer { swap(&output, &draft.output) }
    if try shapeDocument(appliesRoot: appliesRoot) { return true }
    try settleFaults(from: Draft.Mark())
    return false
  }

  private mutating func shapeDocument(appliesRoot: Bool) throws(Fault) -> Bool {
    begin()
    try dataPaths.begin(rules.keepKeys)
    let length = Int(tape.nodes[0].end)
    draft.limit = draft.output.count.adding(clamped: rules.limits.mostOutput(forInputOf: length))
    guard let root = try findRoot(appliesRoot ? rules.root : .empty) else {
      guard failure.complaint == .root, tape.isArriving(Int(failure.node)) else { return false }
      self.root = 0
      try draft.output.append("null")
      return true
    }
    if let separator = rules.nest { try nestKeys(within: root, at: separator) }
    self.root = root
    budget = WorkBudget(
      1_000_000 + 64 * Int64(schema.shapes.count), rate: 64 + 4 * schema.breadth,
      forSize: tape.nodes.count &+ length / 8)
    let start = draft.output.count
    let flattens = rules.flatten != nil
    if schema.respelling != nil || flattens { draft.trail.readers = 1 }
    if rules.audits { stack.findListeners = 1 }
    guard try runAndRecover(root, schema.top, [], isLossy: false) == .written else { return false }
    if let respelling = schema.respelling {
      draft.trail.readers = 0
      guard try respell(from: start, origin: root, as: respelling) == .written else { return false }
    }
    if flattens, try !flatten(from: start, origin: root) { return false }
    guard rules.output == .canonical,
      let event = draft.events.all.first(where: { $0.action == .outOfRange })
    else { return true }
    failure = event.cause.unsafelyUnwrapped
    return false
  }

  /// Gets ready for `shapePiece`. The one-pass writer has followed `keepKeys` so far.
  mutating func beginPieces(of input: Bytes, outputLimit: Int) {
    draft.limit = outputLimit
    tape.begin(input)
    begin()
    memo.chargesAlways = true
  }

  /// Appends the value on the tape, which stands inside `depth` containers, and replaces the events.
  ///
  /// Pieces must never finish where the whole document could not. So each gets less than its share of
  /// the document's allowance, and takes what more it needs out of `reserve`.
  @inline(__always) mutating func shapePiece(
    _ shape: Shape.Reference, _ setting: Setting, depth: Int, isLossy: Bool, reserve: inout Int64
  ) throws(Fault) -> Outcome {
    draft.events.removeAll()
    draft.faultCount = 0
    draft.blemishes.recoveries = 0
    stack.isFailureWhole = false
    memo.removeAll()
    stack.grantedUpTo = 0
    stack.depthLimit = rules.grammar.depthLimit &- depth
    let size = tape.nodes.count &+ tape.text(0).count / 8
    budget = pieceBudget(forSize: size, reserve: reserve)
    defer { reserve = min(reserve, budget.left) }
    guard try unwrapAll(within: 0) else { throw .needsTape }
    // The writer's own `flatten` would not know that the keys of a wrapper that stays are data.
    if _slowPath(rules.flatten != nil), tape.holdsUnreadWrapper { throw .needsTape }
    return try runAndRecover(0, shape, setting, isLossy: isLossy)
  }

  @inline(__always) func pieceBudget(forSize size: Int, reserve: Int64) -> WorkBudget {
    WorkBudget(reserve, rate: 48 &+ 3 &* schema.breadth, forSize: size)
  }

  @inline(__always) private mutating func runAndRecover(
    _ node: Int, _ shape: Shape.Reference, _ setting: Setting, isLossy: Bool
  ) throws(Fault) -> Outcome {
    let start = draft.mark
    let outcome = try run(node, shape, setting)
    guard outcome == .failed else { return outcome }
    if tape.isArriving(node), mayYetPass(node, shape, since: start) {
      _ = leaveOut(from: start)
      try draft.output.append("null")
      return .written
    }
    return try recover(node, shape, from: start, isLossy: isLossy)
  }

  private mutating func begin() {
    draft.events.removeAll()
    draft.waste = 0
    draft.faultCount = 0
    draft.blemishes = Blemishes()
    draft.trail.readers = 0
    forgetFinishedValues()
    stack.removeAll()
    stack.depthLimit = rules.grammar.depthLimit
    memo.removeAll()
    memo.chargesAlways = false
    binder.begin()
  }
}
