// Documents repeat their keys. An entry holds what a key becomes in one context, so that is worked out once.
//
// Entries that are written alike share a stamp: the serial number of the last object that had one
// of them. Meeting its own number tells an object that a key repeats or collides. That is exact as
// long as the objects of one context never nest.

struct CachedKey<Meaning: BitwiseCopyable>: BitwiseCopyable {
  fileprivate var stamp = UnsafeMutablePointer<UInt32>.unset
  /// The output, `"key":`, which can be read as whole blocks.
  fileprivate(set) var written: Bytes = ""
  fileprivate(set) var token: Bytes = ""
  fileprivate(set) var context = -1
  fileprivate var ownStamp: UInt32 = 0
  /// How many keys in the objects under this one were new to the cache, less those that it had.
  var novelty: UInt16 = 0
  var meaning: Meaning

  init(_ meaning: Meaning) { self.meaning = meaning }

  func isClaimed(by object: UInt32) -> Bool { stamp.pointee == object }

  /// Notes that the object has this key. False if it had one that is written alike.
  @_transparent func claim(for object: UInt32) -> Bool {
    defer { stamp.pointee = object }
    return stamp.pointee != object
  }

  /// Lets an entry that is in no cache stand for a key until the next. It borrows the texts.
  @inline(__always) mutating func stand(for token: Bytes, written: Bytes, _ meaning: Meaning) {
    (self.token, self.written, self.meaning) = (token, written, meaning)
    stampAlone()
  }

  @inline(__always) fileprivate mutating func stampAlone() {
    ownStamp = 0
    stamp = withUnsafeMutablePointer(to: &ownStamp) { $0 }
  }
}

/// Bounded in size: when it is full it takes no more keys until the next document. Its users stop at
/// 255 new keys from one object, which is then a map and would only crowd out the rest.
struct KeyCache<Meaning: BitwiseCopyable>: ~Copyable {
  typealias Entry = Ref<CachedKey<Meaning>>

  /// A text in a context, hashed.
  struct Label {
    let text: Bytes
    let context: Int
    let hash: UInt64
  }

  /// With a part of its hash, so that a search reads no entry but the one that it finds.
  struct Slot: BitwiseCopyable {
    var hash: UInt32 = 0
    var number: UInt32 = 0
  }

  private var arena = Arena()
  /// A slot holds an index into these, plus one.
  private var entries = Buffer<Entry>()
  /// Two open-addressed tables of equal size, in one buffer: by token, then by output.
  private var slots = Buffer<Slot>()
  private var lastSerial: UInt32 = 0
  private let hashKey: HashKey

  init(hashKey: HashKey) { self.hashKey = hashKey }

  @_transparent var isFull: Bool { arena.size > 450_000 }

  /// Whether to `removeAll` before the next document, which can have 2^30 containers.
  @_transparent var isSpent: Bool { isFull || lastSerial > 1 << 31 }

  @inline(__always) func hasRoom(for token: Bytes) -> Bool { !isFull && token.count <= 1024 }

  mutating func removeAll() {
    arena.removeAll()
    entries.removeAll()
    slots.removeAll()
    lastSerial = 0
  }

  @_transparent mutating func nextSerial() -> UInt32 {
    lastSerial &+= 1
    return lastSerial
  }

  @inline(__always) func label(_ text: Bytes, in context: Int) -> Label {
    Label(text: text, context: context, hash: hashKey.hash(text, context: context))
  }

  @inline(__always) func entry(for token: Label) -> Entry? { entry(token, isOutput: false) }
  @inline(__always) func entry(written: Label) -> Entry? { entry(written, isOutput: true) }

  @inline(__always) private func entry(_ label: Label, isOutput: Bool) -> Entry? {
    if entries.isEmpty { return nil }
    let (size, hash) = (slots.count >> 1, UInt32(truncatingIfNeeded: label.hash))
    var index = Int(truncatingIfNeeded: hash)
    while true {
      let slot = slots[index & (size &- 1) &+ (isOutput ? size : 0)]
      if slot.number == 0 { return nil }
      if slot.hash == hash {
        let entry = entries[Int(truncatingIfNeeded: slot.number) &- 1]
        let text = isOutput ? entry.fields.written : entry.fields.token
        if entry.fields.context == label.context, text.isSame(as: label.text) { return entry }
      }
      index &+= 1
    }
  }

  /// The token must be new to its context.
  mutating func insert(_ token: Label, written: Bytes, _ meaning: Meaning) throws(Fault) -> Entry {
    if 4 * entries.count >= slots.count { try grow() }
    let output = label(written, in: token.context)
    let twin = entry(written: output)
    let (entry, texts) = try arena.store(
      CachedKey(meaning), thenBytes: written.count &+ max(token.text.count, -written.count & 31))
    written.copy(to: texts)
    token.text.copy(to: texts + written.count)
    entry.fields.written = Bytes(texts, count: written.count)
    entry.fields.token = Bytes(texts + written.count, count: token.text.count)
    entry.fields.context = token.context
    if let twin { entry.fields.stamp = twin.fields.stamp } else { entry.fields.stampAlone() }
    try entries.append(entry)
    let number = UInt32(truncatingIfNeeded: entries.count)
    file(Slot(hash: UInt32(truncatingIfNeeded: token.hash), number: number), isOutput: false)
    if twin == nil {
      file(Slot(hash: UInt32(truncatingIfNeeded: output.hash), number: number), isOutput: true)
    }
    return entry
  }

  @inline(__always) private func file(_ slot: Slot, isOutput: Bool) {
    let size = slots.count >> 1
    let table = slots.base + (isOutput ? size : 0)
    var index = Int(truncatingIfNeeded: slot.hash) & (size &- 1)
    while table[index].number != 0 { index = (index &+ 1) & (size &- 1) }
    table[index] = slot
  }

  @inline(never) private mutating func grow() throws(Fault) {
    var other = Buffer<Slot>()
    try other.append(repeating: Slot(), count: max(128, (slots.count < 8192 ? 4 : 2) * slots.count))
    swap(&other, &slots)
    for index in other.indices where other[index].number != 0 {
      file(other[index], isOutput: index >= other.count >> 1)
    }
  }
}
