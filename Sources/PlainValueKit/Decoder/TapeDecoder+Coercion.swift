internal import Foundation
internal import PlainValueCore

// What becomes of a value that is not of the kind that its type reads. The spellings come from the core's
// table; only the way to the value is found here.

extension TapeDecoder {
  @inline(never) func coercedBool(_ node: Int, at step: Step) throws -> Bool {
    let scalar = unwrapped(node)
    let value: Bool? =
      switch document.kind(scalar) {
      case .true: true
      case .false: false
      case .string, .number: Coercion.boolean(spelledBy: document.scalarText(scalar))?.value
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
    let isEmptyArray = document.kind(node) == .array && document.next(node) == node + 1
    return try accept(isEmptyArray ? self : embedded(.object), as: [String: Any].self, node, at: .here)
  }

  /// The elements that this value stands for.
  @inline(never) func coercedArray() throws -> UnkeyedContainer {
    var list: UnkeyedContainer?
    if let inner = try embedded(.array) {
      list = UnkeyedContainer(decoder: inner)
    } else if document.kind(node) == .object, let indices = digitKeys() {
      let isList = indices.enumerated().allSatisfy { String($0) == $1 }
      list = isList ? UnkeyedContainer(decoder: self) : nil
    } else if document.kind(node) != .null, !isOnlyElementOfItself {
      list = UnkeyedContainer(wrapping: self)
    }
    return try accept(list, as: [Any].self, node, at: .here)
  }

  /// Whether the node is `""` where that means nil, which is then noted.
  @inline(__always) func isBlank(_ node: Int, for type: Any.Type) -> Bool {
    context.plan.coerces && document.kind(node) == .string && document.text(node).count == 2
      && takesAsNil(node, for: type)
  }

  /// What a type that decodes itself, and has refused this value, takes in its place.
  func coercedAfterFailure<Value>(_ type: Value.Type) -> Value? {
    if let optional = type as? any AnyOptional.Type {
      return isBlank(node, for: optional.wrappedType) ? .some(optional.absent as! Value) : nil
    }
    let scalar = unwrapped(node)
    guard document.kind(scalar) == .string else { return nil }
    var value: Value?
    if type == UUID.self {
      let text = String.written { _ = try Coercion.appendUUID(in: document.content(scalar), to: &$0) }
      value = UUID(uuidString: text) as? Value
    } else if let cases = allCases(of: type) {
      value = Self.onlyCase(among: cases, alikeTo: document.string(scalar))
    }
    if value != nil { context.notes?.add(.coerced, node, .converted(to: type)) }
    return value
  }

  /// Nil also if a case has this very text, since the type then had its own reason to refuse it.
  private static func onlyCase<Value>(among cases: [Value], alikeTo text: String) -> Value? {
    let form = text.alikeForm
    var alike: [Value] = []
    for candidate in cases {
      guard let name = (candidate as? any RawRepresentable)?.rawValue as? String, name != text else {
        return nil
      }
      if name.alikeForm == form { alike.append(candidate) }
    }
    return alike.count == 1 ? alike[0] : nil
  }

  /// Gives the coerced value if there is one and the rules want it; else the error says what would help.
  private func accept<Value>(_ value: Value?, as type: Any.Type = Value.self, _ node: Int, at step: Step)
    throws
    -> Value
  {
    guard let value else { throw mismatch(type, node, at: step) }
    guard context.plan.coerces else {
      // Nearly anything could be a list of one, so that is no sign of what the sender meant.
      throw mismatch(type, node, at: step, isCoercible: context.plan.followsTypes && type != [Any].self)
    }
    context.notes?.add(.coerced, node, .converted(to: type))
    return value
  }

  @inline(never) private func takesAsNil(_ node: Int, for type: Any.Type) -> Bool {
    guard type == URL.self || type == Date.self || type == PlainNumber.self || type is any Numeric.Type else {
      return false
    }
    context.notes?.add(.coerced, node, .converted(to: Any?.self))
    return true
  }

  /// The only element of an array of one scalar; else the node itself.
  private func unwrapped(_ node: Int) -> Int {
    document.kind(node) == .array && document.next(node) == node + 2 && isScalar(node + 1) ? node + 1 : node
  }

  private func isScalar(_ node: Int) -> Bool {
    switch document.kind(node) {
    case .string, .number, .true, .false: true
    default: false
    }
  }

  /// This object's keys, if they are all made of digits.
  private func digitKeys() -> [String]? {
    var keys: [String] = []
    document.forEachKey(of: node) { keys.append(document.string($0)) }
    let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
    return keys.allSatisfy { !$0.isEmpty && $0.utf8.allSatisfy(digits.contains) } ? keys : nil
  }

  /// The decoder of the JSON that this string holds, if that is of the wanted kind.
  private func embedded(_ kind: Kind) throws -> TapeDecoder? {
    guard document.kind(node) == .string, let normalizer = context.plan.embedded else { return nil }
    let text = document.string(node)
    guard text.utf8.first(where: { $0 > 0x20 }) == UInt8(ascii: kind == .array ? "[" : "{") else {
      return nil
    }
    do {
      let (inner, report) = try Document.cleaning(Data(text.utf8), with: normalizer.value, reports: true)
      context.notes?.relay(report, about: node)
      return TapeDecoder(root: DecodingContext(document: inner, inside: node, of: context), for: self)
    } catch {
      // Text that only looks like JSON is just a string; but the rules hold inside it too.
      if error.status == .syntax { return nil }
      throw DecodingError.corrupted(at: codingPath, by: error)
    }
  }
}

private protocol AnyOptional {
  static var wrappedType: Any.Type { get }
  static var absent: Self { get }
}

extension Optional: AnyOptional {
  fileprivate static var wrappedType: Any.Type { Wrapped.self }
  fileprivate static var absent: Self { nil }
}
