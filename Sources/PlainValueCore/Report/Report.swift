/// What one call discarded or invented. It takes entries that are in words already, since the input is
/// only borrowed.
package struct Report: ~Copyable {
  /// One action that is listed, but for its message.
  struct Entry {
    var action: Action
    var path: Bytes
    var span: Locator.Span
    /// In a stream.
    var record: (number: Int64, line: Int64)?
    var reason: Bytes?
    /// The pointer to the failure that the action recovered from.
    var at: Bytes?
    /// Further members as JSON, each after a comma.
    var details: Bytes = ""

    init(_ action: Action, path: Bytes, span: Locator.Span) {
      self.action = action
      self.path = path
      self.span = span
    }
  }

  /// A point to go back to if a record or a row cannot be finished.
  struct Mark: BitwiseCopyable {
    fileprivate var counts = SIMD16<Int>.zero
    fileprivate var problemCount = 0
    fileprivate var entryCount = 0
    fileprivate var length = 0
  }

  package static var emptyJSON: Bytes { #"{"counts":{},"entries":[]}"# }

  private(set) var mark = Mark()
  package private(set) var isEmpty = true
  /// JSON objects, each followed by a comma.
  private var entries = Buffer<UInt8>()

  package var problemCount: Int { mark.problemCount }
  var unconvertedCount: Int { mark.counts[Int(Action.unconverted.rawValue)] }

  @inline(__always) mutating func removeAll() {
    guard !isEmpty else { return }
    mark = Mark()
    isEmpty = true
    entries.removeAll(keepingAtMost: 1 << 20)
  }

  mutating func truncate(to earlier: Mark) {
    mark = earlier
    entries.count = earlier.length
  }

  @inline(__always) mutating func count(_ action: Action, times: Int = 1) {
    withUnsafeMutableBytes(of: &mark.counts) {
      $0.baseAddress.unsafelyUnwrapped.assumingMemoryBound(to: Int.self)[Int(action.rawValue)] &+= times
    }
    if action.isProblem { mark.problemCount &+= times }
    isEmpty = false
  }

  /// How many more entries may be listed.
  @inline(__always) func room(under limits: Rules.Limits) -> Int { limits.report &- mark.entryCount }

  /// Lists an action that has been counted.
  @inline(never) mutating func list(_ entry: Entry, _ message: borrowing Message) throws(Fault) {
    // What a failed allocation leaves unfinished is taken back.
    defer { entries.count = mark.length }
    try entries.append("{\"action\":\"")
    try entries.append(entry.action.name)
    try entries.append(.quote)
    try entries.append(member: "path", entry.path)
    try entries.append(member: "offset", entry.span.offset)
    try entries.append(member: "length", entry.span.length)
    if let record = entry.record {
      try entries.append(member: "record", record.number)
      try entries.append(member: "line", record.line)
    }
    if let reason = entry.reason { try entries.append(member: "reason", reason) }
    if let at = entry.at { try entries.append(member: "at", at) }
    try entries.append(member: "message", message)
    try entries.append(entry.details)
    try entries.append("},")
    mark.length = entries.count
    mark.entryCount += 1
  }

  /// The JSON up to the first entry. It needs no allocation.
  var opening: Message {
    var text: Message = "{\"counts\":{"
    var separator: StaticString = ""
    for raw in 0..<Action.outOfRange.rawValue where mark.counts[Int(raw)] > 0 {
      let name = Action(rawValue: raw).unsafelyUnwrapped.name
      text = "\(text)\(separator)\(quoting: name):\(mark.counts[Int(raw)])"
      separator = ","
    }
    return "\(text)},\"entries\":["
  }

  package func append(jsonTo output: inout Buffer<UInt8>, hasWideNumbers: Bool? = nil) throws(Fault) {
    try opening.withBytes { (text) throws(Fault) in try output.append(text) }
    try output.append(entries.bytes)
    try output.closeContainer(ascii("]"))
    if let hasWideNumbers {
      try output.append(hasWideNumbers ? #","wideNumbers":true"# : #","wideNumbers":false"# as Bytes)
    }
    try output.append(ascii("}"))
  }
}
