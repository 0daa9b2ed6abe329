// `Array.init(from:)` grows its storage step by step and searches for its own metadata at each element.
// The tape knows the count, so arrays are filled here.

extension TapeDecoder {
  /// Reads this node, which is an array, as any type.
  @inline(never) func readArray<Value: Decodable>(as type: Value.Type) throws -> Value {
    if type == [String].self { return unsafeBitCast(try elements(String.self), to: type) }
    if type == [Int].self { return unsafeBitCast(try elements(Int.self), to: type) }
    if type == [Double].self { return unsafeBitCast(try elements(Double.self), to: type) }
    guard let array = type as? any DecodableArray.Type else { return try Value(from: self) }
    return try array.read(from: self, as: type)
  }

  @inline(__always) fileprivate func elements<Element: Decodable>(_ type: Element.Type) throws -> [Element] {
    try checkDepth()
    let total = document.count(node)
    return try Array(unsafeUninitializedCapacity: total) { storage, count in
      var element = node &+ 1
      while count < total {
        storage.initializeElement(at: count, to: try read(type, element, at: .index(count)))
        (element, count) = (document.next(element), count &+ 1)
      }
    }
  }
}

private protocol DecodableArray {
  /// `Value` is `Self`.
  static func read<Value>(from decoder: TapeDecoder, as type: Value.Type) throws -> Value
}

extension Array: DecodableArray where Element: Decodable {
  fileprivate static func read<Value>(from decoder: TapeDecoder, as type: Value.Type) throws -> Value {
    unsafeBitCast(try decoder.elements(Element.self), to: type)
  }
}
