// Writing a container from what the predictor has learned. The gaps are copied, and the scalars are the writer's.
extension OnePassWriter<Replaying> {
  /// Follows the gaps from `first` on. If none fits, `length` is how far it came. It throws `needsTape`, with
  /// the place, for a scalar that is not simply written.
  @inline(never) fileprivate static func replay(
    _ state: UnsafeMutablePointer<OnePass>, from first: Predictor.Gap.Reference, at start: Cursor
  ) throws(Fault) -> (length: Int, isWhole: Bool) {
    var cursor = start
    let slot = Slot(level: state.pointee.innermost, key: .unset)
    var writer = try Self(state, as: first.pointee.shape, in: slot, at: cursor.position)
    var next: Predictor.Gap.Reference? = first
    while let gap = next {
      guard _fastPath(gap.pointee.isSpelled(at: cursor)) else {
        next = gap.pointee.other
        continue
      }
      cursor.advance(gap.pointee.spelling.count)
      try writer.write(padded: gap.pointee.written, at: cursor)
      let fits: Bool
      if _fastPath(gap.pointee.sequel == .scalar) {
        fits = try writer.takeScalar(after: gap, &cursor)
      } else if gap.pointee.sequel == .end {
        state.pointee.ledger.tally.filled &+= gap.pointee.filled
        state.pointee.moveEnd(to: writer.out)
        return (cursor.position - start.position, true)
      } else {
        let length = try state.pointee.omit(scalarAt: cursor)
        cursor.advance(length)
        fits = length > 0
      }
      if _fastPath(fits) {
        if _slowPath(gap.pointee.filled != 0) { state.pointee.ledger.tally.filled &+= gap.pointee.filled }
        next = gap.pointee.target.pointee.firstGap
      } else {
        // The gap here is a longer one that starts alike.
        cursor.advance(0 &- gap.pointee.spelling.count)
        writer.out -= gap.pointee.written.count
        next = gap.pointee.other
      }
    }
    return (cursor.position - start.position, false)
  }

  /// False, with nothing done, if no scalar starts at the cursor.
  @_transparent private mutating func takeScalar(after gap: Predictor.Gap.Reference, _ cursor: inout Cursor)
    throws(Fault) -> Bool
  {
    (self.gap, shape) = (gap, gap.pointee.shape)
    let byte = cursor.byte
    if byte == .quote {
      try takeString(&cursor, state.pointee.rules.grammar)
    } else if byte.isDigit {
      try scanNumber(&cursor, signLength: 0)
    } else if byte == ascii("n") {
      try scanWord(.null, "null", &cursor)
    } else if byte == ascii("-"), cursor.byte(after: 1) != ascii("I") {
      try scanNumber(&cursor, signLength: 1)
    } else if byte == ascii("f") {
      try scanWord(.false, "false", &cursor)
    } else if byte == ascii("t") {
      try scanWord(.true, "true", &cursor)
    } else {
      guard byte == ascii("{"), gap.pointee.allowsWrapper, cursor.mayBeAtWrapper else { return false }
      resume(in: try state.pointee.replay(wrapperAt: cursor, after: gap, at: out))
      cursor.advance(state.pointee.taken.length)
      return state.pointee.taken.length > 0
    }
    return true
  }
}

extension OnePass {
  /// Replays the container at the cursor, or records it, if either seems to pay. `taken.length` is then its length,
  /// or 0 with nothing done, and `innermost` is the slot's level.
  @inline(never) mutating func predict(
    containerAt cursor: Cursor, as shape: Shape.Reference, in slot: Slot, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    innermost = slot.level
    taken.length = try predict(containerAt: cursor, as: shape, in: slot)
    return try window(before: cursor.position + taken.length)
  }

  @inline(__always) private mutating func predict(
    containerAt cursor: Cursor, as shape: Shape.Reference, in slot: Slot
  ) throws(Fault) -> Int {
    let sightings = slot.sightings
    sightings.pointee = predictor.patience
    let mayPay = followsShapes || cursor.byte(after: 1).isBlank || predictor.patience == 0
    guard mayPay, predictor.mayReplay, !ledger.listsTallies, !shaper.dataPaths.isInUse,
      let site = try predictor.site(
        under: slot.entry, shape, depthLimit: grammar(in: slot.level).depthLimit, at: cursor)
    else {
      predictor.wait(256, sightings)
      return 0
    }
    guard let first = site.pointee.start.pointee.firstGap else {
      return try record(cursor, at: site, in: slot)
    }
    let (start, tally) = (output.count, ledger.tally)
    var (length, isWhole, lacksGap) = (0, false, true)
    do throws(Fault) { (length, isWhole) = try OnePassWriter.replay(&self, from: first, at: cursor) } catch {
      guard error.kind == .needsTape else { throw error }
      (length, lacksGap) = (max(0, error.offset &- cursor.offset), false)
    }
    if _fastPath(isWhole) {
      counters.hits &+= 1
      predictor.note(replayed: length)
      predictor.score(pays(length, writtenFrom: start) ? .hit : .loss, at: site, sightings)
      try end(.written, in: slot, startingAt: start)
      return length
    }
    counters.misses &+= 1
    (output.count, ledger.tally) = (start, tally)
    predictor.note(wasted: length)
    let isTooLong = length > Predictor.longestRecording
    if lacksGap, !isTooLong { return try record(cursor, at: site, in: slot) }
    predictor.score(isTooLong ? .tooLong : .loss, at: site, sightings)
    return 0
  }

  /// Whether to replay such a container is faster than to write it. With no shapes to follow, the hot loop is
  /// slower only at white space.
  @inline(__always) private func pays(_ length: Int, writtenFrom start: Int) -> Bool {
    let written = output.count &- start
    return (followsShapes ? written : length / 2 &- written) >= Predictor.shortestGain
  }

  /// Returns the container's length, or 0 with nothing done.
  @inline(never) @_optimize(size) private mutating func record(
    _ cursor: Cursor, at site: Predictor.Site.Reference, in slot: Slot
  )
    throws(Fault) -> Int
  {
    let sightings = slot.sightings
    guard predictor.mayRecord(at: cursor) else {
      predictor.score(.loss, at: site, sightings)
      return 0
    }
    predictor.score(.recorded, at: site, sightings)
    beginLesson(from: site.pointee.start, at: cursor.position)
    defer { predictor.note(recorded: lesson.length &+ Predictor.shortestGain) }
    do throws(Fault) {
      let start = output.count
      let length = try Recorder.record(&self, containerAt: cursor, as: site.pointee.shape, in: slot)
      if !pays(length, writtenFrom: start) { predictor.score(.useless, at: site, sightings) }
      return length
    } catch {
      predictor.score(
        lesson.length > Predictor.longestRecording ? .tooLong : .useless, at: site, sightings)
      throw error
    }
  }

  // MARK: The scalars that are not just copied

  private func miss(at position: UnsafePointer<UInt8>) -> Fault {
    Fault(.needsTape, at: position - input.base)
  }

  @inline(never) mutating func replay(
    _ token: Token, after gap: Predictor.Gap.Reference, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    if gap.pointee.allowsList, try append(listOf: token, as: gap.pointee.shape) {
      return try window(before: token.text.end)
    }
    guard try append(token, as: gap.pointee.ownShape, isEpoch: gap.pointee.isEpoch) == .written else {
      throw miss(at: token.text.end)
    }
    return try window(before: token.text.end)
  }

  @inline(never) mutating func replay(
    date text: Bytes, as shape: Shape.Reference, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    guard try append(date: text, as: shape, at: out) else { throw miss(at: text.end) }
    return try window(before: text.end + 1)
  }

  /// `taken.length` is then the wrapper's length, or 0 with nothing done.
  @inline(never) fileprivate mutating func replay(
    wrapperAt start: Cursor, after gap: Predictor.Gap.Reference, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    var cursor = start
    let outcome = try append(wrapperAt: &cursor, as: gap.pointee.ownShape, isEpoch: gap.pointee.isEpoch)
    guard outcome == nil || outcome == .written else { throw miss(at: cursor.position) }
    taken.length = cursor.position - start.position
    return try window(before: cursor.position)
  }

  /// Returns the scalar's length, or 0 if there is none.
  @inline(never) fileprivate mutating func omit(scalarAt start: Cursor) throws(Fault) -> Int {
    var cursor = start
    guard try cursor.takeScalar(rules.grammar) != nil else { return 0 }
    ledger.tally.omitted &+= 1
    return cursor.position - start.position
  }
}
