// The member that tells a union's branches apart: the one that `discriminator` names, or a property
// whose listed values differ from branch to branch.
extension ShapeCompiler {
  /// A shape for objects that is no union, and the union's branch that it is, or is inside.
  struct Leaf: BitwiseCopyable {
    var shape: Shape.Reference
    var branch: Int
  }

  /// Looks for a tag. Returns whether one was found that every object branch's result has.
  @_optimize(size) mutating func findTag(of shape: Shape.Reference, _ source: inout RulesSource) throws(Fault)
    -> Bool
  {
    guard let union = shape.union, let part = plans[shape.id].splitPart else { return false }
    var leaves = Buffer<Leaf>()
    var isAlwaysWritten = false
    if try gatherLeaves(of: union.fields, into: &leaves, &source),
      let model = leaves.all.first?.shape.object
    {
      // Constants come first, since they rule branches out wherever they stand.
      for pass in 0..<2 {
        for candidate in model.properties
        where candidate.shape.isListed && candidate.shape.isTag == (pass == 0)
          && union.tag == nil
        {
          if try adopt(tag: candidate.name, of: leaves.all, for: union, &source) { isAlwaysWritten = true }
        }
      }
    }
    if let discriminator = parts[part].discriminator(ofOneOf: union.isOneOf)?.pointee {
      var tag = try tag(discriminator, &source)
      tag.isDiscriminator = true
      for leaf in leaves.all where tag.aliases.isEmpty {
        guard let property = leaf.shape.fields.property(named: tag.name) else { continue }
        tag.aliases = extensions(of: plans[property.pointee.shape.id]).from ?? .empty
      }
      union.fields.tag = tag
    }
    return isAlwaysWritten
  }

  private func tag(_ spelled: Discriminator, _ source: inout RulesSource) throws(Fault) -> Union.Tag {
    Union.Tag(
      spelled: spelled, alikeName: try source.alikeForm(of: spelled.name), matchesAlike: rules.keys != .keep)
  }

  /// False if a branch would take an object whatever its tag.
  private mutating func gatherLeaves(
    of union: Union, into leaves: inout Buffer<Leaf>, _ source: inout RulesSource
  )
    throws(Fault) -> Bool
  {
    var pending = Buffer<Shape.Reference>()
    var allAreObjects = true
    for (index, branch) in union.branches.enumerated() {
      try pending.append(branch)
      var budget = 256
      while let shape = pending.popLast() {
        guard shape.taken.contains(.object) else { continue }
        budget -= 1
        try spend(1, &source)
        if shape.onInvalid != .error || budget < 0 { allAreObjects = false }
        if let inner = shape.union, budget >= 0 {
          try pending.append(contentsOf: inner.branches)
        } else if shape.object != nil {
          try leaves.append(Leaf(shape: shape, branch: index))
        } else {
          allAreObjects = false
        }
      }
    }
    return allAreObjects
  }

  /// Makes the property the union's tag, if it can be. Returns whether it is, and is in every result.
  @_optimize(size) private mutating func adopt(
    tag name: Bytes, of leaves: Table<Leaf>, for union: Ref<Union>,
    _ source: inout RulesSource
  ) throws(Fault) -> Bool {
    var spelled = BranchIndex(hashKey: source.hashKey)
    var alike = BranchIndex(hashKey: source.hashKey)
    var others = BranchIndex(hashKey: source.hashKey)
    var isAlwaysWritten = true
    var namesItsBranch = true
    let alikeName = try source.alikeForm(of: name)
    let hasRivals = leaves.first?.branch != leaves.last?.branch
    for leaf in leaves {
      guard let property = leaf.shape.fields.property(named: name),
        let object = leaf.shape.object?.fields
      else { return false }
      let tag = property.pointee.shape.fields
      guard tag.isListed, tag.isTag || hasRivals,
        let set = tag.valueSets.min(by: { $0.pointee.count < $1.pointee.count })?.pointee
      else { return false }
      try spend(1 + set.count, &source)
      guard try spelled.add(set.strings.texts, for: leaf.branch),
        try others.add(set.others.texts, for: leaf.branch)
      else { return false }
      // Only a string that reaches the check as it stands says that no other branch can pass.
      if try !alike.add(set.alikeForms.texts, for: leaf.branch) || tag.wanted != .string
        || tag.extraction != nil || tag.hasMap
        || tag.dateKind != nil || tag.onNull != .error || !property.pointee.statedNames.isEmpty
        || property.pointee.hasPath
        || object.aliases.first(on: name) != nil || object.alikes.first(on: alikeName)?.pointee.next != nil
      {
        namesItsBranch = false
      }
      if property.pointee.watch < 0 || object.propertyNames != nil { isAlwaysWritten = false }
    }
    for leaf in leaves {
      leaf.shape.fields.property(named: name)?.pointee.isTag = true
      leaf.shape.object?.fields.hasTags = true
    }
    guard namesItsBranch else { return false }
    var tag = try tag(spelled.finished(for: name, in: &source.arena), &source)
    tag.alike = try alike.finished(for: name, in: &source.arena)
    union.fields.tag = tag
    return isAlwaysWritten
  }
}

/// Gathers texts that each name one branch.
struct BranchIndex: ~Copyable {
  private var texts: TextIndex
  private var branches = Buffer<Int>()

  init(hashKey: HashKey) { texts = TextIndex(key: hashKey) }

  /// False if the text names another branch already, which it goes on doing.
  @discardableResult mutating func add(_ text: Bytes, for branch: Int) throws(Fault) -> Bool {
    let (number, isNew) = try texts.insert(text)
    if isNew { try branches.append(branch) }
    return branches[number] == branch
  }

  mutating func add(_ texts: Table<Bytes>, for branch: Int) throws(Fault) -> Bool {
    for text in texts where try !add(text, for: branch) { return false }
    return true
  }

  func finished(for name: Bytes, in arena: inout Arena) throws(Fault) -> Discriminator {
    Discriminator(name: name, values: try texts.frozen(in: &arena), branches: try arena.copy(branches.all))
  }
}

extension Shape {
  fileprivate func property(named name: Bytes) -> UnsafeMutablePointer<Property>? {
    guard let object, let number = object.names.find(name) else { return nil }
    return object.properties.baseAddress.map { $0 + number }
  }
}
