/// One of an object's distinct keys.
struct BoundKey: BitwiseCopyable {
  var text: Bytes
  var node: UInt32
  var value: UInt32
  var property: Int32 = -1
  /// The property whose own name it is, and whether that keeps it from all others.
  var owner: Int32 = -1
  var isReserved = false
  var isCollected = false
}

/// Binds an object whose keys have to be seen together: they repeat, collide, compete for a property,
/// or are numbered.
struct CarefulBinder: ~Copyable {
  /// A member whose key collides with an earlier one's. Both are indices of members.
  struct Rival: BitwiseCopyable {
    var first: Int
    var member: Int
  }

  var finder: MemberFinder
  /// Holds the uncached keys of all open objects.
  var arena = Arena()
  private var keys = Buffer<BoundKey>()
  private var index: TextIndex
  /// For each text in `index`, the member that is written so.
  private var firsts = Buffer<Int>()
  private var auction = KeyAuction()
  private var rivals = Buffer<Rival>()
  var gatherer = SlotGatherer()

  init(rules: Ref<Rules>, hashKey: HashKey) {
    finder = MemberFinder(rules: rules)
    index = TextIndex(key: hashKey)
  }

  private var rules: Ref<Rules> { finder.rules }

  mutating func removeAll(keepingAtMost limit: Int) {
    finder.removeAll(keepingAtMost: limit)
    keys.removeAll(keepingAtMost: limit)
    index.removeAll(keepingAtMost: limit)
    firsts.removeAll(keepingAtMost: limit)
    auction.removeAll(keepingAtMost: limit)
    rivals.removeAll(keepingAtMost: limit)
    gatherer.removeAll(keepingAtMost: limit)
    if arena.size > limit { arena = Arena() }
  }

  @inline(never) mutating func bind(
    _ node: Int, _ shape: Shape.Reference, keysAreData: Bool, onlyProperties: Bool,
    besides byPath: Table<PathBinder.Find>, into members: inout Buffer<Member>, _ tape: inout Tape,
    _ draft: inout Draft
  ) throws(Fault) -> Binder.Result {
    let object = shape.object.unsafelyUnwrapped
    let start = draft.mark
    if let failure = try gatherKeys(of: node, tape, &draft) { return .failed(failure) }
    if onlyProperties { draft.undo(to: start) }
    try auction.award(keys.all, among: object, besides: byPath, &finder)
    let inputCount = keys.count
    for collector in object.collectors {
      if keys.all.contains(where: { $0.property == collector.property }) { continue }
      let property = object.properties[collector.property]
      let inputKeys = Table(rebasing: keys.all[..<inputCount])
      try gatherer.findSlots(collector.fields, among: inputKeys, property.shape.values, &finder, tape)
      if let failure = try gatherer.mergeCollidingSlots(rules.collisions, &tape, &draft) {
        return .failed(failure)
      }
      let list = UInt32(try gatherer.deriveList(collector.fields, from: node, &tape))
      try keys.append(
        BoundKey(text: property.name, node: list, value: list, property: Int32(collector.property)))
    }
    let converted = try appendMembers(
      shape, keysAreData: keysAreData, onlyProperties: onlyProperties, to: &members, tape, &draft)
    return .bound(found: converted + keys.all[..<inputCount].count { $0.isCollected || $0.property >= 0 })
  }

  /// What `gatherKeys` found.
  var distinctKeys: Table<BoundKey> { keys.all }

  /// Fills `keys`, settling repeats. Returns the failure if one is an error.
  mutating func gatherKeys(of node: Int, _ tape: borrowing Tape, _ draft: inout Draft) throws(Fault)
    -> Failure?
  {
    keys.removeAll()
    index.removeAll()
    for key in tape.children(node) {
      let token = tape.string(key)
      var text = try finder.cleaner.decode(token)
      if token.traits.contains(.encoded) || tape.isDerived(key) { text = try arena.copy(text) }
      let (number, isNew) = try index.insert(text)
      if isNew {
        if token.traits.contains(.damaged) { try draft.note(.replaced, key) }
        try keys.append(BoundKey(text: text, node: UInt32(key), value: UInt32(key + 1)))
        continue
      }
      var (failure, conflict) = (Failure(complaint: .duplicate, node: UInt32(key)), rules.duplicates)
      let origins = (earlier: tape.origin(Int(keys[number].node)), later: tape.origin(key))
      // `nest` can make one name of two different keys.
      if rules.nest != nil, tape.isNested(key + 1) != tape.isNested(Int(keys[number].node) + 1) {
        failure = Failure(
          complaint: .collision, node: UInt32(origins.later), subject: UInt32(origins.earlier))
        conflict = rules.collisions
      }
      if conflict == .error { return failure }
      var loser = UInt32(key + 1)
      if conflict == .last { swap(&loser, &keys[number].value) }
      try draft.note(.duplicate, Int(loser), cause: failure)
    }
    return nil
  }

  /// Makes a member of each key that is left, settling collisions. Returns how many keys found a property
  /// only by being converted.
  private mutating func appendMembers(
    _ shape: Shape.Reference, keysAreData: Bool, onlyProperties: Bool, to members: inout Buffer<Member>,
    _ tape: borrowing Tape,
    _ draft: inout Draft
  ) throws(Fault) -> Int {
    let start = members.count
    let object = shape.object.unsafelyUnwrapped
    var converted = 0
    // Only conversion can bring two distinct keys together, and only one property can have two.
    let canCollide = rules.keys != .keep
    index.removeAll()
    firsts.removeAll()
    rivals.removeAll()
    for key in keys.all where !key.isCollected {
      let property = key.property < 0 ? nil : Int(key.property)
      let isData = keysAreData || tape.nodes[Int(key.node)].traits.contains(.dataKey)
      var member = try finder.member(for: key.text, property: property, shape, keysAreData: isData)
      if property == nil, !object.sourced.isEmpty || auction.hasStatedFinds,
        let namesake = try finder.namesake(of: key.text, member, object),
        object.properties[namesake].hasPath || auction.isFoundByStatedName(namesake)
      {
        member.displace(by: namesake, of: object)
      }
      if onlyProperties, member.role != .property { continue }
      if property == nil, member.role == .property { converted += 1 }
      member.isCollected = key.node == key.value
      if member.isCollected, tape.next(Int(key.value)) > key.value + 1 { member.isIndirect = true }
      member.key = key.node
      member.value = key.value
      if member.role == .other || member.role == .data {
        member.written = try arena.copy(
          member.written, padding: max(0, ByteBlock.size - member.written.count))
      }
      if canCollide, member.role != .omitted, member.role != .displaced {
        let (number, isNew) = try index.insert(member.written)
        if isNew {
          try firsts.append(members.count)
        } else if rules.collisions == .error {
          member.isRival = true
          try rivals.append(Rival(first: firsts[number], member: members.count))
        } else {
          let cause = Failure(complaint: .collision, node: member.key, subject: members[firsts[number]].key)
          if rules.collisions == .last { swap(&member, &members[firsts[number]]) }
          try draft.note(.duplicate, tape.resolved(Int(member.value)), cause: cause)
          continue
        }
      }
      try members.append(member)
    }
    if !rivals.isEmpty { try moveRivalsToTheirFirsts(in: &members, from: start) }
    return converted
  }

  private mutating func moveRivalsToTheirFirsts(in members: inout Buffer<Member>, from start: Int)
    throws(Fault)
  {
    let end = members.count
    rivals.all.heapSort { ($0.first, $0.member) < ($1.first, $1.member) }
    try members.reserve(extra: end - start)
    var next = 0
    for position in start..<end where !members[position].isRival {
      members.appendUnchecked(members[position])
      while next < rivals.count, rivals[next].first == position {
        members.appendUnchecked(members[rivals[next].member])
        next += 1
      }
    }
    members.remove(from: start, to: end)
  }
}
