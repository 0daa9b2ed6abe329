/// Reads every schema object that a schema holds or refers to, and refuses what is wrong in them.
struct SchemaParser: ~Copyable {
  /// The scope in which a part was reached, and the part that was made of the same node before it.
  struct Visit: BitwiseCopyable {
    var scope: Resolver.Scope
    /// Whether the way to it led through an OpenAPI request.
    var isInRequest: Bool
    var earlier: Int32
  }

  /// Part 0 is the top.
  var parts = Buffer<SchemaObject>()
  var resolver: Resolver
  private var visits = Buffer<Visit>()
  private var lastPartOfNode = Buffer<Int32>()
  private var checks = Buffer<Check>()
  /// Of the part that is being read.
  private var scope: Resolver.Scope = 0
  private var isInRequest = false
  private var dialect = Dialect()
  private let formats: EnforcedFormats
  private let matchesAlike: Bool

  init(formats: EnforcedFormats, matchesAlike: Bool, hashKey: HashKey) {
    self.formats = formats
    self.matchesAlike = matchesAlike
    resolver = Resolver(hashKey: hashKey)
  }

  mutating func parse(_ top: Int, _ source: inout RulesSource) throws(Fault) {
    try resolver.begin(top: top, &source)
    try lastPartOfNode.append(repeating: -1, count: source.tape.nodes.count)
    _ = try part(top, &source)
    var index = 0
    while index < parts.count {
      if source.tape.kind(parts[index].node) == .object { try read(index, &source) }
      index += 1
    }
    try detachChildren(&source)
    try followLinks(&source)
    try excuseWithheldProperties(&source)
  }

  /// Marks the defaults that the user did not write, which only tell what their author assumes.
  mutating func markForeignDefaults(inEveryDocument: Bool) {
    for index in parts.indices where parts[index].defaultNode != nil {
      parts[index].hasForeignDefault = inEveryDocument || resolver.isSomeoneElses(parts[index].node)
    }
  }

  /// The part for a node; it is read in its turn.
  mutating func part(_ node: Int, _ source: inout RulesSource) throws(Fault) -> Int {
    var part = SchemaObject(node: node)
    switch source.tape.kind(node) {
    case .true, .object: break
    case .false:
      part.refusal = .never
      part.saysSomething = true
    default: throw source.expected("a schema: an object, true or false", at: node)
    }
    let scope = try resolver.scope(of: node, from: scope, &source)
    var known = Int(lastPartOfNode[node])
    while known >= 0, visits[known].scope != scope || visits[known].isInRequest != isInRequest {
      known = Int(visits[known].earlier)
    }
    if known >= 0 { return known }
    guard parts.count < lastPartOfNode.count + 50_000 else {
      throw source.refuse(node, because: Resolver.tooDynamic)
    }
    try visits.append(Visit(scope: scope, isInRequest: isInRequest, earlier: lastPartOfNode[node]))
    lastPartOfNode[node] = Int32(parts.count)
    try parts.append(part)
    return parts.count - 1
  }

  private mutating func list(_ node: Int, _ source: inout RulesSource) throws(Fault) -> Table<Int> {
    let list = try source.table(of: source.elements(node)) { (source, node) throws(Fault) in
      try part(node, &source)
    }
    if list.isEmpty { throw source.refuse(node, because: "expected at least one schema") }
    return list
  }

  @_optimize(size) private mutating func read(_ index: Int, _ source: inout RulesSource) throws(Fault) {
    var part = parts[index]
    var conditions = SchemaObject.Conditions()
    var extensions = Extensions()
    var hasExtensions = false
    var hasStructure = false
    (scope, isInRequest) = (visits[index].scope, visits[index].isInRequest)
    dialect = resolver.dialect(of: part.node)
    checks.removeAll()
    let isBareReference =
      dialect.ignoresKeywordsBesideReference ? try source.member("$ref", of: part.node) != nil : false
    for key in source.tape.children(part.node) {
      let keyword = try source.string(key)
      let node = key + 1
      if keyword == "x-nullable" {
        if source.tape.kind(node) == .true { (part.isNullable, part.saysSomething) = (true, true) }
      } else if keyword.hasPrefix("x-") {
        let isOurs = try source.read(
          extension: key, of: part.node, into: &extensions, matchesAlike: matchesAlike,
          refusesNearNames: !dialect.isOpenAPI)
        if isOurs { hasExtensions = true }
      } else if dialect.isOpenAPI, keyword == (isInRequest ? "readOnly" : "writeOnly") {
        part.isWithheld = source.tape.kind(node) == .true
      } else if isBareReference, keyword != "$ref", keyword != "default", keyword != "nullable" {
        if keyword == "properties" { try keepNames(in: node, of: &part, &source) }
      } else if dialect.ignores(keyword) {
        continue
      } else if let check = try source.check(keyword, node, of: part.node, formats) {
        try checks.append(check)
      } else if try readValueKeyword(keyword, node, into: &part, &source) {
        part.saysSomething = true
      } else if try readStructure(keyword, node, into: &part, &source) {
        hasStructure = true
      } else {
        try readCondition(keyword, node, of: part.node, into: &conditions, &source)
      }
    }
    conditions.containsEvaluatesItems = dialect.containsEvaluatesItems
    if !conditions.isEmpty { part.conditions = try source.scaffold.store(conditions) }
    if hasExtensions { part.extensions = try source.scaffold.store(extensions) }
    part.checks = try source.scaffold.copy(checks.all)
    if hasExtensions || !checks.isEmpty || !conditions.isEmpty { part.saysSomething = true }
    if part.hasUnion { part.discriminator = try discriminator(of: part, &source) }
    if part.discriminator != nil { part.saysSomething = true }
    if !part.saysSomething, part.reference == nil, part.allOf.isEmpty, !part.hasUnion {
      try refuseOtherDocument(part.node, isTop: index == 0 && !hasStructure, &source)
    }
    parts[index] = part
  }

  /// Taken for a schema, an OpenAPI document or a rules file is all unknown keywords, and lets everything pass.
  private func refuseOtherDocument(_ node: Int, isTop: Bool, _ source: inout RulesSource) throws(Fault) {
    if let version = try source.openAPIVersion(of: node) {
      let place: StaticString = version.hasPrefix("2") ? "definitions" : "components/schemas"
      throw source.refuse(
        node,
        "this is a whole OpenAPI document; name one of its schemas, as in \"$ref\": \"#/\(place)/Name\"")
    }
    guard isTop, let inner = try source.member("schema", of: node), source.tape.kind(inner) == .object else {
      return
    }
    throw source.refuse(inner, because: "this is a rules file, not a schema; give it as the rules")
  }

  private func keepNames(in properties: Int, of part: inout SchemaObject, _ source: inout RulesSource)
    throws(Fault)
  {
    guard source.tape.kind(properties) == .object else { return }
    part.ignoredNames = try source.table(of: source.keys(properties)) { (source, key) throws(Fault) in
      try source.string(key)
    }
    part.saysSomething = true
  }

  /// False if the keyword is none of those that say something of their own about a value.
  @_optimize(size) private mutating func readValueKeyword(
    _ keyword: Bytes, _ node: Int, into part: inout SchemaObject, _ source: inout RulesSource
  ) throws(Fault) -> Bool {
    switch keyword {
    case "type": part.types = try source.types(node)
    case "default": part.defaultNode = node
    case "contentMediaType":
      part.holdsJSON =
        source.tape.kind(node) == .string ? try source.string(node) == "application/json" : false
      return part.holdsJSON
    case "nullable":
      if try source.boolean(node) { part.isNullable = true }
      return part.isNullable
    case "prefixItems": part.prefixItems = try list(node, &source)
    case "items" where source.tape.kind(node) == .array: try readTuple(node, into: &part, &source)
    case "items": part.items = try self.part(node, &source)
    case "required": part.required = try source.strings(node)
    case "propertyNames": part.propertyNames = try self.part(node, &source)
    case "additionalProperties":
      let index = try self.part(node, &source)
      if parts[index].refusal != nil { parts[index].refusal = .additionalProperties }
      part.additionalProperties = index
    case "properties":
      part.propertiesNode = node
      part.properties = try source.table(of: source.keys(node)) { (source, key) throws(Fault) in
        SchemaObject.Named(name: try source.string(key), node: key + 1, part: try self.part(key + 1, &source))
      }
    case "patternProperties":
      part.patternProperties = try source.table(of: source.keys(node)) { (source, key) throws(Fault) in
        SchemaObject.Patterned(regex: try source.regex(key), part: try self.part(key + 1, &source))
      }
    default: return false
    }
    return true
  }

  /// Before 2020-12, a list as `items` was `prefixItems`, and `additionalItems` was then `items`.
  private mutating func readTuple(_ node: Int, into part: inout SchemaObject, _ source: inout RulesSource)
    throws(Fault)
  {
    guard try source.member("prefixItems", of: part.node) == nil else {
      throw source.refuse(node, because: "beside \"prefixItems\", \"items\" takes one schema")
    }
    if source.tape.hasItems(node) { part.prefixItems = try list(node, &source) }
    if let rest = try source.member("additionalItems", of: part.node) {
      part.items = try self.part(rest, &source)
    }
  }

  /// False if the keyword is none of those that only lead to other schemas.
  @_optimize(size) private mutating func readStructure(
    _ keyword: Bytes, _ node: Int, into part: inout SchemaObject, _ source: inout RulesSource
  ) throws(Fault) -> Bool {
    switch keyword {
    case "$ref", "$dynamicRef", "$recursiveRef":
      let target = try resolver.target(
        of: node, in: part.node, scope: keyword == "$ref" ? nil : scope, &source)
      let wasInRequest = isInRequest
      if target.place.isInRequest { isInRequest = true }
      let index = try self.part(target.node, &source)
      isInRequest = wasInRequest
      if part.reference == nil {
        part.reference = index
      } else {
        try extendAllOf(&part, with: source.scaffold.table(repeating: index, count: 1), &source)
      }
    case "allOf": try extendAllOf(&part, with: list(node, &source), &source)
    case "anyOf": part.anyOf = try list(node, &source)
    case "oneOf": part.oneOf = try list(node, &source)
    // A mistake in one's own definitions is worth hearing of even before they are used.
    case "$defs", "definitions":
      guard resolver.isInSchemaRule(part.node) else { break }
      for key in try source.keys(node) { _ = try self.part(key + 1, &source) }
    case "divisibleBy", "extends", "disallow":
      guard dialect.draft == .draft3 else { return false }
      throw source.refuse(node, "the keyword \(quoting: keyword) is of draft 3, which is not supported")
    default: return false
    }
    return true
  }

  private func extendAllOf(_ part: inout SchemaObject, with more: Table<Int>, _ source: inout RulesSource)
    throws(Fault)
  {
    var all = Buffer<Int>()
    try all.append(contentsOf: part.allOf)
    try all.append(contentsOf: more)
    part.allOf = try source.scaffold.copy(all.all)
  }
}
