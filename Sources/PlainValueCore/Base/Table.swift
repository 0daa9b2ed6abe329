/// A borrowed run of elements, in a `Buffer` or an `Arena`. Of the standard library's algorithms,
/// use only those that allocate nothing: not `map`, `filter` or `sort`.
package typealias Table<Element> = UnsafeMutableBufferPointer<Element>

extension UnsafeMutableBufferPointer where Element: BitwiseCopyable {
  @inline(__always) static var empty: Self { Self(start: nil, count: 0) }

  /// Sorts what is mostly a few elements, by insertion if so.
  @inline(__always) func sortFew(by precedes: (Element, Element) -> Bool) {
    guard count <= 128 else { return heapSort(by: precedes) }
    for index in indices.dropFirst() {
      let moving = self[index]
      var gap = index
      while gap > 0, precedes(moving, self[gap &- 1]) {
        self[gap] = self[gap &- 1]
        gap &-= 1
      }
      self[gap] = moving
    }
  }

  /// Sorts in place, in O(n log n) at worst and O(n) if already sorted. Not stable.
  func heapSort(by precedes: (Element, Element) -> Bool) {
    guard indices.dropFirst().contains(where: { precedes(self[$0], self[$0 - 1]) }) else { return }
    func sink(_ start: Int, below limit: Int) {
      var parent = start
      while 2 * parent + 1 < limit {
        var child = 2 * parent + 1
        if child + 1 < limit, precedes(self[child], self[child + 1]) { child += 1 }
        guard precedes(self[parent], self[child]) else { return }
        swapAt(parent, child)
        parent = child
      }
    }
    for parent in (0..<count / 2).reversed() { sink(parent, below: count) }
    for limit in (1..<count).reversed() {
      swapAt(0, limit)
      sink(0, below: limit)
    }
  }
}

extension UnsafeMutableBufferPointer {
  /// The place of the first element for which `isPast` holds, by bisection. It must hold for all after that one.
  @inline(__always) private func boundary(_ isPast: (Element) -> Bool) -> Int {
    var range = 0..<count
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      range = isPast(self[middle]) ? range.lowerBound..<middle : middle + 1..<range.upperBound
    }
    return range.lowerBound
  }

  /// The element before that one.
  func element(beforeFirst isPast: (Element) -> Bool) -> Element? {
    let index = boundary(isPast)
    return index > 0 ? self[index - 1] : nil
  }

  /// In a table that is sorted by `key`, the place of the first element whose key is at least `wanted`.
  func firstIndex(notBelow wanted: Int, by key: (Element) -> Int) -> Int { boundary { key($0) >= wanted } }

  /// In such a table, the place of the first element with this key.
  func index(of wanted: Int, by key: (Element) -> Int) -> Int? {
    let index = firstIndex(notBelow: wanted, by: key)
    return index < count && key(self[index]) == wanted ? index : nil
  }
}
