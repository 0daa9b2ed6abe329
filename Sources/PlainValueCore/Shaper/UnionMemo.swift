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
  private var decisions: KeptResults<Decision>

  init(hashKey: HashKey) { decisions = KeptResults(hashKey: hashKey) }

  @inline(__always) mutating func removeAll() {
    work = 0
    decisions.removeAll()
  }

  @inline(__always) private static func label(
    _ node: Int, _ shape: Shape.Reference, _ setting: Shaper.Setting
  )
    -> KeptResults<Decision>.Label
  {
    // The literal of an option set could stay an array here.
    let telling = Shaper.Setting.underEpochKey.union(.wrapped).union(.unwrapped).union(.ownObject)
    return (
      UInt32(truncatingIfNeeded: node), UInt32(truncatingIfNeeded: shape.id),
      UInt32(setting.intersection(telling).rawValue)
    )
  }

  @inline(__always) func find(_ node: Int, _ shape: Shape.Reference, _ setting: Shaper.Setting) -> Decision? {
    decisions.find(Self.label(node, shape, setting))
  }

  @inline(__always) mutating func offer(
    _ decision: Decision, _ node: Int, _ shape: Shape.Reference, _ setting: Shaper.Setting, isWanted: Bool
  ) throws(Fault) {
    if isWanted ? try decisions.add(decision, for: Self.label(node, shape, setting)) : chargesAlways {
      work &+= 32
    }
  }
}
