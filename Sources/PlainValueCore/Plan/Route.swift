/// What the one-pass writer may do with a value by itself, besides copying `Shape.copied` scalars. It is
/// derived from the shape's steps, and what it does not allow takes a slower way to the same result.
struct Route: BitwiseCopyable {
  /// From the least work to the most.
  enum Strings: BitwiseCopyable, Comparable {
    case areCopied
    /// Only `dates` touches them, and it has no patterns, so a glance tells which might change.
    case areCopiedUnlessDates
    /// One stays as it is if it passes the checks and `ValueRules.leavesAlone`.
    case areChecked
    /// Only a date format touches them.
    case areConverted
    case needSteps
  }

  /// A mask has a bit for each watched property that an object still lacks. This bit says that there is other
  /// work at the container's end, such as checks, so that one test for zero covers both.
  @_transparent static var careBit: UInt64 { 1 << 63 }
  /// How many watched properties have a bit of their own.
  @_transparent static var watchBitCount: Int { 63 }

  var strings = Strings.needSteps
  /// The dates that need no call.
  var quickDates: QuickDates?
  /// The numbers that pass if `range` holds them: as they stand, and taken out of a string.
  var bounded: Types = []
  var quoted: Types = []
  /// The format that alone settles a string of digits, with or without a minus and commas.
  var grouped: UnsafePointer<NumberFormat>?
  /// The scalars that nothing touches before `coerce` puts them in a list, which has no checks.
  var listed: Types = []
  var range = WholeRange()
  /// The shapes under which an object or an array is written as it is read. Neither is a union.
  var object: Shape.Reference?
  var array: Shape.Reference?
  /// What an object and an array under this very shape start with as missing.
  var objectMask: UInt64 = 0
  var arrayMask: UInt64 = 0
  /// The shape that strings come to, which is no union.
  var string: Shape.Reference?
  /// The shape whose `pairs` or `columns` makes an object of an array.
  var converting: Shape.Reference?
  /// The shape whose `x-table` makes a list of an array with a header, and has nothing else to do to it.
  var table: Shape.Reference?
  /// The same for an object of columns.
  var columns: Shape.Reference?
  /// The union whose tag picks the shape for an object.
  var tagged: Ref<Union>?
}

/// Bounds, coarse enough to be tested on a number's whole part. They count in halves: 2n is the integer n,
/// and 2n + 1 is all that lies between it and the next. A number that they do not hold may still pass.
struct WholeRange: BitwiseCopyable {
  private var least = Int32.min
  private var most = Int32.max

  /// The least whole part with too many digits to be read as one word.
  @_transparent private static var long: Int32 { 100_000_000 }

  @_transparent var isUnbounded: Bool { least == .min && most == .max }

  /// `sign` is 1 for a lower bound, and -1 for an upper one.
  mutating func narrow(to bound: ExactDecimal, sign: Int, isExclusive: Bool) {
    // An upper bound is a lower one, mirrored.
    let whole = Int32(sign * max(-Int(Self.long), min(bound.clampedInt, Int(Self.long))))
    let isAboveZero = !bound.isZero && bound.isNegative == (sign < 0)
    var edge = 2 * whole + (bound.isInteger ? (isExclusive ? 1 : 0) : isAboveZero ? 2 : 0)
    if whole == Self.long { edge = .max }
    if whole == -Self.long { edge = 1 - 2 * Self.long }
    if sign > 0 { least = max(least, edge) } else { most = min(most, -edge) }
  }

  /// `text` is an unsigned number with no exponent, whose whole part has that many digits. Eight bytes can
  /// be read at its start.
  @_transparent func holds(_ text: Bytes, digits: Int, isNegative: Bool) -> Bool {
    if isUnbounded { return true }
    var (low, high) = (2 * Self.long, Int32.max)
    if digits <= 8 {
      // With zeros before them the digits fill the word. Each step then joins neighbors.
      var word =
        UnsafeRawPointer(text.base).loadUnaligned(as: UInt64.self).littleEndian &<< (64 &- 8 &* digits)
      word = ((word & 0x0F0F_0F0F_0F0F_0F0F) &* (10 << 8 + 1)) >> 8
      word = ((word & 0x00FF_00FF_00FF_00FF) &* (100 << 16 + 1)) >> 16
      low = 2 &* Int32(truncatingIfNeeded: ((word & 0x0000_FFFF_0000_FFFF) &* (10000 << 32 + 1)) >> 32)
      high = digits < text.count ? low &+ 1 : low
      if text.end[-1] != ascii("0") { low = high }
    }
    return isNegative ? 0 &- high >= least && 0 &- low <= most : low >= least && high <= most
  }
}

extension Shape {
  /// The shape of an array's element.
  @_transparent func element(at index: Int) -> Shape.Reference {
    index < prefixItems.count ? prefixItems[index] : items.unsafelyUnwrapped
  }

  /// Whether `lossy` may drop that element.
  @inline(__always) func mayDropElement(at index: Int) -> Bool {
    isLossy && statesItems && index >= prefixItems.count
  }
}

extension Ref<Shape> {
  /// The shape itself; or, of a union, the one branch that settles a value of this kind, if there is one.
  @inline(__always) func soleBranch(for kind: Kind) -> Shape.Reference? {
    guard let union else { return self }
    return union.sole.isEmpty ? nil : union.sole[Int(kind.rawValue)]
  }
}

extension ObjectShape {
  /// Whether it says nothing of any one key.
  @inline(__always) var isBare: Bool { properties.isEmpty && patterns.isEmpty && !statesProperties }
}
