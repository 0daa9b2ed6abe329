//                     file   blob   queue
//   "type": "blob"     ✗             ✗      its constant is another
//   "path": "a/b"                    ✗      it has no such member
//   }                  ✗                    it lacks a required one

/// Rules out the leaves of a union that an object must fail, by one look at its own members.
struct Sieve: ~Copyable {
  /// What a member says of each leaf.
  struct Clue: BitwiseCopyable {
    var refusing: Choice.Mask = 0
    /// Those that require it, and those that list the values that it may have.
    var needing: Choice.Mask = 0
    var listing: Choice.Mask = 0
  }

  /// By key and kind of value; or by the text of a whole member, whose value is listed. A scalar
  /// that passed after several tries is kept too.
  fileprivate var clues: KeyCache<Clue>
  /// By leaf, how many of its required members the object has.
  fileprivate var found = Buffer<Int>()

  init(hashKey: HashKey) { clues = KeyCache(hashKey: hashKey) }
}

extension OnePass {
  /// Those of the leaves that the object at the cursor may pass. A key that repeats can make this wrong, but then
  /// the object goes to the shaper anyway.
  @inline(never) mutating func sift(
    _ leaves: Choice.Mask, of union: Shape.Reference, forObjectAt start: Cursor
  )
    throws(Fault) -> Choice.Mask
  {
    // Of two keys that collide, the one that fails could lose.
    guard rules.collisions == .error || rules.keys == .keep, !followsDataPaths else { return leaves }
    if sieve.clues.isFull { sieve.clues.removeAll() }
    let (choice, grammar) = (union.choice.unsafelyUnwrapped, rules.grammar)
    sieve.found.removeAll()
    try sieve.found.append(repeating: 0, count: choice.leaves.count)
    var (cursor, alive) = (start.advanced(1), leaves)
    while try !cursor.peek(ascii("}"), grammar) {
      // The text is at fault, and each union inside would skip to that place again.
      guard let (key, value) = try cursor.takeMember(grammar) else { throw .needsTape }
      let kind = readsWrappers && value.kind == .object ? .alias : value.kind
      let clue = try clue(key.text, kind, of: union, key, value: nil)
      alive &= ~clue.refusing
      if alive & clue.listing != 0, !Types.containers.overlaps(Types(value.kind)) {
        let member = Bytes(key.text.base, count: value.text.end - key.text.base)
        alive &= ~(try self.clue(member, .nonFinite, of: union, key, value: value).refusing)
      }
      try rescue.spend(bytes: value.text.count / 8)
      if alive & (alive &- 1) == 0 { return alive }
      for leaf in Bits(alive & clue.needing) { sieve.found[leaf] &+= 1 }
      if try !cursor.take(ascii(","), grammar), cursor.byte != ascii("}") { return alive }
    }
    for leaf in Bits(alive) where sieve.found[leaf] < choice.leaves[leaf].siftedMembers?.neededCount ?? 0 {
      alive &= ~(1 &<< Choice.Mask(leaf))
    }
    return alive
  }

  /// Whether a union that changes nothing passes a scalar. False if that is hard to tell.
  @inline(never) mutating func passes(
    _ given: Scalar, spelledAs text: Bytes, oneLeafOf union: Shape.Reference
  )
    throws(Fault) -> Bool
  {
    guard let choice = union.choice, choice.changesNothing, union.conditions.isEmpty, given.kind != .null,
      given.kind != .number || given.isKnownInteger || given.type == .fraction
    else { return false }
    let label = sieve.clues.label(text, in: union.id << 4 | 15)
    if sieve.clues.entry(for: label) != nil { return true }
    var (tried, passed) = (0, 0)
    for leaf in choice.leaves
    where leaf.contested.overlaps(Types(given.kind)) && (passed == 0 || choice.isExclusive) {
      guard leaf.condition == nil, leaf.shape.union == nil else { return false }
      var scalar = given
      let ending = leaf.shape.refusal == nil ? try scalars.run(&scalar, leaf.shape, isEpoch: false) : .failed
      guard ending == .passed || ending == .failed else { return false }
      (tried, passed) = (tried &+ 1, passed &+ (ending == .passed ? 1 : 0))
    }
    if passed == 1, tried > 2, sieve.clues.hasRoom(for: text) {
      _ = try sieve.clues.insert(label, written: "", Sieve.Clue())
    }
    return passed == 1
  }

  /// `kind` is the value's; or `alias` if that is not known, and `nonFinite` if `text` is the whole member.
  @inline(__always) private mutating func clue(
    _ text: Bytes, _ kind: Kind, of union: Shape.Reference, _ key: Token, value: Token?
  ) throws(Fault) -> Sieve.Clue {
    let label = sieve.clues.label(text, in: union.id << 4 | Int(kind.rawValue))
    if let known = sieve.clues.entry(for: label) { return known.fields.meaning }
    let clue = try findClue(key, kind, value, among: union.choice.unsafelyUnwrapped.leaves)
    if sieve.clues.hasRoom(for: text) { _ = try sieve.clues.insert(label, written: "", clue) }
    return clue
  }

  @inline(never) @_optimize(size) private mutating func findClue(
    _ key: Token, _ kind: Kind, _ value: Token?, among leaves: Table<Choice.Leaf>
  ) throws(Fault) -> Sieve.Clue {
    var clue = Sieve.Clue()
    for (index, leaf) in leaves.enumerated() {
      guard let object = leaf.siftedMembers else { continue }
      let bit = 1 &<< Choice.Mask(index) as Choice.Mask
      let member = try keys.finder.member(for: key.string, leaf.shape, keysAreData: false)
      let shape = member.shape
      if member.role == .property, object.properties[Int(member.property)].isNeeded { clue.needing |= bit }
      let mayLose =
        member.role == .omitted || member.isIndirect || (member.role == .data && leaf.shape.isLossy)
      let mayBeBlank = member.mayBeBlank && (kind == .null || shape.values.nulls != nil)
      if mayLose || mayBeBlank || kind == .alias || shape.onInvalid != .error { continue }
      let isListed = shape.isListed && shape.conditions.isEmpty && !shape.takesJSONText
      if let value {
        guard isListed else { continue }
        let text = value.kind == .string ? try scalars.cleaner.decode(value.string) : value.text
        if member.mayBeBlank, value.kind == .null || text.trimmed.isEmpty { continue }
        var scalar = Scalar(original: value.kind, text, isKnownInteger: value.isIntegerLiteral)
        if try scalars.run(&scalar, shape, isEpoch: member.isEpoch) == .failed { clue.refusing |= bit }
      } else if !shape.taken.overlaps(Types(kind)), !member.mayBeBlank, !member.isEpoch {
        clue.refusing |= bit
      } else if isListed {
        clue.listing |= bit
      }
    }
    return clue
  }
}

extension Choice.Leaf {
  /// Nil unless the fate of each key can be told alone, and a member that fails is the leaf's failure.
  fileprivate var siftedMembers: Ref<ObjectShape>? {
    guard shape.route.object == shape, shape.onInvalid == .error, let object = shape.object,
      object.collectors.isEmpty, object.aliases.lists.isEmpty
    else { return nil }
    return object
  }
}

/// The places of the ones in a mask.
private struct Bits: Sequence, IteratorProtocol {
  private var rest: Choice.Mask

  @inline(__always) init(_ mask: Choice.Mask) { rest = mask }

  @inline(__always) mutating func next() -> Int? {
    defer { rest &= rest &- 1 }
    return rest == 0 ? nil : rest.trailingZeroBitCount
  }
}
