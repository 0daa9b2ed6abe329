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
  /// How many keys `allKeys` gave, which is how a dictionary reads an object.
  var listedKeyCount = 0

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
    try read(type, node, at: .here)
  }

  func checkDepth() throws {
    guard depth >= context.depthLimit else { return }
    let cause = PlainValueError.tooDeep(context.depthLimit, advice: " (raise the decoder's depthLimit)")
    throw DecodingError.corrupted(at: codingPath, by: cause)
  }
}
