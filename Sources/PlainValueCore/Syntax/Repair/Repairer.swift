// text ─▶ Surroundings ─▶ ValueReader ─▶ Rewrite ─▶ strict JSON, a RepairLog, an OffsetMap
//                          Spaces, StringReader, BareTokens

/// The repair pass. It rewrites JSON5, text that is not quite JSON, or text that is cut off, as JSON that the
/// scanner will take, in linear time. It runs only after the scanner has refused the text as it stands.
enum Repairer {
  /// After a fault, the rewrite knows the path and perhaps the refusal.
  @inline(never) static func mend(_ text: Bytes, _ leniency: Leniency, into rewrite: inout Rewrite)
    throws(Fault)
  {
    rewrite.begin(text, leniency)
    var surroundings = Surroundings()
    let start = try surroundings.findValue(&rewrite)
    let end: Int
    do { end = try ValueReader.read(from: start, &rewrite) } catch { end = try closeCut(error, &rewrite) }
    try surroundings.finish(from: end, &rewrite)
    try rewrite.copy(upTo: text.count)
    if leniency.syntax != .repair { rewrite.log.forgetRespellings() }
    rewrite.log.sort()
  }

  /// If the fault is that the text ends inside a container, keeps the items that are complete and closes the
  /// containers that hold them. Returns where the text, or its fence, ends.
  private static func closeCut(_ fault: Fault, _ rewrite: inout Rewrite) throws(Fault) -> Int {
    guard fault.isSyntax, rewrite.refusal == nil, !rewrite.frames.isEmpty, rewrite.ends(at: fault.offset)
    else {
      throw fault
    }
    let end = rewrite.text[orZero: fault.offset] == ascii("`") ? fault.offset : rewrite.text.count
    guard rewrite.leniency.truncation != .error else { throw rewrite.refuse(.cutOff, fault.kind, at: end) }
    guard rewrite.kept.depth > 0 else { throw rewrite.refuse(.nothingLeft, fault.kind, at: end) }
    try rewrite.goBackToKept(skippingTo: end)
    try rewrite.note(.truncated, rewrite.kept.offset, end, as: .repaired)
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
