internal import Foundation
internal import PlainValueCore

extension TapeDecoder {
  /// Reads this node or a child. Inlined where the type is known, all but one of the branches fall away.
  @inline(__always) func read<Value: Decodable>(
    _ type: Value.Type, _ node: Int, at step: @autoclosure () -> Step
  ) throws -> Value {
    if Self.isScalar(type) { return try readScalar(type, node, at: step()) }
    let step = step()
    let decoder = TapeDecoder(node, in: self, at: step, as: type, ceiling: tolerance(for: type, at: step))
    do { return try decoder.build { try decoder.initialize(type) } } catch {
      throw refusing(type, node, at: step, because: error)
    }
  }

  @inline(__always) static func isScalar<Value>(_ type: Value.Type) -> Bool {
    type == String.self || type == Int.self || type == Int64.self || type == Double.self || type == Bool.self
      || type == Date.self || reader(ofRare: type) != nil
  }

  /// Apart from `read`, since its frame is large in a debug build, and must not be there for each level.
  @inline(__always) private func readScalar<Value>(
    _ type: Value.Type, _ node: Int, at step: @autoclosure () -> Step
  ) throws -> Value {
    if type == String.self { return unsafeBitCast(try string(node, at: step()), to: type) }
    if type == Int.self { return unsafeBitCast(try integer(Int.self, node, at: step()), to: type) }
    if type == Int64.self { return unsafeBitCast(try integer(Int64.self, node, at: step()), to: type) }
    if type == Double.self { return unsafeBitCast(try double(node, at: step()), to: type) }
    if type == Bool.self { return unsafeBitCast(try bool(node, at: step()), to: type) }
    if type == Date.self { return unsafeBitCast(try date(node, at: step()), to: type) }
    return try Self.reader(ofRare: type)?(self, node, step()) as! Value
  }

  /// Reads a child that may be null.
  @inline(__always) func readIfPresent<Value: Decodable>(
    _ type: Value.Type, _ node: Int, at step: @autoclosure () -> Step
  ) throws -> Value? {
    if document.kind(node) == .null { return nil }
    do { return try read(type, node, at: step()) } catch {
      try takeAsNil(node, at: step(), for: type, because: error)
      return nil
    }
  }

  /// Nil for a type that decodes itself. Not generic, since an optional of a generic type would cost each
  /// value a search for its metadata.
  private static func reader(ofRare type: Any.Type) -> ((TapeDecoder, Int, Step) throws -> Any)? {
    if type == Int8.self { return { try $0.integer(Int8.self, $1, at: $2) } }
    if type == Int16.self { return { try $0.integer(Int16.self, $1, at: $2) } }
    if type == Int32.self { return { try $0.integer(Int32.self, $1, at: $2) } }
    if type == UInt.self { return { try $0.integer(UInt.self, $1, at: $2) } }
    if type == UInt8.self { return { try $0.integer(UInt8.self, $1, at: $2) } }
    if type == UInt16.self { return { try $0.integer(UInt16.self, $1, at: $2) } }
    if type == UInt32.self { return { try $0.integer(UInt32.self, $1, at: $2) } }
    if type == UInt64.self { return { try $0.integer(UInt64.self, $1, at: $2) } }
    if #available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *) {
      if type == Int128.self { return { try $0.integer(Int128.self, $1, at: $2) } }
      if type == UInt128.self { return { try $0.integer(UInt128.self, $1, at: $2) } }
    }
    if type == Float.self { return { try $0.number($1, at: $2, Float.init(nearestTo:)) as Float } }
    if type == PlainNumber.self {
      return { try $0.number($1, at: $2, PlainNumber.init(copying:)) as PlainNumber }
    }
    if type == Decimal.self {
      return { try $0.number($1, at: $2) { Decimal(exactly: PlainNumber(copying: $0)) } as Decimal }
    }
    if type == URL.self { return { try $0.parsed("a URL", $1, at: $2) { URL(string: $0) } as URL } }
    if type == Data.self {
      return { try $0.parsed("Base64", $1, at: $2) { Data(base64Encoded: $0) } as Data }
    }
    return nil
  }

  @inline(__always) private func bool(_ node: Int, at step: @autoclosure () -> Step) throws -> Bool {
    let kind = document.kind(node)
    guard kind == .true || kind == .false else { return try coercedBool(node, at: step()) }
    return kind == .true
  }

  @inline(__always) private func double(_ node: Int, at step: @autoclosure () -> Step) throws -> Double {
    try number(node, at: step(), Double.init(nearestTo:))
  }

  @inline(__always) private func string(_ node: Int, at step: @autoclosure () -> Step) throws -> String {
    guard document.kind(node) == .string else { return try coercedString(node, at: step()) }
    return document.string(node)
  }

  private func parsed<Value>(_ name: String, _ node: Int, at step: Step, _ parse: (String) -> Value?) throws
    -> Value
  {
    let text =
      document.kind(node) == .string ? document.string(node) : try coercedText(of: Value.self, node, at: step)
    if let value = parse(text) { return value }
    throw DecodingError.corrupted(at: path(to: step), "expected \(name), found \(text.excerpt)")
  }

  @inline(__always) private func integer<Value: FixedWidthInteger>(
    _ type: Value.Type, _ node: Int, at step: @autoclosure () -> Step
  ) throws -> Value {
    try number(node, at: step()) { Value(exactlyNumber: $0) }
  }

  @inline(__always) private func number<Value>(
    _ node: Int, at step: @autoclosure () -> Step, _ convert: (Bytes) -> Value?
  ) throws -> Value {
    guard document.kind(node) == .number else { return try coercedNumber(node, at: step(), convert) }
    if let value = convert(document.text(node)) { return value }
    throw misfit(Value.self, node, at: step())
  }

  func date(_ node: Int, at step: @autoclosure () -> Step) throws -> Date {
    let isNumber = document.kind(node) == .number
    guard isNumber || document.kind(node) == .string else { return try coercedDate(node, at: step()) }
    return try context.plan.dates.date(document.scalarText(node), isNumber: isNumber, at: path(to: step()))
  }

  @inline(never) private func misfit(_ type: Any.Type, _ node: Int, at step: Step) -> any Error {
    let isFraction = type is any BinaryInteger.Type && ExactDecimal(document.text(node))?.isInteger == false
    let message = "the number \(document.number(node).text.excerpt) does not fit in \(type)"
    return DecodingError.corrupted(
      at: path(to: step), by: PlainValueError(.value, reason: isFraction ? "type" : "range", message))
  }

  @inline(never) func mismatch(_ type: Any.Type, _ node: Int, at step: Step, isCoercible: Bool = false)
    -> any Error
  {
    let advice = isCoercible ? " (give the decoder Rules(coerce: true) to accept it)" : ""
    let message = "expected \(type), found \(document.description(of: node))\(advice)"
    let context = DecodingError.Context(
      codingPath: path(to: step), debugDescription: message,
      underlyingError: isCoercible
        ? PlainValueError(.value, reason: "type", fix: Self.coercing, message) : nil)
    return document.kind(node) == .null
      ? DecodingError.valueNotFound(type, context) : DecodingError.typeMismatch(type, context)
  }

  private static let coercing = Rules(coerce: true)
}

extension Float {
  /// From the text, since rounding to a `Double` first could round twice.
  fileprivate init?(nearestTo text: Bytes) {
    guard let value = Float(String(copying: text)), value.isFinite, value.isZero == ExactDecimal(text)?.isZero
    else { return nil }
    self = value
  }
}
