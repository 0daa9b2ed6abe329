/// JSON that we wrote, as values that C can walk. It is made when it is first asked for, and holds its own
/// texts, unescaped and each followed by a NUL. A block may be read before any of them.
struct View: ~Copyable {
  private var nodes = Buffer<ViewNode>()
  private var texts = Buffer<UInt8>()

  /// Nil until the view is made.
  var root: ViewValue? { nodes.isEmpty ? nil : ViewValue(nodes.base) }

  /// Nil if memory runs out.
  mutating func make(of json: Bytes, key: HashKey) -> ViewValue? {
    make(asArray: false, key: key) { (texts) throws(Fault) in try texts.append(document: json) }
  }

  /// The same for the JSON Lines that `write` appends.
  mutating func make(asArray: Bool, key: HashKey, by write: (inout Buffer<UInt8>) throws(Fault) -> Void)
    -> ViewValue?
  {
    do throws(Fault) {
      try texts.append(repeating: 0, count: ByteBlock.size)
      try write(&texts)
      let json = texts.count - ByteBlock.size
      try texts.append(repeating: 0, count: ViewBuilder.windowSize)
      try ViewBuilder.build(
        Table(start: texts.base + ByteBlock.size, count: json), asArray: asArray, into: &nodes, key: key)
    } catch {
      nodes.removeAll()
      texts.removeAll()
    }
    return root
  }

  /// Forgets the values. If `input` is one of their texts, those move to `borrowed`.
  mutating func retire(keeping input: Bytes, in borrowed: inout Buffer<UInt8>, andAtMost limit: Int) {
    if texts.holds(input) { swap(&borrowed, &texts) }
    texts.removeAll(keepingAtMost: limit)
    nodes.removeAll(keepingAtMost: limit)
  }
}

extension Buffer<UInt8> {
  /// An empty document stands as null.
  fileprivate mutating func append(document json: Bytes) throws(Fault) {
    try reserve(extra: json.count + 1 + ViewBuilder.windowSize)
    try append(json.isEmpty ? "null" : json)
    try append(.newline)
  }
}

/// A handle's views of its last call.
struct Views: ~Copyable {
  /// What the call's output holds.
  enum Layout { case document, lines, batch }

  var layout = Layout.document
  /// Whether the handle has ever been asked for one.
  var areInUse = false
  var output = View()
  var error = View()
  var report = View()

  @inline(never) mutating func retire(keeping input: Bytes, in borrowed: inout Buffer<UInt8>) {
    let limit = (1 << 20) &+ 16 &* min(input.count, Int.max / 32)
    output.retire(keeping: input, in: &borrowed, andAtMost: limit)
    error.retire(keeping: input, in: &borrowed, andAtMost: 1 << 20)
    report.retire(keeping: input, in: &borrowed, andAtMost: 1 << 20)
  }
}

extension Handle {
  /// Nil for a document or a batch that failed, and when memory runs out.
  package mutating func outputValue() -> ViewValue? {
    if let root = views.output.root { return root }
    guard diagnosis.status == .ok || views.layout == .lines else { return nil }
    views.areInUse = true
    let (json, offsets) = (output, outputOffsets.all)
    switch views.layout {
    case .document:
      return views.output.make(of: json, key: hashKey)
    case .lines:
      return views.output.make(asArray: true, key: hashKey) { (texts) throws(Fault) in try texts.append(json)
      }
    case .batch:
      return views.output.make(asArray: true, key: hashKey) { (texts) throws(Fault) in
        for end in offsets.indices.dropFirst() {
          try texts.append(document: json.slice(Int(offsets[end - 1]), Int(offsets[end])))
        }
      }
    }
  }

  package mutating func errorValue() -> ViewValue? {
    if let root = views.error.root { return root }
    guard let json = wholeErrorJSON() else { return nil }
    views.areInUse = true
    return views.error.make(of: json, key: hashKey)
  }

  package mutating func reportValue() -> ViewValue? {
    if let root = views.report.root { return root }
    guard let json = wholeReportJSON() else { return nil }
    views.areInUse = true
    return views.report.make(of: json, key: hashKey)
  }
}
