/// What a caller that puts rules together from parts may ask about their text.
package enum RulesQuestion: BitwiseCopyable {
  case compact, members, references
  case places(ofPointer: Bytes)
}

extension RulesSource {
  /// The answer as JSON. `locator` is at the start of the text.
  @_optimize(size) mutating func answer(
    _ question: RulesQuestion, by locator: Locator, to output: inout Buffer<UInt8>
  ) throws(Fault) {
    switch question {
    case .compact: try output.append(json(0, as: .compact))
    case .members: try append(membersTo: &output)
    case .references:
      var list = ReferenceList(hashKey: hashKey)
      try list.read(&self)
      try list.append(jsonTo: &output, &self)
    case .places(let pointer): try append(placesOf: pointer, by: locator, to: &output)
    }
  }

  /// An object with the JSON of each rule as a string.
  @_optimize(size) private mutating func append(membersTo output: inout Buffer<UInt8>) throws(Fault) {
    try output.append(ascii("{"))
    for key in try keys(0) {
      try output.append(tape.string(key))
      try output.append(ascii(":"))
      try output.append(quoting: json(key + 1, as: .compact))
      try output.append(ascii(","))
    }
    try output.closeContainer(ascii("}"))
  }

  /// A member's key has the same pointer as its value, and an error may lie in either.
  @_optimize(size) private mutating func append(
    placesOf pointer: Bytes, by start: Locator, to output: inout Buffer<UInt8>
  ) throws(Fault) {
    var finder = PathFinder()
    var locator = start
    try output.append(ascii("["))
    for node in tape.nodes.indices where try finder.path(to: node, in: tape) == pointer {
      locator.advance(to: tape.text(node).base)
      try output.append("{\"json\":")
      try output.append(quoting: json(node, as: .compact))
      try output.append(membersOf: locator.place)
      try output.append("},")
    }
    try output.closeContainer(ascii("]"))
    withExtendedLifetime(finder) {}
  }
}
