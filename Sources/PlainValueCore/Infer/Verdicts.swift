/// What the schema of a place says about its scalars.
struct Verdict: BitwiseCopyable {
  /// Empty if the schema states no type.
  var types: Types
  var format: DateKind?
  var patterns = DatePatterns.Choice()
  /// A bit for each of `standIns` that means null here.
  var nulls = 0
  var coerces = false
  /// Whether its values are written as their JSON text, so that nothing within them is described.
  var holdsJSON = false
  var numberFormat: NumberSpelling?
  var epochUnit = EpochUnit.auto
  /// Whether `epochUnit` is written down, as it is for all epochs unless the rules state one.
  var statesEpochUnit = false
  /// What a time must match, so that an epoch in a coarser unit, or one that means "none", is an error.
  var timePattern: Bytes?
  /// The spellings that are read as booleans.
  var booleans = BooleanWords()
  /// Whether its numbers would be a thousand times larger if their points parted groups.
  var mayBeGrouped = false
  var comment: Bytes?

  /// Strings that stand in for null. Those of `plainStandIns` do so even among free text.
  static var standIns: Vocabulary {
    "N/A n/a #N/A NA null NULL Null None none nil undefined NaN - -- ? 0000-00-00"
  }
  fileprivate static var plainStandIns: Int { 0b111 }
  /// The bits after those of `standIns`.
  static var emptyBit: Int { 1 << 16 }
  static var spaceBit: Int { 1 << 17 }
  static var allStandIns: Int { 2 * spaceBit - 1 }

  static func standInBit(of text: Bytes) -> Int {
    guard let first = text.first else { return emptyBit }
    if text == " " { return spaceBit }
    guard text.count <= 10, Bytes("Nn#u-?0").contains(first), let index = standIns.index(of: text) else {
      return 0
    }
    return 1 << index
  }
}

extension Cleaner {
  /// A string's decoded text or a number's text; nil for a stand-in and any other value.
  mutating func text(of node: Int, in sample: borrowing Sample) throws(Fault) -> Bytes? {
    if sample.tape.kind(node) == .number { return sample.tape.text(node) }
    guard sample.tape.kind(node) == .string else { return nil }
    let text = try decode(sample.tape.string(node))
    return Verdict.standInBit(of: text) == 0 ? text : nil
  }
}

/// Judges the scalars of each place. A conversion is chosen only if every value there bears it out.
struct Verdicts: ~Copyable {
  let rules: Ref<Rules>
  private let convertsDates: Bool
  var all = Buffer<Verdict>()
  var names = Names()
  var patterns = DatePatterns()
  var cleaner = Cleaner()
  var scratch = Buffer<UInt8>()
  /// Whether some member of the sample seems to write its numbers with a decimal comma.
  var hasDecimalCommas = false

  init(rules: Ref<Rules>, convertsDates: Bool) {
    self.rules = rules
    self.convertsDates = convertsDates
  }

  @inline(never) @_optimize(size) mutating func judge(
    _ places: Table<SamplePlace>, of sample: borrowing Sample
  ) throws(Fault) {
    for place in places {
      var verdict = try verdict(on: place, sample)
      // `dates`, `epochKeys` and `bigIntegers` leave alone a value whose schema states a type.
      if verdict.format == nil, !rules.schemaIsForInput, try isRewritten(place, sample) {
        verdict = Verdict(types: [], nulls: verdict.nulls, comment: verdict.comment)
        verdict.comment = verdict.comment ?? "no type, so that dates, epochKeys and bigIntegers apply"
      }
      try all.append(verdict)
    }
    for (index, place) in places.enumerated() {
      if hasDecimalCommas, all[index].mayBeGrouped {
        all[index] = Verdict(types: place.values.types, comment: Self.decimalCommaAdvice)
      }
      giveOneType(at: index, among: places, sample)
    }
    guard rules.infersLoosely else { return }
    for (index, place) in places.enumerated() { all[index].loosen(at: place) }
  }

  @inline(never) @_optimize(size) private mutating func verdict(
    on place: SamplePlace, _ sample: borrowing Sample
  )
    throws(Fault) -> Verdict
  {
    let types = place.values.types
    var verdict = Verdict(types: types.union(place.madeType), format: place.dateKind, coerces: place.coerces)
    if types == .null { return Verdict(types: [], comment: "only null in the sample") }
    var strings = StringTally()
    if types.contains(.string) {
      for node in sample.nodes(of: place.values) where sample.tape.kind(node) == .string {
        try strings.add(cleaner.decode(sample.tape.string(node)), scratch: &scratch)
      }
    }
    let others = types.subtracting([.string, .null])
    func settle(as type: Types, among allowed: Int = .max) {
      let nulls = strings.standIns & allowed
      verdict.nulls = nulls
      verdict.types = nulls != 0 || types.contains(.null) ? type.union(.null) : type
    }

    if place.dateKind != nil || place.pairs != nil {
      settle(as: place.pairs == nil ? .string : .object)
      return verdict
    }
    guard types.overlaps([.string, .number]) else { return verdict }
    if convertsDates, Types.number.isSuperset(of: others), strings.count > 0 || !others.isEmpty {
      try findDates(at: place, sample, &verdict)
      if verdict.format != nil { settle(as: .string) }
      if verdict.format != nil || verdict.comment != nil { return verdict }
    }
    if strings.count == 0, !others.isEmpty {
      if others.isOneType { settle(as: others) }
    } else if strings.count == 0 {
      guard strings.standIns & Verdict.plainStandIns != 0 else { return verdict }
      return Verdict(types: [], nulls: strings.standIns & Verdict.plainStandIns)
    } else if strings.booleans.count == strings.count, Types.boolean.isSuperset(of: others),
      strings.booleans.areCertain || !others.isEmpty || place.phrase.namesFlag
    {
      settle(as: .boolean)
      verdict.booleans = strings.booleans.words
    } else if Types.number.isSuperset(of: others),
      let numbers = try findNumbers(at: place, strings, sample, &verdict)
    {
      settle(as: others.union(numbers))
    } else if others.isEmpty, strings.withPoint.count == 0 || strings.withPoint.count == strings.count {
      settle(as: .string, among: Verdict.plainStandIns)
    }
    if strings.hasEntities {
      verdict.comment =
        #"HTML entities: unless this is markup, add "html" to "decode", or set "x-decode": ["html"]"#
    }
    return verdict
  }

  /// Whether the stated `dates`, `epochKeys` or `bigIntegers` has work to do here, or is likely to.
  @_optimize(size) private mutating func isRewritten(_ place: SamplePlace, _ sample: borrowing Sample)
    throws(Fault) -> Bool
  {
    let values = rules.values
    guard values.rewritesDates || values.quotesBigIntegers || place.isUnderEpochKey else { return false }
    let hasIntegers = place.values.types.contains(.integer)
    if hasIntegers, place.isUnderEpochKey || (values.quotesBigIntegers && place.phrase.namesIdentifier) {
      return true
    }
    for node in sample.nodes(of: place.values) {
      guard let text = try cleaner.text(of: node, in: sample) else { continue }
      scratch.removeAll()
      if place.isUnderEpochKey, try values.dates.rewriteEpoch(text, to: &scratch) { return true }
      if sample.tape.kind(node) == .number {
        if values.quotesBigIntegers, isBigInteger(text) { return true }
      } else if values.rewritesDates, values.dates.mightBeDate(text) {
        if try values.dates.rewrite(text, to: &scratch).isSuccess { return true }
      }
    }
    return false
  }
}
