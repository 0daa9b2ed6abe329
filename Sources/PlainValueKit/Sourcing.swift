internal import PlainValueCore

/// The sources that apply where one type of key is used, parsed and checked. Decoder and encoder share them.
final class Sourcing: @unchecked Sendable {
  struct Field {
    /// Nil where the list holds the values themselves.
    let name: String?
    let pattern: String
    /// Nil for the number itself.
    let key: NumberedKey?
    let exactKey: NumberedKey?
  }

  enum Place {
    case keys([String])
    case paths([[String]])
    case numbered([Field])
  }

  /// A type that is being coded, if that is known, and the type of the keys that it uses.
  struct Use: Hashable {
    let owner: ObjectIdentifier
    let keys: ObjectIdentifier

    @inline(__always) init(_ owner: Any.Type?, _ keys: any CodingKey.Type) {
      (self.owner, self.keys) = (ObjectIdentifier(owner ?? Never.self), ObjectIdentifier(keys))
    }
  }

  private static let known = Memo<Use, Sourcing?>()

  private let owner: any Sourced.Type
  private var arena = Arena()
  private(set) var properties: [(name: String, place: Place)] = []
  /// What is wrong with the sources, if anything.
  private(set) var mistake: PlainValueError?
  /// The names that these keys lack, though other keys of the owner, such as its superclass's, may have them.
  private(set) var strayNames: [String] = []

  /// Nil if no sources apply.
  static func of(_ owner: Any.Type?, keyedBy keys: any CodingKey.Type) -> Sourcing? {
    known.value(for: Use(owner, keys)) {
      guard let declarer = Self.name(ofTypeThatDeclares: keys) else {
        return (owner as? any Sourced.Type).map { Sourcing($0, keys, areItsOwn: false) }
      }
      if let owner, declarer.hasSuffix(String(reflecting: owner)) {
        return (owner as? any Sourced.Type).map { Sourcing($0, keys, areItsOwn: !(owner is AnyClass)) }
      }
      // The keys are those of a superclass, or of a type whose initializer the owner calls by hand.
      if let owner = owner as? any Sourced.Type, owner is AnyClass {
        return Sourcing(owner, keys, areItsOwn: false)
      }
      let other = Self.type(named: declarer, around: keys) as? any Sourced.Type
      return other.map { Sourcing($0, keys, areItsOwn: !($0 is AnyClass)) }
    }
  }

  private init(_ owner: any Sourced.Type, _ keys: any CodingKey.Type, areItsOwn: Bool) {
    self.owner = owner
    for (name, source) in owner.sources.sorted(by: { $0.key < $1.key }) {
      if keys.init(stringValue: name) == nil {
        strayNames.append(name)
      } else {
        properties.append((name, parse(source.form, of: name)))
      }
    }
    if areItsOwn { mistake = mistake ?? strayNames.first.map(noKey(named:)) }
  }

  func place(of name: String) -> Place? { properties.first { $0.name == name }?.place }

  /// The mistake, if `type` is the owner and has a source for a name that none of its keys has.
  func mistake(in type: Any.Type?, keyedBy keyTypes: [any CodingKey.Type]) -> PlainValueError? {
    guard type == owner else { return nil }
    return strayNames.first { name in keyTypes.allSatisfy { $0.init(stringValue: name) == nil } }
      .map(noKey(named:))
  }

  private func noKey(named name: String) -> PlainValueError { fault(name, "it is no coding key of the type") }

  private func fault(_ name: String, _ cause: String) -> PlainValueError {
    PlainValueError(.rules, reason: "sources", "\(owner).sources[\(name.excerpt)]: \(cause)")
  }

  private func parse(_ form: Source.Form, of name: String) -> Place {
    func require(_ holds: Bool, _ wanted: String, _ found: String) {
      if !holds { mistake = mistake ?? fault(name, "expected \(wanted), found \(found.excerpt)") }
    }
    func field(_ name: String?, _ pattern: String) -> Field {
      func key(alike: Bool) -> NumberedKey? {
        guard name == nil || pattern != "{n}" else { return nil }
        let key = allocating { try pattern.withBytes { try NumberedKey($0, alike: alike, in: &arena) } }
        require(key != nil, "a pattern with one {n}", pattern)
        return key
      }
      return Field(name: name, pattern: pattern, key: key(alike: true), exactKey: key(alike: false))
    }
    switch form {
    case .keys(let names): return .keys(names)
    case .paths(let pointers):
      let paths = pointers.map { pointer in
        let keys = pointer.pointerKeys
        require(keys != nil, #"a JSON Pointer like "/data/0""#, pointer)
        return keys ?? []
      }
      return .paths(paths)
    case .numbered(let pattern): return .numbered([field(nil, pattern)])
    case .numberedObjects(let patterns):
      let fields = patterns.sorted { $0.key < $1.key }.map { field($0.key, $0.value) }
      require(fields.contains { $0.key != nil }, "a pattern such as tag{n}", fields.first?.pattern ?? "")
      return .numbered(fields)
    }
  }

  /// Nil unless the keys are some type's `CodingKeys`.
  private static func name(ofTypeThatDeclares keys: Any.Type) -> String? {
    var parts = String(reflecting: keys).split(separator: ".")
    guard parts.popLast() == "CodingKeys" else { return nil }
    // A private declaration lies in a scope with no name, which is printed in brackets.
    if parts.last?.hasPrefix("(") == true { parts.removeLast() }
    return parts.joined(separator: ".")
  }

  /// A nested type's mangled name starts with that of the type around it. The runtime finds no private, local
  /// or generic type by such a name.
  private static func type(named name: String, around inner: Any.Type) -> Any.Type? {
    let mangled = _mangledTypeName(inner) ?? ""
    return mangled.indices.dropLast().reversed().lazy.filter { "VCO".contains(mangled[$0]) }
      .compactMap { _typeByName(String(mangled[...$0])) }.first { String(reflecting: $0) == name }
  }
}

/// What has been worked out for each use of a type of key. It is asked once for every object, so the last
/// answers are kept where they need no hashing.
struct UseCache<Value: AnyObject> {
  private var recent = [(use: Sourcing.Use, value: Value?)?](repeating: nil, count: 64)
  private var all: [Sourcing.Use: Value?] = [:]

  @inline(__always) subscript(use: Sourcing.Use) -> Value?? {
    get {
      if let known = recent[slot(use)], known.use == use { return .some(known.value) }
      return all[use]
    }
    set {
      all[use] = newValue
      recent[slot(use)] = newValue.map { (use, $0) }
    }
  }

  @inline(__always) private func slot(_ use: Sourcing.Use) -> Int {
    Int(truncatingIfNeeded: (UInt64(UInt(bitPattern: use.keys)) &* 0x9E37_79B9_7F4A_7C15) >> 58)
  }
}
