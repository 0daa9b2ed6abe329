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
    syntax: Syntax? = nil,
    badText: BadText? = nil,
    nonFinite: NonFinite? = nil,
    duplicates: Conflict? = nil,
    root: String? = nil,
    keys: KeyStyle? = nil,
    keepKeys: [String]? = nil,
    collisions: Conflict? = nil,
    dates: DateStyle? = nil,
    zone: String? = nil,
    dateFormats: [String]? = nil,
    epochKeys: [String]? = nil,
    epochUnit: EpochUnit? = nil,
    trim: Bool? = nil,
    nulls: [String]? = nil,
    bigIntegers: BigIntegers? = nil,
    schema: PlainValue? = nil,
    coerce: Bool? = nil,
    lossy: Bool? = nil,
    unknown: Unknown? = nil,
    output: OutputStyle? = nil,
    report: Listing? = nil,
    records: Records? = nil,
    badRecords: BadRecords? = nil,
    limits: Limits? = nil
  ) {
    self.syntax = syntax
    self.badText = badText
    self.nonFinite = nonFinite
    self.duplicates = duplicates
    self.root = root
    self.keys = keys
    self.keepKeys = keepKeys
    self.collisions = collisions
    self.dates = dates
    self.zone = zone
    self.dateFormats = dateFormats
    self.epochKeys = epochKeys
    self.epochUnit = epochUnit
    self.trim = trim
    self.nulls = nulls
    self.bigIntegers = bigIntegers
    self.schema = schema
    self.coerce = coerce
    self.lossy = lossy
    self.unknown = unknown
    self.output = output
    self.report = report
    self.records = records
    self.badRecords = badRecords
    self.limits = limits
  }

  /// Reads and checks the contents of a rules file, which may have comments and trailing commas.
  public init(json: some ContiguousBytes) throws(PlainValueError) {
    _ = try Engines(rules: json)
    file = try Normalizer.relaxed.normalize(json).value().objectValue ?? [:]
  }

  /// Reads and checks the text of a rules file.
  public init(json: String) throws(PlainValueError) { try self.init(json: Data(json.utf8)) }

  /// Reads and checks a rules file.
  public init(contentsOf url: URL) throws { try self.init(json: try Data(contentsOf: url)) }

  /// The rules as a pretty-printed file, which every other binding reads too.
  public func json() throws(EncodingError) -> Data { try PlainValue.object(file).json(prettyPrinted: true) }

  /// Whether comments and trailing commas are read; by default `strict`.
  public var syntax: Syntax? {
    get { self[choice: "syntax"] }
    set { self[choice: "syntax"] = newValue }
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

  /// How keys are spelled in the output; by default `keep`.
  public var keys: KeyStyle? {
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

  /// Key patterns, such as `*_at`, for members whose numbers are times.
  public var epochKeys: [String]? {
    get { self[list: "epochKeys"] }
    set { self[list: "epochKeys"] = newValue }
  }

  /// The unit of those numbers; by default `auto`.
  public var epochUnit: EpochUnit? {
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

  /// A JSON Schema of the output.
  public var schema: PlainValue? {
    get { file["schema"] }
    set { file["schema"] = newValue }
  }

  /// Whether values are converted to the type that the schema wants; by default not.
  public var coerce: Bool? {
    get { file["coerce"]?.boolValue }
    set { file["coerce"] = newValue.map(PlainValue.bool) }
  }

  /// Whether elements that fail the schema are dropped and reported; by default not.
  public var lossy: Bool? {
    get { file["lossy"]?.boolValue }
    set { file["lossy"] = newValue.map(PlainValue.bool) }
  }

  /// What becomes of members that the schema does not name; by default `keep`.
  public var unknown: Unknown? {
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
  public var records: Records? {
    get { self[choice: "records"] }
    set { self[choice: "records"] = newValue }
  }

  /// What becomes of a stream's record that fails; by default `error`.
  public var badRecords: BadRecords? {
    get { self[choice: "badRecords"] }
    set { self[choice: "badRecords"] = newValue }
  }

  /// The most that is read, written and listed.
  public var limits: Limits? {
    get { file["limits"].map(Limits.init(fields:)) }
    set { file["limits"] = newValue?.fields }
  }

  private subscript<Choice: RawRepresentable<String>>(choice name: String) -> Choice? {
    get { file[name]?.stringValue.flatMap(Choice.init(rawValue:)) }
    set { file[name] = newValue.map { .string($0.rawValue) } }
  }

  private subscript(list name: String) -> [String]? {
    get { file[name]?.arrayValue?.compactMap(\.stringValue) }
    set { file[name] = newValue.map { .array($0.map(PlainValue.string)) } }
  }
}
