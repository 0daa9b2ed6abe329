//  N  f  f  r  F  e  U  f  N  V  2  H  i  b
//   -1 -1 -1 +3 -1 +5 -1 +5 -1 +1 +5 -1 -1     = 11, an id
//
// Each pair of neighbours scores by how much likelier it is in a random id than in a name.

/// Whether the stem has a run of ASCII letters and digits that was drawn at random, as far as can be told.
@inline(__always) func holdsRandomId(_ stem: Bytes) -> Bool {
  guard stem.count >= RandomId.leastLength else { return false }
  if stem.count <= ByteBlock.size {
    let block = ByteBlock(padding: stem)
    let capitals = block.within(ascii("A"), ascii("Z")).bits
    let digits = block.within(ascii("0"), ascii("9")).bits
    // Most names end here: an id has a digit, or three capitals.
    if digits == 0, capitals.nonzeroBitCount < 3 { return false }
    // And it has `leastLength` of them and of small letters in a row.
    var starts = capitals | digits | block.within(ascii("a"), ascii("z")).bits
    for _ in 1..<RandomId.leastLength { starts &= starts >> 1 }
    if starts == 0 { return false }
  }
  return RandomId.isAmongChunks(of: stem, loosely: false)
}

/// The same, where a false yes costs little. A run with digits in two places may be shorter and score less, or
/// be hex digits; and any character may stand around a run.
func mayHoldRandomId(_ key: Bytes) -> Bool { RandomId.isAmongChunks(of: key, loosely: true) }

private enum RandomId {
  @inline(__always) static var leastLength: Int { 10 }
  private static var leastScore: Int { 11 }
  private static var looseLength: Int { 5 }
  private static var looseScore: Int { 0 }

  @inline(never) static func isAmongChunks(of stem: Bytes, loosely: Bool) -> Bool {
    var start = 0
    var isFound = false
    for end in 0...stem.count where !stem[orZero: end].isLetter && !stem[orZero: end].isDigit {
      guard loosely || end == stem.count || stem[end].isWordSeparator else { return false }
      let chunk = stem.slice(start, end)
      if !isFound, loosely, chunk.count >= looseLength, hasTwoNumbers(chunk) {
        isFound = chunk.holdsOnlyHexDigits || (score(of: chunk) >= looseScore && !holdsTerm(chunk))
      } else if !isFound, chunk.count >= leastLength, score(of: chunk) >= leastScore {
        let isMixed = chunk.contains { $0.isDigit } || chunk.count(where: { $0.isUppercase }) >= 3
        isFound = isMixed && !holdsTerm(chunk)
      }
      start = end + 1
    }
    return isFound
  }

  private static func hasTwoNumbers(_ chunk: Bytes) -> Bool {
    (0..<chunk.count).count { chunk[$0].isDigit && !chunk[orZero: $0 + 1].isDigit } >= 2
  }

  private static func score(of chunk: Bytes) -> Int {
    var score = 0
    var wordStart = 0
    for index in 1..<chunk.count {
      let (before, byte) = (chunk[index - 1], chunk[index])
      if before.isDigit {
        score &+= byte.isDigit ? -1 : 5
        wordStart = index
      } else if byte.isDigit {
        score &+= 1
      } else if before.isLowercase, byte.isUppercase {
        score &+= index - wordStart == 2 && !isWord(chunk[wordStart], before) ? 5 : 3
        wordStart = index
      } else if followers(of: before).contains(byte.lowercased) {
        score &-= 1
      } else if index - wordStart <= 4 {
        // A longer run of one case is rather a word of another language.
        score &+= byte.isUppercase ? 1 : before.isLowercase ? 2 : 3
      }
    }
    return score
  }

  private static func isWord(_ first: UInt8, _ second: UInt8) -> Bool {
    let words: Vocabulary =
      "an as at be by db do go id if in io ip is it js me ms my no of ok on or os to ui up"
    return words.contains { $0[0] == first.lowercased && $0[1] == second }
  }

  /// Whether it holds one of the terms with a digit that names are made of.
  private static func holdsTerm(_ chunk: Bytes) -> Bool {
    let terms: Vocabulary = "a11y auth2 b2b b2c e2e ec2 i18n ipv4 ipv6 k8s l10n md5 p2p sha1 sha2 utf x509"
    return terms.contains { term in
      (0...chunk.count - term.count).contains { start in
        (0..<term.count).allSatisfy { chunk[start + $0].lowercased == term[$0] }
      }
    }
  }

  /// The 300 commonest pairs of letters in English words, by their first letter.
  private static func followers(of letter: UInt8) -> Bytes {
    switch Unicode.Scalar(letter.lowercased) {
    case "a": "bcdfgiklmnprstuvwxy"
    case "b": "aceijloprstuy"
    case "c": "acehiklorstuy"
    case "d": "adeilorstu"
    case "e": "abcdefghiklmnopqrstvwxy"
    case "f": "adefilorstu"
    case "g": "aeghilnorsu"
    case "h": "aeiortu"
    case "i": "abcdefglmnoprstvxz"
    case "j": "eu"
    case "k": "aeilns"
    case "l": "adefilopstuy"
    case "m": "abeilmopsu"
    case "n": "acdefgiklnopstuvy"
    case "o": "abcdfgiklmnoprstuvw"
    case "p": "aehiloprstuy"
    case "q": "u"
    case "r": "abcdefgiklmnoprstuvy"
    case "s": "acefghiklmoprstuy"
    case "t": "acdefhilmoprstuy"
    case "u": "abcdefgilmnoprst"
    case "v": "aeio"
    case "w": "aehinors"
    case "x": "ceipt"
    case "y": "eilnpst"
    default: "aei"
    }
  }
}
