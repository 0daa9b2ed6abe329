/// What the dates at a place state, and the patterns that they need.
private struct DateTally {
  var (hasDate, hasLocalTime, hasZonedTime) = (false, false, false)
  /// For each order, the patterns that were used; -1 once a value has ruled the order out.
  var patterns = SIMD4<Int64>(0, 0, 0, -1)
  var zeros = 0
  /// The unit of the last epoch, and whether an earlier one had another.
  var unit: EpochUnit?
  var hasMixedUnits = false
  /// The first and the last year that an epoch falls in.
  var earliestYear = Int.max
  var latestYear = 0
  var epochs = 0
  /// The first year of the values that are no epochs.
  var earliestSpelledYear = Int.max
  /// How many of the epochs also spell a time in digits, and the pattern of the last that does.
  var compactTimes = 0
  var compactPattern: Bytes = ""
  /// The first value that needs a pattern.
  var example: Int?

  mutating func add(spelled moment: Moment) {
    earliestSpelledYear = min(earliestSpelledYear, moment.date.year)
    add(moment.precision)
  }

  private mutating func add(_ precision: Moment.Precision) {
    switch precision {
    case .date: hasDate = true
    case .localTime: hasLocalTime = true
    case .zonedTime: hasZonedTime = true
    }
  }

  /// Whether some epoch lies before 2000 or after 2037, where it may well be in another unit.
  var hasRemoteEpoch: Bool { earliestYear < 2000 || latestYear > 2037 }

  /// Counted from 2001, as Apple does, Unix times up to 2006 fall in the years up to 2037. .NET's ticks of
  /// today look like nanoseconds of 1990. Nobody counts milliseconds from another origin.
  var mayHaveOtherOrigin: Bool { earliestYear < 2000 && latestYear <= 2006 && unit != .ms }

  mutating func add(epoch text: Bytes, in own: EpochUnit, at moment: Moment) {
    if unit != nil, unit != own { hasMixedUnits = true }
    unit = own
    epochs += 1
    earliestYear = min(earliestYear, moment.date.year)
    latestYear = max(latestYear, moment.date.year)
    add(own == .excel && moment.isMidnight ? .date : moment.precision)
    if let pattern = Self.compactPattern(of: text, epochYear: moment.date.year) {
      compactTimes += 1
      compactPattern = pattern
    }
  }

  /// The pattern by which the digits of an epoch spell a time, such as `202403051020`.
  private static func compactPattern(of text: Bytes, epochYear: Int) -> Bytes? {
    var patterns: Vocabulary = ""
    if text.count == 12 { patterns = "%Y%m%d%H%M %y%m%d%H%M%S %d%m%Y%H%M %m%d%Y%H%M" }
    // One in two hundred recent epochs reads as ten such digits by chance, so these count only if the epoch
    // would lie in 2030 or later.
    if text.count == 10, epochYear >= 2030 { patterns = epochYear > 2037 ? "%y%m%d%H%M" : "%Y%m%d%H" }
    return patterns.first { (1900...2099).contains(DateFormat($0).read(text)?.date.year ?? 0) }
  }
}

extension Verdicts {
  /// Sets the verdict's format if all the values are dates of one kind, or its comment if they would
  /// be with a rule that only the user can give.
  @_optimize(size) @inline(never) mutating func findDates(
    at place: SamplePlace, _ sample: borrowing Sample, _ verdict: inout Verdict
  ) throws(Fault) {
    let hint = place.isUnderEpochKey ? .strong : place.phrase.timeHint
    let unit = place.phrase.statedEpochUnit
    var tally = DateTally()
    for node in sample.nodes(of: place.values) {
      guard let text = try cleaner.text(of: node, in: sample) else { continue }
      if !ExactDecimal.isValid(text) {
        guard try read(text, at: node, into: &tally) else { return }
      } else if hint <= .none {
        return
      } else if !rules.dates.formats.isEmpty, let moment = rules.dates.moment(spelledBy: text) {
        tally.add(spelled: moment)
      } else if let (own, moment) = epoch(text, hint: hint, unit: unit, isStated: place.isUnderEpochKey) {
        tally.add(epoch: text, in: own, at: moment)
      } else if text == "0" || text == "-1" {
        tally.zeros += 1
      } else {
        guard hint == .strong, text.count == 8, try read(text, at: node, into: &tally) else { return }
      }
    }
    if hint == .doubtful, tally.epochs > 0 {
      verdict.comment =
        #"epochs or durations? For epochs, set "type": "string", "format": "date-time" and "x-epoch-unit""#
      return
    }
    // If most values also spell a time in digits, the few that do not are more likely broken than all are
    // epochs.
    if tally.compactTimes * 2 > tally.epochs, !place.isUnderEpochKey {
      verdict.comment = try names.join(
        #"times in digits, it seems: set "type": "string", "format": "date-time-local" and "x-date-formats": [""#,
        tally.compactPattern, #""]"#)
      return
    }
    if tally.zeros > 0 {
      guard tally.unit != nil else { return }
      verdict.comment =
        #"epochs, but 0 or -1 may mean none: set "type": "string", "format": "date-time" and "x-epoch-unit" to convert all"#
      return
    }
    // Size alone can mislead about the unit: 9999-12-31 in seconds would be taken for 1978 in milliseconds.
    let choosesUnit = tally.epochs > 0 && rules.dates.epochUnit == .auto
    if choosesUnit, tally.hasMixedUnits, tally.hasRemoteEpoch {
      verdict.comment =
        #"epochs, but in which unit? Set "type": "string", "format": "date-time" and "x-epoch-unit""#
      return
    }
    if choosesUnit, tally.mayHaveOtherOrigin, !place.phrase.hasWord(where: { $0.hasPrefix("unix") }) {
      verdict.comment =
        #"as Unix time this is before 2000, so it may count from elsewhere: set "type": "string", "format": "date-time" and "x-epoch-unit", such as "s", "apple" or "ticks""#
      return
    }
    var choice = DatePatterns.Choice()
    if let example = tally.example {
      let orders = (0..<3).count { tally.patterns[$0] >= 0 }
      guard orders == 1, let index = (0..<3).first(where: { tally.patterns[$0] >= 0 }),
        let order = DatePatterns.Order(rawValue: index)
      else {
        verdict.comment = try patterns.question(about: cleaner.text(of: example, in: sample) ?? "")
        return
      }
      choice = DatePatterns.Choice(order: order, bits: tally.patterns[index])
    }
    let kind: DateKind = tally.hasLocalTime || tally.hasZonedTime ? .dateTime : .date
    if kind == .dateTime, tally.hasLocalTime || tally.hasDate, rules.dates.zone == nil {
      verdict.comment =
        tally.hasZonedTime
        ? #"some values state no zone: set "zone" and "format": "date-time""#
        : #"times with no zone: set "zone" and "format": "date-time", or else "format": "date-time-local""#
      verdict.patterns = choice
      return
    }
    let chosenUnit = choosesUnit && !tally.hasMixedUnits ? tally.unit : nil
    guard try allConvert(at: place, sample, to: kind, by: choice, in: chosenUnit) else { return }
    (verdict.format, verdict.patterns) = (kind, choice)
    (verdict.statesEpochUnit, verdict.epochUnit) = (choosesUnit, chosenUnit ?? .auto)
    // Once the unit is stated, seconds that come among milliseconds would pass as January 1970. The pattern
    // refuses them.
    if chosenUnit != nil, min(tally.earliestYear, tally.earliestSpelledYear - 1) >= 2000 {
      verdict.timePattern = rules.infersLoosely ? "^(?!19[67])|^1970-01-01T00:00:00Z" : "^(?!19)"
    }
  }

  /// False if the text is no date.
  private mutating func read(_ text: Bytes, at node: Int, into tally: inout DateTally) throws(Fault) -> Bool {
    if let moment = rules.dates.moment(spelledBy: text) {
      tally.add(spelled: moment)
      return true
    }
    guard Moment.needsPattern(text) else { return false }
    tally.example = tally.example ?? node
    var isDate = false
    for index in 0..<3 {
      if let order = DatePatterns.Order(rawValue: index),
        let (bit, moment) = try patterns.read(text, as: order)
      {
        // A ruled-out order has every bit set already.
        tally.patterns[index] |= 1 << bit
        tally.add(spelled: moment)
        isDate = true
      } else {
        tally.patterns[index] = -1
      }
    }
    // `03/05/24` is a date in some order; `1.2.24` is as likely a version.
    return isDate || text.contains(ascii("/"))
  }

  /// Nil if the number is not taken for an epoch.
  private func epoch(_ text: Bytes, hint: Bytes.TimeHint, unit: EpochUnit, isStated: Bool)
    -> (unit: EpochUnit, moment: Moment)?
  {
    guard let number = ExactDecimal(text) else { return nil }
    let (stated, usual) = (rules.dates.epochUnit, EpochUnit(bySizeOf: number))
    guard let own = stated == .auto ? usual : stated, let moment = Moment(epoch: number, in: own) else {
      return nil
    }
    if isStated { return (own, moment) }
    let hasUsualSize = own == usual && (unit == .auto || unit == own)
    guard !number.isNegative, !number.isZero, hasUsualSize || !own.isUnixTime else { return nil }
    return ((hint == .strong ? 1973 : 2000)...2099).contains(moment.date.year) ? (own, moment) : nil
  }

  private mutating func allConvert(
    at place: SamplePlace, _ sample: borrowing Sample, to kind: DateKind, by choice: DatePatterns.Choice,
    in unit: EpochUnit?
  ) throws(Fault) -> Bool {
    var formats = Buffer<DateFormat>()
    for bit in 0..<DatePatterns.perOrder where choice.bits >> bit & 1 == 1 {
      try formats.append(patterns.format(choice.order, bit))
    }
    var dates = rules.dates
    if !formats.isEmpty { dates.formats = formats.all }
    if let unit { dates.epochUnit = unit }
    defer { withExtendedLifetime(formats) {} }
    for node in sample.nodes(of: place.values) {
      guard let text = try cleaner.text(of: node, in: sample) else { continue }
      scratch.removeAll()
      let outcome = try dates.convert(
        text, isNumber: sample.tape.kind(node) == .number, as: kind, to: &scratch)
      guard outcome.isSuccess else { return false }
    }
    return true
  }
}
