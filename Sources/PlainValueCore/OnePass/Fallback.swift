// What the one-pass writer cannot do goes to the shaper, as small a part of the document as will serve:
//
//   value      one that needs thought, alone on a tape of its own
//     │ a key repeats in an object that is under way, or a value fails and nothing beside it recovers
//     ▼
//   row        that object; or, for a failure, the nearest container that a recovery or a union could save.
//     │        What was written and reported for it is taken back, and the scanner goes on after it
//     │ it is the top value, or the allowance is spent, or the text is at fault
//     ▼
//   document   which alone ever explains an error
//
// Which step does the work depends on what the cache holds, so all must give the same result.

/// What the one-pass writer may spend on looking at input again, before the document is better off on the
/// tape. It keeps nested fallbacks linear.
struct Allowance {
  private var bytes: Int64 = 0
  /// Work that the parts share, beyond what each gets for its size.
  var reserve: Int64 = 250_000
  /// Whether the shaper has been told of this input.
  fileprivate var hasBegunParts = false

  init() {}
  @inline(__always) init(for input: Bytes) { bytes = 1 << 16 + 4 * Int64(input.count) }

  @inline(__always) mutating func spend(bytes count: Int) throws(Fault) {
    bytes &-= Int64(count)
    if _slowPath(bytes < 0) { throw .needsTape }
  }
}

extension OnePass {
  // MARK: A value

  @inline(never) mutating func handOver(_ token: Token, in slot: Slot) throws(Fault) {
    counters.values &+= 1
    try hold(token)
    guard try shapePart(in: slot) else { throw fail(slot.level) }
  }

  /// Returns the container's length.
  @inline(never) mutating func handOver(containerAt position: UnsafePointer<UInt8>, in slot: Slot)
    throws(Fault)
    -> Int
  {
    if slot.level == levels.base { throw .needsTape }
    counters.values &+= 1
    let length = try scanPart(at: position, in: slot)
    guard try shapePart(in: slot) else { throw fail(slot.level) }
    return length
  }

  // MARK: A row

  /// Gives up on the innermost container. The fault says how deep it is.
  @inline(never) mutating func abandon(_ level: Level.Reference) -> Fault {
    if level == levels.base { return .needsTape }
    if level.pointee.container == .object { keys.leaveObject() }
    if level.pointee.hasUncachedKeys { keys.repeats.leaveObject() }
    if shaper.dataPaths.isInUse { shaper.dataPaths.leave() }
    flat.forgetFillings(from: level - levels.base)
    return Fault(.needsTape, at: level - levels.base)
  }

  /// The innermost container fails, unless a later key overrules that. Gives up on it, and on those around
  /// it up to one whose failure can be caught.
  @inline(never) mutating func fail(_ innermost: Level.Reference) -> Fault {
    var level = innermost
    while level > levels.base + 1 {
      let fault = abandon(level)
      if level.slot.catches { return fault }
      level -= 1
    }
    return .needsTape
  }

  /// Shapes the container that was given up on, and returns where the writer goes on.
  @inline(never) mutating func handOverRow(after first: Fault) throws(Fault) -> (Slot, UnsafePointer<UInt8>) {
    var fault = first
    while fault.kind == .needsTape, fault.offset > 1 {
      let level = levels.base + fault.offset
      let slot = level.slot
      counters.rows &+= 1
      // Defaults can make the waste far longer than the row.
      try allowance.spend(bytes: max(0, output.count - level.pointee.outputStart) / 16)
      output.count = level.pointee.outputStart
      ledger.undo(level, depth: fault.offset)
      let end = level.pointee.position + (try scanPart(at: level.pointee.position, in: slot))
      do throws(Fault) {
        if try shapePart(in: slot) { return (slot, end) }
        fault = fail(slot.level)
      } catch {
        fault = error
      }
    }
    throw fault
  }

  // MARK: Parts

  @inline(__always) private mutating func beginParts() throws(Fault) {
    if !allowance.hasBegunParts { try shaper.beginParts(of: input) }
    allowance.hasBegunParts = true
    shaper.draft.events.removeAll()
  }

  /// Makes the tape hold just this scalar, or this container without its items.
  mutating func hold(_ token: Token) throws(Fault) {
    try beginParts()
    let start = UInt32(truncatingIfNeeded: token.text.base - input.base)
    let end = UInt32(truncatingIfNeeded: token.text.end - input.base)
    try shaper.tape.hold(
      Node(
        kind: token.kind, traits: token.traits, isIntegerLiteral: token.isIntegerLiteral, start: start,
        end: end, next: 1))
  }

  private mutating func scanPart(at position: UnsafePointer<UInt8>, in slot: Slot) throws(Fault) -> Int {
    try beginParts()
    let length = try shaper.tape.scan(partAt: position, grammar(in: slot.level))
    try allowance.spend(bytes: length)
    return length
  }

  /// Has the value on the tape shaped, after its key. False if it fails.
  private mutating func shapePart(in slot: Slot) throws(Fault) -> Bool {
    let start = output.count
    let member = slot.isMember ? slot.entry.pointee.meaning.member : nil
    var outcome = Shaper.Outcome.dropped
    if member?.role == .omitted {
      guard try shaper.unwrapAll(within: 0) else { throw .needsTape }
      try shaper.draft.note(.omitted, 0)
    } else {
      if shaper.dataPaths.isInUse { aimDataPaths(at: slot) }
      outcome = try shaper.shapePart(
        slot.shape, member?.setting ?? [], depth: slot.level - levels.base, isLossy: slot.isLossy,
        reserve: &allowance.reserve)
      if outcome == .failed, let member {
        outcome =
          try shaper.replaceBlank(
            0, of: member, in: slot.level.pointee.shape, from: Draft.Mark(output: start))
      }
    }
    guard outcome == .written || outcome == .dropped else { return false }
    if outcome == .written, member?.isReported(under: slot.level.pointee.shape) == true {
      try shaper.draft.note(.unknown, 0)
    }
    try reportEvents(in: slot, changing: slot.level)
    try end(outcome, in: slot, startingAt: start)
    return true
  }

  /// Reports the events of the value on the tape. Giving up on `level` will take them back.
  @inline(__always) mutating func reportEvents(in slot: Slot, changing level: Level.Reference) throws(Fault) {
    let events = shaper.draft.events.all
    if events.isEmpty { return }
    try ledger.add(events, of: shaper.tape, in: slot, innermost: level, top: levels.base, root: root)
  }

  /// Whether `propertyNames` takes a key, which is spelled as `text` in the input.
  @inline(never) mutating func allows(
    key written: Bytes, in object: Ref<ObjectShape>, at text: Bytes
  )
    throws(Fault) -> Bool
  {
    try hold(Token(.string, text))
    return try shaper.allows(key: written, in: object)
  }
}
