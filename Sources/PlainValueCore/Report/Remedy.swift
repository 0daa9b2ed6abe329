/// The rules that would get a text past a reading fault: an error's hint, and its `fix`.
struct Remedy: OptionSet, BitwiseCopyable {
  let rawValue: UInt16

  static var relaxed: Remedy { Remedy(rawValue: 1) }
  static var repair: Remedy { Remedy(rawValue: 2) }
  static var truncated: Remedy { Remedy(rawValue: 4) }
  static var nonFinite: Remedy { Remedy(rawValue: 8) }
  static var badText: Remedy { Remedy(rawValue: 16) }
  static var lines: Remedy { Remedy(rawValue: 32) }
  static var values: Remedy { Remedy(rawValue: 64) }
  static var depth: Remedy { Remedy(rawValue: 128) }
  static var bytes: Remedy { Remedy(rawValue: 256) }

  /// The members of the `fix`, in the order of the bits.
  private static var members: Vocabulary {
    """
    "syntax":"relaxed" "syntax":"repair" "truncated":"drop" "nonFinite":"null" "badText":"replace" \
    "records":"lines" "records":"values" "limits":{"depth":100000} "limits":{"bytes":2147483647}
    """
  }

  private func forEachMember(_ body: (Bytes, _ isFirst: Bool) throws(Fault) -> Void) throws(Fault) {
    for (bit, member) in Self.members.enumerated() where rawValue >> bit & 1 == 1 {
      try body(member, bit == rawValue.trailingZeroBitCount)
    }
  }

  func append(jsonTo output: inout Buffer<UInt8>) throws(Fault) {
    try forEachMember { (member, isFirst) throws(Fault) in
      try output.append(isFirst ? "{" : ",")
      try output.append(member)
    }
    try output.append("}")
  }

  /// `"syntax": "repair" and "truncated": "drop"`
  var listed: Message {
    var list: Message = ""
    try? forEachMember { member, isFirst in
      let colon = member.index(of: ascii(":")) ?? 0
      let joint: StaticString = isFirst ? "" : " and "
      list = "\(list)\(joint)\(showing: member.upTo(colon)): \(showing: member.from(colon + 1))"
    }
    return list
  }
}

/// Finds a remedy by trying it, so that a hint is never a guess.
struct RemedyTrial: ~Copyable {
  private let source: TextSource
  private var rewrite = Rewrite()

  /// Once this much of a text has proved to be records, the rest is left for the stream to judge.
  private static var sampleBytes: Int { 1 << 16 }

  init(_ source: TextSource) { self.source = source }

  private var rules: Ref<Rules> { source.rules }

  /// Empty if no rules would read `text`.
  @inline(never) mutating func remedy(for text: Bytes) throws(Fault) -> Remedy {
    guard source.unit != .rules, source.unit != .token else { return [] }
    if let remedy = try remedy(forOneValue: text, isLine: source.unit == .line) { return remedy }
    switch source.unit {
    case .document:
      let lines = try remedy(forLines: text)
      if let lines, lines.isComplete { return lines.remedy }
      return try remedy(forValues: text, mustBeComplete: lines != nil) ?? lines?.remedy ?? []
    case .line where text == "{" || text == "[": return rules.mendsText ? [] : .values
    case .line: return try remedy(forValues: text, mustBeComplete: true) ?? []
    default: return []
    }
  }

  private func leniency(_ syntax: Syntax) -> Leniency {
    var leniency = Leniency(
      syntax: syntax, truncation: rules.truncation, grammar: rules.grammar)
    leniency.grammar.acceptsNonFinite = true
    leniency.grammar.replacesBadText = true
    return leniency
  }

  /// What the last trial took that the rules do not.
  private var needs: Remedy {
    var remedy = Remedy()
    if rewrite.syntax > rules.syntax { remedy = rewrite.syntax == .repair ? .repair : .relaxed }
    if rewrite.wasCut, rules.truncation == .error { remedy.insert(.truncated) }
    if rewrite.hadNonFinite, !rules.grammar.acceptsNonFinite { remedy.insert(.nonFinite) }
    if rewrite.hadBadText, !rules.grammar.replacesBadText { remedy.insert(.badText) }
    return remedy
  }

  /// The next syntax to try. JSON5 is never suggested, since it would read `"C:\data"` as `"C:data"` in silence.
  private func syntax(after syntax: Syntax, mayMend: Bool) -> Syntax? {
    syntax == .strict ? .relaxed : syntax < .repair && mayMend ? .repair : nil
  }

  private mutating func remedy(forOneValue text: Bytes, isLine: Bool) throws(Fault) -> Remedy? {
    let mayMend = !rules.framesByGrammar
    var next: Syntax? = rules.syntax
    while let syntax = next {
      var leniency = leniency(syntax)
      // A line that stops short is more often the first of a value's several lines than a cut.
      if !isLine, mayMend, leniency.truncation == .error { leniency.truncation = .drop }
      do {
        try Repairer.mend(text, leniency, into: &rewrite)
        return needs
      } catch {
        if error.kind == .memory { throw error }
        if rewrite.refusal == .empty, isLine { return needs }
      }
      next = self.syntax(after: syntax, mayMend: mayMend)
    }
    return nil
  }

  /// Nil unless at least the first two lines are records.
  private mutating func remedy(forLines text: Bytes) throws(Fault) -> (remedy: Remedy, isComplete: Bool)? {
    var remedy = Remedy.lines
    var records = 0
    var start = 0
    while start < text.count, records < 2 || start < Self.sampleBytes {
      let line = text.from(start).upTo(text.from(start).index(of: .newline) ?? .max)
      guard let needed = try self.remedy(forOneValue: line, isLine: true) else {
        return records < 2 ? nil : (remedy, false)
      }
      remedy.formUnion(needed)
      if remedy.contains(.repair) { remedy.remove(.relaxed) }
      if rewrite.refusal != .empty { records += 1 }
      start += min(line.count, text.count - start - 1) + 1
    }
    return records < 2 ? nil : (remedy, true)
  }

  /// Nil unless there are two values or more, or a record separator comes first.
  private mutating func remedy(forValues text: Bytes, mustBeComplete: Bool) throws(Fault) -> Remedy? {
    guard !rules.mendsText else { return nil }
    var next: Syntax? = rules.syntax
    var partial: Remedy?
    while let syntax = next {
      let (count, isComplete) = try countValues(in: text, syntax)
      if count >= (text.first == .recordSeparator ? 1 : 2) {
        if isComplete { return needs.union(.values) }
        partial = partial ?? needs.union(.values)
      }
      next = self.syntax(after: syntax, mayMend: false)
    }
    return mustBeComplete || !Bytes("{[\u{1E}").contains(text[orZero: text.endOfBlanks(from: 0)])
      ? nil : partial
  }

  private mutating func countValues(in text: Bytes, _ syntax: Syntax) throws(Fault) -> (Int, isComplete: Bool)
  {
    rewrite.begin(text, leniency(syntax))
    var count = 0
    var offset = 0
    do {
      while true {
        offset = try Spaces.end(from: offset, &rewrite)
        if offset == text.count || (count >= 2 && offset > Self.sampleBytes) { return (count, true) }
        if text[offset] == .recordSeparator {
          offset += 1
          continue
        }
        offset = try ValueReader.read(from: offset, &rewrite)
        // What runs on from a number, as in a date, is no second value.
        if text[offset - 1].isDigit, offset < text.count, !text[offset].endsWord { return (count, false) }
        count += 1
      }
    } catch {
      if error.kind == .memory { throw error }
      return (count, false)
    }
  }
}
