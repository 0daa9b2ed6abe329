public import Foundation

/// What to do to JSON: the typed form of a rules file. A rule that is `nil` has its default.
///
///     Rules(keys: .camel, dates: .utc)
///     try Rules(contentsOf: url)
public struct Rules: Hashable, Sendable {
  /// The rules file, so that comments in `$comment` and the order of rules are kept.
  private(set) var file = PlainObject()

  /// Rules with these settings; see the properties of the same names.
  public init(
    syntax: Choice<Syntax>? = nil,
    truncated: Choice<Truncated>? = nil,
    badText: BadText? = nil,
    nonFinite: NonFinite? = nil,
    nulCharacter: Choice<NulCharacter>? = nil,
    duplicates: Conflict? = nil,
    root: String? = nil,
    wrappers: Choice<Wrappers>? = nil,
    keys: Choice<KeyStyle>? = nil,
    keepKeys: [String]? = nil,
    collisions: Conflict? = nil,
    dates: DateStyle? = nil,
    zone: String? = nil,
    dateFormats: [String]? = nil,
    monthNames: [[String]]? = nil,
    zoneData: [String: Data]? = nil,
    epochKeys: [String]? = nil,
    epochUnit: Choice<EpochUnit>? = nil,
    trim: Bool? = nil,
    nulls: [String]? = nil,
    bigIntegers: BigIntegers? = nil,
    wideNumbers: Choice<WideNumbers>? = nil,
    schema: PlainValue? = nil,
    documents: [String: PlainValue]? = nil,
    formats: [Choice<Format>]? = nil,
    schemaFor: Choice<SchemaFor>? = nil,
    defaults: Choice<Defaults>? = nil,
    errors: Choice<Errors>? = nil,
    coerce: Bool? = nil,
    lossy: Bool? = nil,
    unknown: Choice<Unknown>? = nil,
    output: OutputStyle? = nil,
    report: Listing? = nil,
    records: Choice<Records>? = nil,
    badRecords: BadRecords? = nil,
    inference: Choice<Inference>? = nil,
    limits: Limits? = nil
  ) {
    self.anySyntax = syntax
    self.truncated = truncated
    self.badText = badText
    self.nonFinite = nonFinite
    self.nulCharacter = nulCharacter
    self.duplicates = duplicates
    self.root = root
    self.wrappers = wrappers
    self.anyKeys = keys
    self.keepKeys = keepKeys
    self.collisions = collisions
    self.dates = dates
    self.zone = zone
    self.dateFormats = dateFormats
    self.monthNames = monthNames
    self.zoneData = zoneData
    self.epochKeys = epochKeys
    self.anyEpochUnit = epochUnit
    self.trim = trim
    self.nulls = nulls
    self.bigIntegers = bigIntegers
    self.wideNumbers = wideNumbers
    self.schema = schema
    self.documents = documents
    self.formats = formats
    self.schemaFor = schemaFor
    self.defaults = defaults
    self.errors = errors
    self.coerce = coerce
    self.lossy = lossy
    self.anyUnknown = unknown
    self.output = output
    self.report = report
    self.anyRecords = records
    self.badRecords = badRecords
    self.inference = inference
    self.limits = limits
  }

  /// Rules that the engine wrote, and that need no check.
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

  /// What is read as JSON; by default `strict`.
  public var anySyntax: Choice<Syntax>? {
    get { self[choice: "syntax"] }
    set { self[choice: "syntax"] = newValue }
  }

  /// What becomes of text that ends inside an array or object; by default `error`.
  public var truncated: Choice<Truncated>? {
    get { self[choice: "truncated"] }
    set { self[choice: "truncated"] = newValue }
  }

  /// What becomes of invalid UTF-8 and lone surrogates; by default `error`.
  public var badText: BadText? {
    get { self[choice: "badText"] }
    set { self[choice: "badText"] = newValue }
  }

  /// What becomes of a bare `NaN` or `Infinity`; by default `error`.
  public var nonFinite: NonFinite? {
    get { self[choice: "nonFinite"] }
    set { self[choice: "nonFinite"] = newValue }
  }

  /// What becomes of U+0000, which PostgreSQL refuses; by default `keep`.
  public var nulCharacter: Choice<NulCharacter>? {
    get { self[choice: "nulCharacter"] }
    set { self[choice: "nulCharacter"] = newValue }
  }

  /// What becomes of one key twice in an object; by default `last`.
  public var duplicates: Conflict? {
    get { self[choice: "duplicates"] }
    set { self[choice: "duplicates"] = newValue }
  }

  /// A JSON Pointer to the only part of the input to use.
  public var root: String? {
    get { file["root"]?.stringValue }
    set { file["root"] = newValue.map(PlainValue.string) }
  }

  /// What becomes of the objects in which a database wraps its values; by default `keep`.
  public var wrappers: Choice<Wrappers>? {
    get { self[choice: "wrappers"] }
    set { self[choice: "wrappers"] = newValue }
  }

  /// How keys are spelled in the output; by default `keep`.
  public var anyKeys: Choice<KeyStyle>? {
    get { self[choice: "keys"] }
    set { self[choice: "keys"] = newValue }
  }

  /// Pointer patterns, such as `/rates`, for objects whose own keys are data.
  public var keepKeys: [String]? {
    get { self[list: "keepKeys"] }
    set { self[list: "keepKeys"] = newValue }
  }

  /// What becomes of two different keys that become one; by default `error`.
  public var collisions: Conflict? {
    get { self[choice: "collisions"] }
    set { self[choice: "collisions"] = newValue }
  }

  /// How dates are written; by default `keep`.
  public var dates: DateStyle? {
    get { self[choice: "dates"] }
    set { self[choice: "dates"] = newValue }
  }

  /// The zone of times that state none: `UTC`, `+03:00` or an IANA name.
  public var zone: String? {
    get { file["zone"]?.stringValue }
    set { file["zone"] = newValue.map(PlainValue.string) }
  }

  /// Further spellings of dates, such as `%d.%m.%Y`.
  public var dateFormats: [String]? {
    get { self[list: "dateFormats"] }
    set { self[list: "dateFormats"] = newValue }
  }

  /// For each of the twelve months, the names that `%b` and `%B` take beside the English ones.
  public var monthNames: [[String]]? {
    get { file["monthNames"]?.arrayValue?.map { ($0.arrayValue ?? [$0]).compactMap(\.stringValue) } }
    set { file["monthNames"] = newValue.map { .array($0.map { .array($0.map(PlainValue.string)) }) } }
  }

  /// TZif files by the names of their zones, for a host that has no database of them.
  public var zoneData: [String: Data]? {
    get { self[table: "zoneData"]?.compactMapValues { $0.stringValue.flatMap { Data(base64Encoded: $0) } } }
    set { self[table: "zoneData"] = newValue?.mapValues { .string($0.base64EncodedString()) } }
  }

  /// Key patterns, such as `*_at`, for members whose numbers are times.
  public var epochKeys: [String]? {
    get { self[list: "epochKeys"] }
    set { self[list: "epochKeys"] = newValue }
  }

  /// The unit of those numbers; by default `auto`.
  public var anyEpochUnit: Choice<EpochUnit>? {
    get { self[choice: "epochUnit"] }
    set { self[choice: "epochUnit"] = newValue }
  }

  /// Whether white space around string values goes; by default not.
  public var trim: Bool? {
    get { file["trim"]?.boolValue }
    set { file["trim"] = newValue.map(PlainValue.bool) }
  }

  /// String values that mean null, such as `N/A`.
  public var nulls: [String]? {
    get { self[list: "nulls"] }
    set { self[list: "nulls"] = newValue }
  }

  /// What becomes of integers beyond 2^53 − 1; by default `keep`.
  public var bigIntegers: BigIntegers? {
    get { self[choice: "bigIntegers"] }
    set { self[choice: "bigIntegers"] = newValue }
  }

  /// Whether the report tells of numbers that 64 bits may not hold; by default `keep`, which does not.
  public var wideNumbers: Choice<WideNumbers>? {
    get { self[choice: "wideNumbers"] }
    set { self[choice: "wideNumbers"] = newValue }
  }

  /// A JSON Schema of the output.
  public var schema: PlainValue? {
    get { file["schema"] }
    set { file["schema"] = newValue }
  }

  /// What a `$ref` may lead to, by URI.
  public var documents: [String: PlainValue]? {
    get { self[table: "documents"] }
    set { self[table: "documents"] = newValue }
  }

  /// The formats that are enforced; by default those of dates, `uuid` and `uri`.
  public var formats: [Choice<Format>]? {
    get { self[list: "formats"]?.map(Choice.init(rawValue:)) }
    set { self[list: "formats"] = newValue?.map(\.rawValue) }
  }

  /// Whose spelling the schema describes; by default `output`.
  public var schemaFor: Choice<SchemaFor>? {
    get { self[choice: "schemaFor"] }
    set { self[choice: "schemaFor"] = newValue }
  }

  /// What becomes of a missing property that has a default; by default `fill`.
  public var defaults: Choice<Defaults>? {
    get { self[choice: "defaults"] }
    set { self[choice: "defaults"] = newValue }
  }

  /// How many faults a failure lists; by default `first`.
  public var errors: Choice<Errors>? {
    get { self[choice: "errors"] }
    set { self[choice: "errors"] = newValue }
  }

  /// Whether values are converted to the type that the schema wants, or with none, that is being
  /// decoded; by default not.
  public var coerce: Bool? {
    get { file["coerce"]?.boolValue }
    set { file["coerce"] = newValue.map(PlainValue.bool) }
  }

  /// Whether elements that fail the schema, or with none, their type, are dropped and reported; by
  /// default not.
  public var lossy: Bool? {
    get { file["lossy"]?.boolValue }
    set { file["lossy"] = newValue.map(PlainValue.bool) }
  }

  /// What becomes of members that the schema does not name; by default `keep`.
  public var anyUnknown: Choice<Unknown>? {
    get { self[choice: "unknown"] }
    set { self[choice: "unknown"] = newValue }
  }

  /// How the output is laid out; by default `compact`.
  public var output: OutputStyle? {
    get { self[choice: "output"] }
    set { self[choice: "output"] = newValue }
  }

  /// Which actions the report lists; by default `problems`.
  public var report: Listing? {
    get { self[choice: "report"] }
    set { self[choice: "report"] = newValue }
  }

  /// How a stream is cut into records; by default `lines`.
  public var anyRecords: Choice<Records>? {
    get { self[choice: "records"] }
    set { self[choice: "records"] = newValue }
  }

  /// What becomes of a stream's record that fails; by default `error`.
  public var badRecords: BadRecords? {
    get { self[choice: "badRecords"] }
    set { self[choice: "badRecords"] = newValue }
  }

  /// How closely inferred rules describe their sample; by default `exact`.
  public var inference: Choice<Inference>? {
    get { self[choice: "inference"] }
    set { self[choice: "inference"] = newValue }
  }

  /// The most that is read, written and listed.
  public var limits: Limits? {
    get { file["limits"].map(Limits.init(fields:)) }
    set { file["limits"] = newValue?.fields }
  }

  subscript<Value: RawRepresentable<String>>(choice name: String) -> Value? {
    get { file[name]?.stringValue.flatMap(Value.init(rawValue:)) }
    set { file[name] = newValue.map { .string($0.rawValue) } }
  }

  private subscript(list name: String) -> [String]? {
    get { file[name]?.arrayValue?.compactMap(\.stringValue) }
    set { file[name] = newValue.map { .array($0.map(PlainValue.string)) } }
  }

  private subscript(table name: String) -> [String: PlainValue]? {
    get { file[name]?.objectValue.map { Dictionary($0.map { ($0.key, $0.value) }) { _, last in last } } }
    set { file[name] = newValue.map { .object(PlainObject($0.sorted { $0.key < $1.key }.map { ($0, $1) })) } }
  }
}
