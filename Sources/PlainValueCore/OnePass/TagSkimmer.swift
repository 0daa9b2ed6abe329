/// Finds the tag of an object that is about to be written. It checks no grammar: the scanner comes after it,
/// and refuses what is no JSON.
struct TagSkimmer {
  /// At the opening brace, and after the search about as far as that went.
  private(set) var cursor: Cursor

  init(_ cursor: Cursor) { self.cursor = cursor }

  /// The string under the object's own key for `tag`. Nil if there is none, or if that is hard to tell.
  @inline(__always) mutating func value(of tag: Union.Tag, _ cleaner: inout Cleaner) throws(Fault) -> Bytes? {
    let first = tag.name[orZero: 0]
    let otherCase = first.isLetter ? first ^ 0x20 : first
    var (skipper, value) = (Skipper(allowsComments: true), Bytes?.none)
    _ = try skipper.skip(from: cursor) { block, strings in
      // A key is worth a look if it starts as the tag's does, or if its start is in the next block.
      strings.quotes & strings.inside
        & ((block.matching(first) | block.matching(otherCase)).bits >> 1 | 1 << 31)
    } until: { (start, depth) throws(Fault) in
      guard depth == 1, let key = start.peekPlainString(),
        key[orZero: key.count &- 1] | 0x20 == tag.name[orZero: tag.name.count &- 1] | 0x20
      else { return false }
      var next = start.advanced(key.count &+ 2)
      // A comment may hide the colon.
      guard try next.take(ascii(":"), Grammar()) else { return next.byte == ascii("/") }
      if !key.isSame(as: tag.name) {
        guard tag.matchesAlike, try cleaner.alikeForm(of: key) == tag.alikeName else { return false }
      }
      value = next.peekPlainString()
      return true
    }
    cursor.advance(skipper.offset)
    return value
  }
}
