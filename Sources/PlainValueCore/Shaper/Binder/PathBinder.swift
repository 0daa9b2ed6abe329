/// Gives the properties that have `x-path` their values. A path only reads, so the members that it passes
/// through stay what they were.
struct PathBinder: ~Copyable {
  /// How far a path has come. Under `*` there are several at once.
  struct Progress: BitwiseCopyable {
    var node: Int
    var step: Int
  }

  struct Find: BitwiseCopyable {
    var property: Int
    var value: Int
  }

  enum Lead {
    case nowhere
    case value(Int)
    case failed(Failure)
  }

  /// Which of an object's members a shape is asked to take.
  enum Sought: Equatable {
    case anyKey
    /// One that it takes as data will do too.
    case anyKeyOrData
    case key(Int)
  }

  /// Of the object that was looked at last, in the order of its properties.
  private(set) var finds = Buffer<Find>()
  /// Whether one of those properties has stated names, which then take no key.
  private(set) var overrulesStatedNames = false
  var reads = PathReads()
  private var lookup: MemberLookup
  private var pending = Buffer<Progress>()
  private var shapes = Buffer<Shape.Reference>()

  init(rules: Ref<Rules>) { lookup = MemberLookup(rules: rules) }

  mutating func removeAll(keepingAtMost limit: Int) {
    lookup.removeAll(keepingAtMost: limit)
    pending.removeAll(keepingAtMost: limit)
    reads.removeAll(keepingAtMost: limit)
  }

  /// Follows the paths of the object's properties, and fills `finds`. Returns the failure if one meets an error.
  @inline(never) mutating func find(
    in node: Int, _ shape: Shape.Reference, _ finder: inout MemberFinder, _ tape: inout Tape,
    _ draft: inout Draft
  ) throws(Fault) -> Failure? {
    let object = shape.object.unsafelyUnwrapped
    finds.removeAll()
    overrulesStatedNames = false
    lookup.expect(paths: object.sourced.count)
    defer { lookup.expect(paths: 0) }
    for sourced in object.sourced {
      let property = object.properties[sourced.property]
      var lead = Lead.nowhere
      for path in sourced.paths {
        if !path.steps.isEmpty {
          // A source that stays reports its own repeated keys. Of one that goes, only the path can.
          let notesLosers = shape.unknown == .drop || startsAtDisplacedMember(path, object)
          lead = try withUnsafeMutablePointer(to: &draft) { (draft) throws(Fault) in
            try follow(path, from: node, &tape, losers: notesLosers ? draft : nil)
          }
        } else if try takes(.anyKey, of: node, property.shape, &finder, &tape) {
          lead = .value(node)
        }
        guard case .nowhere = lead else { break }
      }
      if case .failed(let failure) = lead { return failure }
      guard case .value(let value) = lead else { continue }
      try finds.append(Find(property: sourced.property, value: value))
      if !property.statedNames.isEmpty { overrulesStatedNames = true }
    }
    return nil
  }

  private func startsAtDisplacedMember(_ path: SourcePath, _ object: Ref<ObjectShape>)
    -> Bool
  {
    object.names.find(path.steps[0].name.text).map { object.properties[$0].hasPath } ?? false
  }

  /// Adds a member for each find. They follow the object's own, among the collected ones in the schema's order.
  @inline(never) func addFinds(
    to members: inout Buffer<Member>, from first: Int, of node: Int, _ shape: Shape.Reference,
    _ finder: inout MemberFinder, _ tape: inout Tape
  ) throws(Fault) {
    for find in finds.all {
      let name = shape.object.unsafelyUnwrapped.properties[find.property].name
      var member = try finder.member(for: name, property: find.property, shape, keysAreData: false)
      // `keepKeys` sees the value under the property's name.
      member.key = UInt32(
        finder.rules.keepKeys.isEmpty ? node : try tape.derive(string: name, from: find.value))
      member.value = UInt32(find.value)
      member.isIndirect = true
      if find.value == node { member.setting.insert(.ownObject) }
      try members.append(member)
      var index = members.count - 1
      while index > first, members[index - 1].isCollected, members[index - 1].property > member.property {
        members.all.swapAt(index - 1, index)
        index -= 1
      }
    }
  }

  /// What a path that leads to a value has read is added to `reads`.
  private mutating func follow(
    _ path: SourcePath, from object: Int, _ tape: inout Tape, losers draft: UnsafeMutablePointer<Draft>?
  ) throws(Fault) -> Lead {
    let mark = reads.mark
    var list: Int?
    var hasArrived = false
    var next: Progress? = Progress(node: object, step: 0)
    pending.removeAll()
    while let here = next ?? pending.popLast() {
      next = nil
      let node = tape.resolved(here.node)
      guard here.step < path.steps.count else {
        try reads.add(here.node, upTo: tape.next(here.node))
        tape.work &+= (tape.next(here.node) - here.node) / 16
        guard list != nil else { return .value(node) }
        try tape.derive(aliasOf: node)
        hasArrived = true
        continue
      }
      if here.step > 0 { try reads.add(here.node, upTo: here.node + 1) }
      let step = path.steps[here.step]
      if tape.kind(node) == .object {
        // The binder reports the repeats among the object's own keys.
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
        if added.isEmpty { hasArrived = true }
      }
    }
    guard let list, hasArrived else {
      reads.forget(since: mark)
      return .nowhere
    }
    tape.closeDerived(list)
    return .value(list)
  }

  /// Whether a shape, or a branch of it, has a property that finds what is sought in the object.
  mutating func takes(
    _ sought: Sought, of node: Int, _ start: Shape.Reference, _ finder: inout MemberFinder, _ tape: inout Tape
  ) throws(Fault) -> Bool {
    let mark = reads.mark
    defer { reads.forget(since: mark) }
    shapes.removeAll()
    try shapes.append(start)
    var next = 0
    while next < shapes.count {
      let shape = shapes[next]
      next += 1
      for branch in shape.union?.branches ?? .empty { try add(branch, &tape) }
      guard let object = shape.object else { continue }
      if case .key(let key) = sought {
        if try finder.role(of: tape.string(key), shape) == .property { return true }
      } else {
        for key in tape.children(node) {
          tape.work &+= 1 &+ tape.weight(of: key)
          let role = try finder.role(of: tape.string(key), shape)
          if role == .property || (role == .data && sought == .anyKeyOrData) { return true }
        }
      }
      for sourced in object.sourced {
        for path in sourced.paths {
          if path.steps.isEmpty {
            try add(object.properties[sourced.property].shape, &tape)
          } else if case .value = try follow(path, from: node, &tape, losers: nil) {
            guard case .key(let key) = sought, try reads.count(at: key + 1).passing == 0 else { return true }
          }
        }
      }
    }
    return false
  }

  /// Whether the shape would look for members in the object, and finds none of them.
  mutating func missesAll(
    of node: Int, _ start: Shape.Reference, _ finder: inout MemberFinder, _ tape: inout Tape
  ) throws(Fault) -> Bool {
    if try takes(.anyKeyOrData, of: node, start, &finder, &tape) { return false }
    var namesMembers = false
    for shape in shapes.all {
      for name in shape.wrapperNames ?? .empty {
        guard case .nothing = try lookup.find(name, in: node, &tape, losers: nil) else { return false }
      }
      guard let object = shape.object else { continue }
      if object.properties.isEmpty { return false }
      namesMembers = true
    }
    return namesMembers
  }

  private mutating func add(_ shape: Shape.Reference, _ tape: inout Tape) throws(Fault) {
    tape.work &+= 1 &+ shapes.count / 16
    if !shapes.all.contains(shape) { try shapes.append(shape) }
  }
}
