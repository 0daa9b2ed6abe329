/// Some of a sample's values, chained through `Sample.links`.
struct ValueList: BitwiseCopyable {
  fileprivate(set) var first = 0
  fileprivate var last = 0
  fileprivate(set) var count = 0
  fileprivate(set) var types: Types = []
}

/// The documents or records of a sample as the elements of one array, with `root` applied, no key
/// repeated, and each string in its one spelling.
struct Sample: ~Copyable {
  private(set) var text = Buffer<UInt8>()
  /// How many problems it has under the stated rules, with no schema.
  private(set) var problemCount = 0
  /// How many of those are values that stay as they are.
  private(set) var unconvertedCount = 0
  /// Whether a null here may have been `NaN` or an infinity.
  private(set) var mayHideNonFinite = false
  /// What the user should know about it as a whole.
  var comment: Bytes?
  private(set) var tape = Tape()
  /// For a value, the next in its list; for a key, its number in the census of its place.
  private(set) var links = Buffer<UInt32>()
  /// For each node, whether `keepKeys` names it. Empty without that rule.
  private var keptKeys = Buffer<Bool>()

  /// Nil if the input fails under the stated rules, their schema aside; `failure` then says why.
  @inline(never) init?(reading input: Bytes, under stated: inout StatedRules, failure: inout Diagnosis)
    throws(Fault)
  {
    var rules = Buffer<UInt8>()
    try stated.appendOpening(to: &rules)
    try rules.closeContainer(ascii("}"))
    let zones = stated.compiled.fields.zoneFolder
    do {
      guard let trial = try Trial(of: input, under: rules.bytes, zones: zones, failure: &failure) else {
        return nil
      }
      (problemCount, unconvertedCount) = (trial.problemCount, trial.unconvertedCount)
    }
    rules.removeAll()
    try stated.appendForReading(to: &rules)
    guard var read = try Trial(of: input, under: rules.bytes, zones: zones, failure: &failure) else {
      return nil
    }
    swap(&text, &read.output)
    mayHideNonFinite = stated.compiled.grammar.acceptsNonFinite && problemCount > unconvertedCount
    try scan(under: stated.compiled)
  }

  /// `text` is one compact document, or JSON Lines.
  @inline(never) private mutating func scan(under rules: Ref<Rules>) throws(Fault) {
    // The tail of a stream too long for one tape adds little to what its first 2 GiB say.
    if text.count > Rules.Limits.mostBytes - 2 {
      text.count = Rules.Limits.mostBytes - 2
      while !text.isEmpty, text.last != .newline { text.count -= 1 }
    }
    var array = Buffer<UInt8>()
    try array.reserve(extra: text.count + 2)
    array.appendUnchecked(ascii("["))
    for byte in text.bytes { array.appendUnchecked(byte == .newline ? ascii(",") : byte) }
    try array.closeContainer(ascii("]"))
    swap(&text, &array)
    try tape.scan(text.bytes, .unlimited)
    try links.append(repeating: 0, count: tape.nodes.count)
    if !rules.keepKeys.isEmpty { try markKeptKeys(rules.keepKeys) }
  }

  func keepsKeys(of object: Int) -> Bool { !keptKeys.isEmpty && keptKeys[object] }

  func isEmptyContainer(_ node: Int) -> Bool { tape.isContainer(node) && !tape.hasItems(node) }
  func isFilledArray(_ node: Int) -> Bool { tape.kind(node) == .array && tape.hasItems(node) }

  /// The value under a key that is written just so.
  func member(_ key: Bytes, of object: Int) -> Int? {
    tape.children(object).first { tape.string($0).content == key }.map { $0 + 1 }
  }

  /// A number is an integer only if it is written as one, since `integer` would respell `1.0`.
  func type(of node: Int) -> Types {
    guard tape.kind(node) == .number else { return Types(tape.kind(node)) }
    return tape.nodes[node].isIntegerLiteral || isIntegerLiteral(tape.text(node)) ? .integer : .fraction
  }

  /// A node is in one list at a time. One that a walk of its list has just given may move to another.
  func add(_ node: Int, to list: inout ValueList) {
    if list.count == 0 { list.first = node } else { links[list.last] = UInt32(truncatingIfNeeded: node) }
    list.last = node
    list.count += 1
    list.types.formUnion(type(of: node))
  }

  func nodes(of list: ValueList) -> Nodes { Nodes(links: links.all, node: list.first, left: list.count) }

  struct Nodes: Sequence, IteratorProtocol {
    fileprivate let links: Table<UInt32>
    fileprivate var node: Int
    fileprivate var left: Int

    mutating func next() -> Int? {
      guard left > 0 else { return nil }
      defer { (node, left) = (Int(links[node]), left - 1) }
      return node
    }
  }

  @_optimize(size) private mutating func markKeptKeys(_ steps: Table<PathMatcher.Glob>) throws(Fault) {
    try keptKeys.append(repeating: false, count: tape.nodes.count)
    var paths = DataPaths()
    var tour = Tour()
    try paths.begin(steps)
    for document in tape.children(0) {
      tour.begin(at: document)
      while let (node, keysAreData) = try paths.next(of: &tour, in: tape) { keptKeys[node] = keysAreData }
    }
  }
}
