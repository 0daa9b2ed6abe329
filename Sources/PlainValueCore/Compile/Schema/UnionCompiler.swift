// Unions become branches, each of which includes all that stood beside the union. So under `allOf` they
// multiply, and those that would make too many combinations are left to the validator.
extension ShapeCompiler {
  /// Gives the shape its conditions. Returns its plan with them, and with any union left to the validator,
  /// marked as dealt with.
  @_optimize(size) mutating func assignConditions(
    of given: Plan, to shape: Shape.Reference, _ source: inout RulesSource
  )
    throws(Fault) -> Plan
  {
    var plan = given
    var conditions = Buffer<Criteria.ID>()
    var uses = Buffer<Use>()
    var mentions = Buffer<Int>()
    var combinations = 1
    for var use in plan.uses {
      let part = parts[use.part]
      if let stated = part.conditions, !use.marks.contains(.conditions) {
        try conditions.append(
          criteria.criteria(for: use.part, stated.pointee.hasUnevaluated ? .evaluations : .conditions))
        use.marks.insert(.conditions)
      }
      for side in 0..<2 {
        let isOneOf = side == 1
        guard let choices = openChoices(of: use, isOneOf: isOneOf) else { continue }
        if choices.count <= mostCombinations / combinations || (combinations == 1 && mostCombinations > 0) {
          combinations *= choices.count
          continue
        }
        try conditions.append(criteria.criteria(for: use.part, isOneOf ? .oneOf : .anyOf))
        if namesMatter { try mentions.append(contentsOf: choices) }
        use.marks.insert(isOneOf ? .oneOf : .anyOf)
      }
      try uses.append(use)
    }
    if conditions.isEmpty { return plan }
    try spend(uses.count + mentions.count, &source)
    try mentions.append(contentsOf: plan.mentions)
    shape.fields.conditions = try source.arena.copy(conditions.all)
    plan.uses = try source.scaffold.copy(uses.all)
    plan.mentions = try source.scaffold.copy(mentions.all)
    return plan
  }

  /// The branches of a union that has not been dealt with.
  func openChoices(of use: Use, isOneOf: Bool) -> Table<Int>? {
    let choices = isOneOf ? parts[use.part].oneOf : parts[use.part].anyOf
    return choices.isEmpty || use.marks.contains(isOneOf ? .oneOf : .anyOf) ? nil : choices
  }

  /// Splits the first union that is still open, if there is one.
  mutating func buildUnion(_ plan: Plan, into shape: Shape.Reference, _ source: inout RulesSource)
    throws(Fault)
    -> Bool
  {
    for position in 0..<2 * plan.uses.count {
      let use = plan.uses[position / 2]
      let isOneOf = position % 2 == 1
      guard let choices = openChoices(of: use, isOneOf: isOneOf) else { continue }
      var mode = plan.mode
      let stated = extensions(of: plan)
      if stated.onNull != nil { mode.insert(.nullIsHandled) }
      if stated.onInvalid != nil { mode.insert(.failureIsHandled) }
      if mode.remove(.nullPasses) != nil { mode.insert(.nullFails) }
      var uses = Buffer<Use>()
      try uses.append(contentsOf: plan.uses)
      uses[position / 2].marks.insert(isOneOf ? .oneOf : .anyOf)
      if isSpent(position / 2, in: uses.all) { uses.remove(from: position / 2, to: position / 2 + 1) }
      try uses.append(use)
      let union = Union(
        branches: try source.arena.table(repeating: shape, count: choices.count), isOneOf: isOneOf)
      for (index, choice) in choices.enumerated() {
        uses.last = Use(choice)
        union.branches[index] = try self.shape(for: uses.all, mentioning: plan.mentions, mode, &source)
      }
      shape.fields.union = Ref(try source.arena.store(union))
      plans[shape.id].splitPart = use.part
      return true
    }
    return false
  }

  /// Whether a part can leave the list, which would else grow with every level of unions: it is only
  /// a union that has been split, and no other part could bring it back without that mark.
  private func isSpent(_ index: Int, in uses: Table<Use>) -> Bool {
    let use = uses[index]
    guard !parts[use.part].saysSomething, openChoices(of: use, isOneOf: false) == nil,
      openChoices(of: use, isOneOf: true) == nil
    else { return false }
    return uses.allSatisfy {
      let other = parts[$0.part]
      return $0.part == use.part || (!other.hasUnion && other.allOf.isEmpty && other.reference == nil)
    }
  }
}
