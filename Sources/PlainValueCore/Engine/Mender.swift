// text ─▶ Engine.clean ─ a syntax fault ─▶ Repairer ─▶ strict JSON ─▶ Engine.clean, with a map back to the text
//
// So valid JSON pays nothing for the rules that read more.

/// Runs the repair pass under a handle's rules, and remembers how far the last document got.
struct Mender: ~Copyable {
  enum Stage {
    /// The document was read as it stands.
    case unused
    case refused, mended
  }

  private let rules: Ref<Rules>
  private(set) var rewrite = Rewrite()
  fileprivate(set) var stage = Stage.unused
  /// What the text that is being read is.
  var unit = TextSource.Unit.document

  init(rules: Ref<Rules>) { self.rules = rules }

  mutating func removeAll(keepingAtMost limit: Int) { rewrite.removeAll(keepingAtMost: limit) }

  /// Whether a document with this fault is to be mended.
  @inline(__always) func takes(_ fault: Fault) -> Bool {
    // The scanner has all of `relaxed` but for the comma after a line's record.
    guard rules.mendsText else {
      return rules.syntax == .relaxed && unit == .line && fault.isSyntax
    }
    return rules.grammar.replacesBadText ? fault.isSyntax : fault.isMendable
  }

  /// Whether the text is still arriving and has no closing bracket at its end. The scanner would only refuse it,
  /// or take a number that may yet grow.
  @inline(__always) fileprivate func goesFirst(on text: Bytes) -> Bool {
    rules.truncation == .partial && text[orZero: text.count - 1] | 0x20 != ascii("}")
  }

  /// Of the text that was mended last. Nil if it was whole, or if no value that was kept is open.
  var cut: Cut? {
    guard let offset = rewrite.openFrom else { return nil }
    let isArriving = rules.truncation == .partial
    let route = rules.schema.unsafelyUnwrapped.top.route
    let isPlain =
      rules.isUniform && rules.allowsOnePass && rules.root.isEmpty
      && route.strings == .areCopied
    guard isArriving || rewrite.hasCutString else { return nil }
    return Cut(position: rewrite.json.bytes.base + offset, isArriving: isArriving, needsTape: !isPlain)
  }

  /// Returns the map, whose `written` is the JSON, or is empty if no value has arrived yet. Its anchors are
  /// left out unless `mapsOffsets`.
  mutating func mend(_ text: Bytes, mapsOffsets: Bool, for report: borrowing Report) throws(Fault)
    -> OffsetMap
  {
    let leniency = Leniency(
      syntax: rules.syntax, truncation: rules.truncation, grammar: rules.grammar,
      listLimit: report.room(under: rules.limits), listsRespellings: rules.listsEverything,
      mapsOffsets: mapsOffsets, isLine: unit == .line, isRecord: unit != .document)
    stage = .refused
    try Repairer.mend(text, leniency, into: &rewrite)
    stage = .mended
    return rewrite.map
  }

  fileprivate mutating func explain(
    _ fault: Fault, _ source: TextSource, by locator: Locator, _ diagnosis: inout Diagnosis
  ) throws(Fault) {
    let isFirst = rewrite.refusal == .empty || rewrite.text.upTo(fault.offset).allSatisfy { $0.isBlank }
    try diagnosis.explain(
      fault, in: rewrite.text, isFirst: isFirst, refusal: rewrite.refusal, source, by: locator)
    try diagnosis.path.append(rewrite.currentPath())
  }
}

extension Engine {
  /// Cleans a whole document in the rules' syntax. After a fault, `explain(_:inDocument:…)` can tell why.
  @inline(__always) mutating func clean(
    document text: Bytes, as unit: TextSource.Unit = .document, allowsPretty: Bool, _ report: inout Report,
    by locator: inout Locator
  ) throws(Fault) {
    mender.stage = .unused
    mender.unit = unit
    if _slowPath(mender.goesFirst(on: text)) {
      return try clean(mending: text, allowsPretty: allowsPretty, &report, by: locator)
    }
    do throws(Fault) {
      _ = try clean(text, .document, allowsPretty: allowsPretty, &report, by: &locator)
    } catch {
      guard mender.takes(error) else { throw error }
      try clean(mending: text, allowsPretty: allowsPretty, &report, by: locator)
    }
  }

  /// With no schema, a place is seldom asked for and a map would double the memory. So the first try has none,
  /// and if it ends in an error or an entry, the work is done again.
  @inline(never) private mutating func clean(
    mending text: Bytes, allowsPretty: Bool, _ report: inout Report, by locator: Locator
  ) throws(Fault) {
    let mark = report.mark
    let start = output.count
    var mapsOffsets = !rules.isUniform
    defer { shaper.tape.cut = nil }
    while true {
      let map = try mender.mend(text, mapsOffsets: mapsOffsets, for: report)
      if map.written.isEmpty {
        try output.append("null")
        return try output.reserve(extra: 2)
      }
      shaper.tape.cut = mender.cut
      do throws(Fault) {
        try report.add(repairsOf: mender.rewrite, by: locator)
        let room = report.room(under: rules.limits)
        try locator.following(map) { (locator) throws(Fault) in
          _ = try clean(map.written, .document, allowsPretty: allowsPretty, &report, by: &locator)
        }
        if mapsOffsets || report.room(under: rules.limits) == room { return }
      } catch {
        if mapsOffsets || error.kind == .memory {
          report.truncate(to: mark)
          throw error
        }
      }
      report.truncate(to: mark)
      output.count = start
      mapsOffsets = true
    }
  }

  @inline(never) mutating func explain(
    _ fault: Fault, inDocument text: Bytes, _ source: TextSource, by locator: Locator,
    _ diagnosis: inout Diagnosis
  ) throws(Fault) {
    switch mender.stage {
    case .unused: try explain(fault, in: text, source, by: locator, &diagnosis)
    case .refused: try mender.explain(fault, source, by: locator, &diagnosis)
    case .mended:
      let map = mender.rewrite.map
      try locator.following(map) { (locator) throws(Fault) in
        try explain(fault, in: map.written, source, by: locator, &diagnosis)
      }
    }
  }
}
