/// An element that a lossy collection left out.
public struct LossyFailure: Sendable {
  /// Its key in an object; or its place in an array, as the key's `intValue`.
  public let key: AnyCodingKey
  /// Why it failed.
  public let error: any Error
}

/// A collection that can be decoded without the elements that fail: an array, a set, a dictionary, or an
/// optional one. ``Lossy`` and the rule `lossy` both decode through this.
public protocol LossyCollection {
  /// What stands in for a missing or null collection.
  static var whenAbsent: Self { get }

  /// Decodes the elements that are valid, and appends the others to `failures`.
  init(from decoder: any Decoder, failures: inout [LossyFailure]) throws
}

extension Array: LossyCollection where Element: Decodable {
  /// An empty array.
  public static var whenAbsent: Self { [] }

  /// Decodes the elements that are valid, and appends the others to `failures`.
  public init(from decoder: any Decoder, failures: inout [LossyFailure]) throws {
    self.init()
    var container = try decoder.unkeyedContainer()
    // A value that `coerce` made a list of one is no list that could lose an element.
    if (container as? UnkeyedContainer)?.isWrapping == true {
      append(try container.decode(Element.self))
      return
    }
    while !container.isAtEnd {
      let key = AnyCodingKey(container.currentIndex)
      try container.decode(Attempt<Element>.self).keep(at: key, orAddTo: &failures) { append($0) }
    }
  }
}

extension ContiguousArray: LossyCollection where Element: Decodable {
  /// An empty array.
  public static var whenAbsent: Self { [] }

  /// Decodes the elements that are valid, and appends the others to `failures`.
  public init(from decoder: any Decoder, failures: inout [LossyFailure]) throws {
    self.init(try [Element](from: decoder, failures: &failures))
  }
}

extension Set: LossyCollection where Element: Decodable {
  /// An empty set.
  public static var whenAbsent: Self { [] }

  /// Decodes the elements that are valid, and appends the others to `failures`.
  public init(from decoder: any Decoder, failures: inout [LossyFailure]) throws {
    self.init(try [Element](from: decoder, failures: &failures))
  }
}

extension Optional: LossyCollection where Wrapped: LossyCollection {
  /// `nil`.
  public static var whenAbsent: Self { nil }

  /// Decodes null as `nil`, and anything else as the collection does.
  public init(from decoder: any Decoder, failures: inout [LossyFailure]) throws {
    self = try decoder.singleValueContainer().decodeNil() ? nil : Wrapped(from: decoder, failures: &failures)
  }
}

extension Dictionary: LossyCollection where Key: Decodable, Value: Decodable {
  /// An empty dictionary.
  public static var whenAbsent: Self { [:] }

  /// Decodes the members whose key and value are both valid, and appends the others to `failures`.
  public init(from decoder: any Decoder, failures: inout [LossyFailure]) throws {
    self.init()
    if Key.self == String.self || Key.self == Int.self || Key.self is any CodingKeyRepresentable.Type {
      try add(Self.members(from: decoder), at: decoder.codingPath, failures: &failures)
    } else {
      try addPairs(from: decoder, failures: &failures)
    }
  }

  private static func members(from decoder: any Decoder) throws -> [(key: String, value: Attempt<Value>)] {
    guard let decoder = decoder as? TapeDecoder else {
      // Only to a dictionary does `JSONDecoder` give the keys without its strategy.
      return try decoder.singleValueContainer().decode([String: Attempt<Value>].self).sorted {
        $0.key < $1.key
      }
    }
    let container = try decoder.container(keyedBy: AnyCodingKey.self)
    var members: [(key: String, value: Attempt<Value>)] = []
    for key in container.allKeys {
      members.append((key.stringValue, try container.decode(Attempt<Value>.self, forKey: key)))
    }
    // The keys that are left out are accounted for here, and are no sign that two were merged.
    decoder.listedKeyCount = 1
    return members
  }

  private mutating func add(
    _ members: [(key: String, value: Attempt<Value>)], at path: @autoclosure () -> [any CodingKey],
    failures: inout [LossyFailure]
  ) throws {
    var keptCount = 0
    for (name, attempt) in members {
      let codingKey = AnyCodingKey(name)
      guard let key = Self.key(named: name) else {
        let cause = PlainValueError(
          .key, reason: "propertyNames", "the key \(name.excerpt) is no \(Key.self)")
        try attempt.drop(
          at: codingKey, to: &failures, because: DecodingError.corrupted(at: path() + [codingKey], by: cause))
        continue
      }
      try attempt.keep(at: codingKey, orAddTo: &failures) {
        updateValue($0, forKey: key)
        keptCount += 1
      }
    }
    if count < keptCount { throw DecodingError.merged(keptCount, into: count, of: Self.self, at: path()) }
  }

  /// A dictionary with any other type of key is an array in which keys and values take turns.
  private mutating func addPairs(from decoder: any Decoder, failures: inout [LossyFailure]) throws {
    var container = try decoder.unkeyedContainer()
    while !container.isAtEnd {
      let place = AnyCodingKey(container.currentIndex)
      let key = try container.decode(Attempt<Key>.self)
      let value = try container.decode(Attempt<Value>.self)
      try key.keep(at: place, orAddTo: &failures) { _ in }
      guard case .success(let key) = key.result else { continue }
      try value.keep(at: place, orAddTo: &failures) { updateValue($0, forKey: key) }
    }
  }

  private static func key(named name: String) -> Key? {
    if Key.self == String.self { return name as? Key }
    let codingKey = NameOrNumberKey(stringValue: name)
    return (Key.self as? any CodingKeyRepresentable.Type)?.init(codingKey: codingKey) as? Key
  }
}

/// A key as the standard library gives it to a dictionary's key type: with a number, if it spells one.
private struct NameOrNumberKey: CodingKey {
  let stringValue: String
  var intValue: Int? { Int(stringValue) }

  init(stringValue: String) { self.stringValue = stringValue }
  init(intValue: Int) { stringValue = String(intValue) }
}
