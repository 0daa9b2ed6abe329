// The jobs that a shaper is given, and the work that each may take: a document, a part of one that the
// one-pass writer hands over, or a default to be judged.
extension Shaper {
  /// Appends the scanned value, shaped. False if it fails; `failure` then says why.
  mutating func shape(appliesRoot: Bool) throws(Fault) -> Bool {
    try begin()
    try dataPaths.begin(rules.pointee.keepKeys)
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

  /// Gets ready for `shapePart`. The one-pass writer sets the draft's limit, and follows `keepKeys` so far.
  mutating func beginParts(of input: Bytes) throws(Fault) {
    let limit = draft.limit
    tape.begin(input)
    try begin()
    draft.limit = limit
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

  /// Whether the container that was written from `start` on passes its shape's checks. The tape holds its node.
  mutating func holds(_ shape: Shape.Reference, from start: Int, reserve: inout Int64) throws(Fault) -> Bool {
    let json = draft.output.bytes.from(start)
    let value = try tape.derive(json: json, .unlimited, from: 0)
    var frame = Frame(shape: shape, node: 0, start: start, next: 0, end: 0, setting: [])
    frame.written = tape.children(value).count
    return try containerChecker.failure(of: json, frame, as: Types(tape.kind(value)), &tape) == nil
  }

  /// Whether `propertyNames` takes `"key":`. The tape holds the key's node.
  mutating func allows(key written: Bytes, in object: UnsafeMutablePointer<ObjectShape>, reserve: inout Int64)
    throws(Fault) -> Bool
  {
    budget = WorkBudget(reserve &+ Int64(written.count), forSize: 0)
    defer { reserve = min(reserve, budget.left) }
    let key = try tape.derive(json: written.upTo(written.count - 1), .unlimited, from: 0)
    return try fits(key, object.pointee.propertyNames.unsafelyUnwrapped)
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
  }
}
