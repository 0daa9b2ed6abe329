//  firstOffset │ changes[0].offset │ changes[1].offset │ … │ yearlyRule, if any
//  ────────────┴───────────────────┴───────────────────┴───┴──────────────────▶ local clock

/// A time zone: the offset from UTC at each reading of its clocks. It borrows from an `Arena`.
package struct Zone: BitwiseCopyable {
  struct Change: BitwiseCopyable {
    /// The later of the two clock readings at the change, in seconds since 1970. So a reading that
    /// occurs twice, or never, has the offset from before.
    var clock: Int64
    var offset: Int
  }

  /// Offsets are in seconds east of UTC, less than a day either way.
  var firstOffset: Int
  var changes: Table<Change> = .empty
  var yearlyRule: UnsafePointer<YearlyRule>?

  package static var utc: Zone { Zone(firstOffset: 0) }

  /// `UTC`, an offset such as `+03:00`, or a name in the system's database, or in `folder`. Nil for any other.
  package static func named(_ name: Bytes, under folder: Bytes? = nil, in arena: inout Arena) throws(Fault)
    -> Zone?
  {
    if let zone = Zone(offset: name) { return zone }
    var file = Buffer<UInt8>()
    guard try ZoneDatabase.read(name, under: folder, into: &file) else { return nil }
    return try parsing(tzif: file.bytes, in: &arena)
  }

  @inline(__always) var fixedOffset: Int? { changes.isEmpty && yearlyRule == nil ? firstOffset : nil }

  /// The offset when the zone's clocks show `clock`, which falls in `year`.
  func offset(atClock clock: Int64, year: Int) -> Int {
    var latest =
      changes.element(beforeFirst: { $0.clock > clock }) ?? Change(clock: .min, offset: firstOffset)
    guard changes.last?.clock ?? .min <= clock, let rule = yearlyRule else { return latest.offset }
    // A change may be set for days before or after its own year.
    for ruleYear in year - 1...year + 1 {
      let (start, end) = rule.pointee.changes(in: ruleYear)
      if start.clock <= clock, start.clock >= latest.clock { latest = start }
      if end.clock <= clock, end.clock >= latest.clock { latest = end }
    }
    return latest.offset
  }

  /// The day that begins here at a time which states a zone, if one does.
  @inline(never) func day(startingAt time: Moment) -> CalendarDay? {
    guard time.precision == .zonedTime, time.fraction.count == 0, time.second < 60 else { return nil }
    let instant = time.secondsSince1970
    // Two offsets differ by less than two days.
    for days in time.date.daysSince1970 - 1...time.date.daysSince1970 + 2 {
      let day = CalendarDay(daysSince1970: days)
      let clock = day.secondsSince1970
      if day.isReal, clock - Int64(offset(atClock: clock, year: day.year)) == instant { return day }
    }
    return nil
  }
}

extension Zone {
  /// `UTC`, or an offset such as `+03:00`.
  init?(offset text: Bytes) {
    var cursor = DateCursor(text)
    guard let offset = cursor.offset(), cursor.isAtEnd else { return nil }
    self.init(firstOffset: offset)
  }
}
