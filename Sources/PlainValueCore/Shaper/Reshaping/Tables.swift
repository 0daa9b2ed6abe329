// `x-table`: [["a","b"],[1,2]] and {"a":[1],"b":[2]} → [{"a":1,"b":2}]
//
// Each name is derived once, and the rows' keys share its text.
extension Shaper {
  /// The list itself, unless it starts with an array. Nil if it fails.
  mutating func list(ofHeadedRowsIn table: Int, _ shape: Shape.Reference) throws(Fault) -> Int? {
    var rows = tape.walk(table)
    guard let header = rows.next(in: tape).map({ tape.resolved($0) }), tape.kind(header) == .array else {
      return table
    }
    let names = tape.nodes.count
    var cells = tape.walk(header)
    while let cell = cells.next(in: tape).map({ tape.resolved($0) }) {
      switch tape.kind(cell) {
      case .string: try tape.derive(copyOf: cell, from: cell)
      case .number: try tape.derive(string: reshaper.keep(tape.text(cell)), from: cell)
      case .null: try tape.derive(.null, from: cell)
      default:
        _ = fail(.misshapen, cell, shape, detail: 1)
        return nil
      }
    }
    let list = try tape.derive(.array, from: table)
    var room = draft.limit - draft.output.count
    while let row = rows.next(in: tape).map({ tape.resolved($0) }) {
      guard tape.kind(row) == .array else {
        try tape.derive(aliasOf: row)
        continue
      }
      guard tape.children(row).count <= list - names else {
        guard try drops(misshapen: row, shape) else { return nil }
        continue
      }
      let object = try tape.derive(.object, from: row)
      var (name, cells) = (names, tape.walk(row))
      while let cell = cells.next(in: tape) {
        if tape.kind(name) == .string { try derive(cell, named: name, within: &room) }
        name += 1
      }
      tape.closeDerived(object)
    }
    tape.closeDerived(list)
    return list
  }

  /// Nil if a member is no array, or is not as long as the first.
  mutating func list(ofParallelArraysIn table: Int, _ shape: Shape.Reference) throws(Fault) -> Int? {
    if let cause = try binder.careful.gatherKeys(of: table, tape, &draft) {
      failure = cause
      return nil
    }
    var columns = Buffer<Tape.Walk>()
    var length: Int?
    let names = tape.nodes.count
    for key in binder.careful.distinctKeys {
      let column = tape.resolved(Int(key.value))
      let count = tape.kind(column) == .array ? tape.children(column).count : -1
      guard count >= 0, count == length ?? count else {
        _ = fail(.misshapen, column, shape)
        return nil
      }
      length = count
      tape.work &+= 1 &+ count / 8
      try columns.append(tape.walk(column))
      try tape.derive(string: key.text, from: Int(key.node))
    }
    let list = try tape.derive(.array, from: table)
    var room = draft.limit - draft.output.count
    for _ in 0..<(length ?? 0) {
      let object = try tape.derive(.object, from: table)
      for index in columns.indices {
        try derive(columns[index].next(in: tape).unsafelyUnwrapped, named: names + index, within: &room)
      }
      tape.closeDerived(object)
    }
    tape.closeDerived(list)
    return list
  }

  /// Long names over many rows make a table far larger than its input, so they count against the output's limit.
  private mutating func derive(_ cell: Int, named name: Int, within room: inout Int) throws(Fault) {
    room -= tape.text(name).count
    if room < 0 { throw Fault(.outputBytes) }
    try tape.derive(copyOf: name, from: cell)
    try tape.derive(aliasOf: cell)
  }
}
