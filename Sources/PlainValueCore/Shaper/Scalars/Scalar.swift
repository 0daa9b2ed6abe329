/// A scalar on its way through a shape's steps.
struct Scalar {
  var kind: Kind
  /// Whether it is still what the input spells.
  var isOriginal = false
  var isKnownInteger = false
  /// Whether a step wrote it as a date, so that it needs no escapes and no second reading.
  var isDate = false
  /// Whether it is a string that the end of the input cut short, which nothing may convert.
  var isCut = false
  /// Whether it was made from a string that has been through its own steps, as by `x-split`.
  var isPartOfString = false
  /// Whether our spelling of it may have failed a condition, so that its own is preferred.
  var keepsSpelling = false
  /// A string's decoded text, or a number's text.
  var text: Bytes = ""

  @inline(__always) init(_ kind: Kind, _ text: Bytes = "") {
    self.kind = kind
    self.text = text
  }

  init(number text: Bytes) {
    self.init(.number, text)
    isKnownInteger = isIntegerLiteral(text)
  }

  @inline(__always) init(date text: Bytes) {
    self.init(.string, text)
    isDate = true
  }

  @inline(__always) init(original kind: Kind, _ text: Bytes, isKnownInteger: Bool = false) {
    self.init(kind, text)
    self.isKnownInteger = isKnownInteger
    isOriginal = true
  }

  /// The types that it may have, as far as is known without reading a number.
  @inline(__always) var possibleTypes: Types { isKnownInteger ? .integer : Types(kind) }

  var type: Types {
    guard kind == .number else { return Types(kind) }
    return isKnownInteger || ExactDecimal(text)?.isInteger == true ? .integer : .fraction
  }

  var spelling: Bytes { kind == .null ? "null" : kind == .true ? "true" : kind == .false ? "false" : text }
}

extension Buffer<UInt8> {
  /// Appends a scalar that a step has changed.
  @inline(__always) mutating func append(changed scalar: Scalar) throws(Fault) {
    if scalar.isDate {
      try reserve(extra: scalar.text.count &+ 2)
      appendUnchecked(.quote)
      try append(scalar.text)
      appendUnchecked(.quote)
    } else if scalar.kind == .string {
      try append(quoting: scalar.text)
    } else {
      try append(scalar.spelling)
    }
  }
}
