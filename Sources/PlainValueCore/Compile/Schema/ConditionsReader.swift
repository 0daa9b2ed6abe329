// The keywords that judge a finished value, and `discriminator`.
extension SchemaParser {
  /// Does nothing if the keyword, a member of `schema`, is no condition.
  @_optimize(size) mutating func readCondition(
    _ keyword: Bytes, _ node: Int, of schema: Int, into conditions: inout SchemaObject.Conditions,
    _ source: inout RulesSource
  ) throws(Fault) {
    switch keyword {
    case "not": conditions.not = try part(node, &source)
    case "if":
      conditions.test = try part(node, &source)
      if let then = try source.member("then", of: schema) { conditions.then = try part(then, &source) }
      if let other = try source.member("else", of: schema) { conditions.otherwise = try part(other, &source) }
    case "contains": conditions.contains = try part(node, &source)
    case "minContains": conditions.minContains = try source.count(node)
    case "maxContains": conditions.maxContains = try source.count(node)
    case "unevaluatedItems": conditions.unevaluatedItems = try part(node, &source)
    case "unevaluatedProperties": conditions.unevaluatedProperties = try part(node, &source)
    case "dependencies", "dependentRequired", "dependentSchemas":
      var all = Buffer<SchemaObject.Conditions.Dependency>()
      try all.append(contentsOf: conditions.dependencies)
      for key in try source.keys(node) { try all.append(dependency(keyword, key, &source)) }
      conditions.dependencies = try source.scaffold.copy(all.all)
    default: break
    }
  }

  private mutating func dependency(_ keyword: Bytes, _ key: Int, _ source: inout RulesSource) throws(Fault)
    -> SchemaObject.Conditions.Dependency
  {
    var dependency = SchemaObject.Conditions.Dependency(keyword: keyword, name: try source.string(key))
    if keyword == "dependentRequired" || (keyword == "dependencies" && source.tape.kind(key + 1) == .array) {
      dependency.required = try source.strings(key + 1)
    } else {
      dependency.part = try part(key + 1, &source)
    }
    return dependency
  }

  /// Nil unless the part has one. An entry of `mapping` that leads to no branch names none.
  @_optimize(size) mutating func discriminator(of part: SchemaObject, _ source: inout RulesSource)
    throws(Fault)
    -> UnsafeMutablePointer<Discriminator>?
  {
    guard let node = try source.member("discriminator", of: part.node),
      let name = try source.text("propertyName", of: node)
    else { return nil }
    // For each branch that is a reference: the name that it ends in, and where it leads.
    var references = Buffer<(name: Bytes, target: Int?, branch: Int)>()
    for (branch, choice) in (part.oneOf.isEmpty ? part.anyOf : part.oneOf).enumerated() {
      let schema = parts[choice].node
      guard let reference = try source.text("$ref", of: schema) else { continue }
      let target = try resolver.find(reference, from: schema, &source)?.node
      try references.append((Self.lastStep(of: reference, &source), target, branch))
    }
    func branch(mappedBy node: Int, _ resolver: inout Resolver, _ source: inout RulesSource) throws(Fault)
      -> Int?
    {
      guard source.tape.kind(node) == .string else { return nil }
      let text = try source.string(node)
      let target = try resolver.find(text, from: part.node, &source)?.node
      try resolver.spend(references.count, at: node, &source)
      return references.all.first { target == nil ? $0.name == text : $0.target == target }?.branch
    }
    var values = BranchIndex(hashKey: source.hashKey)
    if let mapping = try source.member("mapping", of: node), source.tape.kind(mapping) == .object {
      for key in source.tape.children(mapping) {
        guard let found = try branch(mappedBy: key + 1, &resolver, &source) else { continue }
        try values.add(source.string(key), for: found)
      }
    }
    for reference in references.all { try values.add(reference.name, for: reference.branch) }
    var discriminator = try values.finished(for: name, in: &source.arena)
    if let mapping = try source.member("defaultMapping", of: node) {
      discriminator.otherwise = try branch(mappedBy: mapping, &resolver, &source)
    }
    return try source.arena.store(discriminator)
  }

  private static func lastStep(of reference: Bytes, _ source: inout RulesSource) throws(Fault) -> Bytes {
    var start = reference.count
    while start > 0, reference[start - 1] != ascii("/"), reference[start - 1] != ascii("#") { start -= 1 }
    var pointer = Buffer<UInt8>()
    try pointer.append(ascii("/"))
    try pointer.append(unescapingURL: reference.from(start))
    return try Pointer.steps(of: pointer.bytes, in: &source.arena)?.first ?? reference.from(start)
  }
}
