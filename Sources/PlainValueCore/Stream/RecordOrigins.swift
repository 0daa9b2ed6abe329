/// Where each record that a call wrote came from, for a binding that builds its own values and reports on them.
package struct RecordOrigins: ~Copyable {
  package struct Origin: BitwiseCopyable {
    package var record: Int64
    /// Of its first byte.
    package var place: Place
    /// Where its input ends in `text`. It starts where that of the record before it ends.
    package var textEnd: Int
  }

  /// Nothing is kept until this is set.
  package var isKept = false
  package private(set) var all = Buffer<Origin>()
  /// The records as they were read, one after another: for an event its data, and under a `*` the value found.
  package private(set) var text = Buffer<UInt8>()

  @inline(__always) mutating func removeAll() {
    all.removeAll(keepingAtMost: 1 << 22)
    text.removeAll(keepingAtMost: 1 << 22)
  }

  /// `locator` is at the record's start.
  @inline(never) mutating func add(_ record: Bytes, by locator: Locator) throws(Fault) {
    try text.append(record)
    try all.append(Origin(record: locator.record ?? 0, place: locator.place, textEnd: text.count))
  }
}
