/// What the guided writer may do with a value by itself, besides copying `Shape.plain` scalars.
struct Guidance: BitwiseCopyable {
  /// The shapes under which an object or an array is written as it is read.
  var object: Shape.Reference?
  var array: Shape.Reference?
  /// The shape whose `shortcut` a string may take.
  var string: Shape.Reference?
  /// A bit for each of this shape's watched properties.
  var watched: UInt64 = 0
  /// The numbers that pass if `allowsWholePart` says so: as they stand, and taken out of a string.
  var bounded: Types = []
  var quoted: Types = []
  /// An unsigned number is within all bounds if its whole part is within these.
  private var least = 0
  private var most = Int.max

  /// The least whole part with too many digits to be read as one word.
  private static var long: Int { 100_000_000 }

  init() {}

  /// `shape` is finished, and so are its branches if it is a union.
  init(of shape: Shape.Reference) {
    guard let union = shape.pointee.union else {
      if shape.pointee.refusal == nil { describe(shape) }
      return
    }
    let sole = union.pointee.sole
    if sole.isEmpty { return }
    func branch(for kind: Kind) -> Shape.Reference? { sole[Int(kind.rawValue)] }
    self = branch(for: .number)?.pointee.guidance ?? Guidance()
    if branch(for: .string) != branch(for: .number) { quoted = [] }
    object = branch(for: .object)?.pointee.guidance.object
    array = branch(for: .array)?.pointee.guidance.array
    string = branch(for: .string)?.pointee.guidance.string
  }

  private mutating func describe(_ shape: Shape.Reference) {
    func checksOnlySize(of type: Types) -> Bool {
      shape.pointee.checks.allSatisfy { if case .size = $0.test { true } else { !$0.types.contains(type) } }
    }
    if let members = shape.pointee.object?.pointee, members.collectors.isEmpty, members.propertyNames == nil,
      members.watched.count <= UInt64.bitWidth, checksOnlySize(of: .object)
    {
      (object, watched) = (shape, ~(UInt64.max << members.watched.count))
    }
    if shape.pointee.items != nil, shape.pointee.prefixItems.isEmpty, checksOnlySize(of: .array) {
      array = shape
    }
    if shape.pointee.shortcut != .none { string = shape }

    for check in shape.pointee.checks where check.types.overlaps(.number) {
      guard case .bound(let bound, let sign, let isExclusive) = check.test else { return }
      let whole = max(-1, min(bound.clampedInt, Self.long))
      if sign < 0 {
        most = min(most, whole - 1)
      } else if !bound.isNegative {
        if whole == Self.long { return }
        least = max(least, bound.isInteger && !isExclusive ? whole : whole + 1)
      }
    }
    let values = shape.pointee.values
    guard shape.pointee.dateKind == nil, !values.quotesBigIntegers else { return }
    bounded = shape.pointee.types.intersection(.number)
    let hasNumbersForNull = values.nulls?.texts.contains { $0[orZero: 0].isDigit } ?? false
    if shape.pointee.coercesStringsToNumbers, !hasNumbersForNull { quoted = bounded }
  }

  /// An array whose elements would each be handed over is cheaper handed over whole. This can be
  /// told only once all shapes have their guidance.
  var withoutIdleArray: Guidance {
    guard let items = array?.pointee.items?.pointee else { return self }
    let inner = items.guidance
    let takesScalars =
      !items.plain.subtracting(.null).isEmpty || inner.string != nil || !inner.bounded.isEmpty
    var result = self
    if !takesScalars, inner.object == nil, inner.array == nil { result.array = nil }
    return result
  }

  /// Eight bytes can be read at `text`, which starts with that many digits.
  @_transparent func allowsWholePart(at text: UnsafePointer<UInt8>, digits: Int) -> Bool {
    if least == 0, most == .max { return true }
    guard digits <= 8 else { return most == .max }
    // With zeros before them the digits fill the word. Each step then joins neighbors.
    var word = UnsafeRawPointer(text).loadUnaligned(as: UInt64.self).littleEndian &<< (64 &- 8 &* digits)
    word = ((word & 0x0F0F_0F0F_0F0F_0F0F) &* (10 << 8 + 1)) >> 8
    word = ((word & 0x00FF_00FF_00FF_00FF) &* (100 << 16 + 1)) >> 16
    let whole = Int(truncatingIfNeeded: ((word & 0x0000_FFFF_0000_FFFF) &* (10000 << 32 + 1)) >> 32)
    return whole >= least && whole <= most
  }
}
