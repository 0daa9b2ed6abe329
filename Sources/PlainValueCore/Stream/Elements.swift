// {"meta":{…},"data":{"rows":[ record, record, … ]},"next":null}
// └────────── envelope ──────┘                   └─ envelope ─┘
// The envelope can be as large as the records, so it is checked a token at a time.

struct Envelope: ~Copyable {
  fileprivate enum Expectation { case value, key, colon, separator }

  /// A container on the way to `root`.
  struct Level: BitwiseCopyable {
    var index = 0
    var hasStep = false
  }

  fileprivate var containers = Buffer<Container>()
  /// For the outermost containers, as far as they are on the way.
  fileprivate var levels = Buffer<Level>()
  fileprivate var expectation = Expectation.value
  /// Whether the last key is the next step.
  fileprivate var keyIsStep = false
  fileprivate var hasBegun = false
  fileprivate var hasArray = false
  fileprivate var followsComma = false
  /// Where that comma is: in `text`, until its bytes go, and then as a place.
  fileprivate var commaIndex: Int?
  fileprivate var commaPlace = Place()
  fileprivate var framer = Framer()
  /// A fault, counted from `start`, that waits for the bytes after it, which help to name its cause.
  fileprivate var fault: Fault?
  fileprivate var faultIsAtComma = false
  fileprivate var faultPath = Buffer<UInt8>()

  fileprivate var container: Container { containers.isEmpty ? .none : containers.last }

  fileprivate var unexpected: Fault {
    switch expectation {
    case .value: Fault(.value)
    case .key: Fault(.key)
    case .colon: Fault(.colon)
    case .separator: Fault(container == .none ? .end : container == .array ? .commaOrBracket : .commaOrBrace)
    }
  }
}

extension Stream {
  mutating func cutElements(isEnd: Bool, _ engine: inout Engine, _ report: inout Report) throws(Fault) {
    defer {
      placeComma()
      if failure.status == .ok { locator.advance(to: rest.base) }
    }
    while envelope.fault == nil, failure.status == .ok {
      while start < text.count, text[start].isBlank { start &+= 1 }
      if start < text.count {
        guard try step(isEnd: isEnd, &engine, &report) else { return }
      } else if !isEnd {
        return
      } else if envelope.unexpected.kind != .end {
        envelope.fault = envelope.unexpected
      } else {
        if !envelope.hasArray { fail(.value, "root", "expected an array at \"root\", found nothing there") }
        return
      }
    }
    guard let fault = envelope.fault, isEnd || rest.count >= fault.offset + ReadingFault.lookahead else {
      return
    }
    let reading = ReadingFault(
      kind: fault.kind,
      rest: envelope.faultIsAtComma ? "," : rest.from(fault.offset).upTo(ReadingFault.lookahead),
      isFirst: !envelope.hasBegun,
      encoding: encoding ?? Encoding(), grammar: engine.rules.pointee.grammar,
      byteLimit: engine.rules.pointee.limits.bytes)
    reading.explain(in: &failure)
    if envelope.faultIsAtComma {
      failure.locate(rest.base, by: Locator(envelope.commaPlace, at: rest.base, record: locator.record))
    } else {
      failure.locate(rest.base + fault.offset, by: locator)
    }
    try failure.path.append(envelope.faultPath.bytes)
  }

  private mutating func placeComma() {
    guard let index = envelope.commaIndex.take(), text.base + index >= locator.position
    else { return }
    locator.advance(to: text.base + index)
    envelope.commaPlace = locator.place
  }

  private mutating func fail(_ status: Status, _ reason: Bytes, _ cause: Message) {
    failure.set(status, reason, cause)
    failure.locate(rest.base, by: locator)
  }

  /// Takes the token or the record at `start`. False if it is not all there yet.
  @_transparent private mutating func step(isEnd: Bool, _ engine: inout Engine, _ report: inout Report)
    throws(Fault) -> Bool
  {
    let (byte, container, expectation) = (text[start], envelope.container, envelope.expectation)
    let isRelaxed = engine.rules.pointee.grammar.isRelaxed
    if byte == ascii(","), expectation == .separator, container != .none {
      (envelope.expectation, envelope.followsComma) = (container == .array ? .value : .key, true)
      envelope.commaIndex = start
      if envelope.levels.count == envelope.containers.count { envelope.levels.last.index &+= 1 }
    } else if byte == ascii(":"), expectation == .colon {
      envelope.expectation = .value
    } else if container != .none, byte == (container == .array ? ascii("]") : ascii("}")),
      expectation == .separator || expectation == (container == .array ? .value : .key)
    {
      if expectation != .separator, envelope.followsComma, !isRelaxed {
        placeComma()
        (envelope.fault, envelope.faultIsAtComma) = (Fault(.trailingComma), true)
        return true
      }
      envelope.containers.count -= 1
      envelope.levels.count = min(envelope.levels.count, envelope.containers.count)
      envelope.expectation = .separator
    } else if byte == ascii("/"), isRelaxed {
      return skipComment(isEnd: isEnd, engine.rules)
    } else if expectation == .value, envelope.levels.count > engine.rules.pointee.root.count {
      return try takeRecord(isEnd: isEnd, &engine, &report)
    } else if expectation == .value || (expectation == .key && byte == .quote) {
      return try takeToken(isEnd: isEnd, &engine)
    } else {
      envelope.fault = envelope.unexpected
      return true
    }
    start &+= 1
    return true
  }

  /// The text of what starts at `start`, and whether it is whole; nil if more may come.
  private mutating func frame(isEnd: Bool, _ rules: UnsafePointer<Rules>) -> (text: Bytes, isWhole: Bool)? {
    let text = rest.upTo(rules.pointee.limits.bytes + 1)
    let length = envelope.framer.length(in: text, allowsComments: rules.pointee.grammar.isRelaxed)
    guard length != nil || isEnd || text.count > rules.pointee.limits.bytes else { return nil }
    envelope.framer = Framer()
    guard let length, length <= rules.pointee.limits.bytes else { return (text, false) }
    return (text.upTo(length), true)
  }

  private mutating func skipComment(isEnd: Bool, _ rules: UnsafePointer<Rules>) -> Bool {
    guard let (text, isWhole) = frame(isEnd: isEnd, rules) else { return false }
    if !text.hasPrefix("//"), !text.hasPrefix("/*") {
      envelope.fault = envelope.unexpected
    } else if text.count > rules.pointee.limits.bytes {
      envelope.fault = Fault(.inputBytes)
    } else if !isWhole, text.hasPrefix("/*") {
      envelope.fault = Fault(.commentEnd, at: text.count)
    } else {
      start += text.count
    }
    return true
  }

  /// Whether the framed text is one sound value. If not, the fault is noted.
  private mutating func scan(_ text: Bytes, isWhole: Bool, _ engine: inout Engine) throws(Fault) -> Bool {
    let limit = engine.rules.pointee.limits.bytes
    // A number at the very end of the stream may have lost digits.
    var fault = Fault(envelope.container == .object ? .commaOrBrace : .commaOrBracket, at: text.count)
    do throws(Fault) {
      try engine.shaper.tape.scan(text.upTo(limit), engine.rules.pointee.grammar)
      if isWhole || (envelope.container == .none && text.count <= limit) { return true }
    } catch {
      if error.kind == .memory { throw error }
      if error.kind == .end { fault.offset = error.offset } else { fault = error }
      try engine.shaper.tape.appendPathOfFault(fault, to: &envelope.faultPath)
    }
    // Near the cut, a fault may be the cut's own doing.
    if text.count > limit, fault.offset + ReadingFault.lookahead > limit {
      fault = Fault(.inputBytes)
      envelope.faultPath.removeAll()
    }
    envelope.fault = fault
    return false
  }

  @_transparent private mutating func takeRecord(isEnd: Bool, _ engine: inout Engine, _ report: inout Report)
    throws(Fault)
    -> Bool
  {
    // Most records are whole and sound, and a container shows its own end, so it needs no framing.
    if envelope.framer.isFresh, text[start] | 0x20 == ascii("{") {
      do throws(Fault) {
        let text = rest.upTo(engine.rules.pointee.limits.bytes)
        start &+= try engine.clean(text, .leadingElement, allowsPretty: false, &report, by: &locator)
        endRecord(&engine)
        envelope.expectation = .separator
        return true
      } catch {
        if error.kind == .memory { throw error }
      }
    }
    guard let (text, isWhole) = frame(isEnd: isEnd, engine.rules) else { return false }
    guard isWhole else { return try !scan(text, isWhole: false, &engine) }
    do throws(Fault) {
      _ = try engine.clean(text, .element, allowsPretty: false, &report, by: &locator)
      endRecord(&engine)
    } catch {
      switch error.kind {
      case .memory, .explained, .depth, .outputBytes, .work:
        try reject(text, length: text.count, error, isDroppable: error.kind == .explained, &engine, &report)
      default: return try !scan(text, isWhole: true, &engine)
      }
    }
    (start, envelope.expectation) = (start + text.count, .separator)
    return true
  }

  /// Takes a key, a scalar or an opening bracket of the envelope.
  private mutating func takeToken(isEnd: Bool, _ engine: inout Engine) throws(Fault) -> Bool {
    let (root, depth, byte) = (engine.rules.pointee.root, envelope.containers.count, text[start])
    let opens = byte | 0x20 == ascii("{")
    var length = 1
    if !opens {
      guard let (text, isWhole) = frame(isEnd: isEnd, engine.rules) else { return false }
      guard try scan(text, isWhole: isWhole, &engine) else { return true }
      length = text.count
    }
    envelope.hasBegun = true
    let isInsideWay = envelope.levels.count == depth
    if envelope.expectation == .key {
      let key = engine.shaper.tape.string(0)
      envelope.keyIsStep =
        isInsideWay ? try engine.shaper.scalars.cleaner.decode(key) == root[depth - 1] : false
      if envelope.keyIsStep, envelope.levels.last.hasStep {
        fail(.key, "duplicate", Explainer.repeatedRootMessage(engine.shaper.tape.description(of: 0)))
        for name in root.prefix(depth) { try failure.path.append(step: name) }
      }
      if envelope.keyIsStep { envelope.levels.last.hasStep = true }
      (start, envelope.expectation) = (start + length, .colon)
      return true
    }
    var isOnWay = isInsideWay
    if isInsideWay, depth > 0 {
      isOnWay =
        envelope.container == .object
        ? envelope.keyIsStep : Pointer.index(root[depth - 1]) == envelope.levels.last.index
    }
    if isOnWay, depth == root.count {
      guard byte == ascii("[") else {
        let found: Message = opens ? "an object" : engine.shaper.tape.description(of: 0)
        fail(
          .value, "type",
          "expected an array of records, found \(found) (set \"root\" to where it is, or \"records\": \"lines\")"
        )
        for name in root { try failure.path.append(step: name) }
        return true
      }
      envelope.hasArray = true
    }
    envelope.expectation = .separator
    if opens {
      guard depth < engine.rules.pointee.grammar.depthLimit else {
        envelope.fault = Fault(.depth)
        return true
      }
      try envelope.containers.append(byte == ascii("[") ? .array : .object)
      if isOnWay { try envelope.levels.append(Envelope.Level()) }
      (envelope.expectation, envelope.followsComma) = (byte == ascii("[") ? .value : .key, false)
    }
    start += length
    return true
  }
}
