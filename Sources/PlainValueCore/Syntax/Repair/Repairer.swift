// text ─▶ Surroundings ─▶ ValueReader ─▶ Rewrite ─▶ strict JSON, a RepairLog, an OffsetMap
//                          Spaces, StringReader, BareTokens

/// The repair pass. It rewrites JSON5, text that is not quite JSON, or text that is cut off, as JSON that the
/// scanner will take, in linear time. It runs only after the scanner has refused the text as it stands.
enum Repairer {
  /// The JSON is empty if no value has arrived yet. After a fault, the rewrite knows the path and perhaps the refusal.
  @inline(never) static func mend(_ text: Bytes, _ leniency: Leniency, into rewrite: inout Rewrite)
    throws(Fault)
  {
    rewrite.begin(text, leniency)
    var surroundings = Surroundings()
    guard let end = try readValue(in: &surroundings, &rewrite) else { return rewrite.begin(text, leniency) }
    rewrite.kept = rewrite.mark(at: end)
    do { try surroundings.finish(from: end, &rewrite) } catch {
      guard rewrite.isArriving, mayBeUnfinished(error, rewrite) else { throw error }
      try rewrite.goBackToKept(skippingTo: text.count)
    }
    try rewrite.copy(upTo: text.count)
    if leniency.syntax != .repair { rewrite.log.forgetRespellings() }
    rewrite.log.sort()
  }

  /// Returns where the value ends. Nil if the text is still arriving, and has none yet.
  private static func readValue(in surroundings: inout Surroundings, _ rewrite: inout Rewrite) throws(Fault)
    -> Int?
  {
    let text = rewrite.text
    do {
      let start = try surroundings.findValue(&rewrite)
      let end = try ValueReader.read(from: start, &rewrite)
      let mayGrow = end == text.count && text[start].startsNumber
      return mayGrow && rewrite.isArriving && !rewrite.leniency.isRecord ? nil : end
    } catch {
      guard rewrite.isArriving, rewrite.frames.isEmpty, !rewrite.hasCutString else {
        return try closeCut(error, &rewrite)
      }
      // A blank record is none at all.
      if rewrite.refusal == .empty, rewrite.leniency.isRecord { throw error }
      guard mayBeUnfinished(error, rewrite) || (error.isSyntax && surroundings.mayBeIntroduction) else {
        throw error
      }
      return nil
    }
  }

  /// Whether a fault outside any container may be only that the text goes on.
  private static func mayBeUnfinished(_ fault: Fault, _ rewrite: borrowing Rewrite) -> Bool {
    guard fault.isMendable else { return false }
    let rest = rewrite.text.from(fault.offset)
    if rewrite.refusal == .prose { return rest.first == ascii("[") && rest.index(of: ascii("]")) == nil }
    return rewrite.ends(at: fault.offset) || (rest == "/" && rewrite.syntax >= .relaxed)
  }

  /// If the fault is that the text ends inside a container, keeps the items that are complete and closes the
  /// containers that hold them. Returns where the text, or its fence, ends.
  private static func closeCut(_ fault: Fault, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    guard fault.isSyntax, rewrite.refusal == nil, !rewrite.frames.isEmpty || rewrite.hasCutString,
      rewrite.ends(at: fault.offset)
    else {
      throw fault
    }
    let end = rewrite.text[orZero: fault.offset] == ascii("`") ? fault.offset : rewrite.text.count
    guard rewrite.leniency.truncation != .error else { throw rewrite.refuse(.cutOff, fault.kind, at: end) }
    guard rewrite.kept.depth > 0 || rewrite.hasCutString else {
      throw rewrite.refuse(.nothingLeft, fault.kind, at: end)
    }
    try rewrite.goBackToKept(skippingTo: end)
    if !rewrite.isArriving { try rewrite.note(.truncated, rewrite.kept.offset, end, as: .repaired) }
    rewrite.openFrom = rewrite.json.count - (rewrite.hasCutString ? 1 : 0)
    rewrite.wasCut = true
    while let frame = rewrite.frames.popLast() {
      try rewrite.replace(end, end, with: frame.isObject ? "}" : "]")
    }
    return end
  }
}

extension Fault {
  /// Whether the text broke the grammar, and not a limit or its encoding.
  var isSyntax: Bool { (Kind.value.rawValue...Kind.trailingComma.rawValue).contains(kind.rawValue) }

  /// Whether the repair pass might get past it. A cut can leave half a character, or half a surrogate pair.
  var isMendable: Bool { isSyntax || kind == .utf8 || kind == .surrogate }
}
