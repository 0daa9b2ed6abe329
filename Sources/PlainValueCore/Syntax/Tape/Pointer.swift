/// The steps of a JSON Pointer (RFC 6901).
package enum Pointer {
  /// The steps with their escapes undone, or nil if `text` is no pointer.
  package static func steps(of text: Bytes, in arena: inout Arena) throws(Fault) -> Table<Bytes>? {
    guard text.isEmpty || text[0] == ascii("/") else { return nil }
    var steps = Buffer<Bytes>()
    var step = Buffer<UInt8>()
    var index = 1
    while index <= text.count {
      if index == text.count || text[index] == ascii("/") {
        try steps.append(arena.copy(step.bytes))
        step.removeAll()
      } else if text[index] == ascii("~") {
        index += 1
        guard text[orZero: index] | 1 == ascii("1") else { return nil }
        try step.append(text[index] == ascii("0") ? ascii("~") : ascii("/"))
      } else {
        try step.append(text[index])
      }
      index += 1
    }
    return try arena.copy(steps.all)
  }

  /// The array index that `step` spells, if it does.
  package static func index(_ step: Bytes) -> Int? { wideIndex(step).map { Int(clamping: $0) } }

  /// The same for a stream, which can have more elements than an `Int` of 32 bits counts.
  static func wideIndex(_ step: Bytes) -> Int64? {
    guard (1...18).contains(step.count), step.allSatisfy({ $0.isDigit }),
      step[0] != ascii("0") || step.count == 1
    else { return nil }
    return step.reduce(0) { $0 * 10 + Int64($1 - ascii("0")) }
  }
}

extension Buffer<UInt8> {
  package mutating func append(step name: Bytes) throws(Fault) {
    try append(ascii("/"))
    for byte in name {
      switch byte {
      case ascii("~"): try append("~0")
      case ascii("/"): try append("~1")
      default: try append(byte)
      }
    }
  }

  mutating func append(step index: Int) throws(Fault) {
    try append(ascii("/"))
    try append(integer: index)
  }
}

/// Finds the pointers to a tape's input nodes. Asked in rising order, it walks the tape once.
struct PathFinder: ~Copyable {
  struct Ancestor: BitwiseCopyable {
    var container: Int
    var child: Int
    var index = 0
    var pathLength: Int
  }

  private var ancestors = Buffer<Ancestor>()
  private var path = Buffer<UInt8>()
  private var scratch = Buffer<UInt8>()

  /// Lets the next target be any node of any tape.
  mutating func restart() { ancestors.removeAll() }

  /// The pointer to `target`, which for a key is that to its value. Valid until the next call.
  @inline(never) mutating func path(to target: Int, in tape: borrowing Tape) throws(Fault) -> Bytes {
    while !ancestors.isEmpty, target >= tape.next(ancestors.last.container) { ancestors.count -= 1 }
    if ancestors.isEmpty {
      if target == 0 { return "" }
      try ancestors.append(Ancestor(container: 0, child: 1, pathLength: 0))
    }
    while true {
      var ancestor = ancestors.last
      let valueOffset = tape.kind(ancestor.container) == .object ? 1 : 0
      path.count = ancestor.pathLength
      if target == ancestor.container { return path.bytes }
      while tape.next(ancestor.child + valueOffset) <= target {
        (ancestor.child, ancestor.index) = (tape.next(ancestor.child + valueOffset), ancestor.index + 1)
      }
      ancestors.last = ancestor
      if valueOffset == 1 {
        try path.append(step: tape.string(ancestor.child).decoded(in: &scratch))
      } else {
        try path.append(step: ancestor.index)
      }
      let value = ancestor.child + valueOffset
      if target <= value { return path.bytes }
      try ancestors.append(Ancestor(container: value, child: value + 1, pathLength: path.count))
    }
  }
}

extension Tape {
  /// After a scan that failed, the pointer to the value in which it did, or, if that was between
  /// two values, to their container.
  func appendPathOfFault(_ fault: Fault, to path: inout Buffer<UInt8>) throws(Fault) {
    var scratch = Buffer<UInt8>()
    func isOpen(_ node: Int) -> Bool { node < nodes.count && nodes[node].end == 0 }
    var container = 0
    while isOpen(container) {
      var (child, previous, count) = (container + 1, 0, 0)
      while child < nodes.count, !isOpen(child) { (previous, child, count) = (child, next(child), count + 1) }
      if kind(container) == .object {
        if count % 2 == 1 { try path.append(step: string(previous).decoded(in: &scratch)) }
      } else if isOpen(child) || (fault.kind != .commaOrBracket && fault.kind != .trailingComma) {
        try path.append(step: count)
      }
      container = child
    }
  }
}
