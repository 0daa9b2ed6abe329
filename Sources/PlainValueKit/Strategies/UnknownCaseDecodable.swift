/// An enum with a case for the values that it does not know, so that a server may add some.
///
///     enum Status: String, Codable, UnknownCaseDecodable {
///       case inStock, soldOut, other
///       static var unknownCase: Self { .other }
///     }
///
/// ``PlainDecoder`` reports each use as `defaulted`. A value of the wrong type is still an error. An enum with
/// raw values works with any decoder, and one with associated values with `PlainDecoder` alone.
public protocol UnknownCaseDecodable: Decodable {
  /// What an unknown value becomes.
  static var unknownCase: Self { get }
}

extension UnknownCaseDecodable where Self: RawRepresentable, RawValue == String {
  /// Decodes the case with this raw value, or else ``unknownCase``.
  public init(from decoder: any Decoder) throws { self = try Self.decodeCase(from: decoder) }
}

extension UnknownCaseDecodable where Self: RawRepresentable, RawValue: FixedWidthInteger & Decodable {
  /// Decodes the case with this raw value, or else ``unknownCase``.
  public init(from decoder: any Decoder) throws { self = try Self.decodeCase(from: decoder) }
}

extension UnknownCaseDecodable where Self: RawRepresentable, RawValue: Decodable {
  fileprivate static func decodeCase(from decoder: any Decoder) throws -> Self {
    if let known = Self(rawValue: try decoder.singleValueContainer().decode(RawValue.self)) { return known }
    guard let decoder = decoder as? TapeDecoder else { return unknownCase }
    if decoder.context.plan.coerces, let alike = decoder.coercedAfterFailure(Self.self) { return alike }
    decoder.context.notes?.add(.defaulted, decoder.node, .unknownCase(of: Self.self))
    return unknownCase
  }
}
