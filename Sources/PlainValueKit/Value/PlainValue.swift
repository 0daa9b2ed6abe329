/// Any JSON value, exactly: numbers keep their digits and objects their order.
///
///     let tile: PlainValue = ["title": "Tile preview", "spacing": 8.5, "subtitle": nil]
///
/// Strings and keys are compared by code points, numbers by value, and objects in any order.
public enum PlainValue: Sendable {
  /// `null`, which is not the same as a missing member.
  case null
  /// `true` or `false`, which are not numbers.
  case bool(Bool)
  /// A number of any size.
  case number(PlainNumber)
  /// A string.
  case string(String)
  /// An array.
  case array([PlainValue])
  /// An object.
  case object(PlainObject)

  /// How many arrays and objects may be open. Swift frees a value by recursion, and this many levels
  /// fit the 512 KiB stack of a secondary thread.
  static var depthLimit: Int { 512 }
}

extension PlainValue {
  /// Whether this is `null`.
  public var isNull: Bool { if case .null = self { true } else { false } }
  /// The Boolean, if this is one.
  public var boolValue: Bool? { if case .bool(let value) = self { value } else { nil } }
  /// The number, if this is one.
  public var numberValue: PlainNumber? { if case .number(let value) = self { value } else { nil } }
  /// The number, if this is a whole one that fits.
  public var intValue: Int? { numberValue.flatMap { Int(exactly: $0) } }
  /// The nearest `Double`, if this is a number within its range.
  public var doubleValue: Double? { numberValue?.nearestDouble }
  /// The string, if this is one.
  public var stringValue: String? { if case .string(let value) = self { value } else { nil } }
  /// The elements, if this is an array.
  public var arrayValue: [PlainValue]? { if case .array(let value) = self { value } else { nil } }
  /// The members, if this is an object.
  public var objectValue: PlainObject? { if case .object(let value) = self { value } else { nil } }

  /// An object's member; `nil` if it is missing or this is not an object.
  ///
  /// Assigning `nil` removes the member, and `.null` stores a null.
  /// - Precondition: To assign, this is an object.
  public subscript(key: String) -> PlainValue? {
    get { objectValue?[key] }
    set {
      guard var object = objectValue else { preconditionFailure("only an object has members") }
      self = .null  // so that the change is made in place
      object[key] = newValue
      self = .object(object)
    }
  }

  /// An array's element; `nil` if there is none or this is not an array.
  public subscript(index: Int) -> PlainValue? {
    guard let elements = arrayValue, elements.indices.contains(index) else { return .none }
    return elements[index]
  }
}

extension PlainValue: Hashable {
  /// Whether the two are the same JSON value.
  public static func == (left: PlainValue, right: PlainValue) -> Bool {
    var pending: [(PlainValue, PlainValue)] = []
    var next: (PlainValue, PlainValue)? = (left, right)
    while let pair = next {
      switch pair {
      case (.null, .null): break
      case (.bool(let left), .bool(let right)) where left == right: break
      case (.number(let left), .number(let right)) where left == right: break
      case (.string(let left), .string(let right)) where left.hasSameCodePoints(as: right): break
      case (.array(let left), .array(let right)) where left.count == right.count:
        pending += zip(left, right)
      case (.object(let left), .object(let right)) where left.count == right.count:
        for (key, value) in left {
          guard let other = right[key] else { return false }
          pending.append((value, other))
        }
      default: return false
      }
      next = pending.popLast()
    }
    return true
  }

  /// Hashes the whole value, whatever the order of its objects' members.
  public func hash(into hasher: inout Hasher) {
    var pending = [self]
    while let value = pending.popLast() {
      switch value {
      case .null: hasher.combine(-1)
      case .bool(let flag): hasher.combine(flag ? -2 : -3)
      case .number(let number): hasher.combine(number)
      case .string(let text): hasher.combine(CodePoints(text))
      case .array(let elements):
        hasher.combine(elements.count)
        pending += elements
      case .object(let object):
        hasher.combine(-4 - object.count)
        for (key, value) in object.sortedByKey() { pending += [value, .string(key)] }
      }
    }
  }
}

extension PlainValue: ExpressibleByNilLiteral, ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral,
  ExpressibleByFloatLiteral, ExpressibleByStringInterpolation, ExpressibleByArrayLiteral,
  ExpressibleByDictionaryLiteral
{
  /// `null`.
  public init(nilLiteral: ()) { self = .null }
  /// A Boolean.
  public init(booleanLiteral value: Bool) { self = .bool(value) }
  /// A whole number.
  public init(integerLiteral value: Int64) { self = .number(PlainNumber(value)) }
  /// A number. Swift has already rounded the literal to a `Double`.
  public init(floatLiteral value: Double) { self = .number(PlainNumber(value)) }
  /// A string.
  public init(stringLiteral value: String) { self = .string(value) }
  /// An array.
  public init(arrayLiteral elements: PlainValue...) { self = .array(elements) }
  /// An object, with its members in this order.
  public init(dictionaryLiteral members: (String, PlainValue)...) { self = .object(PlainObject(members)) }
}
