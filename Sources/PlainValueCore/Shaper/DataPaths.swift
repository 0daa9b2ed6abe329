/// Follows `keepKeys` down the tape.
struct DataPaths: ~Copyable {
  /// How a value is reached from its container.
  enum Way: BitwiseCopyable {
    case key(UInt32)
    /// A key that is on no tape, as the input spells it.
    case token(Bytes)
    case index(UInt32)
    /// It was wrapped, so in the input it stands where its array does.
    case none
  }

  /// The way to the value that is entered next.
  var way = Way.index(0)
  private(set) var isInUse = false
  private var matcher = PathMatcher()
  private var cleaner = Cleaner()
  private var index = Buffer<UInt8>()
  private var stepsFromList = Buffer<PathMatcher.Glob>()

  @inline(__always) mutating func begin(_ patterns: Table<PathMatcher.Glob>) throws(Fault) {
    isInUse = !patterns.isEmpty
    if isInUse { try matcher.begin(patterns) }
  }

  /// Begins again, for a top value that is the list of the records which a `*` in `root` found. A pattern whose
  /// first step is a name starts at each record, as it does in a stream.
  mutating func begin(atListOfRecords patterns: Table<PathMatcher.Glob>) throws(Fault) {
    stepsFromList.removeAll()
    var isFirst = true
    for step in patterns {
      if isFirst, case .name(let name) = step, Pointer.index(name) == nil { try stepsFromList.append(.one) }
      try stepsFromList.append(step)
      if case .end = step { isFirst = true } else { isFirst = false }
    }
    try begin(stepsFromList.all)
  }

  /// Returns whether the keys of the container that is entered are data.
  mutating func enter(in tape: borrowing Tape) throws(Fault) -> Bool {
    switch way {
    case _ where matcher.isAtTop: try matcher.enterTop()
    case .none: try matcher.enterSame()
    case _ where !matcher.expectsName: try matcher.enter(alikeForm: nil)
    case .token(let text): try enter(key: StringToken(bytes: text, traits: .encoded))
    case .index(let position): try enter(index: Int(position))
    case .key(let key): try enter(key: tape.kind(Int(key)) == .string ? tape.string(Int(key)) : nil)
    }
    return matcher.isMatch
  }

  /// Goes along with a tour to its next value, and tells whether that is a container whose keys are data.
  @inline(never) mutating func next(of tour: inout Tour, in tape: borrowing Tape) throws(Fault) -> (
    node: Int, keysAreData: Bool
  )? {
    while let stop = try tour.next(in: tape) {
      guard case .value(let node) = stop else {
        if isInUse { leave() }
        continue
      }
      guard isInUse, tape.isContainer(node) else { return (node, false) }
      if let index = tour.index { way = tour.key.map { .key(UInt32($0)) } ?? .index(index) }
      return (node, try enter(in: tape))
    }
    return nil
  }

  private mutating func enter(index position: Int) throws(Fault) {
    index.removeAll()
    try index.append(integer: position)
    try matcher.enter(alikeForm: index.bytes)
  }

  /// A collected list has no key in the input.
  private mutating func enter(key: StringToken?) throws(Fault) {
    guard let key else { return try matcher.enter(alikeForm: "") }
    try matcher.enter(alikeForm: cleaner.alikeForm(of: cleaner.decode(key)))
  }

  mutating func leave() { matcher.leave() }
}
