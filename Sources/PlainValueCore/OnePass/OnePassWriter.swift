/// The consumer that writes clean JSON as the scanner reads: the hot path. It only copies, and keeps the
/// invariant of `OutputWindow`. It holds just what belongs in registers; all else is `OnePass`'s to do.
///
/// A comma comes after every value, so that any can be dropped, and the end of a container takes the last back.
struct OnePassWriter: Consumer {
  private let address: UnsafeMutablePointer<OnePass>
  var out: UnsafeMutablePointer<UInt8>
  var greatestLead: Int
  /// These three are of the value that comes next, or has just ended.
  var level: Level.Reference
  var key: KeyBook.Entry
  var shape: Shape.Reference

  var state: OnePass {
    @_transparent unsafeAddress { UnsafePointer(address) }
    @_transparent nonmutating unsafeMutableAddress { address }
  }

  /// Appends the state's input from the bookmark on, to the end of its first value. Returns the length of the whole.
  @inline(__always) static func write(
    _ address: UnsafeMutablePointer<OnePass>, from start: Bookmark, isWhole: Bool
  )
    throws(Fault) -> Int
  {
    let (window, slot) = (try address.pointee.window(before: start.position), start.slot)
    var writer = Self(
      address: address, out: window.out, greatestLead: window.greatestLead, level: slot.level, key: slot.key,
      shape: slot.shape)
    return try Cursor.reading(writer.state.input) { (first) throws(Fault) in
      var cursor = first
      cursor.position = start.position
      var point = ScanPoint(
        container: slot.level.container, depth: slot.level.depth, isAfterValue: start.isAfterValue)
      if let origin = try writer.state.predictor.state(in: slot, isAfterValue: start.isAfterValue) {
        point = try writer.follow(&cursor, from: origin)
      }
      // A familiar document never meets the scanner.
      if point.depth > 0 || !point.isAfterValue || (isWhole && !cursor.isAtEnd) {
        (writer.out, cursor.position) = try writer.scanRest(cursor, isWhole: isWhole, from: point)
      }
      writer.state.moveEnd(to: writer.out - 1)
      return cursor.offset
    }
  }

  @inline(never) private func scanRest(_ start: Cursor, isWhole: Bool, from point: ScanPoint) throws(Fault)
    -> (out: UnsafeMutablePointer<UInt8>, end: UnsafePointer<UInt8>)
  {
    var (writer, cursor) = (self, start)
    try writer.scan(&cursor, state.grammar(in: state.top), isWhole: isWhole, from: point)
    return (writer.out, cursor.position)
  }

  @_transparent var slot: Slot { Slot(level: level, key: key) }

  @_transparent mutating func resume(in window: OutputWindow) {
    out = window.out
    greatestLead = window.greatestLead
  }

  @_transparent mutating func endValue() {
    out.put(ascii(","))
    level.countWritten()
  }

  @_transparent mutating func comma(in container: Container) {
    if container == .array { shape = level.shape.element(at: level.written) }
  }

  // MARK: Containers

  /// Takes a container that its shape does not let the writer enter. Otherwise `shape` is the one to enter it under.
  @_transparent mutating func takeWhole(_ container: Container, _ cursor: inout Cursor) throws(Fault) -> Bool
  {
    var entered = container == .object ? shape.route.object : shape.route.array
    if _slowPath(entered == nil || (state.readsWrappers && cursor.mayBeAtWrapper)) {
      resume(in: try state.take(containerAt: cursor, in: slot, at: out))
      entered = state.taken.shape
      if entered == nil { cursor.advance(state.taken.length) }
    }
    guard let entered else { return true }
    shape = entered
    return false
  }

  @_transparent mutating func open(_ container: Container, at cursor: Cursor) throws(Fault) {
    level = try state.open(container, as: shape, in: slot, at: cursor.position, out - state.output.base)
    if container == .array { shape = shape.element(at: 0) }
    out.put(container == .object ? ascii("{") : ascii("["))
  }

  @_transparent mutating func close(_ container: Container, at cursor: Cursor) throws(Fault) -> Container {
    if level.missing != 0 { resume(in: try state.complete(level, at: out, before: cursor.position)) }
    if level.written > 0 { out -= 1 }
    out.put(container == .object ? ascii("}") : ascii("]"))
    if _slowPath(cursor.position - level.position > 4096) {
      state.note(long: level, before: cursor.position, out)
    }
    (key, level) = (level.key, level.outer)
    endValue()
    return level.container
  }

  // MARK: Keys

  @_transparent mutating func key(_ token: StringToken, at cursor: Cursor) throws(Fault) {
    key = try state.entry(for: token, in: level, isFirst: level.written == 0)
    level.claim(key)
    shape = key.shape
    if _fastPath(key.written.count <= OutputWindow.longestCopy && hasRoom(at: cursor)) {
      return out.put(padded: key.written)
    }
    resume(in: try state.write(key.written, at: out, before: cursor.position))
  }

  /// Whether a key or a gap can be written here.
  @_transparent func hasRoom(at cursor: Cursor) -> Bool {
    out - UnsafeMutablePointer(mutating: cursor.position) <= greatestLead
  }
}
