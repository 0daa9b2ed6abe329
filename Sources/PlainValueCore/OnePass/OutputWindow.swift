/// Where a one-pass writer goes on. The output has room for the rest of the input plus `slack`, so
/// only what can be longer than its input checks for room, and whole blocks are stored before they
/// are looked at.
struct OutputWindow {
  @_transparent private static var slack: Int { 192 }

  /// The most that is written for a key or a gap after one look at the lead.
  @_transparent static var longestCopy: Int { 128 }

  let out: UnsafeMutablePointer<UInt8>
  /// The most by which `out` may lead the cursor, as addresses.
  let greatestLead: Int

  /// Half of the slack that it reserves is for the one key or gap that is written unchecked.
  @inline(__always) init(in output: inout Buffer<UInt8>, for rest: Bytes) throws(Fault) {
    try output.reserve(extra: rest.count &+ 2 * Self.slack)
    out = output.end
    greatestLead = UnsafePointer(output.base) + (output.capacity &- Self.slack) - rest.end
  }
}

extension Cursor {
  /// Copies the string that starts here, if it is all ASCII with no escapes. If not, it stops inside.
  /// Its first block is read at `first`.
  @_transparent mutating func copyPlainString(
    from first: UnsafePointer<UInt8>, to out: inout UnsafeMutablePointer<UInt8>
  ) -> Bool {
    var (bytes, block) = (first, ByteBlock(loading: first))
    var stops = block.textStops.bits & ~1
    while true {
      block.store(to: out)
      if _fastPath(stops != 0) { break }
      advance(ByteBlock.size)
      out += ByteBlock.size
      bytes = ahead
      block = ByteBlock(loading: bytes)
      stops = block.textStops.bits
    }
    advance(stops.trailingZeroBitCount)
    out += stops.trailingZeroBitCount
    guard _fastPath(bytes[stops.trailingZeroBitCount] == .quote) else { return false }
    advance()
    out += 1
    return true
  }

  /// Copies the rest of a string, respelled, which never makes it longer. Nil if any of it is wrong, or
  /// might have to be replaced.
  @inline(never) func copyRestOfString(to start: UnsafeMutablePointer<UInt8>)
    -> (position: UnsafePointer<UInt8>, out: UnsafeMutablePointer<UInt8>)?
  {
    var cursor = self
    var out = start
    while true {
      while cursor.byte == .backslash {
        guard let escape = Escape(cursor.rest), !escape.isLoneSurrogate, escape.scalar != 0 else {
          return nil
        }
        out.put(escaping: escape.scalar)
        cursor.advance(escape.length)
      }
      let (from, block) = (cursor.position, cursor.block)
      block.store(to: out)
      let goesOn = cursor.skipValidText(in: block)
      out += cursor.position - from
      if goesOn || cursor.byte == .backslash { continue }
      return cursor.byte == .quote ? (cursor.position + 1, out + 1) : nil
    }
  }
}

extension Buffer<UInt8> {
  /// Appends a part of a text that ends at `end`.
  @inline(__always) mutating func append(_ part: Bytes, readableUpTo end: UnsafePointer<UInt8>) throws(Fault)
  {
    if end - part.base >= ByteBlock.size { try append(padded: part) } else { try append(part) }
  }
}

extension UnsafeMutablePointer<UInt8> {
  /// Copies a text that can be read as whole blocks, and moves past it.
  @_transparent mutating func put(padded text: Bytes) {
    ByteBlock(loading: text.base).store(to: self)
    var done = ByteBlock.size
    while _slowPath(done < text.count) {
      ByteBlock(loading: text.base + done).store(to: self + done)
      done &+= ByteBlock.size
    }
    self += text.count
  }
}
