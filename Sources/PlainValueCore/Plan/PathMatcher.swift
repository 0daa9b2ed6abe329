// ["/rates", "/**/headers"] → steps: 0 rates  1 end  2 **  3 headers  4 end
// For each open container, `active` lists in rising order the steps that the patterns have reached.

/// Follows the `keepKeys` patterns down a document.
struct PathMatcher: ~Copyable {
  enum Glob: BitwiseCopyable {
    case name(alikeForm: Bytes)
    case one, many, end
  }

  private var steps = Table<Glob>.empty
  private var active = Buffer<UInt32>()
  private var starts = Buffer<Int>()

  mutating func begin(_ steps: Table<Glob>) throws(Fault) {
    self.steps = steps
    active.removeAll(keepingAtMost: 1 << 20)
    starts.removeAll(keepingAtMost: 1 << 20)
  }

  /// Whether a pattern ends at the innermost container.
  var isMatch: Bool {
    active.slice(from: starts.last).contains { if case .end = steps[Int($0)] { true } else { false } }
  }

  /// Whether the next step's name can matter.
  var expectsName: Bool {
    active.slice(from: starts.last).contains { if case .name = steps[Int($0)] { true } else { false } }
  }

  var isAtTop: Bool { starts.isEmpty }

  mutating func enterTop() throws(Fault) {
    try starts.append(0)
    try reach(0)
    for index in steps.indices.dropLast() {
      if case .end = steps[index] { try reach(index + 1) }
    }
  }

  /// Steps into a member or an element; with nil, no name matches.
  mutating func enter(alikeForm name: Bytes?) throws(Fault) {
    let parent = starts.last..<active.count
    try starts.append(active.count)
    for position in parent {
      let index = Int(active[position])
      switch steps[index] {
      case .many: try reach(index)
      case .one: try reach(index + 1)
      case .name(let wanted): if wanted == name { try reach(index + 1) }
      case .end: break
      }
    }
  }

  /// Adds a level that takes no step.
  mutating func enterSame() throws(Fault) {
    let parent = starts.last..<active.count
    try starts.append(active.count)
    for position in parent { try active.append(active[position]) }
  }

  mutating func leave() { active.count = starts.popLast().unsafelyUnwrapped }

  /// `**` can be no step at all, so reaching it reaches the next too.
  private mutating func reach(_ first: Int) throws(Fault) {
    for index in first..<steps.count {
      if active.count == starts.last || active.last < index { try active.append(UInt32(index)) }
      guard case .many = steps[index] else { return }
    }
  }
}
