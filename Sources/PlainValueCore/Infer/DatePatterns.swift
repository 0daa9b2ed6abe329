/// The patterns that are tried on dates in digits: each order, with each separator and each clock.
struct DatePatterns: ~Copyable {
  enum Order: Int { case dayFirst, monthFirst, yearFirst }

  /// Some patterns of one order: a bit for each separator and clock.
  struct Choice: BitwiseCopyable {
    var order = Order.dayFirst
    var bits: Int64 = 0
  }

  private static var separators: Bytes { "/.-" }
  /// `_` stands for a space.
  private static var clocks: Vocabulary {
    """
    _%H:%M _%H:%M:%S _%H:%M:%S.%f _%I:%M_%p _%I:%M:%S_%p ,_%H:%M ,_%H:%M:%S ,_%I:%M_%p ,_%I:%M:%S_%p \
    _%H:%M%z _%H:%M:%S%z _%H:%M:%S.%f%z
    """
  }
  /// The entries of `clocks`, and one more for a date with no time.
  private static var clockCount: Int { 13 }
  /// Each of three separators with each clock, and last the pattern with no separator, such as `%Y%m%d`.
  static var perOrder: Int { 3 * clockCount + 1 }

  private var arena = Arena()
  private var texts = Buffer<Bytes>()
  private var formats = Buffer<DateFormat>()

  func text(_ order: Order, _ bit: Int) -> Bytes { texts[order.rawValue * Self.perOrder + bit] }
  func format(_ order: Order, _ bit: Int) -> DateFormat { formats[order.rawValue * Self.perOrder + bit] }

  /// The pattern of this order that reads `text`, and what it reads.
  mutating func read(_ text: Bytes, as order: Order) throws(Fault) -> (bit: Int, moment: Moment)? {
    if formats.isEmpty { try build() }
    let mark = text[orZero: text.endOfDigits(from: 0)]
    guard let separator = Self.separators.index(of: mark) else {
      guard order == .yearFirst, text.count == 8, let moment = format(order, Self.perOrder - 1).read(text),
        (1900...2099).contains(moment.date.year)
      else { return nil }
      return (Self.perOrder - 1, moment)
    }
    for clock in 0..<(text.count > 10 ? Self.clockCount : 1) {
      let bit = separator * Self.clockCount + clock
      if let moment = format(order, bit).read(text) { return (bit, moment) }
    }
    return nil
  }

  /// Asks which order is meant, and offers both patterns in the spelling of `example`.
  @_optimize(size) @inline(never) mutating func question(about example: Bytes) throws(Fault) -> Bytes {
    if formats.isEmpty { try build() }
    let dayEnd = example.endOfDigits(from: 0)
    let yearStart = min(example.endOfDigits(from: min(dayEnd + 1, example.count)) + 1, example.count)
    let year = ascii(example.endOfDigits(from: yearStart) - yearStart == 2 ? "y" : "Y")
    var pattern = Buffer<UInt8>()
    func spell(_ order: Order, _ bit: Int) throws(Fault) -> Bytes {
      pattern.removeAll()
      for byte in text(order, bit) { try pattern.append(byte == ascii("Y") ? year : byte) }
      return pattern.bytes
    }
    let first = (Self.separators.index(of: example[orZero: dayEnd]) ?? 0) * Self.clockCount
    var chosen = first
    for bit in (first..<first + Self.clockCount).reversed() {
      if try DateFormat(spell(.dayFirst, bit)).read(example) != nil { chosen = bit }
      if try DateFormat(spell(.monthFirst, bit)).read(example) != nil { chosen = bit }
    }
    var question = Buffer<UInt8>()
    try question.append(#"day or month first? Set "format" and "x-date-formats", such as [""#)
    try question.append(spell(.dayFirst, chosen))
    try question.append(#""] or [""#)
    try question.append(spell(.monthFirst, chosen))
    try question.append(#""]"#)
    return try arena.copy(question.bytes)
  }

  @inline(never) private mutating func build() throws(Fault) {
    var pattern = Buffer<UInt8>()
    for day in "%d/%m/%Y %m/%d/%Y %Y/%m/%d" as Vocabulary {
      for separator in Self.separators {
        pattern.removeAll()
        for byte in day { try pattern.append(byte == ascii("/") ? separator : byte) }
        try add(pattern.bytes)
        for clock in Self.clocks {
          pattern.count = day.count
          for byte in clock { try pattern.append(byte == ascii("_") ? ascii(" ") : byte) }
          try add(pattern.bytes)
        }
      }
      try add("%Y%m%d")
    }
  }

  private mutating func add(_ pattern: Bytes) throws(Fault) {
    try texts.append(arena.copy(pattern))
    try formats.append(DateFormat(texts.last))
  }
}
