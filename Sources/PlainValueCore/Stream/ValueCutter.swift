/// Cuts values that follow one another, with any white space or none, or each after RFC 7464's separator.
struct ValueCutter: ~Copyable {
  private var parts = PartReader()
  private var hasBegun = false
  /// RFC 7464 puts a newline after each value, so there a number that lacks one was cut off.
  private var followsSeparator = false

  mutating func cut(_ text: Bytes, isEnd: Bool, _ sink: inout RecordSink) throws(Fault) -> Int {
    var start = 0
    while start < text.count, parts.fault == nil, sink.isSound {
      let byte = text[start]
      if byte.isBlank || byte == .recordSeparator {
        followsSeparator = followsSeparator || byte == .recordSeparator
        start &+= 1
      } else {
        guard let length = try partLength(text.from(start), isEnd: isEnd, &sink) else { break }
        start &+= length
      }
    }
    let isFirst = !hasBegun && parts.fault?.offset == 0
    try parts.explainFault(text.from(start), isEnd: isEnd, isFirst: isFirst, &sink)
    if sink.isSound { sink.locator.advance(to: text.base + start) }
    return start
  }

  @inline(__always) private mutating func partLength(_ rest: Bytes, isEnd: Bool, _ sink: inout RecordSink)
    throws(Fault) -> Int?
  {
    if rest[0] == ascii("/"), sink.rules.pointee.grammar.isRelaxed {
      return parts.commentLength(rest, isEnd: isEnd, else: Fault(.value), sink.rules)
    }
    let isDocument = !sink.rules.pointee.root.isEmpty
    let follower = PartReader.Follower(kind: .end, mayBeEnd: !followsSeparator)
    let length: Int?
    if rest[0].isLetter, let literal = Self.literal(startOf: rest, within: sink.rules.pointee.limits.bytes) {
      length = try parts.take(record: literal, isDocument: isDocument, before: follower, &sink)
    } else if followsSeparator, rest[0].isDigit || rest[0] == ascii("-") {
      length = try separatedNumberLength(rest, isEnd: isEnd, isDocument: isDocument, before: follower, &sink)
    } else {
      length = try parts.recordLength(rest, isEnd: isEnd, isDocument: isDocument, before: follower, &sink)
    }
    guard let length else { return nil }
    hasBegun = true
    followsSeparator = false
    return length
  }

  /// A literal shows its own end, so another value may follow it directly.
  private static func literal(startOf text: Bytes, within limit: Int) -> Bytes? {
    let literals: Vocabulary = "true false null"
    return literals.first { text.upTo(limit).hasPrefix($0) }.map { text.upTo($0.count) }
  }

  private mutating func separatedNumberLength(
    _ rest: Bytes, isEnd: Bool, isDocument: Bool, before follower: PartReader.Follower,
    _ sink: inout RecordSink
  ) throws(Fault) -> Int? {
    guard let length = try parts.tokenLength(rest, isEnd: isEnd, before: follower, sink.rules) else {
      return nil
    }
    guard rest[length].isBlank else {
      parts.fault = Fault(.end, at: length)
      return nil
    }
    return try parts.take(record: rest.upTo(length), isDocument: isDocument, before: follower, &sink)
  }
}
