/// Reads every schema object that a schema holds or refers to, and refuses what is wrong in them.
struct SchemaParser: ~Copyable {
  /// SchemaObject 0 is the top.
  var parts = Buffer<SchemaObject>()
  private var partOfNode = Buffer<Int32>()
  private var checks = Buffer<Check>()
  /// Steps that references may still take through arrays, where finding an element is a walk.
  private var stepsLeft = 1 << 26
  private let top: Int
  private let matchesAlike: Bool

  private static var unsupported: Vocabulary {
    """
    not if then else contains minContains maxContains dependentRequired dependentSchemas dependencies \
    unevaluatedItems unevaluatedProperties additionalItems $anchor $dynamicRef $dynamicAnchor $recursiveRef \
    $recursiveAnchor $vocabulary
    """
  }

  init(top: Int, matchesAlike: Bool) { (self.top, self.matchesAlike) = (top, matchesAlike) }

  mutating func parse(_ source: inout RulesSource) throws(Fault) {
    try partOfNode.append(repeating: -1, count: source.tape.nodes.count)
    _ = try part(top, &source)
    var index = 0
    while index < parts.count {
      if source.tape.kind(parts[index].node) == .object { try read(index, &source) }
      index += 1
    }
    try followLinks(&source)
    try refuseRulesFile(&source)
  }

  /// As a schema, a rules file is all unknown keywords, and would let everything pass.
  private func refuseRulesFile(_ source: inout RulesSource) throws(Fault) {
    let part = parts[0]
    guard source.tape.kind(top) == .object, !part.saysSomething, parts.count == 1,
      let inner = try source.member("schema", of: top), source.tape.kind(inner) == .object
    else { return }
    throw source.refuse(inner, because: "this is a rules file, not a schema; give it as the rules")
  }

  /// The part for a node; it is read in its turn.
  private mutating func part(_ node: Int, _ source: inout RulesSource) throws(Fault) -> Int {
    if partOfNode[node] >= 0 { return Int(partOfNode[node]) }
    var part = SchemaObject(node: node)
    switch source.tape.kind(node) {
    case .true, .object: break
    case .false: (part.refusal, part.saysSomething) = (.never, true)
    default: throw source.expected("a schema: an object, true or false", at: node)
    }
    partOfNode[node] = Int32(parts.count)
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

  private mutating func read(_ index: Int, _ source: inout RulesSource) throws(Fault) {
    var part = parts[index]
    var extensions = Extensions()
    var hasExtensions = false
    checks.removeAll()
    for key in source.tape.children(part.node) {
      let (keyword, node) = (try source.string(key), key + 1)
      if keyword.hasPrefix("x-") {
        if try source.read(extension: key, into: &extensions, matchesAlike: matchesAlike) {
          hasExtensions = true
        }
      } else if let check = try source.check(keyword, node) {
        try checks.append(check)
      } else if try read(keyword, node, into: &part, &source) {
        part.saysSomething = true
      }
    }
    if hasExtensions { part.extensions = try source.scaffold.store(extensions) }
    part.checks = try source.scaffold.copy(checks.all)
    if hasExtensions || !checks.isEmpty { part.saysSomething = true }
    parts[index] = part
  }

  /// False if the keyword says nothing of its own about a value.
  private mutating func read(
    _ keyword: Bytes, _ node: Int, into part: inout SchemaObject, _ source: inout RulesSource
  ) throws(Fault) -> Bool {
    switch keyword {
    case "type": part.types = try source.types(node)
    case "default": part.defaultNode = node
    case "prefixItems": part.prefixItems = try list(node, &source)
    case "items":
      if source.tape.kind(node) == .array {
        throw source.refuse(node, because: "\"items\" takes one schema; a list of them is \"prefixItems\"")
      }
      part.items = try self.part(node, &source)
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
    default:
      try readStructure(keyword, node, into: &part, &source)
      return false
    }
    return true
  }

  private mutating func readStructure(
    _ keyword: Bytes, _ node: Int, into part: inout SchemaObject, _ source: inout RulesSource
  ) throws(Fault) {
    switch keyword {
    case "$ref": part.reference = try self.part(target(of: node, &source), &source)
    case "allOf": part.allOf = try list(node, &source)
    case "anyOf": part.anyOf = try list(node, &source)
    case "oneOf": part.oneOf = try list(node, &source)
    case "$defs", "definitions": for key in try source.keys(node) { _ = try self.part(key + 1, &source) }
    case "nullable" where source.tape.kind(node) != .false:
      throw source.refuse(node, because: "\"nullable\" is not supported; add \"null\" to \"type\" instead")
    case "$id" where part.node != top:
      throw source.refuse(node, because: "\"$id\" is supported only at the top of the schema")
    default:
      if Self.unsupported.index(of: keyword) != nil {
        throw source.refuse(node, "the keyword \(quoting: keyword) is not supported")
      }
    }
  }

  private mutating func target(of node: Int, _ source: inout RulesSource) throws(Fault) -> Int {
    let reference = try source.string(node)
    var pointer = Buffer<UInt8>()
    var index = 1
    while index < reference.count {
      if reference[index] == ascii("%"), let high = reference[orZero: index + 1].hexValue,
        let low = reference[orZero: index + 2].hexValue
      {
        try pointer.append(high << 4 | low)
        index += 3
      } else {
        try pointer.append(reference[index])
        index += 1
      }
    }
    guard reference.first == ascii("#"),
      let steps = try Pointer.steps(of: pointer.bytes, in: &source.scaffold)
    else {
      throw source.expected(
        "a \"$ref\" within this schema, like \"#/$defs/Name\"; no other is supported", at: node)
    }
    var target = top
    for step in steps {
      var next: Int?
      if source.tape.kind(target) == .object {
        next = try source.member(step, of: target)
      } else if source.tape.kind(target) == .array, let wanted = Pointer.index(step), wanted < stepsLeft {
        stepsLeft -= wanted
        next = source.tape.children(target).enumerated().first { $0.offset == wanted }?.element
      }
      guard let next else {
        throw source.refuse(node, "the \"$ref\" \(quoting: reference) points at nothing")
      }
      target = next
    }
    return target
  }

  /// Sets each part's `from` and `collect`. A part must not lead back to itself without passing into a
  /// member or an element.
  private mutating func followLinks(_ source: inout RulesSource) throws(Fault) {
    let (unseen, open, done): (UInt8, UInt8, UInt8) = (0, 1, 2)
    var states = Buffer<UInt8>()
    try states.append(repeating: unseen, count: parts.count)
    // A negative entry, the complement of an index, closes that part.
    var stack = Buffer<Int>()
    for start in parts.indices {
      try stack.append(start)
      while let index = stack.popLast() {
        if index < 0 {
          states[~index] = done
          parts[~index] = inheritingKeys(parts[~index])
        } else if states[index] == open {
          throw source.refuse(
            parts[index].node, because: "this schema leads back to itself by \"$ref\" without end")
        } else if states[index] == unseen {
          states[index] = open
          try stack.append(~index)
          if let target = parts[index].reference { try stack.append(target) }
          try stack.append(contentsOf: parts[index].allOf)
          try stack.append(contentsOf: parts[index].anyOf)
          try stack.append(contentsOf: parts[index].oneOf)
        }
      }
    }
  }

  private func inheritingKeys(_ given: SchemaObject) -> SchemaObject {
    var part = given
    (part.from, part.collect) = (part.extensions?.pointee.from, part.extensions?.pointee.collect)
    func inherit(_ index: Int) {
      (part.from, part.collect) = (part.from ?? parts[index].from, part.collect ?? parts[index].collect)
    }
    if let target = part.reference { inherit(target) }
    for index in part.allOf { inherit(index) }
    for index in part.anyOf { inherit(index) }
    for index in part.oneOf { inherit(index) }
    return part
  }
}
