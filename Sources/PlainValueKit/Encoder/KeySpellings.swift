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

  private static let idle = Dictionary(
    uniqueKeysWithValues: Rules.KeyStyle.allCases.map { ($0, Pool<KeySpellings>()) })

  private let style: Rules.KeyStyle
  @exclusivity(unchecked) private var nameNumbers = KeyNumbers()
  @exclusivity(unchecked) private var names: [Name] = []
  private var nameTexts: [String] = []
  /// All that `clearedType` has ever said, since several types share names such as `id`.
  private var clearedUses: Set<Use> = []
  private var spellingNumbers = KeyNumbers()
  @exclusivity(unchecked) private var spellings: [Spelling] = []
  @exclusivity(unchecked) private var text = Buffer<UInt8>()
  @exclusivity(unchecked) private var objectCount = 0

  private init(style: Rules.KeyStyle) { self.style = style }

  static func borrow(for style: Rules.KeyStyle) -> KeySpellings {
    idle[style]?.take() ?? KeySpellings(style: style)
  }

  func giveBack() {
    if names.count <= 2048, text.count <= 1 << 16 { Self.idle[style]?.put(self) }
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
    guard style != .keep else { return nil }
    let own = name(number)
    let spelled = converted(own)
    return type.allNames?.first {
      !$0.hasSameCodePoints(as: own) && converted($0).hasSameCodePoints(as: spelled)
    }
  }

  @inline(never) private func learn(_ number: Int32, in type: any CodingKey.Type) -> (Int32, isData: Bool) {
    let index = Int(number)
    let use = Use(name: number, type: ObjectIdentifier(type))
    if !clearedUses.contains(use) {
      if type.takesAnyName {
        if names[index].asData < 0 { names[index].asData = add(name(number)) }
        return (names[index].asData, true)
      }
      guard twin(ofName: number, in: type) == nil else { return (-1, false) }
      clearedUses.insert(use)
      names[index].asProperty = add(converted(name(number)))
    }
    names[index].clearedType = use.type
    return (names[index].asProperty, false)
  }

  private func converted(_ name: String) -> String {
    let coreStyle: PlainValueCore.KeyStyle =
      switch style {
      case .keep: .keep
      case .camel: .camel
      case .pascal: .pascal
      case .snake: .snake
      case .kebab: .kebab
      case .constant: .constant
      }
    return name.converted(to: coreStyle)
  }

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
