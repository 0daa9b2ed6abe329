/// How criteria ended for values. A recursive schema can come back to a value from every level above it;
/// with this, each pair is judged once. Nothing is kept until far more frames have ended than the values explain.
struct VerdictMemo: ~Copyable {
  var isPaused = false
  private var index: TextIndex
  private var labels = Arena()
  private var verdicts = Buffer<Bool>()
  private var frameCount = 0

  init(hashKey: HashKey) { index = TextIndex(key: hashKey) }

  @inline(__always) mutating func removeAll() {
    frameCount = 0
    guard index.count > 0 else { return }
    index.removeAll(keepingAtMost: 0)
    verdicts.removeAll(keepingAtMost: 0)
    labels.removeAll()
  }

  private static func label(_ task: Validator.Task) -> UInt64 {
    UInt64(task.value) << 32 | UInt64(task.criteria)
  }

  @inline(__always) func find(_ task: Validator.Task) -> Bool? {
    guard index.count > 0 else { return nil }
    return try? Self.label(task).withBytes { index.find($0) }.map { verdicts[$0] }
  }

  @inline(__always) mutating func add(_ task: Validator.Task, passes: Bool, among nodeCount: Int)
    throws(Fault)
  {
    frameCount = frameCount.adding(clamped: 1)
    if frameCount / 16 > 64 &+ nodeCount, !isPaused { try keep(task, passes: passes) }
  }

  @inline(never) private mutating func keep(_ task: Validator.Task, passes: Bool) throws(Fault) {
    try verdicts.reserve(extra: 1)
    let isNew = try Self.label(task).withBytes { (label) throws(Fault) in
      try index.insert(label, copyingTo: &labels).isNew
    }
    if isNew { verdicts.appendUnchecked(passes) }
  }
}

extension UInt64 {
  /// The number as a text, to look something up by.
  fileprivate func withBytes<Result>(_ body: (Bytes) throws(Fault) -> Result) throws(Fault) -> Result {
    try withUnsafePointer(to: self) { (label) throws(Fault) in
      try body(Bytes(UnsafeRawPointer(label).assumingMemoryBound(to: UInt8.self), count: 8))
    }
  }
}
