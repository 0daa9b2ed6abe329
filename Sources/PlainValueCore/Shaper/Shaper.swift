//   enter(value) ──scalar──▶ written | dropped | failed
//        └──container or union──▶ pushes a frame: pending
//   resume(frame, last child's outcome) ──▶ enters the next children, until one is pending or it ends

/// Walks a tape and a schema together, and writes compact JSON as it goes. It only steers: the binder
/// decides what becomes of keys, the scalar steps what becomes of scalars, and the explainer what to say.
struct Shaper: ~Copyable {
  enum Outcome: UInt8, BitwiseCopyable {
    case written, dropped, pending
    /// `failure` says why.
    case failed
    /// A union's branch failed on its tag.
    case ruledOut
  }

  /// What a value's surroundings tell it.
  struct Setting: OptionSet, BitwiseCopyable {
    let rawValue: UInt8
    @inline(__always) static var underEpochKey: Self { Self(rawValue: 1) }
    /// It is the only element of an array that coercion made.
    @inline(__always) static var wrapped: Self { Self(rawValue: 2) }
    @inline(__always) static var branch: Self { Self(rawValue: 4) }
    /// Nobody will ask why it failed, so it may fail at the first sign.
    @inline(__always) static var hurried: Self { Self(rawValue: 8) }
    /// The union that it is in has applied `x-unwrap` already.
    @inline(__always) static var unwrapped: Self { Self(rawValue: 16) }
    /// It was made of a scalar, or taken out of a container, and coercion must not turn it back.
    @inline(__always) static var extracted: Self { Self(rawValue: 32) }
    /// It is the object of the property that it serves, by the path `""`. Only its properties are taken.
    @inline(__always) static var ownObject: Self { Self(rawValue: 64) }
  }

  let rules: Ref<Rules>
  var tape = Tape()
  var draft = Draft()
  var stack = FrameStack()
  var budget = WorkBudget()
  var scalars = ScalarSteps()
  var binder: Binder
  var reshaper: Reshaper
  var containerChecker: ContainerChecker
  var memo: UnionMemo
  var validator: Validator
  var finished = FinishedValues()
  var dataPaths = DataPaths()
  /// The value that `root` led to in the last document.
  var root = 0
  var flattener: Flattener
  /// Why the last value that failed did.
  var failure = Failure(complaint: .never, node: 0)
  /// If that is a union's that nothing fits, the failure of the branch that came closest.
  var closest: Failure?

  @inline(never) init(rules: Ref<Rules>, hashKey: HashKey) {
    self.rules = rules
    binder = Binder(rules: rules, hashKey: hashKey)
    reshaper = Reshaper(rules: rules, hashKey: hashKey)
    containerChecker = ContainerChecker(hashKey: hashKey)
    flattener = Flattener(rules: rules, hashKey: hashKey)
    memo = UnionMemo(hashKey: hashKey)
    validator = Validator(hashKey: hashKey)
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    tape.removeAll(keepingAtMost: limit)
    draft.events.removeAll(keepingAtMost: limit)
    stack.removeAll(keepingAtMost: limit)
    scalars.removeAll(keepingAtMost: limit)
    binder.removeAll(keepingAtMost: limit)
    reshaper.removeAll(keepingAtMost: limit)
    containerChecker.removeAll(keepingAtMost: limit)
    flattener.removeAll(keepingAtMost: limit)
    validator.removeAll(keepingAtMost: limit)
    finished.removeAll(keepingAtMost: limit)
    draft.trail.marks.removeAll(keepingAtMost: limit)
  }

  @inline(__always) var schema: Schema { rules.schema.unsafelyUnwrapped }

  /// Shapes one value to its end.
  mutating func run(_ node: Int, _ shape: Shape.Reference, _ setting: Setting = []) throws(Fault) -> Outcome {
    var outcome = try enter(node, shape, setting)
    while true {
      budget.charge(tape.work.take() &+ binder.work.take() &+ memo.work.take() &+ draft.waste.take() / 256)
      if _slowPath(budget.isSpent) { throw tape.fault(.work, at: stack.innermostNode ?? node) }
      guard !stack.tasks.isEmpty else { return outcome }
      switch stack.tasks.last {
      case .object: outcome = try resumeObject(after: outcome)
      case .array: outcome = try resumeArray(after: outcome)
      case .union: outcome = try resumeUnion(after: outcome)
      case .judgement: outcome = try resumeJudgement(after: outcome)
      }
    }
  }

  @_transparent mutating func enter(_ value: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault)
    -> Outcome
  {
    budget.charge(tape.weight(of: value))
    if shape.copies(tape.nodes[value]), !setting.contains(.underEpochKey) {
      try copy(value)
      return .written
    }
    return try enterSlowly(tape.resolved(value), shape, setting)
  }

  /// Appends a node's text as it is spelled.
  @_transparent private mutating func copy(_ node: Int) throws(Fault) {
    let text = tape.text(node)
    if !tape.isDerived(node), tape.source.end - text.base >= ByteBlock.size {
      try draft.output.append(padded: text)
    } else {
      try draft.output.append(text)
    }
  }

  private mutating func enterSlowly(_ value: Int, _ given: Shape.Reference, _ outer: Setting) throws(Fault)
    -> Outcome
  {
    var (node, shape, setting) = (value, given, outer)
    if _slowPath(shape.reshapes), tape.kind(node) == .object, !setting.contains(.unwrapped),
      let names = shape.wrapperNames
    {
      guard let inner = try unwrap(node, by: names, shape) else { return .failed }
      if inner != node { setting.remove(.ownObject) }
      node = inner
      setting.insert(.unwrapped)
    }
    if let sole = shape.union?.sole, !sole.isEmpty,
      let branch = sole[Int(tape.kind(node).rawValue)]
    {
      // A branch that unwraps has to start over. It is no union, so that happens once.
      if _slowPath(branch.reshapes) { return try enterSlowly(node, branch, setting) }
      shape = branch
    }
    if _slowPath(!shape.conditions.isEmpty || shape.comparesSpellings), !tape.isArriving(node) {
      return try enterJudgement(node, shape, setting)
    }
    return try enterUnjudged(node, shape, setting)
  }

  @inline(__always) mutating func enterUnjudged(_ node: Int, _ shape: Shape.Reference, _ setting: Setting)
    throws(Fault) -> Outcome
  {
    if shape.union != nil { return try enterUnion(node, shape, setting) }
    if let refusal = shape.refusal { return fail(refusal, node, shape) }
    if tape.isContainer(node) { return try enterContainer(node, shape, setting) }
    return try enterScalar(node, shape, setting)
  }

  // MARK: Scalars

  /// The scalar as its node spells it. What reading loses is noted.
  @inline(__always) mutating func read(_ node: Int) throws(Fault) -> Scalar {
    let stored = tape.nodes[node]
    if stored.kind == .nonFinite {
      try draft.note(.nulled, node)
      return Scalar(.null)
    }
    guard stored.kind == .string else {
      return Scalar(original: stored.kind, tape.text(node), isKnownInteger: stored.isIntegerLiteral)
    }
    if _slowPath(stored.traits.contains(.damaged)) { try draft.note(.replaced, node) }
    var scalar = Scalar(original: .string, try scalars.cleaner.decode(tape.string(node)))
    scalar.isCut = tape.isCutString(node)
    return scalar
  }

  mutating func enterScalar(_ node: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault)
    -> Outcome
  {
    var scalar = try read(node)
    scalar.keepsSpelling = keepsSpellings
    scalar.isPartOfString = tape.isDerived(node) && tape.kind(tape.origin(node)) == .string
    var ending = try scalars.run(&scalar, shape, isEpoch: setting.contains(.underEpochKey))
    if _slowPath(ending == .wantsContainer) {
      if let outcome = try coerce(toContainer: scalar, node, shape, setting) { return outcome }
      ending = try scalars.resume(&scalar, shape)
    }
    switch ending {
    case .passed, .needsJudging:
      if scalar.isDate, !stack.unions.isEmpty { try countDay(scalar, from: node, shape) }
      return try write(scalar, from: node, shape)
    case .failed, .wantsContainer:
      if _slowPath(shape.takesJSONText), tape.kind(node) == .null {
        return try enterJSONText(of: node, shape, setting)
      }
      if tape.isArriving(node), try lacksOnlyLength(scalar, shape) {
        return try write(scalar, from: node, shape)
      }
      failure = Failure(scalars.complaint, node, shape, detail: Int(scalars.detail))
      if rules.listsAllErrors, failure.complaint == .check {
        try noteFailedChecks(of: scalar, node, shape)
      }
      return .failed
    case .unwantedNull: return try replaceNull(node, shape)
    case .mapped:
      let container = try tape.derive(json: scalar.text, .unlimited, from: node)
      return try enterContainer(container, shape, setting.union(.extracted))
    case .split:
      if scalars.notes.contains(.decoded) { try draft.note(.coerced, node) }
      let parts = try reshaper.split(
        scalar.text, at: shape.separator.unsafelyUnwrapped, from: node, &tape)
      return try enterContainer(parts, shape, setting.union(.extracted))
    }
  }

  @inline(__always) private mutating func write(_ scalar: Scalar, from node: Int, _ shape: Shape.Reference)
    throws(Fault) -> Outcome
  {
    let notes = scalars.notes
    if notes != .none {
      if notes.contains(.epoch) { draft.blemishes.conversions &+= 1 }
      if notes.contains(.lossy) { draft.blemishes.lostParts &+= 1 }
      if notes.contains(.respelled) { draft.blemishes.respelledNumbers &+= 1 }
      if notes.contains(.coerced) {
        try draft.note(blemish: .coerced, node)
      } else if notes.contains(.decoded) {
        try draft.note(.coerced, node)
      }
      if notes.contains(.unconverted) { try draft.note(unconverted: scalars.unconverted, node) }
      if notes.contains(.rounded) { try draft.note(.rounded, node) }
      if notes.contains(.outOfRange) {
        try draft.note(.outOfRange, node, cause: Failure(.canonicalRange, node, shape))
      }
    }
    if !scalar.isOriginal {
      try draft.output.append(changed: scalar)
      try draft.checkSize()
    } else if tape.nodes[node].traits.contains(.respelled) {
      try draft.output.append(tape.string(node))
    } else {
      try copy(node)
    }
    return .written
  }

  /// Lets a union prefer the branch that keeps a date a date.
  private mutating func countDay(_ date: Scalar, from node: Int, _ shape: Shape.Reference) throws(Fault) {
    guard let kind = shape.dateKind else { return }
    if kind == .date { draft.blemishes.days &+= 1 }
    // In whatever zone, a midnight is a whole minute.
    guard kind != .date, date.text.count >= 19, date.text.slice(17, 19) == "00" else { return }
    let isNumber = tape.kind(node) == .number
    let text = isNumber ? tape.text(node) : try scalars.cleaner.decode(tape.string(node)).trimmed
    if shape.values.dates.isDayAlone(text, isNumber: isNumber) { draft.blemishes.daysMadeTimes &+= 1 }
  }

  mutating func replaceNull(_ node: Int, _ shape: Shape.Reference) throws(Fault) -> Outcome {
    try draft.note(shape.onNull == .drop ? .omitted : .filled, node)
    guard shape.onNull == .default else { return .dropped }
    try draft.append(invented: shape.fallback.unsafelyUnwrapped)
    return .written
  }

  // MARK: Containers

  mutating func enterContainer(_ value: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault)
    -> Outcome
  {
    var node = value
    if _slowPath(shape.reshapes), let conversion = shape.conversion,
      conversion.pointee.source == Types(tape.kind(node))
    {
      guard let converted = try convert(node, by: conversion.pointee, shape) else { return .failed }
      node = converted
    }
    if _slowPath(tape.isDerived(node)) { grantWork(forDerived: node) }
    let kind = tape.kind(node)
    if shape.coerces, !shape.wanted.contains(Types(kind)),
      let outcome = try coerce(container: node, shape, setting)
    {
      return outcome
    }
    guard shape.types.contains(Types(kind)) else { return fail(.type, node, shape) }
    return kind == .array ? try enterArray(node, shape, setting) : try enterObject(node, shape, setting)
  }

  /// Holds a container to the limit on depth, and returns whether `keepKeys` makes its keys data.
  @inline(__always) mutating func descend(into node: Int) throws(Fault) -> Bool {
    if _slowPath(stack.frames.count >= stack.depthLimit) { throw tape.fault(.depth, at: node) }
    return dataPaths.isInUse ? try dataPaths.enter(in: tape) : false
  }

  @inline(__always) mutating func ascend() {
    if dataPaths.isInUse { dataPaths.leave() }
  }

  /// Checks a container that has just been written.
  @inline(__always) mutating func check(container frame: Frame, as type: Types) throws(Fault) -> Outcome {
    try draft.checkSize()
    if frame.shape.checked.contains(type), try !passesChecks(frame, as: type) { return failWhole() }
    return draft.faultCount == frame.faults ? .written : failWhole()
  }

  private mutating func passesChecks(_ frame: Frame, as type: Types) throws(Fault) -> Bool {
    var value: Int?
    var passes = true
    defer { if value != nil { forgetFinishedValues() } }
    for (index, check) in frame.shape.checks.enumerated() where check.types.contains(type) {
      if tape.isArriving(frame.node), excuses(check, size: frame.written) { continue }
      let verdict = ContainerChecker.verdict(of: check, on: type, size: frame.written)
      var complaint: Complaint? = verdict == false ? .check : nil
      if verdict == nil {
        let read = if let value { value } else { try reread(from: frame.start, origin: frame.node) }
        value = read
        complaint = try self.complaint(aboutFinished: read, by: check)
      }
      guard let complaint else { continue }
      failure = Failure(complaint, frame.node, frame.shape, detail: index)
      guard rules.listsAllErrors else { return false }
      try noteFault()
      passes = false
    }
    return passes
  }

  // MARK: Failing

  @inline(__always) mutating func fail(
    _ complaint: Complaint, _ node: Int, _ shape: Shape.Reference, detail: Int = 0
  ) -> Outcome {
    failure = Failure(complaint, node, shape, detail: detail)
    return .failed
  }

  /// Replaces or drops a value that has just failed, if anything here recovers it.
  mutating func recover(_ node: Int, _ shape: Shape.Reference, from start: Draft.Mark, isLossy: Bool)
    throws(Fault) -> Outcome
  {
    let recovery = shape.onInvalid == .error && isLossy ? .drop : shape.onInvalid
    if recovery == .error { return .failed }
    try discardFailedValue(from: start)
    let action: Action = recovery == .drop ? .dropped : recovery == .null ? .nulled : .defaulted
    try draft.note(blemish: action, node, cause: failure)
    if recovery == .drop { return .dropped }
    try draft.append(invented: recovery == .null ? "null" : shape.fallback.unsafelyUnwrapped)
    return .written
  }
}
