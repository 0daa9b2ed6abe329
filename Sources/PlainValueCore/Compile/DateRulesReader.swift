// The rules for dates, and the values that they share with their `x-` twins.
extension RulesSource {
  mutating func readDateRules(into rules: inout Rules) throws(Fault) {
    if let node = try member("dates", of: 0) {
      let style = try choice(node, "keep iso utc")
      rules.values.rewritesDates = style > 0
      rules.values.dates.convertsToUTC = style == 2
    }
    if let node = try member("zone", of: 0) { rules.values.dates.zone = try zone(node) }
    if let node = try member("epochUnit", of: 0) { rules.values.dates.epochUnit = try epochUnit(node) }
    if let node = try member("dateFormats", of: 0) {
      rules.values.dates.formats = try dateFormats(node, rewrites: rules.values.rewritesDates)
    }
  }

  mutating func zone(_ node: Int) throws(Fault) -> Zone {
    let name = try string(node)
    if let zone = try Zone.named(name, in: &arena) { return zone }
    throw expected(
      "\"UTC\", an offset like \"+03:00\", or a name like \"Europe/Berlin\" from the system's zone database",
      at: node)
  }

  mutating func dateFormats(_ node: Int, rewrites: Bool) throws(Fault) -> Table<DateFormat> {
    try table(of: elements(node)) { (source, node) throws(Fault) in
      let pattern = try source.string(node)
      if let problem = DateFormat.problem(in: pattern, rewrites: rewrites) {
        throw source.refuse(node, because: problem)
      }
      return DateFormat(pattern)
    }
  }

  mutating func epochUnit(_ node: Int) throws(Fault) -> EpochUnit { try choice(node, of: EpochUnit.names) }
}
