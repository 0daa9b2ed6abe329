/// All that the one-pass writer may ask of the shaper. It works on one *piece* of the input at a time, which lies
/// alone on the shaper's tape.
struct ShaperFront: ~Copyable {
  /// These two are the engine's, and are lent for one document.
  private var address = UnsafeMutablePointer<Shaper>.unset
  private var output = UnsafeMutablePointer<Buffer<UInt8>>.unset
  private var input: Bytes = ""
  private var outputLimit = 0
  /// Work that the pieces share, beyond what each gets for its size.
  private var reserve: Int64 = 0
  private var hasBegun = false

  private var shaper: Shaper {
    @_transparent unsafeAddress { UnsafePointer(address) }
    @_transparent nonmutating unsafeMutableAddress { address }
  }

  @inline(__always) mutating func borrow(
    _ shaper: UnsafeMutablePointer<Shaper>, _ output: UnsafeMutablePointer<Buffer<UInt8>>
  ) {
    (address, self.output) = (shaper, output)
  }

  /// The shaper has the output while it works, and then gives it back.
  @inline(__always) private func passOutput() { swap(&output.pointee, &shaper.draft.output) }

  @inline(__always) mutating func begin(_ input: Bytes, outputLimit: Int) {
    (self.input, self.outputLimit, reserve, hasBegun) = (input, outputLimit, 250_000, false)
  }

  // MARK: keepKeys, which a piece goes on following

  func beginDataPaths() throws(Fault) { try shaper.dataPaths.begin(shaper.rules.keepKeys) }

  /// Returns whether the keys of the container in the slot are data.
  func enterDataPaths(at slot: Slot) throws(Fault) -> Bool {
    aimDataPaths(at: slot)
    return try shaper.dataPaths.enter(in: shaper.tape)
  }

  func leaveDataPaths() { shaper.dataPaths.leave() }

  private func aimDataPaths(at slot: Slot) {
    shaper.dataPaths.way = slot.isMember ? .token(slot.key.token) : .index(UInt32(slot.index))
  }

  // MARK: Choosing the piece

  @inline(__always) private mutating func beginPiece() {
    if !hasBegun { shaper.beginPieces(of: input, outputLimit: outputLimit) }
    hasBegun = true
    shaper.draft.events.removeAll()
  }

  private func node(for token: Token, next: Int) -> Node {
    Node(
      kind: token.kind, traits: token.traits, isIntegerLiteral: token.isIntegerLiteral,
      start: UInt32(truncatingIfNeeded: token.text.base - input.base),
      end: UInt32(truncatingIfNeeded: token.text.end - input.base), next: UInt32(truncatingIfNeeded: next))
  }

  /// A scalar, or a container without its items.
  mutating func hold(_ token: Token) throws(Fault) {
    beginPiece()
    try shaper.tape.hold(node(for: token, next: 1))
  }

  /// Gives the container that is held one more item.
  mutating func hold(item: Token) throws(Fault) {
    try shaper.tape.hold(item: node(for: item, next: shaper.tape.nodes.count + 1))
  }

  /// A whole value. Returns its length.
  mutating func scan(at position: UnsafePointer<UInt8>, _ grammar: Grammar) throws(Fault) -> Int {
    beginPiece()
    return try shaper.tape.scan(pieceAt: position, grammar)
  }

  // MARK: What it does with the piece

  /// Appends it as the value in the slot, after its key.
  mutating func write(in slot: Slot) throws(Fault) -> Shaper.Outcome {
    passOutput()
    defer { passOutput() }
    let start = shaper.draft.mark
    let member = slot.isMember ? slot.key.member : nil
    if member?.role == .omitted {
      guard try shaper.unwrapAll(within: 0) else { throw .needsTape }
      try shaper.draft.note(.omitted, 0)
      return .dropped
    }
    if shaper.dataPaths.isInUse { aimDataPaths(at: slot) }
    var outcome = try address.pointee.shapePiece(
      slot.shape, member?.setting ?? [], depth: slot.level.depth, isLossy: slot.isLossy, reserve: &reserve)
    guard let member else { return outcome }
    if outcome == .failed {
      outcome = try shaper.replaceBlank(0, of: member, in: slot.level.shape, from: start)
    }
    if outcome == .written, member.isReported(under: slot.level.shape) { try shaper.draft.note(.unknown, 0) }
    return outcome
  }

  /// For an object: the node of the value that stays, for each distinct key in its order. Nil if `duplicates`
  /// refuses it.
  mutating func settleRepeats() throws(Fault) -> Table<BoundKey>? {
    shaper.binder.careful.arena.removeAll()
    let failure = try shaper.binder.careful.gatherKeys(of: 0, shaper.tape, &shaper.draft)
    return failure == nil ? shaper.binder.careful.distinctKeys : nil
  }

  /// Whether what was written for it, which ends the output, passes a shape's conditions and checks.
  mutating func judge(from start: Int, by shape: Shape.Reference)
    throws(Fault) -> Bool
  {
    passOutput()
    defer { passOutput() }
    return try address.pointee.holds(shape, from: start, reserve: &reserve)
  }

  /// Whether `propertyNames` takes a key.
  @inline(never) mutating func allows(key written: Bytes, in object: Ref<ObjectShape>, spelledAs text: Bytes)
    throws(Fault) -> Bool
  {
    try hold(Token(.string, text))
    return try shaper.allows(key: written, in: object)
  }

  // MARK: Its events

  func note(_ event: Event) throws(Fault) { try shaper.draft.events.append(event) }

  /// Has the ledger count and list them. Giving up on `level` will take them back.
  @inline(__always) func report(to ledger: inout Ledger, in slot: Slot, changing level: Level.Reference)
    throws(Fault)
  {
    if shaper.draft.events.isEmpty { return }
    try ledger.add(shaper.draft.events.all, of: shaper.tape, in: slot, innermost: level)
  }
}
