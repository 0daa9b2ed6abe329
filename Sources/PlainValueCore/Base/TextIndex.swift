// slots: [ · 2 · · 1 · 3 · ]   open addressing; a slot holds a text's number plus one
// texts: [ "id", "name", "at" ]

/// Numbers texts in the order in which they first come. It borrows them: they must not move.
struct TextIndex: ~Copyable {
  private var slots = Buffer<UInt32>()
  private(set) var texts = Buffer<Bytes>()
  private let key: HashKey

  init(key: HashKey = HashKey()) { self.key = key }

  var count: Int { texts.count }

  private var view: TextLookup { TextLookup(slots: slots.all, texts: texts.all, key: key) }

  func find(_ text: Bytes) -> Int? { view.find(text) }

  /// The text's number, and whether it is new.
  @discardableResult mutating func insert(_ text: Bytes) throws(Fault) -> (number: Int, isNew: Bool) {
    if texts.count * 2 >= slots.count { try resize(to: max(16, slots.count * 2)) }
    let slot = view.slot(of: text)
    if slots[slot] != 0 { return (Int(slots[slot]) - 1, false) }
    try texts.append(text)
    slots[slot] = UInt32(truncatingIfNeeded: texts.count)
    return (texts.count - 1, true)
  }

  /// As `insert`, for a text that will move: a new one is copied to `arena` first.
  @discardableResult
  mutating func insert(_ text: Bytes, copyingTo arena: inout Arena) throws(Fault) -> (
    number: Int, isNew: Bool
  ) {
    if let number = find(text) { return (number, false) }
    return try insert(arena.copy(text))
  }

  private mutating func resize(to size: Int) throws(Fault) {
    try slots.reserve(extra: size - slots.count)
    slots.removeAll()
    try slots.append(repeating: 0, count: size)
    view.fill()
  }

  /// Takes constant time.
  mutating func removeAll(keepingAtMost limit: Int = .max) {
    slots.removeAll(keepingAtMost: limit)
    texts.removeAll(keepingAtMost: limit)
  }

  /// A read-only copy of the index, though not of the texts, that lives as long as `arena`.
  func frozen(in arena: inout Arena) throws(Fault) -> TextLookup {
    // A small table is made sparse, since a second probe is a branch that the processor cannot foresee.
    let size = (5...256).contains(count) ? 8 * slots.count : slots.count
    let table = try arena.table(repeating: UInt32(0), count: size)
    let lookup = TextLookup(slots: table, texts: try arena.copy(texts.all), key: key)
    lookup.fill()
    return lookup
  }
}

/// A `TextIndex` that no longer changes.
struct TextLookup: BitwiseCopyable {
  fileprivate let slots: Table<UInt32>
  let texts: Table<Bytes>
  fileprivate let key: HashKey

  @inline(__always) fileprivate func slot(of text: Bytes) -> Int {
    let mask = slots.count &- 1
    var slot = Int(truncatingIfNeeded: key.hash(text)) & mask
    while slots[slot] != 0, !texts[Int(slots[slot]) &- 1].isSame(as: text) { slot = (slot &+ 1) & mask }
    return slot
  }

  /// Enters every text in slots that are empty.
  fileprivate func fill() {
    for number in texts.indices { slots[slot(of: texts[number])] = UInt32(truncatingIfNeeded: number + 1) }
  }

  func find(_ text: Bytes) -> Int? {
    guard texts.count > 4 else { return texts.firstIndex { $0.isSame(as: text) } }
    let entry = slots[slot(of: text)]
    return entry == 0 ? nil : Int(entry) &- 1
  }
}
