extension Shaper {
  /// False, with `failure` set, if the scalar fails a check.
  mutating func check(_ scalar: Scalar, _ node: Int, _ shape: Shape.Reference) throws(Fault) -> Bool {
    let (checks, types) = (shape.pointee.checks, Types(scalar.kind))
    let number = scalar.kind == .number ? ExactDecimal(scalar.text) : nil
    if scalar.kind == .number, number == nil {
      _ = fail(.longExponent, node, shape)
      return false
    }
    for index in checks.indices where checks[index].types.overlaps(types) {
      let passes: Bool
      switch checks[index].test {
      case .values(let set): passes = try contains(scalar, set)
      case .bound(let bound, let sign, let isExclusive):
        let order = number.unsafelyUnwrapped.compare(to: bound)
        passes = order == sign || (order == 0 && !isExclusive)
      case .multipleOf(let divisor):
        passes = try number.unsafelyUnwrapped.isMultiple(of: divisor, scratch: &remainders)
      case .size(let least, let most): passes = (least...most).contains(scalar.text.scalarCount)
      case .pattern(let regex): passes = try regex.matches(scalar.text, scratch: &regexScratch)
      case .date(let kind):
        passes = (scalar.isDate && kind == shape.pointee.dateKind) || kind.accepts(exactly: scalar.text)
      case .uuid: passes = isUUID(scalar.text)
      case .uri: passes = isURI(scalar.text)
      case .uniqueItems: passes = true
      }
      if !passes {
        _ = fail(.check, node, shape, detail: index)
        return false
      }
    }
    return true
  }

  mutating func contains(_ scalar: Scalar, _ set: UnsafePointer<ValueSet>) throws(Fault) -> Bool {
    if scalar.kind == .string { return set.pointee.strings.find(scalar.text) != nil }
    guard scalar.kind == .number else { return set.pointee.others.find(scalar.spelling) != nil }
    guard let number = ExactDecimal(scalar.text) else { return false }
    fingerprints.removeAll()
    try number.appendNormalForm(to: &fingerprints)
    return set.pointee.others.find(fingerprints.bytes) != nil
  }

  /// Checks a container that has just been written.
  @inline(__always) mutating func check(container frame: Frame, as type: Types) throws(Fault) -> Outcome {
    try checkOutputSize()
    guard frame.shape.pointee.checked.contains(type) else { return .written }
    return try check(frame.node, frame.shape, type, size: frame.written, start: frame.start)
  }

  private mutating func check(_ node: Int, _ shape: Shape.Reference, _ type: Types, size: Int, start: Int)
    throws(Fault) -> Outcome
  {
    for (index, check) in shape.pointee.checks.enumerated() where check.types.contains(type) {
      var passes = true
      switch check.test {
      case .size(let least, let most): passes = (least...most).contains(size)
      case .values(let set) where !set.pointee.types.contains(type): passes = false
      case .values(let set):
        guard try takeFingerprints(from: start, node, ofElements: false) else {
          return fail(.longExponent, node, shape)
        }
        passes = set.pointee.others.find(fingerprints.bytes) != nil
      case .uniqueItems where size > 1:
        guard try takeFingerprints(from: start, node, ofElements: true) else {
          return fail(.longExponent, node, shape)
        }
        binder.index.removeAll()
        for element in 0..<size where passes {
          passes = try binder.index.insert(fingerprints.bytes.slice(offsets[element], offsets[element + 1]))
            .isNew
        }
      default: break
      }
      if !passes { return fail(.check, node, shape, detail: index) }
    }
    return .written
  }

  /// Puts in `fingerprints` that of the value written from `start`, or those of its elements, with
  /// their bounds in `offsets`.
  private mutating func takeFingerprints(from start: Int, _ node: Int, ofElements: Bool) throws(Fault) -> Bool
  {
    let mark = tape.mark
    defer { tape.truncate(to: mark) }
    let value = try reread(output.bytes.from(start), from: node)
    fingerprints.removeAll()
    guard ofElements else { return try writer.write(value, of: tape, as: .fingerprint, to: &fingerprints) }
    offsets.removeAll()
    try offsets.append(0)
    for element in tape.children(value) {
      guard try writer.write(element, of: tape, as: .fingerprint, to: &fingerprints) else { return false }
      try offsets.append(fingerprints.count)
    }
    return true
  }
}
