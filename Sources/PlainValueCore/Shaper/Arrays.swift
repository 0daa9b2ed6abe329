extension Shaper {
  mutating func enterArray(_ node: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault) -> Outcome
  {
    _ = try descend(into: node)
    // The last of a date's seven fields has the size of an epoch.
    let holdsEpochs = setting.contains(.underEpochKey) && !tape.dateFields(in: node).isTimeWithNanoseconds
    try stack.frames.append(
      Frame(
        shape: shape, node: node, start: draft.output.count, next: node &+ 1, end: tape.next(node),
        setting: holdsEpochs ? .underEpochKey : [], faults: draft.faultCount))
    try stack.tasks.append(.array)
    try draft.output.append(ascii("["))
    return .pending
  }

  /// Coerces a value to the array that holds only it.
  mutating func enterWrapper(around node: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault)
    -> Outcome
  {
    try draft.note(blemish: .coerced, node)
    let array = try tape.derive(.array, from: node)
    try tape.derive(aliasOf: node)
    tape.closeDerived(array)
    _ = try enterArray(array, shape, setting)
    stack.frames.last.setting.insert(.wrapped)
    return .pending
  }

  mutating func resumeArray(after last: Outcome) throws(Fault) -> Outcome {
    if last == .written { stack.frames.last.finds.add(stack.lastFound) }
    var (frame, outcome) = (stack.frames.last, last)
    let shape = frame.shape
    while true {
      if outcome != .pending {
        if outcome == .failed, !frame.setting.contains(.wrapped) {
          let isLossy = shape.mayDropElement(at: frame.index)
          outcome = try recover(
            item: frame.next, shape.element(at: frame.index), from: frame.childStart,
            isLossy: isLossy)
        }
        if outcome == .failed {
          guard try goOn(past: frame.next, from: frame.childStart, since: frame.faults) else {
            return leaveArray(.failed)
          }
          outcome = .written
        }
        if outcome == .written {
          try draft.output.append(ascii(","))
          frame.written &+= 1
        }
        (frame.next, frame.index) = (tape.next(frame.next), frame.index &+ 1)
      }
      guard frame.next < frame.end else { break }
      frame.childStart = draft.mark
      try draft.trail.mark(draft.output.count, from: tape.resolved(frame.next))
      dataPaths.way =
        frame.setting.contains(.wrapped) ? .none : .index(UInt32(truncatingIfNeeded: frame.index))
      let depth = stack.frames.count
      outcome = try enter(frame.next, shape.element(at: frame.index), frame.setting)
      if outcome == .pending {
        stack.frames[depth &- 1] = frame
        return .pending
      }
    }
    try draft.output.closeContainer(ascii("]"))
    return leaveArray(try check(container: frame, as: .array))
  }

  @inline(__always) private mutating func leaveArray(_ outcome: Outcome) -> Outcome {
    stack.lastFound = stack.frames.last.finds.closed(
      own: 0, hasOthers: false, isDerived: tape.isDerived(stack.frames.last.node))
    stack.frames.count &-= 1
    stack.tasks.count &-= 1
    ascend()
    return outcome
  }
}
