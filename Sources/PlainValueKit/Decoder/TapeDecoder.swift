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
  /// How many keys `allKeys` gave, which is how a dictionary or an enum reads an object.
  @exclusivity(unchecked) var listedKeyCount = -1
  /// The types of the keys that this object has been read with.
  @exclusivity(unchecked) private(set) var firstKeyType: (any CodingKey.Type)?
  @exclusivity(unchecked) private(set) var laterKeyTypes: [any CodingKey.Type] = []

  private init(_ node: Int, of context: DecodingContext, parent: TapeDecoder?, at step: Step, depth: Int) {
    self.context = context
    self.node = node
    self.parent = parent
    self.step = step
    self.depth = depth
  }

  convenience init(root context: DecodingContext, at step: Step = .here) {
    self.init(0, of: context, parent: nil, at: step, depth: 0)
  }

  /// The decoder of the JSON that `host`, a string, holds.
  convenience init(root context: DecodingContext, for host: TapeDecoder) {
    self.init(0, of: context, parent: host, at: .here, depth: host.depth)
  }

  convenience init(_ node: Int, in parent: TapeDecoder, at step: Step) {
    self.init(node, of: parent.context, parent: parent, at: step, depth: parent.depth &+ 1)
  }

  /// The decoder of this node or of a child.
  @inline(__always) func decoder(of node: Int, at step: Step) -> TapeDecoder {
    if case .here = step { self } else { TapeDecoder(node, in: self, at: step) }
  }

  /// Whether `coerce` has made this value a list of one already. It does so only once.
  var isOnlyElementOfItself: Bool { parent?.node == node && parent?.context === context }

  var keyTypes: [any CodingKey.Type] { firstKeyType.map { [$0] + laterKeyTypes } ?? [] }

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
    guard document.kind(node) == .object else {
      let object = try coercedObject()
      try checkDepth()
      return KeyedDecodingContainer(KeyedContainer(decoder: object))
    }
    try checkDepth()
    if firstKeyType == nil {
      firstKeyType = type
    } else if !keyTypes.contains(where: { $0 == type }) {
      laterKeyTypes.append(type)
    }
    return KeyedDecodingContainer(KeyedContainer(decoder: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    let container = document.kind(node) == .array ? UnkeyedContainer(decoder: self) : try coercedArray()
    try checkDepth()
    return container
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
