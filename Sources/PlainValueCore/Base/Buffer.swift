internal import CLibc

/// A growable array on `malloc`. `Array` ends the process when memory runs out; this throws.
/// Growing moves the elements, so it ends the life of every pointer and `Bytes` into them.
package struct Buffer<Element: BitwiseCopyable>: ~Copyable {
  /// It is `unset` until the first allocation.
  package private(set) var base: UnsafeMutablePointer<Element>
  private(set) var capacity = 0
  /// Set it lower to truncate, or higher, within `capacity`, after writing through `end`.
  package var count = 0

  @inline(__always) package init() { base = .unset }

  deinit { if capacity > 0 { free(base) } }

  @inline(__always) package var isEmpty: Bool { count == 0 }
  @inline(__always) var indices: Range<Int> { Range(uncheckedBounds: (0, count)) }
  @inline(__always) var end: UnsafeMutablePointer<Element> { base + count }
  @inline(__always) package var all: Table<Element> { Table(start: base, count: count) }

  @inline(__always) package subscript(index: Int) -> Element {
    unsafeAddress {
      assert(index >= 0 && index < count)
      return UnsafePointer(base + index)
    }
    nonmutating unsafeMutableAddress {
      assert(index >= 0 && index < count)
      return base + index
    }
  }

  @inline(__always) var last: Element {
    unsafeAddress {
      assert(count > 0)
      return UnsafePointer(end - 1)
    }
    nonmutating unsafeMutableAddress {
      assert(count > 0)
      return end - 1
    }
  }

  @inline(__always) package mutating func reserve(extra: Int) throws(Fault) {
    if _slowPath(capacity &- count < extra) { try grow(extra: extra) }
  }

  /// Doubles while small. Past a megabyte `realloc` remaps rather than copies, so small steps are
  /// cheap and keep the peak near what is used.
  @inline(never) private mutating func grow(extra: Int) throws(Fault) {
    let stride = MemoryLayout<Element>.stride
    guard extra < Int.max / 2 / stride - count else { throw .outOfMemory }
    let step = capacity * stride < 1 << 20 ? capacity : capacity / 4
    let wanted = max(count + extra, capacity + step, 128 / stride)
    guard let moved = pv_allocate(capacity > 0 ? base : nil, capacity * stride, wanted * stride) else {
      throw .outOfMemory
    }
    base = moved.bindMemory(to: Element.self, capacity: wanted)
    capacity = wanted
  }

  @inline(__always) package mutating func append(_ element: Element) throws(Fault) {
    try reserve(extra: 1)
    appendUnchecked(element)
  }

  @inline(__always) mutating func appendUnchecked(_ element: Element) {
    assert(count < capacity)
    end.initialize(to: element)
    count &+= 1
  }

  /// `elements` must not lie in this buffer.
  mutating func append(contentsOf elements: Table<Element>) throws(Fault) {
    guard let source = elements.baseAddress else { return }
    try reserve(extra: elements.count)
    memcpy(end, source, elements.count &* MemoryLayout<Element>.stride)
    count &+= elements.count
  }

  mutating func append(repeating element: Element, count extra: Int) throws(Fault) {
    try reserve(extra: extra)
    end.initialize(repeating: element, count: extra)
    count &+= extra
  }

  @inline(__always) mutating func popLast() -> Element? {
    if isEmpty { return nil }
    count &-= 1
    return base[count]
  }

  /// Closes the gap, keeping the order.
  mutating func remove(from: Int, to: Int) {
    assert(0 <= from && from <= to && to <= count)
    if from == to { return }
    memmove(base + from, base + to, (count - to) * MemoryLayout<Element>.stride)
    count -= to - from
  }

  @inline(__always) package mutating func removeAll() { count = 0 }

  /// Empties the buffer, and gives its memory back if that is more than `limit` bytes.
  @inline(__always) mutating func removeAll(keepingAtMost limit: Int) {
    count = 0
    if _slowPath(capacity &* MemoryLayout<Element>.stride > limit) { release() }
  }

  @inline(never) private mutating func release() { self = Buffer() }

  @inline(__always) func slice(from: Int) -> Table<Element> {
    assert(from >= 0 && from <= count)
    return Table(start: base + from, count: count &- from)
  }
}

extension Buffer<UInt8> {
  @inline(__always) package var bytes: Bytes { Bytes(base, count: count) }

  /// `text` must not lie in this buffer.
  @inline(never) package mutating func append(_ text: Bytes) throws(Fault) {
    try reserve(extra: text.count)
    text.copy(to: end)
    count &+= text.count
  }

  mutating func append(integer: some FixedWidthInteger) throws(Fault) {
    try reserve(extra: 20)
    if integer < 0 { appendUnchecked(ascii("-")) }
    let start = count
    var rest = integer.magnitude
    repeat {
      appendUnchecked(ascii("0") &+ UInt8(truncatingIfNeeded: rest % 10))
      rest /= 10
    } while rest > 0
    var digits = slice(from: start)
    digits.reverse()
  }

  /// For a label that only a `TextIndex` will read.
  mutating func append<Value: BitwiseCopyable>(memoryOf values: Table<Value>) throws(Fault) {
    guard let start = UnsafeRawPointer(values.baseAddress) else { return }
    try append(
      Bytes(start.assumingMemoryBound(to: UInt8.self), count: values.count * MemoryLayout<Value>.stride))
  }

  @inline(__always) mutating func append(memoryOf number: Int) throws(Fault) {
    try reserve(extra: MemoryLayout<Int>.size)
    UnsafeMutableRawPointer(end).storeBytes(of: number, as: Int.self)
    count &+= MemoryLayout<Int>.size
  }

  /// Whether `text` starts in this buffer's memory.
  @inline(__always) func holds(_ text: Bytes) -> Bool {
    UInt(bitPattern: text.base) &- UInt(bitPattern: base) < UInt(bitPattern: capacity)
  }
}

extension UnsafeMutablePointer where Pointee: ~Copyable {
  /// An aligned address that is never read, for a pointer that is always set before it is used.
  @inline(__always) static var unset: Self { Self(bitPattern: 128).unsafelyUnwrapped }
}
