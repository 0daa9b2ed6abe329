/// One schema object, read and checked, with the differences between dialects gone. It is a *part* of
/// each shape that it applies to. Subschemas are indices of other parts.
struct SchemaObject: BitwiseCopyable {
  var node: Int
  /// False for a part that only leads to others, by reference or by a union, or only annotates.
  var saysSomething = false
  var refusal: Complaint?
  var types: Types?
  var checks = Table<Check>.empty
  var defaultNode: Int?
  /// Whether that default comes from a schema that the user did not write, and so fills no missing property.
  var hasForeignDefault = false
  /// Whether OpenAPI says that the value is not sent: `writeOnly`, or in a request `readOnly`.
  var isWithheld = false
  /// Whether its `contentMediaType` is JSON's.
  var holdsJSON = false

  var isNullable = false
  /// Whether it, or any part that applies to the same value through it, is nullable.
  var leadsToNullable = false
  /// Whether null satisfies it, with all that it leads to.
  var allowsNull = true

  var reference: Int?
  var allOf = Table<Int>.empty
  var anyOf = Table<Int>.empty
  var oneOf = Table<Int>.empty
  var prefixItems = Table<Int>.empty
  var items: Int?

  var hasOwnDefault: Bool { defaultNode != nil && !hasForeignDefault }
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
  /// The names in a `properties` that the dialect ignores, for standing beside `$ref`.
  var ignoredNames = Table<Bytes>.empty
  var additionalProperties: Int?
  var propertyNames: Int?
  var conditions: UnsafeMutablePointer<Conditions>?
  /// Of `oneOf`, or without that of `anyOf`.
  var discriminator: UnsafeMutablePointer<Discriminator>?
  var extensions: UnsafeMutablePointer<Extensions>?
  /// The first `x-from`, `x-collect` and `x-path` of this part or of any that it leads to, a union's branches
  /// included: a property is found before a branch is picked.
  var from: Table<Bytes>?
  var collect: Table<CollectedField>?
  var paths: Table<SourcePath>?

  /// The keywords that judge a finished value, and have no part in shaping it.
  struct Conditions: BitwiseCopyable {
    /// What the presence of a member asks for: other members, or a schema.
    struct Dependency: BitwiseCopyable {
      var keyword: Bytes
      var name: Bytes
      var required = Table<Bytes>.empty
      var part: Int?
    }

    var not: Int?
    var test: Int?
    var then: Int?
    var otherwise: Int?
    var dependencies = Table<Dependency>.empty
    var contains: Int?
    var minContains: Int?
    var maxContains: Int?
    var containsEvaluatesItems = true
    var unevaluatedItems: Int?
    var unevaluatedProperties: Int?

    var hasUnevaluated: Bool { unevaluatedItems != nil || unevaluatedProperties != nil }
    var isEmpty: Bool {
      not == nil && test == nil && dependencies.isEmpty && contains == nil && !hasUnevaluated
    }
  }

  /// The part for an array's element.
  func element(at position: Int) -> Int? { position < prefixItems.count ? prefixItems[position] : items }

  func discriminator(ofOneOf: Bool) -> UnsafePointer<Discriminator>? {
    ofOneOf || oneOf.isEmpty ? UnsafePointer(discriminator) : nil
  }

  /// Visits the parts that it leads to by a reference, by `allOf` or by a union.
  func forEachLink<Failed>(_ visit: (Int) throws(Failed) -> Void) throws(Failed) {
    if let reference { try visit(reference) }
    for part in allOf { try visit(part) }
    for part in anyOf { try visit(part) }
    for part in oneOf { try visit(part) }
  }

  /// Visits the parts that may apply to the same value as this one, if a condition says so.
  func forEachConditional(_ visit: (Int) throws(Fault) -> Void) throws(Fault) {
    guard let conditions = conditions?.pointee else { return }
    if let part = conditions.test { try visit(part) }
    if let part = conditions.then { try visit(part) }
    if let part = conditions.otherwise { try visit(part) }
    for dependency in conditions.dependencies { if let part = dependency.part { try visit(part) } }
  }
}

/// A member that names the branch of a union, as OpenAPI's `discriminator` does.
struct Discriminator: BitwiseCopyable {
  var name: Bytes
  /// The texts that name a branch, and the branch of each.
  var values: TextLookup
  var branches: Table<Int>
  /// The branch for any other text, and for an object without the member: `defaultMapping`.
  var otherwise: Int?

  func branch(named text: Bytes) -> Int? { values.find(text).map { branches[$0] } ?? otherwise }

  /// A number or a literal names a branch by its text.
  func branch(namedBy node: Int, of tape: borrowing Tape, scratch: inout Buffer<UInt8>) throws(Fault) -> Int?
  {
    if tape.isContainer(node) { return nil }
    return branch(
      named: tape.kind(node) == .string ? try tape.string(node).decoded(in: &scratch) : tape.text(node))
  }
}
