/// Settles which property each of an object's keys serves. Each property, in the schema's order, takes the
/// best-ranked keys that are still free. Its own name is kept for it, unless a stated name finds it.
struct KeyAuction: ~Copyable {
  /// A property's claim to one of the keys.
  struct Bid: BitwiseCopyable {
    var property: Int32
    var rank: Int32
    var key: Int
  }

  private var bids = Buffer<Bid>()
  /// The properties that a stated name found, in rising order.
  private var statedFinds = Buffer<Int>()

  mutating func removeAll(keepingAtMost limit: Int) {
    bids.removeAll(keepingAtMost: limit)
    statedFinds.removeAll(keepingAtMost: limit)
  }

  var hasStatedFinds: Bool { !statedFinds.isEmpty }

  func isFoundByStatedName(_ property: Int) -> Bool { statedFinds.all.index(of: property) { $0 } != nil }

  /// Sets each key's `property`. Those in `byPath` have their values already, and take no key.
  mutating func award(
    _ keys: Table<BoundKey>, among object: Ref<ObjectShape>,
    besides byPath: Table<PathBinder.Find>, _ finder: inout MemberFinder
  ) throws(Fault) {
    statedFinds.removeAll()
    if object.properties.isEmpty { return }
    try gatherBids(for: keys, among: object, besides: byPath, &finder)
    // At first any property may take any key, so that two properties can swap their names.
    repeat {
      statedFinds.removeAll()
      for index in keys.indices { keys[index].property = -1 }
      var winner = Bid(property: -1, rank: 0, key: 0)
      for bid in bids.all
      where keys[bid.key].property < 0 && (!keys[bid.key].isReserved || keys[bid.key].owner == bid.property) {
        if bid.property != winner.property {
          winner = bid
          let property = Int(bid.property)
          if bid.rank < object.properties[property].ownRank { try statedFinds.append(property) }
        }
        if bid.rank == winner.rank { keys[bid.key].property = bid.property }
      }
    } while reserveOwnNames(among: keys)
  }

  private mutating func gatherBids(
    for keys: Table<BoundKey>, among object: Ref<ObjectShape>,
    besides byPath: Table<PathBinder.Find>, _ finder: inout MemberFinder
  ) throws(Fault) {
    bids.removeAll()
    for (position, key) in keys.enumerated() {
      if let own = object.names.find(key.text), !object.properties[own].hasPath {
        let rank = object.properties[own].ownRank
        try bids.append(Bid(property: Int32(own), rank: Int32(rank), key: position))
        if rank == 0 { continue }
        keys[position].owner = Int32(own)
      }
      var (exact, alike) = try finder.claims(on: key.text, object)
      while let claim = (exact ?? alike)?.pointee {
        if exact == nil { alike = claim.next } else { exact = claim.next }
        guard byPath.index(of: claim.property, by: { $0.property }) == nil else { continue }
        try bids.append(Bid(property: Int32(claim.property), rank: Int32(claim.rank), key: position))
      }
    }
    bids.all.heapSort { ($0.property, $0.rank) < ($1.property, $1.rank) }
  }

  /// Reserves a key for the property whose name it is, if another property took it and the first found no
  /// stated name instead. False if there was no such key.
  private func reserveOwnNames(among keys: Table<BoundKey>) -> Bool {
    var hasReserved = false
    for (index, key) in keys.enumerated()
    where key.owner >= 0 && key.property >= 0 && key.property != key.owner
      && !isFoundByStatedName(Int(key.owner))
    {
      keys[index].isReserved = true
      hasReserved = true
    }
    return hasReserved
  }
}
