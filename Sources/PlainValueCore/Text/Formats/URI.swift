// scheme : [ // [userinfo @] host [: port] ] path [? query] [# fragment]

/// Whether the text is a URI by the grammar of RFC 3986: ASCII only, and with a scheme.
func isURI(_ text: Bytes) -> Bool {
  let colon = text.endOfRun(from: 0) { $0.hostCharacters | $0.matching(ascii("+")) }
  return text[orZero: 0].isLetter && text[orZero: colon] == ascii(":") && isRestOfURI(text, from: colon &+ 1)
}

/// Whether the text is a URI, or a reference relative to one.
func isURIReference(_ text: Bytes) -> Bool {
  // A colon in the first step of a relative path would read as the end of a scheme.
  let hasScheme = text.first { $0 == ascii(":") || $0.endsAuthority } == ascii(":")
  return hasScheme ? isURI(text) : isRestOfURI(text, from: 0)
}

@inline(__always) private func isRestOfURI(_ text: Bytes, from start: Int) -> Bool {
  var index = start
  if text[orZero: start] == ascii("/"), text[orZero: start &+ 1] == ascii("/") {
    index = text.endOfRun(from: start &+ 2) { $0.hostCharacters }
    if index < text.count, !text[index].endsAuthority {
      while index < text.count, !text[index].endsAuthority { index &+= 1 }
      guard isAuthority(text.slice(start &+ 2, index)) else { return false }
    }
  }
  // A path may hold what a query and a fragment may, but for the `?` that starts the query.
  var hasFragment = false
  while true {
    index = text.endOfRun(from: index) { $0.commonPathCharacters }
    if index == text.count { return true }
    if text[index] == ascii("#"), !hasFragment {
      hasFragment = true
    } else if !isPlain(text[index]), !isPercentEscape(text, at: index) {
      return false
    }
    index &+= 1
  }
}

@inline(never) private func isAuthority(_ text: Bytes) -> Bool {
  let (user, address) = text.cut(at: "@") ?? ("", text)
  guard user.allFields(between: ":", isEncodedName) else { return false }
  if address.first == ascii("[") {
    guard let (literal, rest) = address.from(1).cut(at: "]") else { return false }
    return (isIPv6(literal) || isFutureAddress(literal))
      && (rest.isEmpty || (rest[0] == ascii(":") && rest.from(1).holdsOnlyDigits))
  }
  // Every IPv4 address is also a registered name.
  let (host, port) = address.cut(at: ":") ?? (address, "")
  return isEncodedName(host) && port.holdsOnlyDigits
}

/// The RFC's `IPvFuture`: `v1f.anything`.
private func isFutureAddress(_ text: Bytes) -> Bool {
  guard text.hasPrefix(inAnyCase: "v"), let (version, address) = text.from(1).cut(at: ".") else {
    return false
  }
  return !version.isEmpty && version.holdsOnlyHexDigits && !address.isEmpty
    && address.allSatisfy { isPlain($0) || $0 == ascii(":") }
}

/// The RFC's `unreserved` and `sub-delims`.
@inline(__always) private func isPlain(_ byte: UInt8) -> Bool {
  byte.isLetter || byte.isDigit || Bytes(".-_=&~!$'()*+,;").contains(byte)
}

@inline(__always) private func isPercentEscape(_ text: Bytes, at index: Int) -> Bool {
  text[index] == ascii("%") && text[orZero: index &+ 1].hexValue != nil
    && text[orZero: index &+ 2].hexValue != nil
}

private func isEncodedName(_ text: Bytes) -> Bool {
  (0..<text.count).allSatisfy { isPlain(text[$0]) || isPercentEscape(text, at: $0) }
}

extension UInt8 {
  @inline(__always) fileprivate var endsAuthority: Bool {
    self == ascii("/") || self == ascii("?") || self == ascii("#")
  }
}

extension ByteBlock {
  /// Letters, digits, `-` and `.`.
  @inline(__always) fileprivate var hostCharacters: Lanes {
    within(ascii("a"), ascii("z")) | within(ascii("A"), ascii("Z")) | within(ascii("0"), ascii("9"))
      | within(ascii("-"), ascii("."))
  }

  /// All that may stand for itself in a path or a query, but for `!`, `$` and `~`.
  @inline(__always) fileprivate var commonPathCharacters: Lanes {
    within(ascii("a"), ascii("z")) | within(ascii("?"), ascii("Z")) | within(ascii("&"), ascii(";"))
      | matching(ascii("=")) | matching(ascii("_"))
  }
}
