/// The table of what `coerce` makes of a scalar's text. The shaper and the Swift kit both ask it.
///
/// The functions that append do so only on success, and their `text` must not lie in `out`.
package enum Coercion {
  /// `text` is a string's content or a number's text.
  package static func boolean(spelledBy text: Bytes) -> Bool? {
    func spells(_ word: Bytes) -> Bool { text.equals(lowercase: word) }
    if spells("1") || spells("true") || spells("yes") || spells("y") || spells("t") || spells("on") {
      return true
    }
    let isFalse =
      spells("0") || spells("false") || spells("no") || spells("n") || spells("f") || spells("off")
    return isFalse ? false : nil
  }

  /// Appends the number that a string holds, as a JSON number with the same digits, and returns that.
  @inline(__always) package static func appendNumber(in text: Bytes, to out: inout Buffer<UInt8>)
    throws(Fault)
    -> Bytes?
  {
    let start = out.count
    if try !NumberFormat().appendNumber(in: text, to: &out) {
      guard try appendRareNumber(in: text, to: &out) else { return nil }
    }
    return out.bytes.from(start)
  }

  @inline(never) private static func appendRareNumber(in text: Bytes, to out: inout Buffer<UInt8>)
    throws(Fault)
    -> Bool
  {
    if try appendHexadecimal(NumberFormat.withoutSpacesAround(text), to: &out) { return true }
    return try NumberFormat().appendAmount(in: text, allowsLedgerSigns: false, to: &out) != nil
  }

  /// `0x1f` or `-0x1F`, in decimal digits. The work grows as the square of the length, so that is bounded.
  private static func appendHexadecimal(_ text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> Bool {
    let isNegative = text.first == ascii("-")
    let figure = isNegative || text.first == ascii("+") ? text.from(1) : text
    guard (3...258).contains(figure.count), figure.upTo(2).equals(lowercase: "0x"),
      figure.from(2).allSatisfy({ $0.hexValue != nil })
    else { return false }
    try out.reserve(extra: 2 * text.count)
    if isNegative, figure.from(2).contains(where: { $0 != ascii("0") }) { out.appendUnchecked(ascii("-")) }
    out.count += figure.from(2).convertHexadecimal(to: out.end).count
    return true
  }

  /// Appends 32 hex digits with the dashes of a UUID, in the case that they have.
  package static func appendUUID(in text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> Bool {
    guard text.count == 32, text.allSatisfy({ $0.hexValue != nil }) else { return false }
    try out.reserve(extra: 36)
    for index in 0..<32 {
      if index == 8 || index == 12 || index == 16 || index == 20 { out.appendUnchecked(ascii("-")) }
      out.appendUnchecked(text[index])
    }
    return true
  }
}
