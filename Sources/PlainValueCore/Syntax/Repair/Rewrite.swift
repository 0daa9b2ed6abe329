// text:  [ copied or replaced | read, and fine as it is | unread ]
//                             ↑ copied                  ↑ the reader's cursor
// What needs no change is copied only when an edit follows it, so reading JSON writes nothing.

/// The JSON that the repair pass is writing: a text with edits, and a record of them.
/// Every offset is into the text, unless its name says that it is into the JSON.
struct Rewrite: ~Copyable {
  /// An open container.
  struct Frame: BitwiseCopyable {
    var closer: UInt8
    /// Whether the reader is in a member or an element, and not between two.
    var isInItem = false
    /// The items that are complete.
    var count: Int32 = 0
    /// The last key's span in the JSON.
    var keyStart: Int32 = 0
    var keyEnd: Int32 = 0

    @_transparent var isObject: Bool { closer == ascii("}") }
    @_transparent var isTuple: Bool { closer == ascii(")") }

    /// Takes the span in the JSON of the key that was just read.
    @_transparent mutating func enterMember(_ start: Int, _ end: Int) {
      isInItem = true
      keyStart = Int32(truncatingIfNeeded: start)
      keyEnd = Int32(truncatingIfNeeded: end)
    }
  }

  /// A point to go back to if the text turns out to be cut off.
  struct Mark: BitwiseCopyable {
    var offset = 0
    var depth = 0
    fileprivate var jsonOffset = 0
    fileprivate var log = RepairLog.Mark()
  }

  private(set) var text: Bytes = ""
  private(set) var leniency = Leniency()
  private(set) var json = Buffer<UInt8>()
  var frames = Buffer<Frame>()
  var log = RepairLog()
  /// The end of the last item that is known to be complete.
  var kept = Mark()
  /// Whether a run of backticks ends the text.
  var isFenced = false
  /// Where the line breaks at the very end start. An editor or a shell adds those after a cut.
  private(set) var contentEnd = 0
  var refusal: Refusal?
  /// Whether the text was cut off, had `NaN` or an infinity, or was not Unicode.
  var wasCut = false
  var hadNonFinite = false
  private(set) var hadBadText = false
  /// In the JSON, the offset after which the values end that the cut left open.
  var openFrom: Int?
  /// Whether a string that was cut off has been kept.
  var hasCutString = false
  /// Whether a string so far had a backslash that starts no escape, and whether a drive's path had an escape.
  var hasStrayBackslash = false
  var hasEscapeInPath = false
  private var copied = 0
  private var anchors = Buffer<OffsetMap.Anchor>()
  private var path = Buffer<UInt8>()

  @_transparent var syntax: Syntax { leniency.syntax }
  @_transparent var isArriving: Bool { leniency.truncation == .partial }
  var map: OffsetMap { OffsetMap(given: text, written: json.bytes, anchors: anchors.all) }

  mutating func begin(_ text: Bytes, _ leniency: Leniency) {
    self.text = text
    self.leniency = leniency
    self.leniency.listsRespellings = leniency.listsRespellings && leniency.syntax == .repair
    json.removeAll()
    frames.removeAll()
    anchors.removeAll()
    log.begin(listLimit: leniency.listLimit, textLength: text.count)
    kept = Mark()
    isFenced = false
    refusal = nil
    wasCut = false
    hadNonFinite = false
    hadBadText = false
    openFrom = nil
    (hasCutString, hasStrayBackslash, hasEscapeInPath) = (false, false, false)
    copied = 0
    contentEnd = text.count
    while text[orZero: contentEnd - 1].isLineBreak { contentEnd -= 1 }
  }

  mutating func removeAll(keepingAtMost limit: Int) {
    json.removeAll(keepingAtMost: limit)
    frames.removeAll(keepingAtMost: limit)
    anchors.removeAll(keepingAtMost: limit)
    path.removeAll(keepingAtMost: limit)
  }

  // MARK: Edits, which come in the order of the text

  /// Where a place that no edit has passed will be in the JSON.
  @_transparent func jsonOffset(of offset: Int) -> Int { json.count &+ (offset &- copied) }

  /// Copies the text that waits, and leaves room for two more blocks.
  @_transparent mutating func copy(upTo offset: Int) throws(Fault) {
    let length = offset &- copied
    if _fastPath(
      length <= ByteBlock.size && copied <= text.count &- ByteBlock.size
        && json.capacity &- json.count >= 3 * ByteBlock.size)
    {
      ByteBlock(loading: text.base + copied).store(to: json.end)
      json.count &+= length
    } else {
      try copyAnyLength(length)
    }
    copied = offset
  }

  @inline(never) private mutating func copyAnyLength(_ length: Int) throws(Fault) {
    // Offsets into the JSON have 32 bits. The test is made at least once for each growth by a quarter.
    guard length <= Int(Int32.max) / 4 * 3 - json.count else { throw Fault(.outputBytes) }
    try json.reserve(extra: length + 3 * ByteBlock.size)
    try json.append(text.slice(copied, copied + length))
  }

  /// Rewrites a part of a token. If that changes its length, the edit that ends it has to be a `replace`.
  @inline(never) mutating func patch(_ start: Int, _ end: Int, with replacement: Bytes) throws(Fault) {
    try copy(upTo: start)
    try json.append(replacement)
    copied = end
  }

  mutating func patch(_ start: Int, _ end: Int, withScalar scalar: UInt32) throws(Fault) {
    try copy(upTo: start)
    var out = json.end
    out.put(escaping: scalar)
    json.count = out - json.base
    copied = end
  }

  @inline(never) mutating func replace(_ start: Int, _ end: Int, with replacement: Bytes) throws(Fault) {
    try patch(start, end, with: replacement)
    if leniency.mapsOffsets { try anchor() }
  }

  /// Leaves a space for the span, so that the tokens on its two sides keep their own ends.
  mutating func blank(_ start: Int, _ end: Int) throws(Fault) { try replace(start, end, with: " ") }

  /// Blanks a comma that lies before `offset`, whether it has been copied or not.
  @_transparent mutating func blank(jsonOffset: Int, before offset: Int) throws(Fault) {
    try copy(upTo: offset)
    json[jsonOffset] = 0x20
  }

  /// Puts quotes around the word at `start`, which `block` starts with.
  @_transparent mutating func quote(_ start: Int, length: Int, _ block: ByteBlock) throws(Fault) {
    try copy(upTo: start)
    let out = json.end
    out[0] = .quote
    block.store(to: out + 1)
    out[length &+ 1] = .quote
    json.count &+= length &+ 2
    copied = start &+ length
    if _slowPath(leniency.mapsOffsets) { try anchor() }
  }

  /// Makes double quotes of the first and the last byte of the span.
  @_transparent mutating func requote(_ start: Int, _ end: Int) throws(Fault) {
    try copy(upTo: end)
    let out = json.end
    out[start &- end] = .quote
    out[-1] = .quote
  }

  /// Takes back the JSON from `jsonOffset` on, and goes on with the text at `offset`.
  mutating func discard(fromJSON jsonOffset: Int, to offset: Int) throws(Fault) {
    if jsonOffset > json.count { try copy(upTo: copied + (jsonOffset - json.count)) }
    json.count = jsonOffset
    copied = offset
    while !anchors.isEmpty, Int(anchors.last.written) > jsonOffset { anchors.count -= 1 }
  }

  @inline(never) private mutating func anchor() throws(Fault) {
    let last = anchors.isEmpty ? OffsetMap.Anchor(written: 0, given: 0) : anchors.last
    let next = OffsetMap.Anchor(written: UInt32(truncatingIfNeeded: json.count), given: UInt32(copied))
    if next.written &- last.written != next.given &- last.given { try anchors.append(next) }
  }

  @_transparent func mark(at offset: Int) -> Mark {
    Mark(offset: offset, depth: frames.count, jsonOffset: jsonOffset(of: offset), log: log.mark)
  }

  /// Discards all after the last complete item, with its repairs, and goes on at `offset`.
  mutating func goBackToKept(skippingTo offset: Int) throws(Fault) {
    try discard(fromJSON: kept.jsonOffset, to: offset)
    log.truncate(to: kept.log)
    frames.count = kept.depth
    if !frames.isEmpty { frames.last.isInItem = false }
  }

  // MARK: The record

  @_transparent mutating func note(_ reason: Repair.Reason, _ start: Int, _ end: Int) throws(Fault) {
    log.count(.respelled)
    if _slowPath(leniency.listsRespellings) { try list(reason, .respelled, start, end) }
  }

  mutating func note(_ reason: Repair.Reason, _ start: Int, _ end: Int, as effect: Repair.Effect)
    throws(Fault)
  {
    log.count(effect)
    try list(reason, effect, start, end)
  }

  @inline(never) private mutating func list(
    _ reason: Repair.Reason, _ effect: Repair.Effect, _ start: Int, _ end: Int
  ) throws(Fault) {
    guard log.hasRoom else { return }
    let path = try currentPath()
    try log.list(reason, effect, start, end, path: path)
  }

  /// The pointer to the item that is being read, or else to its container. Valid until the next call.
  mutating func currentPath() throws(Fault) -> Bytes {
    var scratch = Buffer<UInt8>()
    path.removeAll()
    for frame in frames.all where frame.isInItem {
      guard frame.isObject else {
        try path.append(step: Int(frame.count))
        continue
      }
      // A key that had an edit was copied whole. Any other may still be waiting.
      let start = Int(frame.keyStart)
      let base =
        start < json.count ? UnsafePointer(json.base) + start : text.base + copied + (start - json.count)
      let key = StringToken(
        bytes: Bytes(base, count: Int(frame.keyEnd) - start), traits: [.encoded, .damaged])
      try path.append(step: key.decoded(in: &scratch))
    }
    return path.bytes
  }

  // MARK: Faults

  mutating func refuse(_ refusal: Refusal, _ kind: Fault.Kind, at offset: Int) -> Fault {
    self.refusal = refusal
    return Fault(kind, at: offset)
  }

  mutating func admitBadText(_ kind: Fault.Kind, at offset: Int) throws(Fault) {
    guard leniency.grammar.replacesBadText else { throw Fault(kind, at: offset) }
    hadBadText = true
  }

  /// Whether the text, or its fence, ends here.
  func ends(at offset: Int) -> Bool {
    let rest = text.from(offset)
    return rest.isEmpty || (isFenced && rest.hasPrefix("```"))
      || text.upTo(max(offset, contentEnd)).from(offset).isCutCharacter
  }

  /// Where the text ends, if only white space lies between.
  func end(after offset: Int) -> Int? {
    let next = text.endOfBlanks(from: offset)
    return ends(at: next) ? next : nil
  }
}
