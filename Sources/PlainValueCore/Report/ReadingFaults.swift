/// A fault of the scanner's, with what it takes to name its cause in the user's terms.
package struct ReadingFault {
  /// No more than this many bytes from the fault on are looked at.
  static var lookahead: Int { 16 }

  var kind: Fault.Kind
  /// The input from the fault on.
  var rest: Bytes
  /// Whether nothing but blanks came before.
  var isFirst: Bool
  var followsCarriageReturn = false
  var isLine = false
  var encoding: Encoding
  var grammar: Grammar
  var byteLimit: Int

  private var isInString: Bool {
    kind == .closingQuote || kind == .escape || kind == .utf8 || kind == .surrogate
  }

  private var isTruncated: Bool {
    guard rest.count < Self.lookahead else { return false }
    func isCutEscape(_ text: Bytes) -> Bool {
      text.count < 6 && Bytes("\\u").hasPrefix(text.upTo(2))
        && text.from(min(2, text.count)).allSatisfy { $0.hexValue != nil }
    }
    switch kind {
    case _ where rest.isEmpty: return true
    case .literal:
      return Bytes("true").hasPrefix(rest) || Bytes("false").hasPrefix(rest) || Bytes("null").hasPrefix(rest)
    case .escape: return isCutEscape(rest)
    case .surrogate: return rest[3] | 0x20 < ascii("c") && isCutEscape(rest.from(6))
    case .utf8: return (0xC2...0xF4).contains(rest[0]) && rest.sequence(at: 0).length == rest.count
    default: return false
    }
  }

  package func explain(in diagnosis: inout Diagnosis) {
    switch kind {
    case .memory, .explained: diagnosis.setOutOfMemory()
    case .depth, .inputBytes, .outputBytes, .work: explainLimit(in: &diagnosis)
    case _ where rest.isEmpty && isFirst && kind == .value:
      diagnosis.set(.syntax, "empty", "expected a value, but the input is empty")
    case _ where isTruncated:
      let cause: StaticString =
        isLine
        ? "the line ends (JSON Lines has one whole value on each line)"
        : "the input ends; it may have been cut off"
      diagnosis.set(
        .syntax, "truncated", "expected \(isInString ? "the rest of a string" : wanted), but \(cause)")
    case .surrogate:
      diagnosis.set(
        .encoding, "surrogate",
        "\(showing: rest.upTo(6)) is half of a surrogate pair (set \"badText\": \"replace\" to read it as U+FFFD)"
      )
    case _ where rest[0] >= 0x80 && !rest.sequence(at: 0).isValid: explainEncoding(in: &diagnosis)
    default:
      let (reason, advice) = cause
      diagnosis.set(.syntax, reason, "expected \(wanted), found \(found)\(advice)")
    }
  }

  @inline(never) private func explainLimit(in diagnosis: inout Diagnosis) {
    switch kind {
    case .depth:
      diagnosis.set(
        .limit, "depth",
        "more than \(grammar.depthLimit) arrays and objects are open (raise \"depth\" in \"limits\")")
    case .work:
      diagnosis.set(
        .limit, "work",
        "the schema takes too much work on this input; if it has unions, give their branches a \"const\" tag")
    default:
      let side: StaticString = kind == .inputBytes ? "input" : "output"
      diagnosis.set(
        .limit, "bytes",
        "the \(side) is over \(byteLimit) bytes (raise \"bytes\" in \"limits\", or read it as a stream of smaller records)"
      )
    }
  }

  @inline(never) private func explainEncoding(in diagnosis: inout Diagnosis) {
    let advice: StaticString = isInString ? ", or set \"badText\": \"replace\" to read it as U+FFFD" : ""
    switch encoding.width {
    case 1:
      diagnosis.set(
        .encoding, "utf-8", "the byte 0x\(hex: rest[0]) is not valid UTF-8 (save the input as UTF-8\(advice))"
      )
    case 2:
      diagnosis.set(
        .encoding, "utf-16", "the text is not valid UTF-16 here (save the input as UTF-8\(advice))")
    default:
      diagnosis.set(
        .encoding, "utf-32", "the text is not valid UTF-32 here (save the input as UTF-8\(advice))")
    }
  }

  private var wanted: StaticString {
    switch kind {
    case .key: "a key in double quotes"
    case .colon: "\":\""
    case .commaOrBracket: "\",\" or \"]\""
    case .commaOrBrace: "\",\" or \"}\""
    case .end: isLine ? "the end of the line" : "the end of the input"
    case .digit: rest[orZero: 0].isDigit ? "a number with no leading zero" : "a digit"
    case .closingQuote: "a closing quote"
    case .escape: "an escape like \\n, \\\\ or \\u00e9"
    case .commentEnd: "the end of a comment"
    case .trailingComma: "a closing bracket"
    default: "a value"
    }
  }

  /// The word or the character at the fault.
  private var found: Message {
    let isWord = rest[0].isLetter || rest.nonFiniteLength > 0
    var length = kind == .escape ? 2 : rest[0] < 0x80 ? 1 : rest.sequence(at: 0).length
    while isWord, length < Self.lookahead, rest[orZero: length].isLetter { length += 1 }
    return kind == .escape
      ? "\(showing: rest.upTo(rest[1] == ascii("u") ? 6 : 2))" : "\(quoting: rest.upTo(length))"
  }

  private var cause: (reason: Bytes, advice: StaticString) {
    let byte = rest[0]
    if kind == .closingQuote {
      return ("unexpected", "; in a string, line breaks and control characters must be escaped")
    }
    if kind == .escape || kind == .digit { return ("unexpected", "") }
    if kind == .trailingComma {
      return ("trailing-comma", ", a trailing comma (set \"syntax\": \"relaxed\" to accept it)")
    }
    if isFirst, rest.hasPrefix(Bytes("\u{1F}")), rest[orZero: 1] == 0x8B {
      return ("gzip", "; the input is compressed with gzip, so decompress it first")
    }
    if isFirst, byte == ascii("<") { return ("html", "; this looks like HTML or XML, perhaps an error page") }
    if rest.hasPrefix("```") { return ("code-fence", "; take away the Markdown code fence around the JSON") }
    if rest.hasPrefix("//") || rest.hasPrefix("/*") {
      return ("comment", ", a comment (set \"syntax\": \"relaxed\" to accept it)")
    }
    if byte == ascii("'") { return ("single-quote", "; JSON strings take double quotes, not single ones") }
    if kind == .key,
      byte.isLetter || byte.isDigit || byte == ascii("_") || byte == ascii("$") || isForeignLetter
    {
      return ("unquoted-key", "")
    }
    if kind == .value, rest.nonFiniteLength > 0 {
      return ("non-finite", ", which JSON lacks (set \"nonFinite\": \"null\" to read it as null)")
    }
    if kind == .end, startsValue {
      if followsCarriageReturn {
        return (
          "multiple-values", "; this looks like JSON Lines with bare CR line ends, so save it with LF or CRLF"
        )
      }
      if isLine { return ("multiple-values", "; JSON Lines has one value on each line") }
      return (
        "multiple-values", "; this looks like JSON Lines, so read it as a stream with \"records\": \"lines\""
      )
    }
    if rest.hasPrefix("\u{FEFF}") { return ("unexpected", ", a byte order mark that is not at the start") }
    if rest.hasPrefix("“") || rest.hasPrefix("”") {
      return ("unexpected", "; JSON takes straight quotes, not curly ones")
    }
    if rest.hasPrefix("True") || rest.hasPrefix("False") || rest.hasPrefix("None") {
      return ("unexpected", "; JSON spells these true, false and null")
    }
    return ("unexpected", "")
  }

  private var isForeignLetter: Bool { rest[0] >= 0xC3 && rest[0] != 0xE2 && !rest.hasPrefix("\u{FEFF}") }

  private var startsValue: Bool {
    rest[0].isDigit || Bytes("{[\"-").contains(rest[0]) || rest.hasPrefix("true") || rest.hasPrefix("false")
      || rest.hasPrefix("null")
  }
}

extension Diagnosis {
  /// Explains a fault that scanning `tape.source` met, or a limit that was passed there.
  package mutating func explain(
    _ fault: Fault, scanning tape: borrowing Tape, _ rules: Rules, encoding: Encoding, isLine: Bool = false,
    by locator: Locator
  ) throws(Fault) {
    if fault.kind == .memory { throw fault }
    let text = tape.source
    let reading = ReadingFault(
      kind: fault.kind, rest: text.from(fault.offset), isFirst: tape.nodes.isEmpty,
      followsCarriageReturn: text[orZero: fault.offset - 1] == 0x0D, isLine: isLine, encoding: encoding,
      grammar: rules.grammar, byteLimit: rules.limits.bytes)
    reading.explain(in: &self)
    locate(text.base + fault.offset, by: locator)
    try tape.appendPathOfFault(fault, to: &path)
  }
}
