// ^a+b   stops: a b match   first: a   after a: a b   after b: match

/// A program with at most 64 stops and no `\b`, run with all its threads in one integer: a bit for
/// each stop. It cannot tell where a match lies, only whether there is one.
struct BitAutomaton: BitwiseCopyable {
  /// The instruction of each stop, in order, so the last is the match.
  private let stops: Table<Int>
  /// Where each stop leads once it has taken a code point, if more text follows.
  private let successors: Table<UInt64>
  /// The stops that take each ASCII character.
  private let takers: Table<UInt64>
  /// Where a match begins at the start of the text, and later.
  private var first: UInt64 = 0
  private var later: UInt64 = 0
  /// The stops that complete a match if they take the last code point.
  private var finishers: UInt64 = 0
  private var matchesEmptyText = false
  private var matchesAtEveryEnd = false

  init?(_ regex: Regex, scratch: inout RegexScratch, in arena: inout Arena) throws(Fault) {
    let code = regex.instructions
    let count = code.count { $0.isStop }
    let asksForWords = code.contains { $0.operation == .wordEdge || $0.operation == .notWordEdge }
    // The second bound keeps the work here small: each stop's successors take a walk of the program.
    guard count <= 64, code.count <= 512, !asksForWords else { return nil }

    let stops = try arena.table(repeating: 0, count: count)
    var known = 0
    for index in code.indices where code[index].isStop {
      stops[known] = index
      known += 1
    }
    func reached(from index: Int, at place: TextPlace) throws(Fault) -> UInt64 {
      var bits: UInt64 = 0
      for thread in try scratch.stops(from: index, in: regex, at: place) {
        bits |= 1 &<< (stops.firstIndex(of: thread.index) ?? 0)
      }
      return bits
    }

    self.stops = stops
    successors = try arena.table(repeating: 0, count: count)
    takers = try arena.table(repeating: 0, count: 128)
    let match: UInt64 = 1 &<< (count - 1)
    for stop in 0..<count - 1 {
      successors[stop] = try reached(from: stops[stop] + 1, at: TextPlace())
      if try reached(from: stops[stop] + 1, at: TextPlace(isEnd: true)) & match != 0 {
        finishers |= 1 &<< stop
      }
      for byte in 0..<128 where regex.accepts(UInt32(byte), at: stops[stop]) { takers[byte] |= 1 &<< stop }
    }
    first = try reached(from: 0, at: TextPlace(isStart: true))
    later = try reached(from: 0, at: TextPlace())
    matchesEmptyText = try reached(from: 0, at: TextPlace(isStart: true, isEnd: true)) & match != 0
    matchesAtEveryEnd = try reached(from: 0, at: TextPlace(isEnd: true)) & match != 0
  }

  func matches(_ text: Bytes, of regex: Regex) -> Bool {
    if text.isEmpty { return matchesEmptyText }
    if matchesAtEveryEnd { return true }
    let match: UInt64 = 1 &<< (stops.count &- 1)
    var live = first
    var offset = 0
    while live & match == 0 {
      let (scalar, length) = text.scalar(at: offset)
      var taken = length == 1 ? live & takers[Int(scalar)] : takers(of: scalar, among: live, in: regex)
      offset &+= length
      if offset == text.count { return taken & finishers != 0 }
      live = later
      while taken != 0 {
        live |= successors[taken.trailingZeroBitCount]
        taken &= taken &- 1
      }
      if live == 0 { return false }
    }
    return true
  }

  private func takers(of scalar: UInt32, among live: UInt64, in regex: Regex) -> UInt64 {
    var taken: UInt64 = 0
    var rest = live
    while rest != 0 {
      let stop = rest.trailingZeroBitCount
      if regex.accepts(scalar, at: stops[stop]) { taken |= 1 &<< stop }
      rest &= rest &- 1
    }
    return taken
  }
}
