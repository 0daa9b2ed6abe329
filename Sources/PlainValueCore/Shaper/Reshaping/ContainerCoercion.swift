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
    guard !setting.contains(.extracted), let scalar = try scalar(standingFor: node, shape) else { return nil }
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
    let element = shape.pointee.prefixItems.first ?? shape.pointee.items.unsafelyUnwrapped
    if try binder.paths.takesAKey(of: object, element, asData: true, &binder.careful.finder, &tape) {
      return try enterWrapper(around: object, shape, setting)
    }
    guard isInOrder else { return fail(.numberedRows, object, shape) }
    try draft.note(blemish: .coerced, object)
    guard let list = try convert(object, by: .rows(nil), shape) else { return .failed }
    return try enterArray(list, shape, setting)
  }

  /// The date that a structure spells, or the scalar that an array holds alone.
  private mutating func scalar(standingFor node: Int, _ shape: Shape.Reference) throws(Fault) -> Int? {
    if let kind = shape.pointee.dateKind,
      let date = try reshaper.date(spelledBy: node, as: kind, shape.pointee.values.dates, tape)
    {
      return try tape.derive(string: date, from: node)
    }
    guard tape.kind(node) == .array, tape.next(node) > node + 1, tape.next(node + 1) == tape.next(node),
      shape.pointee.wanted.overlaps(Types.scalars.subtracting(.null))
    else { return nil }
    let element = tape.resolved(node + 1)
    return tape.isContainer(element) || Types(tape.kind(element)) == .null ? nil : element
  }
}
