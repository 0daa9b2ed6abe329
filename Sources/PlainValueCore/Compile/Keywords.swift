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

  /// The check that `keyword` asks for, if it does.
  mutating func check(_ keyword: Bytes, _ node: Int) throws(Fault) -> Check? {
    var types = Types.number
    let test: Check.Test
    switch keyword {
    case "const", "enum":
      (types, test) = (.all, .values(try valueSet(node, isList: keyword == "enum")))
    case "minimum": test = .bound(try number(node), sign: 1, isExclusive: false)
    case "maximum": test = .bound(try number(node), sign: -1, isExclusive: false)
    case "exclusiveMinimum": test = .bound(try number(node), sign: 1, isExclusive: true)
    case "exclusiveMaximum": test = .bound(try number(node), sign: -1, isExclusive: true)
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
      types = .string
      switch try string(node) {
      case "date": test = .date(.date)
      case "date-time": test = .date(.dateTime)
      case "date-time-local": test = .date(.dateTimeLocal)
      case "uuid": test = .format(.uuid)
      case "uri": test = .format(.uri)
      default: return nil
      }
    default: return nil
    }
    return Check(keyword: keyword, types: types, test: test, argument: try json(node, as: .compact))
  }

  private mutating func valueSet(_ node: Int, isList: Bool) throws(Fault) -> UnsafePointer<ValueSet> {
    var strings = TextIndex(key: hashKey)
    var others = TextIndex(key: hashKey)
    var alikeForms = TextIndex(key: hashKey)
    var alikeStrings = Buffer<Bytes?>()
    var types: Types = []
    if isList { _ = try elements(node) }
    var member = isList ? node + 1 : node
    while member < tape.next(node) {
      defer { member = tape.next(member) }
      let kind = tape.kind(member)
      if kind == .number, try number(member).isInteger {
        types.formUnion(.integer)
      } else {
        types.formUnion(Types(kind))
      }
      guard kind == .string else {
        try others.insert(json(member, as: .fingerprint))
        continue
      }
      let text = try string(member)
      guard try strings.insert(text).isNew else { continue }
      let alike = try alikeForms.insert(alikeForm(of: text))
      if alike.isNew { try alikeStrings.append(text) } else { alikeStrings[alike.number] = nil }
    }
    let set = ValueSet(
      types: types, strings: try strings.frozen(in: &arena), others: try others.frozen(in: &arena),
      alikeForms: try alikeForms.frozen(in: &arena), alikeStrings: try arena.copy(alikeStrings.all))
    return UnsafePointer(try arena.store(set))
  }
}
