// XML that was turned into JSON gives an element as its text alone or, if it has attributes, as an object:
//
// {"title": "Up"}                              ─▶  {"title": "Up"}
// {"title": {"#text": "Oben", "@lang": "de"}}  ─▶  {"title": "Oben", "title_lang": "de"}

/// The objects at one place, if each holds its text under one name.
private struct TextObjects: ~Copyable {
  private static var textNames: Vocabulary { "#text $t _text __text _" }
  private static var mostAttributes: Int { 16 }

  let textName: Bytes
  /// The keys of their other members.
  private(set) var attributes = Buffer<Bytes>()

  init?(among values: ValueList, in sample: borrowing Sample) throws(Fault) {
    guard let first = sample.nodes(of: values).first(where: { sample.tape.kind($0) == .object }),
      let name = Self.textName(of: first, in: sample)
    else { return nil }
    var attributes = Buffer<Bytes>()
    for object in sample.nodes(of: values) where sample.tape.kind(object) == .object {
      guard Self.textName(of: object, in: sample) == name else { return nil }
      for node in sample.tape.children(object) {
        let key = sample.tape.string(node).content
        guard key != name, !attributes.all.contains(key) else { continue }
        guard attributes.count < Self.mostAttributes else { return nil }
        try attributes.append(key)
      }
    }
    textName = name
    self.attributes = attributes
  }

  static func textName(of object: Int, in sample: borrowing Sample) -> Bytes? {
    textNames.first { name in sample.member(name, of: object).map { !sample.tape.isContainer($0) } ?? false }
  }
}

extension Sample {
  func holdsText(_ object: Int) -> Bool { TextObjects.textName(of: object, in: self) != nil }
}

extension Survey {
  /// Lets objects that hold nothing but their text stand for it.
  @inline(never) mutating func unwrapBareText(at index: Int, _ sample: borrowing Sample) throws(Fault) {
    guard places[index].depth > 0, let objects = try TextObjects(among: places[index].values, in: sample)
    else {
      return
    }
    if objects.attributes.isEmpty { unwrap(objects.textName, at: index, sample) }
  }

  /// Where a property is now text and now an object, makes it text, and each attribute a property beside it.
  @inline(never) mutating func hoistAttributes(
    of property: SampleProperty, to parent: Int, _ sample: borrowing Sample
  ) throws(Fault) {
    let place = places[property.place]
    let source = property.source ?? property.name
    guard place.values.types.contains(.object), !place.values.types.contains(.array), !property.hasRival,
      source.isPlainStep, try provenTypes(of: place.values, sample) != .object,
      let objects = try TextObjects(among: place.values, in: sample)
    else { return }
    var forms = TextIndex(key: hashKey)
    for attribute in objects.attributes.all {
      guard attribute.isPlainStep, try forms.insert(names.alikeForm(of: attribute)).isNew else { return }
    }
    for attribute in objects.attributes.all {
      let phrase = try names.join(phrase: place.phrase, and: names.phrase(of: attribute))
      let hoisted = try addPlace(phrase, in: parent)
      places[hoisted].ownsPhrase = true
      for object in sample.nodes(of: place.values) where sample.tape.kind(object) == .object {
        if let value = sample.member(attribute, of: object) { sample.add(value, to: &places[hoisted].values) }
      }
      let name = try freeName(for: phrase, elseEndingIn: "_attribute")
      let path = try names.join(names.join("/", source), "/", attribute)
      try properties.append(SampleProperty(name: names.convert(name, to: style), path: path, place: hoisted))
    }
    unwrap(objects.textName, at: property.place, sample)
  }

  private mutating func unwrap(_ textName: Bytes, at index: Int, _ sample: borrowing Sample) {
    var texts = ValueList()
    for node in sample.nodes(of: places[index].values) {
      let text = sample.tape.kind(node) == .object ? sample.member(textName, of: node) : nil
      sample.add(text ?? node, to: &texts)
    }
    places[index].values = texts
    places[index].textName = textName
  }
}

extension Bytes {
  /// Whether a key stands for itself, as it is, in a path.
  fileprivate var isPlainStep: Bool { !isEmpty && !contains { Bytes("/~*\\").contains($0) } }
}
