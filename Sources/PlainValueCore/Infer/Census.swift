/// One spelling of a key, over all the objects at a place.
struct SampleKey: BitwiseCopyable {
  let text: Bytes
  let alikeForm: Bytes
  /// Its first value.
  let example: Int
  /// The number of the first key that is alike to it, which may be its own.
  let leader: Int
  var types: Types = []
  var count = 0
  /// Whether another spelling is alike to it.
  var hasVariants = false
  /// Whether the keys that are alike to it must stay separate properties, as when one object has two of them.
  var hasRivals = false
  fileprivate var lastObject = -1

  /// Its family of numbered keys and its number there.
  var family: Int?
  var number = 0
  var isCollected = false
  var isData = false
  /// The number of the place that holds its values.
  var place = 0
}

/// The keys of the objects at one place, in the order in which they first come.
struct Census: ~Copyable {
  private static var mostKeys: Int { 20_000 }
  private static var longestKey: Int { 200 }

  private(set) var keys = Buffer<SampleKey>()
  private(set) var objectCount = 0
  private var spellings: TextIndex
  /// The alike forms of the keys, then of the names that were given out.
  private var forms: TextIndex
  private var leaders = Buffer<Int>()
  private var scratch = Buffer<UInt8>()
  private var lastSpareNumber = 1

  init(hashKey: HashKey) {
    spellings = TextIndex(key: hashKey)
    forms = TextIndex(key: hashKey)
  }

  /// False if the keys can only be data: `keepKeys` says so, or they are too many or too long for names.
  @inline(never) mutating func take(
    of values: ValueList, in sample: borrowing Sample, mergesAlike: Bool, _ names: inout Names
  ) throws(Fault) -> Bool {
    keys.removeAll()
    spellings.removeAll()
    forms.removeAll()
    leaders.removeAll()
    objectCount = 0
    lastSpareNumber = 1
    for object in sample.nodes(of: values) where sample.tape.kind(object) == .object {
      if sample.keepsKeys(of: object) { return false }
      objectCount += 1
      for key in sample.tape.children(object) {
        let token = sample.tape.string(key)
        let (number, isNew) = try spellings.insert(token.bytes)
        if isNew {
          guard number < Self.mostKeys, token.content.count <= Self.longestKey else { return false }
          try add(token, example: key + 1, &names)
        }
        sample.links[key] = UInt32(truncatingIfNeeded: number)
        keys[number].count += 1
        keys[number].types.formUnion(sample.type(of: key + 1))
        let leader = keys[number].leader
        if keys[leader].lastObject == object || (leader != number && !mergesAlike) {
          keys[leader].hasRivals = true
        }
        keys[leader].lastObject = object
      }
    }
    for index in keys.indices {
      let leader = keys[keys[index].leader]
      (keys[index].hasVariants, keys[index].hasRivals) = (leader.hasVariants, leader.hasRivals)
    }
    return true
  }

  private mutating func add(_ token: StringToken, example: Int, _ names: inout Names) throws(Fault) {
    let text = token.traits.isEmpty ? token.content : try names.keep(token.decoded(in: &scratch))
    let form = try names.alikeForm(of: text)
    let (number, isNew) = try forms.insert(form)
    if isNew { try leaders.append(keys.count) } else { keys[leaders[number]].hasVariants = true }
    try keys.append(SampleKey(text: text, alikeForm: form, example: example, leader: leaders[number]))
  }

  /// Takes a name for a property, unless a key or an earlier name is alike to it.
  mutating func claim(alikeForm form: Bytes) throws(Fault) -> Bool { try forms.insert(form).isNew }

  /// A number to append to a name that is taken. None is given twice, so many clashes take linear time.
  mutating func takeSpareNumber() -> Int {
    lastSpareNumber += 1
    return lastSpareNumber
  }
}
