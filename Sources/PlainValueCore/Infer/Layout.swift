extension Buffer<UInt8> {
  private static var lineWidth: Int { 100 }
  /// What lies deeper stays on one line, since indenting can square the size.
  private static var deepestIndent: Int { 80 }

  /// Appends compact rules as a person would lay them out: each property on a line of its own, what is
  /// short on one line, and long lists of names filling their lines.
  @_optimize(size) @inline(never) mutating func append(layingOut json: Bytes) throws(Fault) {
    var tape = Tape()
    try tape.scan(json, .unlimited)
    var open = Buffer<(container: Int, isBroken: Bool)>()
    var (node, lineStart) = (0, count)
    func startLine() throws(Fault) {
      try append(.newline)
      lineStart = count
      try append(repeating: ascii(" "), count: 2 * open.count)
    }
    repeat {
      var isProperties = false
      if !open.isEmpty {
        let (container, isBroken) = open.last
        let (isFirst, isMember) = (node == container + 1, tape.kind(container) == .object)
        if !isFirst { try append(ascii(",")) }
        if isBroken, isFirst || isMember || count - lineStart + tape.text(node).count + 2 > Self.lineWidth {
          try startLine()
        } else if !isFirst {
          try append(ascii(" "))
        }
        if isMember {
          isProperties = tape.text(node) == #""properties""#
          try append(tape.text(node))
          try append(": ")
          node += 1
        }
      }
      if !tape.hasItems(node) {
        try append(tape.text(node))
      } else {
        let isShort = node > 0 && !isProperties && tape.fits(node, in: Self.lineWidth - (count - lineStart))
        let mayBreak = open.isEmpty || (open.last.isBroken && open.count < Self.deepestIndent)
        try append(tape.text(node)[0])
        try open.append((node, mayBreak && !isShort))
      }
      node += 1
      while !open.isEmpty, tape.next(open.last.container) == node {
        let (container, isBroken) = open.last
        open.count -= 1
        if isBroken { try startLine() }
        try append(tape.kind(container) == .object ? ascii("}") : ascii("]"))
      }
    } while !open.isEmpty
  }
}

extension Tape {
  /// Whether a container with no properties in it takes at most `width` bytes, with a space for each node.
  fileprivate func fits(_ container: Int, in width: Int) -> Bool {
    text(container).count + next(container) - container - 1 <= width
      && !(container..<next(container)).contains { text($0) == #""properties""# }
  }
}
