/// Lists an object's keys, in the order of their UTF-16 if asked.
struct KeySorter: ~Copyable {
  struct Key: BitwiseCopyable {
    /// The ranks of its first sixteen bytes, which settle most comparisons.
    fileprivate var head: (UInt64, UInt64) = (0, 0)
    let node: UInt32
  }

  private var keys = Buffer<Key>()
  private var leftText = Buffer<UInt8>()
  private var rightText = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) {
    keys.removeAll(keepingAtMost: limit)
    leftText.removeAll(keepingAtMost: limit)
    rightText.removeAll(keepingAtMost: limit)
  }

  /// They last until the next call.
  mutating func keys(of object: Int, in tape: borrowing Tape, sorted: Bool) throws(Fault) -> Table<Key> {
    keys.removeAll()
    for node in tape.children(object) { try keys.append(Key(node: UInt32(node))) }
    let all = keys.all
    guard sorted else { return all }
    for index in all.indices {
      // Both buffers thus get room for each key, and decoding cannot fail while sorting.
      let token = tape.string(Int(all[index].node))
      _ = try token.decoded(in: &rightText)
      let text = try token.decoded(in: &leftText)
      all[index].head = (Self.ranks(of: text), text.count > 8 ? Self.ranks(of: text.from(8)) : 0)
    }
    all.sortFew { $0.head == $1.head ? precedes($0.node, $1.node, in: tape) : $0.head < $1.head }
    return all
  }

  @inline(never) private mutating func precedes(_ left: UInt32, _ right: UInt32, in tape: borrowing Tape)
    -> Bool
  {
    guard let left = try? tape.string(Int(left)).decoded(in: &leftText),
      let right = try? tape.string(Int(right)).decoded(in: &rightText)
    else { return false }
    for (one, other) in zip(left, right) where one != other { return Self.rank(one) < Self.rank(other) }
    return left.count < right.count
  }

  /// UTF-16 differs from UTF-8 in one thing: U+E000…U+FFFF (leads EE and EF) come last.
  @inline(__always) private static func rank(_ byte: UInt8) -> UInt8 {
    byte | 1 == 0xEF ? byte &+ 0x10 : byte
  }

  /// Of the first eight bytes, the first highest.
  @inline(__always) private static func ranks(of text: Bytes) -> UInt64 {
    if text.count >= 8, case let word = UnsafeRawPointer(text.base).loadUnaligned(as: UInt64.self),
      word & 0x8080_8080_8080_8080 == 0
    {
      return word.bigEndian
    }
    var word: UInt64 = 0
    for index in 0..<min(text.count, 8) { word |= UInt64(rank(text[index])) &<< (56 &- 8 &* index) }
    return word
  }
}
