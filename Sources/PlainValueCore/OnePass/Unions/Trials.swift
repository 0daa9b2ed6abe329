// Unions with no tag, in one pass. The sieve mostly leaves one leaf, and that is the result if it passes. Where it
// leaves more, and none changes anything, they are tried in turn: a container that fails is taken back, and
// entered again under the next. Whatever this cannot settle, the shaper does.

/// A container that is being written under one leaf of its union.
struct BranchTrial: BitwiseCopyable {
  let union: Shape.Reference
  let container: Container
  /// What each further try is charged, once there is one.
  var cost: Int?
  var untried: Choice.Mask
  var current = 0
  /// The leaf that has passed, while the others of a `oneOf` are still to fail.
  var winner: Int?
  var isContested: Bool

  var choice: Ref<Choice> { union.choice.unsafelyUnwrapped }
}

struct Trials: ~Copyable {
  /// Of the open containers that have the flag.
  fileprivate var open = Buffer<BranchTrial>()
  /// Whether the container that is opened next is on the last trial.
  var isStarting = false

  mutating func removeAll(keepingAtMost limit: Int) { open.removeAll(keepingAtMost: limit) }

  @inline(__always) mutating func begin() {
    open.removeAll()
    isStarting = false
  }

  mutating func end() { open.count -= 1 }

  var hasNextBranch: Bool {
    open.last.untried != 0 || (open.last.winner ?? open.last.current) != open.last.current
  }

  /// The shape of the next leaf, or of the winner once more. Nil, and the trial ends, if that has no route.
  fileprivate mutating func advance() -> Shape.Reference? {
    let trial = open.last
    open.last.current =
      trial.untried == 0 ? trial.winner.unsafelyUnwrapped : trial.untried.trailingZeroBitCount
    open.last.untried &= trial.untried &- 1
    let leaf = trial.choice.leaves[open.last.current].shape
    let shape = trial.container == .object ? leaf.route.object : leaf.route.array
    if shape == nil { end() } else { isStarting = true }
    return shape
  }
}

extension OnePass {
  /// The shape to enter a container under, if it is a union's and the writer can settle that.
  @inline(never) mutating func branch(forContainerAt cursor: Cursor, of union: Shape.Reference) throws(Fault)
    -> Shape.Reference?
  {
    guard let choice = union.choice, choice.changesNothing || !choice.isExclusive else { return nil }
    let container = Container(openedBy: cursor.byte)
    var alive = choice.fields.contenders(for: container == .object ? .object : .array)
    if container == .object, alive.nonzeroBitCount > 1 {
      alive = try sift(alive, of: union, forObjectAt: cursor)
    }
    if alive.nonzeroBitCount == 1 {
      let leaf = choice.leaves[alive.trailingZeroBitCount]
      if leaf.condition == nil, union.conditions.isEmpty {
        return container == .object ? leaf.shape.route.object : leaf.shape.route.array
      }
    } else {
      guard alive != 0, choice.changesNothing else { return nil }
      // Where only one leaf may pass, it does not matter that another would write something else.
      if choice.respellsNumbers, !choice.isExclusive {
        // A wrapper has its number in a string, where the search does not look.
        guard !readsWrappers, let length = try cursor.lengthIfNoWholeFraction(rules.grammar) else {
          return nil
        }
        try rescue.spend(bytes: length / 8)
      }
    }
    try trials.open.append(
      BranchTrial(union: union, container: container, untried: alive, isContested: alive.nonzeroBitCount > 1))
    return trials.advance()
  }

  /// Opens a container that has been taken back once more. Nil if it needs the shaper.
  mutating func enterNextBranch(at level: Level.Reference) throws(Fault) -> Bookmark? {
    let (container, position) = (level.container, level.position)
    if trials.open.last.cost == nil {
      let rest = Bytes(position, count: input.end - position)
      let length = try Cursor.reading(rest) { $0.lengthOfContainer(rules.grammar) }
      trials.open.last.cost = 16 + (length ?? rest.count) / 4
    }
    try rescue.spend(bytes: trials.open.last.cost.unsafelyUnwrapped)
    guard let shape = trials.advance() else { return nil }
    _ = try open(container, as: shape, in: level.slot, at: position, output.count)
    try output.append(position.pointee)
    return Bookmark(slot: Slot(level: level, key: level.key), position: position + 1, isAfterValue: false)
  }

  /// For a container that has passed its leaf.
  @inline(never) mutating func concludeTrial(of level: Level.Reference, spelledAs text: Bytes) throws(Fault) {
    let trial = trials.open.last
    if let condition = trial.choice.leaves[trial.current].condition,
      try !passes(level, spelledAs: text, judgedBy: condition)
    {
      throw fail(level)
    }
    if trial.choice.isExclusive, trial.isContested {
      // A leaf may have failed on a value that a repeated key overrules.
      guard trial.winner ?? trial.current == trial.current, !level.hasMark else { throw abandon(level) }
      trials.open.last.winner = trial.current
      if trial.untried != 0 { throw fail(level) }
    }
    if !trial.union.conditions.isEmpty, try !passes(level, spelledAs: text, judgedBy: trial.union) {
      throw abandon(level)
    }
    _ = level.take(.trial)
    trials.end()
  }
}

extension Cursor {
  /// Of a container; unless a number such as `1.0` stands in it, which one leaf might respell and another not.
  fileprivate func lengthIfNoWholeFraction(_ grammar: Grammar) throws(Fault) -> Int? {
    var (skipper, isFound) = (Skipper(allowsComments: grammar.isRelaxed), false)
    let length = try skipper.skip(from: self) { block, strings in
      (block.matching(ascii(".")) | block.matching(ascii("e")) | block.matching(ascii("E"))).bits & ~strings
        .inside
    } until: { (cursor, _) throws(Fault) in
      guard cursor.position[-1].isDigit else { return false }
      var first = cursor
      while first.position[-1].isDigit { first.advance(-1) }
      // The digits before an exponent may be a fraction's, which has been looked at.
      if first.position[-1] == ascii(".") { return false }
      isFound = (try? first.takeScalarOutOfLine(grammar)).flatMap { ExactDecimal($0.text)?.isInteger } ?? true
      return isFound
    }
    return isFound ? nil : length
  }
}
