extension RulesSource {
  /// Compiles the JSON that was read.
  mutating func compile(defaultKeys: KeyStyle) throws(Fault) -> Rules {
    var rules = Rules()
    rules.keys = defaultKeys
    rules.source = tape.source
    let keys = try keys(0)
    // Rules of a later version may have words that we do not know, so the version is checked first.
    if let node = try member("version", of: 0), tape.kind(node) != .number || tape.text(node) != "1" {
      throw expected("1, the only format of rules that this version of plainvalue reads", at: node)
    }
    for key in keys { try read(rule: key, into: &rules) }
    try readDateRules(into: &rules)
    try readReadingRules(into: &rules)
    var schema = try member("schema", of: 0)
    if let node = schema, tape.kind(node) == .true { schema = nil }
    rules.schema = try Schema(compiling: schema, in: &self, under: rules)
    rules.isUniform =
      schema == nil && rules.epochKeys.isEmpty && rules.keepKeys.isEmpty && rules.wrappers == .keep
      && rules.output != .canonical && rules.values.decodings.isEmpty
    let respells = rules.schema?.respelling != nil
    // Whether a DynamoDB object is a wrapper depends on what it stands in, which a piece cannot see. And a second
    // pass would not know which keys were data, or what has been unwrapped.
    rules.allowsOnePass =
      rules.wrappers != .dynamodb && rules.nest == nil && !rules.audits
      && !((respells || rules.flatten != nil) && rules.hasDataKeys) && !(respells && rules.wrappers != .keep)
    return rules
  }

  private mutating func read(rule key: Int, into rules: inout Rules) throws(Fault) {
    let (name, node) = (try string(key), key + 1)
    if name == "$schema" || name == "$comment" { return }
    switch try word(key, naming: "rule") as Catalogue.Rule {
    case .keys: rules.keys = KeyStyle(try word(node))
    case .defaults: rules.fillsDefaults = try word(node) == Catalogue.Defaults.fill
    case .schemaFor: rules.schemaIsForInput = try word(node) == Catalogue.SchemaFor.input
    case .errors: rules.listsAllErrors = try word(node) == Catalogue.Errors.all
    case .wideNumbers: rules.notesWideNumbers = try word(node) == Catalogue.WideNumbers.report
    case .inference: rules.infersLoosely = try word(node) == Catalogue.Inference.loose
    case .duplicates: rules.duplicates = try word(node)
    case .collisions: rules.collisions = try word(node, among: Rules.Conflict.collisionsNames)
    case .root: rules.root = try pointer(node)
    case .keepKeys: try read(keepKeys: node, into: &rules)
    case .epochKeys:
      rules.epochKeys = try table(of: elements(node)) { (source, node) throws(Fault) in
        let pattern = try source.string(node)
        return try KeyPattern(pattern, in: &source.arena)
      }
    case .decode: rules.values.decodings = try decodings(node, forOneValue: false)
    case .trim: rules.values.trims = try boolean(node)
    case .nulls: rules.values.nulls = try nulls(node)
    case .bigIntegers: rules.values.quotesBigIntegers = try word(node) == Catalogue.BigIntegers.string
    case .coerce: rules.coerces = try boolean(node)
    case .lossy: rules.isLossy = try boolean(node)
    case .unknown: rules.unknown = try word(node)
    case .wrappers: rules.wrappers = try word(node)
    case .output: rules.output = try word(node)
    case .report:
      let listing: Catalogue.Listing = try word(node)
      (rules.listsEverything, rules.audits) = (listing != .problems, listing == .audit)
    case .nest: rules.nest = try textSeparator(node)
    case .flatten: rules.flatten = try textSeparator(node)
    case .limits: try read(limits: node, into: &rules)
    // The other rules depend on one another, so each group's reader asks for them by name.
    case .syntax, .truncated, .badText, .nonFinite, .nulCharacter, .records, .badRecords: break
    case .dates, .zone, .zoneData, .dateFormats, .monthNames, .epochUnit: break
    case .version, .schema, .documents, .formats: break
    }
  }

  private mutating func read(limits node: Int, into rules: inout Rules) throws(Fault) {
    for key in try keys(node) {
      switch try word(key, naming: "limit") as Catalogue.Limits {
      case .depth: rules.grammar.depthLimit = try count(key + 1, to: Int64(Rules.Limits.mostDepth))
      case .bytes:
        rules.limits.bytes = try count(key + 1, from: 1, to: Int64(Rules.Limits.mostBytes))
        rules.limits.statesBytes = true
      case .report: rules.limits.report = try count(key + 1)
      }
    }
  }

  mutating func textSeparator(_ node: Int) throws(Fault) -> Bytes {
    let text = try string(node)
    if text.isEmpty { throw expected("a separator", at: node) }
    return text
  }

  mutating func pointer(_ node: Int) throws(Fault) -> Table<Bytes> {
    let text = try string(node)
    if let steps = try Pointer.steps(of: text, in: &arena) { return steps }
    throw expected(
      "a JSON Pointer like \"/data/0\" (in a name, ~ is written ~0 and / is written ~1)", at: node)
  }

  private mutating func read(keepKeys node: Int, into rules: inout Rules) throws(Fault) {
    var steps = Buffer<PathMatcher.Glob>()
    for pattern in try elements(node) {
      for name in try pointer(pattern) {
        try steps.append(name == "*" ? .one : name == "**" ? .many : .name(alikeForm: alikeForm(of: name)))
      }
      try steps.append(.end)
    }
    rules.keepKeys = try arena.copy(steps.all)
  }
}

extension KeyStyle {
  fileprivate init(_ word: Catalogue.KeyStyle) {
    self =
      switch word {
      case .keep: .keep
      case .camel: .camel
      case .pascal: .pascal
      case .snake: .snake
      case .kebab: .kebab
      case .constant: .constant
      case .identifier: .identifier
      }
  }
}
