extension RulesSource {
  mutating func numberFormat(_ node: Int) throws(Fault) -> UnsafePointer<NumberFormat> {
    var format = NumberFormat()
    for key in try keys(node) {
      let separator = try string(key + 1)
      if separator.contains(where: { $0.isDigit }) {
        throw expected("a separator with no digit", at: key + 1)
      }
      switch try string(key) {
      case "group": format.group = separator
      case "decimal": format.decimal = separator
      default: throw unknown("separator", at: key, among: "group decimal")
      }
    }
    guard !format.decimal.isEmpty, format.decimal != format.group else {
      throw refuse(
        node, because: "\"decimal\" (\".\" unless stated) must not be empty or the same as \"group\"")
    }
    return UnsafePointer(try arena.store(format))
  }
}
