struct LineCutter {
  /// How much of the line in progress is known to hold no newline.
  fileprivate var searched = 0
  /// How much of a line that is past the limit has been thrown away.
  fileprivate var discarded = 0
}

extension Stream {
  mutating func cutLines(isEnd: Bool, _ engine: inout Engine, _ report: inout Report) throws(Fault) {
    let limit = engine.rules.pointee.limits.bytes
    while start < text.count, failure.status == .ok {
      let rest = rest
      let newline = rest.from(lines.searched).index(of: .newline).map { lines.searched &+ $0 }
      locator.position = rest.base
      guard let end = newline ?? (isEnd ? rest.count : nil) else {
        lines.searched = rest.count
        // The last byte is kept: it may be the CR of a CRLF.
        guard lines.discarded + rest.count - 1 > limit else { return }
        guard engine.rules.pointee.dropsBadRecords else {
          return try reject(
            rest, length: rest.count, Fault(.inputBytes), isDroppable: false, &engine, &report)
        }
        (lines.discarded, lines.searched, start) = (lines.discarded + rest.count - 1, 1, text.count - 1)
        return
      }
      let line = rest.upTo(rest[orZero: end &- 1] == 0x0D ? end &- 1 : end)
      let next = (offset: locator.place.offset &+ lines.discarded &+ end &+ 1, line: locator.place.line &+ 1)
      let length = lines.discarded &+ line.count
      if _slowPath(length > limit) {
        try reject(line, length: length, Fault(.inputBytes), isDroppable: true, &engine, &report)
      } else if !line.isEmpty {
        try clean(line: line, &engine, &report)
      }
      (locator.place.offset, locator.place.line, locator.place.column) = (next.offset, next.line, 1)
      lines = LineCutter()
      start = min(start &+ end &+ 1, text.count)
    }
  }

  @inline(__always) private mutating func clean(line: Bytes, _ engine: inout Engine, _ report: inout Report)
    throws(Fault)
  {
    do throws(Fault) {
      _ = try engine.clean(line, .document, allowsPretty: false, &report, by: &locator)
      endRecord(&engine)
    } catch {
      let isBlank = error.kind == .value && error.offset == line.count && engine.shaper.tape.nodes.isEmpty
      if !isBlank { try reject(line, length: line.count, error, isDroppable: true, &engine, &report) }
    }
  }
}
