// What `coerce` makes of an array or object that the shape does not want, and of a scalar where it
// wants one.
extension Shaper {
  /// Enters the JSON that a string holds, or an array around the scalar. Nil if neither will do.
  @inline(never) mutating func coerce(
    toContainer scalar: Scalar, _ node: Int, _ shape: Shape.Reference, _ setting: Setting
  ) throws(Fault) -> Outcome? {
    let wanted = shape.wanted
    // The text may lie among the tape's derived text, which is about to grow.
    let text = try reshaper.keep(scalar.spelling)
    if scalar.kind == .string {
      let string = Coercion.ContainerText(text)
      if let container = try container(in: string, node, ofTypes: wanted) {
        try draft.note(blemish: .coerced, node)
        return try enterContainer(container, shape, setting)
      }
      guard string.mayBeWrapped else { return nil }
    }
    guard wanted.contains(.array), !setting.contains(.wrapped) else { return nil }
    if Coercion.isWrappedOnlyIfItFits(scalar.kind), !shape.element(at: 0).wanted.overlaps(Types(scalar.kind))
    {
      return nil
    }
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

  /// The container that a string stands for, if it has one of `types`.
  private mutating func container(in string: Coercion.ContainerText, _ node: Int, ofTypes types: Types)
    throws(Fault) -> Int?
  {
    if string.isBlank { return types.contains(.array) ? try tape.derive(.array, from: node) : nil }
    guard let kind = string.kind, types.contains(Types(kind)) else { return nil }
    var container = try tape.derive(jsonIn: string.text, rules.grammar, from: node)
    if container == nil, rules.syntax >= .json5, string.isInBrackets {
      container = try self.container(mending: string.text, node)
    }
    return try container.map { (found) throws(Fault) in try listingRepeats(within: found) }
  }

  private mutating func container(mending text: Bytes, _ node: Int) throws(Fault) -> Int? {
    tape.work &+= text.count / 2
    let leniency = Leniency(syntax: rules.syntax, grammar: rules.grammar)
    do { try Repairer.mend(text, leniency, into: &reshaper.rewrite) } catch {
      return try tape.passOver(error, in: node)
    }
    let json = reshaper.rewrite.map.written.trimmed
    guard json.first == text.first,
      let container = try tape.derive(jsonIn: json, rules.grammar, from: node)
    else { return nil }
    if reshaper.rewrite.log.mayChangeMeaning { try draft.note(.repaired, node) }
    return container
  }

  /// Enters the string that holds a value's JSON.
  @inline(never) mutating func enterJSONText(of node: Int, _ shape: Shape.Reference, _ setting: Setting)
    throws(Fault) -> Outcome
  {
    try draft.note(blemish: .coerced, node)
    for inner in node..<tape.next(node) {
      if tape.kind(inner) == .nonFinite { try draft.note(.nulled, inner) }
      if tape.nodes[inner].traits.contains(.damaged) { try draft.note(.replaced, inner) }
    }
    reshaper.text.removeAll()
    try containerChecker.writer.write(node, of: tape, as: .compact, to: &reshaper.text)
    let string = try tape.derive(string: reshaper.text.bytes, from: node)
    return try enterScalar(string, shape, setting.union([.extracted, .wrapped]))
  }

  /// What `coerce` makes of a member's value if its property refuses it. Nil unless it is a blank or a null.
  @inline(never) mutating func blank(_ node: Int, of member: Member, in owner: Shape.Reference) throws(Fault)
    -> Coercion.Blank?
  {
    guard member.mayBeBlank, Types(tape.kind(node)).overlaps([.null, .string]) else { return nil }
    var isNull = tape.kind(node) != .string
    if !isNull {
      let text = member.shape.values.tidied(try scalars.cleaner.decode(tape.string(node)))
      guard text?.trimmed.isEmpty ?? true else { return nil }
      isNull = text == nil
    }
    let property = owner.object.unsafelyUnwrapped.properties[Int(member.property)]
    return Coercion.blank(nullFits: member.shape.nullFits && !isNull, isNeeded: property.isNeeded)
  }

  /// Writes or drops a blank that has just failed. Any other value stays failed.
  @inline(never) mutating func replaceBlank(
    _ value: Int, of member: Member, in owner: Shape.Reference, from start: Draft.Mark
  ) throws(Fault) -> Outcome {
    let node = tape.resolved(value)
    guard let blank = try blank(node, of: member, in: owner) else { return .failed }
    draft.forgetBlemishes(since: start)
    draft.undo(to: start)
    stack.isFailureWhole = false
    _ = try read(node)
    try draft.note(blemish: .coerced, node)
    if blank == .missing { return .dropped }
    try draft.append(invented: "null")
    return .written
  }

  /// Nil if nothing in the table of coercions applies.
  @inline(never) mutating func coerce(container node: Int, _ shape: Shape.Reference, _ setting: Setting)
    throws(Fault) -> Outcome?
  {
    let wanted = shape.wanted
    if shape.takesJSONText { return try enterJSONText(of: node, shape, setting) }
    if tape.standsForEmptyObject(node), wanted.contains(.object) {
      try draft.note(blemish: .coerced, node)
      return try enterObject(tape.derive(.object, from: node), shape, setting)
    }
    if wanted.contains(.array), !setting.contains(.wrapped) {
      return try coerce(toList: node, shape, setting)
    }
    guard !setting.contains(.extracted), wanted.overlaps(Types.scalars.subtracting(.null)) else { return nil }
    var scalar = tape.loneScalar(in: node)
    if let kind = shape.dateKind {
      reshaper.text.removeAll()
      let outcome = try tape.convert(
        structure: node, as: kind, shape.values.dates, to: &reshaper.text)
      guard outcome.isSuccess || outcome == .notADate else {
        return fail(.date, node, shape, detail: Int(outcome.rawValue))
      }
      if outcome.isSuccess { scalar = try tape.derive(string: reshaper.text.bytes, from: node) }
    }
    guard let scalar else { return nil }
    let (start, blemishes) = (draft.mark, draft.blemishes)
    try draft.note(blemish: .coerced, node)
    draft.blemishes.lostParts &+= 1
    let outcome = try enterScalar(scalar, shape, setting.union([.extracted, .wrapped]))
    guard outcome == .failed else { return outcome }
    draft.undo(to: start)
    draft.blemishes = blemishes
    return nil
  }

  /// An object is one row, unless its keys are digits that no row has, or it has nothing that a row has, as an
  /// envelope does.
  private mutating func coerce(toList object: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault)
    -> Outcome
  {
    let element = shape.element(at: 0)
    var list = Coercion.ObjectAsList.values
    for (position, key) in tape.children(object).enumerated() {
      let text = try scalars.cleaner.decode(tape.string(key))
      list.add(key: text, at: position)
      if list == .element {
        if try binder.paths.missesAll(of: object, element, &binder.careful.finder, &tape) {
          return fail(.type, object, shape)
        }
        return try enterWrapper(around: object, shape, setting)
      }
      binder.work &+= 1 &+ text.count / 8
    }
    if try binder.paths.takes(.anyKeyOrData, of: object, element, &binder.careful.finder, &tape) {
      return try enterWrapper(around: object, shape, setting)
    }
    guard list == .values else { return fail(.numberedRows, object, shape) }
    try draft.note(blemish: .coerced, object)
    guard let values = try convert(object, by: .rows(nil), shape) else { return .failed }
    return try enterArray(values, shape, setting)
  }
}
