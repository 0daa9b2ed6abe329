// text: [ done | the record in progress ……… ]
//              ↑ start, which `locator` is at or before
// `text` is a slice of the caller's chunk where it can be. What is left over at its end, and all that
// has to be transcoded, goes through `pending`. So a record is always whole in one piece of UTF-8, and
// no result can depend on where a chunk was cut.

/// Cuts a stream into records for the engine.
struct Stream: ~Copyable {
  private var isOpen = false
  /// Bytes that wait for the encoding to be known, or for the rest of their character.
  private var raw = Buffer<UInt8>()
  private(set) var encoding: Encoding?
  private var pending = Buffer<UInt8>()
  private(set) var text: Bytes = ""
  var start = 0
  var locator = Locator(Place(), at: Bytes("").base, record: 0)
  var lines = LineCutter()
  var envelope = Envelope()
  /// Why the stream has failed, if it has.
  var failure = Diagnosis()

  @inline(__always) mutating func abandon() {
    if _slowPath(isOpen) { self = Stream() }
  }

  mutating func noteOutOfMemory() {
    isOpen = true
    failure.setOutOfMemory()
  }

  @inline(__always) var rest: Bytes { text.from(start) }

  mutating func feed(
    _ chunk: Bytes, isLast: Bool, _ engine: inout Engine, _ report: inout Report, _ diagnosis: inout Diagnosis
  ) throws(Fault) {
    isOpen = true
    if chunk.count > 1 << 47 {
      failure.set(.argument, nil, "the chunk is longer than any that memory can hold")
    }
    var unread = chunk
    while failure.status == .ok {
      let isUTF8 = encoding?.width == 1
      let isInPlace = isUTF8 && pending.isEmpty
      // A small slice is usually enough to finish the record that was left over.
      let slice = unread.upTo(isInPlace ? 1 << 16 : 1 << 10)
      unread = unread.from(slice.count)
      let isEnd = isLast && unread.isEmpty
      if !isInPlace { try take(slice, isEnd: isEnd) }
      (text, start) = (isInPlace ? slice : pending.bytes, 0)
      locator.position = text.base
      if engine.rules.pointee.records == .array {
        try cutElements(isEnd: isEnd, &engine, &report)
      } else {
        try cutLines(isEnd: isEnd, &engine, &report)
      }
      if isUTF8, start > 0, rest.count < slice.count, !unread.isEmpty {
        unread = Bytes(unread.base - rest.count, count: rest.count + unread.count)
        pending.removeAll()
      } else if isInPlace {
        try pending.append(rest)
      } else {
        pending.remove(from: 0, to: start)
      }
      if unread.isEmpty { break }
    }
    if pending.capacity > 1 << 20, pending.count < pending.capacity / 16 {
      var smaller = Buffer<UInt8>()
      try smaller.append(pending.bytes)
      pending = smaller
    }
    if failure.status != .ok { try diagnosis.copy(failure) }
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
      (encoding, used) = (found, found.markLength)
      if found.width == 1 {
        locator.place.offset = used
        return try pending.append(raw.bytes.from(used))
      }
    }
    used += try encoding.unsafelyUnwrapped.transcode(raw.bytes.from(used), isLast: isEnd, to: &pending)
    raw.remove(from: 0, to: used)
  }

  /// Ends the record that the engine has just written, leaving room for a NUL.
  @inline(__always) mutating func endRecord(_ engine: inout Engine) {
    engine.output.appendUnchecked(.newline)
    locator.record = locator.record.unsafelyUnwrapped &+ 1
  }

  /// Drops and reports a record that failed, if `isDroppable` and the rules say so; else fails the stream.
  mutating func reject(
    _ record: Bytes, length: Int, _ fault: Fault, isDroppable: Bool, _ engine: inout Engine,
    _ report: inout Report
  ) throws(Fault) {
    if fault.kind == .memory { throw fault }
    let rules = engine.rules
    let isDropped = isDroppable && rules.pointee.dropsBadRecords
    if !isDropped || !report.countDroppedRecord(ifPast: rules.pointee.limits.report) {
      locator.advance(to: record.base)
      let isLine = rules.pointee.records != .array
      try engine.explain(
        fault, in: record, encoding: encoding ?? Encoding(), isLine: isLine, by: locator, &failure)
      guard isDropped else { return }
      let mark = report.mark
      do { try report.add(droppedRecord: length, by: locator, because: failure) } catch {
        report.truncate(to: mark)
        throw error
      }
      failure.clear()
    }
    locator.record = locator.record.unsafelyUnwrapped + 1
  }
}
