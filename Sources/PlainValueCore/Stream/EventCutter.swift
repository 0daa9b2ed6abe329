// event: delta        passed over, like every field but data
// data: {"n":    ─┐
// data: 1}       ─┴─▶ {"n":\n1}      one record, at the blank line or the end of the stream

/// Cuts server-sent events. Only the data of the event in progress is kept, with the place of each of its lines.
struct EventCutter: ~Copyable {
  private enum State { case lineStart, data, otherField }

  private var state = State.lineStart
  private var followsCarriageReturn = false
  private var data = Buffer<UInt8>()
  private var pieces = Buffer<Locator.Piece>()
  /// The offset in the stream at which the data so far ends.
  private var dataEnd: Int64 = 0
  /// Whether the data is past the limit, and no longer kept.
  private var isTooLong = false
  private var hasSeenData = false
  /// The first byte of the stream's first field, and where it is.
  private var opening: (byte: UInt8, place: Place)?

  mutating func cut(_ text: Bytes, isEnd: Bool, _ sink: inout RecordSink) throws(Fault) -> Int {
    var start = 0
    while start < text.count, sink.isSound {
      let rest = text.from(start)
      if rest[0].isLineBreak {
        let isSecondOfPair = followsCarriageReturn && rest[0] == .newline
        if state == .lineStart, !isSecondOfPair { try endEvent(&sink) }
        state = .lineStart
        start += 1
      } else if state == .lineStart {
        guard isEnd || rest.count >= 6 || !Bytes("data: ").hasPrefix(rest) else { break }
        start += try beginField(rest, &sink)
      } else {
        let value = rest.upTo(rest.lineLength)
        if state == .data { try add(value, &sink) }
        start += value.count
      }
      followsCarriageReturn = rest[0] == 0x0D
    }
    sink.locator.advance(to: text.base + start)
    guard isEnd, sink.isSound else { return start }
    try endEvent(&sink)
    if !hasSeenData { refuseOtherText(&sink) }
    return start
  }

  /// Returns the length of what comes before the field's value, if it is data.
  private mutating func beginField(_ line: Bytes, _ sink: inout RecordSink) throws(Fault) -> Int {
    if opening == nil {
      sink.locator.advance(to: line.base)
      opening = (line[0], sink.locator.place)
    }
    let hasColon = line[orZero: 4] == ascii(":")
    guard line.hasPrefix("data"), hasColon || line.count == 4 || line[4].isLineBreak else {
      state = .otherField
      return 0
    }
    let length = line.hasPrefix("data: ") ? 6 : hasColon ? 5 : 4
    state = .data
    hasSeenData = true
    if !pieces.isEmpty { try add("\n", &sink) }
    sink.locator.advance(to: line.base + length)
    if !isTooLong { try pieces.append(Locator.Piece(start: data.count, place: sink.locator.place)) }
    dataEnd = sink.locator.place.offset
    return length
  }

  private mutating func add(_ value: Bytes, _ sink: inout RecordSink) throws(Fault) {
    dataEnd += Int64(value.count)
    isTooLong = isTooLong || value.count > sink.rules.pointee.limits.bytes - data.count
    if !isTooLong { return try data.append(value) }
    if !sink.rules.pointee.dropsBadRecords { try endEvent(&sink) }
  }

  private mutating func endEvent(_ sink: inout RecordSink) throws(Fault) {
    guard !pieces.isEmpty else { return }
    var outer = sink.locator
    defer {
      outer.record = sink.locator.record
      sink.locator = outer
      data.removeAll(keepingAtMost: 1 << 20)
      pieces.removeAll(keepingAtMost: 1 << 20)
      isTooLong = false
    }
    let text = data.bytes
    sink.locator = Locator(pieces[0].place, at: text.base, record: outer.record)
    if isTooLong { return try sink.rejectLongRecord(length: dataEnd - pieces[0].place.offset) }
    if text.hasPrefix("[DONE]"), text.from(6).allSatisfy({ $0.isBlank }) { return }
    try withUnsafePointer(to: Locator.Joined(base: text.base, pieces: pieces.all)) { (joined) throws(Fault) in
      sink.locator.joined = joined
      try sink.take(document: text)
    }
  }

  /// A server that refuses a request answers with plain JSON or a page, which would pass for unknown fields.
  private func refuseOtherText(_ sink: inout RecordSink) {
    guard let opening, Bytes("{[<").contains(opening.byte) else { return }
    sink.locator.place = opening.place
    let isPage = opening.byte == ascii("<")
    let found: StaticString = isPage ? "HTML or XML, perhaps an error page" : "plain JSON"
    sink.fail(
      .syntax, isPage ? "html" : "unexpected", "expected server-sent events, found \(found)",
      at: sink.locator.position)
    if !isPage, !sink.rules.pointee.mendsText { sink.failure.suggest(.values) }
  }
}

extension Bytes {
  /// How many bytes come before the first CR or LF.
  fileprivate var lineLength: Int {
    var length = 0
    while count - length >= ByteBlock.size {
      let block = ByteBlock(loading: base + length)
      let stop = (block.matching(.newline) | block.matching(0x0D)).first
      length += stop
      if stop < ByteBlock.size { return length }
    }
    while length < count, !self[length].isLineBreak { length += 1 }
    return length
  }
}
