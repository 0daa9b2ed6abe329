internal import Foundation
internal import PlainValueCore

/// Turns the engine's instants into dates. It never changes, and keeps alive the rules that it points into.
final class DateReader: @unchecked Sendable {
  private let normalizer: Normalizer
  private let rules: DateRules
  private let zone: TimeZone

  init(rulesOf normalizer: Normalizer, zone: TimeZone) {
    var rules = normalizer.engines.dates
    if rules.zone == nil, zone == .gmt { rules.zone = .utc }
    (self.normalizer, self.rules, self.zone) = (normalizer, rules, zone)
  }

  /// `text` is a string's content or a number's text.
  func date(_ text: Bytes, isNumber: Bool, at path: @autoclosure () -> [any CodingKey]) throws -> Date {
    var instant = rules.instant(text, isNumber: isNumber)
    if case .refused(.needsZone) = instant {
      var asUTC = rules
      asUTC.zone = .utc
      instant = asUTC.instant(text, isNumber: isNumber)
      if case .at(let clock, let fraction) = instant {
        instant = .at(seconds: clock - offset(atClock: clock), fraction: fraction)
      }
    }
    switch instant {
    case .at(let seconds, let fraction):
      return Date(
        timeIntervalSinceReferenceDate: Double(seconds) - Date.timeIntervalBetween1970AndReferenceDate
          + fraction)
    case .refused(let outcome):
      let advice =
        switch outcome {
        case .needsEpochUnit: ", whose unit is unknown (give PlainDecoder rules with an epochUnit)"
        case .needsDateFormats: ", which could be misread (give PlainDecoder rules with dateFormats)"
        default: ""
        }
      throw DecodingError.corrupted(
        at: path(), "expected a date, found \(String(copying: text).excerpt)\(advice)")
    }
  }

  /// As in the engine, a time that occurs twice, or never, takes the offset from before the change.
  private func offset(atClock clock: Int) -> Int {
    func offset(at seconds: Int) -> Int {
      zone.secondsFromGMT(for: Date(timeIntervalSince1970: Double(seconds)))
    }
    let (before, after) = (offset(at: clock - 86400), offset(at: clock + 86400))
    return offset(at: clock - before) != before && offset(at: clock - after) == after ? after : before
  }
}
