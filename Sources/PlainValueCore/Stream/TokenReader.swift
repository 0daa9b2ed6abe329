/// Reads a stream in which only quotes and brackets show where a record ends, a token at a time. A comment or a
/// whole record counts as one token. Each function is given the text from that token on, and returns nil if the
/// token is not all there yet or has a fault.
struct TokenReader: ~Copyable {
  /// Whether the stream ends with the text.
  var isEnd = false
  /// Whether `root` has yet to be applied to each record.
  var cutsDocuments = false
  /// What has to come after the token, as the fault if something else does.
  var follower = Fault.Kind.end
  /// RFC 7464 puts a newline after each value, so there a number that lacks one was cut off.
  var followsSeparator = false
  /// A fault, counted from the token's start, that waits for the bytes after it, which help to name its cause.
  var fault: Fault?
  /// The last key or scalar that was read.
  private(set) var tape = Tape()
  /// Nil unless a token has begun whose end has not arrived.
  private var skipper: Skipper?
  private var faultPath = Buffer<UInt8>()

  /// The token's text, and whether it showed its own end; nil if more may come.
  private mutating func frame(_ rest: Bytes, _ sink: inout RecordSink) -> (Bytes, isWhole: Bool)? {
    let limit = sink.rules.limits.bytes
    let text = rest.count > limit ? rest.upTo(limit + 1) : rest
    if skipper == nil {
      skipper = Skipper(allowsComments: sink.rules.grammar.isRelaxed, isSequence: sink.isSequence)
    }
    let length = skipper?.length(ofStartOf: text)
    guard length != nil || isEnd || text.count > limit else { return nil }
    skipper = nil
    guard let length, length <= limit else { return (text, false) }
    return (text.upTo(length), true)
  }

  /// `wanted` is the fault if the slash starts no comment.
  mutating func commentLength(_ rest: Bytes, else wanted: Fault.Kind, _ sink: inout RecordSink) -> Int? {
    guard let (text, isWhole) = frame(rest, &sink) else { return nil }
    guard let comment = Comment(in: text) else {
      fault = Fault(wanted)
      return nil
    }
    if text.count > sink.rules.limits.bytes {
      fault = Fault(.inputBytes)
    } else if sink.isSequence, text.last == .recordSeparator {
      if !comment.isBlock { return text.count - 1 }
      fault = Fault(.commentEnd, at: text.count - 1)
    } else if !isWhole, comment.isBlock {
      fault = Fault(.commentEnd, at: text.count)
    }
    return fault == nil ? text.count : nil
  }

  /// Reads a key or a scalar onto the tape.
  mutating func tokenLength(_ rest: Bytes, _ sink: inout RecordSink) throws(Fault) -> Int? {
    // Most strings are whole and valid, and then the scanner finds their end.
    if skipper == nil, rest[0] == .quote {
      do throws(Fault) {
        return try tape.scan(rest.upTo(sink.rules.limits.bytes), sink.rules.grammar, isWhole: false)
      } catch { if error.kind == .memory { throw error } }
    }
    guard let (text, isWhole) = frame(rest, &sink) else { return nil }
    return try scan(text, isWhole: isWhole, sink.rules) ? text.count : nil
  }

  /// Whether the framed text is one sound value. If not, the fault is noted.
  private mutating func scan(_ text: Bytes, isWhole: Bool, _ rules: Ref<Rules>) throws(Fault) -> Bool {
    let limit = rules.limits.bytes
    var found = Fault(follower, at: text.count)
    do throws(Fault) {
      try tape.scan(text.upTo(limit), rules.grammar)
      // Where more has to follow, a number at the end of the stream may have lost digits.
      if isWhole || (follower == .end && !followsSeparator && text.count <= limit) { return true }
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

  /// Hands a record to the sink.
  @_transparent mutating func recordLength(_ rest: Bytes, _ sink: inout RecordSink) throws(Fault) -> Int? {
    // Most records are whole and valid, and then the scanner finds the end of a container or a string. But in
    // a relaxed sequence it would let a comment run on past the separator.
    if skipper == nil, rest[0] | 0x20 == ascii("{") || rest[0] == .quote, !cutsDocuments,
      !sink.isSequence || !sink.rules.grammar.isRelaxed
    {
      do throws(Fault) {
        return try sink.write(rest.upTo(sink.rules.limits.bytes), .leadingElement)
      } catch {
        if error.kind == .memory { throw error }
      }
    }
    guard let (text, isWhole) = frame(rest, &sink) else { return nil }
    if !isWhole, try !scan(text, isWhole: false, sink.rules) { return nil }
    return try take(record: text, &sink)
  }

  @inline(never) mutating func take(record text: Bytes, _ sink: inout RecordSink) throws(Fault) -> Int? {
    skipper = nil
    do throws(Fault) {
      if cutsDocuments { try sink.write(document: text) } else { try sink.write(text, .element) }
    } catch {
      if error.isMendable, try !scan(text, isWhole: true, sink.rules) { return nil }
      try sink.reject(text, error, isDocument: cutsDocuments)
    }
    return text.count
  }

  mutating func forgetFault() {
    fault = nil
    skipper = nil
    faultPath.removeAll()
  }

  /// Fails the stream with the fault that waits, if there is one and enough has come after it.
  @inline(never) func explainFault(_ rest: Bytes, isFirst: Bool, _ sink: inout RecordSink) throws(Fault) {
    guard let fault else { return }
    let record =
      sink.isSequence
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
