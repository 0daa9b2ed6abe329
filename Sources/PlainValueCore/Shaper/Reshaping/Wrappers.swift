// {"n":{"$numberLong":"7"}}  →  0 object  1 "n"  2 object ┄▶ 5   3 "$numberLong"  4 "7"  |  5 7 (derived)

/// The `wrappers` rule. One pass over the tape makes each wrapper stand for its plain value, so that
/// no other step need know of them.
struct Unwrapper: ~Copyable {
  private var cleaner = Cleaner()
  private var name = Buffer<UInt8>()
  private var text = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) {
    cleaner.removeAll(keepingAtMost: limit)
    name.removeAll(keepingAtMost: limit)
    text.removeAll(keepingAtMost: limit)
  }

  /// Unwraps all that lies in an input value. Returns the failure if a number is not finite and may not be.
  @inline(never) mutating func unwrap(within top: Int, _ rules: UnsafePointer<Rules>, _ tape: inout Tape)
    throws(Fault) -> Failure?
  {
    let isDynamoDB = rules.pointee.wrappers == .dynamodb
    var attributes = isDynamoDB ? top : -1
    for node in top..<tape.next(top) where node != attributes && tape.hasOneMember(node) {
      let key = try tape.string(node + 1).decoded(in: &name)
      let plain =
        isDynamoDB ? try value(ofDynamoDB: key, at: node, &tape) : try value(ofMongoDB: key, at: node, &tape)
      guard let plain else { continue }
      if tape.kind(plain) == .nonFinite, !rules.pointee.grammar.acceptsNonFinite {
        return Failure(complaint: .nonFinite, node: UInt32(plain))
      }
      if isDynamoDB, key == "M" { attributes = plain }
      tape.makeWrapper(node, of: plain)
    }
    return nil
  }

  /// What MongoDB's wrapper of this name makes of a scalar. It is `isOriginal` if it is just that scalar.
  mutating func value(ofMongoDB name: Bytes, holding scalar: Scalar) throws(Fault) -> Scalar? {
    if name == "$date" {
      guard scalar.kind == .string || scalar.kind == .number else { return nil }
      text.removeAll()
      let isDate = try DateRules.appendUTC(scalar.text, isMilliseconds: scalar.kind == .number, to: &text)
      return isDate ? Scalar(date: text.bytes) : nil
    }
    guard scalar.kind == .string else { return nil }
    if name == "$oid" || name == "$uuid" { return scalar }
    let isInteger = name == "$numberLong" || name == "$numberInt"
    guard isInteger || name == "$numberDouble" || name == "$numberDecimal" else { return nil }
    if ExactDecimal.isValid(scalar.text) {
      let number = Scalar(number: scalar.text)
      return isInteger && !number.isKnownInteger ? nil : number
    }
    let isNonFinite = !scalar.text.isEmpty && scalar.text.nonFiniteLength == scalar.text.count
    return isNonFinite && !isInteger ? Scalar(.nonFinite, scalar.text) : nil
  }

  private mutating func value(ofMongoDB name: Bytes, at wrapper: Int, _ tape: inout Tape) throws(Fault)
    -> Int?
  {
    guard name.first == ascii("$") else { return nil }
    var held = wrapper + 2
    var kind = tape.kind(held)
    if name == "$date", tape.hasOneMember(held), tape.kind(held + 2) == .string,
      try cleaner.decode(tape.string(held + 1)) == "$numberLong"
    {
      held += 2
      kind = .number
    }
    let content = tape.kind(held) == .string ? try cleaner.decode(tape.string(held)) : tape.text(held)
    guard let plain = try value(ofMongoDB: name, holding: Scalar(original: kind, content)) else { return nil }
    if plain.isOriginal { return held }
    return plain.kind == .string
      ? try tape.derive(string: plain.text, from: wrapper)
      : try tape.derive(plain.kind, plain.text, from: wrapper)
  }

  private mutating func value(ofDynamoDB name: Bytes, at wrapper: Int, _ tape: inout Tape) throws(Fault)
    -> Int?
  {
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

  private mutating func deriveNumber(in string: Int, from origin: Int, _ tape: inout Tape) throws(Fault)
    -> Int?
  {
    guard tape.kind(string) == .string else { return nil }
    let content = try cleaner.decode(tape.string(string))
    return ExactDecimal.isValid(content) ? try tape.derive(.number, content, from: origin) : nil
  }
}

extension Tape {
  fileprivate func hasOneMember(_ node: Int) -> Bool {
    kind(node) == .object && next(node) > node + 1 && next(node + 2) == next(node)
  }
}
