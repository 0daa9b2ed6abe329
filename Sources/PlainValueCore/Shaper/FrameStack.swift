/// An array or object being written.
struct Frame: BitwiseCopyable {
  var shape: Shape.Reference
  var node: Int
  var start: Int
  /// The next element's node, or the next member's index.
  var next: Int
  var end: Int
  var setting: Shaper.Setting
  /// How many faults there were before it.
  var faults: Int
  /// For an array, the elements that were entered; for an object, the watched properties that were written.
  var index = 0
  var written = 0
  /// Where the child in progress starts, with its key.
  var childStart = Draft.Mark()
  /// Of the children that were written.
  var finds = MatchCount()
}

/// The containers and unions that the shaper is in. They are kept here so that nothing recurses.
struct FrameStack: ~Copyable {
  enum Task: UInt8, BitwiseCopyable { case array, object, union, judgement }

  var tasks = Buffer<Task>()
  var frames = Buffer<Frame>()
  var objects = Buffer<Shaper.ObjectFrame>()
  var unions = Buffer<Shaper.UnionFrame>()
  var judgements = Buffer<Shaper.Judgement>()
  /// How many readers of `found` events there are: each open union that shares names, and an audit.
  var findListeners = 0
  /// What the losing branches of those unions found, and the ranges of it that are lent to a winner.
  var sharedFinds = Buffer<Event>()
  var lentFinds = Buffer<(start: Int, end: Int)>()
  /// The work budget has been raised already for the containers derived from input nodes before this one.
  var grantedUpTo = 0
  /// Under `errors: all`, whether the value that has just failed was written to its end.
  var isFailureWhole = false
  /// Of the container that ended last.
  var lastFound = MatchCount()
  /// How many containers may be open.
  var depthLimit = 0

  var innermostNode: Int? {
    guard let task = tasks.all.last else { return nil }
    return task == .union ? unions.last.node : task == .judgement ? judgements.last.node : frames.last.node
  }

  @inline(__always) mutating func removeAll(keepingAtMost limit: Int = .max) {
    tasks.removeAll(keepingAtMost: limit)
    frames.removeAll(keepingAtMost: limit)
    objects.removeAll(keepingAtMost: limit)
    unions.removeAll(keepingAtMost: limit)
    judgements.removeAll(keepingAtMost: limit)
    sharedFinds.removeAll(keepingAtMost: limit)
    lentFinds.removeAll(keepingAtMost: limit)
    (findListeners, grantedUpTo, isFailureWhole) = (0, 0, false)
  }
}
