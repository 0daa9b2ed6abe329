extension Bytes {
  /// The code point that starts at `index`, and its length. The text must be valid UTF-8.
  @inline(__always) func scalar(at index: Int) -> (value: UInt32, length: Int) {
    let lead = UInt32(self[index])
    if lead < 0x80 { return (lead, 1) }
    let length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4
    var value = lead & (0x7F &>> UInt32(truncatingIfNeeded: length))
    for step in 1..<length { value = value &<< 6 | UInt32(self[index &+ step] & 0x3F) }
    return (value, length)
  }

  /// Where the code point that ends at `index` starts. The text must be valid UTF-8.
  @inline(__always) func scalarStart(before index: Int) -> Int {
    var start = index &- 1
    while self[start].isContinuation { start &-= 1 }
    return start
  }

  var scalarCount: Int {
    var total = 0
    for byte in self { total &+= byte.isContinuation ? 0 : 1 }
    return total
  }

  /// The length of the non-ASCII sequence at `index`. If it is invalid, the length is that of the
  /// part that one U+FFFD replaces (Unicode's "maximal subpart").
  @inline(__always) func sequence(at index: Int) -> (length: Int, isValid: Bool) {
    let lead = self[index]
    guard lead >= 0xC2, lead <= 0xF4 else { return (1, false) }
    let second = self[orZero: index &+ 1]
    let lowest: UInt8 = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80
    let highest: UInt8 = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF
    guard second >= lowest, second <= highest else { return (1, false) }
    if lead < 0xE0 { return (2, true) }
    guard self[orZero: index &+ 2].isContinuation else { return (2, false) }
    if lead < 0xF0 { return (3, true) }
    return self[orZero: index &+ 3].isContinuation ? (4, true) : (3, false)
  }

  /// The text without the Unicode White_Space around it.
  var trimmed: Bytes {
    var start = 0
    var stop = count
    while start < stop, self[stop &- 1] == 0x20 { stop &-= 1 }
    if stop == 0 || upTo(stop).hasPlainEnds { return upTo(stop) }
    while start < stop, isWhiteSpace(scalar(at: start).value) { start += scalar(at: start).length }
    while stop > start, isWhiteSpace(scalar(at: scalarStart(before: stop)).value) {
      stop = scalarStart(before: stop)
    }
    return slice(start, stop)
  }

  /// Whether it starts and ends with ASCII that is no space, so that there is surely nothing to trim.
  @inline(__always) var hasPlainEnds: Bool {
    !isEmpty && Int8(bitPattern: self[0]) > 0x20 && Int8(bitPattern: self[count &- 1]) > 0x20
  }

  /// Whether this is the start of one character in UTF-8, without its end.
  var isCutCharacter: Bool {
    (0xC2...0xF4).contains(self[orZero: 0]) && sequence(at: 0) == (count, false)
  }

  /// The character at `index` and its length; U+FFFD for bytes that are not UTF-8, and 0 at the end.
  func character(at index: Int) -> (value: UInt32, length: Int) {
    if self[orZero: index] < 0x80 { return (UInt32(self[orZero: index]), 1) }
    let (length, isValid) = sequence(at: index)
    return isValid ? scalar(at: index) : (replacementCharacter, length)
  }
}

@inline(__always) private func isWhiteSpace(_ scalar: UInt32) -> Bool {
  if scalar < 0x80 { return scalar == 0x20 || scalar &- 9 < 5 }
  switch scalar {
  case 0x85, 0xA0, 0x1680, 0x2000...0x200A, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000: return true
  default: return false
  }
}

let replacementCharacter: UInt32 = 0xFFFD

extension UnsafeMutablePointer<UInt8> {
  @_transparent mutating func put(_ byte: UInt8) {
    pointee = byte
    self += 1
  }

  /// Writes a code point as UTF-8, and moves past it.
  @_transparent mutating func put(scalar: UInt32) {
    let last = UInt8(truncatingIfNeeded: scalar)
    if scalar < 0x80 { return put(last) }
    if scalar < 0x800 {
      put(0xC0 | UInt8(truncatingIfNeeded: scalar >> 6))
    } else {
      if scalar >= 0x10000 { put(0xF0 | UInt8(truncatingIfNeeded: scalar >> 18)) }
      put((scalar < 0x10000 ? 0xE0 : 0x80) | UInt8(truncatingIfNeeded: scalar >> 12) & 0x3F)
      put(0x80 | UInt8(truncatingIfNeeded: scalar >> 6) & 0x3F)
    }
    put(0x80 | last & 0x3F)
  }
}

extension Buffer<UInt8> {
  /// Appends a code point as UTF-8.
  mutating func append(scalar: UInt32) throws(Fault) {
    try reserve(extra: 4)
    var out = end
    out.put(scalar: scalar)
    count = out - base
  }
}
