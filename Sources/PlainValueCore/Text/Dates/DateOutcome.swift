/// Whether a value became a date of the wanted kind, and if not, why.
package enum DateOutcome: UInt8, BitwiseCopyable, Sendable {
  case converted, convertedEpoch
  /// It was converted by a `Reading` that is secondary.
  case convertedSecondary
  case notADate
  /// It would be read if this rule were set.
  case needsZone, needsEpochUnit, needsDateFormats
  /// It states more than the kind can hold.
  case hasZone, hasTime
  /// As an epoch, it is no time that can be written.
  case epochOutOfRange, excelDayOutOfRange
  /// It may be an epoch or a date such as `20240305`, and the schema asks not to choose.
  case spellsCompactDate

  @inline(__always) package var isSuccess: Bool { rawValue <= Self.convertedSecondary.rawValue }
}
