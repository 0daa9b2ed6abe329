// an array's index:   [ distance to element 0, to element 1, … ]
// an object's index:  [ hash key ][ · 7 · · 2 · 4 · ]   open addressing; a slot holds the distance to a value
//
// An index is made with the view, so a lookup neither allocates nor writes.

/// The table by which a child of a wide container is found in constant time.
struct ViewIndex {
  /// A container with no more children than this is searched from its start.
  @inline(__always) static var mostUnindexed: Int { 64 }

  private let container: ViewValue
  private let start: UnsafeMutableRawPointer

  /// Nil if the container has none.
  init?(of container: ViewValue) {
    let distance = Int(truncatingIfNeeded: container.fields.word >> 32)
    guard distance > 0 else { return nil }
    self.container = container
    start = UnsafeMutableRawPointer(mutating: container.node + distance)
  }

  /// Appends the index of the container that has just been closed, and makes it span that too.
  @inline(never) static func append(for number: Int, to nodes: inout Buffer<ViewNode>, key: HashKey)
    throws(Fault)
  {
    let closed = ViewValue(nodes.base + number)
    if closed.hasOnlyScalars { return }
    let (distance, isObject) = (closed.span, closed.kind == .object)
    let size = slotsOffset(of: closed) + slotCount(of: closed) * MemoryLayout<UInt32>.stride
    let room = (size - 1) / MemoryLayout<ViewNode>.stride + 1
    try nodes.reserve(extra: room)
    nodes.count += room
    nodes[number].word = UInt64(distance) << 32 | UInt64(distance + room)
    let index = ViewIndex(of: ViewValue(nodes.base + number)).unsafelyUnwrapped
    index.start.initializeMemory(as: UInt8.self, repeating: 0, count: size)
    if isObject { index.start.storeBytes(of: key, as: HashKey.self) }
    index.fill()
  }

  private static func slotsOffset(of container: ViewValue) -> Int {
    container.kind == .object ? MemoryLayout<HashKey>.stride : 0
  }

  /// For an object, a power of two that leaves half of the slots empty.
  private static func slotCount(of container: ViewValue) -> Int {
    container.kind == .object
      ? 2 << (Int.bitWidth - (container.count - 1).leadingZeroBitCount) : container.count
  }

  private var slots: UnsafeMutablePointer<UInt32> {
    (start + Self.slotsOffset(of: container)).assumingMemoryBound(to: UInt32.self)
  }

  private func fill() {
    var (next, position) = (container.first, 0)
    while let child = next {
      slots[child.key.map(slot(of:)) ?? position] = UInt32(truncatingIfNeeded: child.node - container.node)
      (next, position) = (child.next, position + 1)
    }
  }

  /// The slot that holds the member with this name, or the empty one that would.
  func slot(of name: Bytes) -> Int {
    let mask = Self.slotCount(of: container) &- 1
    var slot = Int(truncatingIfNeeded: start.load(as: HashKey.self).hash(name)) & mask
    while let member = self[slot], member.key != name { slot = (slot &+ 1) & mask }
    return slot
  }

  subscript(slot: Int) -> ViewValue? { slots[slot] == 0 ? nil : ViewValue(container.node + Int(slots[slot])) }
}

extension ViewValue {
  /// Whether this is an array whose elements take one node each, and so need no index.
  fileprivate var hasOnlyScalars: Bool { kind == .array && span == count + 1 }

  package func member(_ name: Bytes) -> ViewValue? {
    guard kind == .object else { return nil }
    if let index = ViewIndex(of: self) { return index[index.slot(of: name)] }
    return firstMember { $0.isSame(as: name) }
  }

  /// Nil also if `pointer` is no JSON Pointer.
  package func value(at pointer: Bytes) -> ViewValue? {
    var (value, rest) = (self, pointer)
    while !rest.isEmpty {
      guard rest[0] == ascii("/") else { return nil }
      let step = rest.slice(1, (rest.from(1).index(of: ascii("/")) ?? rest.count - 1) + 1)
      guard let child = value.kind == .array ? value.element(spelled: step) : value.member(spelled: step)
      else { return nil }
      (value, rest) = (child, rest.from(step.count + 1))
    }
    return value
  }

  private func element(spelled step: Bytes) -> ViewValue? {
    guard let position = Pointer.index(step), position < count else { return nil }
    if hasOnlyScalars { return ViewValue(node + 1 + position) }
    if let index = ViewIndex(of: self) { return index[position] }
    var element = first
    for _ in 0..<position { element = element?.next }
    return element
  }

  private func member(spelled step: Bytes) -> ViewValue? {
    guard step.contains(ascii("~")) else { return member(step) }
    guard kind == .object else { return nil }
    // A step that is too long to be unescaped on the stack is compared with each key.
    let room = 1024
    guard step.count <= room else { return firstMember { $0.elementsEqual(UnescapedStep(rest: step)) } }
    return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: room) { name in
      let length = name.initialize(from: UnescapedStep(rest: step)).index
      return member(Bytes(name.baseAddress.unsafelyUnwrapped, count: length))
    }
  }

  @inline(__always) private func firstMember(whereKey matches: (Bytes) -> Bool) -> ViewValue? {
    var member = first
    while let candidate = member, !matches(candidate.key.unsafelyUnwrapped) { member = candidate.next }
    return member
  }
}

/// The bytes that a pointer's step stands for. A bad escape gives 0xFF, which no key holds.
private struct UnescapedStep: Sequence, IteratorProtocol {
  var rest: Bytes

  mutating func next() -> UInt8? {
    guard let byte = rest.first else { return nil }
    let escaped = rest[orZero: 1]
    rest = rest.from(Swift.min(byte == ascii("~") ? 2 : 1, rest.count))
    guard byte == ascii("~") else { return byte }
    return escaped == ascii("0") ? ascii("~") : escaped == ascii("1") ? ascii("/") : 0xFF
  }
}
