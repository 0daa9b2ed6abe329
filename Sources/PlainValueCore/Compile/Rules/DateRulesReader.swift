// The rules for dates, and the values that they share with their `x-` twins.
extension RulesSource {
  mutating func readDateRules(into rules: inout Rules) throws(Fault) {
    if let node = try member("dates", of: 0) {
      let style: Catalogue.DateStyle = try word(node)
      rules.values.rewritesDates = style != .keep
      rules.values.dates.convertsToUTC = style == .utc
    }
    rules.values.dates.refusesCompactDates = true
    rules.zoneFolder = try arena.copy(zoneFolder)
    if let node = try member("zoneData", of: 0) { try check(zoneData: node) }
    if let node = try member("monthNames", of: 0) { rules.values.dates.monthNames = try monthNames(node) }
    if let node = try member("zone", of: 0) { rules.values.dates.zone = try zone(node) }
    if let node = try member("epochUnit", of: 0) { rules.values.dates.epochUnit = try word(node) }
    if let node = try member("dateFormats", of: 0) {
      rules.values.dates.formats = try dateFormats(
        node, rewrites: rules.values.rewritesDates, isForOneValue: false)
    }
  }

  mutating func dateFormats(_ node: Int, rewrites: Bool, isForOneValue: Bool = true) throws(Fault)
    -> Table<DateFormat>
  {
    var formats = Buffer<DateFormat>()
    for element in try elements(node) {
      let pattern = try string(element)
      // Released rules files have this word, which means nothing.
      if pattern == "common" { continue }
      if let problem = DateFormat.problem(in: pattern, rewrites: rewrites, isForOneValue: isForOneValue) {
        throw refuse(element, because: problem)
      }
      try formats.append(DateFormat(pattern))
    }
    return try arena.copy(formats.all)
  }

  @_optimize(size) private mutating func monthNames(_ node: Int) throws(Fault) -> Table<MonthName> {
    let months = try elements(node)
    guard months.count == 12 else {
      throw refuse(node, because: "expected twelve names, or twelve lists of names, from January to December")
    }
    var names = Buffer<MonthName>()
    for (index, month) in months.enumerated() {
      if tape.kind(month) == .array {
        for name in tape.children(month) { try add(name, ofMonth: index + 1, to: &names) }
      } else {
        try add(month, ofMonth: index + 1, to: &names)
      }
    }
    return try arena.copy(names.all)
  }

  private mutating func add(_ node: Int, ofMonth month: Int, to names: inout Buffer<MonthName>) throws(Fault)
  {
    let name = try string(node)
    if name.isEmpty { throw expected("a month's name", at: node) }
    // The limit bounds the work: each name is tried on every date, and compared here with every other.
    guard names.count < 1200 else { throw refuse(node, because: "there are more than 1,200 names") }
    if let other = names.all.first(where: { $0.month != month && $0.match(atStartOf: name) == name }) {
      throw refuse(node, "\(quoting: name) is already a name of month \(other.month)")
    }
    try names.append(MonthName(name: name, month: month))
  }
}

// MARK: Zones

extension RulesSource {
  mutating func zone(_ node: Int) throws(Fault) -> Zone {
    let name = try string(node)
    if let zone = Zone(offset: name) { return zone }
    if let zoneData = try member("zoneData", of: 0), let file = try member(name, of: zoneData) {
      return try zone(inFile: file)
    }
    if let zone = try Zone.named(name, in: &arena) { return zone }
    if !zoneFolder.isEmpty, let zone = try Zone.named(name, under: zoneFolder, in: &arena) { return zone }
    guard ZoneDatabase.isZoneName(name) else {
      throw expected(#""UTC", an offset like "+03:00", or a name like "Europe/Berlin""#, at: node)
    }
    let cause: StaticString =
      try ZoneDatabase.isInstalled()
      ? #"the zone database has no such zone (use a name like "America/New_York" or an offset like "+03:00""#
      : #"there is no zone database (install tzdata, set TZDIR"#
    throw refuse(
      node,
      """
      cannot find \(quoting: name) in \(showing: ZoneDatabase.directory): \(cause), \
      or give its file in "zoneData")
      """)
  }

  /// Bad zone data is an error, even for a zone that no rule uses.
  @_optimize(size) private mutating func check(zoneData node: Int) throws(Fault) {
    for key in try keys(node) { _ = try zone(inFile: key + 1) }
  }

  private mutating func zone(inFile node: Int) throws(Fault) -> Zone {
    // Real files are under 4 KB. The limit bounds what each mention of the zone costs.
    guard tape.kind(node) != .string || tape.text(node).count <= 1 << 14 else {
      throw refuse(node, because: "a zone's file may have at most 16,384 characters")
    }
    var file = Buffer<UInt8>()
    guard try file.append(base64: string(node)) else { throw expected("a TZif file in Base64", at: node) }
    guard let zone = try Zone.parsing(tzif: file.bytes, in: &arena) else {
      throw refuse(node, because: "this is no whole TZif file, or it is one that counts leap seconds")
    }
    return zone
  }
}
