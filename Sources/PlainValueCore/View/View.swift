/// JSON that we wrote, as values that C can walk. It is made when it is first asked for, and holds its own
/// texts, unescaped and each followed by a NUL.
struct View: ~Copyable {
  private var nodes = Buffer<ViewNode>()
  private var texts = Buffer<UInt8>()

  /// Nil until the view is made.
  var root: ViewValue? { nodes.isEmpty ? nil : ViewValue(nodes.base) }

  /// Has `add` give the builder `size` bytes of JSON, counting one more for each document. Nil if memory runs out.
  mutating func make(size: Int, key: HashKey, by add: (inout ViewBuilder) throws(Fault) -> Void) -> ViewValue?
  {
    do throws(Fault) {
      try texts.reserve(extra: size + ByteBlock.size)
      let start = texts.base
      try withUnsafeMutablePointer(to: &nodes) { (nodes) throws(Fault) in
        try withUnsafePointer(to: key) { (key) throws(Fault) in
          var builder = ViewBuilder(nodes: nodes, texts: start, key)
          try add(&builder)
          try builder.finish()
        }
      }
    } catch {
      nodes.removeAll()
    }
    return root
  }

  mutating func make(of json: Bytes, key: HashKey) -> ViewValue? {
    make(size: json.count + 1, key: key) { (builder) throws(Fault) in try builder.add(json) }
  }

  /// Forgets the values. If `input` is one of their texts, those move to `borrowed`.
  mutating func retire(keeping input: Bytes, in borrowed: inout Buffer<UInt8>, andAtMost limit: Int) {
    if texts.holds(input) { swap(&borrowed, &texts) }
    texts.removeAll(keepingAtMost: limit)
    nodes.removeAll(keepingAtMost: limit)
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
    var rest = output
    switch views.layout {
    case .document:
      return views.output.make(of: rest, key: hashKey)
    case .lines:
      return makeOutputArray(size: rest.count) {
        guard let end = rest.index(of: .newline) else { return nil }
        defer { rest = rest.from(end + 1) }
        return rest.upTo(end)
      }
    case .batch:
      let offsets = outputOffsets.all
      var ends = offsets.indices.dropFirst()
      return makeOutputArray(size: rest.count + offsets.count) {
        ends.popFirst().map { rest.slice(Int(offsets[$0 - 1]), Int(offsets[$0])) }
      }
    }
  }

  private mutating func makeOutputArray(size: Int, of next: () -> Bytes?) -> ViewValue? {
    views.output.make(size: size, key: hashKey) { (builder) throws(Fault) in try builder.addArray(of: next) }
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
