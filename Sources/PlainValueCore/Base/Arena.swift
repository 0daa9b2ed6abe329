internal import CLibc

// current ─▶ [previous|used……|free] ─▶ [previous|used………] ─▶ nil

/// Memory that never moves and is freed all at once.
package struct Arena: ~Copyable {
  private struct Chunk {
    var previous: UnsafeMutablePointer<Chunk>?
    var size: Int
  }

  /// The room that a `Chunk` takes before the allocations, which keeps them aligned whatever its own size.
  @inline(__always) private static var headerSize: Int { 16 }

  /// No allocation is larger, so no sum of sizes here overflows, even where `Int` has 32 bits.
  @inline(__always) private static var largestAllocation: Int { .max / 2 }

  /// A point to go back to.
  struct Mark: BitwiseCopyable {
    fileprivate var chunk: UnsafeMutableRawPointer?
    fileprivate var used: Int
  }

  private var current: UnsafeMutablePointer<Chunk>?
  private var used = 0
  /// The bytes taken from `malloc`.
  private(set) var size = 0

  package init() {}

  deinit {
    var next = current
    while let chunk = next {
      next = chunk.pointee.previous
      free(chunk)
    }
  }

  var mark: Mark { Mark(chunk: UnsafeMutableRawPointer(current), used: used) }

  /// Frees what was allocated since `mark`, but keeps the first chunk for reuse.
  mutating func release(to mark: Mark) {
    while let chunk = current, UnsafeMutableRawPointer(chunk) != mark.chunk {
      guard let previous = chunk.pointee.previous else { break }
      size -= chunk.pointee.size
      free(chunk)
      current = previous
    }
    used = max(mark.used, Self.headerSize)
  }

  mutating func removeAll() { release(to: Mark(chunk: nil, used: 0)) }

  /// Uninitialized memory, aligned to 16 bytes.
  @inline(never) mutating func allocate(bytes: Int) throws(Fault) -> UnsafeMutableRawPointer {
    if _slowPath(UInt(bitPattern: bytes) > Self.largestAllocation) { throw .outOfMemory }
    let rounded = (bytes &+ 15) & ~15
    guard let chunk = current, chunk.pointee.size &- used >= rounded else {
      return try addChunk(for: rounded)
    }
    defer { used &+= rounded }
    return UnsafeMutableRawPointer(chunk) + used
  }

  @inline(never) private mutating func addChunk(for bytes: Int) throws(Fault) -> UnsafeMutableRawPointer {
    let header = Self.headerSize
    let chunkSize = max(header + bytes, min(max(size, 4000), 1 << 16))
    guard let memory = pv_allocate(nil, 0, chunkSize) else { throw .outOfMemory }
    current = memory.initializeMemory(
      as: Chunk.self, repeating: Chunk(previous: current, size: chunkSize), count: 1)
    size += chunkSize
    used = header + bytes
    return memory + header
  }

  mutating func store<Value: BitwiseCopyable>(_ value: Value) throws(Fault) -> UnsafeMutablePointer<Value> {
    try allocate(bytes: MemoryLayout<Value>.stride).initializeMemory(
      as: Value.self, repeating: value, count: 1)
  }

  /// Stores a value, and leaves uninitialized bytes after it.
  @inline(__always) mutating func store<Value: BitwiseCopyable>(_ value: Value, thenBytes count: Int)
    throws(Fault)
    -> (Ref<Value>, UnsafeMutablePointer<UInt8>)
  {
    let memory = try allocate(bytes: MemoryLayout<Value>.stride + count)
    let bytes = (memory + MemoryLayout<Value>.stride).bindMemory(to: UInt8.self, capacity: count)
    return (Ref(memory.initializeMemory(as: Value.self, repeating: value, count: 1)), bytes)
  }

  mutating func table<Value: BitwiseCopyable>(repeating value: Value, count: Int) throws(Fault) -> Table<
    Value
  > {
    if count == 0 { return .empty }
    guard count <= Self.largestAllocation / MemoryLayout<Value>.stride else { throw .outOfMemory }
    let memory = try allocate(bytes: count * MemoryLayout<Value>.stride)
    return Table(start: memory.initializeMemory(as: Value.self, repeating: value, count: count), count: count)
  }

  mutating func copy<Value: BitwiseCopyable>(_ values: Table<Value>) throws(Fault) -> Table<Value> {
    guard let source = values.baseAddress, !values.isEmpty else { return .empty }
    let memory = try allocate(bytes: values.count * MemoryLayout<Value>.stride)
    return Table(
      start: memory.initializeMemory(as: Value.self, from: source, count: values.count), count: values.count)
  }

  /// `padding` more bytes after the copy are zero, for those who read it a block at a time.
  mutating func copy(_ text: Bytes, padding: Int = 0) throws(Fault) -> Bytes {
    let memory = try allocate(bytes: text.count + padding)
    memcpy(memory, text.base, text.count)
    memset(memory + text.count, 0, padding)
    return Bytes(memory.assumingMemoryBound(to: UInt8.self), count: text.count)
  }
}
