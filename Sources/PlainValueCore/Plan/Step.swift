/// One thing that is done to a value. A shape lists its steps in the order in which they run, and that
/// list is the only record of them: a value is copied unseen only if no step touches its type.
struct Step: BitwiseCopyable {
  enum Operation: BitwiseCopyable {
    case unwrap(UnsafePointer<Table<KeyName>>)
    /// `ValueRules.decodings`, which are the schema's own or those of the rules.
    case decode(isOwn: Bool, refusesNUL: Bool)
    case trim
    case nulls
    case extract(UnsafePointer<Extraction>)
    case map(UnsafePointer<ValueMap>)
    case split(UnsafePointer<Bytes>)
    /// `Shape.onNull` says with what.
    case replaceNull
    case convert(UnsafePointer<Conversion>)
    /// A date format, which converts.
    case date(DateKind)
    case rewriteDate
    /// It runs only under a key of `epochKeys`.
    case rewriteEpoch
    case quoteBigInteger
    case readNumber(UnsafePointer<NumberFormat>)
    /// Where only numbers are allowed: a duration as its seconds, and a date as its epoch.
    case readSeconds, readEpoch
    case coerce
    case dashUUID
    /// Writes `12.0` as `12`, where only integers are allowed.
    case wholeNumber
    case checkType
    /// An index into `Shape.checks`.
    case check(UInt16)
    /// Notes what canonical output does to a number.
    case noteRounding
    /// Has the validator judge the finished value by `Shape.conditions`.
    case judge
  }

  /// The types of value that the step can change or refuse.
  let touches: Types
  let operation: Operation

  init(_ operation: Operation, of shape: Shape) {
    self.operation = operation
    touches =
      switch operation {
      case .decode, .trim, .nulls, .extract, .split, .rewriteDate, .readSeconds, .readEpoch, .dashUUID:
        .string
      case .readNumber(let format): format.pointee.numberScale == 0 ? .string : [.string, .number]
      case .unwrap: .object
      case .map: .scalars
      case .convert(let conversion): conversion.pointee.source
      case .replaceNull: .null
      case .date, .rewriteEpoch: [.string, .number]
      case .quoteBigInteger, .noteRounding: .number
      case .coerce: (shape.valueSets.isEmpty ? Types.all.subtracting(shape.wanted) : .all).subtracting(.null)
      case .wholeNumber: .fraction
      case .judge: shape.isNullable ? Types.all.subtracting(.null) : .all
      case .checkType: Types.all.subtracting(shape.types)
      case .check(let index): shape.checks[Int(index)].types
      }
  }

  /// The types of input that the step can turn into one that the shape wants.
  fileprivate func admits(for shape: Shape) -> Types {
    let wanted = shape.wanted
    switch operation {
    case .nulls, .split, .readNumber, .readSeconds, .readEpoch: return .string
    case .unwrap: return .object
    case .map: return .scalars
    case .convert(let conversion): return conversion.pointee.source
    case .replaceNull: return .null
    case .date: return .number
    case .coerce:
      var types: Types = []
      if wanted.overlaps([.number, .boolean]) { types.formUnion(.string) }
      if wanted.contains(.boolean) { types.formUnion(.number) }
      if wanted.contains(.string) { types.formUnion([.number, .boolean]) }
      if wanted.contains(.object) { types.formUnion([.string, .array]) }
      if wanted.contains(.array) { types.formUnion(Types.all.subtracting(.null)) }
      if wanted.overlaps([.boolean, .number, .string]) { types.formUnion(.array) }
      if shape.dateKind != nil { types.formUnion(.object) }
      return types
    case .decode, .trim, .extract, .rewriteDate, .rewriteEpoch, .quoteBigInteger, .wholeNumber, .checkType,
      .check,
      .noteRounding, .dashUUID, .judge:
      return []
    }
  }

  var needsEpochKey: Bool { if case .rewriteEpoch = operation { true } else { false } }
}

// What the list says, for those who ask outside the hot path.
extension Shape {
  func firstStep<Found>(_ find: (Step.Operation) -> Found?) -> Found? {
    for step in steps {
      if let found = find(step.operation) { return found }
    }
    return nil
  }

  var extraction: UnsafePointer<Extraction>? {
    firstStep { if case .extract(let it) = $0 { it } else { nil } }
  }
  var separator: Bytes? { firstStep { if case .split(let it) = $0 { it.pointee } else { nil } } }
  var numberFormat: UnsafePointer<NumberFormat>? {
    firstStep { if case .readNumber(let it) = $0 { it } else { nil } }
  }
  var wrapperNames: Table<KeyName>? { firstStep { if case .unwrap(let it) = $0 { it.pointee } else { nil } } }
  var conversion: UnsafePointer<Conversion>? {
    firstStep { if case .convert(let it) = $0 { it } else { nil } }
  }
  var hasMap: Bool { steps.contains { if case .map = $0.operation { true } else { false } } }

  func has(_ format: Format) -> Bool {
    checks.contains { if case .format(format) = $0.test { true } else { false } }
  }

  /// The types of input that it wants, or that a step can turn into those.
  func admitted(withCoercion: Bool) -> Types {
    var types = wanted.overlaps(.number) ? wanted.union(.number) : wanted
    for step in steps {
      if case .coerce = step.operation, !withCoercion { continue }
      types.formUnion(step.admits(for: self))
    }
    return types
  }

  var valueSets: some Collection<UnsafePointer<ValueSet>> {
    checks.lazy.compactMap { if case .values(let set) = $0.test { set } else { nil } }
  }

  /// Whether it allows only scalars that it lists, and nothing recovers it.
  var isListed: Bool {
    union == nil && !valueSets.isEmpty && Types.scalars.isSuperset(of: wanted) && onInvalid == .error
      && separator == nil && !reshapes
  }

  /// Whether the node is written just as it is spelled.
  @_transparent func copies(_ node: Node) -> Bool {
    node.kind.rawValue <= Kind.string.rawValue && !node.traits.contains(.respelled)
      && copied.isSuperset(of: node.isIntegerLiteral ? .integer : Types(node.kind))
  }
}
