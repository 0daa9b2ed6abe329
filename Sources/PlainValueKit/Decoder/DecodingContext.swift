internal import PlainValueCore

/// What all the decoders of one document share.
final class DecodingContext {
  let document: Document
  let plan: DecodingPlan
  let userInfo: [CodingUserInfoKey: any Sendable]
  let depthLimit: Int
  let stackStart: Int
  /// Nil unless someone will read a report.
  let notes: NoteTaker?
  let lessons: Lessons
  var outcomes: [Outcome.Question: Outcome] = [:]
  /// The lists that sources have made, by their object and their place among that type's sources.
  var gathered: [Gathering.Identity: Gathering] = [:]
  /// Set while someone wants to know whether a type finds anything in an object.
  @exclusivity(unchecked) var watch: MemberWatch?
  private var alikeCases: [ObjectIdentifier: [String: Any?]] = [:]
  private let input: GivenText?
  private let keys: KeyMatcher
  /// For the keys that are not matched as the document spells them.
  private var otherKeys: KeyMatcher?

  init(document: Document, input: GivenText?, decoder: PlainDecoder, notebook: Notebook?) {
    self.document = document
    self.input = input
    plan = decoder.plan
    userInfo = decoder.userInfo
    depthLimit = decoder.depthLimit
    stackStart = stackPosition()
    notes = notebook.map { NoteTaker(notebook: $0) }
    lessons = Lessons()
    keys = KeyMatcher(document, spelling: .asWritten, plan: plan, notes: notes)
  }

  /// The context of a document that was made of some part of `outer`'s.
  init(document: Document, within outer: DecodingContext, notes: NoteTaker?) {
    self.document = document
    self.notes = notes
    input = nil
    plan = outer.plan
    userInfo = outer.userInfo
    depthLimit = outer.depthLimit
    stackStart = outer.stackStart
    lessons = outer.lessons
    keys = KeyMatcher(document, spelling: .asWritten, plan: plan, notes: notes)
  }

  /// A remembered value may hold its decoder, and so this context.
  func forgetOutcomes() {
    outcomes = [:]
    for list in gathered.values { list.context.forgetOutcomes() }
  }

  /// Searching an enum's cases takes many guesses, and a document has the same few values again and again.
  func onlyCase(of type: any RawRepresentable.Type, alikeTo text: String) -> Any? {
    if let known = alikeCases[ObjectIdentifier(type)]?[text] { return known }
    let found: Any? = type.onlyCase(alikeTo: text)
    alikeCases[ObjectIdentifier(type), default: [:]][text] = .some(found)
    return found
  }

  @inline(__always) func matcher(for type: any CodingKey.Type) -> KeyMatcher {
    if case .none = plan.respelling { keys } else { respellingMatcher(for: type) }
  }

  @inline(never) private func respellingMatcher(for type: any CodingKey.Type) -> KeyMatcher {
    func other(_ spelling: @autoclosure () -> KeyMatcher.Spelling) -> KeyMatcher {
      let matcher =
        otherKeys ?? KeyMatcher(document, spelling: spelling(), plan: plan, notes: notes)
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
