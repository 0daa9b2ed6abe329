// What the repair pass did, in the report's words.
extension Report {
  /// Adds the repairs of a text that was mended. `locator` is at or before its start.
  mutating func add(repairsOf rewrite: borrowing Rewrite, by locator: Locator) throws(Fault) {
    for raw in 0...Repair.Effect.nulled.rawValue {
      let effect = Repair.Effect(rawValue: raw).unsafelyUnwrapped
      if rewrite.log.count(of: effect) > 0 { count(effect.action, times: rewrite.log.count(of: effect)) }
    }
    var locator = locator
    for repair in rewrite.log.repairs.all { try list(repair, of: rewrite, by: &locator) }
  }

  @inline(never) private mutating func list(
    _ repair: Repair, of rewrite: borrowing Rewrite, by locator: inout Locator
  )
    throws(Fault)
  {
    let text = rewrite.text.slice(repair.start, repair.end)
    var entry = Entry(repair.effect.action, path: rewrite.log.path(of: repair), span: locator.span(of: text))
    if let record = locator.record {
      locator.advance(to: text.base)
      entry.record = (record, locator.place.line)
    }
    entry.reason = Repair.Reason.names.dropFirst(Int(repair.reason.rawValue)).first { _ in true }
    try list(entry, repair.message(about: text))
  }
}

extension Repair.Effect {
  fileprivate var action: Action {
    switch self {
    case .respelled: .respelled
    case .repaired: .repaired
    case .dropped: .dropped
    case .nulled: .nulled
    }
  }
}

extension Repair.Reason {
  /// In the order of the cases.
  fileprivate static var names: Vocabulary {
    """
    prefix prose jsonp code-fence tag extra-closer comment trailing-comma single-quote number white-space \
    unquoted-key curly-quote python undefined extra-comma missing-comma control-character escape backslash \
    inner-quote truncated
    """
  }
}

extension Repair {
  fileprivate func message(about text: Bytes) -> Message {
    switch reason {
    case .prose: "the text \(quoting: text), outside the value, was left out"
    case .undefined where effect == .dropped: "a member that is undefined was left out"
    case .undefined: "undefined became null"
    case .extraCloser: "\(quoting: text), after the value, closes nothing and was left out"
    case .missingComma: "a comma was missing here"
    case .backslash: "\(showing: text) is no escape, so its backslash was kept"
    case .innerQuote: "the quotes of \(showing: text) were taken as part of the string"
    case .truncated where text.allSatisfy { $0.isBlank }: "the text is cut off; what was open has been closed"
    case .truncated: "the text is cut off; \(quoting: text) was left out, and what was open has been closed"
    case .prefix, .jsonp, .codeFence, .tag, .comment, .trailingComma, .extraComma, .whiteSpace:
      "\(quoting: text) was passed over"
    default: "\(quoting: text) was rewritten as JSON"
    }
  }
}
