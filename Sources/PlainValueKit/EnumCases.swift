/// Every case of an enum that has no associated values; nil for any other type.
///
/// Synthesized coding keys and most string enums are not `CaseIterable`, and no spelling rule can guess
/// `openURL` from `open_url`. Swift's ABI gives such an enum's count of cases in its type descriptor, and
/// numbers them from 0. Where anything is not laid out as expected there is no list, so nothing is matched.
func allCases<Value>(of type: Value.Type) -> [Value]? {
  if let listed = type as? any CaseIterable.Type {
    return (listed.allCases as any Collection).compactMap { $0 as? Value }
  }
  guard let count = plainCaseCount(of: type) else { return nil }
  switch MemoryLayout<Value>.size {
  case 0: return count == 1 ? [unsafeBitCast((), to: type)] : []
  case 1: return numberedCases(count, as: UInt8.self)
  case 2: return numberedCases(count, as: UInt16.self)
  default: return nil
  }
}

private func numberedCases<Value, Tag: FixedWidthInteger>(_ count: Int, as: Tag.Type) -> [Value]? {
  // An optional takes the first unused number for its `nil`, which confirms that the cases have the others.
  guard MemoryLayout<Value?>.size == MemoryLayout<Tag>.size, unsafeBitCast(Value?.none, to: Tag.self) == count
  else { return nil }
  return (0..<count).map { unsafeBitCast(Tag($0), to: Value.self) }
}

private func plainCaseCount(of type: Any.Type) -> Int? {
  #if _ptrauth(_arm64e)
    // The pointer to the descriptor is signed there.
    return nil
  #else
    let enumKind = 0x201
    let metadata = unsafeBitCast(type, to: UnsafePointer<Int>.self)
    guard metadata[0] == enumKind, let descriptor = UnsafePointer<UInt32>(bitPattern: metadata[1]) else {
      return nil
    }
    let payloadCaseCount = descriptor[5] & 0xFF_FFFF
    return payloadCaseCount == 0 ? Int(descriptor[6]) : nil
  #endif
}

extension CodingKey {
  /// Whether any text is a key of this type, as with a dictionary's keys and ``AnyCodingKey``. Such keys
  /// are data, and not the names of properties.
  static var takesAnyName: Bool { Self(stringValue: "\0") != nil }

  /// The name of each key of this type, if they can be listed.
  static var allNames: [String]? { allCases(of: Self.self)?.map(\.stringValue) }
}
