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

  /// The same, and tells whether two of them are equal.
  mutating func leaveObjectFindingRepeat() throws(Fault) -> Bool { try hasRepeat(among: leaveObject()) }

  private mutating func hasRepeat(among own: Table<UInt64>) throws(Fault) -> Bool {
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
