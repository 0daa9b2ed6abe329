// What can be settled only once every shape is built.
extension ShapeCompiler {
  mutating func finish(_ schema: inout Schema, _ source: inout RulesSource) throws(Fault) {
    for shape in shapes.all {
      schema.widestUnion = max(schema.widestUnion, shape.pointee.union?.pointee.branches.count ?? 0)
      // Strict shapes have no defaults, so they can be finished first, and then judge the others'.
      if shape.pointee.isStrict { try watchProperties(of: shape, &source) }
    }
    let ordered = try branchesFirst(&source)
    for shape in ordered { narrowTypes(of: shape) }
    try settleDefaults(schema, &source)
    for shape in shapes.all where !shape.pointee.isStrict { try watchProperties(of: shape, &source) }
    for shape in shapes.all { try findShortcuts(of: shape, &source) }
    for shape in ordered { shape.pointee.guidance = Guidance(of: shape) }
    for shape in shapes.all.reversed() { shape.pointee.guidance = shape.pointee.guidance.withoutIdleArray }
    try refuseMisplacedDrops(schema.top, ordered, &source)
  }

  /// All shapes, each union after its branches.
  private func branchesFirst(_ source: inout RulesSource) throws(Fault) -> Table<Shape.Reference> {
    var ordered = Buffer<Shape.Reference>()
    let isSeen = try source.scaffold.table(repeating: false, count: shapes.count)
    // A negative entry, the complement of an id, comes off once that shape's branches have.
    var stack = Buffer<Int>()
    for start in shapes.indices {
      try stack.append(start)
      while let id = stack.popLast() {
        if id < 0 {
          try ordered.append(shapes[~id])
        } else if !isSeen[id] {
          isSeen[id] = true
          try stack.append(~id)
          for branch in shapes[id].pointee.union?.pointee.branches ?? .empty {
            try stack.append(branch.pointee.id)
          }
        }
      }
    }
    return try source.scaffold.copy(ordered.all)
  }

  /// A union takes no more types than its branches do.
  private func narrowTypes(of shape: Shape.Reference) {
    guard let branches = shape.pointee.union?.pointee.branches else { return }
    shape.pointee.wanted = branches.reduce([]) { $0.union($1.pointee.wanted) }
    guard shape.pointee.onNull == .error, shape.pointee.onInvalid == .error else { return }
    shape.pointee.taken = branches.reduce([]) { $0.union($1.pointee.taken) }
  }

  private func watchProperties(of shape: Shape.Reference, _ source: inout RulesSource) throws(Fault) {
    guard let object = shape.pointee.object else { return }
    var watched = Buffer<Int>()
    for (index, property) in object.pointee.properties.enumerated() {
      if property.shape.pointee.isTag { object.pointee.hasTags = true }
      if property.isNeeded { object.pointee.neededCount += 1 }
      guard property.isRequired || property.shape.pointee.fallback != nil else { continue }
      object.pointee.properties[index].watch = Int32(watched.count)
      try watched.append(index)
    }
    object.pointee.watched = try source.arena.copy(watched.all)
  }

  private mutating func settleDefaults(_ schema: Schema, _ source: inout RulesSource) throws(Fault) {
    var strictRules = Rules()
    strictRules.schema = schema
    strictRules.grammar.depthLimit = .max
    let stored = try source.scaffold.store(strictRules)
    var shaper = Shaper(rules: stored, hashKey: source.hashKey)
    for shape in shapes.all {
      let plan = plans[shape.pointee.id]
      func fits(_ json: Bytes) throws(Fault) -> Bool {
        guard let twin = plan.strictTwin else { return false }
        do { return try shaper.judge(json, by: twin, work: &workLeft) } catch {
          if error.kind == .memory { throw error }
          return false
        }
      }
      if let node = defaultNode(of: plan) {
        let json = try source.json(node, as: .compact)
        if try fits(json) {
          shape.pointee.fallback = json
          if rules.output == .canonical { try refuseRounding(in: node, &source) }
        }
      }
      let nullFits = shape.pointee.onInvalid == .null ? try fits("null") : false
      try spend(0, &source)
      func settled(_ stated: Extensions.Stated?) throws(Fault) -> Recovery {
        guard let stated else { return .error }
        let lacksDefault = stated.recovery == .default && shape.pointee.fallback == nil
        guard lacksDefault || (stated.recovery == .null && !nullFits) else { return stated.recovery }
        if plan.mode.contains(.hypothetical) || shape.pointee.wanted.isEmpty { return .error }
        if lacksDefault {
          throw source.refuse(stated.node, because: "this needs a \"default\" that satisfies the schema")
        }
        throw source.refuse(
          stated.node, because: "null does not satisfy the schema; add \"null\" to \"type\"")
      }
      let extensions = extensions(of: plan)
      shape.pointee.onNull = try settled(extensions.onNull)
      shape.pointee.onInvalid = try settled(extensions.onInvalid)
    }
  }

  /// A default has no place in the input at which a rounding could be reported.
  private func refuseRounding(in value: Int, _ source: inout RulesSource) throws(Fault) {
    var scratch = Buffer<UInt8>()
    for node in value..<source.tape.next(value) where source.tape.kind(node) == .number {
      guard try appendCanonical(number: source.tape.text(node), to: &scratch) != .exact else { continue }
      throw source.refuse(node, because: "canonical output would change this number in a \"default\"")
    }
  }

  private func refuseMisplacedDrops(
    _ top: Shape.Reference, _ ordered: Table<Shape.Reference>, _ source: inout RulesSource
  ) throws(Fault) {
    // For each shape, a `drop` that it or one of its branches states.
    let drops = try source.scaffold.table(repeating: Int?.none, count: shapes.count)
    for shape in ordered {
      let (id, stated) = (shape.pointee.id, extensions(of: plans[shape.pointee.id]))
      for branch in shape.pointee.union?.pointee.branches ?? .empty {
        drops[id] = drops[id] ?? drops[branch.pointee.id]
      }
      if shape.pointee.onInvalid == .drop { drops[id] = stated.onInvalid?.node }
      if shape.pointee.onNull == .drop { drops[id] = stated.onNull?.node }
    }
    if let node = drops[top.pointee.id] {
      throw source.refuse(node, because: "a value at the top cannot be dropped")
    }
    for shape in ordered where !plans[shape.pointee.id].mode.contains(.hypothetical) {
      for element in shape.pointee.prefixItems {
        guard let node = drops[element.pointee.id] else { continue }
        throw source.refuse(node, because: "a value in \"prefixItems\" cannot be dropped")
      }
    }
  }

  private mutating func findShortcuts(of shape: Shape.Reference, _ source: inout RulesSource) throws(Fault) {
    guard let union = shape.pointee.union else { return }
    let branches = union.pointee.branches
    let objectBranches = branches.lazy.compactMap {
      $0.pointee.wanted.contains(.object) ? $0.pointee.object : nil
    }
    union.pointee.hasUntaggedRivals = objectBranches.reduce(0) { $0 + ($1.pointee.hasTags ? 0 : 1) } > 1
    let isTagAlwaysWritten = try findTag(of: union, &source)
    if try areDisjoint(branches, objectsAreTagged: isTagAlwaysWritten, &source) {
      union.pointee.rivals = .empty
    }
    guard union.pointee.rivals.isEmpty, shape.pointee.onNull == .error else { return }

    union.pointee.sole = try source.arena.table(repeating: nil, count: Int(Kind.alias.rawValue))
    for raw in union.pointee.sole.indices {
      let types = Types(Kind(rawValue: UInt8(raw)).unsafelyUnwrapped)
      guard let first = branches.firstIndex(where: { $0.pointee.taken.overlaps(types) }),
        first == branches.lastIndex(where: { $0.pointee.taken.overlaps(types) })
      else { continue }
      let branch = branches[first].pointee
      let hasTags = types == .object && branch.object?.pointee.hasTags == true
      guard branch.union == nil, branch.onInvalid == .error, branch.wanted.overlaps(types), !hasTags else {
        continue
      }
      union.pointee.sole[raw] = branches[first]
      shape.pointee.plain.formUnion(branch.plain.intersection(types))
    }
  }

  /// Looks for a tag. Returns whether one was found that every object branch's result has.
  private mutating func findTag(of union: UnsafeMutablePointer<Union>, _ source: inout RulesSource)
    throws(Fault) -> Bool
  {
    let branches = union.pointee.branches
    let takingObjects = branches.indices.lazy.filter { branches[$0].pointee.taken.contains(.object) }
    guard let first = takingObjects.first, let model = branches[first].pointee.object else { return false }
    nextName: for candidate in model.pointee.properties where candidate.shape.pointee.isTag {
      var values = TextIndex(key: source.hashKey)
      var owners = Buffer<Int>()
      var isAlwaysWritten = true
      let alikeName = try source.alikeForm(of: candidate.name)
      for index in takingObjects {
        try spend(1, &source)
        guard let object = branches[index].pointee.object, branches[index].pointee.onInvalid == .error,
          let number = object.pointee.names.find(candidate.name)
        else { continue nextName }
        let property = object.pointee.properties[number]
        let tag = property.shape.pointee
        guard tag.isTag, tag.wanted == .string, tag.extraction == nil, tag.dateKind == nil,
          tag.onNull == .error,
          extensions(of: plans[tag.id]).from == nil,
          let set = tag.valueSets.first(where: { $0.pointee.count == 1 }),
          try values.insert(set.pointee.alikeForms.texts[0]).isNew
        else { continue nextName }
        guard object.pointee.aliases.first(on: candidate.name) == nil,
          object.pointee.alikes.first(on: alikeName)?.pointee.next == nil
        else { continue nextName }
        try owners.append(index)
        if property.watch < 0 || object.pointee.propertyNames != nil { isAlwaysWritten = false }
      }
      union.pointee.tag = Union.Tag(
        name: candidate.name, alikeName: alikeName, matchesAlike: !model.pointee.alikes.lists.isEmpty,
        values: try values.frozen(in: &source.arena), branches: try source.arena.copy(owners.all))
      return isAlwaysWritten
    }
    return false
  }

  /// Whether no branch's result can fit another: by type, by tag, or by listed strings.
  private mutating func areDisjoint(
    _ branches: Table<Shape.Reference>, objectsAreTagged: Bool, _ source: inout RulesSource
  ) throws(Fault) -> Bool {
    var seen = Types()
    var strings = TextIndex(key: source.hashKey)
    for branch in branches {
      // A default is written as it stands, so it may lack the tag.
      if branch.pointee.onNull == .default || branch.pointee.onInvalid == .default { return false }
      var types = branch.pointee.wanted
      if objectsAreTagged { types.remove(.object) }
      if types.contains(.string), let set = branch.pointee.valueSets.first {
        types.remove(.string)
        try spend(set.pointee.count, &source)
        for text in set.pointee.strings.texts where try !strings.insert(text).isNew { return false }
      }
      if seen.overlaps(types) { return false }
      seen.formUnion(types)
    }
    return strings.count == 0 || !seen.contains(.string)
  }
}

extension Shape {
  var valueSets: some Collection<UnsafePointer<ValueSet>> {
    checks.lazy.compactMap { if case .values(let set) = $0.test { set } else { nil } }
  }
}
