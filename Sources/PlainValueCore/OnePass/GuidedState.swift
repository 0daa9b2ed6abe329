/// What the guided path keeps in memory, and its slow work. See `GuidedWriter`.
struct GuidedState: ~Copyable {
  struct Meaning: BitwiseCopyable {
    /// The member's, or `unguided` if the shape does not say all that happens to its value.
    var shape: Shape.Reference
    var watchBit: UInt64
    var member: Member
  }

  typealias Entry = KeyCache<Meaning>.Entry
  /// As `DirectState.Prediction`.
  typealias Prediction = UnsafeMutablePointer<Guesses<Entry>>

  struct Frame: BitwiseCopyable {
    /// That of the key which the container is under.
    var prediction: Prediction
    var shape: Shape.Reference
    /// The shape of an array's elements, or of the top value.
    var items: Shape.Reference
    /// A bit for each watched property that an object has not had yet.
    var missing: UInt64 = 0
    var written: UInt32 = 0
    var dropped: UInt32 = 0
    var serial: UInt32 = 0
    var container = Container.none
    var newKeyCount: UInt8 = 0
  }

  /// Where a value stands: in which container, and, if that is an object, under which key.
  struct Slot {
    let frame: UnsafeMutablePointer<Frame>
    let key: Prediction

    @_transparent var entry: Entry {
      UnsafeMutableRawPointer(key).assumingMemoryBound(to: CachedKey<Meaning>.self)
    }
  }

  /// What holds for one call.
  struct Call {
    /// Its output is the one written to.
    let shaper: UnsafeMutablePointer<Shaper>
    let report: UnsafeMutablePointer<Report>
    let locator: UnsafeMutablePointer<Locator>
    /// The way from the document's top to the input.
    let root: Table<Bytes>
  }

  /// One is the top's. A container nested too deep to get one is handed over whole.
  @_transparent private static var frameCount: Int { 32 }

  let rules: UnsafePointer<Rules>
  var call: Call?
  var frames = Buffer<Frame>()
  var cache: KeyCache<Meaning>
  var row = Row()
  var tally = Tally()
  /// The length of the container that was handed over last.
  var handedLength = 0
  var path = Buffer<UInt8>()

  /// A stand-in for the key above the top value, and a shape that lets nothing through.
  private var topKey = Buffer<CachedKey<Meaning>>()
  private var blankShape = Buffer<Shape>()
  private(set) var input: Bytes = ""

  init(rules: UnsafePointer<Rules>, hashKey: HashKey) {
    self.rules = rules
    cache = KeyCache(hashKey: hashKey)
  }

  @_transparent var shaper: UnsafeMutablePointer<Shaper> { call.unsafelyUnwrapped.shaper }
  @_transparent var grammar: Grammar { rules.pointee.grammar.below(call.unsafelyUnwrapped.root.count) }
  @_transparent var unguided: Shape.Reference { blankShape.base }

  @inline(__always) mutating func begin(_ input: Bytes) throws(Fault) -> OutputWindow {
    if _slowPath(frames.isEmpty || cache.isSpent) { try prepare() }
    // Output far larger than its input may be heading for the limit, which is then best met only once.
    let mostOutput = min(rules.pointee.limits.bytes, 1 << 20 &+ 16 &* input.count)
    try shaper.pointee.beginParts(of: input, mostOutput: mostOutput)
    (self.input, row.frame, row.isSpoiled, tally) = (input, nil, false, Tally())
    return try room(before: input.base)
  }

  private mutating func prepare() throws(Fault) {
    let top = rules.pointee.schema.unsafelyUnwrapped.top
    if blankShape.isEmpty { try blankShape.append(Shape()) }
    topKey.removeAll()
    try topKey.append(
      CachedKey(Meaning(shape: top, watchBit: 0, member: Member(written: "", shape: top, role: .other))))
    cache.removeAll()
    guard frames.isEmpty else { return }
    try frames.append(
      repeating: Frame(prediction: topKey.base.prediction(), shape: top, items: top), count: Self.frameCount)
  }

  // MARK: Room in the output

  @inline(__always) func moveEnd(to out: UnsafeMutablePointer<UInt8>) {
    shaper.pointee.output.count = out - shaper.pointee.output.base
  }

  @inline(__always) func room(before position: UnsafePointer<UInt8>) throws(Fault) -> OutputWindow {
    try shaper.pointee.checkOutputSize()
    return try OutputWindow(in: &shaper.pointee.output, for: Bytes(position, count: input.end - position))
  }

  @inline(never) func write(
    _ text: Bytes, at out: UnsafeMutablePointer<UInt8>, before position: UnsafePointer<UInt8>
  )
    throws(Fault) -> OutputWindow
  {
    moveEnd(to: out)
    try shaper.pointee.output.append(text)
    return try room(before: position)
  }

  // MARK: Values

  @inline(__always) func endValue(in slot: Slot) throws(Fault) {
    try shaper.pointee.output.append(ascii(","))
    slot.frame.pointee.written &+= 1
  }

  @inline(never) mutating func write(
    _ token: StringToken, as given: Shape.Reference, in slot: Slot, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    var result = Shaper.ShortcutResult.missed
    if given.pointee.plain.contains(.string), !token.traits.contains(.damaged) {
      result = .kept
    } else if token.traits.isEmpty, let shape = given.pointee.guidance.string {
      result = try shaper.pointee.takeShortcut(token.content, shape)
    }
    switch result {
    case .missed: return try handOver(.string, token.bytes, token.traits, in: slot, at: out)
    case .kept: try shaper.pointee.output.append(token)
    case .coerced: tally.coerced &+= 1
    case .rewritten: break
    }
    try endValue(in: slot)
    return try room(before: token.bytes.end)
  }

  /// Writes the defaults of a container that is ending, and checks its size.
  @inline(never) mutating func complete(
    _ frame: UnsafeMutablePointer<Frame>, at out: UnsafeMutablePointer<UInt8>,
    before position: UnsafePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    let shape = frame.pointee.shape
    var missing = frame.pointee.missing
    while missing != 0 {
      let object = shape.pointee.object.unsafelyUnwrapped
      let property = object.pointee.properties[object.pointee.watched[missing.trailingZeroBitCount]]
      guard let fallback = property.shape.pointee.fallback, !row.isSpoiled else {
        try spoil(frame)
        break
      }
      try shaper.pointee.output.append(padded: property.written)
      try shaper.pointee.write(fallback: fallback, at: 0)
      try endValue(in: Slot(frame: frame, key: frame.pointee.prediction))
      tally.filled &+= 1
      missing &= missing &- 1
    }
    for check in shape.pointee.checks
    where check.types.contains(frame.pointee.container == .object ? .object : .array) {
      if case .size(let least, let most) = check.test, !(least...most).contains(Int(frame.pointee.written)) {
        try spoil(frame)
      }
    }
    return try room(before: position)
  }

  // MARK: Keys

  /// Objects of one shape and one depth never nest.
  @_transparent func context(of frame: UnsafeMutablePointer<Frame>) -> Int {
    frame.pointee.shape.pointee.id &* Self.frameCount &+ (frame - frames.base)
  }

  /// The key's entry, or nil if the row is spoiled.
  @inline(never) mutating func entry(for token: StringToken, in frame: UnsafeMutablePointer<Frame>)
    throws(Fault) -> Entry?
  {
    if row.isSpoiled { return nil }
    if let entry = cache.entry(for: token.bytes, in: context(of: frame)) { return entry }
    guard frame.pointee.newKeyCount < .max, cache.hasRoom(for: token.bytes), !token.traits.contains(.damaged)
    else {
      try spoil(frame)
      return nil
    }
    frame.pointee.newKeyCount += 1
    let member = try shaper.pointee.member(for: token, frame.pointee.shape, keysAreData: false)
    let meaning = Meaning(
      shape: member.isEpoch || member.role == .omitted ? unguided : member.shape,
      watchBit: member.watch < 0 ? 0 : 1 << member.watch, member: member)
    return try cache.insert(token.bytes, in: context(of: frame), written: member.written, meaning)
  }
}
