/// Appends the key as a name that a database takes without quotes: snake case of its letters, marks and
/// digits, with all else as separators. `key` must not lie in `out`.
func appendIdentifier(for key: Bytes, to out: inout Buffer<UInt8>) throws(Fault) {
  if let words = ASCIIWords(key) {
    _ = try words.join(as: .snake, to: &out)
    return
  }
  let start = out.count
  var index = 0
  while index < key.count {
    let first = key.keyCharacter(at: index)
    let chunkStart = index
    index = first.end
    guard first.kind.isInWord else { continue }
    while case let next = key.keyCharacter(at: index), next.kind.isInWord { index = next.end }
    if out.count > start || first.kind == .digit || key[0] == ascii("_") { try out.append(ascii("_")) }
    try appendWords(of: key.slice(chunkStart, index), to: &out)
  }
  if out.count == start { try out.append(ascii("_")) }
}
