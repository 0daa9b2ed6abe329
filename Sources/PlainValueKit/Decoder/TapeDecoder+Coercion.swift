internal import Foundation
internal import PlainValueCore

// What becomes of a value that is not of the kind that its type reads. The decisions are those of the core's
// table; only the way to the value is found here.

extension TapeDecoder {
  @inline(never) func coercedBool(_ node: Int, at step: Step) throws -> Bool {
    let scalar = unwrapped(node)
    let value: Bool? =
      switch document.kind(scalar) {
      case .true: true
      case .false: false
      case .string, .number: Coercion.boolean(spelledBy: document.scalarText(scalar))
      default: nil
      }
    return try accept(value, node, at: step)
  }

  @inline(never) func coercedString(_ node: Int, at step: Step) throws -> String {
    let scalar = unwrapped(node)
    return try accept(isScalar(scalar) ? String(copying: document.scalarText(scalar)) : nil, node, at: step)
  }

  @inline(never) func coercedNumber<Value>(_ node: Int, at step: Step, _ convert: (Bytes) -> Value?) throws
    -> Value
  {
    let scalar = unwrapped(node)
    var value: Value?
    if document.kind(scalar) == .number {
      value = convert(document.text(scalar))
    } else if document.kind(scalar) == .string {
      var number = Buffer<UInt8>()
      let reading = allocating { try Coercion.appendNumber(in: document.content(scalar), to: &number) }
      if reading != nil { value = convert(number.bytes) }
      withExtendedLifetime(number) {}
    }
    return try accept(value, node, at: step)
  }

  /// The text of a URL or of Base64. No other scalar stands for one.
  @inline(never) func coercedText(of type: Any.Type, _ node: Int, at step: Step) throws -> String {
    let scalar = unwrapped(node)
    return try accept(
      document.kind(scalar) == .string ? document.string(scalar) : nil, as: type, node, at: step)
  }

  @inline(never) func coercedDate(_ node: Int, at step: Step) throws -> Date {
    let scalar = unwrapped(node)
    guard scalar != node else {
      return try accept(context.plan.dates.date(in: document, structure: node), node, at: step)
    }
    return try accept(try? date(scalar, at: step), node, at: step)
  }

  /// The decoder of the object that this value stands for.
  @inline(never) func coercedObject() throws -> TapeDecoder {
    let object = document.standsForEmptyObject(node) ? self : try embedded(.object)
    return try accept(object, as: [String: Any].self, node, at: .here)
  }

  /// The elements that this value stands for.
  @inline(never) func coercedArray() throws -> UnkeyedContainer {
    try accept(list(), as: [Any].self, node, at: .here)
  }

  private func list() throws -> UnkeyedContainer? {
    switch document.kind(node) {
    case .null: return nil
    case .string:
      if isBlank(node) { return UnkeyedContainer(emptying: self) }
      if let array = try embedded(.array) { return UnkeyedContainer(decoder: array) }
      guard Coercion.ContainerText(document.content(node)).mayBeWrapped else { return nil }
    case .object:
      var list = Coercion.ObjectAsList.values
      for (position, key) in document.children(node).enumerated() {
        list.add(key: document.content(key), at: position)
      }
      guard list == .element else { return list == .values ? UnkeyedContainer(decoder: self) : nil }
    default: break
    }
    return isWrapped ? nil : UnkeyedContainer(wrapping: self)
  }

  /// Reads this value as the only element of a list. An object must have a member that the type knows, or
  /// else an envelope would become one blank row.
  @inline(never) func readWrapped<Value: Decodable>(_ type: Value.Type) throws -> Value {
    let mustFit = Coercion.isWrappedOnlyIfItFits(document.kind(node))
    let list = TapeDecoder(node, in: self, at: .here, as: [Any].self, ceiling: mustFit ? [] : ceiling)
    list.granted = list.ceiling
    guard document.kind(node) == .object else { return try list.read(type, node, at: .index(0)) }
    guard let value = try list.readIfItFindsAMember(type, at: .index(0)) else {
      throw mismatch([Any].self, node, at: .here)
    }
    return value
  }

  /// Whether the node is a string of white space at most.
  func isBlank(_ node: Int) -> Bool {
    document.kind(node) == .string && document.content(node).isBlankText
  }

  /// What `coerce` makes of this node if it is a blank string that a property refuses.
  func blank(_ node: Int, isOptional: Bool, hasDefault: Bool = false) -> Coercion.Blank? {
    guard context.plan.coerces, isBlank(node) else { return nil }
    return Coercion.blank(nullFits: isOptional, isNeeded: !isOptional && !hasDefault)
  }

  /// Under `coerce`, an optional whose type refuses a blank string is nil. Throws for any other failure.
  @inline(never) func takeAsNil(_ node: Int, at step: Step, for type: Any.Type, because error: any Error)
    throws
  {
    guard ceiling.contains(.coerce), blank(node, isOptional: true) != nil, error.isRecoverable else {
      throw error
    }
    guard tolerance(for: type, at: step).contains(.coerce) else {
      throw refusing(type, node, at: step, because: error)
    }
    context.notes?.add(.coerced, node, .converted(to: Any?.self))
  }

  /// What a type that decodes itself, and has refused this value, takes in its place.
  func coercedAfterFailure<Value>(_ type: Value.Type) -> Value? {
    let scalar = unwrapped(node)
    guard document.kind(scalar) == .string else { return nil }
    var value: Value?
    if let optional = type as? any AnyOptional.Type {
      if blank(node, isOptional: true) != nil { value = .some(optional.absent as! Value) }
    } else if type == UUID.self {
      let text = String.written { _ = try Coercion.appendUUID(in: document.content(scalar), to: &$0) }
      value = UUID(uuidString: text) as? Value
    } else if let type = type as? any RawRepresentable.Type {
      value = context.onlyCase(of: type, alikeTo: document.string(scalar)).flatMap { $0 as? Value }
    }
    if value != nil { context.notes?.add(.coerced, node, .converted(to: type)) }
    return value
  }

  /// Gives the coerced value if there is one and the rules want it; else the error says what would help.
  private func accept<Value>(_ value: Value?, as type: Any.Type = Value.self, _ node: Int, at step: Step)
    throws
    -> Value
  {
    guard let value, tolerance(for: type, at: step).contains(.coerce) else {
      // Nearly anything could be a list of one, so that is no sign of what the sender meant.
      let isCoercible = value != nil && !context.plan.coerces && type != [Any].self
      throw refusing(type, node, at: step, because: mismatch(type, node, at: step, isCoercible: isCoercible))
    }
    context.notes?.add(.coerced, node, .converted(to: type))
    return value
  }

  /// The only element of an array of one scalar; else the node itself.
  private func unwrapped(_ node: Int) -> Int { document.loneScalar(in: node) ?? node }

  private func isScalar(_ node: Int) -> Bool {
    switch document.kind(node) {
    case .string, .number, .true, .false: true
    default: false
    }
  }

  /// The decoder of the JSON that this string holds, if that is of the wanted kind.
  private func embedded(_ kind: Kind) throws -> TapeDecoder? {
    guard ceiling.contains(.coerce), document.kind(node) == .string, let normalizer = context.plan.embedded
    else { return nil }
    let string = Coercion.ContainerText(document.content(node))
    guard string.kind == kind,
      string.isInBrackets
        || Document(scanning: string.text, as: normalizer.value.engines.compiled.grammar) != nil
    else { return nil }
    do {
      let (inner, report) = try Document.cleaning(
        Data(copying: string.text), with: normalizer.value, reports: true)
      guard inner.kind(0) == kind else { return nil }
      context.notes?.relay(report, about: node)
      let notes = context.notes?.inside(node)
      return TapeDecoder(root: DecodingContext(document: inner, within: context, notes: notes), for: self)
    } catch {
      // Text that only looks like JSON is of the wrong type; but the rules hold inside it too.
      if error.status == .syntax { return nil }
      throw DecodingError.corrupted(at: codingPath, by: error)
    }
  }
}

private protocol AnyOptional {
  static var absent: Self { get }
}

extension Optional: AnyOptional {
  fileprivate static var absent: Self { nil }
}
