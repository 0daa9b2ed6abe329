// The loop in which a familiar document spends its time: a gap, a scalar, a gap.
extension OnePassWriter {
  /// Why the loop has stopped.
  private enum Stop {
    case miss, noRoom
    /// It is before a value that it cannot just copy.
    case value
    /// It has copied a string that may have to change.
    case string
    /// It has passed the bracket of a container that is still to be closed with care, or one at which a gap ends.
    case bracket, gapEnd
  }

  @_transparent mutating func readOn(_ cursor: inout Cursor, from point: inout ScanPoint) throws(Fault) {
    guard let origin = try state.predictor.state(in: slot, isAfterValue: point.isAfterValue),
      origin.isWorthATry()
    else { return }
    // These are copies, so that the scanner can keep its own in registers.
    var (writer, place) = (self, cursor)
    point = try writer.follow(&place, from: origin)
    (out, greatestLead, cursor.position) = (writer.out, writer.greatestLead, place.position)
    (level, key, shape) = (writer.level, writer.key, writer.shape)
  }

  /// Writes on from a state until no gap fits. What `replay` stops for, it does as the scanner would.
  @inline(never) mutating func follow(_ cursor: inout Cursor, from first: Predictor.State.Reference)
    throws(Fault)
    -> ScanPoint
  {
    var (origin, isAfterValue) = (first, true)
    while true {
      let (stop, string) = replay(&cursor, from: &origin)
      if stop == .string {
        try settle(copied: cursor.text(since: string))
        continue
      } else if stop == .value {
        if try takeValue(&cursor) { continue }
        isAfterValue = false
      } else if stop == .miss {
        if origin.countMiss(), try state.learn(at: cursor, in: slot, origin) { continue }
        isAfterValue = origin.isAfterValue
        break
      } else if stop == .noRoom {
        resume(in: try state.write("", at: out, before: cursor.position))
        continue
      } else {
        if stop == .bracket { _ = try close(level.container, at: cursor) }
        isAfterValue = true
      }
      guard let next = try state.predictor.state(in: slot, isAfterValue: isAfterValue) else { break }
      origin = next
    }
    if !isAfterValue, level.container != .object { shape = slot.shape }
    return ScanPoint(container: level.container, depth: level.depth, isAfterValue: isAfterValue)
  }

  /// Writes the value at the cursor. False if that is a container, which it has only opened.
  @_transparent private mutating func takeValue(_ cursor: inout Cursor) throws(Fault) -> Bool {
    if try scanScalar(startingWith: cursor.byte, &cursor, state.rules.grammar) { return true }
    let container = Container(openedBy: cursor.byte)
    guard container != .none else { throw cursor.fault(.value) }
    guard state.grammar(in: level).depthLimit > 0 else { throw cursor.fault(.depth) }
    if state.readsWrappers, container == .object, copyWrapped(&cursor) { return true }
    if try takeWhole(container, &cursor) { return true }
    try open(container, at: cursor)
    cursor.advance()
    return false
  }

  /// Follows gaps, and moves the state along. It calls nothing, so that all it needs stays in registers.
  @inline(never) private mutating func replay(
    _ place: inout Cursor, from state: inout Predictor.State.Reference
  )
    -> (Stop, string: UnsafePointer<UInt8>)
  {
    var (writer, cursor, origin) = (self, place, state)
    var (stop, string) = (Stop.miss, cursor.position)
    replaying: while var gap = origin.firstGap {
      let block = cursor.block
      var bytes: UnsafePointer<UInt8>
      while true {
        if _fastPath(gap.starts(as: block)) {
          if _fastPath(gap.isPlain) {
            bytes = cursor.advanced(gap.length).ahead
            if bytes[0] == .quote || gap.mayBeFollowed(by: bytes[0]) {
              cursor.advance(gap.length)
              ByteBlock(loading: gap.written.base).store(to: writer.out)
              writer.out += gap.written.count
              break
            }
          } else if gap.goesOn(at: cursor) {
            if let end = writer.pass(gap, &cursor) {
              stop = end
              break replaying
            }
            bytes = cursor.ahead
            break
          }
        }
        guard let other = gap.other else { break replaying }
        gap = other
      }
      gap.countHit()
      if let key = gap.key {
        writer.key = key
        writer.level.claim(key)
      }
      (writer.shape, origin) = (gap.shape, gap.target.unsafelyUnwrapped)
      if let end = writer.copyScalar(at: bytes, &cursor, &string) {
        (stop, shape) = (end, writer.shape)
        break
      }
    }
    (out, level, key, state, place.position) = (writer.out, writer.level, writer.key, origin, cursor.position)
    return (stop, string)
  }

  /// Nil if the scalar at the cursor, whose first block is at `bytes`, is done with.
  @_transparent private mutating func copyScalar(
    at bytes: UnsafePointer<UInt8>, _ cursor: inout Cursor, _ string: inout UnsafePointer<UInt8>
  ) -> Stop? {
    let (byte, start, outStart) = (bytes[0], cursor.position, out)
    if byte == .quote {
      if _fastPath(shape.route.quoted.isEmpty) || !takeQuotedNumber(&cursor) {
        guard _fastPath(cursor.copyPlainString(from: bytes, to: &out)) else {
          (cursor.position, out) = (start, outStart)
          return .value
        }
        let (strings, text) = (shape.route.strings, Bytes(start + 1, count: cursor.position - start &- 2))
        if strings != .areCopied, strings != .areCopiedUnlessDates || Moment.isWorthALook(text) {
          let length = shape.route.quickDates?.rewrite(
            text, in: ByteBlock(loading: bytes), copiedTo: outStart + 1)
          guard let length, length > 0 else {
            if strings == .needSteps, gather(Token(.string, cursor.text(since: start)), at: outStart) {
              return nil
            }
            string = start
            return .string
          }
          out = outStart + 1 + length
          out.put(.quote)
        }
      }
    } else {
      let length =
        if byte.isDigit {
          copyNumber(at: bytes, signLength: 0)
        } else if byte == ascii("n") {
          copy(word: "null", of: .null, at: bytes)
        } else if byte == ascii("-") {
          copyNumber(at: bytes, signLength: 1)
        } else if byte == ascii("t") {
          copy(word: "true", of: .boolean, at: bytes)
        } else {
          copy(word: "false", of: .boolean, at: bytes)
        }
      guard _fastPath(length > 0) else {
        guard Bytes(bytes, count: 4).isSame(as: "null"), gather(Token(.null, "null"), at: out) else {
          return .value
        }
        cursor.advance(4)
        return nil
      }
      cursor.advance(length)
      out += length
    }
    endValue()
    return nil
  }

  /// Passes any gap. Nil if a value comes next.
  @_transparent private mutating func pass(_ gap: Gap.Reference, _ cursor: inout Cursor) -> Stop? {
    guard _fastPath(hasRoom(at: cursor)) else { return .noRoom }
    if gap.takesCommaBack {
      guard _fastPath(level.written > 0) else { return .miss }
      out -= 1
    }
    let start = out
    out.put(padded: gap.written)
    var next = gap.firstMove
    // From one row to the next is the commonest move, and worth a way past the tests below.
    if gap.reopens, let move = next, level.missing == 0, level.outer.context == move.outerContext {
      level.outer.countWritten()
      begin(move, under: level.key, at: cursor.position, start)
      next = nil
    }
    while let move = next {
      if move.closes {
        let outer = level.outer
        guard _fastPath(level.missing == 0 && outer.context == move.outerContext && !outer.hasOnlyStrangers)
        else {
          cursor.advance(move.input &+ 1)
          out = start + move.output
          if level.written > 0 { out.put(ascii(",")) }
          gap.countHit()
          return .bracket
        }
        (key, level) = (level.key, outer)
        level.countWritten()
      }
      if let claimed = move.key {
        key = claimed
        level.claim(claimed)
      }
      if move.isEmpty { level.countWritten() }
      if move.opens {
        level = level.inner
        begin(move, under: key, at: cursor.position, start)
      }
      next = move.next
    }
    cursor.advance(gap.length)
    if gap.target != nil { return nil }
    gap.countHit()
    return .gapEnd
  }

  /// Begins the level that a move opens, in a gap that starts at these places.
  @_transparent private mutating func begin(
    _ move: Ref<Gap.Move>, under key: KeyBook.Entry, at position: UnsafePointer<UInt8>,
    _ start: UnsafeMutablePointer<UInt8>
  ) {
    self.key = key
    level.begin(move.opening)
    level.begin(
      under: key, at: position + move.openingInput,
      outputStart: start + move.openingOutput - state.output.base,
      tally: state.ledger.tally, serial: state.keys.cache.nextSerial())
  }
}
