/// Writes a value of a tape as it stands, with no white space.
struct TapeWriter: ~Copyable {
  enum Form {
    case compact
    /// RFC 8785: members sorted, numbers as a double would print.
    case canonical
    /// Members sorted and numbers exact, so that equal values, and only they, give equal bytes.
    case fingerprint
  }

  enum Task: BitwiseCopyable {
    case value(UInt32)
    /// The elements from this node up to that one.
    case elements(UInt32, UInt32)
    case member(UInt32)
    case closeObject
  }

  private var tasks = Buffer<Task>()
  private var sorter = KeySorter()

  mutating func removeAll(keepingAtMost limit: Int) {
    tasks.removeAll(keepingAtMost: limit)
    sorter.removeAll(keepingAtMost: limit)
  }

  /// False if a number's exponent is too long for a fingerprint.
  @discardableResult mutating func write(
    _ root: Int, of tape: borrowing Tape, as form: Form, to output: inout Buffer<UInt8>
  ) throws(Fault) -> Bool {
    tasks.removeAll()
    try tasks.append(.value(UInt32(root)))
    while let task = tasks.popLast() {
      var node: Int
      switch task {
      case .value(let value): node = Int(value)
      case .elements(let first, let end) where first < end:
        node = Int(first)
        try tasks.append(.elements(tape.nodes[node].next, end))
      case .member(let key):
        try output.append(tape.string(Int(key)))
        try output.append(ascii(":"))
        node = Int(key) + 1
      case .elements, .closeObject:
        if case .closeObject = task {
          try output.closeContainer(ascii("}"))
        } else {
          try output.closeContainer(ascii("]"))
        }
        try output.append(ascii(","))
        continue
      }
      node = tape.resolved(node)
      switch tape.kind(node) {
      case .array:
        try output.append(ascii("["))
        try tasks.append(.elements(UInt32(node + 1), tape.nodes[node].next))
        continue
      case .object:
        try output.append(ascii("{"))
        try planMembers(of: node, in: tape, sorted: form != .compact)
        continue
      case .string: try output.append(tape.string(node))
      case .nonFinite: try output.append("null")
      case .number where form == .canonical: _ = try appendCanonical(number: tape.text(node), to: &output)
      case .number where form == .fingerprint:
        guard let number = ExactDecimal(tape.text(node)) else { return false }
        try number.appendNormalForm(to: &output)
      default: try output.append(tape.text(node))
      }
      try output.append(ascii(","))
    }
    output.count -= 1
    return true
  }

  private mutating func planMembers(of object: Int, in tape: borrowing Tape, sorted: Bool) throws(Fault) {
    try tasks.append(.closeObject)
    for key in try sorter.keys(of: object, in: tape, sorted: sorted).reversed() {
      try tasks.append(.member(key.node))
    }
  }
}
