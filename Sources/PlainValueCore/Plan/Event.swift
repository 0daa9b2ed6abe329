/// What the report counts.
package enum Action: UInt8, BitwiseCopyable {
  case dropped, defaulted, nulled, duplicate, replaced, rounded
  case coerced, filled, omitted
  /// Never reported: a number that canonical output cannot write. It is the error if it is still
  /// there at the end, and not in a discarded value.
  case outOfRange

  static var names: Vocabulary {
    "dropped defaulted nulled duplicate replaced rounded coerced filled omitted"
  }

  @inline(__always) var isProblem: Bool { rawValue <= Action.rounded.rawValue }
}

/// How often the actions that are no problem were taken.
struct Tally {
  var coerced = 0
  var filled = 0
  var omitted = 0

  mutating func count(_ action: Action) {
    if action == .coerced { coerced &+= 1 } else if action == .filled { filled &+= 1 } else { omitted &+= 1 }
  }
}

/// Why a value failed.
enum Complaint: UInt8, BitwiseCopyable {
  case never, type, check, required, additionalProperties, propertyNames
  case date, extraction, noBranch, severalBranches
  case longInteger, longExponent, canonicalRange
  case duplicate, collision
  case root, repeatedRoot
}

/// A failure, in just enough words to be explained later. Most never are.
struct Failure: BitwiseCopyable {
  var complaint: Complaint
  /// The index of a check, a property or a step of `root`; or a `DateOutcome`.
  var detail: UInt16 = 0
  var node: UInt32
  /// The shape's id; for a collision, the other key.
  var subject: UInt32 = 0
}

/// One action, in 16 bytes.
struct Event: BitwiseCopyable {
  var node: UInt32
  var action: Action
  private var complaint: Complaint?
  private var detail: UInt16 = 0
  private var failedNode: UInt32 = 0
  private var subject: UInt32 = 0

  @inline(__always) init(_ action: Action, _ node: Int, cause: Failure? = nil) {
    (self.action, self.node) = (action, UInt32(truncatingIfNeeded: node))
    if let cause {
      (complaint, detail, failedNode, subject) = (cause.complaint, cause.detail, cause.node, cause.subject)
    }
  }

  var cause: Failure? {
    complaint.map { Failure(complaint: $0, detail: detail, node: failedNode, subject: subject) }
  }
}
