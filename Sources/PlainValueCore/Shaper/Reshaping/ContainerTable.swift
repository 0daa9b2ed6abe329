// The rows of `coerce`'s table that give a container. The shaper and the Swift kit both ask them.
extension Coercion {
  /// A string where a container is wanted.
  package struct ContainerText {
    /// Without the white space around it.
    package let text: Bytes

    package init(_ content: Bytes) { text = content.trimmed }

    /// A blank string stands for `[]`.
    package var isBlank: Bool { text.isEmpty }

    /// The container that it holds, if it is JSON.
    package var kind: Kind? { text.first == ascii("[") ? .array : text.first == ascii("{") ? .object : nil }

    /// Whether it ends with the bracket that closes its first. Any other text may be prose, and is not repaired.
    package var isInBrackets: Bool { kind != nil && text.last == text[0] &+ 2 }

    /// Whether it may be a list's only element. Text in square brackets is a list in some other spelling.
    package var mayBeWrapped: Bool { kind != .array || !isInBrackets }
  }

  /// What an object is where a list is wanted, by its keys so far. It starts as `values`, so `{}` is `[]`.
  package enum ObjectAsList {
    /// The keys are 0, 1, … in order, as PHP and Firebase write a list.
    case values
    /// They are other digits, which may be ids or indices.
    case ambiguous
    /// It is the list's only element.
    case element

    package mutating func add(key: Bytes, at position: Int) {
      if key.isEmpty || !key.allSatisfy({ $0.isDigit }) {
        self = .element
      } else if self == .values, Pointer.index(key) != position {
        self = .ambiguous
      }
    }
  }

  /// Whether a list's only element may not be coerced in its turn. APIs write `false` for "none", which is no
  /// `["false"]`.
  package static func isWrappedOnlyIfItFits(_ kind: Kind) -> Bool { Types(kind) == .boolean }
}

extension Tape {
  /// Whether the node is `[]`, which is how PHP writes an empty object.
  package func standsForEmptyObject(_ node: Int) -> Bool { kind(node) == .array && !hasItems(node) }
}
