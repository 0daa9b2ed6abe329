// The assertions that apply other criteria, to the value itself or to those inside it.
extension Validator {
  /// What the frame's assertion wants applied next, or nil once it is done. `last` is the verdict on what it
  /// wanted before, and is pending at first.
  @inline(__always) mutating func advance(_ frame: inout Frame, after last: Standing, _ tape: borrowing Tape)
    throws(Fault) -> Task?
  {
    let isFirst = last == .pending
    switch assertions[frame.assertion].test {
    case .also(let criteria):
      if isFirst { return frame.here(criteria) }
    case .dependent(let name, let criteria):
      if isFirst { return try member(name, of: frame.task.value, tape) == nil ? nil : frame.here(criteria) }
    case .conditional(let test, let then, let otherwise):
      frame.progress.stage &+= 1
      if isFirst { return frame.here(test, quietly: true) }
      if frame.progress.stage == 2 { return frame.here(last == .passed ? then : otherwise) }
    case .not(let criteria):
      if isFirst { return Task(criteria: criteria, value: frame.task.value, isQuiet: true) }
      if last == .passed { try fail(&frame, at: frame.task.value) }
      return nil
    case .members(let members):
      if last == .failed { frame.hasFailed = true }
      return try advance(&frame, through: members, tape)
    case .elements(let prefix, let rest):
      if last == .failed { frame.hasFailed = true }
      if !isFirst { pass(&frame, isEvaluated: true, tape) }
      guard frame.hasChild(in: tape) else { return nil }
      return (frame.progress.index < prefix.count ? prefix[frame.progress.index] : rest).map {
        Task(criteria: $0, value: frame.progress.child, isQuiet: frame.task.isQuiet)
      }
    case .propertyNames(let criteria):
      if last == .failed { try fail(&frame, at: frame.progress.child) }
      if !isFirst { pass(&frame, isEvaluated: false, tape) }
      return frame.hasChild(in: tape)
        ? Task(criteria: criteria, value: frame.progress.child, isQuiet: true) : nil
    case .contains(let criteria, let least, let most, let evaluates):
      if last == .passed { frame.progress.matches &+= 1 }
      if !isFirst { pass(&frame, isEvaluated: evaluates && last == .passed, tape) }
      let matches = frame.progress.matches
      if matches >= least, most == .max, frame.flags == nil { return nil }
      if frame.hasChild(in: tape) {
        return Task(criteria: criteria, value: frame.progress.child, isQuiet: true)
      }
      if matches > most { try fail(&frame, at: frame.task.value, .tooMany) }
      if matches < least { try fail(&frame, at: frame.task.value, matches == 0 ? .none : .tooFew) }
      return nil
    case .unevaluated(let criteria): return try advance(&frame, after: last, overTheRestWith: criteria, tape)
    case .union(let branches, let isOneOf, let discriminator):
      if isFirst, let discriminator, tape.kind(frame.task.value) == .object {
        var branch = discriminator.pointee.otherwise
        if let tag = try member(discriminator.pointee.name, of: frame.task.value, tape) {
          branch = try discriminator.pointee.branch(namedBy: tag, of: tape, scratch: &decoded)
        } else if branch == nil {
          try fail(&frame, at: frame.task.value, .tag)
          return nil
        }
        if let branch {
          frame.progress.stage = 1
          return frame.here(branches[branch])
        }
      }
      if frame.progress.stage == 0 {
        return try advance(&frame, after: last, through: branches, isOneOf: isOneOf)
      }
    case .never, .type, .check, .required: break
    }
    // The criteria that were applied have noted their own fault, so none is added here.
    if last == .failed { frame.hasFailed = true }
    return nil
  }

  private mutating func fail(_ frame: inout Frame, at node: Int, _ shortfall: Assertion.Shortfall = .none)
    throws(Fault)
  {
    frame.hasFailed = true
    try blame(node, for: frame.assertion, detail: Int(shortfall.rawValue), in: frame.task)
  }

  /// Moves on to the next member or element.
  @inline(__always) private func pass(_ frame: inout Frame, isEvaluated: Bool, _ tape: borrowing Tape) {
    if isEvaluated, let flags = frame.flags { evaluated[flags &+ frame.progress.index] = true }
    frame.progress.child = tape.next(frame.childValue(in: tape))
    frame.progress.index &+= 1
  }

  /// A member meets its property at stage 0, then each pattern, then `additionalProperties`.
  @inline(__always) private mutating func advance(
    _ frame: inout Frame, through members: UnsafePointer<Assertion.Members>, _ tape: borrowing Tape
  ) throws(Fault) -> Task? {
    let patterns = members.pointee.patterns
    while frame.hasChild(in: tape) {
      let stage = frame.progress.stage
      var criteria: Criteria.ID?
      if stage == 0 {
        criteria = members.pointee.names.find(try text(ofKey: frame.progress.child, tape)).map {
          members.pointee.named[$0]
        }
      } else if stage <= patterns.count {
        let key = try text(ofKey: frame.progress.child, tape)
        if try patterns[stage - 1].regex.matches(key, scratch: &checker.regexScratch) {
          criteria = patterns[stage - 1].part
        }
      } else if frame.progress.matches == 0, let others = members.pointee.others {
        criteria = others
      } else {
        pass(&frame, isEvaluated: frame.progress.matches > 0, tape)
        frame.progress.stage = 0
        frame.progress.matches = 0
        continue
      }
      frame.progress.stage &+= 1
      guard let criteria else { continue }
      frame.progress.matches = 1
      if criteria == Criteria.anything { continue }
      return Task(criteria: criteria, value: frame.progress.child &+ 1, isQuiet: frame.task.isQuiet)
    }
    return nil
  }

  private mutating func advance(
    _ frame: inout Frame, after last: Standing, overTheRestWith criteria: Criteria.ID, _ tape: borrowing Tape
  ) throws(Fault) -> Task? {
    guard let flags = frame.flags else { return nil }
    if last == .failed { try fail(&frame, at: frame.childValue(in: tape)) }
    if last != .pending { pass(&frame, isEvaluated: true, tape) }
    while frame.hasChild(in: tape) {
      guard evaluated[flags &+ frame.progress.index] else {
        return Task(criteria: criteria, value: frame.childValue(in: tape), isQuiet: true)
      }
      pass(&frame, isEvaluated: true, tape)
    }
    return nil
  }

  private mutating func advance(
    _ frame: inout Frame, after last: Standing, through branches: Table<Criteria.ID>, isOneOf: Bool
  ) throws(Fault) -> Task? {
    if last == .passed { frame.progress.matches &+= 1 }
    let matches = frame.progress.matches
    // Every branch of `anyOf` that passes adds to what is evaluated.
    let isSettled = isOneOf ? matches > 1 : matches > 0 && frame.flags == nil
    if !isSettled, frame.progress.index < branches.count {
      frame.progress.index &+= 1
      return frame.here(branches[frame.progress.index &- 1], quietly: true)
    }
    if matches == 0 { try fail(&frame, at: frame.task.value) }
    if isOneOf, matches > 1 { try fail(&frame, at: frame.task.value, .tooMany) }
    return nil
  }
}

extension Validator.Frame {
  /// Other criteria for the same value.
  @inline(__always) fileprivate func here(_ criteria: Criteria.ID, quietly: Bool = false) -> Validator.Task {
    Validator.Task(
      criteria: criteria, value: task.value, isQuiet: quietly || task.isQuiet, sharesEvaluations: flags != nil
    )
  }

  @inline(__always) fileprivate func hasChild(in tape: borrowing Tape) -> Bool {
    progress.child < tape.next(task.value)
  }

  @inline(__always) fileprivate func childValue(in tape: borrowing Tape) -> Int {
    tape.kind(task.value) == .object ? progress.child &+ 1 : progress.child
  }
}
