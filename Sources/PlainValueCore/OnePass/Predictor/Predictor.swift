//            {"id":        ,"tags":[            ]},{"id":
//   start ──────────▶ id ───────────▶ tags[] ─────────────▶ id
//                      │               ▲  │ ,
//                      │               └──┘
//                      └────────────────────────────────▶ end
//                                ,"tags":[]}]
//
// Records repeat all that lies between their scalars. A state is a place after a value, or at the start of a
// container, and has the gaps that were met there. So a familiar record costs one comparison and one copy for
// each scalar, however much structure and white space lie between. Where no gap fits, the scanner reads on.
//
// It holds no rule. A gap is made of keys that the writer has cached and of the routes that it follows, and
// replaying it leaves the writer's levels as the scanner would have. So no result depends on what has been learned.

/// What has been learned of gaps, and whether learning pays.
struct Predictor: ~Copyable {
  /// It belongs to one context: see `Level.Opening`.
  struct State: BitwiseCopyable {
    typealias Reference = Ref<State>

    fileprivate var firstGap: Gap.Reference?
    /// How many misses are left until the next review, and how many lie between two.
    fileprivate var countdown: UInt16
    fileprivate var period: UInt16
    fileprivate let isAfterValue: Bool

    init(isAfterValue: Bool, patience: UInt16) {
      (self.isAfterValue, countdown, period) = (isAfterValue, patience, patience)
    }
  }

  /// A state that is not after a member, which its key would hold.
  struct Site: BitwiseCopyable {
    var state: State
    let key: KeyBook.Entry
    let context: Int
    /// 0 at the start of a container. Elements past the first share a site, unless their index settles their shape.
    let stage: Int
    var other: Ref<Site>?
  }

  struct Counters {
    var hits = 0
    var misses = 0
    var overflows = 0
  }

  @_transparent private static var mostGapsOfState: Int { 6 }

  /// The miss of a state at which it first learns. At 1, for tests, it learns at every miss.
  var patience: UInt16 = 4
  private var arena = Arena()
  private var buckets = Buffer<Ref<Site>?>()
  private var siteCount = 0
  /// All that were learned, for the count of their hits.
  private var gaps = Buffer<Gap.Reference>()
  /// Up to the last review of each state.
  private var reviewed = Counters()
  private var recentOverflows = 0

  @inline(__always) private var isFull: Bool { arena.size > 400_000 }
  /// Whether to start afresh with the next document. The gaps name keys, so the two are forgotten together.
  @inline(__always) var isSpent: Bool { recentOverflows > 1000 }

  mutating func removeAll() {
    arena.removeAll()
    buckets.removeAll()
    gaps.removeAll()
    (siteCount, recentOverflows) = (0, 0)
  }

  mutating func counters() -> Counters {
    for gap in gaps.all { reviewed.hits &+= gap.takeHits() }
    return reviewed
  }

  // MARK: States

  /// Nil after the top value, and if there is no room for a new state.
  @_transparent mutating func state(in slot: Slot, isAfterValue: Bool) throws(Fault) -> State.Reference? {
    let level = slot.level
    if isAfterValue, level.container != .array { return level.container == .object ? slot.key.sequel : nil }
    return try site(in: slot, isAfterValue: isAfterValue)
  }

  @inline(never) private mutating func site(in slot: Slot, isAfterValue: Bool) throws(Fault) -> State
    .Reference?
  {
    let level = slot.level
    return try state(
      under: slot.key, in: level.context, as: level.shape, after: isAfterValue ? level.written : nil)
  }

  /// The state at the start of a container, or after that many of an array's elements.
  @inline(__always) mutating func state(
    under key: KeyBook.Entry, in context: Int, as shape: Shape.Reference, after count: Int?
  ) throws(Fault) -> State.Reference? {
    let stage = count.map { min($0, max(2, shape.prefixItems.count)) &+ 1 } ?? 0
    var next = buckets.isEmpty ? nil : buckets[bucket(key, context, stage)]
    while let site = next {
      if site.fields.key == key, site.fields.context == context, site.fields.stage == stage {
        return Ref(to: &site.fields.state)
      }
      next = site.fields.other
    }
    return isFull ? nil : try addSite(key, context, stage)
  }

  @inline(__always) private func bucket(_ key: KeyBook.Entry, _ context: Int, _ stage: Int) -> Int {
    let mixed = UInt32(truncatingIfNeeded: key.identity &+ 31 &* context &+ stage) &* 0x9E37_79B1
    return Int(truncatingIfNeeded: mixed >> 16) & (buckets.count &- 1)
  }

  @inline(never) private mutating func addSite(_ key: KeyBook.Entry, _ context: Int, _ stage: Int)
    throws(Fault) -> State.Reference
  {
    if siteCount >= buckets.count {
      var old = Buffer<Ref<Site>?>()
      try old.append(repeating: nil, count: max(16, 4 * buckets.count))
      swap(&old, &buckets)
      for var next in old.all {
        while let site = next {
          next = site.fields.other
          file(site)
        }
      }
    }
    let state = State(isAfterValue: stage > 0, patience: patience)
    let site = Ref(try arena.store(Site(state: state, key: key, context: context, stage: stage)))
    siteCount &+= 1
    file(site)
    return Ref(to: &site.fields.state)
  }

  private func file(_ site: Ref<Site>) {
    let bucket = bucket(site.fields.key, site.fields.context, site.fields.stage)
    (site.fields.other, buckets[bucket]) = (buckets[bucket], site)
  }

  // MARK: Learning

  /// Looks at how a state's gaps have done, and returns whether it is to learn one more. One that misses more often
  /// than it hits drops them all. The longer it goes without gain, the rarer its reviews.
  mutating func review(_ state: State.Reference) -> Bool {
    var (count, hits) = (0, 0)
    var weakest: (gap: Gap.Reference, hits: Int)?
    var next = state.firstGap
    while let gap = next {
      let own = gap.takeHits()
      if own < weakest?.hits ?? .max { weakest = (gap, own) }
      (count, hits, next) = (count + 1, hits + own, gap.other)
    }
    let misses = Int(state.fields.period)
    (reviewed.hits, reviewed.misses) = (reviewed.hits &+ hits, reviewed.misses &+ misses)
    let isCrowded = count == Self.mostGapsOfState || isFull
    if isCrowded {
      reviewed.overflows &+= 1
      if isFull { recentOverflows &+= 1 }
      backOff(state)
    }
    state.fields.countdown = state.fields.period
    if count > 0, hits < misses, misses >= 32 {
      state.fields.firstGap = nil
      backOff(state)
      return false
    }
    if isCrowded, !isFull, let weakest { state.drop(weakest.gap) }
    return !isFull
  }

  func backOff(_ state: State.Reference) {
    if patience > 1 { state.fields.period = min(state.fields.period, 1024) &* 4 }
    state.fields.countdown = state.fields.period
  }

  mutating func add(_ gap: Gap, to state: State.Reference) throws(Fault) {
    try gaps.append(gap.kept(in: &arena))
    guard var last = state.firstGap else {
      state.fields.firstGap = gaps.last
      return
    }
    while let other = last.other { last = other }
    last.other = gaps.last
  }
}

extension Ref<Predictor.State> {
  @_transparent var firstGap: Gap.Reference? { fields.firstGap }
  @_transparent var isAfterValue: Bool { fields.isAfterValue }

  /// Whether it has a gap, or is due for a review. If not, that is a miss.
  @_transparent func isWorthATry() -> Bool {
    if firstGap != nil || fields.countdown <= 1 { return true }
    fields.countdown &-= 1
    return false
  }

  /// Returns whether it is due for a review.
  @_transparent func countMiss() -> Bool {
    fields.countdown &-= 1
    return fields.countdown == 0
  }

  fileprivate func drop(_ gap: Gap.Reference) {
    guard var before = firstGap, before != gap else {
      fields.firstGap = gap.other
      return
    }
    while let other = before.other, other != gap { before = other }
    before.other = gap.other
  }
}
