/// Writes a document as it is scanned, with no tape. `OnePassWriter` is its hot loop; this is what that keeps
/// in memory, and its slower work. What it cannot do it hands to its shaper: see `Fallback.swift`.
struct OnePass: ~Copyable {
  /// How often each way was taken, for tests that must know which ran.
  struct Counters {
    var onePass = 0
    var values = 0
    var rows = 0
    var documents = 0
    /// Containers that were replayed, replays that failed, and what the predictor had no room to learn.
    var hits = 0
    var misses = 0
    var overflows = 0
  }

  let rules: Ref<Rules>
  private(set) var top = Shape.Reference.unset
  /// Whether the writer follows shapes, and so puts a comma after every value.
  let followsShapes: Bool
  let readsWrappers: Bool
  /// Its draft's output is the one that everyone writes to.
  var shaper: Shaper
  var levels = Buffer<Level>()
  /// The one that the hot loop is in, if it follows shapes.
  var innermost = Level.Reference.unset
  var keys: KeyBook
  var predictor = Predictor()
  var lesson = Lesson()
  var ledger: Ledger
  var flat = FlatScratch()
  var lifting = FlatWriter.Scratch()
  var allowance = Allowance()
  var counters = Counters()
  /// What became of the container that was taken last: it is to be entered under a shape, or was written.
  var taken: (shape: Shape.Reference?, length: Int) = (nil, 0)
  private(set) var input: Bytes = ""
  /// The way from the document's top to the input.
  private(set) var root = Table<Bytes>.empty

  @_transparent init(rules: Ref<Rules>, hashKey: HashKey) {
    self.rules = rules
    followsShapes = !rules.isUniform
    readsWrappers = rules.wrappers != .keep
    shaper = Shaper(rules: rules, hashKey: hashKey)
    keys = KeyBook(hashKey: hashKey)
    ledger = Ledger(rules: rules)
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    levels.removeAll(keepingAtMost: limit)
    keys.repeats.removeAll(keepingAtMost: limit)
    shaper.removeAll(keepingAtMost: limit)
    ledger.removeAll(keepingAtMost: limit)
    flat.removeAll(keepingAtMost: limit)
    lifting.removeAll(keepingAtMost: limit)
  }

  var output: Buffer<UInt8> {
    @inline(__always) _read { yield shaper.draft.output }
    @inline(__always) _modify { yield &shaper.draft.output }
  }

  /// Starts a document, which `commit` or `undo` ends.
  @inline(__always) mutating func begin(
    _ report: UnsafeMutablePointer<Report>, _ locator: UnsafeMutablePointer<Locator>
  )
    throws(Fault)
  {
    if _slowPath(levels.isEmpty || keys.cache.isSpent) { try restart() }
    levels[0].hasMark = false
    ledger.begin(report, locator)
  }

  /// Appends the clean value at `steps`, and returns the length read. After a fault, only the tape can tell
  /// what is wrong.
  @inline(__always) mutating func write(_ input: Bytes, at steps: Table<Bytes>, isWhole: Bool) throws(Fault)
    -> Int
  {
    root = steps
    return steps.isEmpty ? try writeValue(input, isWhole: isWhole) : try RootSeeker.write(input, &self)
  }

  @inline(__always) mutating func commit() {
    ledger.commit()
    counters.onePass &+= 1
  }

  mutating func undo() { ledger.undo(levels.base, depth: 0) }

  /// Writes the value that `input` starts with, which stands at the end of `root`.
  @inline(__always) mutating func writeValue(_ input: Bytes, isWhole: Bool) throws(Fault) -> Int {
    self.input = input
    keys.begin()
    predictor.begin(input)
    allowance = Allowance(for: input)
    // Output far larger than its input may be heading for the limit, which is then best met only once.
    let mostOutput = min(Int64(rules.limits.bytes), 1 << 20 + 16 * Int64(input.count))
    shaper.draft.limit = output.count.adding(clamped: Int(truncatingIfNeeded: mostOutput))
    if followsShapes {
      flat.begin()
      try shaper.dataPaths.begin(rules.keepKeys)
    }
    var slot = Slot(level: levels.base, key: levels[0].prediction)
    var position = input.base
    while true {
      do throws(Fault) {
        return followsShapes
          ? try Self.writeShaped(&self, from: slot, at: position, isWhole: isWhole)
          : try Self.writeUniform(&self, from: slot, at: position, isWhole: isWhole)
      } catch {
        if let resumption = lesson.resumption.take() {
          (slot, position) = resumption
        } else {
          (slot, position) = try handOverRow(after: error)
        }
      }
    }
  }

  @inline(never) private static func writeUniform(
    _ state: UnsafeMutablePointer<OnePass>, from slot: Slot, at position: UnsafePointer<UInt8>, isWhole: Bool
  ) throws(Fault) -> Int {
    try OnePassWriter<Uniform>.write(state, from: slot, at: position, isWhole: isWhole)
  }

  @inline(never) private static func writeShaped(
    _ state: UnsafeMutablePointer<OnePass>, from slot: Slot, at position: UnsafePointer<UInt8>, isWhole: Bool
  ) throws(Fault) -> Int {
    try OnePassWriter<Shaped>.write(state, from: slot, at: position, isWhole: isWhole)
  }

  // MARK: Levels

  @inline(never) private mutating func restart() throws(Fault) {
    levels.removeAll()
    flat.forgetEntries()
    predictor.removeAll()
    top = shaper.schema.top
    try addLevels(8, under: keys.restart(under: shaper.schema))
  }

  private mutating func addLevels(_ count: Int, under key: KeyBook.Prediction) throws(Fault) {
    try levels.append(repeating: Level(shape: top, under: key, at: input.base), count: count)
    for depth in levels.count - count..<levels.count { levels[depth].lane = UInt8(depth & 3) }
  }

  /// Returns the first new level.
  @inline(never) mutating func addLevels() throws(Fault) -> Level.Reference {
    let count = levels.count
    guard count + 32 < Int.max / keys.contextsPerDepth else { throw .needsTape }
    try addLevels(16, under: levels[0].prediction)
    return levels.base + count
  }

  /// For what stands in the level.
  @inline(__always) func grammar(in level: Level.Reference) -> Grammar {
    rules.grammar.below(root.count &+ (level - levels.base))
  }

  @inline(never) mutating func enterDataPaths(_ level: Level.Reference) throws(Fault) {
    aimDataPaths(at: level.slot)
    level.pointee.keysAreData = try shaper.dataPaths.enter(in: shaper.tape)
  }

  mutating func aimDataPaths(at slot: Slot) {
    shaper.dataPaths.way = slot.isMember ? .token(slot.entry.pointee.token) : .index(UInt32(slot.index))
  }

  // MARK: Room in the output

  @inline(__always) mutating func moveEnd(to out: UnsafeMutablePointer<UInt8>) {
    output.count = out - output.base
  }

  @inline(__always) mutating func window(before position: UnsafePointer<UInt8>) throws(Fault) -> OutputWindow
  {
    try shaper.draft.checkSize()
    return try OutputWindow(in: &shaper.draft.output, for: Bytes(position, count: input.end - position))
  }

  @inline(never) mutating func write(
    _ text: Bytes, at out: UnsafeMutablePointer<UInt8>, before position: UnsafePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    try output.append(text)
    return try window(before: position)
  }

  // MARK: Keys

  /// The entry for a key that was not foreseen.
  @inline(never) mutating func entry(for token: StringToken, in level: Level.Reference, isFirst: Bool)
    throws(Fault)
    -> KeyBook.Entry
  {
    if !level.pointee.skipsCache, let entry = keys.cache.entry(for: token.bytes, in: keys.context(of: level))
    {
      level.pointee.strangerCount = 0
      KeyBook.noteKnownKey(in: level)
      return entry
    }
    guard let meaning = try meaning(of: token, in: level),
      let entry = try keys.add(token, meaning, to: level, isFirst: isFirst)
    else { throw abandon(level) }
    return entry
  }

  /// Nil if the key makes its whole object the shaper's business.
  @inline(__always) mutating func meaning(of token: StringToken, in level: Level.Reference) throws(Fault)
    -> KeyBook.Meaning?
  {
    if token.traits.contains(.damaged) { return nil }
    let shape = level.pointee.shape
    let object = shape.object.unsafelyUnwrapped
    let member = try shaper.binder.careful.finder.member(
      for: token, shape, keysAreData: level.pointee.keysAreData)
    var meaning = KeyBook.Meaning(shape: member.shape, member: member)
    guard followsShapes else { return meaning }
    if !object.collectors.isEmpty, try !number(&meaning, token, object) { return nil }
    if object.propertyNames != nil, member.role != .omitted, meaning.place == nil,
      try !allows(key: member.written, in: object, at: token.bytes)
    {
      return nil
    }
    if (0..<Route.watchBitCount).contains(Int(member.watch)), meaning.place == nil {
      meaning.watchBit = 1 << member.watch
    }
    if member.isEpoch || member.role == .omitted || meaning.place != nil || member.isReported(under: shape) {
      meaning.shape = keys.closedShape.unsafelyUnwrapped
    }
    return meaning
  }
}
