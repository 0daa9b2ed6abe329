// [["town", "pop"], ["Eastby", "310"]]  ─▶  [{"town": "Eastby", "pop": 310}]

extension Survey {
  private static var mostColumns: Int { 1000 }

  /// If every list at the place is a table under one row of names, makes its other rows objects.
  @inline(never) mutating func findHeaderRow(at index: Int, _ sample: borrowing Sample) throws(Fault) -> Bool
  {
    let values = places[index].values
    guard try provenTypes(of: values, sample) == .array,
      let first = sample.nodes(of: values).first(where: { sample.isFilledArray($0) }),
      sample.tape.kind(first + 1) == .array
    else { return false }
    var columns = Buffer<SampleProperty>()
    guard try readHeader(first + 1, into: &columns, sample),
      let rowCount = try provenRowCount(under: first + 1, in: values, sample)
    else { return false }

    let rows = try addPlace(places[index].phrase, in: index)
    (places[index].items, places[index].hasHeaderRow, places[rows].madeType) = (rows, true, .object)
    for number in columns.indices {
      let key = columns[number].source ?? columns[number].name
      let place = try addPlace(names.phrase(of: key), in: rows)
      (columns[number].place, places[place].ownsPhrase) = (place, true)
      tally.count(key)
      try noteEpochKey(key, at: place)
    }
    for table in sample.nodes(of: values) where sample.isFilledArray(table) {
      for row in sample.tape.children(table) where row != table + 1 {
        for (number, cell) in sample.tape.children(row).enumerated() {
          sample.add(cell, to: &places[columns[number].place].values)
        }
      }
    }
    places[rows].properties = properties.count..<properties.count + columns.count
    for var column in columns.all {
      column.isRequired = places[column.place].values.count == rowCount
      try properties.append(column)
    }
    return true
  }

  /// False unless the row has two or more names, of which none is alike to another.
  private mutating func readHeader(
    _ row: Int, into columns: inout Buffer<SampleProperty>, _ sample: borrowing Sample
  ) throws(Fault) -> Bool {
    var forms = TextIndex(key: hashKey)
    for cell in sample.tape.children(row) {
      guard sample.tape.kind(cell) == .string, columns.count < Self.mostColumns, try isWords(cell, sample)
      else { return false }
      let key = try names.keep(cleaner.decode(sample.tape.string(cell)))
      let name = try names.convert(key, to: keys)
      let (keyForm, nameForm) = (try names.alikeForm(of: key), try names.alikeForm(of: name))
      guard key.count <= 100, try forms.insert(keyForm).isNew else { return false }
      if nameForm != keyForm, try !forms.insert(nameForm).isNew { return false }
      try columns.append(SampleProperty(name: name, source: nameForm == keyForm ? nil : key, place: 0))
    }
    return columns.count >= 2
  }

  /// How many rows stand under the header in all. Nil unless each table starts with it, no row is longer,
  /// and some column shows that its name is not one more value, by having no other words.
  private mutating func provenRowCount(under header: Int, in tables: ValueList, _ sample: borrowing Sample)
    throws(Fault) -> Int?
  {
    let width = sample.tape.children(header).count
    var columns = Buffer<(hasWords: Bool, hasOthers: Bool)>()
    try columns.append(repeating: (false, false), count: width)
    func isCapital(_ string: Int) -> Bool { sample.tape.string(string).content[orZero: 0].isUppercase }
    var (rowCount, startsAsHeader) = (0, true)
    for table in sample.nodes(of: tables) where sample.isFilledArray(table) {
      guard sample.tape.text(table + 1) == sample.tape.text(header) else { return nil }
      for row in sample.tape.children(table) where row != table + 1 {
        guard sample.tape.kind(row) == .array, sample.tape.children(row).count <= width else { return nil }
        rowCount += 1
        for (number, cell) in sample.tape.children(row).enumerated() where sample.tape.kind(cell) != .null {
          var (isWords, isStandIn) = (false, false)
          if sample.tape.kind(cell) == .string {
            (isWords, isStandIn) = (
              try self.isWords(cell, sample), try cleaner.text(of: cell, in: sample) == nil
            )
          }
          if isWords { columns[number].hasWords = true }
          if !isWords, !isStandIn { columns[number].hasOthers = true }
          if number == 0, !isWords || isCapital(cell) != isCapital(header + 1) { startsAsHeader = false }
        }
      }
    }
    // `[["name", "Ann"], ["age", 31]]` is a list of pairs.
    if width == 2, startsAsHeader, rowCount < 2 || isCapital(header + 1) != isCapital(header + 2) {
      return nil
    }
    return columns.all.contains { $0.hasOthers && !$0.hasWords } ? rowCount : nil
  }

  /// Whether a string could be a name: it is no number, date or stand-in, and not `true` or `false`.
  private mutating func isWords(_ string: Int, _ sample: borrowing Sample) throws(Fault) -> Bool {
    guard let text = try cleaner.text(of: string, in: sample) else { return false }
    return text.contains { $0.isLetter || $0 >= 0x80 } && !text.looksLikeNumber
      && !text.equals(lowercase: "true") && !text.equals(lowercase: "false")
      && rules.dates.moment(spelledBy: text) == nil
  }

  /// Whether each object at the place holds two or more arrays of scalars, all of one length, and nothing else.
  func hasParallelArrays(_ values: ValueList, _ sample: borrowing Sample) -> Bool {
    var longest = 0
    for object in sample.nodes(of: values) where sample.tape.kind(object) == .object {
      guard sample.tape.children(object).count >= 2 else { return false }
      let size = sample.tape.next(object + 2) - (object + 3)
      for key in sample.tape.children(object) {
        guard sample.tape.kind(key + 1) == .array, sample.tape.next(key + 1) - (key + 2) == size,
          sample.tape.children(key + 1).count == size
        else { return false }
      }
      longest = max(longest, size)
    }
    return longest >= 2
  }
}
