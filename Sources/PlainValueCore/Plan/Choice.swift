/// A union with the unions inside it laid out flat, for the one-pass writer, which cannot rank results as the shaper
/// does. It takes a value that only one leaf can pass, or that all the leaves would write alike.
struct Choice: BitwiseCopyable {
  /// A set of leaves, with a bit for each.
  typealias Mask = UInt64

  struct Leaf: BitwiseCopyable {
    var shape: Shape.Reference
    /// The union on the way to it that has conditions, if one does.
    var condition: Shape.Reference?
    /// The types of value for which it can be the result.
    var contested: Types
  }

  var leaves: Table<Leaf>
  /// Whether a `oneOf` in it can fail by two leaves that pass.
  var isExclusive: Bool
  /// Whether no leaf changes a value, except to write `1.0` as `1`; and whether one may do that.
  var changesNothing: Bool
  var respellsNumbers: Bool

  @inline(__always) func contenders(for type: Types) -> Mask {
    leaves.indices.reduce(0) { $0 | (leaves[$1].contested.overlaps(type) ? 1 &<< Mask($1) : 0) }
  }

  /// The only leaf for such a value, if nothing else has to be judged.
  func soleLeaf(for type: Types) -> Shape.Reference? {
    let mask = contenders(for: type)
    guard mask.nonzeroBitCount == 1, leaves[mask.trailingZeroBitCount].condition == nil else { return nil }
    return leaves[mask.trailingZeroBitCount].shape
  }
}
