/// A place in the UTF-8 form of the input. Hot loops carry only offsets; lines and columns are
/// counted when someone asks.
package struct Place: BitwiseCopyable {
  // A stream can be longer than the address space.
  package var offset: Int64 = 0
  package var line: Int64 = 1
  package var column: Int64 = 1

  package init(offset: Int = 0) { self.offset = Int64(offset) }

  package mutating func advance(over text: Bytes) {
    var index = 0
    while text.count &- index >= ByteBlock.size {
      let block = ByteBlock(loading: text.base + index)
      index &+= ByteBlock.size
      guard (block.matching(.newline) | block.signed(below: 0)).bits != 0 else {
        column &+= Int64(ByteBlock.size)
        continue
      }
      var newlines = block.matching(.newline).bits
      var following = block.signed(below: 0xC0).bits
      var width = ByteBlock.size
      if newlines != 0 {
        let lineStart = 64 &- newlines.leadingZeroBitCount
        (column, width, following) = (1, width &- lineStart, following &>> lineStart)
        while newlines != 0 { (line, newlines) = (line &+ 1, newlines & (newlines &- 1)) }
      }
      column &+= Int64(following == 0 ? width : width &- following.nonzeroBitCount)
    }
    for byte in text.from(index) where !byte.isContinuation {
      (line, column) = byte == .newline ? (line + 1, 1) : (line, column + 1)
    }
    offset += Int64(text.count)
  }
}
