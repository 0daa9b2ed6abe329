/// A scalar as the scanner accepted it.
struct Token: BitwiseCopyable {
  var text: Bytes
  var kind: Kind
  var traits: StringTraits
  var isIntegerLiteral = false

  @_transparent init(_ kind: Kind, _ text: Bytes, _ traits: StringTraits = .plain) {
    self.text = text
    self.kind = kind
    self.traits = traits
  }

  @inline(__always) var string: StringToken { StringToken(bytes: text, traits: traits) }
  /// Whether reading it loses something, which only the shaper reports.
  @inline(__always) var isLossy: Bool { kind == .nonFinite || traits.contains(.damaged) }
}
