// {"b2":"y","a1":"p","a2":"q"} with x-collect {"a":"a{n}","b":"b{n}"} → [{"a":"p"},{"a":"q","b":"y"}]

/// Makes a list of an object's numbered keys. The list is derived on the tape, with aliases for the
/// values, and then shaped like any other.
struct SlotGatherer: ~Copyable {
  /// A numbered key's place in the list.
  struct Filling: BitwiseCopyable {
    /// Without leading zeros.
    var number: Bytes
    var field: Int
    var key: UInt32
    var value: UInt32

    func precedes(_ other: Filling) -> Bool {
      if number.count != other.number.count { return number.count < other.number.count }
      return number == other.number ? (field, key) < (other.field, other.key) : number.precedes(other.number)
    }
  }

  private var fillings = Buffer<Filling>()
  private var numbers = Arena()
  private var writer = TapeWriter()

  mutating func removeAll(keepingAtMost limit: Int) {
    fillings.removeAll(keepingAtMost: limit)
    writer.removeAll(keepingAtMost: limit)
    numbers.removeAll()
  }

  /// Consumes the numbered keys among `keys`.
  mutating func findSlots(
    _ fields: Table<CollectedField>, among keys: Table<BoundKey>, _ values: ValueRules,
    _ finder: inout MemberFinder, _ tape: borrowing Tape
  ) throws(Fault) {
    fillings.removeAll()
    numbers.removeAll()
    for (index, key) in keys.enumerated() where key.property < 0 && !key.isCollected {
      guard let (field, digits) = try finder.slot(for: key.text, among: fields) else { continue }
      keys[index].isCollected = true
      let value = tape.resolved(Int(key.value))
      if tape.kind(value) == .null { continue }
      if tape.kind(value) == .string, try values.isBlank(finder.cleaner.decode(tape.string(value))) {
        continue
      }
      try fillings.append(
        Filling(number: numbers.copy(digits), field: field, key: key.node, value: key.value))
    }
    fillings.all.heapSort { $0.precedes($1) }
  }

  /// `tag1` and `tag01` want the same place. Returns the failure if that is an error.
  mutating func mergeCollidingSlots(_ collisions: Rules.Conflict, _ tape: inout Tape, _ draft: inout Draft)
    throws(Fault) -> Failure?
  {
    var kept = 0
    for var filling in fillings.all {
      guard kept > 0, fillings[kept - 1].field == filling.field, fillings[kept - 1].number == filling.number
      else {
        fillings[kept] = filling
        kept += 1
        continue
      }
      let earlier = fillings[kept - 1]
      let failure = Failure(complaint: .collision, node: filling.key, subject: earlier.key)
      if collisions == .error, try !areEqual(Int(earlier.value), Int(filling.value), &tape) { return failure }
      if collisions == .last { swap(&filling, &fillings[kept - 1]) }
      try draft.note(.duplicate, Int(filling.value), cause: failure)
    }
    fillings.count = kept
    return nil
  }

  /// Whether two values are written alike. The tape is charged with the work.
  mutating func areEqual(_ one: Int, _ other: Int, _ tape: inout Tape) throws(Fault) -> Bool {
    defer { tape.work &+= writer.comparedCount / 8 }
    return try writer.areEqual(one, other, of: tape)
  }

  func deriveList(_ fields: Table<CollectedField>, from node: Int, _ tape: inout Tape) throws(Fault) -> Int {
    let list = try tape.derive(.array, from: node)
    var next = 0
    while next < fillings.count {
      let number = fillings[next].number
      let origin = Int(fillings[next].value)
      let slot = fields[0].name == nil ? nil : try tape.derive(.object, from: origin)
      for (index, field) in fields.enumerated() {
        let isFilled =
          next < fillings.count && fillings[next].field == index && fillings[next].number == number
        guard isFilled || field.key == nil else { continue }
        if let name = field.name { try tape.derive(string: name, from: origin) }
        if isFilled {
          try tape.derive(aliasOf: Int(fillings[next].value))
          next += 1
        } else {
          try tape.derive(.number, number, from: origin)
        }
      }
      if let slot { tape.closeDerived(slot) }
    }
    tape.closeDerived(list)
    return list
  }
}
