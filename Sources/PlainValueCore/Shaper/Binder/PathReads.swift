/// What the paths of all open objects read. A member that a path reads is no loss where it is left behind.
struct PathReads: ~Copyable {
  /// How many paths lead through a node or end at it, and how many end at a value around it.
  struct Count: BitwiseCopyable {
    var passing: Int32 = 0
    var covering: Int32 = 0
  }

  /// A node that a path passed, and the end of the nodes inside it that the path took.
  struct Read: BitwiseCopyable {
    var node: UInt32
    var end: UInt32
  }

  private var reads = Buffer<Read>()
  /// By node, of the first `countedReads`. Few jobs ever ask, so reads are counted only then.
  private var counts = Buffer<Count>()
  private var countedReads = 0

  @inline(__always) var mark: Int { reads.count }

  @inline(__always) mutating func removeAll(keepingAtMost limit: Int = .max) {
    counts.removeAll(keepingAtMost: limit)
    reads.removeAll(keepingAtMost: limit)
    countedReads = 0
  }

  /// `end` is past the last node inside it that the path takes.
  @inline(__always) mutating func add(_ node: Int, upTo end: Int) throws(Fault) {
    try reads.append(Read(node: UInt32(truncatingIfNeeded: node), end: UInt32(truncatingIfNeeded: end)))
  }

  mutating func count(at node: Int) throws(Fault) -> Count {
    for read in reads.slice(from: countedReads) {
      try counts.append(repeating: Count(), count: max(0, Int(read.end) - counts.count))
      count(read, times: 1)
      countedReads += 1
    }
    return node < counts.count ? counts[node] : Count()
  }

  mutating func forget(since mark: Int) {
    while countedReads > mark {
      countedReads -= 1
      count(reads[countedReads], times: -1)
    }
    reads.count = mark
  }

  private mutating func count(_ read: Read, times: Int32) {
    counts[Int(read.node)].passing &+= times
    for node in Int(read.node) + 1..<Int(read.end) { counts[node].covering &+= times }
  }
}
