// scheme : [ // [userinfo @] host [: port] ] path [? query] [# fragment]

/// Whether the text is a URI by the grammar of RFC 3986: ASCII only, and with a scheme.
func isURI(_ text: Bytes) -> Bool {
  guard let (scheme, afterScheme) = text.cut(at: ":"), isScheme(scheme) else { return false }
  var rest = afterScheme
  if rest.hasPrefix("//") {
    var end = 2
    while end < rest.count, rest[end] != ascii("/"), rest[end] != ascii("?"), rest[end] != ascii("#") {
      end += 1
    }
    guard isAuthority(rest.slice(2, end)) else { return false }
    rest = rest.from(end)
  }
  // A path may hold what a query may, but for the `?` that starts the query.
  let (pathAndQuery, fragment) = rest.cut(at: "#") ?? (rest, "")
  return isEncoded(pathAndQuery, alsoAllowing: ":@/?") && isEncoded(fragment, alsoAllowing: ":@/?")
}

private func isScheme(_ text: Bytes) -> Bool {
  text[orZero: 0].isLetter && text.allSatisfy { $0.isLetter || $0.isDigit || Bytes("+-.").contains($0) }
}

private func isAuthority(_ text: Bytes) -> Bool {
  let (user, address) = text.cut(at: "@") ?? ("", text)
  guard isEncoded(user, alsoAllowing: ":") else { return false }
  if address.first == ascii("[") {
    guard let (literal, rest) = address.from(1).cut(at: "]") else { return false }
    return (isIPv6(literal) || isFutureAddress(literal))
      && (rest.isEmpty || (rest[0] == ascii(":") && isDigits(rest.from(1))))
  }
  // Every IPv4 address is also a registered name.
  let (host, port) = address.cut(at: ":") ?? (address, "")
  return isEncoded(host, alsoAllowing: "") && isDigits(port)
}

private func isIPv6(_ text: Bytes) -> Bool {
  var isShortened = text.hasPrefix("::")
  var rest = text.from(isShortened ? 2 : 0)
  var groups = 0
  while !rest.isEmpty {
    guard let (group, after) = rest.cut(at: ":") else {
      guard isHexGroup(rest) || isIPv4(rest) else { return false }
      groups += isHexGroup(rest) ? 1 : 2
      break
    }
    guard isHexGroup(group), !after.isEmpty else { return false }
    groups += 1
    rest = after
    if !isShortened, rest[0] == ascii(":") {
      isShortened = true
      rest = rest.from(1)
    }
  }
  return isShortened ? groups < 8 : groups == 8
}

private func isIPv4(_ text: Bytes) -> Bool {
  var rest = text
  for _ in 0..<3 {
    guard let (octet, after) = rest.cut(at: "."), isOctet(octet) else { return false }
    rest = after
  }
  return isOctet(rest)
}

/// 0 to 255, with no leading zero.
private func isOctet(_ text: Bytes) -> Bool {
  guard isDigits(text), text.count == 1 || text.first != ascii("0") else { return false }
  return text.count == 1 || text.count == 2 || (text.count == 3 && text.precedes("256"))
}

/// The RFC's `IPvFuture`: `v1f.anything`.
private func isFutureAddress(_ text: Bytes) -> Bool {
  guard text.first?.lowercased == ascii("v"), let (version, address) = text.from(1).cut(at: ".") else {
    return false
  }
  return isHex(version) && !address.isEmpty && address.allSatisfy { isPlain($0) || $0 == ascii(":") }
}

private func isDigits(_ text: Bytes) -> Bool { text.allSatisfy { $0.isDigit } }
private func isHex(_ text: Bytes) -> Bool { !text.isEmpty && text.allSatisfy { $0.hexValue != nil } }
private func isHexGroup(_ text: Bytes) -> Bool { text.count <= 4 && isHex(text) }

/// The RFC's `unreserved` and `sub-delims`.
@inline(__always) private func isPlain(_ byte: UInt8) -> Bool {
  byte.isLetter || byte.isDigit || Bytes(".-_=&~!$'()*+,;").contains(byte)
}

@inline(__always) private func isEncoded(_ text: Bytes, alsoAllowing extra: Bytes) -> Bool {
  for index in 0..<text.count where !isPlain(text[index]) && !extra.contains(text[index]) {
    guard text[index] == ascii("%"), text.count - index > 2, isHex(text.slice(index + 1, index + 3)) else {
      return false
    }
  }
  return true
}

extension Bytes {
  /// What stands before and after the first `delimiter`.
  fileprivate func cut(at delimiter: Unicode.Scalar) -> (Bytes, Bytes)? {
    guard let place = index(of: ascii(delimiter)) else { return nil }
    return (upTo(place), from(place + 1))
  }
}
