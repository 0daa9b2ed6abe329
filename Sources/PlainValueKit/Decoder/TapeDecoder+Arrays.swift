internal import Foundation
internal import PlainValueCore

// `Array.init(from:)` grows its storage step by step and searches for its own metadata at each element.
// The tape knows the count, so arrays are filled here.

extension TapeDecoder {
  /// Reads this node, which is an array, as any type.
  @inline(never) func readArray<Value: Decodable>(as type: Value.Type) throws -> Value {
    if type == [String].self { return unsafeBitCast(try elements(String.self), to: type) }
    if type == [Int].self { return unsafeBitCast(try elements(Int.self), to: type) }
    if type == [Double].self { return unsafeBitCast(try elements(Double.self), to: type) }
    guard let array = type as? any DecodableArray.Type else {
      return try ceiling.contains(.lossy) ? readLossily(type) : type.init(from: self)
    }
    return try array.read(from: self, as: type)
  }

  @inline(__always) fileprivate func elements<Element: Decodable>(_ type: Element.Type) throws -> [Element] {
    try checkDepth()
    granted = ceiling
    let total = document.count(node)
    return try Array(unsafeUninitializedCapacity: total) { storage, count in
      var element = node &+ 1
      for index in 0..<total {
        do {
          storage.initializeElement(at: count, to: try read(type, element, at: .index(index)))
          count &+= 1
        } catch  where ceiling.contains(.lossy) {
          try giveUp(element, at: .index(index), as: .dropped, byRule: true, because: error)
        }
        element = document.next(element)
      }
    }
  }

  /// Foundation's own way to decode an array with a configuration would know nothing of `lossy`.
  func read<Value: DecodableWithConfiguration>(
    _ type: Value.Type, _ node: Int, at step: Step, configuration: Value.DecodingConfiguration
  ) throws -> Value {
    let decoder = TapeDecoder(node, in: self, at: step, as: type, ceiling: ceiling)
    guard !ceiling.isEmpty, document.kind(node) == .array, let array = type as? any ConfiguredArray.Type
    else {
      return try decoder.build { try type.init(from: decoder, configuration: configuration) }
    }
    return try array.survivors(from: decoder, configuration: configuration) as! Value
  }
}

private protocol ConfiguredArray {
  /// `configuration` is that of the elements.
  static func survivors(from decoder: TapeDecoder, configuration: Any) throws -> Self
}

extension Array: ConfiguredArray where Element: DecodableWithConfiguration {
  fileprivate static func survivors(from decoder: TapeDecoder, configuration: Any) throws -> Self {
    try decoder.checkDepth()
    let configuration = configuration as! Element.DecodingConfiguration
    return try decoder.document.children(decoder.node).enumerated().compactMap { index, node in
      do {
        return try decoder.read(Element.self, node, at: .index(index), configuration: configuration)
      } catch
        where decoder.ceiling.contains(.lossy)
      {
        try decoder.giveUp(node, at: .index(index), as: .dropped, byRule: true, because: error)
        return nil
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
