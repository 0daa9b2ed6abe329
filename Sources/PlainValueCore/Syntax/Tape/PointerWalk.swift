/// Follows the steps of a pointer through a tape, where `*` at an array is each of its elements in turn.
struct PointerWalk: ~Copyable {
  /// Where one way through the document ends.
  enum Stop {
    case found(Int)
    /// The value at `node` lacks the step with this number.
    case missing(step: Int, node: Int)
    /// The key at this node is the step with this number, and its object has it twice.
    case repeated(step: Int, key: Int)
  }

  /// The elements of an array that are still to be visited.
  struct Fork: BitwiseCopyable {
    var next: Int
    var end: Int
    var step: Int
  }

  /// Whether a `*` has met an array.
  private(set) var hasSpread = false
  /// The element that the last stop lies in, of the innermost array that was spread, and the step after it.
  private(set) var element = 0
  private(set) var stepAfterElement = 0
  private var forks = Buffer<Fork>()
  private var scratch = Buffer<UInt8>()

  /// Starts again, at the top of the document.
  mutating func begin() throws(Fault) {
    hasSpread = false
    forks.removeAll()
    try forks.append(Fork(next: 0, end: 1, step: 0))
  }

  /// The stops come in the document's order.
  mutating func next(_ steps: Table<Bytes>, in tape: borrowing Tape) throws(Fault) -> Stop? {
    while !forks.isEmpty {
      let fork = forks.last
      guard fork.next < fork.end else {
        forks.count -= 1
        continue
      }
      element = fork.next
      stepAfterElement = fork.step
      forks.last.next = tape.next(element)
      if let stop = try follow(steps, in: tape) { return stop }
    }
    return nil
  }

  /// Nil if the way forks before it ends.
  private mutating func follow(_ steps: Table<Bytes>, in tape: borrowing Tape) throws(Fault)
    -> Stop?
  {
    var node = element
    for step in stepAfterElement..<steps.count {
      let kind = tape.kind(node)
      guard kind == .object || kind == .array else { return .missing(step: step, node: node) }
      var matcher = RootMatcher(steps[step], in: kind == .object ? .object : .array)
      if matcher.spreads {
        hasSpread = true
        try forks.append(Fork(next: node + 1, end: tape.next(node), step: step + 1))
        return nil
      }
      var found: Int?
      for child in tape.children(node) {
        if kind == .object, try !matcher.pass(key: tape.string(child).decoded(in: &scratch)) {
          return .repeated(step: step, key: child)
        }
        if matcher.isAtMatch { found = kind == .object ? child + 1 : child }
        if found != nil, kind == .array { break }
        matcher.passComma()
      }
      guard let found else { return .missing(step: step, node: node) }
      node = found
    }
    return .found(node)
  }
}
