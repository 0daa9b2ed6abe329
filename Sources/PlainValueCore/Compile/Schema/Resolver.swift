/// Finds where references lead.
///
/// A dynamic reference depends on the resources that were entered on the way to it. That way is known
/// while compiling, so a schema object is read once for each `Scope` that reaches it, and from there on a
/// dynamic reference is an ordinary one.
struct Resolver: ~Copyable {
  /// The dynamic anchors in force, as a chain of bindings. 0 is the scope with none.
  typealias Scope = Int

  struct Binding: BitwiseCopyable {
    var name: Bytes
    var node: Int
    var outer: Scope
  }

  /// Where a reference leads.
  struct Target {
    var node: Int
    var place = OpenAPIPlace(.unknown)
  }

  var resources: Resources
  /// Scope `n` ends in binding `n - 1`.
  private var bindings = Buffer<Binding>()
  private var hasSurveyedAll = false
  /// Steps that may still be taken along arrays and scopes, where finding something is a walk.
  private var stepsLeft = 1 << 26
  private var fragment = Buffer<UInt8>()

  private static var mostScopes: Int { 1000 }

  init(hashKey: HashKey) { resources = Resources(hashKey: hashKey) }

  @_optimize(size) mutating func begin(top: Int, _ source: inout RulesSource) throws(Fault) {
    try resources.begin(top: top, &source)
  }

  mutating func spend(_ steps: Int, at node: Int, _ source: inout RulesSource) throws(Fault) {
    stepsLeft -= steps
    if stepsLeft < 0 { throw source.refuse(node, because: Self.tooManyReferences) }
  }

  static var tooManyReferences: StaticString { "the schema is too complex: it has too many references" }

  /// Every node that is read as a schema has been surveyed, with its parent or as a target.
  private func resource(of schema: Int) -> Resources.Resource {
    resources.all[resources.resource(of: schema) ?? 0]
  }

  func dialect(of schema: Int) -> Dialect { resource(of: schema).dialect }

  /// Whether it lies in the `schema` rule, and not in one of the `documents`.
  func isInSchemaRule(_ schema: Int) -> Bool { resource(of: schema).document == 0 }

  /// Whether its document is an OpenAPI description or a published schema, and so not the user's own.
  func isSomeoneElses(_ schema: Int) -> Bool {
    dialect(of: schema).isOpenAPI || resources.documents[resource(of: schema).document].seemsPublished
  }

  /// For messages: nothing, or ` in "api.json"`.
  @inline(never) func place(of schema: Int) -> Message {
    if isInSchemaRule(schema) { return "" }
    return " in \(quoting: resources.documents[resource(of: schema).document].name)"
  }

  /// The scope of a schema that is reached from `outer`. The outermost anchor of a name stays in force.
  mutating func scope(of schema: Int, from outer: Scope, _ source: inout RulesSource) throws(Fault) -> Scope {
    var scope = outer
    var next = resource(of: schema).lastDynamicAnchor
    while let index = next {
      let anchor = resources.dynamicAnchors[index]
      next = anchor.previous
      try spend(bindings.count, at: schema, &source)
      guard bindings.count < Self.mostScopes else { throw source.refuse(schema, because: Self.tooDynamic) }
      if node(boundTo: anchor.name, in: scope) != nil { continue }
      let known = bindings.all.firstIndex {
        $0.outer == scope && $0.node == anchor.node && $0.name == anchor.name
      }
      if known == nil { try bindings.append(Binding(name: anchor.name, node: anchor.node, outer: scope)) }
      scope = known.map { $0 + 1 } ?? bindings.count
    }
    return scope
  }

  static var tooDynamic: StaticString {
    "the schema is too complex: its dynamic anchors combine in too many ways"
  }

  private func node(boundTo name: Bytes, in innermost: Scope) -> Int? {
    var scope = innermost
    while scope > 0 {
      if bindings[scope - 1].name == name { return bindings[scope - 1].node }
      scope = bindings[scope - 1].outer
    }
    return nil
  }

  /// Where the reference at `node`, a member of `schema`, leads. `scope` is nil unless it is a dynamic one.
  mutating func target(of node: Int, in schema: Int, scope: Scope?, _ source: inout RulesSource) throws(Fault)
    -> Target
  {
    let reference = try source.string(node)
    guard var target = try find(reference, from: schema, &source) else {
      throw try refuse(node, reference, in: schema, &source)
    }
    let name = Address(reference).fragment
    if let objection = try source.objection(to: target.node, at: target.place, pointer: name) {
      throw source.refuse(node, "the \"$ref\" \"\(path: reference)\"\(place(of: schema)) \(objection)")
    }
    guard let scope else { return target }
    let isDynamic =
      name.isEmpty
      ? try source.member("$recursiveAnchor", of: target.node).map { source.tape.kind($0) } == .true
      : try source.text("$dynamicAnchor", of: target.node) == name
    if isDynamic, let bound = self.node(boundTo: name, in: scope) { target.node = bound }
    return target
  }

  @inline(never) private mutating func refuse(
    _ node: Int, _ reference: Bytes, in schema: Int, _ source: inout RulesSource
  ) throws(Fault) -> Fault {
    let address = Address(reference)
    let start: Message = "the \"$ref\" \"\(path: reference)\"\(place(of: schema))"
    if try root(of: address, from: schema, &source) != nil {
      return source.refuse(node, "\(start) points at nothing")
    }
    let uri = try uri(of: address, from: schema)
    return source.refuse(
      node, "\(start) needs the document \(quoting: uri); give it under that name in \"documents\"")
  }

  /// That of the document which an address names. It lasts until the next search.
  @inline(never) mutating func uri(of address: Address, from schema: Int) throws(Fault) -> Bytes {
    _ = try resources.node(at: address, in: resource(of: schema).uri)
    return resources.lastURI
  }

  /// Nil if the reference leads nowhere.
  mutating func find(_ reference: Bytes, from schema: Int, _ source: inout RulesSource) throws(Fault)
    -> Target?
  {
    let address = Address(reference)
    guard let root = try root(of: address, from: schema, &source) else { return nil }
    if let target = try find(address.fragment, under: root, &source) { return target }
    // Many schemas use an inner `id` as a mere label, and go on pointing from the top of their document.
    guard address.isLocal else { return nil }
    return try find(address.fragment, under: resources.documents[resource(of: schema).document].node, &source)
  }

  /// The surveyed top of the resource that an address names.
  private mutating func root(of address: Address, from schema: Int, _ source: inout RulesSource) throws(Fault)
    -> Int?
  {
    let from = resource(of: schema)
    if address.isLocal { return from.node }
    try spend(from.uri.count / 8, at: schema, &source)
    // Files that lie side by side name each other by their file names, whatever `$id`s they have.
    var found = try resources.node(at: address, in: from.uri)
    if found == nil { found = try resources.node(at: address, in: resources.documents[from.document].name) }
    if found == nil, !hasSurveyedAll {
      hasSurveyedAll = true
      for index in resources.documents.indices {
        try resources.survey(document: index, from.dialect, &source)
      }
      found = try resources.node(at: address, in: from.uri)
    }
    if let found, resources.resource(of: found) == nil,
      let index = resources.documents.all.firstIndex(where: { $0.node == found })
    {
      try spend(index / 8, at: schema, &source)
      try resources.survey(document: index, from.dialect, &source)
    }
    return found
  }

  private mutating func find(_ encoded: Bytes, under root: Int, _ source: inout RulesSource) throws(Fault)
    -> Target?
  {
    var resource = resources.resource(of: root) ?? 0
    fragment.removeAll()
    try fragment.append(unescapingURL: encoded)
    guard let steps = try Pointer.steps(of: fragment.bytes, in: &source.scaffold) else {
      return try resources.node(anchor: encoded, in: resource).map { Target(node: $0) }
    }
    var target = root
    let isDescription = try source.openAPIVersion(of: root) != nil
    var place = OpenAPIPlace(isDescription ? .document : .unknown)
    for step in steps {
      var next: Int?
      if source.tape.kind(target) == .object {
        next = try source.member(step, of: target)
      } else if source.tape.kind(target) == .array, let wanted = Pointer.index(step), wanted < stepsLeft {
        stepsLeft -= wanted
        next = source.tape.children(target).enumerated().first { $0.offset == wanted }?.element
      }
      guard let next else { return nil }
      (target, place) = (next, place.inside(step))
      resource = resources.resource(of: next) ?? resource
    }
    // A pointer may lead under a keyword that is not known to hold schemas.
    try resources.survey(target, in: resource, &source)
    if !isDescription, dialect(of: target).isOpenAPI { place = try source.place(ofPiece: target) }
    return Target(node: target, place: place)
  }
}
