/// What a value of an OpenAPI description is, as the way to it tells. Taken for a schema, a response or an
/// operation would be all unknown keywords, and let everything pass.
struct OpenAPIPlace {
  enum Kind {
    case document, components, pathItem, operation, response, requestBody, parameter, header, mediaType
    case schema
    /// Such as an example or a link.
    case annotation
    /// Outside what the specification lays out, so it may be anything.
    case unknown
  }

  private(set) var kind: Kind
  /// How many maps or lists lie between here and a value of that kind.
  private var collections = 0
  /// Whether it describes what a client sends.
  private(set) var isInRequest = false

  init(_ kind: Kind) { self.kind = kind }

  func inside(_ name: Bytes) -> OpenAPIPlace {
    var inner = self
    (inner.kind, inner.collections) = collections > 0 ? (kind, collections - 1) : member(name)
    if inner.kind == .requestBody || inner.kind == .parameter { inner.isInRequest = true }
    return inner
  }

  private func member(_ name: Bytes) -> (Kind, collections: Int) {
    switch (kind, name) {
    case (.schema, "items"), (.schema, "additionalProperties"): (.schema, 0)
    case (.schema, "properties"), (.schema, "allOf"), (.schema, "anyOf"), (.schema, "oneOf"): (.schema, 1)
    case (.schema, _), (.unknown, _): (.unknown, 0)
    case (.document, "components"): (.components, 0)
    case (.document, "definitions"), (.components, "schemas"): (.schema, 1)
    case (.document, "paths"), (.document, "webhooks"), (.components, "pathItems"): (.pathItem, 1)
    case (.document, "info"), (.components, "examples"), (.components, "links"),
      (.components, "securitySchemes"), (.mediaType, "example"), (.mediaType, "examples"):
      (.annotation, 0)
    case (.annotation, _): (name.hasPrefix("x-") ? .unknown : .annotation, 0)
    case (.components, "requestBodies"): (.requestBody, 1)
    case (.components, "mediaTypes"), (_, "content"): (.mediaType, 1)
    case (.pathItem, "additionalOperations"): (.operation, 1)
    case (.pathItem, _) where Self.methods.index(of: name) != nil: (.operation, 0)
    case (.operation, "requestBody"): (.requestBody, 0)
    case (_, "callbacks"): (.pathItem, 2)
    case (_, "responses"): (.response, 1)
    case (_, "parameters"): (.parameter, 1)
    case (_, "headers"): (.header, 1)
    case (_, "schema"), (.mediaType, "itemSchema"): (.schema, 0)
    default: (.unknown, 0)
    }
  }

  private static var methods: Vocabulary { "get put post delete options head patch trace query" }

  /// Nil where a schema may stand. The whole document is refused when it is read.
  fileprivate var description: StaticString? {
    if collections > 0 { return kind == .schema ? "a collection of schemas" : "a collection" }
    return switch kind {
    case .document, .schema, .unknown: nil
    case .components: "all the components"
    case .pathItem: "a path"
    case .operation: "an operation"
    case .response: "a response"
    case .requestBody: "a request body"
    case .parameter: "a parameter"
    case .header: "a header"
    case .mediaType: "a media type"
    case .annotation: "an annotation"
    }
  }

  /// How likely it is that the member `name` leads to the schema that was meant; 0 if it leads to none.
  fileprivate func promise(of name: Bytes) -> Int {
    let inner = inside(name)
    switch inner.kind {
    case .unknown, .annotation: return 0
    case .schema: return 4
    case .parameter, .header: return 1
    case .response where collections > 0: return name.hasPrefix("2") ? 3 : 2
    case .mediaType where collections > 0: return name.hasSuffix("json") ? 3 : 2
    case .response: return 3
    default: return 2
    }
  }
}

extension RulesSource {
  /// What a value is in a file that holds only a piece of a description, where no way leads to it from the top.
  mutating func place(ofPiece node: Int) throws(Fault) -> OpenAPIPlace {
    for keyword in "type properties allOf anyOf oneOf" as Vocabulary
    where try member(keyword, of: node) != nil {
      return OpenAPIPlace(.unknown)
    }
    for (index, name) in ("responses content schema" as Vocabulary).enumerated() {
      guard let inner = try member(name, of: node), tape.kind(inner) == .object else { continue }
      return OpenAPIPlace(index == 0 ? .operation : index == 1 ? .response : .mediaType)
    }
    return OpenAPIPlace(.unknown)
  }

  /// Says what the value at `pointer` is, and which pointer to use. Nil if it may be a schema.
  @_optimize(size) mutating func objection(to node: Int, at place: OpenAPIPlace, pointer: Bytes) throws(Fault)
    -> Message?
  {
    // A reference is judged by where it leads. Swagger's parameters and headers are schemas themselves.
    guard let what = place.description, try text("$ref", of: node) == nil else { return nil }
    if place.kind == .parameter || place.kind == .header, try text("type", of: node) != nil { return nil }
    var (node, place) = (node, place)
    var way = Buffer<UInt8>()
    try way.append(ascii("#"))
    try way.append(pointer)
    while place.description != nil {
      if let reference = try text("$ref", of: node) {
        return "points at \(what), which is no schema; look for the schema under \(quoting: reference)"
      }
      var best: (key: Int, promise: Int) = (0, 0)
      if tape.kind(node) == .object {
        for key in tape.children(node) {
          let promise = place.promise(of: try string(key))
          if promise > best.promise { best = (key, promise) }
        }
      }
      if best.promise == 0 { return "points at \(what), which is no schema" }
      let name = try string(best.key)
      try way.append(step: name)
      (node, place) = (best.key + 1, place.inside(name))
    }
    return "points at \(what), which is no schema; point at one inside it, as in \"\(Self.whole(way.bytes))\""
  }

  /// A message would cut a long pointer short, so it gets the steps one by one.
  private static func whole(_ pointer: Bytes) -> Message {
    var (message, rest) = (Message(), pointer)
    while !rest.isEmpty {
      let step = rest.upTo(rest.index(of: ascii("/")).map { $0 + 1 } ?? rest.count)
      message.appendInterpolation(showing: step)
      rest = rest.from(step.count)
    }
    return message
  }
}
