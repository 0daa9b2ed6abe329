// What the guided writer cannot do goes to the shaper, as small a part of the document as will serve:
//
//   a value that needs thought ──▶ that value alone, on a tape of its own
//        │ it fails and has no recovery; or a container lacks a member or has the wrong size;
//        │ or a key repeats, or is one that the cache will not take
//        ▼
//   the row, an element of the outermost open array, once it has been read to its end
//        │ it fails and has no recovery; or there is no row; or any fault is thrown
//        ▼
//   the whole document
//
// So no byte is shaped more than three times, and only the last step ever explains an error.
// Which step does the work depends on what the cache holds, so all must give the same result.

extension GuidedState {
  struct Row {
    /// The frame that rows take, while an array is open.
    var frame: UnsafeMutablePointer<Frame>?
    /// Whether the open row will be handed over. Until it ends, what is written for it is waste.
    var isSpoiled = false
    fileprivate var position: UnsafePointer<UInt8>?
    fileprivate var outputCount = 0
    fileprivate var tally = Tally()
    /// The report before the row's first problem.
    fileprivate var reported: (mark: Report.Mark, locator: Locator)?
  }

  @_transparent mutating func beginRow(at position: UnsafePointer<UInt8>, out: UnsafeMutablePointer<UInt8>) {
    let outputCount = out - shaper.pointee.output.base
    (row.position, row.outputCount, row.tally) = (position, outputCount, tally)
    if _slowPath(row.reported != nil) { row.reported = nil }
  }

  private func isInRow(_ frame: UnsafeMutablePointer<Frame>) -> Bool {
    row.frame.map { frame >= $0 } ?? false
  }

  /// Gives up on the container.
  @inline(never) mutating func spoil(_ frame: UnsafeMutablePointer<Frame>) throws(Fault) {
    guard isInRow(frame) else { throw .needsTape }
    row.isSpoiled = true
  }

  /// Defaults can make the waste far longer than the row, so it counts as work.
  @inline(never) mutating func handOverRow(in slot: Slot, writtenUpTo end: UnsafeMutablePointer<UInt8>)
    throws(Fault) -> OutputWindow
  {
    let out = shaper.pointee.output.base + row.outputCount
    shaper.pointee.workLeft &-= (end - out) / 64
    if shaper.pointee.workLeft < 0 { throw .needsTape }
    (row.isSpoiled, tally) = (false, row.tally)
    if let reported = row.reported, let call {
      call.report.pointee.truncate(to: reported.mark)
      call.locator.pointee = reported.locator
    }
    return try handOver(containerAt: row.position.unsafelyUnwrapped, in: slot, at: out)
  }

  @inline(never) mutating func handOver(
    containerAt position: UnsafePointer<UInt8>, in slot: Slot, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    if slot.frame == frames.base { throw .needsTape }
    handedLength = try shaper.pointee.tape.scan(partAt: position, grammar.below(slot.frame - frames.base))
    return try shapePart(in: slot, at: out, before: position + handedLength)
  }

  @inline(never) mutating func handOver(
    _ kind: Kind, _ text: Bytes, _ traits: StringTraits = .plain, isIntegerLiteral: Bool = false,
    in slot: Slot,
    at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    let start = UInt32(truncatingIfNeeded: text.base - input.base)
    let end = UInt32(truncatingIfNeeded: text.end - input.base)
    try shaper.pointee.tape.hold(
      Node(kind: kind, traits: traits, isIntegerLiteral: isIntegerLiteral, start: start, end: end, next: 1))
    return try shapePart(in: slot, at: out, before: text.end)
  }

  /// Has the value on the tape shaped. `out` is past its key.
  @inline(__always) private mutating func shapePart(
    in slot: Slot, at out: UnsafeMutablePointer<UInt8>, before position: UnsafePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    if row.isSpoiled { return try room(before: position) }
    let (frame, start) = (slot.frame, shaper.pointee.output.count)
    let (container, depth) = (frame.pointee.shape, frame - frames.base)
    let member = frame.pointee.container == .object ? slot.entry.pointee.meaning.member : nil
    var outcome = Shaper.Outcome.dropped
    if member?.role == .omitted {
      tally.omitted &+= 1
    } else {
      let takesLossy = member.map { $0.role == .data } ?? (depth > 0 && container.pointee.statesItems)
      outcome = try shaper.pointee.shapePart(
        member?.shape ?? frame.pointee.items, member?.isEpoch == true ? .underEpochKey : [], depth: depth,
        isLossy: takesLossy && container.pointee.isLossy)
      if outcome != .failed, !shaper.pointee.events.isEmpty { try reportEvents(in: slot) }
    }
    switch outcome {
    case .written: try endValue(in: slot)
    case .dropped:
      shaper.pointee.output.count = start &- (member?.written.count ?? 0)
      frame.pointee.dropped &+= 1
      if member != nil { frame.pointee.missing |= slot.entry.pointee.meaning.watchBit }
    default:
      shaper.pointee.output.count = start
      try spoil(frame)
    }
    return try room(before: position)
  }

  private mutating func reportEvents(in slot: Slot) throws(Fault) {
    let call = call.unsafelyUnwrapped
    guard shaper.pointee.events.all.contains(where: { $0.action.isProblem }) else {
      for event in shaper.pointee.events.all { tally.count(event.action) }
      return
    }
    if row.reported == nil, isInRow(slot.frame) {
      row.reported = (call.report.pointee.mark, call.locator.pointee)
    }
    path.removeAll()
    if call.report.pointee.hasRoom(under: rules.pointee.limits) { try findPath(to: slot) }
    try call.report.pointee.add(eventsOf: &shaper.pointee, partAt: path.bytes, by: &call.locator.pointee)
  }

  private mutating func findPath(to slot: Slot) throws(Fault) {
    for name in call.unsafelyUnwrapped.root { try path.append(step: name) }
    var frame = frames.base + 1
    while frame <= slot.frame {
      if frame.pointee.container == .array {
        try path.append(step: Int(frame.pointee.written) + Int(frame.pointee.dropped))
      } else {
        let key = frame == slot.frame ? slot : Slot(frame: frame, key: frame[1].prediction)
        let token = StringToken(bytes: key.entry.pointee.token, traits: .encoded)
        try path.append(step: shaper.pointee.cleaner.decode(token))
      }
      frame += 1
    }
  }
}
