// The rules for how text is read and cut into records.
extension RulesSource {
  mutating func readReadingRules(into rules: inout Rules) throws(Fault) {
    if let node = try member("syntax", of: 0) {
      rules.syntax = try choice(node, of: "strict relaxed")
      rules.grammar.isRelaxed = rules.syntax == .relaxed
    }
    if let node = try member("badText", of: 0) {
      rules.grammar.replacesBadText = try choice(node, "error replace") == 1
    }
    if let node = try member("nonFinite", of: 0) {
      rules.grammar.acceptsNonFinite = try choice(node, "error null") == 1
    }
    if let node = try member("records", of: 0) {
      rules.records = try choice(node, of: "lines array") as Rules.Records
    }
    if let node = try member("badRecords", of: 0) {
      rules.dropsBadRecords = try choice(node, "error drop") == 1
    }
  }
}
