// What can be settled only once every shape is built.
extension ShapeCompiler {
  mutating func finish(_ schema: inout Schema, _ source: inout RulesSource) throws(Fault) {
    let ordered = try branchesFirst(&source)
    for shape in ordered { narrowTypes(of: shape) }
    try settleDefaults(&source)
    for shape in ordered { try watchProperties(of: shape, &source) }
    for shape in ordered { try findRivals(of: shape, objectsAreTagged: findTag(of: shape, &source), &source) }
    for shape in ordered { try findShortcuts(of: shape, &source) }
    if ordered.contains(where: { $0.dateKind != nil || $0.values.rewritesDates }) {
      for shape in ordered { shape.fields.comparesSpellings = comparesValues(shape) }
    }
    try refuseMisplacedDrops(schema.top, ordered, &source)
    schema.criteria = try criteria.built(&source).copied(to: &source.arena)
    schema.breadth = try breadth(of: ordered, &source) + min(schema.criteria.assertions.count, 2048)
    schema.breadth += ordered.reduce(0) { max($0, searches(by: $1)) }
  }

  /// How often a shape looks through an object's members, or its branches through their watched properties.
  private func searches(by shape: Shape.Reference) -> Int {
    var count = shape.wrapperNames?.count ?? 0
    if let object = shape.object {
      count += object.sourced.reduce(object.collectors.count) { $0 + $1.paths.count }
    }
    for branch in shape.union?.branches ?? .empty { count += (branch.object?.watched.count ?? 0) / 16 }
    return count
  }

  private func comparesValues(_ shape: Shape.Reference) -> Bool {
    if let union = shape.union { return !union.rivals.isEmpty }
    return shape.checks.contains {
      switch $0.test {
      case .uniqueItems: true
      case .values(let set): set.pointee.types.overlaps(.containers)
      default: false
      }
    }
  }

  /// How many branches one value may fairly have to try: its own, and some for the unions around it.
  private func breadth(of ordered: Table<Shape.Reference>, _ source: inout RulesSource) throws(Fault) -> Int {
    let leaves = try source.scaffold.table(repeating: 1, count: shapes.count)
    var widest = 0
    var total = 0
    for shape in ordered {
      guard let branches = shape.union?.branches else { continue }
      leaves[shape.id] = branches.reduce(0) { min($0 + leaves[$1.id], 1 << 14) }
      widest = max(widest, branches.count, leaves[shape.id])
      total = min(total + branches.count, 512)
    }
    return max(widest, total)
  }

  /// All shapes, each union after its branches.
  mutating func branchesFirst(_ source: inout RulesSource) throws(Fault) -> Table<Shape.Reference> {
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
          for branch in shapes[id].union?.branches ?? .empty {
            try stack.append(branch.id)
          }
        }
      }
    }
    return try source.scaffold.copy(ordered.all)
  }

  private func watchProperties(of shape: Shape.Reference, _ source: inout RulesSource) throws(Fault) {
    guard let object = shape.object else { return }
    var watched = Buffer<Int>()
    for index in object.properties.indices {
      var property = object.properties[index]
      let plan = plans[property.shape.id]
      let isFilled = fillsDefault(of: plan)
      property.fallback = isFilled ? property.shape.fallback : nil
      if !isFilled, plan.uses.contains(where: { parts[$0.part].hasForeignDefault }) {
        property.foreignDefault = defaultNode(of: plan)
      }
      property.isTag = property.shape.isTag
      object.fields.properties[index] = property
      if property.isTag { object.fields.hasTags = true }
      if property.isNeeded { object.fields.neededCount += 1 }
      guard property.isRequired || property.fallback != nil else { continue }
      object.fields.properties[index].watch = Int32(watched.count)
      try watched.append(index)
    }
    object.fields.watched = try source.arena.copy(watched.all)
  }

}
