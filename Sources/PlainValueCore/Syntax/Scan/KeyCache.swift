//  "User_ID" ──next──▶ "Tags" ──next──▶ "created-at"
//                        └──child──▶ "Label"
//
// Documents repeat their keys, mostly in one order. An entry holds what a key becomes and which key
// came next last time, so the usual cost of a key is one comparison and one copy.
//
// Entries that are written alike share a stamp: the serial number of the last object that had one
// of them. Meeting its own number tells an object that a key repeats or collides. That is exact as
// long as the objects of one context never nest.

/// The last keys seen in one place. Three of them cover two optional keys in a row.
struct Guesses<Entry: BitwiseCopyable>: BitwiseCopyable {
  private(set) var first: Entry?
  private(set) var second: Entry?
  private(set) var third: Entry?

  @_transparent mutating func add(_ entry: Entry) { (first, second, third) = (entry, first, second) }
}

struct CachedKey<Meaning: BitwiseCopyable>: BitwiseCopyable {
  typealias Reference = UnsafeMutablePointer<CachedKey>

  /// `next` comes first and `child` second: see `Prediction`.
  var next = Guesses<Reference>()
  var child = Guesses<Reference>()
  private var spelling = (ByteBlock(), ByteBlock())
  /// One bit for each byte of `spelling`.
  private var spellingBits: UInt64 = 0
  private(set) var spellingLength = 0
  fileprivate var stamp: UnsafeMutablePointer<UInt32>?
  /// The output, `"key":`, which can be read as whole blocks.
  fileprivate(set) var written: Bytes = ""
  fileprivate(set) var token: Bytes = ""
  fileprivate(set) var context = -1
  fileprivate var ownStamp: UInt32 = 0
  /// How many keys in the objects under this one were new to the cache, less those that it had.
  var novelty: UInt16 = 0
  /// How many containers it has had, with a count for each depth modulo four, since arrays nest.
  fileprivate var sightings: (Int16, Int16, Int16, Int16) = (0, 0, 0, 0)
  var meaning: Meaning

  init(_ meaning: Meaning) { self.meaning = meaning }

  /// Whether the input goes on with the bytes last learned. `block` is the cursor's.
  @_transparent func isSpelled(as block: ByteBlock, at cursor: Cursor) -> Bool {
    guard UInt32(truncatingIfNeeded: ~block.matching(spelling.0).bits & spellingBits) == 0 else {
      return false
    }
    if _fastPath(spellingLength <= ByteBlock.size) { return true }
    return ~cursor.advanced(ByteBlock.size).block.matching(spelling.1).bits & spellingBits &>> 32 == 0
  }

  /// Remembers the `length` bytes at the cursor. False if they are too many, or could be taken
  /// for the zeros past the end of an input, as the NULs in a comment can.
  @_transparent mutating func learn(spellingAt cursor: Cursor, length: Int) -> Bool {
    guard length < 2 * ByteBlock.size else { return false }
    if length > ByteBlock.size, cursor.block.matching(0).bits != 0 { return false }
    spelling.0 = cursor.block
    if length > ByteBlock.size { spelling.1 = cursor.advanced(ByteBlock.size).block }
    (spellingBits, spellingLength) = (1 &<< length &- 1, length)
    return true
  }

  var stringToken: StringToken { StringToken(bytes: token, traits: .encoded) }

  func isClaimed(by object: UInt32) -> Bool { stamp.unsafelyUnwrapped.pointee == object }

  /// Notes that the object has this key. False if it had one that is written alike.
  @_transparent func claim(for object: UInt32) -> Bool {
    let stamp = stamp.unsafelyUnwrapped
    defer { stamp.pointee = object }
    return stamp.pointee != object
  }
}

// Each search is spelled out, since a closure here stays a call.
extension UnsafeMutablePointer {
  @_transparent func guess<Meaning>(spelledAt cursor: Cursor) -> CachedKey<Meaning>.Reference?
  where Pointee == Guesses<CachedKey<Meaning>.Reference> {
    let block = cursor.block
    guard let first = pointee.first else { return nil }
    if _fastPath(first.pointee.isSpelled(as: block, at: cursor)) { return first }
    guard let second = pointee.second else { return nil }
    if second.pointee.isSpelled(as: block, at: cursor) { return second }
    guard let third = pointee.third, third.pointee.isSpelled(as: block, at: cursor) else { return nil }
    return third
  }

  /// Lets an entry that is in no cache stand for a key until the next. It borrows the texts, and predicts
  /// only the keys inside its value.
  @inline(__always) func standIn<Meaning>(
    for token: Bytes, in context: Int, written: Bytes, _ meaning: Meaning
  )
  where Pointee == CachedKey<Meaning> {
    if pointee.context != context { pointee.child = Guesses() }
    pointee.next = Guesses()
    pointee.token = token
    pointee.context = context
    pointee.written = written
    pointee.meaning = meaning
    pointee.ownStamp = 0
    pointee.stamp = withUnsafeMutablePointer(to: &pointee.ownStamp) { $0 }
  }

  @_transparent func sightings<Meaning>(inLane lane: UInt8) -> UnsafeMutablePointer<Int16>
  where Pointee == CachedKey<Meaning> {
    withUnsafeMutablePointer(to: &pointee.sightings) {
      UnsafeMutableRawPointer($0).assumingMemoryBound(to: Int16.self) + Int(lane)
    }
  }

  /// Where an entry keeps its `next`.
  @_transparent func prediction<Meaning>() -> UnsafeMutablePointer<Guesses<Self>>
  where Pointee == CachedKey<Meaning> {
    UnsafeMutableRawPointer(self).assumingMemoryBound(to: Guesses<Self>.self)
  }
}

/// Bounded in size: when it is full it takes no more keys until the next document. Its users stop at
/// 255 new keys from one object, which is then a map and would only crowd out the rest.
struct KeyCache<Meaning: BitwiseCopyable>: ~Copyable {
  typealias Entry = CachedKey<Meaning>.Reference

  private var arena = Arena()
  /// Two open-addressed tables of equal size, in one buffer: by token, then by output.
  private var slots = Buffer<Entry?>()
  private var count = 0
  private var lastSerial: UInt32 = 0
  let hashKey: HashKey

  init(hashKey: HashKey) { self.hashKey = hashKey }

  @_transparent var isFull: Bool { arena.size > 600_000 }

  /// Whether to `removeAll` before the next document, which can have 2^30 objects.
  @_transparent var isSpent: Bool { isFull || lastSerial > 1 << 31 }

  func hasRoom(for token: Bytes) -> Bool { !isFull && token.count <= 1024 }

  mutating func removeAll() {
    arena.removeAll()
    slots.removeAll()
    (count, lastSerial) = (0, 0)
  }

  @_transparent mutating func nextSerial() -> UInt32 {
    lastSerial &+= 1
    return lastSerial
  }

  @_transparent private func slot(_ text: Bytes, _ context: Int, isOutput: Bool) -> Int {
    let size = slots.count / 2
    var slot = Int(truncatingIfNeeded: hashKey.hash(text, context: context))
    while true {
      let index = slot & (size &- 1) &+ (isOutput ? size : 0)
      guard let entry = slots[index] else { return index }
      if entry.pointee.context == context, (isOutput ? entry.pointee.written : entry.pointee.token) == text {
        return index
      }
      slot &+= 1
    }
  }

  @_transparent func entry(for token: Bytes, in context: Int) -> Entry? {
    count == 0 ? nil : slots[slot(token, context, isOutput: false)]
  }

  func entry(written: Bytes, in context: Int) -> Entry? {
    count == 0 ? nil : slots[slot(written, context, isOutput: true)]
  }

  mutating func insert(_ token: Bytes, in context: Int, written: Bytes, _ meaning: Meaning) throws(Fault)
    -> Entry
  {
    if 4 * count >= slots.count { try grow() }
    let entry = try arena.store(CachedKey(meaning))
    entry.pointee.token = try arena.copy(token)
    entry.pointee.written = try arena.copy(written, padding: -written.count & (ByteBlock.size - 1))
    entry.pointee.context = context
    entry.pointee.stamp =
      self.entry(written: written, in: context)?.pointee.stamp
      ?? withUnsafeMutablePointer(to: &entry.pointee.ownStamp) { $0 }
    file(entry)
    count += 1
    return entry
  }

  private func file(_ entry: Entry) {
    slots[slot(entry.pointee.token, entry.pointee.context, isOutput: false)] = entry
    slots[slot(entry.pointee.written, entry.pointee.context, isOutput: true)] = entry
  }

  private mutating func grow() throws(Fault) {
    var other = Buffer<Entry?>()
    try other.append(repeating: nil, count: max(64, 2 * slots.count))
    swap(&other, &slots)
    for index in 0..<other.count / 2 {
      if let entry = other[index] { file(entry) }
    }
  }
}
