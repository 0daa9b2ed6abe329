/// The consumer that writes clean JSON as the scanner reads: the hot path. It does only what needs no
/// report. On anything else it throws, and the document starts again on the tape.
///
/// It holds just what belongs in registers; the rest, and all slow work, is in `DirectState`.
/// Its invariant is that of `OutputWindow`.
struct DirectWriter: Consumer {
  private let state: UnsafeMutablePointer<DirectState>
  private var out: UnsafeMutablePointer<UInt8>
  private var greatestLead: Int
  private var prediction: DirectState.Prediction
  private var frame: UnsafeMutablePointer<DirectState.Frame>
  private let attention: DirectState.Attention

  /// Appends the value at the start of `input` to the state's output, and returns the length read.
  /// It stands inside `depth` containers.
  @inline(never) static func write(
    _ input: Bytes, isWhole: Bool, depth: Int, _ state: UnsafeMutablePointer<DirectState>
  ) throws(Fault) -> Int {
    try Cursor.reading(input) { (start) throws(Fault) in
      var cursor = start
      let room = try state.pointee.begin(input)
      var writer = DirectWriter(
        state: state, out: room.out, greatestLead: room.greatestLead,
        prediction: state.pointee.firstPrediction,
        frame: state.pointee.frames.base, attention: state.pointee.attention)
      try writer.scan(&cursor, state.pointee.rules.pointee.grammar.below(depth), isWhole: isWhole)
      state.pointee.moveEnd(to: writer.out)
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

  @_transparent func takeWhole(_ container: Container, _ cursor: inout Cursor) -> Bool { false }

  @_transparent mutating func open(_ container: Container, at cursor: Cursor) throws(Fault) {
    frame += 1
    if _slowPath(frame == state.pointee.frames.end) { frame = try state.pointee.addFrames() }
    frame.pointee = DirectState.Frame(prediction: prediction, container: container)
    if _slowPath(attention.contains(.paths)) { try state.pointee.enterPath(frame) }
    guard container == .object else { return put(ascii("[")) }
    frame.pointee.serial = state.pointee.cache.nextSerial()
    state.pointee.objectDepth &+= 1
    prediction += 1
    put(ascii("{"))
  }

  @_transparent mutating func close(_ container: Container, at cursor: Cursor) throws(Fault) -> Container {
    if _slowPath(attention.contains(.paths)) { state.pointee.dataPaths.leave() }
    if container == .object {
      if _slowPath(frame.pointee.hasUncachedKeys) { try state.pointee.checkUncachedKeys() }
      state.pointee.objectDepth &-= 1
      prediction = frame.pointee.prediction
    }
    put(container == .object ? ascii("}") : ascii("]"))
    frame -= 1
    return frame.pointee.container
  }

  @_transparent mutating func comma() { put(ascii(",")) }
  @_transparent mutating func forgetTrailingComma() { out -= 1 }

  @_transparent mutating func takeFamiliarKey(_ cursor: inout Cursor) throws(Fault) -> Bool {
    guard let entry = prediction.guess(spelledAt: cursor) else { return false }
    cursor.advance(entry.pointee.spellingLength)
    try write(entry, at: cursor)
    return true
  }

  @_transparent mutating func key(_ token: StringToken, spelling: Bytes, at cursor: Cursor) throws(Fault) {
    if let entry = try state.pointee.entry(for: token, in: frame) {
      let isLearned = entry.pointee.learn(
        spellingAt: cursor.advanced(0 &- spelling.count), length: spelling.count)
      if isLearned, state.pointee.canLearn(prediction) { prediction.pointee.add(entry) }
      try write(entry, at: cursor)
    } else {
      resume(in: try state.pointee.writeUncachedKey(in: frame, at: out, before: cursor.position))
      prediction = state.pointee.uncachedPrediction
    }
  }

  @_transparent private mutating func write(_ entry: DirectState.Entry, at cursor: Cursor) throws(Fault) {
    guard entry.pointee.claim(for: frame.pointee.serial) else { throw .needsTape }
    prediction = entry.prediction()
    if _slowPath(!entry.pointee.copyKey(to: &out, at: cursor, greatestLead: greatestLead)) {
      resume(in: try state.pointee.write(entry.pointee.written, at: out, before: cursor.position))
    }
  }

  @_transparent mutating func takeString(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault) {
    let (start, outStart) = (cursor.position, out)
    var traits = StringTraits.plain
    if _fastPath(cursor.copyPlainString(to: &out)) {
      if !attention.contains(.strings) {
        let content = Bytes(start + 1, count: cursor.position - start &- 2)
        guard attention.contains(.dates), Moment.mightBeSpelled(by: content) else { return }
        return resume(in: try state.pointee.write(date: content, at: outStart))
      }
    } else {
      let rest = try cursor.restOfString(replacing: false)
      cursor.advance(rest.length)
      traits = rest.traits
    }
    let token = StringToken(bytes: cursor.text(since: start), traits: traits)
    resume(in: try state.pointee.write(token, under: prediction, at: outStart))
  }

  @_transparent mutating func number(_ text: Bytes, block: ByteBlock, at cursor: Cursor) throws(Fault) {
    if _slowPath(attention.contains(.numbers) || text.count > ByteBlock.size) {
      return resume(in: try state.pointee.write(number: text, under: prediction, at: out))
    }
    block.store(to: out)
    out += text.count
  }

  @_transparent mutating func word(_ kind: Kind, _ text: Bytes, at cursor: Cursor) throws(Fault) {
    if kind == .nonFinite { throw .needsTape }
    UnsafeMutableRawPointer(out).copyMemory(from: text.base, byteCount: text.count)
    out += text.count
  }
}
