/// What assertions can ask about a place between two code points.
struct TextPlace {
  var offset = 0
  var isStart = false
  var isEnd = false
  var isWordEdge = false
}

/// One way of matching, part of the way through.
struct RegexThread: BitwiseCopyable {
  var index: Int
  /// Whether it has begun an optional round since it last took text.
  fileprivate var isInEmptyRound = false
  fileprivate var matchStart = 0
  fileprivate var groupStart = 0
  /// Negative while the group has not taken part. Before `groupStart` if it was taken from right to left.
  fileprivate var groupEnd = -1
  /// The lookaround, passed at `groupStart`, in which the group is still to be found. Else negative.
  fileprivate var groupHolder: Int32 = -1
}

/// Runs all threads of a search in step (Pike's method), in the order in which backtracking would
/// try them. Of two that reach one state at one place, the later can add nothing, and ends: that
/// keeps the time linear.
struct RegexScratch: ~Copyable {
  private var current = Buffer<RegexThread>()
  private var next = Buffer<RegexThread>()
  private var forks = Buffer<RegexThread>()
  /// The last step in which each state was reached. A state is an instruction and `isInEmptyRound`.
  private var visits = Buffer<UInt64>()
  private var step: UInt64 = 0
  /// For each lookaround in turn, a bit for each offset in the text: whether its body matches there.
  private var marks = Buffer<UInt8>()
  /// The bytes of marks that one lookaround has. It is 0 when there is no text, and then all of them pass.
  private var marksPerLookaround = 0
  /// These two tell of the latest call of `stops`.
  private(set) var hasMetLookaround = false
  private(set) var stepsTaken = 0

  init() {}

  /// Gives back each buffer that holds more than `limit` bytes.
  mutating func removeAll(keepingAtMost limit: Int) {
    current.removeAll(keepingAtMost: limit)
    next.removeAll(keepingAtMost: limit)
    forks.removeAll(keepingAtMost: limit)
    visits.removeAll(keepingAtMost: limit)
    marks.removeAll(keepingAtMost: limit)
  }

  private enum Goal {
    case anyMatch, bestMatch
    /// Marks the end of every match, in the latest row of `marks`.
    case everyEnd
  }

  @inline(never) mutating func finds(_ regex: Regex.Parts, in text: Bytes) throws(Fault) -> Bool {
    try survey(regex.lookarounds, in: text)
    return try search(text, from: 0, by: regex.program, for: .anyMatch) != nil
  }

  /// The first group of the leftmost match if it took part, else the match.
  mutating func extract(_ regex: Regex.Parts, from text: Bytes) throws(Fault) -> Bytes? {
    try survey(regex.lookarounds, in: text)
    guard let match = try search(text, from: 0, by: regex.program, for: .bestMatch) else { return nil }
    var thread = match.thread
    while thread.groupHolder >= 0 {
      let probe = regex.lookarounds[Int(thread.groupHolder)].probe
      guard let inner = try search(text, from: thread.groupStart, by: probe, for: .bestMatch) else { break }
      thread = inner.thread
    }
    guard thread.groupEnd >= 0 else { return text.slice(match.thread.matchStart, match.end) }
    return text.slice(min(thread.groupStart, thread.groupEnd), max(thread.groupStart, thread.groupEnd))
  }

  private mutating func survey(_ lookarounds: Table<Lookaround>, in text: Bytes) throws(Fault) {
    marks.removeAll()
    marksPerLookaround = text.count / 8 + 1
    for lookaround in lookarounds {
      try marks.append(repeating: 0, count: marksPerLookaround)
      let start = lookaround.survey.isBackward ? text.count : 0
      _ = try search(text, from: start, by: lookaround.survey, for: .everyEnd)
    }
  }

  @inline(never) private mutating func search(
    _ text: Bytes, from start: Int, by program: RegexProgram, for goal: Goal
  ) throws(Fault) -> (thread: RegexThread, end: Int)? {
    try prepare(for: program)
    var found: (thread: RegexThread, end: Int)?
    var place = TextPlace(in: text, at: start)
    while true {
      if found == nil, place.offset == start || !program.isAnchored {
        try follow(RegexThread(index: program.entry, matchStart: place.offset), in: program, at: place)
      } else if next.isEmpty {
        return found
      }
      swap(&current, &next)
      beginStep()
      let offset = place.offset
      let isLast = program.isBackward ? place.isStart : place.isEnd
      let (scalar, length) =
        isLast ? (0, 0) : text.scalar(at: program.isBackward ? text.scalarStart(before: offset) : offset)
      place = TextPlace(in: text, at: program.isBackward ? offset &- length : offset &+ length)
      for var thread in current.all {
        if program.instructions[thread.index].operation == .match {
          if goal == .everyEnd {
            marks[marks.count &- marksPerLookaround &+ offset >> 3] |= 1 &<< (offset & 7)
            continue
          }
          found = (thread, offset)
          if goal == .anyMatch { return found }
          // Only the threads before this one can still better it.
          break
        }
        guard !isLast, program.accepts(scalar, at: thread.index) else { continue }
        thread.index &+= 1
        thread.isInEmptyRound = false
        try follow(thread, in: program, at: place)
      }
      if isLast { return found }
    }
  }

  /// The stops that these instructions lead to without taking text. Valid until the next call.
  @inline(never) mutating func stops(
    from indices: Table<UInt32>, in program: RegexProgram, at place: TextPlace
  )
    throws(Fault) -> Table<RegexThread>
  {
    try prepare(for: program)
    marksPerLookaround = 0
    hasMetLookaround = false
    stepsTaken = 0
    for index in indices { try follow(RegexThread(index: Int(index)), in: program, at: place) }
    return next.all
  }

  /// Whether a match might begin anywhere but at the start of the text.
  mutating func startsPastTheStart(_ program: RegexProgram) throws(Fault) -> Bool {
    var entry = Buffer<UInt32>()
    try entry.append(UInt32(program.entry))
    if try !stops(from: entry.all, in: program, at: TextPlace(isEnd: true)).isEmpty { return true }
    return try !stops(from: entry.all, in: program, at: TextPlace(isEnd: true, isWordEdge: true)).isEmpty
  }

  private mutating func prepare(for program: RegexProgram) throws(Fault) {
    let states = 2 * program.instructions.count
    if visits.count < states { try visits.append(repeating: 0, count: states - visits.count) }
    forks.removeAll()
    beginStep()
  }

  @inline(__always) private mutating func beginStep() {
    step &+= 1
    next.removeAll()
  }

  /// Adds to `next`, best first, each stop that the thread reaches before any other.
  @inline(__always) private mutating func follow(
    _ start: RegexThread, in program: RegexProgram, at place: TextPlace
  )
    throws(Fault)
  {
    var thread = start
    while true {
      if try advance(&thread, in: program, at: place) { continue }
      guard let fork = forks.popLast() else { return }
      thread = fork
    }
  }

  /// Runs one instruction, and says whether the thread goes on.
  @inline(__always) private mutating func advance(
    _ thread: inout RegexThread, in program: RegexProgram, at place: TextPlace
  ) throws(Fault) -> Bool {
    let instruction = program.instructions[thread.index]
    let state = 2 &* thread.index &+ (thread.isInEmptyRound && !instruction.isStop ? 1 : 0)
    if visits[state] == step { return false }
    visits[state] = step
    stepsTaken &+= 1
    let target = thread.index &+ Int(instruction.operand)
    if instruction.isStop {
      try next.append(thread)
      return false
    }
    thread.index &+= 1
    switch instruction.operation {
    case .scalar, .set, .match: break
    case .jump: thread.index = target
    case .forkPreferringNext:
      try forks.append(thread)
      forks.last.index = target
    case .forkPreferringJump:
      try forks.append(thread)
      thread.index = target
    case .textStart: return place.isStart
    case .textEnd: return place.isEnd
    case .wordEdge: return place.isWordEdge
    case .notWordEdge: return !place.isWordEdge
    case .openGroup: thread.groupStart = place.offset
    case .closeGroup: thread.groupEnd = place.offset
    case .forgetGroup:
      thread.groupEnd = -1
      thread.groupHolder = -1
    case .deferGroup:
      thread.groupStart = place.offset
      thread.groupHolder = instruction.operand
    case .lookaround, .negatedLookaround:
      hasMetLookaround = true
      if marksPerLookaround == 0 { return true }
      let byte = marks[Int(instruction.operand) &* marksPerLookaround &+ place.offset >> 3]
      return (byte &>> (place.offset & 7) & 1 == 1) == (instruction.operation == .lookaround)
    case .beginRound: thread.isInEmptyRound = true
    case .endRound: return !thread.isInEmptyRound
    }
    return true
  }
}

extension TextPlace {
  @inline(__always) fileprivate init(in text: Bytes, at offset: Int) {
    self.init(
      offset: offset, isStart: offset == 0, isEnd: offset == text.count,
      isWordEdge: text[orZero: offset &- 1].isWordCharacter != text[orZero: offset].isWordCharacter)
  }
}

extension UInt8 {
  /// What `\w` takes.
  @inline(__always) var isWordCharacter: Bool { isLetter || isDigit || self == ascii("_") }
}
