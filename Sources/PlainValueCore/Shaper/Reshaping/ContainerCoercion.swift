// What `coerce` makes of an array or object that the shape does not want, and of a scalar where it
// wants one.
extension Shaper {
  /// Enters the JSON that a string holds, or an array around the scalar. Nil if neither will do.
  @inline(never) mutating func coerce(
    toContainer scalar: Scalar, _ node: Int, _ shape: Shape.Reference, _ setting: Setting
  ) throws(Fault) -> Outcome? {
    let wanted = shape.pointee.wanted
    // The text may lie among the tape's derived text, which is about to grow.
    let text = try reshaper.keep(scalar.spelling)
    if scalar.kind == .string,
      let container = try tape.derive(jsonIn: text, ofTypes: wanted, rules.pointee.grammar, from: node)
    {
      try draft.note(blemish: .coerced, node)
      return try enterContainer(container, shape, setting)
    }
    guard wanted.contains(.array), !setting.contains(.wrapped) else { return nil }
    guard scalar.isOriginal else {
      let changed =
        scalar.kind == .string
        ? try tape.derive(string: text, from: node) : try tape.derive(scalar.kind, text, from: node)
      return try enterWrapper(around: changed, shape, setting)
    }
    // The element will be read again, and say again what it has to.
    if tape.nodes[node].traits.contains(.damaged) { draft.events.count -= 1 }
    return try enterWrapper(around: node, shape, setting)
  }

  /// Nil if nothing in the table of coercions applies.
  @inline(never) mutating func coerce(container node: Int, _ shape: Shape.Reference, _ setting: Setting)
    throws(Fault) -> Outcome?
  {
    let wanted = shape.pointee.wanted
    if tape.kind(node) == .array, tape.next(node) == node + 1, wanted.contains(.object) {
      try draft.note(blemish: .coerced, node)
      return try enterObject(tape.derive(.object, from: node), shape, setting)
    }
    if wanted.contains(.array), !setting.contains(.wrapped) {
      return try coerce(toList: node, shape, setting)
    }
    guard !setting.contains(.extracted), wanted.overlaps(Types.scalars.subtracting(.null)) else { return nil }
    var scalar = tape.loneScalar(in: node)
    if let kind = shape.pointee.dateKind {
      reshaper.date.removeAll()
      let outcome = try tape.convert(
        structure: node, as: kind, shape.pointee.values.dates, to: &reshaper.date)
      guard outcome.isSuccess || outcome == .notADate else {
        return fail(.date, node, shape, detail: Int(outcome.rawValue))
      }
      if outcome.isSuccess { scalar = try tape.derive(string: reshaper.date.bytes, from: node) }
    }
    guard let scalar else { return nil }
    let (start, blemishes) = (draft.mark, draft.blemishes)
    try draft.note(blemish: .coerced, node)
    draft.blemishes.secondaryReadings &+= 1
    let outcome = try enterScalar(scalar, shape, setting.union([.extracted, .wrapped]))
    guard outcome == .failed else { return outcome }
    draft.undo(to: start)
    draft.blemishes = blemishes
    return nil
  }

  /// An object is one row, unless it is a list that PHP or Firebase wrote with its indices as keys.
  private mutating func coerce(toList object: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault)
    -> Outcome
  {
    var isInOrder = true
    for (position, key) in tape.children(object).enumerated() {
      let text = try scalars.cleaner.decode(tape.string(key))
      guard !text.isEmpty, text.allSatisfy({ $0.isDigit }) else {
        return try enterWrapper(around: object, shape, setting)
      }
      if Pointer.index(text) != position { isInOrder = false }
      binder.work &+= 1 &+ text.count / 8
    }
    let element = shape.pointee.element(at: 0)
    if try binder.paths.takesAKey(of: object, element, asData: true, &binder.careful.finder, &tape) {
      return try enterWrapper(around: object, shape, setting)
    }
    guard isInOrder else { return fail(.numberedRows, object, shape) }
    try draft.note(blemish: .coerced, object)
    guard let list = try convert(object, by: .rows(nil), shape) else { return .failed }
    return try enterArray(list, shape, setting)
  }
}
