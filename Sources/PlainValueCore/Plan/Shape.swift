//  JSON ──SchemaParser──▶ SchemaObject (one schema object) ──ShapeCompiler──▶ Shape
//
// A shape is all the parts that apply to one value, merged, with the rules baked in. `$ref` and
// `allOf` are gone. A union is a shape with branches, each of which includes what stood beside the
// union. What cannot be merged, such as `if`, becomes `Criteria`, by which the finished value is judged.

/// JSON Schema's types. A number is an `integer` or a `fraction`.
struct Types: OptionSet, BitwiseCopyable {
  let rawValue: UInt8

  @inline(__always) init(rawValue: UInt8) { self.rawValue = rawValue }

  @inline(__always) static var null: Types { Types(rawValue: 1) }
  @inline(__always) static var boolean: Types { Types(rawValue: 2) }
  @inline(__always) static var integer: Types { Types(rawValue: 4) }
  @inline(__always) static var fraction: Types { Types(rawValue: 8) }
  @inline(__always) static var number: Types { Types(rawValue: 12) }
  @inline(__always) static var string: Types { Types(rawValue: 16) }
  @inline(__always) static var array: Types { Types(rawValue: 32) }
  @inline(__always) static var object: Types { Types(rawValue: 64) }
  @inline(__always) static var scalars: Types { Types(rawValue: 31) }
  @inline(__always) static var containers: Types { Types(rawValue: 96) }
  @inline(__always) static var all: Types { Types(rawValue: 127) }

  /// The types that a value of this kind can have.
  @inline(__always) init(_ kind: Kind) {
    // One byte for each kind, in their order from the lowest.
    rawValue = UInt8(truncatingIfNeeded: (0x0140_2010_0C02_0201 as UInt64) &>> (8 &* UInt64(kind.rawValue)))
  }

  @inline(__always) func overlaps(_ other: Types) -> Bool { rawValue & other.rawValue != 0 }
}

/// A keyword that tests a finished value.
struct Check: BitwiseCopyable {
  enum Test: BitwiseCopyable {
    case values(UnsafePointer<ValueSet>)
    /// Passes if the value compares with the bound as `sign` says, or, unless exclusive, is equal.
    case bound(ExactDecimal, sign: Int, isExclusive: Bool)
    case multipleOf(ExactDecimal)
    /// Characters, elements or members.
    case size(least: Int, most: Int)
    case pattern(Regex)
    case date(DateKind)
    case format(Format)
    case uniqueItems
  }

  var keyword: Bytes
  var types: Types
  var test: Test
  /// The keyword's value, for messages.
  var argument: Bytes
}

/// The members of an `enum`, or a `const`.
struct ValueSet: BitwiseCopyable {
  var types: Types
  var strings: TextLookup
  /// The fingerprints of the other members.
  var others: TextLookup
  var alikeForms: TextLookup
  /// For each alike form, its string, or nil if several have it.
  var alikeStrings: Table<Bytes?>

  var count: Int { strings.texts.count + others.texts.count }
}

/// What takes the place of a null or invalid value.
typealias Recovery = Catalogue.OnInvalid

struct Shape: BitwiseCopyable {
  typealias Reference = Ref<Shape>

  /// The scalars that no step touches, which need nothing but copying.
  var copied: Types = []
  /// What `type` allows.
  var types: Types = .all
  /// Those of them that `enum` and `const` allow too.
  var wanted: Types = .all
  /// The types of input that could pass, perhaps by being changed.
  var taken: Types = .all
  /// The types that `checks` apply to.
  var checked: Types = []
  /// Whether `nullable` lets null pass, whatever else the shape says.
  var isNullable = false
  var coerces = false
  /// Under `coerce`: whether null passes all that the shape says, and whether any value may become its JSON text.
  var nullFits = false
  var takesJSONText = false
  var isLossy = false
  var unknown = Rules.Unknown.keep
  /// Whether an extension says so, and no rule can change it.
  var statesCoerce = false
  var statesUnknown = false
  /// An error names a conversion as the schema does.
  var conversionHasLongName = false
  var statesOnInvalid = false
  /// Whether a step makes something else of a container.
  var reshapes = false
  /// Whether it compares finished values, as `uniqueItems` and `oneOf` do, and so may fail on our spelling of a date.
  var comparesSpellings = false
  var onNull = Recovery.error
  var onInvalid = Recovery.error
  /// Whether it allows one scalar only, and so can tell a union's branches apart.
  var isTag = false
  /// Why no value passes, if none does.
  var refusal: Complaint?
  var dateKind: DateKind?
  var route = Route()
  var id = 0
  /// All that is done to a value, in order.
  var steps = Table<Step>.empty
  var values = ValueRules()
  var checks = Table<Check>.empty
  /// What the validator holds the finished value to. A union has those that stand beside it.
  var conditions = Table<Criteria.ID>.empty
  /// The default, as compact JSON, if it fits.
  var fallback: Bytes?

  var prefixItems = Table<Reference>.empty
  /// Set if arrays are allowed and this is no union; so is `object` for objects.
  var items: Reference?
  var statesItems = false
  var object: Ref<ObjectShape>?
  var union: Ref<Union>?
}

struct Extraction: BitwiseCopyable {
  var regex: Regex
  var source: Bytes
}

struct Property: BitwiseCopyable {
  var name: Bytes
  /// `"name":`
  var written: Bytes
  var shape: Shape.Reference
  var isRequired: Bool
  /// Its place in `ObjectShape.watched`, or -1.
  var watch: Int32 = -1
  /// Whether its value can rule a union's branch out.
  var isTag = false
  /// The node of a default that is not filled in, since it comes from a schema that the user did not write.
  var foreignDefault: Int?
  /// What it gets when it is missing.
  var fallback: Bytes?
  /// Its `x-from` names.
  var statedNames = Table<Bytes>.empty
  /// Whether it has `x-path`, and so is not found by its own name.
  var hasPath = false
  /// Its schema in the rules, unless it is only required or mentioned.
  var node: Int?

  /// That of the claim on its own name, which follows its stated names and the keys alike to those.
  var ownRank: Int { 2 * statedNames.count }
  var isNeeded: Bool { isRequired && fallback == nil }
}

/// A property's claim to a key that is not its own name. A lower rank is tried first.
struct Claim: BitwiseCopyable {
  var property: Int
  var rank: Int
  var next: UnsafeMutablePointer<Claim>?
}

/// Names with their claims, each list in the order in which the properties ask.
struct Claims: BitwiseCopyable {
  var names: TextLookup
  var lists: Table<UnsafeMutablePointer<Claim>>

  func first(on name: Bytes) -> UnsafeMutablePointer<Claim>? { names.find(name).map { lists[$0] } }
}

/// What `x-collect` makes of a slot: an object of these fields, or, if its one field has no name, a value.
struct CollectedField: BitwiseCopyable {
  var name: Bytes?
  /// Nil for the slot's number.
  var key: NumberedKey?
}

struct Collector: BitwiseCopyable {
  var property: Int
  var fields: Table<CollectedField>
}

struct ObjectShape: BitwiseCopyable {
  /// Each set of patterns that a key can match has a shape of its own.
  static var mostPatterns: Int { 12 }

  var properties: Table<Property>
  var names: TextLookup
  var aliases: Claims
  /// By alike form; empty if keys are kept.
  var alikes: Claims
  var collectors: Table<Collector>
  var sourced = Table<Sourced>.empty
  /// The properties whose absence matters: the required, and those with a default.
  var watched = Table<Int>.empty
  var neededCount = 0
  var hasTags = false
  /// Whether properties ask for one another's names, so that no key's fate can be told alone.
  var tradesNames = false

  var patterns: Table<Regex>
  /// The shape of any other member, by the bits of the patterns that its key matches.
  var others: Table<Shape.Reference>
  var keys: KeyStyle
  var othersAreData = false
  var isClosed = false
  var statesProperties = false
  /// Whether it lies inside a map with no schema, where every key is data.
  var keysAreData = false
  var propertyNames: Table<Criteria.ID>?
}

struct Union: BitwiseCopyable {
  var branches: Table<Shape.Reference>
  var isOneOf: Bool
  /// For `oneOf`, each branch's criteria; empty if no result can fit two.
  var rivals = Table<Criteria.ID>.empty
  /// By kind of value, the one branch that could take it, if that settles everything.
  var sole = Table<Shape.Reference?>.empty
  /// Whether several untagged branches take objects, so that none of their failures is the error.
  var hasUntaggedRivals = false
  /// Whether a member that one passing branch names may be unknown to another.
  var sharesNames = false
  var tag: Tag?
  /// Nil if it has a `discriminator`, or too many leaves.
  var choice: Ref<Choice>?

  /// A member that names a branch. If that branch passes, it is the result.
  struct Tag: BitwiseCopyable {
    var spelled: Discriminator
    /// The same by the strings' alike forms, unless it is a `discriminator`.
    var alike: Discriminator?
    var alikeName: Bytes
    var matchesAlike: Bool
    /// A `discriminator` is required, and no branch is tried but the one that it names.
    var isDiscriminator = false
    /// Its `x-from` names.
    var aliases = Table<Bytes>.empty

    var name: Bytes { spelled.name }

    @inline(__always) func branch(named text: Bytes) -> Int? { spelled.branch(named: text) }

    /// The same for a text that may be only alike to a branch's.
    @inline(__always) func branch(named text: Bytes, _ cleaner: inout Cleaner) throws(Fault) -> Int? {
      if let branch = branch(named: text) { return branch }
      return try alike?.branch(named: cleaner.alikeForm(of: text))
    }
  }
}

struct Schema: BitwiseCopyable {
  var top: Shape.Reference
  /// Under `schemaFor: input`, the shape that the finished value goes through next.
  var respelling: Shape.Reference?
  /// By `id`.
  var shapes = Table<Shape.Reference>.empty
  var criteria = CriteriaTable()
  /// How many branches and assertions one value may fairly have to meet.
  var breadth = 0
}

extension Table<Regex> {
  /// One bit for each pattern, set if it matches.
  func matchingBits(_ key: Bytes, scratch: inout RegexScratch) throws(Fault) -> Int {
    var bits = 0
    for index in indices where try self[index].matches(key, scratch: &scratch) { bits |= 1 << index }
    return bits
  }
}
