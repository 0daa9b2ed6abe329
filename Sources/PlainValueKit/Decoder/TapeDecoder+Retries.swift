internal import PlainValueCore

// An initializer may catch an error and try another type, so a failing read cannot just be mended: what decodes
// as it stands must win. A read therefore fails at first, and the initializer runs again if it fails too.
//
//   the read's own error came out   that read is one that nothing catches: the rules apply to it from now on
//   any other error came out        the rules apply to all reads of this one value, `coerce` before `lossy`
//
// A document teaches each lesson once, and a value that took more is remembered, so the work stays linear.

/// What the rules may do to a value that does not fit its type.
struct Tolerance: OptionSet, Hashable {
  let rawValue: UInt8

  static var coerce: Self { Self(rawValue: 1) }
  static var lossy: Self { Self(rawValue: 2) }
}

/// What the initializers of one document have shown so far.
final class Lessons {
  /// One read in one initializer.
  struct Read: Hashable {
    let reader: ObjectIdentifier
    let wanted: ObjectIdentifier
    var keys: ObjectIdentifier?
    var name = ""
    var index = -1
  }

  @exclusivity(unchecked) var uncaught: Set<Read> = []
  /// Whether the rules have been applied to anything. Until then, all goes as with `JSONDecoder`.
  @exclusivity(unchecked) var haveBegun = false
}

/// The last read of a run that failed for want of a tolerance that it could have had.
final class Refusal {
  let read: Lessons.Read
  let node: Int
  let error: any Error
  /// Whether the value had been tried as another type before.
  let isOneOfSeveral: Bool

  fileprivate init(_ read: Lessons.Read, _ node: Int, _ error: any Error, after last: Refusal?) {
    (self.read, self.node, self.error) = (read, node, error)
    isOneOfSeveral = last.map { $0.node == node && ($0.isOneOfSeveral || $0.read != read) } ?? false
  }

  /// Errors have no identity, but ours say what was wanted and found, and where.
  fileprivate func isCause(of other: any Error) -> Bool {
    guard let ours = (error as? DecodingError)?.context, let theirs = (other as? DecodingError)?.context
    else { return type(of: error) == type(of: other) && "\(error)" == "\(other)" }
    return ours.debugDescription == theirs.debugDescription
      && ours.codingPath.elementsEqual(theirs.codingPath) { $0.stringValue == $1.stringValue }
  }
}

/// How decoding one value as one type ended.
struct Outcome {
  struct Question: Hashable {
    let node: Int
    let type: ObjectIdentifier
    let ceiling: Tolerance
    let isWrapped: Bool
  }

  let result: Result<Any, any Error>
  var notes: [Notebook.Note] = []
}

extension TapeDecoder {
  /// An initializer with more reads than this makes their names up as it goes.
  private static var mostLessons: Int { 64 }

  /// What the rules may do, in this run, to the value at `step`.
  @inline(__always) func tolerance(for type: Any.Type, at step: Step) -> Tolerance {
    ceiling.isEmpty || granted == ceiling ? granted : learnedTolerance(for: type, at: step)
  }

  @inline(never) private func learnedTolerance(for type: Any.Type, at step: Step) -> Tolerance {
    let lessons = context.lessons
    return lessons.haveBegun && lessons.uncaught.contains(read(of: type, at: step)) ? ceiling : owner.granted
  }

  /// Notes that a read failed, in case the rules would have helped it. Returns the error.
  @inline(never) func refusing(_ type: Any.Type, _ node: Int, at step: Step, because error: any Error)
    -> any Error
  {
    if tolerance(for: type, at: step) != ceiling {
      owner.refusal = Refusal(read(of: type, at: step), node, error, after: owner.refusal)
    }
    return error
  }

  /// Allows more than the run that failed had. False if that could not help.
  @inline(never) func prepareRetry(after error: any Error, number: Int) -> Bool {
    guard let refusal, error.isRecoverable else { return false }
    self.refusal = nil
    context.lessons.haveBegun = true
    if granted.isEmpty, number < Self.mostLessons, !refusal.isOneOfSeveral, refusal.isCause(of: error) {
      context.lessons.uncaught.insert(refusal.read)
    } else {
      granted = granted.isEmpty && ceiling.contains(.coerce) ? .coerce : ceiling
    }
    return true
  }

  /// Reads this node with all that the rules allow, for a wrapper that would otherwise give it up.
  @inline(never) func readTolerantly<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if !context.plan.tolerance.isEmpty { context.lessons.haveBegun = true }
    let decoder = TapeDecoder(node, in: self, at: .here, as: type, ceiling: context.plan.tolerance)
    guard Self.isScalar(type) else { return try decoder.build { try decoder.initialize(type) } }
    decoder.granted = decoder.ceiling
    return try decoder.decode(type)
  }

  @inline(never) func remember(_ result: Result<Any, any Error>, notesSince mark: Int) {
    guard !context.plan.tolerance.isEmpty else { return }
    let notes = context.notes?.notebook.notes.dropFirst(mark) ?? []
    context.outcomes[question] = Outcome(result: result, notes: Array(notes))
  }

  var isRemembered: Bool {
    // Only a run tells a watch what the type finds.
    context.watch?.object != node && context.outcomes[question] != nil
  }

  @inline(never) func recall<Value>() throws -> Value {
    let outcome = context.outcomes[question].unsafelyUnwrapped
    for note in outcome.notes { context.notes?.notebook.add(note) }
    return try outcome.result.get() as! Value
  }

  private var question: Outcome.Question {
    Outcome.Question(
      node: node, type: ObjectIdentifier(type ?? Never.self), ceiling: ceiling, isWrapped: isWrapped)
  }

  private func read(of wanted: Any.Type, at step: Step) -> Lessons.Read {
    // A nested container's own value is read by the step that led to it.
    if case .here = step, type == nil, let parent { return parent.read(of: wanted, at: self.step) }
    var read = Lessons.Read(
      reader: ObjectIdentifier(owner.type ?? Never.self), wanted: ObjectIdentifier(wanted))
    switch step {
    case .here: break
    // Far into a list, and among keys that were listed, the reads are those of one loop.
    case .index(let index): read.index = min(index, 8)
    case .key(let key):
      read.keys = ObjectIdentifier(Swift.type(of: key))
      if listedKeyCount < 0 { read.name = key.stringValue }
    }
    return read
  }
}
