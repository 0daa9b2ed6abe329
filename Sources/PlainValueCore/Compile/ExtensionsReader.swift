// The `x-` keywords.
extension RulesSource {
  private static var extensionNames: Vocabulary {
    """
    x-from x-collect x-split x-extract x-number-format x-on-null x-on-invalid x-lossy x-coerce x-unknown \
    x-trim x-nulls x-zone x-date-formats x-epoch-unit
    """
  }

  private static var prefixedNames: Vocabulary {
    """
    x-plainvalue-path x-plainvalue-unwrap x-plainvalue-map x-plainvalue-pairs x-plainvalue-columns \
    x-plainvalue-rows x-plainvalue-compact-dates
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
    case "x-unknown": extensions.unknown = try choice(node, of: "keep drop report") as Rules.Unknown
    case "x-trim": extensions.trim = try boolean(node)
    case "x-nulls": extensions.nulls = .some(try nulls(node))
    case "x-zone": extensions.zone = try zone(node)
    case "x-date-formats": extensions.dateFormats = try dateFormats(node, rewrites: false)
    case "x-epoch-unit": extensions.epochUnit = try epochUnit(node)
    case _ where name.hasPrefix("x-plainvalue-"):
      try read(prefixed: key, into: &extensions, matchesAlike: matchesAlike)
    default:
      let nearest = Self.extensionNames.nearest(to: name)
      // Rules are named in camel case, so `x-onInvalid` is an easy slip.
      let isAlike = try alikeForm(of: name) == alikeForm(of: nearest.name)
      guard nearest.edits == 1 || isAlike else { return false }
      throw unknown("keyword", at: key, among: Self.extensionNames)
    }
    return true
  }

  private mutating func read(prefixed key: Int, into extensions: inout Extensions, matchesAlike: Bool)
    throws(Fault)
  {
    let node = key + 1
    let earlier = extensions.conversion
    switch try string(key) {
    case "x-plainvalue-path": extensions.paths = try sourcePaths(node, matchesAlike: matchesAlike)
    case "x-plainvalue-unwrap": extensions.unwrap = try wrapperNames(node, matchesAlike: matchesAlike)
    case "x-plainvalue-map": extensions.map = try valueMap(node)
    case "x-plainvalue-pairs": extensions.conversion = try pairs(node, matchesAlike: matchesAlike)
    case "x-plainvalue-columns": extensions.conversion = try columns(node)
    case "x-plainvalue-rows": extensions.conversion = try rows(node)
    case "x-plainvalue-compact-dates": extensions.refusesCompactDates = try choice(node, "epoch error") == 1
    default: throw unknown("keyword", at: key, among: Self.prefixedNames)
    }
    guard let earlier, let later = extensions.conversion, earlier.keyword != later.keyword else { return }
    throw refuse(node, "\(quoting: later.keyword) cannot stand beside \(quoting: earlier.keyword)")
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
}
