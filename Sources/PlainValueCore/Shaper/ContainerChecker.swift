/// Tests a finished array or object against one keyword.
struct ContainerChecker: ~Copyable {
  /// What comparing values has cost since a budget last took it.
  var work = 0
  var writer = TapeWriter()
  private var fingerprints = Buffer<UInt8>()
  /// Where each element's fingerprint starts, and where the last ends.
  private var bounds = Buffer<Int>()
  private var seen: TextIndex

  init(hashKey: HashKey) { seen = TextIndex(key: hashKey) }

  mutating func removeAll(keepingAtMost limit: Int) {
    writer.removeAll(keepingAtMost: limit)
    fingerprints.removeAll(keepingAtMost: limit)
    bounds.removeAll(keepingAtMost: limit)
    seen.removeAll(keepingAtMost: limit)
  }

  /// Whether a container of this type and size passes, if that can be told without looking into it.
  static func verdict(of check: Check, on type: Types, size: Int) -> Bool? {
    switch check.test {
    case .size(let least, let most): (least...most).contains(size)
    case .values(let set): set.pointee.types.contains(type) ? nil : false
    case .uniqueItems: size > 1 ? nil : true
    default: true
    }
  }

  /// Nil if the container passes the check, which must apply to its type.
  mutating func complaint(about value: Int, of tape: borrowing Tape, by check: Check) throws(Fault)
    -> Complaint?
  {
    let size = tape.children(value).count
    work &+= size / 8
    if let passes = Self.verdict(of: check, on: Types(tape.kind(value)), size: size) {
      return passes ? nil : .check
    }
    fingerprints.removeAll()
    defer { work &+= fingerprints.count / 16 }
    if case .values(let set) = check.test {
      guard try writer.write(value, of: tape, as: .fingerprint, to: &fingerprints) else {
        return .longExponent
      }
      return set.pointee.others.find(fingerprints.bytes) == nil ? .check : nil
    }
    seen.removeAll()
    // Equal strings that we have written are spelled alike, so they need no fingerprints.
    if tape.children(value).allSatisfy({
      tape.kind($0) == .string && !tape.nodes[$0].traits.contains(.respelled)
    }) {
      for element in tape.children(value) where try !seen.insert(tape.text(element)).isNew { return .check }
      return nil
    }
    bounds.removeAll()
    try bounds.append(0)
    for element in tape.children(value) {
      guard try writer.write(element, of: tape, as: .fingerprint, to: &fingerprints) else {
        return .longExponent
      }
      try bounds.append(fingerprints.count)
    }
    for index in 0..<size
    where try !seen.insert(fingerprints.bytes.slice(bounds[index], bounds[index + 1])).isNew {
      return .check
    }
    return nil
  }
}
