// What a part takes from those that apply to the same value through it.
extension SchemaParser {
  /// Completes each part, after those that it leads to. A part must not lead back to itself without passing
  /// into a member or an element.
  @_optimize(size) mutating func followLinks(_ source: inout RulesSource) throws(Fault) {
    enum State: UInt8, BitwiseCopyable { case unseen, open, done }
    let states = try source.scaffold.table(repeating: State.unseen, count: parts.count)
    // A negative entry, the complement of an index, closes that part.
    var stack = Buffer<Int>()
    for start in parts.indices {
      try stack.append(start)
      while let index = stack.popLast() {
        if index < 0 {
          states[~index] = .done
          parts[~index] = completed(parts[~index])
        } else if states[index] == .open {
          throw try refuseCircle(at: index, stack.all, &source)
        } else if states[index] == .unseen {
          let part = parts[index]
          states[index] = .open
          try stack.append(~index)
          try part.forEachLink { (inner) throws(Fault) in try stack.append(inner) }
          if let negated = part.conditions?.pointee.not { try stack.append(negated) }
          try part.forEachConditional { (inner) throws(Fault) in try stack.append(inner) }
        }
      }
    }
  }

  /// Names the last reference on the way that has come back to part `index`.
  @inline(never) private func refuseCircle(at index: Int, _ stack: Table<Int>, _ source: inout RulesSource)
    throws(Fault) -> Fault
  {
    let last =
      stack.last { $0 < 0 && parts[~$0].reference != nil }.map { parts[~$0].node } ?? parts[index].node
    let reference = try source.text("$ref", or: "$dynamicRef", of: last) ?? "#"
    return source.refuse(
      parts[index].node,
      "this schema leads back to itself without end, by the \"$ref\" \(quoting: reference)\(resolver.place(of: last))"
    )
  }

  private func completed(_ given: SchemaObject) -> SchemaObject {
    var part = given
    let stated = part.extensions?.pointee
    (part.from, part.collect, part.paths) = (stated?.from, stated?.collect, stated?.paths)
    part.leadsToNullable = part.isNullable
    func inherit(_ index: Int) {
      part.from = part.from ?? parts[index].from
      part.collect = part.collect ?? parts[index].collect
      part.paths = part.paths ?? parts[index].paths
      if parts[index].leadsToNullable { part.leadsToNullable = true }
    }
    if let target = part.reference, parts[target].isWithheld { part.isWithheld = true }
    if part.allOf.contains(where: { parts[$0].isWithheld }) { part.isWithheld = true }
    given.forEachLink(inherit)
    part.allowsNull = part.isNullable || allowsNull(part)
    return part
  }

  /// Null is one value, so what a schema makes of it is known before any input is.
  private func allowsNull(_ part: SchemaObject) -> Bool {
    let parts = parts.all
    func allows(_ index: Int?) -> Bool { index.map { parts[$0].allowsNull } ?? true }
    guard part.refusal == nil, (part.types ?? .all).contains(.null) else { return false }
    for check in part.checks {
      if case .values(let set) = check.test, !set.pointee.types.contains(.null) { return false }
    }
    if let conditions = part.conditions?.pointee {
      if conditions.not != nil, allows(conditions.not) { return false }
      if !allows(allows(conditions.test) ? conditions.then : conditions.otherwise) { return false }
    }
    return allows(part.reference) && part.allOf.allSatisfy(allows)
      && (part.anyOf.isEmpty || part.anyOf.contains(where: allows))
      && (part.oneOf.isEmpty || part.oneOf.count(where: allows) == 1)
  }
}
