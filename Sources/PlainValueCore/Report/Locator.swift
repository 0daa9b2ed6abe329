// the input ─▶ (pieces, joined) ─▶ (map, by the repair pass) ─▶ the text that is scanned

/// Where some input lies in the whole, for errors and entries. It is asked about the text that is scanned,
/// and answers about the input as it was given.
package struct Locator: BitwiseCopyable {
  typealias Span = (offset: Int64, length: Int64)

  /// A part of a text that was joined from several places in the input.
  struct Piece: BitwiseCopyable {
    /// Its offset in the joined text.
    var start: Int
    var place: Place
  }

  /// A text that was joined from pieces, of which there is at least one.
  struct Joined {
    var base: UnsafePointer<UInt8>
    var pieces: Table<Piece>
  }

  /// `place` is the place of `position`, which is never in repaired text.
  package var place: Place
  package var position: UnsafePointer<UInt8>
  /// In a stream, the record's number.
  package var record: Int64?
  var joined: UnsafePointer<Joined>?
  var map: UnsafePointer<OffsetMap>?

  package init(_ place: Place, at position: UnsafePointer<UInt8>, record: Int64? = nil) {
    self.place = place
    self.position = position
    self.record = record
  }

  mutating func advance(to later: UnsafePointer<UInt8>) {
    let target = map?.pointee.origin(of: later) ?? later
    if let (start, startPlace) = piece(holding: target), start > position {
      position = start
      place = startPlace
    }
    place.advance(over: Bytes(position, count: target - position))
    position = target
  }

  /// Gives `body` a locator for the text that the repair pass wrote.
  @inline(__always) func following(_ map: OffsetMap, _ body: (inout Locator) throws(Fault) -> Void)
    throws(Fault)
  {
    try withUnsafePointer(to: map) { (map) throws(Fault) in
      var mapped = self
      mapped.map = map
      try body(&mapped)
    }
  }

  /// Where a text lies in the input.
  func span(of text: Bytes) -> Span {
    let start = offset(of: text.base)
    return (start, offset(of: text.end) - start)
  }

  private func offset(of scanned: UnsafePointer<UInt8>) -> Int64 {
    let target = map?.pointee.origin(of: scanned) ?? scanned
    let (start, startPlace) = piece(holding: target) ?? (position, place)
    return startPlace.offset + Int64(target - start)
  }

  private func piece(holding target: UnsafePointer<UInt8>) -> (UnsafePointer<UInt8>, Place)? {
    guard let joined = joined?.pointee else { return nil }
    return joined.pieces.element(beforeFirst: { $0.start > target - joined.base }).map {
      (joined.base + $0.start, $0.place)
    }
  }
}
