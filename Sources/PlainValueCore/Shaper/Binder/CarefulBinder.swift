/// One of an object's distinct keys.
struct BoundKey: BitwiseCopyable {
  var text: Bytes
  var node: UInt32
  var value: UInt32
  var property: Int32 = -1
  var isCollected = false
}

/// Binds an object whose keys have to be seen together: they repeat, collide, compete for a property,
/// or are numbered.
struct CarefulBinder: ~Copyable {
  /// A property's wish for one of the keys.
  struct Bid: BitwiseCopyable {
    var property: Int32
    var rank: Int32
    var key: Int
  }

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
  private var bids = Buffer<Bid>()
  private var rivals = Buffer<Rival>()
  private var gatherer = SlotGatherer()

  init(rules: UnsafePointer<Rules>, hashKey: HashKey) {
    finder = MemberFinder(rules: rules)
    index = TextIndex(key: hashKey)
  }

  private var rules: UnsafePointer<Rules> { finder.rules }

  mutating func removeAll(keepingAtMost limit: Int) {
    finder.removeAll(keepingAtMost: limit)
    keys.removeAll(keepingAtMost: limit)
    index.removeAll(keepingAtMost: limit)
    firsts.removeAll(keepingAtMost: limit)
    bids.removeAll(keepingAtMost: limit)
    rivals.removeAll(keepingAtMost: limit)
    gatherer.removeAll(keepingAtMost: limit)
    if arena.size > limit { arena = Arena() }
  }

  @inline(never) mutating func bind(
    _ node: Int, _ shape: Shape.Reference, keysAreData: Bool, onlyProperties: Bool,
    into members: inout Buffer<Member>,
    _ tape: inout Tape, _ draft: inout Draft
  ) throws(Fault) -> Binder.Result {
    let object = shape.pointee.object.unsafelyUnwrapped
    let start = draft.mark
    if let failure = try gatherKeys(of: node, tape, &draft) { return .failed(failure) }
    if onlyProperties { draft.undo(to: start) }
    if !object.pointee.properties.isEmpty { try awardKeys(object) }
    let inputCount = keys.count
    for collector in object.pointee.collectors {
      if keys.all.contains(where: { $0.property == collector.property }) { continue }
      let property = object.pointee.properties[collector.property]
      let inputKeys = Table(rebasing: keys.all[..<inputCount])
      try gatherer.findSlots(collector.fields, among: inputKeys, property.shape.pointee.values, &finder, tape)
      if let failure = try gatherer.mergeCollidingSlots(rules.pointee.collisions, &tape, &draft) {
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
      let failure = Failure(complaint: .duplicate, node: UInt32(key))
      if rules.pointee.duplicates == .error { return failure }
      var loser = UInt32(key + 1)
      if rules.pointee.duplicates == .last { swap(&loser, &keys[number].value) }
      try draft.note(.duplicate, Int(loser), cause: failure)
    }
    return nil
  }

  /// Lets each property, in the schema's order, take the best-ranked keys that are still free.
  private mutating func awardKeys(_ object: UnsafeMutablePointer<ObjectShape>) throws(Fault) {
    bids.removeAll()
    for (position, key) in keys.all.enumerated() {
      if let own = object.pointee.names.find(key.text) {
        try bids.append(Bid(property: Int32(own), rank: 0, key: position))
        continue
      }
      var (claim, alike) = try finder.claims(on: key.text, object)
      while let current = claim ?? alike {
        try bids.append(
          Bid(property: Int32(current.pointee.property), rank: Int32(current.pointee.rank), key: position))
        if claim == nil { alike = current.pointee.next } else { claim = current.pointee.next }
      }
    }
    bids.all.heapSort { ($0.property, $0.rank) < ($1.property, $1.rank) }
    var winner = Bid(property: -1, rank: 0, key: 0)
    for bid in bids.all where keys[bid.key].property < 0 {
      if bid.property != winner.property { winner = bid }
      if bid.rank == winner.rank { keys[bid.key].property = bid.property }
    }
  }

  /// Makes a member of each key that is left, settling collisions. Returns how many keys found a property
  /// only by being converted.
  private mutating func appendMembers(
    _ shape: Shape.Reference, keysAreData: Bool, onlyProperties: Bool, to members: inout Buffer<Member>,
    _ tape: borrowing Tape,
    _ draft: inout Draft
  ) throws(Fault) -> Int {
    let start = members.count
    var converted = 0
    // Only conversion can bring two distinct keys together, and only one property can have two.
    let canCollide = rules.pointee.keys != .keep
    index.removeAll()
    firsts.removeAll()
    rivals.removeAll()
    for key in keys.all where !key.isCollected {
      let property = key.property < 0 ? nil : Int(key.property)
      let isData = keysAreData || tape.nodes[Int(key.node)].traits.contains(.dataKey)
      var member = try finder.member(for: key.text, property: property, shape, keysAreData: isData)
      if onlyProperties, member.role != .property { continue }
      if property == nil, member.role == .property { converted += 1 }
      member.isCollected = key.node == key.value
      member.key = key.node
      member.value = key.value
      if member.role != .property, member.role != .omitted {
        member.written = try arena.copy(
          member.written, padding: max(0, ByteBlock.size - member.written.count))
      }
      if canCollide, member.role != .omitted {
        let (number, isNew) = try index.insert(member.written)
        if isNew {
          try firsts.append(members.count)
        } else if rules.pointee.collisions == .error {
          member.isRival = true
          try rivals.append(Rival(first: firsts[number], member: members.count))
        } else {
          let cause = Failure(complaint: .collision, node: member.key, subject: members[firsts[number]].key)
          if rules.pointee.collisions == .last { swap(&member, &members[firsts[number]]) }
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
