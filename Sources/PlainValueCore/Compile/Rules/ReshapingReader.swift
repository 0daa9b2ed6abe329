// The values of the extensions that give a value another shape.
extension RulesSource {
  mutating func keyName(_ text: Bytes, matchesAlike: Bool) throws(Fault) -> KeyName {
    KeyName(text: text, alikeForm: matchesAlike ? try alikeForm(of: text) : nil)
  }

  /// What `read` makes of a string, or of each string in a list that is not empty.
  private mutating func oneOrMore<Value: BitwiseCopyable>(
    _ node: Int, _ wanted: StaticString, _ read: (inout RulesSource, Int) throws(Fault) -> Value
  ) throws(Fault) -> Table<Value> {
    if tape.kind(node) == .string {
      let value = try read(&self, node)
      return try arena.table(repeating: value, count: 1)
    }
    guard tape.kind(node) == .array, tape.hasItems(node) else { throw expected(wanted, at: node) }
    return try table(of: tape.children(node), read)
  }

  mutating func wrapperNames(_ node: Int, matchesAlike: Bool) throws(Fault) -> Table<KeyName> {
    try oneOrMore(node, "a name, or a list of one or more") { (source, node) throws(Fault) in
      let name = try source.string(node)
      return try source.keyName(name, matchesAlike: matchesAlike)
    }
  }

  mutating func sourcePaths(_ node: Int, matchesAlike: Bool) throws(Fault) -> Table<SourcePath> {
    try oneOrMore(node, "a JSON Pointer, or a list of one or more") { (source, node) throws(Fault) in
      var steps = Buffer<SourcePath.Segment>()
      for text in try source.pointer(node) {
        let name = try source.keyName(text, matchesAlike: matchesAlike)
        try steps.append(SourcePath.Segment(name: name, index: Pointer.index(text)))
      }
      return SourcePath(steps: try source.arena.copy(steps.all))
    }
  }

  @_optimize(size) mutating func valueMap(_ node: Int) throws(Fault) -> UnsafePointer<ValueMap> {
    var codes = TextIndex(key: hashKey)
    for key in try keys(node) { try codes.insert(string(key)) }
    var values = Buffer<ValueMap.Value>()
    for key in tape.children(node) {
      let kind = tape.kind(key + 1)
      let text = kind == .string ? try string(key + 1) : try json(key + 1, as: .compact)
      try values.append(ValueMap.Value(kind: kind, text: text))
    }
    var label = Buffer<UInt8>()
    for code in values.indices where ExactDecimal.isValid(codes.texts[code]) {
      guard try ValueMap.label(number: codes.texts[code], in: &label) else { continue }
      let value = values[code]
      if try codes.insert(label.bytes, copyingTo: &arena).isNew { try values.append(value) }
    }
    let map = ValueMap(codes: try codes.frozen(in: &arena), values: try arena.copy(values.all))
    return UnsafePointer(try arena.store(map))
  }

  mutating func pairs(_ node: Int, matchesAlike: Bool) throws(Fault) -> Conversion {
    let names = tape.kind(node) == .array ? try strings(node) : .empty
    guard names.count == 2, names[0] != names[1] else {
      throw expected("two different names, like [\"Key\", \"Value\"]", at: node)
    }
    return .pairs(
      key: try keyName(names[0], matchesAlike: matchesAlike),
      value: try keyName(names[1], matchesAlike: matchesAlike))
  }

  mutating func columns(_ node: Int) throws(Fault) -> Conversion {
    var seen = TextIndex(key: hashKey)
    var names = Buffer<Bytes?>()
    for column in try elements(node) {
      guard tape.kind(column) == .string || tape.kind(column) == .null else {
        throw expected("a name, or null to skip the column", at: column)
      }
      let name = tape.kind(column) == .null ? nil : try string(column)
      if let name, try !seen.insert(name).isNew { throw refuse(column, "\(quoting: name) is given twice") }
      try names.append(name)
    }
    if names.isEmpty { throw refuse(node, because: "expected at least one column") }
    return .columns(try arena.copy(names.all))
  }

  mutating func rows(_ node: Int) throws(Fault) -> Conversion {
    if tape.kind(node) == .true { return .rows(nil) }
    guard tape.kind(node) == .string else {
      throw expected("a name for each row's key, or true to discard the keys", at: node)
    }
    return .rows(try string(node))
  }
}
