/// An array, set or dictionary that leaves out the elements that fail, and says which they were.
///
///     struct Shop: Codable {
///       @Lossy var prices: [String: Decimal]  // empty if it is missing or null
///       @Lossy var tags: Set<String>?  // nil if it is missing or null
///     }
///     shop.$prices.failures
///
/// Broken JSON, a passed limit and a value that is no such collection are still errors.
@propertyWrapper
public struct Lossy<Value: LossyCollection> {
  /// The elements that were kept.
  public var wrappedValue: Value
  /// The elements that decoding left out.
  public private(set) var failures: [LossyFailure] = []
  /// `.missing` or `.null` if decoding found no collection; else `nil`.
  public private(set) var absence: DefaultReason?

  /// The wrapper itself, for its ``failures`` and ``absence``.
  public var projectedValue: Self { self }

  /// A property with this value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  fileprivate init(because absence: DefaultReason) {
    wrappedValue = .whenAbsent
    self.absence = absence
  }

  /// An optional that stays `nil` has had nothing made up for it, so there is nothing to report.
  fileprivate static var fillsAbsence: Bool { !(Value.self is any ExpressibleByNilLiteral.Type) }
}

extension Lossy: Decodable {
  /// Decodes the elements that are valid, and notes the others in ``failures``.
  public init(from decoder: any Decoder) throws {
    if try decoder.singleValueContainer().decodeNil() {
      if Self.fillsAbsence { _ = Filling(from: decoder) }
      self.init(because: .null)
      return
    }
    var failures: [LossyFailure] = []
    self.init(wrappedValue: try Value(from: decoder, failures: &failures))
    self.failures = failures
  }
}

extension Lossy: Encodable where Value: Encodable {
  /// Encodes the collection, as if it had no wrapper.
  public func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(wrappedValue)
  }
}

extension Lossy: Sendable where Value: Sendable {}

extension Lossy: Equatable where Value: Equatable {
  /// Whether the two kept the same elements.
  public static func == (left: Self, right: Self) -> Bool { left.wrappedValue == right.wrappedValue }
}

extension Lossy: Hashable where Value: Hashable {
  /// Hashes the elements that were kept.
  public func hash(into hasher: inout Hasher) { hasher.combine(wrappedValue) }
}

extension KeyedDecodingContainer {
  /// Decodes a ``Lossy`` property, whose key may be missing. Synthesized initializers call this.
  public func decode<Value>(_ type: Lossy<Value>.Type, forKey key: Key) throws -> Lossy<Value> {
    if let present = try decodeIfPresent(type, forKey: key) { return present }
    if Lossy<Value>.fillsAbsence { try noteFilling(of: key) }
    return Lossy(because: contains(key) ? .null : .missing)
  }
}

extension KeyedEncodingContainer {
  /// Encodes an optional ``Lossy`` property, unless it is `nil`. Synthesized code calls this.
  public mutating func encode<Value: Encodable>(_ value: Lossy<Value?>, forKey key: Key) throws {
    try encodeIfPresent(value.wrappedValue, forKey: key)
  }
}
