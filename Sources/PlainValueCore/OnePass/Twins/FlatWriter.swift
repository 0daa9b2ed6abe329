/// The consumer that is the one-pass twin of `Flattener`. It reads the compact JSON that the writer has made, in
/// which no key is data. Two names that may meet send the document to the tape, which knows where they came from.
struct FlatWriter: StructureConsumer {
  /// What it keeps from one document to the next.
  struct Scratch: ~Copyable {
    struct Open: BitwiseCopyable {
      var container: Container
      var isLifted = false
      /// The part of `prefixes` that the names in it start with.
      var prefix: (start: Int, end: Int)
    }

    fileprivate var open = Buffer<Open>()
    /// For each open object that stays, a quote, and then the names of the objects that are being lifted into it.
    fileprivate var prefixes = Buffer<UInt8>()
    fileprivate var separator = Buffer<UInt8>()

    mutating func removeAll(keepingAtMost limit: Int) {
      open.removeAll(keepingAtMost: limit)
      prefixes.removeAll(keepingAtMost: limit)
    }
  }

  private let address: UnsafeMutablePointer<OnePass>
  /// The input from here to the cursor is still to be copied.
  private var uncopied: UnsafePointer<UInt8>
  private var isLifting = false

  private var state: OnePass {
    @_transparent unsafeAddress { UnsafePointer(address) }
    @_transparent nonmutating unsafeMutableAddress { address }
  }

  /// Appends the flat form of `json`, which must not lie in the output.
  @inline(never) static func write(
    _ json: Bytes, _ address: UnsafeMutablePointer<OnePass>
  ) throws(Fault) {
    let writer = FlatWriter(address: address, uncopied: json.base)
    if writer.state.lifting.separator.isEmpty {
      try writer.state.lifting.separator.append(quoting: writer.state.rules.flatten.unsafelyUnwrapped)
    }
    writer.state.lifting.removeAll(keepingAtMost: .max)
    try writer.state.lifting.open.append(Scratch.Open(container: .none, prefix: (0, 0)))
    try Cursor.reading(json) { (start) throws(Fault) in
      var (cursor, writer) = (start, writer)
      try writer.scan(&cursor, .unlimited, isWhole: true)
      try writer.copy(upTo: json.end, of: cursor)
    }
  }

  @_transparent private var innermost: Scratch.Open { state.lifting.open.last }

  @_transparent private mutating func copy(upTo end: UnsafePointer<UInt8>, of cursor: Cursor) throws(Fault) {
    try state.output.append(Bytes(uncopied, count: end - uncopied), readableUpTo: cursor.end)
    uncopied = end
  }

  @_transparent mutating func key(_ token: StringToken, at cursor: Cursor) throws(Fault) {
    let outer = innermost
    isLifting = cursor.byte == ascii("{") && cursor.byte(after: 1) != ascii("}")
    guard isLifting || outer.isLifted else { return try state.keys.note(token.bytes) }
    try copy(upTo: token.bytes.base, of: cursor)
    if isLifting {
      try state.lifting.prefixes.append(token.content)
      let separator = state.lifting.separator.bytes
      try state.lifting.prefixes.append(separator.slice(1, separator.count &- 1))
      try state.lifting.prefixes.reserve(extra: ByteBlock.size)
      uncopied = cursor.position + 1
      return
    }
    let start = state.output.count
    try state.output.append(
      padded: state.lifting.prefixes.bytes.slice(outer.prefix.start, outer.prefix.end))
    uncopied += 1
    try copy(upTo: token.bytes.end, of: cursor)
    try state.checkSize()
    try state.keys.note(state.output.bytes.from(start))
  }

  @_transparent mutating func open(_ container: Container, at cursor: Cursor) throws(Fault) {
    var start = state.lifting.prefixes.count
    if isLifting {
      start = innermost.prefix.start
    } else if container == .object {
      try state.lifting.prefixes.append(.quote)
      try state.keys.repeats.enterObject()
    }
    try state.lifting.open.append(
      Scratch.Open(
        container: container, isLifted: isLifting, prefix: (start, state.lifting.prefixes.count)))
    isLifting = false
  }

  @_transparent mutating func close(_ container: Container, at cursor: Cursor) throws(Fault) -> Container {
    if innermost.isLifted {
      try copy(upTo: cursor.position - 1, of: cursor)
      uncopied += 1
    } else if container == .object, try state.keys.repeats.leaveObjectFindingRepeat() {
      throw .needsTape
    }
    state.lifting.open.count &-= 1
    state.lifting.prefixes.count = innermost.prefix.end
    return innermost.container
  }

  @_transparent func takeWhole(_ container: Container, _ cursor: inout Cursor) -> Bool { false }
  @_transparent func comma(in container: Container) {}
}
