extension Schema {
  /// With no node, the schema that allows anything.
  init(compiling node: Int?, in source: inout RulesSource, under rules: Rules) throws(Fault) {
    var parser = SchemaParser(top: node ?? 0, matchesAlike: rules.keys != .keep)
    if node != nil { try parser.parse(&source) }
    var compiler = ShapeCompiler(parts: parser.parts.all, rules: rules, source: source)
    self = try compiler.compile(&source)
    withExtendedLifetime(parser) {}
  }
}

/// Merges parts into shapes: one shape for each list of parts that can apply to a value.
struct ShapeCompiler: ~Copyable {
  struct Mode: OptionSet, BitwiseCopyable {
    let rawValue: UInt32
    static var strict: Mode { Mode(rawValue: 1) }
    static var keysAreData: Mode { Mode(rawValue: 2) }
    /// A mix of patterns that perhaps no key matches, so a recovery that cannot work is no mistake.
    static var hypothetical: Mode { Mode(rawValue: 4) }
    static var inherited: Mode { Mode(rawValue: 7) }
    /// The union above has dealt with these, so its branches must not.
    static var nullIsHandled: Mode { Mode(rawValue: 8) }
    static var failureIsHandled: Mode { Mode(rawValue: 16) }
  }

  /// A part in a list, and which of its unions have been split into branches already.
  struct Use: BitwiseCopyable {
    private var bits: UInt32
    init(_ part: Int) { bits = UInt32(part) << 2 }
    var part: Int { Int(bits >> 2) }
    func isSplit(oneOf: Bool) -> Bool { bits & (oneOf ? 2 : 1) != 0 }
    mutating func split(oneOf: Bool) { bits |= oneOf ? 2 : 1 }
  }

  /// What a shape is made from, outermost part first.
  struct Plan: BitwiseCopyable {
    var uses: Table<Use>
    var mode: Mode
    /// For checking the default and the recoveries.
    var strictTwin: Shape.Reference?
  }

  let parts: Table<SchemaObject>
  let rules: Rules
  private(set) var shapes = Buffer<Shape.Reference>()
  var plans = Buffer<Plan>()
  private var known: TextIndex
  private var expanded = Buffer<Use>()
  private var pending = Buffer<Use>()
  private var label = Buffer<UInt8>()
  private var lastVisit = Buffer<Int>()
  private var visit = 0
  var workLeft: Int

  init(parts: Table<SchemaObject>, rules: Rules, source: borrowing RulesSource) {
    (self.parts, self.rules) = (parts, rules)
    known = TextIndex(key: source.hashKey)
    workLeft = 2_000_000 + 200 * source.tape.nodes.count
  }

  mutating func compile(_ source: inout RulesSource) throws(Fault) -> Schema {
    try lastVisit.append(repeating: 0, count: parts.count)
    var uses = Buffer<Use>()
    if !parts.isEmpty { try uses.append(Use(0)) }
    let top = try shape(for: uses.all, [], &source)
    var id = 0
    while id < shapes.count {
      try build(id, &source)
      id += 1
    }
    var schema = Schema(top: top, shapes: try source.arena.copy(shapes.all))
    if !parts.isEmpty { try finish(&schema, &source) }
    for shape in try branchesFirst(&source) { shape.pointee.route = Route(of: shape) }
    return schema
  }

  /// Unions and `allOf` can multiply, so compiling has a budget, linear in the rules.
  mutating func spend(_ work: Int, _ source: inout RulesSource) throws(Fault) {
    workLeft -= work
    guard workLeft < 0 else { return }
    throw source.refuse(
      parts[0].node,
      because: "the schema is too complex: its unions, \"allOf\"s and patterns combine in too many ways")
  }

  /// The shape for these parts and all that they bring in. A new one is built in its turn.
  mutating func shape(for uses: Table<Use>, _ mode: Mode, _ source: inout RulesSource) throws(Fault)
    -> Shape.Reference
  {
    try expand(uses, &source)
    label.removeAll()
    try label.append(UInt8(mode.rawValue))
    try label.append(
      Bytes(UnsafeRawPointer(expanded.base).assumingMemoryBound(to: UInt8.self), count: 4 * expanded.count))
    let (id, isNew) = try known.insert(label.bytes, copyingTo: &source.scaffold)
    if isNew {
      try spend(100, &source)
      try shapes.append(source.arena.store(Shape(id: id)))
      try plans.append(Plan(uses: source.scaffold.copy(expanded.all), mode: mode))
    }
    return shapes[id]
  }

  private mutating func expand(_ uses: Table<Use>, _ source: inout RulesSource) throws(Fault) {
    visit += 1
    expanded.removeAll()
    // A part with a split union must keep that mark, even if another part brings it in first.
    for use in uses where use.isSplit(oneOf: false) || use.isSplit(oneOf: true) {
      lastVisit[use.part] = visit
    }
    for use in uses {
      if use.isSplit(oneOf: false) || use.isSplit(oneOf: true) { lastVisit[use.part] = 0 }
      try pending.append(use)
      while let use = pending.popLast() {
        try spend(1, &source)
        guard lastVisit[use.part] != visit else { continue }
        lastVisit[use.part] = visit
        if parts[use.part].saysSomething || parts[use.part].hasUnion { try expanded.append(use) }
        for inner in parts[use.part].allOf.reversed() { try pending.append(Use(inner)) }
        if let target = parts[use.part].reference { try pending.append(Use(target)) }
      }
    }
  }

  func extensions(of plan: Plan) -> Extensions {
    var merged = Extensions()
    if plan.mode.contains(.strict) { return merged }
    for use in plan.uses {
      if let stated = parts[use.part].extensions { merged.complete(from: stated.pointee) }
    }
    for use in plan.uses {
      merged.from = merged.from ?? parts[use.part].from
      merged.collect = merged.collect ?? parts[use.part].collect
    }
    if plan.mode.contains(.nullIsHandled) { merged.onNull = nil }
    if plan.mode.contains(.failureIsHandled) { merged.onInvalid = nil }
    return merged
  }

  func defaultNode(of plan: Plan) -> Int? {
    if plan.mode.contains(.strict) { return nil }
    for use in plan.uses {
      if let node = parts[use.part].defaultNode { return node }
    }
    return nil
  }

  private mutating func build(_ id: Int, _ source: inout RulesSource) throws(Fault) {
    let (shape, plan) = (shapes[id], plans[id])
    let extensions = extensions(of: plan)
    shape.pointee.isStrict = plan.mode.contains(.strict)
    let statesType = try mergeChecks(plan, into: &shape.pointee, &source)
    if !shape.pointee.isStrict { bake(extensions, statesType: statesType, into: &shape.pointee) }
    if defaultNode(of: plan) != nil || shape.pointee.onInvalid == .null {
      let twin = try self.shape(for: plan.uses, .strict, &source)
      plans[id].strictTwin = twin
    }
    if shape.pointee.refusal == nil, try !buildUnion(plan, into: shape, &source) {
      if shape.pointee.types.contains(.array) { try buildArray(plan, into: shape, &source) }
      if shape.pointee.types.contains(.object) { try buildObject(plan, into: shape, &source) }
    }
    try shape.pointee.listSteps(extensions, rules, in: &source.arena)
    shape.pointee.summarize()
  }

  /// Returns whether `type`, `enum` or `const` is stated.
  private mutating func mergeChecks(_ plan: Plan, into shape: inout Shape, _ source: inout RulesSource)
    throws(Fault) -> Bool
  {
    var checks = Buffer<Check>()
    var statesType = false
    for use in plan.uses {
      shape.refusal = shape.refusal ?? parts[use.part].refusal
      if let types = parts[use.part].types {
        (shape.types, statesType) = (shape.types.intersection(types), true)
      }
      try checks.append(contentsOf: parts[use.part].checks)
    }
    try spend(4 * checks.count, &source)
    guard checks.count <= UInt16.max else {
      throw source.refuse(parts[0].node, because: "too many checks on one value")
    }
    shape.wanted = shape.types
    for check in checks.all {
      shape.checked.formUnion(check.types)
      if case .values(let set) = check.test {
        (shape.wanted, statesType) = (shape.wanted.intersection(set.pointee.types), true)
      }
      if case .date(let kind) = check.test, !shape.isStrict, shape.types.contains(.string) {
        shape.dateKind = shape.dateKind ?? kind
      }
    }
    shape.checks = try source.arena.copy(checks.all)
    return statesType
  }

  private func bake(_ extensions: Extensions, statesType: Bool, into shape: inout Shape) {
    shape.coerces = extensions.coerce ?? rules.coerces
    shape.statesCoerce = extensions.coerce != nil
    shape.statesUnknown = extensions.unknown != nil
    shape.isLossy = extensions.lossy ?? rules.isLossy
    shape.unknown = extensions.unknown ?? rules.unknown
    shape.onNull = extensions.onNull?.recovery ?? .error
    shape.onInvalid = extensions.onInvalid?.recovery ?? .error
    var values = rules.values
    values.trims = extensions.trim ?? values.trims
    if let nulls = extensions.nulls { values.nulls = nulls }
    values.dates.zone = extensions.zone ?? values.dates.zone
    values.dates.formats = extensions.dateFormats ?? values.dates.formats
    values.dates.epochUnit = extensions.epochUnit ?? values.dates.epochUnit
    values.dates.refusesCompactDates = extensions.refusesCompactDates ?? false
    if statesType || shape.dateKind != nil {
      (values.rewritesDates, values.readsEpochs, values.quotesBigIntegers) = (false, false, false)
    }
    shape.values = values
  }

  /// Splits the first union that is not split yet, if there is one.
  private mutating func buildUnion(_ plan: Plan, into shape: Shape.Reference, _ source: inout RulesSource)
    throws(Fault) -> Bool
  {
    for position in 0..<2 * plan.uses.count {
      let (use, isOneOf) = (plan.uses[position / 2], position % 2 == 1)
      let choices = isOneOf ? parts[use.part].oneOf : parts[use.part].anyOf
      if choices.isEmpty || use.isSplit(oneOf: isOneOf) { continue }
      var mode = plan.mode
      var uses = Buffer<Use>()
      let stated = extensions(of: plan)
      if stated.onNull != nil { mode.insert(.nullIsHandled) }
      if stated.onInvalid != nil { mode.insert(.failureIsHandled) }
      try uses.append(contentsOf: plan.uses)
      uses[position / 2].split(oneOf: isOneOf)
      if isSpent(position / 2, in: uses.all) { uses.remove(from: position / 2, to: position / 2 + 1) }
      try uses.append(use)
      var union = Union(
        branches: try source.arena.table(repeating: shape, count: choices.count), isOneOf: isOneOf)
      if isOneOf { union.rivals = try source.arena.copy(union.branches) }
      for (index, choice) in choices.enumerated() {
        uses.last = Use(choice)
        union.branches[index] = try self.shape(for: uses.all, mode, &source)
        if isOneOf { union.rivals[index] = try self.shape(for: uses.all, .strict, &source) }
      }
      shape.pointee.union = try source.arena.store(union)
      return true
    }
    return false
  }

  /// Whether a part can leave the list, which would else grow with every level of unions: it is only
  /// a union that has been split, and no other part could bring it back without that mark.
  private func isSpent(_ index: Int, in uses: Table<Use>) -> Bool {
    let (use, part) = (uses[index], parts[uses[index].part])
    guard !part.saysSomething, part.anyOf.isEmpty || use.isSplit(oneOf: false),
      part.oneOf.isEmpty || use.isSplit(oneOf: true)
    else { return false }
    return uses.allSatisfy {
      let other = parts[$0.part]
      return $0.part == use.part || (!other.hasUnion && other.allOf.isEmpty && other.reference == nil)
    }
  }

  private mutating func buildArray(_ plan: Plan, into shape: Shape.Reference, _ source: inout RulesSource)
    throws(Fault)
  {
    let length = plan.uses.reduce(0) { max($0, parts[$1.part].prefixItems.count) }
    let prefix = try source.arena.table(repeating: shape, count: length)
    var uses = Buffer<Use>()
    for position in 0...length {
      uses.removeAll()
      try spend(plan.uses.count, &source)
      for use in plan.uses {
        let stated = parts[use.part].prefixItems
        if let part = position < stated.count ? stated[position] : parts[use.part].items {
          try uses.append(Use(part))
        }
      }
      let element = try self.shape(for: uses.all, plan.mode.intersection(.inherited), &source)
      if position < length { prefix[position] = element } else { shape.pointee.items = element }
    }
    (shape.pointee.prefixItems, shape.pointee.statesItems) = (prefix, !uses.isEmpty)
  }
}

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

}
