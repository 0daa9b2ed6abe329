/// What the one-pass writer knows of keys: what each becomes, and whether one repeats.
struct KeyBook: ~Copyable {
  struct Meaning: BitwiseCopyable {
    /// The member's; or one with no route, if its shape does not say all that happens to the value.
    var shape: Shape.Reference
    var watchBit: UInt64 = 0
    /// What has followed its value.
    var sequel = Predictor.State(isAfterValue: true, patience: .max)
    var member: Member
    /// For a numbered key, where its value goes.
    var place: NumberedPlace?
  }

  typealias Entry = KeyCache<Meaning>.Entry
  typealias Label = KeyCache<Meaning>.Label

  var cache: KeyCache<Meaning>
  var finder: MemberFinder
  var repeats = RepeatFinder()
  /// A shape that lets nothing through, so that the hot loop asks about every value under it.
  private(set) var closedShape = Shape.Reference.unset
  /// The key above the top value, and the stand-ins.
  private var arena = Arena()
  /// A bit for each shape that has had an object. It is empty unless the schema is large.
  private var metShapes = Buffer<UInt64>()

  init(rules: Ref<Rules>, hashKey: HashKey) {
    cache = KeyCache(hashKey: hashKey)
    finder = MemberFinder(rules: rules)
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    finder.removeAll(keepingAtMost: limit)
    repeats.removeAll(keepingAtMost: limit)
  }

  /// Forgets every key, and returns the one above the top value.
  mutating func restart(shapeCount: Int) throws(Fault) -> Entry {
    if metShapes.isEmpty, shapeCount > 1000 { try metShapes.append(repeating: 0, count: shapeCount / 64 + 1) }
    cache.removeAll()
    arena.removeAll()
    closedShape = Ref(try arena.store(Shape()))
    let nothing = Member(written: "", shape: closedShape, role: .other)
    return Ref(try arena.store(CachedKey(Meaning(shape: closedShape, member: nothing))))
  }

  /// Whether a key that the cache lacks is to be cached. After one that is not, no new one of its object is, or a
  /// twin that is cached later would go unnoticed. A spared key never is, so that each object which has one is told.
  @inline(__always) func admits(_ token: Bytes, _ meaning: Meaning, to level: Level.Reference, isFirst: Bool)
    -> Bool
  {
    !meaning.member.isSpared && !level.flags.contains(.uncachedKeys) && cache.hasRoom(for: token)
      && !isFirstOfItsShape(level) && level.admitsNewKey(isFirst: isFirst)
  }

  /// Most shapes of a large schema have one object in a document, and fresh memory for its keys costs more than
  /// finding them twice. An object with more watched properties than bits needs the cache to tell which it has.
  @inline(__always) private func isFirstOfItsShape(_ level: Level.Reference) -> Bool {
    let (word, bit) = (level.shape.id >> 6, 1 &<< UInt64(truncatingIfNeeded: level.shape.id) as UInt64)
    if metShapes.isEmpty || metShapes[word] & bit != 0 { return false }
    metShapes[word] |= bit
    return !level.members.properties.isEmpty && level.members.watched.count <= Route.watchBitCount
  }

  /// Adds a text to those that `repeats` compares.
  @inline(__always) mutating func note(_ text: Bytes) throws(Fault) {
    try repeats.add(cache.label(text, in: 0).hash)
  }

  /// Has the level's stand-in stand for a key that is not cached.
  @inline(__always) mutating func standIn(
    for token: Bytes, _ meaning: Meaning, in level: Level.Reference, isFirst: Bool
  ) throws(Fault) -> Entry {
    let written = cache.label(meaning.member.written, in: level.context)
    if meaning.member.isSpared, meaning.place == nil { level.add(.sparedKey) }
    if !level.flags.contains(.uncachedKeys) {
      try repeats.enterObject()
      level.add(.uncachedKeys)
    }
    if !level.skipsCache {
      if let twin = cache.entry(written: written) { level.claim(twin) }
      level.noteUncachedKey(isFirst: isFirst)
    }
    try repeats.add(written.hash)
    if level.standIn == nil { level.standIn = Ref(try arena.store(CachedKey(meaning))) }
    let standIn = level.standIn.unsafelyUnwrapped
    standIn.fields.stand(for: token, written: written.text, meaning)
    return standIn
  }
}

extension KeyBook.Entry {
  @_transparent var shape: Shape.Reference { fields.meaning.shape }
  @_transparent var watchBit: UInt64 { fields.meaning.watchBit }
  @_transparent var sequel: Predictor.State.Reference { .init(to: &fields.meaning.sequel) }
  var member: Member { @_transparent _read { yield fields.meaning.member } }
  @_transparent var place: NumberedPlace? { fields.meaning.place }
  @_transparent var written: Bytes { fields.written }
  @_transparent var token: Bytes { fields.token }
}

extension OnePass {
  /// The entry for a key that the scanner has read.
  @inline(never) mutating func entry(for token: StringToken, in level: Level.Reference, isFirst: Bool)
    throws(Fault) -> KeyBook.Entry
  {
    let label = level.skipsCache ? nil : keys.cache.label(token.bytes, in: level.context)
    if let label, let entry = keys.cache.entry(for: label) {
      level.noteKnownKey()
      return entry
    }
    guard let meaning = try meaning(of: token, in: level) else { throw abandon(level) }
    if let label, keys.admits(token.bytes, meaning, to: level, isFirst: isFirst) {
      return try cache(label, meaning)
    }
    return try keys.standIn(for: token.bytes, meaning, in: level, isFirst: isFirst && level.dropped == 0)
  }

  /// Nil if the cache has no room for the key, or must not hold it.
  @inline(never) mutating func cachedEntry(for key: StringToken, in level: Level.Reference) throws(Fault)
    -> KeyBook.Entry?
  {
    let label = keys.cache.label(key.bytes, in: level.context)
    if let entry = keys.cache.entry(for: label) { return entry }
    guard keys.cache.hasRoom(for: key.bytes), let meaning = try meaning(of: key, in: level),
      !meaning.member.isSpared
    else { return nil }
    return try cache(label, meaning)
  }

  @inline(__always) private mutating func cache(_ token: KeyBook.Label, _ meaning: KeyBook.Meaning)
    throws(Fault) -> KeyBook.Entry
  {
    let entry = try keys.cache.insert(token, written: meaning.member.written, meaning)
    entry.sequel.fields = Predictor.State(isAfterValue: true, patience: predictor.patience)
    return entry
  }

  /// Nil if the key makes its whole object the shaper's business.
  @inline(__always) private mutating func meaning(of token: StringToken, in level: Level.Reference)
    throws(Fault) -> KeyBook.Meaning?
  {
    if token.traits.contains(.damaged) { return nil }
    let (shape, object) = (level.shape, level.members)
    let member = try keys.finder.member(for: token, shape, keysAreData: level.keysAreData)
    var meaning = KeyBook.Meaning(shape: member.shape, member: member)
    if !object.collectors.isEmpty, try !number(&meaning, token, object) { return nil }
    if object.propertyNames != nil, member.role != .omitted, meaning.place == nil,
      try !shaper.allows(key: member.written, in: object, spelledAs: token.bytes)
    {
      return nil
    }
    if (0..<Route.watchBitCount).contains(Int(member.watch)), meaning.place == nil {
      meaning.watchBit = 1 &<< UInt64(truncatingIfNeeded: member.watch)
    }
    if member.isEpoch || member.role == .omitted || meaning.place != nil || member.isReported(under: shape) {
      meaning.shape = keys.closedShape
    }
    return meaning
  }
}
