//  "User_ID" ──next──▶ "Tags" ──next──▶ "created-at"
//                        └──child──▶ "Label"
//
// Documents repeat their keys, mostly in one order. An entry holds what a key becomes and which key
// came next last time, so the usual cost of a key is one comparison and one copy.
//
// Entries that are written alike share a stamp: the serial number of the last object that had one
// of them. Meeting its own number tells an object that a key repeats or collides. That is exact as
// long as the objects of one context never nest.

struct CachedKey<Meaning: BitwiseCopyable>: BitwiseCopyable {
  typealias Reference = UnsafeMutablePointer<CachedKey>

  /// `next` comes first and `child` second: see `Prediction`.
  var next: Reference?
  var child: Reference?
  /// The token, until `learn` puts it here with what stands around it.
  fileprivate var spelling = (ByteBlock(), ByteBlock())
  /// One bit for each byte of `spelling`.
  private var spellingBits: UInt64 = 0
  private(set) var spellingLength = 0
  fileprivate var stamp: UnsafeMutablePointer<UInt32>?
  /// The output, `"key":`, which can be read as whole blocks.
  fileprivate(set) var written: Bytes = ""
  fileprivate var token: Bytes = ""
  fileprivate(set) var context = -1
  fileprivate var ownStamp: UInt32 = 0
  var meaning: Meaning

  init(_ meaning: Meaning) { self.meaning = meaning }

  /// Whether the input goes on with the bytes last learned.
  @inline(__always) func isSpelled(at cursor: Cursor) -> Bool {
    guard ~cursor.block.matching(spelling.0).bits & spellingBits & 0xFFFF_FFFF == 0 else { return false }
    return spellingLength <= ByteBlock.size
      || ~cursor.advanced(ByteBlock.size).block.matching(spelling.1).bits & spellingBits &>> 32 == 0
  }

  /// Whether `other` is this key's token. Bytes after it may be read, up to `limit`.
  @inline(__always) func isToken(_ other: Bytes, readableUpTo limit: UnsafePointer<UInt8>) -> Bool {
    guard other.count == token.count else { return false }
    guard other.count <= ByteBlock.size, limit - other.base >= ByteBlock.size else { return other == token }
    return (~ByteBlock(loading: other.base).matching(spelling.0).bits).trailingZeroBitCount >= other.count
  }

  /// Remembers the `length` bytes at the cursor. False if they are too many.
  @inline(__always) mutating func learn(spellingAt cursor: Cursor, length: Int) -> Bool {
    guard length < 2 * ByteBlock.size else { return false }
    spelling.0 = cursor.block
    if length > ByteBlock.size { spelling.1 = cursor.advanced(ByteBlock.size).block }
    (spellingBits, spellingLength) = (1 &<< length &- 1, length)
    return true
  }

  /// Notes that the object has this key. False if it had one that is written alike.
  @inline(__always) func claim(for object: UInt32) -> Bool {
    let stamp = stamp.unsafelyUnwrapped
    defer { stamp.pointee = object }
    return stamp.pointee != object
  }
}

extension UnsafeMutablePointer {
  /// Where an entry keeps its `next`.
  @inline(__always) func prediction<Meaning>() -> UnsafeMutablePointer<Self?>
  where Pointee == CachedKey<Meaning> {
    UnsafeMutableRawPointer(self).assumingMemoryBound(to: Self?.self)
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

  @inline(__always) var isFull: Bool { arena.size > 600_000 }

  /// Whether to `removeAll` before the next document, which can have 2^30 objects.
  @inline(__always) var isSpent: Bool { isFull || lastSerial > 1 << 31 }

  func hasRoom(for token: Bytes) -> Bool { !isFull && token.count <= 1024 }

  mutating func removeAll() {
    arena.removeAll()
    slots.removeAll()
    (count, lastSerial) = (0, 0)
  }

  @inline(__always) mutating func nextSerial() -> UInt32 {
    lastSerial &+= 1
    return lastSerial
  }

  @inline(__always) private func slot(_ text: Bytes, _ context: Int, isOutput: Bool) -> Int {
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

  @inline(__always) func entry(for token: Bytes, in context: Int) -> Entry? {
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
    withUnsafeMutableBytes(of: &entry.pointee.spelling.0) {
      $0.copyMemory(from: UnsafeRawBufferPointer(start: token.base, count: min(token.count, ByteBlock.size)))
    }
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
