// The ways out that a message suggests. A rule is suggested only where it would mend this very fault.
extension Explainer {
  /// For a value whose type is not allowed, or that is not in its `enum`.
  @inline(never) mutating func hint(for node: Int, _ shape: Shape.Reference, in tape: borrowing Tape)
    throws(Fault)
    -> Message
  {
    // The ways out are for the input's value, which is not what failed if a map has replaced it.
    guard shape.union == nil, try mappedScalar(at: node, shape, in: tape) == nil else { return "" }
    let mayCoerce = !shape.coerces && !shape.statesCoerce
    guard let scalar = try scalar(at: node, shape, in: tape) else {
      if mayCoerce, try isCoercible(container: node, shape, in: tape) { return "\(Self.coerce)" }
      return "\(hint(forContainer: node, shape, in: tape))"
    }
    guard Types(scalar.kind) != .null, try !checker.allows(scalar, shape) else { return "" }
    if mayCoerce, !shape.hasMap, try isCoercible(scalar, shape) { return "\(Self.coerce)" }
    if scalar.kind == .string, let hint = try hint(forEncoded: scalar.text, shape) { return hint }
    if scalar.kind == .string, shape.types.overlaps(.number), !shape.types.contains(.string) {
      if let hint = Self.hint(forTime: scalar.text, shape) { return hint }
      return try (shape.numberFormat?.pointee ?? NumberFormat()).hint(for: scalar.text)
    }
    let isCode =
      scalar.text.count <= 3 && (!shape.fields.valueSets.isEmpty || shape.wanted.contains(.boolean))
    return isCode && !shape.isTag ? " (if it is a code, translate it with \"x-map\")" : ""
  }

  private static var coerce: Advice {
    Advice(#" (set "coerce": true to accept it)"#, fix: #"{"coerce":true}"#)
  }

  /// Whether `coerce` would make a scalar of it that is allowed.
  private mutating func isCoercible(_ scalar: Scalar, _ shape: Shape.Reference) throws(Fault) -> Bool {
    try coercer.coerce(scalar, to: shape, &checker) != nil
  }

  private mutating func isCoercible(container node: Int, _ shape: Shape.Reference, in tape: borrowing Tape)
    throws(Fault) -> Bool
  {
    let wanted = shape.wanted
    if tape.standsForEmptyObject(node) { return wanted == .object }
    guard !wanted.overlaps(.containers) else { return false }
    if let kind = shape.dateKind {
      scratch.removeAll()
      return try tape.convert(structure: node, as: kind, shape.values.dates, to: &scratch).isSuccess
    }
    guard shape.checks.isEmpty, !shape.hasMap, let element = tape.loneScalar(in: node),
      let scalar = try scalar(at: element, shape, in: tape)
    else { return false }
    return try checker.allows(scalar, shape)
  }

  private func hint(forContainer node: Int, _ shape: Shape.Reference, in tape: borrowing Tape) -> Advice {
    let wanted = shape.wanted
    guard tape.hasItems(node), !wanted.contains(Types(tape.kind(node))), !shape.reshapes else {
      return ""
    }
    if tape.kind(node) == .array {
      guard wanted.contains(.object) else { return "" }
      return tape.kind(node + 1) == .object
        ? #" (if it lists keys and values, say so with "x-pairs")"#
        : #" (if it is a row, name its columns with "x-columns", or give its list "x-table": "header")"#
    }
    if let advice = hint(forWrapper: node, wanted, in: tape) { return advice }
    if wanted.contains(.array) {
      let listCount = tape.children(node).count { tape.kind(tape.resolved($0 + 1)) == .array }
      if listCount == 1 { return #" (if the list is inside it, say where with "root" or "x-unwrap")"# }
      if listCount == tape.children(node).count {
        return #" (if its arrays are the columns, say so with "x-table": "columns")"#
      }
      return #" (if its values are the rows, say so with "x-rows")"#
    }
    guard wanted.overlaps(Types.scalars.subtracting(.null)) else { return "" }
    return #" (if the value is inside it, say where with "x-unwrap" or "x-path")"#
  }

  /// If the object is a database's wrapper around a value of a wanted type.
  private func hint(forWrapper node: Int, _ wanted: Types, in tape: borrowing Tape) -> Advice? {
    guard rules.wrappers == .keep, tape.hasOneMember(node) else { return nil }
    let name = tape.string(node + 1).content
    if let scalar = Unwrapper.scalar(ofMongoDB: name), wanted.overlaps(scalar.types) {
      return Advice(#" (set "wrappers": "mongodb" to read the value in it)"#, fix: #"{"wrappers":"mongodb"}"#)
    }
    guard let type = Unwrapper.DynamoDBType(named: name), wanted.subtracting(.object).overlaps(type.types)
    else { return nil }
    return Advice(#" (set "wrappers": "dynamodb" to read the value in it)"#, fix: #"{"wrappers":"dynamodb"}"#)
  }

  /// For a required property that an object lacks.
  @inline(never) mutating func hint(
    forMissing index: Int, in node: Int, _ shape: Shape.Reference, _ tape: borrowing Tape
  )
    throws(Fault) -> Advice
  {
    let object = shape.object.unsafelyUnwrapped
    let property = object.properties[index]
    scratch.removeAll()
    try appendAlikeForm(of: property.name, to: &scratch)
    var hasOtherSpelling = false
    var mayHaveBeenDropped = rules.keys != .keep || !object.aliases.lists.isEmpty
    for key in tape.children(node) {
      let text = try cleaner.decode(tape.string(key))
      if text == property.name { mayHaveBeenDropped = true }
      guard object.names.find(text) == nil else { continue }
      if try cleaner.alikeForm(of: text) == scratch.bytes { hasOtherSpelling = true }
    }
    if mayHaveBeenDropped, property.shape.onInvalid == .drop || property.shape.onNull == .drop {
      return ", or with a value for it that was dropped"
    }
    if hasOtherSpelling, rules.keys == .keep, !rules.schemaIsForInput {
      return Advice(#" (set "keys" to accept its other spelling)"#, fix: Self.keysFix(for: property.name))
    }
    for (number, alias) in object.aliases.names.texts.enumerated()
    where object.aliases.lists[number].pointee.property == index
      && Self.looksLikePointer(alias, in: node, tape)
    {
      return
        #" ("x-from" names a key; for a value further in, give "x-path" a pointer like "/a/b")"#
    }
    return ""
  }

  /// The style that the name itself is in.
  private static func keysFix(for name: Bytes) -> StaticString {
    if name.count > 1, !name.contains(where: { $0.isLowercase }) { return #"{"keys":"constant"}"# }
    if name.contains(ascii("_")) { return #"{"keys":"snake"}"# }
    if name.contains(ascii("-")) { return #"{"keys":"kebab"}"# }
    return name[orZero: 0].isUppercase ? #"{"keys":"pascal"}"# : #"{"keys":"camel"}"#
  }

  /// `/a/b`; or `a.b` or `a/b`, where the object has `a`.
  private static func looksLikePointer(_ alias: Bytes, in object: Int, _ tape: borrowing Tape) -> Bool {
    guard let end = alias.index(of: ascii("/")) ?? alias.index(of: ascii(".")) else { return false }
    return end == 0 || tape.children(object).contains { tape.string($0).content == alias.upTo(end) }
  }
}
