//  input     …7},⏎  {"User_ID": "a"…
//  spelling    },⏎  {"User_ID":␣
//  written     },{"userId":
//  moves       close and open; then the key

/// All that lies between two scalars, with what the writer does for it.
struct Gap: BitwiseCopyable {
  typealias Reference = Ref<Gap>

  /// What its brackets do to the writer's levels. A move has one or more of three parts, in this order: it closes
  /// a container, passes a key that no scalar follows, and opens a container or passes an empty one.
  struct Move: BitwiseCopyable {
    /// Where a bracket stands in `spelling`, and in `written`.
    typealias Place = (input: UInt16, output: UInt16)

    var opening: Level.Opening
    var key: KeyBook.Entry?
    /// Of the container that closing must come back to.
    var outerContext = 0
    var closer: Place = (0, 0)
    var opener: Place = (0, 0)
    var closes = false
    var opens = false
    var isEmpty = false
    var next: Ref<Move>?
  }

  /// The first block of `spelling`, and a bit for each of its bytes.
  fileprivate var head = ByteBlock()
  fileprivate var headBits: UInt32 = 0
  fileprivate var hits: UInt32 = 0
  /// Both can be read as whole blocks. `spelling` has no NUL, which could match past the end of an input.
  var spelling: Bytes = ""
  var written: Bytes = ""
  /// The bytes that may come next, as a bit for each modulo 64. No blank or bracket shares one with a scalar.
  var followers = UInt64.max
  /// The next to try from the same state.
  var other: Reference?
  var moves = Table<Move>.empty
  /// The key of the value that follows, if that is a member, and its shape for the hot loop.
  var key: KeyBook.Entry?
  var shape = Shape.Reference.unset
  /// The state after that value. Nil if the gap ends with a container, and so with no value to follow.
  var target: Predictor.State.Reference?
  /// Whether it starts by closing a container that has items, and so takes the last comma back.
  var takesCommaBack = false
  /// Whether it is one block with no brackets, makes the output no longer than the input, and leads to a scalar.
  fileprivate var isPlain = false
  /// Whether its one move closes an element and opens the next.
  fileprivate var reopens = false
  fileprivate var reviewedHits: UInt32 = 0

  @inline(__always) private static func bit(_ character: Unicode.Scalar) -> UInt64 {
    1 &<< UInt64(character.value)
  }
  static var scalarStarts: UInt64 { bit("\"") | bit("-") | 0x3FF * bit("0") | bit("f") | bit("n") | bit("t") }
  static var containerStarts: UInt64 { bit("[") | bit("{") }

  /// A copy that lives, with all that it points to, in the arena.
  func kept(in arena: inout Arena) throws(Fault) -> Reference {
    let length = spelling.count + written.count
    let (gap, texts) = try arena.store(self, thenBytes: length + ByteBlock.size)
    texts.initialize(repeating: 0, count: length + ByteBlock.size)
    spelling.copy(to: texts)
    written.copy(to: texts + spelling.count)
    gap.fields.spelling = Bytes(texts, count: spelling.count)
    gap.fields.written = Bytes(texts + spelling.count, count: written.count)
    gap.fields.head = ByteBlock(loading: texts)
    gap.fields.headBits = ~(UInt32.max << spelling.count)
    gap.fields.moves = try arena.copy(moves)
    for index in moves.indices.dropFirst() {
      gap.fields.moves[index - 1].next = gap.firstMove?.advanced(by: index)
    }
    gap.fields.isPlain =
      moves.isEmpty && followers == Self.scalarStarts && written.count <= spelling.count
      && spelling.count <= ByteBlock.size
    gap.fields.reopens = moves.count == 1 && moves[0].closes && moves[0].opens && moves[0].key == nil
    return gap
  }
}

extension Ref<Gap> {
  @_transparent var length: Int { fields.spelling.count }
  @_transparent var written: Bytes { fields.written }
  @_transparent var reopens: Bool { fields.reopens }
  @_transparent var isPlain: Bool { fields.isPlain }
  @_transparent var firstMove: Ref<Gap.Move>? { fields.moves.baseAddress.map { .init($0) } }
  @_transparent var key: KeyBook.Entry? { fields.key }
  @_transparent var shape: Shape.Reference { fields.shape }
  @_transparent var target: Predictor.State.Reference? { fields.target }
  @_transparent var takesCommaBack: Bool { fields.takesCommaBack }
  var other: Self? {
    @_transparent get { fields.other }
    @_transparent nonmutating set { fields.other = newValue }
  }

  @_transparent func starts(as block: ByteBlock) -> Bool {
    ~UInt32(truncatingIfNeeded: block.matching(fields.head).bits) & fields.headBits == 0
  }

  /// Whether the rest of it is at the cursor too, and then a byte that may follow.
  @_transparent func goesOn(at cursor: Cursor) -> Bool {
    var done = ByteBlock.size
    while _slowPath(done < length) {
      let same = cursor.advanced(done).block.matching(ByteBlock(loading: fields.spelling.base + done))
      guard (~same.bits).trailingZeroBitCount >= min(length &- done, ByteBlock.size) else { return false }
      done &+= ByteBlock.size
    }
    return mayBeFollowed(by: cursor.advanced(length).ahead[0])
  }

  @_transparent func mayBeFollowed(by byte: UInt8) -> Bool { fields.followers &>> UInt64(byte) & 1 != 0 }

  @_transparent func countHit() { fields.hits &+= 1 }

  /// Its hits since the last call.
  func takeHits() -> Int {
    defer { fields.reviewedHits = fields.hits }
    return Int(min(fields.hits &- fields.reviewedHits, 1 << 24))
  }
}

extension Ref<Gap.Move> {
  @_transparent var closes: Bool { fields.closes }
  @_transparent var outerContext: Int { fields.outerContext }
  @_transparent var input: Int { Int(fields.closer.input) }
  @_transparent var output: Int { Int(fields.closer.output) }
  @_transparent var key: KeyBook.Entry? { fields.key }
  @_transparent var opens: Bool { fields.opens }
  @_transparent var isEmpty: Bool { fields.isEmpty }
  @_transparent var opening: Ref<Level.Opening> { .init(to: &fields.opening) }
  @_transparent var openingInput: Int { Int(fields.opener.input) }
  @_transparent var openingOutput: Int { Int(fields.opener.output) }
  @_transparent var next: Self? { fields.next }
}
