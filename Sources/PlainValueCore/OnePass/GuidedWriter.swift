/// The consumer that meets a schema as the scanner reads, for values that need no second thought. It
/// decides nothing else: see `Fallback.swift` for what becomes of the rest.
///
/// It keeps the invariant of `OutputWindow`, and like the shaper it follows every value with a comma.
struct GuidedWriter: Consumer {
  private let state: UnsafeMutablePointer<GuidedState>
  private var out: UnsafeMutablePointer<UInt8>
  private var greatestLead: Int
  private var prediction: GuidedState.Prediction
  private var frame: UnsafeMutablePointer<GuidedState.Frame>
  /// That of the value which comes next.
  private var shape: Shape.Reference

  /// Appends the value at the start of `input` to the shaper's output, and returns the length read.
  @inline(never) static func write(
    _ input: Bytes, isWhole: Bool, _ state: UnsafeMutablePointer<GuidedState>
  ) throws(Fault) -> Int {
    try Cursor.reading(input) { (start) throws(Fault) in
      var cursor = start
      let room = try state.pointee.begin(input)
      let top = state.pointee.frames.base
      var writer = GuidedWriter(
        state: state, out: room.out, greatestLead: room.greatestLead, prediction: top.pointee.prediction,
        frame: top, shape: top.pointee.items)
      try writer.scan(&cursor, state.pointee.grammar, isWhole: isWhole)
      state.pointee.moveEnd(to: writer.out - 1)
      return cursor.offset
    }
  }

  @_transparent private mutating func put(_ byte: UInt8) {
    out.pointee = byte
    out += 1
  }

  @_transparent private mutating func resume(in room: OutputWindow) {
    (out, greatestLead) = (room.out, room.greatestLead)
  }

  @_transparent private mutating func endValue() {
    put(ascii(","))
    frame.pointee.written &+= 1
  }

  @_transparent private var slot: GuidedState.Slot { GuidedState.Slot(frame: frame, key: prediction) }

  @_transparent private func entered(_ container: Container) -> Shape.Reference? {
    container == .object ? shape.pointee.guidance.object : shape.pointee.guidance.array
  }

  @_transparent mutating func takeWhole(_ container: Container, _ cursor: inout Cursor) throws(Fault) -> Bool
  {
    if _fastPath(entered(container) != nil && frame + 1 < state.pointee.frames.end) { return false }
    resume(in: try state.pointee.handOver(containerAt: cursor.position, in: slot, at: out))
    cursor.advance(state.pointee.handedLength)
    return true
  }

  @_transparent mutating func open(_ container: Container, at cursor: Cursor) throws(Fault) {
    let entered = entered(container).unsafelyUnwrapped
    frame += 1
    if frame == state.pointee.row.frame { state.pointee.beginRow(at: cursor.position, out: out) }
    (frame.pointee.prediction, frame.pointee.shape) = (prediction, entered)
    (frame.pointee.written, frame.pointee.dropped, frame.pointee.container) = (0, 0, container)
    guard container == .object else {
      if state.pointee.row.frame == nil { state.pointee.row.frame = frame + 1 }
      shape = entered.pointee.items.unsafelyUnwrapped
      (frame.pointee.items, frame.pointee.missing) = (shape, 0)
      return put(ascii("["))
    }
    frame.pointee.missing = entered.pointee.guidance.watched
    (frame.pointee.serial, frame.pointee.newKeyCount) = (state.pointee.cache.nextSerial(), 0)
    prediction += 1
    // One key can hold objects of two shapes: itself, and inside an array.
    if prediction.pointee.first?.pointee.context != state.pointee.context(of: frame) {
      prediction.pointee = Guesses()
    }
    put(ascii("{"))
  }

  @_transparent mutating func close(_ container: Container, at cursor: Cursor) throws(Fault) -> Container {
    if frame.pointee.missing != 0 || frame.pointee.shape.pointee.checked.overlaps(.containers) {
      resume(in: try state.pointee.complete(frame, at: out, before: cursor.position))
    }
    if frame.pointee.written > 0 { out -= 1 }
    put(container == .object ? ascii("}") : ascii("]"))
    prediction = frame.pointee.prediction
    let row = state.pointee.row.frame
    if frame + 1 == row { state.pointee.row.frame = nil }
    frame -= 1
    if _slowPath(state.pointee.row.isSpoiled && frame + 1 == row) {
      resume(in: try state.pointee.handOverRow(in: slot, writtenUpTo: out))
    } else {
      endValue()
    }
    shape = frame.pointee.items
    return frame.pointee.container
  }

  @_transparent func comma() {}
  @_transparent func forgetTrailingComma() {}

  @_transparent mutating func takeFamiliarKey(_ cursor: inout Cursor) throws(Fault) -> Bool {
    guard let entry = prediction.guess(spelledAt: cursor) else { return false }
    cursor.advance(entry.pointee.spellingLength)
    try write(entry, at: cursor)
    return true
  }

  @_transparent mutating func key(_ token: StringToken, spelling: Bytes, at cursor: Cursor) throws(Fault) {
    guard let entry = try state.pointee.entry(for: token, in: frame) else {
      shape = state.pointee.unguided
      return
    }
    if entry.pointee.learn(spellingAt: cursor.advanced(0 &- spelling.count), length: spelling.count) {
      prediction.pointee.add(entry)
    }
    try write(entry, at: cursor)
  }

  @_transparent private mutating func write(_ entry: GuidedState.Entry, at cursor: Cursor) throws(Fault) {
    if _slowPath(!entry.pointee.claim(for: frame.pointee.serial)) { try state.pointee.spoil(frame) }
    (prediction, shape) = (entry.prediction(), entry.pointee.meaning.shape)
    frame.pointee.missing &= ~entry.pointee.meaning.watchBit
    if _slowPath(!entry.pointee.copyKey(to: &out, at: cursor, greatestLead: greatestLead)) {
      resume(in: try state.pointee.write(entry.pointee.written, at: out, before: cursor.position))
    }
  }

  @_transparent mutating func takeString(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault) {
    if !shape.pointee.guidance.quoted.isEmpty, takeQuotedNumber(&cursor) { return endValue() }
    let (start, outStart) = (cursor.position, out)
    var traits = StringTraits.plain
    if _fastPath(cursor.copyPlainString(to: &out)) {
      if shape.pointee.plain.contains(.string) { return endValue() }
    } else {
      let rest = try cursor.restOfString(replacing: grammar.replacesBadText)
      cursor.advance(rest.length)
      traits = rest.traits
    }
    let token = StringToken(bytes: cursor.text(since: start), traits: traits)
    resume(in: try state.pointee.write(token, as: shape, in: slot, at: outStart))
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
      guard length > digits &+ 1, shape.pointee.guidance.quoted.contains(.fraction) else { return false }
    }
    guard length < ByteBlock.size, text.byte(after: length) == .quote else { return false }
    block.store(to: out)
    guard shape.pointee.guidance.allowsWholePart(at: out, digits: digits) else { return false }
    out += length
    cursor.advance(length &+ 2)
    state.pointee.tally.coerced &+= 1
    return true
  }

  @_transparent mutating func number(_ text: Bytes, block: ByteBlock, at cursor: Cursor) throws(Fault) {
    let isInteger = block.startsWithIntegerLiteral(ofLength: text.count)
    let types: Types = isInteger ? .integer : .number
    block.store(to: out)
    if shape.pointee.plain.isSuperset(of: types)
      ? text.count <= ByteBlock.size : isInBounds(text, block, types)
    {
      out += text.count
      return endValue()
    }
    resume(in: try state.pointee.handOver(.number, text, isIntegerLiteral: isInteger, in: slot, at: out))
  }

  /// The number has been stored at `out`.
  @_transparent private func isInBounds(_ text: Bytes, _ block: ByteBlock, _ types: Types) -> Bool {
    guard shape.pointee.guidance.bounded.isSuperset(of: types), text.count <= ByteBlock.size else {
      return false
    }
    let others = ~block.within(ascii("0"), ascii("9")).bits
    let digits = others.trailingZeroBitCount
    let isSimple =
      digits == text.count
      || (digits > 0 && text[digits] == ascii(".")
        && (others & (others &- 1)).trailingZeroBitCount == text.count)
    return isSimple && shape.pointee.guidance.allowsWholePart(at: out, digits: digits)
  }

  @_transparent mutating func word(_ kind: Kind, _ text: Bytes, at cursor: Cursor) throws(Fault) {
    guard kind != .nonFinite, shape.pointee.plain.contains(Types(kind)) else {
      let spelling = cursor.text(since: cursor.position - text.count)
      return resume(in: try state.pointee.handOver(kind, spelling, in: slot, at: out))
    }
    UnsafeMutableRawPointer(out).copyMemory(from: text.base, byteCount: text.count)
    out += text.count
    endValue()
  }
}
