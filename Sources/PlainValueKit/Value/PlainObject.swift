/// A JSON object. It keeps its members' order, but is equal to the same members in any order.
///
/// Keys are compared by code points, so a composed and a decomposed `é` are two keys, where a
/// `Dictionary` would merge them.
public struct PlainObject: Sendable {
  /// A member.
  public typealias Element = (key: String, value: PlainValue)

  /// Up to this many members, a search is quicker than a table.
  private static var mostSearched: Int { 32 }

  private var members: [Element] = []
  /// Each key's place, or nothing while there are few.
  private var places: [CodePoints: Int] = [:]

  /// An empty object.
  public init() {}

  /// An object with these members, assigned in order: a later value replaces an earlier one of its key.
  public init(_ members: some Sequence<(String, PlainValue)>) {
    for (key, value) in members { set(value, forKey: key) }
  }

  /// The keys, in order.
  public var keys: [String] { members.map(\.key) }
  /// The values, in order.
  public var values: [PlainValue] { members.map(\.value) }

  /// A member's value. A new member goes last; assigning `nil` removes one, and `.null` stores a null.
  public subscript(key: String) -> PlainValue? {
    get { place(of: key).map { members[$0].value } }
    set {
      if let newValue { return set(newValue, forKey: key) }
      guard let place = place(of: key) else { return }
      members.remove(at: place)
      rebuildPlaces()
    }
  }

  mutating func reserveCapacity(_ count: Int) { members.reserveCapacity(count) }

  mutating func set(_ value: PlainValue, forKey key: String) {
    if let place = place(of: key) {
      members[place].value = value
      return
    }
    members.append((key, value))
    guard members.count > Self.mostSearched else { return }
    if places.isEmpty { rebuildPlaces() } else { places[CodePoints(key)] = members.count - 1 }
  }

  func sortedByKey() -> [Element] { members.sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) } }

  private func place(of key: String) -> Int? {
    guard members.count <= Self.mostSearched else { return places[CodePoints(key)] }
    return members.firstIndex { $0.key.hasSameCodePoints(as: key) }
  }

  private mutating func rebuildPlaces() {
    places = [:]
    guard members.count > Self.mostSearched else { return }
    places.reserveCapacity(members.capacity)
    for (place, member) in members.enumerated() { places[CodePoints(member.key)] = place }
  }
}

extension PlainObject: RandomAccessCollection {
  /// The place of the first member.
  public var startIndex: Int { 0 }
  /// The place after the last member.
  public var endIndex: Int { members.count }
  /// The member at a place.
  public subscript(position: Int) -> Element { members[position] }
}

extension PlainObject: Hashable, ExpressibleByDictionaryLiteral, CustomStringConvertible {
  /// An object with these members, in this order.
  public init(dictionaryLiteral members: (String, PlainValue)...) { self.init(members) }
  /// Whether the two have the same members, in any order.
  public static func == (left: Self, right: Self) -> Bool { PlainValue.object(left) == .object(right) }
  /// Hashes the members, whatever their order.
  public func hash(into hasher: inout Hasher) { PlainValue.object(self).hash(into: &hasher) }
  /// The object as compact JSON.
  public var description: String { PlainValue.object(self).description }
}
