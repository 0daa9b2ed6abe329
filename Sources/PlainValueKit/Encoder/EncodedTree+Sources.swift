internal import PlainValueCore

// A `Sourced` type's properties are encoded under their own names, like any others. When all is there, each is
// moved to its first source.

extension EncodedTree {
  /// An array is not filled up with nulls further than this; such a step is written as a key.
  private static var mostPadding: Int { 64 }

  func moveToSources() throws {
    // Inner objects come later, and must be in their final form before they are moved or merged.
    for object in Set(places.keys.map { Int(nodes[$0].parent) }).sorted(by: >) {
      let members = detachChildren(of: object)
      let own = Set(members.filter { places[$0] == nil }.map { nodes[$0].spelling })
      for member in members {
        switch places[member] {
        case nil: merge(member, into: object)
        case .keys(let names):
          // A member that has another property's name would be read back as that property.
          let isTaken = own.contains(keys.spelling(asData: keys.number(ofName: names[0])))
          merge(isTaken ? member : named(names[0], member), into: object)
        case .paths(let paths):
          guard let top = try wrap(member, in: paths[0][...], fansOut: true) else { continue }
          guard nodes[top].kind == .object else { throw refusal(at: top, #"the path "" needs an object"#) }
          for child in detachChildren(of: top) { merge(child, into: object) }
        case .numbered(let fields): try spread(member, as: fields, in: object)
        }
      }
    }
  }

  /// The value in which `path` leads to this one. Nil for a null that stands for a missing list or object.
  private func wrap(_ value: Int, in path: ArraySlice<String>, fansOut: Bool, isTop: Bool = true) throws
    -> Int?
  {
    guard let step = path.first else { return isTop && isNull(value) ? nil : value }
    func inner(_ value: Int, fansOut: Bool) throws -> Int? {
      try wrap(value, in: path.dropFirst(), fansOut: fansOut, isTop: false)
    }
    let container = makeChild(of: Int(nodes[value].parent), place: nodes[value].place)
    nodes[container].kind = .array
    if step == "*", !isTop {
      if fansOut, isNull(value) { return nil }
      // Several stars give one flat list, so only the first has an element for each value.
      for element in fansOut ? try elements(of: value) : [value] {
        if let element = try inner(element, fansOut: false) { adopt(element: element, in: container) }
      }
      return container
    }
    guard let child = try inner(value, fansOut: fansOut) else { return nil }
    if !isTop, let index = step.arrayIndex, index < Self.mostPadding {
      for _ in 0..<index { adopt(element: try makeNull(in: container), in: container) }
      adopt(element: child, in: container)
    } else {
      nodes[container].kind = .object
      adopt(named(step, child), in: container)
    }
    return container
  }

  private func spread(_ list: Int, as fields: [Sourcing.Field], in object: Int) throws {
    guard !isNull(list) else { return }
    for (index, element) in try elements(of: list).enumerated() {
      var number = String(index + 1)
      var values = [(field: fields[0], node: element)]
      if fields[0].name != nil {
        guard nodes[element].kind == .object else {
          throw refusal(at: element, "these patterns need an object")
        }
        values = try detachChildren(of: element).map { member in
          let name = keys.name(nodes[member].place)
          let field =
            fields.first { $0.name == name } ?? fields.first { $0.name?.alikeForm == name.alikeForm }
          guard let field else { throw refusal(at: member, "the source has no pattern for \(name.excerpt)") }
          return (field, member)
        }
      }
      for (field, node) in values where field.key == nil {
        number = String(copying: text(of: node)).replacing("\"", with: "")
        guard UInt64(number)?.description == number else {
          throw refusal(at: node, "{n} needs a whole number from 0")
        }
      }
      for (field, node) in values where field.key != nil {
        adopt(named(field.pattern.replacing("{n}", with: number), node), in: object)
      }
    }
  }

  /// Adds a member. If the object has one of that key, the two become one as far as they agree.
  private func merge(_ member: Int, into object: Int) {
    let twin = children(of: object).first { nodes[$0].spelling == nodes[member].spelling }
    if twin.map({ unite(member, with: $0) }) != true { adopt(member, in: object) }
  }

  private func unite(_ value: Int, with twin: Int) -> Bool {
    if isNull(value) { return true }
    if isNull(twin) {
      let source = nodes[value]
      (nodes[twin].kind, nodes[twin].start, nodes[twin].end) = (source.kind, source.start, source.end)
      for child in detachChildren(of: value) { adopt(child, in: twin) }
      return true
    }
    guard nodes[value].kind == nodes[twin].kind else { return false }
    switch nodes[value].kind {
    case .scalar: return text(of: value) == text(of: twin)
    case .array:
      let (ours, theirs) = (children(of: value), children(of: twin))
      guard zip(ours, theirs).allSatisfy(unite) else { return false }
      for element in ours.dropFirst(theirs.count) { adopt(element: element, in: twin) }
    case .object, .unused: for member in detachChildren(of: value) { merge(member, into: twin) }
    }
    return true
  }

  private func elements(of list: Int) throws -> [Int] {
    guard nodes[list].kind == .array else { throw refusal(at: list, "this source needs a list") }
    return detachChildren(of: list)
  }

  private func children(of container: Int) -> [Int] {
    var children: [Int] = []
    forEachChild(of: container) { children.append($0) }
    return children
  }

  private func detachChildren(of container: Int) -> [Int] {
    defer { (nodes[container].first, nodes[container].count) = (0, 0) }
    return children(of: container)
  }

  private func named(_ name: String, _ node: Int) -> Int {
    nodes[node].place = keys.number(ofName: name)
    nodes[node].spelling = keys.spelling(asData: nodes[node].place)
    return node
  }

  private func adopt(_ child: Int, in container: Int) {
    (nodes[child].parent, nodes[child].next) = (Int32(container), 0)
    attach(child)
  }

  private func adopt(element: Int, in array: Int) {
    (nodes[element].place, nodes[element].spelling) = (nodes[array].count, -1)
    adopt(element, in: array)
  }

  private func makeNull(in array: Int) throws -> Int {
    let null = makeChild(of: array, place: 0)
    try TreeEncoder(tree: self, node: null).encodeNil()
    return null
  }

  private func isNull(_ node: Int) -> Bool { nodes[node].kind == .scalar && text(of: node) == "null" }

  private func text(of node: Int) -> Bytes {
    Bytes(scalars.base + nodes[node].start, count: nodes[node].end - nodes[node].start)
  }
}
