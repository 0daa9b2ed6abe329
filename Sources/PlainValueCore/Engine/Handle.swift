internal import CLibc

/// What a `plainvalue *` points to: rules, scratch space, and the results of the last call.
package struct Handle: ~Copyable {
  private var shared: SharedRules
  /// Whether `shared` may be used: not after a failed `setRules`, nor before the default rules are first needed.
  private var hasRules = false
  /// Most handles are given rules at once, so the default ones are compiled only if a call needs them.
  private var usesDefaultRules = true
  var engine: Engine
  var stream = Stream()
  package internal(set) var report = Report()
  package internal(set) var diagnosis = Diagnosis()
  /// Where the records of the last `feed` came from, once `isKept` is set.
  package var origins = RecordOrigins()
  /// Where each result of the last batch starts in the output, and where the last ends.
  var outputOffsets = Buffer<Int64>()
  var views = Views()
  /// The caller's `plainvalue_counts`, if it has asked for them.
  package var counts: UnsafeMutableRawPointer?
  /// The style of keys under rules that state none.
  package var defaultKeys = KeyStyle.keep
  let hashKey: HashKey
  private var transcoded = Buffer<UInt8>()
  /// Text that was handed out, made when it is first asked for.
  private var messageText = Buffer<UInt8>()
  private var errorText = Buffer<UInt8>()
  private var reportText = Buffer<UInt8>()
  /// Stand in for that text when memory has run out.
  private var (spareError, spareReport) = (Message(), Message())

  /// A handle with the default rules. It is too large for a small stack, so it only ever lives on the heap.
  package static func make() throws(Fault) -> UnsafeMutablePointer<Handle> {
    try make(with: SharedRules(Rules(), in: Arena()))
  }

  /// Reads only what `setRules` writes, so another thread may be using `other`.
  package static func make(copying other: UnsafePointer<Handle>) throws(Fault) -> UnsafeMutablePointer<Handle>
  {
    if other.pointee.usesDefaultRules { return try make() }
    let copy = try make(with: other.pointee.shared.shared())
    (copy.pointee.usesDefaultRules, copy.pointee.hasRules) = (false, other.pointee.hasRules)
    return copy
  }

  @inline(never) private static func make(with rules: consuming SharedRules) throws(Fault)
    -> UnsafeMutablePointer<Handle>
  {
    guard let memory = pv_allocate(nil, 0, MemoryLayout<Handle>.stride) else { throw .outOfMemory }
    let handle = memory.bindMemory(to: Handle.self, capacity: 1)
    handle.initialize(to: Handle(rules, hashKey: HashKey()))
    return handle
  }

  @inline(never) package static func destroy(_ handle: UnsafeMutablePointer<Handle>) {
    handle.deinitialize(count: 1)
    free(handle)
  }

  @_transparent private init(_ rules: consuming SharedRules, hashKey: HashKey) {
    engine = Engine(rules: rules.rules, hashKey: hashKey)
    shared = rules
    self.hashKey = hashKey
  }

  package var rules: Ref<Rules> { shared.rules }

  /// The last call's output, followed by a NUL.
  package var output: Bytes { mutating get { engine.output.isEmpty ? "" : engine.output.bytes } }

  /// How far the open stream has come.
  package var passed: (lines: Int64, records: Int64) {
    mutating get { (stream.locator.place.line - 1, stream.locator.record ?? 0) }
  }

  // MARK: Calls

  @inline(never) package mutating func setRules(_ text: Bytes, zones: Bytes = "") -> Status {
    (hasRules, usesDefaultRules) = (false, false)
    stream.abandon()
    return call(text, needsRules: false) { (handle) throws(Fault) in
      try handle.compileRules(text, zones: zones)
    }
  }

  /// Answers a question about text that is written as rules are.
  @inline(never) package mutating func answer(_ question: RulesQuestion, about text: Bytes) -> Status {
    stream.abandon()
    return call(text, needsRules: false) { (handle) throws(Fault) in
      try handle.withSource(text, blamingRules: false) { (handle, source, locator) throws(Fault) in
        try source.answer(question, by: locator, to: &handle.engine.output)
      }
    }
  }

  package mutating func normalize(_ input: Bytes) -> Status {
    stream.abandon()
    return call(input) { (handle) throws(Fault) in
      try handle.read(input) { (handle, text, encoding, locator) throws(Fault) in
        do throws(Fault) {
          handle.engine.auditor.begin()
          try handle.engine.clean(document: text, allowsPretty: true, &handle.report, by: &locator)
          try handle.engine.auditor.end(isStream: false, &handle.report)
        } catch {
          let source = TextSource(.document, in: encoding, under: handle.rules)
          try handle.engine.explain(error, inDocument: text, source, by: locator, &handle.diagnosis)
        }
      }
    }
  }

  package mutating func feed(_ chunk: Bytes, isLast: Bool) -> Status {
    origins.removeAll()
    let status = call(chunk, giving: .lines) { (handle) throws(Fault) in
      try handle.stream.feed(
        chunk, isLast: isLast, &handle.engine, &handle.report, &handle.origins, &handle.diagnosis)
    }
    if isLast { stream.abandon() } else if status == .memory { stream.noteOutOfMemory() }
    return status
  }

  /// Answers a call whose pointers cannot be used.
  package mutating func refuseArguments(_ cause: StaticString, areRules: Bool = false) -> Status {
    if areRules { (hasRules, usesDefaultRules) = (false, false) }
    return call("", needsRules: false) { $0.diagnosis.set(.argument, nil, Message(stringLiteral: cause)) }
  }

  /// What every call that returns a status does around its work.
  @_transparent mutating func call(
    _ input: Bytes, needsRules: Bool = true, giving layout: Views.Layout = .document,
    _ work: (inout Handle) throws(Fault) -> Void
  ) -> Status {
    let keepsOutput = layout == .lines
    // The input may be text that we returned; then its buffer must outlive the work, unchanged.
    var borrowed = Buffer<UInt8>()
    if _slowPath(engine.output.holds(input)) { swap(&borrowed, &engine.output) }
    if _slowPath(!messageText.isEmpty || !errorText.isEmpty || !reportText.isEmpty) {
      retireTexts(keeping: input, in: &borrowed)
    }
    if _slowPath(views.areInUse) { views.retire(keeping: input, in: &borrowed) }
    views.layout = layout
    engine.prepare(forInputOf: input.count)
    report.removeAll()
    diagnosis.clear()
    do throws(Fault) {
      if _slowPath(needsRules && !hasRules) { try fallBackOnDefaultRules() }
      if hasRules || !needsRules { try work(&self) }
      if !engine.output.isEmpty { try engine.output.terminate() }
    } catch {
      diagnosis.setOutOfMemory()
      // A stream's records are each followed by room for the NUL.
      if keepsOutput, !engine.output.isEmpty { engine.output.end.pointee = 0 }
    }
    if _slowPath(diagnosis.status != .ok && !keepsOutput) {
      engine.output.removeAll()
      report.removeAll()
    }
    withExtendedLifetime(borrowed) {}
    return diagnosis.status
  }

  @inline(never) private mutating func retireTexts(keeping input: Bytes, in borrowed: inout Buffer<UInt8>) {
    func retire(_ text: inout Buffer<UInt8>) {
      if text.holds(input) { swap(&borrowed, &text) }
      text.removeAll(keepingAtMost: 1 << 20)
    }
    retire(&messageText)
    retire(&errorText)
    retire(&reportText)
  }

  /// Gives `body` a whole document as UTF-8, unless it is past the limit.
  @inline(__always) mutating func read(
    _ input: Bytes, limit: Int? = nil, record: Int64? = nil,
    _ body: (inout Handle, Bytes, Encoding, inout Locator) throws(Fault) -> Void
  ) throws(Fault) {
    let limit = limit ?? rules.limits.bytes
    var (text, encoding, locator) = (input, Encoding(), Locator(Place(), at: input.base))
    if input.count <= limit {
      encoding = Encoding(of: input)
      text = input.from(encoding.markLength)
      transcoded.removeAll(keepingAtMost: 1 << 20)
      if _slowPath(encoding.width > 1) {
        _ = try encoding.transcode(text, isLast: true, to: &transcoded)
        text = transcoded.bytes
      }
      locator = Locator(Place(offset: encoding.width == 1 ? encoding.markLength : 0), at: text.base)
    }
    locator.record = record
    guard text.count <= limit else {
      ReadingFault(.inputBytes, TextSource(.document, in: encoding, under: rules)).explain(in: &diagnosis)
      return diagnosis.locate(text.base, by: locator)
    }
    try body(&self, text, encoding, &locator)
  }

  @inline(never) private mutating func fallBackOnDefaultRules() throws(Fault) {
    if usesDefaultRules { return try compileRules("{}") }
    diagnosis.set(.rules, nil, "the last attempt to set the rules failed; set them again")
  }

  /// Inlined, its closure would capture a literal, on which the optimizer of Swift 6.3 crashes.
  @inline(never) private mutating func compileRules(_ input: Bytes, zones: Bytes = "") throws(Fault) {
    guard input.count <= Rules.Limits.rulesBytes else {
      return diagnosis.set(.rules, nil, "the rules are over 16 MiB")
    }
    try withSource(input, blamingRules: true) { (handle, source, _) throws(Fault) in
      source.zoneFolder = zones
      let rules = try source.compile(defaultKeys: handle.defaultKeys)
      handle.adopt(try source.share(rules))
    }
  }

  /// Reads the text of rules for `body`, and explains the faults of both.
  @inline(never) private mutating func withSource(
    _ input: Bytes, blamingRules: Bool,
    _ body: (inout Handle, inout RulesSource, Locator) throws(Fault) -> Void
  ) throws(Fault) {
    try read(input, limit: Rules.Limits.mostBytes) { (handle, text, encoding, locator) throws(Fault) in
      var source = RulesSource(hashKey: handle.hashKey)
      do throws(Fault) {
        try source.read(text)
        locator.position = source.tape.source.base
        try body(&handle, &source, locator)
      } catch {
        locator.position = source.tape.source.base
        if error.kind == .explained {
          handle.diagnosis.set(.rules, nil, source.mistake)
          try handle.diagnosis.locate(node: error.offset, of: source.tape, by: locator)
        } else {
          var rules = Rules()
          rules.grammar = RulesSource.grammar
          try withUnsafePointer(to: rules) { (rules) throws(Fault) in
            try handle.diagnosis.explain(
              error, in: source.tape.source, scannedOnto: source.tape,
              TextSource(.rules, in: encoding, under: Ref(rules)),
              by: locator)
          }
          if blamingRules { handle.diagnosis.blameRules() }
        }
      }
    }
  }

  /// Out of line, so that the stack does not hold an engine while the rules are compiled.
  @inline(never) private mutating func adopt(_ rules: consuming SharedRules) {
    engine = Engine(rules: rules.rules, hashKey: hashKey)
    shared = rules
    hasRules = true
  }

  // MARK: Text about the last call, each followed by a NUL

  package mutating func errorMessage() -> Bytes {
    if diagnosis.status == .ok { return "" }
    let message = diagnosis.message
    let text = Self.made(&messageText) { (text) throws(Fault) in
      try message.withBytes { (bytes) throws(Fault) in try text.append(bytes) }
    }
    return text ?? (diagnosis.status == .memory ? "out of memory" : Bytes(diagnosis.status.name))
  }

  package mutating func errorJSON() -> Bytes {
    if let text = wholeErrorJSON() { return text }
    spareError =
      "{\"status\":\"\(diagnosis.status.name)\",\"reason\":\(quoting: diagnosis.reason),\"message\":\"out of memory\"}"
    return Self.bytes(of: &spareError)
  }

  package mutating func reportJSON() -> Bytes {
    if let text = wholeReportJSON() { return text }
    spareReport = "\(report.opening)]}"
    return Self.bytes(of: &spareReport)
  }

  /// Nil when memory runs out.
  mutating func wholeErrorJSON() -> Bytes? {
    if diagnosis.status == .ok { return "null" }
    return Self.made(&errorText) { (text) throws(Fault) in try diagnosis.append(jsonTo: &text) }
  }

  /// Nil when memory runs out.
  mutating func wholeReportJSON() -> Bytes? {
    if !reportText.isEmpty { return reportText.bytes }
    let hasWideNumbers = hasWideNumbers()
    if report.isEmpty, hasWideNumbers == nil { return Report.emptyJSON }
    // A caller may ask after each small document, so the usual answer is not built.
    if report.isEmpty, hasWideNumbers == false { return #"{"counts":{},"entries":[],"wideNumbers":false}"# }
    return Self.made(&reportText) { (json) throws(Fault) in
      try report.append(jsonTo: &json, hasWideNumbers: hasWideNumbers)
    }
  }

  /// Nil unless the rules ask, and the last call gave output. Were it not `mutating`, the optimizer would
  /// copy the whole handle for it.
  package mutating func hasWideNumbers() -> Bool? {
    guard rules.notesWideNumbers, diagnosis.status == .ok || !output.isEmpty else { return nil }
    let (text, ends) = (output, outputOffsets.all)
    guard views.layout == .batch else { return WideNumbers(text: text).exist }
    // A batch's results have nothing between them, so each is searched alone, or two numbers could run together.
    return ends.indices.dropFirst().contains {
      WideNumbers(text: text.slice(Int(ends[$0 - 1]), Int(ends[$0]))).exist
    }
  }

  private static func made(_ text: inout Buffer<UInt8>, by make: (inout Buffer<UInt8>) throws(Fault) -> Void)
    -> Bytes?
  {
    if !text.isEmpty { return text.bytes }
    do {
      try make(&text)
      try text.terminate()
      return text.bytes
    } catch {
      text.removeAll()
      return nil
    }
  }

  /// A message's text comes first in it, and a handle that has returned text does not move.
  private static func bytes(of message: inout Message) -> Bytes {
    let count = (try? message.withBytes { $0.count }) ?? 0
    return withUnsafeMutablePointer(to: &message) {
      Bytes(UnsafeRawPointer($0).assumingMemoryBound(to: UInt8.self), count: count)
    }
  }
}
