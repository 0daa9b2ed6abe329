/// A place in the UTF-8 form of the input. Hot loops carry only offsets; lines and columns are
/// counted when someone asks.
package struct Place: BitwiseCopyable {
  package var offset = 0
  package var line = 1
  package var column = 1

  package init(offset: Int = 0) { self.offset = offset }

  package mutating func advance(over text: Bytes) {
    var index = 0
    while text.count &- index >= ByteBlock.size {
      let block = ByteBlock(loading: text.base + index)
      index &+= ByteBlock.size
      guard (block.matching(.newline) | block.signed(below: 0)).bits != 0 else {
        column &+= ByteBlock.size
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
      column &+= following == 0 ? width : width &- following.nonzeroBitCount
    }
    for byte in text.from(index) where !byte.isContinuation {
      (line, column) = byte == .newline ? (line + 1, 1) : (line, column + 1)
    }
    offset += text.count
  }
}
