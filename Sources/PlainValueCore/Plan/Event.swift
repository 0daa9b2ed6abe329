/// What the report counts.
package enum Action: UInt8, BitwiseCopyable {
  case dropped, defaulted, nulled, duplicate, replaced, rounded, repaired, unconverted, unused, unknown
  case coerced, filled, omitted, respelled
  /// Never reported: a number that canonical output cannot write. It is the error if it is still
  /// there at the end, and not in a discarded value.
  case outOfRange
  /// Never reported: a property found a member, or an object was entered. An `anyOf` and `audit` ask for these.
  case found
  /// Never reported, but attached to an error or to the next event: a failure under `errors: all`, the same once
  /// it has been recovered from, and the failure of the closest branch of the union that fails next.
  case fault, recoveredFault, cause

  var name: Bytes {
    switch self {
    case .dropped: "dropped"
    case .defaulted: "defaulted"
    case .nulled: "nulled"
    case .duplicate: "duplicate"
    case .replaced: "replaced"
    case .rounded: "rounded"
    case .repaired: "repaired"
    case .unconverted: "unconverted"
    case .unused: "unused"
    case .unknown: "unknown"
    case .coerced: "coerced"
    case .filled: "filled"
    case .omitted: "omitted"
    case .respelled: "respelled"
    case .outOfRange, .found, .fault, .recoveredFault, .cause: ""
    }
  }

  @inline(__always) var isProblem: Bool { rawValue <= Action.unknown.rawValue }
  @inline(__always) var isReported: Bool { rawValue < Action.outOfRange.rawValue }
  @inline(__always) var isAttachment: Bool { rawValue >= Action.fault.rawValue }
}

extension Ref<Rules> {
  /// Whether the report has entries for this action, or only a count.
  @inline(__always) func lists(_ action: Action) -> Bool { action.isProblem || listsEverything }
}

/// Why a value failed.
enum Complaint: UInt8, BitwiseCopyable {
  case never, type, check, required, additionalProperties, propertyNames
  /// The detail is the `Decoding` that refused the text.
  case decoding
  /// Decoded text has U+0000, which `nulCharacter` forbids; a JSON number may or may not have been scaled.
  case decodedNUL, unscaled
  case date, extraction, noBranch, severalBranches, missingTag
  /// The validator's; the subject is the assertion.
  case assertion
  case longInteger, longExponent, canonicalRange
  case duplicate, collision
  /// A `Conversion` cannot take it; its keys are digits, but no list's; a wrapper holds `NaN`.
  case misshapen, numberedRows, nonFinite
  case root, repeatedRoot
}

/// A failure, in just enough words to be explained later. Most never are.
struct Failure: BitwiseCopyable {
  var complaint: Complaint
  /// The index of a check, a property or a step of `root`; a `DateOutcome`; or, for a member that is
  /// not allowed, 1 if the `unknown` rule could drop it.
  var detail: UInt16 = 0
  var node: UInt32
  /// The shape's id; for a collision, the other key.
  var subject: UInt32 = 0
}

extension Failure {
  @inline(__always) init(_ complaint: Complaint, _ node: Int, _ shape: Shape.Reference, detail: Int = 0) {
    self.init(
      complaint: complaint, detail: UInt16(truncatingIfNeeded: detail),
      node: UInt32(truncatingIfNeeded: node),
      subject: UInt32(truncatingIfNeeded: shape.id))
  }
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

  init(unconverted reason: Unconverted, _ node: Int) {
    self.init(.unconverted, node)
    detail = UInt16(reason.rawValue)
  }

  var unconverted: Unconverted? {
    action == .unconverted ? Unconverted(rawValue: UInt8(truncatingIfNeeded: detail)) : nil
  }

  /// With no property, `node` is the object itself.
  init(found node: Int, by property: Int?, of shape: Int) {
    self.init(.found, node)
    (detail, subject) = (property.map { UInt16($0) } ?? .max, UInt32(truncatingIfNeeded: shape))
  }

  /// For a `found` event, the shape's id and the property's index.
  var finder: (shape: Int, property: Int?) { (Int(subject), detail == .max ? nil : Int(detail)) }

  /// A `coerced` that counts against a union's branch, as that of `decode` does not.
  init(converted node: Int) {
    self.init(.coerced, node)
    detail = 1
  }

  var isConversion: Bool { action == .coerced && detail == 1 }
  var isRecovery: Bool { action.rawValue <= Action.nulled.rawValue && complaint != nil }

  var cause: Failure? {
    complaint.map { Failure(complaint: $0, detail: detail, node: failedNode, subject: subject) }
  }
}

extension Table<Event> {
  /// For an event about a union that nothing fits, the failure of the closest branch.
  func cause(ofEventAt index: Int) -> Failure? {
    index > 0 && self[index - 1].action == .cause ? self[index - 1].cause : nil
  }

  /// The events that are attached to a recovery.
  func attachments(ofEventAt index: Int) -> Range<Int> {
    var start = index
    while start > 0, self[start - 1].action == .recoveredFault || self[start - 1].action == .cause {
      start -= 1
    }
    return start..<index
  }
}
