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
  /// Whether there is no schema, so that `coerce` and `lossy` go by the types.
  let followsTypes: Bool
  let coerces: Bool
  let isLossy: Bool
  /// Under `coerce`, cleans the JSON that a string holds.
  let embedded: Lazy<Normalizer>?

  init(zone: TimeZone) {
    normalizer = .standard
    dates = DateReader(rulesOf: normalizer, zone: zone)
    respelling = .none
    collisions = .error
    followsTypes = true
    coerces = false
    isLossy = false
    embedded = nil
  }

  init(rules: Rules, zone: TimeZone) throws(PlainValueError) {
    let given = try Normalizer(rules)
    let style = given.engines.keyStyle
    followsTypes = rules.schema == nil || rules.schema == true
    if style == .keep {
      normalizer = given
      respelling = .none
    } else if followsTypes, rules.keepKeys == nil {
      normalizer = try Normalizer(rules.without("keys"))
      respelling = .byDecoder(style, Self.compiling(Rules(keys: rules.anyKeys, collisions: rules.collisions)))
    } else {
      let keeping = rules.merging(Rules(keepKeys: ["/**"]))
      normalizer = given
      respelling = .byEngine(
        document: Self.compiling(keeping), element: Self.compiling(keeping.without("root")))
    }
    dates = DateReader(rulesOf: normalizer, zone: zone)
    collisions = rules.collisions ?? .error
    coerces = followsTypes && rules.coerce == true
    isLossy = followsTypes && rules.lossy == true
    embedded = coerces ? Self.compiling(rules.without("root", "keys", "syntax", "truncated")) : nil
  }

  /// `rules` are a part of some that have compiled.
  private static func compiling(_ rules: Rules) -> Lazy<Normalizer> {
    Lazy { allocating { try Normalizer(rules) } }
  }
}

extension Rules {
  fileprivate func without(_ names: String...) -> Rules {
    var rest = file
    for name in names { rest[name] = nil }
    return Rules(file: rest)
  }
}
