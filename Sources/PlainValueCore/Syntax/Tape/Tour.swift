/// Visits a value of a tape and all that lies in it, in the document's order and with no recursion.
struct Tour: ~Copyable {
  enum Stop {
    /// The node is resolved. A container is entered by the next call, so it can be regrouped until then.
    case value(Int)
    case end(isObject: Bool)
  }

  struct Open: BitwiseCopyable {
    var children: Tape.Walk
    var isObject: Bool
    var count: UInt32 = 0
  }

  /// The node of the last value's key, if it is a member.
  private(set) var key: Int?
  private var open = Buffer<Open>()
  private var top: Int?
  private var toEnter: Int?

  /// The last value's place in its container. Nil for the top one.
  var index: UInt32? { open.isEmpty ? nil : open.last.count - 1 }

  mutating func removeAll(keepingAtMost limit: Int) { open.removeAll(keepingAtMost: limit) }

  mutating func begin(at node: Int) { (top, key, toEnter, open.count) = (node, nil, nil, 0) }

  @inline(__always) mutating func next(in tape: borrowing Tape) throws(Fault) -> Stop? {
    if let entered = toEnter.take() {
      let node = tape.resolved(entered)
      try open.append(Open(children: tape.walk(node), isObject: tape.kind(node) == .object))
    }
    var value = top.take()
    if !open.isEmpty {
      guard let child = open.last.children.next(in: tape) else {
        return .end(isObject: open.popLast().unsafelyUnwrapped.isObject)
      }
      open.last.count &+= 1
      (key, value) = open.last.isObject ? (child, child &+ 1) : (nil, child)
    }
    guard let node = value.map({ tape.resolved($0) }) else { return nil }
    if tape.isContainer(node) { toEnter = node }
    return .value(node)
  }
}
