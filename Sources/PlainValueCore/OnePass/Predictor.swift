//            {"id":        ,"tags":[            ]}
//   start ──────────▶ id ───────────▶ tags[] ─────────▶ end
//                      │               ▲  │ ,
//                      │ ,"tags":[]}   └──┘
//                      └────────────────────────────────▶ end
//
// Records repeat all that lies between their scalars. A state stands for the keys that each open object has had.
// A gap holds the input from one scalar to the next, and what the writer wrote for it, so that a familiar
// record costs one comparison and one copy for each scalar, however much structure lies between.
//
// It holds no rule: `Recorder` watches the writer, and `Replay.swift` repeats what that did. A container is
// replayed whole or not at all, so no result depends on what has been learned.

/// What has been learned of containers, and whether learning pays.
struct Predictor: ~Copyable {
  struct State: BitwiseCopyable {
    typealias Reference = UnsafeMutablePointer<State>

    /// What leads from one state to another, besides the end of a container.
    enum Move: Equatable, BitwiseCopyable {
      case open(Container)
      case key(KeyBook.Entry)
      case nextElement
    }

    var firstGap: Gap.Reference?
    /// The state that the end of the innermost container goes back to.
    var outer: Reference?
    fileprivate var move = Move.nextElement
    fileprivate var firstChild: Reference?
    fileprivate var sibling: Reference?
  }

  struct Gap: BitwiseCopyable {
    typealias Reference = UnsafeMutablePointer<Gap>

    enum Sequel: BitwiseCopyable { case scalar, omittedScalar, end }

    /// Both can be read as whole blocks. `spelling` has no NUL, which could match past the end of an input.
    var spelling: Bytes
    var written: Bytes
    var target: State.Reference
    /// The next to try from the same state.
    var other: Reference?
    /// The scalar's shape for the hot loop, and for its steps: see `KeyBook.Meaning`.
    var shape: Shape.Reference
    var ownShape: Shape.Reference
    /// How many defaults `written` holds.
    var filled: UInt32 = 0
    var sequel = Sequel.scalar
    var isEpoch = false
    /// Whether one of MongoDB's wrappers may stand for the scalar, and a list be put around it.
    var allowsWrapper = false
    var allowsList = false

    @_transparent func isSpelled(at cursor: Cursor) -> Bool {
      var done = 0
      while true {
        let same = cursor.advanced(done).block.matching(ByteBlock(loading: spelling.base + done))
        let length = (~same.bits).trailingZeroBitCount
        if _fastPath(done &+ length >= spelling.count) { return true }
        if length < ByteBlock.size { return false }
        done &+= ByteBlock.size
      }
    }
  }

  /// The containers under one key, of one shape and at one depth.
  struct Site: BitwiseCopyable {
    typealias Reference = UnsafeMutablePointer<Site>

    let key: KeyBook.Entry
    let shape: Shape.Reference
    let depthLimit: Int
    let start: State.Reference
    fileprivate let other: Reference?
    /// What replays have saved, less what failures have cost, in about quarters of a container's time.
    fileprivate var credit = 20
    /// How many containers go by untried when the credit runs out.
    fileprivate var pause: Int16 = 32
  }

  /// What a try at a container comes to, in a site's credit.
  enum Score: Int {
    case hit = 1
    /// The try failed, or the container was too small to be worth one.
    case loss = -3
    case recorded = -8
    /// The recording was broken off, or is not worth replaying.
    case useless = -16
    case tooLong = -100
  }

  @_transparent static var mostMemory: Int { 1 << 18 }
  @_transparent static var mostGapsOfState: Int { 8 }
  @_transparent static var longestGap: Int { 1024 }
  @_transparent static var longestRecording: Int { 1 << 14 }
  /// A container of fewer bytes does not repay the start of a replay.
  @_transparent static var shortestGain: Int { 80 }
  @_transparent private static var bucketCount: Int { 128 }

  /// How many containers a key has before one is tried. At 0, for tests, none goes untried to save time.
  var patience: Int16 = 12
  private var arena = Arena()
  private var sites = Table<Site.Reference?>.empty
  /// The bytes that may be recorded, in 128ths. Each byte of input earns one, and each that is replayed 8 more.
  private var funds: Int64 = 128 * 2048
  private var inputCount = 0
  /// The bytes that failed replays may still read in this input. It keeps nested failures linear.
  private var wasteLeft = 0

  /// The sites name keys, so they go when the key cache does.
  mutating func removeAll() {
    arena.removeAll()
    sites = .empty
  }

  @inline(__always) mutating func begin(_ input: Bytes) {
    funds = min(funds &+ Int64(inputCount), 1 << 26)
    (inputCount, wasteLeft) = (input.count, input.count)
  }

  // MARK: Whether it pays

  @inline(__always) var mayReplay: Bool { wasteLeft >= 0 }
  @inline(__always) var isFull: Bool { arena.size > Self.mostMemory }

  @inline(__always) func mayRecord(at cursor: Cursor) -> Bool {
    !isFull && (funds &+ Int64(cursor.offset) > 0 || patience == 0)
  }

  @inline(__always) mutating func note(replayed length: Int) { funds &+= 8 &* Int64(length) }
  @inline(__always) mutating func note(recorded length: Int) { funds &-= 128 &* Int64(length) }
  @inline(__always) mutating func note(wasted length: Int) { wasteLeft &-= length }

  /// Lets `count` containers go by, of those that `sightings` counts.
  @inline(__always) func wait(_ count: Int16, _ sightings: UnsafeMutablePointer<Int16>) {
    sightings.pointee = patience == 0 ? 0 : patience &- count
  }

  /// Each time that a site runs out of credit, it stands down for four times as long.
  @inline(__always) func score(
    _ score: Score, at site: Site.Reference, _ sightings: UnsafeMutablePointer<Int16>
  ) {
    site.pointee.credit &+= score.rawValue
    if site.pointee.credit > 64 {
      (site.pointee.credit, site.pointee.pause) = (64, 32)
    } else if site.pointee.credit < 0 {
      wait(site.pointee.pause, sightings)
      (site.pointee.credit, site.pointee.pause) = (9, min(site.pointee.pause, 4096) &* 4)
    }
  }

  // MARK: What it knows

  /// Nil if the site is new, and nothing may be recorded now.
  @inline(__always) mutating func site(
    under key: KeyBook.Entry, _ shape: Shape.Reference, depthLimit: Int, at cursor: Cursor
  ) throws(Fault) -> Site.Reference? {
    let bucket = (Int(bitPattern: key) >> 4 &+ depthLimit &+ 7 &* shape.id) & (Self.bucketCount &- 1)
    var next = sites.isEmpty ? nil : sites[bucket]
    while let site = next {
      if site.pointee.key == key, site.pointee.shape == shape, site.pointee.depthLimit == depthLimit {
        return site
      }
      next = site.pointee.other
    }
    return mayRecord(at: cursor) ? try addSite(under: key, shape, depthLimit: depthLimit, to: bucket) : nil
  }

  @inline(never) private mutating func addSite(
    under key: KeyBook.Entry, _ shape: Shape.Reference, depthLimit: Int, to bucket: Int
  ) throws(Fault) -> Site.Reference? {
    if sites.isEmpty { sites = try arena.table(repeating: nil, count: Self.bucketCount) }
    let start = try arena.store(State())
    sites[bucket] = try arena.store(
      Site(key: key, shape: shape, depthLimit: depthLimit, start: start, other: sites[bucket]))
    return sites[bucket]
  }

  /// Nil if there is no room for it.
  mutating func state(after move: State.Move, from state: State.Reference) throws(Fault) -> State.Reference? {
    var (next, count) = (state.pointee.firstChild, 0)
    while let child = next {
      if child.pointee.move == move { return child }
      (next, count) = (child.pointee.sibling, count + 1)
    }
    guard count < Self.mostGapsOfState, !isFull else { return nil }
    var child = State(outer: state.pointee.outer, move: move, sibling: state.pointee.firstChild)
    if case .open = move { child.outer = state }
    state.pointee.firstChild = try arena.store(child)
    return state.pointee.firstChild
  }

  /// Keeps a copy of the gap, unless the state has it already. False if there is no room for it.
  @inline(__always) mutating func add(_ gap: Gap, to state: State.Reference) throws(Fault) -> Bool {
    var last: Gap.Reference?
    var (next, count) = (state.pointee.firstGap, 0)
    while let known = next {
      if known.pointee.spelling == gap.spelling { return true }
      (last, next, count) = (known, known.pointee.other, count + 1)
    }
    guard count < Self.mostGapsOfState, !isFull,
      max(gap.spelling.count, gap.written.count) <= Self.longestGap,
      gap.spelling.index(of: 0) == nil
    else { return false }
    let kept = try arena.store(gap)
    kept.pointee.spelling = try arena.copy(gap.spelling, padding: ByteBlock.size)
    kept.pointee.written = try arena.copy(gap.written, padding: ByteBlock.size)
    if let last { last.pointee.other = kept } else { state.pointee.firstGap = kept }
    return true
  }
}
