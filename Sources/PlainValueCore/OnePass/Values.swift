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
      try ledger.count(.unconverted, in: slot.level, top: levels.base)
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
    let outcome = try owner.values.dates.rewrite(text, to: &shaper.draft.output)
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
      try owner.values.dates.convert(text, isNumber: false, as: kind, to: &shaper.draft.output)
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
      guard try shaper.scalars.checker.passes(string: text, checks.baseAddress.unsafelyUnwrapped + index)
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
    } else if let place = slot.entry.pointee.meaning.place {
      try gather(token, at: place, in: slot.level)
      outcome = .dropped
    } else {
      outcome = try append(token, under: slot.entry, of: slot.level)
    }
    if let outcome, outcome != .failed {
      try end(outcome, in: slot, startingAt: start)
    } else if outcome == .failed, !slot.catches, !slot.mayBeBlank {
      throw fail(slot.level)
    } else if outcome == .failed, !ledger.hasRoom, slot.isDroppedIfFailing {
      try ledger.count(.dropped, in: slot.level, top: levels.base)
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
    if entry.pointee.meaning.member.role == .omitted {
      if ledger.listsTallies { return nil }
      ledger.tally.omitted &+= 1
      return .dropped
    }
    if entry.pointee.meaning.member.isReported(under: level.pointee.shape) { return nil }
    return try append(
      token, as: entry.pointee.meaning.member.shape, isEpoch: entry.pointee.meaning.member.isEpoch)
  }

  /// Nil, with nothing done, if it needs the shaper.
  @inline(__always) mutating func append(_ token: Token, as shape: Shape.Reference, isEpoch: Bool)
    throws(Fault)
    -> Shaper.Outcome?
  {
    if token.isLossy { return nil }
    if !isEpoch, try copy(token, as: shape) { return .written }
    let text = token.kind == .string ? try shaper.scalars.cleaner.decode(token.string) : token.text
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
    guard token.kind == .string, shape.route.strings == .areCopiedUnlessDates else { return false }
    try append(token)
    guard Moment.mightBeSpelled(by: output.bytes.slice(start &+ 1, output.count &- 1)) else { return true }
    output.count = start
    return false
  }

  @inline(__always) private mutating func append(_ token: Token) throws(Fault) {
    if token.traits.contains(.respelled) {
      try output.append(token.string)
    } else if input.end - token.text.base >= ByteBlock.size {
      try output.append(padded: token.text)
    } else {
      try output.append(token.text)
    }
  }

  @inline(__always) mutating func append(
    _ given: Scalar, spelledAs token: Token, as outer: Shape.Reference, isEpoch: Bool
  ) throws(Fault) -> Shaper.Outcome? {
    guard let shape = outer.soleBranch(for: given.kind), shape.refusal == nil else { return nil }
    var scalar = given
    switch try shaper.scalars.run(&scalar, shape, isEpoch: isEpoch) {
    case .passed: break
    case .failed: return .failed
    case .unwantedNull where !ledger.listsTallies: return try replaceNull(under: shape)
    default: return nil
    }
    let notes = shaper.scalars.notes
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
    try shaper.draft.append(invented: shape.fallback.unsafelyUnwrapped)
    return .written
  }

  /// Counts a value in its container. If it was dropped, its key goes too.
  @inline(__always) mutating func end(_ outcome: Shaper.Outcome, in slot: Slot, startingAt start: Int)
    throws(Fault)
  {
    guard followsShapes else { return }
    if outcome == .written {
      slot.level.pointee.written &+= 1
      return try output.append(ascii(","))
    }
    slot.level.pointee.dropped &+= 1
    output.count = start
    guard slot.isMember else { return }
    output.count &-= slot.entry.pointee.written.count
    slot.level.pointee.missing |= slot.entry.pointee.meaning.watchBit
    // A property with no bit of its own would still count as present.
    if _slowPath(slot.entry.pointee.meaning.member.watch >= Route.watchBitCount) { throw abandon(slot.level) }
  }
}
