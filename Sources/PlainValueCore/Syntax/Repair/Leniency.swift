/// The languages that can be read. Each takes all that the one before it takes.
package typealias Syntax = Catalogue.Syntax

extension Syntax: Comparable {
  @_transparent package static func < (left: Syntax, right: Syntax) -> Bool { left.rawValue < right.rawValue }
}

/// What becomes of text that ends inside a container.
package typealias Truncation = Catalogue.Truncated

/// What the repair pass is asked to take, and how much it is to remember.
struct Leniency: BitwiseCopyable {
  var syntax = Syntax.strict
  var truncation = Truncation.error
  var grammar = Grammar()
  /// How many repairs may be listed. All are counted.
  var listLimit = 0
  var listsRespellings = false
  /// Whether places in the JSON will have to be traced back to the text.
  var mapsOffsets = false
  /// Whether the text is a line of JSON Lines, which a comma may end.
  var isLine = false
  /// Whether a stream has found where the text ends.
  var isRecord = false
}

/// Why the repair pass refused a text, where the fault's kind and place would not tell.
enum Refusal: UInt8, BitwiseCopyable {
  /// The text around the value holds what could be another value, or a part of this one.
  case prose
  case empty, html, nonFinite, longHexadecimal, loneUndefined
  /// A string has a backslash that is no escape, beside one that is.
  case mixedBackslashes
  /// A Windows path has what reads as an escape, as `C:\new` does, and another backslash in the text starts
  /// none.
  case escapeInPath
  /// In double quotes, `\xHH` gives a character that nobody would escape.
  case needlessEscape
  /// The value stands in round brackets of the prose, as an argument does.
  case argument
  /// A tag before the value lacks its partner after it.
  case openTag
  case mixedQuotes, joinedStrings, parentheses
  /// The text, or its fence, ends inside a container.
  case cutOff
  /// The same, before any value in it was complete.
  case nothingLeft
}
