// output: [ before | the best result so far | the branch on trial ]
//                  ↑ start                  ↑ bestEnd
// and the same for the events. A better result moves down over the best. Until a branch passes, the
// events there are the faults of the closest one.

extension Shaper {
  struct UnionFrame: BitwiseCopyable {
    enum Round: UInt8, BitwiseCopyable {
      case trying
      /// The winner is written again: with the names of the others that passed, or as it was at first.
      case sharing, repeating
    }

    var shape: Shape.Reference
    var node: Int
    var setting: Setting
    var way: DataPaths.Way
    /// The types that the value has, after `nulls`.
    var types: Types
    var start: Draft.Mark
    var bestEnd: Draft.Mark
    var blemishes: Blemishes
    /// The draft's, outside the union.
    var limit: Int
    /// The branch that the tag seems to name, to be tried before the rest.
    var guess: Int?
    /// Whether the union is itself a branch, and whether a tag has ruled out one of its own.
    var isBranch: Bool
    var hasRuledOut = false
    /// Whether a `discriminator` has named the guess, which is then the only branch.
    var isNamed = false
    var current = 0
    var next = 0
    /// The result that is in the output. An open branch ties with whichever other finds most, so the best of
    /// each kind is kept until all have been tried.
    var best: BranchResult?
    var bestOfOtherKind: BranchResult?
    var passCount = 0
    /// Where the finds of its losing branches start in `FrameStack.sharedFinds`, if it shares names.
    var firstShared: Int?
    var round = Round.trying
    var blame = Blame()

    var union: Ref<Union> { shape.union.unsafelyUnwrapped }
    var isRuledOut: Bool {
      hasRuledOut && best == nil && blame.closest == nil && shape.onInvalid == .error
    }
    /// Whether the result will be read again, to see that it fits no other branch.
    var hasRivals: Bool { !isNamed && !union.rivals.isEmpty }

    /// Such a failure is the union's, whichever branch met it.
    func lacksOwnTag(_ failure: Failure) -> Bool {
      failure.complaint == .missingTag && failure.node == node && failure.subject == shape.id
    }
  }

  mutating func enterUnion(_ node: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault) -> Outcome
  {
    let union = shape.union.unsafelyUnwrapped
    let kind = tape.kind(node)
    let start = draft.mark
    var types = Types(kind)
    let takesNull = shape.onNull != .error || shape.isNullable
    if types.overlaps([.null, .string]), takesNull || shape.values.nulls != nil {
      let scalar = try read(node)
      if scalar.kind == .string, shape.values.tidied(scalar.text) == nil { types = .null }
      if types == .null, takesNull { return try takeNull(node, shape) }
      draft.undo(to: start)
    }
    var frame = UnionFrame(
      shape: shape, node: node, setting: setting.union(.branch).subtracting(.hurried), way: dataPaths.way,
      types: types, start: start, bestEnd: start, blemishes: draft.blemishes,
      limit: draft.limit, isBranch: setting.contains(.branch))
    if union.hasUntaggedRivals { frame.setting.insert(.hurried) }
    if kind == .object, let tag = union.tag {
      let value = try value(of: tag, in: node)
      if let value {
        frame.guess = try branch(namedBy: value, tag)
      } else {
        frame.guess = tag.spelled.otherwise
      }
      if value == nil, frame.guess == nil, tag.isDiscriminator { return fail(.missingTag, node, shape) }
      frame.isNamed = tag.isDiscriminator && frame.guess != nil
      if frame.isNamed { frame.setting.subtract([.branch, .hurried]) }
    }
    if let decision = memo.find(node, shape, setting) {
      failure = decision.failure
      closest = decision.closest
      guard let winner = decision.winner else {
        return decision.isRuledOut && frame.isBranch ? .ruledOut : .failed
      }
      frame.guess = winner
    }
    if union.sharesNames, frame.guess == nil, tape.isContainer(node) {
      frame.firstShared = stack.sharedFinds.count
      stack.findListeners &+= 1
    }
    try stack.unions.append(frame)
    try stack.tasks.append(.union)
    if frame.hasRivals { draft.trail.readers &+= 1 }
    return .pending
  }

  private mutating func takeNull(_ node: Int, _ shape: Shape.Reference) throws(Fault) -> Outcome {
    if shape.onNull != .error { return try replaceNull(node, shape) }
    try draft.output.append("null")
    return .written
  }

  mutating func resumeUnion(after last: Outcome) throws(Fault) -> Outcome {
    var frame = stack.unions.last
    var outcome = last
    while let branch = try branch(after: outcome, &frame) {
      frame.current = branch
      dataPaths.way = frame.way
      draft.blemishes = frame.blemishes
      draft.limit = frame.limit.adding(clamped: heldLength(of: frame))
      stack.lastFound = MatchCount()
      let depth = stack.unions.count
      outcome = try enter(frame.node, frame.union.branches[branch], frame.setting)
      if outcome == .pending {
        stack.unions[depth &- 1] = frame
        return .pending
      }
    }
    draft.limit = frame.limit
    stack.unions.count &-= 1
    stack.tasks.count &-= 1
    if let first = frame.firstShared {
      stack.sharedFinds.count = first
      stack.findListeners &-= 1
    }
    outcome = try conclude(frame)
    // The winner alone would not know the names that the others lent it.
    guard !stack.unions.isEmpty, !tape.isDerived(frame.node), frame.round != .sharing else { return outcome }
    let passed = outcome == .written || outcome == .dropped
    guard frame.best != nil || !passed else { return outcome }
    let decision = UnionMemo.Decision(
      winner: passed ? frame.best?.branch : nil, isRuledOut: frame.isRuledOut, failure: failure,
      closest: closest)
    try memo.offer(decision, frame.node, frame.shape, frame.setting, isWanted: budget.isStrained)
    return outcome
  }

  /// The best result is no output while another is tried. What defaults have added to it still counts, so that
  /// nested unions cannot each hold a limit's worth.
  @inline(__always) private func heldLength(of frame: UnionFrame) -> Int {
    let held = frame.bestEnd.output &- frame.start.output
    return held == 0 ? 0 : min(held, tape.text(tape.origin(frame.node)).count &+ 1)
  }

  /// The branch to enter next, if there is one. `outcome` is pending before the first.
  @inline(__always) private mutating func branch(after outcome: Outcome, _ frame: inout UnionFrame)
    throws(Fault) -> Int?
  {
    if outcome == .pending { return frame.guess ?? nextBranch(&frame) }
    if try !weigh(outcome, &frame), let next = nextBranch(&frame) { return next }
    return frame.passCount > 1 ? try branchToRepeat(&frame) : nil
  }

  /// The winner, if it has to be written again: its result was not kept, or it has left out as unknown what
  /// another passing branch names.
  @inline(never) private mutating func branchToRepeat(_ frame: inout UnionFrame) throws(Fault) -> Int? {
    switch frame.round {
    case .repeating: return nil
    case .sharing:
      stack.lentFinds.count -= 1
      // With more members the winner may fail, as by `maxProperties`.
      guard frame.best == nil else { return nil }
      frame.round = .repeating
    case .trying:
      guard let best = frame.best else { return nil }
      let winner = frame.bestOfOtherKind.flatMap { $0.beats(best) ? $0 : nil } ?? best
      let isKept = winner.branch == best.branch
      if !isKept { try shareFinds(from: frame.start, to: frame.bestEnd, of: frame) }
      let borrows = try lendFinds(of: frame, onlyIfMissed: isKept)
      guard borrows || !isKept else { return nil }
      frame.round = borrows ? .sharing : .repeating
      frame.guess = winner.branch
    }
    draft.undo(to: frame.start)
    (frame.best, frame.bestOfOtherKind, frame.bestEnd) = (nil, nil, frame.start)
    frame.next = frame.union.branches.count
    return frame.guess
  }

  /// The next branch that is worth a try.
  @inline(__always) private func nextBranch(_ frame: inout UnionFrame) -> Int? {
    let branches = frame.union.branches
    let types = Types(tape.kind(frame.node))
    // A branch that has to wrap a container finds no member and coerces, so it beats only one that lost data.
    let mustWantIt =
      !Types.scalars.overlaps(types)
      && frame.best.map { $0.blemishes.recoveries | $0.blemishes.lostParts } == 0
    while frame.next < branches.count, !frame.isNamed {
      let index = frame.next
      frame.next &+= 1
      let taken =
        mustWantIt && !branches[index].reshapes
        ? branches[index].wanted : branches[index].taken
      if index != frame.guess, taken.overlaps(types) { return index }
    }
    return nil
  }

  /// Keeps or undoes the branch that has just ended. True if no other needs trying.
  private mutating func weigh(_ last: Outcome, _ frame: inout UnionFrame) throws(Fault) -> Bool {
    let branch = frame.union.branches[frame.current]
    var outcome = last
    if outcome == .failed, !frame.setting.contains(.wrapped) {
      outcome = try recover(frame.node, branch, from: frame.bestEnd, isLossy: false)
      if outcome != .failed { stack.lastFound = MatchCount() }
    } else if outcome == .written {
      switch try tag(madeIn: frame, stack.lastFound) {
      case .isMissing: outcome = fail(.missingTag, frame.node, frame.shape)
      case .names(let named) where named != frame.current: outcome = .ruledOut
      default: break
      }
    }
    if outcome == .ruledOut { frame.hasRuledOut = true }
    if outcome == .failed { try blame(branch, &frame) }
    var isSettled = false
    if outcome == .written || outcome == .dropped {
      let result = BranchResult(
        branch: frame.current, found: stack.lastFound, blemishes: draft.blemishes.since(frame.blemishes),
        outcome: outcome,
        keepsType: last == .written && writtenTypes(at: frame.bestEnd) == Types(tape.kind(frame.node)))
      try admit(result, to: &frame)
      isSettled =
        frame.current == frame.guess
        || (result.isFlawless && !result.found.mayGrow
          && result.found.own >= tape.mostMembers(of: frame.node))
    }
    draft.undo(to: frame.bestEnd)
    return isSettled
  }

  /// Keeps the result that ends the output if it is the best so far.
  @inline(__always) private mutating func admit(_ result: BranchResult, to frame: inout UnionFrame)
    throws(Fault)
  {
    frame.passCount &+= 1
    if let best = frame.best {
      var wins = result.beats(best)
      if result.isOpen != best.isOpen {
        let leadsItsKind = frame.bestOfOtherKind.map(result.beats) ?? true
        wins = wins && leadsItsKind
        if leadsItsKind { frame.bestOfOtherKind = wins ? best : result }
      }
      guard wins else { return try shareFinds(from: frame.bestEnd, to: draft.mark, of: frame) }
      try shareFinds(from: frame.start, to: frame.bestEnd, of: frame)
    }
    draft.remove(from: frame.start, to: frame.bestEnd)
    frame.best = result
    frame.bestEnd = draft.mark
  }

  /// The types that the value written at a mark may have.
  @inline(__always) private func writtenTypes(at mark: Draft.Mark) -> Types {
    switch draft.output[mark.output] {
    case ascii("{"): .object
    case ascii("["): .array
    case .quote: .string
    case ascii("n"): .null
    case ascii("t"), ascii("f"): .boolean
    default: .number
    }
  }

  private mutating func blame(_ branch: Shape.Reference, _ frame: inout UnionFrame) throws(Fault) {
    let listsAll = rules.listsAllErrors
    if listsAll { try settleFaults(from: frame.bestEnd) }
    let isFitting = frame.isNamed || branch.wanted.overlaps(frame.types)
    let isInside = failure.node != frame.node
    guard frame.best == nil, isFitting || isInside || failure.complaint != .type else { return }
    let miss = Blame.Miss(
      failure: failure, cause: failure.complaint == .noBranch ? closest : nil, isFitting: isFitting,
      found: stack.lastFound, isInside: isInside)
    guard frame.blame.add(miss), listsAll else { return }
    draft.undo(outputTo: frame.start.output)
    draft.remove(from: frame.start, to: frame.bestEnd)
    frame.bestEnd = draft.mark
  }

  private mutating func conclude(_ frame: UnionFrame) throws(Fault) -> Outcome {
    draft.blemishes = frame.blemishes
    if frame.hasRivals { draft.trail.readers &-= 1 }
    defer { if frame.hasRivals { forgetFinishedValues() } }
    if _slowPath(frame.shape.onNull != .error), try branchMadeNull(frame) {
      draft.undo(to: frame.start)
      _ = try read(frame.node)
      return try replaceNull(frame.node, frame.shape)
    }
    guard let best = frame.best else { return concludeWithNoBranch(frame) }
    if frame.hasRivals, best.outcome == .written, try tag(madeIn: frame, best.found) == .saysNothing,
      try fitsARival(frame, of: best.branch)
    {
      return fail(.severalBranches, frame.node, frame.shape)
    }
    stack.lastFound = best.found
    draft.blemishes.add(best.blemishes)
    return best.outcome
  }

  /// Whether a branch's own `x-nulls` took the string for null: the winner's, or if all failed, any.
  @inline(never) private mutating func branchMadeNull(_ frame: UnionFrame) throws(Fault) -> Bool {
    guard tape.kind(frame.node) == .string else { return false }
    if let best = frame.best {
      return best.blemishes.recoveries == 0 && draft.output.bytes.from(frame.start.output) == "null"
    }
    let text = try scalars.cleaner.decode(tape.string(frame.node))
    return frame.union.branches.contains { $0.values.tidied(text) == nil }
  }

  private mutating func concludeWithNoBranch(_ frame: UnionFrame) -> Outcome {
    let miss = frame.blame.closest
    stack.lastFound = miss?.found ?? MatchCount()
    if let miss, frame.blame.isClear || frame.lacksOwnTag(miss.failure) {
      failure = miss.failure
      closest = miss.cause
      return .failed
    }
    draft.undo(to: frame.start)
    closest = miss?.cause ?? miss?.failure
    let outcome = fail(.noBranch, frame.node, frame.shape)
    return frame.isRuledOut && frame.isBranch ? .ruledOut : outcome
  }

  @inline(never) private mutating func fitsARival(_ frame: UnionFrame, of winner: Int) throws(Fault) -> Bool {
    let union = frame.union
    let types = writtenTypes(at: frame.start)
    var result: Int?
    for index in union.rivals.indices where index != winner {
      let wanted = union.branches[index].wanted
      // A branch of a nullable union has left null to it, and its result is not null.
      guard wanted.overlaps(types) || (types == .null && !frame.shape.isNullable) else {
        continue
      }
      let value = if let result { result } else { try reread(from: frame.start.output, origin: frame.node) }
      result = value
      if try meets(Table(rebasing: union.rivals[index...index]), value) { return true }
    }
    return false
  }
}

extension Tape {
  /// How many members a branch could find in the value. A string may hold an object.
  fileprivate func mostMembers(of node: Int) -> Int {
    switch kind(node) {
    case .object: children(node).count
    case .string: text(node).contains { $0 == ascii("{") || $0 == .backslash } ? .max : 0
    default: 0
    }
  }
}
