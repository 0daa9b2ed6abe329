// [{"id":1,"tags":["a"]},{"id":2}]
// places: 0 the top   1 its items   2 "id"   3 "tags"   4 their items
//
// A place is all the values that one schema will describe. Each value is in one place, and places are
// opened breadth first, so the work is linear and what a full budget leaves out is the deepest part.

struct SamplePlace: BitwiseCopyable {
  /// The name that its values stand under, as a phrase.
  var phrase: Bytes
  var depth: Int
  var parent = 0
  var values = ValueList()
  /// What its values' `types` cannot say, for a list or a slot that `x-collect` makes.
  var madeType: Types = []
  /// Whether the name is its values' own, not that of an array or a map around them.
  var ownsPhrase = false
  var isUnderEpochKey = false
  /// Whether it is a member of something like `zip`, `phones` or `external_ids`.
  var isInIdentifier = false
  var isEntry = false
  /// Whether a table would hold its values in one column. A map's entries have a column for each key, so
  /// they need one type only once some key has had two.
  var isColumn = true
  /// Whether its objects may be maps, and a style that the survey chose would respell all their keys.
  var isRespelledWhole = false
  var items: Int?
  /// The place of its objects' members whose keys are data.
  var entries: Int?
  private var propertyBounds = (0, 0)
  /// The value of `x-collect`, as JSON.
  var collection: Bytes?
  /// Whether what is inside its values was left undescribed.
  var isCut = false
  /// Whether some of its values need `coerce` to become the container or the date that it describes.
  var coerces = false
  /// The format of its values, if they are dates in parts.
  var dateKind: DateKind?
  /// Set if its values are lists of pairs, which become its entries.
  var pairs: PairNames?
  /// Whether its values are tables whose first row names the members of its items.
  var hasHeaderRow = false
  /// The member that stands for each of its objects.
  var textName: Bytes?
  var comment: Bytes?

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
  /// The way to it, if it lies deeper in the input.
  var path: Bytes?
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

  let rules: Ref<Rules>
  let hashKey: HashKey
  let convertsDates: Bool
  var findsHeaders = true
  var places = Buffer<SamplePlace>()
  var properties = Buffer<SampleProperty>()
  /// The style in which the schema meets keys.
  private(set) var keys: KeyStyle
  /// Whether that style is the survey's own choice.
  private(set) var choseKeys = false
  /// The style of the names that are made up.
  private(set) var style: KeyStyle
  private(set) var mergesAlike: Bool

  var census: Census
  var families: Families
  var lists = Buffer<CollectedList>()
  var names = Names()
  var cleaner = Cleaner()
  var tally = StyleTally()
  private let mayChooseKeys: Bool
  private var spent = 0
  /// The keys of the map that is being opened, and the types that each has had.
  private var entryKeys: TextIndex
  private var entryTypes = Buffer<Types>()

  init(under stated: inout StatedRules, hashKey: HashKey) throws(Fault) {
    let rules = stated.compiled
    let statesKeys = try stated.has("keys")
    let convertsDates = try stated.convertsDates()
    self.rules = rules
    self.hashKey = hashKey
    self.convertsDates = convertsDates
    mayChooseKeys = !statesKeys && !rules.schemaIsForInput
    keys = rules.schemaIsForInput ? .keep : rules.keys
    style = keys
    mergesAlike = keys != .keep
    census = Census(hashKey: hashKey)
    families = Families(hashKey: hashKey)
    entryKeys = TextIndex(key: hashKey)
  }

  /// Which keys are names is known only once the maps are, so finding the style takes a round of its own.
  @inline(never) mutating func run(over sample: borrowing Sample) throws(Fault) {
    if keys == .keep {
      mergesAlike = mayChooseKeys
      try openAll(sample)
      style = tally.commonest
      // If part of the sample was left undescribed, a style might make keys collide there.
      choseKeys = mayChooseKeys && tally.isMixed && !places.all.contains { $0.isCut }
      if choseKeys { keys = style }
      mergesAlike = choseKeys
    }
    try openAll(sample)
  }

  private mutating func openAll(_ sample: borrowing Sample) throws(Fault) {
    places.removeAll()
    properties.removeAll()
    names.removeAll()
    spent = 0
    try places.append(SamplePlace(phrase: "", depth: 0))
    places[0].comment = sample.comment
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
    places.last.parent = parent
    return places.count - 1
  }

  /// The types of the values but for null, and but for strings if all of them stand in for null.
  mutating func provenTypes(of values: ValueList, _ sample: borrowing Sample) throws(Fault) -> Types {
    let types = values.types.subtracting(.null)
    guard types.contains(.string) else { return types }
    for node in sample.nodes(of: values) where sample.tape.kind(node) == .string {
      if try cleaner.text(of: node, in: sample) != nil { return types }
    }
    return types.subtracting(.string)
  }

  /// Takes a phrase for a property that is made up. If another has it, it gets the ending, and then a number.
  mutating func freeName(for phrase: Bytes, elseEndingIn ending: Bytes) throws(Fault) -> Bytes {
    if try census.claim(alikeForm: names.alikeForm(of: phrase)) { return phrase }
    var name = try names.join(phrase, ending)
    while try !census.claim(alikeForm: names.alikeForm(of: name)) {
      var number = Buffer<UInt8>()
      try number.append(ascii("_"))
      try number.append(integer: census.takeSpareNumber())
      name = try names.join(phrase, ending, number.bytes)
    }
    return name
  }

  @inline(never) private mutating func open(_ index: Int, _ sample: borrowing Sample) throws(Fault) {
    entryKeys.removeAll()
    entryTypes.removeAll()
    if try findDateParts(at: index, sample) { return }
    if try findPairs(at: index, sample) { return }
    if findsHeaders, try findHeaderRow(at: index, sample) { return }
    try unwrapBareText(at: index, sample)
    try dealElements(of: index, sample)
    let place = places[index]
    guard place.values.types.contains(.object) else { return }
    if place.comment == nil, hasParallelArrays(place.values, sample) {
      places[index].comment =
        #"parallel arrays, it seems: for rows, set "type": "array" and "x-table": "columns""#
    }
    guard try census.take(of: place.values, in: sample, mergesAlike: mergesAlike, &names) else {
      for object in sample.nodes(of: place.values) where sample.tape.kind(object) == .object {
        for key in sample.tape.children(object) { try addEntry(key: key, value: key + 1, to: index, sample) }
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

  mutating func addEntry(key: Int, value: Int, to index: Int, _ sample: borrowing Sample) throws(Fault) {
    if places[index].entries == nil {
      let entries = try addPlace(places[index].phrase, in: index)
      places[index].entries = entries
      places[entries].isEntry = true
      places[entries].isColumn = false
    }
    let entries = places[index].entries.unsafelyUnwrapped
    sample.add(value, to: &places[entries].values)
    if !places[entries].isColumn {
      let (number, isNew) = try entryKeys.insert(sample.tape.text(key))
      if isNew { try entryTypes.append([]) }
      entryTypes[number].formUnion(sample.type(of: value))
      places[entries].isColumn = !entryTypes[number].isOneType
    }
    if !rules.epochKeys.isEmpty {
      try noteEpochKey(cleaner.decode(sample.tape.string(key)), at: entries)
    }
  }

  mutating func noteEpochKey(_ key: Bytes, at index: Int) throws(Fault) {
    if try cleaner.isEpoch(key, rules.epochKeys) { places[index].isUnderEpochKey = true }
  }

  /// Puts each member's value in its place, and sees which members are always there.
  @_optimize(size) @inline(never) private mutating func dealMembers(of index: Int, _ sample: borrowing Sample)
    throws(Fault)
  {
    for object in sample.nodes(of: places[index].values) where sample.tape.kind(object) == .object {
      for node in sample.tape.children(object) {
        let key = census.keys[Int(sample.links[node])]
        if key.isData {
          try addEntry(key: node, value: node + 1, to: index, sample)
        } else if key.isCollected {
          try collect(node + 1, under: key, of: object, sample)
        } else {
          sample.add(node + 1, to: &places[key.place].values)
        }
      }
    }
    for property in places[index].properties {
      let place = places[properties[property].place]
      // An object that is coerced from `[]` has no members.
      let isAlwaysThere = place.values.count == census.objectCount && !places[index].coerces
      properties[property].isRequired = place.collection != nil || isAlwaysThere
      try hoistAttributes(of: properties[property], to: index, sample)
    }
    places[index].properties = places[index].properties.lowerBound..<properties.count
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
      let isCode = look == .token || (look == .code && hasCodes)
      let isLiteral = isCode && !key.isCollected && keys != .identifier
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
      choseKeys && places[index].ownsPhrase && respelled == census.keys.count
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
    } else if keys == .identifier {
      // `@id` beside `id`: a database needs a name for each.
      property.name = try names.convert(freeName(for: name, elseEndingIn: ""), to: keys)
      property.source = key.text
    }
  }

  private mutating func sharesTypePrefix() throws(Fault) -> Bool {
    var (prefixed, others) = (0, 0)
    for key in census.keys.all where !key.isData {
      let phrase = try names.phrase(of: key.text)
      // Only a prefix such as that of `strMeal` counts. `idMeal` and `dateModified` would lose their sense
      // without theirs.
      if phrase.afterTypePrefix != nil {
        // In `int_rate: 1.5`, `int` is no type but short for interest.
        if phrase.firstWord == "int", key.types.contains(.fraction) { return false }
        prefixed += 1
      } else if !phrase.firstWord.isOne(of: "id date") {
        others += 1
      }
    }
    return prefixed >= 2 && prefixed >= 3 * others
  }
}
