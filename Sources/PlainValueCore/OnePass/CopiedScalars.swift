// The scalars of the hot loop. It copies those that their route lets through, and has `Values.swift` write the rest.
extension OnePassWriter {
  /// Has a scalar go through its steps, in place of all from `start` on.
  @_transparent private mutating func write(_ token: Token, at start: UnsafeMutablePointer<UInt8>)
    throws(Fault)
  {
    resume(in: try state.write(token, in: slot, at: start))
  }

  @_transparent mutating func takeString(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault) {
    if !shape.route.quoted.isEmpty, takeQuotedNumber(&cursor) {
      return endValue()
    }
    let (start, outStart) = (cursor.position, out)
    let strings = shape.route.strings
    if _fastPath(cursor.copyPlainString(from: cursor.ahead, to: &out)) {
      if strings == .areCopied { return endValue() }
      return try settle(copied: cursor.text(since: start))
    }
    if strings <= .areCopiedUnlessDates, let end = cursor.copyRestOfString(to: out),
      strings == .areCopied || !Moment.mightBeSpelled(by: Bytes(outStart + 1, count: end.out - outStart &- 2))
    {
      (cursor.position, out) = end
      return endValue()
    }
    let rest = try cursor.restOfString(replacing: grammar.replaced)
    cursor.advance(rest.length)
    try write(Token(.string, cursor.text(since: start), rest.traits), at: outStart)
  }

  /// Finishes a string with no escapes that has just been copied, and may have to change.
  @_transparent mutating func settle(copied token: Bytes) throws(Fault) {
    let (text, start) = (token.slice(1, token.count &- 1), out - token.count)
    switch shape.route.strings {
    case .areCopied: return endValue()
    case .areCopiedUnlessDates:
      guard Moment.mightBeSpelled(by: text) else { return endValue() }
      return resume(in: try state.write(date: text, as: shape, in: slot, at: start))
    case .areChecked: if try state.passesUntouched(text, as: shape) { return endValue() }
    case .areConverted:
      guard let window = try state.write(converting: text, as: shape, at: start) else { break }
      resume(in: window)
      return endValue()
    case .needSteps: break
    }
    try write(Token(.string, token), at: start)
  }

  /// Takes a string such as `"12"` or `"0.50"`, which is a JSON number once its quotes are off.
  @_transparent mutating func takeQuotedNumber(_ cursor: inout Cursor) -> Bool {
    let text = cursor.advanced(1)
    let block = text.block
    let others = ~block.within(ascii("0"), ascii("9")).bits
    let digits = others.trailingZeroBitCount
    guard digits == 1 || (digits > 1 && text.byte != ascii("0")) else { return false }
    var length = digits
    if text.byte(after: digits) == ascii(".") {
      length = (others & (others &- 1)).trailingZeroBitCount
      guard length > digits &+ 1, shape.route.quoted.contains(.fraction) else { return false }
    }
    guard length < ByteBlock.size, text.byte(after: length) == .quote, !state.ledger.listsTallies
    else {
      return false
    }
    block.store(to: out)
    guard shape.route.range.holds(Bytes(out, count: length), digits: digits, isNegative: false) else {
      return false
    }
    out += length
    cursor.advance(length &+ 2)
    state.ledger.tally.coerced &+= 1
    return true
  }

  @_transparent mutating func number(_ text: Bytes, block: ByteBlock, at cursor: Cursor) throws(Fault) {
    var token = Token(.number, text)
    token.isIntegerLiteral = block.startsWithIntegerLiteral(ofLength: text.count)
    guard text.count <= ByteBlock.size,
      shape.copied.isSuperset(of: token.isIntegerLiteral ? .integer : .number)
    else { return try write(token, at: out) }
    block.store(to: out)
    out += text.count
    endValue()
  }

  /// Copies the number at `bytes`, and returns its length; or 0, unless it is plain and may stay as it is.
  @_transparent func copyNumber(at bytes: UnsafePointer<UInt8>, signLength: Int) -> Int {
    let block = ByteBlock(loading: bytes)
    guard let (length, point) = block.plainNumber(at: bytes, signLength: signLength) else { return 0 }
    block.store(to: out)
    // A fraction, such as 1.0, may be an integer too.
    if _fastPath(shape.copied.isSuperset(of: .number)) { return length }
    if length == point, shape.copied.contains(.integer) { return length }
    let unsigned = Bytes(bytes + signLength, count: length &- signLength)
    guard shape.route.bounded.contains(length == point ? .integer : .fraction),
      shape.route.range.holds(unsigned, digits: point &- signLength, isNegative: signLength == 1)
    else { return 0 }
    return length
  }

  /// The same for a word.
  @_transparent func copy(word: Bytes, of type: Types, at bytes: UnsafePointer<UInt8>) -> Int {
    guard shape.copied.contains(type), Bytes(bytes, count: word.count).isSame(as: word) else { return 0 }
    word.copy(to: out)
    return word.count
  }

  /// Puts a numbered key's value by, unless it is blank, and takes the key back. False if that takes a call.
  @_transparent mutating func gather(_ value: Token, at start: UnsafeMutablePointer<UInt8>) -> Bool {
    guard level.container == .object, let place = key.place,
      state.flat.fillings.count < state.flat.fillings.capacity
    else { return false }
    if value.kind != .null, value.text.count > 2 {
      state.flat.fillings.appendUnchecked(Filling(place: place, value: value, depth: level.depth))
    }
    out = start - key.written.count
    level.countDropped()
    return true
  }

  @_transparent mutating func word(_ kind: Kind, _ text: Bytes, at cursor: Cursor) throws(Fault) {
    guard kind != .nonFinite, shape.copied.contains(Types(kind)) else {
      let token = Token(kind, cursor.text(since: cursor.position - text.count))
      return try write(token, at: out)
    }
    UnsafeMutableRawPointer(out).copyMemory(from: text.base, byteCount: text.count)
    out += text.count
    endValue()
  }
}
