extension ShapeCompiler {
  @_optimize(size) mutating func buildObject(
    _ plan: Plan, _ mentioned: Table<Int>, into shape: Shape.Reference, _ source: inout RulesSource
  ) throws(Fault) {
    let mode = plan.mode.intersection(.inherited)
    let matchesAlike = rules.keys != .keep
    var names = TextIndex(key: source.hashKey)
    var patterns = Buffer<Regex>()
    var nameSchemas = Buffer<Criteria.ID>()
    var (statesProperties, othersAreData, isClosed, isOpen) = (false, false, false, false)
    for use in plan.uses {
      let part = parts[use.part]
      try spend(part.properties.count + part.required.count, &source)
      for property in part.properties { try names.insert(property.name) }
      for pattern in part.patternProperties { try patterns.append(pattern.regex) }
      if let schema = part.propertyNames { try nameSchemas.append(criteria.criteria(for: schema)) }
      if part.propertiesNode != nil { statesProperties = true }
      switch part.additionalProperties.map({ source.tape.kind(parts[$0].node) }) {
      case .true: isOpen = true
      case .false: isClosed = true
      case .object: othersAreData = true
      default: break
      }
      // Beside `additionalProperties`, no member is left unevaluated.
      guard part.additionalProperties == nil else { continue }
      switch part.conditions?.pointee.unevaluatedProperties.map({ source.tape.kind(parts[$0].node) }) {
      case .true: isOpen = true
      case .object: othersAreData = true
      default: break
      }
    }
    for use in plan.uses { for name in parts[use.part].required { try names.insert(name) } }
    let statedCount = names.count
    try addMentionedNames(of: plan, mentioned, to: &names, &source)
    guard patterns.count <= ObjectShape.mostPatterns, names.count <= UInt16.max else {
      let node = parts[plan.uses.first?.part ?? 0].node
      throw source.refuse(
        node, because: "an object can have at most 12 \"patternProperties\" and 65,535 properties")
    }
    let isUntypedMap = isOpen && !statesProperties && !othersAreData

    let properties = try properties(named: &names, statedCount, plan, mentioned, patterns.all, &source)
    let others = try source.arena.table(repeating: shape, count: 1 << patterns.count)
    for bits in others.indices {
      var mode = isUntypedMap ? mode.union(.keysAreData) : mode
      if bits.nonzeroBitCount > 1 { mode.insert(.hypothetical) }
      others[bits] = try memberShape(nil, patternBits: bits, plan, mentioned, mode, &source)
    }
    var object = ObjectShape(
      properties: properties, names: try names.frozen(in: &source.arena),
      aliases: try claims(of: properties, alike: false, &source),
      alikes: try claims(of: matchesAlike ? properties : .empty, alike: true, &source),
      collectors: try collectors(of: properties, &source), patterns: try source.arena.copy(patterns.all),
      others: others, keys: matchesAlike && !mode.contains(.keysAreData) ? rules.keys : .keep)
    object.sourced = try sourced(among: properties, &source)
    object.tradesNames = try tradesNames(object, &source)
    (object.isClosed, object.statesProperties) = (isClosed, statesProperties)
    object.othersAreData = othersAreData || isUntypedMap || !nameSchemas.isEmpty
    object.keysAreData = mode.contains(.keysAreData)
    if !nameSchemas.isEmpty { object.propertyNames = try source.arena.copy(nameSchemas.all) }
    shape.fields.object = Ref(try source.arena.store(object))
  }

  /// The first `statedCount` names are the plan's own. Of the rest, which are only mentioned, those that the
  /// object refuses are taken out again, so that they stay unknown.
  @_optimize(size) private mutating func properties(
    named names: inout TextIndex, _ statedCount: Int, _ plan: Plan, _ mentioned: Table<Int>,
    _ patterns: Table<Regex>, _ source: inout RulesSource
  ) throws(Fault) -> Table<Property> {
    var properties = Buffer<Property>()
    var scratch = RegexScratch()
    let mode = plan.mode.intersection(.inherited)
    for (index, name) in names.texts.all.enumerated() {
      try spend(patterns.reduce(10) { $0 + $1.size * (1 + name.count) / 16 } + name.count / 8, &source)
      let bits = try patterns.matchingBits(name, scratch: &scratch)
      let shape = try memberShape(name, patternBits: bits, plan, mentioned, mode, &source)
      if index >= statedCount, plans[shape.id].uses.contains(where: { parts[$0.part].refusal != nil }) {
        continue
      }
      var property = Property(
        name: name, written: try source.written(key: name), shape: shape, isRequired: false)
      let stated = extensions(of: plans[shape.id])
      (property.statedNames, property.hasPath) = (stated.from ?? .empty, stated.paths != nil)
      for use in plan.uses where property.node == nil {
        guard let node = parts[use.part].propertiesNode else { continue }
        property.node = try source.member(name, of: node)
      }
      try properties.append(property)
    }
    if properties.count < names.count {
      names.removeAll()
      for property in properties.all { try names.insert(property.name) }
    }
    for use in plan.uses {
      for name in parts[use.part].required {
        properties[names.find(name).unsafelyUnwrapped].isRequired = true
      }
    }
    return try source.arena.copy(properties.all)
  }

  /// Each part applies its property of that name and its matching patterns, else its `additionalProperties`.
  @_optimize(size) private mutating func memberShape(
    _ name: Bytes?, patternBits: Int, _ plan: Plan, _ mentioned: Table<Int>, _ mode: Mode,
    _ source: inout RulesSource
  ) throws(Fault) -> Shape.Reference {
    var uses = Buffer<Use>()
    var bits = patternBits
    try spend(plan.uses.count, &source)
    for use in plan.uses {
      let (part, before) = (parts[use.part], uses.count)
      if let property = try part.property(named: name, &source) { try uses.append(Use(property)) }
      for pattern in part.patternProperties {
        if bits & 1 != 0 { try uses.append(Use(pattern.part)) }
        bits >>= 1
      }
      if uses.count == before, let additional = part.additionalProperties { try uses.append(Use(additional)) }
    }
    var mentions = Buffer<Int>()
    try mentions.append(
      contentsOf: self.mentions(inside: mentioned, &source) { (part, source) throws(Fault) in
        try part.property(named: name, &source) ?? part.additionalProperties
      })
    for use in plan.uses where namesMatter && uses.isEmpty {
      if let part = parts[use.part].conditions?.pointee.unevaluatedProperties { try mentions.append(part) }
    }
    return try shape(for: uses.all, mentioning: source.scaffold.copy(mentions.all), mode, &source)
  }

  @_optimize(size) private mutating func claims(
    of properties: Table<Property>, alike: Bool, _ source: inout RulesSource
  )
    throws(Fault) -> Claims
  {
    var names = TextIndex(key: source.hashKey)
    var lists = Buffer<UnsafeMutablePointer<Claim>>()
    // Backwards, since each claim goes to the front of its list.
    for index in properties.indices.reversed() {
      let property = properties[index]
      let stated = property.statedNames
      try spend(4 * stated.count, &source)
      for position in (0..<stated.count + (alike && !property.hasPath ? 1 : 0)).reversed() {
        let isOwn = position == stated.count
        var name = isOwn ? property.name : stated[position]
        if alike { name = try source.alikeForm(of: name) }
        let (number, isNew) = try names.insert(name)
        let rank = isOwn ? property.ownRank + 1 : alike ? stated.count + position : position
        let claim = try source.arena.store(
          Claim(property: index, rank: rank, next: isNew ? nil : lists[number]))
        if isNew { try lists.append(claim) } else { lists[number] = claim }
      }
    }
    return Claims(names: try names.frozen(in: &source.arena), lists: try source.arena.copy(lists.all))
  }

  /// Whether a property with stated names has an own name that another such property states.
  private func tradesNames(_ object: ObjectShape, _ source: inout RulesSource) throws(Fault) -> Bool {
    for (index, property) in object.properties.enumerated() where !property.statedNames.isEmpty {
      var claim =
        object.alikes.lists.isEmpty
        ? object.aliases.first(on: property.name)
        : object.alikes.first(on: try source.alikeForm(of: property.name))
      while let other = claim?.pointee {
        if other.property != index, other.rank < object.properties[other.property].ownRank { return true }
        claim = other.next
      }
    }
    return false
  }

  private func sourced(among properties: Table<Property>, _ source: inout RulesSource) throws(Fault) -> Table<
    Sourced
  > {
    var sourced = Buffer<Sourced>()
    for (index, property) in properties.enumerated() {
      let plan = plans[property.shape.id]
      let stated = extensions(of: plan)
      guard let paths = stated.paths else { continue }
      guard stated.collect == nil else {
        throw source.refuse(
          parts[plan.uses[0].part].node,
          because: "a property can have \"x-path\" or \"x-collect\", not both")
      }
      try sourced.append(Sourced(property: index, paths: paths))
    }
    return try source.arena.copy(sourced.all)
  }

  private func collectors(of properties: Table<Property>, _ source: inout RulesSource) throws(Fault) -> Table<
    Collector
  > {
    var collectors = Buffer<Collector>()
    for (index, property) in properties.enumerated() {
      guard let fields = extensions(of: plans[property.shape.id]).collect else { continue }
      try collectors.append(Collector(property: index, fields: fields))
    }
    return try source.arena.copy(collectors.all)
  }
}

extension SchemaObject {
  fileprivate func property(named name: Bytes?, _ source: inout RulesSource) throws(Fault) -> Int? {
    guard let name, let propertiesNode, let node = try source.member(name, of: propertiesNode) else {
      return nil
    }
    // Properties are in the order of their nodes.
    return properties[properties.firstIndex(notBelow: node) { $0.node }].part
  }
}
