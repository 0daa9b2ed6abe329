internal import PlainValueCore

// Each spelling, of a member's key or of a property, gets a number once, and so does its alike form.
// Matching then compares numbers:   "imdb_id" → name 0, form 1    "imdbID" → name 2, form 1

/// Finds the member that a coding key means.
final class KeyMatcher {
  /// Members are given by their keys' nodes.
  enum Match: Equatable {
    case none
    case one(Int)
    case rivals(Int, Int)
  }

  private struct Name {
    /// The number of the alike form.
    var form: Int32
    /// Whether a Swift string might be equal to it without having its code points.
    var isASCII: Bool
    /// The last type of key that was asked whether this is one of its own names, and its answer.
    var askedType: ObjectIdentifier?
    var isOwnName = false
  }

  private struct Member {
    var name: Int32
    var form: Int32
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
  /// By node. At an object's own node, `name` is 0 until it is prepared, then 1, or 2 if it has an index.
  private let members: UnsafeMutablePointer<Member>
  @exclusivity(unchecked) private var numbers = KeyNumbers()
  @exclusivity(unchecked) private var names: [Name] = []
  private var indexes: [Int: Index] = [:]

  init(_ document: Document) {
    self.document = document
    members = .allocate(capacity: document.nodeCount)
    members.initialize(repeating: Member(name: 0, form: 0), count: document.nodeCount)
    names.reserveCapacity(64)
  }

  deinit { members.deallocate() }

  /// Must come before any other call about this object.
  func prepare(_ object: Int) {
    guard members[object].name == 0 else { return }
    var (count, isASCII) = (0, true)
    document.forEachKey(of: object) { key in
      let name = number(of: document.content(key))
      members[key] = Member(name: Int32(truncatingIfNeeded: name), form: names[name].form)
      isASCII = isASCII && names[name].isASCII
      count &+= 1
    }
    members[object].name = isASCII && count <= Self.mostSearched ? 1 : 2
    if members[object].name == 2 { indexes[object] = index(object) }
  }

  /// The member with the key's own name; of a repeated one, the last. Else the member that is alike,
  /// unless that is the own name of another key of this type.
  @inline(__always) func match<Key: CodingKey>(_ key: Key, in object: Int) -> Match {
    match(key.stringValue, of: Key.self, in: object)
  }

  private func match(_ text: String, of type: any CodingKey.Type, in object: Int) -> Match {
    let name = Int32(truncatingIfNeeded: text.withBytes(number(of:)))
    let form = names[Int(name)].form
    if _slowPath(members[object].name == 2), let index = indexes[object] {
      guard let own = index.byName[name] else { return choose(among: index.byForm[form] ?? [], for: type) }
      return index.twins[name].map { .rivals(own, $0) } ?? .one(own)
    }
    var (own, alike, alikeCount) = (0, 0, 0)
    document.forEachKey(of: object) { key in
      guard members[key].form == form else { return }
      if members[key].name == name { own = key } else { (alike, alikeCount) = (key, alikeCount &+ 1) }
    }
    if own > 0 { return .one(own) }
    if alikeCount <= 1 { return alikeCount == 0 || isOwnName(alike, of: type) ? .none : .one(alike) }
    return choose(among: index(object).byForm[form] ?? [], for: type)
  }

  /// Each member's key, if the type has it: by its own name, or else in a usual style.
  func allKeys<Key: CodingKey>(of object: Int) -> [Key] {
    var (keys, seen) = ([Key](), Set<Int32>())
    document.forEachKey(of: object) { member in
      let text = document.string(member)
      guard let key = Key(stringValue: text) ?? Self.key(alikeTo: text) else { return }
      if seen.insert(Int32(key.stringValue.withBytes(number(of:)))).inserted { keys.append(key) }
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

  /// A type that takes any text as a key, as `AnyCodingKey` does, has no names of its own.
  @inline(__always) private func isOwnName(_ member: Int, of type: any CodingKey.Type) -> Bool {
    let name = Int(members[member].name)
    if names[name].askedType != ObjectIdentifier(type) {
      names[name].askedType = ObjectIdentifier(type)
      names[name].isOwnName =
        type.init(stringValue: document.string(member)) != nil && type.init(stringValue: "\0") == nil
    }
    return names[name].isOwnName
  }

  private func index(_ object: Int) -> Index {
    var (index, byString) = (Index(), [String: Int]())
    document.forEachKey(of: object) { index.byName[members[$0].name] = $0 }
    document.forEachKey(of: object) { key in
      let member = members[key]
      guard index.byName[member.name] == key else { return }
      index.byForm[member.form, default: []].append(key)
      guard let twin = byString.updateValue(key, forKey: document.string(key)) else { return }
      index.twins[member.name] = twin
      index.twins[members[twin].name] = key
    }
    return index
  }

  @inline(__always) private func number(of text: Bytes) -> Int {
    let number = allocating { try numbers.number(of: text) }
    if _slowPath(number == names.count) { addName(text) }
    return number
  }

  @inline(never) private func addName(_ text: Bytes) {
    let isASCII = text.memory.allSatisfy { $0 < 0x80 }
    let form = allocating { try numbers.number(ofAlikeFormOf: text) }
    names.append(Name(form: Int32(form), isASCII: isASCII))
  }
}
