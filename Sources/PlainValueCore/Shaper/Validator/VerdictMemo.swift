/// How criteria ended for values. A recursive schema can come back to a value from every level above it;
/// with this, each pair is judged once. Nothing is kept until far more frames have ended than the values explain.
struct VerdictMemo: ~Copyable {
  var isPaused = false
  private var verdicts: KeptResults<Bool>
  private var frameCount = 0

  init(hashKey: HashKey) { verdicts = KeptResults(hashKey: hashKey) }

  @inline(__always) mutating func removeAll() {
    frameCount = 0
    verdicts.removeAll()
  }

  @inline(__always) private static func label(_ task: Validator.Task) -> KeptResults<Bool>.Label {
    (UInt32(truncatingIfNeeded: task.value), UInt32(truncatingIfNeeded: task.criteria), 0)
  }

  @inline(__always) func find(_ task: Validator.Task) -> Bool? { verdicts.find(Self.label(task)) }

  @inline(__always) mutating func add(_ task: Validator.Task, passes: Bool, among nodeCount: Int)
    throws(Fault)
  {
    frameCount = frameCount.adding(clamped: 1)
    if frameCount / 16 > 64 &+ nodeCount, !isPaused { _ = try verdicts.add(passes, for: Self.label(task)) }
  }
}
