extension ExactDecimal {
  /// Whether this is a whole number of times `divisor`, which is positive. The time taken is the
  /// product of the two lengths, whatever the exponents. `scratch` is overwritten.
  package func isMultiple(of divisor: ExactDecimal, scratch: inout Buffer<UInt32>) throws(Fault) -> Bool {
    if isZero { return true }
    // Our digits do not end in 0, so no multiple of ten divides them.
    guard !divisor.isZero, exactScale >= divisor.exactScale else { return false }
    // Zeros after our digits only bring twos and fives, and n digits hold fewer than 4n of either.
    let zeros = min(exactScale - divisor.exactScale, 4 * Int64(divisor.digits.count))
    guard let length = Int(exactly: Int64(digits.count) + zeros) else { throw .outOfMemory }

    guard divisor.digits.count > 18 else {
      let modulus = divisor.digits.value(ofFirst: divisor.digits.count)
      if modulus == 1 { return true }
      var remainder: UInt64 = 0
      for index in 0..<length { remainder = (remainder * 10 + UInt64(digits[index])) % modulus }
      return remainder == 0
    }

    // The spare limb holds a remainder that has just been multiplied by ten.
    let width = divisor.digits.count / 9 + 2
    scratch.removeAll()
    try scratch.append(repeating: 0, count: 2 * width)
    let modulus = LongNumber(limbs: Table(start: scratch.base, count: width))
    let remainder = LongNumber(limbs: scratch.slice(from: width))
    for index in 0..<divisor.digits.count { modulus.append(digit: divisor.digits[index]) }
    for index in 0..<length {
      remainder.append(digit: digits[index])
      while !remainder.isLess(than: modulus) { remainder.subtract(modulus) }
    }
    return remainder.limbs.allSatisfy { $0 == 0 }
  }
}

/// A whole number in a fixed count of 32-bit limbs, lowest first.
private struct LongNumber {
  let limbs: Table<UInt32>

  func append(digit: UInt8) {
    var carry = UInt64(digit)
    for index in limbs.indices {
      carry += UInt64(limbs[index]) * 10
      limbs[index] = UInt32(truncatingIfNeeded: carry)
      carry >>= 32
    }
  }

  func isLess(than other: LongNumber) -> Bool {
    for index in limbs.indices.reversed() where limbs[index] != other.limbs[index] {
      return limbs[index] < other.limbs[index]
    }
    return false
  }

  func subtract(_ other: LongNumber) {
    var borrow: Int64 = 0
    for index in limbs.indices {
      borrow += Int64(limbs[index]) - Int64(other.limbs[index])
      limbs[index] = UInt32(truncatingIfNeeded: borrow)
      borrow >>= 32
    }
  }
}
