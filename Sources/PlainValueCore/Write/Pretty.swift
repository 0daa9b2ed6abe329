extension Buffer<UInt8> {
  /// Appends JSON that has no white space, laid out as Python's `json.dumps(indent=2)` does.
  /// Indenting can square the size, so it stops as soon as the buffer passes `limit`.
  package mutating func append(indenting compact: Bytes, limit: Int) throws(Fault) {
    var (index, depth) = (0, 0)
    func startLine() throws(Fault) {
      try append(.newline)
      try append(repeating: 0x20, count: 2 * depth)
      if count > limit { throw Fault(.outputBytes) }
    }
    while index < compact.count {
      let (start, byte) = (index, compact[index])
      index += 1
      switch byte {
      case .quote:
        while compact[index] != .quote { index &+= compact[index] == .backslash ? 2 : 1 }
        index += 1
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
