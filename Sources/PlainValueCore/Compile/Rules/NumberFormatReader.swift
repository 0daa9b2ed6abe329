// The value of `x-number-format`.
extension RulesSource {
  mutating func numberFormat(_ node: Int) throws(Fault) -> UnsafePointer<NumberFormat> {
    var format = NumberFormat(readsAmounts: true)
    for key in try keys(node) {
      switch try word(key, naming: "member") as Catalogue.NumberFormat {
      case .group: format.group = try separator(key + 1)
      case .decimal: format.decimal = try separator(key + 1)
      case .units: try read(units: key + 1, into: &format)
      case .scale: format.scale = try scale(key + 1)
      }
    }
    guard !format.decimal.isEmpty, format.decimal != format.group else {
      throw refuse(
        node, because: "\"decimal\" (\".\" unless stated) must not be empty or the same as \"group\"")
    }
    guard format.scale == 0 || format.unitScales.isEmpty else {
      throw refuse(node, because: "\"scale\" cannot stand beside \"units\" that have their own")
    }
    return UnsafePointer(try arena.store(format))
  }

  /// A list of units, or a map from each to its scale.
  @_optimize(size) private mutating func read(units node: Int, into format: inout NumberFormat) throws(Fault)
  {
    let isMap = tape.kind(node) == .object
    format.units = try table(of: isMap ? keys(node) : elements(node)) { (source, node) throws(Fault) in
      try source.unit(node)
    }
    guard isMap else { return }
    format.unitScales = try table(of: tape.children(node)) { (source, key) throws(Fault) in
      try source.scale(key + 1)
    }
  }

  private mutating func separator(_ node: Int) throws(Fault) -> Bytes {
    let separator = try string(node)
    if separator.contains(where: { $0.isDigit }) { throw expected("a separator with no digit", at: node) }
    return separator
  }

  /// A unit that could be taken for a part of the number would change its value in silence.
  private mutating func unit(_ node: Int) throws(Fault) -> Bytes {
    if try string(node).isEmpty { return "" }
    var plain = Buffer<UInt8>()
    try plain.append(withoutLookAlikes: string(node))
    let unit = try arena.copy(plain.bytes.trimmed)
    let isPunctuation = unit.allSatisfy { $0.isDigit || Bytes("+-().,").contains($0) }
    let meansNoCents = unit == ",-" || unit == ".-"
    guard !unit[orZero: 0].isDigit, !isPunctuation || meansNoCents else {
      throw expected("a unit like \"$\" or \"kg\", which cannot be a part of a number", at: node)
    }
    return unit
  }

  private mutating func scale(_ node: Int) throws(Fault) -> Int {
    let scale = try number(node)
    guard scale.isInteger, NumberFormat.scales.contains(scale.clampedInt) else {
      throw expected("a power of ten from -30 to 30, such as -2 for hundredths", at: node)
    }
    return scale.clampedInt
  }
}
