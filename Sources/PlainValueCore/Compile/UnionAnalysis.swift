// What can be told of a union before any value meets it, so that few branches are tried.
extension ShapeCompiler {
  /// A union takes no more types than its branches do.
  func narrowTypes(of shape: Shape.Reference) {
    guard let branches = shape.pointee.union?.pointee.branches else { return }
    shape.pointee.wanted = branches.reduce(shape.pointee.isNullable ? .null : []) {
      $0.union($1.pointee.wanted)
    }
    guard shape.pointee.onNull == .error, shape.pointee.onInvalid == .error else { return }
    shape.pointee.taken = branches.reduce([]) { $0.union($1.pointee.taken) }
    if shape.pointee.isNullable {
      shape.pointee.taken.formUnion(shape.pointee.values.nulls == nil ? .null : [.null, .string])
    }
  }

  /// Gives a `oneOf` its rivals, unless no result can fit two branches.
  mutating func findRivals(of shape: Shape.Reference, objectsAreTagged: Bool, _ source: inout RulesSource)
    throws(Fault)
  {
    guard let union = shape.pointee.union, union.pointee.isOneOf,
      let part = plans[shape.pointee.id].splitPart,
      try !areDisjoint(union.pointee.branches, objectsAreTagged: objectsAreTagged, &source)
    else { return }
    let rivals = try source.arena.copy(parts[part].oneOf)
    for index in rivals.indices { rivals[index] = try criteria.criteria(for: rivals[index]) }
    union.pointee.rivals = rivals
  }

  /// The union's branches must have theirs already.
  mutating func findShortcuts(of shape: Shape.Reference, _ source: inout RulesSource) throws(Fault) {
    guard let union = shape.pointee.union else { return }
    let objectBranches = union.pointee.branches.lazy.compactMap {
      $0.pointee.wanted.contains(.object) ? $0.pointee.object : nil
    }
    union.pointee.hasUntaggedRivals = objectBranches.count { !$0.pointee.hasTags } > 1
    union.pointee.sharesNames =
      unknownMatters && !union.pointee.isOneOf
      && union.pointee.branches.count { $0.pointee.wanted.overlaps(.containers) } > 1
    guard shape.pointee.onNull == .error else { return }
    if shape.pointee.isNullable { shape.pointee.copied.formUnion(.null) }
    guard shape.pointee.conditions.isEmpty else { return }
    union.pointee.sole = try source.arena.table(repeating: nil, count: Int(Kind.alias.rawValue))
    for raw in union.pointee.sole.indices {
      let kind = Kind(rawValue: UInt8(raw)).unsafelyUnwrapped
      let types = Types(kind)
      // The union itself must see a null that `nullable` allows, and the tag that `discriminator` asks for.
      if shape.pointee.isNullable, types == .null || (kind == .string && shape.pointee.values.nulls != nil) {
        continue
      }
      var branch = soleBranch(of: union, for: kind)
      if union.pointee.tag?.isDiscriminator == true,
        kind == .object || branch?.pointee.wanted.contains(.object) == true
      {
        continue
      }
      if branch == nil { branch = try mergedConstants(of: shape, for: kind, &source) }
      guard let branch else { continue }
      union.pointee.sole[raw] = branch
      shape.pointee.copied.formUnion(branch.pointee.copied.intersection(types))
    }
  }

  private func soleBranch(of union: UnsafeMutablePointer<Union>, for kind: Kind) -> Shape.Reference? {
    let branches = union.pointee.branches
    let types = Types(kind)
    guard let first = branches.firstIndex(where: { $0.pointee.taken.overlaps(types) }),
      first == branches.lastIndex(where: { $0.pointee.taken.overlaps(types) })
    else { return nil }
    let branch = branches[first]
    guard branch.pointee.onInvalid == .error, branch.pointee.wanted.overlaps(types),
      union.pointee.rivals.isEmpty
        || branches.count(where: { $0.pointee.wanted.overlaps(branch.pointee.wanted) }) == 1
    else { return nil }
    if let inner = branch.pointee.union?.pointee.sole {
      return inner.isEmpty || branch.pointee.reshapes ? nil : inner[Int(kind.rawValue)]
    }
    let hasTags =
      kind == .object && branch.pointee.object?.pointee.properties.contains { $0.shape.pointee.isTag } == true
    return hasTags ? nil : branch
  }

  /// If the branches that take strings, or integers, only list different ones, one shape that lists them all.
  private mutating func mergedConstants(
    of shape: Shape.Reference, for kind: Kind, _ source: inout RulesSource
  )
    throws(Fault) -> Shape.Reference?
  {
    guard kind == .string || kind == .number, let union = shape.pointee.union?.pointee else { return nil }
    let wanted: Types = kind == .string ? .string : .integer
    guard union.branches.count(where: { $0.pointee.taken.overlaps(Types(kind)) }) > 1,
      let model = union.branches.first(where: { $0.pointee.taken.overlaps(Types(kind)) })
    else { return nil }
    var members = ValueSetBuilder(hashKey: source.hashKey)
    var list = Buffer<UInt8>()
    for branch in union.branches where branch.pointee.taken.overlaps(Types(kind)) {
      let plan = plans[branch.pointee.id]
      guard branch.pointee.union == nil, branch.pointee.conditions.isEmpty, branch.pointee.wanted == wanted,
        branch.pointee.checks.count == 1, let set = branch.pointee.valueSets.first,
        set.pointee.types == wanted,
        plan.uses.allSatisfy({ parts[$0.part].extensions == nil }), try members.add(distinct: set.pointee)
      else { return nil }
      try spend(set.pointee.count, &source)
      let check = branch.pointee.checks[0]
      try list.append(ascii(list.isEmpty ? "[" : ","))
      try list.append(
        check.keyword == "enum" ? check.argument.slice(1, check.argument.count - 1) : check.argument)
    }
    try list.append(ascii("]"))
    let check = Check(
      keyword: union.isOneOf ? "oneOf" : "anyOf", types: .all,
      test: .values(try members.finished(in: &source.arena)),
      argument: try source.arena.copy(list.bytes))
    let merged = try addShape(model.pointee, plans[model.pointee.id], &source)
    merged.pointee.types = .all
    merged.pointee.checks = try source.arena.table(repeating: check, count: 1)
    try merged.pointee.listSteps(Extensions(), rules, in: &source.arena)
    merged.pointee.summarize()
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
      if branch.pointee.onNull == .default || branch.pointee.onInvalid == .default { return false }
      var types = branch.pointee.wanted
      if objectsAreTagged { types.remove(.object) }
      guard let set = branch.pointee.valueSets.first, !branch.pointee.isNullable else {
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
