/// Names the default of a ``Defaulted`` property. A type has to, since decoding never sees a property's
/// initial value.
public protocol DefaultProvider {
  /// The property's type.
  associatedtype Value
  /// What stands in for a missing, null or invalid value.
  static var defaultValue: Value { get }
}

/// The usual defaults.
public enum Default {
  /// `false`.
  public enum False: DefaultProvider {
    /// `false`.
    public static var defaultValue: Bool { false }
  }

  /// `true`.
  public enum True: DefaultProvider {
    /// `true`.
    public static var defaultValue: Bool { true }
  }

  /// Zero.
  public enum Zero<Value: AdditiveArithmetic>: DefaultProvider {
    /// Zero.
    public static var defaultValue: Value { .zero }
  }

  /// An empty string, array, set or dictionary. Another collection, such as a range, has no empty value, and
  /// is decoded as if it had no wrapper.
  public enum Empty<Value: Collection>: DefaultProvider, PartialProvider {
    /// The empty value.
    /// - Precondition: The type is range-replaceable, a set, or has dictionary literals. Swift has no one
    ///   protocol for those.
    public static var defaultValue: Value {
      guard let empty else { preconditionFailure("\(Value.self) has no empty value") }
      return empty
    }

    fileprivate static var hasDefault: Bool { empty != nil }

    private static var empty: Value? {
      switch Value.self {
      case let list as any RangeReplaceableCollection.Type: list.init() as? Value
      case let set as any SetAlgebra.Type: set.init() as? Value
      case let table as any ExpressibleByDictionaryLiteral.Type: table.emptyLiteral as? Value
      default: nil
      }
    }
  }

  /// `nil`.
  public enum Nil<Value: ExpressibleByNilLiteral>: DefaultProvider {
    /// `nil`.
    public static var defaultValue: Value { nil }
  }
}

/// A provider that has no default for some of the types that it takes.
private protocol PartialProvider {
  static var hasDefault: Bool { get }
}

extension ExpressibleByDictionaryLiteral {
  fileprivate static var emptyLiteral: Self { [:] }
}

/// Why a ``Defaulted`` property has its default.
public enum DefaultReason: Sendable {
  /// The object has no such key, or under `coerce` has a blank string that the type refuses.
  case missing
  /// The value is null.
  case null
  /// The value could not be decoded, for this reason.
  case invalid(any Error)
}

/// A property that takes a default if its value is missing, null or invalid, and says which it was.
///
///     struct Settings: Codable { @Defaulted<Default.Zero> var retries: Int }
///     settings.$retries  // nil, .missing, .null or .invalid(error)
///
/// Broken JSON and a passed limit are still errors.
@propertyWrapper
public struct Defaulted<Provider: DefaultProvider> {
  /// The value, or the default.
  public var wrappedValue: Provider.Value
  /// Why decoding gave the default; `nil` if it did not.
  public private(set) var projectedValue: DefaultReason?

  /// A property with this value.
  public init(wrappedValue: Provider.Value) { self.wrappedValue = wrappedValue }

  fileprivate static var hasDefault: Bool { (Provider.self as? any PartialProvider.Type)?.hasDefault ?? true }

  fileprivate init(because reason: DefaultReason) {
    wrappedValue = Provider.defaultValue
    projectedValue = reason
  }
}

extension Defaulted: Decodable where Provider.Value: Decodable {
  /// Decodes the value, or takes the default.
  public init(from decoder: any Decoder) throws {
    if try decoder.singleValueContainer().decodeNil(), Self.hasDefault {
      _ = Filling(from: decoder)
      self.init(because: .null)
      return
    }
    let attempt = try Attempt<Provider.Value>(from: decoder)
    switch attempt.result {
    case .success(let value): self.init(wrappedValue: value)
    case .failure(let error):
      guard Self.hasDefault else { throw error }
      if attempt.isMissing {
        _ = Filling(from: decoder)
        self.init(because: .missing)
      } else {
        try attempt.report(.defaulted, because: error)
        self.init(because: .invalid(error))
      }
    }
  }
}

extension Defaulted: Encodable where Provider.Value: Encodable {
  /// Encodes the value, as if it had no wrapper.
  public func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(wrappedValue)
  }
}

extension Defaulted: Sendable where Provider.Value: Sendable {}

extension Defaulted: Equatable where Provider.Value: Equatable {
  /// Whether the two have the same value, for whatever reason.
  public static func == (left: Self, right: Self) -> Bool { left.wrappedValue == right.wrappedValue }
}

extension Defaulted: Hashable where Provider.Value: Hashable {
  /// Hashes the value.
  public func hash(into hasher: inout Hasher) { hasher.combine(wrappedValue) }
}

extension KeyedDecodingContainer {
  /// Decodes a ``Defaulted`` property, whose key may be missing. Synthesized initializers call this.
  public func decode<Provider>(_ type: Defaulted<Provider>.Type, forKey key: Key) throws -> Defaulted<
    Provider
  >
  where Provider.Value: Decodable {
    if let present = try decodeIfPresent(type, forKey: key) { return present }
    guard type.hasDefault else {
      return Defaulted(wrappedValue: try decode(Provider.Value.self, forKey: key))
    }
    try noteFilling(of: key)
    return Defaulted(because: contains(key) ? .null : .missing)
  }
}
