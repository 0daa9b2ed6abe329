// What the one-pass writer cannot do goes to the shaper, as small a piece of the document as will serve:
//
//   value      one that needs thought, alone on a tape of its own
//     │ two keys collide in an object that is under way, or a value fails and nothing beside it recovers
//     ▼
//   row        that object; or, for a failure, the nearest container that a recovery or a union could save.
//     │        What was written and reported for it is taken back, and the scanner goes on after it
//     │ it is the top value, or the allowance is spent, or the text is at fault
//     ▼
//   document   which alone ever explains an error
//
// A union's container first tries its next leaf, and a row that the report has no room for is just read to its end.
// Which step does the work depends on what the cache holds, so all must give the same result.

/// How the writer goes on after it has given up on a container.
struct Rescue {
  fileprivate enum Plan {
    case handOver
    case nextBranch
    /// The row has been read to this end.
    case drop(end: UnsafePointer<UInt8>)
  }

  fileprivate var plan = Plan.handOver
  /// The depth of an open row that has failed and will be dropped, or 0. The report has no room for why, so the
  /// writer just reads on to its end, and sees that no repeated key overrules the failure.
  fileprivate(set) var doomedDepth = 0
  /// What may be spent on looking at input again, before the document is better off on the tape. It keeps nested
  /// fallbacks linear.
  private var allowance: Int64 = 0

  @inline(__always) mutating func begin(_ input: Bytes) {
    (plan, doomedDepth, allowance) = (.handOver, 0, 1 << 16 + 4 * Int64(input.count))
  }

  @inline(__always) mutating func spend(bytes count: Int) throws(Fault) {
    allowance &-= Int64(count)
    if _slowPath(allowance < 0) { throw .needsTape }
  }
}

extension OnePass {
  // MARK: A value

  @inline(never) mutating func handOver(_ token: Token, in slot: Slot) throws(Fault) {
    counters.values &+= 1
    try shaper.hold(token)
    guard try shapePiece(in: slot) else { throw fail(slot.level) }
  }

  /// Returns the container's length.
  @inline(never) mutating func handOver(containerAt position: UnsafePointer<UInt8>, in slot: Slot)
    throws(Fault) -> Int
  {
    if slot.level == top { throw .needsTape }
    counters.values &+= 1
    let length = try scanPiece(at: position, in: slot)
    guard try shapePiece(in: slot) else { throw fail(slot.level) }
    return length
  }

  // MARK: A row

  /// Gives up on the innermost container, or on the doomed row that it is in. The fault says how deep that is.
  @inline(never) mutating func abandon(_ innermost: Level.Reference) -> Fault {
    var level = innermost
    while rescue.doomedDepth > 0, level.depth > rescue.doomedDepth {
      leave(level)
      level = level.outer
    }
    rescue.doomedDepth = 0
    if level != top { leave(level) }
    return Fault(.needsTape, at: level.depth)
  }

  private mutating func leave(_ level: Level.Reference) {
    if level.take(.uncachedKeys) { keys.repeats.leaveObject() }
    if level.take(.trial) { trials.end() }
    if followsDataPaths { shaper.leaveDataPaths() }
    flat.forgetFillings(from: level.depth)
  }

  /// The innermost container fails, unless a later key overrules that. Gives up on it, and on those around
  /// it up to one whose failure can be caught.
  @inline(never) mutating func fail(_ innermost: Level.Reference) -> Fault {
    if rescue.doomedDepth > 0 { return abandon(innermost) }
    var level = innermost
    while level != top {
      if level.flags.contains(.trial), trials.hasNextBranch {
        _ = level.take(.trial)
        rescue.plan = .nextBranch
        return abandon(level)
      }
      if level.slot.catches { return abandon(level) }
      leave(level)
      level = level.outer
    }
    return .needsTape
  }

  /// As `fail`, for a writer that can go on. It returns if the failure dooms a row.
  @inline(never) mutating func failOrDoom(_ innermost: Level.Reference) throws(Fault) {
    if rescue.doomedDepth > 0 { return }
    var row = innermost
    while row != top, !row.slot.catches { row = row.outer }
    guard row != top, row.slot.isDroppedIfFailing, !ledger.hasRoom, !row.hasMark else {
      throw fail(innermost)
    }
    row.miss(Route.careBit)
    rescue.doomedDepth = row.depth
  }

  /// Gives up on the doomed row, which ends here.
  mutating func drop(_ row: Level.Reference, endingAt end: UnsafePointer<UInt8>) -> Fault {
    rescue.plan = .drop(end: end)
    return abandon(row)
  }

  /// Deals with the container that was given up on, and returns where the writer goes on.
  @inline(never) mutating func recover(from first: Fault) throws(Fault) -> Bookmark {
    var fault = first
    while fault.kind == .needsTape, fault.offset > 0 {
      let (level, plan) = (top.advanced(by: fault.offset), rescue.plan)
      rescue.plan = .handOver
      // Defaults can make the waste far longer than the row.
      try rescue.spend(bytes: max(0, output.count - level.outputStart) / 16)
      output.count = level.outputStart
      ledger.undo(level)
      do throws(Fault) { return try rescue(level, by: plan) } catch { fault = error }
    }
    throw fault
  }

  private mutating func rescue(_ level: Level.Reference, by plan: Rescue.Plan) throws(Fault) -> Bookmark {
    let slot = level.slot
    if case .nextBranch = plan, let start = try enterNextBranch(at: level) { return start }
    if case .drop(let end) = plan {
      try ledger.count(.dropped, in: slot.level)
      try self.end(.dropped, in: slot, startingAt: output.count)
      return Bookmark(slot: slot, position: end, isAfterValue: true)
    }
    if slot.level == top { throw .needsTape }
    counters.rows &+= 1
    let end = level.position + (try scanPiece(at: level.position, in: slot))
    guard try shapePiece(in: slot) else { throw fail(slot.level) }
    return Bookmark(slot: slot, position: end, isAfterValue: true)
  }

  // MARK: Pieces

  private mutating func scanPiece(at position: UnsafePointer<UInt8>, in slot: Slot) throws(Fault) -> Int {
    // The shaper would look for wrappers in what has been unwrapped.
    if rules.wrappers == .firestore { throw .needsTape }
    let length = try shaper.scan(at: position, grammar(in: slot.level))
    try rescue.spend(bytes: length)
    return length
  }

  /// Has the value on the tape shaped, after its key. False if it fails.
  private mutating func shapePiece(in slot: Slot) throws(Fault) -> Bool {
    let start = output.count
    let outcome = try shaper.write(in: slot)
    guard outcome == .written || outcome == .dropped else { return false }
    try shaper.report(to: &ledger, in: slot, changing: slot.level)
    try end(outcome, in: slot, startingAt: start)
    return true
  }
}
