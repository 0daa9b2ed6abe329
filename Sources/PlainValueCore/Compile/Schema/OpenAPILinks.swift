// What OpenAPI makes of parts that lead to one another.
extension SchemaParser {
  /// A parent with a discriminator lists its children, and each child extends the parent by `allOf`. What a
  /// child extends is the parent without that list.
  @_optimize(size) mutating func detachChildren(_ source: inout RulesSource) throws(Fault) {
    let readCount = parts.count
    let lastParent = try source.scaffold.table(repeating: -1, count: readCount)
    var pending = Buffer<(part: Int, isInline: Bool)>()
    for parent in 0..<readCount where parts[parent].discriminator != nil {
      var base: Int?
      try pending.append((parent, false))
      while let (index, isInline) = pending.popLast() {
        guard index < readCount, lastParent[index] != parent else { continue }
        lastParent[index] = parent
        let part = parts[index]
        try resolver.spend(1 + part.allOf.count + part.anyOf.count + part.oneOf.count, at: part.node, &source)
        for inner in part.oneOf { try pending.append((inner, true)) }
        for inner in part.anyOf { try pending.append((inner, true)) }
        guard index != parent else { continue }
        for inner in part.allOf { try pending.append((inner, true)) }
        guard let target = part.reference else { continue }
        // A schema that is only a reference to the parent is no child, and keeps the list of children.
        if target == parent, isInline || part.saysSomething {
          if base == nil { base = try addBase(of: parent) }
          parts[index].reference = base
        } else {
          try pending.append((target, false))
        }
      }
    }
  }

  private mutating func addBase(of parent: Int) throws(Fault) -> Int {
    var base = parts[parent]
    if base.oneOf.isEmpty { base.anyOf = .empty } else { base.oneOf = .empty }
    base.discriminator = nil
    try parts.append(base)
    return parts.count - 1
  }

  /// Takes out of `required` the properties that are not sent in this direction. The list may stand beside
  /// the properties, or in an `allOf` with them.
  @_optimize(size) mutating func excuseWithheldProperties(_ source: inout RulesSource) throws(Fault) {
    guard parts.all.contains(where: { $0.isWithheld }) else { return }
    let lastOwner = try source.scaffold.table(repeating: -1, count: parts.count)
    var pending = Buffer<Int>()
    var withheld = TextIndex(key: source.hashKey)
    for owner in parts.indices where resolver.dialect(of: parts[owner].node).isOpenAPI {
      if parts[owner].required.isEmpty, parts[owner].allOf.isEmpty { continue }
      withheld.removeAll()
      try pending.append(owner)
      while let index = pending.popLast() {
        guard lastOwner[index] != owner else { continue }
        lastOwner[index] = owner
        let part = parts[index]
        try resolver.spend(1 + part.properties.count + part.allOf.count, at: part.node, &source)
        for property in part.properties where parts[property.part].isWithheld {
          try withheld.insert(property.name)
        }
        if let target = part.reference { try pending.append(target) }
        try pending.append(contentsOf: part.allOf)
      }
      guard withheld.count > 0 else { continue }
      try excuse(withheld, in: owner, &source)
      for inner in parts[owner].allOf { try excuse(withheld, in: inner, &source) }
    }
  }

  private mutating func excuse(_ names: borrowing TextIndex, in part: Int, _ source: inout RulesSource)
    throws(Fault)
  {
    var required = Buffer<Bytes>()
    for name in parts[part].required where names.find(name) == nil { try required.append(name) }
    parts[part].required = try source.arena.copy(required.all)
  }
}
