// "BjÃ¶rk"  ─▶  "Björk"

extension Sample {
  /// If the sample has UTF-8 that was read as Latin-1, reads it again with `decode`, and adds that to the rules.
  @inline(never) mutating func mendMojibake(rereading input: Bytes, under stated: inout StatedRules)
    throws(Fault)
  {
    guard provesMojibake else { return }
    stated.foundMojibake = true
    var failure = Diagnosis()
    if var mended = try Sample(reading: input, under: &stated, failure: &failure) {
      mended.comment = comment
      if mended.problemCount <= problemCount {
        self = mended
        return
      }
    }
    stated.foundMojibake = false
  }

  /// `Ø²` is UTF-8 by chance. So beside sound text that is not ASCII, only the usual garble counts.
  private var provesMojibake: Bool {
    var (hasGarble, hasSoundText) = (false, false)
    for container in tape.nodes.indices where tape.isContainer(container) {
      let step = tape.kind(container) == .object ? 1 : 0
      for child in tape.children(container) where tape.kind(child + step) == .string {
        let text = tape.string(child + step).content
        guard let start = (0..<text.count).first(where: { text[$0] >= 0x80 }) else { continue }
        if !text.isMojibake {
          hasSoundText = true
        } else if ("Ã Â â€" as Vocabulary).contains(where: { text.from(start).hasPrefix($0) }) {
          return true
        } else {
          hasGarble = true
        }
      }
    }
    return hasGarble && !hasSoundText
  }
}
