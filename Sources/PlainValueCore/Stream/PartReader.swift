/// Reads one token, comment or record at a time from a stream in which only quotes and brackets show where a
/// record ends. Each function is given the text from that part on, and returns nil if the part is not all
/// there yet or has a fault.
struct PartReader: ~Copyable {
  /// What has to come after a part.
  struct Follower {
    /// The fault if something else does.
    var kind: Fault.Kind
    /// Whether the stream may end instead. If not, a number at its end may have lost digits.
    var mayBeEnd: Bool
  }

  /// A fault, counted from the part's start, that waits for the bytes after it, which help to name its cause.
  var fault: Fault?
  /// Whether the stream is a sequence of RFC 7464.
  var isSequence = false
  /// The last token that was read.
  private(set) var tape = Tape()
  private var framer = Framer()
  private var faultPath = Buffer<UInt8>()

  /// The part's text, and whether it showed its own end; nil if more may come.
  private mutating func frame(_ rest: Bytes, isEnd: Bool, _ rules: Ref<Rules>) -> (
    Bytes, isWhole: Bool
  )? {
    let limit = rules.limits.bytes
    let text = rest.count > limit ? rest.upTo(limit + 1) : rest
    let length = framer.length(
      in: text, allowsComments: rules.grammar.isRelaxed, isSequence: isSequence)
    guard length != nil || isEnd || text.count > limit else { return nil }
    framer = Framer()
    guard let length, length <= limit else { return (text, false) }
    return (text.upTo(length), true)
  }

  /// `unexpected` is the fault if the slash starts no comment.
  mutating func commentLength(
    _ rest: Bytes, isEnd: Bool, else unexpected: Fault, _ rules: Ref<Rules>
  ) -> Int? {
    guard let (text, isWhole) = frame(rest, isEnd: isEnd, rules) else { return nil }
    guard let comment = Comment(in: text) else {
      fault = unexpected
      return nil
    }
    if text.count > rules.limits.bytes {
      fault = Fault(.inputBytes)
    } else if isSequence, text.last == .recordSeparator {
      if !comment.isBlock { return text.count - 1 }
      fault = Fault(.commentEnd, at: text.count - 1)
    } else if !isWhole, comment.isBlock {
      fault = Fault(.commentEnd, at: text.count)
    }
    return fault == nil ? text.count : nil
  }

  /// Reads a key or a scalar onto the tape.
  mutating func tokenLength(
    _ rest: Bytes, isEnd: Bool, before follower: Follower, _ rules: Ref<Rules>
  )
    throws(Fault) -> Int?
  {
    guard let (text, isWhole) = frame(rest, isEnd: isEnd, rules) else { return nil }
    return try scan(text, isWhole: isWhole, before: follower, rules) ? text.count : nil
  }

  /// Whether the framed text is one sound value. If not, the fault is noted.
  private mutating func scan(
    _ text: Bytes, isWhole: Bool, before follower: Follower, _ rules: Ref<Rules>
  )
    throws(Fault) -> Bool
  {
    let limit = rules.limits.bytes
    var found = Fault(follower.kind, at: text.count)
    do throws(Fault) {
      try tape.scan(text.upTo(limit), rules.grammar)
      if isWhole || (follower.mayBeEnd && text.count <= limit) { return true }
    } catch {
      if error.kind == .memory { throw error }
      if error.kind == .end { found.offset = error.offset } else { found = error }
      try tape.appendPathOfFault(found, to: &faultPath)
    }
    // The text was cut at the limit on bytes, so a fault near its end may come from the cut alone.
    if text.count > limit, found.offset > limit - ReadingFault.lookahead {
      found = Fault(.inputBytes)
      faultPath.removeAll()
    }
    fault = found
    return false
  }

  /// Hands a record to the sink. `root` applies to it if it `isDocument`.
  @_transparent mutating func recordLength(
    _ rest: Bytes, isEnd: Bool, isDocument: Bool, before follower: Follower, _ sink: inout RecordSink
  ) throws(Fault) -> Int? {
    // Most records are whole and valid, and the scanner finds a container's end, so the framer is not needed.
    // A relaxed sequence does need it, since the scanner would let a comment run on past the separator.
    if framer.isFresh, rest[0] | 0x20 == ascii("{"), !isDocument,
      !isSequence || !sink.rules.grammar.isRelaxed
    {
      do throws(Fault) {
        return try sink.write(rest.upTo(sink.rules.limits.bytes), .leadingElement)
      } catch {
        if error.kind == .memory { throw error }
      }
    }
    guard let (text, isWhole) = frame(rest, isEnd: isEnd, sink.rules) else { return nil }
    if !isWhole, try !scan(text, isWhole: false, before: follower, sink.rules) { return nil }
    return try take(record: text, isDocument: isDocument, before: follower, &sink)
  }

  @inline(never) mutating func take(
    record text: Bytes, isDocument: Bool, before follower: Follower, _ sink: inout RecordSink
  )
    throws(Fault) -> Int?
  {
    framer = Framer()
    do throws(Fault) {
      if isDocument { try sink.write(document: text) } else { try sink.write(text, .element) }
    } catch {
      if error.isMendable, try !scan(text, isWhole: true, before: follower, sink.rules) { return nil }
      try sink.reject(text, error, isDocument: isDocument)
    }
    return text.count
  }

  mutating func forgetFault() {
    fault = nil
    framer = Framer()
    faultPath.removeAll()
  }

  /// Fails the stream with the fault that waits, if there is one and enough has come after it.
  @inline(never) func explainFault(_ rest: Bytes, isEnd: Bool, isFirst: Bool, _ sink: inout RecordSink)
    throws(Fault)
  {
    guard let fault else { return }
    let record =
      isSequence
      ? rest.upTo(rest.upTo(fault.offset + ReadingFault.lookahead).index(of: .recordSeparator) ?? .max) : rest
    let offset = min(fault.offset, record.count)
    guard isEnd || record.count < rest.count || rest.count - offset >= ReadingFault.lookahead else { return }
    var reading = ReadingFault(fault.kind, sink.source)
    reading.rest = record.from(offset).upTo(ReadingFault.lookahead)
    reading.isFirst = isFirst
    reading.followsDigit = rest[orZero: fault.offset - 1].isDigit
    reading.explain(in: &sink.failure)
    sink.failure.locate(reading.rest.base, by: sink.locator)
    try sink.failure.path.append(faultPath.bytes)
  }
}
