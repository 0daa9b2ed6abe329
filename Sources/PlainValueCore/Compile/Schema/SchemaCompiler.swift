//  JSON ──Resolver, SchemaParser──▶ parts ─┬─ShapeCompiler────▶ shapes, which write
//                                          └─CriteriaCompiler─▶ criteria, which only judge

extension Schema {
  /// With no node, the schema that allows anything.
  init(compiling node: Int?, in source: inout RulesSource, under given: Rules) throws(Fault) {
    let respelling = node != nil && given.schemaIsForInput && given.respells ? given.respellingOnly : nil
    let rules = respelling == nil ? given : given.withoutRespelling
    var parser = SchemaParser(
      formats: try EnforcedFormats(in: &source), matchesAlike: rules.keys != .keep, hashKey: source.hashKey)
    if let documents = try source.member("documents", of: 0) { _ = try source.keys(documents) }
    if let node { try parser.parse(node, &source) }
    if try source.member("defaults", of: 0) == nil {
      parser.markForeignDefaults(inEveryDocument: given.schemaIsForInput)
    }
    defer { withExtendedLifetime(parser) {} }
    let marks = (arena: source.arena.mark, scaffold: source.scaffold.mark)
    var limit = Self.firstLimit(for: parser.parts.all, under: rules)
    while true {
      var compiler = ShapeCompiler(
        parts: parser.parts.all, rules: rules, mostCombinations: limit, source: source)
      do {
        self = try compiler.compile(respellingBy: respelling, &source)
        return
      } catch {
        // Fewer unions are split each time, and more are left to the validator.
        guard compiler.workLeft < 0, limit > 0 else { throw error }
        limit = limit > 64 ? 64 : limit > 1 ? 1 : 0
        source.arena.release(to: marks.arena)
        source.scaffold.release(to: marks.scaffold)
      }
    }
  }

  /// Where no branch can change a value, trying thousands of combinations would only cost time.
  private static func firstLimit(for parts: Table<SchemaObject>, under rules: Rules) -> Int {
    let changesValues =
      rules.coerces || rules.isLossy || rules.unknown != .keep || rules.respells
      || parts.contains { part in
        part.extensions != nil || (part.hasOwnDefault && rules.fillsDefaults)
          || part.checks.contains { if case .date = $0.test { true } else { false } }
      }
    return changesValues ? 1 << 14 : 64
  }
}

// Under `schemaFor: input` a value is shaped twice: by the schema, then by the rules that respell.
extension Rules {
  fileprivate var respells: Bool {
    keys != .keep || values.rewritesDates || !epochKeys.isEmpty || values.quotesBigIntegers
  }

  fileprivate var withoutRespelling: Rules {
    var rules = self
    rules.keys = .keep
    rules.epochKeys = .empty
    rules.values.rewritesDates = false
    rules.values.quotesBigIntegers = false
    rules.output = .compact
    return rules
  }

  fileprivate var respellingOnly: Rules {
    var rules = self
    rules.values.decodings = .empty
    rules.values.trims = false
    rules.values.nulls = nil
    return rules
  }
}
