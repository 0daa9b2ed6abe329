/// The rules' own JSON while it is compiled: typed access to its values, and the first mistake.
struct RulesSource: ~Copyable {
  /// Holds all that the compiled rules point to.
  var arena = Arena()
  var tape = Tape()
  /// Goes with a fault of kind `explained`, whose `offset` is then the node at fault.
  private(set) var mistake = Message()
  let hashKey: HashKey
  var zoneFolder: Bytes = ""

  /// Holds what is needed only while compiling.
  var scaffold = Arena()
  private var members: TextIndex
  private var memberValues = Buffer<Int>()
  private var scratch = Buffer<UInt8>()
  private var writer = TapeWriter()

  init(hashKey: HashKey) {
    self.hashKey = hashKey
    members = TextIndex(key: hashKey)
  }

  static var grammar: Grammar {
    var grammar = Grammar()
    grammar.isRelaxed = true
    grammar.depthLimit = 2 * Rules.Limits.mostDepth + 8
    return grammar
  }

  /// Hands the arena over to the rules.
  mutating func share(_ rules: Rules) throws(Fault) -> SharedRules {
    var owned = Arena()
    swap(&owned, &arena)
    return try SharedRules(rules, in: owned)
  }

  @_optimize(size) mutating func read(_ text: Bytes) throws(Fault) {
    try tape.scan(arena.copy(text), Self.grammar)
    for object in tape.nodes.indices where tape.kind(object) == .object {
      for key in tape.children(object) {
        let name = try string(key)
        guard try members.insert(label(name, in: object), copyingTo: &scaffold).isNew else {
          throw refuse(key, "\(quoting: name) is given twice")
        }
        try memberValues.append(key + 1)
      }
    }
  }

  private mutating func label(_ name: Bytes, in object: Int) throws(Fault) -> Bytes {
    scratch.removeAll()
    try scratch.append(memoryOf: object)
    try scratch.append(name)
    return scratch.bytes
  }

  mutating func member(_ name: Bytes, of object: Int) throws(Fault) -> Int? {
    let label = try label(name, in: object)
    return members.find(label).map { memberValues[$0] }
  }

  @inline(never) mutating func refuse(_ node: Int, _ message: Message) -> Fault {
    mistake = message
    return Fault(.explained, at: node)
  }

  @inline(never) mutating func refuse(_ node: Int, because reason: StaticString) -> Fault {
    refuse(node, Message(stringLiteral: reason))
  }

  @inline(never) mutating func expected(_ wanted: StaticString, at node: Int) -> Fault {
    refuse(node, "expected \(wanted), found \(tape.description(of: node))")
  }

  @inline(never) mutating func unknown(_ what: StaticString, at node: Int, among names: Vocabulary) -> Fault {
    let name = tape.string(node).content
    return refuse(
      node, "unknown \(what) \(quoting: name); the nearest is \(quoting: names.nearest(to: name).name)")
  }

  /// Lives as long as the arena.
  mutating func string(_ node: Int) throws(Fault) -> Bytes {
    guard tape.kind(node) == .string else { throw expected("a string", at: node) }
    let token = tape.string(node)
    return token.traits.isEmpty ? token.content : try arena.copy(token.decoded(in: &scratch))
  }

  mutating func boolean(_ node: Int) throws(Fault) -> Bool {
    guard tape.kind(node) == .true || tape.kind(node) == .false else {
      throw expected("true or false", at: node)
    }
    return tape.kind(node) == .true
  }

  mutating func number(_ node: Int) throws(Fault) -> ExactDecimal {
    guard tape.kind(node) == .number else { throw expected("a number", at: node) }
    guard let number = ExactDecimal(tape.text(node)) else {
      throw refuse(node, because: "the exponent is too long")
    }
    return number
  }

  mutating func count(_ node: Int, from least: Int = 0, to most: Int64 = .max) throws(Fault) -> Int {
    let number = try number(node)
    guard number.isInteger, (Int64(least)...most).contains(number.clampedInt64) else {
      if most == .max { throw expected("a whole number, 0 or more", at: node) }
      throw refuse(
        node, "expected a whole number from \(least) to \(most), found \(tape.description(of: node))")
    }
    return number.clampedInt
  }

  /// Which of `names` the value is.
  @inline(never) mutating func choice(_ node: Int, _ names: Vocabulary) throws(Fault) -> UInt8 {
    guard tape.kind(node) == .string else {
      throw refuse(node, "expected \(names.listed), found \(tape.description(of: node))")
    }
    let name = try string(node)
    if let index = names.index(of: name) { return UInt8(index) }
    throw refuse(
      node,
      "expected \(names.listed), found \(quoting: name); the nearest is \(quoting: names.nearest(to: name).name)"
    )
  }

  /// The word that the value is. A rule may take only some of a type's `names`.
  mutating func word<Case: Word>(_ node: Int, among names: Vocabulary = Case.names) throws(Fault) -> Case {
    _ = try choice(node, names)
    return Case(named: try string(node)).unsafelyUnwrapped
  }

  /// The word that a key is.
  mutating func word<Case: Word>(_ key: Int, naming what: StaticString) throws(Fault) -> Case {
    guard let word = Case(named: try string(key)) else { throw unknown(what, at: key, among: Case.names) }
    return word
  }

  mutating func elements(_ node: Int) throws(Fault) -> Tape.Children {
    guard tape.kind(node) == .array else { throw expected("an array", at: node) }
    return tape.children(node)
  }

  mutating func keys(_ node: Int) throws(Fault) -> Tape.Children {
    guard tape.kind(node) == .object else { throw expected("an object", at: node) }
    return tape.children(node)
  }

  /// A table of what `read` makes of each of `nodes`.
  mutating func table<Value: BitwiseCopyable>(
    of nodes: Tape.Children, _ read: (inout RulesSource, Int) throws(Fault) -> Value
  ) throws(Fault) -> Table<Value> {
    var values = Buffer<Value>()
    for node in nodes { try values.append(read(&self, node)) }
    return try arena.copy(values.all)
  }

  mutating func strings(_ node: Int) throws(Fault) -> Table<Bytes> {
    try table(of: elements(node)) { (source, node) throws(Fault) in try source.string(node) }
  }

  mutating func json(_ node: Int, as form: TapeWriter.Form) throws(Fault) -> Bytes {
    scratch.removeAll()
    guard try writer.write(node, of: tape, as: form, to: &scratch) else {
      throw refuse(node, because: "a number's exponent is too long")
    }
    return try arena.copy(scratch.bytes)
  }

  mutating func alikeForm(of name: Bytes) throws(Fault) -> Bytes {
    scratch.removeAll()
    try appendAlikeForm(of: name, to: &scratch)
    return try arena.copy(scratch.bytes)
  }

  /// `"name":`, readable as whole blocks.
  mutating func written(key name: Bytes) throws(Fault) -> Bytes {
    scratch.removeAll()
    try scratch.append(quoting: name)
    try scratch.append(ascii(":"))
    return try arena.copy(scratch.bytes, padding: ByteBlock.size)
  }

  mutating func nulls(_ node: Int) throws(Fault) -> TextLookup? {
    var index = TextIndex(key: hashKey)
    for text in try strings(node) { try index.insert(text) }
    return index.count == 0 ? nil : try index.frozen(in: &arena)
  }
}
