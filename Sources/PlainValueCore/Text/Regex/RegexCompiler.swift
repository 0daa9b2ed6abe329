// a|b     fork L1; a; jump L2; L1: b; L2:
// a+      L1: a; fork L1
// a{1,3}  a; fork L1; a; fork L1; a; L1:

/// Turns a pattern into instructions in one pass. An atom's code is always the last written, so a
/// quantifier takes it back and writes it again in its own shape.
///
/// Code that takes the text from right to left has the terms of each branch in the opposite order. Each
/// term is turned round as it ends, and then the whole branch, which puts each term the right way again.
struct RegexCompiler: ~Copyable {
  /// The code from `start` to the end of what is written.
  private struct Atom {
    var start: Int
    var canBeEmpty: Bool
    var holdsFirstGroup = false
    var canRepeat = true
  }

  struct Group: BitwiseCopyable {
    var start: Int
    var kind = PatternReader.GroupKind.plain
    var isBackward = false
    var isFirst = false
    var holdsFirst = false
    var branchStart: Int
    /// The latest jump from the end of a branch. Until the group closes, its operand is the one before.
    var latestExit = -1
    var branchCanBeEmpty = true
    var earlierBranchCanBeEmpty = false
  }

  var reader: PatternReader
  /// The body of each lookaround, in the order in which they close.
  private(set) var lookarounds = Buffer<RegexProgram>()
  /// Whether those are compiled to run against the direction of looking.
  private let reversesLookarounds: Bool
  private let endsInDollar: Bool
  private var code = Buffer<RegexInstruction>()
  private var sets = Buffer<ScalarSet>()
  private var groups = Buffer<Group>()
  private var builder = ScalarSetBuilder()
  private var body = Buffer<RegexInstruction>()
  private var hasFirstGroup = false
  /// Whether every match ends where the text does, and has no group.
  private(set) var takesTheRest = false
  /// What `{0}` threw away and what went into lookarounds still counts against the limit, which thereby
  /// bounds the work too.
  private var discarded = 0

  init(_ pattern: Bytes, reversesLookarounds: Bool) {
    reader = PatternReader(pattern)
    endsInDollar = pattern.last == ascii("$")
    self.reversesLookarounds = reversesLookarounds
  }

  @_optimize(size) mutating func run(in arena: inout Arena) throws(Fault) -> RegexProgram {
    try groups.append(Group(start: 0, branchStart: 0))
    while !reader.isAtEnd {
      takesTheRest = false
      if reader.take("|") {
        try startBranch()
      } else if reader.take("(") {
        try openGroup()
      } else if let assertion = takeAssertion() {
        try emit(assertion)
        takesTheRest = endsInDollar && groups.last.latestExit < 0 && !hasFirstGroup
      } else {
        var atom = try takeAtom(in: &arena)
        if atom.canRepeat, let quantifier = try reader.quantifier() {
          try apply(quantifier, to: atom)
          if quantifier.least == 0 { atom.canBeEmpty = true }
        }
        turnRoundIfBackward(from: atom.start)
        if !atom.canBeEmpty { groups.last.branchCanBeEmpty = false }
        if atom.holdsFirstGroup { groups.last.holdsFirst = true }
      }
    }
    guard groups.count == 1 else { throw reader.refuse("a ( is never closed") }
    try reader.refuseBackreferences()
    _ = try closeGroup(in: &arena)
    try emit(.match)
    let allSets = try arena.copy(sets.all)
    for index in lookarounds.indices { lookarounds[index].sets = allSets }
    return RegexProgram(instructions: try arena.copy(code.all), sets: allSets)
  }

  private func turnRoundIfBackward(from start: Int) {
    var run = code.slice(from: start)
    if groups.last.isBackward { run.reverse() }
  }

  private mutating func emit(_ operation: RegexInstruction.Operation, _ operand: Int = 0) throws(Fault) {
    guard code.count + discarded < Regex.maximumSize else {
      throw reader.refuse("the pattern is too large: over 150,000 instructions with its repeats written out")
    }
    try code.append(RegexInstruction(operation, operand))
  }

  private mutating func takeAssertion() -> RegexInstruction.Operation? {
    if reader.take("^") { return .textStart }
    if reader.take("$") { return .textEnd }
    if reader.take("\\b") { return .wordEdge }
    return reader.take("\\B") ? .notWordEdge : nil
  }

  private mutating func takeAtom(in arena: inout Arena) throws(Fault) -> Atom {
    if reader.take(")") {
      guard groups.count > 1 else { throw reader.refuse("a ) closes no group") }
      return try closeGroup(in: &arena)
    }
    if try reader.quantifier() != nil { throw reader.refuse("a quantifier has nothing to repeat") }
    let atom = Atom(start: code.count, canBeEmpty: false)
    var isNegated = false
    if reader.take("[") {
      isNegated = reader.take("^")
      try reader.classItems(into: &builder)
    } else if reader.take(".") {
      try builder.add(.lineEnds, negated: true)
    } else {
      switch try reader.item(isInClass: false) {
      case .named(let named, let negated): try builder.add(named, negated: negated)
      case .scalar(let scalar):
        try emit(.scalar, Int(scalar))
        return atom
      }
    }
    try emit(.set, sets.count)
    try sets.append(builder.finish(negated: isNegated, in: &arena))
    return atom
  }

  // MARK: Groups

  private mutating func openGroup() throws(Fault) {
    guard groups.count <= Regex.maximumDepth else {
      throw reader.refuse("groups are nested more than 200 deep")
    }
    var group = Group(start: code.count, kind: try reader.groupOpening(), branchStart: code.count)
    group.isBackward = groups.last.isBackward
    if case .lookaround(let isBehind, _) = group.kind { group.isBackward = isBehind != reversesLookarounds }
    if case .capturing = group.kind, !hasFirstGroup {
      hasFirstGroup = true
      try emit(.openGroup)
      group.isFirst = true
      group.holdsFirst = true
      group.branchStart = code.count
    }
    try groups.append(group)
  }

  private mutating func startBranch() throws(Fault) {
    var group = groups.last
    turnRoundIfBackward(from: group.branchStart)
    try takeBody(from: group.branchStart)
    try emit(.forkPreferringNext, body.count + 2)
    try emitBody()
    try emit(.jump, group.latestExit)
    group.latestExit = code.count - 1
    group.branchStart = code.count
    if group.branchCanBeEmpty { group.earlierBranchCanBeEmpty = true }
    group.branchCanBeEmpty = true
    groups.last = group
  }

  private mutating func closeGroup(in arena: inout Arena) throws(Fault) -> Atom {
    let group = groups.last
    turnRoundIfBackward(from: group.branchStart)
    groups.count -= 1
    var exit = group.latestExit
    while exit >= 0 {
      let earlier = Int(code[exit].operand)
      code[exit] = RegexInstruction(.jump, code.count - exit)
      exit = earlier
    }
    if group.isFirst { try emit(.closeGroup) }
    if case .lookaround(let isBehind, let isNegated) = group.kind {
      try setAside(lookaround: group, isNegated: isNegated, in: &arena)
      return Atom(
        start: group.start, canBeEmpty: true, holdsFirstGroup: group.holdsFirst, canRepeat: !isBehind)
    }
    let canBeEmpty = group.branchCanBeEmpty || group.earlierBranchCanBeEmpty
    return Atom(start: group.start, canBeEmpty: canBeEmpty, holdsFirstGroup: group.holdsFirst)
  }

  /// Makes the group's code a program of its own, and leaves a question about it in its place.
  private mutating func setAside(lookaround group: Group, isNegated: Bool, in arena: inout Arena)
    throws(Fault)
  {
    let index = lookarounds.count
    guard index < Regex.maximumLookarounds else { throw reader.refuse("there are more than 200 lookarounds") }
    try emit(.match)
    let program = RegexProgram(
      instructions: try arena.copy(code.slice(from: group.start)), isBackward: group.isBackward,
      isAnchored: !reversesLookarounds)
    try lookarounds.append(program)
    discarded += program.instructions.count
    code.count = group.start
    try emit(isNegated ? .negatedLookaround : .lookaround, index)
    if group.holdsFirst, !isNegated { try emit(.deferGroup, index) }
  }

  // MARK: Repeats

  private mutating func takeBody(from start: Int) throws(Fault) {
    body.removeAll()
    try body.append(contentsOf: code.slice(from: start))
    code.count = start
  }

  private mutating func emitBody() throws(Fault) {
    for instruction in body.all { try emit(instruction.operation, Int(instruction.operand)) }
  }

  @_optimize(size) private mutating func apply(_ quantifier: PatternReader.Repeat, to atom: Atom)
    throws(Fault)
  {
    try takeBody(from: atom.start)
    if body.isEmpty { return }
    if quantifier.most == 0 { discarded += body.count }
    let skip: RegexInstruction.Operation = quantifier.isLazy ? .forkPreferringJump : .forkPreferringNext
    let again: RegexInstruction.Operation = quantifier.isLazy ? .forkPreferringNext : .forkPreferringJump

    var roundStart = code.count
    for _ in 0..<quantifier.least {
      roundStart = code.count
      try emitRound(of: atom, isOptional: false)
    }
    // A round that must take text is the same whether it is optional or not, so it can loop itself.
    if quantifier.most == nil, quantifier.least > 0, !atom.canBeEmpty {
      return try emit(again, roundStart - code.count)
    }

    let optionalStart = code.count
    let rounds = (quantifier.most ?? quantifier.least + 1) - quantifier.least
    var roundSize = 0
    for _ in 0..<rounds {
      roundStart = code.count
      try emit(skip)
      try emitRound(of: atom, isOptional: true)
      roundSize = code.count - roundStart
    }
    if quantifier.most == nil { try emit(again, optionalStart + 1 - code.count) }
    for round in 0..<rounds {
      let fork = optionalStart + round * roundSize
      code[fork] = RegexInstruction(skip, code.count - fork)
    }
  }

  private mutating func emitRound(of atom: Atom, isOptional: Bool) throws(Fault) {
    let mustTakeText = isOptional && atom.canBeEmpty
    if mustTakeText { try emit(.beginRound) }
    if atom.holdsFirstGroup { try emit(.forgetGroup) }
    try emitBody()
    if mustTakeText { try emit(.endRound) }
  }
}
