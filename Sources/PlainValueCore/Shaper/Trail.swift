// output: {"kind":"box","lid":{…judged before…}}
// marks:   ↑key   ↑value ↑key  ↑value, and a span to here↑

/// Ties places in the output to the input nodes that they came from, while a value is being written that
/// will be read again. It follows the output when that is undone or moved.
struct Trail: ~Copyable {
  struct Mark: BitwiseCopyable {
    enum Role: UInt8, BitwiseCopyable {
      /// `node` is on the shaper's tape.
      case origin, dataKey
      /// `node` is a finished value, which has been read already and spans `length` bytes.
      case span
    }

    var offset: Int
    var node: UInt32
    var length: UInt32 = 0
    var role: Role
  }

  /// In the order of their offsets. Of several at one offset, the last counts.
  var marks = Buffer<Mark>()
  /// How many values are open that will be read again.
  var readers = 0

  @inline(__always) mutating func mark(_ offset: Int, from node: Int, as role: Mark.Role = .origin)
    throws(Fault)
  {
    guard _slowPath(readers > 0) else { return }
    try marks.append(Mark(offset: offset, node: UInt32(truncatingIfNeeded: node), role: role))
  }

  /// The index of the first mark that speaks of the text from `offset` on. The origin of a value that starts
  /// just there does not: it holds for whatever is written in its place.
  func firstMark(inside offset: Int) -> Int {
    var index = marks.count
    while index > 0, marks[index - 1].offset > offset || marks[index - 1].isSpan(at: offset) { index -= 1 }
    return index
  }

  @inline(__always) mutating func undo(to offset: Int) {
    if _slowPath(!marks.isEmpty) { marks.count = firstMark(inside: offset) }
  }

  /// The output between two offsets is taken out.
  mutating func remove(from start: Int, to end: Int) {
    guard start < end, !marks.isEmpty else { return }
    let kept = firstMark(inside: end)
    marks.remove(from: firstMark(inside: start), to: kept)
    for index in marks.indices.reversed() {
      guard marks[index].offset >= end else { break }
      marks[index].offset -= end - start
    }
  }
}

extension Trail.Mark {
  fileprivate func isSpan(at start: Int) -> Bool { role == .span && offset == start }
}

extension StringTraits {
  /// Of a finished value's key: the schema took it as data, so it is not to be respelled.
  @_transparent static var dataKey: Self { Self(rawValue: 128) }
}
