// item1_name item2_name item1_price item2_price phone_1 phone_2
// families: item{n}_name  item{n}_price  phone_{n}
// lists:    └──────── items ──────────┘  └ phones ┘

/// The keys that differ only in their one number.
struct Family: BitwiseCopyable {
  /// What stands before and after the number, as first spelled.
  let (head, tail): (Bytes, Bytes)
  fileprivate(set) var headPhrase: Bytes = ""
  fileprivate(set) var tailPhrase: Bytes = ""
  /// Which numbers it has; empty if its keys cannot be collected.
  fileprivate(set) var numbers = Table<Bool>.empty
  fileprivate var count = 0
  fileprivate var largest = 0
  fileprivate var isSound = true
  /// The first family of the list that it is in.
  fileprivate(set) var list: Int?
  /// The number of the place that holds its values.
  var place = 0

  /// Whether its numbers count things, rather than tell a size or a version.
  fileprivate var isSeries: Bool {
    guard numbers.count > 1, largest <= 4 * count, numbers[1], numbers[0] || (largest > 1 && numbers[2])
    else { return false }
    // `x1` and `x2` are corners, `q1` to `q4` quarters, `h1` to `h6` headings.
    return !headPhrase.namesStandard && (headPhrase.count > 1 || count > 6)
  }

  fileprivate func sharesNumbers(with other: Family) -> Bool {
    guard largest == other.largest else { return false }
    let shared = numbers.indices.count { numbers[$0] && other.numbers[$0] }
    return shared * 4 >= (count + other.count - shared) * 3
  }
}

/// Finds the numbered keys of a census.
struct Families: ~Copyable {
  private static var most: Int { 200 }

  private(set) var all = Buffer<Family>()
  /// Whether a list's keys are spelled in ways that only a `keys` rule brings together.
  private(set) var hasVariants = false
  private var patterns: TextIndex

  init(hashKey: HashKey) { patterns = TextIndex(key: hashKey) }

  /// Sets `family`, `number` and `isCollected` on the keys. With `doubtsNull`, a null may be a `NaN`,
  /// which `x-collect` does not take for a blank.
  @inline(never) @_optimize(size) mutating func find(
    among keys: Table<SampleKey>, mergesAlike: Bool, doubtsNull: Bool, _ names: inout Names
  ) throws(Fault) {
    all.removeAll()
    patterns.removeAll()
    hasVariants = false
    for index in keys.indices {
      try enrol(&keys[index], doubtsNull: doubtsNull, &names)
      if let family = keys[index].family, keys[index].leader == index { all[family].count += 1 }
    }
    guard all.count <= Self.most else { return all.removeAll() }
    for index in all.indices where all[index].isSound && all[index].largest <= max(4 * all[index].count, 100)
    {
      all[index].headPhrase = try names.phrase(of: all[index].head)
      all[index].tailPhrase = try names.phrase(of: all[index].tail)
      if all[index].headPhrase.isEmpty { continue }
      all[index].numbers = try names.table(repeating: false, count: all[index].largest + 1)
    }
    for (index, key) in keys.enumerated() {
      guard let family = key.family, !all[family].numbers.isEmpty else { continue }
      // `tag1` and `tag01` would want one slot.
      if (key.leader == index && all[family].numbers[key.number]) || (!mergesAlike && !isSpelledAsFirst(key))
      {
        all[family].numbers = .empty
      } else {
        all[family].numbers[key.number] = true
      }
    }
    joinIntoLists()
    for index in keys.indices {
      guard let family = keys[index].family, all[family].list != nil else { continue }
      keys[index].isCollected = true
      if !isSpelledAsFirst(keys[index]) { hasVariants = true }
    }
  }

  private func isSpelledAsFirst(_ key: SampleKey) -> Bool {
    guard let family = key.family, let parts = Self.split(key.text) else { return false }
    return parts.head == all[family].head && parts.tail == all[family].tail
  }

  private mutating func enrol(_ key: inout SampleKey, doubtsNull: Bool, _ names: inout Names) throws(Fault) {
    guard let (head, digits, tail) = Self.split(key.text), let form = Self.split(key.alikeForm) else {
      return
    }
    let (index, isNew) = try patterns.insert(names.join(form.head, "0", form.tail))
    if isNew { try all.append(Family(head: head, tail: tail)) }
    // A letter or two right after the number are a unit or an ordinal: `rain1h`, `top2nd`.
    let hasUnit = tail.count <= 2 && tail.first?.isLowercase == true
    if key.hasRivals || hasUnit || digits.count > 6 || key.text.contains(ascii("{"))
      || (doubtsNull && key.types.contains(.null))
    {
      all[index].isSound = false
      return
    }
    (key.family, key.number) = (index, digits.reduce(0) { $0 * 10 + Int($1 & 15) })
    all[index].largest = max(all[index].largest, key.number)
  }

  /// Nil unless the key has just one run of digits.
  private static func split(_ key: Bytes) -> (head: Bytes, digits: Bytes, tail: Bytes)? {
    guard let start = (0..<key.count).first(where: { key[$0].isDigit }) else { return nil }
    let end = key.endOfDigits(from: start)
    return key.from(end).contains { $0.isDigit }
      ? nil : (key.upTo(start), key.slice(start, end), key.from(end))
  }

  /// Families with one head belong together, whatever their numbers; the others, if they share them.
  @_optimize(size) private mutating func joinIntoLists() {
    let all = all.all
    func join(where belongs: (Family) -> Bool, atLeast least: Int) {
      func joins(_ index: Int) -> Bool {
        all[index].list == nil && !all[index].numbers.isEmpty && belongs(all[index])
      }
      guard all.indices.count(where: joins) >= least else { return }
      let first = all.indices.first(where: joins)
      for index in all.indices where joins(index) { all[index].list = first }
    }
    for family in all where family.list == nil && family.isSeries {
      join(where: { $0.headPhrase == family.headPhrase }, atLeast: 2)
    }
    for index in all.indices where all[index].list == nil && all[index].isSeries {
      let family = all[index]
      func matches(_ other: Family) -> Bool { other.isSeries && other.sharesNumbers(with: family) }
      // `address1` and `address2` are the lines of one address, unless each has its own city or name.
      let hasAddresses = all.contains { $0.headPhrase.namesAddressee && matches($0) }
      func standsAlone(_ one: Family) -> Bool { one.headPhrase.namesLine && !hasAddresses }
      if standsAlone(family) {
        all[index].list = index
      } else {
        join(where: { matches($0) && !standsAlone($0) }, atLeast: 1)
      }
    }
  }
}
