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
    var isOrdinary = true
    if slot.isMember {
      let member = slot.entry.pointee.meaning.member
      if slot.entry.pointee.meaning.place != nil { throw abandon(slot.level) }
      isOrdinary = member.role != .omitted && !member.isReported(under: slot.level.pointee.shape)
    }
    var cursor = start
    if isOrdinary, start.byte == ascii("{") {
      if readsWrappers, try cursor.isAtWrapper(grammar(in: slot.level)) {
        if try writeWrapper(&cursor, in: slot) { return (nil, cursor.position - start.position) }
      } else if let shape = try shape(forObjectAt: start, under: slot.shape) {
        return (shape, 0)
      }
    } else if isOrdinary, !slot.isEpoch {
      if let shape = slot.shape.route.array { return (shape, 0) }
      if let shape = slot.shape.route.converting, try convert(&cursor, as: shape, in: slot) {
        return (nil, cursor.position - start.position)
      }
      if let row = slot.shape.route.table?.items?.route.object, try write(tableAt: &cursor, as: row, in: slot)
      {
        return (nil, cursor.position - start.position)
      }
    }
    return (nil, try handOver(containerAt: start.position, in: slot))
  }

  /// Peeks at the object's tag, if it takes one to tell.
  @inline(__always) private mutating func shape(forObjectAt cursor: Cursor, under outer: Shape.Reference)
    throws(Fault) -> Shape.Reference?
  {
    var shape = outer
    while let union = shape.route.tagged {
      let tag = union.tag.unsafelyUnwrapped
      var skimmer = TagSkimmer(cursor)
      let value = try skimmer.value(of: tag, &shaper.scalars.cleaner)
      try allowance.spend(bytes: (skimmer.cursor.position - cursor.position) / 8)
      guard let value, let index = try tag.branch(named: value, &shaper.scalars.cleaner) else { return nil }
      shape = union.branches[index]
    }
    return shape.route.object
  }

  /// Does what the end of a container needs: `position` is past its closing bracket, which is not written yet.
  @inline(never) mutating func complete(
    _ level: Level.Reference, at out: UnsafeMutablePointer<UInt8>, before position: UnsafePointer<UInt8>
  ) throws(Fault) -> OutputWindow {
    moveEnd(to: out)
    let hadUncachedKeys = level.pointee.hasUncachedKeys
    if hadUncachedKeys {
      level.pointee.hasUncachedKeys = false
      let hashes = keys.repeats.leaveObject()
      if try keys.repeats.hasRepeat(among: hashes) { throw abandon(level) }
    }
    let text = Bytes(level.pointee.position, count: position - level.pointee.position)
    if _slowPath(level.pointee.hasSparedKey) { try reportSparedKey(in: level, spelledAs: text) }
    guard followsShapes else { return try window(before: position) }
    if level.pointee.container == .object {
      let object = level.pointee.shape.object.unsafelyUnwrapped
      if !object.collectors.isEmpty, try !writeLists(of: level) { throw abandon(level) }
      if hadUncachedKeys, object.watched.count > Route.watchBitCount { throw abandon(level) }
      guard try fillMissing(in: level, spelledAs: text) else { throw fail(level) }
    }
    guard try passesChecks(level, spelledAs: text) else { throw fail(level) }
    return try window(before: position)
  }

  @inline(never) private mutating func reportSparedKey(in level: Level.Reference, spelledAs text: Bytes)
    throws(Fault)
  {
    // The entries of collected lists are made later, but come first.
    guard level.pointee.shape.object?.collectors.isEmpty != false else {
      throw abandon(level)
    }
    try hold(Token(.object, text))
    try shaper.draft.note(unconverted: .idKey, 0)
    try reportEvents(in: level.slot, changing: level)
  }

  /// Writes the defaults of missing properties. False if a required one has none.
  @inline(__always) mutating func fillMissing(in level: Level.Reference, spelledAs text: Bytes) throws(Fault)
    -> Bool
  {
    let object = level.pointee.shape.object.unsafelyUnwrapped
    let watched = object.watched
    if _slowPath(ledger.listsTallies) { try hold(Token(.object, text)) }
    var missing = level.pointee.missing & ~Route.careBit
    while missing != 0 {
      guard try fill(watched[missing.trailingZeroBitCount], in: level, text) else { return false }
      missing &= missing &- 1
    }
    for index in watched.dropFirst(Route.watchBitCount) {
      let entry = keys.cache.entry(
        written: object.properties[index].written, in: keys.context(of: level))
      if entry?.pointee.isClaimed(by: level.pointee.serial) == true { continue }
      if object.collectors.contains(where: { $0.property == index }) { continue }
      guard try fill(index, in: level, text) else { return false }
    }
    if _slowPath(ledger.listsTallies) { try reportEvents(in: level.slot, changing: level) }
    return true
  }

  @inline(__always) private mutating func fill(_ index: Int, in level: Level.Reference, _ text: Bytes)
    throws(Fault) -> Bool
  {
    let object = level.pointee.shape.object.unsafelyUnwrapped
    let property = object.properties[index]
    guard let fallback = property.fallback else { return !property.isRequired }
    if object.propertyNames != nil { throw .needsTape }
    try output.append(padded: property.written)
    try shaper.draft.append(invented: fallback)
    try output.append(ascii(","))
    level.pointee.written &+= 1
    if _slowPath(ledger.listsTallies) {
      try shaper.draft.note(.filled, 0, cause: Failure(.required, 0, level.pointee.shape, detail: index))
    } else {
      ledger.tally.filled &+= 1
    }
    return true
  }

  /// For a container whose items have all been written.
  @inline(__always) mutating func passesChecks(_ level: Level.Reference, spelledAs text: Bytes) throws(Fault)
    -> Bool
  {
    let shape = level.pointee.shape
    let type: Types = level.pointee.container == .object ? .object : .array
    if shape.route.reread.contains(type) { return try passesOnRereading(level, spelledAs: text) }
    guard shape.checked.contains(type) else { return true }
    for check in shape.checks where check.types.contains(type) {
      if case .size(let least, let most) = check.test, !(least...most).contains(Int(level.pointee.written)) {
        return false
      }
    }
    return true
  }

  @inline(never) private mutating func passesOnRereading(_ level: Level.Reference, spelledAs text: Bytes)
    throws(Fault)
    -> Bool
  {
    let isObject = level.pointee.container == .object
    try allowance.spend(bytes: (output.count - level.pointee.outputStart) / 4)
    try hold(Token(isObject ? .object : .array, text))
    try output.closeContainer(isObject ? ascii("}") : ascii("]"))
    defer { if level.pointee.written > 0 { output.last = ascii(",") } else { output.count -= 1 } }
    return try shaper.holds(level.pointee.shape, from: level.pointee.outputStart, reserve: &allowance.reserve)
  }
}
