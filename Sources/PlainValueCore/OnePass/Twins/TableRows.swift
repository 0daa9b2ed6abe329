// The one-pass twin of `x-table`, for a table whose cells are all scalars.
extension OnePass {
  /// Writes the table at the cursor as a list of objects of that shape: an array has a header, and an object
  /// has columns. False, with nothing done, if it needs the shaper.
  @inline(never) mutating func write(tableAt cursor: inout Cursor, as row: Shape.Reference, in slot: Slot)
    throws(Fault) -> Bool
  {
    guard allowsFlat(depth: 2, in: slot.level) else { return false }
    let (start, tally) = (output.count, ledger.tally)
    var here = cursor.advanced(1)
    flat.forgetEntries()
    flat.entries.removeAll()
    try output.append(ascii("["))
    guard
      cursor.byte == ascii("[")
        ? try writeHeadedRows(&here, as: row, in: slot.level)
        : try writeColumns(&here, as: row, in: slot.level)
    else {
      (output.count, ledger.tally) = (start, tally)
      return false
    }
    try output.closeContainer(ascii("]"))
    cursor = here
    try end(.written, in: slot, startingAt: start)
    return true
  }

  private mutating func writeHeadedRows(
    _ cursor: inout Cursor, as row: Shape.Reference, in outer: Level.Reference
  ) throws(Fault) -> Bool {
    let grammar = rules.grammar
    guard try cursor.take(ascii("["), grammar) else { return false }
    repeat {
      guard let name = try cursor.takeScalarOutOfLine(grammar), try addColumn(named: name, to: row, in: outer)
      else {
        return false
      }
    } while try cursor.take(ascii(","), grammar)
    guard try cursor.take(ascii("]"), grammar) else { return false }
    var room = outputLimit - output.count
    while try cursor.take(ascii(","), grammar) {
      guard try cursor.take(ascii("["), grammar) else { return false }
      let isWritten = try writeFlatObject(as: row, from: cursor.rest.upTo(0), in: outer) {
        (state, level) throws(Fault) in
        for column in state.flat.entries.indices {
          guard try state.addCell(&cursor, in: column, to: level, within: &room) else { return false }
          guard try cursor.take(ascii(","), grammar) else { return try cursor.take(ascii("]"), grammar) }
        }
        return false
      }
      guard isWritten else { return false }
      try output.append(ascii(","))
      try checkSize()
    }
    return try cursor.take(ascii("]"), grammar)
  }

  /// Reads all the columns side by side. Each is checked as it is read, and ends where its brackets said.
  private mutating func writeColumns(
    _ cursor: inout Cursor, as row: Shape.Reference, in outer: Level.Reference
  )
    throws(Fault) -> Bool
  {
    let grammar = rules.grammar
    flat.columns.removeAll()
    repeat {
      guard let (name, column) = try cursor.takeMember(grammar), column.kind == .array,
        try addColumn(named: name, to: row, in: outer)
      else { return false }
      try flat.columns.append(column.text.from(1))
    } while try cursor.take(ascii(","), grammar)
    guard try cursor.take(ascii("}"), grammar) else { return false }
    var (room, cell, endCount) = (outputLimit - output.count, cursor, 0)
    while endCount == 0 {
      let isWritten = try writeFlatObject(as: row, from: cursor.rest.upTo(0), in: outer) {
        (state, level) throws(Fault) in
        for column in state.flat.columns.indices {
          let rest = state.flat.columns[column]
          cell.position = rest.base
          guard try state.addCell(&cell, in: column, to: level, within: &room) else { return false }
          if try !cell.take(ascii(","), grammar) {
            guard cell.byte == ascii("]"), cell.position + 1 == rest.end else { return false }
            endCount &+= 1
          }
          state.flat.columns[column] = Bytes(cell.position, count: max(0, rest.end - cell.position))
        }
        return true
      }
      guard isWritten else { return false }
      try output.append(ascii(","))
      try checkSize()
    }
    return endCount == flat.columns.count
  }

  /// Adds the column's key to `flat.entries`; nil for one that has null for a name.
  private mutating func addColumn(named name: Token, to row: Shape.Reference, in outer: Level.Reference)
    throws(Fault) -> Bool
  {
    var object = flatLevel(.object, as: row, in: outer)
    let entry = try withUnsafeMutablePointer(to: &object) { (level) throws(Fault) in
      name.kind == .string ? try cachedEntry(for: name.string, in: Ref(level)) : nil
    }
    try flat.entries.append(entry)
    return entry != nil || name.kind == .null
  }

  /// The shaper counts every row's names against the limit, even those that are left out. `room` is what is left.
  @inline(__always) private mutating func addCell(
    _ cursor: inout Cursor, in column: Int, to level: Level.Reference, within room: inout Int
  ) throws(Fault) -> Bool {
    guard let cell = try cursor.takeScalar(rules.grammar) else { return false }
    guard let entry = flat.entries[column] else { return true }
    room &-= entry.token.count
    return room < 0 ? false : try add(cell, under: entry, to: level)
  }
}
