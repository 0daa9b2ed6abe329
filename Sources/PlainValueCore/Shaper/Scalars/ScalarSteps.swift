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
    /// The reading lost a part of the value, as `date` does of a midnight's zone.
    @inline(__always) static var lossy: Self { Self(rawValue: 16) }
    /// A whole number lost its point or exponent.
    @inline(__always) static var respelled: Self { Self(rawValue: 32) }
    /// The report counts it as coerced, but it says nothing against a union's branch.
    @inline(__always) static var decoded: Self { Self(rawValue: 64) }
    /// `ScalarSteps.unconverted` says why.
    @inline(__always) static var unconverted: Self { Self(rawValue: 128) }
  }

  private(set) var notes = Notes.none
  private(set) var complaint = Complaint.never
  private(set) var detail: UInt16 = 0
  private(set) var unconverted = Unconverted.noZone
  /// How many scalars have been given another spelling. It wraps around.
  private(set) var respellings: UInt32 = 0
  private var nextStep = 0
  /// Whether the input's last scalar was decoded, so that the rules' `decode` must spare its parts.
  private var hasDecodedSource = false
  var cleaner = Cleaner()
  var checker = ScalarChecker()
  private var coercer = Coercer()
  private var decoder = TextDecoder()
  /// Each holds the text of a scalar that a step made, until the next run.
  private var date = Buffer<UInt8>()
  private var number = Buffer<UInt8>()
  private var whole = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) {
    cleaner.removeAll(keepingAtMost: limit)
    checker.removeAll(keepingAtMost: limit)
    coercer.removeAll(keepingAtMost: limit)
    decoder.removeAll(keepingAtMost: limit)
    date.removeAll(keepingAtMost: limit)
    number.removeAll(keepingAtMost: limit)
    whole.removeAll(keepingAtMost: limit)
  }

  @inline(__always) mutating func run(_ scalar: inout Scalar, _ shape: Shape.Reference, isEpoch: Bool)
    throws(Fault) -> Ending
  {
    notes = .none
    if _slowPath(scalar.isCut) { return try run(cut: &scalar, shape) }
    if !scalar.isPartOfString { hasDecodedSource = false }
    return try run(from: 0, &scalar, shape, isEpoch: isEpoch)
  }

  /// A string that was cut short passes as the text that it is, or fails.
  @inline(never) private mutating func run(cut scalar: inout Scalar, _ shape: Shape.Reference) throws(Fault)
    -> Ending
  {
    for (index, step) in shape.steps.enumerated() {
      switch step.operation {
      case .decode:
        guard let decoding = shape.values.decodings.first(where: { !$0.takesAnyText }) else {
          continue
        }
        return fail(.decoding, detail: UInt16(decoding.rawValue))
      case .trim: scalar = Scalar(.string, scalar.text.trimmed)
      case .extract: return fail(.extraction)
      case .checkType, .check, .judge: return try run(from: index, &scalar, shape, isEpoch: false)
      default: continue
      }
    }
    return .passed
  }

  /// Goes on after `wantsContainer`.
  mutating func resume(_ scalar: inout Scalar, _ shape: Shape.Reference) throws(Fault) -> Ending {
    try run(from: nextStep, &scalar, shape, isEpoch: false)
  }

  @inline(never) private mutating func run(
    from first: Int, _ scalar: inout Scalar, _ shape: Shape.Reference, isEpoch: Bool
  ) throws(Fault) -> Ending {
    let steps = shape.steps
    var index = first
    while index < steps.count {
      let step = steps[index]
      index &+= 1
      guard step.touches.overlaps(scalar.possibleTypes) else { continue }
      switch step.operation {
      case .decode(let isOwn, let refusesNUL):
        guard try decode(&scalar, shape, isOwn: isOwn, refusesNUL: refusesNUL) else { return .failed }
      case .trim:
        if scalar.text.hasPlainEnds { continue }
        let text = scalar.text.trimmed
        if text.count < scalar.text.count { scalar = Scalar(.string, text) }
      case .nulls:
        if shape.values.nulls?.find(scalar.text) != nil { scalar = Scalar(.null) }
      case .extract(let extraction):
        guard
          let match = try extraction.pointee.regex.extract(from: scalar.text, scratch: &checker.regexScratch)
        else { return fail(.extraction) }
        scalar = Scalar(.string, match)
      case .unwrap, .convert: break  // They touch only containers.
      case .map(let map):
        guard
          let code = try map.pointee.code(
            spelled: scalar.spelling, isNumber: scalar.kind == .number, scratch: &number)
        else { continue }
        let value = map.pointee.values[code]
        scalar = value.kind == .number ? Scalar(number: value.text) : Scalar(value.kind, value.text)
        if value.kind == .array || value.kind == .object { return .mapped }
      case .split: return .split
      case .replaceNull:
        if shape.onNull != .error { return .unwantedNull }
      case .date(let kind):
        guard try convert(&scalar, to: kind, shape) else { return .failed }
      case .rewriteDate:
        guard shape.values.dates.mightBeDate(scalar.text) else { continue }
        date.removeAll()
        let outcome = try shape.values.dates.rewrite(scalar.text, to: &date)
        if let reason = Unconverted(outcome) { note(reason) }
        if outcome.isSuccess { try respell(&scalar, as: Scalar(date: date.bytes), shape, else: .checkedDate) }
      case .rewriteEpoch:
        guard isEpoch, !scalar.isDate else { continue }
        date.removeAll()
        if try shape.values.dates.rewriteEpoch(scalar.text, to: &date) {
          if shape.values.dates.lacksZone(date.bytes) { note(.noZone) }
          try respell(&scalar, as: Scalar(date: date.bytes), shape, else: .checkedEpoch)
        } else if shape.values.dates.resemblesEpoch(scalar.text) {
          note(.noEpoch)
        }
      case .quoteBigInteger:
        guard isBigInteger(scalar.text) else { continue }
        try respell(&scalar, as: Scalar(.string, scalar.text), shape, else: .checkedInteger)
      case .readNumber(let format) where scalar.kind == .number:
        guard try scale(&scalar, by: format, shape) else { return .failed }
      case .readNumber(let format):
        guard shape.wanted.overlaps(.number),
          let read = try coercer.number(in: scalar.text, format.pointee),
          shape.types.contains(read.type)
        else { continue }
        scalar = read
        notes.insert(.coerced)
      case .readSeconds: try readSeconds(&scalar)
      case .readEpoch:
        guard try readEpoch(&scalar, shape) else { return .failed }
      case .coerce:
        guard !notes.contains(.coerced), try !checker.allows(scalar, shape) else { continue }
        if let other = try coercer.coerce(scalar, to: shape, &checker) {
          scalar = other
          notes.insert(.coerced)
        } else if shape.wanted.overlaps(.containers) {
          nextStep = index
          return .wantsContainer
        }
      case .dashUUID:
        number.removeAll()
        guard try Coercion.appendUUID(in: scalar.text, to: &number) else { continue }
        scalar = Scalar(.string, number.bytes)
        notes.insert(.coerced)
      case .wholeNumber:
        guard try makeWhole(&scalar) else { return .failed }
      case .checkType:
        guard shape.types.contains(scalar.type) else { return fail(.type) }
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

  private mutating func note(_ reason: Unconverted) {
    notes.insert(.unconverted)
    unconverted = reason
  }

  /// Gives the scalar our spelling, unless that fails a check and its own does not.
  @inline(__always) private mutating func respell(
    _ scalar: inout Scalar, as ours: Scalar, _ shape: Shape.Reference, else reason: Unconverted
  ) throws(Fault) {
    // A date format is itself a check.
    if _slowPath(
      shape.checks.count > (shape.dateKind == nil ? 0 : 1) || scalar.keepsSpelling),
      try keeps(scalar, insteadOf: ours, shape, reason)
    {
      return
    }
    if scalar.kind != ours.kind || !scalar.text.isSame(as: ours.text) { respellings &+= 1 }
    scalar = ours
  }

  @inline(never) private mutating func keeps(
    _ scalar: Scalar, insteadOf ours: Scalar, _ shape: Shape.Reference, _ reason: Unconverted
  ) throws(Fault) -> Bool {
    let isOursFine = scalar.keepsSpelling ? false : try checker.passesAll(ours, of: shape)
    guard !isOursFine, try checker.passesAll(scalar, of: shape) else {
      return false
    }
    // RFC 3339 text is what was asked for, unless it was to be moved to UTC. A format allows a number.
    let isDone =
      DateKind(exactly: scalar.text).map {
        $0 != .dateTime || !shape.values.dates.convertsToUTC
          || scalar.text.last?.lowercased == ascii("z")
      } ?? (shape.dateKind != nil)
    if !isDone { note(reason) }
    notes.subtract([.epoch, .lossy])
    return true
  }

  /// False if it is no date of that kind.
  @inline(__always) private mutating func convert(
    _ scalar: inout Scalar, to kind: DateKind, _ shape: Shape.Reference
  )
    throws(Fault) -> Bool
  {
    let isNumber = scalar.kind == .number
    date.removeAll()
    let outcome = try shape.values.dates.convert(scalar.text, isNumber: isNumber, as: kind, to: &date)
    if outcome.isSuccess {
      if outcome == .convertedToDay { notes.insert(.lossy) }
      if outcome == .convertedEpoch { notes.insert(.epoch) }
      try respell(&scalar, as: Scalar(date: date.bytes), shape, else: .checkedDate)
      return true
    }
    // A format says nothing against a number that is allowed in its own right.
    if isNumber, shape.types.contains(scalar.type) { return true }
    _ = fail(.date, detail: UInt16(outcome.rawValue))
    return false
  }

  /// False if the string is not in the shape's encodings.
  @inline(never) private mutating func decode(
    _ scalar: inout Scalar, _ shape: Shape.Reference, isOwn: Bool, refusesNUL: Bool
  ) throws(Fault) -> Bool {
    if scalar.isPartOfString, hasDecodedSource, !isOwn { return true }
    switch try decoder.decode(scalar.text, by: shape.values.decodings) {
    case .unchanged: break
    case .refused(let decoding): return fail(.decoding, detail: UInt16(decoding.rawValue)) == .passed
    case .text(let text):
      if refusesNUL, text.index(of: 0) != nil { return fail(.decodedNUL) == .passed }
      if !scalar.isPartOfString {
        hasDecodedSource = shape.values.decodings.contains { $0.takesAnyText }
      }
      scalar = Scalar(.string, text)
      notes.insert(.decoded)
    }
    return true
  }

  /// False if nothing says whether a JSON number has been scaled already. One that a map gave has.
  @inline(never) private mutating func scale(
    _ scalar: inout Scalar, by format: UnsafePointer<NumberFormat>, _ shape: Shape.Reference
  ) throws(Fault) -> Bool {
    guard scalar.isOriginal, shape.wanted.overlaps(.number) else { return true }
    guard let places = format.pointee.numberScale else { return fail(.unscaled) == .passed }
    number.removeAll()
    try number.append(scalar.text)
    try number.movePoint(ofNumberAt: 0, by: places)
    scalar = Scalar(number: number.bytes)
    notes.insert(.coerced)
    return true
  }

  @inline(never) private mutating func readSeconds(_ scalar: inout Scalar) throws(Fault) {
    guard let seconds = Seconds(spelledBy: scalar.text) else { return }
    date.removeAll()
    try seconds.append(to: &date)
    scalar = Scalar(number: date.bytes)
    notes.insert(.coerced)
  }

  /// False if the string is no date. One that holds a number, and what is no date at all, are left to `coerce`.
  @inline(never) private mutating func readEpoch(_ scalar: inout Scalar, _ shape: Shape.Reference)
    throws(Fault)
    -> Bool
  {
    date.removeAll()
    let outcome = try shape.values.dates.appendEpoch(of: scalar.text, to: &date)
    if outcome == .convertedEpoch || (outcome == .notADate && shape.coerces) { return true }
    guard outcome.isSuccess else { return fail(.date, detail: UInt16(outcome.rawValue)) == .passed }
    scalar = Scalar(number: date.bytes)
    notes.insert(.coerced)
    return true
  }

  /// False if the number is too long to be told or written.
  @inline(never) private mutating func makeWhole(_ scalar: inout Scalar) throws(Fault) -> Bool {
    guard let exact = ExactDecimal(scalar.text) else { return fail(.longExponent) == .passed }
    guard exact.isInteger, !isIntegerLiteral(scalar.text) else { return true }
    whole.removeAll()
    guard try exact.appendInteger(to: &whole) else { return fail(.longInteger) == .passed }
    scalar = Scalar(number: whole.bytes)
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
