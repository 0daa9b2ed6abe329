// Objects that the input does not spell as such, and whose values are all scalars: rows of columns, lists
// of pairs, and the slots of numbered keys. They are written whole. At the first surprise, the function
// returns false, and the shaper does them instead.

/// What the writers of flat objects keep.
struct FlatScratch: ~Copyable {
  /// The numbered values of all open objects.
  var fillings = Buffer<Filling>()
  /// The entries for the list of names that was used last, by position; nil until one is needed.
  var entries = Buffer<KeyBook.Entry?>()
  var entriesAreFor: (names: UnsafeRawPointer?, context: Int) = (nil, 0)
  /// What is left of each column of a table.
  var columns = Buffer<Bytes>()
  var text = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) {
    fillings.removeAll(keepingAtMost: limit)
    columns.removeAll(keepingAtMost: limit)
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
    !ledger.listsTallies && !followsDataPaths && grammar(in: level).depthLimit >= depth
  }

  /// A level for a flat container, which starts at the end of the output. No other is open at its depth.
  @inline(__always) mutating func flatLevel(
    _ container: Container, as shape: Shape.Reference, in outer: Level.Reference
  ) -> Level {
    Level(
      opening(container, as: shape, depth: outer.depth &+ 1), depth: outer.depth &+ 1, under: outer.key,
      outputStart: output.count, serial: keys.cache.nextSerial())
  }

  /// Writes an object under `shape`, whose members `body` adds. `text` is some input that it came from.
  @inline(__always) mutating func writeFlatObject(
    as shape: Shape.Reference, from text: Bytes, in outer: Level.Reference,
    _ body: (inout OnePass, Level.Reference) throws(Fault) -> Bool
  ) throws(Fault) -> Bool {
    let object = shape.object.unsafelyUnwrapped
    guard object.collectors.isEmpty, object.watched.count <= Route.watchBitCount else {
      return false
    }
    var flat = flatLevel(.object, as: shape, in: outer)
    return try withUnsafeMutablePointer(to: &flat) { (address) throws(Fault) in
      let level = Ref(address)
      try output.append(ascii("{"))
      guard try body(&self, level) else { return false }
      if level.missing != 0 {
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
    guard entry.fields.claim(for: level.serial) else { return false }
    level.find(entry.watchBit)
    try output.append(padded: entry.written)
    let start = output.count
    guard let outcome = try append(value, under: entry, of: level), outcome != .failed else { return false }
    try end(outcome, in: Slot(level: level, key: entry), startingAt: start)
    return true
  }

  /// The entry for a name of the rules, which is at `index` in the list that starts at `names`.
  @inline(__always) mutating func entry(
    named name: Bytes, at index: Int, of names: UnsafeRawPointer?, in level: Level.Reference
  ) throws(Fault) -> KeyBook.Entry? {
    let context = level.context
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
    let isWritten = try writeFlatObject(as: shape, from: cursor.rest.upTo(1), in: slot.level) {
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
    guard isWritten else {
      (output.count, ledger.tally) = (start, tally)
      return false
    }
    cursor = here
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
}
