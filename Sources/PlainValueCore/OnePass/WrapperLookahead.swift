// Looking ahead for MongoDB's wrappers, such as {"$date": …}.
extension Cursor {
  /// False if a glance tells that the container here is none of MongoDB's wrappers.
  @_transparent var mayBeAtWrapper: Bool {
    let start = byte(after: 2)
    return position.pointee == ascii("{")
      && (byte(after: 1) != .quote || start == ascii("$") || start == .backslash)
  }

  /// Whether the object here has a first key that starts with `$`, or with an escape that might be one.
  @inline(__always) func isAtWrapper(_ grammar: Grammar) throws(Fault) -> Bool {
    var cursor = advanced(1)
    return try cursor.take(.quote, grammar) && (cursor.byte == ascii("$") || cursor.byte == .backslash)
  }
}
