// The one-pass twin of `x-table: header`, for a table whose cells are all scalars.
extension OnePass {
  /// Writes the array at the cursor as a list of objects of that shape. False, with nothing done, if it needs
  /// the shaper.
  @inline(never) mutating func write(tableAt cursor: inout Cursor, as row: Shape.Reference, in slot: Slot)
    throws(Fault) -> Bool
  {
    guard allowsFlat(depth: 2, in: slot.level) else { return false }
    let (start, tally) = (output.count, ledger.tally)
    var here = cursor.advanced(1)
    guard try writeRows(&here, as: row) else {
      (output.count, ledger.tally) = (start, tally)
      return false
    }
    cursor = here
    try end(.written, in: slot, startingAt: start)
    return true
  }

  @inline(__always) private mutating func writeRows(_ cursor: inout Cursor, as row: Shape.Reference)
    throws(Fault) -> Bool
  {
    let grammar = rules.grammar
    guard try cursor.take(ascii("["), grammar), try readHeader(&cursor, of: row) else { return false }
    // The shaper counts every row's names against the limit, even those that are left out.
    var room = shaper.draft.limit - output.count
    try output.append(ascii("["))
    while try cursor.take(ascii(","), grammar) {
      guard try cursor.take(ascii("["), grammar) else { return false }
      let isWritten = try writeFlatObject(as: row, from: cursor.rest.upTo(0)) {
        (state, level) throws(Fault) in
        for column in state.flat.entries.indices {
          guard let cell = try cursor.takeScalar(grammar) else { return false }
          if let entry = state.flat.entries[column] {
            room &-= entry.pointee.token.count
            guard room >= 0, try state.add(cell, under: entry, to: level) else { return false }
          }
          guard try cursor.take(ascii(","), grammar) else { return try cursor.take(ascii("]"), grammar) }
        }
        return false
      }
      guard isWritten else { return false }
      try output.append(ascii(","))
      try shaper.draft.checkSize()
    }
    try output.closeContainer(ascii("]"))
    return try cursor.take(ascii("]"), grammar)
  }

  /// Puts the columns' keys in `flat.entries`, with nil for a column that has null for a name.
  private mutating func readHeader(_ cursor: inout Cursor, of row: Shape.Reference) throws(Fault) -> Bool {
    flat.forgetEntries()
    flat.entries.removeAll()
    var object = Level(shape: row, under: levels[0].prediction, at: cursor.position)
    return try withUnsafeMutablePointer(to: &object) { (level) throws(Fault) in
      keys.enterObject(level)
      defer { keys.leaveObject() }
      repeat {
        guard let name = try cursor.takeScalar(rules.grammar) else { return false }
        let entry = name.kind == .string ? try cachedEntry(for: name.string, in: level) : nil
        guard entry != nil || name.kind == .null else { return false }
        try flat.entries.append(entry)
      } while try cursor.take(ascii(","), rules.grammar)
      return try cursor.take(ascii("]"), rules.grammar)
    }
  }
}
