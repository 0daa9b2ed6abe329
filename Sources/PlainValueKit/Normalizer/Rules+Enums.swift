// The enums of five rules lack some of those rules' values, and cannot gain a case without breaking a
// `switch`. Each has a `Choice` that holds them all, and reads as `nil` itself where it has no case.

extension Rules {
  /// Rules with these settings, for a caller who holds them as enums.
  @_disfavoredOverload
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
    self.init(
      syntax: syntax.map(Choice.init), truncated: nil, badText: badText, nonFinite: nonFinite,
      duplicates: duplicates, root: root, keys: keys.map(Choice.init), keepKeys: keepKeys,
      collisions: collisions, dates: dates, zone: zone, dateFormats: dateFormats, epochKeys: epochKeys,
      epochUnit: epochUnit.map(Choice.init), trim: trim, nulls: nulls, bigIntegers: bigIntegers,
      schema: schema, coerce: coerce, lossy: lossy, unknown: unknown.map(Choice.init), output: output,
      report: report, records: records.map(Choice.init), badRecords: badRecords, limits: limits)
  }

  /// ``anySyntax`` as an enum; `nil` also for a value that has no case.
  public var syntax: Syntax? {
    get { self[choice: "syntax"] }
    set { self[choice: "syntax"] = newValue }
  }

  /// ``anyKeys`` as an enum; `nil` also for a value that has no case.
  public var keys: KeyStyle? {
    get { self[choice: "keys"] }
    set { self[choice: "keys"] = newValue }
  }

  /// ``anyEpochUnit`` as an enum; `nil` also for a value that has no case.
  public var epochUnit: EpochUnit? {
    get { self[choice: "epochUnit"] }
    set { self[choice: "epochUnit"] = newValue }
  }

  /// ``anyUnknown`` as an enum; `nil` also for a value that has no case.
  public var unknown: Unknown? {
    get { self[choice: "unknown"] }
    set { self[choice: "unknown"] = newValue }
  }

  /// ``anyRecords`` as an enum; `nil` also for a value that has no case.
  public var records: Records? {
    get { self[choice: "records"] }
    set { self[choice: "records"] = newValue }
  }
}
