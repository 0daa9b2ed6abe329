/// How many members of a value were found by properties, which ranks a union's branches.
struct MatchCount: BitwiseCopyable {
  /// Of the value itself, and of the values inside it.
  var (own, inner): (UInt32, UInt32) = (0, 0)
  /// What it adds to its container's `inner`.
  private var total: UInt32 = 0
  /// The node that has the members, if the value was written as an object.
  var object: UInt32?
  /// Whether another branch might find more inside it.
  var mayGrow = false
  /// Whether the value's shape has properties, and does not take all its other members as data.
  var isByName = false
  /// Whether a property found one of its own members by an alike key, a stated name or a path.
  var isIndirect = false

  @inline(__always) mutating func add(_ child: MatchCount) {
    inner &+= child.total
    if child.mayGrow { mayGrow = true }
  }

  /// Says how an object's own members were found.
  mutating func describe(_ members: Table<Member>, under shape: Shape.Reference) {
    let object = shape.object.unsafelyUnwrapped
    let isMap = object.othersAreData || members.contains { $0.role == .data }
    let hasOthers = members.contains { $0.role == .other || $0.role == .omitted }
    isByName = !object.properties.isEmpty && (!isMap || hasOthers)
    isIndirect = members.contains { $0.isIndirect }
  }

  /// What the input does not spell out as a container counts only for its own members.
  @inline(__always) func closed(own: Int, hasOthers: Bool, isDerived: Bool) -> MatchCount {
    var finds = isDerived ? MatchCount() : self
    finds.own = UInt32(truncatingIfNeeded: own)
    if !isDerived { finds.total = finds.own &+ inner }
    if hasOthers || isDerived { finds.mayGrow = true }
    return finds
  }
}
