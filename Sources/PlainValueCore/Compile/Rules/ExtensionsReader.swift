// The extensions: keywords that start with `x-`, or with `x-plainvalue-` in its place.
extension RulesSource {
  /// Reads an `x-` keyword of `schema`. False if it is another tool's.
  mutating func read(
    extension key: Int, of schema: Int, into extensions: inout Extensions, matchesAlike: Bool,
    refusesNearNames: Bool
  ) throws(Fault) -> Bool {
    let keyword = try string(key)
    let isPrefixed = keyword.hasPrefix(Self.ownPrefix)
    let name = keyword.from(isPrefixed ? Self.ownPrefix.count : 2)
    guard let known = Catalogue.Extension(named: name) else {
      if !isPrefixed { guard refusesNearNames, try isSlip(name) else { return false } }
      let prefix = keyword.upTo(keyword.count - name.count)
      let nearest = Catalogue.Extension.names.nearest(to: name).name
      throw refuse(
        key, "unknown keyword \(quoting: keyword); the nearest is \"\(path: prefix)\(path: nearest)\"")
    }
    if !isPrefixed, try hasPrefixed(name, in: schema) { return false }
    var stated = extensions
    do {
      try read(known, key + 1, into: &stated, matchesAlike: matchesAlike)
    } catch {
      if error.kind == .explained, !isPrefixed, Self.isShared(name) { return false }
      throw error
    }
    if let earlier = extensions.conversion, let later = stated.conversion, earlier.keyword != later.keyword {
      throw refuse(key + 1, "\(quoting: later.keyword) cannot stand beside \(quoting: earlier.keyword)")
    }
    if extensions.conversion == nil, stated.conversion != nil { stated.conversionHasLongName = isPrefixed }
    extensions = stated
    return true
  }

  /// Whether a keyword is one of our extensions. A mistake in it is told when its schema is read.
  mutating func isExtension(_ key: Int, of schema: Int) throws(Fault) -> Bool {
    var unused = Extensions()
    do {
      return try read(extension: key, of: schema, into: &unused, matchesAlike: false, refusesNearNames: false)
    } catch {
      if error.kind == .explained { return true }
      throw error
    }
  }

  private static var ownPrefix: Bytes { "x-plainvalue-" }

  /// Whether a stored schema may use this name after `x-` for something else.
  private static func isShared(_ name: Bytes) -> Bool { Catalogue.Extension.sharedNames.contains(name) }

  private mutating func hasPrefixed(_ name: Bytes, in schema: Int) throws(Fault) -> Bool {
    var keyword = Buffer<UInt8>()
    try keyword.append(Self.ownPrefix)
    try keyword.append(name)
    return try member(keyword.bytes, of: schema) != nil
  }

  /// Whether a name is a slip for one that only we use. Rules are in camel case, so `x-onInvalid` is an easy one.
  private mutating func isSlip(_ name: Bytes) throws(Fault) -> Bool {
    let nearest = Catalogue.Extension.names.nearest(to: name)
    if Self.isShared(nearest.name) { return false }
    if nearest.edits == 1 { return true }
    return try alikeForm(of: name) == alikeForm(of: nearest.name)
  }

  private mutating func read(
    _ name: Catalogue.Extension, _ node: Int, into extensions: inout Extensions, matchesAlike: Bool
  ) throws(Fault) {
    switch name {
    case .from:
      extensions.from =
        tape.kind(node) == .array ? try strings(node) : try arena.table(repeating: string(node), count: 1)
    case .path: extensions.paths = try sourcePaths(node, matchesAlike: matchesAlike)
    case .collect: extensions.collect = try collectedFields(node, matchesAlike: matchesAlike)
    case .unwrap: extensions.unwrap = try wrapperNames(node, matchesAlike: matchesAlike)
    case .map: extensions.map = try valueMap(node)
    case .pairs: extensions.conversion = try pairs(node, matchesAlike: matchesAlike)
    case .columns: extensions.conversion = try columns(node)
    case .rows: extensions.conversion = try rows(node)
    case .table:
      extensions.conversion = try word(node) == Catalogue.Table.header ? .headedTable : .parallelArrays
    case .split: extensions.split = try textSeparator(node)
    case .extract:
      let extraction = Extraction(regex: try regex(node), source: try string(node))
      extensions.extract = UnsafePointer(try arena.store(extraction))
    case .numberFormat: extensions.numberFormat = try numberFormat(node)
    case .onNull:
      extensions.onNull = .init(
        recovery: try word(node) == Catalogue.OnNull.default ? .default : .drop, node: node)
    case .onInvalid:
      extensions.onInvalid = .init(recovery: try word(node), node: node)
    case .lossy: extensions.lossy = try boolean(node)
    case .coerce: extensions.coerce = try boolean(node)
    case .unknown: extensions.unknown = try word(node) as Rules.Unknown
    case .decode: extensions.decode = try decodings(node, forOneValue: true)
    case .trim: extensions.trim = try boolean(node)
    case .nulls: extensions.nulls = .some(try nulls(node))
    case .zone: extensions.zone = try zone(node)
    case .dateFormats: extensions.dateFormats = try dateFormats(node, rewrites: false)
    case .epochUnit: extensions.epochUnit = try word(node) as EpochUnit
    case .compactDates: extensions.refusesCompactDates = try word(node) == Catalogue.CompactDates.error
    }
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
