// anyOf [{a}, {b}] on {"a":1,"b":2,"c":3}: both pass, so only "c" is unknown.
//
// While such a union is open, each member that a property finds is noted as an event, and so is undone with a
// branch that fails. The finds of those that pass and lose are lent to the winner, which is then written again.
extension Shaper {
  /// Notes the object that has just been bound, and what its properties found.
  @inline(never) mutating func noteFinds(_ members: Table<Member>, of node: Int, _ shape: Shape.Reference)
    throws(Fault)
  {
    try draft.events.append(Event(found: node, by: nil, of: shape.id))
    for member in members where member.role == .property && !member.isRival {
      // A list of numbered keys is there even if no key is.
      if member.isCollected, !member.isIndirect { continue }
      try draft.events.append(Event(found: Int(member.value), by: Int(member.property), of: shape.id))
    }
    guard !stack.lentFinds.isEmpty else { return }
    for index in members.indices where members[index].isUnknown && !members[index].isRival {
      try borrowName(for: index, among: members, shape.object.unsafelyUnwrapped)
    }
  }

  /// Keeps the finds of a branch that passed, before its result goes.
  @inline(__always) mutating func shareFinds(from start: Draft.Mark, to end: Draft.Mark, of frame: UnionFrame)
    throws(Fault)
  {
    guard frame.firstShared != nil else { return }
    for index in start.events..<end.events
    where draft.events[index].action == .found && draft.events[index].finder.property != nil {
      try stack.sharedFinds.append(draft.events[index])
    }
    budget.charge((end.events - start.events) / 4)
  }

  /// Offers the losers' finds to the branch that is entered next. False if there are none; or, with
  /// `onlyIfMissed`, if the result in the output took none of them for unknown.
  mutating func lendFinds(of frame: UnionFrame, onlyIfMissed: Bool) throws(Fault) -> Bool {
    guard let first = frame.firstShared, first < stack.sharedFinds.count else { return false }
    let finds = stack.sharedFinds.slice(from: first)
    finds.heapSort { ($0.node, $0.finder.shape) < ($1.node, $1.finder.shape) }
    let events = draft.events.slice(from: frame.start.events)
    budget.charge(events.count / 4)
    let isMissed = events.contains { event in
      (event.action == .omitted || event.action == .unknown)
        && finds.index(of: Int(event.node), by: { Int($0.node) }) != nil
    }
    guard isMissed || !onlyIfMissed else { return false }
    try stack.lentFinds.append((first, stack.sharedFinds.count))
    return true
  }

  /// Lets an unknown member be what another branch's property made of it, if the object has room for that.
  private mutating func borrowName(
    for index: Int, among members: Table<Member>, _ object: Ref<ObjectShape>
  ) throws(Fault) {
    guard !object.isClosed else { return }
    budget.charge(stack.lentFinds.count)
    for (start, end) in stack.lentFinds.all {
      let finds = Table(rebasing: stack.sharedFinds.all[start..<end])
      guard let position = finds.index(of: Int(members[index].value), by: { Int($0.node) }),
        case (let shape, let number?) = finds[position].finder
      else { continue }
      let property = schema.shapes[shape].object.unsafelyUnwrapped.properties[number]
      let isRenamed = property.written != members[index].written
      if isRenamed {
        budget.charge(members.count / 8)
        guard object.names.find(property.name) == nil, object.patterns.isEmpty,
          !members.contains(where: { $0.role != .omitted && $0.written == property.written })
        else { continue }
      }
      (members[index].written, members[index].shape) = (property.written, property.shape)
      (members[index].role, members[index].isUnknown) = (.other, false)
      return try draft.events.append(finds[position])
    }
  }
}
