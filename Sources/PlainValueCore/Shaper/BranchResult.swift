/// How a union's branch went, if it passed.
struct BranchResult: BitwiseCopyable {
  var branch: Int
  var found: MatchCount
  /// Those of this branch alone.
  var blemishes: Blemishes
  var outcome: Shaper.Outcome
  /// Whether the result has the JSON type that the value has.
  var keepsType: Bool

  /// Whether it took the value just as it stood.
  var isFlawless: Bool {
    blemishes.recoveries | blemishes.conversions | blemishes.lostParts | blemishes.respelledNumbers
      | blemishes.daysMadeTimes == 0
  }

  /// Whether it took the value whole without looking for members, as a map does.
  var isOpen: Bool { keepsType && !found.isByName }

  private var rank: (UInt32, Int, Int, UInt32, UInt32, UInt32) {
    (
      ~blemishes.recoveries, blemishes.conversions == 0 ? 2 : keepsType ? 1 : 0,
      blemishes.lostParts == 0 ? 1 : 0, found.own, found.inner, ~blemishes.respelledNumbers
    )
  }

  func beats(_ other: BranchResult) -> Bool {
    if findsMore(than: other) { return true }
    if other.findsMore(than: self) { return false }
    guard rank == other.rank else { return rank > other.rank }
    return keepsDays(unlike: other) || (branch < other.branch && !other.keepsDays(unlike: self))
  }

  /// A branch that takes the object whole, as a map does, keeps every member. So it loses only to one that
  /// found a member under another name.
  private func findsMore(than other: BranchResult) -> Bool {
    found.own > other.found.own && (!other.isOpen || (found.isIndirect && keepsType))
  }

  private func keepsDays(unlike other: BranchResult) -> Bool {
    blemishes.daysMadeTimes < other.blemishes.daysMadeTimes && blemishes.days > other.blemishes.days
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
