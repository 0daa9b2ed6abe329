/// Cuts values that follow one another, with any white space or none, or each after RFC 7464's separator.
struct ValueCutter: ~Copyable {
  private var reader = TokenReader()
  private var hasBegun = false
  /// A broken record of a sequence that is being passed over: where it starts, its length so far without the white
  /// space at its end, and its length with that.
  private var broken: (place: Place, length: Int64, passed: Int64)?
  private var cause = Diagnosis()

  mutating func cut(_ text: Bytes, isEnd: Bool, _ sink: inout RecordSink) throws(Fault) -> Int {
    (reader.isEnd, reader.cutsDocuments) = (isEnd, !sink.rules.root.isEmpty)
    var start = 0
    while true {
      if broken != nil { start += try passBrokenRecord(text.from(start), &sink) }
      if broken == nil { start += try cutSound(text.from(start), &sink) }
      guard sink.isSound || (reader.fault != nil && sink.isSequence && sink.rules.dropsBadRecords)
      else { return start }
      sink.locator.advance(to: text.base + start)
      if sink.isSound { return start }
      try cause.copy(sink.failure)
      sink.failure.clear()
      reader.forgetFault()
      broken = (sink.locator.place, 0, 0)
    }
  }

  /// Passes all up to the next separator, and drops the record once it ends.
  private mutating func passBrokenRecord(_ rest: Bytes, _ sink: inout RecordSink) throws(Fault) -> Int {
    var record = broken.unsafelyUnwrapped
    let end = rest.index(of: .recordSeparator)
    let piece = rest.upTo(end ?? rest.count)
    if let last = (0..<piece.count).last(where: { !piece[$0].isBlank }) {
      record.length = record.passed + Int64(last + 1)
    }
    record.passed += Int64(piece.count)
    broken = end == nil && !reader.isEnd ? record : nil
    guard broken == nil else { return piece.count }
    try sink.reject(from: record.place, length: record.length) { (sink) throws(Fault) in
      try sink.failure.copy(cause)
    }
    return piece.count
  }

  /// Stops at a fault, with which it fails the stream.
  private mutating func cutSound(_ text: Bytes, _ sink: inout RecordSink) throws(Fault) -> Int {
    var start = 0
    while start < text.count, reader.fault == nil, sink.isSound {
      if text[start] == .recordSeparator {
        (reader.followsSeparator, sink.isSequence) = (true, true)
        start &+= 1
      } else if text[start].isBlank {
        start &+= 1
      } else {
        guard let length = try step(text.from(start), &sink) else { break }
        start &+= length
      }
    }
    let isFirst = !hasBegun && reader.fault?.offset == 0
    try reader.explainFault(text.from(start), isFirst: isFirst, &sink)
    return start
  }

  @_transparent private mutating func step(_ rest: Bytes, _ sink: inout RecordSink) throws(Fault) -> Int? {
    if rest[0] == ascii("/"), sink.rules.grammar.isRelaxed {
      return reader.commentLength(rest, else: .value, &sink)
    }
    if reader.followsSeparator, rest[0].isDigit || rest[0] == ascii("-") {
      guard let end = try reader.tokenLength(rest, &sink) else { return nil }
      if !rest[end].isBlank { reader.fault = Fault(.end, at: end) }
      guard reader.fault == nil else { return nil }
    }
    let length: Int?
    if rest[0].isLetter, let literal = Self.literal(startOf: rest, within: sink.rules.limits.bytes) {
      length = try reader.take(record: literal, &sink)
    } else {
      length = try reader.recordLength(rest, &sink)
    }
    if length != nil { (hasBegun, reader.followsSeparator) = (true, false) }
    return length
  }

  /// A literal shows its own end, so another value may follow it directly.
  private static func literal(startOf text: Bytes, within limit: Int) -> Bytes? {
    let literals: Vocabulary = "true false null"
    return literals.first { text.upTo(limit).hasPrefix($0) }.map { text.upTo($0.count) }
  }
}
