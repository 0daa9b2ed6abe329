@testable import PlainValueCore

/// A small seeded generator (SplitMix64), so that a failing property test fails again.
struct SeededGenerator: RandomNumberGenerator {
  var state: UInt64

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    let mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    let again = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return again ^ again >> 31
  }
}

extension String {
  init(_ bytes: Bytes) { self.init(decoding: Array(bytes), as: UTF8.self) }

  func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
    try (Array(utf8) + [0]).withUnsafeBufferPointer { try body(Bytes($0.baseAddress!, count: $0.count - 1)) }
  }
}
