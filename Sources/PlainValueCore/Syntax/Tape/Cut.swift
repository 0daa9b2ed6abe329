// given     {"rows":[{"n":1},{"to":"/srv/ar
// written   {"rows":[{"n":1},{"to":"/srv/ar"}]}
//                                          ↑ a value that ends after this was open

/// The place in a mended text at which the text that was given stopped short.
struct Cut: BitwiseCopyable {
  var position: UnsafePointer<UInt8>
  /// Whether the rest is still to come, as under `truncated: partial`.
  var isArriving: Bool
  /// Whether the rules can treat an open value unlike a finished one, which only the shaper does.
  var needsTape: Bool
}

extension Tape {
  /// Whether the node is, or was made from, a string whose end is missing.
  @inline(__always) func isCutString(_ node: Int) -> Bool {
    _slowPath(cut != nil) && isOpen(node) && kind(origin(node)) == .string
  }

  /// Whether more of the value is still to come.
  @inline(__always) func isArriving(_ node: Int) -> Bool {
    _slowPath(cut?.isArriving == true) && isOpen(node)
  }

  @inline(never) private func isOpen(_ node: Int) -> Bool {
    source.base + Int(nodes[origin(node)].end) > cut.unsafelyUnwrapped.position
  }
}
