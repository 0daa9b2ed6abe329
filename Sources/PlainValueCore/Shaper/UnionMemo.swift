/// How unions ended for values inside other unions. Each outer branch enters such a value again, which
/// would double the work at every level; with this it goes straight to the winner. Nothing is kept until
/// a document has taken much more work than its size explains.
struct UnionMemo: ~Copyable {
  struct Decision: BitwiseCopyable {
    var winner: Int?
    var isRuledOut: Bool
    var failure: Failure
  }

  /// Verdicts are kept once the work left is below this.
  private(set) var threshold = 0
  private var index: TextIndex
  private var labels = Arena()
  private var verdicts = Buffer<Decision>()

  init(hashKey: HashKey) { index = TextIndex(key: hashKey) }

  @inline(__always) mutating func begin(threshold: Int) {
    self.threshold = threshold
    guard index.count > 0 else { return }
    index.removeAll(keepingAtMost: 0)
    verdicts.removeAll(keepingAtMost: 0)
    labels.removeAll()
  }

  private static func withLabel<Result>(
    _ node: Int, _ shape: Shape.Reference, _ setting: Shaper.Setting, _ body: (Bytes) throws(Fault) -> Result
  ) throws(Fault) -> Result {
    let setting = setting.intersection([.underEpochKey, .wrapped])
    let label = node << 32 | shape.pointee.id << 2 | Int(setting.rawValue)
    return try withUnsafePointer(to: label) { (label) throws(Fault) in
      try body(Bytes(UnsafeRawPointer(label).assumingMemoryBound(to: UInt8.self), count: 8))
    }
  }

  @inline(__always) func find(_ node: Int, _ shape: Shape.Reference, _ setting: Shaper.Setting) -> Decision? {
    guard index.count > 0, let number = try? Self.withLabel(node, shape, setting, { index.find($0) }) else {
      return nil
    }
    return verdicts[number]
  }

  /// False if it was known.
  mutating func add(_ verdict: Decision, _ node: Int, _ shape: Shape.Reference, _ setting: Shaper.Setting)
    throws(Fault) -> Bool
  {
    try verdicts.reserve(extra: 1)
    let isNew = try Self.withLabel(node, shape, setting) { (label) throws(Fault) in
      try index.insert(label, copyingTo: &labels).isNew
    }
    if isNew { verdicts.appendUnchecked(verdict) }
    return isNew
  }
}
