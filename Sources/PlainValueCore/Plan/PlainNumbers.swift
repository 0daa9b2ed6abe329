/// The patterns that inference puts in `x-extract`, so that `"007"` and `"12e3"` are not read as numbers.
/// They are known here because a number that is written as in JSON passes them with no search.
extension Extraction {
  static var integerPattern: Bytes { #"^-?(?:0|[1-9]\d*)$"# }
  static var decimalPattern: Bytes { #"^-?(?:0|[1-9]\d*)(?:\.\d+)?$"# }
  private static var groupedIntegerPattern: Bytes { #"^-?(?:0|[1-9][\d,]*)$"# }
  private static var groupedDecimalPattern: Bytes { #"^-?(?:0|[1-9][\d,]*)(?:\.\d+)?$"# }
  /// Before a decimal point, commas can only part thousands.
  static var loosePattern: Bytes { #"^-?(?:0|[1-9]\d*|(?:0|[1-9][\d,]*)\.\d+)$"# }

  var passesGroups: Bool { source == Self.groupedIntegerPattern || source == Self.groupedDecimalPattern }

  /// The types of the numbers that it leaves as they are, if they have no exponent and no leading zero.
  var passedNumbers: Types {
    if source == Self.integerPattern || source == Self.groupedIntegerPattern { return .integer }
    if source == Self.groupedDecimalPattern { return .number }
    return source == Self.decimalPattern || source == Self.loosePattern ? .number : []
  }
}
