/// The instructions of a pattern, or of what stands in one of its lookarounds. The last is the match.
struct RegexProgram: BitwiseCopyable {
  let instructions: Table<RegexInstruction>
  var sets = Table<ScalarSet>.empty
  /// The instruction that a thread begins with.
  var entry = 0
  /// Whether it takes the text from right to left.
  var isBackward = false
  /// Whether a match can begin only where the search does.
  var isAnchored = false

  @inline(__always) func accepts(_ scalar: UInt32, at index: Int) -> Bool {
    let instruction = instructions[index]
    if instruction.operation == .set { return sets[Int(instruction.operand)].contains(scalar) }
    return instruction.operation == .scalar && UInt32(truncatingIfNeeded: instruction.operand) == scalar
  }
}

/// The body of `(?=…)`, `(?!…)`, `(?<=…)` or `(?<!…)`, compiled for each direction.
struct Lookaround: BitwiseCopyable {
  /// Runs against the direction of looking, so that one pass over the text finds every place where the
  /// body matches. That is what keeps the time linear.
  let survey: RegexProgram
  /// Runs from one place, in the direction of looking.
  let probe: RegexProgram
}

/// Jumps are relative, so that a run of instructions can be copied or moved as it is.
struct RegexInstruction: BitwiseCopyable {
  enum Operation: UInt8, BitwiseCopyable {
    /// The stops, where a thread waits for the next code point. The operand is one, or a set's index.
    case scalar, set, match
    case jump
    /// Go both on and to the operand; the name says which has priority.
    case forkPreferringNext, forkPreferringJump
    case textStart, textEnd, wordEdge, notWordEdge
    /// The operand is the index of a `Lookaround`.
    case lookaround, negatedLookaround
    /// Follows a lookaround that holds the first group, which is looked for only if this thread wins.
    case deferGroup
    /// Only the first group is tracked. Each round of a repeat around it forgets it.
    case openGroup, closeGroup, forgetGroup
    /// Around an optional round of a repeat, which fails if it takes no text.
    case beginRound, endRound
  }

  let operation: Operation
  let operand: Int32

  init(_ operation: Operation, _ operand: Int = 0) {
    self.operation = operation
    self.operand = Int32(truncatingIfNeeded: operand)
  }

  var isStop: Bool { operation.rawValue <= Operation.match.rawValue }
}
