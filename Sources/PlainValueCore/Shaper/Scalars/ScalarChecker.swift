/// Tests a finished scalar against one keyword.
struct ScalarChecker: ~Copyable {
  var regexScratch = RegexScratch()
  private var normalForm = Buffer<UInt8>()
  private var remainders = Buffer<UInt32>()

  mutating func removeAll(keepingAtMost limit: Int) {
    regexScratch.removeAll(keepingAtMost: limit)
    normalForm.removeAll(keepingAtMost: limit)
  }

  /// Nil if the scalar passes the shape's check of that index, which must apply to its type.
  @inline(__always) mutating func complaint(about scalar: Scalar, by index: Int, of shape: Shape.Reference)
    throws(Fault) -> Complaint?
  {
    let check = UnsafePointer(shape.checks.baseAddress.unsafelyUnwrapped + index)
    if scalar.isDate, case .date(let kind) = check.pointee.test, kind == shape.dateKind { return nil }
    return try complaint(about: scalar, by: check)
  }

  /// Nil if the scalar passes the check, which must apply to its type.
  mutating func complaint(about scalar: Scalar, by check: UnsafePointer<Check>) throws(Fault) -> Complaint? {
    if scalar.kind == .string { return try passes(string: scalar.text, check) ? nil : .check }
    let passes: Bool
    switch check.pointee.test {
    case .values(let set):
      if scalar.kind == .number, ExactDecimal(scalar.text) == nil { return .longExponent }
      passes = try contains(scalar, set)
    case .bound(let bound, let sign, let isExclusive):
      guard let order = ExactDecimal(scalar.text)?.compare(to: bound) else { return .longExponent }
      passes = order == sign || (order == 0 && !isExclusive)
    case .multipleOf(let divisor):
      guard let number = ExactDecimal(scalar.text) else { return .longExponent }
      passes = try number.isMultiple(of: divisor, scratch: &remainders)
    case .format(let format): passes = format.accepts(number: scalar.text)
    case .size, .pattern, .date, .uniqueItems: passes = true
    }
    return passes ? nil : .check
  }

  @_transparent mutating func passes(string text: Bytes, _ check: UnsafePointer<Check>) throws(Fault) -> Bool
  {
    switch check.pointee.test {
    case .values(let set): return set.pointee.strings.find(text) != nil
    case .size(let least, let most):
      // A character has one to four bytes, which mostly settles it.
      return (text.count <= most && (text.count &+ 3) / 4 >= least)
        || (least...most).contains(text.scalarCount)
    case .pattern(let regex): return try regex.matches(text, scratch: &regexScratch)
    case .date(let kind): return kind.accepts(exactly: text)
    case .format(let format): return format.accepts(text)
    case .bound, .multipleOf, .uniqueItems: return true
    }
  }

  /// Whether the scalar has an allowed type and passes every check.
  @inline(never) mutating func passesAll(_ scalar: Scalar, of shape: Shape.Reference) throws(Fault) -> Bool {
    let type = scalar.type
    guard shape.types.contains(type) else { return false }
    for index in shape.checks.indices where shape.checks[index].types.contains(type) {
      if try complaint(about: scalar, by: index, of: shape) != nil { return false }
    }
    return true
  }

  /// Whether the scalar has an allowed type and is in every `enum` and `const`.
  @inline(__always) mutating func allows(_ scalar: Scalar, _ shape: Shape.Reference) throws(Fault) -> Bool {
    let wanted = shape.wanted
    guard wanted.isSuperset(of: Types(scalar.kind)) || wanted.contains(scalar.type) else { return false }
    for check in shape.checks {
      if case .values(let set) = check.test, try !contains(scalar, set) { return false }
    }
    return true
  }

  private mutating func contains(_ scalar: Scalar, _ set: UnsafePointer<ValueSet>) throws(Fault) -> Bool {
    if scalar.kind == .string { return set.pointee.strings.find(scalar.text) != nil }
    guard scalar.kind == .number else { return set.pointee.others.find(scalar.spelling) != nil }
    guard let number = ExactDecimal(scalar.text) else { return false }
    normalForm.removeAll()
    try number.appendNormalForm(to: &normalForm)
    return set.pointee.others.find(normalForm.bytes) != nil
  }
}
