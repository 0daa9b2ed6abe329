/// Finds one member of an object by name, as a property would find it: under its exact name, else
/// under an alike key, with `duplicates` and `collisions` settling between several.
struct MemberLookup: ~Copyable {
  enum Found: BitwiseCopyable {
    case nothing
    /// The member's key. Its value is the next node.
    case key(Int)
    case failed(Failure)
  }

  let rules: Ref<Rules>
  private var cleaner = Cleaner()
  private var index = KeyIndex()
  private var usesIndex = false

  init(rules: Ref<Rules>) { self.rules = rules }

  mutating func removeAll(keepingAtMost limit: Int) {
    cleaner.removeAll(keepingAtMost: limit)
    index.removeAll(keepingAtMost: limit)
  }

  /// Says how many paths will be followed from one object, before the tape is another.
  mutating func expect(paths count: Int) {
    index.removeAll()
    usesIndex = count >= 12
  }

  /// The values that lose to another are noted in `draft`, if one is given.
  mutating func find(
    _ name: KeyName, in object: Int, _ tape: inout Tape, losers draft: UnsafeMutablePointer<Draft>?
  ) throws(Fault) -> Found {
    var found = Found.nothing
    var work = 0
    defer { tape.work &+= work / 4 }
    for key in try keys(like: name.text, areAlike: false, in: object, tape, &work) {
      work &+= 1
      let node = tape.nodes[key]
      guard Int(node.end &- node.start) == name.text.count &+ 2 || !node.traits.isEmpty,
        try cleaner.decode(tape.string(key)).isSame(as: name.text)
      else { continue }
      guard try admit(key, to: &found, .duplicate, tape, draft) else { return found }
    }
    guard case .nothing = found, let form = name.alikeForm else { return found }
    for key in try keys(like: form, areAlike: true, in: object, tape, &work) {
      let text = try cleaner.decode(tape.string(key))
      work &+= 1 &+ text.count / 2
      guard try isAlike(text, to: name) else { continue }
      guard try admit(key, to: &found, .collision, tape, draft) else { return found }
    }
    return found
  }

  /// Those of the object's keys that may be the text, or have it as their alike form.
  @inline(__always) private mutating func keys(
    like text: Bytes, areAlike: Bool, in object: Int, _ tape: borrowing Tape, _ work: inout Int
  ) throws(Fault) -> Tape.Children {
    let all = tape.children(object)
    guard usesIndex, tape.next(object) - object > 24, !areAlike || rules.keys != .identifier else {
      return all
    }
    let owner = 2 &* object &+ (areAlike ? 1 : 0)
    if try index.begin(owner) {
      for key in all {
        let own = try cleaner.decode(tape.string(key))
        work &+= 1 &+ own.count / 2
        try index.add(key, spelled: areAlike ? cleaner.alikeForm(of: own) : own, to: owner)
      }
    }
    switch index.find(text, in: owner) {
    case .nothing: return all.within(0, 0)
    case .key(let key): return all.within(key, key + 1)
    case .several: return all
    }
  }

  private mutating func isAlike(_ key: Bytes, to name: KeyName) throws(Fault) -> Bool {
    let form = name.alikeForm.unsafelyUnwrapped
    let first = key[orZero: 0]
    if !first.isLetter || first.lowercased == form[orZero: 0], try cleaner.alikeForm(of: key) == form {
      return true
    }
    return rules.keys == .identifier ? try cleaner.convert(key, to: .identifier) == name.text : false
  }

  /// Settles between a key and the one found before it. False if that is an error.
  @inline(__always) private mutating func admit(
    _ key: Int, to found: inout Found, _ complaint: Complaint, _ tape: borrowing Tape,
    _ draft: UnsafeMutablePointer<Draft>?
  ) throws(Fault) -> Bool {
    guard case .key(let earlier) = found else {
      found = .key(key)
      return true
    }
    let isRepeat = complaint == .duplicate || tape.text(key) == tape.text(earlier)
    let cause = Failure(
      complaint: isRepeat ? .duplicate : .collision, node: UInt32(key), subject: UInt32(earlier))
    let conflict = isRepeat ? rules.duplicates : rules.collisions
    if conflict == .error, isRepeat || !tape.isSpelledAlike(key + 1, earlier + 1) {
      found = .failed(cause)
      return false
    }
    if conflict == .last { found = .key(key) }
    try draft?.pointee.note(.duplicate, (conflict == .last ? earlier : key) + 1, cause: cause)
    return true
  }
}

extension Tape {
  func isSpelledAlike(_ one: Int, _ other: Int) -> Bool {
    let (one, other) = (resolved(one), resolved(other))
    return !(isDerived(one) && isContainer(one)) && text(one) == text(other)
  }
}
