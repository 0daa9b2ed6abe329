// input:  [ ……………………………………| last 32 ]
// tail:                    [ last 32 | 32 zeros ]
// Blocks near the end are loaded from the tail, so no byte outside the input is read. A zero ends
// every token, so the end of the input needs no test of its own in a block.

/// A place in the input.
struct Cursor {
  var position: UnsafePointer<UInt8>
  let start: UnsafePointer<UInt8>
  let end: UnsafePointer<UInt8>
  /// The last address from which a whole block lies in the input.
  private let lastBlock: Int
  private let distanceToTail: Int

  @inline(__always) static func reading<Result>(
    _ input: Bytes, _ body: (Cursor) throws(Fault) -> Result
  ) throws(Fault) -> Result {
    var tail = (ByteBlock(), ByteBlock())
    return try withUnsafeMutableBytes(of: &tail) { (tail) throws(Fault) in
      let zeros = tail.baseAddress.unsafelyUnwrapped.assumingMemoryBound(to: UInt8.self) + ByteBlock.size
      if input.count >= ByteBlock.size {
        ByteBlock(loading: input.end - ByteBlock.size).store(to: zeros - ByteBlock.size)
      } else {
        UnsafeMutableRawPointer(zeros - input.count).copyMemory(from: input.base, byteCount: input.count)
      }
      let end = Int(bitPattern: input.end)
      return try body(
        Cursor(
          position: input.base, start: input.base, end: input.end, lastBlock: end &- ByteBlock.size,
          distanceToTail: Int(bitPattern: zeros) &- end))
    }
  }

  @inline(__always) var offset: Int { position - start }
  @inline(__always) var rest: Bytes { Bytes(position, count: end - position) }
  @inline(__always) var isAtEnd: Bool { position == end }

  /// The byte here, or 0 at the end.
  @inline(__always) var byte: UInt8 { _fastPath(position < end) ? position.pointee : 0 }

  @inline(__always) func byte(after distance: Int) -> UInt8 {
    _fastPath(position + distance < end) ? position[distance] : 0
  }

  /// The next 32 bytes, with zeros for those past the end.
  @inline(__always) var block: ByteBlock {
    assert(position <= end)
    if _fastPath(Int(bitPattern: position) <= lastBlock) { return ByteBlock(loading: position) }
    let address = Int(bitPattern: position) &+ distanceToTail
    return ByteBlock(loading: UnsafePointer(bitPattern: address).unsafelyUnwrapped)
  }

  @inline(__always) mutating func advance(_ distance: Int = 1) { position += distance }

  @inline(__always) func advanced(_ distance: Int) -> Cursor {
    var moved = self
    moved.advance(distance)
    return moved
  }

  @inline(__always) func text(since earlier: UnsafePointer<UInt8>) -> Bytes {
    Bytes(earlier, count: position - earlier)
  }

  @inline(__always) func fault(_ kind: Fault.Kind) -> Fault { Fault(kind, at: offset) }
}

extension UInt8 {
  @inline(__always) static var quote: UInt8 { 0x22 }
  @inline(__always) static var backslash: UInt8 { 0x5C }
  @inline(__always) static var newline: UInt8 { 0x0A }
  /// White space as JSON has it.
  @inline(__always) var isBlank: Bool { self <= 0x20 && (0x1_0000_2600 as UInt64) &>> UInt64(self) & 1 != 0 }
}
