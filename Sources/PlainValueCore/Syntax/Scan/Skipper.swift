/// Passes over a value a block at a time. It only matches quotes, brackets and comments, and leaves it to the
/// scanner to judge what lies between. Where the text ends too soon, it can go on once the text has grown.
struct Skipper {
  private let allowsComments: Bool
  /// In a sequence of RFC 7464, nothing reaches past a separator.
  private let isSequence: Bool
  /// How much has been passed for good. The rest is the state at that place.
  private(set) var offset = 0
  private var depth = 0
  private var strings = StringMask()
  private var comment: Comment?

  @inline(__always) init(allowsComments: Bool, isSequence: Bool = false) {
    (self.allowsComments, self.isSequence) = (allowsComments, isSequence)
  }

  /// The length of the value or comment that the text starts with, or nil if it may go on. A byte that can stand
  /// in no JSON, such as a line break in a string, ends it too.
  @inline(never) mutating func length(ofStartOf text: Bytes) -> Int? {
    let (first, isSequence) = (text[0], isSequence)
    guard first == ascii("/") ? allowsComments : first.endsWord && first != ascii(",") && first != ascii(":")
    else {
      offset = (max(offset, 1)..<text.count).first { text[$0].endsWord } ?? text.count
      return offset < text.count ? offset : nil
    }
    func stops(in block: ByteBlock, _ strings: StringMask.Bits) -> UInt64 {
      block.within(0, 0x1F).bits & strings.inside & ~strings.escaped
        | block.matching(.recordSeparator).bits & (isSequence ? .max : ~strings.inside)
        | (first == .quote ? strings.quotes & ~strings.inside : 0)
    }
    return try? Cursor.reading(text) { (start) throws(Fault) in
      try skip(from: start, picking: stops) { _, _ in true }
    }
  }

  /// Stops past the bracket or comment that ends what is at `start`, or past the first of the bytes that `pick`
  /// chooses for which `isLast` holds, given its depth. Returns the length so far, or nil if the text ends first.
  @inline(__always) mutating func skip(
    from start: Cursor, picking pick: (ByteBlock, StringMask.Bits) -> UInt64,
    until isLast: (Cursor, _ depth: Int) throws(Fault) -> Bool
  ) throws(Fault) -> Int? {
    let text = start.rest
    blocks: while offset < text.count {
      if let open = comment {
        let block = start.advanced(offset).block
        offset &+= (block.matching(ascii("/")) | block.within(0, 0x1F)).first
        guard offset < text.count else { return nil }
        if open.isClosed(at: offset, in: text) { comment = nil }
        offset &+= 1
        if comment == nil ? depth == 0 : isSequence && text[offset &- 1] == .recordSeparator { return offset }
        continue
      }
      // The last block may be short, and is looked at again when it has grown. So it changes only copies.
      var (mask, level) = (strings, depth)
      let block = start.advanced(offset).block
      let bits = mask.next(block)
      let structure = block.brackets | block.matching(ascii("/")) | block.matching(.backslash)
      var marks = structure.bits & ~bits.inside | pick(block, bits)
      while marks != 0 {
        let index = offset &+ marks.trailingZeroBitCount
        marks &= marks &- 1
        switch text[orZero: index] {
        case ascii("["), ascii("{"): level &+= 1
        case ascii("]"), ascii("}"):
          level &-= 1
          if level <= 0 { return index &+ 1 }
        case ascii("/") where allowsComments:
          guard index &+ 1 < text.count else { return nil }
          guard let opened = Comment(at: index, in: text) else { return index &+ 2 }
          (offset, depth, strings, comment) = (index &+ 2, level, StringMask(), opened)
          continue blocks
        case ascii("/"), .backslash:
          // Outside a string a backslash escapes nothing, so the mask starts again.
          (offset, depth, strings) = (index &+ 1, level, StringMask())
          continue blocks
        default:
          guard index < text.count else { return nil }
          if try isLast(start.advanced(index), level) { return index &+ 1 }
        }
      }
      guard text.count &- offset >= ByteBlock.size else { return nil }
      (offset, depth, strings) = (offset &+ ByteBlock.size, level, mask)
    }
    return nil
  }
}
