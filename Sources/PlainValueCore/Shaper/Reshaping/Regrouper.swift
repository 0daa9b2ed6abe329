// nest ".":          {"a.b":1,"c":2,"a.d":3}  →  {"a":{"b":1,"d":3},"c":2}
// duplicates "list": {"a":1,"c":2,"a":3}      →  {"a":[1,3],"c":2}

/// Gathers an object's members by their keys, before any schema is looked at. The result is derived on the
/// tape, and the object stands for it as a wrapper does, so that no other step need know.
struct Regrouper: ~Copyable {
  /// A member, or a group of them, in a tree whose root is the first twig. The links are indices; 0 is none.
  struct Twig: BitwiseCopyable {
    /// A part of the key. Nil if the key stays whole.
    var name: Bytes?
    var key: Int
    var first = 0
    var last = 0
    var next = 0
  }

  private var twigs = Buffer<Twig>()
  /// The labels of the groups, and the twig of each.
  private var labels: TextIndex
  private var groups = Buffer<Int>()
  private var texts = Arena()
  private var label = Buffer<UInt8>()
  private var cleaner = Cleaner()

  init(hashKey: HashKey) { labels = TextIndex(key: hashKey) }

  mutating func removeAll(keepingAtMost limit: Int = .max) {
    twigs.removeAll(keepingAtMost: limit)
    labels.removeAll(keepingAtMost: limit)
    groups.removeAll(keepingAtMost: limit)
    label.removeAll(keepingAtMost: limit)
    cleaner.removeAll(keepingAtMost: limit)
    texts.removeAll()
  }

  mutating func listRepeats(of object: Int, _ tape: inout Tape, _ draft: inout Draft) throws(Fault) {
    try begin()
    var memberCount = 0
    for key in tape.children(object) {
      let name = try cleaner.decode(tape.string(key))
      try add(Twig(key: key), under: group(named: name, under: 0, Twig(key: key)))
      memberCount += 1
    }
    guard groups.count < memberCount else { return }
    let regrouped = try tape.derive(.object, from: object)
    for group in groups.all {
      let twig = twigs[group]
      try tape.derive(copyOf: twig.key, from: twig.key)
      let list = twig.first == twig.last ? nil : try tape.derive(.array, from: object)
      var member = twig.first
      while member != 0 {
        try tape.derive(aliasOf: twigs[member].key + 1)
        member = twigs[member].next
      }
      guard let list else { continue }
      tape.closeDerived(list)
      try draft.note(.coerced, twig.key + 1)
    }
    tape.closeDerived(regrouped)
    tape.makeWrapper(object, of: regrouped)
  }

  /// A value and a group of one name both stay, for the binder to settle.
  mutating func nest(
    _ object: Int, at separator: Bytes, depthLimit: Int, _ tape: inout Tape, _ draft: inout Draft
  )
    throws(Fault)
  {
    try begin()
    for key in tape.children(object) {
      var rest = try cleaner.decode(tape.string(key))
      let partCount = Self.partCount(of: rest, at: separator)
      guard partCount > 1 else {
        try add(Twig(key: key), under: 0)
        continue
      }
      guard partCount <= depthLimit else { throw tape.fault(.depth, at: key) }
      if tape.nodes[key].traits.contains(.damaged) { try draft.note(.replaced, key) }
      rest = try texts.copy(rest)
      var parent = 0
      while let end = rest.index(ofText: separator) {
        parent = try group(named: rest.upTo(end), under: parent, Twig(name: rest.upTo(end), key: key))
        rest = rest.from(end + separator.count)
      }
      try add(Twig(name: rest, key: key), under: parent)
    }
    if !groups.isEmpty { tape.makeWrapper(object, of: try deriveTree(from: object, &tape)) }
  }

  /// 1 for a key that has an empty part, since it stays whole.
  private static func partCount(of key: Bytes, at separator: Bytes) -> Int {
    var (rest, count) = (key, 1)
    while let end = rest.index(ofText: separator) {
      rest = rest.from(end + separator.count)
      if end == 0 || rest.isEmpty { return 1 }
      count += 1
    }
    return count
  }

  private func deriveTree(from object: Int, _ tape: inout Tape) throws(Fault) -> Int {
    // For each open object, its node and the twig to go on with after it.
    var open = Buffer<(node: Int, next: Int)>()
    let top = try tape.derive(.object, from: object)
    try open.append((top, 0))
    var current = twigs[0].first
    while !open.isEmpty {
      guard current != 0 else {
        tape.closeDerived(open.last.node)
        current = open.popLast().unsafelyUnwrapped.next
        continue
      }
      let twig = twigs[current]
      if let name = twig.name {
        try tape.derive(string: name, from: twig.key)
      } else {
        try tape.derive(copyOf: twig.key, from: twig.key)
      }
      if twig.first == 0 {
        try tape.derive(aliasOf: twig.key + 1)
        current = twig.next
      } else {
        let group = try tape.derive(.object, from: object)
        tape.nodes[group].traits = .nested
        try open.append((group, twig.next))
        current = twig.first
      }
    }
    return top
  }

  private mutating func begin() throws(Fault) {
    removeAll()
    try twigs.append(Twig(key: 0))
  }

  /// The group of this name, which is `twig` if there is none yet.
  private mutating func group(named name: Bytes, under parent: Int, _ twig: Twig) throws(Fault) -> Int {
    label.removeAll()
    try label.append(memoryOf: parent)
    try label.append(name)
    let (number, isNew) = try labels.insert(label.bytes, copyingTo: &texts)
    if isNew {
      try groups.append(twigs.count)
      try add(twig, under: parent)
    }
    return groups[number]
  }

  private mutating func add(_ twig: Twig, under parent: Int) throws(Fault) {
    let (added, last) = (twigs.count, twigs[parent].last)
    try twigs.append(twig)
    if last == 0 { twigs[parent].first = added } else { twigs[last].next = added }
    twigs[parent].last = added
  }
}

extension StringTraits {
  /// Of an object: it is a group that `nest` made.
  @_transparent fileprivate static var nested: Self { .nul }
}

extension Tape {
  func isNested(_ node: Int) -> Bool { kind(node) == .object && nodes[node].traits.contains(.nested) }

  /// The input node that gives an error or an entry its path. A group that `nest` made stands where its first key
  /// stood, though its origin is the object over which its members are spread.
  @inline(never) func place(of node: Int) -> Int {
    origin(isNested(resolved(node)) ? resolved(node) + 1 : node)
  }
}

extension Shaper {
  /// Under `duplicates: list`, regroups each object that is spelled inside a value. Returns what the value is then.
  @inline(never) mutating func listingRepeats(within top: Int) throws(Fault) -> Int {
    guard rules.duplicates == .list else { return top }
    for node in top..<tape.next(top) where tape.kind(node) == .object && tape.next(node) > node + 3 {
      try reshaper.regrouper.listRepeats(of: node, &tape, &draft)
    }
    return tape.resolved(top)
  }

  /// Applies `nest` to each object inside a value, but for those of `keepKeys`.
  @inline(never) mutating func nestKeys(within top: Int, at separator: Bytes) throws(Fault) {
    var tour = Tour()
    tour.begin(at: top)
    while let (node, keysAreData) = try dataPaths.next(of: &tour, in: tape) {
      guard tape.kind(node) == .object, !keysAreData else { continue }
      try reshaper.regrouper.nest(node, at: separator, depthLimit: stack.depthLimit, &tape, &draft)
    }
  }
}
