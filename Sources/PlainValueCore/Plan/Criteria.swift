/// What the validator holds a finished value to: one schema object, unmerged, as a run of assertions.
/// Only the schema objects that a condition can reach have them.
struct Criteria: BitwiseCopyable {
  /// An index into `CriteriaTable.all`.
  typealias ID = Int
  /// The criteria that every value meets.
  static var anything: ID { 0 }

  /// Indices into `CriteriaTable.assertions`. Those before `firstApplicator` apply no other criteria.
  var first = 0
  var firstApplicator = 0
  var end = 0
  var isNullable = false
  /// Whether it must know which members or elements were evaluated.
  var hasUnevaluated = false
}

/// All the criteria of a schema.
struct CriteriaTable: BitwiseCopyable {
  var all = Table<Criteria>.empty
  var assertions = Table<Assertion>.empty

  func copied(to arena: inout Arena) throws(Fault) -> CriteriaTable {
    CriteriaTable(all: try arena.copy(all), assertions: try arena.copy(assertions))
  }
}

/// One keyword, or a few that act together.
struct Assertion: BitwiseCopyable {
  enum Test: BitwiseCopyable {
    case never
    case type(Types)
    case check(UnsafePointer<Check>)
    case required(UnsafePointer<Requirement>)

    case members(UnsafePointer<Members>)
    case propertyNames(Criteria.ID)
    case elements(prefix: Table<Criteria.ID>, rest: Criteria.ID?)
    case contains(Criteria.ID, least: Int, most: Int, evaluates: Bool)
    /// `$ref`, or one schema of `allOf`.
    case also(Criteria.ID)
    case union(Table<Criteria.ID>, isOneOf: Bool, UnsafePointer<Discriminator>?)
    case not(Criteria.ID)
    case conditional(Criteria.ID, then: Criteria.ID, otherwise: Criteria.ID)
    case dependent(on: Bytes, Criteria.ID)
    case unevaluated(Criteria.ID)
  }

  /// `required`; or, with a `trigger`, an entry of `dependentRequired`.
  struct Requirement: BitwiseCopyable {
    var names: TextLookup
    var trigger: Bytes?
  }

  /// `properties`, `patternProperties` and `additionalProperties`.
  struct Members: BitwiseCopyable {
    var names: TextLookup
    var named: Table<Criteria.ID>
    var patterns: Table<SchemaObject.Patterned>
    var others: Criteria.ID?
  }

  /// Which of the things that an assertion asks for was not there, as a failure's `detail`.
  enum Shortfall: UInt16, BitwiseCopyable { case none, tooFew, tooMany, tag }

  var keyword: Bytes
  /// The types of value that it applies to.
  var types: Types
  var test: Test
}
