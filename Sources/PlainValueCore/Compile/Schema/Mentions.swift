// A part that applies only on a condition shapes nothing. But the members that it names must be found under
// their other spellings, and must not be dropped as unknown, or it would judge a value that lacks them.
// Such a part is *mentioned*: it lends its names to a shape, and those of its subschemas to the shapes inside.
extension ShapeCompiler {
  /// Whether a name can change what becomes of a member.
  static func namesMatter(in parts: Table<SchemaObject>, under rules: Rules) -> Bool {
    rules.keys != .keep || unknownMatters(in: parts, under: rules)
  }

  static func unknownMatters(in parts: Table<SchemaObject>, under rules: Rules) -> Bool {
    rules.unknown != .keep || parts.contains { $0.extensions?.pointee.unknown != nil }
  }

  /// The plan's mentions, the conditional parts of its uses, and all that they lead to.
  @_optimize(size) mutating func mentionedParts(of plan: Plan, _ source: inout RulesSource) throws(Fault)
    -> Table<Int>
  {
    guard namesMatter else { return .empty }
    var pending = Buffer<Int>()
    var found = Buffer<Int>()
    try pending.append(contentsOf: plan.mentions)
    beginVisit()
    for use in plan.uses {
      _ = isFirstVisit(of: use.part)
      try parts[use.part].forEachConditional { (part) throws(Fault) in try pending.append(part) }
    }
    var next = 0
    while next < pending.count {
      let part = parts[pending[next]]
      next += 1
      try spend(1, &source)
      guard isFirstVisit(of: pending[next - 1]) else { continue }
      if part.saysSomething { try found.append(pending[next - 1]) }
      try part.forEachLink { (inner) throws(Fault) in try pending.append(inner) }
      try part.forEachConditional { (inner) throws(Fault) in try pending.append(inner) }
    }
    return try source.scaffold.copy(found.all)
  }

  /// The subschemas that `pick` finds in mentioned parts, but for those that can name nothing.
  mutating func mentions(
    inside mentioned: Table<Int>, _ source: inout RulesSource,
    _ pick: (SchemaObject, inout RulesSource) throws(Fault) -> Int?
  ) throws(Fault) -> Table<Int> {
    var found = Buffer<Int>()
    try spend(mentioned.count, &source)
    for part in mentioned {
      if let inner = try pick(parts[part], &source), parts[inner].mayNameMembers { try found.append(inner) }
    }
    return try source.scaffold.copy(found.all)
  }

  /// The names that the plan knows of without their being its properties. One that no value may have is
  /// left to be unknown.
  mutating func addMentionedNames(
    of plan: Plan, _ mentioned: Table<Int>, to names: inout TextIndex, _ source: inout RulesSource
  ) throws(Fault) {
    guard namesMatter else { return }
    for use in plan.uses { try addSideNames(of: parts[use.part], to: &names, &source) }
    for index in mentioned {
      let part = parts[index]
      try spend(part.properties.count + part.required.count, &source)
      for property in part.properties { try names.insert(property.name) }
      for name in part.required { try names.insert(name) }
      try addSideNames(of: part, to: &names, &source)
    }
  }

  private mutating func addSideNames(
    of part: SchemaObject, to names: inout TextIndex, _ source: inout RulesSource
  )
    throws(Fault)
  {
    try spend(part.ignoredNames.count, &source)
    for name in part.ignoredNames { try names.insert(name) }
    if let discriminator = part.discriminator { try names.insert(discriminator.pointee.name) }
    for dependency in part.conditions?.pointee.dependencies ?? .empty {
      try spend(1 + dependency.required.count, &source)
      try names.insert(dependency.name)
      for name in dependency.required { try names.insert(name) }
    }
  }
}

extension SchemaObject {
  fileprivate var mayNameMembers: Bool {
    !properties.isEmpty || !required.isEmpty || additionalProperties != nil || items != nil
      || !prefixItems.isEmpty || reference != nil || !allOf.isEmpty || hasUnion || conditions != nil
  }
}
