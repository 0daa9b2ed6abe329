/// A fixed list of names, written as one literal with spaces between them.
struct Vocabulary: Sequence, IteratorProtocol, ExpressibleByStringLiteral {
  private var rest: Bytes

  init(stringLiteral names: StaticString) { rest = Bytes(names) }

  @inline(never) mutating func next() -> Bytes? {
    if rest.isEmpty { return nil }
    let word = rest.upTo(rest.index(of: 0x20) ?? rest.count)
    rest = rest.from(Swift.min(word.count + 1, rest.count))
    return word
  }

  @inline(never) func index(of name: Bytes) -> Int? { enumerated().first { $0.element == name }?.offset }

  /// A word one edit away, else one that `name` abbreviates or extends, else the one fewest edits away.
  func nearest(to name: Bytes) -> (name: Bytes, edits: Int) {
    var best: (name: Bytes, edits: Int) = ("", .max)
    var bestRank = Int.max
    for word in self {
      let edits = Self.edits(from: name.upTo(64), to: word)
      let sharesStart = name.count > 2 && (word.hasPrefix(name) || name.hasPrefix(word))
      let rank = edits > 1 && !sharesStart ? edits + 64 : edits
      if rank < bestRank { (best, bestRank) = ((word, edits), rank) }
    }
    return best
  }

  /// Insertions, deletions, changes and swaps of neighbours. `word` has under 32 bytes.
  static func edits(from name: Bytes, to word: Bytes) -> Int {
    var (older, old, row) = (SIMD32<UInt8>.zero, SIMD32<UInt8>.zero, SIMD32<UInt8>.zero)
    for column in 0...word.count { row[column] = UInt8(column) }
    for line in 0..<name.count {
      (older, old) = (old, row)
      row[0] = UInt8(line + 1)
      for column in 0..<word.count {
        let change = old[column] + (name[line] == word[column] ? 0 : 1)
        var least = Swift.min(change, old[column + 1] + 1, row[column] + 1)
        if line > 0, column > 0, name[line] == word[column - 1], name[line - 1] == word[column] {
          least = Swift.min(least, older[column - 1] + 1)
        }
        row[column + 1] = least
      }
    }
    return Int(row[word.count])
  }

  /// `"a", "b" or "c"`
  var listed: Message {
    var (list, words) = ("" as Message, self)
    while let word = words.next() {
      list = "\(list)\(quoting: word)"
      if !words.rest.isEmpty { list.appendLiteral(words.rest.index(of: 0x20) == nil ? " or " : ", ") }
    }
    return list
  }
}
