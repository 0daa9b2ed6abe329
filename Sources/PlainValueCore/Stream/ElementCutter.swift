// {"meta":{…},"data":{"rows":[ record, record, … ]},"next":null}
// └────────── envelope ──────┘                   └─ envelope ─┘
// The envelope can be as large as the records, so it is checked a token at a time.

/// Cuts the elements of the array at `root`, or of each array that a `*` in it leads to.
struct ElementCutter: ~Copyable {
  private var reader = TokenReader()
  private var walker = Walker()
  private var scratch = Buffer<UInt8>()
  private var hasBegun = false
  private var hasArray = false
  /// Where the last comma is: a pointer while its chunk is at hand, and after that a line and column.
  private var commaPosition: UnsafePointer<UInt8>?
  private var commaPlace = Place()

  mutating func cut(_ text: Bytes, isEnd: Bool, _ sink: inout RecordSink) throws(Fault) -> Int {
    reader.isEnd = isEnd
    var start = 0
    while reader.fault == nil, sink.isSound {
      start = text.endOfBlanks(from: start)
      guard start < text.count else {
        if isEnd { end(at: text.end, &sink) }
        break
      }
      guard let length = try step(text.from(start), &sink) else { break }
      start &+= length
    }
    try reader.explainFault(text.from(start), isFirst: !hasBegun, &sink)
    placeComma(&sink)
    if sink.isSound { sink.locator.advance(to: text.base + start) }
    return start
  }

  private mutating func end(at position: UnsafePointer<UInt8>, _ sink: inout RecordSink) {
    if walker.wanted != .end {
      reader.fault = Fault(walker.wanted)
    } else if !hasArray {
      sink.fail(.value, "root", "expected an array at \"root\", found nothing there", at: position)
    }
  }

  private mutating func placeComma(_ sink: inout RecordSink) {
    guard let position = commaPosition.take(), position >= sink.locator.position else { return }
    sink.locator.advance(to: position)
    commaPlace = sink.locator.place
  }

  /// Takes the token or the record that `rest` starts with, and returns its length. Nil if it is not all there
  /// yet, or has a fault.
  @_transparent private mutating func step(_ rest: Bytes, _ sink: inout RecordSink) throws(Fault) -> Int? {
    if rest[0] == ascii("/"), sink.rules.grammar.isRelaxed {
      return reader.commentLength(rest, else: walker.wanted, &sink)
    }
    switch walker.take(first: rest[0], sink.rules.grammar) {
    case .comma: commaPosition = rest.base
    case .colon: break
    case .close: try close(&sink)
    case .key: return try takeKey(rest, &sink)
    case .value where walker.way.count > sink.rules.root.count:
      guard let length = try reader.recordLength(rest, &sink) else { return nil }
      walker.passValue()
      return length
    case .value: return try takeValue(rest, &sink)
    case .trailingComma: failOnComma(&sink)
    case .unexpected:
      reader.fault = Fault(walker.wanted)
      return nil
    }
    return 1
  }

  @inline(never) private mutating func close(_ sink: inout RecordSink) throws(Fault) {
    if walker.isInsideWay, case let last = walker.way.last, last.isSpread, !last.matcher.hasMatched {
      let found: Message = walker.container == .array ? "an array" : "an object"
      return try failToFind(step: walker.way.count - 1, in: found, at: last.start, &sink)
    }
    walker.close()
    reader.follower = walker.follower
  }

  @inline(never) private mutating func takeKey(_ rest: Bytes, _ sink: inout RecordSink) throws(Fault) -> Int?
  {
    guard let length = try reader.tokenLength(rest, &sink) else { return nil }
    if try !walker.pass(key: reader.tape.string(0).decoded(in: &scratch)) {
      sink.fail(
        .key, "duplicate", Explainer.repeatedRootMessage(reader.tape.description(of: 0)), at: rest.base)
      try appendPath(ofSteps: walker.way.count, &sink)
    }
    return length
  }

  /// Takes a scalar or an opening bracket of the envelope.
  @inline(never) private mutating func takeValue(_ rest: Bytes, _ sink: inout RecordSink) throws(Fault)
    -> Int?
  {
    let opened = Container(openedBy: rest[0])
    let depth = walker.containers.count
    guard let length = opened != .none ? 1 : try reader.tokenLength(rest, &sink) else { return nil }
    hasBegun = true
    let isAtWay = walker.isAtWay
    let isSpread = isAtWay && depth > 0 && walker.way.last.isSpread
    if isAtWay { sink.locator.advance(to: rest.base) }
    if isAtWay, depth == sink.rules.root.count, opened != .array {
      try failOnType(
        opened == .object ? "an object" : reader.tape.description(of: 0), isSpread: isSpread, &sink)
    } else if opened == .none, isSpread {
      try failToFind(step: depth, in: reader.tape.description(of: 0), at: sink.locator.place, &sink)
    } else if opened == .none {
      walker.passValue()
    } else if depth >= sink.rules.grammar.depthLimit {
      reader.fault = Fault(.depth)
      return nil
    } else {
      try walker.open(opened, towards: sink.rules.root, at: sink.locator.place)
      reader.follower = walker.follower
      hasArray = hasArray || walker.way.last.isSpread
    }
    return length
  }

  @inline(never) private mutating func failOnComma(_ sink: inout RecordSink) {
    placeComma(&sink)
    var reading = ReadingFault(.trailingComma, sink.source)
    reading.rest = ","
    reading.explain(in: &sink.failure)
    sink.failure.locate(commaPlace, by: sink.locator)
  }

  private func failOnType(_ found: Message, isSpread: Bool, _ sink: inout RecordSink) throws(Fault) {
    sink.fail(.value, "type", "expected an array of records, found \(found)", at: sink.locator.position)
    try appendPath(ofSteps: walker.way.count, &sink)
    sink.failure.cause.appendLiteral(isSpread ? "" : "; \"root\" says where the array is")
    sink.failure.suggest(.values)
  }

  /// Under a `*`, it is an error if the rest of `root` is missing from an element, or records would be lost
  /// unseen.
  private func failToFind(step: Int, in found: Message, at place: Place, _ sink: inout RecordSink)
    throws(Fault)
  {
    sink.failure.set(
      .value, "root", Explainer.missingRootMessage(step: sink.rules.root[step], in: found))
    sink.failure.locate(place, by: sink.locator)
    try appendPath(ofSteps: step, &sink)
  }

  private func appendPath(ofSteps count: Int, _ sink: inout RecordSink) throws(Fault) {
    for depth in 0..<count {
      if walker.containers[depth] == .array {
        try sink.failure.path.append(ascii("/"))
        try sink.failure.path.append(integer: UInt64(walker.way[depth].matcher.index))
      } else {
        try sink.failure.path.append(step: sink.rules.root[depth])
      }
    }
  }
}
