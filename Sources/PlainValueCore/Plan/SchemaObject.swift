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
