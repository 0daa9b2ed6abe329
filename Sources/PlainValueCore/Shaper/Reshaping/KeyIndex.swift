/// The keys of wide objects by their hashes, so that many paths through one object cost its members once.
struct KeyIndex: ~Copyable {
  enum Found {
    case nothing, several
    /// It may only share the hash.
    case key(Int)
  }

  struct Slot: BitwiseCopyable {
    var owner = UInt32.max
    /// It is odd, but for the slot which says that the owner is in the index.
    var hash: UInt32 = 0
    /// 0 for several.
    var key: UInt32 = 0
  }

  private var slots = Buffer<Slot>()
  private var count = 0
  private let hashKey = HashKey()

  @inline(__always) mutating func removeAll(keepingAtMost limit: Int = .max) {
    slots.removeAll(keepingAtMost: limit)
    count = 0
  }

  /// An owner stands for one object, and one way to spell its keys. False if it is in the index already.
  mutating func begin(_ owner: Int) throws(Fault) -> Bool {
    try add(Slot(owner: UInt32(truncatingIfNeeded: owner)))
  }

  mutating func add(_ key: Int, spelled text: Bytes, to owner: Int) throws(Fault) {
    _ = try add(Slot(owner: UInt32(truncatingIfNeeded: owner), hash: hash(text), key: UInt32(key)))
  }

  func find(_ text: Bytes, in owner: Int) -> Found {
    let slot = slots[place(of: Slot(owner: UInt32(truncatingIfNeeded: owner), hash: hash(text)))]
    return slot.owner == .max ? .nothing : slot.key == 0 ? .several : .key(Int(slot.key))
  }

  @inline(__always) private func hash(_ text: Bytes) -> UInt32 {
    UInt32(truncatingIfNeeded: hashKey.hash(text)) | 1
  }

  @inline(__always) private func place(of slot: Slot) -> Int {
    var index = Int(truncatingIfNeeded: (slot.hash &+ slot.owner &* 0x9E37_79B1) >> 1)
    while true {
      index &= slots.count &- 1
      if slots[index].owner == .max || (slots[index].owner, slots[index].hash) == (slot.owner, slot.hash) {
        return index
      }
      index &+= 1
    }
  }

  private mutating func add(_ slot: Slot) throws(Fault) -> Bool {
    if 2 * count >= slots.count {
      let old = slots.count
      let size = max(512, 4 * old)
      // The old slots wait behind the new.
      try slots.append(repeating: Slot(), count: size)
      for index in 0..<old { slots.all.swapAt(index, size + index) }
      let waiting = slots.slice(from: size)
      slots.count = size
      for each in waiting where each.owner != .max { slots[place(of: each)] = each }
    }
    let index = place(of: slot)
    guard slots[index].owner == .max else {
      slots[index].key = 0
      return false
    }
    slots[index] = slot
    count &+= 1
    return true
  }
}
