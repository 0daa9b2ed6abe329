// event: delta        passed over, as are comments, id and retry; any other line is a bad record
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
  /// The line in progress, if it is no data: as much of its start as a message can show, and all of its span.
  private var line = Buffer<UInt8>()
  private var lineSpan = (place: Place(), length: Int64(0))
  private var isLineBlank = true
  /// The span of the line that names the event in progress `error`.
  private var errorLine: (place: Place, length: Int64)?

  mutating func cut(_ text: Bytes, isEnd: Bool, _ sink: inout RecordSink) throws(Fault) -> Int {
    var start = 0
    while start < text.count, sink.isSound {
      let rest = text.from(start)
      if rest[0].isLineBreak {
        let isSecondOfPair = followsCarriageReturn && rest[0] == .newline
        if state == .lineStart, !isSecondOfPair { try endEvent(&sink) }
        if state == .otherField { try endOtherLine(&sink) }
        state = .lineStart
        start += 1
      } else if state == .lineStart {
        guard isEnd || rest.count >= 6 || !Bytes("data: ").hasPrefix(rest) else { break }
        start += try beginField(rest, &sink)
      } else {
        let value = rest.upTo(rest.lineLength)
        if state == .data { try add(value, &sink) } else { try add(toOtherLine: value) }
        start += value.count
      }
      followsCarriageReturn = rest[0] == 0x0D
    }
    sink.locator.advance(to: text.base + start)
    guard isEnd, sink.isSound else { return start }
    if state == .otherField { try endOtherLine(&sink) }
    if sink.isSound { try endEvent(isCut: state == .data, &sink) }
    if sink.isSound, !hasSeenData { refuseOtherText(&sink) }
    return start
  }

  /// Returns the length of what comes before the field's value, if it is data.
  private mutating func beginField(_ line: Bytes, _ sink: inout RecordSink) throws(Fault) -> Int {
    sink.locator.advance(to: line.base)
    if opening == nil { opening = (line[0], sink.locator.place) }
    let hasColon = line[orZero: 4] == ascii(":")
    guard line.hasPrefix("data"), hasColon || line.count == 4 || line[4].isLineBreak else {
      state = .otherField
      self.line.removeAll()
      (lineSpan, isLineBlank) = ((sink.locator.place, 0), true)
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
    isTooLong = isTooLong || value.count > sink.rules.limits.bytes - data.count
    if !isTooLong { return try data.append(value) }
    if !sink.rules.dropsBadRecords { try endEvent(&sink) }
  }

  private mutating func add(toOtherLine text: Bytes) throws(Fault) {
    try line.append(text.upTo(400 - line.count))
    lineSpan.length += Int64(text.count)
    isLineBlank = isLineBlank && text.allSatisfy { $0.isBlank }
  }

  /// A server that fails in mid-stream often writes its error as it is, with no field's name before it.
  private mutating func endOtherLine(_ sink: inout RecordSink) throws(Fault) {
    let text = line.bytes
    let (name, value) = text.cut(at: ":") ?? (text, "")
    if name == "event" { errorLine = value.trimmed == "error" ? lineSpan : nil }
    if isLineBlank || name.isEmpty || name == "event" || name == "id" || name == "retry" { return }
    // The data so far comes before the end of the stream.
    if !sink.rules.dropsBadRecords { try endEvent(&sink) }
    guard sink.isSound else { return }
    let isFirst = !hasSeenData && opening?.place.offset == lineSpan.place.offset
    try sink.reject(from: lineSpan.place, length: lineSpan.length) { sink in
      if isFirst, Self.fail(atOpening: text[0], showing: ": \(showing: text)", &sink) { return }
      sink.fail(
        .syntax, "unexpected", "expected a line of an event, found \(showing: text)",
        at: sink.locator.position)
    }
  }

  /// With `isCut`, the stream has ended inside the last line of the data.
  private mutating func endEvent(isCut: Bool = false, _ sink: inout RecordSink) throws(Fault) {
    let errorLine = errorLine
    self.errorLine = nil
    guard !pieces.isEmpty else {
      if let errorLine { try refuseError(at: errorLine, &sink) }
      return
    }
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
    let span = (place: pieces[0].place, length: dataEnd - pieces[0].place.offset)
    if isTooLong { return try sink.rejectLongRecord(length: span.length) }
    if errorLine != nil { return try refuseError(at: span, &sink) }
    if isCut, text.isBareNumber {
      return try sink.reject(from: span.place, length: span.length) { sink in
        sink.fail(
          .syntax, "truncated",
          "expected a line end after a number, but the input ends; it may have been cut off",
          at: sink.locator.position)
      }
    }
    if text.hasPrefix("[DONE]"), text.from(6).allSatisfy({ $0.isBlank }) { return }
    try withUnsafePointer(to: Locator.Joined(base: text.base, pieces: pieces.all)) { (joined) throws(Fault) in
      sink.locator.joined = joined
      try sink.take(document: text)
    }
  }

  private func refuseError(at span: (place: Place, length: Int64), _ sink: inout RecordSink) throws(Fault) {
    let text = data.bytes
    try sink.reject(from: span.place, length: span.length) { sink in
      let content: Message = text.isEmpty ? "" : ": \(showing: text)"
      sink.fail(
        .syntax, "unexpected", "the server sent an event named error\(content)", at: sink.locator.position)
    }
  }

  /// A server that refuses a request answers with plain JSON or an HTML page. That is an error even where bad
  /// records are dropped, or it would look like an empty stream.
  private func refuseOtherText(_ sink: inout RecordSink) {
    guard let opening else { return }
    sink.locator.place = opening.place
    _ = Self.fail(atOpening: opening.byte, showing: "", &sink)
  }

  /// False unless the byte, which is at the locator, starts JSON or a page.
  private static func fail(atOpening byte: UInt8, showing excerpt: Message, _ sink: inout RecordSink) -> Bool
  {
    guard Bytes("{[<").contains(byte) else { return false }
    let isPage = byte == ascii("<")
    let found: StaticString = isPage ? "HTML or XML, perhaps an error page" : "plain JSON"
    sink.fail(
      .syntax, isPage ? "html" : "unexpected", "expected server-sent events, found \(found)\(excerpt)",
      at: sink.locator.position)
    if !isPage, !sink.rules.mendsText { sink.failure.suggest(.values) }
    return true
  }
}

extension Bytes {
  /// Whether this is a number in any syntax, with nothing after it.
  fileprivate var isBareNumber: Bool {
    let token = from(endOfBlanks(from: 0))
    return token[orZero: 0].startsNumber
      && token.allSatisfy { $0.hexValue != nil || Bytes("+-.xX").contains($0) }
  }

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
