// `x-collect` in one pass: a numbered key's value is put by as it is met, and the lists are written when
// the object ends, which is where they belong.

/// Where a numbered key's value goes. Places compare in the order in which they are written.
struct NumberedPlace: BitwiseCopyable, Equatable {
  let order: UInt64

  /// Nil if the parts are too large for one word.
  init?(collector: Int, digits: Bytes, field: Int) {
    guard collector < 1 << 16, field < 1 << 16, digits.count <= 9 else { return nil }
    let number = digits.reduce(UInt64(0)) { $0 * 10 + UInt64($1 - ascii("0")) }
    order = UInt64(collector) << 48 | number << 16 | UInt64(field)
  }

  @inline(__always) var collector: Int { Int(truncatingIfNeeded: order >> 48) }
  @inline(__always) var number: Int { Int(UInt32(truncatingIfNeeded: order >> 16)) }
  @inline(__always) var field: Int { Int(UInt16(truncatingIfNeeded: order)) }
  @inline(__always) func isInSlot(of other: NumberedPlace) -> Bool { order >> 16 == other.order >> 16 }
}

/// A numbered key's value, and the depth of its object.
struct Filling: BitwiseCopyable {
  var place: NumberedPlace
  var value: Token
  var depth: Int
}

extension OnePass {
  /// Sees whether a key is numbered. False if it is, or stands for, a list that only the shaper can settle.
  @inline(never) mutating func number(
    _ meaning: inout KeyBook.Meaning, _ token: StringToken, _ object: Ref<ObjectShape>
  ) throws(Fault) -> Bool {
    let collectors = object.collectors
    if meaning.member.role == .property,
      collectors.contains(where: { $0.property == meaning.member.property })
    {
      return false
    }
    let key = try scalars.cleaner.decode(token)
    if try keys.finder.property(for: key, object) != nil { return true }
    for (index, collector) in collectors.enumerated() {
      guard let slot = try keys.finder.slot(for: key, among: collector.fields) else {
        continue
      }
      guard let place = NumberedPlace(collector: index, digits: slot.digits, field: slot.field) else {
        return false
      }
      // Keys with one place are written alike, so that the cache sees them collide. No real key starts so.
      flat.text.removeAll()
      try flat.text.append(integer: place.order)
      try flat.text.reserve(extra: 2 * ByteBlock.size)
      meaning.member.written = flat.text.bytes
      meaning.member.watch = -1
      meaning.place = place
      break
    }
    return true
  }

  @inline(__always) mutating func gather(_ value: Token, at place: NumberedPlace, in level: Level.Reference)
    throws(Fault)
  {
    if value.kind == .null || (value.kind == .string && value.text.count == 2) { return }
    if value.isLossy { throw abandon(level) }
    try flat.fillings.append(
      Filling(place: place, value: value, depth: level.depth))
  }

  /// Writes the collected properties of the object that is ending. False if they need the shaper.
  @inline(never) mutating func writeLists(of level: Level.Reference) throws(Fault) -> Bool {
    let object = level.members
    guard allowsFlat(depth: 2, in: level), object.propertyNames == nil else { return false }
    let end = flat.fillings.count
    flat.forgetFillings(from: level.depth)
    var (rest, count) = (Table(start: flat.fillings.end, count: end - flat.fillings.count), 0)
    for filling in rest {
      let list = object.properties[object.collectors[filling.place.collector].property].shape
      if filling.value.kind == .string, try list.values.isBlank(scalars.cleaner.decode(filling.value.string))
      {
        continue
      }
      rest[count] = filling
      count &+= 1
    }
    rest = Table(rebasing: rest[..<count])
    rest.sortFew { $0.place.order < $1.place.order }
    for (index, collector) in object.collectors.enumerated() {
      let property = object.properties[collector.property]
      let own = Table(rebasing: rest.prefix { $0.place.collector == index })
      guard let shape = property.shape.route.array,
        try !scalars.cleaner.isEpoch(property.name, rules.epochKeys)
      else { return false }
      try output.append(padded: property.written)
      guard try writeList(of: own, collector.fields, as: shape, in: level) else { return false }
      try output.append(ascii(","))
      level.countWritten()
      if (0..<Route.watchBitCount).contains(Int(property.watch)) {
        level.find(1 << property.watch)
      }
      rest = Table(rebasing: rest[own.count...])
    }
    return true
  }

  private mutating func writeList(
    of fillings: Table<Filling>, _ fields: Table<CollectedField>, as shape: Shape.Reference,
    in owner: Level.Reference
  ) throws(Fault) -> Bool {
    let (start, depth) = (output.count, owner.depth &+ 1)
    var contents = opening(.array, as: shape, depth: depth)
    try output.append(ascii("["))
    var next = 0
    while next < fillings.count {
      let element = shape.element(at: Int(truncatingIfNeeded: contents.written))
      if fields[0].name == nil {
        let outcome = try append(fillings[next].value, as: element, isEpoch: false)
        next += 1
        if outcome == .dropped { continue }
        guard outcome == .written else { return false }
      } else {
        guard try writeSlot(at: &next, in: fillings, fields, as: element, in: owner) else { return false }
      }
      try output.append(ascii(","))
      contents.written &+= 1
    }
    if contents.missing != 0 {
      var list = Level(contents, depth: depth, under: owner.key, outputStart: start)
      let passes = try withUnsafeMutablePointer(to: &list) { (list) throws(Fault) in
        try passesChecks(Ref(list), spelledAs: Bytes(owner.position, count: 1))
      }
      guard passes else { return false }
    }
    try output.closeContainer(ascii("]"))
    return true
  }

  /// Writes the object of the fillings that share the next one's number, and passes them.
  @inline(__always) private mutating func writeSlot(
    at next: inout Int, in fillings: Table<Filling>, _ fields: Table<CollectedField>,
    as element: Shape.Reference, in owner: Level.Reference
  ) throws(Fault) -> Bool {
    guard let shape = element.route.object else { return false }
    let first = fillings[next]
    return try writeFlatObject(as: shape, from: first.value.text, in: owner) { (state, level) throws(Fault) in
      for index in fields.indices {
        let isFilled =
          next < fillings.count && fillings[next].place.isInSlot(of: first.place)
          && fillings[next].place.field == index
        guard isFilled || fields[index].key == nil else { continue }
        guard
          let entry = try state.entry(
            named: fields[index].name.unsafelyUnwrapped, at: index, of: fields.baseAddress, in: level),
          try state.add(
            isFilled ? fillings[next].value : state.token(for: first.place.number), under: entry, to: level)
        else { return false }
        if isFilled { next += 1 }
      }
      return true
    }
  }

  /// It lasts until the next call, and can be read as a whole block.
  private mutating func token(for number: Int) throws(Fault) -> Token {
    flat.text.removeAll()
    try flat.text.append(integer: number)
    try flat.text.reserve(extra: ByteBlock.size)
    var token = Token(.number, flat.text.bytes)
    token.isIntegerLiteral = true
    return token
  }
}
