/// Runs a shape's steps on one scalar. It knows of no tape and no output, so the shaper and the one-pass
/// writer both call it, and a rule for scalars is written here alone.
struct ScalarSteps: ~Copyable {
  enum Ending: UInt8, BitwiseCopyable {
    case passed
    /// `complaint` and `detail` say why.
    case failed
    /// It is a null that the shape replaces or drops.
    case unwantedNull
    /// It is to be cut at the shape's separator.
    case split
    /// A map has made an array or object of it, and its text is their JSON.
    case mapped
    /// Coercion has no scalar for it. If no container serves either, `resume` finds the failure.
    case wantsContainer
    /// It has passed so far, and the shape's conditions are still to be met.
    case needsJudging
  }

  /// What the steps did that a report or a union cares about.
  struct Notes: OptionSet, BitwiseCopyable {
    let rawValue: UInt8
    @inline(__always) static var none: Self { Self(rawValue: 0) }
    @inline(__always) static var coerced: Self { Self(rawValue: 1) }
    /// A date format read it as an epoch.
    @inline(__always) static var epoch: Self { Self(rawValue: 2) }
    @inline(__always) static var rounded: Self { Self(rawValue: 4) }
    @inline(__always) static var outOfRange: Self { Self(rawValue: 8) }
    /// It was taken by a reading that is tried only when the usual ones fail.
    @inline(__always) static var secondary: Self { Self(rawValue: 16) }
    @inline(__always) static var coercedFurther: Self { Self(rawValue: 17) }
    /// A whole number lost its point or exponent.
    @inline(__always) static var respelled: Self { Self(rawValue: 32) }
  }

  private(set) var notes = Notes.none
  private(set) var complaint = Complaint.never
  private(set) var detail: UInt16 = 0
  private var nextStep = 0
  var cleaner = Cleaner()
  var checker = ScalarChecker()
  private var coercer = Coercer()
  /// Each holds the text of a scalar that a step made, until the next run.
  private var date = Buffer<UInt8>()
  private var number = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) {
    cleaner.removeAll(keepingAtMost: limit)
    checker.removeAll(keepingAtMost: limit)
    coercer.removeAll(keepingAtMost: limit)
    date.removeAll(keepingAtMost: limit)
    number.removeAll(keepingAtMost: limit)
  }

  @inline(__always) mutating func run(_ scalar: inout Scalar, _ shape: Shape.Reference, isEpoch: Bool)
    throws(Fault) -> Ending
  {
    notes = .none
    return try run(from: 0, &scalar, shape, isEpoch: isEpoch)
  }

  /// Goes on after `wantsContainer`.
  mutating func resume(_ scalar: inout Scalar, _ shape: Shape.Reference) throws(Fault) -> Ending {
    try run(from: nextStep, &scalar, shape, isEpoch: false)
  }

  @inline(never) private mutating func run(
    from first: Int, _ scalar: inout Scalar, _ shape: Shape.Reference, isEpoch: Bool
  ) throws(Fault) -> Ending {
    let steps = shape.pointee.steps
    var index = first
    while index < steps.count {
      let step = steps[index]
      index &+= 1
      guard step.touches.overlaps(scalar.possibleTypes) else { continue }
      switch step.operation {
      case .trim:
        if scalar.text.hasPlainEnds { continue }
        let text = scalar.text.trimmed
        if text.count < scalar.text.count { scalar = Scalar(.string, text) }
      case .nulls:
        if shape.pointee.values.nulls?.find(scalar.text) != nil { scalar = Scalar(.null) }
      case .extract(let extraction):
        guard
          let match = try extraction.pointee.regex.extract(from: scalar.text, scratch: &checker.regexScratch)
        else { return fail(.extraction) }
        scalar = Scalar(.string, match)
      case .unwrap, .convert: break  // They touch only containers.
      case .map(let map):
        guard let code = map.pointee.codes.find(scalar.spelling) else { continue }
        let value = map.pointee.values[code]
        scalar = value.kind == .number ? Scalar(number: value.text) : Scalar(value.kind, value.text)
        if value.kind == .array || value.kind == .object { return .mapped }
      case .split: return .split
      case .replaceNull:
        if shape.pointee.onNull != .error { return .unwantedNull }
      case .date(let kind):
        guard try convert(&scalar, to: kind, shape) else { return .failed }
      case .rewriteDate:
        guard shape.pointee.values.dates.mightBeDate(scalar.text) else { continue }
        date.removeAll()
        if try shape.pointee.values.dates.rewrite(scalar.text, to: &date) {
          scalar = Scalar(date: date.bytes)
        }
      case .rewriteEpoch:
        guard isEpoch, !scalar.isDate else { continue }
        date.removeAll()
        if try shape.pointee.values.dates.rewriteEpoch(scalar.text, to: &date) {
          scalar = Scalar(date: date.bytes)
        }
      case .quoteBigInteger:
        if isBigInteger(scalar.text) { scalar = Scalar(.string, scalar.text) }
      case .readNumber(let format):
        guard shape.pointee.wanted.overlaps(.number),
          let read = try coercer.number(in: scalar.text, format.pointee),
          shape.pointee.types.contains(read.type)
        else { continue }
        scalar = read
        notes.insert(.coerced)
      case .coerce:
        guard !notes.contains(.coerced), try !checker.allows(scalar, shape) else { continue }
        if let other = try coercer.coerce(scalar, to: shape, &checker) {
          scalar = other
          notes.insert(.coerced)
        } else if shape.pointee.wanted.overlaps(.containers) {
          nextStep = index
          return .wantsContainer
        }
      case .readFurther:
        guard !notes.contains(.coerced), try !checker.allows(scalar, shape),
          let other = try coercer.readFurther(scalar.text, as: shape, &checker)
        else { continue }
        scalar = other
        notes.formUnion(.coercedFurther)
      case .dashUUID:
        number.removeAll()
        guard try Coercion.appendUUID(in: scalar.text, to: &number) else { continue }
        scalar = Scalar(.string, number.bytes)
        notes.formUnion(.coercedFurther)
      case .wholeNumber:
        guard try makeWhole(&scalar, shape) else { return .failed }
      case .checkType:
        guard shape.pointee.types.contains(scalar.type) else { return fail(.type) }
      case .check(let position):
        if let complaint = try checker.complaint(about: scalar, by: Int(position), of: shape) {
          return fail(complaint, detail: position)
        }
      case .noteRounding: noteRounding(of: scalar.text)
      case .judge: return .needsJudging
      }
    }
    return .passed
  }

  private mutating func fail(_ complaint: Complaint, detail: UInt16 = 0) -> Ending {
    self.complaint = complaint
    self.detail = detail
    return .failed
  }

  /// False if it is no date of that kind.
  @inline(__always) private mutating func convert(
    _ scalar: inout Scalar, to kind: DateKind, _ shape: Shape.Reference
  )
    throws(Fault) -> Bool
  {
    let isNumber = scalar.kind == .number
    date.removeAll()
    let outcome = try shape.pointee.values.dates.convert(scalar.text, isNumber: isNumber, as: kind, to: &date)
    if outcome.isSuccess {
      if outcome == .convertedSecondary { notes.insert(.secondary) }
      if outcome == .convertedEpoch { notes.insert(.epoch) }
      scalar = Scalar(date: date.bytes)
      return true
    }
    // A format says nothing against a number that is allowed in its own right.
    if isNumber, shape.pointee.types.contains(scalar.type) { return true }
    _ = fail(.date, detail: UInt16(outcome.rawValue))
    return false
  }

  /// False if the number is too long to be told or written.
  @inline(never) private mutating func makeWhole(_ scalar: inout Scalar, _ shape: Shape.Reference)
    throws(Fault)
    -> Bool
  {
    guard let exact = ExactDecimal(scalar.text) else { return fail(.longExponent) == .passed }
    guard exact.isInteger, !isIntegerLiteral(scalar.text) else { return true }
    number.removeAll()
    guard try exact.appendInteger(to: &number) else { return fail(.longInteger) == .passed }
    scalar = Scalar(number: number.bytes)
    notes.insert(.respelled)
    return true
  }

  /// The number stays as it is, so that the checks of its containers see it exact.
  @inline(never) private mutating func noteRounding(of text: Bytes) {
    switch canonicalForm(of: text).verdict {
    case .exact: break
    case .rounded: notes.insert(.rounded)
    case .outOfRange: notes.insert(.outOfRange)
    }
  }
}
