// An object's keys are bound before any of its values is entered, since a later key can overrule an
// earlier one. Usually each key's fate is in the cache and no two meet. When two do, or there are
// numbered keys, or the keys are too many to cache, `bindCarefully` does the whole object again.

/// A member as it will be written.
struct Member: BitwiseCopyable {
  enum Role: UInt8, BitwiseCopyable { case property, other, data, omitted }

  /// `"key":`, readable as whole blocks.
  var written: Bytes
  var shape: Shape.Reference
  var (key, value): (UInt32, UInt32) = (0, 0)
  var watch: Int32 = -1
  var property: UInt16 = 0
  var role: Role
  private var flags: UInt8 = 0

  init(written: Bytes, shape: Shape.Reference, role: Role) {
    (self.written, self.shape, self.role) = (written, shape, role)
  }

  @inline(__always) var isEpoch: Bool {
    get { flags & 1 != 0 }
    set { flags = flags & ~1 | (newValue ? 1 : 0) }
  }

  /// Its key collides with that of the member before it, and their values must come out the same.
  @inline(__always) var isRival: Bool {
    get { flags & 2 != 0 }
    set { flags = flags & ~2 | (newValue ? 2 : 0) }
  }
}

struct Binder: ~Copyable {
  /// The members of all open objects.
  var members = Buffer<Member>()
  /// Holds the uncached keys of all open objects.
  var arena = Arena()
  var presence = Buffer<Bool>()
  var cache: KeyCache<Member>
  /// The key that came first last time, for a few contexts.
  var firstKeys = Buffer<Guesses<KeyCache<Member>.Entry>>()
  var written = Buffer<UInt8>()
  /// For a cursor over the tape's source.
  var tail = Buffer<Cursor.Tail>()

  var keys = Buffer<BoundKey>()
  var index: TextIndex
  var bids = Buffer<Bid>()
  var slots = Buffer<SlotMember>()

  init(hashKey: HashKey) {
    cache = KeyCache(hashKey: hashKey)
    index = TextIndex(key: hashKey)
  }

  @inline(__always) mutating func begin(_ source: Bytes) throws(Fault) {
    tail.removeAll()
    try tail.append(Cursor.tail(of: source))
    members.removeAll()
    presence.removeAll()
    arena.removeAll()
    guard _slowPath(cache.isSpent) else { return }
    cache.removeAll()
    firstKeys.removeAll()
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    members.removeAll(keepingAtMost: limit)
    written.removeAll(keepingAtMost: limit)
    keys.removeAll(keepingAtMost: limit)
    index.removeAll(keepingAtMost: limit)
    bids.removeAll(keepingAtMost: limit)
    slots.removeAll(keepingAtMost: limit)
    if arena.size > limit { arena = Arena() }
  }
}

extension Shaper {
  /// Appends the object's members to the binder's. Pending, or failed for a key.
  @inline(__always) mutating func bind(
    _ node: Int, _ shape: Shape.Reference, keysAreData: Bool, found: inout Int
  ) throws(Fault) -> Outcome {
    let first = binder.members.count
    if shape.pointee.object.unsafelyUnwrapped.pointee.collectors.isEmpty, !tape.isDerived(node),
      let count = try bindFromCache(node, shape, keysAreData: keysAreData)
    {
      found = count
      return .pending
    }
    binder.members.count = first
    return try bindCarefully(node, shape, keysAreData: keysAreData, found: &found)
  }

  /// The same however the key is bound, or the cache would decide where the work runs out.
  @inline(__always) static func work(forKey key: Node) -> Int { 2 &+ Int(key.end &- key.start) / 8 }

  /// How many members the properties found, or nil if the object needs care.
  private mutating func bindFromCache(_ node: Int, _ shape: Shape.Reference, keysAreData: Bool) throws(Fault)
    -> Int?
  {
    if _slowPath(binder.firstKeys.isEmpty) { try binder.firstKeys.append(repeating: Guesses(), count: 64) }
    let context = shape.pointee.id &* 2 &+ (keysAreData ? 1 : 0)
    let serial = binder.cache.nextSerial()
    var prediction = binder.firstKeys.base + ((shape.pointee.id &+ (keysAreData ? 32 : 0)) & 63)
    if prediction.pointee.first?.pointee.context != context { prediction.pointee = Guesses() }
    var (found, newKeys, key, work) = (0, 0, node &+ 1, 0)
    let (nodes, end) = (tape.nodes.base, tape.next(node))
    let input = Cursor(tape.source, tail: binder.tail.base)
    while key < end {
      let cursor = input.advanced(Int(nodes[key].start))
      var guess = prediction.guess(spelledAt: cursor)
      if _slowPath(guess == nil) {
        guess = try cachedMember(key, shape, context: context, newKeys: &newKeys)
        if let guess, guess.pointee.learn(spellingAt: cursor, length: tape.text(key).count) {
          prediction.pointee.add(guess)
        }
      }
      guard let entry = guess, entry.pointee.claim(for: serial) else { return nil }
      try binder.members.reserve(extra: 1)
      let member = binder.members.end
      member.initialize(to: entry.pointee.meaning)
      member.pointee.key = UInt32(truncatingIfNeeded: key)
      member.pointee.value = UInt32(truncatingIfNeeded: key &+ 1)
      binder.members.count &+= 1
      work &+= Self.work(forKey: nodes[key])
      found &+= member.pointee.role == .property ? 1 : 0
      (prediction, key) = (entry.prediction(), Int(nodes[key &+ 1].next))
    }
    workLeft &-= work
    return found
  }

  @inline(never) private mutating func cachedMember(
    _ key: Int, _ shape: Shape.Reference, context: Int, newKeys: inout Int
  ) throws(Fault) -> KeyCache<Member>.Entry? {
    let token = tape.string(key)
    if let entry = binder.cache.entry(for: token.bytes, in: context) { return entry }
    newKeys += 1
    guard newKeys <= UInt8.max, binder.cache.hasRoom(for: token.bytes), !token.traits.contains(.damaged)
    else { return nil }
    let member = try member(for: token, shape, keysAreData: context & 1 == 1)
    let entry = try binder.cache.insert(token.bytes, in: context, written: member.written, member)
    entry.pointee.meaning.written = entry.pointee.written
    return entry
  }

  /// What becomes of a key that meets no other.
  mutating func member(for token: StringToken, _ shape: Shape.Reference, keysAreData: Bool) throws(Fault)
    -> Member
  {
    let (text, object) = (try cleaner.decode(token), shape.pointee.object.unsafelyUnwrapped)
    var property = object.pointee.names.find(text)
    if property == nil {
      let (exact, alike) = try claims(on: text, object)
      if let first = exact?.pointee.property ?? alike?.pointee.property {
        property = min(first, alike?.pointee.property ?? first)
      }
    }
    return try member(for: text, property: property, shape, keysAreData: keysAreData)
  }

  mutating func claims(
    on key: Bytes, _ object: UnsafeMutablePointer<ObjectShape>
  ) throws(Fault) -> (exact: UnsafeMutablePointer<Claim>?, alike: UnsafeMutablePointer<Claim>?) {
    let alikes = object.pointee.alikes
    return (
      object.pointee.aliases.first(on: key),
      alikes.lists.isEmpty ? nil : alikes.first(on: try cleaner.alikeForm(of: key))
    )
  }

  /// What becomes of a key. Unless it is a property's, `written` lasts only until the next call.
  mutating func member(for key: Bytes, property given: Int?, _ shape: Shape.Reference, keysAreData: Bool)
    throws(Fault) -> Member
  {
    let object = shape.pointee.object.unsafelyUnwrapped
    let epochKeys = shape.pointee.isStrict ? .empty : rules.pointee.epochKeys
    let isEpoch = try cleaner.isEpoch(key, epochKeys)
    var property = given
    if property == nil {
      var bits = try object.pointee.patterns.matchingBits(key, scratch: &regexScratch)
      var role: Member.Role = bits != 0 || object.pointee.othersAreData ? .data : .other
      if role == .other, !keysAreData, shape.pointee.dropsUnknown, object.pointee.statesProperties {
        role = .omitted
      }
      let name = try cleaner.convert(key, to: role == .other && !keysAreData ? object.pointee.keys : .keep)
      // The schema describes the output, so it has its say on the new name too.
      if role == .other, !object.pointee.properties.isEmpty { property = object.pointee.names.find(name) }
      if role == .other, !object.pointee.isClosed {
        bits = try object.pointee.patterns.matchingBits(name, scratch: &regexScratch)
      }
      if property == nil {
        binder.written.removeAll()
        try binder.written.append(quoting: name)
        try binder.written.append(ascii(":"))
        var member = Member(written: binder.written.bytes, shape: object.pointee.others[bits], role: role)
        member.isEpoch = isEpoch
        return member
      }
    }
    let found = object.pointee.properties[property.unsafelyUnwrapped]
    var member = Member(written: found.written, shape: found.shape, role: .property)
    (member.watch, member.property) = (found.watch, UInt16(property.unsafelyUnwrapped))
    member.isEpoch = isEpoch ? true : try cleaner.isEpoch(found.name, epochKeys)
    return member
  }
}
