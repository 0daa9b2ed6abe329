extension Shaper {
  /// Changes a scalar that is not allowed into one that is, if it can. Nil if it is still a scalar.
  mutating func coerce(
    _ scalar: inout Scalar, _ node: Int, _ shape: Shape.Reference, _ setting: Setting
  ) throws(Fault) -> ScalarResult? {
    let wanted = shape.pointee.wanted
    if scalar.kind == .string, let format = shape.pointee.numberFormat, wanted.overlaps(.number),
      let number = try number(in: scalar.text, format.pointee), shape.pointee.types.contains(number.type)
    {
      scalar = number
      try note(coerced: node)
      return nil
    }
    guard shape.pointee.coerces, try !allows(scalar, shape) else { return nil }
    if let other = try coercedScalar(scalar, shape) {
      scalar = other
      try note(coerced: node)
      return nil
    }
    if scalar.kind == .string, wanted.overlaps(.containers),
      let container = try embeddedJSON(in: scalar.text, from: node, wanted: wanted)
    {
      try note(coerced: node)
      return .became(container)
    }
    guard wanted.contains(.array), !setting.contains(.wrapped) else { return nil }
    guard scalar.isOriginal else {
      coerced.removeAll()
      try coerced.append(scalar.text)
      return .needsWrapping(try tape.derive(string: coerced.bytes, from: node))
    }
    // The element will be read again, and say again what it has to.
    if tape.nodes[node].traits.contains(.damaged) { events.count -= 1 }
    return .needsWrapping(node)
  }

  /// The first scalar in the table of coercions that the shape allows.
  mutating func coercedScalar(_ scalar: Scalar, _ shape: Shape.Reference) throws(Fault) -> Scalar? {
    let wanted = shape.pointee.wanted
    if scalar.kind == .string, wanted.overlaps(.number), shape.pointee.numberFormat == nil,
      let number = try number(in: scalar.text, NumberFormat()), try allows(number, shape)
    {
      return number
    }
    if wanted.contains(.boolean), let boolean = Self.boolean(of: scalar), try allows(boolean, shape) {
      return boolean
    }
    guard wanted.contains(.string), scalar.kind != .null else { return nil }
    let string = Scalar(.string, scalar.spelling)
    if scalar.kind != .string, try allows(string, shape) { return string }
    guard scalar.kind == .string, let set = shape.pointee.valueSets.first,
      let number = set.pointee.alikeForms.find(try cleaner.alikeForm(of: scalar.text)),
      let member = set.pointee.alikeStrings[number], try allows(Scalar(.string, member), shape)
    else { return nil }
    return Scalar(.string, member)
  }

  /// Whether the scalar has an allowed type and is in every `enum` and `const`.
  @inline(__always) mutating func allows(_ scalar: Scalar, _ shape: Shape.Reference) throws(Fault)
    -> Bool
  {
    let wanted = shape.pointee.wanted
    guard wanted.isSuperset(of: Types(scalar.kind)) || wanted.contains(scalar.type) else { return false }
    for check in shape.pointee.checks {
      if case .values(let set) = check.test, try !contains(scalar, set) { return false }
    }
    return true
  }

  @inline(__always) private mutating func number(in text: Bytes, _ format: NumberFormat) throws(Fault)
    -> Scalar?
  {
    coerced.removeAll()
    return try format.appendNumber(in: text, to: &coerced) ? Scalar(number: coerced.bytes) : nil
  }

  private static func boolean(of scalar: Scalar) -> Scalar? {
    guard scalar.kind == .string || scalar.kind == .number else { return nil }
    func spells(_ word: Bytes) -> Bool { scalar.text.elementsEqual(word) { $0.lowercased == $1 } }
    if spells("1") || spells("true") || spells("yes") { return Scalar(.true) }
    return spells("0") || spells("false") || spells("no") ? Scalar(.false) : nil
  }

  /// The array or object that a string holds, if one of that kind can be used.
  private mutating func embeddedJSON(in string: Bytes, from node: Int, wanted: Types) throws(Fault) -> Int? {
    let text = string.trimmed
    guard
      text.first == ascii("{")
        ? wanted.contains(.object) : text.first == ascii("[") && wanted.contains(.array)
    else { return nil }
    try spend(text.count / 4, at: node)
    coerced.removeAll()
    try coerced.append(text)
    do { return try tape.derive(json: coerced.bytes, rules.pointee.grammar, from: node) } catch {
      // Text that only looks like JSON is just a string; but limits hold inside it too.
      if error.kind == .memory { throw error }
      if error.kind == .depth || error.kind == .work { throw fault(error.kind, at: node) }
      return nil
    }
  }
}
