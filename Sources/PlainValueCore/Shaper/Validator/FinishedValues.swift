/// The output, read again as values, each with the input node that it came from.
///
/// A value inside another that was read before is not scanned again: an alias stands for it. So however deep
/// conditions nest, each byte is read once.
struct FinishedValues: ~Copyable {
  private(set) var tape = Tape()
  /// For each node, one on the shaper's tape.
  private var origins = Buffer<UInt32>()
  private var text = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int = .max) {
    tape.removeAll(keepingAtMost: limit)
    origins.removeAll(keepingAtMost: limit)
    text.removeAll(keepingAtMost: limit)
  }

  func origin(of node: Int) -> Int { Int(origins[node]) }

  private mutating func begin() throws(Fault) {
    guard tape.nodes.isEmpty else { return }
    // Derived nodes need an input node to come from.
    try tape.hold(Node(kind: .null, start: 0, end: 0, next: 1))
    try origins.append(0)
  }

  /// A node for a key in its quotes, until it is dropped.
  mutating func hold(key: Bytes) throws(Fault) -> Int {
    try begin()
    let node = try tape.derive(.string, key, from: 0)
    if key.index(of: .backslash) != nil { tape.nodes[node].traits = .encoded }
    return node
  }

  mutating func drop(key: Int) { tape.truncate(to: (key, Int(tape.nodes[key].start))) }

  /// Reads the value that ends the output and came from `origin`, and uses up its part of the trail.
  /// Returns its node and the bytes that were scanned.
  mutating func read(_ draft: inout Draft, from start: Int, origin: Int) throws(Fault) -> (
    node: Int, size: Int
  ) {
    try begin()
    let first = draft.trail.firstMark(inside: start)
    let marks = draft.trail.marks.slice(from: first)
    let json = try leavingOutSpans(of: draft.output.bytes, from: start, marks)
    let value = try tape.derive(json: json, .unlimited, from: 0)
    try origins.append(repeating: UInt32(truncatingIfNeeded: origin), count: tape.nodes.count - value)
    if !marks.isEmpty { follow(marks, from: value, at: start) }
    draft.trail.marks.count = first
    if draft.trail.readers > 0, tape.isContainer(tape.resolved(value)) {
      let length = UInt32(truncatingIfNeeded: draft.output.count - start)
      try draft.trail.marks.append(
        Trail.Mark(offset: start, node: UInt32(tape.resolved(value)), length: length, role: .span))
    }
    return (value, json.count)
  }

  /// The text from `start` on, with a `0` in the place of each span.
  private mutating func leavingOutSpans(of output: Bytes, from start: Int, _ marks: Table<Trail.Mark>)
    throws(Fault) -> Bytes
  {
    var position = start
    text.removeAll()
    for mark in marks where mark.role == .span {
      try text.append(output.slice(position, mark.offset))
      try text.append(ascii("0"))
      position = mark.offset + Int(mark.length)
    }
    if position == start { return output.from(start) }
    try text.append(output.from(position))
    return text.bytes
  }

  /// Gives the nodes from `value` on their origins, and makes aliases of those that stand for spans. A node
  /// with no mark lies inside a default, and has the origin of the node before it.
  private mutating func follow(_ marks: Table<Trail.Mark>, from value: Int, at start: Int) {
    var shift = start - Int(tape.nodes[value].start)
    var next = 0
    for node in value..<tape.nodes.count {
      let offset = Int(tape.nodes[node].start) + shift
      if node > value { origins[node] = origins[node - 1] }
      while next < marks.count, marks[next].offset <= offset {
        let mark = marks[next]
        next += 1
        guard mark.offset == offset else { continue }
        if mark.role == .span {
          tape.nodes[node] = Node(kind: .alias, start: mark.node, end: 0, next: tape.nodes[node].next)
          shift += Int(mark.length) - 1
        } else {
          origins[node] = mark.node
          if mark.role == .dataKey { tape.nodes[node].traits.insert(.dataKey) }
        }
      }
    }
  }

  /// Adds a copy of the value to the shaper's tape, as nodes derived from its origins.
  func derive(_ value: Int, on other: inout Tape) throws(Fault) -> Int {
    let top = other.nodes.count
    // For each open container: its copy, and the nodes in it that are still to be copied.
    var open = Buffer<(copy: Int, next: Int, end: Int)>()
    var node = tape.resolved(value)
    while true {
      let isContainer = tape.isContainer(node)
      let copy = try other.derive(tape.kind(node), isContainer ? "" : tape.text(node), from: origin(of: node))
      other.nodes[copy].traits = tape.nodes[node].traits
      other.nodes[copy].isIntegerLiteral = tape.nodes[node].isIntegerLiteral
      if isContainer { try open.append((copy, node + 1, tape.next(node))) }
      while !open.isEmpty, open.last.next == open.last.end {
        other.closeDerived(open.last.copy)
        open.count -= 1
      }
      if open.isEmpty { return top }
      node = tape.resolved(open.last.next)
      open.last.next = tape.next(open.last.next)
    }
  }
}
