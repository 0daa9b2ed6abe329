extension Int {
  /// Returns a count, such as of work done, and sets it back to zero.
  @inline(__always) mutating func take() -> Int {
    defer { self = 0 }
    return self
  }

  /// The sum of two sizes, or the largest size there is.
  @inline(__always) func adding(clamped other: Int) -> Int {
    let (sum, overflows) = addingReportingOverflow(other)
    return overflows ? .max : sum
  }
}
