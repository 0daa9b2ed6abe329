/// What the one-pass writer is compiled for.
protocol WriterMode {
  /// False if every value has the same shape and none can be dropped, as under rules with no schema.
  static func followsShapes(_ state: UnsafeMutablePointer<OnePass>) -> Bool
  /// True if it writes only the scalars between the predictor's gaps, and so has no levels.
  static var replays: Bool { get }
}

extension WriterMode { @_transparent static var replays: Bool { false } }

enum Uniform: WriterMode {
  @_transparent static func followsShapes(_ state: UnsafeMutablePointer<OnePass>) -> Bool { false }
}

enum Shaped: WriterMode {
  @_transparent static func followsShapes(_ state: UnsafeMutablePointer<OnePass>) -> Bool { true }
}

/// Either of those, for the recorder, which runs too seldom to be compiled twice.
enum Watched: WriterMode {
  @_transparent static func followsShapes(_ state: UnsafeMutablePointer<OnePass>) -> Bool {
    state.pointee.followsShapes
  }
}

enum Replaying: WriterMode {
  @_transparent static func followsShapes(_ state: UnsafeMutablePointer<OnePass>) -> Bool { true }
  @_transparent static var replays: Bool { true }
}

/// The consumer that writes clean JSON as the scanner reads: the hot path. It only copies, and keeps the
/// invariant of `OutputWindow`. It holds just what belongs in registers; all else is `OnePass`'s to do.
///
/// When it follows shapes, a comma comes after every value, so that any can be dropped. Otherwise
/// commas are copied from the input.
struct OnePassWriter<Mode: WriterMode>: Consumer {
  let state: UnsafeMutablePointer<OnePass>
  var out: UnsafeMutablePointer<UInt8>
  private var greatestLead: Int
  private var prediction: KeyBook.Prediction
  /// That of the value which comes next.
  var shape: Shape.Reference
  private var uniformLevel: Level.Reference
  /// What the one shape of the uniform mode says.
  private let uniformStrings: Route.Strings
  private let copiesNumbers: Bool
  /// In a replay, the one before the value that comes next.
  var gap = Predictor.Gap.Reference.unset

  /// It goes on at the end of the output.
  @_transparent init(
    _ state: UnsafeMutablePointer<OnePass>, as shape: Shape.Reference, in slot: Slot,
    at position: UnsafePointer<UInt8>
  ) throws(Fault) {
    let window = try state.pointee.window(before: position)
    state.pointee.innermost = slot.level
    self.state = state
    self.shape = shape
    out = window.out
    greatestLead = window.greatestLead
    prediction = slot.key
    uniformLevel = slot.level
    uniformStrings = shape.route.strings
    copiesNumbers = shape.copied.isSuperset(of: .number)
  }

  /// Appends the value that the state's input starts with, or its rest from the place where a container
  /// was handed over. Returns the length of the whole.
  @inline(__always) static func write(
    _ state: UnsafeMutablePointer<OnePass>, from slot: Slot, at position: UnsafePointer<UInt8>, isWhole: Bool
  ) throws(Fault) -> Int {
    try Cursor.reading(state.pointee.input) { (start) throws(Fault) in
      var cursor = start
      cursor.position = position
      var writer = try Self(state, as: state.pointee.top, in: slot, at: position)
      try writer.scan(
        &cursor, state.pointee.grammar(in: slot.level), isWhole: isWhole,
        afterValueIn: slot.level.pointee.container)
      state.pointee.moveEnd(to: writer.followsShapes ? writer.out - 1 : writer.out)
      return cursor.offset
    }
  }

  @_transparent var followsShapes: Bool { Mode.followsShapes(state) }

  /// The shaped mode keeps it in memory, where the compiler would spill six copies of a variable.
  var level: Level.Reference {
    @_transparent get { followsShapes ? state.pointee.innermost : uniformLevel }
    @_transparent set {
      if followsShapes { state.pointee.innermost = newValue } else { uniformLevel = newValue }
    }
  }

  @_transparent var slot: Slot { Slot(level: level, key: prediction) }

  @_transparent mutating func resume(in window: OutputWindow) {
    out = window.out
    greatestLead = window.greatestLead
  }

  @_transparent private mutating func endValue() {
    guard followsShapes, !Mode.replays else { return }
    out.put(ascii(","))
    level.pointee.written &+= 1
  }

  @_transparent mutating func comma(in container: Container) {
    if !followsShapes {
      out.put(ascii(","))
      if container == .array { level.pointee.written &+= 1 }
    } else if container == .array {
      shape = level.pointee.shape.element(at: Int(truncatingIfNeeded: level.pointee.written))
    }
  }

  @_transparent mutating func forgetTrailingComma() { if !followsShapes { out -= 1 } }

  // MARK: Containers

  @_transparent mutating func takeWhole(_ container: Container, _ cursor: inout Cursor) throws(Fault) -> Bool
  {
    if followsShapes, try takeByShape(container, &cursor) { return true }
    let sightings = slot.sightings
    sightings.pointee &+= 1
    guard _slowPath(sightings.pointee > state.pointee.predictor.patience) else { return false }
    let entered = followsShapes ? shape : state.pointee.top
    resume(in: try state.pointee.predict(containerAt: cursor, as: entered, in: slot, at: out))
    level = state.pointee.innermost
    cursor.advance(state.pointee.taken.length)
    return state.pointee.taken.length > 0
  }

  /// Takes a container that its shape does not let the writer enter. Otherwise `shape` is the one to enter it under.
  @_transparent mutating func takeByShape(_ container: Container, _ cursor: inout Cursor) throws(Fault)
    -> Bool
  {
    var entered = container == .object ? shape.route.object : shape.route.array
    if _slowPath(entered == nil || (state.pointee.readsWrappers && cursor.mayBeAtWrapper)) {
      resume(in: try state.pointee.take(containerAt: cursor, in: slot, at: out))
      entered = state.pointee.taken.shape
      if entered == nil { cursor.advance(state.pointee.taken.length) }
    }
    guard let entered else { return true }
    shape = entered
    return false
  }

  @_transparent mutating func open(_ container: Container, at cursor: Cursor) throws(Fault) {
    level += 1
    if _slowPath(level == state.pointee.levels.end) { level = try state.pointee.addLevels() }
    level.pointee.begin(container, under: prediction)
    if followsShapes || container == .object {
      level.pointee.position = cursor.position
      level.pointee.outputStart = out - state.pointee.output.base
    }
    if followsShapes {
      level.pointee.shape = shape
      level.pointee.missing =
        container == .object ? shape.route.objectMask : shape.route.arrayMask
      level.pointee.tally = state.pointee.ledger.tally
      if _slowPath(state.pointee.shaper.dataPaths.isInUse) { try state.pointee.enterDataPaths(level) }
    }
    guard container == .object else {
      if followsShapes { shape = shape.element(at: 0) }
      return out.put(ascii("["))
    }
    state.pointee.keys.enterObject(level)
    prediction += 1
    if followsShapes { prediction = try state.pointee.keys.firstKeys(of: level, expecting: prediction) }
    out.put(ascii("{"))
  }

  @_transparent mutating func close(_ container: Container, at cursor: Cursor) throws(Fault) -> Container {
    if followsShapes || container == .object, level.pointee.missing != 0 {
      resume(in: try state.pointee.complete(level, at: out, before: cursor.position))
    }
    if followsShapes {
      if _slowPath(state.pointee.shaper.dataPaths.isInUse) { state.pointee.shaper.dataPaths.leave() }
      if level.pointee.written > 0 { out -= 1 }
    }
    if container == .object {
      state.pointee.keys.leaveObject()
      prediction = level.pointee.prediction
    }
    out.put(container == .object ? ascii("}") : ascii("]"))
    level -= 1
    endValue()
    return level.pointee.container
  }

  // MARK: Keys

  @_transparent mutating func takeFamiliarKey(_ cursor: inout Cursor) throws(Fault) -> Bool {
    guard let entry = prediction.guess(spelledAt: cursor) else { return false }
    cursor.advance(entry.pointee.spellingLength)
    try write(entry, at: cursor)
    return true
  }

  @_transparent mutating func key(_ token: StringToken, spelling: Bytes, at cursor: Cursor) throws(Fault) {
    let entry = try state.pointee.entry(for: token, in: level, isFirst: out[-1] == ascii("{"))
    if entry != level.pointee.standIn,
      entry.pointee.learn(spellingAt: cursor.advanced(0 &- spelling.count), length: spelling.count)
    {
      prediction.pointee.add(entry)
    }
    try write(entry, at: cursor)
  }

  @_transparent private mutating func write(_ entry: KeyBook.Entry, at cursor: Cursor) throws(Fault) {
    guard _fastPath(entry.pointee.claim(for: level.pointee.serial)) else {
      throw state.pointee.abandon(level)
    }
    prediction = entry.prediction()
    if followsShapes {
      shape = entry.pointee.meaning.shape
      level.pointee.missing &= ~entry.pointee.meaning.watchBit
    }
    try write(padded: entry.pointee.written, at: cursor)
  }

  @_transparent mutating func write(padded text: Bytes, at cursor: Cursor) throws(Fault) {
    if _slowPath(!cursor.copy(padded: text, to: &out, greatestLead: greatestLead)) {
      resume(in: try state.pointee.write(text, at: out, before: cursor.position))
    }
  }

  // MARK: Scalars

  /// Has a scalar go through its steps, in place of all from `start` on.
  @_transparent private mutating func write(_ token: Token, at start: UnsafeMutablePointer<UInt8>)
    throws(Fault)
  {
    if Mode.replays { return resume(in: try state.pointee.replay(token, after: gap, at: start)) }
    resume(in: try state.pointee.write(token, in: slot, at: start))
  }

  @_transparent mutating func takeString(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault) {
    if followsShapes, !shape.route.quoted.isEmpty, takeQuotedNumber(&cursor) {
      return endValue()
    }
    let (start, outStart) = (cursor.position, out)
    let strings = followsShapes ? shape.route.strings : uniformStrings
    var traits = StringTraits.plain
    if _fastPath(cursor.copyPlainString(to: &out)) {
      if strings == .areCopied { return endValue() }
      if strings == .areCopiedUnlessDates {
        let text = Bytes(start + 1, count: cursor.position - start &- 2)
        guard _slowPath(Moment.mightBeSpelled(by: text)) else { return endValue() }
        let owner = followsShapes ? shape : state.pointee.top
        if Mode.replays { return resume(in: try state.pointee.replay(date: text, as: owner, at: outStart)) }
        return resume(in: try state.pointee.write(date: text, as: owner, in: slot, at: outStart))
      }
      if try settlePlainString(Bytes(start + 1, count: cursor.position - start &- 2), strings, at: outStart) {
        return endValue()
      }
    } else if strings <= .areCopiedUnlessDates, let end = cursor.copyRestOfString(to: out),
      strings == .areCopied || !Moment.mightBeSpelled(by: Bytes(outStart + 1, count: end.out - outStart &- 2))
    {
      (cursor.position, out) = end
      return endValue()
    } else {
      let rest = try cursor.restOfString(replacing: grammar.replaced)
      cursor.advance(rest.length)
      traits = rest.traits
    }
    try write(Token(.string, cursor.text(since: start), traits), at: outStart)
  }

  /// Finishes a string that has been copied to `start`. False if it needs its steps.
  @_transparent private mutating func settlePlainString(
    _ text: Bytes, _ strings: Route.Strings, at start: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> Bool {
    guard followsShapes else { return false }
    if strings == .areChecked { return try state.pointee.passesUntouched(text, as: shape) }
    guard strings == .areConverted,
      let window = try state.pointee.write(converting: text, as: shape, at: start)
    else { return false }
    resume(in: window)
    return true
  }

  /// Takes a string such as `"12"` or `"0.50"`, which is a JSON number once its quotes are off.
  @_transparent private mutating func takeQuotedNumber(_ cursor: inout Cursor) -> Bool {
    let text = cursor.advanced(1)
    let block = text.block
    let others = ~block.within(ascii("0"), ascii("9")).bits
    let digits = others.trailingZeroBitCount
    guard digits == 1 || (digits > 1 && text.position.pointee != ascii("0")) else { return false }
    var length = digits
    if text.byte(after: digits) == ascii(".") {
      length = (others & (others &- 1)).trailingZeroBitCount
      guard length > digits &+ 1, shape.route.quoted.contains(.fraction) else { return false }
    }
    guard length < ByteBlock.size, text.byte(after: length) == .quote, !state.pointee.ledger.listsTallies
    else {
      return false
    }
    block.store(to: out)
    guard shape.route.range.holds(Bytes(out, count: length), digits: digits, isNegative: false) else {
      return false
    }
    out += length
    cursor.advance(length &+ 2)
    state.pointee.ledger.tally.coerced &+= 1
    return true
  }

  @_transparent mutating func number(_ text: Bytes, block: ByteBlock, at cursor: Cursor) throws(Fault) {
    block.store(to: out)
    if _fastPath(text.count <= ByteBlock.size && (followsShapes ? passes(text, block) : copiesNumbers)) {
      out += text.count
      return endValue()
    }
    var token = Token(.number, text)
    token.isIntegerLiteral = block.startsWithIntegerLiteral(ofLength: text.count)
    try write(token, at: out)
  }

  /// Whether a number that has been stored at `out` may stay as it is.
  @_transparent private func passes(_ text: Bytes, _ block: ByteBlock) -> Bool {
    if shape.copied.isSuperset(of: .number) { return true }
    let others = ~block.within(ascii("0"), ascii("9")).bits & ~1
    let point = others.trailingZeroBitCount
    if point == text.count {
      if shape.copied.contains(.integer) { return true }
      guard shape.route.bounded.contains(.integer) else { return false }
    } else {
      guard shape.route.bounded.contains(.fraction), text[point] == ascii("."),
        (others & (others &- 1)).trailingZeroBitCount == text.count
      else { return false }
    }
    let sign = text[0] == ascii("-") ? 1 : 0
    let unsigned = Bytes(out + sign, count: text.count &- sign)
    return shape.route.range.holds(unsigned, digits: point &- sign, isNegative: sign == 1)
  }

  @_transparent mutating func word(_ kind: Kind, _ text: Bytes, at cursor: Cursor) throws(Fault) {
    guard kind != .nonFinite, !followsShapes || shape.copied.contains(Types(kind)) else {
      let token = Token(kind, cursor.text(since: cursor.position - text.count))
      return try write(token, at: out)
    }
    UnsafeMutableRawPointer(out).copyMemory(from: text.base, byteCount: text.count)
    out += text.count
    endValue()
  }
}
