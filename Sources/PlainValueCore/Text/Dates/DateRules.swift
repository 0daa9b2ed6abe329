/// The rules for reading one value as a date.
///
/// The methods that write append RFC 3339 text, without quotes, and only on success. Their `text` is
/// a string's decoded content or a number's text, and must not lie in `out`.
package struct DateRules: BitwiseCopyable {
  /// The zone of times that state none.
  package var zone: Zone?
  package var formats: Table<DateFormat>
  package var epochUnit: EpochUnit
  package var convertsToUTC: Bool

  package init(
    zone: Zone? = nil, formats: Table<DateFormat> = Table(start: nil, count: 0), epochUnit: EpochUnit = .auto,
    convertsToUTC: Bool = false
  ) {
    self.zone = zone
    self.formats = formats
    self.epochUnit = epochUnit
    self.convertsToUTC = convertsToUTC
  }

  /// A quick filter: true for all that `rewrite` takes, and for little else.
  @inline(__always) func mightBeDate(_ text: Bytes) -> Bool {
    Moment.mightBeSpelled(by: text) || (!formats.isEmpty && mightMatchFormat(text))
  }

  /// The `dates` rule. Its own output comes out unchanged.
  func rewrite(_ text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> Bool {
    if !formats.isEmpty, let moment = readFormats(text, mayContradictRFC3339: false) {
      return try append(moment, to: &out)
    }
    if let moment = Moment(iso: text) { return try appendInline(moment, to: &out) }
    guard let moment = Moment(timestamp: text) else { return false }
    return try appendInline(moment, to: &out)
  }

  /// The `epochKeys` rule.
  func rewriteEpoch(_ text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> Bool {
    var moment = Moment()
    guard ExactDecimal.isValid(text), readEpoch(text, into: &moment) == .convertedEpoch else { return false }
    return try append(moment, to: &out)
  }

  /// A schema's `format`. What it writes passes `kind.accepts(exactly:)`.
  func convert(_ text: Bytes, isNumber: Bool, as kind: DateKind, to out: inout Buffer<UInt8>) throws(Fault)
    -> DateOutcome
  {
    var moment = Moment()
    let outcome = read(text, isNumber: isNumber, as: kind, into: &moment)
    if outcome == .converted || outcome == .convertedEpoch { try moment.append(to: &out) }
    return outcome
  }

  package enum Instant: Equatable {
    /// Whole seconds since 1970, and from 0 to below 1 more. A leap second counts as the one after it.
    case at(seconds: Int, fraction: Double)
    case refused(DateOutcome)
  }

  /// The time that `convert` would write as a `dateTime`.
  package func instant(_ text: Bytes, isNumber: Bool) -> Instant {
    var moment = Moment()
    let outcome = read(text, isNumber: isNumber, as: .dateTime, into: &moment)
    guard outcome == .converted || outcome == .convertedEpoch else { return .refused(outcome) }
    return .at(seconds: moment.clockSeconds - moment.offset, fraction: moment.fraction.approximation)
  }

  @inline(never) private func mightMatchFormat(_ text: Bytes) -> Bool {
    formats.contains { $0.mightMatch(text) }
  }

  /// RFC 3339 text is left to the built-in reader, which does not take its `Z` for a mere letter.
  /// Only a pattern that is there to say otherwise may have it.
  @inline(never) private func readFormats(_ text: Bytes, mayContradictRFC3339: Bool) -> Moment? {
    for format in formats {
      guard format.mightMatch(text), let moment = format.read(text) else { continue }
      if (mayContradictRFC3339 && format.contradictsRFC3339) || DateKind(exactly: text) == nil {
        return moment
      }
    }
    return nil
  }

  private func readEpoch(_ text: Bytes, into moment: inout Moment) -> DateOutcome {
    guard let number = ExactDecimal(text) else { return .notADate }
    guard let places = epochUnit.places(in: number) else { return .needsEpochUnit }
    guard let time = Moment(epoch: number, places: places) else { return .epochOutOfRange }
    moment = time
    return .convertedEpoch
  }

  /// On success `moment` is ready to be written.
  @inline(__always) private func read(
    _ text: Bytes, isNumber: Bool, as kind: DateKind, into moment: inout Moment
  )
    -> DateOutcome
  {
    var found = formats.isEmpty ? nil : readFormats(text, mayContradictRFC3339: true)
    if found == nil, !isNumber { found = Moment(iso: text) ?? Self.readRareSpelling(text) }
    guard let found else {
      if kind == .dateTime, isNumber || ExactDecimal.isValid(text) { return readEpoch(text, into: &moment) }
      return Moment.needsPattern(text) ? .needsDateFormats : .notADate
    }

    moment = found
    switch kind {
    case .date:
      guard moment.isMidnight else { return .hasTime }
      if moment.extent == .zonedTime { return .hasZone }
      moment.extent = .date
    case .dateTimeLocal:
      if moment.extent == .zonedTime { return .hasZone }
      if moment.hasFalseLeapSecond { return .notADate }
      moment.extent = .localTime
    case .dateTime:
      if moment.extent != .zonedTime, zone == nil { return .needsZone }
      if moment.extent == .date { moment.extent = .localTime }
      guard settle(&moment) else { return .notADate }
    }
    return .converted
  }

  @inline(never) private static func readRareSpelling(_ text: Bytes) -> Moment? {
    Moment(timestamp: text) ?? Moment(written: text)
  }

  /// Gives a time the offset that it is to be written with. False if it turns out not to be real.
  @_transparent private func settle(_ moment: inout Moment) -> Bool {
    if moment.extent == .localTime, let zone { moment.place(in: zone) }
    if moment.hasFalseLeapSecond { return false }
    // RFC 3339 cannot write the seconds of an offset such as Amsterdam's +00:19:32.
    guard moment.offset != 0, convertsToUTC || moment.offset % 60 != 0 else { return true }
    return moment.move(toOffset: 0)
  }

  /// Inlined, the common spellings stay in registers from reading to writing. The larger steps are
  /// `@_transparent`, because the optimizer passes over `@inline(__always)` on them.
  @_transparent private func appendInline(_ moment: Moment, to out: inout Buffer<UInt8>) throws(Fault)
    -> Bool
  {
    var moment = moment
    guard settle(&moment) else { return false }
    try moment.append(to: &out)
    return true
  }

  @inline(never) private func append(_ moment: Moment, to out: inout Buffer<UInt8>) throws(Fault) -> Bool {
    try appendInline(moment, to: &out)
  }
}
