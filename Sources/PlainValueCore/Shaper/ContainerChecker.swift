/// Tests an array or object against its shape's checks, once it is written.
struct ContainerChecker: ~Copyable {
  private var writer = TapeWriter()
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

  /// The first check that the frame's container fails. `json` is what was written for it.
  mutating func failure(of json: Bytes, _ frame: Frame, as type: Types, _ tape: inout Tape) throws(Fault)
    -> Failure?
  {
    let tooLong = Failure(.longExponent, frame.node, frame.shape)
    for (index, check) in frame.shape.pointee.checks.enumerated() where check.types.contains(type) {
      var passes = true
      switch check.test {
      case .size(let least, let most): passes = (least...most).contains(frame.written)
      case .values(let set) where !set.pointee.types.contains(type): passes = false
      case .values(let set):
        guard try takeFingerprints(of: json, from: frame.node, ofElements: false, &tape) else {
          return tooLong
        }
        passes = set.pointee.others.find(fingerprints.bytes) != nil
      case .uniqueItems where frame.written > 1:
        guard try takeFingerprints(of: json, from: frame.node, ofElements: true, &tape) else {
          return tooLong
        }
        seen.removeAll()
        for element in 0..<frame.written where passes {
          passes = try seen.insert(fingerprints.bytes.slice(bounds[element], bounds[element + 1])).isNew
        }
      default: break
      }
      if !passes { return Failure(.check, frame.node, frame.shape, detail: index) }
    }
    return nil
  }

  /// Takes the value's fingerprint, or those of its elements. False if an exponent is too long.
  private mutating func takeFingerprints(of json: Bytes, from node: Int, ofElements: Bool, _ tape: inout Tape)
    throws(Fault) -> Bool
  {
    let mark = tape.mark
    defer { tape.truncate(to: mark) }
    let value = try tape.derive(json: json, .unlimited, from: node)
    fingerprints.removeAll()
    guard ofElements else { return try writer.write(value, of: tape, as: .fingerprint, to: &fingerprints) }
    bounds.removeAll()
    try bounds.append(0)
    for element in tape.children(value) {
      guard try writer.write(element, of: tape, as: .fingerprint, to: &fingerprints) else { return false }
      try bounds.append(fingerprints.count)
    }
    return true
  }
}
