// What a `required` error adds, so that a vendor's rename can be told from the message alone.
extension Explainer {
  /// Where a property was looked for, if not just under its name, and the object's key that came nearest.
  @inline(never) mutating func search(
    for index: Int, in node: Int, _ shape: Shape.Reference, _ tape: borrowing Tape
  ) throws(Fault) -> Message {
    let object = shape.object.unsafelyUnwrapped
    let property = object.properties[index]
    let paths = object.sourced.first { $0.property == index }?.paths ?? .empty
    var names = Buffer<Bytes>()
    var text: Message = ""
    for path in paths.prefix(3) {
      scratch.removeAll()
      for step in path.steps { try scratch.append(step: step.name.text) }
      text = "\(text)\(text.isEmpty ? "; looked at " as StaticString : ", ")\(quoting: scratch.bytes)"
      if let first = path.steps.first { try names.append(first.name.text) }
    }
    let firstName = names.count
    try names.append(contentsOf: Table(rebasing: property.statedNames.prefix(3)))
    if !property.hasPath { try names.append(property.name) }
    for name in names.slice(from: firstName) where !property.statedNames.isEmpty {
      text = "\(text)\(text.isEmpty ? "; looked under " as StaticString : ", ")\(quoting: name)"
    }
    guard let nearest = try key(nearest: names.all, in: node, object, tape) else { return text }
    return "\(text); the nearest key is \(tape.description(of: nearest))"
  }

  /// Of the keys that no property has by name, the one that is fewest edits away from a name, if it is near at all.
  private mutating func key(
    nearest names: Table<Bytes>, in node: Int, _ object: Ref<ObjectShape>,
    _ tape: borrowing Tape
  ) throws(Fault) -> Int? {
    var best: (key: Int, edits: Int)?
    for name in names {
      scratch.removeAll()
      try appendAlikeForm(of: name, to: &scratch)
      let wanted = scratch.bytes.upTo(31)
      for key in tape.children(node).prefix(256) {
        let text = try cleaner.decode(tape.string(key))
        guard text != name, object.names.find(text) == nil else { continue }
        let form = try cleaner.alikeForm(of: text).upTo(31)
        // It takes an edit for each byte that one is longer.
        guard 2 * min(form.count, wanted.count) >= max(form.count, wanted.count) else { continue }
        let edits = Vocabulary.edits(from: form, to: wanted)
        if 2 * edits <= max(form.count, wanted.count), edits < best?.edits ?? .max { best = (key, edits) }
      }
    }
    return best?.key
  }
}
