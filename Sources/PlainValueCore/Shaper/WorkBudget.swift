/// Keeps the time that a job takes linear in its input, whatever the schema. Unions and nested checks
/// can come back to a value again and again, so the shaper pays for each value that it enters, and
/// between two frames for what its tape, binder, draft and memo have metered.
struct WorkBudget {
  private(set) var left: Int64 = 0
  /// Below this, the job has taken much more work than its size explains.
  private var strainedBelow: Int64 = 0
  private var rate: Int64 = 0

  init() {}

  /// The job gets `rate` for each unit of its `size`, which is in nodes, and in words of its text.
  init(_ base: Int64, rate: Int, forSize size: Int) {
    self.rate = Int64(rate)
    (left, strainedBelow) = (base, base - 1000)
    grant(forSize: size)
  }

  @inline(__always) mutating func grant(forSize size: Int) {
    left &+= rate &* Int64(size)
    strainedBelow &+= (rate &- 4) &* Int64(size)
  }

  @inline(__always) var isSpent: Bool { left < 0 }
  @inline(__always) var isStrained: Bool { left < strainedBelow }

  @inline(__always) mutating func charge(_ work: Int) { left &-= Int64(work) }
}

extension Shaper {
  /// A container that a rule makes can be far larger than the input that it is made of, so it raises the
  /// budget as input of its size would. Each input node does so once, however often it is visited.
  @inline(never) mutating func grantWork(forDerived container: Int) {
    guard tape.origin(container) >= stack.grantedUpTo else { return }
    stack.grantedUpTo = tape.origin(container) + 1
    var size = 0
    for node in container..<tape.next(container) {
      size = size.adding(clamped: tape.kind(node) == .string ? 1 + tape.text(node).count / 8 : 1)
    }
    budget.grant(forSize: min(size, draft.limit))
  }
}
