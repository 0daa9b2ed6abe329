// __myABBRKey_v2_  →  prefix __   stem myABBRKey_v2   suffix _
//                     chunks myABBRKey v2   words my ABBR Key v2

/// A key with its leading `_ $ @ #` and its trailing `_` set aside.
struct KeyParts: BitwiseCopyable {
  let prefix: Bytes
  let stem: Bytes
  let suffix: Bytes

  @inline(__always) init(_ key: Bytes) {
    var start = 0
    var stop = key.count
    while start < stop, Self.isSign(key[start]) { start &+= 1 }
    while stop > start, key[stop &- 1] == ascii("_") { stop &-= 1 }
    prefix = key.slice(0, start)
    stem = key.slice(start, stop)
    suffix = key.from(stop)
  }

  @inline(__always) private static func isSign(_ byte: UInt8) -> Bool {
    byte == ascii("_") || byte == ascii("$") || byte == ascii("@") || byte == ascii("#")
  }
}

/// The words of a stem. A character that is neither a separator nor part of a word, which no
/// converted key holds, is a word by itself.
struct Words: Sequence, IteratorProtocol {
  private let stem: Bytes
  private var position = 0
  private var chunkEnd = 0
  private var chunkHasLowercase = false

  init(_ stem: Bytes) { self.stem = stem }

  mutating func next() -> Bytes? {
    if position == chunkEnd {
      while stem[orZero: position].isWordSeparator { position += 1 }
      measureChunk()
      if position == chunkEnd { return nil }
    }
    let start = position
    position = chunkHasLowercase ? endOfWord() : chunkEnd
    return stem.slice(start, position)
  }

  private mutating func measureChunk() {
    var character = stem.keyCharacter(at: position)
    chunkEnd = character.end
    chunkHasLowercase = false
    while character.kind.isInWord {
      if character.kind == .lowercase { chunkHasLowercase = true }
      chunkEnd = character.end
      character = stem.keyCharacter(at: chunkEnd)
    }
  }

  private func endOfWord() -> Int {
    var previous = stem.keyCharacter(at: position)
    while previous.end < chunkEnd {
      let current = stem.keyCharacter(at: previous.end)
      if current.kind == .capital, previous.kind != .capital || continuesInLowercase(at: current.end) {
        break
      }
      previous = current
    }
    return previous.end
  }

  /// A lone `s` does not count: it makes a plural of the capitals before it.
  private func continuesInLowercase(at index: Int) -> Bool {
    stem.keyCharacter(at: stem[orZero: index] == ascii("s") ? index + 1 : index).kind == .lowercase
  }
}

/// Appends the key's words in lower case, joined by `_`, without its prefix and suffix.
/// `@createdAt` gives `created_at`, and `user.ID` gives `user_._id`.
func appendWords(of key: Bytes, to out: inout Buffer<UInt8>) throws(Fault) {
  let stem = KeyParts(key).stem
  if let words = ASCIIWords(stem) {
    _ = try words.join(as: .snake, to: &out)
  } else {
    _ = try Words(stem).join(as: .snake, to: &out)
  }
}
