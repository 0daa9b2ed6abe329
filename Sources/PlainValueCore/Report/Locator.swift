/// Where some input lies in the whole, for errors and entries.
package struct Locator {
  /// `place` is the place of `position`.
  package var place: Place
  package var position: UnsafePointer<UInt8>
  /// In a stream, the record's number.
  package var record: Int?

  package init(_ place: Place, at position: UnsafePointer<UInt8>, record: Int? = nil) {
    (self.place, self.position, self.record) = (place, position, record)
  }

  mutating func advance(to later: UnsafePointer<UInt8>) {
    place.advance(over: Bytes(position, count: later - position))
    position = later
  }

  /// Where a text that starts at or after `position` lies in the input.
  func span(of text: Bytes) -> (offset: Int, length: Int) {
    (place.offset + (text.base - position), text.count)
  }
}
