// {"name":"a.lee","displayName":"Ann Lee"} with x-from "displayName" on `name`: "a.lee" is displaced.
extension Binder {
  /// Notes each displaced member from `first` on, and takes it out. A property that a path found gets its place.
  @inline(never) mutating func removeDisplaced(
    from first: Int, of node: Int, _ shape: Shape.Reference, _ tape: inout Tape, _ draft: inout Draft
  ) throws(Fault) {
    let properties = shape.object.unsafelyUnwrapped.properties
    let own = first..<members.count
    winners.removeAll()
    try winners.append(repeating: nil, count: properties.count)
    for index in own.reversed() where members[index].role == .property {
      winners[Int(members[index].property)] = index
    }
    for index in own where members[index].role == .displaced {
      let member = members[index]
      try draft.note(isLoss(member, in: node, shape, &tape) ? .duplicate : .omitted, Int(member.value))
    }
    for index in own where members[index].role == .displaced {
      let property = Int(members[index].property)
      guard let winner = winners[property], winner > index, properties[property].hasPath,
        paths.finds.all.index(of: property, by: { $0.property }) != nil
      else { continue }
      members.all.swapAt(index, winner)
      winners[property] = index
    }
    var kept = first
    for index in own where members[index].role != .displaced {
      members[kept] = members[index]
      kept += 1
    }
    members.count = kept
  }

  /// Whether the member holds something that no rule has read or asked to discard.
  private mutating func isLoss(_ member: Member, in node: Int, _ shape: Shape.Reference, _ tape: inout Tape)
    throws(Fault) -> Bool
  {
    let value = Int(member.value)
    if try paths.reads.count(at: value).passing > 0 || tape.kind(tape.resolved(value)) == .null {
      return false
    }
    if let index = winners[Int(member.property)] {
      let winner = members[index]
      if tape.isSpelledAlike(value, Int(winner.value)) { return false }
      if tape.isDerived(tape.resolved(Int(winner.value))) {
        // A list that a `*` or numbered keys made has no spelling until it is written.
        if try careful.gatherer.areEqual(value, Int(winner.value), &tape) { return false }
      }
      if shape.unknown == .drop, try !standsForNull(winner, tape) { return false }
    }
    guard !shape.object.unsafelyUnwrapped.sourced.isEmpty else { return true }
    // The path "" hands the object's members to a property's own properties.
    for index in paths.finds.indices where paths.finds[index].value == node {
      let inner = shape.object.unsafelyUnwrapped.properties[paths.finds[index].property].shape
      if try paths.takes(.key(Int(member.key)), of: node, inner, &careful.finder, &tape) { return false }
    }
    return true
  }

  private mutating func standsForNull(_ member: Member, _ tape: borrowing Tape) throws(Fault) -> Bool {
    let value = tape.resolved(Int(member.value))
    guard tape.kind(value) == .string else { return tape.kind(value) == .null }
    return member.shape.values.tidied(try careful.finder.cleaner.decode(tape.string(value))) == nil
  }
}
