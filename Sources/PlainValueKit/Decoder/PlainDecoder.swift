public import Foundation

/// Decodes JSON with keys in any casing and dates in any spelling, with no `CodingKeys` and no formatter.
///
///     try PlainDecoder().decode(Meal.self, from: data)
///
/// A property takes the member of its own name, or else the one whose key is alike: `imdb_id` reaches
/// `imdbID`. Two such members with different values are an error. A dictionary's keys stay as they are.
///
/// The rules `coerce`, `lossy` and `unknown` go by the types that are decoded. They change nothing that decodes as
/// it stands, so an initializer that fails may be run again with their help.
public struct PlainDecoder: Sendable {
  /// What the types that are decoded see as their decoder's `userInfo`.
  public var userInfo: [CodingUserInfoKey: any Sendable] = [:]

  /// How many containers may be open in the types that are decoded. A recursive type uses the call stack
  /// for each, and the default suits the 512 KiB of a secondary thread; a type whose levels would need more
  /// than that is stopped sooner. A ``PlainValue`` opens none.
  public var depthLimit = 128

  /// Gets the report of each call that is given no `onReport` of its own, such as one that a library makes.
  /// With neither, a call in which the rules lose something says so on standard error.
  public var onReport: (@Sendable (Report) -> Void)?

  let plan: DecodingPlan

  /// A decoder of strict JSON.
  /// - Parameter zone: The zone of times that state none.
  public init(zone: TimeZone = .gmt) { plan = DecodingPlan(zone: zone) }

  /// A decoder that cleans its input by `rules` first.
  /// - Parameters:
  ///   - rules: Their `zone`, `dateFormats` and `epochUnit` also apply to each `Date`.
  ///   - zone: The zone of a `Date` that states none, unless the rules name one.
  /// - Throws: If the rules are wrong, or one of them can do nothing in a decoder, such as `output`.
  public init(rules: Rules, zone: TimeZone = .gmt) throws(PlainValueError) {
    plan = try DecodingPlan(rules: rules, zone: zone)
  }

  /// Decodes a value from JSON in UTF-8, UTF-16 or UTF-32.
  /// - Parameters:
  ///   - type: The type to decode.
  ///   - json: The document.
  ///   - onReport: Is told once of all that rules, wrappers and repeated keys discarded, invented or
  ///     converted, if anything.
  /// - Throws: A `DecodingError`. For input that is not JSON or fails the rules it is `dataCorrupted`,
  ///   with a ``PlainValueError`` as its `underlyingError`.
  public func decode<Value: Decodable>(
    _ type: Value.Type, from json: some ContiguousBytes, onReport: ((Report) -> Void)?
  ) throws -> Value {
    try read(json, onReport: onReport) { try $0.decode(type) }
  }

  /// Decodes a value, as ``decode(_:from:onReport:)`` does with the decoder's own ``onReport``.
  public func decode<Value: Decodable>(_ type: Value.Type, from json: Data) throws -> Value {
    try decode(type, from: json, onReport: nil)
  }

  /// Decodes a value, and returns with it all that was discarded, invented or converted to get it.
  public func decodeWithReport<Value: Decodable>(_ type: Value.Type, from json: some ContiguousBytes) throws
    -> (value: Value, report: Report)
  {
    var report = Report()
    let value = try decode(type, from: json) { report = $0 }
    return (value, report)
  }

  /// Decodes a value that needs a configuration.
  public func decode<Value: DecodableWithConfiguration>(
    _ type: Value.Type, from json: some ContiguousBytes, configuration: Value.DecodingConfiguration,
    onReport: ((Report) -> Void)? = nil
  ) throws -> Value {
    try read(json, onReport: onReport) { try $0.read(type, 0, at: .here, configuration: configuration) }
  }

  /// Decodes a value with the configuration that a type provides.
  public func decode<Value: DecodableWithConfiguration, Provider: DecodingConfigurationProviding>(
    _ type: Value.Type, from json: some ContiguousBytes, configuration: Provider.Type,
    onReport: ((Report) -> Void)? = nil
  ) throws -> Value where Value.DecodingConfiguration == Provider.DecodingConfiguration {
    try decode(type, from: json, configuration: Provider.decodingConfiguration, onReport: onReport)
  }

  private func read<Value>(
    _ json: some ContiguousBytes, onReport: ((Report) -> Void)?, by decode: (TapeDecoder) throws -> Value
  ) throws -> Value {
    let onReport = onReport ?? self.onReport
    let reading: (document: Document, report: Report, isCleaned: Bool)
    do { reading = try Document.reading(json, with: plan.normalizer, hasListener: onReport != nil) } catch {
      throw DecodingError.corrupted(at: [], by: error)
    }
    let input = reading.isCleaned ? GivenText(text: Data(holding: json)) : nil
    let notebook = plan.notebook(hasListener: onReport != nil)
    func report() -> Report {
      notebook?.added(
        to: reading.report, about: reading.document, madeFrom: input,
        discarded: reading.report.discardedOffsets, by: plan.normalizer) ?? reading.report
    }
    defer { if let onReport, case let report = report(), !report.counts.isEmpty { onReport(report) } }
    let context = DecodingContext(document: reading.document, input: input, decoder: self, notebook: notebook)
    defer { context.forgetOutcomes() }
    let value = try decode(TapeDecoder(root: context))
    if onReport == nil { report().warn(advice: "set the decoder's onReport to get them all") }
    return value
  }
}
