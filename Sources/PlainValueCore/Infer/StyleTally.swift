/// Counts the names that are in each style. A name can be in several: `id` is camel, snake and kebab.
struct StyleTally {
  private var counts = SIMD8<Int>.zero
  private var total = 0
  /// Set when one member is spelled in two ways.
  var hasVariants = false

  mutating func count(_ key: Bytes) {
    let stem = KeyParts(key).stem
    // A key with other characters is not counted: no style would change it, or its style is unclear.
    guard stem.first?.isLetter == true, stem.allSatisfy({ $0.isLetter || $0.isDigit || $0.isWordSeparator })
    else { return }
    total += 1
    if stem.contains(ascii(" ")) { return }
    let (hasUpper, hasLower) = (stem.contains { $0.isUppercase }, stem.contains { $0.isLowercase })
    let hasHyphen = stem.contains(ascii("-"))
    let hasUnderscore = stem.contains(ascii("_"))
    // Camel and Pascal case often set a number off: `addressLine_1`.
    let partsWords = (1..<stem.count).contains { stem[$0 - 1].isWordSeparator && stem[$0].isLetter }
    if !hasHyphen, hasUpper ? !partsWords : !hasUnderscore { add(stem[0].isUppercase ? .pascal : .camel) }
    if !hasUpper, !hasHyphen { add(.snake) }
    if !hasUpper, !hasUnderscore { add(.kebab) }
    if !hasLower, !hasHyphen { add(.constant) }
  }

  private mutating func add(_ style: KeyStyle) { counts[Int(style.rawValue)] += 1 }

  private func count(of style: KeyStyle) -> Int { counts[Int(style.rawValue)] }

  var commonest: KeyStyle {
    var best = KeyStyle.snake
    func consider(_ style: KeyStyle) { if count(of: style) > count(of: best) { best = style } }
    consider(.camel)
    consider(.pascal)
    consider(.kebab)
    consider(.constant)
    return best
  }

  var isMixed: Bool { hasVariants || (1..<max(total, 1)).contains(count(of: commonest)) }
}
