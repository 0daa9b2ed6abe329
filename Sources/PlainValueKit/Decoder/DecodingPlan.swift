internal import Foundation
internal import PlainValueCore

/// A decoder's rules, divided between the engine, which cleans the text first, and the types.
final class DecodingPlan: Sendable {
  /// Who applies the `keys` rule. It must spare a dictionary's keys, and only the types tell which those are.
  enum Respelling: Sendable {
    case none
    /// Keys reach the types as written, and are converted where properties are looked for. The normalizer
    /// converts those of a ``PlainValue``.
    case byDecoder(PlainValueCore.KeyStyle, Lazy<Normalizer>)
    /// A schema or `keepKeys` needs the engine to convert them. A dictionary gets its keys from a second
    /// run that converts none: of a document, or of a stream's record, which `root` has been applied to.
    case byEngine(document: Lazy<Normalizer>, element: Lazy<Normalizer>)
  }

  let normalizer: Normalizer
  let dates: DateReader
  let respelling: Respelling
  let collisions: Rules.Conflict
  /// Whether the rules say `keys: keep`, so that a property takes no alike key.
  let matchesExactly: Bool
  let tolerance: Tolerance
  let reportsUnknown: Bool
  /// Under `coerce`, cleans the JSON that a string holds.
  let embedded: Lazy<Normalizer>?
  private let mayDrop: Bool

  var coerces: Bool { tolerance.contains(.coerce) }

  init(zone: TimeZone) {
    normalizer = .standard
    dates = DateReader(rulesOf: normalizer, zone: zone)
    (respelling, collisions, tolerance, embedded) = (.none, .error, [], nil)
    (matchesExactly, reportsUnknown, mayDrop) = (false, false, false)
  }

  init(rules given: Rules, zone: TimeZone) throws(PlainValueError) {
    let compiled = try Normalizer(given)
    let style = compiled.engines.keyStyle
    let hasSchema = given.schema != nil && given.schema != true
    try Self.refuseIdleRules(in: given, hasSchema: hasSchema)
    matchesExactly = given.file["keys"] == "keep"
    reportsUnknown = given.file["unknown"] == "report"
    // The engine gets no rule that only the types use, or an audit would call it unused.
    var rules = hasSchema ? given : given.without("coerce", "lossy")
    if !hasSchema, given.file["dates"] == nil, given.epochKeys == nil {
      rules = rules.without("zone", "zoneData", "dateFormats", "monthNames", "epochUnit")
    }
    if reportsUnknown { rules = rules.without("unknown") }
    if style == .keep {
      let findsAlike = hasSchema && !matchesExactly && given.file["schemaFor"] != "input"
      normalizer =
        rules == given && !findsAlike
        ? compiled : try Normalizer(rules, defaultKeys: findsAlike ? .asWritten : .keep)
      respelling = .none
    } else if !hasSchema, rules.keepKeys == nil {
      normalizer = try Normalizer(rules.without("keys"))
      respelling = .byDecoder(style, Self.compiling(rules.only("keys", "collisions")))
    } else {
      let keeping = rules.merging(Rules(keepKeys: ["/**"]))
      normalizer = rules == given ? compiled : try Normalizer(rules)
      respelling = .byEngine(
        document: Self.compiling(keeping), element: Self.compiling(keeping.without("root")))
    }
    dates = DateReader(rulesOf: compiled, zone: zone)
    collisions = rules.collisions ?? .error
    tolerance = [given.coerce == true ? .coerce : [], given.lossy == true ? .lossy : []]
    mayDrop = given.lossy == true || given.badRecords == .drop
    // As under a schema, JSON in a string is not decoded again, unwrapped or nested.
    let inner = rules.without("decode", "wrappers", "nest")
      .without("root", "keys", "keepKeys", "truncated", "schema", "coerce", "lossy", "unknown")
    embedded = given.coerce == true ? Self.compiling(inner) : nil
  }

  /// Nil if no one will hear of what happens, and nothing can happen that calls for a warning.
  func notebook(hasListener: Bool) -> Notebook? {
    hasListener || mayDrop ? Notebook(hasListener: hasListener) : nil
  }

  private static func refuseIdleRules(in rules: Rules, hasSchema: Bool) throws(PlainValueError) {
    for (name, value) in rules.file {
      let cause: String
      switch name {
      case "output": cause = "a decoder writes no JSON"
      case "inference" where !hasSchema: cause = "a decoder infers no rules"
      case "documents", "formats", "schemaFor", "defaults", "errors":
        if hasSchema { continue }
        cause = "it acts on a schema, and there is none"
      case "unknown" where value == "drop" && !hasSchema: cause = "a type keeps only what it reads"
      default: continue
      }
      throw PlainValueError(
        .rules, reason: "unused", path: [AnyCodingKey(name)],
        "this rule can do nothing, since \(cause) (remove it)")
    }
  }

  /// `rules` are a part of some that have compiled.
  private static func compiling(_ rules: Rules) -> Lazy<Normalizer> {
    Lazy { allocating { try Normalizer(rules) } }
  }
}

extension Rules {
  fileprivate func only(_ names: String...) -> Rules {
    Rules(file: PlainObject(file.filter { names.contains($0.key) }.map { ($0.key, $0.value) }))
  }

  fileprivate func without(_ names: String...) -> Rules {
    var rest = file
    for name in names { rest[name] = nil }
    return Rules(file: rest)
  }
}
