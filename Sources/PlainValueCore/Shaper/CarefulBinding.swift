/// One of an object's distinct keys.
struct BoundKey: BitwiseCopyable {
  var text: Bytes
  var node: UInt32
  var value: UInt32
  var property: Int32 = -1
  var isCollected = false
}

/// A property's wish for one of the keys.
struct Bid: BitwiseCopyable {
  var property: Int32
  var rank: Int32
  var key: Int
}

extension Shaper {
  @inline(never) mutating func bindCarefully(
    _ node: Int, _ shape: Shape.Reference, keysAreData: Bool, found: inout Int
  ) throws(Fault) -> Outcome {
    let object = shape.pointee.object.unsafelyUnwrapped
    guard try gatherKeys(of: node) else { return .failed }
    if !object.pointee.properties.isEmpty { try awardKeys(object) }
    let distinctKeys = binder.keys.count
    for collector in object.pointee.collectors {
      guard try collect(collector, from: node, object, among: distinctKeys) else { return .failed }
    }

    let first = binder.members.count
    // Only conversion can bring two distinct keys together, and only one property can have two.
    let canCollide = rules.pointee.keys != .keep && !shape.pointee.isStrict
    binder.index.removeAll()
    offsets.removeAll()
    binder.bids.removeAll()
    for (position, key) in binder.keys.all.enumerated() {
      if position < distinctKeys, key.isCollected || key.property >= 0 { found += 1 }
      if key.isCollected { continue }
      var member = try member(
        for: key.text, property: key.property < 0 ? nil : Int(key.property), shape, keysAreData: keysAreData)
      (member.key, member.value) = (key.node, key.value)
      if member.role == .other || member.role == .data {
        member.written = try binder.arena.copy(
          member.written, padding: max(0, ByteBlock.size - member.written.count))
      }
      if canCollide, member.role != .omitted {
        let (number, isNew) = try binder.index.insert(member.written)
        guard isNew else {
          try resolveCollision(of: member, with: offsets[number])
          continue
        }
        try offsets.append(binder.members.count)
      }
      try binder.members.append(member)
    }
    if !binder.bids.isEmpty { try moveRivalsToTheirFirsts(from: first) }
    return .pending
  }

  /// Fills `binder.keys`, settling repeats. False if one is an error.
  private mutating func gatherKeys(of node: Int) throws(Fault) -> Bool {
    binder.keys.removeAll()
    binder.index.removeAll()
    for key in tape.children(node) {
      let token = tape.string(key)
      workLeft -= Self.work(forKey: tape.nodes[key])
      var text = try cleaner.decode(token)
      if token.traits.contains(.encoded) || tape.isDerived(key) { text = try binder.arena.copy(text) }
      let (number, isNew) = try binder.index.insert(text)
      if isNew {
        if token.traits.contains(.damaged) { try events.append(Event(.replaced, key)) }
        try binder.keys.append(BoundKey(text: text, node: UInt32(key), value: UInt32(key + 1)))
        continue
      }
      failure = Failure(complaint: .duplicate, node: UInt32(key))
      if rules.pointee.duplicates == .error { return false }
      var loser = UInt32(key + 1)
      if rules.pointee.duplicates == .last { swap(&loser, &binder.keys[number].value) }
      try events.append(Event(.duplicate, Int(loser), cause: failure))
    }
    return true
  }

  /// Lets each property, in the schema's order, take the best-ranked keys that are still free.
  private mutating func awardKeys(_ object: UnsafeMutablePointer<ObjectShape>) throws(Fault) {
    binder.bids.removeAll()
    for (index, key) in binder.keys.all.enumerated() {
      if let own = object.pointee.names.find(key.text) {
        try binder.bids.append(Bid(property: Int32(own), rank: 0, key: index))
        continue
      }
      var (claim, alike) = try claims(on: key.text, object)
      while let current = claim ?? alike {
        try binder.bids.append(
          Bid(property: Int32(current.pointee.property), rank: Int32(current.pointee.rank), key: index))
        if claim == nil { alike = current.pointee.next } else { claim = current.pointee.next }
      }
    }
    binder.bids.all.heapSort { ($0.property, $0.rank) < ($1.property, $1.rank) }
    var winner = Bid(property: -1, rank: 0, key: 0)
    for bid in binder.bids.all where binder.keys[bid.key].property < 0 {
      if bid.property != winner.property { winner = bid }
      if bid.rank == winner.rank { binder.keys[bid.key].property = bid.property }
    }
  }

  /// Under `collisions: error` the member becomes a rival, noted in `binder.bids` with its first.
  private mutating func resolveCollision(of given: Member, with first: Int) throws(Fault) {
    var member = given
    let cause = Failure(complaint: .collision, node: member.key, subject: binder.members[first].key)
    if rules.pointee.collisions == .error {
      member.isRival = true
      try binder.bids.append(Bid(property: Int32(first), rank: 0, key: binder.members.count))
      return try binder.members.append(member)
    }
    if rules.pointee.collisions == .last { swap(&member, &binder.members[first]) }
    try events.append(Event(.duplicate, tape.resolved(Int(member.value)), cause: cause))
  }

  private mutating func moveRivalsToTheirFirsts(from first: Int) throws(Fault) {
    let (rivals, end) = (binder.bids.all, binder.members.count)
    rivals.heapSort { ($0.property, $0.key) < ($1.property, $1.key) }
    try binder.members.reserve(extra: end - first)
    var next = 0
    for index in first..<end where !binder.members[index].isRival {
      binder.members.appendUnchecked(binder.members[index])
      while next < rivals.count, rivals[next].property == index {
        binder.members.appendUnchecked(binder.members[rivals[next].key])
        next += 1
      }
    }
    binder.members.remove(from: first, to: end)
  }
}
