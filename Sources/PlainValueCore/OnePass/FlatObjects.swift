// Objects that the input does not spell as such, and whose values are all scalars: rows of columns, lists
// of pairs, and the slots of numbered keys. They are written whole. At the first surprise, the function
// returns false, and the shaper does them instead.

/// What the writing of flat objects keeps.
struct FlatScratch: ~Copyable {
  /// The numbered values of all open objects.
  var fillings = Buffer<Filling>()
  /// The entries for the list of names that was used last, by position; nil until one is needed.
  var entries = Buffer<KeyBook.Entry?>()
  var entriesAreFor: (names: UnsafeRawPointer?, context: Int) = (nil, 0)
  var text = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) {
    fillings.removeAll(keepingAtMost: limit)
    text.removeAll(keepingAtMost: limit)
  }

  @inline(__always) mutating func begin() { fillings.removeAll() }
  mutating func forgetEntries() { entriesAreFor = (nil, 0) }

  mutating func forgetFillings(from depth: Int) {
    while !fillings.isEmpty, fillings.last.depth >= depth { fillings.count -= 1 }
  }
}

extension OnePass {
  /// Whether flat containers may be written, `depth` deep, inside the level.
  @inline(__always) func allowsFlat(depth: Int, in level: Level.Reference) -> Bool {
    !ledger.listsTallies && !shaper.dataPaths.isInUse && grammar(in: level).depthLimit >= depth
  }

  /// Writes an object under `shape`, whose members `body` adds. `text` is some input that it came from.
  @inline(__always) mutating func writeFlatObject(
    as shape: Shape.Reference, from text: Bytes,
    _ body: (inout OnePass, Level.Reference) throws(Fault) -> Bool
  ) throws(Fault) -> Bool {
    let object = shape.object.unsafelyUnwrapped
    guard object.collectors.isEmpty, object.watched.count <= Route.watchBitCount else {
      return false
    }
    var flat = Level(shape: shape, under: levels[0].prediction, at: text.base)
    flat.container = .object
    flat.missing = shape.route.objectMask
    flat.outputStart = output.count
    return try withUnsafeMutablePointer(to: &flat) { (level) throws(Fault) in
      keys.enterObject(level)
      defer { keys.leaveObject() }
      try output.append(ascii("{"))
      guard try body(&self, level) else { return false }
      if level.pointee.missing != 0 {
        guard try fillMissing(in: level, spelledAs: text), try passesChecks(level, spelledAs: text) else {
          return false
        }
      }
      try output.closeContainer(ascii("}"))
      return true
    }
  }

  @inline(never) mutating func add(_ value: Token, under entry: KeyBook.Entry, to level: Level.Reference)
    throws(Fault) -> Bool
  {
    guard entry.pointee.claim(for: level.pointee.serial) else { return false }
    level.pointee.missing &= ~entry.pointee.meaning.watchBit
    try output.append(padded: entry.pointee.written)
    let start = output.count
    guard let outcome = try append(value, under: entry, of: level), outcome != .failed else { return false }
    try end(outcome, in: Slot(level: level, key: entry.prediction()), startingAt: start)
    return true
  }

  /// Nil if the cache has no room for the key, or must not hold it.
  mutating func cachedEntry(for key: StringToken, in level: Level.Reference) throws(Fault) -> KeyBook
    .Entry?
  {
    let context = keys.context(of: level)
    if let entry = keys.cache.entry(for: key.bytes, in: context) { return entry }
    guard keys.cache.hasRoom(for: key.bytes), let meaning = try meaning(of: key, in: level),
      !meaning.member.isSpared
    else {
      return nil
    }
    return try keys.cache.insert(key.bytes, in: context, written: meaning.member.written, meaning)
  }

  /// The entry for a name of the rules, which is at `index` in the list that starts at `names`.
  @inline(__always) mutating func entry(
    named name: Bytes, at index: Int, of names: UnsafeRawPointer?, in level: Level.Reference
  ) throws(Fault) -> KeyBook.Entry? {
    let context = keys.context(of: level)
    if _slowPath(flat.entriesAreFor.names != names || flat.entriesAreFor.context != context) {
      flat.entries.removeAll()
      flat.entriesAreFor = (names, context)
    }
    if index < flat.entries.count, let entry = flat.entries[index] { return entry }
    return try learnEntry(named: name, at: index, in: level)
  }

  @inline(never) private mutating func learnEntry(named name: Bytes, at index: Int, in level: Level.Reference)
    throws(Fault) -> KeyBook.Entry?
  {
    try flat.entries.append(repeating: nil, count: max(0, index + 1 - flat.entries.count))
    flat.text.removeAll()
    try flat.text.append(quoting: name)
    flat.entries[index] = try cachedEntry(
      for: StringToken(bytes: flat.text.bytes, traits: .encoded), in: level)
    return flat.entries[index]
  }

  // MARK: Pairs and columns

  /// Writes the array at the cursor as the object that its shape makes of it. False, with nothing done, if not.
  @inline(never) mutating func convert(_ cursor: inout Cursor, as shape: Shape.Reference, in slot: Slot)
    throws(Fault)
    -> Bool
  {
    guard allowsFlat(depth: 2, in: slot.level) else { return false }
    let (start, tally, grammar) = (output.count, ledger.tally, rules.grammar)
    let conversion = shape.conversion.unsafelyUnwrapped.pointee
    var here = cursor.advanced(1)
    let isWritten = try writeFlatObject(as: shape, from: cursor.rest.upTo(1)) {
      (state, level) throws(Fault) in
      if try here.take(ascii("]"), grammar) { return true }
      var index = 0
      repeat {
        switch conversion {
        case .pairs(let key, let value):
          guard try state.addPair(&here, key.text, value.text, to: level) else { return false }
        case .columns(let names):
          guard try state.addColumn(&here, at: index, of: names, to: level) else { return false }
        case .rows, .headedTable, .parallelArrays: return false
        }
        index &+= 1
      } while try here.take(ascii(","), grammar)
      return try here.take(ascii("]"), grammar)
    }
    cursor = here
    guard isWritten else {
      output.count = start
      ledger.tally = tally
      return false
    }
    try end(.written, in: slot, startingAt: start)
    return true
  }

  @inline(__always) private mutating func addColumn(
    _ cursor: inout Cursor, at index: Int, of names: Table<Bytes?>, to level: Level.Reference
  ) throws(Fault) -> Bool {
    guard index < names.count, let value = try cursor.takeScalar(rules.grammar) else { return false }
    guard let name = names[index] else { return true }
    guard let entry = try entry(named: name, at: index, of: names.baseAddress, in: level) else {
      return false
    }
    return try add(value, under: entry, to: level)
  }

  @inline(__always) private mutating func addPair(
    _ cursor: inout Cursor, _ keyName: Bytes, _ valueName: Bytes, to level: Level.Reference
  ) throws(Fault) -> Bool {
    let grammar = rules.grammar
    var key: Token?
    var value: Token?
    for position in 0..<2 {
      guard try cursor.take(position == 0 ? ascii("{") : ascii(","), grammar),
        let name = try cursor.takeKey(grammar),
        let token = try cursor.takeScalar(grammar)
      else { return false }
      if key == nil, name == keyName { key = token } else if name == valueName { value = token }
    }
    guard let key, key.kind == .string, let value, try cursor.take(ascii("}"), grammar),
      let entry = try cachedEntry(for: key.string, in: level)
    else { return false }
    return try add(value, under: entry, to: level)
  }

  // MARK: Wrappers

  /// Writes the value of MongoDB's wrapper at the cursor. False, with nothing done, if it needs the shaper.
  @inline(__always) mutating func writeWrapper(_ cursor: inout Cursor, in slot: Slot) throws(Fault) -> Bool {
    let start = output.count
    var here = cursor
    guard grammar(in: slot.level).depthLimit >= 2,
      let outcome = try append(wrapperAt: &here, as: slot.shape, isEpoch: slot.isEpoch), outcome != .failed
    else { return false }
    try end(outcome, in: slot, startingAt: start)
    cursor = here
    return true
  }

  /// Nil, with nothing done, if it needs the shaper.
  @inline(never) mutating func append(
    wrapperAt cursor: inout Cursor, as shape: Shape.Reference, isEpoch: Bool
  )
    throws(Fault) -> Shaper.Outcome?
  {
    let grammar = rules.grammar
    var here = cursor.advanced(1)
    guard let name = try here.takeKey(grammar), name[orZero: 0] == ascii("$") else { return nil }
    let isNested = try here.take(ascii("{"), grammar)
    if isNested {
      guard name == "$date", try here.takeKey(grammar) == "$numberLong" else { return nil }
    }
    guard let token = try here.takeScalar(grammar), token.traits.isEmpty, token.kind == .string || !isNested
    else { return nil }
    for _ in 0..<(isNested ? 2 : 1) where try !here.take(ascii("}"), grammar) { return nil }
    let held = Scalar(
      original: isNested ? .number : token.kind, token.kind == .string ? token.string.content : token.text)
    guard let plain = try shaper.reshaper.unwrapper.value(ofMongoDB: name, holding: held),
      plain.kind != .nonFinite, let outcome = try append(plain, spelledAs: token, as: shape, isEpoch: isEpoch)
    else { return nil }
    cursor = here
    return outcome
  }
}
