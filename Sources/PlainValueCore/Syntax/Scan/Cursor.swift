// input:  [ ……………………………………| last 32 ]
// tail:                    [ last 32 | 32 zeros ]
// Blocks near the end are loaded from the tail, so no byte outside the input is read. A zero ends
// every token, so the end of the input needs no test of its own in a block.

/// A place in the input. It has four words, since Swift passes anything larger through memory.
struct Cursor {
  var position: UnsafePointer<UInt8>
  let start: UnsafePointer<UInt8>
  let end: UnsafePointer<UInt8>
  private let distanceToTail: Int

  typealias Tail = (ByteBlock, ByteBlock)

  @inline(__always) static func tail(of input: Bytes) -> Tail {
    if input.count >= ByteBlock.size { return (ByteBlock(loading: input.end - ByteBlock.size), ByteBlock()) }
    var last = ByteBlock()
    withUnsafeMutableBytes(of: &last) {
      ($0.baseAddress.unsafelyUnwrapped + (ByteBlock.size &- input.count)).copyMemory(
        from: input.base, byteCount: input.count)
    }
    return (last, ByteBlock())
  }

  /// `tail` must be the input's, and outlive the cursor.
  @_transparent init(_ input: Bytes, tail: UnsafePointer<Tail>) {
    (position, start, end) = (input.base, input.base, input.end)
    distanceToTail = Int(bitPattern: tail) &- (Int(bitPattern: input.end) &- ByteBlock.size)
  }

  @_transparent static func reading<Result>(
    _ input: Bytes, _ body: (Cursor) throws(Fault) -> Result
  ) throws(Fault) -> Result {
    try withUnsafePointer(to: tail(of: input)) { (tail) throws(Fault) in try body(Cursor(input, tail: tail)) }
  }

  @_transparent var offset: Int { position - start }
  @_transparent var rest: Bytes { Bytes(position, count: end - position) }
  @_transparent var isAtEnd: Bool { position == end }

  /// The byte here, or 0 at the end.
  @_transparent var byte: UInt8 { _fastPath(position < end) ? position.pointee : 0 }

  @_transparent func byte(after distance: Int) -> UInt8 {
    _fastPath(position + distance < end) ? position[distance] : 0
  }

  /// With 32 bits, an address can have the top one set.
  @_transparent private var isBlockInside: Bool {
    #if _pointerBitWidth(_64)
      Int(bitPattern: position) <= Int(bitPattern: end) &- ByteBlock.size
    #else
      end - position >= ByteBlock.size
    #endif
  }

  /// The next 32 bytes, with zeros for those past the end.
  @_transparent var block: ByteBlock { ByteBlock(loading: ahead) }

  /// Where those bytes can be read.
  @_transparent var ahead: UnsafePointer<UInt8> {
    assert(position <= end)
    if _fastPath(isBlockInside) { return position }
    return UnsafePointer(bitPattern: Int(bitPattern: position) &+ distanceToTail).unsafelyUnwrapped
  }

  @_transparent mutating func advance(_ distance: Int = 1) { position += distance }
  @_transparent mutating func move(to offset: Int) { position = start + offset }

  @_transparent func advanced(_ distance: Int) -> Cursor {
    var moved = self
    moved.advance(distance)
    return moved
  }

  @_transparent func text(since earlier: UnsafePointer<UInt8>) -> Bytes {
    Bytes(earlier, count: position - earlier)
  }

  @_transparent func fault(_ kind: Fault.Kind) -> Fault { Fault(kind, at: offset) }
}
