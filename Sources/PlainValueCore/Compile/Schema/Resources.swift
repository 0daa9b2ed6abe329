// rules ─┬─ schema ─────────────▶ resource ─▶ resource (an inner `$id`)
//        └─ documents ─┬─ a.json ▶ resource
//                      └─ b.json   not reached, so never looked into

/// The schemas that have a URI or an anchor, and the dialect of each. A document is surveyed when a
/// reference first leads to it.
struct Resources: ~Copyable {
  /// A document, or a schema in it with an `$id`: what relative references and anchors count from.
  struct Resource: BitwiseCopyable {
    var node: Int
    var uri: Bytes
    var dialect: Dialect
    var document: Int
    /// The last of its `dynamicAnchors`.
    var lastDynamicAnchor: Int?
  }

  struct Document: BitwiseCopyable {
    var node: Int
    /// Its key in `documents`; empty for the schema itself.
    var name: Bytes
    /// Whether it has `$schema`, and none of our extensions has been found in it.
    var seemsPublished = false
  }

  /// A `$dynamicAnchor`; or `$recursiveAnchor`, whose name is empty.
  struct DynamicAnchor: BitwiseCopyable {
    var name: Bytes
    var node: Int
    var previous: Int?
  }

  private(set) var all = Buffer<Resource>()
  /// The schema itself comes first.
  private(set) var documents = Buffer<Document>()
  private(set) var dynamicAnchors = Buffer<DynamicAnchor>()
  private var resourceOfNode = Buffer<Int32>()
  /// URIs, and anchors after their resource's number; `namedNodes` has the node of each.
  private var names: TextIndex
  private var namedNodes = Buffer<Int>()
  private var pending = Buffer<(node: Int, resource: Int)>()
  private var uri = Buffer<UInt8>()
  private var label = Buffer<UInt8>()

  init(hashKey: HashKey) { names = TextIndex(key: hashKey) }

  /// Learns the names of the schema at `top` and of the `documents` rule.
  @_optimize(size) mutating func begin(top: Int, _ source: inout RulesSource) throws(Fault) {
    try resourceOfNode.append(repeating: -1, count: source.tape.nodes.count)
    try documents.append(Document(node: top, name: ""))
    if let given = try source.member("documents", of: 0) {
      for key in try source.keys(given) {
        try documents.append(Document(node: key + 1, name: source.string(key)))
      }
    }
    // A document's own `$id` yields to another's key, and both yield to the schema's.
    try name(document: 0, byID: true, &source)
    for index in documents.indices { try name(document: index, byID: false, &source) }
    for index in documents.indices { try name(document: index, byID: true, &source) }
    try survey(document: 0, Dialect(), &source)
  }

  @inline(never) private mutating func name(document index: Int, byID: Bool, _ source: inout RulesSource)
    throws(Fault)
  {
    let document = documents[index]
    var address = document.name
    if byID {
      let own = try source.selfURI(of: document.node)
      guard let id = try source.text("$id", or: "id", of: document.node) ?? own else { return }
      address = id
    }
    try setLabel(Address(address), in: byID ? document.name : "")
    try giveLabel(to: document.node, &source)
  }

  /// Nil until the node has been surveyed.
  func resource(of node: Int) -> Int? { resourceOfNode[node] < 0 ? nil : Int(resourceOfNode[node]) }

  /// The node that has this address, when that stands in `base`.
  mutating func node(at address: Address, in base: Bytes) throws(Fault) -> Int? {
    try setLabel(address, in: base)
    return names.find(label.bytes).map { namedNodes[$0] }
  }

  mutating func node(anchor: Bytes, in resource: Int) throws(Fault) -> Int? {
    try setLabel(anchor: anchor, in: resource)
    return names.find(label.bytes).map { namedNodes[$0] }
  }

  /// The URI that was last looked for.
  var lastURI: Bytes { uri.bytes }

  @inline(never) private mutating func setLabel(_ address: Address, in base: Bytes) throws(Fault) {
    uri.removeAll()
    try address.append(resolvedAgainst: Address(base), to: &uri)
    label.removeAll()
    try label.append(unescapingURL: uri.bytes)
  }

  /// No URI starts with a hash sign, since its fragment is left off.
  private mutating func setLabel(anchor: Bytes, in resource: Int) throws(Fault) {
    label.removeAll()
    try label.append(ascii("#"))
    try label.append(integer: resource)
    try label.append(ascii("#"))
    try label.append(unescapingURL: anchor)
  }

  /// The first node to be given a label keeps it.
  private mutating func giveLabel(to node: Int, _ source: inout RulesSource) throws(Fault) {
    if try names.insert(label.bytes, copyingTo: &source.scaffold).isNew { try namedNodes.append(node) }
  }

  /// Surveys a document, unless that has been done. `inherited` is the dialect of what refers to it.
  @inline(never) mutating func survey(document index: Int, _ inherited: Dialect, _ source: inout RulesSource)
    throws(Fault)
  {
    let document = documents[index]
    guard resource(of: document.node) == nil else { return }
    let dialect = try self.dialect(of: document.node, inherited, &source)
    documents[index].seemsPublished = try source.text("$schema", of: document.node) != nil
    try setLabel(Address(document.name), in: "")
    let uri = try source.scaffold.copy(uri.bytes)
    try all.append(Resource(node: document.node, uri: uri, dialect: dialect, document: index))
    try survey(document.node, in: all.count - 1, &source)
  }

  /// Finds the resources and anchors of a schema and of all those inside it.
  mutating func survey(_ start: Int, in resource: Int, _ source: inout RulesSource) throws(Fault) {
    try pending.append((start, resource))
    while let (node, outer) = pending.popLast() {
      guard resourceOfNode[node] < 0 else { continue }
      resourceOfNode[node] = Int32(outer)
      guard source.tape.kind(node) == .object else { continue }
      let resource = try identify(node, in: outer, &source)
      resourceOfNode[node] = Int32(resource)
      for key in source.tape.children(node) {
        try survey(keyword: source.string(key), key + 1, of: node, in: resource, &source)
      }
    }
  }

  private mutating func survey(
    keyword: Bytes, _ value: Int, of node: Int, in resource: Int, _ source: inout RulesSource
  ) throws(Fault) {
    var holder = value
    let document = all[resource].document
    switch keyword {
    case _ where keyword.hasPrefix("x-") && documents[document].seemsPublished:
      documents[document].seemsPublished = try !source.isExtension(value - 1, of: node)
      return
    case "$anchor", "$dynamicAnchor":
      let name = try source.string(value)
      try setLabel(anchor: name, in: resource)
      try giveLabel(to: node, &source)
      if keyword == "$dynamicAnchor" { try addDynamicAnchor(name, node, in: resource) }
      return
    case "$recursiveAnchor" where source.tape.kind(value) == .true && all[resource].node == node:
      return try addDynamicAnchor("", node, in: resource)
    case "allOf", "anyOf", "oneOf", "prefixItems", "items", "additionalItems", "additionalProperties",
      "propertyNames", "not", "if", "then", "else", "contains", "unevaluatedItems", "unevaluatedProperties":
      guard source.tape.kind(value) == .array else { return try pending.append((value, resource)) }
      for element in source.tape.children(value) { try pending.append((element, resource)) }
      return
    case "properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies": break
    case "components":
      guard let schemas = try source.member("schemas", of: value) else { return }
      holder = schemas
    default: return
    }
    guard source.tape.kind(holder) == .object else { return }
    for key in source.tape.children(holder) { try pending.append((key + 1, resource)) }
  }

  private mutating func addDynamicAnchor(_ name: Bytes, _ node: Int, in resource: Int) throws(Fault) {
    try dynamicAnchors.append(
      DynamicAnchor(name: name, node: node, previous: all[resource].lastDynamicAnchor))
    all[resource].lastDynamicAnchor = dynamicAnchors.count - 1
  }

  /// The resource of a schema object that stands in `outer`: a new one if it has an `$id`.
  private mutating func identify(_ node: Int, in outer: Int, _ source: inout RulesSource) throws(Fault) -> Int
  {
    var resource = all[outer]
    var id = try source.text("$id", of: node)
    if id == nil, resource.dialect.hasPlainID { id = try source.text("id", of: node) }
    if id == nil, resource.node == node { id = try source.selfURI(of: node) }
    guard let id else { return outer }
    let isDocument = resource.node == node
    if !isDocument, resource.dialect.ignoresKeywordsBesideReference,
      try source.member("$ref", of: node) != nil
    {
      return outer
    }
    let address = Address(id)
    var index = outer
    if !address.isLocal {
      try setLabel(address, in: resource.uri)
      // Each inner `$id` can lengthen its base, so without a limit they would grow with the square of the rules.
      guard uri.count <= 2048 || isDocument, source.scaffold.size < 1 << 28 else {
        throw source.refuse(node, because: "the URI that this \"$id\" makes is too long")
      }
      try giveLabel(to: node, &source)
      resource.uri = try source.scaffold.copy(uri.bytes)
      if isDocument {
        all[outer] = resource
      } else {
        var dialect = try self.dialect(of: node, resource.dialect, &source)
        if resource.dialect.isOpenAPI { dialect.isOpenAPI = true }
        try all.append(Resource(node: node, uri: resource.uri, dialect: dialect, document: resource.document))
        index = all.count - 1
      }
    }
    if !address.fragment.isEmpty {
      try setLabel(anchor: address.fragment, in: index)
      try giveLabel(to: node, &source)
    }
    return index
  }

  @inline(never) private mutating func dialect(
    of node: Int, _ inherited: Dialect, _ source: inout RulesSource
  ) throws(Fault)
    -> Dialect
  {
    if let version = try source.openAPIVersion(of: node) {
      let isEarly = version.hasPrefix("2") || version.hasPrefix("3.0") || version == "3"
      let name = try source.text("jsonSchemaDialect", of: node) ?? ""
      var dialect = isEarly ? Dialect(.earlyOpenAPI) : try self.dialect(named: name, &source)
      dialect.isOpenAPI = true
      return dialect
    }
    guard let name = try source.text("$schema", of: node) else { return inherited }
    return try dialect(named: name, &source)
  }

  /// A metaschema among the documents has the draft of its own `$schema`, and may leave vocabularies out.
  private mutating func dialect(named name: Bytes, _ source: inout RulesSource) throws(Fault) -> Dialect {
    if let known = Dialect(metaschema: name) { return known }
    guard !name.isEmpty, let metaschema = try node(at: Address(name), in: "") else { return Dialect() }
    var dialect = Dialect(metaschema: try source.text("$schema", of: metaschema) ?? "") ?? Dialect()
    guard let vocabularies = try source.member("$vocabulary", of: metaschema) else { return dialect }
    dialect.disableVocabularies()
    for key in try source.keys(vocabularies) {
      let uri = try source.string(key)
      if !dialect.enable(vocabulary: uri), try source.boolean(key + 1) {
        throw source.refuse(key, "the metaschema requires the unknown vocabulary \(quoting: uri)")
      }
    }
    return dialect
  }
}

extension RulesSource {
  /// The member's text, if it is there and is a string.
  @inline(never) mutating func text(_ name: Bytes, of object: Int) throws(Fault) -> Bytes? {
    guard let node = try member(name, of: object), tape.kind(node) == .string else { return nil }
    return try string(node)
  }

  mutating func text(_ name: Bytes, or other: Bytes, of object: Int) throws(Fault) -> Bytes? {
    if let text = try text(name, of: object) { return text }
    return try text(other, of: object)
  }

  /// The URI that an OpenAPI description gives itself.
  mutating func selfURI(of document: Int) throws(Fault) -> Bytes? {
    try openAPIVersion(of: document) == nil ? nil : try text("$self", of: document)
  }

  /// YAML turns an unquoted `2.0` into a number, so that counts too.
  mutating func openAPIVersion(of document: Int) throws(Fault) -> Bytes? {
    let swagger = try member("swagger", of: document)
    guard let node = try member("openapi", of: document) ?? swagger else { return nil }
    if tape.kind(node) == .number { return tape.text(node) }
    return tape.kind(node) == .string ? try string(node) : nil
  }
}
