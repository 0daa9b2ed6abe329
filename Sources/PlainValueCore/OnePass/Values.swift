// The scalars that the hot loop cannot just copy. They go through the same steps as on the tape.
extension OnePass {
  /// Writes a string that has no escapes and might be a date. It has been copied to `out` already. It goes to
  /// the shaper if the report is to list it.
  @inline(never) mutating func write(
    date text: Bytes, as shape: Shape.Reference, in slot: Slot, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    let start = out - output.base
    if _slowPath(try !append(date: text, as: shape, at: out)) {
      guard !ledger.hasRoom else {
        output.count = start
        try handOver(Token(.string, Bytes(text.base - 1, count: text.count + 2)), in: slot)
        return try window(before: text.end + 1)
      }
      try ledger.count(.unconverted, in: slot.level)
    }
    try end(.written, in: slot, startingAt: start)
    return try window(before: text.end + 1)
  }

  /// Writes such a string. False if it has to be reported as unconverted.
  @inline(__always) mutating func append(
    date text: Bytes, as shape: Shape.Reference, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> Bool {
    moveEnd(to: out + 1)
    let owner = shape.route.string.unsafelyUnwrapped
    let outcome = try owner.values.dates.rewrite(text, to: &output)
    if _slowPath(!outcome.isSuccess) { try output.append(text) }
    try output.append(.quote)
    return outcome == .converted || Unconverted(outcome) == nil
  }

  /// The same under a date format. Nil if it is no such date.
  @inline(never) mutating func write(
    converting text: Bytes, as shape: Shape.Reference, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow? {
    moveEnd(to: out + 1)
    let owner = shape.route.string.unsafelyUnwrapped
    let kind = owner.dateKind.unsafelyUnwrapped
    guard
      try owner.values.dates.convert(text, isNumber: false, as: kind, to: &output)
        .isSuccess
    else { return nil }
    try output.append(.quote)
    return try window(before: text.end + 1)
  }

  /// Whether a string that `areChecked` passes, with nothing in it to tidy or rewrite.
  @inline(never) mutating func passesUntouched(_ text: Bytes, as shape: Shape.Reference) throws(Fault) -> Bool
  {
    let owner = shape.route.string.unsafelyUnwrapped
    guard owner.values.leavesAlone(text) else { return false }
    let checks = owner.checks
    for index in checks.indices where checks[index].types.contains(.string) {
      guard try scalars.checker.passes(string: text, checks.baseAddress.unsafelyUnwrapped + index)
      else {
        return false
      }
    }
    return true
  }

  /// `out` is past the value's key.
  @inline(never) mutating func write(_ token: Token, in slot: Slot, at out: UnsafeMutablePointer<UInt8>)
    throws(Fault) -> OutputWindow
  {
    moveEnd(to: out)
    let start = output.count
    let outcome: Shaper.Outcome?
    if _slowPath(!slot.routedShape.route.listed.isEmpty), grammar(in: slot.level).depthLimit > 0,
      try append(listOf: token, as: slot.shape)
    {
      outcome = .written
    } else if !slot.isMember {
      outcome = try append(token, as: slot.shape, isEpoch: false)
    } else if let place = slot.key.place {
      try gather(token, at: place, in: slot.level)
      outcome = .dropped
    } else {
      outcome = try append(token, under: slot.key, of: slot.level)
    }
    if let outcome, outcome != .failed {
      try end(outcome, in: slot, startingAt: start)
    } else if outcome == .failed, !slot.catches, !slot.mayBeBlank {
      try failOrDoom(slot.level)
      try output.append("null")
      try end(.written, in: slot, startingAt: start)
    } else if outcome == .failed, !ledger.hasRoom, slot.isDroppedIfFailing {
      try ledger.count(.dropped, in: slot.level)
      try end(.dropped, in: slot, startingAt: start)
    } else {
      try handOver(token, in: slot)
    }
    return try window(before: token.text.end)
  }

  /// Appends a member's value, after its key. Nil, with nothing done, if it needs the shaper.
  @inline(__always) mutating func append(
    _ token: Token, under entry: KeyBook.Entry, of level: Level.Reference
  )
    throws(Fault) -> Shaper.Outcome?
  {
    if entry.member.role == .omitted {
      if ledger.listsTallies { return nil }
      ledger.tally.omitted &+= 1
      return .dropped
    }
    if entry.member.isReported(under: level.shape) { return nil }
    return try append(
      token, as: entry.member.shape, isEpoch: entry.member.isEpoch)
  }

  /// Nil, with nothing done, if it needs the shaper.
  @inline(__always) mutating func append(_ token: Token, as shape: Shape.Reference, isEpoch: Bool)
    throws(Fault)
    -> Shaper.Outcome?
  {
    if token.isLossy { return nil }
    if !isEpoch, try copy(token, as: shape) { return .written }
    let text = token.kind == .string ? try scalars.cleaner.decode(token.string) : token.text
    let scalar = Scalar(original: token.kind, text, isKnownInteger: token.isIntegerLiteral)
    return try append(scalar, spelledAs: token, as: shape, isEpoch: isEpoch)
  }

  /// Writes the list that `coerce` makes of one value. False, with nothing done, if it needs the shaper.
  @inline(never) mutating func append(listOf token: Token, as shape: Shape.Reference) throws(Fault) -> Bool {
    let type = token.isIntegerLiteral ? .integer : Types(token.kind)
    guard shape.route.listed.isSuperset(of: type), shape.element(at: 0).copied.isSuperset(of: type),
      !token.isLossy, !ledger.listsTallies
    else { return false }
    if token.kind == .string {
      // It may be blank, or hold the JSON of a list.
      let text = token.string.content
      guard token.traits.isEmpty, text.hasPlainEnds, text[0] | 0x20 != ascii("{") else { return false }
    }
    try output.append(ascii("["))
    try append(token)
    try output.append(ascii("]"))
    ledger.tally.coerced &+= 1
    return true
  }

  /// False if a step might touch it.
  @inline(__always) private mutating func copy(_ token: Token, as shape: Shape.Reference) throws(Fault)
    -> Bool
  {
    let start = output.count
    if shape.copied.isSuperset(of: token.isIntegerLiteral ? .integer : Types(token.kind)) {
      try append(token)
      return true
    }
    guard token.kind == .string else { return false }
    if shape.route.strings == .areChecked, token.traits.isEmpty {
      return try copy(trimming: token, as: shape)
    }
    if shape.route.grouped != nil, token.traits.isEmpty {
      return try copy(grouped: token.string.content, as: shape)
    }
    guard shape.route.strings == .areCopiedUnlessDates else { return false }
    try append(token)
    guard Moment.mightBeSpelled(by: output.bytes.slice(start &+ 1, output.count &- 1)) else { return true }
    output.count = start
    return false
  }

  /// The same for a text such as `-2,000`.
  @inline(never) private mutating func copy(grouped text: Bytes, as shape: Shape.Reference) throws(Fault)
    -> Bool
  {
    let digits = text.first == ascii("-") ? text.from(1) : text
    guard (ascii("1")...ascii("9")).contains(digits[orZero: 0]),
      digits.allSatisfy({ $0.isDigit || $0 == ascii(",") }),
      !ledger.listsTallies, shape.values.leavesAlone(text),
      try shape.route.grouped.unsafelyUnwrapped.pointee.appendNumber(in: text, to: &output)
    else { return false }
    ledger.tally.coerced &+= 1
    return true
  }

  /// The same for a string with no escapes, which may need `trim`.
  @inline(never) private mutating func copy(trimming token: Token, as shape: Shape.Reference) throws(Fault)
    -> Bool
  {
    let owner = shape.route.string.unsafelyUnwrapped
    let text =
      owner.values.trims && owner.values.decodings.isEmpty
      ? token.string.content.trimmed : token.string.content
    guard try passesUntouched(text, as: shape) else { return false }
    try output.reserve(extra: text.count &+ 2)
    output.appendUnchecked(.quote)
    text.copy(to: output.end)
    output.count &+= text.count
    output.appendUnchecked(.quote)
    return true
  }

  @inline(__always) private mutating func append(_ token: Token) throws(Fault) {
    if token.traits.contains(.respelled) {
      try output.append(token.string)
    } else {
      try output.append(token.text, readableUpTo: input.end)
    }
  }

  @inline(__always) mutating func append(
    _ given: Scalar, spelledAs token: Token, as outer: Shape.Reference, isEpoch: Bool
  ) throws(Fault) -> Shaper.Outcome? {
    guard let shape = outer.soleBranch(for: given.kind) else {
      guard given.isOriginal, try passes(given, spelledAs: token.text, oneLeafOf: outer) else { return nil }
      try append(token)
      return .written
    }
    if shape.refusal != nil { return .failed }
    var scalar = given
    switch try scalars.run(&scalar, shape, isEpoch: isEpoch) {
    case .passed: break
    case .failed: return .failed
    case .unwantedNull where !ledger.listsTallies: return try replaceNull(under: shape)
    default: return nil
    }
    let notes = scalars.notes
    if notes != .none {
      let isCoerced = notes.contains(.coerced) || notes.contains(.decoded)
      let needsEntry = (isCoerced && ledger.listsTallies) || (notes.contains(.rounded) && ledger.hasRoom)
      if needsEntry || notes.contains(.outOfRange) || notes.contains(.unconverted) { return nil }
      if isCoerced { ledger.tally.coerced &+= 1 }
      if notes.contains(.rounded) { ledger.tally.rounded &+= 1 }
    }
    if scalar.isOriginal { try append(token) } else { try output.append(changed: scalar) }
    return .written
  }

  private mutating func replaceNull(under shape: Shape.Reference) throws(Fault) -> Shaper.Outcome {
    guard shape.onNull == .default else {
      ledger.tally.omitted &+= 1
      return .dropped
    }
    ledger.tally.filled &+= 1
    try output.append(shape.fallback.unsafelyUnwrapped)
    try checkSize()
    return .written
  }

  /// Counts a value in its container. If it was dropped, its key goes too.
  @inline(__always) mutating func end(_ outcome: Shaper.Outcome, in slot: Slot, startingAt start: Int)
    throws(Fault)
  {
    if outcome == .written {
      slot.level.countWritten()
      return try output.append(ascii(","))
    }
    slot.level.countDropped()
    output.count = start
    guard slot.isMember else { return }
    output.count &-= slot.key.written.count
    slot.level.miss(slot.key.watchBit)
    // A property with no bit of its own would still count as present.
    if _slowPath(slot.key.member.watch >= Route.watchBitCount) { throw abandon(slot.level) }
  }
}
