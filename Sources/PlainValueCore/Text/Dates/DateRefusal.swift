/// A value that a date format refused, to be put into words.
///
/// Rules become the error's `fix` only once they have been tried on the value, and have taken it. A value
/// that has two ways out gets none.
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
    return "expected \(wanted), found \(found)\(advice)"
  }

  private var advice: Message {
    switch outcome {
    case .needsZone:
      let text: StaticString = #", which states no zone (set "zone" to say which it is in)"#
      return offer(text, fix: self.text.isEmpty || isTaken { $0.zone = .utc } ? #"{"zone":"UTC"}"# : nil)
    case .needsEpochUnit:
      return #", an epoch of unknown unit (set "epochUnit"\#(units), or "dateFormats" if it spells a date)"#
    case .needsDateFormats: return patternAdvice
    case .spellsCompactDate:
      return
        #", which may be an epoch or a date (set "dateFormats" for a date, or "x-compact-dates": "epoch")"#
    case .needsFractionUnit:
      return #", whose seventh field may be milliseconds or nanoseconds (set "epochUnit" to "ms" or "ns")"#
    case .mayBeSpan: return #", which may be a span of hours (a pattern in "dateFormats" can read it by %z)"#
    case .abbreviatesZone:
      return
        #", whose zone's name has several meanings (put that name in a pattern of "dateFormats", and set "zone")"#
    case .hasZone: return ", which states a zone"
    case .hasTime:
      let isZoned =
        rules.moment(spelledBy: text).map { $0.precision == .zonedTime && $0.second == 0 } ?? false
      return isZoned ? #", which has a time (if it is a local midnight, set "zone")"# : ", which has a time"
    case .epochOutOfRange: return ", which is outside the years 1 to 9999 in the epoch unit that is set"
    case .excelDayOutOfRange: return ", which is no spreadsheet day from 61 (1 March 1900) to the end of 9999"
    case .notADate, .outOfRange, .converted, .convertedEpoch, .convertedToDay, .convertedWithoutZone: break
    }
    if isSpreadsheetDay, isTaken({ $0.epochUnit = .excel }) {
      return offer(#" (if it is a spreadsheet's day, set "epochUnit")"#, fix: #"{"epochUnit":"excel"}"#)
    }
    for pattern in "%Y-%m %Y" as Vocabulary where isRead(by: pattern) {
      return #" (if its first day is meant, put \#(quoting: pattern) in "x-date-formats")"#
    }
    if text.contains(where: { $0.isLetter || $0 >= 0x80 }), rules.formats.contains(where: { $0.namesMonth }) {
      return
        #" (if it is a real date, it must fit "dateFormats", with its month in English or in "monthNames")"#
    }
    return #" (if it is a real date, set "dateFormats" to say how it is written)"#
  }

  /// A fix for a date assumes something that only the user knows, such as a zone, so the message spells it out.
  private func offer(_ text: StaticString, fix: StaticString?) -> Message {
    guard let fix else { return "\(text)" }
    return "\(Advice(text, fix: fix)); for example, \(fix)"
  }

  /// Whether it counts the days to one from 1927 to 2064.
  private var isSpreadsheetDay: Bool {
    guard rules.epochUnit == .auto, ExactDecimal.isValid(text), let days = ExactDecimal(text)?.clampedInt
    else { return false }
    return (10000..<60000).contains(days)
  }

  /// The year that the number falls in under each unit, without the units in which it is close to their origin.
  private var units: Message {
    var list: Message = ""
    for (index, name) in EpochUnit.names.enumerated() {
      guard let unit = EpochUnit(rawValue: UInt8(index)), unit != .excel || isSpreadsheetDay,
        let year = ExactDecimal(text).flatMap({ Moment(epoch: $0, in: unit) })?.date.year,
        year >= 1900, year != (unit == .apple ? 2001 : 1970)
      else { continue }
      list = "\(list)\(list.isEmpty ? ": " as StaticString : ", ")\(quoting: name) gives the year \(year)"
    }
    return list
  }

  /// Names the usual patterns that read the value. One alone is a fix, unless it would replace others.
  private var patternAdvice: Message {
    let text: StaticString = #", which could be misread (set "dateFormats" to say how it is written)"#
    func pattern(in fix: StaticString) -> Bytes {
      Bytes(fix).slice(Bytes(#"{"dateFormats":[""#).count, Bytes(fix).count - Bytes(#""]}"#).count)
    }
    var first: StaticString?
    var second: StaticString?
    func consider(_ fix: StaticString) {
      guard isRead(by: pattern(in: fix)) else { return }
      if first == nil { first = fix } else { second = fix }
    }
    consider(#"{"dateFormats":["%Y%m%d"]}"#)
    consider(#"{"dateFormats":["%m/%d/%Y"]}"#)
    consider(#"{"dateFormats":["%d/%m/%Y"]}"#)
    consider(#"{"dateFormats":["%d.%m.%Y"]}"#)
    consider(#"{"dateFormats":["%m-%d-%Y"]}"#)
    consider(#"{"dateFormats":["%d-%m-%Y"]}"#)
    guard let first, let second else { return offer(text, fix: rules.formats.isEmpty ? first : nil) }
    return "\(text); it fits both \(quoting: pattern(in: first)) and \(quoting: pattern(in: second))"
  }

  @inline(never) private func isRead(by pattern: Bytes) -> Bool {
    var format = DateFormat(pattern)
    return withUnsafeMutablePointer(to: &format) { format in
      isTaken { $0.formats = Table(start: format, count: 1) }
    }
  }

  private func isTaken(_ change: (inout DateRules) -> Void) -> Bool {
    var changed = rules
    change(&changed)
    var moment = Moment()
    return changed.outcome(text, isNumber: isNumber, as: kind, into: &moment).isSuccess
  }
}
