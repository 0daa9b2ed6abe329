extension Shaper {
  /// The node at `root`; or nil, with `failure` set.
  mutating func findRoot() throws(Fault) -> Int? {
    var node = 0
    for (position, name) in rules.pointee.root.enumerated() {
      var found: Int?
      if tape.kind(node) == .object {
        for key in tape.children(node) where try scalars.cleaner.decode(tape.string(key)) == name {
          guard found == nil else {
            failure = Failure(complaint: .repeatedRoot, node: UInt32(key))
            return nil
          }
          found = key + 1
        }
      } else if tape.kind(node) == .array, let index = Pointer.index(name) {
        found = tape.children(node).enumerated().first { $0.offset == index }?.element
      }
      guard let found else {
        failure = Failure(complaint: .root, detail: UInt16(clamping: position), node: UInt32(node))
        return nil
      }
      node = found
    }
    return node
  }
}
