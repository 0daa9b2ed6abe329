extension RulesSource {
  private static var ruleNames: Vocabulary {
    """
    version syntax badText nonFinite duplicates root keys keepKeys collisions dates zone dateFormats \
    epochKeys epochUnit trim nulls bigIntegers schema coerce lossy unknown output report records \
    badRecords limits truncated documents formats defaults schemaFor errors wrappers nulCharacter \
    monthNames zoneData inference wideNumbers decode nest flatten
    """
  }

  /// Compiles the JSON that was read.
  mutating func compile(defaultKeys: KeyStyle = .keep) throws(Fault) -> Rules {
    var rules = Rules()
    rules.keys = defaultKeys
    rules.source = tape.source
    let keys = try keys(0)
    // A later format explains every other surprise, so it is looked at first.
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
    // Whether a DynamoDB object is a wrapper depends on what it stands in, which a part cannot see.
    rules.allowsOnePass = rules.wrappers != .dynamodb && rules.wrappers != .firestore
    if rules.schema?.respelling != nil || rules.nest != nil || rules.audits { rules.allowsOnePass = false }
    // Only the shaper remembers which keys were data.
    if rules.flatten != nil, rules.hasDataKeys { rules.allowsOnePass = false }
    return rules
  }

  private mutating func read(rule key: Int, into rules: inout Rules) throws(Fault) {
    let node = key + 1
    switch try string(key) {
    case "keys": rules.keys = try choice(node, of: KeyStyle.names)
    case "defaults": rules.fillsDefaults = try choice(node, "fill ignore") == 0
    case "schemaFor": rules.schemaIsForInput = try choice(node, "output input") == 1
    case "errors": rules.listsAllErrors = try choice(node, "first all") == 1
    case "wideNumbers": rules.notesWideNumbers = try choice(node, "keep report") == 1
    case "inference": rules.infersLoosely = try choice(node, "exact loose") == 1
    case "duplicates": rules.duplicates = try choice(node, of: "error first last list")
    case "collisions": rules.collisions = try choice(node, of: "error first last")
    case "root": rules.root = try pointer(node)
    case "keepKeys": try read(keepKeys: node, into: &rules)
    case "epochKeys":
      rules.epochKeys = try table(of: elements(node)) { (source, node) throws(Fault) in
        let pattern = try source.string(node)
        return try KeyPattern(pattern, in: &source.arena)
      }
    case "decode": rules.values.decodings = try decodings(node, forOneValue: false)
    case "trim": rules.values.trims = try boolean(node)
    case "nulls": rules.values.nulls = try nulls(node)
    case "bigIntegers": rules.values.quotesBigIntegers = try choice(node, "keep string") == 1
    case "coerce": rules.coerces = try boolean(node)
    case "lossy": rules.isLossy = try boolean(node)
    case "unknown": rules.unknown = try choice(node, of: "keep drop report")
    case "wrappers": rules.wrappers = try choice(node, of: "keep mongodb dynamodb firestore")
    case "output": rules.output = try choice(node, of: "compact pretty canonical")
    case "report":
      let level = try choice(node, "problems all audit")
      (rules.listsEverything, rules.audits) = (level > 0, level == 2)
    case "nest": rules.nest = try textSeparator(node)
    case "flatten": rules.flatten = try textSeparator(node)
    case "limits": try read(limits: node, into: &rules)
    // The other rules depend on one another, so each group's reader asks for them by name.
    case let name where Self.ruleNames.index(of: name) != nil || name == "$schema" || name == "$comment":
      break
    default: throw unknown("rule", at: key, among: Self.ruleNames)
    }
  }

  private mutating func read(limits node: Int, into rules: inout Rules) throws(Fault) {
    for key in try keys(node) {
      switch try string(key) {
      case "depth": rules.grammar.depthLimit = try count(key + 1, to: Int64(Rules.Limits.mostDepth))
      case "bytes":
        rules.limits.bytes = try count(key + 1, from: 1, to: Int64(Rules.Limits.mostBytes))
        rules.limits.statesBytes = true
      case "report": rules.limits.report = try count(key + 1)
      default: throw unknown("limit", at: key, among: "depth bytes report")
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
    var steps = Buffer<PathMatcher.Step>()
    for pattern in try elements(node) {
      for name in try pointer(pattern) {
        try steps.append(name == "*" ? .one : name == "**" ? .many : .name(alikeForm: alikeForm(of: name)))
      }
      try steps.append(.end)
    }
    rules.keepKeys = try arena.copy(steps.all)
  }
}
