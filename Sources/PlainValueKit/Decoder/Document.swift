internal import Foundation
internal import PlainValueCore

/// A scanned document. It owns a copy of its text, since a `Decoder` may outlive the call that made it.
final class Document {
  /// Stands for a value that is not there, and reads as null.
  static var noNode: Int { -1 }

  private let storage: UnsafeMutableBufferPointer<UInt8>
  private let tape: Tape
  /// The tape's nodes. Read from here they cost no call into the core.
  private let nodes: UnsafePointer<Node>
  let nodeCount: Int
  @exclusivity(unchecked) private var scratch = Buffer<UInt8>()

  /// Nil unless `json` is plain UTF-8 in this grammar: by default, strict JSON within the default limits.
  init?(scanning json: Bytes, as grammar: Grammar = Grammar()) {
    guard json.count <= 1 << 30 else { return nil }
    let storage = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: json.count)
    UnsafeMutableRawBufferPointer(storage).copyMemory(from: UnsafeRawBufferPointer(json.memory))
    var tape = Tape()
    do { try tape.scan(Bytes(borrowing: UnsafeRawBufferPointer(storage)), grammar) } catch {
      storage.deallocate()
      return nil
    }
    (self.storage, nodes, nodeCount) = (storage, UnsafePointer(tape.nodes.base), tape.nodes.count)
    self.tape = tape
  }

  deinit { storage.deallocate() }

  /// JSON that the engine wrote.
  static func clean(_ json: Bytes) throws(PlainValueError) -> Document {
    if let document = Document(scanning: json) { return document }
    let cause = "a Swift value is read from at most 1 GiB, with at most \(PlainValue.depthLimit) levels"
    throw PlainValueError(.limit, reason: json.count > 1 << 30 ? "bytes" : "depth", cause)
  }

  /// What the engine makes of the input, or says is wrong with it.
  /// With `warns`, a report that has problems is read even if `reports` is not set.
  static func cleaning(
    _ json: some ContiguousBytes, with normalizer: Normalizer, reports: Bool, warns: Bool = false
  ) throws(PlainValueError) -> (document: Document, report: Report) {
    try normalizer.engines.withEngine { (engine) throws(PlainValueError) in
      try engine.check(json.withBytes { engine.handle.pointee.normalize($0) })
      let reports = reports || (warns && engine.handle.pointee.report.problemCount > 0)
      return (try clean(engine.handle.pointee.output), reports ? try engine.report() : Report())
    }
  }

  /// The input as it stands, if that serves; else what the engine makes of it. Only the engine sees a
  /// repeated key, so a report always needs it.
  static func reading(_ json: some ContiguousBytes, with normalizer: Normalizer, hasListener: Bool)
    throws(PlainValueError) -> (document: Document, report: Report, isCleaned: Bool)
  {
    if normalizer.changesNothing, !hasListener, let document = json.withBytes({ Document(scanning: $0) }) {
      return (document, Report(), false)
    }
    let (document, report) = try cleaning(json, with: normalizer, reports: hasListener, warns: true)
    return (document, report, true)
  }

  @inline(__always) func kind(_ node: Int) -> Kind { node < 0 ? .null : nodes[node].kind }

  /// The node after this one's contents. A key's value is the node after it.
  @inline(__always) func next(_ node: Int) -> Int { Int(nodes[node].next) }

  /// The node's offset in the text.
  func start(_ node: Int) -> Int { Int(nodes[node].start) }

  /// The node as it is spelled.
  @inline(__always) func text(_ node: Int) -> Bytes {
    let start = Int(nodes[node].start)
    return Bytes(storage.baseAddress.unsafelyUnwrapped + start, count: Int(nodes[node].end) &- start)
  }

  /// A string's text, valid until the next call.
  @inline(__always) func content(_ node: Int) -> Bytes {
    allocating { try tape.string(node).decoded(in: &scratch) }
  }

  /// A string's content, or any other scalar's spelling.
  @inline(__always) func scalarText(_ node: Int) -> Bytes {
    kind(node) == .string ? content(node) : text(node)
  }

  /// The node in a few words, for a message.
  func description(of node: Int) -> String {
    switch kind(node) {
    case .null, .nonFinite, .alias: "null"
    case .true, .false: "a boolean"
    case .number: "a number"
    case .string: "the string \(string(node).excerpt)"
    case .array: "an array"
    case .object: "an object"
    }
  }

  @inline(__always) func string(_ node: Int) -> String { String(copying: content(node)) }

  @inline(__always) func number(_ node: Int) -> PlainNumber {
    PlainNumber(copying: text(node))
  }

  func hasItems(_ container: Int) -> Bool { tape.hasItems(container) }

  func loneScalar(in node: Int) -> Int? { node < 0 ? nil : tape.loneScalar(in: node) }

  func standsForEmptyObject(_ node: Int) -> Bool { node >= 0 && tape.standsForEmptyObject(node) }

  func instant(structure node: Int, _ rules: DateRules) -> DateRules.Instant {
    guard kind(node) == .array || kind(node) == .object else { return .refused(.notADate) }
    return allocating { try tape.instant(structure: node, rules) }
  }

  /// Calls `body` with each key of an object.
  @inline(__always) func forEachKey(of object: Int, _ body: (Int) throws -> Void) rethrows {
    var (key, end) = (object &+ 1, next(object))
    while key < end {
      try body(key)
      key = next(key &+ 1)
    }
  }

  /// An array's elements, or an object's keys.
  func children(_ container: Int) -> Tape.Children { tape.children(container) }

  /// How many elements or members a container has.
  func count(_ container: Int) -> Int {
    var (child, count, step) = (container &+ 1, 0, kind(container) == .object ? 1 : 0)
    while child < next(container) { (child, count) = (next(child &+ step), count &+ 1) }
    return count
  }

  func value(at root: Int) -> PlainValue {
    guard root >= 0 else { return .null }
    var builder = ValueBuilder()
    var open: [Int] = []
    var node = root
    repeat {
      if let container = open.last, kind(container) == .object {
        builder.setKey(string(node))
        node += 1
      }
      switch kind(node) {
      case .array, .object:
        builder.open(isObject: kind(node) == .object, count: count(node))
        open.append(node)
      case .string: builder.add(.string(string(node)))
      case .number: builder.add(.number(number(node)))
      case .true, .false: builder.add(.bool(kind(node) == .true))
      case .null, .nonFinite, .alias: builder.add(.null)
      }
      node += 1
      while let container = open.last, next(container) == node {
        open.removeLast()
        builder.close()
      }
    } while !open.isEmpty
    return builder.result
  }
}
