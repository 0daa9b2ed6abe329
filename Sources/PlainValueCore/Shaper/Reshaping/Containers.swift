// The steps that turn one container into another, or into a scalar. Each derives its result on the tape.
extension Shaper {
  /// `x-unwrap`: the value that an object stands for, which may be the object. Nil if it fails.
  @inline(never) mutating func unwrap(_ object: Int, by names: Table<KeyName>, _ shape: Shape.Reference)
    throws(Fault) -> Int?
  {
    for name in names {
      let eventCount = draft.events.count
      switch try reshaper.lookup.find(name, in: object, &tape, losers: &draft) {
      case .nothing: continue
      case .failed(let cause):
        failure = cause
        return nil
      case .key(let key):
        try leaveMembers(of: object, but: key, key, shape, losersFrom: eventCount)
        return tape.resolved(key + 1)
      }
    }
    return object
  }

  /// Notes the members that are left behind, unless an event from `losersFrom` on has already.
  private mutating func leaveMembers(
    of object: Int, but one: Int, _ other: Int, _ shape: Shape.Reference, losersFrom start: Int
  )
    throws(Fault)
  {
    let end = draft.events.count
    Table(rebasing: draft.events.all[start..<end]).heapSort { $0.node < $1.node }
    var loser = start
    for key in tape.children(object) where key != one && key != other {
      if loser < end, draft.events[loser].node == key + 1 {
        loser += 1
      } else {
        let reads = try binder.paths.reads.count(at: key + 1)
        let isLoss =
          shape.unknown != .drop && tape.kind(tape.resolved(key + 1)) != .null
          && reads.passing + reads.covering == 0
        try draft.note(isLoss ? .dropped : .omitted, key + 1)
      }
    }
  }

  /// The container that a conversion makes of this one. Nil if it fails.
  @inline(never) mutating func convert(_ node: Int, by conversion: Conversion, _ shape: Shape.Reference)
    throws(Fault) -> Int?
  {
    let container =
      switch conversion {
      case .pairs(let key, let value): try object(ofPairsIn: node, key, value, shape)
      case .columns(let names): try object(ofColumnsIn: node, names, shape)
      case .rows(let name): try list(ofRowsIn: node, keyedAs: name, shape)
      case .headedTable: try list(ofHeadedRowsIn: node, shape)
      case .parallelArrays: try list(ofParallelArraysIn: node, shape)
      }
    guard let container, container != node else { return container }
    return try listingRepeats(within: container)
  }

  /// Refuses one item of a container that is being converted. True if `lossy` drops it instead.
  mutating func drops(misshapen item: Int, _ shape: Shape.Reference) throws(Fault) -> Bool {
    _ = fail(.misshapen, item, shape)
    if shape.isLossy { try draft.note(blemish: .dropped, item, cause: failure) }
    return shape.isLossy
  }

  private mutating func object(
    ofPairsIn list: Int, _ keyName: KeyName, _ valueName: KeyName, _ shape: Shape.Reference
  )
    throws(Fault) -> Int?
  {
    let object = try tape.derive(.object, from: list)
    var children = tape.walk(list)
    while let element = children.next(in: tape) {
      let pair = tape.resolved(element)
      let start = draft.mark
      var found = (key: MemberLookup.Found.nothing, value: MemberLookup.Found.nothing)
      if tape.kind(pair) == .object {
        found.key = try reshaper.lookup.find(keyName, in: pair, &tape, losers: &draft)
        found.value = try reshaper.lookup.find(valueName, in: pair, &tape, losers: &draft)
      }
      switch found {
      case (.failed(let cause), _), (_, .failed(let cause)):
        failure = cause
        return nil
      case (.key(let key), .key(let value))
      where key != value && tape.kind(tape.resolved(key + 1)) == .string:
        try leaveMembers(of: pair, but: key, value, shape, losersFrom: start.events)
        try tape.derive(copyOf: tape.resolved(key + 1), from: tape.resolved(key + 1))
        try tape.derive(aliasOf: value + 1)
      default:
        draft.undo(to: start)
        guard try drops(misshapen: pair, shape) else { return nil }
      }
    }
    tape.closeDerived(object)
    return object
  }

  private mutating func object(ofColumnsIn row: Int, _ names: Table<Bytes?>, _ shape: Shape.Reference)
    throws(Fault) -> Int?
  {
    let object = try tape.derive(.object, from: row)
    var children = tape.walk(row)
    for name in names {
      guard let value = children.next(in: tape) else { break }
      guard let name else { continue }
      try tape.derive(string: name, from: value)
      try tape.derive(aliasOf: value)
    }
    guard children.next(in: tape) == nil else {
      _ = fail(.misshapen, row, shape)
      return nil
    }
    tape.closeDerived(object)
    return object
  }

  private mutating func list(ofRowsIn object: Int, keyedAs name: Bytes?, _ shape: Shape.Reference)
    throws(Fault)
    -> Int?
  {
    binder.work &+= tape.children(object).count
    if let cause = try binder.careful.gatherKeys(of: object, tape, &draft) {
      failure = cause
      return nil
    }
    let list = try tape.derive(.array, from: object)
    for key in binder.careful.distinctKeys {
      let row = tape.resolved(Int(key.value))
      guard let name else {
        try tape.derive(aliasOf: row)
        continue
      }
      guard tape.kind(row) == .object else {
        guard try drops(misshapen: row, shape) else { return nil }
        continue
      }
      let keyed = try tape.derive(.object, from: row)
      try tape.derive(string: name, from: Int(key.node))
      try tape.derive(string: key.text, from: Int(key.node))
      var children = tape.walk(row)
      while let member = children.next(in: tape) {
        try tape.derive(copyOf: member, from: member)
        try tape.derive(aliasOf: member + 1)
      }
      tape.closeDerived(keyed)
    }
    tape.closeDerived(list)
    return list
  }
}
