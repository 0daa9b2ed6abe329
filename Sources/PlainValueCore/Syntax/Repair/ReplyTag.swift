/// A tag with no attributes that language models put around their answer, or around what they think first.
struct ReplyTag {
  let name: Bytes

  static var answers: Vocabulary { "tool_call function_call answer json output result response" }
  static var thoughts: Vocabulary { "think thinking reasoning" }

  /// Nil unless `text` starts with the opening tag of one of these.
  init?(opening text: Bytes, among names: Vocabulary) {
    guard text.first == ascii("<") else { return nil }
    name = text.from(1).leadingWord
    guard text[orZero: name.count + 1] == ascii(">"), names.index(of: name) != nil else { return nil }
  }

  var openingLength: Int { name.count + 2 }
  var closingLength: Int { name.count + 3 }

  func isClosed(by text: Bytes) -> Bool { text.count >= closingLength && beginsToClose(text) }

  /// Whether `text` agrees with the closing tag as far as both go.
  func beginsToClose(_ text: Bytes) -> Bool {
    (0..<min(text.count, closingLength)).allSatisfy { index in
      text[index] == (index < 2 ? Bytes("</")[index] : index < name.count + 2 ? name[index - 2] : ascii(">"))
    }
  }

  /// Whether `text` is all of an unfinished opening tag.
  static func isBegun(by text: Bytes) -> Bool {
    let start = text.from(1)
    return answers.contains { $0.hasPrefix(start) } || thoughts.contains { $0.hasPrefix(start) }
  }
}
