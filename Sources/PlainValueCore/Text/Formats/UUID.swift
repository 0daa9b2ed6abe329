/// Whether the text is RFC 4122's 8-4-4-4-12 hex digits, in either case and of any version.
func isUUID(_ text: Bytes) -> Bool {
  text.count == 36
    && (0..<36).allSatisfy { index in
      let isHyphen = index == 8 || index == 13 || index == 18 || index == 23
      return isHyphen ? text[index] == ascii("-") : text[index].hexValue != nil
    }
}
