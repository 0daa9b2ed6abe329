// DynamoDB and Firestore wrap every value, in an object whose one key names its type.
extension Unwrapper {
  // MARK: DynamoDB

  /// An item may have one attribute with a type's name, such as `{"M": {"S": "medium"}}`.
  static func isDynamoDBType(_ name: Bytes, holding held: Int, _ tape: borrowing Tape) -> Bool {
    switch name {
    case "M": tape.kind(held) == .object && tape.children(held).allSatisfy { tape.hasWrapperForm($0 + 1) }
    case "L": tape.kind(held) == .array && tape.children(held).allSatisfy { tape.hasWrapperForm($0) }
    case "S", "N", "BOOL", "NULL", "B", "SS", "NS", "BS": tape.kind(held) != .object
    default: false
    }
  }

  mutating func value(ofDynamoDB name: Bytes, at wrapper: Int, _ tape: inout Tape) throws(Fault) -> Int? {
    let held = wrapper + 2
    switch (name, tape.kind(held)) {
    case ("S", .string), ("B", .string), ("BOOL", .true), ("BOOL", .false), ("L", .array), ("M", .object):
      return held
    case ("NULL", .true): return try tape.derive(.null, "null", from: wrapper)
    case ("N", .string): return try deriveNumber(in: held, from: wrapper, &tape)
    case ("SS", .array), ("BS", .array):
      return tape.children(held).allSatisfy { tape.kind($0) == .string } ? held : nil
    case ("NS", .array):
      let list = try tape.derive(.array, from: held)
      var children = tape.walk(held)
      while let element = children.next(in: tape) {
        guard try deriveNumber(in: element, from: element, &tape) != nil else { return nil }
      }
      tape.closeDerived(list)
      return list
    default: return nil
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

  /// A document may have one field with a type's name, which then holds a wrapper.
  static func isFirestoreType(_ name: Bytes, holding held: Int, _ tape: borrowing Tape) -> Bool {
    isFirestoreType(name) && (!tape.hasWrapperForm(held) || !tape.hasOneMember(held))
  }

  static func isFirestoreType(_ name: Bytes) -> Bool {
    switch name {
    case "stringValue", "integerValue", "doubleValue", "booleanValue", "nullValue", "timestampValue",
      "bytesValue", "referenceValue", "geoPointValue", "arrayValue", "mapValue":
      true
    default: false
    }
  }

  /// For a type that holds its value in an object of one member: that value's kind, and the member's name.
  static func firestoreContent(of name: Bytes) -> (kind: Kind, name: Bytes)? {
    name == "arrayValue" ? (.array, "values") : name == "mapValue" ? (.object, "fields") : nil
  }

  /// What Firestore's wrapper of this name makes of a scalar. It is `isOriginal` if it is just that scalar.
  mutating func value(ofFirestore name: Bytes, holding token: Token) throws(Fault) -> Scalar? {
    let same = Scalar(original: token.kind, token.text)
    switch token.kind {
    case .true, .false: return name == "booleanValue" ? same : nil
    case .null: return name == "nullValue" ? same : nil
    case .number where name == "doubleValue": return same
    case .number where name == "integerValue": return isIntegerLiteral(token.text) ? same : nil
    case .string where name == "stringValue" || name == "timestampValue": return same
    case .string where name == "bytesValue" || name == "referenceValue": return same
    case .string where name == "integerValue" || name == "doubleValue":
      // Both databases quote their numbers as JSON spells them.
      let number = Scalar(.string, try cleaner.decode(token.string))
      return try value(ofMongoDB: name == "doubleValue" ? "$numberDouble" : "$numberLong", holding: number)
    default:
      let isNull = name == "nullValue" && (token.text == "\"NULL_VALUE\"" || token.text == "0")
      return isNull ? Scalar(.null, "null") : nil
    }
  }

  mutating func value(ofFirestore name: Bytes, at wrapper: Int, _ tape: inout Tape) throws(Fault) -> Int? {
    let held = wrapper + 2
    if tape.kind(held) == .object {
      guard let (kind, member) = Self.firestoreContent(of: name) else {
        return name == "geoPointValue" ? held : nil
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
    if tape.next(held) == held + 1 {
      // An empty object in text that is still arriving was marked as a possible wrapper, which this one is
      // not.
      tape.nodes[held].traits.remove(.wrapperForm)
      return try tape.derive(kind, from: wrapper)
    }
    guard tape.hasOneMember(held), tape.kind(held + 2) == kind else { return nil }
    return try cleaner.decode(tape.string(held + 1)) == name ? held + 2 : nil
  }
}
