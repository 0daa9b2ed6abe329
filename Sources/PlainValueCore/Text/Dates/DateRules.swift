/// The rules for reading one value as a date.
///
/// The methods that write append RFC 3339 text, without quotes, and only on success. Their `text` is
/// a string's decoded content or a number's text, and must not lie in `out`.
package struct DateRules: BitwiseCopyable {
  /// The zone of times that state none.
  package var zone: Zone?
  package var formats: Table<DateFormat>
  var monthNames: Table<MonthName> = .empty
  package var epochUnit: EpochUnit
  package var convertsToUTC: Bool
  /// Whether a number that spells a date, such as `20240305`, is refused as an epoch. One that has the usual
  /// size of an epoch in `epochUnit` never is.
  var refusesCompactDates = false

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
    Moment.mightBeSpelled(by: text) || (text.count == 10 && text[4] == ascii("-"))
      || (!formats.isEmpty && mightMatchFormat(text))
  }

  /// The `dates` rule. Its own output comes out unchanged.
  func rewrite(_ text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> DateOutcome {
    if !formats.isEmpty, let moment = readFormats(text, mayContradictRFC3339: false) {
      return try append(moment, to: &out)
    }
    if let moment = Moment(iso: text) {
      if text[orZero: 16] != ascii("-") { return try appendInline(moment, to: &out) }
    } else if let moment = Moment(timestamp: text) {
      if !moment.mightBeSpan { return try appendInline(moment, to: &out) }
    }
    return try rewriteRareTime(text, to: &out)
  }

  @inline(never) private func rewriteRareTime(_ text: Bytes, to out: inout Buffer<UInt8>) throws(Fault)
    -> DateOutcome
  {
    var moment = Moment()
    let outcome = Self.readBuiltIn(text, isOneTime: false, into: &moment)
    guard outcome.isSuccess else { return outcome }
    return moment.precision == .date ? .notADate : try append(moment, to: &out)
  }

  /// The `epochKeys` rule.
  func rewriteEpoch(_ text: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> Bool {
    guard ExactDecimal.isValid(text) else { return false }
    if !formats.isEmpty, let moment = readFormats(text, mayContradictRFC3339: false) {
      return try append(moment, to: &out).isSuccess
    }
    var moment = Moment()
    guard readEpoch(text, into: &moment) == .convertedEpoch else { return false }
    return try append(moment, to: &out).isSuccess
  }

  /// Whether a time that `rewriteEpoch` wrote has no zone, though UTC was asked for.
  @inline(__always) func lacksZone(_ written: Bytes) -> Bool {
    convertsToUTC && written.count > 10 && written.last != ascii("Z")
  }

  /// Whether text that `rewriteEpoch` refused is a number that may well be a time. Zero stands for none, and
  /// unless the unit is stated, a small number may be a count.
  @inline(never) func resemblesEpoch(_ text: Bytes) -> Bool {
    guard ExactDecimal.isValid(text) else { return false }
    guard let number = ExactDecimal(text) else { return true }
    return number.exponent > 8 || (epochUnit != .auto && !number.isZero)
  }

  /// A schema's `format`. What it writes passes `kind.accepts(exactly:)`.
  func convert(_ text: Bytes, isNumber: Bool, as kind: DateKind, to out: inout Buffer<UInt8>) throws(Fault)
    -> DateOutcome
  {
    var moment = Moment()
    let outcome = read(text, isNumber: isNumber, as: kind, into: &moment)
    if outcome.isSuccess { try moment.append(to: &out) }
    return outcome
  }

  /// What `convert` would return and write, for callers outside the hot path.
  @inline(never) func outcome(_ text: Bytes, isNumber: Bool, as kind: DateKind, into moment: inout Moment)
    -> DateOutcome
  {
    read(text, isNumber: isNumber, as: kind, into: &moment)
  }

  /// What a pattern or a built-in spelling makes of `text`, unless that may be a span of hours.
  @inline(never) func moment(spelledBy text: Bytes) -> Moment? {
    if let moment = readFormats(text, mayContradictRFC3339: true) { return moment }
    var moment = Moment()
    return Self.readBuiltIn(text, isOneTime: false, into: &moment).isSuccess ? moment : nil
  }

  /// Whether the value states a day and no time, so that `convert` would add a midnight to it.
  @inline(never) func isDayAlone(_ text: Bytes, isNumber: Bool) -> Bool {
    if let moment = moment(spelledBy: text) { return moment.precision == .date }
    return epochUnit == .excel && ExactDecimal.isValid(text) && ExactDecimal(text)?.isInteger == true
  }
}

// MARK: For the Swift kit

extension DateRules {
  package enum Instant: Equatable {
    /// Whole seconds since 1970, and from 0 to below 1 more. A leap second counts as the one after it.
    case at(seconds: Int64, fraction: Double)
    case refused(DateOutcome)

    init(_ moment: Moment, _ outcome: DateOutcome) {
      guard outcome.isSuccess else {
        self = .refused(outcome)
        return
      }
      self = .at(seconds: moment.secondsSince1970, fraction: moment.fraction.approximation)
    }
  }

  /// The time that `convert` would write as a `dateTime`.
  package func instant(_ text: Bytes, isNumber: Bool) -> Instant {
    var moment = Moment()
    let outcome = outcome(text, isNumber: isNumber, as: .dateTime, into: &moment)
    return Instant(moment, outcome)
  }

  /// Appends every digit of the fraction that `instant` gives a double for, without a point.
  package func appendFractionDigits(_ text: Bytes, isNumber: Bool, to out: inout Buffer<UInt8>) throws(Fault)
  {
    var moment = Moment()
    _ = outcome(text, isNumber: isNumber, as: .dateTime, into: &moment)
    try moment.fraction.append(to: &out)
  }

  /// If `instant` reads `text` as an epoch, the nearest double and its unit, which is never `auto`.
  /// Foundation rounds that double again, so only by way of it can a `Date` equal Foundation's.
  package func epoch(_ text: Bytes) -> (count: Double, unit: EpochUnit)? {
    guard ExactDecimal.isValid(text), readFormats(text, mayContradictRFC3339: true) == nil,
      let number = ExactDecimal(text), let unit = epochUnit.resolved(for: number)
    else { return nil }
    return (number.nearestDouble, unit)
  }
}

// MARK: Reading

extension DateRules {
  @inline(never) private func mightMatchFormat(_ text: Bytes) -> Bool {
    formats.contains { $0.mightMatch(text) }
  }

  /// `isOneTime` says that a schema wants a time here, and so no span of hours.
  @inline(never) private static func readBuiltIn(_ text: Bytes, isOneTime: Bool, into moment: inout Moment)
    -> DateOutcome
  {
    if let found = Moment(iso: text) ?? Moment(timestamp: text) {
      moment = found
    } else {
      var reader = CommonSpellingReader(text)
      guard reader.read() else { return .notADate }
      if reader.abbreviatesZone { return .abbreviatesZone }
      moment = reader.moment
    }
    return moment.mayBeSpan(in: text, isOneTime: isOneTime) ? .mayBeSpan : .converted
  }

  /// RFC 3339 text is left to the built-in reader, which does not take its `Z` for a mere letter.
  /// Only a pattern that is there to say otherwise may have it.
  @inline(never) private func readFormats(_ text: Bytes, mayContradictRFC3339: Bool) -> Moment? {
    for format in formats {
      guard format.mightMatch(text), let moment = format.read(text, monthNames: monthNames) else { continue }
      if (mayContradictRFC3339 && format.contradictsRFC3339) || DateKind(exactly: text) == nil {
        return moment
      }
    }
    return nil
  }

  private func readEpoch(_ text: Bytes, into moment: inout Moment) -> DateOutcome {
    guard let number = ExactDecimal(text) else { return .notADate }
    if refusesCompactDates, Moment.isCompactDate(text),
      EpochUnit.auto.resolved(for: number) != epochUnit.resolved(for: number)
    {
      return .spellsCompactDate
    }
    let time: Moment?
    if let places = epochUnit.places(in: number) {
      time = Moment(epoch: number, places: places)
    } else if epochUnit == .auto {
      return .needsEpochUnit
    } else {
      time = Moment(epoch: number, in: epochUnit)
    }
    guard let time else { return epochUnit == .excel ? .excelDayOutOfRange : .epochOutOfRange }
    moment = time
    return .convertedEpoch
  }

  /// On success `moment` is ready to be written.
  @inline(__always) private func read(
    _ text: Bytes, isNumber: Bool, as kind: DateKind, into moment: inout Moment
  ) -> DateOutcome {
    var found = formats.isEmpty ? nil : readFormats(text, mayContradictRFC3339: true)
    if found == nil, !isNumber {
      found = Moment(iso: text)
      if found?.isWestOfAllZones == true { found = nil }
    }
    guard let found else {
      // A copy goes out of line, so that `moment` itself can stay in registers.
      var other = Moment()
      defer { moment = other }
      return readOther(text, isNumber: isNumber, as: kind, into: &other)
    }
    moment = found
    return fitInline(&moment, to: kind, as: .converted)
  }

  /// An epoch, or any spelling but the commonest.
  @inline(never) private func readOther(
    _ text: Bytes, isNumber: Bool, as kind: DateKind, into moment: inout Moment
  ) -> DateOutcome {
    var outcome = DateOutcome.notADate
    if !isNumber, !ExactDecimal.isValid(text) {
      outcome = Self.readBuiltIn(text, isOneTime: true, into: &moment)
    } else if kind == .dateTime || epochUnit == .excel {
      outcome = readEpoch(text, into: &moment)
      guard epochUnit == .excel else { return outcome }
    }
    if outcome.isSuccess { return fit(&moment, to: kind, as: outcome) }
    return outcome == .notADate && Moment.needsPattern(text) ? .needsDateFormats : outcome
  }
}

// MARK: Fitting and writing

extension DateRules {
  /// Makes `moment` one of `kind`, ready to be written. If nothing stands against it, gives `success`.
  @inline(never) func fit(_ moment: inout Moment, to kind: DateKind, as success: DateOutcome) -> DateOutcome {
    fitInline(&moment, to: kind, as: success)
  }

  @_transparent private func fitInline(_ moment: inout Moment, to kind: DateKind, as success: DateOutcome)
    -> DateOutcome
  {
    switch kind {
    case .date:
      // 24:00 is the midnight of one day, written as that of another.
      if moment.endsDayBefore { return .hasTime }
      if !moment.isMidnight {
        guard let day = zone?.day(startingAt: moment) else { return .hasTime }
        moment.date = day
      }
      let losesZone = moment.precision == .zonedTime
      moment.precision = .date
      if losesZone { return .convertedToDay }
    case .dateTimeLocal:
      if moment.precision == .zonedTime { return .hasZone }
      if moment.hasFalseLeapSecond { return .notADate }
      moment.precision = .localTime
    case .dateTime:
      if moment.precision != .zonedTime, zone == nil { return .needsZone }
      if moment.precision == .date { moment.precision = .localTime }
      guard settle(&moment) else { return .notADate }
    }
    return success
  }

  /// Gives a time the offset that it is to be written with. False if it turns out not to be real.
  @_transparent private func settle(_ moment: inout Moment) -> Bool {
    if moment.precision == .localTime, let zone { moment.place(in: zone) }
    if moment.hasFalseLeapSecond { return false }
    // RFC 3339 cannot write the seconds of an offset such as Amsterdam's +00:19:32.
    guard moment.offset != 0, convertsToUTC || moment.offset % 60 != 0 else { return true }
    return moment.move(toOffset: 0)
  }

  /// Inlined, the common spellings stay in registers from reading to writing. The larger steps are
  /// `@_transparent`, because the optimizer passes over `@inline(__always)` on them.
  @_transparent private func appendInline(_ moment: Moment, to out: inout Buffer<UInt8>) throws(Fault)
    -> DateOutcome
  {
    var moment = moment
    guard settle(&moment) else { return moment.date.isReal ? .notADate : .outOfRange }
    try moment.append(to: &out)
    return convertsToUTC && moment.precision == .localTime ? .convertedWithoutZone : .converted
  }

  @inline(never) func append(_ moment: Moment, to out: inout Buffer<UInt8>) throws(Fault) -> DateOutcome {
    try appendInline(moment, to: &out)
  }
}
