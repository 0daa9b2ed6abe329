/// Gathers the members of an `enum` or `const`, or of several.
struct ValueSetBuilder: ~Copyable {
  private var types: Types = []
  private var strings: TextIndex
  private var others: TextIndex
  private var alikeForms: TextIndex
  private var alikeStrings = Buffer<Bytes?>()

  init(hashKey: HashKey) {
    strings = TextIndex(key: hashKey)
    others = TextIndex(key: hashKey)
    alikeForms = TextIndex(key: hashKey)
  }

  mutating func add(_ node: Int, _ source: inout RulesSource) throws(Fault) {
    let kind = source.tape.kind(node)
    let isInteger = kind == .number ? try source.number(node).isInteger : false
    types.formUnion(isInteger ? .integer : Types(kind))
    guard kind == .string else {
      try others.insert(source.json(node, as: .fingerprint))
      return
    }
    let text = try source.string(node)
    guard try strings.insert(text).isNew else { return }
    let alike = try alikeForms.insert(source.alikeForm(of: text))
    if alike.isNew { try alikeStrings.append(text) } else { alikeStrings[alike.number] = nil }
  }

  /// False, with only some of the members added, if one is the same as an earlier one or alike to it.
  mutating func add(distinct set: ValueSet) throws(Fault) -> Bool {
    types.formUnion(set.types)
    for text in set.others.texts where try !others.insert(text).isNew { return false }
    for text in set.alikeForms.texts where try !alikeForms.insert(text).isNew { return false }
    for text in set.strings.texts { try strings.insert(text) }
    try alikeStrings.append(contentsOf: set.alikeStrings)
    return true
  }

  func finished(in arena: inout Arena) throws(Fault) -> UnsafePointer<ValueSet> {
    let set = ValueSet(
      types: types, strings: try strings.frozen(in: &arena), others: try others.frozen(in: &arena),
      alikeForms: try alikeForms.frozen(in: &arena), alikeStrings: try arena.copy(alikeStrings.all))
    return UnsafePointer(try arena.store(set))
  }
}
