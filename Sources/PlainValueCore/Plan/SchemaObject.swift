/// One schema object, read and checked. Subschemas are indices of other parts.
struct SchemaObject: BitwiseCopyable {
  var node: Int
  /// False for a part that only leads to others, by reference or by a union, or only annotates.
  var saysSomething = false
  var refusal: Complaint?
  var types: Types?
  var checks = Table<Check>.empty
  var defaultNode: Int?

  var reference: Int?
  var allOf = Table<Int>.empty
  var anyOf = Table<Int>.empty
  var oneOf = Table<Int>.empty
  var prefixItems = Table<Int>.empty
  var items: Int?

  var hasUnion: Bool { !anyOf.isEmpty || !oneOf.isEmpty }

  struct Named: BitwiseCopyable {
    var name: Bytes
    var node: Int
    var part: Int
  }

  struct Patterned: BitwiseCopyable {
    var regex: Regex
    var part: Int
  }

  var propertiesNode: Int?
  var properties = Table<Named>.empty
  var patternProperties = Table<Patterned>.empty
  var required = Table<Bytes>.empty
  var additionalProperties: Int?
  var propertyNames: Int?
  var extensions: UnsafeMutablePointer<Extensions>?
  /// The first `x-from` and `x-collect` of this part or of any that it leads to, a union's branches
  /// included: a property is found before a branch is picked.
  var from: Table<Bytes>?
  var collect: Table<CollectedField>?
}

/// The `x-` keywords. Nil means not stated.
struct Extensions: BitwiseCopyable {
  struct Stated: BitwiseCopyable {
    var recovery: Recovery
    var node: Int
  }

  var from: Table<Bytes>?
  var collect: Table<CollectedField>?
  var split: Bytes?
  var extract: UnsafePointer<Extraction>?
  var numberFormat: UnsafePointer<NumberFormat>?
  var onNull: Stated?
  var onInvalid: Stated?
  var lossy: Bool?
  var coerce: Bool?
  var dropsUnknown: Bool?
  var trim: Bool?
  var nulls: TextLookup??
  var zone: Zone?
  var dateFormats: Table<DateFormat>?
  var epochUnit: EpochUnit?

  /// Takes from a part further in whatever is not stated yet.
  mutating func complete(from inner: Extensions) {
    from = from ?? inner.from
    collect = collect ?? inner.collect
    split = split ?? inner.split
    extract = extract ?? inner.extract
    numberFormat = numberFormat ?? inner.numberFormat
    onNull = onNull ?? inner.onNull
    onInvalid = onInvalid ?? inner.onInvalid
    lossy = lossy ?? inner.lossy
    coerce = coerce ?? inner.coerce
    dropsUnknown = dropsUnknown ?? inner.dropsUnknown
    trim = trim ?? inner.trim
    if case .none = nulls { nulls = inner.nulls }
    zone = zone ?? inner.zone
    dateFormats = dateFormats ?? inner.dateFormats
    epochUnit = epochUnit ?? inner.epochUnit
  }
}
