internal import Foundation
internal import PlainValueCore

/// Finds the member that a coding key means.
final class KeyMatcher {
  /// Members are given by their keys' nodes.
  enum Match: Equatable {
    case none
    case one(Int)
    case rivals(Int, Int)
  }

  /// What a member's key is taken to be.
  enum Spelling {
    case asWritten
    case converted(PlainValueCore.KeyStyle)
    /// Gives an object's keys as they were before the engine converted them, if it can.
    case restored((_ object: Int) -> [String]?)
  }

  private struct Member {
    var name = KeyNames.Name()
    /// Whether a key has taken it that is only alike to its name.
    var isBorrowed = false
    /// Whether it serves only the key of its own name.
    var isReserved = false
  }

  /// The members of an object that is too wide to search, or has keys beyond ASCII.
  private struct Index {
    var byForm: [Int32: [Int]] = [:]
    /// The member with each name; of a repeated one, the last.
    var byName: [Int32: Int] = [:]
    /// For a name that is equal to another as a Swift string, the member with the other.
    var twins: [Int32: Int] = [:]
    /// For a name that several different keys are converted to, their members.
    var collisions: [Int32: [Int]] = [:]
  }

  private static var mostSearched: Int { 48 }

  private let document: Document
  private let spelling: Spelling
  private let collisions: Rules.Conflict
  /// Whether a key matches only its own spelling.
  let isExact: Bool
  private let notes: NoteTaker?
  /// By node: a key. At an object's own node, the name's `number` is 0 until it is prepared, then 1, or 2 if
  /// it has an index.
  private let members: UnsafeMutablePointer<Member>
  let names = KeyNames.borrow()
  private var indexes: [Int: Index] = [:]
  /// By the number of a key as it is written, the name that it is converted to.
  private var converted: [KeyNames.Name?] = []
  private var restored: [Int: String] = [:]

  init(_ document: Document, spelling: Spelling, plan: DecodingPlan, notes: NoteTaker?) {
    self.document = document
    self.spelling = spelling
    collisions = plan.collisions
    isExact = plan.matchesExactly
    self.notes = notes
    members = .allocate(capacity: document.nodeCount)
    members.initialize(repeating: Member(), count: document.nodeCount)
  }

  deinit {
    members.deallocate()
    names.giveBack()
  }

  /// Must come before any other call about this object.
  func prepare(_ object: Int) {
    guard members[object].name.number == 0 else { return }
    var count = 0
    var isASCII = true
    document.forEachKey(of: object) { key in
      members[key].name = names.name(of: document.content(key))
      isASCII = isASCII && members[key].name.isASCII
      count &+= 1
    }
    if case .asWritten = spelling {} else { respell(object) }
    members[object].name.number = isASCII && count <= Self.mostSearched ? 1 : 2
    if members[object].name.number == 2 { indexes[object] = index(object) }
  }

  @inline(never) private func respell(_ object: Int) {
    var given: ArraySlice<String> = []
    if case .restored(let keys) = spelling { given = ArraySlice(keys(object) ?? []) }
    document.forEachKey(of: object) { key in
      if let text = given.popFirst() {
        restored[key] = text
        members[key].name = text.withBytes(names.name(of:))
      } else if case .converted = spelling {
        let number = Int(members[key].name.number)
        converted += repeatElement(nil, count: max(number + 1 - converted.count, 0))
        let name = converted[number] ?? text(of: key).withBytes(names.name(of:))
        converted[number] = name
        members[key].name = name
      }
    }
  }

  @inline(__always) func name(of member: Int) -> KeyNames.Name { members[member].name }

  func text(of member: Int) -> String {
    switch spelling {
    case .asWritten: document.string(member)
    case .converted(let style): document.string(member).converted(to: style)
    case .restored: restored[member] ?? document.string(member)
    }
  }

  /// The member with the key's own name; of a repeated one, the last. Else the member that is alike,
  /// unless that is the own name of another key of this type.
  @inline(__always) func match<Key: CodingKey>(_ key: Key, in object: Int) -> Match {
    match(key.stringValue, of: Key.self, in: object)
  }

  func match(_ text: String, of type: (any CodingKey.Type)?, in object: Int) -> Match {
    match(text.withBytes { names.name(of: $0) }, text, of: type, in: object, takesAlike: true)
  }

  /// With no `type`, the name is one step of a path, which reads whatever else a member serves.
  @inline(__always) func match(
    _ name: KeyNames.Name, _ text: String, of type: (any CodingKey.Type)?, in object: Int, takesAlike: Bool
  ) -> Match {
    func byIndex() -> Match { matchByIndex(name, text, of: type, in: object, takesAlike: takesAlike) }
    if _slowPath(members[object].name.number == 2) { return byIndex() }
    var (own, ownCount, alike, alikeCount) = (0, 0, 0, 0)
    document.forEachKey(of: object) { key in
      guard members[key].name.form == name.form else { return }
      if members[key].name.number == name.number {
        own = key
        ownCount &+= 1
      } else {
        alike = key
        alikeCount &+= 1
      }
    }
    if ownCount == 1 { return .one(own) }
    if ownCount == 0, alikeCount == 0 || isExact || !takesAlike { return .none }
    guard ownCount == 0, alikeCount == 1, members[alike].name.likeness == name.likeness else {
      return byIndex()
    }
    guard canBorrow(alike, for: type) else { return .none }
    members[alike].isBorrowed = true
    return .one(alike)
  }

  @inline(never) private func matchByIndex(
    _ name: KeyNames.Name, _ text: String, of type: (any CodingKey.Type)?, in object: Int, takesAlike: Bool
  ) -> Match {
    let index = indexes[object] ?? index(object)
    guard let own = index.byName[name.number] else {
      guard takesAlike, !isExact else { return .none }
      var alike = (index.byForm[name.form] ?? []).filter { canBorrow($0, for: type) }
      if alike.count > 1 || alike.contains(where: { members[$0].name.likeness != name.likeness }) {
        // The member that `JSONDecoder` would take comes first.
        let converted = alike.filter { self.text(of: $0).convertedFromSnakeCase == text }
        alike = converted.isEmpty ? alike.filter { members[$0].name.likeness == name.likeness } : converted
      }
      for member in alike { members[member].isBorrowed = true }
      return choose(among: alike.flatMap { index.collisions[members[$0].name.number] ?? [$0] }.sorted())
    }
    if let twin = index.twins[name.number] { return .rivals(own, twin) }
    return index.collisions[name.number].map(choose(among:)) ?? .one(own)
  }

  /// Each member's key, if the type has it: by its own name, or else by one that is alike.
  func allKeys<Key: CodingKey>(of object: Int) -> [Key] {
    var keys: [Key] = []
    var seen = Set<Int32>()
    document.forEachKey(of: object) { member in
      let text = text(of: member)
      for key in Key(stringValue: text).map({ [$0] }) ?? self.keys(alikeTo: member, in: object)
      where seen.insert(key.stringValue.withBytes(names.name(of:)).number).inserted {
        keys.append(key)
      }
    }
    return keys
  }

  /// Keeps each member whose name is a key of one of `types` from alike keys. True if one had taken it.
  func reserveOwnNames(of types: [any CodingKey.Type], in object: Int) -> Bool {
    var wasBorrowed = false
    document.forEachKey(of: object) { key in
      guard members[key].isBorrowed, !members[key].isReserved,
        types.contains(where: { isOwn(key, of: $0) })
      else { return }
      members[key].isReserved = true
      wasBorrowed = true
    }
    return wasBorrowed
  }

  func isLent(_ member: Int) -> Bool { members[member].isBorrowed && !members[member].isReserved }

  @inline(__always) func setReserved(_ isReserved: Bool, member: Int) {
    members[member].isReserved = isReserved
  }

  /// Whether the member has the very name of one of these keys.
  @inline(__always) func isOwn(_ member: Int, of type: any CodingKey.Type) -> Bool {
    names.isOwn(members[member].name, of: type, text: text(of: member))
  }

  private func keys<Key: CodingKey>(alikeTo member: Int, in object: Int) -> [Key] {
    guard !isExact else { return [] }
    let text = text(of: member)
    let guesses = names.names(of: Key.self, alikeTo: members[member].name, text: text)
    return (guesses + [text.convertedFromSnakeCase]).compactMap(Key.init(stringValue:)).filter {
      match($0, in: object) != .none
    }
  }

  /// As `choose`, but of a key that is repeated only the last counts.
  func choose(amongSpellings candidates: [Int]) -> Match {
    let last = Dictionary(candidates.map { (CodePoints(document.string($0)), $0) }) { $1 }
    return choose(among: last.values.sorted())
  }

  /// Members agree if their values are the same. Else the rule `collisions` decides.
  private func choose(among candidates: [Int]) -> Match {
    guard let first = candidates.first, let last = candidates.last else { return .none }
    guard first != last else { return .one(first) }
    let winner = collisions == .last ? last : first
    let value = document.value(at: winner + 1)
    let losers = candidates.filter { $0 != winner && document.value(at: $0 + 1) != value }
    if collisions == .error, let loser = losers.first { return .rivals(winner, loser) }
    for loser in losers { notes?.add(.duplicate, loser + 1, .collision) }
    return .one(winner)
  }

  @inline(__always) private func canBorrow(_ member: Int, for type: (any CodingKey.Type)?) -> Bool {
    guard let type else { return true }
    return !members[member].isReserved && !isOwn(member, of: type)
  }

  private func index(_ object: Int) -> Index {
    var index = Index()
    var byString: [String: Int] = [:]
    var lastAsWritten: [CodePoints: Int] = [:]
    document.forEachKey(of: object) { key in
      index.byName[members[key].name.number] = key
      if case .converted = spelling { lastAsWritten[CodePoints(document.string(key))] = key }
    }
    if lastAsWritten.count > index.byName.count {
      index.collisions = Dictionary(grouping: lastAsWritten.values.sorted()) { members[$0].name.number }
    }
    document.forEachKey(of: object) { key in
      let name = members[key].name
      guard index.byName[name.number] == key else { return }
      index.byForm[name.form, default: []].append(key)
      guard let twin = byString.updateValue(key, forKey: text(of: key)) else { return }
      index.twins[name.number] = twin
      index.twins[members[twin].name.number] = key
    }
    return index
  }
}

extension String {
  /// What `JSONDecoder`'s `.convertFromSnakeCase` makes of this key.
  fileprivate var convertedFromSnakeCase: String {
    let words = split(separator: "_")
    guard words.count > 1 else { return self }
    let (lead, trail) = (self[..<words[0].startIndex], self[words[words.count - 1].endIndex...])
    return String(lead) + words[0].lowercased() + words.dropFirst().map(\.capitalized).joined()
      + String(trail)
  }
}
