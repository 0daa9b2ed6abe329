// What can be told of a union before any value meets it, so that few branches are tried.
extension ShapeCompiler {
  /// A union takes no more types than its branches do.
  func narrowTypes(of shape: Shape.Reference) {
    guard let branches = shape.union?.branches else { return }
    shape.fields.wanted = branches.reduce(shape.isNullable ? .null : []) {
      $0.union($1.wanted)
    }
    guard shape.onNull == .error, shape.onInvalid == .error else { return }
    shape.fields.taken = branches.reduce([]) { $0.union($1.taken) }
    if shape.isNullable {
      shape.fields.taken.formUnion(shape.values.nulls == nil ? .null : [.null, .string])
    }
  }

  /// Gives a `oneOf` its rivals, unless no result can fit two branches.
  mutating func findRivals(of shape: Shape.Reference, objectsAreTagged: Bool, _ source: inout RulesSource)
    throws(Fault)
  {
    guard let union = shape.union, union.isOneOf,
      let part = plans[shape.id].splitPart,
      try !areDisjoint(union.branches, objectsAreTagged: objectsAreTagged, &source)
    else { return }
    let rivals = try source.arena.copy(parts[part].oneOf)
    for index in rivals.indices { rivals[index] = try criteria.criteria(for: rivals[index]) }
    union.fields.rivals = rivals
  }

  /// The union's branches must have theirs already.
  mutating func findShortcuts(of shape: Shape.Reference, _ source: inout RulesSource) throws(Fault) {
    guard let union = shape.union else { return }
    let objectBranches = union.branches.lazy.compactMap {
      $0.wanted.contains(.object) ? $0.object : nil
    }
    union.fields.hasUntaggedRivals = objectBranches.count { !$0.hasTags } > 1
    union.fields.sharesNames =
      unknownMatters && !union.isOneOf
      && union.branches.count { $0.wanted.overlaps(.containers) } > 1
    guard shape.onNull == .error else { return }
    if shape.isNullable { shape.fields.copied.formUnion(.null) }
    guard shape.conditions.isEmpty else { return }
    union.fields.sole = try source.arena.table(repeating: nil, count: Int(Kind.alias.rawValue))
    for raw in union.sole.indices {
      let kind = Kind(rawValue: UInt8(raw)).unsafelyUnwrapped
      let types = Types(kind)
      // The union itself must see a null that `nullable` allows, and the tag that `discriminator` asks for.
      if shape.isNullable, types == .null || (kind == .string && shape.values.nulls != nil) {
        continue
      }
      var branch = soleBranch(of: union, for: kind)
      if union.tag?.isDiscriminator == true,
        kind == .object || branch?.wanted.contains(.object) == true
      {
        continue
      }
      if branch == nil { branch = try mergedConstants(of: shape, for: kind, &source) }
      guard let branch else { continue }
      union.fields.sole[raw] = branch
      shape.fields.copied.formUnion(branch.copied.intersection(types))
    }
  }

  private func soleBranch(of union: Ref<Union>, for kind: Kind) -> Shape.Reference? {
    let branches = union.branches
    let types = Types(kind)
    guard let first = branches.firstIndex(where: { $0.taken.overlaps(types) }),
      first == branches.lastIndex(where: { $0.taken.overlaps(types) })
    else { return nil }
    let branch = branches[first]
    guard branch.onInvalid == .error, branch.wanted.overlaps(types),
      union.rivals.isEmpty
        || branches.count(where: { $0.wanted.overlaps(branch.wanted) }) == 1
    else { return nil }
    if let inner = branch.union?.sole {
      return inner.isEmpty || branch.reshapes ? nil : inner[Int(kind.rawValue)]
    }
    let hasTags =
      kind == .object && branch.object?.properties.contains { $0.shape.isTag } == true
    return hasTags ? nil : branch
  }

  /// If the branches that take strings, or integers, only list different ones, one shape that lists them all.
  @_optimize(size) private mutating func mergedConstants(
    of shape: Shape.Reference, for kind: Kind, _ source: inout RulesSource
  )
    throws(Fault) -> Shape.Reference?
  {
    guard kind == .string || kind == .number, let union = shape.union?.fields else { return nil }
    let wanted: Types = kind == .string ? .string : .integer
    guard union.branches.count(where: { $0.taken.overlaps(Types(kind)) }) > 1,
      let model = union.branches.first(where: { $0.taken.overlaps(Types(kind)) })
    else { return nil }
    var members = ValueSetBuilder(hashKey: source.hashKey)
    var list = Buffer<UInt8>()
    for branch in union.branches where branch.taken.overlaps(Types(kind)) {
      let plan = plans[branch.id]
      guard branch.union == nil, branch.conditions.isEmpty, branch.wanted == wanted,
        branch.checks.count == 1, let set = branch.fields.valueSets.first,
        set.pointee.types == wanted,
        plan.uses.allSatisfy({ parts[$0.part].extensions == nil }), try members.add(distinct: set.pointee)
      else { return nil }
      try spend(set.pointee.count, &source)
      let check = branch.checks[0]
      try list.append(ascii(list.isEmpty ? "[" : ","))
      try list.append(
        check.keyword == "enum" ? check.argument.slice(1, check.argument.count - 1) : check.argument)
    }
    try list.append(ascii("]"))
    let check = Check(
      keyword: union.isOneOf ? "oneOf" : "anyOf", types: .all,
      test: .values(try members.finished(in: &source.arena)),
      argument: try source.arena.copy(list.bytes))
    let merged = try addShape(model.fields, plans[model.id], &source)
    merged.fields.types = .all
    merged.fields.checks = try source.arena.table(repeating: check, count: 1)
    try merged.fields.listSteps(Extensions(), rules, in: &source.arena)
    merged.fields.summarize()
    return merged
  }

  /// Whether no branch's result can fit another: by type, by tag, or by listed values.
  private mutating func areDisjoint(
    _ branches: Table<Shape.Reference>, objectsAreTagged: Bool, _ source: inout RulesSource
  ) throws(Fault) -> Bool {
    var open = Types()
    var listed = Types()
    var strings = TextIndex(key: source.hashKey)
    var others = TextIndex(key: source.hashKey)
    for branch in branches {
      // A default is written as it stands, so it may lack the tag.
      if branch.onNull == .default || branch.onInvalid == .default { return false }
      var types = branch.wanted
      if objectsAreTagged { types.remove(.object) }
      guard let set = branch.fields.valueSets.first, !branch.isNullable else {
        if open.overlaps(types) { return false }
        open.formUnion(types)
        continue
      }
      listed.formUnion(types)
      try spend(set.pointee.count, &source)
      for text in set.pointee.strings.texts where try !strings.insert(text).isNew { return false }
      for text in set.pointee.others.texts where try !others.insert(text).isNew { return false }
    }
    return !open.overlaps(listed)
  }
}
