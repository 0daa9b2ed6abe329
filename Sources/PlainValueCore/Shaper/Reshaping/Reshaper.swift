/// Derives on the tape the containers that the input does not spell out. The shaper then enters them
/// like any other.
struct Reshaper: ~Copyable {
  var lookup: MemberLookup
  var unwrapper = Unwrapper()
  var regrouper: Regrouper
  /// For JSON in a string that is not strict.
  var rewrite = Rewrite()
  /// The text of a scalar that is made of a container.
  var text = Buffer<UInt8>()
  private var kept = Buffer<UInt8>()

  init(rules: Ref<Rules>, hashKey: HashKey) {
    lookup = MemberLookup(rules: rules)
    regrouper = Regrouper(hashKey: hashKey)
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    lookup.removeAll(keepingAtMost: limit)
    unwrapper.removeAll(keepingAtMost: limit)
    regrouper.removeAll(keepingAtMost: limit)
    rewrite.removeAll(keepingAtMost: limit)
    text.removeAll(keepingAtMost: limit)
    kept.removeAll(keepingAtMost: limit)
  }

  /// A copy that outlives the tape's growing, until the next call.
  mutating func keep(_ text: Bytes) throws(Fault) -> Bytes {
    kept.removeAll()
    try kept.append(text)
    return kept.bytes
  }

  /// The array of a string's parts, trimmed, without the empty ones.
  mutating func split(_ whole: Bytes, at separator: Bytes, from node: Int, _ tape: inout Tape) throws(Fault)
    -> Int
  {
    var rest = try keep(whole)
    let array = try tape.derive(.array, from: node)
    while !rest.isEmpty {
      let end = rest.index(ofText: separator) ?? rest.count
      let part = rest.upTo(end).trimmed
      if !part.isEmpty { try tape.derive(string: part, from: node) }
      rest = rest.from(min(end + separator.count, rest.count))
    }
    tape.closeDerived(array)
    return array
  }
}

extension Tape {
  /// Appends the date that `[2024,3,5]` or `{"seconds":…,"nanos":…}` spells, if the outcome is a success.
  func convert(structure node: Int, as wanted: DateKind, _ dates: DateRules, to out: inout Buffer<UInt8>)
    throws(Fault)
    -> DateOutcome
  {
    if kind(node) == .array { return try dates.convert(dateFields(in: node), as: wanted, to: &out) }
    guard let timestamp = timestamp(in: node) else { return .notADate }
    return try dates.convert(timestamp, as: wanted, to: &out)
  }

  /// An object's members, read as a time since 1970. Nil if it has others.
  func timestamp(in object: Int) -> Timestamp? {
    var seconds: Bytes?
    var nanoseconds: Bytes?
    for key in children(object) {
      let value = resolved(key + 1)
      guard kind(value) == .number || kind(value) == .string else { return nil }
      let digits = kind(value) == .string ? string(value).content : text(value)
      switch Timestamp.Field(named: string(key).content) {
      case .seconds where seconds == nil: seconds = digits
      case .nanoseconds where nanoseconds == nil: nanoseconds = digits
      default: return nil
      }
    }
    return seconds.map { Timestamp(seconds: $0, nanoseconds: nanoseconds ?? "0") }
  }

  /// The scalar that an array holds alone, unless it is null.
  package func loneScalar(in node: Int) -> Int? {
    guard kind(node) == .array, hasItems(node), next(node + 1) == next(node) else { return nil }
    let element = resolved(node + 1)
    return isContainer(element) || Types(kind(element)) == .null ? nil : element
  }

  /// An array's elements, read as the fields of a date.
  func dateFields(in array: Int) -> DateFields {
    var fields = DateFields()
    for element in children(array) {
      let node = resolved(element)
      guard fields.append(kind(node) == .number ? text(node) : "") else { break }
    }
    return fields
  }

  /// The value that a string's text spells, if it is JSON.
  mutating func derive(jsonIn text: Bytes, _ grammar: Grammar, from node: Int) throws(Fault) -> Int? {
    do { return try derive(json: text, grammar, from: node) } catch { return try passOver(error, in: node) }
  }

  /// Text that only looks like JSON is just a string; but limits hold inside it too.
  func passOver(_ error: Fault, in node: Int) throws(Fault) -> Int? {
    if error.kind == .memory { throw error }
    if error.kind == .depth || error.kind == .work { throw fault(error.kind, at: node) }
    return nil
  }
}
