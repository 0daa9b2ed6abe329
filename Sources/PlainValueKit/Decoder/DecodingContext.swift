internal import PlainValueCore

/// What all the decoders of one document share.
final class DecodingContext {
  let document: Document
  let plan: DecodingPlan
  let userInfo: [CodingUserInfoKey: any Sendable]
  let depthLimit: Int
  /// Nil unless someone will read a report.
  let notes: NoteTaker?
  private let input: Input?
  private let keys: KeyMatcher
  /// For the keys that are not matched as the document spells them.
  private var otherKeys: KeyMatcher?

  init(document: Document, input: Input?, decoder: PlainDecoder, notebook: Notebook?) {
    self.document = document
    self.input = input
    plan = decoder.plan
    userInfo = decoder.userInfo
    depthLimit = decoder.depthLimit
    notes = notebook.map { NoteTaker(notebook: $0, host: nil) }
    keys = KeyMatcher(document, spelling: .asWritten, collisions: plan.collisions, notes: notes)
  }

  /// The context of the JSON that a string of `outer` holds.
  init(document: Document, inside host: Int, of outer: DecodingContext) {
    self.document = document
    input = nil
    plan = outer.plan
    userInfo = outer.userInfo
    depthLimit = outer.depthLimit
    notes = outer.notes.map { NoteTaker(notebook: $0.notebook, host: $0.host ?? host) }
    keys = KeyMatcher(document, spelling: .asWritten, collisions: plan.collisions, notes: notes)
  }

  @inline(__always) func matcher(for type: any CodingKey.Type) -> KeyMatcher {
    if case .none = plan.respelling { keys } else { respellingMatcher(for: type) }
  }

  @inline(never) private func respellingMatcher(for type: any CodingKey.Type) -> KeyMatcher {
    func other(_ spelling: @autoclosure () -> KeyMatcher.Spelling) -> KeyMatcher {
      let matcher =
        otherKeys ?? KeyMatcher(document, spelling: spelling(), collisions: plan.collisions, notes: notes)
      otherKeys = matcher
      return matcher
    }
    switch plan.respelling {
    case .byDecoder(let style, _) where !type.takesAnyName: return other(.converted(style))
    case .byEngine(let whole, let element) where type.takesAnyName:
      guard let input else { return keys }
      return other(.restored(input.keysAsGiven(in: document, by: input.isBelowRoot ? element : whole)))
    default: return keys
    }
  }
}
