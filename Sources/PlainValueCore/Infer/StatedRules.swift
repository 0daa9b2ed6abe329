/// The rules that inference starts from, as text. The rules for each trial run are made from that text,
/// so they are compiled as any others are.
struct StatedRules: ~Copyable {
  /// The rules that act before a schema sees a value.
  private static var readingRules: Vocabulary {
    """
    syntax truncated badText nonFinite nulCharacter duplicates root wrappers nest keepKeys decode trim nulls \
    records badRecords
    """
  }

  let compiled: Ref<Rules>
  /// The value of `wrappers`, if the sample calls for one and the rules state none.
  var foundWrappers: Bytes?
  /// Whether the sample calls for `decode`, and the rules state none.
  var foundMojibake = false
  private var tape = Tape()
  private var scratch = Buffer<UInt8>()

  init(_ rules: Ref<Rules>) throws(Fault) {
    compiled = rules
    try tape.scan(rules.source, RulesSource.grammar)
  }

  mutating func has(_ rule: Bytes) throws(Fault) -> Bool { try value(of: rule) != nil }

  /// Whether a date's `format` will convert it, which `formats` can forbid.
  mutating func convertsDates() throws(Fault) -> Bool {
    guard let list = try value(of: "formats") else { return true }
    for format in "date date-time" as Vocabulary {
      var isListed = false
      for node in tape.children(list) where try text(of: node) == format { isListed = true }
      if !isListed { return false }
    }
    return true
  }

  /// Appends `{` and every rule that is handed on, each followed by a comma.
  mutating func appendOpening(to json: inout Buffer<UInt8>) throws(Fault) {
    try appendOpening(to: &json) { $0 != "schema" && $0 != "inference" }
  }

  /// Appends rules that only read a sample, and write it as compact JSON of any length.
  mutating func appendForReading(to json: inout Buffer<UInt8>) throws(Fault) {
    let rules = compiled
    // The sample was cleaned already, so a key can repeat only in a dropped record or a collision's loser.
    let dropsRecords = rules.records != nil && rules.dropsBadRecords
    let forgivesRepeats = rules.duplicates == .error && !dropsRecords
    try appendOpening(to: &json) {
      $0.isOne(of: Self.readingRules) && !($0 == "duplicates" && forgivesRepeats)
    }
    try json.append(#""limits":{"report":0"#)
    try json.append(member: "depth", rules.grammar.depthLimit)
    try json.append(member: "bytes", Rules.Limits.mostBytes)
    try json.append("}}")
  }

  @_optimize(size) private mutating func appendOpening(
    to json: inout Buffer<UInt8>, where isWanted: (Bytes) -> Bool
  )
    throws(Fault)
  {
    var writer = TapeWriter()
    try json.append(ascii("{"))
    for key in tape.children(0) where try isWanted(text(of: key)) {
      try json.append(tape.string(key))
      try json.append(ascii(":"))
      try writer.write(key + 1, of: tape, as: .compact, to: &json)
      try json.append(ascii(","))
    }
    if foundMojibake { try json.append(#""decode":["mojibake"],"#) }
    guard let foundWrappers else { return }
    try json.append(#""wrappers":"#)
    try json.append(quoting: foundWrappers)
    try json.append(ascii(","))
  }

  private mutating func value(of rule: Bytes) throws(Fault) -> Int? {
    try tape.member(rule, of: 0, scratch: &scratch)
  }

  private mutating func text(of node: Int) throws(Fault) -> Bytes {
    try tape.string(node).decoded(in: &scratch)
  }
}
