/// Reads a gap ahead of the writer, and changes none of its levels. The gap ends at the first thing that the writer
/// has to think about: a key that it has not cached, a comment, or a container that has no plain route or needs care.
struct GapReader: ~Copyable {
  /// A container that the reader is in.
  struct Sketch: BitwiseCopyable {
    var contents: Level.Opening
    var key: KeyBook.Entry
  }

  fileprivate var moves = Buffer<Gap.Move>()
  fileprivate var text = Buffer<UInt8>()
  /// The innermost of the writer's levels that is still open, and then those that the gap has opened.
  fileprivate var open = Buffer<Sketch>()
}

extension OnePass {
  /// Reviews a state that has missed at the cursor, and returns whether it has learned the gap there.
  @inline(never) mutating func learn(
    at cursor: Cursor, in slot: Slot, _ state: Predictor.State.Reference
  )
    throws(Fault) -> Bool
  {
    guard predictor.review(state) else { return false }
    guard let gap = try readGap(at: cursor, in: slot, isAfterValue: state.isAfterValue),
      !gap.takesCommaBack || slot.level.written > 0
    else {
      predictor.backOff(state)
      return false
    }
    try predictor.add(gap, to: state)
    return true
  }

  /// The longest that can be learned, if any.
  @inline(__always) private mutating func readGap(at start: Cursor, in slot: Slot, isAfterValue given: Bool)
    throws(Fault) -> Gap?
  {
    var (cursor, level, key, isAfterValue) = (start, slot.level, slot.key, given)
    var (gap, takesCommaBack) = (Gap?.none, false)
    // It must hold for a document as for an element of a stream, which `root` no longer counts for.
    let deepest = min(levelCount - 1, rules.grammar.depthLimit - rules.root.count)
    let strict = Grammar()
    try gapReader.begin(in: level)
    while true {
      let contents = gapReader.open.last.contents
      let closer = contents.container == .object ? ascii("}") : ascii("]")
      if contents.container != .none, try cursor.take(closer, strict) {
        guard gapReader.fits(cursor.text(since: start.position)) else { break }
        if isAfterValue, gapReader.text.popLast() == nil { takesCommaBack = true }
        key = gapReader.open.popLast().unsafelyUnwrapped.key
        let leavesLevel = gapReader.open.isEmpty
        if leavesLevel {
          level = level.outer
          try gapReader.open.append(GapReader.Sketch(contents: level.fields.contents, key: level.key))
        }
        try gapReader.addClose(closer, at: cursor.position - start.position - 1)
        gapReader.open.last.contents.written &+= 1
        (gap, isAfterValue) = (gapReader.gap(spelledAs: cursor.text(since: start.position)), true)
        // In a tuple, what comes next depends on an index that the state does not tell.
        let isInTuple = leavesLevel && level.container == .array && !level.shape.prefixItems.isEmpty
        if contents.missing != 0 || isInTuple || gapReader.open.last.contents.container == .none { break }
        continue
      }
      if isAfterValue, try !cursor.take(ascii(","), strict) { break }
      var shape = contents.shape
      if contents.container == .array { shape = shape.element(at: Int(contents.written)) }
      if contents.container == .object {
        guard let token = try? cursor.takeScalarOutOfLine(strict), token.kind == .string,
          try cursor.take(ascii(":"), strict),
          let entry = keys.cache.entry(for: keys.cache.label(token.text, in: Int(contents.context)))
        else { break }
        (key, shape) = (entry, entry.shape)
        try gapReader.text.append(entry.written)
        gapReader.open.last.contents.missing &= ~entry.watchBit
      }
      _ = try cursor.skipBlank(strict)
      let opened = Container(openedBy: cursor.byte)
      guard opened != .none || Gap.scalarStarts &>> UInt64(cursor.byte) & 1 != 0,
        gapReader.fits(cursor.text(since: start.position))
      else { break }
      if let target = try state(after: contents, under: key) {
        var ending = gapReader.gap(spelledAs: cursor.text(since: start.position))
        ending.followers = opened == .none ? Gap.scalarStarts : Gap.containerStarts
        (ending.key, ending.shape, ending.target) = (contents.container == .object ? key : nil, shape, target)
        gap = ending
      }
      let depth = level.depth + gapReader.open.count
      guard opened != .none, depth <= deepest, !followsDataPaths,
        let inner = opened == .object ? shape.route.object : shape.route.array
      else { break }
      if readsWrappers, opened == .object, try cursor.isAtWrapper(strict) { break }
      try gapReader.open.append(
        GapReader.Sketch(contents: opening(opened, as: inner, depth: depth), key: key))
      try gapReader.addOpen(
        cursor.byte, at: cursor.position - start.position, under: contents.container == .object ? key : nil)
      cursor.advance()
      isAfterValue = false
    }
    return gap.map { gapReader.finished($0, takesCommaBack: takesCommaBack) }
  }

  /// The state after the next item of a container.
  private mutating func state(after contents: Level.Opening, under key: KeyBook.Entry) throws(Fault)
    -> Predictor.State.Reference?
  {
    if contents.container == .object { return key.sequel }
    guard contents.container == .array else { return nil }
    return try predictor.state(
      under: key, in: Int(contents.context), as: contents.shape, after: Int(contents.written) + 1)
  }
}

extension GapReader {
  fileprivate mutating func begin(in level: Level.Reference) throws(Fault) {
    moves.removeAll()
    text.removeAll()
    open.removeAll()
    try open.append(Sketch(contents: level.fields.contents, key: level.key))
  }

  /// Whether a gap that ends here, but for a bracket and a comma, is short enough.
  fileprivate func fits(_ spelling: Bytes) -> Bool {
    spelling.count <= 512 && text.count + 2 <= OutputWindow.longestCopy
  }

  /// The container has been left already.
  fileprivate mutating func addClose(_ bracket: UInt8, at input: Int) throws(Fault) {
    if !moves.isEmpty, moves.last.opens, moves.last.opening.missing == 0,
      Int(moves.last.opener.output) == text.count - 1
    {
      (moves.last.opens, moves.last.isEmpty) = (false, true)
    } else {
      var move = Gap.Move(opening: open.last.contents, outerContext: Int(open.last.contents.context))
      (move.closes, move.closer) = (true, (UInt16(input), UInt16(text.count)))
      try moves.append(move)
    }
    try text.append(bracket)
    try text.append(ascii(","))
  }

  /// The container has been entered already.
  fileprivate mutating func addOpen(_ bracket: UInt8, at input: Int, under key: KeyBook.Entry?) throws(Fault)
  {
    if moves.isEmpty || moves.last.opens || moves.last.isEmpty {
      try moves.append(Gap.Move(opening: open.last.contents))
    }
    (moves.last.opens, moves.last.opener) = (true, (UInt16(input), UInt16(text.count)))
    (moves.last.key, moves.last.opening) = (key, open.last.contents)
    try text.append(bracket)
  }

  /// The gap so far. Only the lengths of its text and its moves hold, until it is `finished`.
  fileprivate func gap(spelledAs spelling: Bytes) -> Gap {
    var gap = Gap()
    (gap.spelling, gap.written, gap.moves) = (spelling, text.bytes, moves.all)
    return gap
  }

  fileprivate func finished(_ given: Gap, takesCommaBack: Bool) -> Gap {
    var gap = given
    gap.written = text.bytes.upTo(gap.written.count)
    gap.moves = Table(start: moves.base, count: gap.moves.count)
    // The last move may have gone on to open a container, in which the gap could not end.
    if let last = gap.moves.indices.last, gap.moves[last].opener.input >= gap.spelling.count {
      (gap.moves[last].opens, gap.moves[last].key) = (false, nil)
    }
    gap.takesCommaBack = takesCommaBack
    return gap
  }
}
