/// The consumer that passes over a document, and has the container at `root` written in one pass.
/// Anything unusual on the way there is left to the tape.
struct RootSeeker: Consumer {
  private let writer: UnsafeMutablePointer<OnePass>
  private let steps: Table<Bytes>
  /// A bit for each open container that is an object, the innermost lowest.
  private var objects: UInt64 = 0
  private var depth = 0
  /// How many of the open containers lie on the way, and how many have had their step.
  private var depthOnWay = 0
  private var stepsTaken = 0
  /// In an array on the way, the commas before its step. Negative if there is none to wait for.
  private var commasLeft = -1
  private var isNextOnWay = true
  private var hasWritten = false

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
    (isNextOnWay, hasWritten) = (false, true)
    return true
  }

  @_transparent mutating func open(_ container: Container, at cursor: Cursor) throws(Fault) {
    guard depth < UInt64.bitWidth else { throw .needsTape }
    if isNextOnWay {
      commasLeft = container == .array ? Pointer.index(steps[depth]) ?? -1 : -1
      (depthOnWay, isNextOnWay) = (depth &+ 1, commasLeft == 0)
    }
    (objects, depth) = (objects << 1 | (container == .object ? 1 : 0), depth &+ 1)
  }

  @_transparent mutating func close(_ container: Container, at cursor: Cursor) -> Container {
    if depth == depthOnWay { (depthOnWay, commasLeft, isNextOnWay) = (depth &- 1, -1, false) }
    (objects, depth) = (objects >> 1, depth &- 1)
    return depth == 0 ? .none : objects & 1 == 1 ? .object : .array
  }

  @_transparent mutating func comma(in container: Container) {
    guard depth == depthOnWay else { return }
    commasLeft &-= 1
    isNextOnWay = commasLeft == 0
  }

  @_transparent func forgetTrailingComma() {}
  @_transparent func takeFamiliarKey(_ cursor: inout Cursor) -> Bool { false }

  @_transparent mutating func key(_ token: StringToken, spelling: Bytes, at cursor: Cursor) throws(Fault) {
    guard depth == depthOnWay else { return }
    guard token.traits.isEmpty else { throw .needsTape }
    guard token.content == steps[depth &- 1] else { return }
    guard stepsTaken < depth else { throw .needsTape }
    (stepsTaken, isNextOnWay) = (depth, true)
  }

  @_transparent func takeString(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault) {
    _ = try cursor.skipString(grammar)
  }

  @_transparent func number(_ text: Bytes, block: ByteBlock, at cursor: Cursor) {}
  @_transparent func word(_ kind: Kind, _ text: Bytes, at cursor: Cursor) {}
}
