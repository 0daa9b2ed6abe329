// The rules for how text is read and cut into records.
extension RulesSource {
  mutating func readReadingRules(into rules: inout Rules) throws(Fault) {
    if let node = try member("syntax", of: 0) {
      rules.syntax = try word(node)
      rules.grammar.isRelaxed = rules.syntax == .relaxed
    }
    if let node = try member("truncated", of: 0) {
      rules.truncation = try word(node)
    }
    if let node = try member("badText", of: 0) {
      rules.grammar.replacesBadText = try word(node) == Catalogue.BadText.replace
    }
    if let node = try member("nulCharacter", of: 0), try word(node) == Catalogue.NulCharacter.replace {
      rules.grammar.replaced.insert(.nul)
    }
    if let node = try member("nonFinite", of: 0) {
      rules.grammar.acceptsNonFinite = try word(node) == Catalogue.NonFinite.null
    }
    if let node = try member("records", of: 0) {
      rules.records = try word(node) as Rules.Records
    }
    if let node = try member("badRecords", of: 0) {
      rules.dropsBadRecords = try word(node) == Catalogue.BadRecords.drop
    }
    guard rules.mendsText, rules.framesByGrammar else { return }
    // These records end where the grammar says, so there has to be one grammar, and the text has to be whole.
    if rules.syntax >= .json5, let node = try member("syntax", of: 0) {
      throw expected("\"strict\" or \"relaxed\" where \"records\" is \"array\" or \"values\"", at: node)
    }
    throw expected(
      "\"error\" where \"records\" is \"array\" or \"values\"", at: try member("truncated", of: 0) ?? 0)
  }
}
