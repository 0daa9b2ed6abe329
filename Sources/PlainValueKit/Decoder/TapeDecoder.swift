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
  let parent: TapeDecoder?
  let step: Step
  /// The type whose initializer reads this node; nil for a container that is nested in its parent's.
  let type: Any.Type?
  /// The most that the rules may do to this value.
  let ceiling: Tolerance
  /// What they may do to every read in this run of the initializer.
  @exclusivity(unchecked) var granted: Tolerance = []
  var refusal: Refusal?
  /// Whether `coerce` has made this value a list of one already. It does so only once.
  @exclusivity(unchecked) var isWrapped = false
  /// Whether it is the rule `lossy`, and no wrapper, that drops this collection's elements.
  @exclusivity(unchecked) var dropsByRule = false
  private let depth: Int
  /// How many keys `allKeys` gave, which is how a dictionary or an enum reads an object.
  @exclusivity(unchecked) var listedKeyCount = -1
  /// The types of the keys that this object has been read with.
  @exclusivity(unchecked) private(set) var firstKeyType: (any CodingKey.Type)?
  @exclusivity(unchecked) private(set) var laterKeyTypes: [any CodingKey.Type] = []
  /// Whether the type has sources for names that some of its keys lack.
  @exclusivity(unchecked) var hasStraySources = false

  /// The decoder that the top value is read from.
  init(root context: DecodingContext, at step: Step = .here) {
    (self.context, node, parent, self.step, depth) = (context, 0, nil, step, 0)
    (type, ceiling, granted) = (nil, context.plan.tolerance, context.plan.tolerance)
  }

  /// The decoder of a document that was made of `host`'s value.
  init(root context: DecodingContext, for host: TapeDecoder) {
    (self.context, node, parent, step, depth) = (context, 0, host, .here, host.depth)
    (type, ceiling, granted) = (nil, host.ceiling, host.granted)
  }

  /// The decoder of a container that the initializer which reads `parent` opens.
  convenience init(_ node: Int, in parent: TapeDecoder, at step: Step) {
    self.init(node, in: parent, at: step, as: nil, ceiling: parent.ceiling)
    granted = parent.granted
  }

  @inline(__always)
  init(_ node: Int, in parent: TapeDecoder, at step: Step, as type: Any.Type?, ceiling: Tolerance) {
    (context, self.node, self.parent, self.step) = (parent.context, node, parent, step)
    (self.type, self.ceiling) = (type, ceiling)
    if case .here = step { depth = parent.depth } else { depth = parent.depth &+ 1 }
    if _slowPath(node == parent.node) {
      if case .index = step { isWrapped = true } else { isWrapped = parent.isWrapped }
    }
  }

  /// The decoder of the value whose initializer uses this one.
  var owner: TapeDecoder { type == nil ? parent?.owner ?? self : self }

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
    let object = document.kind(node) == .object ? self : try coercedObject()
    try checkDepth()
    if firstKeyType == nil {
      firstKeyType = type
    } else if !keyTypes.contains(where: { $0 == type }) {
      laterKeyTypes.append(type)
    }
    return KeyedDecodingContainer(try KeyedContainer(decoder: object, for: self))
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

  @inline(__always) func checkDepth() throws {
    if _slowPath(depth >= min(context.depthLimit, 16)) { try checkRoom() }
  }

  /// One level may take several initializers, as an enum of dictionaries of optionals does, and their frames
  /// are large in a debug build. So the stack is measured too: the default limit leaves 64 of 512 KiB.
  @inline(never) private func checkRoom() throws {
    let levels = min(max(context.depthLimit, 128), PlainValue.depthLimit * 16)
    guard depth >= context.depthLimit || context.stackStart &- stackPosition() > levels * 3584 else { return }
    let cause = PlainValueError.tooDeep(depth, advice: " (raise the decoder's depthLimit)")
    throw DecodingError.corrupted(at: codingPath, by: cause)
  }
}

/// Gets lower with each call that is open.
@inline(never) func stackPosition() -> Int {
  var marker = 0
  return withUnsafeMutablePointer(to: &marker) { Int(bitPattern: $0) }
}
