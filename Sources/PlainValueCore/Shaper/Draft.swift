/// How often values were not taken as they stood, so that a union can prefer the branch that did least.
struct Blemishes: BitwiseCopyable {
  var recoveries: UInt32 = 0
  /// Coercions, and epochs for a date format.
  var conversions: UInt32 = 0
  var secondaryReadings: UInt32 = 0
  var respelledNumbers: UInt32 = 0

  func isClean(since earlier: Blemishes) -> Bool {
    recoveries == earlier.recoveries && conversions == earlier.conversions
  }
}

/// What the shaper has written so far, with the events that go with it. Undoing is truncating both.
/// Every item is followed by a comma, which the closing bracket overwrites.
struct Draft: ~Copyable {
  struct Mark: BitwiseCopyable {
    var output = 0
    var events = 0
  }

  var output = Buffer<UInt8>()
  var events = Buffer<Event>()
  /// The length that the output must not pass.
  var limit = 0
  var blemishes = Blemishes()
  /// The bytes that were undone or moved since the budget last took them.
  var waste = 0

  @inline(__always) var mark: Mark { Mark(output: output.count, events: events.count) }

  @inline(__always) mutating func undo(to mark: Mark) {
    waste &+= output.count &- mark.output
    output.count = mark.output
    events.count = mark.events
  }

  /// Takes out what lies between two marks, and closes the gap.
  mutating func remove(from start: Mark, to end: Mark) {
    if start.output < end.output { waste &+= output.count &- end.output }
    output.remove(from: start.output, to: end.output)
    events.remove(from: start.events, to: end.events)
  }

  @inline(__always) mutating func note(_ action: Action, _ node: Int, cause: Failure? = nil) throws(Fault) {
    try events.append(Event(action, node, cause: cause))
  }

  /// Notes an action that counts against a union's branch.
  @inline(__always) mutating func note(blemish action: Action, _ node: Int, cause: Failure? = nil)
    throws(Fault)
  {
    if action == .coerced { blemishes.conversions &+= 1 } else { blemishes.recoveries &+= 1 }
    try note(action, node, cause: cause)
  }

  /// Appends text that no input accounts for, such as a default.
  mutating func append(invented text: Bytes) throws(Fault) {
    try output.append(text)
    try checkSize()
  }

  @inline(__always) func checkSize() throws(Fault) {
    if _slowPath(output.count > limit) { throw Fault(.outputBytes) }
  }
}

extension Buffer<UInt8> {
  /// `text` is followed by enough readable bytes to make whole blocks.
  @inline(__always) mutating func append(padded text: Bytes) throws(Fault) {
    guard text.count <= ByteBlock.size else { return try append(text) }
    try reserve(extra: ByteBlock.size)
    ByteBlock(loading: text.base).store(to: end)
    count &+= text.count
  }
}
