/// Cuts values that follow one another, with any white space or none, or each after RFC 7464's separator.
struct ValueCutter: ~Copyable {
  private var parts = PartReader()
  private var hasBegun = false
  /// RFC 7464 puts a newline after each value, so there a number that lacks one was cut off.
  private var followsSeparator = false
  /// A broken record of a sequence that is being passed over: where it starts, its length so far without the white
  /// space at its end, and its length with that.
  private var broken: (place: Place, length: Int64, passed: Int64)?
  private var cause = Diagnosis()

  mutating func cut(_ text: Bytes, isEnd: Bool, _ sink: inout RecordSink) throws(Fault) -> Int {
    var start = 0
    while true {
      if broken != nil { start += try passBrokenRecord(text.from(start), isEnd: isEnd, &sink) }
      if broken == nil { start += try cutSound(text.from(start), isEnd: isEnd, &sink) }
      guard sink.isSound || (parts.fault != nil && sink.isSequence && sink.rules.dropsBadRecords)
      else { return start }
      sink.locator.advance(to: text.base + start)
      if sink.isSound { return start }
      try cause.copy(sink.failure)
      sink.failure.clear()
      parts.forgetFault()
      broken = (sink.locator.place, 0, 0)
    }
  }

  /// Passes all up to the next separator, and drops the record once it ends.
  private mutating func passBrokenRecord(_ rest: Bytes, isEnd: Bool, _ sink: inout RecordSink) throws(Fault)
    -> Int
  {
    var record = broken.unsafelyUnwrapped
    let end = rest.index(of: .recordSeparator)
    let piece = rest.upTo(end ?? rest.count)
    if let last = (0..<piece.count).last(where: { !piece[$0].isBlank }) {
      record.length = record.passed + Int64(last + 1)
    }
    record.passed += Int64(piece.count)
    broken = end == nil && !isEnd ? record : nil
    guard broken == nil else { return piece.count }
    try sink.reject(from: record.place, length: record.length) { (sink) throws(Fault) in
      try sink.failure.copy(cause)
    }
    return piece.count
  }

  /// Stops at a fault, with which it fails the stream.
  private mutating func cutSound(_ text: Bytes, isEnd: Bool, _ sink: inout RecordSink) throws(Fault) -> Int {
    var start = 0
    while start < text.count, parts.fault == nil, sink.isSound {
      if text[start] == .recordSeparator {
        (followsSeparator, parts.isSequence, sink.isSequence) = (true, true, true)
        start &+= 1
      } else if text[start].isBlank {
        start &+= 1
      } else {
        guard let length = try partLength(text.from(start), isEnd: isEnd, &sink) else { break }
        start &+= length
      }
    }
    let isFirst = !hasBegun && parts.fault?.offset == 0
    try parts.explainFault(text.from(start), isEnd: isEnd, isFirst: isFirst, &sink)
    return start
  }

  @inline(__always) private mutating func partLength(_ rest: Bytes, isEnd: Bool, _ sink: inout RecordSink)
    throws(Fault) -> Int?
  {
    if rest[0] == ascii("/"), sink.rules.grammar.isRelaxed {
      return parts.commentLength(rest, isEnd: isEnd, else: Fault(.value), sink.rules)
    }
    let isDocument = !sink.rules.root.isEmpty
    let follower = PartReader.Follower(kind: .end, mayBeEnd: !followsSeparator)
    let length: Int?
    if rest[0].isLetter, let literal = Self.literal(startOf: rest, within: sink.rules.limits.bytes) {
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
