/// Whether a value became a date of the wanted kind, and if not, why.
package enum DateOutcome: UInt8, BitwiseCopyable, Sendable {
  case converted, convertedEpoch
  /// It was a time with a zone, and only its day is left.
  case convertedToDay
  /// `dates: utc` respelled it, but had no zone to move it from.
  case convertedWithoutZone
  case notADate
  /// It would be read if this rule were set.
  case needsZone, needsEpochUnit, needsDateFormats
  /// It states more than the kind can hold.
  case hasZone, hasTime
  /// It is no time that can be written.
  case outOfRange, epochOutOfRange, excelDayOutOfRange
  /// It may be an epoch or a date such as `20240305`.
  case spellsCompactDate
  /// It ends in `09:00-10:00`, or in a name such as `CST`, which several zones have.
  case mayBeSpan, abbreviatesZone
  /// The last of its seven fields may be milliseconds or nanoseconds.
  case needsFractionUnit

  @inline(__always) package var isSuccess: Bool { rawValue < Self.notADate.rawValue }
}
