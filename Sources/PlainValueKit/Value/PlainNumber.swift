public import Foundation
internal import PlainValueCore

/// A JSON number. It keeps its exact text and compares by value, so `1.10` equals `1.1` and is still
/// written `1.10`.
///
/// Convert it with `Int(exactly:)`, `Double(exactly:)` or `Decimal(exactly:)`.
public struct PlainNumber: Sendable {
  /// The number as it is written; `NaN`, `Infinity` or `-Infinity` if it is not finite.
  public let text: String

  /// `text` is a JSON number.
  init(copying text: Bytes) { self.text = String(copying: text) }

  /// The number that `text` spells; `nil` unless it is a JSON number and nothing else.
  public init?(_ text: String) {
    guard text.withBytes(ExactDecimal.isValid) else { return nil }
    self.text = text
  }

  /// A whole number.
  public init(_ value: some BinaryInteger) { text = String(value) }

  /// The fewest digits that read back as `value`. NaN and the infinities are refused when encoded.
  public init(_ value: some BinaryFloatingPoint & LosslessStringConvertible) {
    text = value.isFinite ? value.description : value.isNaN ? "NaN" : value < 0 ? "-Infinity" : "Infinity"
  }

  /// A decimal number. NaN is refused when encoded.
  public init(_ value: Decimal) { text = value.isNaN ? "NaN" : value.description }

  /// False for NaN and the infinities, which JSON cannot hold.
  public var isFinite: Bool { text.utf8.last.map { $0 <= UInt8(ascii: "9") } ?? false }

  /// The nearest `Double`; `nil` if the number is too large for one, or so small that it would be zero.
  public var nearestDouble: Double? { isFinite ? text.withBytes(Double.init(nearestTo:)) : Double(text) }

  /// Whether it is written with digits and a sign only.
  var isIntegerLiteral: Bool { text.utf8.allSatisfy { $0 <= UInt8(ascii: "9") && $0 != UInt8(ascii: ".") } }

  /// The same text exactly when values are equal. An exponent of over 17 digits is left as it is.
  var normalForm: String {
    guard isFinite else { return text }
    return text.withBytes {
      ExactDecimal($0).map { number in String.written { try number.appendNormalForm(to: &$0) } }
    }
      ?? text
  }
}

extension PlainNumber: Hashable {
  /// Whether the two have the same value. NaN equals itself here.
  public static func == (left: Self, right: Self) -> Bool {
    left.text == right.text || left.normalForm == right.normalForm
  }

  /// Hashes the value, however it is spelled.
  public func hash(into hasher: inout Hasher) { hasher.combine(normalForm) }
}

extension PlainNumber: LosslessStringConvertible, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
  /// The number's text.
  public var description: String { text }
  /// A whole number.
  public init(integerLiteral value: Int64) { self.init(value) }
  /// A number. Swift has already rounded the literal to a `Double`.
  public init(floatLiteral value: Double) { self.init(value) }
}

extension FixedWidthInteger {
  /// The number, if it is whole and fits: `12`, `12.0` and `1.2e1` all give 12.
  public init?(exactly number: PlainNumber) {
    guard number.isFinite, let value = number.text.withBytes({ Self(exactlyNumber: $0) }) else { return nil }
    self = value
  }

  /// `text` is a JSON number.
  @inline(__always) init?(exactlyNumber text: Bytes) {
    let isNegative = text.base[0] == UInt8(ascii: "-")
    var (index, magnitude) = (isNegative ? 1 : 0, 0 as Int64)
    while index < text.count, index < 18, text.base[index] &- UInt8(ascii: "0") < 10 {
      magnitude = magnitude &* 10 &+ Int64(text.base[index] & 15)
      index &+= 1
    }
    if index == text.count {
      self.init(exactly: isNegative ? -magnitude : magnitude)
    } else {
      self.init(plainDigits(of: text), radix: 10)
    }
  }
}

/// Empty for a number that is not whole.
private func plainDigits(of text: Bytes) -> String {
  String.written { _ = try ExactDecimal(text)?.appendInteger(to: &$0) }
}

extension Double {
  /// The number, if no digit is lost: `0.1` reads back as `0.1`, but `9007199254740993` does not.
  public init?(exactly number: PlainNumber) {
    guard let value = number.nearestDouble else { return nil }
    guard PlainNumber(value) == number || PlainNumber(String(format: "%.0f", value)) == number else {
      return nil
    }
    self = value
  }

  /// `text` is a JSON number.
  init?(nearestTo text: Bytes) {
    guard let number = ExactDecimal(text) else { return nil }
    self = number.isZero && text.base[0] == UInt8(ascii: "-") ? -0.0 : number.nearestDouble
    guard isFinite, isZero == number.isZero else { return nil }
  }
}

extension Decimal {
  /// The number, if no digit is lost. A `Decimal` holds 38 digits.
  public init?(exactly number: PlainNumber) {
    guard number.isFinite, number.nearestDouble != nil else { return nil }
    let text = number.normalForm
    guard let value = Decimal(string: text), PlainNumber(value).normalForm == text else { return nil }
    self = value
  }
}
