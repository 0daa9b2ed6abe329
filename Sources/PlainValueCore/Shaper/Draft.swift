/// How often values were not taken as they stood, so that a union can prefer the branch that did least.
struct Blemishes: BitwiseCopyable {
  var recoveries: UInt32 = 0
  /// Coercions, and epochs for a date format.
  var conversions: UInt32 = 0
  /// Readings that lose something: the zone of a midnight, or the list around a value.
  var lostParts: UInt32 = 0
  var respelledNumbers: UInt32 = 0
  /// Under a date format: the values that became dates, and the dates that became times.
  var days: UInt32 = 0
  var daysMadeTimes: UInt32 = 0

  @inline(__always) func since(_ earlier: Blemishes) -> Blemishes { combined(with: earlier, by: &-) }
  @inline(__always) mutating func add(_ more: Blemishes) { self = combined(with: more, by: &+) }

  @inline(__always) private func combined(with other: Blemishes, by combine: (UInt32, UInt32) -> UInt32)
    -> Blemishes
  {
    Blemishes(
      recoveries: combine(recoveries, other.recoveries), conversions: combine(conversions, other.conversions),
      lostParts: combine(lostParts, other.lostParts),
      respelledNumbers: combine(respelledNumbers, other.respelledNumbers), days: combine(days, other.days),
      daysMadeTimes: combine(daysMadeTimes, other.daysMadeTimes))
  }
}

/// What the shaper has written so far, with the events that go with it. Undoing is truncating both.
/// Every item is followed by a comma, which the closing bracket overwrites.
struct Draft: ~Copyable {
  struct Mark: BitwiseCopyable {
    var output = 0
    var events = 0
    var faults = 0
  }

  /// It is the engine's, and is lent for one job.
  var output = Buffer<UInt8>()
  var events = Buffer<Event>()
  /// The length that the output must not pass.
  var limit = 0
  var blemishes = Blemishes()
  /// How many of the events are faults.
  var faultCount = 0
  var trail = Trail()
  /// The bytes that were undone or moved since the budget last took them.
  var waste = 0

  @inline(__always) var mark: Mark { Mark(output: output.count, events: events.count, faults: faultCount) }

  @inline(__always) mutating func undo(to mark: Mark) {
    undo(outputTo: mark.output)
    events.count = mark.events
    faultCount = mark.faults
  }

  @inline(__always) mutating func undo(outputTo count: Int) {
    waste &+= output.count &- count
    output.count = count
    trail.undo(to: count)
  }

  /// What was recovered or coerced inside a value no longer counts once the value is discarded.
  @inline(__always) mutating func forgetBlemishes(since mark: Mark) {
    for event in events.slice(from: mark.events) {
      if event.isConversion, blemishes.conversions > 0 { blemishes.conversions &-= 1 }
      if event.isRecovery, blemishes.recoveries > 0 { blemishes.recoveries &-= 1 }
    }
  }

  /// Takes out what lies between two marks, and closes the gap.
  mutating func remove(from start: Mark, to end: Mark) {
    if start.output < end.output { waste &+= output.count &- end.output }
    output.remove(from: start.output, to: end.output)
    events.remove(from: start.events, to: end.events)
    trail.remove(from: start.output, to: end.output)
    faultCount -= end.faults - start.faults
  }

  @inline(__always) mutating func note(_ action: Action, _ node: Int, cause: Failure? = nil) throws(Fault) {
    try events.append(Event(action, node, cause: cause))
  }

  @inline(never) mutating func note(unconverted reason: Unconverted, _ node: Int) throws(Fault) {
    try events.append(Event(unconverted: reason, node))
  }

  /// Notes an action that counts against a union's branch.
  @inline(__always) mutating func note(blemish action: Action, _ node: Int, cause: Failure? = nil)
    throws(Fault)
  {
    if action == .coerced { blemishes.conversions &+= 1 } else { blemishes.recoveries &+= 1 }
    try events.append(action == .coerced ? Event(converted: node) : Event(action, node, cause: cause))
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
