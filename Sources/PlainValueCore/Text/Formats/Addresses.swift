/// Whether the text is four numbers from 0 to 255, with no leading zeros, between dots.
func isIPv4(_ text: Bytes) -> Bool {
  var start = 0
  for place in 0..<4 {
    let end = text.endOfDigits(from: start)
    guard isOctet(text.slice(start, end)) else { return false }
    if place == 3 { return end == text.count }
    guard text[orZero: end] == ascii(".") else { break }
    start = end + 1
  }
  return false
}

private func isOctet(_ digits: Bytes) -> Bool {
  guard digits.count == 1 || digits.first != ascii("0") else { return false }
  return digits.count == 1 || digits.count == 2 || (digits.count == 3 && digits.precedes("256"))
}

/// Whether the text is an address as RFC 4291 writes it, with no zone and no prefix length.
func isIPv6(_ text: Bytes) -> Bool {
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

private func isHexGroup(_ text: Bytes) -> Bool { (1...4).contains(text.count) && text.holdsOnlyHexDigits }

/// Whether the text is a host's name by RFC 1123, in which a label that starts `xn--` is sound Punycode.
func isHostname(_ text: Bytes) -> Bool { text.count <= 253 && text.allFields(between: ".", isLabel) }

private func isLabel(_ text: Bytes) -> Bool {
  guard (1...63).contains(text.count), text.first != ascii("-"), text.last != ascii("-"),
    text.allSatisfy({ $0.isLetter || $0.isDigit || $0 == ascii("-") })
  else { return false }
  return !text.hasPrefix(inAnyCase: "xn--") || InternationalLabel(punycode: text.from(4))?.isValid == true
}

/// Whether the text is RFC 5321's `Mailbox`.
func isEmailAddress(_ text: Bytes) -> Bool {
  // A quoted name may hold an `@`, and a domain may not.
  guard let sign = (0..<text.count).last(where: { text[$0] == ascii("@") }) else { return false }
  let name = text.upTo(sign)
  let domain = text.from(sign + 1)
  guard isQuotedName(name) || name.allFields(between: ".", isAtom) else { return false }
  guard domain.first == ascii("["), domain.last == ascii("]") else { return isHostname(domain) }
  let address = domain.slice(1, domain.count - 1)
  return address.hasPrefix(inAnyCase: "ipv6:") ? isIPv6(address.from(5)) : isIPv4(address)
}

private func isAtom(_ text: Bytes) -> Bool {
  !text.isEmpty && text.allSatisfy { $0.isLetter || $0.isDigit || Bytes("-_+!#$%&'*/=?^`{|}~").contains($0) }
}

private func isQuotedName(_ text: Bytes) -> Bool {
  guard text.first == ascii("\""), text.allSatisfy({ (0x20...0x7E).contains($0) }) else { return false }
  var index = 1
  while index < text.count, text[index] != ascii("\"") { index += text[index] == ascii("\\") ? 2 : 1 }
  return index == text.count - 1
}
