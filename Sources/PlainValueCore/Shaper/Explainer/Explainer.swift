/// Puts a failure or an event into words: what was wanted, what was there, and the way out. Most failures
/// are recovered from or outranked, and never come here.
struct Explainer: ~Copyable {
  let rules: Ref<Rules>
  var cleaner = Cleaner()
  var checker = ScalarChecker()
  var coercer = Coercer()
  var decoder = TextDecoder()
  var scratch = Buffer<UInt8>()

  init(rules: Ref<Rules>) { self.rules = rules }

  mutating func removeAll(keepingAtMost limit: Int) {
    cleaner.removeAll(keepingAtMost: limit)
    checker.removeAll(keepingAtMost: limit)
    coercer.removeAll(keepingAtMost: limit)
    decoder.removeAll(keepingAtMost: limit)
  }

  func status(of failure: Failure) -> Status {
    switch failure.complaint {
    case .duplicate, .collision, .repeatedRoot: .key
    case .nonFinite: .syntax
    default: .value
    }
  }

  private func shape(of failure: Failure) -> Shape.Reference {
    rules.schema.unsafelyUnwrapped.shapes[Int(failure.subject)]
  }

  private func assertion(of failure: Failure) -> Assertion {
    rules.schema.unsafelyUnwrapped.criteria.assertions[Int(failure.subject)]
  }

  func reason(of failure: Failure) -> Bytes {
    switch failure.complaint {
    case .never: "false"
    case .type, .numberedRows, .unscaled: "type"
    case .misshapen:
      shape(of: failure).conversion.unsafelyUnwrapped.pointee.keyword(
        isLong: shape(of: failure).conversionHasLongName)
    case .nonFinite: "non-finite"
    case .assertion: assertion(of: failure).reason(detail: failure.detail)
    case .check: shape(of: failure).checks[Int(failure.detail)].keyword
    case .required, .missingTag: "required"
    case .additionalProperties: "additionalProperties"
    case .propertyNames: "propertyNames"
    case .decoding, .decodedNUL: "x-decode"
    case .date: "format"
    case .extraction: "x-extract"
    case .noBranch: shape(of: failure).union?.isOneOf == true ? "oneOf" : "anyOf"
    case .severalBranches: "oneOf"
    case .longInteger, .longExponent, .canonicalRange: "range"
    case .duplicate, .repeatedRoot: "duplicate"
    case .collision: "collision"
    case .root: "root"
    }
  }

  @inline(never) mutating func message(for failure: Failure, in tape: borrowing Tape) throws(Fault) -> Message
  {
    let found = try description(of: failure, in: tape)
    if let plain = plainMessage(failure, found: found, in: tape) { return plain }
    switch failure.complaint {
    case .check: return try checkMessage(failure, found: found, in: tape)
    case .required: return try requiredMessage(failure, in: tape)
    case .date: return try dateRefusal(failure, in: tape).message(found: found)
    default: return try typeMessage(failure, found: found, in: tape)
    }
  }

  @inline(never) private mutating func checkMessage(
    _ failure: Failure, found: Message, in tape: borrowing Tape
  )
    throws(Fault) -> Message
  {
    let hint = try hint(for: Int(failure.node), shape(of: failure), in: tape)
    return "\(Self.message(for: shape(of: failure).checks[Int(failure.detail)], found: found))\(hint)"
  }

  @inline(never) private mutating func requiredMessage(_ failure: Failure, in tape: borrowing Tape)
    throws(Fault)
    -> Message
  {
    let (index, node) = (Int(failure.detail), Int(failure.node))
    let hint = try hint(forMissing: index, in: node, shape(of: failure), tape)
    let search = try search(for: index, in: node, shape(of: failure), tape)
    return "\(Self.message(lacking: property(of: failure).name))\(hint)\(search)"
  }

  /// Nil if the message needs a search for a way out. Each of the others takes room on the stack, so no such
  /// search may run below this function.
  @inline(never) private func plainMessage(_ failure: Failure, found: Message, in tape: borrowing Tape)
    -> Message?
  {
    let node = Int(failure.node)
    switch failure.complaint {
    case .type, .noBranch, .check, .required, .date: return nil
    case .never: return Self.message(allowingNo: found)
    case .missingTag: return Self.message(lacking: shape(of: failure).union?.tag?.name ?? "")
    case .assertion: return assertion(of: failure).message(detail: failure.detail, found: found)
    case .additionalProperties:
      let advice = Advice(#" (set "unknown": "drop" to leave it out)"#, fix: #"{"unknown":"drop"}"#)
      return failure.detail == 1
        ? "the schema allows no such member\(advice)" : "the schema allows no such member"
    case .misshapen where failure.detail == 1: return "expected a column's name, found \(found)"
    case .misshapen:
      return
        "expected \(Self.demand(of: shape(of: failure).conversion.unsafelyUnwrapped.pointee, found))"
    case .numberedRows:
      return
        "expected array, found an object whose keys are numbers, but not 0, 1, 2 and so on (give the schema \"x-rows\" to take its values as the rows)"
    case .nonFinite:
      let advice = Advice(" (set \"nonFinite\": \"null\" to read it as null)", fix: #"{"nonFinite":"null"}"#)
      return "expected a number, found \(found), which JSON lacks\(advice)"
    case .propertyNames: return Self.message(refusingKey: found)
    case .decoding:
      let name: StaticString = failure.detail == Decoding.url.rawValue ? "percent escapes" : "Base64"
      return "expected UTF-8 text in \(name), found \(found)"
    case .decodedNUL: return "expected text with no U+0000, which \"nulCharacter\" rules out, found \(found)"
    case .unscaled:
      return
        #"expected a string, found \#(found), which may have been scaled already (to scale numbers too, give "x-number-format" "units": [""]; to keep them, list the strings' units)"#
    case .extraction:
      return
        "expected a match for \(quoting: shape(of: failure).extraction.unsafelyUnwrapped.pointee.source), found \(found)"
    case .severalBranches: return Self.message(fittingSeveral: found)
    case .longInteger: return "expected an integer of at most 1000 digits, found \(found)"
    case .longExponent: return "expected numbers with exponents of at most 17 digits, found \(found)"
    case .canonicalRange:
      let quote: Advice = #" (set "bigIntegers": "string" for an id, or use another "output")"#
      let other = Advice(
        #" ("bigIntegers" quotes only an integer whose schema states no type; use another "output")"#,
        fix: #"{"output":"compact"}"#)
      let isQuotable =
        shape(of: failure).values.readsEpochs && tape.kind(node) == .number
        && isBigInteger(tape.text(node))
      return "canonical output would change the number \(found)\(isQuotable ? quote : other)"
    case .duplicate:
      return
        "the key \(found) occurs twice (set \"duplicates\" to \"first\" or \"last\" to keep one, or to \"list\")"
    case .repeatedRoot: return Self.repeatedRootMessage(found)
    case .collision:
      let other = tape.description(of: Int(failure.subject))
      let advice: StaticString = #" (set "collisions" to "first" or "last", or use "keepKeys")"#
      return "the keys \(other) and \(found) become one, with different values\(advice)"
    case .root:
      let step = rules.root[Int(failure.detail)]
      let isNameInArray = tape.kind(node) == .array && Pointer.index(step) == nil
      let advice: StaticString = isNameInArray ? " (a step * takes each of its elements)" : ""
      return "\(Self.missingRootMessage(step: step, in: found))\(advice)"
    }
  }

  static func missingRootMessage(step: Bytes, in found: Message) -> Message {
    "expected \(quoting: step) here for \"root\", found \(found) without it"
  }

  @inline(never) static func message(for check: Check, found: Message) -> Message {
    guard case .size(let least, _) = check.test, check.types != .string else {
      return "expected \(demand(of: check)), found \(found)"
    }
    return "expected \(demand(of: check)), found \(least > 0 ? "fewer" as StaticString : "more")"
  }

  @inline(never) static func message(allowingNo found: Message) -> Message {
    "the schema allows no value here, found \(found)"
  }

  @inline(never) static func message(refusingKey found: Message) -> Message {
    "expected a key that satisfies \"propertyNames\", found \(found)"
  }

  @inline(never) static func message(lacking name: Bytes) -> Message {
    "expected the member \(quoting: name), found an object without it"
  }

  @inline(never) static func message(fittingSeveral found: Message) -> Message {
    "expected just one branch of \"oneOf\" to fit, found \(found), which fits several"
  }

  @inline(never) static func message(fittingNone found: Message, of keyword: Bytes) -> Message {
    "expected a value that fits a branch of \(quoting: keyword), found \(found), which fits none"
  }

  static func repeatedRootMessage(_ key: Message) -> Message {
    "the key \(key), on the way to \"root\", occurs twice"
  }

  /// What an entry says, unless it is a recovery.
  @inline(never) func message(for event: Event, in tape: borrowing Tape) -> Message {
    let found = tape.description(of: Int(event.node))
    if let reason = event.unconverted { return reason.message(found: found) }
    switch (event.action, event.cause) {
    case (.duplicate, let cause?) where cause.complaint == .collision:
      return
        "the keys \(tape.description(of: Int(cause.subject))) and \(tape.description(of: Int(cause.node))) become one; this value was not kept"
    case (.duplicate, let cause?):
      return "the key \(tape.description(of: Int(cause.node))) repeats; this value was not kept"
    case (.filled, let cause?):
      return "the member \(quoting: property(of: cause).name) was missing and got its default"
    case (.nulled, _): return "\(found) became null"
    case (.replaced, _):
      let traits = tape.nodes[Int(event.node)].traits
      guard traits.contains(.nul) else { return "text that is not Unicode became U+FFFD" }
      guard traits.contains(.badText) else { return "U+0000 became U+FFFD" }
      return "U+0000 and text that is not Unicode became U+FFFD"
    case (.duplicate, _):
      return "a property of this name takes its value from elsewhere, so \(found) was not kept"
    case (.dropped, _):
      let advice = Advice(#" (set "unknown": "drop" if it is not wanted)"#, fix: #"{"unknown":"drop"}"#)
      return "\(found) stood beside the value that was taken, and was not kept\(advice)"
    case (.repaired, _): return "the JSON in \(found) was repaired"
    case (.rounded, _): return "\(found) was rounded to a double"
    case (.coerced, _): return "\(found) was converted to fit the schema"
    case (.filled, _): return "\(found) became the default"
    case (.unknown, _): return "the schema does not name this member; it was kept"
    default: return "\(found) was left out"
    }
  }

  /// The value that failed, with what the rules had made of it.
  @inline(never) private mutating func description(of failure: Failure, in tape: borrowing Tape)
    throws(Fault) -> Message
  {
    let node = Int(failure.node)
    let found = tape.description(of: node)
    if tape.isNested(node) { return "\(found) (made by \"nest\")" }
    switch failure.complaint {
    case .type, .check, .date, .noBranch:
      guard let value = try mappedScalar(at: node, shape(of: failure), in: tape) else {
        return "\(found)\(try remark(on: failure, in: tape))"
      }
      let quote: StaticString = value.kind == .string ? "\"" : ""
      return "\(found) (\(quote)\(showing: value.spelling)\(quote), by \"x-map\")"
    default: return found
    }
  }

  /// What the rules made of a string before it failed, if the failure makes no sense without that.
  private mutating func remark(on failure: Failure, in tape: borrowing Tape) throws(Fault) -> StaticString {
    let node = Int(failure.node)
    guard tape.kind(node) == .string else { return "" }
    let shape = shape(of: failure)
    let spelled = try cleaner.decode(tape.string(node))
    let whole = try decoded(spelled, shape)
    guard let text = shape.values.tidied(whole) else { return " (null, by \"nulls\")" }
    if shape.extraction != nil { return " (before \"x-extract\")" }
    if whole != spelled { return " (before it was decoded)" }
    if failure.complaint == .type, shape.numberFormat != nil {
      return " (read by \"x-number-format\")"
    }
    return failure.complaint == .check && text.count < whole.count ? " (before \"trim\")" : ""
  }

  private func property(of failure: Failure) -> Property {
    shape(of: failure).object.unsafelyUnwrapped.properties[Int(failure.detail)]
  }

  @inline(never) private mutating func typeMessage(
    _ failure: Failure, found: Message, in tape: borrowing Tape
  ) throws(Fault)
    -> Message
  {
    let (shape, node) = (shape(of: failure), Int(failure.node))
    var (types, hint) = (shape.types, try self.hint(for: node, shape, in: tape))
    if let union = shape.union {
      types = shape.wanted
      if types.overlaps(Types(tape.kind(node))) {
        if let tag = union.tag, tape.kind(node) == .object {
          return
            "expected an object whose \(quoting: tag.name) names a branch of \(quoting: reason(of: failure)), found one that fits none"
        }
        return Self.message(fittingNone: found, of: reason(of: failure))
      }
      for branch in union.branches.prefix(8) where hint.isEmpty {
        hint = try self.hint(for: node, branch, in: tape)
      }
    }
    return "expected \(types.description), found \(found)\(hint)"
  }

  @inline(never) private static func demand(of conversion: Conversion, _ found: Message) -> Message {
    switch conversion {
    case .pairs(let key, let value):
      "a pair, with a string as \(quoting: key.text) and any value as \(quoting: value.text), found \(found) that is none"
    case .columns(let names): "a row of at most \(names.count) columns, found more"
    case .headedTable: "a row with no more columns than the header, found more"
    case .parallelArrays: "a column: an array as long as the first, found \(found) that is none"
    case .rows(let name): "an object, to put its key in as \(quoting: name ?? ""), found \(found)"
    }
  }

  @inline(never) private static func demand(of check: Check) -> Message {
    let argument: Message = "\(showing: check.argument)"
    switch check.test {
    case .values: return check.keyword == "const" ? argument : "one of \(argument)"
    case .bound(_, let sign, let isExclusive):
      let relation: StaticString =
        sign > 0 ? (isExclusive ? "above" : "of at least") : (isExclusive ? "below" : "of at most")
      return "a number \(relation) \(argument)"
    case .multipleOf: return "a multiple of \(argument)"
    case .size:
      let side: StaticString = check.keyword.hasPrefix("min") ? "least" : "most"
      let unit: StaticString =
        check.types == .string ? "character" : check.types == .array ? "element" : "member"
      return "at \(side) \(argument) \(unit)\(check.argument == "1" ? "" as StaticString : "s")"
    case .pattern: return "a match for \(argument)"
    case .date, .format: return "the format \(argument)"
    case .uniqueItems: return "no two equal elements"
    }
  }

  private mutating func dateRefusal(_ failure: Failure, in tape: borrowing Tape) throws(Fault) -> DateRefusal
  {
    let shape = shape(of: failure)
    var scalar = try mappedScalar(at: Int(failure.node), shape, in: tape)
    if scalar == nil { scalar = try self.scalar(at: Int(failure.node), shape, in: tape) }
    return DateRefusal(
      outcome: DateOutcome(rawValue: UInt8(failure.detail)).unsafelyUnwrapped,
      kind: shape.dateKind ?? shape.values.dates.kindOfEpoch,
      rules: shape.values.dates,
      text: scalar?.text ?? "",
      isNumber: scalar?.kind == .number)
  }

  private mutating func decoded(_ text: Bytes, _ shape: Shape.Reference) throws(Fault) -> Bytes {
    guard case .text(let decoded) = try decoder.decode(text, by: shape.values.decodings) else {
      return text
    }
    return decoded
  }

  /// What `x-map` made of a scalar, if it is one of the codes.
  @inline(never) mutating func mappedScalar(at node: Int, _ shape: Shape.Reference, in tape: borrowing Tape)
    throws(Fault) -> Scalar?
  {
    guard let map = shape.fields.firstStep({ if case .map(let it) = $0 { it } else { nil } }),
      !tape.isCutString(node), let scalar = try scalar(at: node, shape, in: tape),
      let code = try map.pointee.code(
        spelled: scalar.spelling, isNumber: scalar.kind == .number, scratch: &scratch)
    else { return nil }
    return Scalar(map.pointee.values[code].kind, map.pointee.values[code].text)
  }

  /// A scalar as it is when `x-map`, dates and coercion come to it.
  mutating func scalar(at node: Int, _ shape: Shape.Reference, in tape: borrowing Tape) throws(Fault)
    -> Scalar?
  {
    let kind = tape.kind(node)
    if tape.isContainer(node) { return nil }
    if kind != .string { return kind == .number ? Scalar(number: tape.text(node)) : Scalar(kind) }
    guard let text = shape.values.tidied(try decoded(cleaner.decode(tape.string(node)), shape)) else {
      return Scalar(.null)
    }
    let match = try shape.extraction?.pointee.regex.extract(
      from: text, scratch: &checker.regexScratch)
    return Scalar(.string, match ?? text)
  }
}

extension Types {
  /// "integer, string or null"
  var description: Message {
    var (text, rest) = ("" as Message, contains(.fraction) ? subtracting(.integer) : self)
    if isEmpty { return "nothing (the schema's types exclude each other)" }
    for (bit, name) in ("boolean integer number string array object null" as Vocabulary).enumerated() {
      guard rest.remove(Types(rawValue: 1 << ((bit + 1) % 7))) != nil else { continue }
      text = "\(text)\(showing: name)"
      if !rest.isEmpty { text.appendLiteral(rest.rawValue.nonzeroBitCount == 1 ? " or " : ", ") }
    }
    return text
  }
}
