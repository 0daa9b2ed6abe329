// classes: [ 128 for ASCII | for the range from starts[0] | for the range from starts[1] | … ]
// A range has one entry, or one for each general category if the pattern asks about those.

/// Sorts all code points into the few classes that a program can tell apart.
struct Alphabet: BitwiseCopyable {
  private let classes: Table<UInt8>
  private let starts: Table<UInt32>
  private let entriesPerRange: Int
  private(set) var count = 1

  /// An alphabet that would take more steps than this to work out is not worth its time.
  private static var mostWork: Int { 200_000 }

  /// Nil if there are too many classes.
  init?(of program: RegexProgram, in arena: inout Arena) throws(Fault) {
    let tests = try Self.distinctTests(of: program)
    var bounds = Buffer<UInt32>()
    try bounds.append(128)
    var asksForCategories = false
    for test in tests.all {
      if test.operation == .scalar {
        try bounds.appendBounds(UInt32(test.operand), UInt32(test.operand))
      } else if test.operation == .set {
        let set = program.sets[Int(test.operand)]
        for span in set.spans { try bounds.appendBounds(span.first, span.last) }
        if set.categories.bits != 0 { asksForCategories = true }
      }
    }
    bounds.keepDistinct { $0 }
    entriesPerRange = asksForCategories ? Int(GeneralCategory.cn.rawValue) + 1 : 1
    let entries = 128 + bounds.count * entriesPerRange
    guard tests.count <= Self.mostWork / entries else { return nil }
    starts = try arena.copy(bounds.all)
    classes = try arena.table(repeating: 0, count: entries)
    for test in tests.all {
      guard try split(by: test, of: program) else { return nil }
    }
  }

  private static func distinctTests(of program: RegexProgram) throws(Fault) -> Buffer<RegexInstruction> {
    func rank(_ test: RegexInstruction) -> UInt32 {
      UInt32(test.operand) << 8 | UInt32(test.operation.rawValue)
    }
    var tests = Buffer<RegexInstruction>()
    for instruction in program.instructions {
      switch instruction.operation {
      case .scalar, .set, .wordEdge, .notWordEdge:
        if tests.isEmpty || rank(tests.last) != rank(instruction) { try tests.append(instruction) }
      default: break
      }
    }
    tests.keepDistinct(by: rank)
    return tests
  }

  /// Parts each class into what passes the test and what does not. False if that makes too many.
  private mutating func split(by test: RegexInstruction, of program: RegexProgram) throws(Fault) -> Bool {
    var renumbered = Buffer<Int16>()
    try renumbered.append(repeating: -1, count: 2 * count)
    count = 0
    for entry in classes.indices {
      let half = 2 &* Int(classes[entry]) &+ (passes(entry, test, of: program) ? 1 : 0)
      if renumbered[half] < 0 {
        guard count < 256 else { return false }
        renumbered[half] = Int16(count)
        count += 1
      }
      classes[entry] = UInt8(truncatingIfNeeded: renumbered[half])
    }
    return true
  }

  /// Whether the code points of an entry pass a test. For `\b` and `\B`, whether they belong to words.
  @inline(__always) func passes(_ entry: Int, _ test: RegexInstruction, of program: RegexProgram) -> Bool {
    let scalar = entry < 128 ? UInt32(truncatingIfNeeded: entry) : starts[(entry - 128) / entriesPerRange]
    switch test.operation {
    case .scalar: return scalar == UInt32(truncatingIfNeeded: test.operand)
    case .set where entry < 128: return program.sets[Int(test.operand)].contains(scalar)
    case .set:
      return program.sets[Int(test.operand)].contains(scalar, category: (entry - 128) % entriesPerRange)
    default: return entry < 128 && UInt8(truncatingIfNeeded: entry).isWordCharacter
    }
  }

  /// One entry of each class, in the order of the classes.
  func samples() throws(Fault) -> Buffer<Int> {
    var samples = Buffer<Int>()
    for entry in classes.indices where classes[entry] == samples.count { try samples.append(entry) }
    return samples
  }

  @inline(__always) subscript(ascii byte: UInt8) -> Int { Int(classes[Int(byte)]) }

  subscript(beyondASCII scalar: UInt32) -> Int {
    var range = 0
    var candidates = starts.count
    while candidates > 1 {
      let half = candidates / 2
      if starts[range &+ half] <= scalar { range &+= half }
      candidates &-= half
    }
    let category = entriesPerRange > 1 ? Int(GeneralCategory(of: scalar).rawValue) : 0
    return Int(classes[128 &+ range &* entriesPerRange &+ category])
  }
}

extension Buffer<UInt32> {
  /// Notes the places past ASCII where a span starts and stops.
  fileprivate mutating func appendBounds(_ first: UInt32, _ last: UInt32) throws(Fault) {
    if first > 128 { try append(first) }
    if last >= 128 { try append(last + 1) }
  }
}

extension Buffer {
  /// Sorts, and keeps one element of each rank.
  fileprivate mutating func keepDistinct(by rank: (Element) -> UInt32) {
    all.heapSort { rank($0) < rank($1) }
    var kept = 0
    for element in all where kept == 0 || rank(self[kept - 1]) != rank(element) {
      self[kept] = element
      kept += 1
    }
    count = kept
  }
}
