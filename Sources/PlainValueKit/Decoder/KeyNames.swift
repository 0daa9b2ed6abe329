internal import PlainValueCore

// Each spelling, of a member's key or of a property, gets a number once, and so does its alike form.
// Matching then compares numbers:   "imdb_id" → number 0, form 0    "imdbID" → number 1, form 0

/// The keys that have been seen. It serves one document at a time, and is kept for the next while it is small.
final class KeyNames {
  struct Name {
    var number: Int32 = 0
    /// The number of the loose form, which all keys share that could mean one property.
    var form: Int32 = 0
    /// The number of the form that alike keys share.
    var likeness: Int32 = 0
    /// If not, a Swift string might be equal to it without having its code points.
    var isASCII = true
  }

  private struct Entry {
    let name: Name
    /// The last type of key that was asked whether this is one of its own names, and its answer.
    var askedType: ObjectIdentifier?
    var isOwn = false
  }

  private static let idle = Pool<KeyNames>()

  @exclusivity(unchecked) private var numbers = KeyNumbers()
  @exclusivity(unchecked) private var entries: [Entry] = []
  private var byteCount = 0
  private var alikeNames: [ObjectIdentifier: [Int32: [String]]] = [:]
  @exclusivity(unchecked) private var sources = UseCache<BoundSources>()

  static func borrow() -> KeyNames { idle.take() ?? KeyNames() }

  func giveBack() {
    if entries.count <= 2048, byteCount <= 1 << 16 { Self.idle.put(self) }
  }

  @inline(__always) func name(of text: Bytes) -> Name {
    let number = allocating { try numbers.number(of: text) }
    if _slowPath(number == entries.count) { add(text) }
    return entries[number].name
  }

  /// The names of `type`'s keys that are alike to this one, as far as they can be guessed.
  func names(of type: any CodingKey.Type, alikeTo name: Name, text: String) -> [String] {
    if let known = alikeNames[ObjectIdentifier(type)]?[name.number] { return known }
    let names = type.names(alikeTo: text)
    alikeNames[ObjectIdentifier(type), default: [:]][name.number] = names
    return names
  }

  /// The sources that apply where `owner` reads with these keys.
  @inline(__always) func sources(of owner: Any.Type?, keyedBy keys: any CodingKey.Type) -> BoundSources? {
    if let known = sources[Sourcing.Use(owner, keys)] { return known }
    let bound = Sourcing.of(owner, keyedBy: keys).map { BoundSources($0, in: self) }
    sources[Sourcing.Use(owner, keys)] = .some(bound)
    return bound
  }

  /// Whether `type` has a key of just this name. One that takes any text, as `AnyCodingKey` does, has none.
  @inline(__always) func isOwn(_ name: Name, of type: any CodingKey.Type, text: @autoclosure () -> String)
    -> Bool
  {
    let number = Int(name.number)
    if _slowPath(entries[number].askedType != ObjectIdentifier(type)) {
      ask(type, about: text(), number: number)
    }
    return entries[number].isOwn
  }

  @inline(never) private func ask(_ type: any CodingKey.Type, about text: String, number: Int) {
    let isOwn = type.init(stringValue: text) != nil && !type.takesAnyName
    entries[number].askedType = ObjectIdentifier(type)
    entries[number].isOwn = isOwn
  }

  @inline(never) private func add(_ text: Bytes) {
    let (likeness, form) = allocating { try numbers.numbers(ofFormsOf: text) }
    let isASCII = text.memory.allSatisfy { $0 < 0x80 }
    let name = Name(
      number: Int32(entries.count), form: Int32(form), likeness: Int32(likeness), isASCII: isASCII)
    entries.append(Entry(name: name))
    byteCount += text.count
  }
}
