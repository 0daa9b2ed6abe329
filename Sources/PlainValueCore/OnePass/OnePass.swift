/// Writes a document as it is scanned, with no tape. `OnePassWriter` is its hot loop; this is what that keeps
/// in memory, and its slower work. What it cannot do it hands to the shaper: see `Fallback.swift`.
struct OnePass: ~Copyable {
  /// How often each way was taken, for tests that must know which ran.
  struct Counters {
    var onePass = 0
    var values = 0
    var rows = 0
    var documents = 0
  }

  let rules: Ref<Rules>
  /// Whether it meets MongoDB's wrappers. Firestore's are taken off before it starts.
  let readsWrappers: Bool
  /// Whether `keepKeys` has patterns to follow.
  let followsDataPaths: Bool
  /// It is the engine's, and is lent for one document.
  private var lentOutput = UnsafeMutablePointer<Buffer<UInt8>>.unset
  var shaper = ShaperFront()
  var keys: KeyBook
  var scalars = ScalarSteps()
  var unwrapper = Unwrapper()
  /// The input without Firestore's wrappers.
  var unwrapped = Buffer<UInt8>()
  var predictor = Predictor()
  var gapReader = GapReader()
  var sieve: Sieve
  var trials = Trials()
  var ledger: Ledger
  var splice = Splice()
  var flat = FlatScratch()
  var lifting = FlatWriter.Scratch()
  var rescue = Rescue()
  var counters = Counters()
  /// What became of the container that was taken last: it is to be entered under a shape, or was written.
  var taken: (shape: Shape.Reference?, length: Int) = (nil, 0)
  private(set) var input: Bytes = ""
  private(set) var outputLimit = 0
  private var levels = Buffer<Level>()
  private var contextsPerDepth = 0

  @_transparent init(rules: Ref<Rules>, hashKey: HashKey) {
    self.rules = rules
    readsWrappers = rules.wrappers == .mongodb
    followsDataPaths = !rules.keepKeys.isEmpty
    keys = KeyBook(rules: rules, hashKey: hashKey)
    sieve = Sieve(hashKey: hashKey)
    ledger = Ledger(rules: rules)
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    levels.removeAll(keepingAtMost: limit)
    keys.removeAll(keepingAtMost: limit)
    scalars.removeAll(keepingAtMost: limit)
    unwrapper.removeAll(keepingAtMost: limit)
    unwrapped.removeAll(keepingAtMost: limit)
    splice.removeAll(keepingAtMost: limit)
    trials.removeAll(keepingAtMost: limit)
    ledger.removeAll(keepingAtMost: limit)
    flat.removeAll(keepingAtMost: limit)
    lifting.removeAll(keepingAtMost: limit)
  }

  var output: Buffer<UInt8> {
    @_transparent unsafeAddress { UnsafePointer(lentOutput) }
    @_transparent nonmutating unsafeMutableAddress { lentOutput }
  }

  /// Starts a document, which `commit` or `undo` ends. `root` is the way from its top to the value to write.
  @inline(__always) mutating func begin(
    at root: Table<Bytes>, _ output: UnsafeMutablePointer<Buffer<UInt8>>,
    _ shaper: UnsafeMutablePointer<Shaper>, _ report: UnsafeMutablePointer<Report>,
    _ locator: UnsafeMutablePointer<Locator>
  ) throws(Fault) {
    if _slowPath(levels.isEmpty || keys.cache.isSpent || predictor.isSpent) { try restart() }
    top.begin(Level.Opening(.none, as: rules.schema.unsafelyUnwrapped.top, base: 0))
    lentOutput = output
    self.shaper.borrow(shaper, output)
    ledger.begin(at: root, report, locator)
  }

  /// Appends the clean value, and returns the length read. After a fault, only the tape can tell what is wrong.
  @inline(__always) mutating func write(_ input: Bytes, isWhole: Bool)
    throws(Fault) -> Int
  {
    ledger.root.isEmpty ? try writeValue(input, isWhole: isWhole) : try RootSeeker.write(input, &self)
  }

  /// Appends JSON that this has written once more, under the rules that respell. If either pass has anything to
  /// report, it needs the tape.
  @inline(never) mutating func respell(_ json: Bytes, as shape: Shape.Reference)
    throws(Fault)
  {
    guard !top.hasMark else { throw .needsTape }
    top.begin(Level.Opening(.none, as: shape, base: 0))
    ledger.hasNoPlaces = true
    _ = try writePlain(json, isWhole: true)
  }

  @inline(__always) mutating func commit() {
    ledger.commit()
    counters.onePass &+= 1
  }

  mutating func undo() { ledger.undo(top) }

  /// Writes the value that `input` starts with, which stands at the end of the root.
  @inline(__always) mutating func writeValue(_ input: Bytes, isWhole: Bool) throws(Fault) -> Int {
    guard _slowPath(rules.wrappers == .firestore) else { return try writePlain(input, isWhole: isWhole) }
    let length = try FirestoreUnwrapper.read(input, &self, isWhole: isWhole)
    ledger.hasNoPlaces = true
    _ = try writePlain(unwrapped.bytes, isWhole: true)
    return length
  }

  @inline(never) private mutating func writePlain(_ input: Bytes, isWhole: Bool) throws(Fault) -> Int {
    self.input = input
    // Output far larger than its input may be heading for the limit, which is then best met only once.
    let mostOutput = min(Int64(rules.limits.bytes), 1 << 20 + 16 * Int64(input.count))
    outputLimit = output.count.adding(clamped: Int(truncatingIfNeeded: mostOutput))
    shaper.begin(input, outputLimit: outputLimit)
    rescue.begin(input)
    keys.repeats.begin()
    trials.begin()
    flat.begin()
    if _slowPath(followsDataPaths) { try shaper.beginDataPaths() }
    var start = Bookmark(slot: Slot(level: top, key: top.key), position: input.base, isAfterValue: false)
    while true {
      do throws(Fault) {
        return try OnePassWriter.write(&self, from: start, isWhole: isWhole)
      } catch {
        start = try recover(from: error)
      }
    }
  }

  // MARK: Levels

  @_transparent var top: Level.Reference { Ref(levels.base) }
  @_transparent var levelCount: Int { levels.count }

  @inline(never) private mutating func restart() throws(Fault) {
    levels.removeAll()
    flat.forgetEntries()
    predictor.removeAll()
    let shapeCount = rules.schema.unsafelyUnwrapped.shapes.count
    contextsPerDepth = 4 * shapeCount
    try addLevels(8, under: keys.restart(shapeCount: shapeCount))
  }

  private mutating func addLevels(_ count: Int, under key: KeyBook.Entry) throws(Fault) {
    guard levels.count + 2 * count < Int(Int32.max) / contextsPerDepth else { throw .needsTape }
    try levels.reserve(extra: count)
    let nothing = Level.Opening(.none, as: keys.closedShape, base: 0)
    for _ in 0..<count { levels.appendUnchecked(Level(nothing, depth: levels.count, under: key)) }
  }

  /// Returns the first new level.
  @inline(never) mutating func addLevels() throws(Fault) -> Level.Reference {
    let count = levels.count
    try addLevels(16, under: top.key)
    return top.advanced(by: count)
  }

  @_transparent func opening(_ container: Container, as shape: Shape.Reference, depth: Int) -> Level.Opening {
    Level.Opening(container, as: shape, base: depth &* contextsPerDepth)
  }

  /// For what stands in the level.
  @inline(__always) func grammar(in level: Level.Reference) -> Grammar {
    rules.grammar.below(ledger.root.count &+ level.depth)
  }

  // MARK: Room in the output

  @inline(__always) mutating func moveEnd(to out: UnsafeMutablePointer<UInt8>) {
    output.count = out - output.base
  }

  @inline(__always) func checkSize() throws(Fault) {
    if _slowPath(output.count > outputLimit) { throw Fault(.outputBytes) }
  }

  @inline(__always) mutating func window(before position: UnsafePointer<UInt8>) throws(Fault) -> OutputWindow
  {
    try checkSize()
    return try OutputWindow(in: &output, for: Bytes(position, count: input.end - position))
  }

  @inline(never) mutating func write(
    _ text: Bytes, at out: UnsafeMutablePointer<UInt8>, before position: UnsafePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    try output.append(text)
    return try window(before: position)
  }
}
