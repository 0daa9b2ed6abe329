/// How often the commonest actions were taken, while none of them has to be listed.
struct Tally: BitwiseCopyable {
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
  private let rules: Ref<Rules>
  /// These two last for one document.
  private var report = UnsafeMutablePointer<Report>.unset
  private var locator = UnsafeMutablePointer<Locator>.unset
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

  @inline(__always) var hasRoom: Bool { report.pointee.room(under: rules.limits) > 0 }

  @inline(__always) mutating func begin(
    _ report: UnsafeMutablePointer<Report>, _ locator: UnsafeMutablePointer<Locator>
  ) {
    self.report = report
    self.locator = locator
    tally = Tally()
    listsTallies = rules.listsEverything && hasRoom
  }

  /// Moves the tally into the report.
  @inline(__always) func commit() {
    guard tally.coerced | tally.filled | tally.omitted | tally.rounded != 0 else { return }
    report.pointee.count(.coerced, times: Int(tally.coerced))
    report.pointee.count(.filled, times: Int(tally.filled))
    report.pointee.count(.omitted, times: Int(tally.omitted))
    report.pointee.count(.rounded, times: Int(tally.rounded))
  }

  /// Takes back all since the level began.
  mutating func undo(_ level: Level.Reference, depth: Int) {
    tally = level.pointee.tally
    guard level.pointee.hasMark else { return }
    report.pointee.truncate(to: marks[depth].report)
    locator.pointee = marks[depth].locator
    listsTallies = rules.listsEverything && hasRoom
  }

  /// Counts and lists the events of the value on the tape, which stands in `slot`. `innermost` is the
  /// slot's level, or the value's own if that is an object which is ending. `top` is level 0, and `root`
  /// the way to it.
  @inline(never) mutating func add(
    _ events: Table<Event>, of tape: borrowing Tape, in slot: Slot, innermost: Level.Reference,
    top: Level.Reference,
    root: Table<Bytes>
  ) throws(Fault) {
    if events.contains(where: { $0.action == .outOfRange }) { throw .needsTape }
    // The entries for an object's members have taken the locator past its start.
    let isBehind = innermost != slot.level && innermost.pointee.hasMark
    try mark(innermost, top: top)
    path.removeAll()
    if hasRoom, events.contains(where: { rules.lists($0.action) }) {
      try findPath(to: slot, top: top, root: root)
    }
    var place = isBehind ? marks[innermost - top].locator : locator.pointee
    try lister.add(events, of: tape, partAt: path.bytes, to: &report.pointee, by: &place)
    if !isBehind { locator.pointee = place }
    listsTallies = rules.listsEverything && hasRoom
  }

  /// For a value that the report has no room to list.
  mutating func count(_ action: Action, in level: Level.Reference, top: Level.Reference) throws(Fault) {
    try mark(level, top: top)
    report.pointee.count(action)
  }

  /// Notes how the report stands for each open level that has not changed it yet.
  private mutating func mark(_ innermost: Level.Reference, top: Level.Reference) throws(Fault) {
    if innermost.pointee.hasMark { return }
    let now = Mark(report: report.pointee.mark, locator: locator.pointee)
    var depth = innermost - top
    if marks.count <= depth { try marks.append(repeating: now, count: depth + 1 - marks.count) }
    while depth >= 0, !top[depth].hasMark {
      marks[depth] = now
      top[depth].hasMark = true
      depth -= 1
    }
  }

  private mutating func findPath(to target: Slot, top: Level.Reference, root: Table<Bytes>) throws(Fault) {
    for name in root { try path.append(step: name) }
    var level = top + 1
    while level <= target.level {
      let slot = level == target.level ? target : (level + 1).slot
      if slot.isMember {
        try path.append(step: cleaner.decode(slot.entry.pointee.stringToken))
      } else {
        try path.append(step: slot.index)
      }
      level += 1
    }
  }
}
