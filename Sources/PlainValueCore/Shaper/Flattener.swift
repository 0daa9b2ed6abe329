// {"id":1,"req":{"to":{"host":"a"}},"hops":[{"at":{"ms":2}}]}  →  {"id":1,"req_to_host":"a","hops":[{"at_ms":2}]}

/// The `flatten` rule. It writes a finished value again, from a tape of the output.
struct Flattener: ~Copyable {
  /// Two keys whose joined names meet, and the value that was not kept.
  struct Clash: BitwiseCopyable {
    var earlier: Int
    var later: Int
    var loser: Int
  }

  /// A member of a flat object. Its name, in quotes and with its colon, lies in `names`.
  struct Leaf: BitwiseCopyable {
    var name: (start: Int, end: Int)
    /// Nil once it has lost to another of its name.
    var key: Int?
  }

  /// A container that is being written: an array's elements by their nodes, or an object's leaves.
  struct Open: BitwiseCopyable {
    var next: Int
    var end: Int
    /// For an object, how many leaves and bytes of names there were before it.
    var mark: (leaves: Int, names: Int)?
  }

  /// Of the last value. If that was not written, there is just the one that is its error.
  private(set) var clashes = Buffer<Clash>()
  private let rules: Ref<Rules>
  private var open = Buffer<Open>()
  private var leaves = Buffer<Leaf>()
  private var names = Buffer<UInt8>()
  /// How long the value's output may be, and so its names too.
  private var room = 0
  /// The names of the objects that are being lifted, joined, after a quote.
  private var prefix = Buffer<UInt8>()
  private var lifted = Buffer<(children: Tape.Walk, prefixLength: Int)>()
  private var separator = Buffer<UInt8>()
  private var index: TextIndex
  private var firsts = Buffer<Int>()
  private var writer = TapeWriter()

  init(rules: Ref<Rules>, hashKey: HashKey) {
    self.rules = rules
    index = TextIndex(key: hashKey)
  }

  mutating func removeAll(keepingAtMost limit: Int = .max) {
    clashes.removeAll(keepingAtMost: limit)
    open.removeAll(keepingAtMost: limit)
    leaves.removeAll(keepingAtMost: limit)
    names.removeAll(keepingAtMost: limit)
    prefix.removeAll(keepingAtMost: limit)
    lifted.removeAll(keepingAtMost: limit)
    index.removeAll(keepingAtMost: limit)
    firsts.removeAll(keepingAtMost: limit)
    writer.removeAll(keepingAtMost: limit)
  }

  /// Appends the value. False if two names meet, and that is an error.
  @inline(never) mutating func write(_ top: Int, of tape: borrowing Tape, to draft: inout Draft) throws(Fault)
    -> Bool
  {
    removeAll()
    room = draft.limit - draft.output.count
    if separator.isEmpty { try separator.append(quoting: rules.flatten.unsafelyUnwrapped) }
    guard try enter(top, of: tape, &draft) else { return false }
    while !open.isEmpty {
      var next = open.last.next
      guard next < open.last.end else {
        let mark = open.popLast().unsafelyUnwrapped.mark
        if let mark { (leaves.count, names.count) = mark }
        try draft.output.closeContainer(mark == nil ? ascii("]") : ascii("}"))
        try draft.checkSize()
        try draft.output.append(ascii(","))
        continue
      }
      if open.last.mark == nil {
        open.last.next = tape.next(next)
      } else {
        open.last.next += 1
        guard let key = leaves[next].key else { continue }
        try draft.output.append(padded: name(of: next))
        next = key + 1
      }
      guard try enter(next, of: tape, &draft) else { return false }
    }
    draft.output.count -= 1
    return true
  }

  @inline(__always) private func name(of leaf: Int) -> Bytes {
    names.bytes.slice(leaves[leaf].name.start, leaves[leaf].name.end)
  }

  /// Writes a scalar and its comma, or opens a container.
  @inline(__always) private mutating func enter(_ value: Int, of tape: borrowing Tape, _ draft: inout Draft)
    throws(Fault) -> Bool
  {
    let node = tape.resolved(value)
    switch tape.kind(node) {
    case .array:
      try open.append(Open(next: node + 1, end: tape.next(node)))
      try draft.output.append(ascii("["))
    case .object:
      let mark = (leaves: leaves.count, names: names.count)
      if try gatherLeaves(of: node, tape), try !settleClashes(from: mark.leaves, tape) { return false }
      try open.append(Open(next: mark.leaves, end: leaves.count, mark: mark))
      try draft.output.append(ascii("{"))
    default:
      try draft.output.append(tape.text(node))
      try draft.output.append(ascii(","))
    }
    return true
  }

  /// Returns whether any member moved up.
  private mutating func gatherLeaves(of object: Int, _ tape: borrowing Tape) throws(Fault) -> Bool {
    var children = tape.walk(object)
    var hasLifted = false
    prefix.removeAll()
    try prefix.append(.quote)
    while true {
      guard let key = children.next(in: tape) else {
        guard let outer = lifted.popLast() else { break }
        (children, prefix.count) = outer
        continue
      }
      let text = tape.text(key).from(1)
      if isLifted(key, tape) {
        try lifted.append((children, prefix.count))
        try prefix.append(text.upTo(text.count - 1))
        try prefix.append(separator.bytes.slice(1, separator.count - 1))
        (children, hasLifted) = (tape.walk(tape.resolved(key + 1)), true)
        continue
      }
      let start = names.count
      try names.append(prefix.bytes)
      try names.append(text)
      try names.append(ascii(":"))
      try leaves.append(Leaf(name: (start, names.count), key: key))
      if _slowPath(names.count > room) { throw Fault(.outputBytes) }
    }
    try names.reserve(extra: ByteBlock.size)
    return hasLifted
  }

  /// An empty object stays, and so does one with a key that is data, or under one.
  @inline(__always) private func isLifted(_ key: Int, _ tape: borrowing Tape) -> Bool {
    let value = tape.resolved(key + 1)
    return tape.kind(value) == .object && tape.hasItems(value)
      && !tape.nodes[key].traits.contains(.dataKey)
      && !tape.children(value).contains { tape.nodes[$0].traits.contains(.dataKey) }
  }

  /// False if two of the leaves have one name, and that is an error.
  private mutating func settleClashes(from first: Int, _ tape: borrowing Tape) throws(Fault) -> Bool {
    let conflict = rules.collisions
    index.removeAll()
    firsts.removeAll()
    for leaf in first..<leaves.count {
      let (number, isNew) = try index.insert(name(of: leaf))
      guard !isNew, let earlier = leaves[firsts[number]].key, let later = leaves[leaf].key else {
        try firsts.append(leaf)
        continue
      }
      let isError = conflict == .error ? try !writer.areEqual(earlier + 1, later + 1, of: tape) : false
      if isError { clashes.removeAll() }
      try clashes.append(
        Clash(earlier: earlier, later: later, loser: (conflict == .last ? earlier : later) + 1))
      if isError { return false }
      if conflict == .last { leaves[firsts[number]].key = later }
      leaves[leaf].key = nil
    }
    return true
  }
}
