// output: [ before | the best result so far | the branch on trial ]
//                  ↑ start                  ↑ bestEnd
// and the same for the events. A better result moves down over the best.

extension Shaper {
  struct Trial: BitwiseCopyable {
    var branch: Int
    var found: MatchCount
    var isClean: Bool
    var blemishes: Blemishes
    var outcome: Outcome

    var rank: (UInt32, Int, UInt32) { (found.own, isClean ? 1 : 0, found.inner) }
  }

  struct UnionFrame: BitwiseCopyable {
    var shape: Shape.Reference
    var node: Int
    var setting: Setting
    var way: DataPaths.Way
    /// The types that the value has, after `nulls`.
    var types: Types
    var start: Draft.Mark
    var bestEnd: Draft.Mark
    var blemishes: Blemishes
    /// The branch that the tag seems to name, to be tried before the rest.
    var guess: Int?
    /// Whether the union is itself a branch, and whether a tag has ruled out one of its own.
    var isBranch: Bool
    var hasRuledOut = false
    var current = 0
    var next = 0
    var best: Trial?
    var passCount = 0
    /// Failures of branches that allow the value's type and tag, and of those that took it otherwise.
    var fitting = Blame()
    var strained = Blame()

    var isRuledOut: Bool {
      hasRuledOut && best == nil && fitting.count == 0 && strained.count == 0
        && shape.pointee.onInvalid == .error
    }
  }

  struct Blame: BitwiseCopyable {
    private(set) var count = 0
    private(set) var failure = Failure(complaint: .never, node: 0)

    mutating func add(_ failure: Failure) { (count, self.failure) = (count + 1, failure) }
  }

  mutating func enterUnion(_ node: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault) -> Outcome
  {
    let union = shape.pointee.union.unsafelyUnwrapped
    let kind = tape.kind(node)
    let start = draft.mark
    var types = Types(kind)
    if types.overlaps([.null, .string]), shape.pointee.onNull != .error || shape.pointee.values.nulls != nil {
      let scalar = try read(node)
      if scalar.kind == .string, shape.pointee.values.tidied(scalar.text) == nil { types = .null }
      if types == .null, shape.pointee.onNull != .error { return try replaceNull(node, shape) }
      draft.undo(to: start)
    }
    var frame = UnionFrame(
      shape: shape, node: node, setting: setting.union(.branch).subtracting(.hurried), way: dataPaths.way,
      types: types, start: start, bestEnd: start, blemishes: draft.blemishes,
      isBranch: setting.contains(.branch))
    if union.pointee.hasUntaggedRivals { frame.setting.insert(.hurried) }
    if let decision = memo.find(node, shape, setting) {
      failure = decision.failure
      guard let winner = decision.winner else {
        return decision.isRuledOut && frame.isBranch ? .ruledOut : .failed
      }
      frame.guess = winner
    } else if kind == .object, let tag = union.pointee.tag {
      frame.guess = try guessBranch(of: node, by: tag)
    }
    try stack.unions.append(frame)
    try stack.tasks.append(.union)
    return .pending
  }

  private mutating func guessBranch(of object: Int, by tag: Union.Tag) throws(Fault) -> Int? {
    var found = tape.children(object).first { tape.string($0).content == tag.name }
    if found == nil, tag.matchesAlike {
      for key in tape.children(object)
      where try scalars.cleaner.alikeForm(of: scalars.cleaner.decode(tape.string(key))) == tag.alikeName {
        found = key
        break
      }
    }
    guard let key = found, tape.kind(key + 1) == .string else { return nil }
    let text = try scalars.cleaner.decode(tape.string(key + 1))
    return tag.values.find(try scalars.cleaner.alikeForm(of: text)).map { tag.branches[$0] }
  }

  mutating func resumeUnion(after last: Outcome) throws(Fault) -> Outcome {
    var (frame, outcome) = (stack.unions.last, last)
    let branches = frame.shape.pointee.union.unsafelyUnwrapped.pointee.branches
    let rawTypes = Types(tape.kind(frame.node))
    var isFirst = last == .pending
    while outcome == .pending ? isFirst : try !weigh(outcome, &frame) {
      if isFirst, let guess = frame.guess {
        frame.current = guess
      } else {
        // A branch that has to wrap a container finds no member and is not clean, so it beats nothing.
        let mustWantIt = frame.best != nil && !Types.scalars.overlaps(rawTypes)
        while frame.next < branches.count {
          let branch = branches[frame.next]
          let types = mustWantIt ? branch.pointee.wanted : branch.pointee.taken
          if frame.next != frame.guess, types.overlaps(rawTypes) { break }
          frame.next &+= 1
        }
        guard frame.next < branches.count else { break }
        (frame.current, frame.next) = (frame.next, frame.next &+ 1)
      }
      isFirst = false
      dataPaths.way = frame.way
      draft.blemishes = frame.blemishes
      stack.lastFound = MatchCount()
      let depth = stack.unions.count
      outcome = try enter(frame.node, branches[frame.current], frame.setting)
      if outcome == .pending {
        stack.unions[depth &- 1] = frame
        return .pending
      }
    }
    stack.unions.count &-= 1
    stack.tasks.count &-= 1
    outcome = try conclude(frame)
    guard !stack.unions.isEmpty, !tape.isDerived(frame.node) else { return outcome }
    let winner = outcome == .written || outcome == .dropped ? frame.best?.branch : nil
    let decision = UnionMemo.Decision(winner: winner, isRuledOut: frame.isRuledOut, failure: failure)
    try memo.offer(decision, frame.node, frame.shape, frame.setting, isWanted: budget.isStrained)
    return outcome
  }

  /// Keeps or undoes the branch that has just ended. True if no other needs trying.
  private mutating func weigh(_ last: Outcome, _ frame: inout UnionFrame) throws(Fault) -> Bool {
    let union = frame.shape.pointee.union.unsafelyUnwrapped
    let branch = union.pointee.branches[frame.current]
    var outcome = last
    if outcome == .ruledOut { frame.hasRuledOut = true }
    if outcome == .failed, !frame.setting.contains(.wrapped) {
      outcome = try recover(frame.node, branch, from: frame.bestEnd, isLossy: false)
      stack.lastFound = MatchCount()
    }
    if outcome == .failed {
      if branch.pointee.wanted.overlaps(frame.types) {
        frame.fitting.add(failure)
      } else if failure.complaint != .type || failure.node != frame.node {
        frame.strained.add(failure)
      }
    }
    var isSettled = false
    if outcome == .written || outcome == .dropped {
      frame.passCount += 1
      let result = Trial(
        branch: frame.current, found: stack.lastFound,
        isClean: draft.blemishes.isClean(since: frame.blemishes), blemishes: draft.blemishes, outcome: outcome
      )
      if frame.best.map({ result.rank > $0.rank }) ?? true {
        draft.remove(from: frame.start, to: frame.bestEnd)
        frame.best = result
        frame.bestEnd = draft.mark
      }
      if frame.shape.pointee.isStrict {
        isSettled = union.pointee.rivals.isEmpty || frame.passCount > 1
      } else {
        isSettled =
          frame.current == frame.guess
          || (result.isClean && !result.found.mayGrow && result.found.own >= mostMembers(of: frame.node))
      }
    }
    draft.undo(to: frame.bestEnd)
    return isSettled
  }

  /// How many members a branch could find in the value. A string may hold an object.
  private func mostMembers(of node: Int) -> Int {
    switch tape.kind(node) {
    case .object: tape.children(node).count
    case .string: tape.text(node).contains { $0 == ascii("{") || $0 == .backslash } ? .max : 0
    default: 0
    }
  }

  private mutating func conclude(_ frame: UnionFrame) throws(Fault) -> Outcome {
    let (shape, node) = (frame.shape, frame.node)
    draft.blemishes = frame.blemishes
    guard let best = frame.best else {
      let blame = frame.fitting.count > 0 ? frame.fitting : frame.strained
      guard blame.count == 1 else {
        let outcome = fail(.noBranch, node, shape)
        return frame.isRuledOut && frame.isBranch ? .ruledOut : outcome
      }
      failure = blame.failure
      return .failed
    }
    let rivals = shape.pointee.union.unsafelyUnwrapped.pointee.rivals
    if shape.pointee.isStrict {
      if frame.passCount > 1 { return fail(.severalBranches, node, shape) }
    } else if !rivals.isEmpty, best.outcome == .written {
      let mark = tape.mark
      defer { tape.truncate(to: mark) }
      let result = try tape.derive(json: draft.output.bytes.from(frame.start.output), .unlimited, from: node)
      for index in rivals.indices
      where index != best.branch && rivals[index].pointee.taken.overlaps(Types(tape.kind(result))) {
        if try fits(result, rivals[index]) { return fail(.severalBranches, node, shape) }
      }
    }
    stack.lastFound = best.found
    draft.blemishes = best.blemishes
    return best.outcome
  }
}
