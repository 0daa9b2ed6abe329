/// Tells which item of a container one step of `root` names: in an object the member with that key, and in an
/// array the element with that index, or each element for `*`. It is told of the keys and commas in their order.
struct RootMatcher: BitwiseCopyable {
  private let step: Bytes
  private let wantedIndex: Int64?
  /// Whether this is a `*` at an array.
  let spreads: Bool
  /// The number of the current item.
  private(set) var index: Int64 = 0
  /// Whether the step names the current item.
  private(set) var isAtMatch: Bool
  /// Whether the container is known to have what the step asks for.
  var hasMatched: Bool

  @inline(__always) init(_ step: Bytes, in container: Container) {
    self.step = step
    wantedIndex = container == .array ? Pointer.wideIndex(step) : nil
    spreads = container == .array && step == "*"
    (isAtMatch, hasMatched) = (spreads || wantedIndex == 0, spreads)
  }

  /// For the rest of a container, after the item that `step` names.
  @inline(__always) init(past step: Bytes) {
    self.init(step, in: .object)
    hasMatched = true
  }

  @inline(__always) mutating func passComma() {
    index &+= 1
    isAtMatch = spreads || index == wantedIndex
  }

  /// False if the step names this key and an earlier one, so that `root` is ambiguous.
  @inline(__always) mutating func pass(key: Bytes) -> Bool {
    isAtMatch = key == step
    guard isAtMatch else { return true }
    defer { hasMatched = true }
    return !hasMatched
  }
}
