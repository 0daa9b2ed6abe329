// pattern ─▶ RegexCompiler ─▶ instructions ─┬─▶ RegexScratch   any program; finds where it matches
//                                           └─▶ BitAutomaton   small programs; finds whether

enum RegexCompilation {
  case compiled(Regex)
  /// What is wrong with the pattern, in the user's terms.
  case refused(StaticString)
}

/// An ECMA-262 pattern with the `u` flag. It never changes, so threads may share it.
/// A search takes at most `size` steps, twice over, for each code point of the text.
struct Regex: BitwiseCopyable {
  /// Counted repeats are written out, so this also bounds them.
  static var maximumSize: Int { 150_000 }
  static var maximumDepth: Int { 200 }

  let instructions: Table<RegexInstruction>
  let sets: Table<ScalarSet>
  /// Whether a match can start only where the text does.
  private(set) var isAnchored = false
  private var automaton: UnsafeMutablePointer<BitAutomaton>?

  var size: Int { instructions.count }

  static func compile(_ pattern: Bytes, in arena: inout Arena) throws(Fault) -> RegexCompilation {
    var compiler = RegexCompiler(pattern)
    do {
      try compiler.run(in: &arena)
    } catch {
      guard let reason = compiler.reader.refusal else { throw error }
      return .refused(reason)
    }
    var regex = Regex(
      instructions: try arena.copy(compiler.code.all), sets: try arena.copy(compiler.sets.all))
    var scratch = RegexScratch()
    regex.isAnchored = try !regex.startsPastTheStart(scratch: &scratch)
    if let automaton = try BitAutomaton(regex, scratch: &scratch, in: &arena) {
      regex.automaton = try arena.store(automaton)
    }
    return .compiled(regex)
  }

  private init(instructions: Table<RegexInstruction>, sets: Table<ScalarSet>) {
    self.instructions = instructions
    self.sets = sets
  }

  private func startsPastTheStart(scratch: inout RegexScratch) throws(Fault) -> Bool {
    if try !scratch.stops(from: 0, in: self, at: TextPlace(isEnd: true)).isEmpty { return true }
    return try !scratch.stops(from: 0, in: self, at: TextPlace(isEnd: true, isWordEdge: true)).isEmpty
  }

  /// Whether the pattern matches anywhere in the text.
  func matches(_ text: Bytes, scratch: inout RegexScratch) throws(Fault) -> Bool {
    if let automaton { return automaton.pointee.matches(text, of: self) }
    return try scratch.search(text, for: self, anyMatchWillDo: true) != nil
  }

  /// The first group of the leftmost match if it took part, else the match, as a slice of `text`.
  func extract(from text: Bytes, scratch: inout RegexScratch) throws(Fault) -> Bytes? {
    try scratch.search(text, for: self, anyMatchWillDo: false)
  }

  @inline(__always) func accepts(_ scalar: UInt32, at index: Int) -> Bool {
    let instruction = instructions[index]
    if instruction.operation == .set { return sets[Int(instruction.operand)].contains(scalar) }
    return instruction.operation == .scalar && UInt32(truncatingIfNeeded: instruction.operand) == scalar
  }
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
