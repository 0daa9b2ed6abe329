/// Numbers texts, and apart from them their alike forms, each in the order in which they first come.
package struct KeyNumbers: ~Copyable {
  private var texts = TextIndex()
  private var forms = TextIndex()
  private var arena = Arena()
  private var scratch = KeyForms()

  package init() {}

  package mutating func number(of text: Bytes) throws(Fault) -> Int {
    try texts.insert(text, copyingTo: &arena).number
  }

  package mutating func numbers(ofFormsOf text: Bytes) throws(Fault) -> (alike: Int, loose: Int) {
    let (alike, loose) = try scratch.forms(of: text)
    let number = try forms.insert(alike, copyingTo: &arena).number
    return (number, loose.count == alike.count ? number : try forms.insert(loose, copyingTo: &arena).number)
  }
}

/// Works out the forms by which a key finds a property. They last until the next call.
package struct KeyForms: ~Copyable {
  private var alike = Buffer<UInt8>()
  private var scratch = Buffer<UInt8>()

  package init() {}

  /// Its alike form, and that form without any `_`, as Foundation's camel case has none.
  ///
  /// A style rewrites the separator between two digits, which tells alike keys apart. The forms are taken
  /// from the snake case, so that a name has the same ones in every style.
  package mutating func forms(of text: Bytes) throws(Fault) -> (alike: Bytes, loose: Bytes) {
    alike.removeAll()
    scratch.removeAll()
    try KeyStyle.snake.convert(text, to: &scratch)
    try appendAlikeForm(of: scratch.bytes, to: &alike)
    scratch.removeAll()
    for byte in alike.bytes where byte != ascii("_") { try scratch.append(byte) }
    return (alike.bytes, scratch.bytes)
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

extension Action {
  package static func isProblem(named name: Bytes) -> Bool {
    var rawValue: UInt8 = 0
    while let action = Action(rawValue: rawValue) {
      if action.name == name { return action.isProblem }
      rawValue += 1
    }
    return false
  }
}

extension Tape {
  /// The time that an array or object such as `[2024,3,5]` spells.
  package func instant(structure node: Int, _ dates: DateRules) throws(Fault) -> DateRules.Instant {
    var text = Buffer<UInt8>()
    let outcome = try convert(structure: node, as: .dateTime, dates, to: &text)
    defer { withExtendedLifetime(text) {} }
    return outcome.isSuccess ? DateRules().instant(text.bytes, isNumber: false) : .refused(outcome)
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
