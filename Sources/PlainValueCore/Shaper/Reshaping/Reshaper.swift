/// Derives on the tape the containers that the input does not spell out. The shaper then enters them
/// like any other.
struct Reshaper: ~Copyable {
  var lookup: MemberLookup
  var unwrapper = Unwrapper()
  private var kept = Buffer<UInt8>()

  init(rules: UnsafePointer<Rules>) { lookup = MemberLookup(rules: rules) }

  mutating func removeAll(keepingAtMost limit: Int) {
    lookup.removeAll(keepingAtMost: limit)
    unwrapper.removeAll(keepingAtMost: limit)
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
    let text = try keep(whole)
    let array = try tape.derive(.array, from: node)
    var (start, index) = (0, 0)
    while start <= text.count {
      guard index == text.count || (text[index] == separator[0] && text.from(index).hasPrefix(separator))
      else {
        index += 1
        continue
      }
      let part = text.slice(start, index).trimmed
      if !part.isEmpty { try tape.derive(string: part, from: node) }
      index += separator.count
      start = index
    }
    tape.closeDerived(array)
    return array
  }

  /// The date that `[2024,3,5]` or `{"seconds":…,"nanos":…}` spells. It lasts until the next call.
  mutating func date(spelledBy node: Int, as kind: DateKind, _ dates: DateRules, _ tape: borrowing Tape)
    throws(Fault) -> Bytes?
  {
    kept.removeAll()
    if tape.kind(node) == .array {
      return try dates.convert(tape.dateFields(in: node), as: kind, to: &kept).isSuccess ? kept.bytes : nil
    }
    var seconds: Bytes?
    var nanoseconds: Bytes?
    for key in tape.children(node) {
      let value = tape.resolved(key + 1)
      guard tape.kind(value) == .number || tape.kind(value) == .string else { return nil }
      let text = tape.kind(value) == .string ? tape.string(value).content : tape.text(value)
      switch Timestamp.Field(named: tape.string(key).content) {
      case .seconds where seconds == nil: seconds = text
      case .nanoseconds where nanoseconds == nil: nanoseconds = text
      default: return nil
      }
    }
    guard let seconds else { return nil }
    let timestamp = Timestamp(seconds: seconds, nanoseconds: nanoseconds ?? "0")
    return try dates.convert(timestamp, as: kind, to: &kept).isSuccess ? kept.bytes : nil
  }
}

extension Tape {
  /// An array's elements, read as the fields of a date.
  func dateFields(in array: Int) -> DateFields {
    var fields = DateFields()
    for element in children(array) {
      let node = resolved(element)
      guard fields.append(kind(node) == .number ? text(node) : "") else { break }
    }
    return fields
  }

  /// The array or object that a string holds, if it has one of `types`.
  mutating func derive(jsonIn string: Bytes, ofTypes types: Types, _ grammar: Grammar, from node: Int)
    throws(Fault) -> Int?
  {
    let text = string.trimmed
    let isWanted =
      text.first == ascii("{") ? types.contains(.object) : text.first == ascii("[") && types.contains(.array)
    guard isWanted else { return nil }
    do { return try derive(json: text, grammar, from: node) } catch {
      // Text that only looks like JSON is just a string; but limits hold inside it too.
      if error.kind == .memory { throw error }
      if error.kind == .depth || error.kind == .work { throw fault(error.kind, at: node) }
      return nil
    }
  }
}
