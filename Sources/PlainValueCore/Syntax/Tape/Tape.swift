// {"a":[7],"b":null} → 0 object(next: 6)  1 "a"  2 array(next: 4)  3 7  4 "b"  5 null
//
// A node is a span of text. `next` is the node after its subtree, so skipping a value is one jump.
// After the input's nodes come derived ones, such as the parts of a split string: their text lies in
// `derivedText`, and each remembers the input node that it came from.

package struct Node: BitwiseCopyable {
  package var kind: Kind
  var traits = StringTraits.plain
  /// Set for a number that is known to be just a sign and digits.
  var isIntegerLiteral = false
  /// Set for an object that stands for another node, which its first key's `next` names.
  var isWrapper = false
  /// For an alias, the node that it stands for.
  package var start: UInt32
  package var end: UInt32
  package var next: UInt32
}

/// A scanned document, flat. It borrows the text, which is under 2 GiB.
package struct Tape: ~Copyable {
  package private(set) var source: Bytes = ""
  package var nodes = Buffer<Node>()
  private(set) var inputCount = 0
  private var derivedText = Buffer<UInt8>()
  private var origins = Buffer<UInt32>()
  /// What deriving has cost since a budget last took it.
  var work = 0
  /// Where the source was cut off, while it is being shaped. It outlasts a scan.
  var cut: Cut?

  package init() {}

  /// Scans `input` and returns the length of what it read. After a fault the tape holds what came
  /// before it, for `appendPathOfFault`.
  @discardableResult
  package mutating func scan(_ input: Bytes, _ grammar: Grammar, isWhole: Bool = true) throws(Fault) -> Int {
    begin(input)
    defer { inputCount = nodes.count }
    return try TapeBuilder.scan(input, at: 0, grammar, isWhole: isWhole, into: &nodes)
  }

  @inline(__always) mutating func begin(_ input: Bytes) {
    source = input
    work = 0
    nodes.removeAll()
    origins.removeAll()
    derivedText.removeAll()
  }

  /// Makes the tape hold just the value that starts here in its source. Returns the value's length.
  mutating func scan(pieceAt position: UnsafePointer<UInt8>, _ grammar: Grammar) throws(Fault) -> Int {
    begin(source)
    defer { inputCount = nodes.count }
    let offset = position - source.base
    return try TapeBuilder.scan(source.from(offset), at: offset, grammar, isWhole: false, into: &nodes)
  }

  /// Makes the tape hold just this scalar of its source.
  @inline(__always) mutating func hold(_ scalar: Node) throws(Fault) {
    begin(source)
    try nodes.append(scalar)
    inputCount = 1
  }

  /// Adds an item, without those inside it, to the container that is held.
  mutating func hold(item: Node) throws(Fault) {
    try nodes.append(item)
    (nodes[0].next, inputCount) = (item.next, nodes.count)
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    nodes.removeAll(keepingAtMost: limit)
    origins.removeAll(keepingAtMost: limit)
    derivedText.removeAll(keepingAtMost: limit)
    inputCount = 0
  }

  @inline(__always) package func kind(_ node: Int) -> Kind { nodes[node].kind }
  @inline(__always) package func next(_ node: Int) -> Int { Int(nodes[node].next) }
  @inline(__always) func isDerived(_ node: Int) -> Bool { node >= inputCount }

  /// The node's text as it is spelled. Deriving a node ends the life of a derived node's text.
  @inline(__always) package func text(_ node: Int) -> Bytes {
    (isDerived(node) ? derivedText.bytes : source).slice(Int(nodes[node].start), Int(nodes[node].end))
  }

  @inline(__always) package func string(_ node: Int) -> StringToken {
    StringToken(bytes: text(node), traits: nodes[node].traits)
  }

  /// An array's elements, or an object's keys; a key's value is the node after it.
  @inline(__always) package func children(_ node: Int) -> Children {
    Children(nodes: nodes.base, node: node &+ 1, end: next(node), valueOffset: kind(node) == .object ? 1 : 0)
  }

  /// Deriving a node ends its life.
  package struct Children: Sequence, IteratorProtocol {
    fileprivate let nodes: UnsafePointer<Node>
    fileprivate var node: Int
    fileprivate let end: Int
    fileprivate let valueOffset: Int

    @inline(__always) package mutating func next() -> Int? {
      guard node < end else { return nil }
      defer { node = Int(nodes[node &+ valueOffset].next) }
      return node
    }

    /// Those from one node up to another.
    func within(_ start: Int, _ end: Int) -> Self {
      Self(nodes: nodes, node: start, end: end, valueOffset: valueOffset)
    }

    package var count: Int { reduce(0) { total, _ in total + 1 } }
  }
}

extension Tape {
  /// The node that an alias or a wrapper stands for, or else the node itself.
  @inline(__always) func resolved(_ node: Int) -> Int {
    var plain = kind(node) == .alias ? Int(nodes[node].start) : node
    while _slowPath(nodes[plain].isWrapper) { plain = next(plain &+ 1) }
    return plain
  }

  /// The object must have a member.
  func makeWrapper(_ object: Int, of plain: Int) {
    nodes[object].isWrapper = true
    nodes[object + 1].next = UInt32(plain)
  }

  /// The value under the first key of an object that has this text.
  @inline(never) func member(_ name: Bytes, of object: Int, scratch: inout Buffer<UInt8>) throws(Fault)
    -> Int?
  {
    for key in children(object) where try string(key).decoded(in: &scratch) == name { return key + 1 }
    return nil
  }

  /// As `children`, for a loop that derives nodes as it goes.
  func walk(_ node: Int) -> Walk {
    Walk(node: node + 1, end: next(node), valueOffset: kind(node) == .object ? 1 : 0)
  }

  struct Walk: BitwiseCopyable {
    fileprivate var node: Int
    fileprivate let end: Int
    fileprivate let valueOffset: Int

    mutating func next(in tape: borrowing Tape) -> Int? {
      guard node < end else { return nil }
      defer { node = tape.next(node + valueOffset) }
      return node
    }
  }

  @inline(__always) func isContainer(_ node: Int) -> Bool { kind(node) == .array || kind(node) == .object }

  /// Whether it is a container that is not empty.
  @inline(__always) package func hasItems(_ node: Int) -> Bool { next(node) > node &+ 1 }

  func hasOneMember(_ node: Int) -> Bool {
    kind(node) == .object && hasItems(node) && next(node + 2) == next(node)
  }

  /// The work of looking at a node once, without its children.
  @inline(__always) func weight(of value: Int) -> Int {
    let node = resolved(value)
    return isContainer(node) ? 1 : 1 &+ Int(nodes[node].end &- nodes[node].start) / 32
  }

  /// A fault at the place in the input that the node came from.
  @inline(never) func fault(_ kind: Fault.Kind, at node: Int) -> Fault {
    Fault(kind, at: Int(nodes[origin(node)].start))
  }

  /// The input node that `node` is, or came from.
  func origin(_ node: Int) -> Int { isDerived(node) ? Int(origins[node - inputCount]) : node }

  /// Adds a scalar with this spelling, or a container that `closeDerived` ends.
  @discardableResult mutating func derive(_ kind: Kind, _ text: Bytes = "", from node: Int) throws(Fault)
    -> Int
  {
    let start = derivedText.count
    try derivedText.append(text)
    let added = try addDerived(kind, start: start, from: node)
    nodes[added].isIntegerLiteral = kind == .number && isIntegerLiteral(text)
    return added
  }

  @discardableResult mutating func derive(string text: Bytes, from node: Int) throws(Fault) -> Int {
    let start = derivedText.count
    try derivedText.append(quoting: text)
    let isEncoded = derivedText.count - start != text.count + 2
    let added = try addDerived(.string, start: start, from: node)
    if isEncoded { nodes[added].traits = .encoded }
    return added
  }

  /// A key cannot be an alias, so a string that becomes one is copied. Derived strings share their text.
  mutating func derive(copyOf string: Int, from node: Int) throws(Fault) {
    let (original, isShared) = (nodes[string], isDerived(string))
    let copy = try derive(.string, isShared ? "" : text(string), from: node)
    nodes[copy].traits = original.traits
    if isShared { (nodes[copy].start, nodes[copy].end) = (original.start, original.end) }
  }

  mutating func derive(aliasOf node: Int) throws(Fault) {
    _ = try addDerived(.alias, start: resolved(node), from: node)
  }

  func closeDerived(_ container: Int) { nodes[container].next = UInt32(truncatingIfNeeded: nodes.count) }

  /// Adds the nodes of a JSON text. After a fault the tape is as it was.
  mutating func derive(json: Bytes, _ grammar: Grammar, from node: Int) throws(Fault) -> Int {
    let (mark, origin) = (mark, UInt32(truncatingIfNeeded: origin(node)))
    work &+= 1 &+ json.count / 4
    do {
      try derivedText.append(json)
      try checkDerivedSize()
      _ = try TapeBuilder.scan(
        derivedText.bytes.from(mark.text), at: mark.text, grammar, isWhole: true, into: &nodes)
      try origins.append(repeating: origin, count: nodes.count - mark.nodes)
    } catch {
      truncate(to: mark)
      throw error
    }
    return mark.nodes
  }

  var mark: (nodes: Int, text: Int) { (nodes.count, derivedText.count) }

  mutating func truncate(to mark: (nodes: Int, text: Int)) {
    nodes.count = mark.nodes
    origins.count = mark.nodes - inputCount
    derivedText.count = mark.text
  }

  private mutating func addDerived(_ kind: Kind, start: Int, from node: Int) throws(Fault) -> Int {
    try checkDerivedSize()
    work &+= kind == .alias ? 1 : 1 &+ (derivedText.count &- start) / 8
    try origins.append(UInt32(truncatingIfNeeded: origin(node)))
    try nodes.append(
      Node(kind: kind, start: UInt32(start), end: UInt32(derivedText.count), next: UInt32(nodes.count + 1)))
    return nodes.count - 1
  }

  private func checkDerivedSize() throws(Fault) {
    if max(derivedText.count, nodes.count) > Int32.max { throw Fault(.work) }
  }
}
