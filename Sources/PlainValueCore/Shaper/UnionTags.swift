// What an object's tag says of a union's branches.
extension Shaper {
  /// The node of the tag's value, which is found as a property's is.
  mutating func value(of tag: Union.Tag, in object: Int) throws(Fault) -> Int? {
    let takesLast = tag.isDiscriminator && rules.duplicates != .first
    var found: Int?
    let stated = tag.aliases.count
    // The stated names, the keys alike to those, its own name, and the keys alike to that.
    for rank in 0..<2 * stated + 2 where found == nil {
      let isOwn = rank >= 2 * stated
      let isAlike = isOwn ? rank > 2 * stated : rank >= stated
      if isAlike, !tag.matchesAlike { continue }
      var name = !isOwn ? tag.aliases[rank % stated] : isAlike ? tag.alikeName : tag.name
      if isAlike, !isOwn { name = try reshaper.keep(scalars.cleaner.alikeForm(of: name)) }
      for key in tape.children(object) {
        let text = try scalars.cleaner.decode(tape.string(key))
        guard try (isAlike ? scalars.cleaner.alikeForm(of: text) : text) == name else { continue }
        found = tape.resolved(key + 1)
        if !takesLast { break }
      }
    }
    return found
  }

  mutating func branch(namedBy value: Int, _ tag: Union.Tag) throws(Fault) -> Int? {
    guard tape.kind(value) == .string else {
      return tag.isDiscriminator && !tape.isContainer(value) ? tag.branch(named: tape.text(value)) : nil
    }
    let text = try scalars.cleaner.decode(tape.string(value))
    return try tag.branch(named: text, &scalars.cleaner)
  }

  /// A branch can make an object of a string or an array, and only then is there a tag for `discriminator`.
  enum MadeTag: Equatable {
    case saysNothing, isMissing
    case names(branch: Int)
  }

  /// `found` is that of a branch which has passed.
  mutating func tag(madeIn frame: UnionFrame, _ found: MatchCount) throws(Fault) -> MadeTag {
    guard let object = found.object, tape.kind(frame.node) != .object, let tag = frame.union.tag,
      tag.isDiscriminator
    else { return .saysNothing }
    guard let value = try value(of: tag, in: Int(object)) else {
      return tag.spelled.otherwise.map { .names(branch: $0) } ?? .isMissing
    }
    return try branch(namedBy: value, tag).map { .names(branch: $0) } ?? .saysNothing
  }
}
