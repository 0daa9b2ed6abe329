public import Foundation

// Generated from docs/rules.schema.json by `make catalogue`.
extension Rules {
  /// Rules with these settings; see the properties of the same names.
  public init(
    syntax: Syntax? = nil,
    truncated: Truncated? = nil,
    badText: BadText? = nil,
    nonFinite: NonFinite? = nil,
    nulCharacter: NulCharacter? = nil,
    duplicates: Conflict? = nil,
    root: String? = nil,
    wrappers: Wrappers? = nil,
    nest: String? = nil,
    keys: KeyStyle? = nil,
    keepKeys: [String]? = nil,
    collisions: Conflict? = nil,
    flatten: String? = nil,
    dates: DateStyle? = nil,
    zone: String? = nil,
    dateFormats: [String]? = nil,
    monthNames: [[String]]? = nil,
    zoneData: [String: Data]? = nil,
    epochKeys: [String]? = nil,
    epochUnit: EpochUnit? = nil,
    decode: [Decoding]? = nil,
    trim: Bool? = nil,
    nulls: [String]? = nil,
    bigIntegers: BigIntegers? = nil,
    wideNumbers: WideNumbers? = nil,
    schema: PlainValue? = nil,
    documents: [String: PlainValue]? = nil,
    formats: [Format]? = nil,
    schemaFor: SchemaFor? = nil,
    defaults: Defaults? = nil,
    errors: Errors? = nil,
    coerce: Bool? = nil,
    lossy: Bool? = nil,
    unknown: Unknown? = nil,
    output: OutputStyle? = nil,
    report: Listing? = nil,
    records: Records? = nil,
    badRecords: BadRecords? = nil,
    inference: Inference? = nil,
    limits: Limits? = nil
  ) {
    self.init(file: PlainObject())
    self.syntax = syntax
    self.truncated = truncated
    self.badText = badText
    self.nonFinite = nonFinite
    self.nulCharacter = nulCharacter
    self.duplicates = duplicates
    self.root = root
    self.wrappers = wrappers
    self.nest = nest
    self.keys = keys
    self.keepKeys = keepKeys
    self.collisions = collisions
    self.flatten = flatten
    self.dates = dates
    self.zone = zone
    self.dateFormats = dateFormats
    self.monthNames = monthNames
    self.zoneData = zoneData
    self.epochKeys = epochKeys
    self.epochUnit = epochUnit
    self.decode = decode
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
    self.unknown = unknown
    self.output = output
    self.report = report
    self.records = records
    self.badRecords = badRecords
    self.inference = inference
    self.limits = limits
  }

  /// How far the input may stray from JSON; `relaxed` reads comments and trailing commas. By default
  /// `strict`.
  public var syntax: Syntax? {
    get { self["syntax"] }
    set { self["syntax"] = newValue }
  }

  /// Text that ends inside an array or object. By default `error`.
  public var truncated: Truncated? {
    get { self["truncated"] }
    set { self["truncated"] = newValue }
  }

  /// Invalid UTF-8 and lone surrogates. By default `error`.
  public var badText: BadText? {
    get { self["badText"] }
    set { self["badText"] = newValue }
  }

  /// Bare `NaN`, `Infinity` and `-Infinity`. By default `error`.
  public var nonFinite: NonFinite? {
    get { self["nonFinite"] }
    set { self["nonFinite"] = newValue }
  }

  /// U+0000, which PostgreSQL refuses. By default `keep`.
  public var nulCharacter: NulCharacter? {
    get { self["nulCharacter"] }
    set { self["nulCharacter"] = newValue }
  }

  /// One key twice in an object. By default `last`.
  public var duplicates: Conflict? {
    get { self["duplicates"] }
    set { self["duplicates"] = newValue }
  }

  /// Use only this part of the input.
  public var root: String? {
    get { self["root"] }
    set { self["root"] = newValue }
  }

  /// Unwrap the typed values of that database's exports. By default `keep`.
  public var wrappers: Wrappers? {
    get { self["wrappers"] }
    set { self["wrappers"] = newValue }
  }

  /// Keys that hold this separator become nested objects.
  public var nest: String? {
    get { self["nest"] }
    set { self["nest"] = newValue }
  }

  /// The style of the output's keys. By default `keep`.
  public var keys: KeyStyle? {
    get { self["keys"] }
    set { self["keys"] = newValue }
  }

  /// Objects whose own keys are data, such as `/rates`.
  public var keepKeys: [String]? {
    get { self["keepKeys"] }
    set { self["keepKeys"] = newValue }
  }

  /// Two different keys that become one. By default `error`.
  public var collisions: Conflict? {
    get { self["collisions"] }
    set { self["collisions"] = newValue }
  }

  /// Members of nested objects move up, their names joined by this separator.
  public var flatten: String? {
    get { self["flatten"] }
    set { self["flatten"] = newValue }
  }

  /// Rewrite dates as RFC 3339. By default `keep`.
  public var dates: DateStyle? {
    get { self["dates"] }
    set { self["dates"] = newValue }
  }

  /// The zone of times that state none: `UTC`, `+03:00` or an IANA name.
  public var zone: String? {
    get { self["zone"] }
    set { self["zone"] = newValue }
  }

  /// Further spellings of dates, such as `%d.%m.%Y`.
  public var dateFormats: [String]? {
    get { self["dateFormats"] }
    set { self["dateFormats"] = newValue }
  }

  /// What `%b` and `%B` read beside English, from January on.
  public var monthNames: [[String]]? {
    get { self["monthNames"] }
    set { self["monthNames"] = newValue }
  }

  /// TZif files by the names of their zones, for a host that has no database.
  public var zoneData: [String: Data]? {
    get { self["zoneData"] }
    set { self["zoneData"] = newValue }
  }

  /// Members whose numbers are times, such as `*_at`.
  public var epochKeys: [String]? {
    get { self["epochKeys"] }
    set { self["epochKeys"] = newValue }
  }

  /// The unit of a time that is a number. By default `auto`.
  public var epochUnit: EpochUnit? {
    get { self["epochUnit"] }
    set { self["epochUnit"] = newValue }
  }

  /// Encodings to undo in string values, in order and before `trim`.
  public var decode: [Decoding]? {
    get { self["decode"] }
    set { self["decode"] = newValue }
  }

  /// Strip Unicode white space around string values. By default `false`.
  public var trim: Bool? {
    get { self["trim"] }
    set { self["trim"] = newValue }
  }

  /// String values that mean null after `trim`, such as `N/A`.
  public var nulls: [String]? {
    get { self["nulls"] }
    set { self["nulls"] = newValue }
  }

  /// Integer literals beyond 2^53 - 1 in size, which JavaScript would round. By default `keep`.
  public var bigIntegers: BigIntegers? {
    get { self["bigIntegers"] }
    set { self["bigIntegers"] = newValue }
  }

  /// Whether the report says if the output may hold a number that 64 bits cannot. By default `keep`.
  public var wideNumbers: WideNumbers? {
    get { self["wideNumbers"] }
    set { self["wideNumbers"] = newValue }
  }

  /// The shape of the output, in any draft from 4 to 2020-12, or OpenAPI's.
  public var schema: PlainValue? {
    get { self["schema"] }
    set { self["schema"] = newValue }
  }

  /// What a `$ref` may lead to.
  public var documents: [String: PlainValue]? {
    get { self["documents"] }
    set { self["documents"] = newValue }
  }

  /// The formats that are enforced; unless stated, those of dates, `uuid` and `uri`.
  public var formats: [Format]? {
    get { self["formats"] }
    set { self["formats"] = newValue }
  }

  /// Whose spelling of keys and dates the schema describes. By default `output`.
  public var schemaFor: SchemaFor? {
    get { self["schemaFor"] }
    set { self["schemaFor"] = newValue }
  }

  /// Whether a missing property gets its default; unless stated, only from your own schema.
  public var defaults: Defaults? {
    get { self["defaults"] }
    set { self["defaults"] = newValue }
  }

  /// Whether a failure lists every fault. By default `first`.
  public var errors: Errors? {
    get { self["errors"] }
    set { self["errors"] = newValue }
  }

  /// Convert values to the type that is wanted, such as `"12"` to an integer. By default `false`.
  public var coerce: Bool? {
    get { self["coerce"] }
    set { self["coerce"] = newValue }
  }

  /// Drop and report the elements and map entries that do not fit. By default `false`.
  public var lossy: Bool? {
    get { self["lossy"] }
    set { self["lossy"] = newValue }
  }

  /// Members that the schema does not name. By default `keep`.
  public var unknown: Unknown? {
    get { self["unknown"] }
    set { self["unknown"] = newValue }
  }

  /// The layout of the output. By default `compact`.
  public var output: OutputStyle? {
    get { self["output"] }
    set { self["output"] = newValue }
  }

  /// Which actions the report lists; it counts them all. By default `problems`.
  public var report: Listing? {
    get { self["report"] }
    set { self["report"] = newValue }
  }

  /// How a stream is cut into records. By default `lines`.
  public var records: Records? {
    get { self["records"] }
    set { self["records"] = newValue }
  }

  /// A stream's records that fail. By default `error`.
  public var badRecords: BadRecords? {
    get { self["badRecords"] }
    set { self["badRecords"] = newValue }
  }

  /// How closely inferred rules describe their sample. By default `exact`.
  public var inference: Inference? {
    get { self["inference"] }
    set { self["inference"] = newValue }
  }

  /// The most that is nested, read or written, and listed.
  public var limits: Limits? {
    get { self["limits"] }
    set { self["limits"] = newValue }
  }
}
// End of the generated part.
