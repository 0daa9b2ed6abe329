internal import Foundation
internal import PlainValueCore

/// The decoder of one node. Scalars are read without one of their own, and the coding path is worked
/// out from the chain of parents only when it is asked for.
final class TapeDecoder: Decoder, SingleValueDecodingContainer {
  /// How a value is reached from the decoder that reads it.
  enum Step {
    case here
    case key(any CodingKey)
    case index(Int)
  }

  let context: DecodingContext
  let node: Int
  private let parent: TapeDecoder?
  private let step: Step
  private let depth: Int

  init(root context: DecodingContext) {
    (self.context, node, parent, step, depth) = (context, 0, nil, .here, 0)
  }

  init(_ node: Int, in parent: TapeDecoder, at step: Step) {
    (context, self.node, self.parent, self.step, depth) = (
      parent.context, node, parent, step, parent.depth &+ 1
    )
  }

  @inline(__always) var document: Document { context.document }
  var userInfo: [CodingUserInfoKey: Any] { context.userInfo }
  var codingPath: [any CodingKey] { path(to: .here) }

  func path(to last: Step) -> [any CodingKey] {
    let steps = sequence(first: self) { $0.parent }.map(\.step).reversed() + [last]
    return steps.compactMap { step -> (any CodingKey)? in
      switch step {
      case .here: nil
      case .key(let key): key
      case .index(let index): IndexKey(index)
      }
    }
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    guard document.kind(node) == .object else { throw mismatch([String: Any].self, node, at: .here) }
    try checkDepth()
    return KeyedDecodingContainer(KeyedContainer(decoder: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    guard document.kind(node) == .array else { throw mismatch([Any].self, node, at: .here) }
    try checkDepth()
    return UnkeyedContainer(decoder: self)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  func decodeNil() -> Bool { document.kind(node) == .null }

  @inline(__always) func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try readScalar(type, node, at: .here) ?? Value(from: self)
  }

  /// Reads a child. Inlined where the type is known, all but one of the branches fall away.
  @inline(__always) func read<Value: Decodable>(
    _ type: Value.Type, _ node: Int, at step: @autoclosure () -> Step
  )
    throws -> Value
  {
    try readScalar(type, node, at: step()) ?? Value(from: TapeDecoder(node, in: self, at: step()))
  }

  private func checkDepth() throws {
    guard depth >= context.depthLimit else { return }
    let cause = PlainValueError.tooDeep(context.depthLimit, advice: " (raise the decoder's depthLimit)")
    throw DecodingError.corrupted(at: codingPath, by: cause)
  }
}

extension TapeDecoder {
  /// Nil for a type that decodes itself.
  @inline(__always) private func readScalar<Value>(
    _ type: Value.Type, _ node: Int, at step: @autoclosure () -> Step
  )
    throws -> Value?
  {
    @inline(__always) func cast<Known>(_ value: Known) -> Value { unsafeBitCast(value, to: Value.self) }
    if type == String.self { return cast(try string(node, as: type, at: step())) }
    if type == Int.self { return cast(try integer(Int.self, node, at: step())) }
    if type == Int64.self { return cast(try integer(Int64.self, node, at: step())) }
    if type == Double.self { return cast(try number(node, at: step(), Double.init(nearestTo:))) }
    if type == Date.self { return cast(try date(node, at: step())) }
    if type == Bool.self {
      let kind = document.kind(node)
      guard kind == .true || kind == .false else { throw mismatch(type, node, at: step()) }
      return cast(kind == .true)
    }
    return try readRareScalar(type, node, at: step())
  }

  /// Out of line, so that its temporaries are not on the stack at each level of a recursive type.
  @inline(never) private func readRareScalar<Value>(
    _ type: Value.Type, _ node: Int, at step: @autoclosure () -> Step
  )
    throws -> Value?
  {
    func cast<Known>(_ value: Known) -> Value { unsafeBitCast(value, to: Value.self) }
    func exact(_ text: Bytes) -> PlainNumber { PlainNumber(unchecked: String(copying: text)) }
    if type == Int8.self { return cast(try integer(Int8.self, node, at: step())) }
    if type == Int16.self { return cast(try integer(Int16.self, node, at: step())) }
    if type == Int32.self { return cast(try integer(Int32.self, node, at: step())) }
    if type == UInt.self { return cast(try integer(UInt.self, node, at: step())) }
    if type == UInt8.self { return cast(try integer(UInt8.self, node, at: step())) }
    if type == UInt16.self { return cast(try integer(UInt16.self, node, at: step())) }
    if type == UInt32.self { return cast(try integer(UInt32.self, node, at: step())) }
    if type == UInt64.self { return cast(try integer(UInt64.self, node, at: step())) }
    if #available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *) {
      if type == Int128.self { return cast(try integer(Int128.self, node, at: step())) }
      if type == UInt128.self { return cast(try integer(UInt128.self, node, at: step())) }
    }
    if type == Float.self { return cast(try number(node, at: step(), Float.init(nearestTo:))) }
    if type == Decimal.self { return cast(try number(node, at: step()) { Decimal(exactly: exact($0)) }) }
    if type == PlainNumber.self { return cast(try number(node, at: step(), exact)) }
    if type == URL.self { return cast(try parsed("a URL", node, at: step()) { URL(string: $0) }) }
    if type == Data.self { return cast(try parsed("Base64", node, at: step()) { Data(base64Encoded: $0) }) }
    return nil
  }

  @inline(__always) private func string(_ node: Int, as type: Any.Type, at step: @autoclosure () -> Step)
    throws
    -> String
  {
    guard document.kind(node) == .string else { throw mismatch(type, node, at: step()) }
    return document.string(node)
  }

  private func parsed<Value>(_ name: String, _ node: Int, at step: Step, _ parse: (String) -> Value?) throws
    -> Value
  {
    let text = try string(node, as: Value.self, at: step)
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
    guard document.kind(node) == .number else { throw mismatch(Value.self, node, at: step()) }
    if let value = convert(document.text(node)) { return value }
    throw misfit(Value.self, node, at: step())
  }

  private func date(_ node: Int, at step: @autoclosure () -> Step) throws -> Date {
    let isNumber = document.kind(node) == .number
    guard isNumber || document.kind(node) == .string else { throw mismatch(Date.self, node, at: step()) }
    let text = isNumber ? document.text(node) : document.content(node)
    return try context.dates.date(text, isNumber: isNumber, at: path(to: step()))
  }

  @inline(never) private func misfit(_ type: Any.Type, _ node: Int, at step: Step) -> any Error {
    DecodingError.corrupted(
      at: path(to: step), "the number \(document.number(node).text.excerpt) does not fit in \(type)")
  }

  @inline(never) private func mismatch(_ type: Any.Type, _ node: Int, at step: Step) -> any Error {
    let found =
      switch document.kind(node) {
      case .null, .nonFinite, .alias: "null"
      case .true, .false: "a boolean"
      case .number: "a number"
      case .string: "the string \(document.string(node).excerpt)"
      case .array: "an array"
      case .object: "an object"
      }
    let context = DecodingError.Context(
      codingPath: path(to: step), debugDescription: "expected \(type), found \(found)")
    return document.kind(node) == .null
      ? DecodingError.valueNotFound(type, context) : DecodingError.typeMismatch(type, context)
  }
}

extension Float {
  /// From the text, since rounding to a `Double` first could round twice.
  fileprivate init?(nearestTo text: Bytes) {
    guard let value = Float(String(copying: text)), value.isFinite, value.isZero == ExactDecimal(text)?.isZero
    else { return nil }
    self = value
  }
}
