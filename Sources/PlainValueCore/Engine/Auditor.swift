/// `report: "audit"`. It watches the documents or records of one job, and then tells which parts of the rules
/// did nothing, as happens when a vendor renames a field.
struct Auditor: ~Copyable {
  /// One of `keepKeys`, `epochKeys` or `dateFormats` that has not matched yet.
  struct Pattern: BitwiseCopyable {
    enum Test: BitwiseCopyable {
      case place(Table<PathMatcher.Glob>)
      case key(KeyPattern)
      case date(DateFormat)
    }

    var test: Test
    /// In `source`.
    var node: Int
  }

  struct Finding: BitwiseCopyable {
    enum Kind: UInt8, BitwiseCopyable { case property, pattern, foreignDefault, rule }

    var node: Int
    var kind: Kind
  }

  private let rules: Ref<Rules>
  private var hasBegun = false
  /// The rules' own JSON, into which the findings point.
  private var source = Tape()
  private var patterns = Buffer<Pattern>()
  /// For each shape, where its counts start: how often it was entered, and how often each property was found.
  private var starts = Buffer<Int>()
  private var counts = Buffer<Int64>()
  private var hasMetWrapper = false
  private var arena = Arena()
  private var cleaner = Cleaner()
  private var scratch = Buffer<UInt8>()
  private var dataPaths = DataPaths()
  private var tour = Tour()

  init(rules: Ref<Rules>) { self.rules = rules }

  private var shapes: Table<Shape.Reference> { rules.schema.unsafelyUnwrapped.shapes }

  /// Forgets the job before.
  @inline(__always) mutating func begin() { hasBegun = false }

  @inline(__always) mutating func end(isStream: Bool, _ report: inout Report) throws(Fault) {
    if _slowPath(rules.audits) { try list(isStream: isStream, &report) }
  }

  /// Takes in the document or record that the shaper has just written. It only reads the shaper.
  @inline(never) mutating func observe(_ shaper: inout Shaper) throws(Fault) {
    try prepare()
    for event in shaper.draft.events.all where event.action == .found {
      counts[starts[event.finder.shape] + 1 + (event.finder.property ?? -1)] += 1
    }
    if rules.wrappers != .keep, !hasMetWrapper {
      // An object that `nest` or `duplicates` regrouped stands for another node too, but lacks the form.
      hasMetWrapper = shaper.tape.nodes.all.contains {
        $0.isWrapper && $0.traits.contains(.wrapperForm) && !$0.traits.contains(.unreadWrapper)
      }
    }
    for index in patterns.indices.reversed()
    where try matches(patterns[index].test, within: shaper.root, of: shaper.tape) {
      patterns.remove(from: index, to: index + 1)
    }
  }

  @_optimize(size) private mutating func prepare() throws(Fault) {
    if hasBegun { return }
    try source.scan(rules.source, RulesSource.grammar)
    (patterns.count, starts.count, counts.count, hasMetWrapper) = (0, 0, 0, false)
    arena.removeAll()
    for shape in shapes {
      try starts.append(counts.count)
      try counts.append(repeating: 0, count: 1 + (shape.object?.properties.count ?? 0))
    }
    var steps = rules.keepKeys
    for node in try elements(of: "keepKeys") {
      let end = steps.firstIndex { if case .end = $0 { true } else { false } }.unsafelyUnwrapped + 1
      try patterns.append(Pattern(test: .place(Table(rebasing: steps[..<end])), node: node))
      steps = Table(rebasing: steps[end...])
    }
    for (node, pattern) in zip(try elements(of: "epochKeys"), rules.epochKeys) {
      try patterns.append(Pattern(test: .key(pattern), node: node))
    }
    for node in try elements(of: "dateFormats") {
      let text = try arena.copy(cleaner.decode(source.string(node)))
      if text != "common" { try patterns.append(Pattern(test: .date(DateFormat(text)), node: node)) }
    }
    hasBegun = true
  }

  private mutating func rule(_ name: Bytes) throws(Fault) -> Int? {
    try source.member(name, of: 0, scratch: &scratch)
  }

  private mutating func elements(of name: Bytes) throws(Fault) -> Tape.Children {
    // Node 1 is a key, which has no children, and so stands for a rule that is absent.
    source.children(try rule(name) ?? 1)
  }

  /// Whether the pattern matches anywhere in a value.
  private mutating func matches(_ test: Pattern.Test, within top: Int, of tape: borrowing Tape) throws(Fault)
    -> Bool
  {
    if case .place(let steps) = test { try dataPaths.begin(steps) } else { try dataPaths.begin(.empty) }
    tour.begin(at: top)
    while let (node, isAtPlace) = try dataPaths.next(of: &tour, in: tape) {
      switch test {
      case .place: if isAtPlace { return true }
      case .key(let pattern):
        guard let key = tour.key else { continue }
        if try pattern.matches(cleaner.decode(tape.string(key)), scratch: &scratch) { return true }
      case .date(let format):
        guard !tape.isContainer(node) else { continue }
        let text = tape.kind(node) == .string ? try cleaner.decode(tape.string(node)) : tape.text(node)
        if format.read(text.trimmed, monthNames: rules.dates.monthNames) != nil { return true }
      }
    }
    return false
  }

  // MARK: The findings

  @_optimize(size) @inline(never) private mutating func list(isStream: Bool, _ report: inout Report)
    throws(Fault)
  {
    try prepare()
    var findings = Buffer<Finding>()
    try addProperties(to: &findings)
    try addIdleRules(isStream: isStream, to: &findings)
    for pattern in patterns.all { try findings.append(Finding(node: pattern.node, kind: .pattern)) }
    findings.all.heapSort { $0.node < $1.node }
    var finder = PathFinder()
    // These have room of their own, or the entries about a large input would crowd them out.
    var room = rules.limits.report
    for (index, finding) in findings.all.enumerated()
    where index == 0 || findings[index - 1].node != finding.node {
      report.count(.unused)
      guard room > 0 else { continue }
      room -= 1
      let entry = Report.Entry(.unused, path: try finder.path(to: finding.node, in: source), span: (0, 0))
      try report.list(entry, Self.message(for: finding.kind))
    }
  }

  /// One property of the schema can be in many shapes, and is used if any of them found it.
  private mutating func addProperties(to findings: inout Buffer<Finding>) throws(Fault) {
    var isFound = Buffer<Bool>()
    try isFound.append(repeating: false, count: source.nodes.count)
    for pass in 0..<2 {
      for shape in shapes {
        let entered = counts[starts[shape.id]]
        for (index, property) in (shape.object?.properties ?? .empty).enumerated() {
          guard let node = property.node else { continue }
          let found = counts[starts[shape.id] + 1 + index]
          if pass == 0 {
            if found > 0 { isFound[node] = true }
            // `epochKeys` also goes by the name of the property that a key serves.
            if found > 0 { try forgetPatterns(matching: property.name) }
            continue
          }
          if entered > 0, !isFound[node] { try findings.append(Finding(node: node, kind: .property)) }
          if found < entered, let unfilled = property.foreignDefault {
            try findings.append(Finding(node: unfilled, kind: .foreignDefault))
          }
        }
      }
    }
  }

  private mutating func forgetPatterns(matching name: Bytes) throws(Fault) {
    for index in patterns.indices.reversed() {
      guard case .key(let pattern) = patterns[index].test, try pattern.matches(name, scratch: &scratch) else {
        continue
      }
      patterns.remove(from: index, to: index + 1)
    }
  }

  private mutating func addIdleRules(isStream: Bool, to findings: inout Buffer<Finding>) throws(Fault) {
    let rules = rules.fields
    let hasSchema = try rule("schema").map { source.kind($0) != .true } ?? false
    let readsDates = hasSchema || rules.values.rewritesDates || !rules.epochKeys.isEmpty
    let changesKeys = rules.keys != .keep || rules.nest != nil || rules.flatten != nil
    for key in source.children(0) {
      let isIdle =
        switch try cleaner.decode(source.string(key)) {
        case "coerce": rules.coerces && !hasSchema
        case "lossy": rules.isLossy && !hasSchema
        case "unknown": rules.unknown != .keep && !hasSchema
        case "schemaFor", "defaults", "formats", "documents": !hasSchema
        case "zone", "epochUnit", "dateFormats", "monthNames": !readsDates
        case "keepKeys": !changesKeys
        case "wrappers": rules.wrappers != .keep && !hasMetWrapper
        case "records": !isStream
        default: false
        }
      if isIdle { try findings.append(Finding(node: key + 1, kind: .rule)) }
    }
  }

  private static func message(for kind: Finding.Kind) -> Message {
    switch kind {
    case .property: "this property was never found, though its object was"
    case .pattern: "this pattern never matched"
    case .foreignDefault:
      #"this default is someone else's, and was not filled in (set "defaults": "fill" for that)"#
    case .rule: "this rule had nothing to act on"
    }
  }
}
