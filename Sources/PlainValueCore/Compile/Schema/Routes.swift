// Each switch here names the steps that the one-pass writer can do without, or do its own way. Any other
// step closes the route, so a step that is new is slow at worst, and never skipped.
extension Route {
  /// `shape` is finished, and so are its branches if it is a union.
  init(of shape: Shape.Reference) {
    self.init()
    if let union = shape.union {
      if shape.conditions.isEmpty { follow(union, of: shape) }
    } else if shape.refusal == nil {
      openForStrings(shape)
      openForNumbers(shape)
      openForContainers(shape)
      openForLists(shape)
    }
    if shape.copied.contains(.string) { strings = .areCopied }
  }

  /// A value goes where it would in the one branch that can take it.
  private mutating func follow(_ union: Ref<Union>, of shape: Shape.Reference) {
    if let number = shape.soleBranch(for: .number)?.route {
      bounded = number.bounded
      range = number.range
      if shape.soleBranch(for: .string) == shape.soleBranch(for: .number) { quoted = number.quoted }
    }
    if let branch = shape.soleBranch(for: .string) {
      string = branch
      (strings, quickDates) = (branch.route.strings, branch.route.quickDates)
    }
    func soleTaker(of kind: Kind) -> Route? {
      if let branch = shape.soleBranch(for: kind) { return branch.route }
      if let leaf = union.choice?.fields.soleLeaf(for: Types(kind)), leaf.wanted.contains(Types(kind)),
        leaf.conversion == nil, leaf.onInvalid == .error
      {
        return leaf.route
      }
      guard union.rivals.isEmpty else { return nil }
      var taker: Route?
      for branch in union.branches where branch.taken.contains(Types(kind)) {
        guard taker == nil else { return nil }
        taker = branch.route
      }
      return taker
    }
    if let taker = soleTaker(of: .array) {
      array = taker.array
      converting = taker.converting
    }
    if union.tag?.isDiscriminator == true {
      tagged = union
      converting = nil
    } else if let taker = soleTaker(of: .object) {
      object = taker.object
      tagged = taker.tagged
    } else if union.tag != nil, union.rivals.isEmpty {
      tagged = union
    }
  }

  private mutating func openForStrings(_ shape: Shape.Reference) {
    string = shape
    guard shape.wanted.contains(.string) else { return }
    var way = Strings.areCopiedUnlessDates
    for step in shape.steps where step.touches.contains(.string) && !step.needsEpochKey {
      switch (step.operation, way) {
      case (.date, .areCopiedUnlessDates): way = .areConverted
      case (.check(let index), .areConverted):
        guard case .date(shape.dateKind) = shape.checks[Int(index)].test else { return }
      case (_, .areConverted): return
      case (.rewriteDate, _) where shape.values.dates.formats.isEmpty: break
      // The last two leave alone a string that passes the checks.
      case (.decode, _), (.trim, _), (.nulls, _), (.rewriteDate, _), (.check, _), (.coerce, _),
        (.dashUUID, _):
        way = .areChecked
      default: return
      }
    }
    strings = way
    guard shape.values.dates.formats.isEmpty else { return }
    if way == .areCopiedUnlessDates || (way == .areConverted && shape.dateKind == .dateTime) {
      quickDates = shape.values.dates.convertsToUTC ? .timesInUTC : .timesAsZoned
    } else if way == .areConverted, shape.dateKind == .date {
      quickDates = .days
    }
  }

  private mutating func openForNumbers(_ shape: Shape.Reference) {
    for step in shape.steps where step.touches.overlaps(.number) && !step.needsEpochKey {
      switch step.operation {
      case .checkType, .wholeNumber, .coerce: break  // They leave alone a number whose type is allowed.
      case .check(let index):
        guard case .bound(let bound, let sign, let isExclusive) = shape.checks[Int(index)].test else {
          return
        }
        range.narrow(to: bound, sign: sign, isExclusive: isExclusive)
      default: return
      }
    }
    bounded = shape.types.intersection(.number)
    guard shape.coerces || shape.numberFormat != nil, !shape.types.contains(.string)
    else { return }
    var passed = bounded
    for step in shape.steps where step.touches.contains(.string) && !step.needsEpochKey {
      switch step.operation {
      case .trim, .coerce, .checkType: break
      case .decode where !shape.values.decodings.contains(.base64): break
      case .nulls where shape.values.nulls?.texts.contains { ExactDecimal.isValid($0) } == false:
        break
      case .extract(let extraction): passed.formIntersection(extraction.pointee.passedNumbers)
      case .readNumber(let format) where format.pointee.decimal == "." && format.pointee.bareScale == 0: break
      default: return
      }
    }
    quoted = passed
    if passed.contains(.integer), range.isUnbounded, shape.extraction?.pointee.passesGroups != false {
      grouped = shape.numberFormat
    }
  }

  private mutating func openForContainers(_ shape: Shape.Reference) {
    if let members = shape.object?.fields, members.sourced.isEmpty, !members.tradesNames,
      let mask = mask(for: .object, shape)
    {
      let needsCare = !members.collectors.isEmpty || members.watched.count > Self.watchBitCount
      object = shape
      objectMask = mask | ~(UInt64.max << members.watched.count) | (needsCare ? Self.careBit : 0)
      if shape.conversion?.pointee.makesObject == true { converting = shape }
    }
    if shape.items != nil, let mask = mask(for: .array, shape) {
      array = shape
      arrayMask = mask
    }
  }

  /// The lists that are made of something else: of one scalar, or of a table.
  private mutating func openForLists(_ shape: Shape.Reference) {
    guard shape.types.contains(.array), shape.items != nil else { return }
    var (untouched, isTable, hasColumns) = (Types.number.union(.string), false, false)
    for step in shape.steps where !step.needsEpochKey {
      switch step.operation {
      case .coerce where !step.touches.contains(.array), .checkType: break
      case .convert(let conversion) where step.touches.contains(.object):
        if case .parallelArrays = conversion.pointee { hasColumns = shape.prefixItems.isEmpty }
      case .convert(let conversion) where step.touches.contains(.array):
        guard case .headedTable = conversion.pointee, shape.prefixItems.isEmpty else { return }
        isTable = true
      default:
        if step.touches.contains(.array) { return }
        untouched.subtract(step.touches)
      }
    }
    if hasColumns, shape.wrapperNames == nil { columns = shape }
    if isTable { table = shape } else if shape.types == .array, shape.coerces { listed = untouched }
  }

  /// Nil if a step needs the shaper. Else the care bit is set if the container has checks.
  private mutating func mask(for type: Types, _ shape: Shape.Reference) -> UInt64? {
    var mask: UInt64 = 0
    for step in shape.steps where step.touches.contains(type) {
      switch step.operation {
      case .coerce where shape.wanted.contains(type): break
      case .check, .judge: mask = Self.careBit
      default: return nil
      }
    }
    return mask
  }
}
