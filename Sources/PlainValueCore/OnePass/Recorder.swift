/// The consumer that has the writer write one container, and teaches the predictor what it did. At the first
/// thing that the gaps alone do not settle, it gives the rest back to the hot loop.
struct Recorder: Consumer {
  private var writer: OnePassWriter<Watched>
  private var depth = 0

  /// Writes the container at the cursor, and returns its length. `innermost` is then the slot's level.
  @inline(__always) static func record(
    _ state: UnsafeMutablePointer<OnePass>, containerAt start: Cursor, as shape: Shape.Reference,
    in slot: Slot
  ) throws(Fault) -> Int {
    var cursor = start
    var recorder = Self(writer: try OnePassWriter(state, as: shape, in: slot, at: start.position))
    try recorder.scan(&cursor, state.pointee.grammar(in: slot.level), isWhole: false)
    state.pointee.innermost = recorder.writer.level
    state.pointee.moveEnd(to: recorder.writer.out)
    try state.pointee.learnEnd(at: cursor.position)
    return cursor.position - start.position
  }

  @_transparent private var state: UnsafeMutablePointer<OnePass> { writer.state }

  @_transparent mutating func takeWhole(_ container: Container, _ cursor: inout Cursor) throws(Fault) -> Bool
  {
    guard writer.followsShapes, depth > 0 else { return false }
    let usual = container == .object ? writer.shape.route.object : writer.shape.route.array
    beginValue(at: cursor.position)
    guard try writer.takeByShape(container, &cursor) else {
      // A tag has picked the shape.
      if writer.shape != usual { state.pointee.lesson.state = nil }
      return false
    }
    if container == .array { state.pointee.lesson.state = nil }
    try endValue(at: cursor)
    return true
  }

  @_transparent mutating func open(_ container: Container, at cursor: Cursor) throws(Fault) {
    try writer.open(container, at: cursor)
    depth &+= 1
    try state.pointee.learn(opening: writer.level)
  }

  @_transparent mutating func close(_ container: Container, at cursor: Cursor) throws(Fault) -> Container {
    let outer = try writer.close(container, at: cursor)
    state.pointee.lesson.state = state.pointee.lesson.state?.pointee.outer
    depth &-= 1
    return depth == 0 ? .none : outer
  }

  @_transparent mutating func comma(in container: Container) throws(Fault) {
    writer.comma(in: container)
    if writer.followsShapes, container == .array { try state.pointee.learn(commaIn: writer.level) }
  }

  @_transparent mutating func forgetTrailingComma() { writer.forgetTrailingComma() }

  @_transparent mutating func takeFamiliarKey(_ cursor: inout Cursor) throws(Fault) -> Bool {
    guard try writer.takeFamiliarKey(&cursor) else { return false }
    try state.pointee.learn(keyOf: writer.slot)
    return true
  }

  @_transparent mutating func key(_ token: StringToken, spelling: Bytes, at cursor: Cursor) throws(Fault) {
    try writer.key(token, spelling: spelling, at: cursor)
    try state.pointee.learn(keyOf: writer.slot)
  }

  @_transparent mutating func takeString(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault) {
    beginValue(at: cursor.position)
    try writer.takeString(&cursor, grammar)
    try endValue(at: cursor)
  }

  @_transparent mutating func number(_ text: Bytes, block: ByteBlock, at cursor: Cursor) throws(Fault) {
    beginValue(at: text.base)
    try writer.number(text, block: block, at: cursor)
    try endValue(at: cursor)
  }

  @_transparent mutating func word(_ kind: Kind, _ text: Bytes, at cursor: Cursor) throws(Fault) {
    beginValue(at: cursor.position - text.count)
    try writer.word(kind, text, at: cursor)
    try endValue(at: cursor)
  }

  @_transparent private func beginValue(at position: UnsafePointer<UInt8>) {
    state.pointee.beginValue(in: writer.slot, at: position, out: writer.out)
  }

  @_transparent private func endValue(at cursor: Cursor) throws(Fault) {
    try state.pointee.learn(valueIn: writer.slot, before: cursor.position, out: writer.out)
  }
}

/// How far a recording has come.
struct Lesson {
  /// One end of a gap.
  struct Point {
    var position = UnsafePointer(UnsafeMutablePointer<UInt8>.unset)
    var output = 0
    var filled: UInt32 = 0
  }

  /// Nil once something has happened that cannot be replayed.
  var state: Predictor.State.Reference?
  var containerStart = Point().position
  var gapOrigin = Predictor.State.Reference.unset
  var gapStart = Point()
  var gapEnd = Point()
  /// How things stood before the value that is being written.
  var value = (shape: Shape.Reference.unset, handedOver: 0, dropped: 0 as UInt32)
  /// Where the hot loop is to go on, after a recording that was broken off.
  var resumption: (Slot, UnsafePointer<UInt8>)?

  var length: Int { gapStart.position - containerStart }
}

extension OnePass {
  /// The most elements that are told apart by their index.
  @_transparent private static var longestTuple: UInt32 { 16 }

  mutating func beginLesson(from state: Predictor.State.Reference, at position: UnsafePointer<UInt8>) {
    lesson = Lesson(state: state, containerStart: position, gapOrigin: state)
    lesson.gapStart = Lesson.Point(position: position, output: output.count, filled: ledger.tally.filled)
  }

  @inline(never) fileprivate mutating func learn(opening level: Level.Reference) throws(Fault) {
    let container = level.pointee.container
    if followsShapes {
      // These look at the values when the container ends.
      let shape = level.pointee.shape
      let collects = container == .object && !shape.object.unsafelyUnwrapped.collectors.isEmpty
      if collects || shape.route.reread.contains(container == .object ? .object : .array) {
        lesson.state = nil
      }
    }
    try learn(.open(container))
  }

  /// Elements share a state unless their index settles their shape, or their number is checked.
  @inline(never) fileprivate mutating func learn(commaIn level: Level.Reference) throws(Fault) {
    let index = level.pointee.written
    guard level.pointee.missing != 0 || index <= level.pointee.shape.prefixItems.count else { return }
    if index >= Self.longestTuple { lesson.state = nil }
    try learn(.nextElement)
  }

  @inline(never) fileprivate mutating func learn(keyOf slot: Slot) throws(Fault) {
    if slot.entry == slot.level.pointee.standIn { lesson.state = nil }
    try learn(.key(slot.entry))
  }

  private mutating func learn(_ move: Predictor.State.Move) throws(Fault) {
    guard let state = lesson.state else { return }
    lesson.state = try predictor.state(after: move, from: state)
    if lesson.state == nil { counters.overflows &+= 1 }
  }

  @inline(never) fileprivate mutating func beginValue(
    in slot: Slot, at position: UnsafePointer<UInt8>, out: UnsafeMutablePointer<UInt8>
  ) {
    lesson.gapEnd = Lesson.Point(position: position, output: out - output.base, filled: ledger.tally.filled)
    lesson.value = (slot.shape, counters.values, slot.level.pointee.dropped)
  }

  /// Learns the gap before the value that has just been written, or breaks the recording off.
  @inline(never) fileprivate mutating func learn(
    valueIn slot: Slot, before position: UnsafePointer<UInt8>, out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) {
    moveEnd(to: out)
    let isOmitted = slot.isMember && slot.entry.pointee.meaning.member.role == .omitted
    let isUsual =
      counters.values == lesson.value.handedOver
      && slot.level.pointee.dropped == lesson.value.dropped &+ (isOmitted ? 1 : 0)
    if isUsual, var gap = gap(isClosed: isOmitted) {
      gap.sequel = isOmitted ? .omittedScalar : .scalar
      gap.isEpoch = slot.isEpoch
      gap.ownShape = lesson.value.shape
      gap.shape = gap.isEpoch ? keys.closedShape.unsafelyUnwrapped : gap.ownShape
      gap.allowsWrapper = readsWrappers && grammar(in: slot.level).depthLimit >= 2
      gap.allowsList = !gap.shape.route.listed.isEmpty && grammar(in: slot.level).depthLimit > 0
      if try learn(gap) {
        lesson.gapOrigin = gap.target
        lesson.gapStart = Lesson.Point(position: position, output: settledCount, filled: ledger.tally.filled)
        if lesson.length <= Predictor.longestRecording { return }
      }
    }
    lesson.resumption = (slot, position)
    throw .needsTape
  }

  @inline(never) fileprivate mutating func learnEnd(at position: UnsafePointer<UInt8>) throws(Fault) {
    lesson.gapEnd = Lesson.Point(position: position, filled: ledger.tally.filled)
    if var gap = gap(isClosed: true) {
      gap.sequel = .end
      _ = try learn(gap)
    }
    lesson.gapStart.position = position
  }

  /// The length of the output without a last comma, which the end of a container may yet take back.
  private var settledCount: Int { output.last == ascii(",") ? output.count - 1 : output.count }

  /// The gap that has just ended. `isClosed` says that no value has been written after it.
  @inline(__always) private func gap(isClosed: Bool) -> Predictor.Gap? {
    guard let target = lesson.state else { return nil }
    let (start, end) = (lesson.gapStart, lesson.gapEnd)
    return Predictor.Gap(
      spelling: Bytes(start.position, count: end.position - start.position),
      written: output.bytes.slice(start.output, isClosed ? settledCount : end.output), target: target,
      shape: top, ownShape: top, filled: end.filled &- start.filled)
  }

  private mutating func learn(_ gap: Predictor.Gap) throws(Fault) -> Bool {
    if try predictor.add(gap, to: lesson.gapOrigin) { return true }
    counters.overflows &+= 1
    return false
  }
}
