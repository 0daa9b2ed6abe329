/// One thing that was mended, with its span in the text as it was given.
struct Repair: BitwiseCopyable {
  enum Reason: UInt8, BitwiseCopyable {
    case prefix, prose, jsonp, codeFence, tag, extraCloser
    case comment, trailingComma, singleQuote, number, whiteSpace, unquotedKey, curlyQuote, python
    case undefined, extraComma, missingComma, controlCharacter, escape, backslash, innerQuote, truncated
  }

  /// Only a respelling is sure to leave the meaning as it was.
  enum Effect: UInt8, BitwiseCopyable { case respelled, repaired, dropped, nulled }

  var reason: Reason
  var effect: Effect
  var start: Int
  var end: Int
  fileprivate var pathStart: Int
  fileprivate var pathEnd: Int
}

/// Counts every repair, and lists the first few.
struct RepairLog: ~Copyable {
  /// A point to go back to.
  struct Mark: BitwiseCopyable {
    fileprivate var counts = SIMD4<Int32>.zero
    fileprivate var listed = 0
  }

  private(set) var repairs = Buffer<Repair>()
  private var counts = SIMD4<Int32>.zero
  private var paths = Buffer<UInt8>()
  private var listLimit = 0
  /// Deep values have long paths, and many of those would outgrow any input. The list ends with these bytes.
  private var pathBytesLeft: Int64 = 0

  mutating func begin(listLimit: Int, textLength: Int) {
    repairs.removeAll(keepingAtMost: 1 << 18)
    paths.removeAll(keepingAtMost: 1 << 18)
    counts = .zero
    self.listLimit = listLimit
    pathBytesLeft = (1 << 20) + 4 * Int64(textLength)
  }

  var hasRoom: Bool { repairs.count < listLimit && pathBytesLeft >= 0 }

  func count(of effect: Repair.Effect) -> Int { Int(counts[Int(effect.rawValue)]) }
  var mayChangeMeaning: Bool { count(of: .repaired) + count(of: .dropped) + count(of: .nulled) > 0 }
  func path(of repair: Repair) -> Bytes { paths.bytes.slice(repair.pathStart, repair.pathEnd) }

  @_transparent mutating func count(_ effect: Repair.Effect) { counts[Int(effect.rawValue)] &+= 1 }

  /// Stops counting the respellings, for a syntax that allows those spellings anyway.
  mutating func forgetRespellings() { counts[Int(Repair.Effect.respelled.rawValue)] = 0 }

  mutating func list(_ reason: Repair.Reason, _ effect: Repair.Effect, _ start: Int, _ end: Int, path: Bytes)
    throws(Fault)
  {
    pathBytesLeft += 256 - Int64(path.count)
    let pathStart = paths.count
    try paths.append(path)
    try repairs.append(
      Repair(
        reason: reason, effect: effect, start: start, end: end, pathStart: pathStart, pathEnd: paths.count))
  }

  /// Puts the list in the order of the text.
  func sort() {
    repairs.all.heapSort { ($0.start, $0.end, $0.reason.rawValue) < ($1.start, $1.end, $1.reason.rawValue) }
  }

  @_transparent var mark: Mark { Mark(counts: counts, listed: repairs.count) }

  mutating func truncate(to mark: Mark) {
    counts = mark.counts
    repairs.count = mark.listed
  }
}
