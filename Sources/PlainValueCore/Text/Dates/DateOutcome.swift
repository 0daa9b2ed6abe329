/// Whether a value became a date of the wanted kind, and if not, why.
package enum DateOutcome: UInt8, BitwiseCopyable, Sendable {
  case converted, convertedEpoch
  /// It was converted by a `Reading` that is secondary.
  case convertedSecondary
  case notADate
  /// It would be read if this rule were set.
  case needsZone, needsEpochUnit, needsDateFormats
  /// It has the size of a spreadsheet's day, or a word that `%b` does not know.
  case needsExcelUnit, needsMonthNames
  /// It states more than the kind can hold.
  case hasZone, hasTime
  /// As an epoch, it is no time that can be written.
  case epochOutOfRange, excelDayOutOfRange
  /// It may be an epoch or a date such as `20240305`, and the schema asks not to choose.
  case spellsCompactDate

  @inline(__always) package var isSuccess: Bool { rawValue <= Self.convertedSecondary.rawValue }

  /// Why the value was refused, to follow "expected a date, found …".
  var detail: StaticString {
    switch self {
    case .converted, .convertedEpoch, .convertedSecondary: ""
    case .notADate: #" (if it is a real date, set "dateFormats" to say how it is written)"#
    case .needsZone: #", which states no zone (set "zone" to say which it is in)"#
    case .needsEpochUnit:
      #", an epoch of unknown unit (set "epochUnit", or "dateFormats" if it spells a date)"#
    case .needsDateFormats: #", which could be misread (set "dateFormats" to say how it is written)"#
    case .needsExcelUnit: #" (if it is a spreadsheet's day, set "epochUnit": "excel")"#
    case .needsMonthNames:
      #" (if it is a real date, its month must be in English or in "monthNames", and it must fit "dateFormats")"#
    case .hasZone: ", which states a zone"
    case .hasTime: ", which has a time"
    case .epochOutOfRange: ", which is outside the years 1 to 9999 in the epoch unit that is set"
    case .excelDayOutOfRange: ", which is no spreadsheet day from 61 (1 March 1900) to the end of 9999"
    case .spellsCompactDate:
      #", which may be an epoch or spell a date (set "dateFormats" if it does, else remove "x-plainvalue-compact-dates")"#
    }
  }
}
