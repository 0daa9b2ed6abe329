/// Whether the text is RFC 4122's 8-4-4-4-12 hex digits, in either case and of any version.
@inline(__always) func isUUID(_ text: Bytes) -> Bool {
  guard text.count == 36 else { return false }
  let hyphens: UInt64 = 1 << 8 | 1 << 13 | 1 << 18 | 1 << 23
  let head = ByteBlock(loading: text.base)
  let tail = ByteBlock(loading: text.base + 4)
  return head.matching(ascii("-")).bits == hyphens && head.hexDigits.bits | hyphens == 0xFFFF_FFFF
    && tail.hexDigits.bits >> 28 == 15
}

extension ByteBlock {
  @inline(__always) var hexDigits: Lanes {
    within(ascii("0"), ascii("9")) | within(ascii("a"), ascii("f")) | within(ascii("A"), ascii("F"))
  }
}
