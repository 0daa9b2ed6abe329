// What can be told of a union before any value meets it, so that few branches are tried.
extension ShapeCompiler {
  /// A union takes no more types than its branches do.
  func narrowTypes(of shape: Shape.Reference) {
    guard let branches = shape.pointee.union?.pointee.branches else { return }
    shape.pointee.wanted = branches.reduce([]) { $0.union($1.pointee.wanted) }
    guard shape.pointee.onNull == .error, shape.pointee.onInvalid == .error else { return }
    shape.pointee.taken = branches.reduce([]) { $0.union($1.pointee.taken) }
  }

  mutating func findShortcuts(of shape: Shape.Reference, _ source: inout RulesSource) throws(Fault) {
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
      shape.pointee.copied.formUnion(branch.copied.intersection(types))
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
