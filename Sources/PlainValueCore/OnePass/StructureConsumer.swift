/// A consumer that looks at containers and keys, and passes over scalars.
protocol StructureConsumer: Consumer {}

extension StructureConsumer {
  @_transparent func takeString(_ cursor: inout Cursor, _ grammar: Grammar) throws(Fault) {
    _ = try cursor.skipString(grammar)
  }

  @_transparent func number(_ text: Bytes, block: ByteBlock, at cursor: Cursor) {}
  @_transparent func word(_ kind: Kind, _ text: Bytes, at cursor: Cursor) {}
}

/// The containers that such a consumer is in. Past 63 of them, it needs the tape.
struct ShallowStack {
  /// Under a leading one, a bit for each, the innermost lowest: set for an object.
  private var objects: UInt64 = 1

  @_transparent mutating func push(_ container: Container) throws(Fault) {
    guard objects >> 63 == 0 else { throw .needsTape }
    objects = objects << 1 | (container == .object ? 1 : 0)
  }

  /// Returns the container that is now the innermost.
  @_transparent mutating func pop() -> Container {
    objects >>= 1
    return objects == 1 ? .none : objects & 1 == 1 ? .object : .array
  }
}
