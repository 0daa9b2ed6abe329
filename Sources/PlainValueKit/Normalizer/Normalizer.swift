public import Foundation
internal import PlainValueCore

/// Cleans JSON by rules, with the engine behind the C API.
///
///     try Normalizer(Rules(keys: .camel, dates: .utc)).normalize(data).json
///
/// Make one and keep it: the rules are compiled once, and threads that share it run in parallel.
public struct Normalizer: Sendable {
  /// Clean JSON, and what was discarded or invented to get it.
  public struct Output: Hashable, Sendable {
    /// UTF-8 JSON; from a stream, JSON Lines.
    public let json: Data
    /// What the rules discarded or invented.
    public let report: Report

    /// The JSON as a string.
    public var text: String { String(decoding: json, as: UTF8.self) }

    /// From a stream, the JSON of each record.
    public var records: [Data] { json.split(separator: UInt8(ascii: "\n")) }

    /// A document's JSON as a value.
    /// - Throws: If more than 512 arrays and objects are open.
    public func value() throws(PlainValueError) -> PlainValue { try PlainValue(json: json) }
  }

  static let standard = allocating { try Normalizer() }
  static let relaxed = allocating { try Normalizer(Rules(syntax: .relaxed)) }

  /// The rules that are known to change no strict JSON document by themselves, but for `report: audit` and
  /// `truncated: partial`, which holds back a number that may yet grow. Any other needs the engine.
  private static let idleRules: Set = [
    "version", "$schema", "$comment", "syntax", "truncated", "collisions", "zone", "dateFormats",
    "monthNames", "zoneData", "epochUnit", "coerce", "lossy", "report",
  ]

  /// The rules that it cleans by.
  public let rules: Rules
  let engines: Engines
  /// Whether the rules leave every strict JSON document as it is, so that a reader may skip them.
  let changesNothing: Bool

  /// Compiles the rules. The default ones validate and minify.
  /// - Throws: An error with the status `rules` and the path of the mistake.
  public init(_ rules: Rules = Rules()) throws(PlainValueError) { try self.init(rules, defaultKeys: .keep) }

  init(_ rules: Rules, defaultKeys: PlainValueCore.KeyStyle) throws(PlainValueError) {
    self.rules = rules
    engines = try Engines(rules: Data(rules.file.description.utf8), defaultKeys: defaultKeys)
    changesNothing =
      rules.file.keys.allSatisfy(Self.idleRules.contains) && rules.report != .audit
      && rules.truncated != .partial
  }

  /// Cleans one document, given in UTF-8, UTF-16 or UTF-32.
  public func normalize(_ json: some ContiguousBytes) throws(PlainValueError) -> Output {
    try engines.withEngine { (engine) throws(PlainValueError) in
      try engine.check(json.withBytes { engine.handle.pointee.normalize($0) })
      return try engine.output()
    }
  }

  /// Cleans one document, given as text.
  public func normalize(_ json: String) throws(PlainValueError) -> Output { try normalize(Data(json.utf8)) }

  /// Writes rules for documents like the sample, starting from this normalizer's rules. If those state
  /// `records`, the sample is a whole stream of them.
  /// - Throws: What ``normalize(_:)`` would throw for the sample.
  public func inferRules(from sample: some ContiguousBytes) throws(PlainValueError) -> Rules {
    let file = try engines.withEngine { (engine) throws(PlainValueError) in
      try engine.check(sample.withBytes { engine.handle.pointee.infer($0) })
      return try engine.output().json
    }
    return try Rules(json: file)
  }
}
