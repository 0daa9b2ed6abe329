internal import PlainValueCore

/// What the types and wrappers did to one document's values, in just enough words to be reported later.
final class Notebook {
  enum Cause {
    case converted(to: Any.Type)
    /// The value failed. Its own coding path is `pathLength` steps long.
    case failed(any Error, pathLength: Int)
    case unknownCase(of: Any.Type)
    case null
    /// The object has no member for this property.
    case missing(String)
    case collision
    /// The property took another member's value.
    case displaced
    /// A type opened the member's object. This note stands unless there is a `read` for it too.
    case unread
    case read
    /// What the engine did to a part of the value.
    case relayed(Report.Entry)
  }

  struct Note {
    let action: Report.Action
    let node: Int
    /// The node itself, or one in the JSON that it holds as a string.
    let subject: Int
    let cause: Cause
    /// Whether a rule did it, and no wrapper that the type asked for.
    var isByRule = false

    var isProblem: Bool { action.isProblem }
  }

  private(set) var notes: [Note] = []
  /// The nodes that were no case of their enum. The standard library's error does not tell.
  var refusedCases: Set<Int> = []

  /// With no listener, only what a rule lost is kept, for the warning.
  let hasListener: Bool

  init(hasListener: Bool) { self.hasListener = hasListener }

  func add(_ note: Note) { if hasListener || note.isByRule { notes.append(note) } }

  /// Forgets what was done inside a value that then failed, since none of it reaches the caller.
  func truncate(to count: Int) { notes.removeLast(max(notes.count - count, 0)) }

  /// The engine's report with these notes added.
  /// - Parameters:
  ///   - report: The engine's report on `input`, or the part of it that is still to be passed on.
  ///   - document: What the types read.
  ///   - input: What the engine made that from; nil if it is the input itself.
  ///   - discarded: The offsets of the values that the engine left out.
  ///   - normalizer: The engine's rules.
  func added(
    to report: Report, about document: Document, madeFrom input: GivenText?, discarded: Set<Int>,
    by normalizer: Normalizer
  ) -> Report {
    guard !notes.isEmpty else { return report }
    var report = report
    let notes = distinctNotes()
    for note in notes { report.count(note.action) }
    // Problems have the first claim on the room.
    let others = normalizer.rules.report == .problems ? [] : notes.filter { !$0.isProblem }
    let room = (normalizer.rules.limits ?? Rules.Limits()).report - report.entries.count
    let listed = (notes.filter(\.isProblem) + others).prefix(max(room, 0))
    guard !listed.isEmpty else { return report }
    let places = Places(in: document, madeFrom: input, discarded: discarded, by: normalizer)
    // As in the engine's report, inner values come before the value that holds them.
    for note in listed.sorted(by: { (document.next($0.node), $1.node) < (document.next($1.node), $0.node) }) {
      report.list(entry(for: note, places))
    }
    return report
  }

  /// A type may read a value twice, as when it peeks at a tag.
  private func distinctNotes() -> [Note] {
    struct Identity: Hashable { let action: Report.Action, node: Int, subject: Int, detail: String }
    var seen = Set<Identity>()
    for note in notes {
      guard case .read = note.cause else { continue }
      seen.insert(Identity(action: note.action, node: note.node, subject: note.subject, detail: ""))
    }
    return notes.filter { note in
      let detail =
        switch note.cause {
        case .missing(let name): name
        case .relayed(let entry): String(entry.offset)
        default: ""
        }
      return seen.insert(
        Identity(action: note.action, node: note.node, subject: note.subject, detail: detail)
      )
      .inserted
    }
  }

  private func entry(for note: Note, _ places: Places) -> Report.Entry {
    let place = places.place(of: note.node)
    func entry(_ reason: String?, at failurePath: String? = nil, _ message: String) -> Report.Entry {
      Report.Entry(
        action: note.action, path: place.path, offset: place.offset, length: place.length, reason: reason,
        failurePath: failurePath, record: places.record, line: place.line, message: message)
    }
    var found: String { places.clean.document.description(of: note.node) }
    switch note.cause {
    case .converted(let type): return entry("type", "\(found) became \(type)")
    case .unknownCase(let type): return entry("enum", at: place.path, "\(type) has no case for \(found)")
    case .null: return entry("null", "\(found) became the default")
    case .missing(let name): return entry("missing", "\(name.excerpt) is missing, and became the default")
    case .collision: return entry("collision", "\(found) lost to the value of an alike key")
    case .displaced: return entry("duplicate", "\(found) gave way to the property's source")
    case .unread, .read: return entry(nil, "no property reads this member")
    case .relayed(let inner):
      return entry(inner.reason, "at \(inner.path.excerpt) inside it, \(inner.message)")
    case .failed(let error, let pathLength):
      let context = (error as? DecodingError)?.context
      let steps = context?.codingPath.dropFirst(pathLength) ?? []
      let culprit = steps.reduce(note.node) { places.clean.child(of: $0, at: $1) ?? $0 }
      let message = context?.debugDescription ?? String(describing: error)
      return entry(reason(for: error, at: culprit), at: places.place(of: culprit).path, message.printable)
    }
  }

  /// The schema keyword that would have refused the value.
  private func reason(for error: any Error, at node: Int) -> String {
    if let fault = error.underlyingFault { return fault.reason }
    if refusedCases.contains(node) { return "enum" }
    switch error as? DecodingError {
    case .typeMismatch, .valueNotFound: return "type"
    case .keyNotFound: return "required"
    default: return "format"
    }
  }
}

/// Writes in a notebook about the nodes of one document.
final class NoteTaker {
  let notebook: Notebook
  /// For JSON that a string holds, that string's node in the notebook's document.
  private let host: Int?
  /// For a list that a source made, the node that each of its own was made of.
  private let origins: [Int]?

  init(notebook: Notebook, host: Int? = nil, origins: [Int]? = nil) {
    (self.notebook, self.host, self.origins) = (notebook, host, origins)
  }

  /// For the JSON that this string holds.
  func inside(_ string: Int) -> NoteTaker { NoteTaker(notebook: notebook, host: host ?? origin(of: string)) }

  /// For a document whose nodes were made of these.
  func following(_ nodes: [Int]) -> NoteTaker {
    NoteTaker(notebook: notebook, host: host, origins: nodes.map(origin(of:)))
  }

  func add(_ action: Report.Action, _ node: Int, _ cause: Notebook.Cause, byRule: Bool = false) {
    guard node != Document.noNode else { return }
    let subject = origin(of: node)
    notebook.add(
      Notebook.Note(action: action, node: host ?? subject, subject: subject, cause: cause, isByRule: byRule))
  }

  func addRead(_ node: Int) { add(.unknown, node, .read) }

  func addRefusedCase(_ node: Int) {
    if host == nil, node != Document.noNode { notebook.refusedCases.insert(origin(of: node)) }
  }

  func relay(_ report: Report, about node: Int) {
    for entry in report.entries { add(entry.action, node, .relayed(entry), byRule: entry.action.isProblem) }
  }

  private func origin(of node: Int) -> Int { origins?[node] ?? node }
}

/// Tells where in the input a node of the clean document came from.
private struct Places {
  let clean: Outline
  let record: Int?
  private let firstLine: Int?
  /// The input's nodes, and the one that `root` leads to.
  private var source: (outline: Outline, root: Int)?
  private var rootPointer = ""
  private var scanned: ScannedInput?

  init(in document: Document, madeFrom input: GivenText?, discarded: Set<Int>, by normalizer: Normalizer) {
    clean = Outline(document)
    record = input?.record
    firstLine = input?.line
    guard let input else {
      source = (clean, 0)
      return
    }
    let scanned = input.scanned(by: normalizer.engines)
    self.scanned = scanned
    rootPointer = input.isBelowRoot ? "" : normalizer.rules.root ?? ""
    guard let given = scanned.document else { return }
    let left = (0..<given.nodeCount).filter { discarded.contains(scanned.span(of: $0).lowerBound) }
    let outline = Outline(given, discarded: Set(left.map(given.start)))
    let root = rootPointer.pointerKeys?.reduce(0 as Int?) { node, key in
      node.flatMap { outline.child(of: $0, at: AnyCodingKey(key)) }
    }
    source = root.map { (outline, $0) }
  }

  /// Where the rules changed the shape, the span is that of the nearest value around the node.
  func place(of node: Int) -> (path: String, offset: Int, length: Int, line: Int?) {
    guard let (outline, root) = source else {
      let span = scanned?.span ?? 0..<0
      return (rootPointer + clean.pointer(to: node), span.lowerBound, span.count, firstLine)
    }
    let finding = outline === clean ? Outline.Finding(node: node) : outline.find(node, of: clean, from: root)
    let start = outline.document.start(finding.node)
    let span = scanned?.span(of: finding.node) ?? start..<start + outline.document.text(finding.node).count
    let line = firstLine.map { $0 + (scanned?.lineBreaks(before: span.lowerBound) ?? 0) }
    return (outline.pointer(to: finding.node) + finding.rest, span.lowerBound, span.count, line)
  }
}
