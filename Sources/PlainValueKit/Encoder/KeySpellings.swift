internal import PlainValueCore

/// How each key is written in one style. It serves one value at a time, and is kept for the next while it is
/// small, so that a name is converted once.
final class KeySpellings {
  private struct Name {
    /// The numbers of its spellings as a property and as data, or -1.
    var asProperty: Int32 = -1
    var asData: Int32 = -1
    /// The last type of key that had it as a property, and no other property that is spelled the same.
    var clearedType: ObjectIdentifier?
  }

  private struct Spelling {
    /// Where it lies in `text`, with its quotes and colon.
    let start: Int
    let end: Int
    /// The last object that had it.
    var object = 0
  }

  private struct Use: Hashable {
    let name: Int32
    let type: ObjectIdentifier
  }

  private typealias Shelf = (style: PlainValueCore.KeyStyle, idle: Pool<KeySpellings>)

  private static let shelves = Memo<String, Shelf>()

  private let shelf: Shelf
  @exclusivity(unchecked) private var sourcings = UseCache<Sourcing>()
  @exclusivity(unchecked) private var nameNumbers = KeyNumbers()
  @exclusivity(unchecked) private var names: [Name] = []
  private var nameTexts: [String] = []
  /// All that `clearedType` has ever said, since several types share names such as `id`.
  private var clearedUses: Set<Use> = []
  private var dataKeyTypes: [ObjectIdentifier: Bool] = [:]
  private var spellingNumbers = KeyNumbers()
  @exclusivity(unchecked) private var spellings: [Spelling] = []
  @exclusivity(unchecked) private var text = Buffer<UInt8>()
  @exclusivity(unchecked) private var objectCount = 0

  private init(on shelf: Shelf) { self.shelf = shelf }

  static func borrow(for style: Rules.KeyStyle) throws -> KeySpellings {
    let shelf = try shelves.value(for: style.rawValue) {
      (try Normalizer(Rules(file: ["keys": .string(style.rawValue)])).engines.keyStyle, Pool())
    }
    return shelf.idle.take() ?? KeySpellings(on: shelf)
  }

  func giveBack() {
    if names.count <= 2048, text.count <= 1 << 16 { shelf.idle.put(self) }
  }

  /// The sources that apply where `owner` writes with these keys.
  @inline(__always) func sourcing(of owner: Any.Type?, keyedBy keys: any CodingKey.Type) -> Sourcing? {
    if let known = sourcings[Sourcing.Use(owner, keys)] { return known }
    let sourcing = Sourcing.of(owner, keyedBy: keys)
    sourcings[Sourcing.Use(owner, keys)] = .some(sourcing)
    return sourcing
  }

  @inline(__always) func number(ofName name: String) -> Int32 {
    let number = allocating { try name.withBytes { try nameNumbers.number(of: $0) } }
    if _slowPath(number == names.count) {
      names.append(Name())
      nameTexts.append(name)
    }
    return Int32(truncatingIfNeeded: number)
  }

  func name(_ number: Int32) -> String { nameTexts[Int(number)] }

  /// The number of the spelling of a name that is a key of `type`; -1 if it has a twin.
  @inline(__always) func spelling(ofName number: Int32, in type: any CodingKey.Type) -> (Int32, isData: Bool)
  {
    let name = names[Int(number)]
    return _fastPath(name.clearedType == ObjectIdentifier(type))
      ? (name.asProperty, false) : learn(number, in: type)
  }

  /// A name of the same type that is spelled as this one is. A reader could not tell the two apart, even
  /// where only one is written.
  func twin(ofName number: Int32, in type: any CodingKey.Type) -> String? {
    guard shelf.style != .keep, !type.takesAnyName else { return nil }
    let own = name(number)
    let spelled = converted(own)
    return type.names(alikeTo: own).first {
      !$0.hasSameCodePoints(as: own) && converted($0).hasSameCodePoints(as: spelled)
    }
  }

  @inline(never) private func learn(_ number: Int32, in type: any CodingKey.Type) -> (Int32, isData: Bool) {
    let index = Int(number)
    let use = Use(name: number, type: ObjectIdentifier(type))
    if !clearedUses.contains(use) {
      if holdsData(type) { return (spelling(asData: number), true) }
      guard twin(ofName: number, in: type) == nil else { return (-1, false) }
      clearedUses.insert(use)
      names[index].asProperty = add(converted(name(number)))
    }
    names[index].clearedType = use.type
    return (names[index].asProperty, false)
  }

  /// The number of the name's spelling as it stands.
  func spelling(asData number: Int32) -> Int32 {
    if names[Int(number)].asData < 0 { names[Int(number)].asData = add(name(number)) }
    return names[Int(number)].asData
  }

  /// Whether these are the keys of a dictionary, whose type is the standard library's own, or `AnyCodingKey`.
  private func holdsData(_ type: any CodingKey.Type) -> Bool {
    if let known = dataKeyTypes[ObjectIdentifier(type)] { return known }
    let isData =
      type == AnyCodingKey.self || (type.takesAnyName && String(reflecting: type).hasPrefix("Swift."))
    dataKeyTypes[ObjectIdentifier(type)] = isData
    return isData
  }

  private func converted(_ name: String) -> String { name.converted(to: shelf.style) }

  private func add(_ spelling: String) -> Int32 {
    allocating {
      let number = try spelling.withBytes { try spellingNumbers.number(of: $0) }
      if number == spellings.count {
        let start = text.count
        try spelling.withBytes { try text.append(quoting: $0) }
        try text.append(UInt8(ascii: ":"))
        spellings.append(Spelling(start: start, end: text.count))
      }
      return Int32(truncatingIfNeeded: number)
    }
  }

  /// The key in quotes, and its colon.
  @inline(__always) func written(_ number: Int32) -> Bytes {
    let spelling = spellings[Int(number)]
    return Bytes(text.base + spelling.start, count: spelling.end &- spelling.start)
  }

  /// Starts an object, whose keys `claim` then holds apart.
  @inline(__always) func beginObject() { objectCount &+= 1 }

  /// False if the object has this key already.
  @inline(__always) func claim(_ number: Int32) -> Bool {
    defer { spellings[Int(number)].object = objectCount }
    return spellings[Int(number)].object != objectCount
  }
}
