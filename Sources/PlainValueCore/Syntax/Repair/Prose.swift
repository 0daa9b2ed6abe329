/// A stretch of text that holds no brace, no fence and no square bracket without its partner.
struct Prose {
  let end: Int
  /// The first bracket or brace of any kind, up to `end`; else the end of the whole text.
  let firstBracket: Int
  let endsAtFence: Bool

  init(in text: Bytes, from start: Int) {
    var first: Int?
    var outermost = 0
    var depth = 0
    var index = start
    scan: while index < text.count {
      let byte = text[index]
      if byte | 0x20 == ascii("{") || byte | 0x20 == ascii("}") { first = first ?? index }
      switch byte {
      case ascii("["):
        if depth == 0 { outermost = index }
        depth += 1
      case ascii("]") where depth > 0: depth -= 1
      case ascii("]"), ascii("{"), ascii("}"): break scan
      case ascii("`") where text.from(index).hasPrefix("```"): break scan
      default: break
      }
      index += 1
    }
    end = depth > 0 ? outermost : index
    firstBracket = first ?? text.count
    endsAtFence = text[orZero: end] == ascii("`")
  }

  /// Whether the text ends inside round brackets. The `(` of the smiley `:(` opens none.
  static func leavesParenthesisOpen(_ text: Bytes) -> Bool {
    var depth = 0
    for index in 0..<text.count {
      if text[index] == ascii(")"), depth > 0 { depth -= 1 }
      if text[index] == ascii("("), !text.upTo(index).hasSuffix(" :") { depth += 1 }
    }
    return depth > 0
  }
}
