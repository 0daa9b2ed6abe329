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
    switch instant(by: { $0.instant(text, isNumber: isNumber) }) {
    case .at(let seconds, let fraction):
      let whole = seconds - Self.reference
      // Far from 2001, a double is so coarse that the fraction's own rounding cannot show.
      let isFar = whole.magnitude >= 1 << 26
      if isFar, fraction == 0 { return Date(timeIntervalSinceReferenceDate: Double(whole)) }
      // An epoch is rounded in the steps that `JSONDecoder` takes, so that the two give equal dates.
      switch rules.epoch(text) {
      case (let count, .s)?: return Date(timeIntervalSince1970: count)
      case (let count, .ms)?: return Date(timeIntervalSince1970: count / 1000)
      case (let count, .apple)?: return Date(timeIntervalSinceReferenceDate: count)
      default: break
      }
      if isFar { return Date(timeIntervalSinceReferenceDate: Double(whole) + fraction) }
      let digits = String.written { try rules.appendFractionDigits(text, isNumber: isNumber, to: &$0) }
      return Date(timeIntervalSinceReferenceDate: Self.nearest(whole, plus: digits))
    case .refused(let outcome):
      if let date = dateInYearZero(text) { return date }
      let advice =
        switch outcome {
        case .needsEpochUnit: ", whose unit is unknown (give PlainDecoder rules with an epochUnit)"
        case .needsDateFormats: ", which could be misread (give PlainDecoder rules with dateFormats)"
        default: ""
        }
      let fix = Document(scanning: rules.fix(for: text, isNumber: isNumber, refusedAs: outcome))?
        .value(at: 0).objectValue.map(Rules.init(file:))
      let message = "expected a date, found \(String(copying: text).excerpt)\(advice)"
      throw DecodingError.corrupted(
        at: path(), by: PlainValueError(.value, reason: "format", fix: fix, message))
    }
  }

  /// The core's years start with 1, but `Date.distantPast` lies two days before that.
  private func dateInYearZero(_ text: Bytes) -> Date? {
    let text = String(copying: text)
    guard text.hasPrefix("0000-") else { return nil }
    let later = try? ("0400" + text.dropFirst(4)).withBytes { try date($0, isNumber: false, at: []) }
    return later?.addingTimeInterval(-Date.calendarCycle)
  }

  /// The date that `[2024,3,5]` or `{"seconds":…,"nanos":…}` stands for.
  func date(in document: Document, structure node: Int) -> Date? {
    let found = instant { document.instant(structure: node, $0) }
    guard case .at(let seconds, let fraction) = found else { return nil }
    return Date(timeIntervalSinceReferenceDate: Double(seconds - Self.reference) + fraction)
  }

  private static var reference: Int64 { Int64(Date.timeIntervalBetween1970AndReferenceDate) }

  /// The double nearest to `whole` plus the fraction with these digits, of which the last is not 0.
  private static func nearest(_ whole: Int64, plus digits: String) -> Double {
    guard !digits.isEmpty else { return Double(whole) }
    var text = "\(whole).\(digits)"
    if whole < 0 {
      // -3 + 0.25 is -2.75: the fraction is taken from one.
      var complement = digits.utf8.map { UInt8(ascii: "9") - $0 + UInt8(ascii: "0") }
      complement[complement.count - 1] += 1
      text = "-\(-whole - 1).\(String(decoding: complement, as: UTF8.self))"
    }
    return text.withBytes { ExactDecimal($0)?.nearestDouble } ?? Double(whole)
  }

  /// What `read` finds, with a time that states no zone taken to be in the decoder's.
  @inline(__always) private func instant(by read: (DateRules) -> DateRules.Instant) -> DateRules.Instant {
    let instant = read(rules)
    guard case .refused(.needsZone) = instant else { return instant }
    var asUTC = rules
    asUTC.zone = .utc
    let inUTC = read(asUTC)
    guard case .at(let clock, let fraction) = inUTC else { return inUTC }
    return .at(seconds: clock - offset(atClock: clock), fraction: fraction)
  }

  /// As in the engine, a time that occurs twice, or never, takes the offset from before the change.
  private func offset(atClock clock: Int64) -> Int64 {
    func offset(at seconds: Int64) -> Int64 {
      Int64(zone.secondsFromGMT(for: Date(timeIntervalSince1970: Double(seconds))))
    }
    let (before, after) = (offset(at: clock - 86400), offset(at: clock + 86400))
    return offset(at: clock - before) != before && offset(at: clock - after) == after ? after : before
  }
}
