import Foundation

@testable import PlainValueCore

extension String {
  /// Like `withBytes`, but a digit follows the text, so that reading past its end changes the answer.
  func withUnterminatedBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
    try (self + "1").withBytes { try body($0.upTo($0.count - 1)) }
  }

  /// What `body` appends to a buffer that already holds something, when given this text.
  func appended<Result>(by body: (Bytes, inout Buffer<UInt8>) throws -> Result) throws -> (Result, String) {
    var out = Buffer<UInt8>()
    try out.append(ascii("["))
    let result = try withUnterminatedBytes { try body($0, &out) }
    return (result, String(out.bytes.from(1)))
  }

  /// The same for a `body` that may refuse: nil if it did, and appended nothing.
  func appendedIfTaken(by body: (Bytes, inout Buffer<UInt8>) throws -> Bool) throws -> String? {
    let (isTaken, text) = try appended(by: body)
    return isTaken ? text : text.isEmpty ? nil : "refused, but wrote \(text)"
  }
}

/// `DateRules` with the memory that they borrow, for use with strings.
final class DateReader {
  struct UnknownZone: Error {}

  private var arena = Arena()
  private(set) var rules: DateRules

  init(zone: String? = nil, formats: [String] = [], unit: EpochUnit = .auto, utc: Bool = false) throws {
    rules = DateRules(epochUnit: unit, convertsToUTC: utc)
    if let zone {
      rules.zone = try zone.withBytes { try Zone.named($0, in: &arena) }
      if rules.zone == nil { throw UnknownZone() }
    }
    let compiled = try formats.map { pattern in DateFormat(try pattern.withBytes { try arena.copy($0) }) }
    rules.formats = try arena.table(repeating: DateFormat(""), count: formats.count)
    _ = rules.formats.update(from: compiled)
  }

  func rewrite(_ text: String) throws -> String? {
    try text.appendedIfTaken { try rules.mightBeDate($0) && rules.rewrite($0, to: &$1).isSuccess }
  }

  func epoch(_ text: String) throws -> String? {
    try text.appendedIfTaken { try rules.rewriteEpoch($0, to: &$1) }
  }

  /// The text that was written, or the name of the outcome.
  func convert(_ text: String, as kind: DateKind, isNumber: Bool = false) throws -> String {
    let (outcome, written) = try text.appended {
      try rules.convert($0, isNumber: isNumber, as: kind, to: &$1)
    }
    return outcome.isSuccess ? written : "\(outcome)\(written)"
  }
}

/// `2024-03-05T10:20:30` for seconds since 1970, by libc's calendar.
func clockText(_ seconds: Int) -> String {
  var time = time_t(seconds)
  var parts = tm()
  gmtime_r(&time, &parts)
  return String(
    format: "%04d-%02d-%02dT%02d:%02d:%02d", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday,
    parts.tm_hour, parts.tm_min, parts.tm_sec)
}
