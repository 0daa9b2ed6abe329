/// Gives the properties that have `x-plainvalue-path` their values, once an object's own keys are bound.
/// A path only reads, so the members that it passes through stay what they were.
struct PathBinder: ~Copyable {
  /// How far a path has come. Under `*` there are several at once.
  struct Progress: BitwiseCopyable {
    var node: Int
    var step: Int
  }

  enum Lead {
    case nowhere
    case value(Int)
    case failed(Failure)
  }

  private var lookup: MemberLookup
  private var pending = Buffer<Progress>()
  private var shapes = Buffer<Shape.Reference>()

  init(rules: UnsafePointer<Rules>) { lookup = MemberLookup(rules: rules) }

  mutating func removeAll(keepingAtMost limit: Int) {
    lookup.removeAll(keepingAtMost: limit)
    pending.removeAll(keepingAtMost: limit)
  }

  /// Changes and adds to the object's members, which start at `first`.
  @inline(never) mutating func bind(
    _ node: Int, _ shape: Shape.Reference, _ members: inout Buffer<Member>, from first: Int, found bound: Int,
    _ finder: inout MemberFinder, _ tape: inout Tape, _ draft: inout Draft
  ) throws(Fault) -> Binder.Result {
    let object = shape.pointee.object.unsafelyUnwrapped
    var found = bound
    // A source that stays reports its own repeated keys. Of one that is dropped, only the path can.
    let notesLosers = shape.pointee.unknown == .drop
    for sourced in object.pointee.sourced {
      let property = object.pointee.properties[sourced.property]
      var lead = Lead.nowhere
      for path in sourced.paths {
        if !path.steps.isEmpty {
          lead = try withUnsafeMutablePointer(to: &draft) { (draft) throws(Fault) in
            try follow(path, from: node, &tape, losers: notesLosers ? draft : nil)
          }
        } else if try takesAKey(of: node, property.shape, asData: false, &finder, &tape) {
          lead = .value(node)
        }
        guard case .nowhere = lead else { break }
      }
      if case .failed(let failure) = lead { return .failed(failure) }
      guard case .value(let value) = lead else { continue }
      var member = try finder.member(
        for: property.name, property: sourced.property, shape, keysAreData: false)
      // `keepKeys` sees the value under the property's name.
      member.key = UInt32(
        finder.rules.pointee.keepKeys.isEmpty ? node : try tape.derive(string: property.name, from: value))
      member.value = UInt32(value)
      if value == node { member.setting.insert(.ownObject) }
      tape.work &+= (members.count - first) / 4
      if try place(member, among: &members, from: first, &draft) { found += 1 }
    }
    return .bound(found: found)
  }

  /// Puts a member where its property's key stood; else, and then it returns true, among the added ones.
  private func place(
    _ member: Member, among members: inout Buffer<Member>, from first: Int, _ draft: inout Draft
  )
    throws(Fault) -> Bool
  {
    func isSame(_ index: Int) -> Bool {
      members[index].role == .property && members[index].property == member.property
    }
    if let own = (first..<members.count).first(where: isSame) {
      var end = own
      while end < members.count, isSame(end) {
        try draft.note(.omitted, Int(members[end].value))
        end += 1
      }
      members[own] = member
      members.remove(from: own + 1, to: end)
      return false
    }
    try members.append(member)
    var index = members.count - 1
    while index > first, members[index - 1].isCollected, members[index - 1].property > member.property {
      members.all.swapAt(index - 1, index)
      index -= 1
    }
    return true
  }

  private mutating func follow(
    _ path: SourcePath, from object: Int, _ tape: inout Tape, losers draft: UnsafeMutablePointer<Draft>?
  ) throws(Fault) -> Lead {
    var list: Int?
    var next: Progress? = Progress(node: object, step: 0)
    pending.removeAll()
    while let here = next ?? pending.popLast() {
      next = nil
      let node = tape.resolved(here.node)
      guard here.step < path.steps.count else {
        guard list != nil else { return .value(node) }
        try tape.derive(aliasOf: node)
        continue
      }
      let step = path.steps[here.step]
      if tape.kind(node) == .object {
        // The binder has reported the repeats among the object's own keys.
        switch try lookup.find(step.name, in: node, &tape, losers: here.step == 0 ? nil : draft) {
        case .nothing: break
        case .key(let key): next = Progress(node: key + 1, step: here.step + 1)
        case .failed(let failure): return .failed(failure)
        }
      } else if tape.kind(node) == .array, let index = step.index {
        let element = tape.children(node).enumerated().first { $0.offset == index }?.element
        tape.work &+= min(index, tape.next(node) - node) / 8
        next = element.map { Progress(node: $0, step: here.step + 1) }
      } else if tape.kind(node) == .array, step.isStar {
        if list == nil { list = try tape.derive(.array, from: node) }
        let start = pending.count
        for element in tape.children(node) {
          try pending.append(Progress(node: element, step: here.step + 1))
        }
        var added = pending.slice(from: start)
        added.reverse()
        tape.work &+= added.count
      }
    }
    guard let list else { return .nowhere }
    tape.closeDerived(list)
    return .value(list)
  }

  /// Whether a shape, or a branch of it, has a property that finds something in the object. With `asData`,
  /// a key that it takes as data counts too.
  mutating func takesAKey(
    of node: Int, _ start: Shape.Reference, asData: Bool, _ finder: inout MemberFinder, _ tape: inout Tape
  ) throws(Fault) -> Bool {
    shapes.removeAll()
    try shapes.append(start)
    var next = 0
    while next < shapes.count {
      let shape = shapes[next]
      next += 1
      for branch in shape.pointee.union?.pointee.branches ?? .empty { try add(branch, &tape) }
      guard let object = shape.pointee.object else { continue }
      for key in tape.children(node) {
        tape.work &+= 1 &+ tape.weight(of: key)
        let role = try finder.role(of: tape.string(key), shape)
        if role == .property || (role == .data && asData) { return true }
      }
      for sourced in object.pointee.sourced {
        for path in sourced.paths {
          if path.steps.isEmpty {
            try add(object.pointee.properties[sourced.property].shape, &tape)
          } else if case .value = try follow(path, from: node, &tape, losers: nil) {
            return true
          }
        }
      }
    }
    return false
  }

  private mutating func add(_ shape: Shape.Reference, _ tape: inout Tape) throws(Fault) {
    tape.work &+= 1 &+ shapes.count / 16
    if !shapes.all.contains(shape) { try shapes.append(shape) }
  }
}
