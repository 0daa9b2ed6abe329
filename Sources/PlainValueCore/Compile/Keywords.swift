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
      case "uuid": test = .uuid
      case "uri": test = .uri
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

  private static var extensionNames: Vocabulary {
    """
    x-from x-collect x-split x-extract x-number-format x-on-null x-on-invalid x-lossy x-coerce x-unknown \
    x-trim x-nulls x-zone x-date-formats x-epoch-unit
    """
  }

  /// Reads an `x-` keyword. False if it is another tool's.
  mutating func read(extension key: Int, into extensions: inout Extensions, matchesAlike: Bool) throws(Fault)
    -> Bool
  {
    let (name, node) = (try string(key), key + 1)
    switch name {
    case "x-from":
      extensions.from =
        tape.kind(node) == .array ? try strings(node) : try arena.table(repeating: string(node), count: 1)
    case "x-collect": extensions.collect = try collectedFields(node, matchesAlike: matchesAlike)
    case "x-split":
      extensions.split = try string(node)
      if extensions.split == "" { throw expected("a separator", at: node) }
    case "x-extract":
      let extraction = Extraction(regex: try regex(node), source: try string(node))
      extensions.extract = UnsafePointer(try arena.store(extraction))
    case "x-number-format": extensions.numberFormat = try numberFormat(node)
    case "x-on-null":
      extensions.onNull = .init(
        recovery: try choice(node, "default drop") == 0 ? .default : .drop, node: node)
    case "x-on-invalid":
      extensions.onInvalid = .init(recovery: try choice(node, of: "error default null drop"), node: node)
    case "x-lossy": extensions.lossy = try boolean(node)
    case "x-coerce": extensions.coerce = try boolean(node)
    case "x-unknown": extensions.dropsUnknown = try choice(node, "keep drop") == 1
    case "x-trim": extensions.trim = try boolean(node)
    case "x-nulls": extensions.nulls = .some(try nulls(node))
    case "x-zone": extensions.zone = try zone(node)
    case "x-date-formats": extensions.dateFormats = try dateFormats(node, rewrites: false)
    case "x-epoch-unit": extensions.epochUnit = try epochUnit(node)
    default:
      let nearest = Self.extensionNames.nearest(to: name)
      // Rules are named in camel case, so `x-onInvalid` is an easy slip.
      let isAlike = try alikeForm(of: name) == alikeForm(of: nearest.name)
      guard name.hasPrefix("x-plainvalue-") || nearest.edits == 1 || isAlike else { return false }
      throw unknown("keyword", at: key, among: Self.extensionNames)
    }
    return true
  }

  private mutating func collectedFields(_ node: Int, matchesAlike: Bool) throws(Fault) -> Table<
    CollectedField
  > {
    func numberedKey(_ source: inout RulesSource, _ node: Int) throws(Fault) -> NumberedKey {
      let pattern = try source.string(node)
      if let key = try NumberedKey(pattern, alike: matchesAlike, in: &source.arena) { return key }
      throw source.expected("a key with one {n} in it, like \"tag{n}\"", at: node)
    }
    guard tape.kind(node) == .object else {
      let field = CollectedField(name: nil, key: try numberedKey(&self, node))
      return try arena.table(repeating: field, count: 1)
    }
    let fields = try table(of: tape.children(node)) { (source, key) throws(Fault) in
      let isNumber = try source.string(key + 1) == "{n}"
      return CollectedField(
        name: try source.string(key), key: isNumber ? nil : try numberedKey(&source, key + 1))
    }
    guard fields.contains(where: { $0.key != nil }) else {
      throw refuse(node, because: "expected a member that names keys, like \"name\": \"strIngredient{n}\"")
    }
    return fields
  }

  private mutating func numberFormat(_ node: Int) throws(Fault) -> UnsafePointer<NumberFormat> {
    var format = NumberFormat()
    for key in try keys(node) {
      let separator = try string(key + 1)
      if separator.contains(where: { $0.isDigit }) {
        throw expected("a separator with no digit", at: key + 1)
      }
      switch try string(key) {
      case "group": format.group = separator
      case "decimal": format.decimal = separator
      default: throw unknown("separator", at: key, among: "group decimal")
      }
    }
    guard !format.decimal.isEmpty, format.decimal != format.group else {
      throw refuse(
        node, because: "\"decimal\" (\".\" unless stated) must not be empty or the same as \"group\"")
    }
    return UnsafePointer(try arena.store(format))
  }
}
