/// Makes and keeps the texts of a survey. A phrase is a name as lower-case words joined by `_`.
struct Names: ~Copyable {
  private var arena = Arena()
  private var input = Buffer<UInt8>()
  private var output = Buffer<UInt8>()

  mutating func removeAll() { arena.removeAll() }

  mutating func keep(_ text: Bytes) throws(Fault) -> Bytes { try arena.copy(text) }

  mutating func table<Value: BitwiseCopyable>(repeating value: Value, count: Int) throws(Fault) -> Table<
    Value
  > {
    try arena.table(repeating: value, count: count)
  }

  mutating func alikeForm(of key: Bytes) throws(Fault) -> Bytes {
    output.removeAll()
    try appendAlikeForm(of: key, to: &output)
    return output.bytes == key ? key : try arena.copy(output.bytes)
  }

  mutating func convert(_ key: Bytes, to style: KeyStyle) throws(Fault) -> Bytes {
    output.removeAll()
    try style.convert(key, to: &output)
    return try arena.copy(output.bytes)
  }

  /// `@user.homeURL` gives `user_home_url`.
  mutating func phrase(of key: Bytes) throws(Fault) -> Bytes {
    input.removeAll()
    for byte in key { try input.append(byte >= 0x80 || byte.isLetter || byte.isDigit ? byte : ascii("_")) }
    output.removeAll()
    try appendWords(of: input.bytes, to: &output)
    return try arena.copy(output.bytes)
  }

  mutating func join(_ first: Bytes, _ middle: Bytes, _ last: Bytes = "") throws(Fault) -> Bytes {
    output.removeAll()
    try output.append(first)
    try output.append(middle)
    try output.append(last)
    return try arena.copy(output.bytes)
  }

  mutating func join(phrase first: Bytes, and second: Bytes) throws(Fault) -> Bytes {
    try join(first, first.isEmpty || second.isEmpty ? "" : "_", second)
  }

  mutating func plural(of phrase: Bytes) throws(Fault) -> Bytes {
    let word = phrase.lastWord
    if word == "child" { return try join(phrase, "ren") }
    if word == "person" { return try join(phrase.upTo(phrase.count - word.count), "people") }
    if word.count < 2 || word.last?.isLetter != true || word.isOne(of: "data info media history equipment") {
      return try join(phrase, "_list")
    }
    if word.ends(inOneOf: "ss us x z ch sh") { return try join(phrase, "es") }
    if word.hasSuffix("y"), !word.ends(inOneOf: "ay ey oy uy") {
      return try join(phrase.upTo(phrase.count - 1), "ies")
    }
    return word.hasSuffix("s") ? phrase : try join(phrase, "s")
  }
}

extension Bytes {
  func isOne(of words: Vocabulary) -> Bool { words.contains(self) }
  func ends(inOneOf endings: Vocabulary) -> Bool { endings.contains { hasSuffix($0) } }

  // These take the bytes for a phrase.

  var firstWord: Bytes { upTo(index(of: ascii("_")) ?? count) }
  var afterFirstWord: Bytes { from(Swift.min(firstWord.count + 1, count)) }
  var beforeLastWord: Bytes { upTo(Swift.max(count - lastWord.count - 1, 0)) }

  var lastWord: Bytes {
    var start = count
    while start > 0, self[start - 1] != ascii("_") { start -= 1 }
    return from(start)
  }

  func hasWord(where test: (Bytes) -> Bool) -> Bool {
    var rest = self
    while !rest.isEmpty {
      if test(rest.firstWord) { return true }
      rest = rest.afterFirstWord
    }
    return false
  }
}
