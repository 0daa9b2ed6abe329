// given     {id: 7, /* kg */ w: .5}
// written   {"id": 7,   "w": 0.5}
// anchors        ↑     ↑   ↑    ↑      one after each edit that changes a length

/// Leads from the start or the end of a token in rewritten text to the same place in the text as it was given.
package struct OffsetMap: BitwiseCopyable {
  /// From here to the next anchor, the two texts run side by side.
  struct Anchor: BitwiseCopyable {
    var written: UInt32
    var given: UInt32
  }

  let given: Bytes
  let written: Bytes
  /// In the order of the text.
  let anchors: Table<Anchor>

  func origin(of position: UnsafePointer<UInt8>) -> UnsafePointer<UInt8> {
    let offset = position - written.base
    guard let anchor = anchors.element(beforeFirst: { Int($0.written) > offset }) else {
      // A map that was made without anchors is wrong, but it never leads past the text.
      return given.base + min(offset, given.count)
    }
    return given.base + min(Int(anchor.given) + (offset - Int(anchor.written)), given.count)
  }
}
