internal import PlainValueCore

/// A type's sources, with their names numbered by the `KeyNames` that keeps this.
final class BoundSources {
  struct Name {
    let text: String
    let name: KeyNames.Name
    /// As a step of a path, the index that it spells.
    let index: Int?
  }

  enum Place {
    case keys([Name])
    case paths([[Name]])
    case numbered([Sourcing.Field])
  }

  /// A numbered key: which field of which property it fills, and its number without leading zeros.
  struct Slot {
    let property: Int
    let field: Int
    let digits: String
  }

  let sourcing: Sourcing
  let properties: [(own: Name, place: Place)]
  /// The numbers of the names that the sources look for in the object itself.
  let stated: [Int32]
  /// By whether matching is exact, and the number of a key; nil until it has been asked for.
  private var slots: [[Slot??]] = [[], []]

  init(_ sourcing: Sourcing, in names: KeyNames) {
    func name(_ text: String) -> Name {
      Name(text: text, name: text.withBytes(names.name(of:)), index: text.arrayIndex)
    }
    self.sourcing = sourcing
    properties = sourcing.properties.map { own, place in
      switch place {
      case .keys(let keys): (name(own), .keys(keys.map(name)))
      case .paths(let paths): (name(own), .paths(paths.map { $0.map(name) }))
      case .numbered(let fields): (name(own), .numbered(fields))
      }
    }
    stated = properties.flatMap { property -> [Int32] in
      guard case .keys(let keys) = property.place else { return [] }
      return keys.map(\.name.number)
    }
  }

  @inline(__always) func property(named name: KeyNames.Name) -> Int? {
    properties.indices.first { properties[$0].own.name.number == name.number }
  }

  /// Where a property is looked for, in words; nil if it has no source.
  func places(of name: String) -> String? {
    let texts: [String]? =
      switch sourcing.place(of: name) {
      case .keys(let keys): keys + [name]
      case .paths(let paths): paths.map { $0.map(\.pointerStep).joined() }
      case .numbered, nil: nil
      }
    return texts?.map(\.excerpt).joined(separator: " or ")
  }

  @inline(__always) func slot(of member: Int, by keys: KeyMatcher) -> Slot? {
    let (table, number) = (keys.isExact ? 1 : 0, Int(keys.name(of: member).number))
    if number < slots[table].count, let known = slots[table][number] { return known }
    slots[table] += repeatElement(nil, count: max(number + 1 - slots[table].count, 0))
    let slot = slot(forKey: keys.text(of: member), isExact: keys.isExact)
    slots[table][number] = .some(slot)
    return slot
  }

  private func slot(forKey key: String, isExact: Bool) -> Slot? {
    let text = isExact ? key : key.alikeForm
    for (property, (_, place)) in properties.enumerated() {
      guard case .numbered(let fields) = place else { continue }
      for (index, field) in fields.enumerated() {
        let pattern = isExact ? field.exactKey : field.key
        guard let digits = text.withBytes({ pattern?.digits(in: $0).map(String.init(copying:)) }) else {
          continue
        }
        let number = digits.drop { $0 == "0" }
        return Slot(property: property, field: index, digits: number.isEmpty ? "0" : String(number))
      }
    }
    return nil
  }
}
