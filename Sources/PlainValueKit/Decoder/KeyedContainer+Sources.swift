internal import PlainValueCore

// Finds the properties of a `Sourced` type, as the engine does those with `x-from`, `x-path` and `x-collect`.

extension KeyedContainer {
  private var document: Document { decoder.document }

  func adopt(_ sources: BoundSources, for reader: TapeDecoder) throws {
    if let mistake = sources.sourcing.mistake { throw DecodingError.corrupted(at: codingPath, by: mistake) }
    if !sources.sourcing.strayNames.isEmpty { reader.hasStraySources = true }
    guard !sources.stated.isEmpty else { return }
    // A member that a source spells exactly is not lent to an alike name.
    document.forEachKey(of: decoder.node) { member in
      if sources.stated.contains(keys.name(of: member).number) { keys.setReserved(true, member: member) }
    }
  }

  @inline(never) func locate(_ key: Key, by sources: BoundSources) throws -> Location {
    let text = key.stringValue
    let name = text.withBytes { keys.names.name(of: $0) }
    func own() throws -> Location {
      let match = keys.match(name, text, of: Key.self, in: decoder.node, takesAlike: true)
      return Location(decoder, try value(of: match, for: key))
    }
    guard let property = sources.property(named: name) else { return try own() }
    switch sources.properties[property].place {
    case .keys(let names):
      let match = member(among: names, own: sources.properties[property].own, sources)
      return Location(decoder, try value(of: match, for: key))
    case .paths(let paths): return try follow(paths, for: key, property, sources)
    case .numbered(let fields):
      let own = try own()
      guard own.isMissing else { return own }
      return try gathered(property, sources) { try collect(fields, for: key, property, sources) } ?? own
    }
  }

  /// The keys that the members give, with each property that has a source if that leads somewhere.
  func withSourcedKeys(_ listed: [Key]) -> [Key] {
    guard let sources else { return listed }
    let names = sources.properties.map(\.own.text)
    return listed.filter { !names.contains($0.stringValue) }
      + names.compactMap(Key.init(stringValue:)).filter(contains)
  }

  // MARK: Names

  /// The stated names come first, then the keys that are alike to them, and then the property's own name.
  private func member(among names: [BoundSources.Name], own: BoundSources.Name, _ sources: BoundSources)
    -> KeyMatcher.Match
  {
    let found = first(among: names) { member in
      keys.name(of: member).number == own.name.number || !servesItsOwnProperty(member, sources)
    }
    if case .one(let member) = found, decoder.context.notes?.notebook.hasListener == true {
      noteDisplaced(own, by: member, sources)
    }
    return found == .none ? match(own, takesAlike: true) : found
  }

  @inline(__always) private func first(among names: [BoundSources.Name], where isFree: (Int) -> Bool)
    -> KeyMatcher.Match
  {
    for round in 0..<2 {
      for name in names {
        let found = match(name, takesAlike: round == 1)
        if case .one(let member) = found, !isFree(member) { continue }
        if found != .none { return found }
      }
    }
    return .none
  }

  private func match(_ name: BoundSources.Name, takesAlike: Bool) -> KeyMatcher.Match {
    keys.match(name.name, name.text, of: Key.self, in: decoder.node, takesAlike: takesAlike)
  }

  /// A member that has a property's name is free for others only if that property is found elsewhere.
  private func servesItsOwnProperty(_ member: Int, _ sources: BoundSources) -> Bool {
    guard keys.isOwn(member, of: Key.self) else { return false }
    guard let property = sources.property(named: keys.name(of: member)) else { return true }
    switch sources.properties[property].place {
    case .keys(let names):
      let found = first(among: names) { _ in true }
      return found == .none || found == .one(member)
    case .paths: return false
    case .numbered: return true
    }
  }

  private func noteDisplaced(_ own: BoundSources.Name, by winner: Int, _ sources: BoundSources) {
    guard case .one(let loser) = match(own, takesAlike: false), !sources.stated.contains(own.name.number),
      document.value(at: loser + 1) != document.value(at: winner + 1)
    else { return }
    decoder.context.notes?.add(.duplicate, loser + 1, .displaced)
  }

  // MARK: Paths

  private func follow(_ paths: [[BoundSources.Name]], for key: Key, _ property: Int, _ sources: BoundSources)
    throws -> Location
  {
    for path in paths where !path.isEmpty {
      var (node, rest) = (decoder.node, path[...])
      while node != Document.noNode, let step = rest.first, !fansOut(step, at: node) {
        node = try child(of: node, at: step, for: key)
        rest.removeFirst()
      }
      guard node != Document.noNode else { continue }
      guard !rest.isEmpty else { return Location(decoder, node) }
      if let list = try gathered(property, sources, { try collect(rest, from: node, for: key) }) {
        return list
      }
    }
    guard paths.contains(where: \.isEmpty) else { return Location(decoder, Document.noNode) }
    var itself = Location(decoder, decoder.node)
    itself.isObjectItself = true
    return itself
  }

  private func fansOut(_ step: BoundSources.Name, at node: Int) -> Bool {
    document.kind(node) == .array && step.text == "*"
  }

  private func child(of node: Int, at step: BoundSources.Name, for key: Key) throws -> Int {
    if document.kind(node) == .object {
      keys.prepare(node)
      return try value(of: keys.match(step.name, step.text, of: nil, in: node, takesAlike: true), for: key)
    }
    guard document.kind(node) == .array, let index = step.index else { return Document.noNode }
    return document.children(node).dropFirst(index).first { _ in true } ?? Document.noNode
  }

  /// Nil if the array has elements, and none of them has the rest of the path.
  private func collect(_ path: ArraySlice<BoundSources.Name>, from array: Int, for key: Key) throws
    -> DecodingContext?
  {
    var nodes = [array]
    var metEmptyArray = false
    for step in path {
      nodes = try nodes.flatMap { node -> [Int] in
        guard fansOut(step, at: node) else { return [try child(of: node, at: step, for: key)] }
        if !document.hasItems(node) { metEmptyArray = true }
        return Array(document.children(node))
      }
      nodes.removeAll { $0 == Document.noNode }
    }
    guard !nodes.isEmpty || metEmptyArray else { return nil }
    var list = ListWriter(in: decoder.context, madeOf: array)
    for node in nodes { list.add(node) }
    return try finish(&list)
  }

  // MARK: Numbered keys

  private func collect(_ fields: [Sourcing.Field], for key: Key, _ property: Int, _ sources: BoundSources)
    throws -> DecodingContext
  {
    var found: [(slot: BoundSources.Slot, member: Int)] = []
    document.forEachKey(of: decoder.node) { member in
      guard let slot = sources.slot(of: member, by: keys), slot.property == property,
        !keys.isOwn(member, of: Key.self)
      else { return }
      if decoder.context.plan.reportsUnknown { decoder.context.notes?.addRead(member + 1) }
      if document.kind(member + 1) != .null, !decoder.isBlank(member + 1) { found.append((slot, member)) }
    }
    found.sort {
      ($0.slot.digits.utf8.count, $0.slot.digits, $0.slot.field, $0.member)
        < ($1.slot.digits.utf8.count, $1.slot.digits, $1.slot.field, $1.member)
    }
    var list = ListWriter(in: decoder.context, madeOf: decoder.node)
    var rest = found[...]
    while let digits = rest.first?.slot.digits {
      var slot = rest.prefix { $0.slot.digits == digits }
      rest = rest.dropFirst(slot.count)
      let first = slot.reduce(Int.max) { min($0, $1.member) } + 1
      if fields[0].name != nil { list.openObject(from: first) }
      for (index, field) in fields.enumerated() {
        let rivals = slot.prefix { $0.slot.field == index }
        slot = slot.dropFirst(rivals.count)
        guard field.key == nil || !rivals.isEmpty else { continue }
        if let name = field.name { list.addKey(name, from: first) }
        if let only = rivals.first {
          let match =
            rivals.count == 1 ? .one(only.member) : keys.choose(amongSpellings: rivals.map(\.member))
          list.add(try value(of: match, for: key))
        } else {
          list.add(number: digits, from: first)
        }
      }
      if fields[0].name != nil { list.closeObject() }
    }
    return try finish(&list)
  }

  private func finish(_ list: inout ListWriter) throws -> DecodingContext {
    do { return try list.finish() } catch { throw DecodingError.corrupted(at: codingPath, by: error) }
  }

  /// The list is made once, so that what a run has learned of its values holds for the next.
  private func gathered(_ property: Int, _ sources: BoundSources, _ make: () throws -> DecodingContext?)
    throws
    -> Location?
  {
    let (context, notebook) = (decoder.context, decoder.context.notes?.notebook)
    let identity = Gathering.Identity(
      object: decoder.node, sources: ObjectIdentifier(sources), property: property)
    if let known = context.gathered[identity] {
      for note in known.notes { notebook?.add(note) }
      return Location(TapeDecoder(root: known.context, for: decoder), 0)
    }
    let mark = notebook?.notes.count ?? 0
    guard let made = try make() else { return nil }
    if !context.plan.tolerance.isEmpty {
      context.gathered[identity] = Gathering(context: made, notes: Array(notebook?.notes[mark...] ?? []))
    }
    return Location(TapeDecoder(root: made, for: decoder), 0)
  }

  // MARK: Whether a type finds anything

  @inline(never) func tellWatch(of reader: TapeDecoder) {
    guard let watch = reader.context.watch, watch.object == reader.node else { return }
    let found = withSourcedKeys(keys.allKeys(of: decoder.node)).contains { key in
      guard let sources, let place = try? locate(key, by: sources) else { return true }
      // A list that a source makes is there even if nothing was found for it.
      return !place.isObjectItself && (place.decoder === decoder || place.decoder.document.nodeCount > 1)
    }
    watch.foundMember = watch.foundMember == true || found || Key.takesAnyName
  }
}

/// Learns whether the types that read one object know any of its members.
final class MemberWatch {
  let object: Int
  /// Nil unless a type has read the object by keys.
  var foundMember: Bool?

  init(of object: Int) { self.object = object }
}

extension TapeDecoder {
  /// Reads this object as a child of itself. Nil if the type names properties, and finds none of them.
  @inline(never) func readIfItFindsAMember<Value: Decodable>(_ type: Value.Type, at step: Step) throws
    -> Value?
  {
    let (outer, watch) = (context.watch, MemberWatch(of: node))
    let lastRefusal = owner.refusal
    context.watch = watch
    defer {
      if outer?.object == node, watch.foundMember == true { outer?.foundMember = true }
      context.watch = outer
    }
    do {
      let value = try read(type, node, at: step)
      return watch.foundMember == false ? nil : value
    } catch  where watch.foundMember == false && error.isRecoverable {
      owner.refusal = lastRefusal
      return nil
    }
  }

  /// A class's sources may name the keys of its superclasses, which are known only once they have been used.
  func checkSources() throws {
    for keys in keyTypes {
      guard let mistake = Sourcing.of(type, keyedBy: keys)?.mistake(in: type, keyedBy: keyTypes) else {
        continue
      }
      throw DecodingError.corrupted(at: codingPath, by: mistake)
    }
  }
}
