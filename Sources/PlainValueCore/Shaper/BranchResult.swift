/// How a union's branch went, if it passed.
struct BranchResult: BitwiseCopyable {
  var branch: Int
  var found: MatchCount
  /// Those of this branch alone.
  var blemishes: Blemishes
  var outcome: Shaper.Outcome

  /// Whether it took the value just as it stood.
  var isFlawless: Bool {
    blemishes.recoveries | blemishes.conversions | blemishes.secondaryReadings | blemishes.respelledNumbers
      | blemishes.daysMadeTimes == 0
  }

  private var rank: (UInt32, UInt32, Int, UInt32, UInt32) {
    (
      found.own, ~blemishes.recoveries, blemishes.conversions == 0 ? 1 : 0, found.inner,
      ~blemishes.respelledNumbers
    )
  }

  func beats(_ earlier: BranchResult) -> Bool {
    if yields(to: earlier) { return false }
    if earlier.yields(to: self) { return true }
    guard rank == earlier.rank else { return rank > earlier.rank }
    return blemishes.daysMadeTimes < earlier.blemishes.daysMadeTimes
      && blemishes.days > earlier.blemishes.days
  }

  /// A secondary reading is for values that no primary one serves as well.
  private func yields(to other: BranchResult) -> Bool {
    blemishes.secondaryReadings > 0 && other.blemishes.secondaryReadings == 0
      && other.blemishes.recoveries <= blemishes.recoveries
  }
}

/// The failures of a union's branches: how many there were of each kind, and the one that came closest.
struct Blame: BitwiseCopyable {
  struct Miss: BitwiseCopyable {
    var failure: Failure
    /// The failure's own cause, if it is a union's.
    var cause: Failure?
    /// Whether the branch allows the value's type and tag, and did not just take it by changing it.
    var isFitting: Bool
    var found: MatchCount
    var isInside: Bool

    fileprivate var rank: (Int, UInt32, Int) { (isFitting ? 1 : 0, found.own, isInside ? 1 : 0) }
  }

  private(set) var closest: Miss?
  private var fittingCount: UInt32 = 0
  private var strainedCount: UInt32 = 0

  /// Whether the closest has no rival, so that its failure is the union's.
  var isClear: Bool { fittingCount == 1 || (fittingCount == 0 && strainedCount == 1) }

  /// Returns whether it is the closest so far.
  mutating func add(_ miss: Miss) -> Bool {
    if miss.isFitting { fittingCount += 1 } else { strainedCount += 1 }
    if let closest, miss.rank <= closest.rank { return false }
    closest = miss
    return true
  }
}
