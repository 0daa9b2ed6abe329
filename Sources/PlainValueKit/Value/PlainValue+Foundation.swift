internal import Foundation

extension PlainValue {
  /// Converts what `JSONSerialization` reads and writes, fragments included: `NSNull`, Booleans, numbers,
  /// strings, arrays and dictionaries, as Foundation or Swift types. Members come sorted by key.
  /// - Throws: An error with the path of anything else, such as a `Date`, NaN or a key that is no string.
  public init(foundationObject: Any) throws(PlainValueError) {
    var builder = ValueBuilder()
    // What is left of each open container, last child first.
    var pending: [[(key: String, value: Any)]] = []
    var next: Any? = .some(foundationObject)
    repeat {
      if let object = next.take() {
        let part = try ForeignPart(object, at: builder.path)
        if case .scalar(let value) = part { builder.add(value) }
        if case .container(let isObject, let children) = part {
          guard builder.depth < Self.depthLimit else { throw .tooDeep(Self.depthLimit, path: builder.path) }
          builder.open(isObject: isObject, count: children.count)
          pending.append(children.reversed())
        }
      } else if let child = pending[pending.count - 1].popLast() {
        builder.setKey(child.key)
        next = .some(child.value)
      } else {
        pending.removeLast()
        builder.close()
      }
    } while !pending.isEmpty
    self = builder.result
  }

  /// The value as `JSONSerialization` takes it: `NSNull`, `Bool`, `String`, `[Any]`, `[String: Any]`, and
  /// for a number whichever of `Int`, `Int64`, `UInt64`, `Double` and `NSDecimalNumber` holds all its digits.
  /// - Throws: An error with the path of a number that none holds, or of keys that a dictionary would merge.
  public func foundationObject() throws(PlainValueError) -> Any {
    var containers: [(key: String?, elements: [Any], members: [String: Any])] = []
    var walk = ValueWalk(self)
    var result: Any = NSNull()
    while let step = walk.next() {
      let finishedKey: String?
      switch step {
      case .close(let isObject):
        let container = containers.removeLast()
        finishedKey = container.key
        result = isObject ? container.members as Any : container.elements as Any
      case .value(let value, let key, _):
        if let key, containers[containers.count - 1].members[key] != nil {
          throw PlainValueError(.key, reason: "collision", path: walk.path, key.twinMessage)
        }
        finishedKey = key
        switch value {
        case .null: result = NSNull()
        case .bool(let flag): result = flag
        case .string(let text): result = text
        case .number(let number): result = try number.foundationObject(at: walk.path)
        case .array, .object:
          guard walk.depth <= Self.depthLimit else { throw .tooDeep(Self.depthLimit, path: walk.path) }
          containers.append((key, [], [:]))
          continue
        }
      }
      guard let last = containers.indices.last else { break }
      if let finishedKey {
        containers[last].members[finishedKey] = result
      } else {
        containers[last].elements.append(result)
      }
    }
    return result
  }
}

extension PlainNumber {
  fileprivate func foundationObject(at path: @autoclosure () -> [any CodingKey]) throws(PlainValueError)
    -> Any
  {
    if !isIntegerLiteral || isNegativeZero, isFinite, let value = Double(exactly: self) { return value }
    if let value = Int(exactly: self) { return value }
    if let value = Int64(exactly: self) { return value }
    if let value = UInt64(exactly: self) { return value }
    if let value = Decimal(exactly: self) { return NSDecimalNumber(decimal: value) }
    if let value = nearestDouble, isFinite, PlainNumber(value) == self { return value }
    throw PlainValueError(.value, reason: "range", path: path(), "no Foundation number holds \(text.excerpt)")
  }

  /// Nil for anything but a number.
  fileprivate init?(foundationObject object: Any) {
    // Only the exact type tells: a cast would turn a Swift number into an `NSNumber`, and the reverse.
    if type(of: object) is NSNumber.Type, let number = object as? NSNumber {
      switch UInt8(number.objCType.pointee) {
      case _ where number is NSDecimalNumber: self.init(number.decimalValue)
      case UInt8(ascii: "f"): self.init(number.floatValue)
      case UInt8(ascii: "d"): self.init(number.doubleValue)
      case UInt8(ascii: "Q"), UInt8(ascii: "L"): self.init(number.uint64Value)
      default: self.init(number.int64Value)
      }
    } else if let integer = object as? any BinaryInteger {
      self.init(integer)
    } else if let float = object as? any BinaryFloatingPoint & LosslessStringConvertible {
      self.init(float)
    } else if let float = object as? CGFloat {
      self.init(Double(float))
    } else if let decimal = object as? Decimal {
      self.init(decimal)
    } else {
      return nil
    }
  }
}

/// One level of a Foundation object.
private enum ForeignPart {
  case scalar(PlainValue)
  case container(isObject: Bool, children: [(key: String, value: Any)])

  init(_ given: Any, at path: @autoclosure () -> [any CodingKey]) throws(PlainValueError) {
    let object = Self.unwrapped(given)
    let kind = type(of: object)
    if kind is any ForeignContainer.Type, let container = object as? any ForeignContainer {
      self = try Self(container, at: path())
    } else if kind is NSNull.Type {
      self = .scalar(.null)
    } else if kind == Bool.self || kind == type(of: NSNumber(value: true)), let flag = object as? Bool {
      self = .scalar(.bool(flag))
    } else if let text = object as? String ?? (object as? Substring).map(String.init) {
      self = .scalar(.string(text))
    } else if let number = PlainNumber(foundationObject: object) {
      guard number.isFinite else {
        throw PlainValueError(.value, reason: "range", path: path(), "JSON cannot hold \(number)")
      }
      self = .scalar(.number(number))
    } else {
      throw PlainValueError(.value, reason: "type", path: path(), "JSON cannot hold a value of type \(kind)")
    }
  }

  private init(_ container: any ForeignContainer, at path: @autoclosure () -> [any CodingKey])
    throws(PlainValueError)
  {
    var children: [(key: String, value: Any)] = []
    for (key, value) in container.children {
      guard let key = key as? String else {
        let cause = "expected a string as a key, found \(String(describing: key).excerpt)"
        throw PlainValueError(.key, reason: "type", path: path(), cause)
      }
      children.append((key, value))
    }
    if container.isObject { children.sort { $0.key < $1.key } }
    self = .container(isObject: container.isObject, children: children)
  }

  /// Looks through `Optional` and `AnyHashable`; `nil` is null.
  private static func unwrapped(_ object: Any) -> Any {
    if type(of: object) == AnyHashable.self, let box = object as? AnyHashable { return unwrapped(box.base) }
    guard type(of: object) is any ExpressibleByNilLiteral.Type else { return object }
    let mirror = Mirror(reflecting: object)
    guard mirror.displayStyle == .optional else { return object }
    return mirror.children.first.map { unwrapped($0.value) } ?? NSNull()
  }
}

/// An array or a dictionary. They are told by their type, since a cast that fails would first bridge all
/// that they hold, by recursion.
private protocol ForeignContainer {
  var isObject: Bool { get }
  /// An element's key is empty.
  var children: [(key: Any, value: Any)] { get }
}

extension Array: ForeignContainer {
  fileprivate var isObject: Bool { false }
  fileprivate var children: [(key: Any, value: Any)] { map { ("", $0) } }
}

extension NSArray: ForeignContainer {
  fileprivate var isObject: Bool { false }
  fileprivate var children: [(key: Any, value: Any)] { map { ("", $0) } }
}

extension Dictionary: ForeignContainer {
  fileprivate var isObject: Bool { true }
  fileprivate var children: [(key: Any, value: Any)] { map { ($0.key, $0.value) } }
}

extension NSDictionary: ForeignContainer {
  fileprivate var isObject: Bool { true }
  fileprivate var children: [(key: Any, value: Any)] { map { ($0.key, $0.value) } }
}
