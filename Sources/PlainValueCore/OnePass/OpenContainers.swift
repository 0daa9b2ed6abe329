// What the one-pass writer does at the start and the end of a container, where the hot loop will not do.
extension OnePass {
  /// Finds the shape under which to enter the container, or writes it whole. `taken` then says which.
  @inline(never) mutating func take(
    containerAt cursor: Cursor, in slot: Slot, at out: UnsafeMutablePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    taken = try take(containerAt: cursor, in: slot)
    return try window(before: cursor.position + taken.length)
  }

  @_transparent private mutating func take(containerAt start: Cursor, in slot: Slot) throws(Fault)
    -> (shape: Shape.Reference?, length: Int)
  {
    if slot.isMember, slot.key.place != nil { throw abandon(slot.level) }
    var (cursor, isWritten) = (start, false)
    let shape = slot.shape
    let isOrdinary =
      !slot.isMember
      || (slot.key.member.role != .omitted && !slot.key.member.isReported(under: slot.level.shape))
    if isOrdinary, start.byte == ascii("{") {
      if readsWrappers, try cursor.isAtWrapper(grammar(in: slot.level)) {
        isWritten = try write(wrapperAt: &cursor, in: slot)
      } else if let inner = try self.shape(forObjectAt: start, under: shape) {
        return (inner, 0)
      } else if let row = shape.route.columns?.items?.route.object {
        isWritten = try write(tableAt: &cursor, as: row, in: slot)
      }
    } else if isOrdinary, !slot.isEpoch {
      if let inner = shape.route.array { return (inner, 0) }
      if let inner = try branch(forContainerAt: start, of: shape) { return (inner, 0) }
      if let converting = shape.route.converting {
        isWritten = try convert(&cursor, as: converting, in: slot)
      } else if let row = shape.route.table?.items?.route.object {
        isWritten = try write(tableAt: &cursor, as: row, in: slot)
      }
    }
    return (
      nil, isWritten ? cursor.position - start.position : try handOver(containerAt: start.position, in: slot)
    )
  }

  /// Peeks at the object's tag, or at all its members, if it takes that to tell.
  @inline(__always) private mutating func shape(forObjectAt cursor: Cursor, under outer: Shape.Reference)
    throws(Fault) -> Shape.Reference?
  {
    var shape = outer
    while let union = shape.route.tagged {
      let tag = union.tag.unsafelyUnwrapped
      var skimmer = TagSkimmer(cursor)
      let value = try skimmer.value(of: tag, &scalars.cleaner)
      try rescue.spend(bytes: (skimmer.cursor.position - cursor.position) / 8)
      guard let value, let index = try tag.branch(named: value, &scalars.cleaner) else { break }
      shape = union.branches[index]
    }
    if let inner = shape.route.object { return inner }
    return try branch(forContainerAt: cursor, of: shape)
  }

  /// Begins the level of a container whose bracket is yet to be written.
  @_transparent mutating func open(
    _ container: Container, as shape: Shape.Reference, in slot: Slot, at position: UnsafePointer<UInt8>,
    _ outputStart: Int
  ) throws(Fault) -> Level.Reference {
    let depth = slot.level.depth &+ 1
    let level = _slowPath(depth == levelCount) ? try addLevels() : slot.level.inner
    level.begin(opening(container, as: shape, depth: depth))
    level.begin(
      under: slot.key, at: position, outputStart: outputStart,
      tally: ledger.tally, serial: keys.cache.nextSerial())
    if _slowPath(followsDataPaths || trials.isStarting) { try openWithCare(level) }
    return level
  }

  @inline(never) private mutating func openWithCare(_ level: Level.Reference) throws(Fault) {
    if trials.isStarting { level.add(.trial) }
    trials.isStarting = false
    guard followsDataPaths else { return }
    level.miss(Route.careBit)
    if try shaper.enterDataPaths(at: level.slot) { level.takeKeysAsData() }
  }

  /// Does what the end of a container needs: `position` is past its closing bracket, which is not written yet.
  @inline(never) mutating func complete(
    _ level: Level.Reference, at out: UnsafeMutablePointer<UInt8>, before position: UnsafePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    let text = Bytes(level.position, count: position - level.position)
    if _slowPath(!level.flags.isEmpty) { try finishKeys(of: level, spelledAs: text) }
    if level.container == .object {
      if !level.members.collectors.isEmpty, try !writeLists(of: level) { throw abandon(level) }
      if try !fillMissing(in: level, spelledAs: text) { try failOrDoom(level) }
    }
    if rescue.doomedDepth == 0, try !passesChecks(level, spelledAs: text) { try failOrDoom(level) }
    if _slowPath(rescue.doomedDepth == level.depth) { throw drop(level, endingAt: position) }
    if _slowPath(level.flags.contains(.trial)) { try concludeTrial(of: level, spelledAs: text) }
    if followsDataPaths { shaper.leaveDataPaths() }
    return try window(before: position)
  }

  @inline(never) private mutating func finishKeys(of level: Level.Reference, spelledAs text: Bytes)
    throws(Fault)
  {
    if level.take(.uncachedKeys) {
      if try keys.repeats.leaveObjectFindingRepeat() { level.add(.repeatedKey) }
      if level.members.watched.count > Route.watchBitCount { throw abandon(level) }
    }
    if level.take(.repeatedKey), try !spliceRepeats(in: level, spelledAs: text) { throw abandon(level) }
    guard level.take(.sparedKey) else { return }
    // The entries of collected lists are made later, but come first.
    guard level.members.collectors.isEmpty else { throw abandon(level) }
    try shaper.hold(Token(.object, text))
    try shaper.note(Event(unconverted: .idKey, 0))
    try shaper.report(to: &ledger, in: level.slot, changing: level)
  }

  /// Writes the defaults of missing properties. False if a required one has none.
  @inline(__always) mutating func fillMissing(in level: Level.Reference, spelledAs text: Bytes) throws(Fault)
    -> Bool
  {
    let object = level.members
    let watched = object.watched
    if _slowPath(ledger.listsTallies) { try shaper.hold(Token(.object, text)) }
    var missing = level.missing & ~Route.careBit
    while missing != 0 {
      guard try fill(watched[missing.trailingZeroBitCount], in: level) else { return false }
      missing &= missing &- 1
    }
    if _slowPath(watched.count > Route.watchBitCount), try !fillMissingBeyondBits(in: level) { return false }
    if _slowPath(ledger.listsTallies) { try shaper.report(to: &ledger, in: level.slot, changing: level) }
    return true
  }

  @inline(never) private mutating func fillMissingBeyondBits(in level: Level.Reference) throws(Fault) -> Bool
  {
    let object = level.members
    for index in object.watched.dropFirst(Route.watchBitCount) {
      let entry = keys.cache.entry(
        written: keys.cache.label(object.properties[index].written, in: level.context))
      if entry?.fields.isClaimed(by: level.serial) == true { continue }
      if object.collectors.contains(where: { $0.property == index }) { continue }
      guard try fill(index, in: level) else { return false }
    }
    return true
  }

  private mutating func fill(_ index: Int, in level: Level.Reference) throws(Fault) -> Bool {
    let properties = level.members.properties
    guard let fallback = properties[index].fallback else { return !properties[index].isRequired }
    if level.members.propertyNames != nil { throw .needsTape }
    try output.append(padded: properties[index].written)
    try output.append(fallback)
    try output.append(ascii(","))
    try checkSize()
    level.countWritten()
    if _slowPath(ledger.listsTallies) {
      try shaper.note(Event(.filled, 0, cause: Failure(.required, 0, level.shape, detail: index)))
    } else {
      ledger.tally.filled &+= 1
    }
    return true
  }

  /// For a container whose items have all been written.
  @inline(__always) mutating func passesChecks(_ level: Level.Reference, spelledAs text: Bytes) throws(Fault)
    -> Bool
  {
    let shape = level.shape
    let type: Types = level.container == .object ? .object : .array
    var isSettled = shape.conditions.isEmpty
    for index in shape.checks.indices where shape.checks[index].types.contains(type) {
      let verdict = ContainerChecker.verdict(of: shape.checks[index], on: type, size: level.written)
      if verdict == false { return false }
      guard verdict == nil, isSettled else { continue }
      guard case .uniqueItems = shape.checks[index].test, try holdsDistinctStrings(level) else {
        isSettled = false
        continue
      }
    }
    return isSettled ? true : try passes(level, spelledAs: text, judgedBy: shape)
  }

  /// Equal strings that we have written are spelled alike, so their hashes can tell that none is there twice.
  @inline(never) private mutating func holdsDistinctStrings(_ array: Level.Reference) throws(Fault) -> Bool {
    try keys.repeats.enterObject()
    let areStrings = try Cursor.reading(output.bytes.from(array.outputStart + 1)) { (first) throws(Fault) in
      var cursor = first
      while cursor.byte == .quote {
        let start = cursor.position
        guard try !cursor.skipString(.unlimited).contains(.respelled) else { return false }
        try keys.note(cursor.text(since: start))
        cursor.advance()
      }
      return cursor.isAtEnd
    }
    return try !keys.repeats.leaveObjectFindingRepeat() && areStrings
  }

  /// Has the shaper read what was written, for a shape's conditions and for the checks that compare values.
  @inline(never) mutating func passes(
    _ level: Level.Reference, spelledAs text: Bytes, judgedBy shape: Shape.Reference
  ) throws(Fault) -> Bool {
    let isObject = level.container == .object
    try rescue.spend(bytes: (output.count - level.outputStart) / 4)
    try shaper.hold(Token(isObject ? .object : .array, text))
    try output.closeContainer(isObject ? ascii("}") : ascii("]"))
    defer { if level.written > 0 { output.last = ascii(",") } else { output.count -= 1 } }
    return try shaper.judge(from: level.outputStart, by: shape)
  }
}
