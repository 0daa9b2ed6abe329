/// The consumer that passes over a document, and has the container at `root` written in one pass.
/// Anything unusual on the way there is left to the tape.
struct RootSeeker: StructureConsumer {
  private let writer: UnsafeMutablePointer<OnePass>
  private let steps: Table<Bytes>
  private var containers = ShallowStack()
  private var depth = 0
  /// How many of the open containers lie on the way, and the matcher for the innermost of those.
  private var depthOnWay = 0
  private var matcher = RootMatcher("*", in: .array)
  private var hasWritten = false

  @_transparent private var isNextOnWay: Bool { depth == depthOnWay && matcher.isAtMatch }

  @inline(never) static func write(_ input: Bytes, _ writer: UnsafeMutablePointer<OnePass>) throws(Fault)
    -> Int
  {
    try Cursor.reading(input) { (start) throws(Fault) in
      var cursor = start
      let rules = writer.pointee.rules
      var seeker = RootSeeker(writer: writer, steps: rules.root)
      try seeker.scan(&cursor, rules.grammar, isWhole: true)
      guard seeker.hasWritten else { throw .needsTape }
      return cursor.offset
    }
  }

  @_transparent mutating func takeWhole(_ container: Container, _ cursor: inout Cursor) throws(Fault) -> Bool
  {
    guard isNextOnWay, depth == steps.count else { return false }
    cursor.advance(try writer.pointee.writeValue(cursor.rest, isWhole: false))
    hasWritten = true
    return true
  }

  @_transparent mutating func open(_ container: Container, at cursor: Cursor) throws(Fault) {
    if isNextOnWay {
      (depthOnWay, matcher) = (depth &+ 1, RootMatcher(steps[depth], in: container))
      if matcher.spreads { throw .needsTape }
    }
    try containers.push(container)
    depth &+= 1
  }

  @_transparent mutating func close(_ container: Container, at cursor: Cursor) -> Container {
    if depth == depthOnWay, depth > 1 {
      (depthOnWay, matcher) = (depth &- 1, RootMatcher(past: steps[depth &- 2]))
    }
    depth &-= 1
    return containers.pop()
  }

  @_transparent mutating func comma(in container: Container) {
    if depth == depthOnWay { matcher.passComma() }
  }

  @_transparent mutating func key(_ token: StringToken, at cursor: Cursor) throws(Fault) {
    guard depth == depthOnWay else { return }
    guard token.traits.isEmpty, matcher.pass(key: token.content) else { throw .needsTape }
  }
}
