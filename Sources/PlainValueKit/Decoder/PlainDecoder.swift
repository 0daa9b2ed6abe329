public import Foundation

/// Decodes JSON with keys in any casing and dates in any spelling, with no `CodingKeys` and no formatter.
///
///     try PlainDecoder().decode(Meal.self, from: data)
///
/// A property takes the member of its own name, or else the one whose key is alike: `imdb_id` reaches
/// `imdbID`. Two such members with different values are an error. A dictionary's keys stay as they are.
public struct PlainDecoder: Sendable {
  /// What the types that are decoded see as their decoder's `userInfo`.
  public var userInfo: [CodingUserInfoKey: any Sendable] = [:]

  /// How many containers may be open in the types that are decoded. A recursive type uses the call stack
  /// for each, and the default suits the 512 KiB of a secondary thread. A ``PlainValue`` opens none.
  public var depthLimit = 128

  private let normalizer: Normalizer
  private let dates: DateReader

  /// A decoder of strict JSON.
  /// - Parameter zone: The zone of times that state none.
  public init(zone: TimeZone = .gmt) {
    normalizer = .standard
    dates = DateReader(rulesOf: normalizer, zone: zone)
  }

  /// A decoder that cleans its input by `rules` first.
  /// - Parameters:
  ///   - rules: Their `zone`, `dateFormats` and `epochUnit` also apply to each `Date`.
  ///   - zone: The zone of a `Date` that states none, unless the rules name one.
  public init(rules: Rules, zone: TimeZone = .gmt) throws(PlainValueError) {
    normalizer = try Normalizer(rules)
    dates = DateReader(rulesOf: normalizer, zone: zone)
  }

  /// Decodes a value from JSON in UTF-8, UTF-16 or UTF-32.
  /// - Parameters:
  ///   - type: The type to decode.
  ///   - json: The document.
  ///   - onReport: Is told what the rules or a repeated key discarded or invented, if anything.
  /// - Throws: A `DecodingError`. For input that is not JSON or fails the rules it is `dataCorrupted`,
  ///   with a ``PlainValueError`` as its `underlyingError`.
  public func decode<Value: Decodable>(
    _ type: Value.Type, from json: some ContiguousBytes, onReport: ((Report) -> Void)?
  ) throws -> Value {
    let document: Document
    do { document = try .reading(json, with: normalizer, onReport: onReport) } catch {
      throw DecodingError.corrupted(at: [], by: error)
    }
    let context = DecodingContext(
      document: document, dates: dates, userInfo: userInfo, depthLimit: depthLimit)
    return try TapeDecoder(root: context).decode(type)
  }

  /// Decodes a value, as ``decode(_:from:onReport:)`` does with no report.
  public func decode<Value: Decodable>(_ type: Value.Type, from json: Data) throws -> Value {
    try decode(type, from: json, onReport: nil)
  }
}

/// What all the decoders of one document share.
final class DecodingContext {
  let document: Document
  let keys: KeyMatcher
  let dates: DateReader
  let userInfo: [CodingUserInfoKey: any Sendable]
  let depthLimit: Int

  init(document: Document, dates: DateReader, userInfo: [CodingUserInfoKey: any Sendable], depthLimit: Int) {
    (self.document, self.dates, self.userInfo, self.depthLimit) = (document, dates, userInfo, depthLimit)
    keys = KeyMatcher(document)
  }
}
