/// How keys are spelled in the output. docs/keys.md states the rule, which is frozen: a change to
/// it renames users' fields.
package enum KeyStyle: UInt8, BitwiseCopyable, Sendable {
  case keep, camel, pascal, snake, kebab, constant, identifier
  /// No rule names this. It respells nothing, but a schema finds alike keys, as the Swift decoder does.
  case asWritten

  /// Appends `key` in this style. `key` must not lie in `out`. Returns whether it spares the key as an id or a
  /// locale: those cannot always be told, and so are reported.
  ///
  /// The rule repeats until nothing changes, and two rounds always get there. The second only
  /// lowers capitals that do not read back as starting a word (`posXY`). That never takes from
  /// another capital the non-capital before it or the lower-case letters after it.
  @discardableResult package func convert(_ key: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> Bool {
    if self == .keep || self == .asWritten || self == .identifier {
      if self == .identifier { try appendIdentifier(for: key, to: &out) } else { try out.append(key) }
      return false
    }
    let parts = KeyParts(key)
    if Self.isIdOrLocale(parts) {
      try out.append(key)
      return true
    }
    if !parts.prefix.isEmpty { try out.append(parts.prefix) }
    let start = out.count
    if try convertOnce(parts.stem, to: &out) == .unsettled {
      let middle = out.count
      // The second round reads from `out`, which must not move meanwhile.
      try out.reserve(extra: 2 * (middle - start) + ByteBlock.size)
      _ = try convertOnce(out.bytes.from(start), to: &out)
      out.remove(from: start, to: middle)
    }
    if !parts.suffix.isEmpty { try out.append(parts.suffix) }
    return false
  }

  private func convertOnce(_ stem: Bytes, to out: inout Buffer<UInt8>) throws(Fault) -> Joined {
    if !isHexId(stem) {
      if let words = ASCIIWords(stem) { return try words.join(as: self, to: &out) }
      if isMadeOfWords(stem) { return try Words(stem).join(as: self, to: &out) }
    }
    try out.append(stem)
    return .settled
  }

  /// Whether the key is a random id or a locale tag, which only `identifier` respells.
  @inline(__always) static func isIdOrLocale(_ parts: KeyParts) -> Bool {
    isLocaleTag(parts.stem, loosely: false) || (holdsRandomId(parts.stem) && !isHexId(parts.stem))
  }

  /// What stands between words, in the styles that do not mark them with capitals.
  @inline(__always) var separator: UInt8? {
    self == .camel || self == .pascal ? nil : self == .kebab ? ascii("-") : ascii("_")
  }
}

/// Whether joined words are sure to split the same way again. They are, unless a word's capital
/// has no lower-case letter right after it.
enum Joined: BitwiseCopyable { case settled, unsettled }

/// A UUID, or as many hex digits as an object id or a hash has.
@inline(__always) private func isHexId(_ stem: Bytes) -> Bool {
  stem.count >= 24 && (isUUID(stem) || stem.holdsOnlyHexDigits)
}

private func isMadeOfWords(_ stem: Bytes) -> Bool {
  var character = stem.keyCharacter(at: 0)
  guard character.kind.isLetter else { return false }
  while character.end < stem.count {
    character = stem.keyCharacter(at: character.end)
    if character.kind == .other { return false }
  }
  return character.kind != .separator
}

extension Words {
  func join(as style: KeyStyle, to out: inout Buffer<UInt8>) throws(Fault) -> Joined {
    var joined = Joined.settled
    var previous: Bytes?
    for word in self {
      let first = word.keyCharacter(at: 0)
      if let previous {
        if let separator = style.separator {
          try out.append(separator)
        } else if first.kind == .digit, previous.keyCharacter(before: previous.count) == .digit {
          try out.append(ascii("_"))
        }
      }
      let isCapitalized = style == .pascal || (style == .camel && previous != nil)
      if isCapitalized {
        let second = word.keyCharacter(at: first.end).kind
        if second != .lowercase, second != .capital { joined = .unsettled }
      }
      var index = 0
      while index < word.count {
        let (scalar, length) = word.scalar(at: index)
        let isCapital = style == .constant || (isCapitalized && index == 0)
        try out.append(
          scalar: (isCapital ? capitalPartner(of: scalar) : lowercasePartner(of: scalar)) ?? scalar)
        index += length
      }
      previous = word
    }
    return joined
  }
}

extension KeyStyle {
  /// In the order of the cases.
  static var names: Vocabulary { Catalogue.KeyStyle.names }
}
