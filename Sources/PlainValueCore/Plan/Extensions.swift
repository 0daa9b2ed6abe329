/// The `x-` keywords. Nil means not stated.
struct Extensions: BitwiseCopyable {
  struct Stated: BitwiseCopyable {
    var recovery: Recovery
    var node: Int
  }

  var from: Table<Bytes>?
  var collect: Table<CollectedField>?
  var paths: Table<SourcePath>?
  var unwrap: Table<KeyName>?
  var map: UnsafePointer<ValueMap>?
  var conversion: Conversion?
  var conversionHasLongName = false
  var split: Bytes?
  var extract: UnsafePointer<Extraction>?
  var numberFormat: UnsafePointer<NumberFormat>?
  var onNull: Stated?
  var onInvalid: Stated?
  var lossy: Bool?
  var coerce: Bool?
  var unknown: Rules.Unknown?
  var decode: Table<Decoding>?
  var trim: Bool?
  var nulls: TextLookup??
  var zone: Zone?
  var dateFormats: Table<DateFormat>?
  var epochUnit: EpochUnit?
  var refusesCompactDates: Bool?

  /// Takes from a part further in whatever is not stated yet.
  mutating func complete(from inner: Extensions) {
    from = from ?? inner.from
    collect = collect ?? inner.collect
    paths = paths ?? inner.paths
    unwrap = unwrap ?? inner.unwrap
    map = map ?? inner.map
    if conversion == nil {
      (conversion, conversionHasLongName) = (inner.conversion, inner.conversionHasLongName)
    }
    split = split ?? inner.split
    extract = extract ?? inner.extract
    numberFormat = numberFormat ?? inner.numberFormat
    onNull = onNull ?? inner.onNull
    onInvalid = onInvalid ?? inner.onInvalid
    lossy = lossy ?? inner.lossy
    coerce = coerce ?? inner.coerce
    unknown = unknown ?? inner.unknown
    decode = decode ?? inner.decode
    trim = trim ?? inner.trim
    if case .none = nulls { nulls = inner.nulls }
    zone = zone ?? inner.zone
    dateFormats = dateFormats ?? inner.dateFormats
    epochUnit = epochUnit ?? inner.epochUnit
    refusesCompactDates = refusesCompactDates ?? inner.refusesCompactDates
  }
}
