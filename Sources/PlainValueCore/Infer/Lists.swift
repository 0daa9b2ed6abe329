/// A list that numbered keys are gathered into, while its objects are read.
struct CollectedList: BitwiseCopyable {
  /// Its first family, its place, and the place of its slots.
  fileprivate let (family, place, slots): (Int, Int, Int)
  /// The words that all its families start with.
  fileprivate let shared: Bytes
  fileprivate let stripsPrefix: Bool
  /// For each number, the last object that had something in that slot.
  fileprivate let owners: Table<Int>
  fileprivate var slotCount = 0
}

extension Survey {
  /// The place for a numbered key's values. The first key of a list adds the list's property.
  mutating func place(ofCollected key: SampleKey, in parent: Int, stripsPrefix: Bool) throws(Fault) -> Int {
    let family = key.family.unsafelyUnwrapped
    if families.all[family].place == 0 {
      try addList(families.all[family].list.unsafelyUnwrapped, to: parent, stripsPrefix: stripsPrefix)
    }
    return families.all[family].place
  }

  private mutating func phrase(of family: Family, stripsPrefix: Bool) throws(Fault) -> Bytes {
    let head = (stripsPrefix ? family.headPhrase.afterTypePrefix : nil) ?? family.headPhrase
    return try names.join(phrase: head, and: family.tailPhrase)
  }

  @inline(never) private mutating func addList(_ first: Int, to parent: Int, stripsPrefix: Bool) throws(Fault)
  {
    let members = families.all.all
    let leading = try phrase(of: members[first], stripsPrefix: stripsPrefix)
    var shared = leading
    var size = 0
    for family in members where family.list == first {
      let phrase = try phrase(of: family, stripsPrefix: stripsPrefix)
      while !shared.isEmpty, phrase != shared,
        !(phrase.hasPrefix(shared) && phrase[shared.count] == ascii("_"))
      {
        shared = shared.beforeLastWord
      }
      size = max(size, family.numbers.count)
    }
    let name = try freeName(for: names.plural(of: shared.isEmpty ? leading : shared), elseEndingIn: "_list")

    let list = try addPlace(name, in: parent)
    let slots = try addPlace(leading, in: list)
    (places[list].madeType, places[list].items) = (.array, slots)
    try properties.append(SampleProperty(name: names.convert(name, to: style), place: list))
    if members.count(where: { $0.list == first }) == 1 {
      members[first].place = slots
    } else {
      places[slots].madeType = .object
      for index in members.indices where members[index].list == first {
        members[index].place = try addPlace(phrase(of: members[index], stripsPrefix: false), in: slots)
      }
    }
    places[list].collection = ""
    try lists.append(
      CollectedList(
        family: first, place: list, slots: slots, shared: shared, stripsPrefix: stripsPrefix,
        owners: names.table(repeating: -1, count: size)))
  }

  /// Takes a numbered key's value, unless it is blank.
  mutating func collect(_ value: Int, under key: SampleKey, of object: Int, _ sample: borrowing Sample)
    throws(Fault)
  {
    if sample.tape.kind(value) == .null { return }
    if sample.tape.kind(value) == .string, try cleaner.decode(sample.tape.string(value)).trimmed.isEmpty {
      return
    }
    sample.add(value, to: &places[key.place].values)
    let first = families.all[key.family.unsafelyUnwrapped].list
    for index in lists.indices where lists[index].family == first && lists[index].owners[key.number] != object
    {
      lists[index].owners[key.number] = object
      lists[index].slotCount += 1
    }
  }

  /// Names the members of the slots, and writes `x-collect`.
  @inline(never) mutating func finish(_ list: CollectedList) throws(Fault) {
    var json = Buffer<UInt8>()
    var slots = list.slots
    let (head, isJoined) = (families.all[list.family].headPhrase, !places[slots].madeType.isEmpty)
    // A later document may have gaps, and then a slot's position no longer tells its number.
    let keepsNumbers = isJoined || head.namesPosition || !head.namesInterchangeable
    if !keepsNumbers {
      try json.append(quoting: pattern(of: families.all[list.family]))
    } else {
      if !isJoined {
        slots = try addPlace("", in: list.place)
        (places[slots].madeType, places[list.place].items) = (.object, slots)
      }
      let first = properties.count
      try json.append(ascii("{"))
      for family in families.all.all where family.list == list.family {
        let phrase = try phrase(of: family, stripsPrefix: list.stripsPrefix)
        let own = list.shared.isEmpty ? phrase : phrase.from(min(list.shared.count + 1, phrase.count))
        try addField(
          own.isEmpty ? "value" : own, pattern(of: family), at: family.place, after: first, to: &json)
        properties.last.isRequired = places[family.place].values.count == list.slotCount
      }
      let place = try addPlace("", in: slots)
      places[place].madeType = .integer
      try addField("number", "{n}", at: place, after: first, to: &json)
      properties.last.isRequired = true
      try json.closeContainer(ascii("}"))
      places[slots].properties = first..<properties.count
    }
    places[list.place].collection = try names.keep(json.bytes)
  }

  private mutating func pattern(of family: Family) throws(Fault) -> Bytes {
    try names.join(family.head, "{n}", family.tail)
  }

  private mutating func addField(
    _ phrase: Bytes, _ pattern: Bytes, at place: Int, after first: Int, to json: inout Buffer<UInt8>
  ) throws(Fault) {
    var (name, count) = (try names.convert(phrase, to: style), 1)
    while properties.slice(from: first).contains(where: { $0.name == name }) {
      var digits = Buffer<UInt8>()
      count += 1
      try digits.append(integer: count)
      name = try names.convert(names.join(phrase, digits.bytes), to: style)
    }
    try properties.append(SampleProperty(name: name, place: place))
    try json.append(quoting: name)
    try json.append(ascii(":"))
    try json.append(quoting: pattern)
    try json.append(ascii(","))
  }
}
