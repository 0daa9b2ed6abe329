// {"b2":"y","a1":"p","a2":"q"} with x-collect {"a":"a{n}","b":"b{n}"} → [{"a":"p"},{"a":"q","b":"y"}]
// The list is derived on the tape, with aliases for the values, and then shaped like any other.

/// A numbered key's place in the list.
struct SlotMember: BitwiseCopyable {
  /// Without leading zeros.
  var number: Bytes
  var field: Int
  var key: Int

  func precedes(_ other: SlotMember) -> Bool {
    if number.count != other.number.count { return number.count < other.number.count }
    return number == other.number ? (field, key) < (other.field, other.key) : number.precedes(other.number)
  }
}

extension Shaper {
  /// Consumes the collector's numbered keys among the first `count`, and adds one key for their list.
  /// False if two of them collide.
  mutating func collect(
    _ collector: Collector, from node: Int, _ object: UnsafeMutablePointer<ObjectShape>, among count: Int
  ) throws(Fault) -> Bool {
    if binder.keys.all.contains(where: { $0.property == collector.property }) { return true }
    let property = object.pointee.properties[collector.property]
    try findSlots(collector.fields, among: count, property.shape.pointee.values)
    guard try mergeCollidingSlots() else { return false }

    let (slots, list) = (binder.slots.all, try tape.derive(.array, from: node))
    var next = 0
    while next < slots.count {
      let (number, origin) = (slots[next].number, Int(binder.keys[slots[next].key].value))
      let slot = collector.fields[0].name == nil ? nil : try tape.derive(.object, from: origin)
      for (index, field) in collector.fields.enumerated() {
        let isFilled = next < slots.count && slots[next].field == index && slots[next].number == number
        guard isFilled || field.key == nil else { continue }
        try spend(4, at: origin)
        if let name = field.name { try tape.derive(string: name, from: origin) }
        if isFilled {
          try tape.derive(aliasOf: tape.resolved(Int(binder.keys[slots[next].key].value)))
          next += 1
        } else {
          try tape.derive(.number, number, from: origin)
        }
      }
      if let slot { tape.closeDerived(slot) }
    }
    tape.closeDerived(list)
    try binder.keys.append(
      BoundKey(
        text: property.name, node: UInt32(list), value: UInt32(list), property: Int32(collector.property)))
    return true
  }

  private mutating func findSlots(_ fields: Table<CollectedField>, among count: Int, _ values: ValueRules)
    throws(Fault)
  {
    binder.slots.removeAll()
    for index in 0..<count where binder.keys[index].property < 0 && !binder.keys[index].isCollected {
      let key = binder.keys[index]
      let text = rules.pointee.keys == .keep ? key.text : try cleaner.alikeForm(of: key.text)
      for field in fields.indices {
        guard var digits = fields[field].key?.digits(in: text) else { continue }
        binder.keys[index].isCollected = true
        while digits.count > 1, digits[0] == ascii("0") { digits = digits.from(1) }
        if try !isBlank(tape.resolved(Int(key.value)), values) {
          try binder.slots.append(SlotMember(number: binder.arena.copy(digits), field: field, key: index))
        }
        break
      }
    }
    binder.slots.all.heapSort { $0.precedes($1) }
  }

  private mutating func isBlank(_ node: Int, _ values: ValueRules) throws(Fault) -> Bool {
    guard tape.kind(node) == .string else { return tape.kind(node) == .null }
    return values.tidied(try cleaner.decode(tape.string(node)))?.trimmed.isEmpty ?? true
  }

  /// `tag1` and `tag01` want the same place. False if that is an error.
  private mutating func mergeCollidingSlots() throws(Fault) -> Bool {
    var kept = 0
    for var slot in binder.slots.all {
      guard kept > 0, binder.slots[kept - 1].field == slot.field, binder.slots[kept - 1].number == slot.number
      else {
        binder.slots[kept] = slot
        kept += 1
        continue
      }
      let (earlier, later) = (binder.keys[binder.slots[kept - 1].key], binder.keys[slot.key])
      failure = Failure(complaint: .collision, node: later.node, subject: earlier.node)
      if rules.pointee.collisions == .last { swap(&slot, &binder.slots[kept - 1]) }
      if rules.pointee.collisions == .error {
        fingerprints.removeAll()
        try writer.write(Int(earlier.value), of: tape, as: .compact, to: &fingerprints)
        let middle = fingerprints.count
        try writer.write(Int(later.value), of: tape, as: .compact, to: &fingerprints)
        try spend(fingerprints.count / 8, at: Int(later.node))
        guard fingerprints.bytes.upTo(middle) == fingerprints.bytes.from(middle) else { return false }
      }
      try events.append(Event(.duplicate, Int(binder.keys[slot.key].value), cause: failure))
    }
    binder.slots.count = kept
    return true
  }
}
