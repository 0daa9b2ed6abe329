internal import PlainValueCore

/// A list that numbered keys or a `*` make of values that lie apart. It is a document of its own, so that any
/// type can read it as it would an array.
struct Gathering {
  struct Identity: Hashable {
    let object: Int
    let sources: ObjectIdentifier
    let property: Int
  }

  let context: DecodingContext
  /// What was noted on the way, to be noted again if the list is read in another run.
  let notes: [Notebook.Note]
}

/// Writes that list, and remembers where each of its nodes came from.
struct ListWriter: ~Copyable {
  private let outer: DecodingContext
  private var text = Buffer<UInt8>()
  private var origins: [Int] = []
  private var needsComma = false

  init(in outer: DecodingContext, madeOf container: Int) {
    self.outer = outer
    write("[", from: container, needsComma: false)
  }

  mutating func add(_ node: Int) {
    write(outer.document.text(node), from: node, needsComma: true)
    if outer.notes != nil { origins += node + 1..<outer.document.next(node) }
  }

  mutating func add(number digits: String, from node: Int) {
    digits.withBytes { write($0, from: node, needsComma: true) }
  }

  mutating func openObject(from node: Int) { write("{", from: node, needsComma: false) }

  mutating func addKey(_ name: String, from node: Int) {
    write("", from: node, needsComma: false)
    allocating {
      try name.withBytes { try text.append(quoting: $0) }
      try text.append(":")
    }
  }

  mutating func closeObject() {
    allocating { try text.append("}") }
    needsComma = true
  }

  mutating func finish() throws(PlainValueError) -> DecodingContext {
    allocating { try text.append("]") }
    let document = try Document.clean(text.bytes)
    return DecodingContext(document: document, within: outer, notes: outer.notes?.following(origins))
  }

  private mutating func write(_ token: Bytes, from node: Int, needsComma: Bool) {
    allocating {
      if self.needsComma { try text.append(",") }
      try text.append(token)
    }
    self.needsComma = needsComma
    if outer.notes != nil { origins.append(node) }
  }
}
