/// How the keywords of a schema are read. Whatever a keyword's form makes plain works in every dialect, so
/// this holds only what the drafts disagree on.
struct Dialect: BitwiseCopyable {
  enum Version: UInt8, BitwiseCopyable {
    case draft3, draft4
    /// Swagger 2 and OpenAPI 3.0, which are draft 4 without its `id`.
    case earlyOpenAPI
    case draft6, draft7, draft2019, draft2020
  }

  var draft = Version.draft2020
  /// Of an OpenAPI description, and of the files that hold pieces of it.
  var isOpenAPI = false
  /// The keywords of the vocabularies that a metaschema leaves out.
  private var ignoresApplicators = false
  private var ignoresUnevaluated = false
  private var ignoresValidation = false

  init(_ draft: Version = .draft2020) { self.draft = draft }

  /// Nil unless `uri` names the metaschema of a draft.
  init?(metaschema uri: Bytes) {
    guard let path = Self.path(of: uri) else { return nil }
    switch path.upTo(path.index(of: ascii("#")) ?? path.count) {
    case "draft-03/schema": self.init(.draft3)
    case "draft-04/schema", "draft-04/hyper-schema": self.init(.draft4)
    case "draft-06/schema", "draft-06/hyper-schema": self.init(.draft6)
    case "draft-07/schema", "draft-07/hyper-schema": self.init(.draft7)
    case "draft/2019-09/schema": self.init(.draft2019)
    case "draft/2020-12/schema": self.init(.draft2020)
    default: return nil
    }
  }

  /// What follows the standard's own host in `uri`.
  private static func path(of uri: Bytes) -> Bytes? {
    let host: Bytes = uri.hasPrefix("https") ? "https://json-schema.org/" : "http://json-schema.org/"
    return uri.hasPrefix(host) ? uri.from(host.count) : nil
  }

  var ignoresKeywordsBesideReference: Bool { draft.rawValue <= Version.draft7.rawValue }
  var hasPlainID: Bool { draft.rawValue <= Version.draft4.rawValue }
  var containsEvaluatesItems: Bool { draft != .draft2019 }

  /// Starts a list of vocabularies: each is off until `enable` names it.
  mutating func disableVocabularies() {
    ignoresApplicators = true
    ignoresUnevaluated = true
    ignoresValidation = true
  }

  /// False if the vocabulary is none of the standard's.
  mutating func enable(vocabulary uri: Bytes) -> Bool {
    if uri.hasSuffix("/vocab/applicator") { ignoresApplicators = false }
    if uri.hasSuffix("/vocab/validation") { ignoresValidation = false }
    if uri.hasSuffix("/vocab/unevaluated") || uri.hasSuffix("2019-09/vocab/applicator") {
      ignoresUnevaluated = false
    }
    return Self.path(of: uri) != nil || uri.hasPrefix("https://spec.openapis.org/")
  }

  func ignores(_ keyword: Bytes) -> Bool {
    (ignoresUnevaluated && keyword.hasPrefix("unevaluated"))
      || (ignoresApplicators && Self.applicators.index(of: keyword) != nil)
      || (ignoresValidation && Self.validation.index(of: keyword) != nil)
  }

  private static var applicators: Vocabulary {
    """
    prefixItems items additionalItems contains additionalProperties properties patternProperties \
    dependentSchemas propertyNames if then else allOf anyOf oneOf not
    """
  }

  private static var validation: Vocabulary {
    """
    type const enum multipleOf maximum exclusiveMaximum minimum exclusiveMinimum maxLength minLength pattern \
    maxItems minItems uniqueItems maxContains minContains maxProperties minProperties required \
    dependentRequired
    """
  }
}
