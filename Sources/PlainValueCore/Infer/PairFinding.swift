// [{"Key": "env", "Value": "prod"}, {"Key": "team", "Value": "data"}]  ─▶  {"env": "prod", "team": "data"}

/// The names of the two members of a pair.
struct PairNames: BitwiseCopyable {
  let key: Bytes
  let value: Bytes

  /// The nodes of the pair's key and value. Nil if the node is not such a pair.
  fileprivate func parts(of node: Int, in sample: borrowing Sample) -> (key: Int, value: Int)? {
    guard sample.tape.kind(node) == .object, sample.tape.children(node).count == 2,
      let key = sample.member(key, of: node), sample.tape.kind(key) == .string,
      let value = sample.member(value, of: node)
    else { return nil }
    return (key, value)
  }
}

extension Survey {
  /// A list with more keys than this is a table of rows.
  private static var mostPairKeys: Int { 200 }

  /// If every list at the place is one of pairs, makes the place a map of them.
  @inline(never) mutating func findPairs(at index: Int, _ sample: borrowing Sample) throws(Fault) -> Bool {
    let values = places[index].values
    guard places[index].depth > 0, try provenTypes(of: values, sample) == .array,
      let filled = sample.nodes(of: values).first(where: { sample.isFilledArray($0) }),
      let pair = try pairNames(like: filled + 1, sample), try keysStayApart(in: values, pair, sample)
    else { return false }
    places[index].pairs = pair
    for list in sample.nodes(of: values) where sample.tape.kind(list) == .array {
      for element in sample.tape.children(list) {
        if let (key, value) = pair.parts(of: element, in: sample) {
          try addEntry(key: key, value: value, to: index, sample)
        }
      }
    }
    return true
  }

  /// `Key` and `Value`, `name` and `value`, `TagKey` and `TagValue`, `k` and `v`; in either order.
  private mutating func pairNames(like node: Int, _ sample: borrowing Sample) throws(Fault) -> PairNames? {
    guard sample.tape.kind(node) == .object, sample.tape.children(node).count == 2 else { return nil }
    var key: (name: Bytes, qualifier: Bytes)?
    var value: (name: Bytes, qualifier: Bytes)?
    for member in sample.tape.children(node) {
      let name = sample.tape.string(member).content
      guard !name.contains(.backslash) else { return nil }
      let phrase = try names.phrase(of: name)
      if phrase.lastWord.isOne(of: "key name k") { key = (name, phrase.beforeLastWord) }
      if phrase.lastWord.isOne(of: "value val v") { value = (name, phrase.beforeLastWord) }
    }
    guard let key, let value, key.qualifier == value.qualifier else { return nil }
    return PairNames(key: key.name, value: value.name)
  }

  /// Whether all elements are pairs, and no list repeats a key. Databases refuse columns with no name, or
  /// with names that differ only in case, so those stay in lists too.
  private mutating func keysStayApart(in values: ValueList, _ pair: PairNames, _ sample: borrowing Sample)
    throws(Fault) -> Bool
  {
    var spellings = TextIndex(key: hashKey)
    var forms = TextIndex(key: hashKey)
    var lastLists = Buffer<Int>()
    for list in sample.nodes(of: values) where sample.tape.kind(list) == .array {
      for element in sample.tape.children(list) {
        guard let key = pair.parts(of: element, in: sample)?.key else { return false }
        let text = sample.tape.string(key).content
        let (number, isNew) = try spellings.insert(text)
        if isNew {
          guard !text.isEmpty, number < Self.mostPairKeys, try forms.insert(names.alikeForm(of: text)).isNew
          else { return false }
          try lastLists.append(-1)
        }
        guard lastLists[number] != list else { return false }
        lastLists[number] = list
      }
    }
    return true
  }
}
