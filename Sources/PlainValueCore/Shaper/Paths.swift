// The rules that name places in the input: `root` and `keepKeys`.
extension Shaper {
  /// The node at `root`; or nil, with `failure` set.
  mutating func findRoot() throws(Fault) -> Int? {
    var node = 0
    for (position, name) in rules.pointee.root.enumerated() {
      var found: Int?
      if tape.kind(node) == .object {
        for key in tape.children(node) where try cleaner.decode(tape.string(key)) == name {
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

  /// Returns whether `keepKeys` makes the container's keys data.
  @inline(__always) mutating func descend(into node: Int, _ shape: Shape.Reference) throws(Fault) -> Bool {
    if shape.pointee.isStrict { return false }
    if _slowPath(frames.count >= depthLimit) { throw fault(.depth, at: node) }
    return rules.pointee.keepKeys.isEmpty ? false : try followDataPaths()
  }

  private mutating func followDataPaths() throws(Fault) -> Bool {
    if dataPaths.isAtTop {
      try dataPaths.enterTop()
      return dataPaths.isMatch
    }
    rewritten.removeAll()
    switch step {
    case .index(let index): try rewritten.append(integer: Int(index))
    case .key(let key) where tape.kind(Int(key)) == .string:
      try appendAlikeForm(of: cleaner.decode(tape.string(Int(key))), to: &rewritten)
    case .key: break
    case .none:
      try dataPaths.enterSame()
      return dataPaths.isMatch
    }
    try dataPaths.enter(alikeForm: rewritten.bytes)
    return dataPaths.isMatch
  }

  @inline(__always) mutating func ascend(from shape: Shape.Reference) {
    if !rules.pointee.keepKeys.isEmpty, !shape.pointee.isStrict { dataPaths.leave() }
  }
}
