/// Reads the pieces that dates are made of, left to right. Where one is missing, it stays in place
/// unless it says otherwise.
struct DateCursor {
  let text: Bytes
  private(set) var index: Int

  @inline(__always) init(_ text: Bytes, at index: Int = 0) {
    self.text = text
    self.index = index
  }

  @inline(__always) var isAtEnd: Bool { index == text.count }
  @inline(__always) var remaining: Int { text.count &- index }
  @inline(__always) var rest: Bytes { text.from(index) }
  /// The next byte, or 0 at the end.
  @inline(__always) var next: UInt8 { text[orZero: index] }

  @inline(__always) mutating func skip(byte: UInt8) -> Bool {
    guard index < text.count, text[index] == byte else { return false }
    index &+= 1
    return true
  }

  @inline(__always) mutating func skip(_ character: Unicode.Scalar) -> Bool { skip(byte: ascii(character)) }

  @inline(__always) mutating func skip(word: Bytes) -> Bool {
    guard rest.hasPrefix(word) else { return false }
    index &+= word.count
    return true
  }

  @inline(__always) mutating func skip(while matches: (UInt8) -> Bool) -> Bytes {
    let start = index
    while index < text.count, matches(text[index]) { index &+= 1 }
    return text.slice(start, index)
  }

  /// Passes over one space or more.
  @inline(__always) mutating func skipSpaces() -> Bool { !skip { $0 == ascii(" ") }.isEmpty }

  /// Passes over one space of any kind, such as the narrow one that formatters put before `PM`.
  @inline(__always) mutating func skipSpace() -> Bool {
    if skip(" ") { return true }
    guard let (plain, length) = rest.leadingLookAlike, plain == ascii(" ") else { return false }
    index &+= length
    return true
  }

  /// Passes over one or more spaces of any kind.
  @inline(never) mutating func skipAnySpaces() -> Bool {
    let start = index
    while skipSpace() {}
    return index > start
  }

  /// Passes over `word`, which is in lower case, in any case.
  @inline(never) mutating func skip(anyCase word: Bytes) -> Bool {
    guard rest.upTo(word.count).equals(lowercase: word) else { return false }
    index &+= word.count
    return true
  }

  /// As many digits as there are, from `least` up to `most`.
  @inline(__always) mutating func number(_ least: Int, _ most: Int) -> Int? {
    var value = 0
    var length = 0
    while length < most, text[orZero: index &+ length].isDigit {
      value = value &* 10 &+ Int(text[index &+ length] & 15)
      length &+= 1
    }
    guard length >= least else { return nil }
    index &+= length
    return value
  }

  @inline(__always) mutating func number(digits: Int) -> Int? {
    guard remaining >= digits else { return nil }
    var value = 0
    for place in 0..<digits {
      let digit = Int(text[index &+ place]) &- Int(ascii("0"))
      guard UInt(bitPattern: digit) < 10 else { return nil }
      value = value &* 10 &+ digit
    }
    index &+= digits
    return value
  }

  @inline(__always) mutating func fraction() -> Fraction? {
    let digits = skip { $0.isDigit }
    return digits.isEmpty ? nil : Fraction(digits: DigitRun(digits.withoutTrailingZeros))
  }

  /// `10:20` or `10:20:30`, whose ranges are not checked. It may move even when false.
  @_transparent mutating func clock(into moment: inout Moment, allowsFraction: Bool) -> Bool {
    moment.precision = .localTime
    guard remaining >= 8, let numbers = DigitWord.clock.read(text.base + index) else {
      guard let hour = number(digits: 2), skip(":"), let minute = number(digits: 2) else { return false }
      moment.hour = hour
      moment.minute = minute
      return true
    }
    index &+= 8
    moment.hour = DigitWord.number(at: 0, in: numbers)
    moment.minute = DigitWord.number(at: 3, in: numbers)
    moment.second = DigitWord.number(at: 6, in: numbers)
    guard allowsFraction, skip(".") || skip(",") else { return true }
    guard let digits = fraction() else { return false }
    moment.fraction = digits
    return true
  }

  /// `Z`, `+03`, `+0300`, `+03:00`, `UTC` or `GMT`, in seconds. It may move even when nil.
  @_transparent mutating func offset() -> Int? {
    if skip("Z") || skip("z") { return 0 }
    let isWest = skip("-")
    guard isWest || skip("+") else { return skip(word: "UTC") || skip(word: "GMT") ? 0 : nil }
    guard let hours = number(digits: 2), hours < 24 else { return nil }
    var seconds = hours &* 3600
    if skip(":") || next.isDigit {
      guard let minutes = number(digits: 2), minutes < 60 else { return nil }
      seconds &+= minutes &* 60
    }
    return isWest ? 0 &- seconds : seconds
  }

  /// An offset, perhaps after a space. It may move even when false.
  @_transparent mutating func zone(into moment: inout Moment) -> Bool {
    _ = skip(" ")
    guard let seconds = offset() else { return false }
    moment.offset = seconds
    moment.precision = .zonedTime
    return true
  }

  /// An English month in any case, 1 for January.
  @_transparent mutating func month(allowsFullName: Bool) -> Int? {
    name(
      among: """
        january   february  march     april     may       june      \
        july      august    september october   november  december  \

        """, allowsFullName: allowsFullName)
  }

  /// Passes over an English weekday in any case.
  @_transparent mutating func skipWeekday(allowsFullName: Bool) -> Bool {
    let weekdays: Bytes = "monday    tuesday   wednesday thursday  friday    saturday  sunday    "
    return name(among: weekdays, allowsFullName: allowsFullName) != nil
  }

  /// Which of `names`, padded to ten bytes each, comes next, by its first three letters; from 1.
  @_transparent private mutating func name(among names: Bytes, allowsFullName: Bool) -> Int? {
    @inline(__always) func key(_ letters: UnsafePointer<UInt8>) -> UInt32 {
      UInt32(letters[0]) | UInt32(letters[1]) << 8 | UInt32(letters[2]) << 16 | 0x20_2020
    }
    guard remaining >= 3 else { return nil }
    let wanted = key(text.base + index)
    var found = 0
    for place in 0..<names.count / 10 where key(names.base + place &* 10) == wanted { found = place &+ 1 }
    if found == 0 { return nil }

    var length = 3
    if allowsFullName {
      let name = names.from((found - 1) * 10)
      while name[length].isLetter, text[orZero: index + length].lowercased == name[length] { length += 1 }
      if name[length].isLetter { length = 3 }
    }
    index &+= length
    return found
  }
}
