/// Binds all of an object's keys before any of its values is entered, since a later key can overrule an
/// earlier one. Usually each key's fate is in the cache and no two meet. When two do, or there are numbered
/// keys, or the keys are too many to cache, the careful binder does the whole object again.
struct Binder: ~Copyable {
  enum Result {
    /// With how many members the properties found.
    case bound(found: Int)
    case failed(Failure)
  }

  /// The members of all open objects.
  var members = Buffer<Member>()
  /// Which watched properties the objects that are ending have.
  var presence = Buffer<Bool>()
  /// What the keys have cost since the budget last took it. It is the same however a key is bound, or
  /// the cache would decide where the work runs out.
  var work = 0
  var careful: CarefulBinder
  var paths: PathBinder
  /// By property, the index of its member, while displaced members are taken out.
  var winners = Buffer<Int?>()
  private var cache: KeyCache<KnownKey>
  /// The keys that came first last time, for a few contexts.
  private var firstKeys = Buffer<KnownKey.Guesses>()

  init(rules: Ref<Rules>, hashKey: HashKey) {
    careful = CarefulBinder(rules: rules, hashKey: hashKey)
    paths = PathBinder(rules: rules)
    cache = KeyCache(hashKey: hashKey)
  }

  @inline(__always) mutating func begin() {
    members.removeAll()
    presence.removeAll()
    careful.arena.removeAll()
    paths.reads.removeAll()
    work = 0
    guard _slowPath(cache.isSpent) else { return }
    cache.removeAll()
    firstKeys.removeAll()
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    members.removeAll(keepingAtMost: limit)
    careful.removeAll(keepingAtMost: limit)
    paths.removeAll(keepingAtMost: limit)
  }

  /// Appends the object's members to `members`. With `onlyProperties` the others are passed over unnoted,
  /// since the object is bound whole elsewhere.
  @inline(__always) mutating func bind(
    _ node: Int, _ shape: Shape.Reference, keysAreData: Bool, onlyProperties: Bool, _ tape: inout Tape,
    _ draft: inout Draft
  ) throws(Fault) -> Result {
    let object = shape.object.unsafelyUnwrapped
    let first = members.count
    let hasPaths = !object.sourced.isEmpty
    if _slowPath(hasPaths), let failure = try paths.find(in: node, shape, &careful.finder, &tape, &draft) {
      return .failed(failure)
    }
    var found: Int?
    if object.collectors.isEmpty, !object.tradesNames, !tape.isDerived(node), !onlyProperties,
      !(hasPaths && paths.overrulesStatedNames)
    {
      found = try bindFromCache(node, shape, keysAreData: keysAreData, tape)
      if let found, _fastPath(!hasPaths) { return .bound(found: found) }
    }
    if found == nil {
      members.count = first
      for key in tape.children(node) { work &+= Self.work(forKey: tape.nodes[key]) }
      let result = try careful.bind(
        node, shape, keysAreData: keysAreData, onlyProperties: onlyProperties,
        besides: hasPaths ? paths.finds.all : .empty, into: &members, &tape, &draft)
      guard case .bound(let count) = result else { return result }
      found = count
    }
    if hasPaths { try paths.addFinds(to: &members, from: first, of: node, shape, &careful.finder, &tape) }
    if members.slice(from: first).contains(where: { $0.role == .displaced }) {
      try removeDisplaced(from: first, of: node, shape, &tape, &draft)
    }
    return .bound(found: found.unsafelyUnwrapped + (hasPaths ? paths.finds.count : 0))
  }

  @inline(__always) private static func work(forKey key: Node) -> Int { 1 &+ Int(key.end &- key.start) / 8 }

  /// How many members the properties found, or nil if the object needs the careful binder.
  private mutating func bindFromCache(
    _ node: Int, _ shape: Shape.Reference, keysAreData: Bool, _ tape: borrowing Tape
  ) throws(Fault) -> Int? {
    if _slowPath(firstKeys.isEmpty) { try firstKeys.append(repeating: KnownKey.Guesses(), count: 64) }
    let context = shape.id &* 2 &+ (keysAreData ? 1 : 0)
    let serial = cache.nextSerial()
    var guesses = Ref(firstKeys.base + ((shape.id &+ (keysAreData ? 32 : 0)) & 63))
    if guesses.fields.first?.fields.context != context { guesses.fields = KnownKey.Guesses() }
    var (found, newKeys, keyWork) = (0, 0, 0)
    let (nodes, source) = (tape.nodes.base, tape.source)
    for key in tape.children(node) {
      var guess = guesses.fields.entry(spelledAs: source.slice(Int(nodes[key].start), Int(nodes[key].end)))
      if _slowPath(guess == nil) {
        guess = try entry(for: tape.string(key), shape, context: context, newKeys: &newKeys)
        if let guess { guesses.fields.add(guess) }
      }
      guard let entry = guess, entry.fields.claim(for: serial) else { return nil }
      try members.append(entry.member)
      members.last.key = UInt32(truncatingIfNeeded: key)
      members.last.value = UInt32(truncatingIfNeeded: key &+ 1)
      keyWork &+= Self.work(forKey: nodes[key])
      found &+= entry.member.role == .property ? 1 : 0
      guesses = entry.guesses
    }
    work &+= keyWork
    return found
  }

  @inline(never) private mutating func entry(
    for token: StringToken, _ shape: Shape.Reference, context: Int, newKeys: inout Int
  ) throws(Fault) -> KnownKey.Entry? {
    let label = cache.label(token.bytes, in: context)
    if let entry = cache.entry(for: label) { return entry }
    newKeys += 1
    guard newKeys <= UInt8.max, cache.hasRoom(for: token.bytes), !token.traits.contains(.damaged) else {
      return nil
    }
    let member = try careful.finder.member(for: token, shape, keysAreData: context & 1 == 1)
    let entry = try cache.insert(label, written: member.written, KnownKey(member: member))
    entry.fields.meaning.member.written = entry.fields.written
    return entry
  }
}
