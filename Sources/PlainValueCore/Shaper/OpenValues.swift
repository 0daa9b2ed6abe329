// Under `truncated: partial`, a value that is still arriving is not held to what its rest could supply. If it
// fails all the same it is left out, unreported, since it may yet pass.
extension Shaper {
  /// `recover`, for a member or an element that may be open.
  @inline(__always) mutating func recover(
    item node: Int, _ shape: Shape.Reference, from start: Draft.Mark, isLossy: Bool
  ) throws(Fault) -> Outcome {
    // What was gathered or reshaped from an open value has parts that only look finished.
    if tape.isArriving(node) {
      let isInMadePart = tape.isDerived(tape.resolved(node)) && tape.isDerived(Int(failure.node))
      if isInMadePart || mayYetPass(node, shape, since: start) { return leaveOut(from: start) }
    }
    return try recover(node, shape, from: start, isLossy: isLossy)
  }

  /// Whether an unfinished value that has just failed did so only in parts that are still arriving.
  @inline(never) mutating func mayYetPass(_ node: Int, _ shape: Shape.Reference, since start: Draft.Mark)
    -> Bool
  {
    // Until a union's value is whole, the branch that takes the blame may be the wrong one.
    if shape.soleBranch(for: tape.kind(tape.resolved(node))) == nil { return true }
    let first = draft.events.slice(from: start.events).first { $0.action == .fault }
    return tape.isArriving(Int(first?.node ?? failure.node))
  }

  /// It counts against a union's branch, so that one which keeps the value wins.
  @inline(never) mutating func leaveOut(from start: Draft.Mark) -> Outcome {
    draft.forgetBlemishes(since: start)
    draft.undo(to: start)
    draft.blemishes.recoveries &+= 1
    stack.isFailureWhole = false
    return .dropped
  }

  /// Whether an open container of this size is excused from a check.
  func excuses(_ check: Check, size: Int) -> Bool {
    switch check.test {
    case .size(_, let most): size <= most
    // Its last element may only begin as another does.
    case .uniqueItems: true
    default: false
    }
  }

  /// Whether an open string, which has just failed, is only too short.
  @inline(never) mutating func lacksOnlyLength(_ scalar: Scalar, _ shape: Shape.Reference) throws(Fault)
    -> Bool
  {
    guard scalars.complaint == .check, scalar.kind == .string else { return false }
    for (index, check) in shape.checks.enumerated() where check.types.contains(.string) {
      if excuses(check, size: scalar.text.scalarCount) { continue }
      if try scalars.checker.complaint(about: scalar, by: index, of: shape) != nil { return false }
    }
    return true
  }
}
