// Gives each union its `Choice`.
extension ShapeCompiler {
  /// What a shape may do to a value, or to one inside it.
  private struct Effects: OptionSet, BitwiseCopyable {
    let rawValue: UInt8
    static var respellsNumbers: Self { Self(rawValue: 1) }
    static var changes: Self { Self(rawValue: 2) }
    static var recovers: Self { Self(rawValue: 4) }
  }

  /// `ordered` has each union after its branches.
  @_optimize(size) func findChoices(among ordered: Table<Shape.Reference>, _ source: inout RulesSource)
    throws(Fault)
  {
    guard ordered.contains(where: { $0.union != nil }) else { return }
    let effects = try findEffects(&source)
    var leaves = Buffer<Choice.Leaf>()
    for shape in ordered {
      guard let union = shape.union, !shape.reshapes, union.tag?.isDiscriminator != true else { continue }
      var isExclusive = !union.rivals.isEmpty
      leaves.removeAll()
      for branch in union.branches where leaves.count <= Choice.Mask.bitWidth {
        let condition = branch.conditions.isEmpty ? nil : branch
        guard let inner = branch.union?.choice, branch.onInvalid == .error, branch.onNull == .error,
          condition == nil || inner.leaves.allSatisfy({ $0.condition == nil })
        else {
          try leaves.append(Choice.Leaf(shape: branch, contested: branch.taken))
          continue
        }
        isExclusive = isExclusive || inner.isExclusive
        for leaf in inner.leaves {
          try leaves.append(
            Choice.Leaf(
              shape: leaf.shape, condition: leaf.condition ?? condition, contested: leaf.shape.taken))
        }
      }
      guard leaves.count <= Choice.Mask.bitWidth else { continue }
      let own = effects[shape.id]
      if !own.contains(.recovers) { outrankCoercions(among: leaves.all) }
      let choice = Choice(
        leaves: try source.arena.copy(leaves.all), isExclusive: isExclusive,
        changesNothing: own.isDisjoint(with: [.changes, .recovers]),
        respellsNumbers: own.contains(.respellsNumbers))
      union.fields.choice = Ref(try source.arena.store(choice))
      guard shape.conditions.isEmpty else { continue }
      for kind in Kind.false.rawValue...Kind.string.rawValue {
        let types = Types(Kind(rawValue: kind).unsafelyUnwrapped)
        shape.fields.copied.formUnion(choice.soleLeaf(for: types)?.copied.intersection(types) ?? [])
      }
    }
  }

  /// A leaf that keeps a value's type beats one that only `coerce` lets take it, unless that finds members by name.
  private func outrankCoercions(among leaves: Table<Choice.Leaf>) {
    let mayFindMembers = leaves.contains {
      $0.shape.union != nil || $0.shape.object?.properties.isEmpty == false
    }
    var outranked = leaves.reduce(Types()) { $0.union($1.shape.wanted) }.subtracting(.null)
    if mayFindMembers { outranked.subtract([.string, .array]) }
    for index in leaves.indices {
      let shape = leaves[index].shape
      guard shape.union == nil, !shape.takesJSONText else { continue }
      let kept = shape.fields.admitted(withCoercion: false)
      leaves[index].contested.subtract(outranked.subtracting(kept))
    }
  }

  /// By shape. A shape is built before those inside it, so a round from the last to the first settles all but cycles.
  @_optimize(size) private func findEffects(_ source: inout RulesSource) throws(Fault) -> Table<Effects> {
    let effects = try source.scaffold.table(repeating: Effects(), count: shapes.count)
    for shape in shapes.all { effects[shape.id] = ownEffects(of: shape) }
    for _ in 0..<32 {
      var isSettled = true
      for shape in shapes.all.reversed() {
        var all = effects[shape.id]
        func add(_ inner: Table<Shape.Reference>?) {
          for each in inner ?? .empty { all.formUnion(effects[each.id]) }
        }
        add(shape.union?.branches)
        add(shape.prefixItems)
        add(shape.object?.others)
        if let items = shape.items { all.formUnion(effects[items.id]) }
        for property in shape.object?.properties ?? .empty { all.formUnion(effects[property.shape.id]) }
        if all != effects[shape.id] { (effects[shape.id], isSettled) = (all, false) }
      }
      if isSettled { return effects }
    }
    effects.update(repeating: [.respellsNumbers, .changes, .recovers])
    return effects
  }

  /// A step that is not named here counts as a change.
  private func ownEffects(of shape: Shape.Reference) -> Effects {
    var effects: Effects = shape.onInvalid != .error || shape.isLossy ? .recovers : []
    if shape.coerces { effects.insert(.changes) }
    for step in shape.steps {
      switch step.operation {
      case .checkType, .check, .judge: break
      case .wholeNumber: effects.insert(.respellsNumbers)
      default: effects.insert(.changes)
      }
    }
    guard let object = shape.object else { return effects }
    let keepsKeys = object.keys == .keep && object.aliases.lists.isEmpty && object.alikes.lists.isEmpty
    if !keepsKeys || shape.unknown != .keep || !object.collectors.isEmpty || !object.sourced.isEmpty
      || object.properties.contains(where: { $0.fallback != nil })
    {
      effects.insert(.changes)
    }
    return effects
  }
}
