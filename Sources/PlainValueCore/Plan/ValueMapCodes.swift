extension ValueMap {
  /// Which of the codes a scalar is: by its text, or else a number by its value.
  @inline(__always) func code(spelled text: Bytes, isNumber: Bool, scratch: inout Buffer<UInt8>) throws(Fault)
    -> Int?
  {
    if let code = codes.find(text) { return code }
    guard isNumber, try Self.label(number: text, in: &scratch) else { return nil }
    return codes.find(scratch.bytes)
  }

  /// A code that is a number is among the codes twice: as it is spelled, and by this label for its value. No
  /// text has such a label, as it is not UTF-8. False if the exponent is too long.
  @inline(never) static func label(number text: Bytes, in label: inout Buffer<UInt8>) throws(Fault) -> Bool {
    guard let number = ExactDecimal(text) else { return false }
    label.removeAll()
    try label.append(0xFF)
    try number.appendNormalForm(to: &label)
    return true
  }
}
