/// How readily a spelling is taken.
///
/// A secondary reading is tried only where every primary one fails, in every branch of a union. So
/// `"y"` stays a string, or becomes `["y"]`, where a schema allows that as well as a boolean.
package enum Reading: UInt8, BitwiseCopyable, Sendable {
  case primary, secondary
}

/// The table of what `coerce` makes of a scalar's text. The shaper and the Swift kit both ask it.
///
/// The functions that append do so only on success, and their `text` must not lie in `out`.
package enum Coercion {
  /// `text` is a string's content or a number's text.
  package static func boolean(spelledBy text: Bytes) -> (value: Bool, reading: Reading)? {
    func spells(_ word: Bytes) -> Bool { text.equals(lowercase: word) }
    if spells("1") || spells("true") || spells("yes") { return (true, .primary) }
    if spells("0") || spells("false") || spells("no") { return (false, .primary) }
    if spells("y") || spells("t") || spells("on") { return (true, .secondary) }
    if spells("n") || spells("f") || spells("off") { return (false, .secondary) }
    return nil
  }

  /// Appends the number that a string holds, as a JSON number with the same digits.
  package static func appendNumber(in text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> Reading? {
    let format = NumberFormat()
    if try format.appendNumber(in: text, to: &out) { return .primary }
    return try format.appendAmount(in: text, allowsLedgerSigns: false, to: &out) ? .secondary : nil
  }

  /// Appends 32 hex digits with the dashes of a UUID, in the case that they have. The reading is secondary.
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
