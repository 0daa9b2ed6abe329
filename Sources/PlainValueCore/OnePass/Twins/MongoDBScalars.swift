// The one-pass twin of `wrappers: mongodb`, for the wrappers that hold a scalar, such as {"$date": …}.
extension OnePassWriter {
  /// Copies the value of a wrapper that has no white space in it, and that its shape lets through. False, with
  /// nothing done, if not.
  @inline(never) mutating func copyWrapped(_ cursor: inout Cursor) -> Bool {
    let bytes = cursor.ahead
    let nameEnd = (ByteBlock(loading: bytes).matching(.quote).bits >> 2).trailingZeroBitCount &+ 2
    guard nameEnd < 20, bytes[1] == .quote, bytes[nameEnd &+ 1] == ascii(":"), bytes[nameEnd &+ 2] == .quote,
      let kind = Unwrapper.scalar(ofMongoDB: Bytes(bytes + 2, count: nameEnd &- 2))
    else { return false }
    var (inner, end) = (cursor.advanced(nameEnd &+ 2), out)
    if kind == .integer || kind == .number {
      inner.advance()
      let length = copyNumber(at: inner.ahead, signLength: inner.byte == ascii("-") ? 1 : 0)
      guard length > 0, inner.byte(after: length) == .quote,
        kind == .number || inner.block.startsWithIntegerLiteral(ofLength: length)
      else { return false }
      inner.advance(length &+ 1)
      end += length
    } else {
      let (first, start, route) = (inner.ahead, inner.position, shape.route.strings)
      guard inner.copyPlainString(from: first, to: &end) else { return false }
      let text = Bytes(start + 1, count: inner.position - start &- 2)
      if kind == .date {
        let length = QuickDates.timesInUTC.rewrite(text, in: ByteBlock(loading: first), copiedTo: out + 1)
        guard length > 0, route == .areCopied || shape.route.quickDates ?? .days != .days else {
          return false
        }
        end = out + 1 + length
        end.put(.quote)
      } else if route != .areCopied, route != .areCopiedUnlessDates || Moment.isWorthALook(text) {
        return false
      }
    }
    guard inner.byte == ascii("}") else { return false }
    (out, cursor.position) = (end, inner.position + 1)
    endValue()
    return true
  }
}

extension OnePass {
  /// Writes the value of any such wrapper. False, with nothing done, if it needs the shaper.
  @inline(never) mutating func write(wrapperAt wrapper: inout Cursor, in slot: Slot) throws(Fault) -> Bool {
    let grammar = grammar(in: slot.level)
    var cursor = wrapper.advanced(1)
    guard grammar.depthLimit >= 2,
      let name = try cursor.takeKey(grammar), name[orZero: 0] == ascii("$")
    else { return false }
    let isNested = cursor.byte == .quote ? false : try cursor.take(ascii("{"), grammar)
    if isNested {
      guard name.isSame(as: Unwrapper.dateName),
        try cursor.takeKey(grammar)?.isSame(as: Unwrapper.longName) == true
      else {
        return false
      }
    }
    guard var token = try cursor.takeScalar(grammar), token.traits.isEmpty, token.kind == .string || !isNested
    else { return false }
    for _ in 0..<(isNested ? 2 : 1) where try !cursor.take(ascii("}"), grammar) { return false }
    let held = Scalar(
      original: isNested ? .number : token.kind, token.kind == .string ? token.string.content : token.text)
    guard let plain = try unwrapper.value(ofMongoDB: name, holding: held), plain.kind != .nonFinite else {
      return false
    }
    let (start, shape) = (output.count, slot.shape)
    let outcome: Shaper.Outcome?
    if plain.kind == .number || plain.isOriginal {
      // It is spelled in the input, if perhaps in quotes.
      if !plain.isOriginal { token = Token(.number, plain.text) }
      token.isIntegerLiteral = plain.isKnownInteger
      outcome = try append(token, as: shape, isEpoch: slot.isEpoch)
    } else {
      outcome = try append(plain, spelledAs: token, as: shape, isEpoch: slot.isEpoch)
    }
    guard let outcome, outcome != .failed else { return false }
    try end(outcome, in: slot, startingAt: start)
    wrapper = cursor
    return true
  }
}

extension Cursor {
  /// False if a glance tells that the container here is none of MongoDB's wrappers.
  @_transparent var mayBeAtWrapper: Bool {
    let start = byte(after: 2)
    return position.pointee == ascii("{")
      && (byte(after: 1) != .quote || start == ascii("$") || start == .backslash)
  }

  /// Whether the object here has a first key that starts with `$`, or with an escape that might be one.
  @inline(__always) func isAtWrapper(_ grammar: Grammar) throws(Fault) -> Bool {
    var cursor = advanced(1)
    return try cursor.take(.quote, grammar) && (cursor.byte == ascii("$") || cursor.byte == .backslash)
  }
}
