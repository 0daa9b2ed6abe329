// What the grammars of the formats share.
extension Bytes {
  /// What stands before and after the first `delimiter`.
  func cut(at delimiter: Unicode.Scalar) -> (Bytes, Bytes)? {
    guard let place = index(of: ascii(delimiter)) else { return nil }
    return (upTo(place), from(place + 1))
  }

  /// Whether every field between the `delimiter`s passes, empty ones included.
  func allFields(between delimiter: Unicode.Scalar, _ passes: (Bytes) -> Bool) -> Bool {
    var rest = self
    while let (field, after) = rest.cut(at: delimiter) {
      guard passes(field) else { return false }
      rest = after
    }
    return passes(rest)
  }

  /// Whether the text starts with `prefix`, which is in lower case, in any case.
  func hasPrefix(inAnyCase prefix: Bytes) -> Bool {
    upTo(prefix.count).equals(lowercase: prefix)
  }

  /// Both are true of the empty text.
  var holdsOnlyDigits: Bool { endOfDigits(from: 0) == count }
  var holdsOnlyHexDigits: Bool { allSatisfy { $0.hexValue != nil } }

  /// Where the run of bytes that `choose` takes, from `start` on, ends. It must not take a zero byte.
  @inline(__always) func endOfRun(from start: Int, of choose: (ByteBlock) -> Lanes) -> Int {
    guard count >= ByteBlock.size else {
      return start &+ (~(choose(ByteBlock(padding: self)).bits &>> start)).trailingZeroBitCount
    }
    var index = start
    while true {
      // The last block overlaps the one before it, so no byte outside the text is read.
      let first = Swift.min(index, count &- ByteBlock.size)
      let chosen = choose(ByteBlock(loading: base + first)).bits &>> (index &- first)
      index &+= (~chosen).trailingZeroBitCount
      if index == count || index &- first < ByteBlock.size { return index }
    }
  }
}
