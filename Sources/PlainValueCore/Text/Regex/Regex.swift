// pattern ─▶ RegexCompiler ─▶ RegexProgram ─┬─▶ Automaton      a table that tells whether it matches
//                                           └─▶ RegexScratch   tells where, and whatever the table cannot

enum RegexCompilation {
  case compiled(Regex)
  /// What is wrong with the pattern, in the user's terms.
  case refused(StaticString)
}

/// An ECMA-262 pattern over code points. It never changes, so threads may share it.
/// A search takes a few steps for each instruction and each code point of the text, at most.
struct Regex: BitwiseCopyable {
  /// Counted repeats are written out, so this also bounds them.
  static var maximumSize: Int { 150_000 }
  static var maximumDepth: Int { 200 }
  /// Each costs a bit for each byte of the text.
  static var maximumLookarounds: Int { 200 }

  /// The pattern matches exactly if every automaton gives its wanted answer.
  struct Condition: BitwiseCopyable {
    let automaton: Automaton
    let wanted: Automaton.Answer
  }

  struct Parts: BitwiseCopyable {
    var program: RegexProgram
    /// Each comes after those that stand in it.
    var lookarounds = Table<Lookaround>.empty
    var conditions = Table<Condition>.empty
    /// Whether it extracts all of any text that it matches, so that no search need tell where.
    var extractsAll = false
  }

  private let stored: Ref<Parts>
  private var parts: Parts { @_transparent _read { yield stored.fields } }

  /// How many instructions it has.
  var size: Int {
    parts.lookarounds.reduce(parts.program.instructions.count) {
      $0 + $1.survey.instructions.count
    }
  }

  /// Whether the pattern matches anywhere in the text.
  @inline(never) func matches(_ text: Bytes, scratch: inout RegexScratch) throws(Fault) -> Bool {
    for condition in parts.conditions {
      let answer = condition.automaton.answer(for: text)
      if _slowPath(answer == .unknown) { return try scratch.finds(parts, in: text) }
      if answer != condition.wanted { return false }
    }
    return true
  }

  /// The first group of the leftmost match if it took part, else the match, as a slice of `text`.
  func extract(from text: Bytes, scratch: inout RegexScratch) throws(Fault) -> Bytes? {
    if parts.extractsAll { return try matches(text, scratch: &scratch) ? text : nil }
    return try scratch.extract(parts, from: text)
  }

  @_optimize(size) static func compile(_ pattern: Bytes, in arena: inout Arena) throws(Fault)
    -> RegexCompilation
  {
    var compiler = RegexCompiler(pattern, reversesLookarounds: false)
    var parts: Parts
    do {
      parts = Parts(program: try compiler.run(in: &arena))
    } catch {
      guard let reason = compiler.reader.refusal else { throw error }
      return .refused(reason)
    }
    if !compiler.lookarounds.isEmpty {
      var reversed = RegexCompiler(pattern, reversesLookarounds: true)
      _ = try reversed.run(in: &arena)
      var pairs = Buffer<Lookaround>()
      for index in compiler.lookarounds.indices {
        try pairs.append(Lookaround(survey: reversed.lookarounds[index], probe: compiler.lookarounds[index]))
      }
      parts.lookarounds = try arena.copy(pairs.all)
    }
    var scratch = RegexScratch()
    parts.program.isAnchored = try !scratch.startsPastTheStart(parts.program)
    parts.extractsAll = parts.program.isAnchored && compiler.takesTheRest
    parts.conditions = try conditions(of: parts, scratch: &scratch, in: &arena)
    return .compiled(Regex(stored: Ref(try arena.store(parts))))
  }

  /// `^(?=a)(?!b)c` asks three things of the start of the text, and each can have a table of its own.
  private static func conditions(of parts: Parts, scratch: inout RegexScratch, in arena: inout Arena)
    throws(Fault) -> Table<Condition>
  {
    var conditions = Buffer<Condition>()
    var rest = parts.program
    if rest.instructions[0].operation == .textStart {
      rest.entry = 1
      while case let next = rest.instructions[rest.entry],
        next.operation == .lookaround || next.operation == .negatedLookaround,
        case let probe = parts.lookarounds[Int(next.operand)].probe, !probe.isBackward
      {
        let automaton = try Automaton(probe, scratch: &scratch, in: &arena)
        let wanted: Automaton.Answer = next.operation == .lookaround ? .match : .noMatch
        try conditions.append(Condition(automaton: automaton, wanted: wanted))
        rest.entry += 1
      }
    }
    let automaton = try Automaton(rest, scratch: &scratch, in: &arena)
    try conditions.append(Condition(automaton: automaton, wanted: .match))
    return try arena.copy(conditions.all)
  }
}
