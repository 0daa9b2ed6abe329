// What the probes for tests reach.
extension Handle {
  package mutating func useTape() { engine.triesOnePass = false }

  package mutating func count(ofWay way: Int32) -> Int {
    let counters = engine.onePass.counters
    return way == 0
      ? counters.onePass : way == 1 ? counters.values : way == 2 ? counters.rows : counters.documents
  }

  package mutating func predictEagerly() { engine.onePass.predictor.patience = 1 }

  package mutating func count(ofPredictions outcome: Int32) -> Int {
    let counters = engine.onePass.predictor.counters()
    return outcome == 0 ? counters.hits : outcome == 1 ? counters.misses : counters.overflows
  }
}
