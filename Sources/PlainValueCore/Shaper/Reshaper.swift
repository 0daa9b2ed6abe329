/// Derives on the tape the containers that the input does not spell out. The shaper then enters them
/// like any other.
struct Reshaper: ~Copyable {
  private var kept = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) { kept.removeAll(keepingAtMost: limit) }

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
}

extension Tape {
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
