// Which part of the input is the value, and what its wrappers stand for. Both are settled before any
// schema is looked at.
extension Shaper {
  /// The node at `root`, or the list of those that a `*` leads to; or nil, with `failure` set.
  mutating func findRoot(_ steps: Table<Bytes>) throws(Fault) -> Int? {
    if steps.isEmpty { return try unwrapAll(within: 0) ? 0 : nil }
    var walk = PointerWalk()
    var found = Buffer<UInt32>()
    try walk.begin()
    while let stop = try walk.next(steps, in: tape) {
      switch stop {
      case .found(let node):
        guard try unwrapAll(within: node) else { return nil }
        if !walk.hasSpread { return node }
        try found.append(UInt32(node))
      case .missing(_, let node) where walk.hasSpread && tape.isArriving(node): continue
      case .missing(let step, let node):
        failure = Failure(complaint: .root, detail: UInt16(clamping: step), node: UInt32(node))
        return nil
      case .repeated(_, let key):
        failure = Failure(complaint: .repeatedRoot, node: UInt32(key))
        return nil
      }
    }
    try dataPaths.begin(atListOfRecords: rules.keepKeys)
    let list = try tape.derive(.array, from: 0)
    for node in found.all { try tape.derive(aliasOf: Int(node)) }
    tape.closeDerived(list)
    return list
  }

  /// False, with `failure` set, if a wrapper holds what it may not.
  @inline(__always) mutating func unwrapAll(within node: Int) throws(Fault) -> Bool {
    if _slowPath(rules.duplicates == .list) { _ = try listingRepeats(within: node) }
    guard rules.wrappers != .keep,
      let cause = try reshaper.unwrapper.unwrap(within: node, rules, &tape)
    else { return true }
    failure = cause
    return false
  }
}
