// What `coerce` makes of text that says nothing. The shaper and the Swift kit both ask it.
extension Coercion {
  package enum Blank { case null, missing }

  /// For a property that refuses a blank string or a null; nil if that is an error. A property is needed if it is
  /// required and has no default. A list never refuses a blank string, which is `[]`.
  package static func blank(nullFits: Bool, isNeeded: Bool) -> Blank? {
    nullFits ? .null : isNeeded ? nil : .missing
  }
}
