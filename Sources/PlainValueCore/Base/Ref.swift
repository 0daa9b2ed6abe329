/// A record that stays where it is, as those of the compiled rules do in their arena. It is borrowed: whoever
/// owns that memory outlives every `Ref` to it. An extension for each kind of record names its fields, so that
/// code reads `shape.object`.
package struct Ref<Fields: BitwiseCopyable>: Equatable, BitwiseCopyable {
  private let address: UnsafeMutablePointer<Fields>

  @_transparent init(_ address: UnsafePointer<Fields>) {
    self.address = UnsafeMutablePointer(mutating: address)
  }

  /// To a field of a record that stays where it is.
  @_transparent init(to field: inout Fields) { address = withUnsafeMutablePointer(to: &field) { $0 } }

  /// Stands in until the real one is known, and must not be read.
  @_transparent static var unset: Self { Self(UnsafeMutablePointer<Fields>.unset) }

  package var fields: Fields {
    @_transparent unsafeAddress { UnsafePointer(address) }
    @_transparent nonmutating unsafeMutableAddress { address }
  }

  /// Among records that lie in a row.
  @_transparent func advanced(by distance: Int) -> Self { Self(address + distance) }

  /// Plain assignment would go by way of the stack.
  @_transparent func copy(from other: Self) {
    UnsafeMutableRawPointer(address).copyMemory(from: other.address, byteCount: MemoryLayout<Fields>.size)
  }

  /// A number that no other record has.
  @_transparent var identity: Int { Int(bitPattern: address) }

  @_transparent package static func == (left: Self, right: Self) -> Bool { left.address == right.address }
}
