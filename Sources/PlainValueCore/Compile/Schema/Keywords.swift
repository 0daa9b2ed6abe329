// The keywords that hold no subschema.
extension RulesSource {
  mutating func types(_ node: Int) throws(Fault) -> Types {
    guard tape.kind(node) == .array else { return try type(node) }
    var types: Types = []
    for name in tape.children(node) { types.formUnion(try type(name)) }
    if types.isEmpty { throw refuse(node, because: "expected at least one type") }
    return types
  }

  private mutating func type(_ node: Int) throws(Fault) -> Types {
    let type = Types(rawValue: 1 << (try choice(node, "null boolean integer number string array object")))
    return type == .fraction ? .number : type
  }

  mutating func regex(_ node: Int) throws(Fault) -> Regex {
    let pattern = try string(node)
    switch try Regex.compile(pattern, in: &arena) {
    case .compiled(let regex):
      guard arena.size < 1 << 28 else { throw refuse(node, because: "the schema's patterns are too large") }
      return regex
    case .refused(let reason): throw refuse(node, "the pattern \(quoting: pattern) cannot be used: \(reason)")
    }
  }

  /// The check that `keyword`, a member of `schema`, asks for, if it does.
  @_optimize(size) mutating func check(
    _ keyword: Bytes, _ node: Int, of schema: Int, _ formats: EnforcedFormats
  ) throws(Fault)
    -> Check?
  {
    var types = Types.number
    let test: Check.Test
    switch keyword {
    case "const", "enum":
      (types, test) = (.all, .values(try valueSet(node, isList: keyword == "enum")))
    case "minimum", "maximum":
      // In draft 4, `true` as the exclusive keyword makes this one exclusive.
      let flag = try member(keyword == "minimum" ? "exclusiveMinimum" : "exclusiveMaximum", of: schema)
      let isExclusive = flag.map { tape.kind($0) } == .true
      test = .bound(try number(node), sign: keyword == "minimum" ? 1 : -1, isExclusive: isExclusive)
    case "exclusiveMinimum", "exclusiveMaximum":
      if Types(tape.kind(node)) == .boolean { return nil }
      test = .bound(try number(node), sign: keyword == "exclusiveMinimum" ? 1 : -1, isExclusive: true)
    case "multipleOf":
      let divisor = try number(node)
      guard !divisor.isZero, !divisor.isNegative, divisor.significantDigitCount <= 100 else {
        throw expected("a number above 0 with at most 100 digits", at: node)
      }
      test = .multipleOf(divisor)
    case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
      types = keyword.hasSuffix("Length") ? .string : keyword.hasSuffix("Items") ? .array : .object
      let size = try count(node)
      test = keyword.hasPrefix("min") ? .size(least: size, most: .max) : .size(least: 0, most: size)
    case "pattern": (types, test) = (.string, .pattern(try regex(node)))
    case "uniqueItems":
      guard try boolean(node) else { return nil }
      (types, test) = (.array, .uniqueItems)
    case "format":
      guard let enforced = formats.test(for: try string(node)) else { return nil }
      types = try string(node).hasPrefix("int") ? .number : .string
      test = enforced
    default: return nil
    }
    return Check(keyword: keyword, types: types, test: test, argument: try json(node, as: .compact))
  }

  @_optimize(size) private mutating func valueSet(_ node: Int, isList: Bool) throws(Fault) -> UnsafePointer<
    ValueSet
  > {
    var members = ValueSetBuilder(hashKey: hashKey)
    if isList {
      for element in try elements(node) { try members.add(element, &self) }
    } else {
      try members.add(node, &self)
    }
    return try members.finished(in: &arena)
  }
}
