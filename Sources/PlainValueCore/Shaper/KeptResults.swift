/// Results that are kept so as not to be worked out again. Few jobs keep any, so it holds no memory between them.
struct KeptResults<Value: BitwiseCopyable>: ~Copyable {
  /// A node, the shape or criteria that were applied to it, and whatever else the result depends on.
  typealias Label = (node: UInt32, subject: UInt32, setting: UInt32)

  private var index: TextIndex
  private var labels = Arena()
  private var values = Buffer<Value>()

  init(hashKey: HashKey) { index = TextIndex(key: hashKey) }

  @inline(__always) mutating func removeAll() {
    guard index.count > 0 else { return }
    index.removeAll(keepingAtMost: 0)
    values.removeAll(keepingAtMost: 0)
    labels.removeAll()
  }

  @inline(__always) func find(_ label: Label) -> Value? {
    guard index.count > 0, let number = try? Self.withBytes(of: label, { index.find($0) }) else { return nil }
    return values[number]
  }

  /// False if the label was known.
  @inline(never) mutating func add(_ value: Value, for label: Label) throws(Fault) -> Bool {
    try values.reserve(extra: 1)
    let isNew = try Self.withBytes(of: label) { (text) throws(Fault) in
      try index.insert(text, copyingTo: &labels).isNew
    }
    if isNew { values.appendUnchecked(value) }
    return isNew
  }

  private static func withBytes<Result>(of label: Label, _ body: (Bytes) throws(Fault) -> Result)
    throws(Fault) -> Result
  {
    try withUnsafePointer(to: label) { (label) throws(Fault) in
      let start = UnsafeRawPointer(label).assumingMemoryBound(to: UInt8.self)
      return try body(Bytes(start, count: MemoryLayout<Label>.size))
    }
  }
}
