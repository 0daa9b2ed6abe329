/// Numbers texts, and apart from them their alike forms, each in the order in which they first come.
package struct KeyNumbers: ~Copyable {
  private var texts = TextIndex()
  private var forms = TextIndex()
  private var arena = Arena()
  private var snake = Buffer<UInt8>()
  private var scratch = Buffer<UInt8>()

  package init() {}

  package mutating func number(of text: Bytes) throws(Fault) -> Int {
    try texts.insert(text, copyingTo: &arena).number
  }

  /// The numbers of its alike form, and of that form without any `_`, as Foundation's camel case has none.
  ///
  /// A style rewrites the separator between two digits, which tells alike keys apart. The forms are taken
  /// from the snake case, so that a name has the same ones in every style.
  package mutating func numbers(ofFormsOf text: Bytes) throws(Fault) -> (alike: Int, loose: Int) {
    snake.removeAll()
    scratch.removeAll()
    try KeyStyle.snake.convert(text, to: &snake)
    try appendAlikeForm(of: snake.bytes, to: &scratch)
    let alike = try forms.insert(scratch.bytes, copyingTo: &arena).number
    guard scratch.bytes.index(of: ascii("_")) != nil else { return (alike, alike) }
    snake.removeAll()
    for byte in scratch.bytes where byte != ascii("_") { try snake.append(byte) }
    return (alike, try forms.insert(snake.bytes, copyingTo: &arena).number)
  }
}

extension Bytes {
  /// Whether it is white space at most.
  package var isBlankText: Bool { trimmed.isEmpty }
}

extension Buffer<UInt8> {
  package mutating func append(whole number: Int64) throws(Fault) { try append(integer: number) }

  /// Appends a JSON number of seconds since 2001 as RFC 3339 in UTC, with every digit. False, with nothing
  /// appended, if that cannot be written.
  package mutating func append(timeSince2001 seconds: Bytes) throws(Fault) -> Bool {
    try DateRules(epochUnit: .apple).rewriteEpoch(seconds, to: &self)
  }
}

extension DateRules {
  /// The rules, as a JSON object, that would take a value which `instant` refused; empty if none.
  package func fix(for text: Bytes, isNumber: Bool, refusedAs outcome: DateOutcome) -> Bytes {
    DateRefusal(outcome: outcome, kind: .dateTime, rules: self, text: text, isNumber: isNumber)
      .message(found: "").fix
  }
}

/// What the repair pass makes of a text under some rules, and the way back.
package struct RepairedText: ~Copyable {
  private var mender: Mender

  /// Nil if the rules refuse the text. It is only read here, and need not outlive this.
  package init?(_ text: Bytes, under rules: Ref<Rules>) {
    var mender = Mender(rules: rules)
    guard (try? mender.mend(text, mapsOffsets: true, for: Report())) != nil else { return nil }
    self.mender = mender
  }

  package var json: Bytes { mender.rewrite.map.written }

  /// Where the token that starts or ends at this offset of the JSON does so in the text.
  package func origin(of offset: Int) -> Int {
    let map = mender.rewrite.map
    return map.origin(of: map.written.base + offset) - map.given.base
  }
}
