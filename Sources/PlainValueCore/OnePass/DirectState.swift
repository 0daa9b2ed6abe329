/// What the direct path keeps in memory, and its slow work. See `DirectWriter`.
struct DirectState: ~Copyable {
  struct Meaning: BitwiseCopyable {
    var isEpoch = false
    /// The key's alike form, if `keepKeys` needs it.
    var alikeForm: Bytes = ""
  }

  typealias Entry = KeyCache<Meaning>.Entry
  /// Where the key that is expected next is kept: an entry's `next`, or, one further, its `child`.
  /// Outside an object's first key it is a `next`, so it also tells which key a value is under.
  typealias Prediction = UnsafeMutablePointer<Guesses<Entry>>

  struct Frame: BitwiseCopyable {
    var prediction: Prediction
    var serial: UInt32 = 0
    var container: Container
    var newKeyCount: UInt8 = 0
    var hasUncachedKeys = false
    var keysAreData = false
    /// How many uncached keys the object has had, up to two, if it has had no other.
    var strangerCount: UInt8 = 0

    /// An object that starts with two keys which a full cache lacks is taken to have no cached key.
    @inline(__always) var skipsCache: Bool { strangerCount == 2 }
  }

  /// What the rules make the writer stop and look at.
  struct Attention: OptionSet, BitwiseCopyable {
    let rawValue: UInt8
    @inline(__always) static var dates: Self { Self(rawValue: 1) }
    @inline(__always) static var strings: Self { Self(rawValue: 2) }
    @inline(__always) static var numbers: Self { Self(rawValue: 4) }
    @inline(__always) static var paths: Self { Self(rawValue: 8) }
  }

  private(set) var rules: UnsafePointer<Rules>
  private(set) var attention: Attention = []
  private var dates = DateRules()
  var output = Buffer<UInt8>()
  var frames = Buffer<Frame>()
  var cache: KeyCache<Meaning>
  var dataPaths = PathMatcher()
  /// The cache's context. Objects of one depth never nest.
  var objectDepth = 0

  /// Stand-ins for a key: above the top value, and for uncached keys that are and are not epochs.
  private var standIns = Buffer<CachedKey<Meaning>>()
  /// Where in the output the open objects' uncached keys are; each object's start with a 0.
  private var uncachedKeys = Buffer<UInt32>()
  private var uncachedTable = Buffer<UInt32>()
  private var uncachedMeaning = Meaning()
  private var alikeForms = Arena()
  private var cleaner = Cleaner()
  private var writtenKey = Buffer<UInt8>()
  private var alikeForm = Buffer<UInt8>()
  private var input: Bytes = ""
  private var outputStart = 0

  init(rules: UnsafePointer<Rules>, hashKey: HashKey) {
    self.rules = rules
    cache = KeyCache(hashKey: hashKey)
    let (values, hasEpochs) = (rules.pointee.values, !rules.pointee.epochKeys.isEmpty)
    dates = values.dates
    if values.rewritesDates { attention.insert(.dates) }
    if values.trims || values.nulls != nil || hasEpochs || !values.dates.formats.isEmpty {
      attention.insert(.strings)
    }
    if values.quotesBigIntegers || hasEpochs { attention.insert(.numbers) }
    if !rules.pointee.keepKeys.isEmpty { attention.insert(.paths) }
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    frames.removeAll(keepingAtMost: limit)
    uncachedKeys.removeAll(keepingAtMost: limit)
    uncachedTable.removeAll(keepingAtMost: limit)
    writtenKey.removeAll(keepingAtMost: limit)
    alikeForm.removeAll(keepingAtMost: limit)
    cleaner.removeAll(keepingAtMost: limit)
  }

  @inline(__always) mutating func begin(_ input: Bytes) throws(Fault) -> OutputWindow {
    if _slowPath(frames.isEmpty || cache.isSpent) { try prepare() }
    if attention.contains(.paths) { try dataPaths.begin(rules.pointee.keepKeys) }
    (self.input, outputStart, objectDepth) = (input, output.count, 0)
    uncachedKeys.removeAll()
    return try room(before: input.base)
  }

  private mutating func prepare() throws(Fault) {
    standIns.removeAll()
    try standIns.append(repeating: CachedKey(Meaning()), count: 3)
    standIns[2].meaning.isEpoch = true
    cache.removeAll()
    alikeForms.removeAll()
    if frames.isEmpty { _ = try addFrames() }
  }

  /// Returns the first new frame.
  @inline(never) mutating func addFrames() throws(Fault) -> UnsafeMutablePointer<Frame> {
    let count = frames.count
    try frames.append(repeating: Frame(prediction: firstPrediction, container: .none), count: 16)
    return frames.base + count
  }

  // MARK: Room in the output

  @inline(__always) mutating func moveEnd(to out: UnsafeMutablePointer<UInt8>) {
    output.count = out - output.base
  }

  @inline(__always) private mutating func room(before position: UnsafePointer<UInt8>) throws(Fault) -> OutputWindow {
    if output.count &- outputStart > rules.pointee.limits.bytes { throw .needsTape }
    return try OutputWindow(in: &output, for: Bytes(position, count: input.end - position))
  }

  @inline(never) mutating func write(
    _ text: Bytes, at out: UnsafeMutablePointer<UInt8>, before position: UnsafePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    try output.append(text)
    return try room(before: position)
  }

  // MARK: Values

  /// Writes a string that has no escapes and might be a date, after its opening quote at `out`.
  @inline(never) mutating func write(date text: Bytes, at out: UnsafeMutablePointer<UInt8>) throws(Fault)
    -> OutputWindow
  {
    moveEnd(to: out + 1)
    if try !dates.rewrite(text, to: &output) { try output.append(text) }
    try output.append(.quote)
    return try room(before: text.end + 1)
  }

  @inline(never) mutating func write(
    _ token: StringToken, under key: Prediction, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    try cleaner.write(token, isEpoch: Self.meaning(key).isEpoch, rules.pointee.values, to: &output)
    return try room(before: token.bytes.end)
  }

  @inline(never) mutating func write(
    number text: Bytes, under key: Prediction, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    if try !rules.pointee.values.rewrite(number: text, isEpoch: Self.meaning(key).isEpoch, to: &output) {
      try output.append(text)
    }
    return try room(before: text.end)
  }

  // MARK: Keys

  @inline(__always) private static func meaning(_ key: Prediction) -> Meaning {
    UnsafeRawPointer(key).assumingMemoryBound(to: CachedKey<Meaning>.self).pointee.meaning
  }

  @inline(__always) var firstPrediction: Prediction { standIns.base.prediction() }

  @inline(__always) var uncachedPrediction: Prediction {
    (standIns.base + (uncachedMeaning.isEpoch ? 2 : 1)).prediction()
  }

  /// The stand-ins for uncached keys serve every depth, so they must predict nothing.
  @inline(__always) func canLearn(_ prediction: Prediction) -> Bool {
    let distance = UnsafeRawPointer(prediction) - UnsafeRawPointer(standIns.base + 1)
    return UInt(bitPattern: distance) >= 2 * MemoryLayout<CachedKey<Meaning>>.stride
  }

  @inline(__always) private func context(of frame: UnsafeMutablePointer<Frame>) -> Int {
    objectDepth &* 2 &+ (frame.pointee.keysAreData ? 1 : 0)
  }

  @inline(never) mutating func enterPath(_ frame: UnsafeMutablePointer<Frame>) throws(Fault) {
    let key = frame.pointee.prediction
    switch (frame - 1).pointee.container {
    case .none: try dataPaths.enterTop()
    case .array: try dataPaths.enter(alikeForm: nil)
    case .object:
      try dataPaths.enter(alikeForm: canLearn(key) ? Self.meaning(key).alikeForm : alikeForm.bytes)
    }
    frame.pointee.keysAreData = dataPaths.isMatch
    // The same key can hold data in one place and not in another.
    if let first = key[1].first, first.pointee.context != context(of: frame) + 2 { key[1] = Guesses() }
  }

  /// The key's entry; or nil, with the key ready for `writeUncachedKey`.
  @inline(never) mutating func entry(for token: StringToken, in frame: UnsafeMutablePointer<Frame>)
    throws(Fault) -> Entry?
  {
    if !frame.pointee.skipsCache, let entry = cache.entry(for: token.bytes, in: context(of: frame)) {
      frame.pointee.strangerCount = 0
      return entry
    }
    if token.traits.contains(.damaged) { throw .needsTape }
    var meaning = Meaning()
    let key = try cleaner.decode(token)
    writtenKey.removeAll()
    let style = frame.pointee.keysAreData ? .keep : rules.pointee.keys
    try cleaner.write(key: key, isEncoded: token.traits.contains(.encoded), as: style, to: &writtenKey)
    meaning.isEpoch = try cleaner.isEpoch(key, rules.pointee.epochKeys)
    alikeForm.removeAll()
    if attention.contains(.paths) { try appendAlikeForm(of: key, to: &alikeForm) }
    // After one uncached key all new ones are, or a twin that is cached later would go unnoticed.
    guard !frame.pointee.hasUncachedKeys, frame.pointee.newKeyCount < .max, cache.hasRoom(for: token.bytes)
    else {
      uncachedMeaning = meaning
      return nil
    }
    frame.pointee.newKeyCount += 1
    if !alikeForm.isEmpty { meaning.alikeForm = try alikeForms.copy(alikeForm.bytes) }
    return try cache.insert(token.bytes, in: context(of: frame), written: writtenKey.bytes, meaning)
  }

  @inline(never) mutating func writeUncachedKey(
    in frame: UnsafeMutablePointer<Frame>, at out: UnsafeMutablePointer<UInt8>,
    before position: UnsafePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    if !frame.pointee.hasUncachedKeys { try uncachedKeys.append(0) }
    frame.pointee.hasUncachedKeys = true
    if !frame.pointee.skipsCache {
      let twin = cache.entry(written: writtenKey.bytes, in: context(of: frame))
      guard twin?.pointee.claim(for: frame.pointee.serial) != false else { throw .needsTape }
      if out[-1] == ascii("{") || frame.pointee.strangerCount > 0 { frame.pointee.strangerCount += 1 }
    }
    guard let place = UInt32(exactly: out - output.base - outputStart) else { throw .needsTape }
    try uncachedKeys.append(place)
    return try write(writtenKey.bytes, at: out, before: position)
  }

  /// Looks for a repeat among the uncached keys of the object that is ending. They are read back from
  /// the output, so a map with millions of keys costs ten bytes a key.
  @inline(never) mutating func checkUncachedKeys() throws(Fault) {
    let start = uncachedKeys.all.lastIndex(of: 0).unsafelyUnwrapped
    let places = uncachedKeys.slice(from: start + 1)
    defer { uncachedKeys.count = start }
    guard places.count > 1 else { return }
    let (text, size) = (
      UnsafePointer(output.base + outputStart), places.count * 3 / 2 + min(8 * places.count, 4096)
    )
    uncachedTable.removeAll()
    try uncachedTable.append(repeating: 0, count: size)
    for place in places {
      let first = text + Int(place)
      var length = 1
      while first[length] != .quote {
        // The output's slack makes a whole block readable.
        let block = ByteBlock(loading: first + length)
        length &+=
          first[length] == .backslash ? 2 : (block.matching(.quote) | block.matching(.backslash)).first
      }
      let key = Bytes(first, count: length &+ 1)
      var slot = Int(cache.hashKey.hash(key).multipliedFullWidth(by: UInt64(size)).high)
      while uncachedTable[slot] != 0 {
        // An earlier key is followed by at least this key's length of output.
        if Bytes(text + Int(uncachedTable[slot]), count: key.count) == key { throw .needsTape }
        slot = slot &+ 1 == size ? 0 : slot &+ 1
      }
      uncachedTable[slot] = place
    }
  }
}
