// chunks ─▶ Stream ─▶ UTF-8 ─▶ LineCutter, EventCutter,   ─▶ records ─▶ RecordSink ─▶ Engine
//                              ElementCutter, ValueCutter
//
// A cutter is given a slice of the caller's chunk where that can be, and says how much of it is done with. What
// is left over, and all that has to be transcoded, goes through `pending`. So a record is always whole in one
// piece of UTF-8, and no result can depend on where a chunk was cut.

/// Turns chunks of any size and encoding into text for the cutter that the rules name.
struct Stream: ~Copyable {
  private var isOpen = false
  /// Bytes that wait for the encoding to be known, or for the rest of their character.
  private var raw = Buffer<UInt8>()
  private var encoding: Encoding?
  private var pending = Buffer<UInt8>()
  private var sink = RecordSink()
  private var lines = LineCutter()
  private var events = EventCutter()
  private var elements = ElementCutter()
  private var values = ValueCutter()

  /// Where the next record would start, and its number.
  var locator: Locator { sink.locator }

  @inline(__always) mutating func abandon() {
    if _slowPath(isOpen) { reset() }
  }

  @inline(never) private mutating func reset() { self = Stream() }

  mutating func noteOutOfMemory() {
    isOpen = true
    sink.failure.setOutOfMemory()
  }

  mutating func feed(
    _ chunk: Bytes, isLast: Bool, _ engine: UnsafeMutablePointer<Engine>,
    _ report: UnsafeMutablePointer<Report>,
    _ origins: UnsafeMutablePointer<RecordOrigins>, _ diagnosis: inout Diagnosis
  ) throws(Fault) {
    let host = RecordSink.Host(engineAddress: engine, reportAddress: report, originsAddress: origins)
    if !isOpen { host.engine.auditor.begin() }
    isOpen = true
    sink.connect(to: host)
    if Int64(chunk.count) > 1 << 47 {
      sink.failure.set(.argument, nil, "the chunk is longer than any that memory can hold")
    }
    var unread = chunk
    while sink.isSound {
      let isUTF8 = encoding?.width == 1
      let isInPlace = isUTF8 && pending.isEmpty
      // A small slice is usually enough to finish the record that was left over.
      let slice = unread.upTo(isInPlace ? 1 << 16 : 1 << 10)
      unread = unread.from(slice.count)
      let isEnd = isLast && unread.isEmpty
      if !isInPlace { try take(slice, isEnd: isEnd) }
      let text = isInPlace ? slice : pending.bytes
      let done = try cut(text, isEnd: isEnd)
      let rest = text.from(done)
      if isUTF8, done > 0, rest.count < slice.count, !unread.isEmpty {
        unread = Bytes(unread.base - rest.count, count: rest.count + unread.count)
        pending.removeAll()
      } else if isInPlace {
        try pending.append(rest)
      } else {
        pending.remove(from: 0, to: done)
      }
      if unread.isEmpty { break }
    }
    if pending.capacity > 1 << 20, pending.count < pending.capacity / 16 {
      var smaller = Buffer<UInt8>()
      try smaller.append(pending.bytes)
      pending = smaller
    }
    if isLast, sink.isSound { try host.engine.auditor.end(isStream: true, &host.report) }
    if !sink.isSound { try diagnosis.copy(sink.failure) }
  }

  /// Returns how much of `text` is done with. The sink's locator is left with the place of the rest.
  private mutating func cut(_ text: Bytes, isEnd: Bool) throws(Fault) -> Int {
    sink.locator.position = text.base
    switch sink.rules.records {
    case nil, .lines: return try lines.cut(text, isEnd: isEnd, &sink)
    case .sse: return try events.cut(text, isEnd: isEnd, &sink)
    case .array: return try elements.cut(text, isEnd: isEnd, &sink)
    case .values: return try values.cut(text, isEnd: isEnd, &sink)
    }
  }

  private mutating func take(_ slice: Bytes, isEnd: Bool) throws(Fault) {
    if encoding?.width == 1 { return try pending.append(slice) }
    try raw.append(slice)
    var used = 0
    if encoding == nil {
      // Two bytes settle it for UTF-8 without a mark, so that a short first record is not held back.
      let isPlain = raw.count >= 2 && (1..<0xEF).contains(raw[0]) && raw[1] != 0
      guard isPlain || raw.count >= 4 || isEnd else { return }
      let found = Encoding(of: raw.bytes)
      encoding = found
      sink.encoding = found
      used = found.markLength
      if found.width == 1 {
        sink.locator.place = Place(offset: used)
        return try pending.append(raw.bytes.from(used))
      }
    }
    used += try encoding.unsafelyUnwrapped.transcode(raw.bytes.from(used), isLast: isEnd, to: &pending)
    raw.remove(from: 0, to: used)
  }
}
