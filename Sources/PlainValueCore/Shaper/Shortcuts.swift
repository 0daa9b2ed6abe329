// What `shapeScalar` would do, for the commonest strings that pass.
extension Shaper {
  enum ShortcutResult: UInt8 {
    /// Nothing was appended: the string needs `shapeScalar`, or is to be written as it is.
    case missed, kept
    case rewritten, coerced
  }

  /// False if the value needs `shapeScalar`.
  @_transparent mutating func takeShortcut(_ node: Int, _ shape: Shape.Reference) throws(Fault) -> Bool {
    guard tape.kind(node) == .string, tape.nodes[node].traits.isEmpty else { return false }
    let text = tape.string(node).content
    // `shapeScalar` counts a longer one as work, since a union may come back to it.
    guard text.count < 64 else { return false }
    switch try takeShortcut(text, shape) {
    case .missed: return false
    case .kept: try copy(node)
    case .coerced: try note(coerced: node)
    case .rewritten: break
    }
    return true
  }

  /// `text` is a whole string with no escapes, and not under an epoch's key.
  @_transparent mutating func takeShortcut(_ text: Bytes, _ shape: Shape.Reference) throws(Fault)
    -> ShortcutResult
  {
    guard shape.pointee.values.tidied(text)?.count == text.count else { return .missed }
    let start = output.count
    switch shape.pointee.shortcut {
    case .text:
      if shape.pointee.values.rewritesDates, shape.pointee.values.dates.mightBeDate(text) { break }
      if !shape.pointee.checked.contains(.string) { return .kept }
      if try check(Scalar(.string, text), 0, shape) { return .kept }
    case .date:
      try output.append(.quote)
      let kind = shape.pointee.dateKind.unsafelyUnwrapped
      if try shape.pointee.values.dates.convert(text, isNumber: false, as: kind, to: &output) == .converted {
        try output.append(.quote)
        return .rewritten
      }
    case .number:
      if try NumberFormat().appendNumber(in: text, to: &output),
        shape.pointee.types.contains(.fraction) || isIntegerLiteral(output.bytes.from(start))
      {
        return .coerced
      }
    case .choice:
      if case .values(let set) = shape.pointee.checks[0].test, set.pointee.strings.find(text) != nil {
        return .kept
      }
    case .none: break
    }
    output.count = start
    return .missed
  }
}
