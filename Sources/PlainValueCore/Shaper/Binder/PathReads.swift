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

  /// By node, as far as any was read.
  private var counts = Buffer<Count>()
  private var reads = Buffer<Read>()

  @inline(__always) var mark: Int { reads.count }

  @inline(__always) mutating func removeAll(keepingAtMost limit: Int = .max) {
    counts.removeAll(keepingAtMost: limit)
    reads.removeAll(keepingAtMost: limit)
  }

  func passes(through node: Int) -> Bool { node < counts.count && counts[node].passing > 0 }
  func reaches(_ node: Int) -> Bool {
    passes(through: node) || (node < counts.count && counts[node].covering > 0)
  }

  /// `end` is past the last node inside it that the path takes.
  mutating func add(_ node: Int, upTo end: Int) throws(Fault) {
    if counts.count < end { try counts.append(repeating: Count(), count: end - counts.count) }
    try reads.append(Read(node: UInt32(node), end: UInt32(end)))
    count(reads.last, times: 1)
  }

  @inline(never) mutating func forget(since mark: Int) {
    for read in reads.slice(from: mark) { count(read, times: -1) }
    reads.count = mark
  }

  private mutating func count(_ read: Read, times: Int32) {
    counts[Int(read.node)].passing &+= times
    for node in Int(read.node) + 1..<Int(read.end) { counts[node].covering &+= times }
  }
}
