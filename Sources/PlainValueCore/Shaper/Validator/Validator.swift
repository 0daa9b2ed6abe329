//   apply(criteria, value) ──only checks──▶ passed | failed
//        └──applicators──▶ pushes a frame: pending
//   advance(frame, last verdict) ──▶ the next criteria to apply, until its assertions are done

/// Judges a finished value by the standard's own rules, and changes nothing. The shaper calls on it for the
/// keywords that cannot be merged into a shape.
struct Validator: ~Copyable {
  enum Standing: UInt8, BitwiseCopyable { case passed, failed, pending }

  /// Criteria that are to be applied to a value.
  struct Task: BitwiseCopyable {
    var criteria: Criteria.ID
    var value: Int
    /// Nobody will ask why it failed, as inside `not`.
    var isQuiet: Bool
    /// Whether the frame below is at the same value, and wants to know what is evaluated in it.
    var sharesEvaluations = false
  }

  struct Frame: BitwiseCopyable {
    var task: Task
    var assertion: Int
    var end: Int
    /// Where the value's flags start in `evaluated`, if anything asks for them.
    var flags: Int?
    var hasFailed = false
    var progress = Progress()
  }

  /// How far one assertion has come.
  struct Progress: BitwiseCopyable {
    /// The element's or key's node, and its place in the container; or the branch.
    var child = 0
    var index = 0
    var stage = 0
    var matches = 0
  }

  /// Their nodes are on the tape that was judged.
  var faults = Buffer<Failure>()
  /// The work that may still be done.
  var workLeft: Int64 = 0
  private(set) var assertions = Table<Assertion>.empty
  /// For each frame that has flags, one for each member or element.
  var evaluated = Buffer<Bool>()
  var checker = ScalarChecker()
  var decoded = Buffer<UInt8>()
  private var criteria = Table<Criteria>.empty
  private var mostFaults = 1
  private var frames = Buffer<Frame>()
  private var containers: ContainerChecker
  private var presence = Buffer<Bool>()
  private var memo: VerdictMemo
  /// A number that is too long to be compared. It is kept apart from failures, which `not` would turn into a
  /// pass.
  private var unreadable: Int?

  init(hashKey: HashKey) {
    containers = ContainerChecker(hashKey: hashKey)
    memo = VerdictMemo(hashKey: hashKey)
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    faults.removeAll(keepingAtMost: limit)
    evaluated.removeAll(keepingAtMost: limit)
    checker.removeAll(keepingAtMost: limit)
    decoded.removeAll(keepingAtMost: limit)
    frames.removeAll(keepingAtMost: limit)
    containers.removeAll(keepingAtMost: limit)
    memo.removeAll()
  }

  /// To be called whenever the tape's nodes are no longer those of the last call.
  @inline(__always) mutating func forgetVerdicts() { memo.removeAll() }

  /// Whether the value meets all of `wanted`. If not, `faults` has the first `mostFaults` reasons.
  mutating func judge(
    _ value: Int, of tape: borrowing Tape, by wanted: Table<Criteria.ID>, in table: CriteriaTable,
    mostFaults: Int
  ) throws(Fault) -> Bool {
    criteria = table.all
    assertions = table.assertions
    self.mostFaults = mostFaults
    faults.removeAll()
    frames.removeAll()
    evaluated.removeAll()
    unreadable = nil
    for id in wanted where faults.count < mostFaults {
      var verdict = try apply(Task(criteria: id, value: value, isQuiet: false), tape)
      while !frames.isEmpty { verdict = try resume(after: verdict, tape) }
    }
    if let unreadable {
      faults.removeAll()
      try faults.append(Failure(complaint: .longExponent, node: UInt32(unreadable)))
    }
    return faults.isEmpty
  }

  /// The same for a key whose node will soon be another's, so that no verdict on it is kept.
  mutating func judge(
    key: Int, of tape: borrowing Tape, by wanted: Table<Criteria.ID>, in table: CriteriaTable
  )
    throws(Fault) -> Bool
  {
    memo.isPaused = true
    defer { memo.isPaused = false }
    return try judge(key, of: tape, by: wanted, in: table, mostFaults: 1)
  }

  @inline(__always) private func goesOn(_ task: Task) -> Bool { !task.isQuiet && faults.count < mostFaults }

  mutating func blame(_ node: Int, for assertion: Int, detail: Int = 0, in task: Task) throws(Fault) {
    guard goesOn(task) else { return }
    try faults.append(
      Failure(
        complaint: .assertion, detail: UInt16(clamping: detail), node: UInt32(node),
        subject: UInt32(assertion)))
  }

  private mutating func apply(_ given: Task, _ tape: borrowing Tape) throws(Fault) -> Standing {
    var task = given
    task.value = tape.resolved(given.value)
    let wanted = criteria[task.criteria]
    let kind = tape.kind(task.value)
    workLeft &-= 1
    if _slowPath(workLeft < 0) { throw Fault(.work) }
    if wanted.isNullable, kind == .null { return .passed }
    let hasApplicators = wanted.firstApplicator < wanted.end
    if hasApplicators, !task.sharesEvaluations, let passes = memo.find(task), passes || task.isQuiet {
      return passes ? .passed : .failed
    }
    var hasFailed = false
    let types: Types = tape.nodes[task.value].isIntegerLiteral ? .integer : Types(kind)
    for index in wanted.first..<wanted.firstApplicator where assertions[index].types.overlaps(types) {
      if try holds(index, task, tape) { continue }
      guard goesOn(task) else { return .failed }
      hasFailed = true
    }
    guard hasApplicators else { return hasFailed ? .failed : .passed }
    var frame = Frame(task: task, assertion: wanted.firstApplicator, end: wanted.end, hasFailed: hasFailed)
    if task.sharesEvaluations || wanted.hasUnevaluated, tape.isContainer(task.value) {
      frame.flags = evaluated.count
      let count = tape.children(task.value).count
      workLeft &-= Int64(count / 4)
      try evaluated.append(repeating: false, count: count)
    }
    try frames.append(frame)
    return .pending
  }

  /// Goes on with the innermost frame, until it ends or another is pushed.
  private mutating func resume(after last: Standing, _ tape: borrowing Tape) throws(Fault) -> Standing {
    let depth = frames.count &- 1
    // The frame is changed where it lies. Only pushing another can move it, and that ends this call.
    let top = frames.base + depth
    var verdict = last
    let types = Types(tape.kind(top.pointee.task.value))
    while top.pointee.assertion < top.pointee.end {
      if verdict == .pending { top.pointee.progress = Progress(child: top.pointee.task.value &+ 1) }
      let applies = assertions[top.pointee.assertion].types.overlaps(types)
      let task = applies ? try advance(&top.pointee, after: verdict, tape) : nil
      if top.pointee.hasFailed, !goesOn(top.pointee.task) { break }
      guard let task else {
        top.pointee.assertion &+= 1
        verdict = .pending
        continue
      }
      verdict = try apply(task, tape)
      if verdict == .pending { return .pending }
    }
    let frame = top.pointee
    frames.count = depth
    if let flags = frame.flags {
      // By the standard, a schema that fails has evaluated nothing. But if its failure is reported, its
      // members count as evaluated, so that `unevaluated*` does not report them a second time.
      if frame.task.sharesEvaluations, !frame.hasFailed || !frame.task.isQuiet, let outer = frames.last.flags
      {
        for index in 0..<evaluated.count - flags where evaluated[flags + index] {
          evaluated[outer + index] = true
        }
      }
      evaluated.count = flags
    }
    try memo.add(frame.task, passes: !frame.hasFailed, among: tape.nodes.count)
    return frame.hasFailed ? .failed : .passed
  }

  // MARK: Assertions that apply no other criteria

  private mutating func holds(_ index: Int, _ task: Task, _ tape: borrowing Tape) throws(Fault) -> Bool {
    let value = task.value
    var passes = false
    switch assertions[index].test {
    case .type(let types) where tape.kind(value) == .number && types.contains(.integer):
      guard let number = ExactDecimal(tape.text(value)) else {
        unreadable = value
        break
      }
      passes = number.isInteger
    case .check(let check):
      let complaint = try complaint(about: value, by: check, tape)
      if complaint == .longExponent { unreadable = value }
      passes = complaint == nil
    case .required(let requirement): return try holds(requirement.pointee, index, task, tape)
    default: break
    }
    if !passes { try blame(value, for: index, in: task) }
    return passes
  }

  private mutating func complaint(about value: Int, by check: UnsafePointer<Check>, _ tape: borrowing Tape)
    throws(Fault) -> Complaint?
  {
    if tape.isContainer(value) {
      defer { workLeft &-= Int64(containers.work.take()) }
      return try containers.complaint(about: value, of: tape, by: check.pointee)
    }
    let kind = tape.kind(value)
    let text = kind == .string ? try tape.string(value).decoded(in: &decoded) : tape.text(value)
    workLeft &-= Int64(text.count / 16)
    return try checker.complaint(about: Scalar(kind, text), by: check)
  }

  private mutating func holds(
    _ requirement: Assertion.Requirement, _ index: Int, _ task: Task, _ tape: borrowing Tape
  ) throws(Fault) -> Bool {
    if let trigger = requirement.trigger, try member(trigger, of: task.value, tape) == nil { return true }
    var missing = requirement.names.texts.count
    presence.removeAll()
    try presence.append(repeating: false, count: missing)
    workLeft &-= Int64(missing / 16)
    for key in tape.children(task.value) {
      guard let number = requirement.names.find(try text(ofKey: key, tape)), !presence[number] else {
        continue
      }
      presence[number] = true
      missing &-= 1
      if missing == 0 { return true }
    }
    for number in presence.indices where goesOn(task) && !presence[number] {
      try blame(task.value, for: index, detail: number, in: task)
    }
    return false
  }

  /// Valid until the next string is decoded.
  @inline(__always) mutating func text(ofKey key: Int, _ tape: borrowing Tape) throws(Fault) -> Bytes {
    let token = tape.string(key)
    workLeft &-= Int64(1 &+ token.bytes.count / 32)
    return try token.decoded(in: &decoded)
  }

  /// The node of the member's value.
  mutating func member(_ name: Bytes, of object: Int, _ tape: borrowing Tape) throws(Fault) -> Int? {
    for key in tape.children(object) where try text(ofKey: key, tape).isSame(as: name) {
      return tape.resolved(key + 1)
    }
    return nil
  }
}
