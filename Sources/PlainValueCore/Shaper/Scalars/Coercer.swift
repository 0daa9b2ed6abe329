/// Finds the scalar that a shape allows in place of one that it does not. A result's text lasts until
/// the next call.
struct Coercer: ~Copyable {
  private var text = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) { text.removeAll(keepingAtMost: limit) }

  /// The first scalar in the table of coercions that the shape allows. One of the same type comes first.
  mutating func coerce(_ scalar: Scalar, to shape: Shape.Reference, _ checker: inout ScalarChecker)
    throws(Fault)
    -> Scalar?
  {
    let wanted = shape.wanted
    if scalar.kind == .string, wanted.contains(.string),
      let member = try member(alikeTo: scalar.text, of: shape),
      try checker.allows(Scalar(.string, member), shape)
    {
      return Scalar(.string, member)
    }
    if scalar.kind == .string, wanted.overlaps(.number), shape.numberFormat == nil {
      text.removeAll()
      if let number = try Coercion.appendNumber(in: scalar.text, to: &text).map({ Scalar(number: $0) }),
        try checker.allows(number, shape)
      {
        return number
      }
    }
    if wanted.contains(.boolean), scalar.kind == .string || scalar.kind == .number,
      let value = Coercion.boolean(spelledBy: scalar.text),
      try checker.allows(Scalar(value ? .true : .false), shape)
    {
      return Scalar(value ? .true : .false)
    }
    guard wanted.contains(.string), scalar.kind != .null, scalar.kind != .string else { return nil }
    let string = Scalar(.string, scalar.spelling)
    return try checker.allows(string, shape) ? string : nil
  }

  @inline(__always) mutating func number(in string: Bytes, _ format: NumberFormat) throws(Fault) -> Scalar? {
    text.removeAll()
    return try format.appendNumber(in: string, to: &text) ? Scalar(number: text.bytes) : nil
  }

  /// The one string of the shape's `enum` or `const` that is alike to this.
  private mutating func member(alikeTo string: Bytes, of shape: Shape.Reference) throws(Fault) -> Bytes? {
    guard let set = shape.fields.valueSets.first else { return nil }
    text.removeAll()
    try appendAlikeForm(of: string, to: &text)
    return set.pointee.alikeForms.find(text.bytes).flatMap { set.pointee.alikeStrings[$0] }
  }
}
