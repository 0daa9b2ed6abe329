/// A value that a date format refused, to be put into words.
///
/// Rules become the error's `fix` only once they have been tried on the value, and have taken it.
struct DateRefusal {
  let outcome: DateOutcome
  let kind: DateKind
  let rules: DateRules
  /// A string's content or a number's text. It is empty for an array or an object.
  let text: Bytes
  let isNumber: Bool

  /// `found` describes the value.
  @inline(never) func message(found: Message) -> Message {
    let wanted: StaticString =
      kind == .date ? "a date" : kind == .dateTime ? "a date and time" : "a local date and time"
    let advice = advice
    return "expected \(wanted), found \(found)\(advice)\(example(of: advice))"
  }

  /// A fix for a date is one choice among several, which only the user can make, so the message shows it.
  private func example(of advice: Advice) -> Message {
    guard let fix = advice.fix else { return "" }
    return "; for example, \(fix)"
  }

  private var advice: Advice {
    switch outcome {
    case .needsZone:
      let works = text.isEmpty || isTaken { $0.zone = .utc }
      return Advice(
        #", which states no zone (set "zone" to say which it is in)"#, fix: works ? #"{"zone":"UTC"}"# : nil)
    case .needsEpochUnit:
      return Advice(
        #", an epoch of unknown unit (set "epochUnit", or "dateFormats" if it spells a date)"#,
        fix: Moment.isCompactDate(text) ? patternFix : excelFix ?? unitFix)
    case .needsDateFormats:
      return Advice(
        #", which could be misread (set "dateFormats" to say how it is written)"#, fix: patternFix)
    case .spellsCompactDate:
      return Advice(
        #", which may be an epoch or a date (set "dateFormats" for a date, or remove "x-plainvalue-compact-dates")"#,
        fix: patternFix)
    case .hasZone: return ", which states a zone"
    case .hasTime: return ", which has a time"
    case .epochOutOfRange: return ", which is outside the years 1 to 9999 in the epoch unit that is set"
    case .excelDayOutOfRange: return ", which is no spreadsheet day from 61 (1 March 1900) to the end of 9999"
    case .notADate, .converted, .convertedEpoch, .convertedSecondary: break
    }
    if let excelFix { return Advice(#" (if it is a spreadsheet's day, set "epochUnit")"#, fix: excelFix) }
    if text.contains(where: { $0.isLetter || $0 >= 0x80 }), rules.formats.contains(where: { $0.namesMonth }) {
      return
        #" (if it is a real date, it must fit "dateFormats", with its month in English or in "monthNames")"#
    }
    return #" (if it is a real date, set "dateFormats" to say how it is written)"#
  }

  /// Only for the spreadsheet days from 1927 to 2064.
  private var excelFix: StaticString? {
    guard rules.epochUnit == .auto, ExactDecimal.isValid(text), let days = ExactDecimal(text)?.clampedInt,
      (10000..<60000).contains(days)
    else { return nil }
    if isTaken({ $0.epochUnit = .excel }) { return #"{"epochUnit":"excel"}"# }
    // Where the format wants a zone, such a day has none.
    return kind == .dateTime ? #"{"epochUnit":"excel","zone":"UTC"}"# : nil
  }

  private var unitFix: StaticString? {
    if isTaken({ $0.epochUnit = .s }) { return #"{"epochUnit":"s"}"# }
    if isTaken({ $0.epochUnit = .ms }) { return #"{"epochUnit":"ms"}"# }
    if isTaken({ $0.epochUnit = .us }) { return #"{"epochUnit":"us"}"# }
    return isTaken { $0.epochUnit = .ns } ? #"{"epochUnit":"ns"}"# : nil
  }

  /// None if there are patterns already, which a fix would replace.
  private var patternFix: StaticString? {
    guard rules.formats.isEmpty else { return nil }
    return working(#"{"dateFormats":["%Y%m%d"]}"#) ?? working(#"{"dateFormats":["%m/%d/%Y"]}"#)
      ?? working(#"{"dateFormats":["%d/%m/%Y"]}"#) ?? working(#"{"dateFormats":["%d.%m.%Y"]}"#)
      ?? working(#"{"dateFormats":["%d-%m-%Y"]}"#) ?? working(#"{"dateFormats":["%m-%d-%Y"]}"#)
  }

  /// The fix, if the one pattern in it reads the value.
  @inline(never) private func working(_ fix: StaticString) -> StaticString? {
    let json = Bytes(fix)
    var format = DateFormat(json.slice(Bytes(#"{"dateFormats":[""#).count, json.count - Bytes(#""]}"#).count))
    return withUnsafeMutablePointer(to: &format) { format in
      isTaken { $0.formats = Table(start: format, count: 1) } ? fix : nil
    }
  }

  private func isTaken(_ change: (inout DateRules) -> Void) -> Bool {
    var changed = rules
    change(&changed)
    var moment = Moment()
    return changed.outcome(text, isNumber: isNumber, as: kind, into: &moment).isSuccess
  }
}
