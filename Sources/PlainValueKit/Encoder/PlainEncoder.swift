public import Foundation
internal import PlainValueCore

/// Encodes values as JSON that ``PlainDecoder`` reads back as equal values.
///
///     try PlainEncoder(keys: .snake).encode(meal)
///
/// Members come in the order of their declaration, dates are by default RFC 3339 in UTC, and numbers are
/// exact. A ``Sourced`` type's properties go to their first sources.
public struct PlainEncoder: Sendable {
  /// How the names of properties are spelled. The keys of a dictionary or a ``PlainValue`` stay as they are.
  public var keys: Rules.KeyStyle

  /// How each `Date` is written.
  public var dates: DateEncoding

  /// How the JSON is laid out.
  public var output: Rules.OutputStyle

  /// What the types that are encoded see as their encoder's `userInfo`.
  public var userInfo: [CodingUserInfoKey: any Sendable] = [:]

  /// How many containers may be open in the types that are encoded, as for ``PlainDecoder/depthLimit``.
  public var depthLimit = 128

  private static let canonical = allocating { try Normalizer(Rules(output: .canonical)) }

  /// An encoder with these settings; see the properties of the same names.
  public init(
    keys: Rules.KeyStyle = .keep, dates: DateEncoding = .iso8601, output: Rules.OutputStyle = .compact
  ) {
    self.keys = keys
    self.dates = dates
    self.output = output
  }

  /// The value as UTF-8 JSON.
  /// - Throws: `EncodingError.invalidValue`, with its path, for a number that is not finite or that `canonical`
  ///   would round, a date outside the years 0 to 9999, two members with one key, and a passed limit.
  public func encode(_ value: some Encodable) throws -> Data {
    try write { try $0.encode(value) }
  }

  /// Encodes a value that needs a configuration.
  public func encode<Value: EncodableWithConfiguration>(
    _ value: Value, configuration: Value.EncodingConfiguration
  ) throws -> Data {
    try write { encoder in
      try value.encode(to: encoder.encoding(type(of: value)), configuration: configuration)
    }
  }

  /// Encodes a value with the configuration that a type provides.
  public func encode<Value: EncodableWithConfiguration, Provider: EncodingConfigurationProviding>(
    _ value: Value, configuration: Provider.Type
  ) throws -> Data where Value.EncodingConfiguration == Provider.EncodingConfiguration {
    try encode(value, configuration: Provider.encodingConfiguration)
  }

  private func write(_ encode: (TreeEncoder) throws -> Void) throws -> Data {
    guard Rules.OutputStyle.allCases.contains(output) else {
      throw EncodingError.refusing(output, at: [], "there is no output style \(output.rawValue.excerpt)")
    }
    try dates.check()
    let tree = try EncodedTree(for: self)
    try encode(TreeEncoder(tree: tree, node: EncodedTree.top))
    let json = try tree.json(isPretty: output == .pretty)
    return output == .canonical ? try Self.canonicalForm(of: json) : json
  }

  private static func canonicalForm(of json: Data) throws(EncodingError) -> Data {
    func refusal(at pointer: String, _ message: String) -> EncodingError {
      .refusing(json, at: pointer.pointerKeys?.map { AnyCodingKey($0) } ?? [], message)
    }
    let output: Normalizer.Output
    do { output = try canonical.normalize(json) } catch { throw refusal(at: error.path ?? "", error.message) }
    if let rounded = output.report.entries.first { throw refusal(at: rounded.path, rounded.message) }
    return output.json
  }
}
