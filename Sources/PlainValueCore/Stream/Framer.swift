/// Finds where a value or a comment ends, in text that arrives piece by piece, looking at each byte
/// once. It only matches quotes and brackets; the scanner judges what lies between.
struct Framer {
  private enum Mode { case start, between, word, string, escape, slash, comment }

  private var mode = Mode.start
  private var depth = 0
  private var index = 0
  private var comment: Comment?

  var isFresh: Bool { index == 0 }

  /// The length of what `text` starts with, or nil if it goes on. Call it again with the text grown.
  /// In a sequence of RFC 7464, nothing reaches past a separator.
  mutating func length(in text: Bytes, allowsComments: Bool, isSequence: Bool) -> Int? {
    while index < text.count {
      let byte = text[index]
      index &+= 1
      if _slowPath(byte == .recordSeparator), isSequence, mode != .word { return index }
      switch mode {
      case .word:
        if byte.endsWord { return index - 1 }
      case .escape: mode = .string
      case .string:
        // A control character is a fault, which the scanner will find.
        if byte < 0x20 { return index }
        if byte == .quote { mode = .between } else if byte == .backslash { mode = .escape }
      case .slash:
        comment = Comment(at: index - 2, in: text)
        guard comment != nil else { return index }
        mode = .comment
      case .comment: if comment?.isClosed(at: index - 1, in: text) == true { mode = .between }
      case .start, .between:
        switch byte {
        case .quote: mode = .string
        case ascii("["), ascii("{"): (mode, depth) = (.between, depth + 1)
        case ascii("]"), ascii("}"): (mode, depth) = (.between, depth - 1)
        case .recordSeparator: return index
        case ascii("/") where allowsComments: mode = .slash
        default: if mode == .start { mode = .word }
        }
      }
      if mode == .between, depth <= 0 { return index }
    }
    return nil
  }
}
