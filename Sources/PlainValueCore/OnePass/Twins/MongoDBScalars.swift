// The one-pass twin of `wrappers: mongodb`, for the wrappers that hold a scalar, such as {"$date": …}.
extension OnePass {
  /// Writes the value of the wrapper at the cursor, whose length `taken` then has. Nil, with nothing done, if there is
  /// none, or if it needs the shaper.
  @inline(never) mutating func take(
    wrapperAt wrapper: Cursor, in slot: Slot, at out: UnsafeMutablePointer<UInt8>
  )
    throws(Fault) -> OutputWindow?
  {
    let grammar = grammar(in: slot.level)
    var cursor = wrapper.advanced(1)
    guard grammar.depthLimit >= 2, slot.isOrdinary,
      let name = try cursor.takeKey(grammar), name[orZero: 0] == ascii("$")
    else { return nil }
    let isNested = cursor.byte == .quote ? false : try cursor.take(ascii("{"), grammar)
    if isNested {
      guard name.isSame(as: "$date"), try cursor.takeKey(grammar)?.isSame(as: "$numberLong") == true else {
        return nil
      }
    }
    guard var token = try cursor.takeScalar(grammar), token.traits.isEmpty, token.kind == .string || !isNested
    else { return nil }
    for _ in 0..<(isNested ? 2 : 1) where try !cursor.take(ascii("}"), grammar) { return nil }
    let held = Scalar(
      original: isNested ? .number : token.kind, token.kind == .string ? token.string.content : token.text)
    guard let plain = try unwrapper.value(ofMongoDB: name, holding: held), plain.kind != .nonFinite else {
      return nil
    }
    moveEnd(to: out)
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
    guard let outcome, outcome != .failed else { return nil }
    try end(outcome, in: slot, startingAt: start)
    taken = (nil, cursor.position - wrapper.position)
    return try window(before: cursor.position)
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
