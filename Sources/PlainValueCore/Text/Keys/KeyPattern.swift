/// A pattern of `epochKeys`. It matches by words, and `*` stands for any number of them, or none.
/// A key's prefix (`@`, `_`) and suffix matter only to a pattern that has one.
struct KeyPattern: BitwiseCopyable {
  private let prefix: Bytes
  private let suffix: Bytes
  /// Each word is followed by `_`, which no word holds: `*_at_`.
  private let words: Bytes

  init(_ pattern: Bytes, in arena: inout Arena) throws(Fault) {
    let parts = KeyParts(pattern)
    var text = Buffer<UInt8>()
    try Self.appendTerminatedWords(of: pattern, to: &text)
    prefix = try arena.copy(parts.prefix)
    suffix = try arena.copy(parts.suffix)
    words = try arena.copy(text.bytes)
  }

  /// Leaves what `scratch` holds as it was. `key` must not lie in it.
  func matches(_ key: Bytes, scratch: inout Buffer<UInt8>) throws(Fault) -> Bool {
    let parts = KeyParts(key)
    guard prefix.isEmpty || prefix == parts.prefix, suffix.isEmpty || suffix == parts.suffix else {
      return false
    }
    let start = scratch.count
    defer { scratch.count = start }
    try Self.appendTerminatedWords(of: key, to: &scratch)
    return matches(words: scratch.bytes.from(start))
  }

  private static func appendTerminatedWords(of key: Bytes, to out: inout Buffer<UInt8>) throws(Fault) {
    let start = out.count
    try appendWords(of: key, to: &out)
    if out.count > start { try out.append(ascii("_")) }
  }

  /// On a mismatch only the latest `*` takes one more word: what an earlier one could take, so can it.
  private func matches(words text: Bytes) -> Bool {
    var (inPattern, inText) = (0, 0)
    var afterStar: (inPattern: Int, inText: Int)?
    while true {
      if words[orZero: inPattern] == ascii("*") {
        inPattern += 2
        afterStar = (inPattern, inText)
      } else if inText == text.count {
        return inPattern == words.count
      } else if inPattern < words.count, words[inPattern] == text[inText] {
        inPattern += 1
        inText += 1
      } else {
        guard let retry = afterStar else { return false }
        (inPattern, inText) = retry
        repeat { inText += 1 } while text[inText - 1] != ascii("_")
        afterStar = (inPattern, inText)
      }
    }
  }
}
