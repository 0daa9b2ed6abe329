// What the probes for tests reach.
extension Handle {
  package mutating func useTape() { engine.triesOnePass = false }

  package func count(ofWay way: Int32) -> Int {
    let counters = engine.onePass.counters
    return way == 0
      ? counters.onePass : way == 1 ? counters.values : way == 2 ? counters.rows : counters.documents
  }
}
