// Which defaults fit their schemas, and which recoveries can therefore work.
extension ShapeCompiler {
  /// The outermost default, of the user's own if there is one.
  func defaultNode(of plan: Plan) -> Int? {
    let own = plan.uses.first { parts[$0.part].hasOwnDefault }
    let use = own ?? plan.uses.first { parts[$0.part].defaultNode != nil }
    return use.flatMap { parts[$0.part].defaultNode }
  }

  /// Whether a missing property of this plan gets its default.
  func fillsDefault(of plan: Plan) -> Bool {
    rules.fillsDefaults && plan.uses.contains { parts[$0.part].hasOwnDefault }
  }

  @_optimize(size) mutating func settleDefaults(_ source: inout RulesSource) throws(Fault) {
    // Defaults are judged only while compiling, so their criteria are kept apart from those that the schema
    // stores.
    var judges = CriteriaCompiler(parts: parts)
    var validator = Validator(hashKey: source.hashKey)
    var tape = Tape()
    var wanted = Buffer<Criteria.ID>()
    for shape in shapes.all {
      let plan = plans[shape.id]
      func fits(_ json: Bytes) throws(Fault) -> Bool {
        if json == "null", !plan.mode.isDisjoint(with: [.nullPasses, .nullFails]) {
          return plan.mode.contains(.nullPasses)
        }
        wanted.removeAll()
        for use in plan.uses {
          try wanted.append(judges.criteria(for: use.part, .own))
          if !use.marks.contains(.anyOf) { try wanted.append(judges.criteria(for: use.part, .anyOf)) }
          if !use.marks.contains(.oneOf) { try wanted.append(judges.criteria(for: use.part, .oneOf)) }
        }
        try tape.scan(json, .unlimited)
        validator.forgetVerdicts()
        validator.workLeft = Int64(workLeft - json.count / 8)
        defer { workLeft = Int(clamping: validator.workLeft) }
        do {
          return try validator.judge(0, of: tape, by: wanted.all, in: judges.built(&source), mostFaults: 1)
        } catch {
          if error.kind == .memory { throw error }
          return false
        }
      }
      let isWanted =
        fillsDefault(of: plan) || shape.onNull == .default || shape.onInvalid == .default
      if isWanted, let node = defaultNode(of: plan) {
        let json = try source.json(node, as: .compact)
        if try fits(json) {
          shape.fields.fallback = json
          if rules.output == .canonical { try refuseRounding(in: node, &source) }
        }
      }
      let mayTakeNull = shape.coerces && shape.wanted.contains(.null)
      let nullFits = shape.onInvalid == .null || mayTakeNull ? try fits("null") : false
      shape.fields.nullFits = nullFits
      try spend(0, &source)
      func settled(_ stated: Extensions.Stated?) throws(Fault) -> Recovery {
        guard let stated else { return .error }
        let lacksDefault = stated.recovery == .default && shape.fallback == nil
        guard lacksDefault || (stated.recovery == .null && !nullFits) else { return stated.recovery }
        if plan.mode.contains(.hypothetical) || shape.wanted.isEmpty { return .error }
        if lacksDefault {
          throw source.refuse(stated.node, because: "this needs a \"default\" that satisfies the schema")
        }
        throw source.refuse(
          stated.node, because: "null does not satisfy the schema; add \"null\" to \"type\"")
      }
      let extensions = extensions(of: plan)
      shape.fields.onNull = try settled(extensions.onNull)
      shape.fields.onInvalid = try settled(extensions.onInvalid)
    }
  }

  /// A default has no place in the input at which a rounding could be reported.
  private func refuseRounding(in value: Int, _ source: inout RulesSource) throws(Fault) {
    for node in value..<source.tape.next(value) where source.tape.kind(node) == .number {
      guard canonicalForm(of: source.tape.text(node)).verdict != .exact else { continue }
      throw source.refuse(node, because: "canonical output would change this number in a \"default\"")
    }
  }

  func refuseMisplacedDrops(
    _ top: Shape.Reference, _ ordered: Table<Shape.Reference>, _ source: inout RulesSource
  ) throws(Fault) {
    // For each shape, a `drop` that it or one of its branches states.
    let drops = try source.scaffold.table(repeating: Int?.none, count: shapes.count)
    for shape in ordered {
      let (id, stated) = (shape.id, extensions(of: plans[shape.id]))
      for branch in shape.union?.branches ?? .empty {
        drops[id] = drops[id] ?? drops[branch.id]
      }
      if shape.onInvalid == .drop { drops[id] = stated.onInvalid?.node }
      if shape.onNull == .drop { drops[id] = stated.onNull?.node }
    }
    if let node = drops[top.id] {
      throw source.refuse(node, because: "a value at the top cannot be dropped")
    }
    for shape in ordered where !plans[shape.id].mode.contains(.hypothetical) {
      for element in shape.prefixItems {
        guard let node = drops[element.id] else { continue }
        throw source.refuse(node, because: "a value in \"prefixItems\" cannot be dropped")
      }
    }
  }
}
