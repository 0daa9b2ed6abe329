/// Why a call failed.
package struct Diagnosis: ~Copyable {
  package private(set) var status = Status.ok
  package var reason: Bytes = ""
  /// What went wrong, without the place.
  package var cause = Message()
  /// The rules that would read the text, if that is what failed. They take the place of the cause's `fix`.
  var remedy = Remedy()
  package var path = Buffer<UInt8>()
  /// Further members of the error as JSON, each after a comma.
  package var details = Buffer<UInt8>()
  package private(set) var place: Place?
  package private(set) var record: Int64?
  /// In a batch, places count from the start of the document, so the message has to say which that is.
  var isOfBatch = false
  /// Whether the text that could not be read is that of the rules.
  private var isOfRules = false

  package init() {}

  @inline(__always) mutating func clear() { status = .ok }

  /// The reason is the status's name unless given.
  @inline(never) mutating func set(_ status: Status, _ reason: Bytes? = nil, _ cause: Message) {
    (self.status, self.reason, self.cause) = (status, reason ?? Bytes(status.name), cause)
    (place, record, isOfBatch, isOfRules) = (nil, nil, false, false)
    remedy = Remedy()
    path.removeAll(keepingAtMost: 1 << 16)
    details.removeAll(keepingAtMost: 1 << 16)
  }

  mutating func copy(_ other: borrowing Diagnosis) throws(Fault) {
    set(other.status, other.reason, other.cause)
    (place, record) = (other.place, other.record)
    remedy = other.remedy
    try path.append(other.path.bytes)
    try details.append(other.details.bytes)
  }

  mutating func setOutOfMemory() { set(.memory, nil, "out of memory") }

  mutating func locate(_ position: UnsafePointer<UInt8>, by given: Locator) {
    var locator = given
    locator.advance(to: position)
    locate(locator.place, by: locator)
  }

  mutating func locate(_ place: Place, by locator: Locator) {
    self.place = place
    record = locator.record
  }

  mutating func locate(node: Int, of tape: borrowing Tape, by locator: Locator) throws(Fault) {
    locate(tape.text(node).base, by: locator)
    var finder = PathFinder()
    try path.append(finder.path(to: node, in: tape))
    withExtendedLifetime(finder) {}
  }

  /// Turns a fault in the text of the rules into a mistake in the rules.
  mutating func blameRules() { (isOfRules, status, reason) = (true, .rules, "rules") }

  /// Whether the fault lies in the text, where a line and a column say more than a path.
  private var isOfText: Bool { isOfRules || status == .syntax || status == .encoding || status == .limit }

  /// The message for a caller that shows the line itself.
  @inline(never) private var brief: Message {
    place == nil || isOfText || path.isEmpty ? cause : "\(path: path.bytes): \(cause)"
  }

  /// The place, then the cause.
  package var message: Message {
    var located = brief
    guard let place else { return located }
    if isOfText {
      located = "line \(place.line), column \(place.column): \(located)"
    } else if record != nil, !isOfBatch {
      located = "line \(place.line): \(located)"
    }
    if isOfRules { return "the rules cannot be read: \(located)" }
    guard isOfBatch, let record else { return located }
    return "record \(record): \(located)"
  }

  func append(jsonTo output: inout Buffer<UInt8>) throws(Fault) {
    try output.append("{\"status\":")
    try output.append(quoting: Bytes(status.name))
    try output.append(member: "reason", reason)
    if let place {
      try output.append(member: "path", path.bytes)
      try output.append(membersOf: place)
    }
    if let record { try output.append(member: "record", record) }
    try output.append(member: "message", message)
    try output.append(member: "detail", cause)
    if place != nil, isOfText || record != nil { try output.append(member: "brief", brief) }
    if !remedy.isEmpty || !cause.fix.isEmpty {
      try output.append(",\"fix\":")
      if remedy.isEmpty { try output.append(cause.fix) } else { try remedy.append(jsonTo: &output) }
    }
    try output.append(details.bytes)
    try output.append(ascii("}"))
  }
}

// Each of these appends a comma first.
extension Buffer<UInt8> {
  private mutating func append(name: Bytes) throws(Fault) {
    try append(",\"")
    try append(name)
    try append("\":")
  }

  mutating func append(member name: Bytes, _ text: Bytes) throws(Fault) {
    try append(name: name)
    try append(quoting: text)
  }

  mutating func append(member name: Bytes, _ number: some SignedInteger) throws(Fault) {
    try append(name: name)
    try append(integer: UInt64(truncatingIfNeeded: number))
  }

  @inline(never) mutating func append(membersOf place: Place) throws(Fault) {
    try append(member: "offset", place.offset)
    try append(member: "line", place.line)
    try append(member: "column", place.column)
  }

  mutating func append(member name: Bytes, _ message: borrowing Message) throws(Fault) {
    try message.withBytes { (text) throws(Fault) in try append(member: name, text) }
  }
}
