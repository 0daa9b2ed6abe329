// DynamoDB and Firestore wrap every value, in an object whose one key names its type.
extension Unwrapper {
  // MARK: DynamoDB

  enum DynamoDBType {
    case text, number, boolean, null, list, map, textSet, numberSet

    init?(named name: Bytes) {
      switch name {
      case "S", "B": self = .text
      case "N": self = .number
      case "BOOL": self = .boolean
      case "NULL": self = .null
      case "L": self = .list
      case "M": self = .map
      case "SS", "BS": self = .textSet
      case "NS": self = .numberSet
      default: return nil
      }
    }

    /// Those that its plain value may have.
    var types: Types {
      switch self {
      case .text: .string
      case .number: .number
      case .boolean: .boolean
      case .null: .null
      case .list, .textSet, .numberSet: .array
      case .map: .object
      }
    }

    /// Whether its content is written as a value of this kind.
    func holds(_ kind: Kind) -> Bool {
      switch self {
      case .text, .number: kind == .string
      case .boolean, .null: kind == .true || kind == .false
      case .list, .textSet, .numberSet: kind == .array
      case .map: kind == .object
      }
    }
  }

  /// An item may have one attribute with a type's name, such as `{"M": {"S": "medium"}}`.
  static func isDynamoDBType(_ name: Bytes, holding held: Int, _ tape: borrowing Tape) -> Bool {
    switch DynamoDBType(named: name) {
    case .map: tape.kind(held) == .object && tape.children(held).allSatisfy { tape.hasWrapperForm($0 + 1) }
    case .list: tape.kind(held) == .array && tape.children(held).allSatisfy { tape.hasWrapperForm($0) }
    case nil: false
    default: tape.kind(held) != .object
    }
  }

  mutating func value(ofDynamoDB name: Bytes, at wrapper: Int, _ tape: inout Tape) throws(Fault) -> Int? {
    let held = wrapper + 2
    guard let type = DynamoDBType(named: name), type.holds(tape.kind(held)) else { return nil }
    switch type {
    case .text, .boolean, .list, .map: return held
    case .null: return tape.kind(held) == .true ? try tape.derive(.null, "null", from: wrapper) : nil
    case .number: return try deriveNumber(in: held, from: wrapper, &tape)
    case .textSet: return tape.children(held).allSatisfy { tape.kind($0) == .string } ? held : nil
    case .numberSet:
      let list = try tape.derive(.array, from: held)
      var children = tape.walk(held)
      while let element = children.next(in: tape) {
        guard try deriveNumber(in: element, from: element, &tape) != nil else { return nil }
      }
      tape.closeDerived(list)
      return list
    }
  }

  /// Takes what JSON lacks, too: `+1`, `.5`, `5.` and `007`.
  private mutating func deriveNumber(in string: Int, from origin: Int, _ tape: inout Tape) throws(Fault)
    -> Int?
  {
    guard tape.kind(string) == .string, !tape.isCutString(string) else { return nil }
    let content = try cleaner.decode(tape.string(string))
    if ExactDecimal.isValid(content) { return try tape.derive(.number, content, from: origin) }
    var first = Bytes("+-").contains(content[orZero: 0]) ? 1 : 0
    let point = content.endOfDigits(from: first)
    let hasPoint = content[orZero: point] == ascii(".")
    let hasFraction = hasPoint && content[orZero: point + 1].isDigit
    guard point > first || hasFraction else { return nil }
    while first < point, content[first] == ascii("0") { first += 1 }
    text.removeAll()
    if content[0] == ascii("-") { try text.append(content[0]) }
    try text.append(first < point ? content.slice(first, point) : "0")
    let rest = content.from(hasPoint && !hasFraction ? point + 1 : point)
    guard hasFraction || rest.first != ascii(".") else { return nil }
    try text.append(rest)
    return ExactDecimal.isValid(text.bytes) ? try tape.derive(.number, text.bytes, from: origin) : nil
  }

  // MARK: Firestore

  enum FirestoreType {
    case text, integer, double, boolean, null, point, array, map

    init?(named name: Bytes) {
      switch name {
      case "stringValue", "timestampValue", "bytesValue", "referenceValue": self = .text
      case "integerValue": self = .integer
      case "doubleValue": self = .double
      case "booleanValue": self = .boolean
      case "nullValue": self = .null
      case "geoPointValue": self = .point
      case "arrayValue": self = .array
      case "mapValue": self = .map
      default: return nil
      }
    }
  }

  /// A document may have one field with a type's name, which then holds a wrapper.
  static func isFirestoreType(_ name: Bytes, holding held: Int, _ tape: borrowing Tape) -> Bool {
    isFirestoreType(name) && (!tape.hasWrapperForm(held) || !tape.hasOneMember(held))
  }

  static func isFirestoreType(_ name: Bytes) -> Bool { FirestoreType(named: name) != nil }

  /// For a type that holds its value in an object of one member: that value's kind, and the member's name.
  static func firestoreContent(of name: Bytes) -> (kind: Kind, name: Bytes)? {
    switch FirestoreType(named: name) {
    case .array: (.array, "values")
    case .map: (.object, "fields")
    default: nil
    }
  }

  /// What Firestore's wrapper of this name makes of a scalar. It is `isOriginal` if it is just that scalar.
  mutating func value(ofFirestore name: Bytes, holding token: Token) throws(Fault) -> Scalar? {
    let same = Scalar(original: token.kind, token.text)
    let type = FirestoreType(named: name)
    switch (type, token.kind) {
    case (.text, .string), (.double, .number), (.boolean, .true), (.boolean, .false), (.null, .null):
      return same
    case (.integer, .number): return isIntegerLiteral(token.text) ? same : nil
    case (.integer, .string), (.double, .string):
      return Self.number(quotedAs: try cleaner.decode(token.string), isInteger: type == .integer)
    case (.null, _): return token.text == "\"NULL_VALUE\"" || token.text == "0" ? Scalar(.null, "null") : nil
    default: return nil
    }
  }

  mutating func value(ofFirestore name: Bytes, at wrapper: Int, _ tape: inout Tape) throws(Fault) -> Int? {
    let held = wrapper + 2
    if tape.kind(held) == .object {
      guard let (kind, member) = Self.firestoreContent(of: name) else {
        return FirestoreType(named: name) == .point ? held : nil
      }
      return try content(kind, named: member, of: wrapper, &tape)
    }
    let token = Token(tape.kind(held), tape.text(held), tape.nodes[held].traits)
    guard let plain = try value(ofFirestore: name, holding: token) else { return nil }
    if plain.isOriginal { return held }
    return plain.kind != .null && tape.isCutString(held)
      ? nil : try tape.derive(plain.kind, plain.text, from: wrapper)
  }

  /// Firestore leaves out an array or a map that is empty.
  private mutating func content(_ kind: Kind, named name: Bytes, of wrapper: Int, _ tape: inout Tape)
    throws(Fault)
    -> Int?
  {
    let held = wrapper + 2
    if !tape.hasItems(held) {
      // An empty object in text that is still arriving was marked as a possible wrapper, which this one is
      // not.
      tape.nodes[held].traits.remove(.wrapperForm)
      return try tape.derive(kind, from: wrapper)
    }
    guard tape.hasOneMember(held), tape.kind(held + 2) == kind else { return nil }
    return try cleaner.decode(tape.string(held + 1)) == name ? held + 2 : nil
  }
}
