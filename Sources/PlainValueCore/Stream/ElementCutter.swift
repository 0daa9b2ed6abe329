// {"meta":{…},"data":{"rows":[ record, record, … ]},"next":null}
// └────────── envelope ──────┘                   └─ envelope ─┘
// The envelope can be as large as the records, so it is checked a token at a time.

/// Cuts the elements of the array at `root`, or of each array that a `*` in it leads to.
struct ElementCutter: ~Copyable {
  private enum Expectation { case value, key, colon, separator }

  /// A container on the way to `root`. The one at each depth is matched against the step with that number.
  struct Waypoint: BitwiseCopyable {
    var start: Place
    var matcher: RootMatcher
    /// Whether a `*` has met an array, here or further out.
    var isSpread: Bool
  }

  private var parts = PartReader()
  private var containers = Buffer<Container>()
  /// For the outermost containers, as far as they are on the way.
  private var way = Buffer<Waypoint>()
  private var expectation = Expectation.value
  private var scratch = Buffer<UInt8>()
  private var hasBegun = false
  private var hasArray = false
  private var followsComma = false
  /// Where that comma is: a pointer while its chunk is at hand, and after that a line and column.
  private var commaPosition: UnsafePointer<UInt8>?
  private var commaPlace = Place()

  private var container: Container { containers.isEmpty ? .none : containers.last }
  private var isInsideWay: Bool { way.count == containers.count }

  private var unexpected: Fault {
    switch expectation {
    case .value: Fault(.value)
    case .key: Fault(.key)
    case .colon: Fault(.colon)
    case .separator: Fault(container == .none ? .end : follower.kind)
    }
  }

  private var follower: PartReader.Follower {
    PartReader.Follower(
      kind: container == .object ? .commaOrBrace : .commaOrBracket, mayBeEnd: container == .none)
  }

  mutating func cut(_ text: Bytes, isEnd: Bool, _ sink: inout RecordSink) throws(Fault) -> Int {
    var start = 0
    while parts.fault == nil, sink.isSound {
      start = text.endOfBlanks(from: start)
      guard start < text.count else {
        if isEnd { end(at: text.end, &sink) }
        break
      }
      guard let length = try step(text.from(start), isEnd: isEnd, &sink) else { break }
      start &+= length
    }
    try parts.explainFault(text.from(start), isEnd: isEnd, isFirst: !hasBegun, &sink)
    placeComma(&sink)
    if sink.isSound { sink.locator.advance(to: text.base + start) }
    return start
  }

  private mutating func end(at position: UnsafePointer<UInt8>, _ sink: inout RecordSink) {
    if unexpected.kind != .end {
      parts.fault = unexpected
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
  @_transparent private mutating func step(_ rest: Bytes, isEnd: Bool, _ sink: inout RecordSink) throws(Fault)
    -> Int?
  {
    let byte = rest[0]
    let container = container
    let firstOfItem: Expectation = container == .array ? .value : .key
    if byte == ascii(","), expectation == .separator, container != .none {
      expectation = firstOfItem
      followsComma = true
      commaPosition = rest.base
      if isInsideWay { way.last.matcher.passComma() }
    } else if byte == ascii(":"), expectation == .colon {
      expectation = .value
    } else if container != .none, byte == (container == .array ? ascii("]") : ascii("}")),
      expectation == .separator || expectation == firstOfItem
    {
      try close(&sink)
    } else if byte == ascii("/"), sink.rules.grammar.isRelaxed {
      return parts.commentLength(rest, isEnd: isEnd, else: unexpected, sink.rules)
    } else if expectation == .value, way.count > sink.rules.root.count {
      let length = try parts.recordLength(rest, isEnd: isEnd, isDocument: false, before: follower, &sink)
      if length != nil { expectation = .separator }
      return length
    } else if expectation == .value {
      return try takeValue(rest, isEnd: isEnd, &sink)
    } else if expectation == .key, byte == .quote {
      return try takeKey(rest, isEnd: isEnd, &sink)
    } else {
      parts.fault = unexpected
      return nil
    }
    return 1
  }

  @inline(never) private mutating func close(_ sink: inout RecordSink) throws(Fault) {
    if expectation != .separator, followsComma, !sink.rules.grammar.isRelaxed {
      placeComma(&sink)
      var reading = ReadingFault(.trailingComma, sink.source)
      reading.rest = ","
      reading.explain(in: &sink.failure)
      return sink.failure.locate(commaPlace, by: sink.locator)
    }
    if isInsideWay, way.last.isSpread, !way.last.matcher.hasMatched {
      let found: Message = container == .array ? "an array" : "an object"
      return try failToFind(step: way.count - 1, in: found, at: way.last.start, &sink)
    }
    containers.count -= 1
    way.count = min(way.count, containers.count)
    expectation = .separator
  }

  @inline(never) private mutating func takeKey(_ rest: Bytes, isEnd: Bool, _ sink: inout RecordSink)
    throws(Fault) -> Int?
  {
    guard let length = try parts.tokenLength(rest, isEnd: isEnd, before: follower, sink.rules) else {
      return nil
    }
    expectation = .colon
    if isInsideWay, try !way.last.matcher.pass(key: parts.tape.string(0).decoded(in: &scratch)) {
      sink.fail(
        .key, "duplicate", Explainer.repeatedRootMessage(parts.tape.description(of: 0)), at: rest.base)
      try appendPath(ofSteps: way.count, &sink)
    }
    return length
  }

  /// Takes a scalar or an opening bracket of the envelope.
  @inline(never) private mutating func takeValue(_ rest: Bytes, isEnd: Bool, _ sink: inout RecordSink)
    throws(Fault) -> Int?
  {
    let root = sink.rules.root
    let depth = containers.count
    let opened: Container = rest[0] == ascii("[") ? .array : rest[0] == ascii("{") ? .object : .none
    guard
      let length = opened != .none
        ? 1 : try parts.tokenLength(rest, isEnd: isEnd, before: follower, sink.rules)
    else { return nil }
    hasBegun = true
    expectation = .separator
    let isOnWay = isInsideWay && (depth == 0 || way.last.matcher.isAtMatch)
    let isSpread = isOnWay && depth > 0 && way.last.isSpread
    if isOnWay, depth > 0 { way.last.matcher.hasMatched = true }
    if isOnWay { sink.locator.advance(to: rest.base) }
    if isOnWay, depth == root.count, opened != .array {
      try failOnType(
        opened == .object ? "an object" : parts.tape.description(of: 0), isSpread: isSpread, &sink)
    } else if opened == .none {
      if isSpread {
        try failToFind(step: depth, in: parts.tape.description(of: 0), at: sink.locator.place, &sink)
      }
    } else if depth >= sink.rules.grammar.depthLimit {
      parts.fault = Fault(.depth)
      return nil
    } else {
      try containers.append(opened)
      expectation = opened == .array ? .value : .key
      followsComma = false
      guard isOnWay else { return length }
      // Each element of the array at the end of the way is a record, as if `root` had one more `*`.
      let matcher = RootMatcher(depth < root.count ? root[depth] : "*", in: opened)
      hasArray = hasArray || matcher.spreads
      try way.append(
        Waypoint(start: sink.locator.place, matcher: matcher, isSpread: isSpread || matcher.spreads))
    }
    return length
  }

  private func failOnType(_ found: Message, isSpread: Bool, _ sink: inout RecordSink) throws(Fault) {
    sink.fail(.value, "type", "expected an array of records, found \(found)", at: sink.locator.position)
    try appendPath(ofSteps: way.count, &sink)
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
      if containers[depth] == .array {
        try sink.failure.path.append(ascii("/"))
        try sink.failure.path.append(integer: UInt64(way[depth].matcher.index))
      } else {
        try sink.failure.path.append(step: sink.rules.root[depth])
      }
    }
  }
}
