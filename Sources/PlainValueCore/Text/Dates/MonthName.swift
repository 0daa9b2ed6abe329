/// One of `monthNames`: a word that `%b` and `%B` take beside the English ones.
struct MonthName: BitwiseCopyable {
  let name: Bytes
  /// 1 for January.
  let month: Int

  /// The start of `text` that is this name in any case.
  func match(atStartOf text: Bytes) -> Bytes? {
    func folded(_ scalar: UInt32) -> UInt32 {
      if scalar < 0x80 { return UInt32(UInt8(scalar).lowercased) }
      // Greek's final sigma and Turkish's two forms of I have no partner of their own.
      if scalar == 0x3C2 { return 0x3C3 }
      if scalar == 0x130 || scalar == 0x131 { return UInt32(ascii("i")) }
      return lowercasePartner(of: scalar) ?? scalar
    }
    var read = 0
    var length = 0
    while read < name.count {
      guard length < text.count else { return nil }
      let wanted = name.scalar(at: read)
      let found = text.scalar(at: length)
      guard found.value == wanted.value || folded(found.value) == folded(wanted.value) else { return nil }
      read += wanted.length
      length += found.length
    }
    return text.upTo(length)
  }
}

extension DateCursor {
  /// The month with the longest name that comes next. Of two as long, one of `names` beats English.
  @_transparent mutating func month(among names: Table<MonthName>) -> Int? {
    names.isEmpty ? month(allowsFullName: true) : longestMonth(among: names)
  }

  @inline(never) private mutating func longestMonth(among names: Table<MonthName>) -> Int? {
    let start = self
    var found = month(allowsFullName: true)
    for name in names {
      guard let match = name.match(atStartOf: start.rest), start.index + match.count >= index else {
        continue
      }
      self = DateCursor(text, at: start.index + match.count)
      found = name.month
    }
    return found
  }
}
