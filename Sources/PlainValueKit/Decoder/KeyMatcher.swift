internal import PlainValueCore

/// Finds the member that a coding key means.
final class KeyMatcher {
  /// Members are given by their keys' nodes.
  enum Match: Equatable {
    case none
    case one(Int)
    case rivals(Int, Int)
  }

  /// The members of an object that is too wide to search, or has keys beyond ASCII.
  private struct Index {
    var byForm: [Int32: [Int]] = [:]
    /// The last member with each name.
    var byName: [Int32: Int] = [:]
    /// For a name that is equal to another as a Swift string, the member with the other.
    var twins: [Int32: Int] = [:]
  }

  private static var mostSearched: Int { 48 }

  private let document: Document
  /// By node: a key's name. At an object's own node, `number` is 0 until it is prepared, then 1, or 2 if it has an index.
  private let members: UnsafeMutablePointer<KeyNames.Name>
  private let names = KeyNames.borrow()
  private var indexes: [Int: Index] = [:]

  init(_ document: Document) {
    self.document = document
    members = .allocate(capacity: document.nodeCount)
    members.initialize(repeating: KeyNames.Name(), count: document.nodeCount)
  }

  deinit {
    members.deallocate()
    names.giveBack()
  }

  /// Must come before any other call about this object.
  func prepare(_ object: Int) {
    guard members[object].number == 0 else { return }
    var (count, isASCII) = (0, true)
    document.forEachKey(of: object) { key in
      members[key] = names.name(of: document.content(key))
      isASCII = isASCII && members[key].isASCII
      count &+= 1
    }
    members[object].number = isASCII && count <= Self.mostSearched ? 1 : 2
    if members[object].number == 2 { indexes[object] = index(object) }
  }

  /// The member with the key's own name; of a repeated one, the last. Else the member that is alike,
  /// unless that is the own name of another key of this type.
  @inline(__always) func match<Key: CodingKey>(_ key: Key, in object: Int) -> Match {
    match(key.stringValue, of: Key.self, in: object)
  }

  private func match(_ text: String, of type: any CodingKey.Type, in object: Int) -> Match {
    let name = text.withBytes { names.name(of: $0) }
    if _slowPath(members[object].number == 2) { return matchByIndex(name, of: type, in: object) }
    var (own, alike, alikeCount) = (0, 0, 0)
    document.forEachKey(of: object) { key in
      guard members[key].form == name.form else { return }
      if members[key].number == name.number {
        own = key
      } else {
        (alike, alikeCount) = (key, alikeCount &+ 1)
      }
    }
    if own > 0 { return .one(own) }
    if alikeCount <= 1 { return alikeCount == 0 || isOwnName(alike, of: type) ? .none : .one(alike) }
    return matchByIndex(name, of: type, in: object)
  }

  @inline(never) private func matchByIndex(_ name: KeyNames.Name, of type: any CodingKey.Type, in object: Int)
    -> Match
  {
    let index = indexes[object] ?? index(object)
    guard let own = index.byName[name.number] else {
      return choose(among: index.byForm[name.form] ?? [], for: type)
    }
    return index.twins[name.number].map { .rivals(own, $0) } ?? .one(own)
  }

  /// Each member's key, if the type has it: by its own name, or else in a usual style.
  func allKeys<Key: CodingKey>(of object: Int) -> [Key] {
    var (keys, seen) = ([Key](), Set<Int32>())
    document.forEachKey(of: object) { member in
      let text = document.string(member)
      guard let key = Key(stringValue: text) ?? Self.key(alikeTo: text) else { return }
      if seen.insert(key.stringValue.withBytes(names.name(of:)).number).inserted { keys.append(key) }
    }
    return keys
  }

  private static func key<Key: CodingKey>(alikeTo text: String) -> Key? {
    let form = text.alikeForm
    if let listed = Key.self as? any CaseIterable.Type {
      return (listed.allCases as any Collection).compactMap { $0 as? Key }.first {
        $0.stringValue.alikeForm == form
      }
    }
    let styles: [PlainValueCore.KeyStyle] = [.camel, .snake, .pascal, .kebab, .constant]
    return styles.lazy.compactMap { Key(stringValue: text.converted(to: $0)) }.first ?? Key(stringValue: form)
  }

  /// Alike members agree if their values are the same.
  private func choose(among alike: [Int], for type: any CodingKey.Type) -> Match {
    let candidates = alike.filter { !isOwnName($0, of: type) }
    guard let first = candidates.first else { return .none }
    guard candidates.count > 1 else { return .one(first) }
    let value = document.value(at: first + 1)
    return candidates.dropFirst().first { document.value(at: $0 + 1) != value }.map { .rivals(first, $0) }
      ?? .one(first)
  }

  @inline(__always) private func isOwnName(_ member: Int, of type: any CodingKey.Type) -> Bool {
    names.isOwn(members[member], of: type, text: document.string(member))
  }

  private func index(_ object: Int) -> Index {
    var (index, byString) = (Index(), [String: Int]())
    document.forEachKey(of: object) { index.byName[members[$0].number] = $0 }
    document.forEachKey(of: object) { key in
      let member = members[key]
      guard index.byName[member.number] == key else { return }
      index.byForm[member.form, default: []].append(key)
      guard let twin = byString.updateValue(key, forKey: document.string(key)) else { return }
      index.twins[member.number] = twin
      index.twins[members[twin].number] = key
    }
    return index
  }
}
