extension Buffer<UInt8> {
  /// Appends JSON that has no white space, laid out as Python's `json.dumps(indent=2)` does.
  /// Indenting can square the size, so what would take the buffer past `limit` is refused: deep text
  /// at once, and other text on getting there.
  package mutating func append(indenting compact: Bytes, limit: Int) throws(Fault) {
    var (index, depth, isMeasured) = (0, 0, false)
    func startLine() throws(Fault) {
      if _slowPath(depth > 16 && !isMeasured) {
        guard count + compact.from(index).indentation(startingAt: depth) <= limit else {
          throw Fault(.outputBytes)
        }
        isMeasured = true
      }
      try append(.newline)
      try append(repeating: 0x20, count: 2 * depth)
      if count > limit { throw Fault(.outputBytes) }
    }
    while index < compact.count {
      let (start, byte) = (index, compact[index])
      index += 1
      switch byte {
      case .quote:
        index = compact.endOfString(from: index)
        try append(compact.slice(start, index))
      case ascii("["), ascii("{"):
        try append(byte)
        if compact[index] == byte + 2 {  // its own closing bracket
          try append(byte + 2)
          index += 1
        } else {
          depth += 1
          try startLine()
        }
      case ascii("]"), ascii("}"):
        depth -= 1
        try startLine()
        try append(byte)
      case ascii(","):
        try append(byte)
        try startLine()
      case ascii(":"): try append(": ")
      default: try append(byte)
      }
    }
  }
}

extension Bytes {
  /// The index past the closing quote of a sound string whose content starts at `start`.
  @inline(__always) fileprivate func endOfString(from start: Int) -> Int {
    var index = start
    while self[index] != .quote { index &+= self[index] == .backslash ? 2 : 1 }
    return index + 1
  }

  /// The spaces that will stand before the items and closing brackets in the rest of a compact text.
  fileprivate func indentation(startingAt start: Int) -> Int {
    var (index, depth, levels) = (0, start, 0)
    while index < count {
      let byte = self[index]
      index += 1
      if byte == .quote {
        index = endOfString(from: index)
      } else if byte | 0x20 == ascii("{"), self[index] == byte + 2 {
        index += 1
      } else if byte | 0x20 == ascii("{") || byte | 0x20 == ascii("}") || byte == ascii(",") {
        if byte != ascii(",") { depth += byte | 0x20 == ascii("{") ? 1 : -1 }
        levels += depth
      }
    }
    return 2 * levels
  }
}
