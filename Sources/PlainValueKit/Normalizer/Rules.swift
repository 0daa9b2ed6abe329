public import Foundation

/// What to do to JSON: the typed form of a rules file. A rule that is `nil` has its default.
///
///     Rules(keys: .camel, dates: .utc)
///     try Rules(contentsOf: url)
public struct Rules: Hashable, Sendable {
  /// The rules file, so that comments in `$comment` and the order of rules are kept.
  private(set) var file = PlainObject()

  /// Rules that need no check.
  init(file: PlainObject) { self.file = file }

  /// Reads and checks the contents of a rules file, which may have comments and trailing commas.
  public init(json: some ContiguousBytes) throws(PlainValueError) {
    _ = try Engines(rules: json)
    file = try Normalizer.relaxed.normalize(json).value().objectValue ?? [:]
  }

  /// Reads and checks the text of a rules file.
  public init(json: String) throws(PlainValueError) { try self.init(json: Data(json.utf8)) }

  /// Reads and checks a rules file.
  public init(contentsOf url: URL) throws { try self.init(json: try Data(contentsOf: url)) }

  /// These rules, with each that `other` sets in its place. It is how to follow ``PlainValueError/fix``.
  public func merging(_ other: Rules) -> Rules {
    var merged = file
    for (name, value) in other.file {
      if name == "limits", let limits = file[name]?.objectValue, let changes = value.objectValue {
        merged[name] = .object(PlainObject((Array(limits) + changes).map { ($0.key, $0.value) }))
      } else {
        merged[name] = value
      }
    }
    return Rules(file: merged)
  }

  /// The rules as a pretty-printed file, which every other binding reads too.
  public func json() throws(EncodingError) -> Data { try PlainValue.object(file).json(prettyPrinted: true) }

  subscript<Value: RuleValue>(name: String) -> Value? {
    get { file[name].flatMap(Value.init(stated:)) }
    set { file[name] = newValue?.stated }
  }
}
