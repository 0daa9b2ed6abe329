/// How often the commonest actions were taken, while none of them has to be listed.
struct Tally: BitwiseCopyable, Equatable {
  var coerced: UInt32 = 0
  var filled: UInt32 = 0
  var omitted: UInt32 = 0
  var rounded: UInt32 = 0
}

/// What the one-pass writer has counted and reported, kept so that any open container's share can be
/// taken back.
struct Ledger: ~Copyable {
  struct Mark: BitwiseCopyable {
    var report: Report.Mark
    var locator: Locator
  }

  var tally = Tally()
  /// Whether `report: all` still has room, so that a tally will not do.
  private(set) var listsTallies = false
  /// Whether what is being written is not the input, so that nothing in it has a place to be reported at.
  var hasNoPlaces = false
  private let rules: Ref<Rules>
  /// These three last for one document. `root` is the way from its top to level 0.
  private(set) var root = Table<Bytes>.empty
  private var lentReport = UnsafeMutablePointer<Report>.unset
  private var locator = Ref<Locator>.unset
  /// By depth, for the levels that have one.
  private var marks = Buffer<Mark>()
  private var path = Buffer<UInt8>()
  private var cleaner = Cleaner()
  var lister: EventLister

  init(rules: Ref<Rules>) {
    self.rules = rules
    lister = EventLister(rules: rules)
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    marks.removeAll(keepingAtMost: limit)
    path.removeAll(keepingAtMost: limit)
    cleaner.removeAll(keepingAtMost: limit)
    lister.removeAll(keepingAtMost: limit)
  }

  private var report: Report {
    @_transparent unsafeAddress { UnsafePointer(lentReport) }
    @_transparent unsafeMutableAddress { lentReport }
  }

  @inline(__always) var hasRoom: Bool { report.room(under: rules.limits) > 0 }

  @inline(__always) mutating func begin(
    at root: Table<Bytes>, _ report: UnsafeMutablePointer<Report>, _ locator: UnsafeMutablePointer<Locator>
  ) {
    (self.root, lentReport, self.locator) = (root, report, Ref(locator))
    (tally, hasNoPlaces) = (Tally(), false)
    listsTallies = rules.listsEverything && hasRoom
  }

  /// Moves the tally into the report.
  @inline(__always) mutating func commit() {
    guard tally.coerced | tally.filled | tally.omitted | tally.rounded != 0 else { return }
    report.count(.coerced, times: Int(tally.coerced))
    report.count(.filled, times: Int(tally.filled))
    report.count(.omitted, times: Int(tally.omitted))
    report.count(.rounded, times: Int(tally.rounded))
  }

  /// Takes back all since the level began.
  mutating func undo(_ level: Level.Reference) {
    tally = level.tally
    guard level.hasMark else { return }
    report.truncate(to: marks[level.depth].report)
    locator.fields = marks[level.depth].locator
    listsTallies = rules.listsEverything && hasRoom
  }

  /// Counts and lists the events of the value on the tape, which stands in `slot`. `innermost` is the
  /// slot's level, or the value's own if that is an object which is ending.
  @inline(never) mutating func add(
    _ events: Table<Event>, of tape: borrowing Tape, in slot: Slot, innermost: Level.Reference
  ) throws(Fault) {
    if events.contains(where: { $0.action == .outOfRange }) { throw .needsTape }
    // The entries for an object's members have taken the locator past its start.
    let isBehind = innermost != slot.level && innermost.hasMark
    try mark(innermost)
    path.removeAll()
    if hasRoom, events.contains(where: { rules.lists($0.action) }) {
      try findPath(to: slot)
    }
    var place = isBehind ? marks[innermost.depth].locator : locator.fields
    try lister.add(events, of: tape, pieceAt: path.bytes, to: &lentReport.pointee, by: &place)
    if !isBehind { locator.fields = place }
    listsTallies = rules.listsEverything && hasRoom
  }

  /// For a value that the report has no room to list.
  mutating func count(_ action: Action, in level: Level.Reference) throws(Fault) {
    try mark(level)
    report.count(action)
  }

  /// Notes how the report stands for each open level that has not changed it yet.
  private mutating func mark(_ innermost: Level.Reference) throws(Fault) {
    if hasNoPlaces { throw .needsTape }
    if innermost.hasMark { return }
    let now = Mark(report: report.mark, locator: locator.fields)
    let depth = innermost.depth
    if marks.count <= depth { try marks.append(repeating: now, count: depth + 1 - marks.count) }
    for distance in 0...depth {
      let level = innermost.advanced(by: -distance)
      if level.hasMark { break }
      marks[depth - distance] = now
      level.setMark()
    }
  }

  private mutating func findPath(to target: Slot) throws(Fault) {
    for name in root { try path.append(step: name) }
    for distance in (0..<target.level.depth).reversed() {
      let slot = distance == 0 ? target : target.level.advanced(by: 1 - distance).slot
      if slot.isMember {
        try path.append(step: cleaner.decode(StringToken(bytes: slot.key.token, traits: .encoded)))
      } else {
        try path.append(step: slot.index)
      }
    }
  }
}
