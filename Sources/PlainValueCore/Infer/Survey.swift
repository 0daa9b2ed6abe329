// [{"id":1,"tags":["a"]},{"id":2}]
// places: 0 the top   1 its items   2 "id"   3 "tags"   4 their items
//
// A place is all the values that one schema will describe. Each value is in one place, and places are
// opened breadth first, so the work is linear and what a full budget leaves out is the deepest part.

struct SamplePlace: BitwiseCopyable {
  /// The name that its values stand under, as a phrase.
  var phrase: Bytes
  var depth: Int
  var values = ValueList()
  /// What its values' `types` cannot say, for a list or a slot that `x-collect` makes.
  var madeType: Types = []
  /// Whether the name is its values' own, not that of an array or a map around them.
  var ownsPhrase = false
  var isUnderEpochKey = false
  /// Whether it is a member of something like `zip`, `phones` or `external_ids`.
  var isInIdentifier = false
  var isEntry = false
  /// Whether a style that nobody asked for respells every key of what may be a map.
  var isRespelledWhole = false
  var items: Int?
  /// The place of its objects' members whose keys are data.
  var entries: Int?
  private var propertyBounds = (0, 0)
  /// The value of `x-collect`, as JSON.
  var collection: Bytes?
  /// Whether what is inside its values was left undescribed.
  var isCut = false

  init(phrase: Bytes, depth: Int) { (self.phrase, self.depth) = (phrase, depth) }

  var properties: Range<Int> {
    get { propertyBounds.0..<propertyBounds.1 }
    set { propertyBounds = (newValue.lowerBound, newValue.upperBound) }
  }
}

struct SampleProperty: BitwiseCopyable {
  var name: Bytes
  /// Its key, if that would not be found without `x-from`.
  var source: Bytes?
  var place: Int
  var isRequired = false
  /// Whether it keeps its spelling because another key is alike.
  var hasRival = false
}

/// Finds the structure of a sample.
struct Survey: ~Copyable {
  private static var mostDepth: Int { 32 }
  /// Roughly the most bytes of schema.
  private static var budget: Int { 4 << 20 }

  let rules: UnsafePointer<Rules>
  var places = Buffer<SamplePlace>()
  var properties = Buffer<SampleProperty>()
  /// The `keys` of the rules being written.
  private(set) var keys: KeyStyle
  /// The style of the names that are made up.
  private(set) var style: KeyStyle
  private(set) var mergesAlike: Bool

  var census: Census
  var families: Families
  var lists = Buffer<CollectedList>()
  var names = Names()
  var cleaner = Cleaner()
  var tally = StyleTally()
  private var spent = 0

  init(rules: UnsafePointer<Rules>, hashKey: HashKey) {
    self.rules = rules
    (keys, style, mergesAlike) = (rules.pointee.keys, rules.pointee.keys, rules.pointee.keys != .keep)
    census = Census(hashKey: hashKey)
    families = Families(hashKey: hashKey)
  }

  /// Which keys are names is known only once the maps are, so finding the style takes a round of its own.
  @inline(never) mutating func run(over sample: inout Sample, choosesKeys: Bool) throws(Fault) {
    if keys == .keep {
      mergesAlike = choosesKeys
      try openAll(sample)
      style = tally.commonest
      // Keys that were not looked at might collide.
      if choosesKeys, tally.isMixed, !places.all.contains(where: { $0.isCut }) { keys = style }
      mergesAlike = keys != .keep
    }
    try openAll(sample)
  }

  private mutating func openAll(_ sample: borrowing Sample) throws(Fault) {
    places.removeAll()
    properties.removeAll()
    names.removeAll()
    spent = 0
    try places.append(SamplePlace(phrase: "", depth: 0))
    for record in sample.tape.children(0) { sample.add(record, to: &places[0].values) }
    var index = 0
    while index < places.count {
      if places[index].values.types.overlaps([.array, .object]) {
        places[index].isCut = places[index].depth >= Self.mostDepth || spent > Self.budget
        if !places[index].isCut { try open(index, sample) }
      }
      index += 1
    }
  }

  /// Adds an empty place, and returns its number.
  mutating func addPlace(_ phrase: Bytes, in parent: Int) throws(Fault) -> Int {
    let depth = places[parent].depth + 1
    spent += 100 + 16 * depth + 4 * phrase.count
    try places.append(SamplePlace(phrase: phrase, depth: depth))
    return places.count - 1
  }

  @inline(never) private mutating func open(_ index: Int, _ sample: borrowing Sample) throws(Fault) {
    let place = places[index]
    for array in sample.nodes(of: place.values) where sample.tape.kind(array) == .array {
      for element in sample.tape.children(array) {
        if places[index].items == nil {
          let items = try addPlace(place.phrase, in: index)
          (places[index].items, places[items].isUnderEpochKey) = (items, place.isUnderEpochKey)
          places[items].isInIdentifier = place.isInIdentifier
        }
        sample.add(element, to: &places[places[index].items.unsafelyUnwrapped].values)
      }
    }
    guard place.values.types.contains(.object) else { return }
    guard try census.take(of: place.values, in: sample, mergesAlike: mergesAlike, &names) else {
      for object in sample.nodes(of: place.values) where sample.tape.kind(object) == .object {
        for key in sample.tape.children(object) { try addEntry(key, to: index, sample) }
      }
      return
    }
    try families.find(
      among: census.keys.all, mergesAlike: mergesAlike, doubtsNull: sample.mayHideNonFinite,
      &names)
    census.markData(under: place.ownsPhrase ? place.phrase : "", in: sample)
    try addProperties(to: index)
    try dealMembers(of: index, sample)
  }

  private mutating func addEntry(_ key: Int, to index: Int, _ sample: borrowing Sample) throws(Fault) {
    if places[index].entries == nil {
      let entries = try addPlace(places[index].phrase, in: index)
      (places[index].entries, places[entries].isEntry) = (entries, true)
    }
    let entries = places[index].entries.unsafelyUnwrapped
    sample.add(key + 1, to: &places[entries].values)
    if !rules.pointee.epochKeys.isEmpty {
      try noteEpochKey(cleaner.decode(sample.tape.string(key)), at: entries)
    }
  }

  mutating func noteEpochKey(_ key: Bytes, at index: Int) throws(Fault) {
    if try cleaner.isEpoch(key, rules.pointee.epochKeys) { places[index].isUnderEpochKey = true }
  }

  /// Puts each member's value in its place, and sees which members are always there.
  @inline(never) private mutating func dealMembers(of index: Int, _ sample: borrowing Sample) throws(Fault) {
    for object in sample.nodes(of: places[index].values) where sample.tape.kind(object) == .object {
      for node in sample.tape.children(object) {
        let key = census.keys[Int(sample.links[node])]
        if key.isData {
          try addEntry(node, to: index, sample)
        } else if key.isCollected {
          try collect(node + 1, under: key, of: object, sample)
        } else {
          sample.add(node + 1, to: &places[key.place].values)
        }
      }
    }
    for property in places[index].properties {
      let place = places[properties[property].place]
      properties[property].isRequired = place.collection != nil || place.values.count == census.objectCount
    }
    for list in lists.all { try finish(list) }
  }

  @inline(never) private mutating func addProperties(to index: Int) throws(Fault) {
    let (first, stripsPrefix) = (properties.count, try sharesTypePrefix())
    let hasCodes = census.keys.all.count { KeyLook($0.text) == .code } > 1
    let isIdentifier = !places[index].isEntry && places[index].phrase.holdsIdentifiers
    var (respelled, types) = (0, Types())
    lists.removeAll()
    if families.hasVariants { tally.hasVariants = true }
    for number in census.keys.indices where !census.keys[number].isData {
      let key = census.keys[number]
      let look = KeyLook(key.text)
      let isLiteral = !key.isCollected && (look == .token || (look == .code && hasCodes))
      if !isLiteral { tally.count(key.text) }
      if key.isCollected {
        census.keys[number].place = try place(ofCollected: key, in: index, stripsPrefix: stripsPrefix)
      } else if key.leader != number, !key.hasRivals {
        census.keys[number].place = census.keys[key.leader].place
        tally.hasVariants = true
      } else {
        let phrase = try names.phrase(of: key.text)
        let place = try addPlace(phrase, in: index)
        places[place].ownsPhrase = true
        var property = SampleProperty(name: key.text, place: place, hasRival: key.hasRivals && keys != .keep)
        if !key.hasRivals, !isLiteral {
          try rename(&property, key, to: stripsPrefix ? phrase.afterTypePrefix : nil)
        }
        if property.name != key.text, property.source == nil { respelled += 1 }
        types.formUnion(key.types)
        try properties.append(property)
        census.keys[number].place = place
        spent += 3 * key.text.count
      }
      places[census.keys[number].place].isInIdentifier = isIdentifier
      try noteEpochKey(key.text, at: census.keys[number].place)
    }
    places[index].properties = first..<properties.count
    places[index].isRespelledWhole =
      keys != rules.pointee.keys && places[index].ownsPhrase && respelled == census.keys.count
      && types.isOneType
  }

  /// Gives the property the best name that no other key could be taken for.
  private mutating func rename(_ property: inout SampleProperty, _ key: SampleKey, to phrase: Bytes?)
    throws(Fault)
  {
    if let phrase {
      let name = try names.convert(phrase, to: style)
      if try census.claim(alikeForm: names.alikeForm(of: name)) {
        (property.name, property.source) = (name, key.text)
        return
      }
    }
    let name = try names.convert(key.text, to: keys)
    let form = try names.alikeForm(of: name)
    if form == key.alikeForm {
      property.name = name
    } else if try census.claim(alikeForm: form) {
      (property.name, property.source) = (name, key.text)
    }
  }

  private mutating func sharesTypePrefix() throws(Fault) -> Bool {
    var (prefixed, others) = (0, 0)
    for key in census.keys.all where !key.isData {
      let phrase = try names.phrase(of: key.text)
      // `idMeal` and `dateModified` follow the same habit, but would lose their sense.
      if phrase.afterTypePrefix != nil {
        // `int_rate: 1.5` is interest.
        if phrase.firstWord == "int", key.types.contains(.fraction) { return false }
        prefixed += 1
      } else if !phrase.firstWord.isOne(of: "id date") {
        others += 1
      }
    }
    return prefixed >= 2 && prefixed >= 3 * others
  }
}
