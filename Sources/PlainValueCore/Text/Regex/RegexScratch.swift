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
  fileprivate var owesText = false
  fileprivate var matchStart = 0
  fileprivate var groupStart = 0
  /// Negative while the group has not taken part.
  fileprivate var groupEnd = -1
}

/// Runs all threads of a search in step (Pike's method), in the order in which backtracking would
/// try them. Of two that reach one state at one place, the later can add nothing, and ends: that
/// keeps the time linear.
struct RegexScratch: ~Copyable {
  private var current = Buffer<RegexThread>()
  private var next = Buffer<RegexThread>()
  private var forks = Buffer<RegexThread>()
  /// The last step in which each state was reached. A state is an instruction and `owesText`.
  private var visits = Buffer<UInt64>()
  private var step: UInt64 = 0

  init() {}

  /// Gives back each buffer that holds more than `limit` bytes.
  mutating func removeAll(keepingAtMost limit: Int) {
    current.removeAll(keepingAtMost: limit)
    next.removeAll(keepingAtMost: limit)
    forks.removeAll(keepingAtMost: limit)
    visits.removeAll(keepingAtMost: limit)
  }

  /// The first group of the leftmost match if it took part, else the match.
  mutating func search(_ text: Bytes, for regex: Regex, anyMatchWillDo: Bool) throws(Fault) -> Bytes? {
    try prepare(for: regex)
    var found: Bytes?
    var place = TextPlace(in: text, at: 0)
    while true {
      if found == nil, place.isStart || !regex.isAnchored {
        try follow(RegexThread(index: 0, matchStart: place.offset), in: regex, at: place)
      } else if next.isEmpty {
        return found
      }
      swap(&current, &next)
      beginStep()
      let here = place
      let (scalar, length) = here.isEnd ? (0, 0) : text.scalar(at: here.offset)
      place = TextPlace(in: text, at: here.offset &+ length)
      for var thread in current.all {
        if regex.instructions[thread.index].operation == .match {
          let hasGroup = thread.groupEnd >= 0
          found =
            hasGroup
            ? text.slice(thread.groupStart, thread.groupEnd) : text.slice(thread.matchStart, here.offset)
          if anyMatchWillDo { return found }
          // Only the threads before this one can still better it.
          break
        }
        guard !here.isEnd, regex.accepts(scalar, at: thread.index) else { continue }
        thread.index &+= 1
        thread.owesText = false
        try follow(thread, in: regex, at: place)
      }
      if here.isEnd { return found }
    }
  }

  /// The stops that an instruction leads to without taking text. Valid until the next call.
  mutating func stops(from index: Int, in regex: Regex, at place: TextPlace) throws(Fault) -> Table<
    RegexThread
  > {
    try prepare(for: regex)
    try follow(RegexThread(index: index), in: regex, at: place)
    return next.all
  }

  private mutating func prepare(for regex: Regex) throws(Fault) {
    if visits.count < 2 * regex.size { try visits.append(repeating: 0, count: 2 * regex.size - visits.count) }
    forks.removeAll()
    beginStep()
  }

  @inline(__always) private mutating func beginStep() {
    step &+= 1
    next.removeAll()
  }

  /// Adds to `next`, best first, each stop that the thread reaches before any other.
  @inline(__always) private mutating func follow(_ start: RegexThread, in regex: Regex, at place: TextPlace)
    throws(Fault)
  {
    var thread = start
    while true {
      if try advance(&thread, in: regex, at: place) { continue }
      guard let fork = forks.popLast() else { return }
      thread = fork
    }
  }

  /// Runs one instruction, and says whether the thread goes on.
  @inline(__always) private mutating func advance(
    _ thread: inout RegexThread, in regex: Regex, at place: TextPlace
  ) throws(Fault) -> Bool {
    let instruction = regex.instructions[thread.index]
    let state = 2 &* thread.index &+ (thread.owesText && !instruction.isStop ? 1 : 0)
    if visits[state] == step { return false }
    visits[state] = step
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
    case .forgetGroup: thread.groupEnd = -1
    case .beginRound: thread.owesText = true
    case .endRound: return !thread.owesText
    }
    return true
  }
}

extension TextPlace {
  @inline(__always) fileprivate init(in text: Bytes, at offset: Int) {
    func isWord(_ byte: UInt8) -> Bool { byte.isLetter || byte.isDigit || byte == ascii("_") }
    self.init(
      offset: offset, isStart: offset == 0, isEnd: offset == text.count,
      isWordEdge: isWord(text[orZero: offset &- 1]) != isWord(text[orZero: offset]))
  }
}
