/// Finds the scalar that a shape allows in place of one that it does not. A result's text lasts until
/// the next call.
struct Coercer: ~Copyable {
  private var text = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) { text.removeAll(keepingAtMost: limit) }

  /// The first scalar in the table of coercions that the shape allows.
  mutating func coerce(_ scalar: Scalar, to shape: Shape.Reference, _ checker: inout ScalarChecker)
    throws(Fault)
    -> Scalar?
  {
    let wanted = shape.pointee.wanted
    if scalar.kind == .string, wanted.overlaps(.number), shape.pointee.numberFormat == nil,
      let number = try number(in: scalar.text, NumberFormat()), try checker.allows(number, shape)
    {
      return number
    }
    if wanted.contains(.boolean), let boolean = Self.boolean(of: scalar, by: .primary),
      try checker.allows(boolean, shape)
    {
      return boolean
    }
    guard wanted.contains(.string), scalar.kind != .null else { return nil }
    let string = scalar.kind == .string ? try member(alikeTo: scalar.text, of: shape) : scalar.spelling
    guard let string, try checker.allows(Scalar(.string, string), shape) else { return nil }
    return Scalar(.string, string)
  }

  /// The same by a secondary reading of a string.
  @inline(never) mutating func readFurther(
    _ string: Bytes, as shape: Shape.Reference, _ checker: inout ScalarChecker
  )
    throws(Fault) -> Scalar?
  {
    text.removeAll()
    if shape.pointee.wanted.overlaps(.number) {
      let reading =
        if let format = shape.pointee.numberFormat {
          try format.pointee.appendAnyNumber(in: string, to: &text)
        } else {
          try Coercion.appendNumber(in: string, to: &text)
        }
      if reading == .secondary, try checker.allows(Scalar(number: text.bytes), shape) {
        return Scalar(number: text.bytes)
      }
    }
    guard shape.pointee.coerces, let boolean = Self.boolean(of: Scalar(.string, string), by: .secondary)
    else {
      return nil
    }
    return try checker.allows(boolean, shape) ? boolean : nil
  }

  @inline(__always) mutating func number(in string: Bytes, _ format: NumberFormat) throws(Fault) -> Scalar? {
    text.removeAll()
    return try format.appendNumber(in: string, to: &text) ? Scalar(number: text.bytes) : nil
  }

  /// The one string of the shape's `enum` or `const` that is alike to this.
  private mutating func member(alikeTo string: Bytes, of shape: Shape.Reference) throws(Fault) -> Bytes? {
    guard let set = shape.pointee.valueSets.first else { return nil }
    text.removeAll()
    try appendAlikeForm(of: string, to: &text)
    return set.pointee.alikeForms.find(text.bytes).flatMap { set.pointee.alikeStrings[$0] }
  }

  private static func boolean(of scalar: Scalar, by reading: Reading) -> Scalar? {
    guard scalar.kind == .string || scalar.kind == .number,
      let found = Coercion.boolean(spelledBy: scalar.text),
      found.reading == reading
    else { return nil }
    return Scalar(found.value ? .true : .false)
  }
}
