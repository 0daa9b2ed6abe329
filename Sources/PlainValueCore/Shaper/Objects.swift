extension Shaper {
  /// What an object needs beside its `Frame`.
  struct ObjectFrame: BitwiseCopyable {
    var firstMember: Int
    var arenaMark: Arena.Mark
    var found = 0
    /// The member that the rivals in progress have to equal, and where its output starts.
    var first = (index: 0, start: 0)
  }

  mutating func enterObject(_ node: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault)
    -> Outcome
  {
    let keysAreData = try descend(into: node, shape)
    var object = ObjectFrame(firstMember: binder.members.count, arenaMark: binder.arena.mark)
    var outcome = try bind(node, shape, keysAreData: keysAreData, found: &object.found)
    if outcome == .pending, setting.contains(.branch), shape.pointee.onInvalid == .error {
      outcome = try screen(binder.members.slice(from: object.firstMember), of: node, shape, setting)
    }
    try objects.append(object)
    try frames.append(
      Frame(
        shape: shape, node: node, start: output.count, next: object.firstMember, end: binder.members.count,
        setting: []))
    try tasks.append(.object)
    guard outcome == .pending else { return leaveObject(outcome) }
    try output.append(ascii("{"))
    return .pending
  }

  /// Gives up on a union's branch before any member is entered, if its tags or its needs say so.
  private mutating func screen(
    _ members: Table<Member>, of node: Int, _ shape: Shape.Reference, _ setting: Setting
  ) throws(Fault) -> Outcome {
    let object = shape.pointee.object.unsafelyUnwrapped
    if object.pointee.hasTags {
      for member in members where member.role == .property && member.shape.pointee.isTag {
        let value = tape.resolved(Int(member.value))
        guard Types.scalars.overlaps(Types(tape.kind(value))) else { return .ruledOut }
        let before = (output.count, events.count, blemishes)
        defer { (output.count, events.count, blemishes) = before }
        if case .ended(.failed) = try shapeScalar(value, member.shape, []) { return .ruledOut }
      }
    } else if setting.contains(.hurried) {
      let needed = members.count {
        $0.role == .property && object.pointee.properties[Int($0.property)].isNeeded
      }
      if needed < object.pointee.neededCount { return fail(.noBranch, node, shape) }
    }
    return .pending
  }

  mutating func resumeObject(after last: Outcome) throws(Fault) -> Outcome {
    if last == .written { frames.last.finds.add(lastFound) }
    var (frame, outcome) = (frames.last, last)
    let object = frame.shape.pointee.object.unsafelyUnwrapped
    while true {
      if outcome != .pending {
        let member = binder.members.base + frame.next
        if _slowPath(outcome != .written || member.pointee.isRival) {
          outcome = try settle(frame.next, outcome, start: frame.childStart, eventCount: frame.childEvents)
          if outcome == .failed { return leaveObject(.failed) }
        }
        if outcome == .written {
          try output.append(ascii(","))
          frame.written &+= 1
          if member.pointee.watch >= 0 { frame.index &+= 1 }
        }
        frame.next &+= 1
      }
      guard frame.next < frame.end else { break }
      let member = binder.members[frame.next]
      if _slowPath(member.isRival), !binder.members[frame.next - 1].isRival {
        objects.last.first = (frame.next - 1, frame.childStart)
      }
      (frame.childStart, frame.childEvents) = (output.count, events.count)
      if member.role == .omitted {
        try events.append(Event(.omitted, Int(member.value)))
        (outcome, frame.next) = (.pending, frame.next &+ 1)
        continue
      }
      try output.append(padded: member.written)
      if let names = object.pointee.propertyNames, try !fits(key: member.written, of: frame.node, names) {
        outcome = fail(.propertyNames, Int(member.key), frame.shape)
        continue
      }
      step = .key(member.key)
      let depth = frames.count
      outcome = try enter(Int(member.value), member.shape, member.isEpoch ? .underEpochKey : [])
      if outcome == .pending {
        frames[depth &- 1] = frame
        return .pending
      }
    }
    // For an object, `index` counts the watched properties that were written.
    if frame.index < object.pointee.watched.count, try !fillMissing(&frame) { return leaveObject(.failed) }
    try output.closeContainer(ascii("}"))
    return leaveObject(try check(container: frame, as: .object))
  }

  /// Deals with a member that failed, was dropped, or has to be the same as the one before it.
  @inline(never) private mutating func settle(_ index: Int, _ last: Outcome, start: Int, eventCount: Int)
    throws(Fault) -> Outcome
  {
    let member = binder.members[index]
    let value = tape.resolved(Int(member.value))
    var outcome = last
    if outcome == .failed {
      let isLossy = frames.last.shape.pointee.isLossy && member.role == .data
      if failure.complaint == .propertyNames, failure.node == member.key,
        member.shape.pointee.onInvalid != .drop
      {
        // No other value would mend a key.
        guard isLossy else { return .failed }
        try events.append(Event(.dropped, value, cause: failure))
        (outcome, blemishes) = (.dropped, blemishes &+ 1)
      } else {
        let valueStart = start + member.written.count
        outcome = try recover(
          value, member.shape, valueStart: valueStart, eventCount: eventCount, isLossy: isLossy)
        if outcome == .failed { return .failed }
      }
    }
    if outcome == .dropped { output.count = start }
    if member.isRival {
      if outcome == .written { try output.append(ascii(",")) }
      let first = objects.last.first
      try spend((output.count - start) / 32, at: value)
      let cause = Failure(complaint: .collision, node: member.key, subject: binder.members[first.index].key)
      guard output.bytes.slice(first.start, start) == output.bytes.from(start) else {
        failure = cause
        return .failed
      }
      (output.count, events.count, outcome) = (start, eventCount, .dropped)
      try events.append(Event(.duplicate, value, cause: cause))
    }
    if outcome == .dropped { binder.members[index].watch = -1 }
    return outcome
  }

  private mutating func fits(key written: Bytes, of object: Int, _ shape: Shape.Reference) throws(Fault)
    -> Bool
  {
    let mark = tape.mark
    defer { tape.truncate(to: mark) }
    return try fits(reread(written.upTo(written.count - 1), from: object), shape)
  }

  /// Writes the defaults of missing properties. False if a required one has none.
  private mutating func fillMissing(_ frame: inout Frame) throws(Fault) -> Bool {
    let object = frame.shape.pointee.object.unsafelyUnwrapped
    let watched = object.pointee.watched
    if !unions.isEmpty { try spend(watched.count / 8, at: frame.node) }
    // `fits` uses the binder's marks only above these.
    let marks = binder.presence.count
    defer { binder.presence.count = marks }
    try binder.presence.append(repeating: false, count: watched.count)
    for member in binder.members.slice(from: objects.last.firstMember) where member.watch >= 0 {
      binder.presence[marks &+ Int(member.watch)] = true
    }
    for watch in watched.indices where !binder.presence[marks &+ watch] {
      let property = object.pointee.properties[watched[watch]]
      var fallback = property.shape.pointee.fallback
      if let names = object.pointee.propertyNames, try !fits(key: property.written, of: frame.node, names) {
        fallback = nil
      }
      guard fallback != nil || property.isRequired else { continue }
      _ = fail(.required, frame.node, frame.shape, detail: watched[watch])
      guard let fallback else { return false }
      try output.append(padded: property.written)
      try write(fallback: fallback, at: frame.node)
      try output.append(ascii(","))
      try events.append(Event(.filled, frame.node, cause: failure))
      frame.written &+= 1
    }
    return true
  }

  @inline(__always) private mutating func leaveObject(_ outcome: Outcome) -> Outcome {
    let object = objects.popLast().unsafelyUnwrapped
    lastFound = frames.last.finds.closed(
      own: object.found, hasOthers: binder.members.count &- object.firstMember > object.found,
      isDerived: tape.isDerived(frames.last.node))
    binder.members.count = object.firstMember
    binder.arena.release(to: object.arenaMark)
    ascend(from: frames.last.shape)
    frames.count &-= 1
    tasks.count &-= 1
    return outcome
  }
}
