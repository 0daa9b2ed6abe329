/// A scalar on its way through the rules.
struct Scalar {
  var kind: Kind
  /// A string's decoded text, or a number's text.
  var text: Bytes = ""
  /// Whether it is still what its node spells.
  var isOriginal = false
  var isKnownInteger = false
  var isDate = false

  init(_ kind: Kind, _ text: Bytes = "") { (self.kind, self.text) = (kind, text) }

  init(number text: Bytes) {
    self.init(.number, text)
    isKnownInteger = isIntegerLiteral(text)
  }

  var type: Types {
    guard kind == .number else { return Types(kind) }
    return isKnownInteger || ExactDecimal(text)?.isInteger == true ? .integer : .fraction
  }

  var spelling: Bytes { kind == .null ? "null" : kind == .true ? "true" : kind == .false ? "false" : text }
}

extension Shaper {
  enum ScalarResult {
    case ended(Outcome)
    /// It was split, or held JSON: go on with this container.
    case became(Int)
    /// This node is to be the only element of an array.
    case needsWrapping(Int)
  }

  /// In order: `trim`, `nulls`, `x-extract`, `x-split`, `x-on-null`, dates, coercion, the checks.
  mutating func shapeScalar(_ node: Int, _ shape: Shape.Reference, _ setting: Setting) throws(Fault)
    -> ScalarResult
  {
    var scalar = try read(node, shape.pointee.values)
    if scalar.kind == .string {
      if let extraction = shape.pointee.extraction {
        guard let match = try extraction.pointee.regex.extract(from: scalar.text, scratch: &regexScratch)
        else {
          return .ended(fail(.extraction, node, shape))
        }
        scalar = Scalar(.string, match)
      }
      if let separator = shape.pointee.separator {
        return .became(try split(scalar.text, at: separator, from: node))
      }
    }
    if scalar.kind == .null, shape.pointee.onNull != .error { return .ended(try replaceNull(node, shape)) }
    if scalar.kind == .string || scalar.kind == .number {
      guard try rewrite(&scalar, node, shape, isEpoch: setting.contains(.underEpochKey)) else {
        return .ended(.failed)
      }
    }
    if shape.pointee.coerces || shape.pointee.numberFormat != nil, scalar.kind != .null {
      if let result = try coerce(&scalar, node, shape, setting) { return result }
    }
    return .ended(try finish(scalar, node, shape))
  }

  /// The scalar after `trim` and `nulls`.
  @inline(__always) mutating func read(_ node: Int, _ values: ValueRules) throws(Fault) -> Scalar {
    let stored = tape.nodes[node]
    var scalar = Scalar(stored.kind, tape.text(node))
    (scalar.isOriginal, scalar.isKnownInteger) = (true, stored.isIntegerLiteral)
    workLeft &-= scalar.text.count / 16
    if stored.kind == .nonFinite {
      try events.append(Event(.nulled, node))
      return Scalar(.null)
    }
    guard stored.kind == .string else { return scalar }
    if _slowPath(stored.traits.contains(.damaged)) { try events.append(Event(.replaced, node)) }
    let whole = try cleaner.decode(tape.string(node))
    guard let text = values.tidied(whole) else { return Scalar(.null) }
    (scalar.text, scalar.isOriginal) = (text, text.count == whole.count)
    return scalar
  }

  mutating func replaceNull(_ node: Int, _ shape: Shape.Reference) throws(Fault) -> Outcome {
    try events.append(Event(shape.pointee.onNull == .drop ? .omitted : .filled, node))
    guard shape.pointee.onNull == .default else { return .dropped }
    try write(fallback: shape.pointee.fallback.unsafelyUnwrapped, at: node)
    return .written
  }

  private mutating func split(_ whole: Bytes, at separator: Bytes, from node: Int) throws(Fault) -> Int {
    // The text may lie among the derived text, which is about to grow.
    rewritten.removeAll()
    try rewritten.append(whole)
    let (text, array) = (rewritten.bytes, try tape.derive(.array, from: node))
    var (start, index) = (0, 0)
    while start <= text.count {
      guard index == text.count || (text[index] == separator[0] && text.from(index).hasPrefix(separator))
      else {
        index += 1
        continue
      }
      let part = text.slice(start, index).trimmed
      try spend(1 + part.count / 8, at: node)
      if !part.isEmpty { try tape.derive(string: part, from: node) }
      index += separator.count
      start = index
    }
    tape.closeDerived(array)
    return array
  }

  /// Applies a date format, or else `dates`, `epochKeys` and `bigIntegers`. False if it fails.
  @inline(__always) private mutating func rewrite(
    _ scalar: inout Scalar, _ node: Int, _ shape: Shape.Reference, isEpoch: Bool
  ) throws(Fault) -> Bool {
    let isNumber = scalar.kind == .number
    rewritten.removeAll()
    guard let kind = shape.pointee.dateKind else {
      let isRewritten =
        isNumber
        ? try shape.pointee.values.rewrite(number: scalar.text, isEpoch: isEpoch, to: &rewritten)
        : try shape.pointee.values.rewrite(string: scalar.text, isEpoch: isEpoch, to: &rewritten)
      if isRewritten, !shape.pointee.isStrict {
        scalar = Scalar(.string, rewritten.bytes.slice(1, rewritten.count - 1))
      }
      return true
    }
    let outcome = try shape.pointee.values.dates.convert(
      scalar.text, isNumber: isNumber, as: kind, to: &rewritten)
    if outcome == .converted || outcome == .convertedEpoch {
      if outcome == .convertedEpoch { blemishes &+= 1 }
      scalar = Scalar(.string, rewritten.bytes)
      scalar.isDate = true
      return true
    }
    // A format says nothing against a number that is allowed in its own right.
    if isNumber, shape.pointee.types.contains(scalar.type) { return true }
    _ = fail(.date, node, shape, detail: Int(outcome.rawValue))
    return false
  }

  @inline(__always) private mutating func finish(_ given: Scalar, _ node: Int, _ shape: Shape.Reference)
    throws(Fault) -> Outcome
  {
    var scalar = given
    if scalar.kind == .number, !scalar.isKnownInteger, !shape.pointee.wanted.contains(.fraction),
      shape.pointee.types.overlaps(.number)
    {
      guard let number = ExactDecimal(scalar.text) else { return fail(.longExponent, node, shape) }
      if number.isInteger, !isIntegerLiteral(scalar.text), !shape.pointee.isStrict {
        fingerprints.removeAll()
        guard try number.appendInteger(to: &fingerprints) else { return fail(.longInteger, node, shape) }
        swap(&fingerprints, &coerced)
        scalar = Scalar(number: coerced.bytes)
        workLeft &-= scalar.text.count / 64
      }
    }
    let kindTypes = Types(scalar.kind)
    guard shape.pointee.types.isSuperset(of: kindTypes) || shape.pointee.types.contains(scalar.type) else {
      return fail(.type, node, shape)
    }
    if shape.pointee.checked.overlaps(kindTypes), try !check(scalar, node, shape) { return .failed }
    if scalar.kind == .number, shape.pointee.checksRange { try noteRounding(of: scalar.text, node) }

    if scalar.isOriginal {
      if tape.nodes[node].traits.contains(.respelled) {
        try output.append(tape.string(node))
      } else {
        try copy(node)
      }
    } else if scalar.isDate {
      try output.append(.quote)
      try output.append(scalar.text)
      try output.append(.quote)
    } else if scalar.kind == .string {
      try output.append(quoting: scalar.text)
    } else {
      try output.append(scalar.spelling)
      try checkOutputSize()
    }
    return .written
  }

  /// The number is written as it is, so that checks see it exact; it is rounded at the very end.
  private mutating func noteRounding(of text: Bytes, _ node: Int) throws(Fault) {
    fingerprints.removeAll()
    switch try appendCanonical(number: text, to: &fingerprints) {
    case .exact: break
    case .rounded: try events.append(Event(.rounded, node))
    case .outOfRange: try events.append(Event(.outOfRange, node))
    }
  }
}
