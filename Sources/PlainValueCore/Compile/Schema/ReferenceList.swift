/// Tells a caller that gathers documents, or walks a schema, where each reference leads. It finds no fault
/// in a document: one counts only if the schema reaches it, and compiling says so then.
struct ReferenceList: ~Copyable {
  private struct Item: BitwiseCopyable {
    var isListed = false
    /// Its index in the list.
    var number = 0
    /// Of a reference: the document that it names, and the node that it leads to.
    var uri: Bytes?
    var target: Int?
    /// The resource in which it stands.
    var outer = 0
  }

  private var resolver: Resolver
  /// One for each node of the rules.
  private var items = Table<Item>.empty

  init(hashKey: HashKey) { resolver = Resolver(hashKey: hashKey) }

  @_optimize(size) mutating func read(_ source: inout RulesSource) throws(Fault) {
    items = try source.scaffold.table(repeating: Item(), count: source.tape.nodes.count)
    _ = try source.keys(0)
    guard let schema = try source.member("schema", of: 0) else { return }
    try resolver.begin(top: schema, &source)
    for document in resolver.resources.documents.indices {
      let top = resolver.resources.documents[document].node
      for node in top..<source.tape.next(top) where source.tape.isContainer(node) {
        do {
          try resolver.resources.survey(document: document, resolver.dialect(of: schema), &source)
          try visit(node, &source)
        } catch {
          if error.kind == .memory { throw error }
        }
        let resource = resolver.resources.resource(of: node) ?? items[node].outer
        let valueOffset = source.tape.kind(node) == .object ? 1 : 0
        for child in source.tape.children(node) { items[child + valueOffset].outer = resource }
      }
    }
    for resource in resolver.resources.all.all { items[resource.node].isListed = true }
  }

  /// A pointer may lead anywhere, so any object with an id or a reference is taken for a schema.
  @_optimize(size) private mutating func visit(_ node: Int, _ source: inout RulesSource) throws(Fault) {
    guard source.tape.kind(node) == .object else { return }
    for key in source.tape.children(node) where source.tape.kind(key + 1) == .string {
      let keyword = try source.string(key)
      guard Self.keywords.index(of: keyword) != nil else { continue }
      try resolver.resources.survey(node, in: items[node].outer, &source)
      if keyword.hasSuffix("id") || keyword == "$anchor" { continue }
      let reference = try source.string(key + 1)
      items[key + 1].uri = try source.scaffold.copy(resolver.uri(of: Address(reference), from: node))
      items[key + 1].isListed = true
      guard let target = try resolver.find(reference, from: node, &source)?.node else { continue }
      items[key + 1].target = target
      items[target].isListed = true
    }
  }

  private static var keywords: Vocabulary { "$id id $anchor $ref $dynamicRef $schema" }

  @_optimize(size) func append(jsonTo output: inout Buffer<UInt8>, _ source: inout RulesSource) throws(Fault)
  {
    var count = 0
    for node in items.indices where items[node].isListed {
      items[node].number = count
      count += 1
    }
    var finder = PathFinder()
    try output.append(ascii("["))
    for node in items.indices where items[node].isListed {
      // Each path repeats the keys above it, so the list can grow with the square of the rules.
      guard output.count < 1 << 28 else { throw source.refuse(node, because: Resolver.tooManyReferences) }
      try output.append("{\"path\":")
      try output.append(quoting: finder.path(to: node, in: source.tape))
      if let index = resolver.resources.resource(of: node), resolver.resources.all[index].node == node {
        try output.append(member: "id", resolver.resources.all[index].uri)
      }
      if let uri = items[node].uri { try output.append(member: "uri", uri) }
      if let target = items[node].target { try output.append(member: "target", Int64(items[target].number)) }
      try output.append("},")
    }
    try output.closeContainer(ascii("]"))
    withExtendedLifetime(finder) {}
  }
}
