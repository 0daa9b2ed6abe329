extension Tape {
  /// A value as a message shows it.
  @inline(never) func description(of value: Int) -> Message {
    let node = resolved(value)
    switch kind(node) {
    case .array: return "an array"
    case .object: return "an object"
    case .string: return "\"\(showing: string(node).content)\""
    default: return "\(showing: text(node))"
    }
  }
}
