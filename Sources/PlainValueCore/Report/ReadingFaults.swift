/// Whether a text is a document, a line or another unit, and under which encoding and rules it was read. The
/// words of a reading fault depend on it.
struct TextSource {
  enum Unit {
    case document, line, event
    /// A token or a record under `records: array` or `values`. The text around it is not at hand.
    case token
    /// No rule changes how these are read, so their faults have no hints.
    case rules
  }

  let unit: Unit
  let encoding: Encoding
  let rules: Ref<Rules>

  init(_ unit: Unit, in encoding: Encoding, under rules: Ref<Rules>) {
    self.unit = unit
    self.encoding = encoding
    self.rules = rules
  }
}

/// A fault of the scanner or the repair pass, with what it takes to name its cause in the user's terms.
struct ReadingFault {
  /// No more than this many bytes from the fault on are looked at.
  static var lookahead: Int { 16 }

  private let kind: Fault.Kind
  private let source: TextSource
  /// The input from the fault on.
  var rest: Bytes = ""
  /// Whether nothing but blanks came before.
  var isFirst = false
  var followsDigit = false
  var refusal: Refusal?
  /// Rules that were tried on the whole text and read it.
  var provenRemedy = Remedy()

  init(_ kind: Fault.Kind, _ source: TextSource) {
    self.kind = kind
    self.source = source
  }

  private var rules: Ref<Rules> { source.rules }

  private var isInString: Bool {
    kind == .closingQuote || kind == .escape || kind == .utf8 || kind == .surrogate
  }

  private var isTruncated: Bool {
    if refusal == .cutOff || refusal == .nothingLeft || (refusal == .openTag && rest.isEmpty) { return true }
    guard rest.count < Self.lookahead, refusal == nil else { return false }
    switch kind {
    case _ where rest.isEmpty: return true
    case .literal:
      return Bytes("true").hasPrefix(rest) || Bytes("false").hasPrefix(rest) || Bytes("null").hasPrefix(rest)
    case .escape: return rest.isCutEscape
    case .surrogate: return rest[3] | 0x20 < ascii("c") && rest.from(6).isCutEscape
    case .utf8: return rest.isCutCharacter
    default: return false
    }
  }

  @inline(never) func explain(in diagnosis: inout Diagnosis) {
    var remedy = provenRemedy
    switch kind {
    case .memory, .explained: return diagnosis.setOutOfMemory()
    case .depth, .inputBytes, .outputBytes, .work: return explainLimit(in: &diagnosis)
    case .value where rest.isEmpty && isFirst:
      diagnosis.set(.syntax, "empty", "expected a value, but the input is empty")
    case _ where isTruncated: explainCut(in: &diagnosis)
    case .surrogate:
      diagnosis.set(.encoding, "surrogate", "\(showing: rest.upTo(6)) is half of a surrogate pair")
      if remedy.isEmpty { remedy = .badText }
    case _ where rest[0] >= 0x80 && !rest.sequence(at: 0).isValid:
      explainEncoding(in: &diagnosis)
      if remedy.isEmpty, isInString { remedy = .badText }
    default:
      let cause = cause
      diagnosis.set(.syntax, cause.reason, "expected \(wanted), found \(found)\(cause.remark)")
      if remedy.isEmpty { remedy = cause.remedy }
    }
    if !remedy.isEmpty, source.unit != .rules { diagnosis.suggest(remedy) }
  }

  @inline(never) private func explainCut(in diagnosis: inout Diagnosis) {
    let cause: StaticString =
      switch source.unit {
      case _ where rest.hasPrefix("```"): "the code fence ends"
      case .line: "the line ends (JSON Lines has one whole value on each line)"
      case .event: "the event ends"
      default: "the input ends; it may have been cut off"
      }
    let remark: StaticString = refusal == .nothingLeft ? ", and nothing in it is complete" : ""
    diagnosis.set(
      .syntax, "truncated", "expected \(isInString ? "the rest of a string" : wanted), but \(cause)\(remark)")
  }

  @inline(never) private func explainLimit(in diagnosis: inout Diagnosis) {
    switch kind {
    case .depth:
      let limit = rules.grammar.depthLimit
      diagnosis.set(.limit, "depth", "more than \(limit) arrays and objects are open")
      guard limit < Rules.Limits.mostDepth, source.unit != .rules else { return }
      diagnosis.cause.appendLiteral(" (raise \"depth\" in \"limits\")")
      diagnosis.remedy = .depth
    case .work where refusal == .longHexadecimal:
      diagnosis.set(
        .limit, "digits", "a hexadecimal number has over \(BareTokens.mostHexadecimalDigits) digits")
    case .work:
      diagnosis.set(
        .limit, "work",
        "the schema takes too much work on this input; if it has unions, give their branches a \"const\" tag")
    case .outputBytes where !rules.limits.statesBytes:
      diagnosis.set(
        .limit, "bytes",
        "the output is over 64 MB plus 100 times the input, or over 1 GiB (state \"bytes\" in \"limits\" to allow more)"
      )
      diagnosis.remedy = .bytes
    default:
      let limit = rules.limits.bytes
      let side: StaticString = kind == .inputBytes ? "input" : "output"
      let raising: StaticString = limit < Rules.Limits.mostBytes ? "raise \"bytes\" in \"limits\", or " : ""
      diagnosis.set(
        .limit, "bytes",
        "the \(side) is over \(limit) bytes (\(raising)read it as a stream of smaller records)")
      if limit < Rules.Limits.mostBytes { diagnosis.remedy = .bytes }
    }
  }

  @inline(never) private func explainEncoding(in diagnosis: inout Diagnosis) {
    let advice: StaticString = "; save the input as UTF-8"
    switch source.encoding.width {
    case 1: diagnosis.set(.encoding, "utf-8", "the byte 0x\(hex: rest[0]) is not valid UTF-8\(advice)")
    case 2: diagnosis.set(.encoding, "utf-16", "the text is not valid UTF-16 here\(advice)")
    default: diagnosis.set(.encoding, "utf-32", "the text is not valid UTF-32 here\(advice)")
    }
  }

  private var wanted: StaticString {
    switch kind {
    case .key: rules.syntax >= .json5 ? "a key" : "a key in double quotes"
    case .colon: "\":\""
    case .commaOrBracket: refusal == .parentheses ? "\",\"" : "\",\" or \"]\""
    case .commaOrBrace: "\",\" or \"}\""
    case .end where refusal == .openTag: "the closing tag"
    case .end where source.unit == .line: "the end of the line"
    case .end where source.unit == .event: "the end of the event"
    case .end where source.unit == .token && rules.records == .values: "white space"
    case .end: "the end of the input"
    case .digit: rest[orZero: 0].isDigit ? "a number with no leading zero" : "a digit"
    case .closingQuote: "a closing quote"
    case .escape where refusal == .escapeInPath || refusal == .needlessEscape: "a doubled backslash"
    case .escape: "an escape like \\n, \\\\ or \\u00e9"
    case .commentEnd: "the end of a comment"
    case .trailingComma: "a closing bracket"
    default: "a value"
    }
  }

  /// The word or the character at the fault.
  private var found: Message {
    if kind == .escape {
      return
        "\(showing: rest.upTo(refusal == .needlessEscape ? 4 : rest[1] == ascii("u") ? 6 : 1 + rest.character(at: 1).length))"
    }
    let isWord = rest[0].isLetter || isNonFinite
    var length = rest.character(at: 0).length
    while isWord, length < Self.lookahead, rest[orZero: length].isLetter { length += 1 }
    return "\(quoting: rest.upTo(length))"
  }

  private var isNonFinite: Bool { refusal == .nonFinite || (kind == .value && rest.nonFiniteLength > 0) }

  /// What the text at the fault looks like, and the rules that would take at least that.
  private struct Cause {
    var reason: Bytes = "unexpected"
    var remark: StaticString = ""
    var remedy = Remedy()
  }

  private var cause: Cause {
    let byte = rest[0]
    let syntax = rules.syntax
    if let remark = refusalRemark { return Cause(remark: remark) }
    if kind == .closingQuote {
      return Cause(remark: "; in a string, line breaks and control characters must be escaped")
    }
    if kind == .escape || kind == .digit { return Cause() }
    if kind == .trailingComma {
      return Cause(reason: "trailing-comma", remark: ", a trailing comma", remedy: .relaxed)
    }
    if isFirst, rest.hasPrefix(Bytes("\u{1F}")), rest[orZero: 1] == 0x8B {
      return Cause(reason: "gzip", remark: "; the input is compressed with gzip, so decompress it first")
    }
    if refusal == .html || (isFirst && byte == ascii("<")) {
      let remark: StaticString =
        provenRemedy.isEmpty ? "; this looks like HTML or XML, perhaps an error page" : ""
      return Cause(reason: "html", remark: remark)
    }
    if rest.hasPrefix("```") { return Cause(reason: "code-fence", remark: ", a Markdown code fence") }
    if syntax == .strict, rest.hasPrefix("//") || rest.hasPrefix("/*") {
      return Cause(reason: "comment", remark: ", a comment", remedy: .relaxed)
    }
    if syntax < .json5, byte == ascii("'") {
      return Cause(reason: "single-quote", remark: "; JSON strings take double quotes, not single ones")
    }
    if syntax < .repair, kind == .key, byte.isInIdentifier || isForeignLetter {
      return Cause(reason: "unquoted-key")
    }
    if isNonFinite {
      let remedy: Remedy = rules.grammar.acceptsNonFinite ? [] : .nonFinite
      return Cause(reason: "non-finite", remark: ", which JSON lacks", remedy: remedy)
    }
    if kind == .end { return causeAfterValue }
    return Cause(remark: spellingRemark)
  }

  private var causeAfterValue: Cause {
    if followsDigit, rest[0] == ascii("-") || rest[0] == ascii(":") {
      return Cause(remark: "; this looks like a log, so take away the text before each line's JSON")
    }
    let startsValue =
      rest[0].isDigit || Bytes("{[\"-").contains(rest[0]) || rest.hasPrefix("true") || rest.hasPrefix("false")
      || rest.hasPrefix("null")
    guard startsValue else { return Cause(remark: spellingRemark) }
    let isAfterArray = source.unit == .token && rules.records == .array && rest[0] | 0x20 == ascii("{")
    return Cause(
      reason: "multiple-values",
      remark: source.unit == .line
        ? "; JSON Lines has one value on each line" : ", the start of another value",
      remedy: isAfterArray ? .values : [])
  }

  private var refusalRemark: StaticString? {
    switch refusal {
    case .prose: "; the text around the value holds what may be another, so it cannot be dropped"
    case .loneUndefined: ", which is no value at all"
    case .mixedBackslashes: "; the string has real escapes too, so its backslashes have two readings"
    case .escapeInPath: "; the text has stray backslashes and a path with an escape, which has two readings"
    case .needlessEscape: ", which may be an escape or a part of a path"
    case .argument: "; it stands in round brackets, and may be only one argument of several"
    case .mixedQuotes: "; the string's quotes do not match"
    case .joinedStrings: "; Python would join these two strings, so they have two readings"
    case .parentheses: "; a tuple of one value has a comma after it"
    default: nil
    }
  }

  private var spellingRemark: StaticString {
    if rules.syntax == .repair { return "" }
    if rest.hasPrefix("\u{FEFF}") { return ", a byte order mark that is not at the start" }
    if rest.hasPrefix("“") || rest.hasPrefix("”") { return "; JSON takes straight quotes, not curly ones" }
    let isPython = rest.hasPrefix("True") || rest.hasPrefix("False") || rest.hasPrefix("None")
    return isPython ? "; JSON spells these true, false and null" : ""
  }

  private var isForeignLetter: Bool { rest[0] >= 0xC3 && rest[0] != 0xE2 && !rest.hasPrefix("\u{FEFF}") }
}

extension Diagnosis {
  /// Ends the message with a hint that names the remedy, which becomes the `fix`.
  @inline(never) mutating func suggest(_ remedy: Remedy) {
    self.remedy = remedy
    let purpose: StaticString =
      switch remedy {
      case .nonFinite: "to read it as null"
      case .badText: "to read it as U+FFFD"
      case _ where remedy.contains(.lines): "to read it as a stream of JSON Lines"
      case _ where remedy.contains(.values): "to read it as a stream of values"
      case _ where remedy.contains(.truncated): "to keep what is complete"
      case _ where remedy.contains(.repair): "to mend it"
      default: "to accept it"
      }
    cause = "\(cause) (set \(remedy.listed) \(purpose))"
  }

  /// Explains a fault that scanning `text` onto the tape met, or a limit that was passed on the way.
  mutating func explain(
    _ fault: Fault, in text: Bytes, scannedOnto tape: borrowing Tape, _ source: TextSource,
    by locator: Locator
  ) throws(Fault) {
    guard fault.kind != .inputBytes, fault.kind != .outputBytes else {
      ReadingFault(fault.kind, source).explain(in: &self)
      return locate(text.base, by: locator)
    }
    try explain(fault, in: text, isFirst: tape.nodes.isEmpty, refusal: nil, source, by: locator)
    try tape.appendPathOfFault(fault, to: &path)
  }

  /// Explains a fault in `text`, but for its path.
  @inline(never) mutating func explain(
    _ fault: Fault, in text: Bytes, isFirst: Bool, refusal: Refusal?, _ source: TextSource,
    by locator: Locator
  ) throws(Fault) {
    if fault.kind == .memory { throw fault }
    var reading = ReadingFault(fault.kind, source)
    reading.rest = text.from(fault.offset)
    reading.isFirst = isFirst
    reading.followsDigit = text[orZero: fault.offset - 1].isDigit
    reading.refusal = refusal
    if fault.isMendable {
      var trial = RemedyTrial(source)
      reading.provenRemedy = try trial.remedy(for: text)
    }
    reading.explain(in: &self)
    locate(reading.rest.base, by: locator)
  }
}
