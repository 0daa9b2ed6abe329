/// Makes the validator's criteria out of parts, as shapes ask for them.
struct CriteriaCompiler: ~Copyable {
  /// How much of a part is asserted. Its shape sees to the rest.
  enum Extent: Int, BitwiseCopyable {
    case whole
    /// All but the `$ref`, `allOf` and unions, whose parts the caller lists too.
    case own
    case conditions
    /// The conditions, and what tells which members or elements the other keywords have evaluated.
    case evaluations
    /// A union that is not split into branches, since there would be too many.
    case anyOf, oneOf
  }

  private let parts: Table<SchemaObject>
  /// What each of the criteria is made from, but for the first, which is empty.
  private var plans = Buffer<(part: Int, extent: Extent)>()
  /// By part and extent; 0 for none yet.
  private var known = Buffer<Int32>()
  private var all = Buffer<Criteria>()
  private var assertions = Buffer<Assertion>()

  init(parts: Table<SchemaObject>) { self.parts = parts }

  /// The criteria are built when `built` is next called.
  mutating func criteria(for part: Int, _ extent: Extent = .whole) throws(Fault) -> Criteria.ID {
    let extents = Extent.oneOf.rawValue + 1
    if known.isEmpty { try known.append(repeating: 0, count: parts.count * extents) }
    let slot = part * extents + extent.rawValue
    if known[slot] == 0 {
      try plans.append((part, extent))
      known[slot] = Int32(plans.count)
    }
    return Int(known[slot])
  }

  /// All the criteria that were asked for, and those that they need. Valid until the next call.
  mutating func built(_ source: inout RulesSource) throws(Fault) -> CriteriaTable {
    if all.isEmpty { try all.append(Criteria()) }
    while all.count <= plans.count {
      let plan = plans[all.count - 1]
      try all.append(build(parts[plan.part], plan.extent, &source))
    }
    return CriteriaTable(all: all.all, assertions: assertions.all)
  }

  private mutating func add(_ keyword: Bytes, _ types: Types, _ test: Assertion.Test) throws(Fault) {
    try assertions.append(Assertion(keyword: keyword, types: types, test: test))
  }

  @_optimize(size) private mutating func build(
    _ part: SchemaObject, _ extent: Extent, _ source: inout RulesSource
  )
    throws(Fault) -> Criteria
  {
    var criteria = Criteria(first: assertions.count, isNullable: part.isNullable)
    let conditions = extent == .anyOf || extent == .oneOf ? nil : part.conditions?.pointee
    if extent == .whole || extent == .own { try addChecks(of: part, &source) }
    for dependency in conditions?.dependencies ?? .empty where !dependency.required.isEmpty {
      try require(dependency.required, given: dependency.name, as: dependency.keyword, &source)
    }
    criteria.firstApplicator = assertions.count
    // To know what is evaluated, `unevaluated*` needs every keyword that applies to the same value.
    let isComplete =
      extent == .whole || extent == .evaluations || (extent == .own && conditions?.hasUnevaluated == true)
    if isComplete || extent == .own {
      try addChildren(of: part, areKnownRight: extent == .evaluations, &source)
    }
    if isComplete {
      let inner: Extent = extent == .evaluations ? .evaluations : .whole
      if let target = part.reference { try add("$ref", .all, .also(self.criteria(for: target, inner))) }
      for part in part.allOf { try add("allOf", .all, .also(self.criteria(for: part, inner))) }
    }
    if isComplete || extent == .anyOf { try addUnion(of: part, isOneOf: false, &source) }
    if isComplete || extent == .oneOf { try addUnion(of: part, isOneOf: true, &source) }
    if let conditions { try addConditions(conditions) }
    criteria.hasUnevaluated = conditions?.hasUnevaluated ?? false
    criteria.end = assertions.count
    return criteria
  }

  private mutating func addChecks(of part: SchemaObject, _ source: inout RulesSource) throws(Fault) {
    if let refusal = part.refusal {
      try add(refusal == .never ? "false" : "additionalProperties", .all, .never)
    }
    if let types = part.types { try add("type", Types.all.subtracting(types), .type(types)) }
    for check in part.checks { try add(check.keyword, check.types, .check(source.arena.store(check))) }
    if !part.required.isEmpty { try require(part.required, given: nil, as: "required", &source) }
  }

  private mutating func require(
    _ names: Table<Bytes>, given trigger: Bytes?, as keyword: Bytes, _ source: inout RulesSource
  ) throws(Fault) {
    var index = TextIndex(key: source.hashKey)
    for name in names { try index.insert(name) }
    let requirement = Assertion.Requirement(names: try index.frozen(in: &source.arena), trigger: trigger)
    try add(keyword, .object, .required(source.arena.store(requirement)))
  }

  @_optimize(size) private mutating func addChildren(
    of part: SchemaObject, areKnownRight: Bool, _ source: inout RulesSource
  )
    throws(Fault)
  {
    func child(_ compiler: inout Self, _ part: Int) throws(Fault) -> Criteria.ID {
      areKnownRight ? Criteria.anything : try compiler.criteria(for: part)
    }
    if !part.properties.isEmpty || !part.patternProperties.isEmpty || part.additionalProperties != nil {
      var names = TextIndex(key: source.hashKey)
      let named = try source.arena.table(repeating: Criteria.anything, count: part.properties.count)
      for property in part.properties {
        named[try names.insert(property.name).number] = try child(&self, property.part)
      }
      let patterns = try source.arena.copy(part.patternProperties)
      for index in patterns.indices { patterns[index].part = try child(&self, patterns[index].part) }
      var members = Assertion.Members(
        names: try names.frozen(in: &source.arena), named: named, patterns: patterns)
      if let others = part.additionalProperties { members.others = try child(&self, others) }
      try add("properties", .object, .members(source.arena.store(members)))
    }
    if let names = part.propertyNames, !areKnownRight {
      try add("propertyNames", .object, .propertyNames(criteria(for: names)))
    }
    if !part.prefixItems.isEmpty || part.items != nil {
      let prefix = try source.arena.copy(part.prefixItems)
      for index in prefix.indices { prefix[index] = try child(&self, prefix[index]) }
      var rest: Criteria.ID?
      if let items = part.items { rest = try child(&self, items) }
      try add("items", .array, .elements(prefix: prefix, rest: rest))
    }
  }

  private mutating func addUnion(of part: SchemaObject, isOneOf: Bool, _ source: inout RulesSource)
    throws(Fault)
  {
    let branches = try source.arena.copy(isOneOf ? part.oneOf : part.anyOf)
    if branches.isEmpty { return }
    for index in branches.indices { branches[index] = try criteria(for: branches[index]) }
    let test = Assertion.Test.union(branches, isOneOf: isOneOf, part.discriminator(ofOneOf: isOneOf))
    try add(isOneOf ? "oneOf" : "anyOf", .all, test)
  }

  private mutating func criteria(ifAny part: Int?) throws(Fault) -> Criteria.ID {
    guard let part else { return Criteria.anything }
    return try criteria(for: part)
  }

  @_optimize(size) private mutating func addConditions(_ conditions: SchemaObject.Conditions) throws(Fault) {
    if let part = conditions.not { try add("not", .all, .not(criteria(for: part))) }
    if let part = conditions.test {
      let test = Assertion.Test.conditional(
        try criteria(for: part), then: try criteria(ifAny: conditions.then),
        otherwise: try criteria(ifAny: conditions.otherwise))
      try add("if", .all, test)
    }
    for dependency in conditions.dependencies {
      guard let part = dependency.part else { continue }
      try add(dependency.keyword, .object, .dependent(on: dependency.name, criteria(for: part)))
    }
    if let part = conditions.contains {
      let test = Assertion.Test.contains(
        try criteria(for: part), least: conditions.minContains ?? 1, most: conditions.maxContains ?? .max,
        evaluates: conditions.containsEvaluatesItems)
      try add("contains", .array, test)
    }
    // These come last, when all else has been evaluated.
    if let part = conditions.unevaluatedItems {
      try add("unevaluatedItems", .array, .unevaluated(criteria(for: part)))
    }
    if let part = conditions.unevaluatedProperties {
      try add("unevaluatedProperties", .object, .unevaluated(criteria(for: part)))
    }
  }
}
