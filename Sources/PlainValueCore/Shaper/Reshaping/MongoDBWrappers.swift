// MongoDB's Extended JSON, in its canonical and its relaxed form.
extension Unwrapper {
  private static var binaryName: Bytes { "$binary" }
  private static var namesWithoutPlainValue: Vocabulary {
    "$timestamp $regularExpression $minKey $maxKey $undefined $symbol $code $dbPointer"
  }

  static func isMongoDBType(_ name: Bytes) -> Bool {
    name.first == ascii("$")
      && (scalar(ofMongoDB: name) != nil || name == binaryName
        || namesWithoutPlainValue.index(of: name) != nil)
  }

  enum MongoDBScalar {
    case text, integer, number, date

    /// Those that its plain value may have.
    var types: Types { self == .text || self == .date ? .string : .number }
  }

  /// The two of a date in the canonical form: `{"$date": {"$numberLong": "0"}}`.
  @inline(__always) static var dateName: Bytes { "$date" }
  @inline(__always) static var longName: Bytes { "$numberLong" }

  /// What the wrapper of this name holds, if it is one for a scalar.
  @inline(__always) static func scalar(ofMongoDB name: Bytes) -> MongoDBScalar? {
    if name.isSame(as: "$oid") || name.isSame(as: "$uuid") { return .text }
    if name.isSame(as: longName) || name.isSame(as: "$numberInt") { return .integer }
    if name.isSame(as: "$numberDouble") || name.isSame(as: "$numberDecimal") { return .number }
    return name.isSame(as: dateName) ? .date : nil
  }

  /// What MongoDB's wrapper of this name makes of a scalar. It is `isOriginal` if it is just that scalar.
  mutating func value(ofMongoDB name: Bytes, holding scalar: Scalar) throws(Fault) -> Scalar? {
    guard let kind = Self.scalar(ofMongoDB: name) else { return nil }
    if kind == .date {
      guard scalar.kind == .string || scalar.kind == .number else { return nil }
      text.removeAll()
      let isDate = try DateRules.appendUTC(scalar.text, isMilliseconds: scalar.kind == .number, to: &text)
      return isDate ? Scalar(date: text.bytes) : nil
    }
    guard scalar.kind == .string else { return nil }
    return kind == .text ? scalar : Self.number(quotedAs: scalar.text, isInteger: kind == .integer)
  }

  /// MongoDB and Firestore quote a number as JSON spells it, or as `NaN` or an infinity.
  static func number(quotedAs text: Bytes, isInteger: Bool) -> Scalar? {
    if ExactDecimal.isValid(text) {
      let number = Scalar(number: text)
      return isInteger && !number.isKnownInteger ? nil : number
    }
    let isNonFinite = !text.isEmpty && text.nonFiniteLength == text.count
    return isNonFinite && !isInteger ? Scalar(.nonFinite, text) : nil
  }

  mutating func value(ofMongoDB name: Bytes, at wrapper: Int, _ tape: inout Tape) throws(Fault)
    -> Int?
  {
    if name == Self.binaryName { return try uuid(inBinary: wrapper, &tape) }
    var held = wrapper + 2
    var kind = tape.kind(held)
    if name == Self.dateName, tape.hasOneMember(held), tape.kind(held + 2) == .string,
      try cleaner.decode(tape.string(held + 1)) == Self.longName
    {
      held += 2
      kind = .number
    }
    let content = tape.kind(held) == .string ? try cleaner.decode(tape.string(held)) : tape.text(held)
    guard let plain = try value(ofMongoDB: name, holding: Scalar(original: kind, content)) else { return nil }
    if plain.isOriginal { return held }
    if tape.isCutString(held) { return nil }
    return plain.kind == .string
      ? try tape.derive(string: plain.text, from: wrapper)
      : try tape.derive(plain.kind, plain.text, from: wrapper)
  }

  /// Of `{"$binary": {"base64": "…", "subType": "04"}}`. The older subtype 03 has its bytes in any of three orders.
  private mutating func uuid(inBinary wrapper: Int, _ tape: inout Tape) throws(Fault) -> Int? {
    let fields = wrapper + 2
    guard tape.kind(fields) == .object, tape.next(fields) == fields + 5 else { return nil }
    var isUUID = false
    text.removeAll()
    for key in tape.children(fields) {
      guard tape.kind(key + 1) == .string, !tape.isCutString(key + 1) else { return nil }
      let isSubtype = try cleaner.decode(tape.string(key)) == "subType"
      guard try cleaner.decode(tape.string(key)) == (isSubtype ? "subType" : "base64") else { return nil }
      let value = try cleaner.decode(tape.string(key + 1))
      if isSubtype {
        isUUID = value == "04" || value == "4"
      } else if try !text.append(base64: value) {
        return nil
      }
    }
    guard isUUID, text.count == 16 else { return nil }
    for index in 0..<16 {
      if index == 4 || index == 6 || index == 8 || index == 10 { try text.append(ascii("-")) }
      let byte = text[index]
      try text.append((byte >> 4).hexDigit)
      try text.append(byte.hexDigit)
    }
    return try tape.derive(string: text.bytes.from(16), from: wrapper)
  }
}
