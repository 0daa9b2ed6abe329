extension Shaper {
  /// What an object needs beside its `Frame`.
  struct ObjectFrame: BitwiseCopyable {
    var firstMember: Int
    var arenaMark: Arena.Mark
    var pathReads: Int
    var keysAreData: Bool
    var found = 0
    /// Whether `keys` has left one of its keys alone as an id or a locale.
    var hasSparedKey = false
    /// The member that the rivals in progress have to equal, and where its output starts.
    var first = (index: 0, start: 0)
  }

  mutating func enterObject(_ node: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault)
    -> Outcome
  {
    let traits = tape.nodes[node].traits
    if _slowPath(traits.contains(.unreadWrapper)), tape.isArriving(node) { return fail(.type, node, shape) }
    let keysAreData = try descend(into: node) || traits.contains(.keepsKeys)
    var object = ObjectFrame(
      firstMember: binder.members.count, arenaMark: binder.careful.arena.mark,
      pathReads: binder.paths.reads.mark, keysAreData: keysAreData)
    var outcome = Outcome.pending
    switch try binder.bind(
      node, shape, keysAreData: keysAreData, onlyProperties: setting.contains(.ownObject), &tape, &draft)
    {
    case .bound(let found): object.found = found
    case .failed(let cause):
      failure = cause
      outcome = .failed
    }
    if outcome == .pending, setting.contains(.branch), shape.onInvalid == .error {
      outcome = try screen(binder.members.slice(from: object.firstMember), of: node, shape, setting)
    }
    if _slowPath(stack.findListeners > 0), outcome == .pending {
      try noteFinds(binder.members.slice(from: object.firstMember), of: node, shape)
    }
    try stack.objects.append(object)
    try stack.frames.append(
      Frame(
        shape: shape, node: node, start: draft.output.count, next: object.firstMember,
        end: binder.members.count,
        setting: [], faults: draft.faultCount))
    try stack.tasks.append(.object)
    guard outcome == .pending else { return leaveObject(outcome) }
    try draft.output.append(ascii("{"))
    return .pending
  }

  /// Gives up on a union's branch before any member is entered, if a tag is wrong or a required property is
  /// missing.
  private mutating func screen(
    _ members: Table<Member>, of node: Int, _ shape: Shape.Reference, _ setting: Setting
  ) throws(Fault) -> Outcome {
    let object = shape.object.unsafelyUnwrapped
    if object.hasTags {
      for member in members
      where member.role == .property && object.properties[Int(member.property)].isTag {
        let value = tape.resolved(Int(member.value))
        if tape.isContainer(value) {
          // Coercion takes a tag out of an array of one.
          if member.shape.coerces, tape.kind(value) == .array, tape.next(value) == value + 2 {
            continue
          }
          return .ruledOut
        }
        let start = draft.mark
        defer { draft.undo(to: start) }
        var scalar = try read(value)
        if try scalars.run(&scalar, member.shape, isEpoch: false) == .failed,
          try blank(value, of: member, in: shape) == nil
        {
          return .ruledOut
        }
      }
    } else if setting.contains(.hurried), !tape.isArriving(node) {
      let needed = members.count {
        $0.role == .property && object.properties[Int($0.property)].isNeeded
      }
      if needed < object.neededCount {
        try markPresence(of: members, in: object)
        let watched = object.watched
        let missing = watched.indices.first {
          !binder.presence[$0] && object.properties[watched[$0]].isNeeded
        }
        if let missing { return fail(.required, node, shape, detail: watched[missing]) }
      }
    }
    return .pending
  }

  mutating func resumeObject(after last: Outcome) throws(Fault) -> Outcome {
    if last == .written { stack.frames.last.finds.add(stack.lastFound) }
    var (frame, outcome) = (stack.frames.last, last)
    let object = frame.shape.object.unsafelyUnwrapped
    while true {
      if outcome != .pending {
        let member = binder.members.base + frame.next
        if _slowPath(outcome != .written || member.pointee.isRival) {
          outcome = try settle(frame.next, outcome, from: frame.childStart)
          if outcome == .failed { outcome = try goOn(pastMember: member.pointee, of: frame) }
          if outcome == .failed { return leaveObject(.failed) }
        }
        if outcome == .written {
          if _slowPath(member.pointee.isReported(under: frame.shape)) {
            try draft.note(.unknown, Int(member.pointee.value))
          }
          try draft.output.append(ascii(","))
          frame.written &+= 1
          if member.pointee.watch >= 0 { frame.index &+= 1 }
        }
        frame.next &+= 1
      }
      guard frame.next < frame.end else { break }
      let member = binder.members[frame.next]
      if _slowPath(member.isRival), !binder.members[frame.next - 1].isRival {
        stack.objects.last.first = (frame.next - 1, frame.childStart.output)
      }
      frame.childStart = draft.mark
      if member.role == .omitted {
        try draft.note(.omitted, Int(member.value))
        (outcome, frame.next) = (.pending, frame.next &+ 1)
        continue
      }
      if _slowPath(member.isSpared) { stack.objects.last.hasSparedKey = true }
      try draft.output.append(padded: member.written)
      if _slowPath(draft.trail.readers > 0) { try markTrail(of: member, in: object) }
      if object.propertyNames != nil, try !allows(key: member.written, in: object) {
        outcome = fail(.propertyNames, Int(member.key), frame.shape)
        let isRecovered =
          member.shape.onInvalid == .drop || (frame.shape.isLossy && member.role == .data)
        guard !isRecovered, wantsFaults(since: frame.faults) else { continue }
        try noteFault()
        frame.childStart = Draft.Mark(
          output: frame.childStart.output, events: draft.events.count, faults: draft.faultCount)
      }
      dataPaths.way = .key(member.key)
      let depth = stack.frames.count
      outcome = try enter(Int(member.value), member.shape, member.setting)
      if outcome == .pending {
        stack.frames[depth &- 1] = frame
        return .pending
      }
    }
    if _slowPath(stack.objects.last.hasSparedKey) { try draft.note(unconverted: .idKey, frame.node) }
    if _slowPath(tape.nodes[frame.node].traits.contains(.unreadWrapper)) {
      try draft.note(unconverted: .wrapper, frame.node)
    }
    if frame.index < object.watched.count, !tape.isArriving(frame.node), try !fillMissing(&frame) {
      return leaveObject(.failed)
    }
    try draft.output.closeContainer(ascii("}"))
    return leaveObject(try check(container: frame, as: .object))
  }

  /// The member's key has just been written.
  private mutating func markTrail(of member: Member, in object: Ref<ObjectShape>)
    throws(Fault)
  {
    var isData = member.role == .data || object.keysAreData
    if rules.flatten != nil, member.role == .other, !isData {
      isData = stack.objects.last.keysAreData || tape.nodes[Int(member.key)].traits.contains(.dataKey)
    }
    try draft.trail.mark(
      draft.output.count - member.written.count, from: Int(member.key), as: isData ? .dataKey : .origin)
    try draft.trail.mark(draft.output.count, from: tape.resolved(Int(member.value)))
  }

  /// Failed, unless more faults are wanted; then the member is written, or if it is a rival, dropped.
  @inline(never) private mutating func goOn(pastMember member: Member, of frame: Frame) throws(Fault)
    -> Outcome
  {
    var start = frame.childStart
    start.output += member.isRival ? 0 : member.written.count
    guard try goOn(past: Int(member.value), from: start, since: frame.faults) else { return .failed }
    if member.isRival { draft.undo(outputTo: start.output) }
    return member.isRival ? .dropped : .written
  }

  /// Deals with a member that failed, was dropped, or has to be the same as the one before it.
  @inline(never) private mutating func settle(_ index: Int, _ last: Outcome, from start: Draft.Mark)
    throws(Fault) -> Outcome
  {
    let member = binder.members[index]
    let value = Int(member.value)
    var outcome = last
    if member.isRival, tape.isArriving(value) { return leaveOut(from: start) }
    if outcome == .failed {
      if failure.complaint == .additionalProperties, failure.node == tape.resolved(value), member.isUnknown {
        failure.detail = stack.frames.last.shape.statesUnknown ? 0 : 1
      }
      let isLossy = stack.frames.last.shape.isLossy && member.role == .data
      if failure.complaint == .propertyNames, failure.node == member.key,
        member.shape.onInvalid != .drop
      {
        // The key is at fault, so replacing the value cannot help; the member can only be dropped.
        guard isLossy else { return .failed }
        try discardFailedValue(from: start)
        try draft.note(blemish: .dropped, value, cause: failure)
        outcome = .dropped
      } else {
        var valueStart = start
        valueStart.output += member.written.count
        if !tape.isCutString(tape.resolved(value)) {
          outcome = try replaceBlank(value, of: member, in: stack.frames.last.shape, from: valueStart)
        }
        if outcome == .failed {
          outcome = try recover(item: value, member.shape, from: valueStart, isLossy: isLossy)
        }
        if outcome == .failed { return .failed }
      }
    }
    if outcome == .dropped { draft.undo(outputTo: start.output) }
    if member.isRival {
      if outcome == .written { try draft.output.append(ascii(",")) }
      let first = stack.objects.last.first
      let cause = Failure(complaint: .collision, node: member.key, subject: binder.members[first.index].key)
      guard draft.output.bytes.slice(first.start, start.output) == draft.output.bytes.from(start.output)
      else {
        failure = cause
        return .failed
      }
      draft.undo(to: start)
      outcome = .dropped
      try draft.note(.duplicate, value, cause: cause)
    }
    if outcome == .dropped { binder.members[index].watch = -1 }
    return outcome
  }

  /// Sets `binder.presence`, for each watched property, to whether it is among the members.
  private mutating func markPresence(of members: Table<Member>, in object: Ref<ObjectShape>)
    throws(Fault)
  {
    if !stack.unions.isEmpty { binder.work &+= object.watched.count / 8 }
    binder.presence.removeAll()
    try binder.presence.append(repeating: false, count: object.watched.count)
    for member in members where member.watch >= 0 { binder.presence[Int(member.watch)] = true }
  }

  /// Writes the defaults of missing properties. False if a required one has none, and that ends the object.
  private mutating func fillMissing(_ frame: inout Frame) throws(Fault) -> Bool {
    let object = frame.shape.object.unsafelyUnwrapped
    let watched = object.watched
    let faults = draft.faultCount
    try markPresence(of: binder.members.slice(from: stack.objects.last.firstMember), in: object)
    for watch in watched.indices where !binder.presence[watch] {
      let property = object.properties[watched[watch]]
      var fallback = property.fallback
      if object.propertyNames != nil, try !allows(key: property.written, in: object) {
        fallback = nil
      }
      guard fallback != nil || property.isRequired else { continue }
      _ = fail(.required, frame.node, frame.shape, detail: watched[watch])
      guard let fallback else {
        guard rules.listsAllErrors else { return false }
        try noteFault()
        if wantsFaults(since: faults) { continue }
        return false
      }
      try draft.trail.mark(draft.output.count, from: frame.node)
      try draft.output.append(padded: property.written)
      try draft.append(invented: fallback)
      try draft.output.append(ascii(","))
      try draft.note(.filled, frame.node, cause: failure)
      frame.written &+= 1
    }
    return true
  }

  @inline(__always) private mutating func leaveObject(_ outcome: Outcome) -> Outcome {
    let object = stack.objects.popLast().unsafelyUnwrapped
    stack.lastFound = stack.frames.last.finds.closed(
      own: object.found, hasOthers: binder.members.count &- object.firstMember > object.found,
      isDerived: tape.isDerived(stack.frames.last.node))
    stack.lastFound.object = UInt32(truncatingIfNeeded: stack.frames.last.node)
    if !stack.unions.isEmpty {
      stack.lastFound.describe(binder.members.slice(from: object.firstMember), under: stack.frames.last.shape)
    }
    if _slowPath(binder.paths.reads.mark > object.pathReads) {
      binder.paths.reads.forget(since: object.pathReads)
    }
    binder.members.count = object.firstMember
    binder.careful.arena.release(to: object.arenaMark)
    ascend()
    stack.frames.count &-= 1
    stack.tasks.count &-= 1
    return outcome
  }
}
