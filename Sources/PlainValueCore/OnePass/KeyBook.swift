/// What the one-pass writer knows of keys: what each becomes, which comes next, and whether one repeats.
struct KeyBook: ~Copyable {
  struct Meaning: BitwiseCopyable {
    /// The member's; or one with no route, if its shape does not say all that happens to the value.
    var shape: Shape.Reference
    var watchBit: UInt64 = 0
    var member: Member
    /// For a numbered key, where its value goes.
    var place: NumberedPlace?
  }

  typealias Entry = KeyCache<Meaning>.Entry
  /// Where the key that is expected next is kept: an entry's `next`, or, one further, its `child`.
  /// Outside an object's first key it is a `next`, so it also tells which key a value is under.
  typealias Prediction = UnsafeMutablePointer<Guesses<Entry>>

  var cache: KeyCache<Meaning>
  /// Objects of one shape and one depth never nest, so that pair is the cache's context. This is the
  /// depth's share of it, which grows by `contextsPerDepth`.
  private var depthContext = 0
  private(set) var contextsPerDepth = 0
  /// The key above the top value, and the stand-ins.
  private var arena = Arena()
  /// The first keys of objects whose parent key expects another context, as a union's branches do.
  private var otherFirstKeys = Buffer<Guesses<Entry>>()
  /// A shape that lets nothing through, so that the hot loop asks about every value under it.
  private(set) var closedShape: Shape.Reference?
  var repeats = RepeatFinder()

  init(hashKey: HashKey) { cache = KeyCache(hashKey: hashKey) }

  /// Forgets every key, and returns the one above the top value.
  mutating func restart(under schema: Schema) throws(Fault) -> Prediction {
    let top = schema.top
    contextsPerDepth = 2 * schema.shapes.count
    cache.removeAll()
    arena.removeAll()
    otherFirstKeys.removeAll()
    closedShape = Ref(try arena.store(Shape()))
    return try arena.store(
      CachedKey(Meaning(shape: top, member: Member(written: "", shape: top, role: .other)))
    )
    .prediction()
  }

  @inline(__always) mutating func begin() {
    depthContext = 0
    repeats.begin()
  }

  @_transparent mutating func enterObject(_ level: Level.Reference) {
    level.pointee.serial = cache.nextSerial()
    depthContext &+= contextsPerDepth
  }

  @_transparent mutating func leaveObject() { depthContext &-= contextsPerDepth }

  /// Of the innermost object.
  @_transparent func context(of level: Level.Reference) -> Int {
    depthContext &+ 2 &* level.pointee.shape.id &+ (level.pointee.keysAreData ? 1 : 0)
  }

  @_transparent mutating func firstKeys(of level: Level.Reference, expecting child: Prediction) throws(Fault)
    -> Prediction
  {
    let context = context(of: level)
    guard let first = child.pointee.first, _slowPath(first.pointee.context != context) else { return child }
    return try otherFirstKeys(in: context)
  }

  @inline(never) private mutating func otherFirstKeys(in context: Int) throws(Fault) -> Prediction {
    if otherFirstKeys.isEmpty { try otherFirstKeys.append(repeating: Guesses(), count: 509) }
    let guesses = otherFirstKeys.base + context / 2 % 509
    if guesses.pointee.first?.pointee.context != context { guesses.pointee = Guesses() }
    return guesses
  }

  /// Objects that have had this many more new keys than known ones are taken for maps, whose keys would
  /// only flush the cache. Every `noveltyPeriod` such objects they get another chance.
  @_transparent private static var mostNovelty: UInt16 { 768 }
  @_transparent private static var noveltyPeriod: UInt16 { 4096 }

  @inline(__always) static func noteKnownKey(in level: Level.Reference) {
    let parent = level.slot.entry
    if parent.pointee.novelty > 0 { parent.pointee.novelty &-= 1 }
  }

  @inline(__always) private static func admitsNewKey(in level: Level.Reference, isFirst: Bool) -> Bool {
    if isFirst { level.pointee.startsAnew = true }
    // A wide record takes several objects to cache, but only the first starts with a new key.
    guard level.pointee.startsAnew else { return true }
    let parent = level.slot.entry
    parent.pointee.novelty = (parent.pointee.novelty &+ 1) % noveltyPeriod
    return parent.pointee.novelty <= mostNovelty
  }

  /// The entry of a key that is not in the cache: a new one, or the level's stand-in. Nil if it may
  /// repeat a key that is cached.
  @inline(__always) mutating func add(
    _ token: StringToken, _ meaning: Meaning, to level: Level.Reference, isFirst: Bool
  ) throws(Fault) -> Entry? {
    let (context, written) = (context(of: level), meaning.member.written)
    // After one uncached key all new ones are, or a twin that is cached later would go unnoticed.
    // A spared key is never cached, so that each object which has one comes here.
    if meaning.member.isSpared {
      if meaning.place == nil { level.pointee.hasSparedKey = true }
    } else if !level.pointee.hasUncachedKeys, level.pointee.newKeyCount < .max,
      cache.hasRoom(for: token.bytes), Self.admitsNewKey(in: level, isFirst: isFirst)
    {
      level.pointee.newKeyCount += 1
      return try cache.insert(token.bytes, in: context, written: written, meaning)
    }
    if !level.pointee.hasUncachedKeys {
      try repeats.enterObject()
      level.pointee.hasUncachedKeys = true
      level.pointee.missing |= Route.careBit
    }
    if !level.pointee.skipsCache {
      if cache.entry(written: written, in: context)?.pointee.claim(for: level.pointee.serial) == false {
        return nil
      }
      if (isFirst && level.pointee.dropped == 0) || level.pointee.strangerCount > 0 {
        level.pointee.strangerCount += 1
      }
    }
    try repeats.add(cache.hashKey.hash(written))
    if level.pointee.standIn == nil { level.pointee.standIn = try arena.store(CachedKey(meaning)) }
    let standIn = level.pointee.standIn.unsafelyUnwrapped
    standIn.standIn(for: token.bytes, in: context, written: written, meaning)
    return standIn
  }
}

/// Tells whether two of an object's uncached keys may be the same. It keeps only their hashes, so that a
/// map with millions of keys costs under ten bytes a key; a false alarm only costs time.
struct RepeatFinder: ~Copyable {
  /// Of all open objects. Each object's start after a 0.
  private var hashes = Buffer<UInt64>()
  private var table = Buffer<UInt32>()

  mutating func removeAll(keepingAtMost limit: Int) {
    hashes.removeAll(keepingAtMost: limit)
    table.removeAll(keepingAtMost: limit)
  }

  @inline(__always) mutating func begin() { hashes.removeAll() }
  @inline(__always) mutating func enterObject() throws(Fault) { try hashes.append(0) }
  @inline(__always) mutating func add(_ hash: UInt64) throws(Fault) { try hashes.append(hash | 1) }

  /// Forgets the innermost object, and returns its hashes, which last until the next is added.
  @discardableResult mutating func leaveObject() -> Table<UInt64> {
    let start = hashes.all.lastIndex(of: 0).unsafelyUnwrapped
    defer { hashes.count = start }
    return hashes.slice(from: start + 1)
  }

  mutating func hasRepeat(among own: Table<UInt64>) throws(Fault) -> Bool {
    if own.count <= 24 {
      // A bit for each hash tells the few that need comparing.
      var seen: UInt64 = 0
      for (index, hash) in own.enumerated() {
        if seen &>> (hash >> 58) & 1 != 0, own[..<index].contains(hash) { return true }
        seen |= 1 &<< (hash >> 58)
      }
      return false
    }
    // A large object takes four rounds, each for a quarter of the hashes, to keep the table small.
    let rounds: UInt64 = own.count > 1 << 16 ? 4 : 1
    let size = own.count / Int(rounds) * 3 / 2 + min(8 * own.count, 4096)
    for round in 0..<rounds {
      table.removeAll()
      try table.append(repeating: 0, count: size)
      var free = size
      for (index, hash) in own.enumerated() where hash >> 1 & (rounds &- 1) == round {
        var slot = Int(hash.multipliedFullWidth(by: UInt64(size)).high)
        while table[slot] != 0 {
          if own[Int(table[slot]) &- 1] == hash { return true }
          slot = slot &+ 1 == size ? 0 : slot &+ 1
        }
        table[slot] = UInt32(truncatingIfNeeded: index &+ 1)
        free &-= 1
        if free == 0 { return true }
      }
    }
    return false
  }
}
