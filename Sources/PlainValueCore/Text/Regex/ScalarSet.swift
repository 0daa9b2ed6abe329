/// The code points that a class such as `[^a-f\p{Lu}]` takes.
struct ScalarSet: BitwiseCopyable {
  struct Span: BitwiseCopyable {
    var first: UInt32
    var last: UInt32
  }

  /// The whole answer for ASCII, one bit each.
  private var asciiBits = SIMD2<UInt64>()
  /// Sorted, and apart from each other.
  let spans: Table<Span>
  let categories: CategorySet
  private let isNegated: Bool

  fileprivate init(spans: Table<Span>, categories: CategorySet, isNegated: Bool) {
    self.spans = spans
    self.categories = categories
    self.isNegated = isNegated
    for scalar in 0..<128 where search(for: UInt32(scalar)) { asciiBits[scalar >> 6] |= 1 &<< scalar }
  }

  @inline(__always) func contains(_ scalar: UInt32) -> Bool {
    scalar < 128 ? asciiBits[Int(scalar >> 6)] &>> scalar & 1 == 1 : search(for: scalar)
  }

  /// The answer if `scalar` were of the general category with this number.
  func contains(_ scalar: UInt32, category: Int) -> Bool {
    isNegated != (isInSpan(scalar) || categories.bits &>> category & 1 == 1)
  }

  private func search(for scalar: UInt32) -> Bool {
    isNegated != (isInSpan(scalar) || categories.contains(scalar))
  }

  private func isInSpan(_ scalar: UInt32) -> Bool {
    spans.element(beforeFirst: { $0.first > scalar }).map { scalar <= $0.last } ?? false
  }
}

/// A class that has a name: `\d`, `\s`, `\w` or `\p{…}`, and what `.` does not take.
enum NamedClass {
  case digits, spaces, wordCharacters, lineEnds
  case categories(CategorySet)
}

/// Gathers the parts of one `ScalarSet` at a time.
struct ScalarSetBuilder: ~Copyable {
  private var spans = Buffer<ScalarSet.Span>()
  private var categories = CategorySet()

  mutating func add(_ first: UInt32, through last: UInt32) throws(Fault) {
    try spans.append(ScalarSet.Span(first: first, last: last))
  }

  mutating func add(_ named: NamedClass, negated: Bool) throws(Fault) {
    switch named {
    case .categories(let more): categories.bits |= negated ? ~more.bits : more.bits
    case .digits: try add(bounds: "09", negated: negated)
    case .wordCharacters: try add(bounds: "09AZ__az", negated: negated)
    case .lineEnds: try add(bounds: "\n\n\r\r\u{2028}\u{2029}", negated: negated)
    case .spaces:
      try add(
        bounds: """
          \t\r  \u{A0}\u{A0}\u{1680}\u{1680}\u{2000}\u{200A}\u{2028}\u{2029}\u{202F}\u{202F}\
          \u{205F}\u{205F}\u{3000}\u{3000}\u{FEFF}\u{FEFF}
          """, negated: negated)
    }
  }

  /// `bounds` holds the first and the last code point of each span, in order.
  private mutating func add(bounds: Bytes, negated: Bool) throws(Fault) {
    var index = 0
    var gapStart: UInt32 = 0
    while index < bounds.count {
      let first = bounds.scalar(at: index)
      let last = bounds.scalar(at: index + first.length)
      try add(negated ? gapStart : first.value, through: negated ? first.value - 1 : last.value)
      gapStart = last.value + 1
      index += first.length + last.length
    }
    if negated { try add(gapStart, through: 0x10FFFF) }
  }

  mutating func finish(negated: Bool, in arena: inout Arena) throws(Fault) -> ScalarSet {
    spans.all.heapSort { $0.first < $1.first }
    var merged = 0
    for span in spans.all {
      if merged > 0, span.first <= spans[merged - 1].last + 1 {
        spans[merged - 1].last = max(spans[merged - 1].last, span.last)
      } else {
        spans[merged] = span
        merged += 1
      }
    }
    spans.count = merged
    let set = ScalarSet(spans: try arena.copy(spans.all), categories: categories, isNegated: negated)
    spans.removeAll()
    categories = CategorySet()
    return set
  }
}
