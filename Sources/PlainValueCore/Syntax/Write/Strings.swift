extension Buffer<UInt8> {
  /// Appends valid UTF-8 as a JSON string.
  package mutating func append(quoting text: Bytes) throws(Fault) {
    try reserve(extra: text.count + 2 * ByteBlock.size)
    appendUnchecked(.quote)
    var rest = text
    while !rest.isEmpty {
      let block = ByteBlock(startOf: rest)
      let length = min(block.escapedBytes.first, rest.count)
      block.store(to: end)
      count &+= length
      rest = rest.from(length)
      guard length < ByteBlock.size, let byte = rest.first else { continue }
      try reserve(extra: rest.count + 2 * ByteBlock.size)
      var out = end
      out.put(escaping: UInt32(byte))
      count = out - base
      rest = rest.from(1)
    }
    appendUnchecked(.quote)
  }

  @inline(__always) mutating func append(_ token: StringToken) throws(Fault) {
    guard token.traits.contains(.respelled) else { return try append(token.bytes) }
    try append(.quote)
    try token.transcribe(to: &self, escaping: true)
    try append(.quote)
  }

  /// `text` is followed by enough readable bytes to make whole blocks.
  @inline(__always) mutating func append(padded text: Bytes) throws(Fault) {
    guard text.count <= ByteBlock.size else { return try append(text) }
    try reserve(extra: ByteBlock.size)
    ByteBlock(loading: text.base).store(to: end)
    count &+= text.count
  }

  /// Ends a container in which every item is followed by a comma.
  @inline(__always) mutating func closeContainer(_ bracket: UInt8) throws(Fault) {
    if last == ascii(",") { last = bracket } else { try append(bracket) }
  }

  /// Puts a NUL after the text, without counting it.
  @inline(__always) mutating func terminate() throws(Fault) {
    try reserve(extra: 1)
    end.pointee = 0
  }
}
