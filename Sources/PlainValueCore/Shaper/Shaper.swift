// The shaper walks the tape and the schema together and writes compact JSON as it goes.
//
//   enter(value) ──scalar──▶ written | dropped | failed
//        └──container or union──▶ pushes a frame: pending
//   resume(frame, last child's outcome) ──▶ enters the next children, until one is pending or it ends
//
// Undoing is truncating `output` and `events`. Every item is followed by a comma, which the closing
// bracket overwrites.

struct Shaper: ~Copyable {
  enum Outcome: UInt8, BitwiseCopyable {
    case written, dropped, pending
    /// `failure` says why.
    case failed
    /// A union's branch failed on its tag.
    case ruledOut
  }

  /// What a value's surroundings tell it.
  struct Setting: OptionSet, BitwiseCopyable {
    let rawValue: UInt8
    @inline(__always) static var underEpochKey: Self { Self(rawValue: 1) }
    /// It is the only element of an array that coercion made.
    @inline(__always) static var wrapped: Self { Self(rawValue: 2) }
    @inline(__always) static var branch: Self { Self(rawValue: 4) }
    /// Nobody will ask why it failed, so it may fail at the first sign.
    @inline(__always) static var hurried: Self { Self(rawValue: 8) }
  }

  /// How a value is reached from its container, for `keepKeys`.
  enum Step: BitwiseCopyable {
    case key(UInt32)
    case index(UInt32)
    /// It was wrapped, so in the input it stands where its array does.
    case none
  }

  /// An array or object being written.
  struct Frame: BitwiseCopyable {
    var shape: Shape.Reference
    var node: Int
    var start: Int
    /// The next element's node, or the next member's index.
    var next: Int
    var end: Int
    var setting: Setting
    var index = 0
    var written = 0
    /// Where the child in progress starts, with its key, and the events before it.
    var childStart = 0
    var childEvents = 0
    /// Of the children that were written.
    var finds = MatchCount()
  }

  enum Task: UInt8, BitwiseCopyable { case array, object, union }

  let rules: UnsafePointer<Rules>
  var tape = Tape()
  var output = Buffer<UInt8>()
  var events = Buffer<Event>()
  var failure = Failure(complaint: .never, node: 0)

  var tasks = Buffer<Task>()
  var frames = Buffer<Frame>()
  var objects = Buffer<ObjectFrame>()
  var unions = Buffer<UnionFrame>()
  var binder: Binder
  var verdicts: UnionMemo
  var dataPaths = PathMatcher()
  var step = Step.index(0)
  /// Of the container that ended last.
  var lastFound = MatchCount()
  /// Counts coercions, recoveries and epochs, so that a union can prefer a branch with none.
  var blemishes = 0
  var workLeft = 0
  /// How many containers may be open here.
  var depthLimit = 0
  /// Whether the tape holds only a part of the document.
  var isPart = false
  var outputLimit = 0

  var cleaner = Cleaner()
  var regexScratch = RegexScratch()
  var writer = TapeWriter()
  var rewritten = Buffer<UInt8>()
  var coerced = Buffer<UInt8>()
  var fingerprints = Buffer<UInt8>()
  var offsets = Buffer<Int>()
  var remainders = Buffer<UInt32>()

  init(rules: UnsafePointer<Rules>, hashKey: HashKey) {
    self.rules = rules
    binder = Binder(hashKey: hashKey)
    verdicts = UnionMemo(hashKey: hashKey)
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    tape.removeAll(keepingAtMost: limit)
    events.removeAll(keepingAtMost: limit)
    tasks.removeAll(keepingAtMost: limit)
    frames.removeAll(keepingAtMost: limit)
    objects.removeAll(keepingAtMost: limit)
    unions.removeAll(keepingAtMost: limit)
    binder.removeAll(keepingAtMost: limit)
    cleaner.removeAll(keepingAtMost: limit)
    regexScratch.removeAll(keepingAtMost: limit)
    writer.removeAll(keepingAtMost: limit)
    rewritten.removeAll(keepingAtMost: limit)
    coerced.removeAll(keepingAtMost: limit)
    fingerprints.removeAll(keepingAtMost: limit)
    offsets.removeAll(keepingAtMost: limit)
  }

  @inline(__always) var schema: Schema { rules.pointee.schema.unsafelyUnwrapped }

  /// Shapes one value to its end. Only `fits` starts a second run inside this one.
  mutating func run(_ node: Int, _ shape: Shape.Reference, _ setting: Setting = []) throws(Fault)
    -> Outcome
  {
    let floor = tasks.count
    var outcome = try enter(node, shape, setting)
    while tasks.count > floor {
      switch tasks.last {
      case .object: outcome = try resumeObject(after: outcome)
      case .array: outcome = try resumeArray(after: outcome)
      case .union: outcome = try resumeUnion(after: outcome)
      }
    }
    return outcome
  }

  /// Whether a node satisfies a strict shape. This nests at most twice: a strict `oneOf` counts its
  /// branches instead of asking this, and a property name has no properties.
  mutating func fits(_ node: Int, _ shape: Shape.Reference) throws(Fault) -> Bool {
    let (start, limit, before) = (output.count, outputLimit, (failure, lastFound))
    outputLimit += start
    defer { (output.count, outputLimit, (failure, lastFound)) = (start, limit, before) }
    return try run(node, shape) == .written
  }

  /// Puts JSON that was written on the tape, to be looked at as a value, until the tape is truncated.
  mutating func reread(_ json: Bytes, from node: Int) throws(Fault) -> Int {
    try spend(1 + json.count / 4, at: node)
    return try tape.derive(json: json, .unlimited, from: node)
  }

  @_transparent mutating func enter(_ value: Int, _ shape: Shape.Reference, _ setting: Setting)
    throws(Fault) -> Outcome
  {
    if shape.pointee.copies(tape.nodes[value]), !setting.contains(.underEpochKey) {
      try copy(value)
      return .written
    }
    return try enterSlowly(tape.resolved(value), shape, setting)
  }

  /// Appends a node's text as it is spelled.
  @_transparent mutating func copy(_ node: Int) throws(Fault) {
    let text = tape.text(node)
    guard text.count <= ByteBlock.size, !tape.isDerived(node), tape.source.end - text.base >= ByteBlock.size
    else {
      workLeft &-= text.count / 32
      return try output.append(text)
    }
    try output.append(padded: text)
  }

  private mutating func enterSlowly(_ value: Int, _ given: Shape.Reference, _ setting: Setting) throws(Fault)
    -> Outcome
  {
    var (node, shape) = (value, given)
    try spend(1, at: node)
    if let union = shape.pointee.union {
      let sole = union.pointee.sole
      guard !sole.isEmpty, let branch = sole[Int(tape.kind(node).rawValue)] else {
        return try enterUnion(node, shape, setting)
      }
      shape = branch
    }
    if let refusal = shape.pointee.refusal { return fail(refusal, node, shape) }
    if shape.pointee.shortcut != .none, !setting.contains(.underEpochKey), try takeShortcut(node, shape) {
      return .written
    }
    if tape.kind(node) != .array, tape.kind(node) != .object {
      switch try shapeScalar(node, shape, setting) {
      case .ended(let outcome): return outcome
      case .became(let container): node = container
      case .needsWrapping(let element): return try enterWrapper(around: element, shape, setting)
      }
    }
    let kind = tape.kind(node)
    if shape.pointee.coerces, !shape.pointee.wanted.contains(Types(kind)) {
      if kind == .array, tape.next(node) == node + 1, shape.pointee.wanted.contains(.object) {
        try note(coerced: node)
        return try enterObject(tape.derive(.object, from: node), shape, setting)
      }
      if shape.pointee.wanted.contains(.array), !setting.contains(.wrapped) {
        return try enterWrapper(around: node, shape, setting)
      }
    }
    guard shape.pointee.types.contains(Types(kind)) else { return fail(.type, node, shape) }
    return kind == .array ? try enterArray(node, shape, setting) : try enterObject(node, shape, setting)
  }

  @inline(__always) mutating func spend(_ work: Int, at node: Int) throws(Fault) {
    workLeft &-= work
    if _slowPath(workLeft < 0) { throw fault(.work, at: node) }
  }

  @inline(__always) func checkOutputSize() throws(Fault) {
    if _slowPath(output.count > outputLimit) { throw Fault(.outputBytes) }
  }

  @inline(never) func fault(_ kind: Fault.Kind, at node: Int) -> Fault {
    Fault(kind, at: Int(tape.nodes[tape.origin(node)].start))
  }

  @inline(__always) mutating func fail(
    _ complaint: Complaint, _ node: Int, _ shape: Shape.Reference, detail: Int = 0
  ) -> Outcome {
    failure = Failure(
      complaint: complaint, detail: UInt16(truncatingIfNeeded: detail),
      node: UInt32(truncatingIfNeeded: node),
      subject: UInt32(truncatingIfNeeded: shape.pointee.id))
    return .failed
  }

  @inline(__always) mutating func note(coerced node: Int) throws(Fault) {
    blemishes &+= 1
    try events.append(Event(.coerced, node))
  }

  /// Replaces or drops a value that has just failed, if anything here recovers it.
  mutating func recover(
    _ node: Int, _ shape: Shape.Reference, valueStart: Int, eventCount: Int, isLossy: Bool
  ) throws(Fault) -> Outcome {
    let recovery = shape.pointee.onInvalid == .error && isLossy ? .drop : shape.pointee.onInvalid
    if recovery == .error { return .failed }
    try spend((output.count - valueStart) / 256, at: node)
    (output.count, events.count) = (valueStart, eventCount)
    blemishes &+= 1
    let action: Action = recovery == .drop ? .dropped : recovery == .null ? .nulled : .defaulted
    try events.append(Event(action, node, cause: failure))
    if recovery == .drop { return .dropped }
    try write(fallback: recovery == .null ? "null" : shape.pointee.fallback.unsafelyUnwrapped, at: node)
    return .written
  }

  mutating func write(fallback: Bytes, at node: Int) throws(Fault) {
    // Outside unions, what stays is bounded by the limit on the output, and whoever undoes the rest pays.
    if !unions.isEmpty { try spend(fallback.count / 256, at: node) }
    try output.append(fallback)
    try checkOutputSize()
  }
}

extension Shape {
  /// Whether the node is written just as it is spelled.
  @_transparent func copies(_ node: Node) -> Bool {
    node.kind.rawValue <= Kind.string.rawValue && !node.traits.contains(.respelled)
      && plain.isSuperset(of: node.isIntegerLiteral ? .integer : Types(node.kind))
  }
}

extension Buffer<UInt8> {
  /// `text` is followed by enough readable bytes to make whole blocks.
  @inline(__always) mutating func append(padded text: Bytes) throws(Fault) {
    guard text.count <= ByteBlock.size else { return try append(text) }
    try reserve(extra: ByteBlock.size)
    ByteBlock(loading: text.base).store(to: end)
    count &+= text.count
  }
}
