/// How unions ended for values inside other unions. Each outer branch enters such a value again, which
/// would double the work at every level; with this it goes straight to the winner. Nothing is kept until
/// a document has taken much more work than its size explains.
struct UnionMemo: ~Copyable {
  struct Decision: BitwiseCopyable {
    var winner: Int?
    var isRuledOut: Bool
    var failure: Failure
    var closest: Failure?
  }

  /// What keeping decisions has cost since the budget last took it.
  var work = 0
  /// Set for a piece of a document, where the whole might be keeping decisions by now.
  var chargesAlways = false
  private var index: TextIndex
  private var labels = Arena()
  private var decisions = Buffer<Decision>()

  init(hashKey: HashKey) { index = TextIndex(key: hashKey) }

  @inline(__always) mutating func removeAll() {
    work = 0
    guard index.count > 0 else { return }
    index.removeAll(keepingAtMost: 0)
    decisions.removeAll(keepingAtMost: 0)
    labels.removeAll()
  }

  private static func withLabel<Result>(
    _ node: Int, _ shape: Shape.Reference, _ setting: Shaper.Setting, _ body: (Bytes) throws(Fault) -> Result
  ) throws(Fault) -> Result {
    let setting = setting.intersection([.underEpochKey, .wrapped, .unwrapped, .ownObject])
    let label = (UInt32(node), UInt32(shape.id), UInt32(setting.rawValue))
    return try withUnsafePointer(to: label) { (label) throws(Fault) in
      try body(Bytes(UnsafeRawPointer(label).assumingMemoryBound(to: UInt8.self), count: 12))
    }
  }

  @inline(__always) func find(_ node: Int, _ shape: Shape.Reference, _ setting: Shaper.Setting) -> Decision? {
    guard index.count > 0, let number = try? Self.withLabel(node, shape, setting, { index.find($0) }) else {
      return nil
    }
    return decisions[number]
  }

  @inline(__always) mutating func offer(
    _ decision: Decision, _ node: Int, _ shape: Shape.Reference, _ setting: Shaper.Setting, isWanted: Bool
  ) throws(Fault) {
    if isWanted ? try add(decision, node, shape, setting) : chargesAlways { work &+= 32 }
  }

  /// False if it was known.
  private mutating func add(
    _ decision: Decision, _ node: Int, _ shape: Shape.Reference, _ setting: Shaper.Setting
  )
    throws(Fault) -> Bool
  {
    try decisions.reserve(extra: 1)
    let isNew = try Self.withLabel(node, shape, setting) { (label) throws(Fault) in
      try index.insert(label, copyingTo: &labels).isNew
    }
    if isNew { decisions.appendUnchecked(decision) }
    return isNew
  }
}
