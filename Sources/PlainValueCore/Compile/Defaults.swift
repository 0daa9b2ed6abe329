// Which defaults fit their schemas, and which recoveries can therefore work.
extension ShapeCompiler {
  mutating func settleDefaults(_ schema: Schema, _ source: inout RulesSource) throws(Fault) {
    var strictRules = Rules()
    strictRules.schema = schema
    strictRules.grammar.depthLimit = .max
    let stored = try source.scaffold.store(strictRules)
    var shaper = Shaper(rules: stored, hashKey: source.hashKey)
    for shape in shapes.all {
      let plan = plans[shape.pointee.id]
      func fits(_ json: Bytes) throws(Fault) -> Bool {
        guard let twin = plan.strictTwin else { return false }
        do { return try shaper.judge(json, by: twin, work: &workLeft) } catch {
          if error.kind == .memory { throw error }
          return false
        }
      }
      if let node = defaultNode(of: plan) {
        let json = try source.json(node, as: .compact)
        if try fits(json) {
          shape.pointee.fallback = json
          if rules.output == .canonical { try refuseRounding(in: node, &source) }
        }
      }
      let nullFits = shape.pointee.onInvalid == .null ? try fits("null") : false
      try spend(0, &source)
      func settled(_ stated: Extensions.Stated?) throws(Fault) -> Recovery {
        guard let stated else { return .error }
        let lacksDefault = stated.recovery == .default && shape.pointee.fallback == nil
        guard lacksDefault || (stated.recovery == .null && !nullFits) else { return stated.recovery }
        if plan.mode.contains(.hypothetical) || shape.pointee.wanted.isEmpty { return .error }
        if lacksDefault {
          throw source.refuse(stated.node, because: "this needs a \"default\" that satisfies the schema")
        }
        throw source.refuse(
          stated.node, because: "null does not satisfy the schema; add \"null\" to \"type\"")
      }
      let extensions = extensions(of: plan)
      shape.pointee.onNull = try settled(extensions.onNull)
      shape.pointee.onInvalid = try settled(extensions.onInvalid)
    }
  }

  /// A default has no place in the input at which a rounding could be reported.
  private func refuseRounding(in value: Int, _ source: inout RulesSource) throws(Fault) {
    var scratch = Buffer<UInt8>()
    for node in value..<source.tape.next(value) where source.tape.kind(node) == .number {
      guard try appendCanonical(number: source.tape.text(node), to: &scratch) != .exact else { continue }
      throw source.refuse(node, because: "canonical output would change this number in a \"default\"")
    }
  }

  func refuseMisplacedDrops(
    _ top: Shape.Reference, _ ordered: Table<Shape.Reference>, _ source: inout RulesSource
  ) throws(Fault) {
    // For each shape, a `drop` that it or one of its branches states.
    let drops = try source.scaffold.table(repeating: Int?.none, count: shapes.count)
    for shape in ordered {
      let (id, stated) = (shape.pointee.id, extensions(of: plans[shape.pointee.id]))
      for branch in shape.pointee.union?.pointee.branches ?? .empty {
        drops[id] = drops[id] ?? drops[branch.pointee.id]
      }
      if shape.pointee.onInvalid == .drop { drops[id] = stated.onInvalid?.node }
      if shape.pointee.onNull == .drop { drops[id] = stated.onNull?.node }
    }
    if let node = drops[top.pointee.id] {
      throw source.refuse(node, because: "a value at the top cannot be dropped")
    }
    for shape in ordered where !plans[shape.pointee.id].mode.contains(.hypothetical) {
      for element in shape.pointee.prefixItems {
        guard let node = drops[element.pointee.id] else { continue }
        throw source.refuse(node, because: "a value in \"prefixItems\" cannot be dropped")
      }
    }
  }
}
