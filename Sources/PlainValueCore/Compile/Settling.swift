// What can be settled only once every shape is built.
extension ShapeCompiler {
  mutating func finish(_ schema: inout Schema, _ source: inout RulesSource) throws(Fault) {
    let ordered = try branchesFirst(&source)
    for shape in ordered { narrowTypes(of: shape) }
    try settleDefaults(&source)
    for shape in ordered { try watchProperties(of: shape, &source) }
    for shape in ordered { try findRivals(of: shape, objectsAreTagged: findTag(of: shape, &source), &source) }
    for shape in ordered { try findShortcuts(of: shape, &source) }
    try refuseMisplacedDrops(schema.top, ordered, &source)
    schema.criteria = try criteria.built(&source).copied(to: &source.arena)
    schema.breadth = try breadth(of: ordered, &source) + min(schema.criteria.assertions.count, 2048)
    // Each path and each list of numbered keys looks at every member of its object.
    schema.breadth += ordered.reduce(0) { most, shape in
      guard let object = shape.pointee.object?.pointee else { return most }
      return max(most, object.sourced.reduce(object.collectors.count) { $0 + $1.paths.count })
    }
  }

  /// How many branches one value may fairly have to try: its own, and some for the unions around it.
  private func breadth(of ordered: Table<Shape.Reference>, _ source: inout RulesSource) throws(Fault) -> Int {
    let leaves = try source.scaffold.table(repeating: 1, count: shapes.count)
    var widest = 0
    var total = 0
    for shape in ordered {
      guard let branches = shape.pointee.union?.pointee.branches else { continue }
      leaves[shape.pointee.id] = branches.reduce(0) { min($0 + leaves[$1.pointee.id], 1 << 14) }
      widest = max(widest, branches.count, leaves[shape.pointee.id])
      total = min(total + branches.count, 512)
    }
    return max(widest, total)
  }

  /// All shapes, each union after its branches.
  func branchesFirst(_ source: inout RulesSource) throws(Fault) -> Table<Shape.Reference> {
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

  private func watchProperties(of shape: Shape.Reference, _ source: inout RulesSource) throws(Fault) {
    guard let object = shape.pointee.object else { return }
    var watched = Buffer<Int>()
    for index in object.pointee.properties.indices {
      var property = object.pointee.properties[index]
      let plan = plans[property.shape.pointee.id]
      let isFilled = fillsDefault(of: plan)
      property.fallback = isFilled ? property.shape.pointee.fallback : nil
      if !isFilled, plan.uses.contains(where: { parts[$0.part].hasForeignDefault }) {
        property.foreignDefault = defaultNode(of: plan)
      }
      property.isTag = property.shape.pointee.isTag
      object.pointee.properties[index] = property
      if property.isTag { object.pointee.hasTags = true }
      if property.isNeeded { object.pointee.neededCount += 1 }
      guard property.isRequired || property.fallback != nil else { continue }
      object.pointee.properties[index].watch = Int32(watched.count)
      try watched.append(index)
    }
    object.pointee.watched = try source.arena.copy(watched.all)
  }

}
