/// Merges parts into shapes: one shape for each list of parts that can apply to a value.
struct ShapeCompiler: ~Copyable {
  struct Mode: OptionSet, BitwiseCopyable {
    let rawValue: UInt32
    /// Of the shapes that respell a finished value, under `schemaFor: input`.
    static var respelling: Mode { Mode(rawValue: 1) }
    static var keysAreData: Mode { Mode(rawValue: 2) }
    /// A mix of patterns that perhaps no key matches, so a recovery that cannot work is no mistake.
    static var hypothetical: Mode { Mode(rawValue: 4) }
    static var inherited: Mode { Mode(rawValue: 7) }
    /// The union above has dealt with these, so its branches must not.
    static var nullIsHandled: Mode { Mode(rawValue: 8) }
    static var failureIsHandled: Mode { Mode(rawValue: 16) }
    /// Where `nullable` has a say, whether null passes is worked out ahead, and overrules the merged keywords.
    static var nullPasses: Mode { Mode(rawValue: 32) }
    static var nullFails: Mode { Mode(rawValue: 64) }
  }

  /// A part in a list.
  struct Use: BitwiseCopyable {
    /// The keywords that a union further out has dealt with.
    struct Marks: OptionSet, BitwiseCopyable {
      let rawValue: UInt32
      static var anyOf: Marks { Marks(rawValue: 1) }
      static var oneOf: Marks { Marks(rawValue: 2) }
      static var conditions: Marks { Marks(rawValue: 4) }
    }

    private var bits: UInt32
    init(_ part: Int) { bits = UInt32(part) << 3 }
    var part: Int { Int(bits >> 3) }
    var marks: Marks {
      get { Marks(rawValue: bits & 7) }
      set { bits = bits & ~7 | newValue.rawValue }
    }
  }

  /// What a shape is made from, outermost part first.
  struct Plan: BitwiseCopyable {
    var uses: Table<Use>
    /// Parts that lend only their names.
    var mentions: Table<Int>
    var mode: Mode
    /// For a union, the part whose branches it has.
    var splitPart: Int?
  }

  let parts: Table<SchemaObject>
  private(set) var rules: Rules
  /// How many shapes the unions of one list of parts may multiply to. At 0, no union is split.
  let mostCombinations: Int
  let namesMatter: Bool
  let unknownMatters: Bool
  private(set) var shapes = Buffer<Shape.Reference>()
  var plans = Buffer<Plan>()
  var criteria: CriteriaCompiler
  /// The labels of plans, and the shape of each.
  private var known: TextIndex
  private var knownShapes = Buffer<Shape.Reference>()
  private var expanded = Buffer<Use>()
  private var pending = Buffer<Use>()
  private var label = Buffer<UInt8>()
  private var lastVisit = Buffer<Int>()
  private var visit = 0
  var workLeft: Int

  init(parts: Table<SchemaObject>, rules: Rules, mostCombinations: Int, source: borrowing RulesSource) {
    self.parts = parts
    self.rules = rules
    self.mostCombinations = mostCombinations
    namesMatter = mostCombinations > 0 && Self.namesMatter(in: parts, under: rules)
    unknownMatters = Self.unknownMatters(in: parts, under: rules)
    criteria = CriteriaCompiler(parts: parts)
    known = TextIndex(key: source.hashKey)
    workLeft = 2_000_000 + 200 * source.tape.nodes.count
  }

  mutating func compile(respellingBy respelling: Rules?, _ source: inout RulesSource) throws(Fault) -> Schema
  {
    try lastVisit.append(repeating: 0, count: parts.count)
    let uses = try source.scaffold.table(repeating: Use(0), count: min(parts.count, 1))
    var schema = Schema(top: try buildAll(from: uses, [], &source))
    if !parts.isEmpty { try finish(&schema, &source) }
    if let respelling {
      rules = respelling
      schema.respelling = try buildAll(from: .empty, .respelling, &source)
    }
    schema.shapes = try source.arena.copy(shapes.all)
    let ordered = try branchesFirst(&source)
    try findChoices(among: ordered, &source)
    for shape in ordered { shape.fields.route = Route(of: shape) }
    return schema
  }

  private mutating func buildAll(from uses: Table<Use>, _ mode: Mode, _ source: inout RulesSource)
    throws(Fault)
    -> Shape.Reference
  {
    var builtCount = shapes.count
    let top = try shape(for: uses, mentioning: .empty, mode, &source)
    while builtCount < shapes.count {
      try build(builtCount, &source)
      builtCount += 1
    }
    return top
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
  mutating func shape(
    for uses: Table<Use>, mentioning mentions: Table<Int>, _ given: Mode, _ source: inout RulesSource
  ) throws(Fault) -> Shape.Reference {
    try expand(uses, &source)
    var mode = given
    if !mode.contains(.nullFails), uses.contains(where: { parts[$0.part].leadsToNullable }) {
      mode.insert(uses.allSatisfy { parts[$0.part].allowsNull } ? .nullPasses : .nullFails)
    }
    // If `type` refuses null anyway, `nullFails` would only make a second, equal shape.
    if expanded.all.contains(where: { parts[$0.part].types?.contains(.null) == false }) {
      mode.remove(.nullFails)
    }
    label.removeAll()
    try label.append(UInt8(mode.rawValue))
    try label.append(memoryOf: mentions.count)
    try label.append(memoryOf: mentions)
    try label.append(memoryOf: expanded.all)
    let (id, isNew) = try known.insert(label.bytes, copyingTo: &source.scaffold)
    if !isNew { return knownShapes[id] }
    try spend(100, &source)
    let plan = Plan(uses: try source.scaffold.copy(expanded.all), mentions: mentions, mode: mode)
    try knownShapes.append(addShape(Shape(), plan, &source))
    return knownShapes[id]
  }

  mutating func addShape(_ shape: Shape, _ plan: Plan, _ source: inout RulesSource) throws(Fault)
    -> Shape.Reference
  {
    let added = Ref(try source.arena.store(shape))
    added.fields.id = shapes.count
    try shapes.append(added)
    try plans.append(plan)
    return added
  }

  /// Starts a walk over parts, in which `isFirstVisit` is true once for each.
  mutating func beginVisit() { visit += 1 }

  mutating func isFirstVisit(of part: Int) -> Bool {
    defer { lastVisit[part] = visit }
    return lastVisit[part] != visit
  }

  private mutating func expand(_ uses: Table<Use>, _ source: inout RulesSource) throws(Fault) {
    beginVisit()
    expanded.removeAll()
    // A part must keep its marks, even if another part brings it in first.
    for use in uses where !use.marks.isEmpty { lastVisit[use.part] = visit }
    for use in uses {
      if !use.marks.isEmpty { lastVisit[use.part] = 0 }
      try pending.append(use)
      while let use = pending.popLast() {
        try spend(1, &source)
        guard isFirstVisit(of: use.part) else { continue }
        if parts[use.part].saysSomething || parts[use.part].hasUnion { try expanded.append(use) }
        for inner in parts[use.part].allOf.reversed() { try pending.append(Use(inner)) }
        if let target = parts[use.part].reference { try pending.append(Use(target)) }
      }
    }
  }

  func extensions(of plan: Plan) -> Extensions {
    var merged = Extensions()
    for use in plan.uses {
      if let stated = parts[use.part].extensions { merged.complete(from: stated.pointee) }
    }
    for use in plan.uses {
      merged.from = merged.from ?? parts[use.part].from
      merged.collect = merged.collect ?? parts[use.part].collect
      merged.paths = merged.paths ?? parts[use.part].paths
    }
    if plan.mode.contains(.nullIsHandled) { merged.onNull = nil }
    if plan.mode.contains(.failureIsHandled) { merged.onInvalid = nil }
    return merged
  }

  private mutating func build(_ id: Int, _ source: inout RulesSource) throws(Fault) {
    let shape = shapes[id]
    let plan = try assignConditions(of: plans[id], to: shape, &source)
    let extensions = extensions(of: plan)
    let statesType = try mergeChecks(plan, into: &shape.fields, &source)
    bake(extensions, statesType: statesType, into: &shape.fields)
    shape.fields.takesJSONText =
      shape.coerces && shape.wanted.contains(.string)
      && plan.uses.contains { parts[$0.part].holdsJSON }
    if shape.refusal == nil, try !buildUnion(plan, into: shape, &source),
      shape.types.overlaps(.containers)
    {
      let mentioned = try mentionedParts(of: plan, &source)
      if shape.types.contains(.array) { try buildArray(plan, mentioned, into: shape, &source) }
      if shape.types.contains(.object) { try buildObject(plan, mentioned, into: shape, &source) }
    }
    try shape.fields.listSteps(extensions, rules, in: &source.arena)
    shape.fields.summarize()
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
    if plan.mode.contains(.nullFails) { shape.types.remove(.null) }
    shape.wanted = shape.types
    for check in checks.all {
      shape.checked.formUnion(check.types)
      if case .values(let set) = check.test {
        (shape.wanted, statesType) = (shape.wanted.intersection(set.pointee.types), true)
      }
      if case .date(let kind) = check.test, shape.types.contains(.string) {
        shape.dateKind = shape.dateKind ?? kind
      }
    }
    shape.checks = try source.arena.copy(checks.all)
    if plan.mode.contains(.nullPasses) { shape.allowNull() }
    return statesType
  }

  private mutating func bake(_ extensions: Extensions, statesType: Bool, into shape: inout Shape) {
    shape.coerces = extensions.coerce ?? rules.coerces
    shape.conversionHasLongName = extensions.conversionHasLongName
    shape.statesCoerce = extensions.coerce != nil
    shape.statesUnknown = extensions.unknown != nil
    shape.statesOnInvalid = extensions.onInvalid != nil
    shape.isLossy = extensions.lossy ?? rules.isLossy
    shape.unknown = extensions.unknown ?? rules.unknown
    shape.onNull = extensions.onNull?.recovery ?? .error
    shape.onInvalid = extensions.onInvalid?.recovery ?? .error
    var values = rules.values
    values.decodings = extensions.decode ?? values.decodings
    values.trims = extensions.trim ?? values.trims
    if let nulls = extensions.nulls { values.nulls = nulls }
    values.dates.zone = extensions.zone ?? values.dates.zone
    values.dates.formats = extensions.dateFormats ?? values.dates.formats
    values.dates.epochUnit = extensions.epochUnit ?? values.dates.epochUnit
    values.dates.refusesCompactDates = extensions.refusesCompactDates ?? true
    if statesType || shape.dateKind != nil {
      (values.rewritesDates, values.readsEpochs, values.quotesBigIntegers) = (false, false, false)
    }
    shape.values = values
  }

  @_optimize(size) private mutating func buildArray(
    _ plan: Plan, _ mentioned: Table<Int>, into shape: Shape.Reference, _ source: inout RulesSource
  ) throws(Fault) {
    let length = plan.uses.reduce(0) { max($0, parts[$1.part].prefixItems.count) }
    let prefix = try source.arena.table(repeating: shape, count: length)
    var uses = Buffer<Use>()
    for position in 0...length {
      uses.removeAll()
      try spend(plan.uses.count, &source)
      for use in plan.uses {
        if let part = parts[use.part].element(at: position) { try uses.append(Use(part)) }
      }
      let mentions = try mentions(inside: mentioned, &source) { part, _ in part.element(at: position) }
      let element = try self.shape(
        for: uses.all, mentioning: mentions, plan.mode.intersection(.inherited), &source)
      if position < length { prefix[position] = element } else { shape.fields.items = element }
    }
    shape.fields.prefixItems = prefix
    shape.fields.statesItems = !uses.isEmpty
  }
}

extension Shape {
  /// Lets null pass, whatever the merged keywords say.
  fileprivate mutating func allowNull() {
    if refusal != nil {
      refusal = nil
      types = []
      wanted = []
    }
    isNullable = true
    types.insert(.null)
    wanted.insert(.null)
    for index in checks.indices { checks[index].types.remove(.null) }
  }
}
