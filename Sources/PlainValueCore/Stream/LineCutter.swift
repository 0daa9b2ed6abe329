/// Cuts JSON Lines.
struct LineCutter {
  /// How much of the line in progress is known to hold no newline.
  private var searched = 0
  /// How much of a line that is past the limit has been thrown away.
  private var discarded: Int64 = 0

  mutating func cut(_ text: Bytes, isEnd: Bool, _ sink: inout RecordSink) throws(Fault) -> Int {
    let limit = Int64(sink.rules.limits.bytes)
    var start = 0
    while start < text.count, sink.isSound {
      let rest = text.from(start)
      let newline = rest.from(searched).index(of: .newline).map { searched &+ $0 }
      sink.locator.position = rest.base
      guard let end = newline ?? (isEnd ? rest.count : nil) else {
        searched = rest.count
        // The last byte is kept: it may be the CR of a CRLF.
        let known = discarded + Int64(rest.count - 1)
        guard known > limit else { break }
        if !sink.rules.dropsBadRecords { try sink.rejectLongRecord(length: known) }
        discarded = known
        searched = 1
        return text.count - 1
      }
      let line = rest.upTo(rest[orZero: end &- 1] == 0x0D ? end &- 1 : end)
      var next = Place()
      next.offset = sink.locator.place.offset &+ discarded &+ Int64(end) &+ 1
      next.line = sink.locator.place.line &+ 1
      let length = discarded &+ Int64(line.count)
      if _slowPath(length > limit) {
        try sink.rejectLongRecord(length: length)
      } else if !line.isEmpty {
        try sink.take(document: line)
      }
      sink.locator.place = next
      self = LineCutter()
      start = min(start &+ end &+ 1, text.count)
    }
    return start
  }
}
