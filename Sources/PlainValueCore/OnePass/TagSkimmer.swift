/// Finds the tag of an object that is about to be written, a block at a time. It checks no grammar: the
/// scanner comes after it, and refuses what is no JSON.
struct TagSkimmer {
  /// The block that is being looked at.
  private(set) var cursor: Cursor
  private var strings = StringMask()

  /// `cursor` is at the opening brace.
  init(_ cursor: Cursor) { self.cursor = cursor }

  /// The string under the object's own key for `tag`. Nil if there is none, or if that is hard to tell.
  @inline(__always) mutating func value(of tag: Union.Tag, _ cleaner: inout Cleaner) throws(Fault) -> Bytes? {
    let first = tag.name[orZero: 0]
    let otherCase = first.isLetter ? first ^ 0x20 : first
    var depth = 0
    while true {
      let block = cursor.block
      let (quotes, inString) = strings.next(block)
      let structure = block.brackets | block.matching(ascii("/"))
      // A key is worth a look if it starts as the tag's does, or if its start is in the next block.
      let starts = (block.matching(first) | block.matching(otherCase)).bits >> 1 | 1 << 31
      var marks = structure.bits & ~inString | quotes & inString & starts
      while marks != 0 {
        let here = cursor.advanced(marks.trailingZeroBitCount)
        marks &= marks &- 1
        switch here.position.pointee {
        case .quote:
          if depth == 1, let value = try Self.place(ofValueFor: tag, at: here, &cleaner) {
            return value.peekPlainString()
          }
        case ascii("{"), ascii("["): depth &+= 1
        case ascii("/"): return nil  // A comment can hide anything.
        default:
          depth &-= 1
          if depth == 0 { return nil }
        }
      }
      guard cursor.rest.count > ByteBlock.size else { return nil }
      cursor.advance(ByteBlock.size)
    }
  }

  /// If the string at the cursor is the tag's key, the place after its colon.
  @inline(__always) private static func place(
    ofValueFor tag: Union.Tag, at cursor: Cursor, _ cleaner: inout Cleaner
  )
    throws(Fault) -> Cursor?
  {
    guard let key = cursor.peekPlainString(),
      key[orZero: key.count &- 1] | 0x20 == tag.name[orZero: tag.name.count &- 1] | 0x20
    else { return nil }
    var next = cursor.advanced(key.count &+ 2)
    guard try next.take(ascii(":"), Grammar()) else { return nil }
    if key.isSame(as: tag.name) { return next }
    guard tag.matchesAlike, try cleaner.alikeForm(of: key) == tag.alikeName else { return nil }
    return next
  }
}
