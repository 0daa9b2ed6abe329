/// Writes the stated rules and what was found. Every item is followed by a comma, which the closing
/// bracket overwrites.
struct RulesWriter: ~Copyable {
  enum Task: BitwiseCopyable {
    case schema(place: Int)
    case property(Int)
    case items(place: Int)
    case entries(place: Int)
    case required(place: Int)
    case definitions
    case close
  }

  /// The shared definitions of loose rules, which would otherwise be repeated for many members. Each reads all
  /// of `Verdict.standIns` as null.
  private enum Definition: UInt8 {
    case standIns, integerAsText, numberAsText

    static var names: Vocabulary { "standIns integerAsText numberAsText" }
    static var references: Vocabulary { "#/$defs/standIns #/$defs/integerAsText #/$defs/numberAsText" }

    init?(for verdict: Verdict) {
      guard verdict.nulls == Verdict.allStandIns else { return nil }
      if let spelling = verdict.numberFormat,
        spelling.awaitsGroups || spelling.isPlain && !spelling.hasFraction
      {
        self = spelling.awaitsGroups ? .numberAsText : .integerAsText
      } else {
        self = .standIns
      }
    }
  }

  private let rules: Ref<Rules>
  private var json = Buffer<UInt8>()
  private var tasks = Buffer<Task>()
  /// Whether one `dateFormats` serves all places, so that none needs `x-date-formats`.
  private var sharesPatterns = false
  /// A bit for each `Definition` that was referred to.
  private var definitions = 0
  private var scratch = Buffer<UInt8>()

  init(rules: Ref<Rules>) { self.rules = rules }

  @inline(never) mutating func write(
    _ stated: inout StatedRules, _ survey: borrowing Survey, _ verdicts: borrowing Verdicts,
    to output: inout Buffer<UInt8>
  ) throws(Fault) {
    try stated.appendOpening(to: &json)
    if survey.choseKeys { try member("keys", survey.keys.rawValue, of: KeyStyle.names) }
    if try !stated.has("dateFormats") { try writeSharedPatterns(verdicts) }
    try key("schema")
    try tasks.append(.schema(place: 0))
    // Past the limit the rules will be refused anyway.
    while json.count <= Rules.Limits.rulesBytes, let task = tasks.popLast() {
      try perform(task, survey, verdicts)
    }
    guard tasks.isEmpty else { return }
    try json.closeContainer(ascii("}"))
    try output.append(layingOut: json.bytes)
  }

  @inline(never) mutating func writeWithoutSchema(_ stated: inout StatedRules, to output: inout Buffer<UInt8>)
    throws(Fault)
  {
    json.removeAll()
    try stated.appendOpening(to: &json)
    let statedEnd = json.count
    try json.append(#""schema":{"$comment":"none was found that takes the sample under these rules"}}"#)
    try output.append(layingOut: json.bytes)
    guard output.count > Rules.Limits.rulesBytes else { return }
    json.count = statedEnd
    try json.closeContainer(ascii("}"))
    swap(&json, &output)
  }

  /// `dateFormats` reaches every date, and under `dates` every string. So it serves only if all the dates
  /// of the sample showed the same patterns.
  private mutating func writeSharedPatterns(_ verdicts: borrowing Verdicts) throws(Fault) {
    guard let shared = verdicts.all.all.first(where: { $0.patterns.bits != 0 })?.patterns else { return }
    for verdict in verdicts.all.all where verdict.patterns.bits != 0 || verdict.format != nil {
      guard verdict.patterns.order == shared.order, verdict.patterns.bits == shared.bits else { return }
    }
    guard !rules.values.rewritesDates, rules.epochKeys.isEmpty else { return }
    sharesPatterns = true
    try member("dateFormats", shared, verdicts)
  }

  private mutating func perform(_ task: Task, _ survey: borrowing Survey, _ verdicts: borrowing Verdicts)
    throws(Fault)
  {
    switch task {
    case .schema(let place): try openSchema(place, of: nil, survey, verdicts)
    case .property(let index):
      let property = survey.properties[index]
      try key(property.name)
      try openSchema(property.place, of: property, survey, verdicts)
    case .items(let place):
      try key("items")
      try tasks.append(.schema(place: place))
    case .entries(let place):
      try key("additionalProperties")
      try tasks.append(.schema(place: place))
    case .required(let place):
      let start = json.count
      try openList("required")
      for index in survey.places[place].properties where survey.properties[index].isRequired {
        try item(survey.properties[index].name)
      }
      if json.last == ascii("[") { json.count = start } else { try close("]") }
    case .definitions: try writeDefinitions()
    case .close: try close("}")
    }
  }

  @_optimize(size) private mutating func openSchema(
    _ index: Int, of property: SampleProperty?, _ survey: borrowing Survey, _ verdicts: borrowing Verdicts
  ) throws(Fault) {
    let (place, verdict) = (survey.places[index], verdicts.all[index])
    try json.append(ascii("{"))
    try write(verdict.types)
    if let format = verdict.format { try member("format", quoting: format == .date ? "date" : "date-time") }
    if verdict.holdsJSON { try member("contentMediaType", quoting: "application/json") }
    if let source = property?.source { try member("x-from", quoting: source) }
    if let path = property?.path { try member("x-path", quoting: path) }
    if let name = place.textName { try member("x-unwrap", quoting: name) }
    if let pair = place.pairs {
      try openList("x-pairs")
      try item(pair.key)
      try item(pair.value)
      try close("]")
    }
    if place.hasHeaderRow { try member("x-table", quoting: "header") }
    if let collection = place.collection { try member("x-collect", json: collection) }
    if verdict.patterns.bits != 0, !sharesPatterns {
      try member("x-date-formats", verdict.patterns, verdicts)
    }
    if verdict.statesEpochUnit { try member("x-epoch-unit", verdict.epochUnit.rawValue, of: EpochUnit.names) }
    if let pattern = verdict.timePattern { try member("pattern", quoting: pattern) }
    if verdict.coerces { try member("x-coerce", json: "true") }
    if !verdict.booleans.isEmpty {
      try key("x-map")
      try verdict.booleans.appendMap(inAnyCase: rules.infersLoosely, to: &json)
      try json.append(ascii(","))
    }
    let definition = Definition(for: verdict)
    if let spelling = verdict.numberFormat, definition == nil || definition == .standIns {
      try write(spelling)
    }
    if let definition {
      try refer(to: definition)
    } else if verdict.nulls != 0 {
      try write(nulls: verdict.nulls)
    }
    var comment = verdict.holdsJSON ? verdict.comment : place.comment ?? verdict.comment
    if place.isCut { comment = comment ?? "too deep or too large to describe further" }
    if place.isRespelledWhole {
      comment = comment ?? #"these keys are respelled; if they are data, use "additionalProperties" instead"#
    }
    if property?.hasRival == true {
      comment = comment ?? "spelled as in the sample, where another key is alike"
    }
    if let comment { try member("$comment", quoting: comment) }

    try tasks.append(.close)
    if index == 0 { try tasks.append(.definitions) }
    if verdict.holdsJSON { return }
    if let items = place.items { try tasks.append(.items(place: items)) }
    if let entries = place.entries { try tasks.append(.entries(place: entries)) }
    guard !place.properties.isEmpty else { return }
    try json.append(#""properties":{"#)
    if !rules.infersLoosely { try tasks.append(.required(place: index)) }
    try tasks.append(.close)
    for property in place.properties.reversed() { try tasks.append(.property(property)) }
  }

  private mutating func refer(to definition: Definition) throws(Fault) {
    definitions |= 1 << Int(definition.rawValue)
    try member("$ref", definition.rawValue, of: Definition.references)
  }

  private mutating func writeDefinitions() throws(Fault) {
    guard definitions != 0 else { return }
    try json.append(#""$defs":{"#)
    for (index, name) in Definition.names.enumerated() where index == 0 || definitions >> index & 1 == 1 {
      try key(name)
      try json.append(ascii("{"))
      if index == Definition.standIns.rawValue {
        try write(nulls: Verdict.allStandIns)
      } else {
        try write(index == Definition.numberAsText.rawValue ? .loose : NumberSpelling(hasFraction: false))
        try refer(to: .standIns)
      }
      try close("}")
    }
    try close("}")
  }

  private mutating func write(_ types: Types) throws(Fault) {
    guard !types.isEmpty else { return }
    let isOne = types.isOneType && !types.contains(.null)
    if isOne { try key("type") } else { try openList("type") }
    if types.contains(.object) { try item("object") }
    if types.contains(.array) { try item("array") }
    if types.contains(.string) { try item("string") }
    if types.overlaps(.number) { try item(types.contains(.fraction) ? "number" : "integer") }
    if types.contains(.boolean) { try item("boolean") }
    if types.contains(.null) { try item("null") }
    if !isOne { try close("]") }
  }

  private mutating func write(_ spelling: NumberSpelling) throws(Fault) {
    scratch.removeAll()
    try spelling.appendPattern(to: &scratch)
    try member("x-extract", quoting: scratch.bytes)
    try key("x-number-format")
    try json.append(ascii("{"))
    if !spelling.group.isEmpty { try member("group", quoting: spelling.group) }
    if spelling.decimal != "." { try member("decimal", quoting: spelling.decimal) }
    if let unit = spelling.unit {
      try openList("units")
      try item(unit)
      try close("]")
    }
    try close("}")
  }

  /// `x-nulls` takes the place of `nulls`, so it repeats them.
  private mutating func write(nulls: Int) throws(Fault) {
    try openList("x-nulls")
    for text in rules.values.nulls?.texts ?? .empty { try item(text) }
    if nulls & Verdict.emptyBit != 0 { try item("") }
    if nulls & Verdict.spaceBit != 0 { try item(" ") }
    for (index, text) in Verdict.standIns.enumerated() where nulls >> index & 1 == 1 { try item(text) }
    try close("]")
  }

  private mutating func member(_ name: Bytes, _ choice: DatePatterns.Choice, _ verdicts: borrowing Verdicts)
    throws(Fault)
  {
    try openList(name)
    for bit in 0..<DatePatterns.perOrder where choice.bits >> bit & 1 == 1 {
      try item(verdicts.patterns.text(choice.order, bit))
    }
    try close("]")
  }

  private mutating func member(_ name: Bytes, _ choice: UInt8, of words: Vocabulary) throws(Fault) {
    for (index, word) in words.enumerated() where index == choice { try member(name, quoting: word) }
  }

  private mutating func member(_ name: Bytes, quoting text: Bytes) throws(Fault) {
    try key(name)
    try item(text)
  }

  private mutating func member(_ name: Bytes, json value: Bytes) throws(Fault) {
    try key(name)
    try json.append(value)
    try json.append(ascii(","))
  }

  private mutating func key(_ name: Bytes) throws(Fault) {
    try json.append(quoting: name)
    try json.append(ascii(":"))
  }

  private mutating func item(_ text: Bytes) throws(Fault) {
    try json.append(quoting: text)
    try json.append(ascii(","))
  }

  private mutating func openList(_ name: Bytes) throws(Fault) {
    try key(name)
    try json.append(ascii("["))
  }

  private mutating func close(_ bracket: Unicode.Scalar) throws(Fault) {
    try json.closeContainer(ascii(bracket))
    try json.append(ascii(","))
  }
}
