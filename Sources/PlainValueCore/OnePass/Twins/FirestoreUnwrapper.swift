//  {"tags": {"arrayValue": {"values": [{"stringValue": "a"}]}}}
//  {"tags":                           [                "a" ]  }

/// The consumer that is the one-pass twin of `wrappers: firestore`. It copies the input without its wrappers, for
/// the writer to read in its place. One that cannot be read needs the tape.
struct FirestoreUnwrapper: StructureConsumer {
  private let address: UnsafeMutablePointer<OnePass>
  /// The input from here to the cursor is still to be copied.
  private var uncopied: UnsafePointer<UInt8>
  private var containers = ShallowStack()
  /// A bit for each of those, the innermost lowest: set if it is a wrapper's shell.
  private var shells: UInt64 = 0
  /// Where the content of the last wrapper starts. An object there has the user's own keys.
  private var content: UnsafePointer<UInt8>

  private init(_ address: UnsafeMutablePointer<OnePass>, at start: UnsafePointer<UInt8>) {
    (self.address, uncopied, content) = (address, start, start - 1)
  }

  private var state: OnePass {
    @_transparent unsafeAddress { UnsafePointer(address) }
    @_transparent nonmutating unsafeMutableAddress { address }
  }

  /// Puts the value that `input` starts with in `unwrapped`, and returns the length read.
  @inline(never) static func read(_ input: Bytes, _ address: UnsafeMutablePointer<OnePass>, isWhole: Bool)
    throws(Fault) -> Int
  {
    try Cursor.reading(input) { (start) throws(Fault) in
      var (cursor, reader) = (start, Self(address, at: input.base))
      reader.state.unwrapped.removeAll()
      try reader.scan(&cursor, reader.state.grammar(in: reader.state.top), isWhole: isWhole)
      try reader.copy(upTo: cursor.position)
      return cursor.offset
    }
  }

  @_transparent private mutating func copy(upTo end: UnsafePointer<UInt8>) throws(Fault) {
    try state.unwrapped.append(Bytes(uncopied, count: end - uncopied))
    uncopied = end
  }

  @_transparent mutating func takeWhole(_ container: Container, _ cursor: inout Cursor) throws(Fault) -> Bool
  {
    guard container == .object, cursor.position > content, let end = try unwrap(at: cursor) else {
      return false
    }
    cursor.position = end
    return true
  }

  /// The end of the object, if it is a wrapper and has been replaced. Of one that holds a container, only the start
  /// is left out.
  @inline(never) private mutating func unwrap(at start: Cursor) throws(Fault) -> UnsafePointer<UInt8>? {
    let grammar = state.rules.grammar
    var cursor = start.advanced(1)
    guard try cursor.peek(.quote, grammar) else { return nil }
    guard let name = try cursor.takeKey(grammar) else { throw .needsTape }
    guard name.last == ascii("e"), Unwrapper.isFirestoreType(name) else { return nil }
    try copy(upTo: start.position)
    let plain: Bytes
    while try cursor.skipBlank(grammar) {}
    if cursor.byte != ascii("{") {
      guard let token = try cursor.takeScalar(grammar),
        let scalar = try state.unwrapper.value(ofFirestore: name, holding: token), scalar.kind != .nonFinite
      else { throw .needsTape }
      plain = scalar.text
    } else if let (kind, member) = Unwrapper.firestoreContent(of: name), try cursor.take(ascii("{"), grammar)
    {
      plain = kind == .array ? "[]" : "{}"
      guard try cursor.take(ascii("}"), grammar) else {
        guard try cursor.takeKey(grammar) == member, try cursor.peek(plain[0], grammar) else {
          throw .needsTape
        }
        (uncopied, content) = (cursor.position, cursor.position)
        return nil
      }
      // The scanner has not seen how deep that object lies.
      guard grammar.depthLimit > 64 + state.ledger.root.count else { throw .needsTape }
    } else {
      // The first key of a point is its own, or the object around it is no wrapper.
      var inner = cursor
      guard Unwrapper.FirestoreType(named: name) == .point, try inner.take(ascii("{"), grammar),
        let key = try inner.takeKey(grammar),
        !Unwrapper.isFirestoreType(key)
      else { throw .needsTape }
      (uncopied, content) = (cursor.position, cursor.position)
      return nil
    }
    guard try cursor.take(ascii("}"), grammar) else { throw .needsTape }
    try state.unwrapped.append(plain)
    uncopied = cursor.position
    return uncopied
  }

  @_transparent mutating func open(_ container: Container, at cursor: Cursor) throws(Fault) {
    try containers.push(container)
    shells = shells << 1 | (cursor.position < content ? 1 : 0)
  }

  @_transparent mutating func close(_ container: Container, at cursor: Cursor) throws(Fault) -> Container {
    if shells & 1 == 1 {
      try copy(upTo: cursor.position - 1)
      uncopied = cursor.position
    }
    shells >>= 1
    return containers.pop()
  }

  @_transparent func comma(in container: Container) throws(Fault) { if shells & 1 == 1 { throw .needsTape } }

  @_transparent func key(_ token: StringToken, at cursor: Cursor) {}
}
