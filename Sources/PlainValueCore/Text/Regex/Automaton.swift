// ^a+b         other     a        b        end
// start        noMatch   after a  noMatch  noMatch
// after a      noMatch   after a  after b  noMatch
// after b      match     match    match    match

/// A program as a table of states, so that a character costs one look-up. The table is bounded, and so is
/// the time that it takes to build: where it stops, and at a lookaround, its answer is `unknown`.
struct Automaton: BitwiseCopyable {
  enum Answer: UInt16, BitwiseCopyable { case noMatch, match, unknown }

  /// A cell holds an answer, or where the next state's row starts. The rows start past the answers.
  fileprivate static var firstRow: Int { 3 }

  private let alphabet: Alphabet?
  private var cells = Table<UInt16>.empty

  init(_ program: RegexProgram, scratch: inout RegexScratch, in arena: inout Arena) throws(Fault) {
    alphabet = try Alphabet(of: program, in: &arena)
    guard let alphabet else { return }
    var builder = try AutomatonBuilder(program, alphabet)
    try builder.run(scratch: &scratch)
    cells = try arena.copy(builder.cells.all)
  }

  @inline(__always) func answer(for text: Bytes) -> Answer {
    guard let alphabet else { return .unknown }
    let table = cells.baseAddress.unsafelyUnwrapped
    var row = Self.firstRow
    var offset = 0
    while offset < text.count {
      let byte = text[offset]
      let column: Int
      if _fastPath(byte < 0x80) {
        column = alphabet[ascii: byte]
        offset &+= 1
      } else {
        let (scalar, length) = text.scalar(at: offset)
        column = alphabet[beyondASCII: scalar]
        offset &+= length
      }
      row = Int((table + column)[row])
      if _slowPath(row < Self.firstRow) { return Answer(rawValue: UInt16(row)) ?? .unknown }
    }
    return Answer(rawValue: table[row &+ alphabet.count]) ?? .unknown
  }
}

/// Finds the states, nearest to the start first. A state is the set of instructions at which threads
/// resume, and what the character before it was.
private struct AutomatonBuilder: ~Copyable {
  private static var mostCells: Int { 8192 }
  private static var mostWork: Int { 40_000 }

  /// These lead a state's list of instructions.
  private static var atStart: UInt32 { 0 }
  private static var afterWordCharacter: UInt32 { 1 }
  private static var afterOther: UInt32 { 2 }

  private let program: RegexProgram
  private let alphabet: Alphabet
  private let samples: Buffer<Int>
  private let asksForWords: Bool
  private(set) var cells = Buffer<UInt16>()
  private var states = TextIndex()
  private var storage = Arena()
  private var stops = Buffer<UInt32>()
  private var successor = Buffer<UInt32>()
  private var work = 0

  init(_ program: RegexProgram, _ alphabet: Alphabet) throws(Fault) {
    self.samples = try alphabet.samples()
    self.program = program
    self.alphabet = alphabet
    asksForWords = program.instructions.contains { $0.operation == .wordEdge || $0.operation == .notWordEdge }
  }

  mutating func run(scratch: inout RegexScratch) throws(Fault) {
    try cells.append(repeating: 0, count: Automaton.firstRow)
    try successor.append(Self.atStart)
    try successor.append(UInt32(program.entry))
    _ = try rowOfSuccessor()
    var number = 0
    while number < states.count {
      let row = cells.count
      try cells.append(repeating: Automaton.Answer.unknown.rawValue, count: alphabet.count + 1)
      if work < Self.mostWork { try fill(row, from: states.texts[number], scratch: &scratch) }
      number += 1
    }
  }

  private mutating func fill(_ row: Int, from state: Bytes, scratch: inout RegexScratch) throws(Fault) {
    let words = UnsafeMutableRawPointer(mutating: state.base).assumingMemoryBound(to: UInt32.self)
    let threads = Table(start: words + 1, count: state.count / 4 - 1)
    let isAfterWord = words[0] == Self.afterWordCharacter
    var place = TextPlace(isStart: words[0] == Self.atStart, isEnd: true, isWordEdge: isAfterWord)
    cells[row + alphabet.count] = try (findStops(of: threads, at: place, &scratch) ?? .noMatch).rawValue
    place.isEnd = false
    for round in 0..<(asksForWords ? 2 : 1) {
      let isBeforeWord = round == 1
      place.isWordEdge = isAfterWord != isBeforeWord
      let answer = try findStops(of: threads, at: place, &scratch)
      for column in samples.indices where work < Self.mostWork {
        let isWord =
          asksForWords && alphabet.passes(samples[column], RegexInstruction(.wordEdge), of: program)
        guard isWord == isBeforeWord else { continue }
        if let answer {
          cells[row + column] = answer.rawValue
        } else {
          let next = try step(over: samples[column], isWord: isWord)
          cells[row + column] = next
        }
      }
    }
  }

  /// Sets `stops` to where the threads wait for a character, unless the answer needs no more text.
  private mutating func findStops(
    of threads: Table<UInt32>, at place: TextPlace, _ scratch: inout RegexScratch
  )
    throws(Fault) -> Automaton.Answer?
  {
    stops.removeAll()
    for thread in try scratch.stops(from: threads, in: program, at: place) {
      try stops.append(UInt32(truncatingIfNeeded: thread.index))
    }
    work += scratch.stepsTaken
    if scratch.hasMetLookaround { return .unknown }
    stops.all.heapSort(by: <)
    return !stops.isEmpty && stops.last == program.instructions.count - 1 ? .match : nil
  }

  private mutating func step(over sample: Int, isWord: Bool) throws(Fault) -> UInt16 {
    successor.removeAll()
    try successor.append(isWord ? Self.afterWordCharacter : Self.afterOther)
    if !program.isAnchored { try successor.append(UInt32(program.entry)) }
    for stop in stops.all where alphabet.passes(sample, program.instructions[Int(stop)], of: program) {
      try successor.append(stop + 1)
    }
    work += stops.count + 1
    return successor.count == 1 ? Automaton.Answer.noMatch.rawValue : try rowOfSuccessor()
  }

  private mutating func rowOfSuccessor() throws(Fault) -> UInt16 {
    let state = Bytes(
      UnsafeRawPointer(successor.base).assumingMemoryBound(to: UInt8.self), count: 4 * successor.count)
    let width = alphabet.count + 1
    let isFull = (states.count + 1) * width > Self.mostCells
    let number = isFull ? states.find(state) : try states.insert(state, copyingTo: &storage).number
    return number.map { UInt16(Automaton.firstRow + $0 * width) } ?? Automaton.Answer.unknown.rawValue
  }
}
