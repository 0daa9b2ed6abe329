/// What a string with no escapes usually needs under a shape, if that is one simple thing.
enum Shortcut: UInt8, BitwiseCopyable {
  case none, date, number
  /// It stays as it is, if it passes the checks.
  case text
  /// The shape's one check is an `enum` or `const`.
  case choice

  init(for shape: Shape) {
    let takesStrings = shape.types.contains(.string)
    if shape.cutsStrings {
      self = .none
    } else if shape.dateKind != nil {
      self = shape.checks.count == 1 ? .date : .none
    } else if shape.coercesStringsToNumbers, shape.checks.isEmpty {
      self = .number
    } else if takesStrings, shape.checks.count == 1, !shape.valueSets.isEmpty {
      self = .choice
    } else {
      self = takesStrings && !shape.plain.contains(.string) ? .text : .none
    }
  }
}

extension Shape {
  var cutsStrings: Bool { extraction != nil || separator != nil || numberFormat != nil }

  var coercesStringsToNumbers: Bool {
    coerces && types.overlaps(.number) && !types.contains(.string) && !cutsStrings && !checksRange
  }
}
