// )]}'   <think>…</think>   prose   ```json   VALUE   prose   ```   prose
//                                  callback(  VALUE  );
//                                   <answer>  VALUE  </answer>

/// Finds the value in text that holds more, and drops the rest. It never chooses between two values:
/// text that could be one, or a part of one, is refused.
struct Surroundings {
  /// Whether all the text may be prose, with the value still to come.
  private(set) var mayBeIntroduction = false
  private var isJSONP = false
  private var tag: ReplyTag?
  /// The first byte of the value.
  private var lead: UInt8 = 0

  // MARK: Before the value

  /// Returns where the value starts.
  mutating func findValue(_ rewrite: inout Rewrite) throws(Fault) -> Int {
    var start = try Spaces.end(from: 0, &rewrite)
    if start == rewrite.text.count { throw rewrite.refuse(.empty, .value, at: start) }
    if rewrite.syntax == .repair {
      start = try Self.skipPrefix(at: start, &rewrite)
      start = try Self.skipThought(at: start, &rewrite)
      tag = ReplyTag(opening: rewrite.text.from(start), among: ReplyTag.answers)
      if let tag { start = try Self.skip(start, start + tag.openingLength, .tag, &rewrite) }
      start = try skipIntroduction(at: start, &rewrite)
    }
    lead = rewrite.text[orZero: start]
    return start
  }

  /// Takes the span out, and returns where the next token starts.
  private static func skip(_ start: Int, _ end: Int, _ reason: Repair.Reason?, _ rewrite: inout Rewrite)
    throws(Fault)
    -> Int
  {
    if let reason { try rewrite.note(reason, start, end) }
    try rewrite.blank(start, end)
    return try Spaces.end(from: end, &rewrite)
  }

  private static func skipPrefix(at start: Int, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    let rest = rewrite.text.from(start)
    let prefixes: Vocabulary = ")]}', )]}' while(1); for(;;);"
    guard
      let prefix = rest.hasPrefix("for (;;);") ? "for (;;);" : prefixes.first(where: { rest.hasPrefix($0) })
    else {
      return start
    }
    return try skip(start, start + prefix.count, .prefix, &rewrite)
  }

  private static func skipThought(at start: Int, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    let text = rewrite.text
    guard let tag = ReplyTag(opening: text.from(start), among: ReplyTag.thoughts) else { return start }
    guard
      let closer = (start..<text.count).first(where: {
        text[$0] == ascii("<") && tag.isClosed(by: text.from($0))
      })
    else { throw Fault(.value, at: text.count) }
    try dropProse(start, closer + tag.closingLength, &rewrite)
    return try Spaces.end(from: closer + tag.closingLength, &rewrite)
  }

  private mutating func skipIntroduction(at start: Int, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    let text = rewrite.text
    let rest = text.from(start)
    if rest.first == ascii("<") {
      mayBeIntroduction = ReplyTag.isBegun(by: rest)
      throw rewrite.refuse(.html, .value, at: start)
    }
    // A control character starts no prose, but a file that is not text.
    if rest[orZero: 0] < 0x20 || Bytes("{[(").contains(rest[0]) || Self.startsWithQuote(rest) { return start }
    // No prose is allowed inside a tag, or any XML page that starts with <response> could be searched for a
    // value.
    if tag != nil, !rest.hasPrefix("```") {
      mayBeIntroduction = Bytes("``").hasPrefix(rest)
      return start
    }
    if let length = Self.callLength(rest) {
      isJSONP = true
      return try Self.skip(start, start + length, .jsonp, &rewrite)
    }
    let prose = Prose(in: text, from: start)
    if prose.endsAtFence, !Self.isScalarWithComment(rest) {
      try Self.dropProse(start, prose.end, &rewrite)
      rewrite.isFenced = true
      return try Self.skip(prose.end, Self.endOfLabel(in: text, fence: prose.end), .codeFence, &rewrite)
    }
    let bracket = prose.firstBracket
    let startsWithBracket =
      text[orZero: bracket] == ascii("{") || Self.introducesArray(text.upTo(bracket + 1))
    // Text with no value so far may be the introduction to a code fence that is still to come.
    mayBeIntroduction = !startsWithBracket && Bytes("\0[").contains(text[orZero: prose.end])
    if bracket == text.count || Self.startsLikeData(rest) { return start }
    guard startsWithBracket else { throw rewrite.refuse(.prose, .value, at: bracket) }
    if Prose.leavesParenthesisOpen(text.slice(start, bracket)) {
      throw rewrite.refuse(.argument, .value, at: bracket)
    }
    try Self.dropProse(start, bracket, &rewrite)
    return bracket
  }

  /// The length of the dotted name and the parenthesis that `text` starts with, if a container follows them.
  private static func callLength(_ text: Bytes) -> Int? {
    var length = 0
    repeat {
      let name = text.from(length).leadingWord
      guard !name.isEmpty, !name[0].isDigit, length + name.count < text.count else { return nil }
      length += name.count + 1
    } while text[length - 1] == ascii(".")
    let next = text[orZero: text.endOfBlanks(from: length)]
    return text[length - 1] == ascii("(") && next | 0x20 == ascii("{") ? length : nil
  }

  private static func isScalarWithComment(_ text: Bytes) -> Bool {
    guard startsLikeData(text), let slash = text.index(of: ascii("/")) else { return false }
    let isOneWord = !text.upTo(slash).drop { !$0.isBlank }.contains { !$0.isBlank }
    return isOneWord && Comment(at: slash, in: text) != nil
  }

  private static func endOfLabel(in text: Bytes, fence: Int) -> Int {
    let fenceEnd = endOfFence(in: text, from: fence)
    var start = fenceEnd
    while text[orZero: start] == 0x20 { start += 1 }
    guard text[orZero: start].isLetter, start == fenceEnd || !startsLikeData(text.from(start)) else {
      return fenceEnd
    }
    var end = start
    while text[orZero: end].isInIdentifier || Bytes("+-.").contains(text[orZero: end]) { end += 1 }
    return end
  }

  private static func endOfFence(in text: Bytes, from start: Int) -> Int {
    (start..<text.count).first { text[$0] != ascii("`") } ?? text.count
  }

  /// Whether `text` ends in a `[` that stands where data would, and a citation or a link would not.
  private static func introducesArray(_ text: Bytes) -> Bool {
    var before = text.count - 2
    while text[orZero: before] == 0x20 || text[orZero: before] == 9 { before -= 1 }
    return text.last == ascii("[") && Bytes("\r\n:=").contains(text[orZero: before])
  }

  // MARK: After the value

  /// Takes all that follows the value, from `offset` on.
  func finish(from offset: Int, _ rewrite: inout Rewrite) throws(Fault) {
    let text = rewrite.text
    var start = try Spaces.end(from: offset, &rewrite)
    if isJSONP, start < text.count || rewrite.leniency.truncation == .error {
      guard text[orZero: start] == ascii(")") else { throw Fault(.end, at: start) }
      start = try Self.skip(start, start + 1, nil, &rewrite)
      if text[orZero: start] == ascii(";") { start = try Self.skip(start, start + 1, nil, &rewrite) }
    } else if isJSONP {
      rewrite.wasCut = true
    }
    if start < text.count, rewrite.syntax == .repair { start = try skipExtraClosers(at: start, &rewrite) }
    if let tag { start = try Self.skipEnd(of: tag, at: start, &rewrite) }
    if text[orZero: start] == ascii(","), rewrite.leniency.isLine, rewrite.syntax > .strict {
      guard try Self.skip(start, start + 1, nil, &rewrite) == text.count else { throw Fault(.end, at: start) }
      return
    }
    if start == text.count { return }
    let isAtFence = rewrite.isFenced && text.from(start).hasPrefix("```")
    guard isAtFence || mayPrecede(text.from(start), rewrite.syntax) else { throw Fault(.end, at: start) }
    var prose = Prose(in: text, from: start)
    var end = min(prose.firstBracket, prose.end)
    if rewrite.isFenced, prose.endsAtFence, end == prose.end {
      try Self.dropProse(start, end, &rewrite)
      start = Self.endOfFence(in: text, from: end)
      try rewrite.blank(end, start)
      prose = Prose(in: text, from: start)
      end = prose.end
    }
    guard end == text.count else { throw rewrite.refuse(.prose, .end, at: end) }
    try Self.dropProse(start, end, &rewrite)
  }

  /// Passes closing brackets after a whole container, if nothing else follows them.
  private func skipExtraClosers(at start: Int, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    let text = rewrite.text
    var end = start
    var next = start
    while text[orZero: next] | 0x20 == ascii("}") || text[orZero: next].isBlank {
      next += 1
      if !text[next - 1].isBlank { end = next }
    }
    let isLast = rewrite.ends(at: next) || tag?.beginsToClose(text.from(next)) == true
    guard end > start, lead | 0x20 == ascii("{"), isLast else { return start }
    try rewrite.note(.extraCloser, start, end, as: .repaired)
    return try Self.skip(start, end, nil, &rewrite)
  }

  /// Passes the closing tag, and the end of a fence inside it. A cut may have taken either.
  private static func skipEnd(of tag: ReplyTag, at offset: Int, _ rewrite: inout Rewrite) throws(Fault) -> Int
  {
    let text = rewrite.text
    var start = offset
    if rewrite.isFenced { start = try skip(start, endOfFence(in: text, from: start), nil, &rewrite) }
    rewrite.isFenced = false
    let rest = text.from(start)
    guard tag.beginsToClose(rest) else { throw rewrite.refuse(.openTag, .end, at: start) }
    guard tag.isClosed(by: rest) else {
      guard rewrite.leniency.truncation != .error else {
        throw rewrite.refuse(.openTag, .end, at: text.count)
      }
      rewrite.wasCut = true
      // The closing tag is all that shows a number to be whole.
      if rest.isEmpty, text[start - 1].isDigit, !rewrite.isArriving, rewrite.openFrom == nil {
        throw rewrite.refuse(.openTag, .end, at: start)
      }
      return try skip(start, text.count, nil, &rewrite)
    }
    start = try skip(start, start + tag.closingLength, nil, &rewrite)
    if ReplyTag(opening: text.from(start), among: ReplyTag.answers) != nil {
      throw rewrite.refuse(.prose, .end, at: start)
    }
    return start
  }

  /// Whether the value may be followed by prose that starts as `text` does.
  private func mayPrecede(_ text: Bytes, _ syntax: Syntax) -> Bool {
    guard syntax == .repair, Bytes("{[(").contains(lead) else { return false }
    if lead == ascii("("), Bytes("()").contains(text[0]) { return false }
    return !Bytes("{}[]").contains(text[0]) && !Self.startsWithQuote(text) && !Self.startsLikeData(text)
  }

  // MARK: Prose

  private static func startsWithQuote(_ text: Bytes) -> Bool {
    StringReader.Opening(text, .repair) != nil || text.hasPrefix("”") || text.hasPrefix("’")
  }

  /// Whether `text` starts as a number or a literal does, or with what would join two values.
  private static func startsLikeData(_ text: Bytes) -> Bool {
    let unsigned = text.first == ascii("+") ? text.from(1) : text
    let number = unsigned.first == ascii(".") ? unsigned.from(1) : unsigned
    return number[orZero: 0].isDigit || Bytes(",:-").contains(text[0]) || text.hasPrefix("−")
      || BareTokens.Literal(unsigned.leadingWord, .repair) != nil
  }

  private static func dropProse(_ start: Int, _ end: Int, _ rewrite: inout Rewrite) throws(Fault) {
    let text = rewrite.text
    var first = start
    var last = end
    while first < last, text[first].isBlank { first += 1 }
    while first < last, text[last - 1].isBlank { last -= 1 }
    guard first < last else { return }
    // Text in another encoding is refused wherever it shows, since the value's own may only look like UTF-8.
    var index = first
    while index < last {
      let (length, isValid) = text[index] < 0x80 ? (1, true) : text.sequence(at: index)
      if !isValid, !rewrite.ends(at: index) { try rewrite.admitBadText(.utf8, at: index) }
      index &+= length
    }
    try rewrite.note(.prose, first, last, as: .dropped)
    try rewrite.blank(first, last)
  }
}
