// The fields that are read through a `Ref`. Only the compiler writes to them, through `fields`.

extension Ref<Shape> {
  @_transparent var copied: Types { fields.copied }
  @_transparent var types: Types { fields.types }
  @_transparent var wanted: Types { fields.wanted }
  @_transparent var taken: Types { fields.taken }
  @_transparent var checked: Types { fields.checked }
  @_transparent var isNullable: Bool { fields.isNullable }
  @_transparent var coerces: Bool { fields.coerces }
  @_transparent var nullFits: Bool { fields.nullFits }
  @_transparent var takesJSONText: Bool { fields.takesJSONText }
  @_transparent var isLossy: Bool { fields.isLossy }
  @_transparent var unknown: Rules.Unknown { fields.unknown }
  @_transparent var statesCoerce: Bool { fields.statesCoerce }
  @_transparent var statesUnknown: Bool { fields.statesUnknown }
  @_transparent var conversionHasLongName: Bool { fields.conversionHasLongName }
  @_transparent var statesOnInvalid: Bool { fields.statesOnInvalid }
  @_transparent var reshapes: Bool { fields.reshapes }
  @_transparent var comparesSpellings: Bool { fields.comparesSpellings }
  @_transparent var onNull: Recovery { fields.onNull }
  @_transparent var onInvalid: Recovery { fields.onInvalid }
  @_transparent var isTag: Bool { fields.isTag }
  @_transparent var refusal: Complaint? { fields.refusal }
  @_transparent var dateKind: DateKind? { fields.dateKind }
  var route: Route { @_transparent _read { yield fields.route } }
  @_transparent var id: Int { fields.id }
  @_transparent var steps: Table<Step> { fields.steps }
  var values: ValueRules { @_transparent _read { yield fields.values } }
  @_transparent var checks: Table<Check> { fields.checks }
  @_transparent var conditions: Table<Criteria.ID> { fields.conditions }
  @_transparent var fallback: Bytes? { fields.fallback }
  @_transparent var prefixItems: Table<Shape.Reference> { fields.prefixItems }
  @_transparent var items: Shape.Reference? { fields.items }
  @_transparent var object: Ref<ObjectShape>? { fields.object }
  @_transparent var union: Ref<Union>? { fields.union }
  @_transparent var choice: Ref<Choice>? { union?.choice }
  @_transparent var extraction: UnsafePointer<Extraction>? { fields.extraction }
  @_transparent var separator: Bytes? { fields.separator }
  @_transparent var numberFormat: UnsafePointer<NumberFormat>? { fields.numberFormat }
  @_transparent var wrapperNames: Table<KeyName>? { fields.wrapperNames }
  @_transparent var conversion: UnsafePointer<Conversion>? { fields.conversion }
  @_transparent var hasMap: Bool { fields.hasMap }
  @_transparent var isListed: Bool { fields.isListed }

  @_transparent func element(at index: Int) -> Shape.Reference { fields.element(at: index) }
  @_transparent func mayDropElement(at index: Int) -> Bool { fields.mayDropElement(at: index) }
  @_transparent func copies(_ node: Node) -> Bool { fields.copies(node) }
}

extension Ref<ObjectShape> {
  @_transparent var properties: Table<Property> { fields.properties }
  @_transparent var names: TextLookup { fields.names }
  @_transparent var aliases: Claims { fields.aliases }
  @_transparent var alikes: Claims { fields.alikes }
  @_transparent var collectors: Table<Collector> { fields.collectors }
  @_transparent var sourced: Table<Sourced> { fields.sourced }
  @_transparent var watched: Table<Int> { fields.watched }
  @_transparent var neededCount: Int { fields.neededCount }
  @_transparent var hasTags: Bool { fields.hasTags }
  @_transparent var tradesNames: Bool { fields.tradesNames }
  @_transparent var patterns: Table<Regex> { fields.patterns }
  @_transparent var others: Table<Shape.Reference> { fields.others }
  @_transparent var keys: KeyStyle { fields.keys }
  @_transparent var othersAreData: Bool { fields.othersAreData }
  @_transparent var isClosed: Bool { fields.isClosed }
  @_transparent var statesProperties: Bool { fields.statesProperties }
  @_transparent var keysAreData: Bool { fields.keysAreData }
  @_transparent var propertyNames: Table<Criteria.ID>? { fields.propertyNames }
  @_transparent var isBare: Bool { fields.isBare }
}

extension Ref<Union> {
  @_transparent var branches: Table<Shape.Reference> { fields.branches }
  @_transparent var isOneOf: Bool { fields.isOneOf }
  @_transparent var rivals: Table<Criteria.ID> { fields.rivals }
  @_transparent var sole: Table<Shape.Reference?> { fields.sole }
  @_transparent var hasUntaggedRivals: Bool { fields.hasUntaggedRivals }
  @_transparent var sharesNames: Bool { fields.sharesNames }
  @_transparent var tag: Union.Tag? { fields.tag }
  @_transparent var choice: Ref<Choice>? { fields.choice }
}

extension Ref<Choice> {
  @_transparent var leaves: Table<Choice.Leaf> { fields.leaves }
  @_transparent var isExclusive: Bool { fields.isExclusive }
  @_transparent var changesNothing: Bool { fields.changesNothing }
  @_transparent var respellsNumbers: Bool { fields.respellsNumbers }
}

extension Ref<Rules> {
  @_transparent package var grammar: Grammar { fields.grammar }
  @_transparent package var syntax: Syntax { fields.syntax }
  @_transparent package var truncation: Truncation { fields.truncation }
  @_transparent package var limits: Rules.Limits { fields.limits }
  @_transparent package var duplicates: Rules.Conflict { fields.duplicates }
  @_transparent var collisions: Rules.Conflict { fields.collisions }
  @_transparent var root: Table<Bytes> { fields.root }
  @_transparent package var wrappers: Rules.Wrappers { fields.wrappers }
  @_transparent package var keys: KeyStyle { fields.keys }
  @_transparent var nest: Bytes? { fields.nest }
  @_transparent var flatten: Bytes? { fields.flatten }
  @_transparent var keepKeys: Table<PathMatcher.Glob> { fields.keepKeys }
  @_transparent var epochKeys: Table<KeyPattern> { fields.epochKeys }
  var values: ValueRules { @_transparent _read { yield fields.values } }
  @_transparent var coerces: Bool { fields.coerces }
  @_transparent var isLossy: Bool { fields.isLossy }
  @_transparent var unknown: Rules.Unknown { fields.unknown }
  @_transparent var schemaIsForInput: Bool { fields.schemaIsForInput }
  @_transparent var listsAllErrors: Bool { fields.listsAllErrors }
  @_transparent var infersLoosely: Bool { fields.infersLoosely }
  @_transparent var output: Rules.Output { fields.output }
  @_transparent var listsEverything: Bool { fields.listsEverything }
  @_transparent var audits: Bool { fields.audits }
  @_transparent var records: Rules.Records? { fields.records }
  @_transparent var dropsBadRecords: Bool { fields.dropsBadRecords }
  var schema: Schema? { @_transparent _read { yield fields.schema } }
  @_transparent var allowsOnePass: Bool { fields.allowsOnePass }
  @_transparent var isUniform: Bool { fields.isUniform }
  @_transparent package var notesWideNumbers: Bool { fields.notesWideNumbers }
  @_transparent var source: Bytes { fields.source }
  package var dates: DateRules { @_transparent _read { yield fields.dates } }
  @_transparent var mendsText: Bool { fields.mendsText }
  @_transparent var framesByGrammar: Bool { fields.framesByGrammar }
}
