// The jobs that a shaper is given, and the work that each may take: a document, a part of one that the
// guided writer hands over, or a default to be judged.
extension Shaper {
  /// Appends the scanned value, shaped. False if it fails; `failure` then says why.
  mutating func shape(appliesRoot: Bool) throws(Fault) -> Bool {
    try begin()
    let size = tape.nodes.count &+ Int(tape.nodes[0].end) / 8
    workLeft = 0
    allow(work: 1_000_000 &+ 64 &* schema.shapes.count &+ size &* (64 &+ 4 &* schema.widestUnion), size: size)
    guard let root = appliesRoot ? try findRoot() : 0 else { return false }
    let outcome = try runAndRecover(root, schema.top, [], isLossy: false)
    guard outcome == .written else { return false }
    guard rules.pointee.output == .canonical,
      let event = events.all.first(where: { $0.action == .outOfRange })
    else { return true }
    failure = Failure(complaint: .canonicalRange, node: event.node)
    return false
  }

  /// Gets ready for `shapePart`. Parts must never finish where the whole document could not. So they pay
  /// at least what they would in it, and, since a value can be in two, get under half of its allowance.
  @inline(__always) mutating func beginParts(of input: Bytes, mostOutput: Int) throws(Fault) {
    tape.begin(input)
    try begin()
    (workLeft, outputLimit, isPart) = (250_000, output.count &+ mostOutput, true)
  }

  /// Appends the value on the tape, which stands inside `depth` containers, and replaces `events`.
  @inline(__always) mutating func shapePart(
    _ shape: Shape.Reference, _ setting: Setting, depth: Int, isLossy: Bool
  )
    throws(Fault) -> Outcome
  {
    events.removeAll()
    depthLimit = rules.pointee.grammar.depthLimit &- depth
    let size = tape.nodes.count &+ tape.text(0).count / 8
    allow(work: size &* (24 &+ 2 &* schema.widestUnion), size: size)
    return try runAndRecover(0, shape, setting, isLossy: isLossy)
  }

  @inline(__always) private mutating func allow(work: Int, size: Int) {
    workLeft &+= work
    verdicts.begin(threshold: workLeft &- 1000 &- 4 &* size)
  }

  @inline(__always) private mutating func runAndRecover(
    _ node: Int, _ shape: Shape.Reference, _ setting: Setting, isLossy: Bool
  ) throws(Fault) -> Outcome {
    let start = output.count
    let outcome = try run(node, shape, setting)
    guard outcome == .failed else { return outcome }
    return try recover(node, shape, valueStart: start, eventCount: 0, isLossy: isLossy)
  }

  /// Whether a JSON text satisfies a strict shape.
  mutating func judge(_ json: Bytes, by shape: Shape.Reference, work: inout Int) throws(Fault) -> Bool {
    output.removeAll()
    try tape.scan(json, rules.pointee.grammar)
    try begin()
    workLeft = work - json.count / 8
    verdicts.begin(threshold: workLeft - 1000)
    defer { work = workLeft }
    return try run(0, shape) == .written
  }

  @inline(__always) private mutating func begin() throws(Fault) {
    events.removeAll()
    tasks.removeAll()
    frames.removeAll()
    objects.removeAll()
    unions.removeAll()
    try binder.begin(tape.source)
    outputLimit = output.count &+ rules.pointee.limits.bytes
    (depthLimit, isPart) = (rules.pointee.grammar.depthLimit, false)
    if !rules.pointee.keepKeys.isEmpty { try dataPaths.begin(rules.pointee.keepKeys) }
  }
}
