/// Keeps the time that a job takes linear in its input, whatever the schema. Unions and nested checks
/// can come back to a value again and again, so the shaper pays for each value that it enters, and
/// between two frames for what its tape, binder, draft and memo have metered.
struct WorkBudget {
  private(set) var left: Int64 = 0
  /// Below this, the job has taken much more work than its size explains.
  private var strainedBelow: Int64 = 0

  init() {}

  /// `size` is the job's in nodes, and in words of its text.
  init(_ work: Int64, forSize size: Int) {
    left = work
    strainedBelow = work - 1000 - 4 * Int64(size)
  }

  @inline(__always) var isSpent: Bool { left < 0 }
  @inline(__always) var isStrained: Bool { left < strainedBelow }

  @inline(__always) mutating func charge(_ work: Int) { left &-= Int64(work) }
}
