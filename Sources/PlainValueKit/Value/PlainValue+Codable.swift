internal import Foundation

// Objects cross as dictionaries, whose keys JSONDecoder and JSONEncoder leave out of their key strategies.

/// How deep a value may lie in someone else's coder. Those recurse, at kilobytes of stack a level, and
/// a wrong guess at a value's type costs JSONDecoder the square of its depth.
private let foreignDepthLimit = 64

extension PlainValue: Codable {
  /// Decodes the plain JSON shape. Through ``PlainDecoder`` it is exact. Through another decoder,
  /// members come sorted by key, numbers are as ``PlainNumber/init(from:)`` says, and 64 levels is the limit.
  public init(from decoder: any Decoder) throws {
    if let decoder = decoder as? TapeDecoder {
      self = try decoder.plainValue()
      return
    }
    let container = try decoder.singleValueContainer()
    if container.decodeNil() {
      self = .null
    } else if let number = try ifTypeMatches({ try PlainNumber(from: decoder) }) {
      self = .number(number)
    } else if let flag = try ifTypeMatches({ try container.decode(Bool.self) }) {
      self = .bool(flag)
    } else if let text = try ifTypeMatches({ try container.decode(String.self) }) {
      self = .string(text)
    } else if try decoder.holdsArray() {
      self = .array(try container.decode([PlainValue].self))
    } else {
      let members = try container.decode([String: PlainValue].self)
      self = .object(PlainObject(members.sorted { $0.key < $1.key }.map { ($0, $1) }))
    }
  }

  /// Encodes the plain JSON shape. Through ``PlainEncoder`` it is exact. Another encoder decides the members'
  /// order, and takes at most 64 levels.
  public func encode(to encoder: any Encoder) throws {
    if let encoder = encoder as? TreeEncoder { return try encoder.write(self) }
    if (encoder as? Rehearsal)?.stage.numbers == .any {
      _ = try json()
      return
    }
    if case .number(let number) = self { return try number.encode(to: encoder) }
    if arrayValue != nil || objectValue != nil, encoder.codingPath.count >= foreignDepthLimit {
      let cause = PlainValueError.tooDeep(foreignDepthLimit, advice: " (json() writes up to 512)")
      throw EncodingError.refusing(self, at: encoder.codingPath, cause.message)
    }
    var container = encoder.singleValueContainer()
    switch self {
    case .null, .number: try container.encodeNil()
    case .bool(let flag): try container.encode(flag)
    case .string(let text): try container.encode(text)
    case .array(let elements): try container.encode(elements)
    case .object(let object):
      var members: [String: PlainValue] = [:]
      for (key, value) in object where members.updateValue(value, forKey: key) != nil {
        throw EncodingError.refusing(self, at: encoder.codingPath + [AnyCodingKey(key)], key.twinMessage)
      }
      try container.encode(members)
    }
  }
}

extension PlainObject: Codable {
  /// Decodes an object, as ``PlainValue/init(from:)`` does.
  public init(from decoder: any Decoder) throws {
    guard let object = try PlainValue(from: decoder).objectValue else {
      let context = DecodingError.Context(
        codingPath: decoder.codingPath, debugDescription: "expected an object")
      throw DecodingError.typeMismatch(Self.self, context)
    }
    self = object
  }

  /// Encodes an object, as ``PlainValue/encode(to:)`` does.
  public func encode(to encoder: any Encoder) throws { try PlainValue.object(self).encode(to: encoder) }
}

extension PlainNumber: Codable {
  /// Decodes a finite number. ``PlainDecoder`` gives its exact text, `JSONDecoder` its value to 38
  /// digits, and any other decoder a 64-bit integer or a `Double`.
  public init(from decoder: any Decoder) throws {
    if let decoder = decoder as? TapeDecoder {
      self = try decoder.decode(PlainNumber.self)
      return
    }
    let container = try decoder.singleValueContainer()
    let double = try container.decode(Double.self)
    guard double.isFinite else {
      throw DecodingError.corrupted(at: decoder.codingPath, "expected a finite number, found \(double)")
    }
    func confirmed(_ number: PlainNumber?) -> PlainNumber? { number?.nearestDouble == double ? number : nil }
    var exact: PlainNumber?
    if double == 0 {
      exact = PlainNumber(copying: double.sign == .minus ? "-0" : "0")
    } else if (1e-90...1e160).contains(double.magnitude) {
      exact = confirmed((try? container.decode(Decimal.self)).map { PlainNumber($0) })
    }
    if exact == nil, double == double.rounded(), double.magnitude <= 0x1p64 {
      exact =
        confirmed((try? container.decode(Int64.self)).map { PlainNumber($0) })
        ?? confirmed((try? container.decode(UInt64.self)).map { PlainNumber($0) })
    }
    self = exact ?? PlainNumber(double)
  }

  /// Encodes the text through ``PlainEncoder``. Another encoder gets a 64-bit integer, a `Double` or, if it
  /// is a `JSONEncoder`, a `Decimal`, whichever holds the value.
  /// - Throws: `EncodingError.invalidValue` for a number that none holds, or that is not finite.
  public func encode(to encoder: any Encoder) throws {
    if let encoder = encoder as? TreeEncoder { return try encoder.write(self) }
    try checkIsFinite(at: encoder.codingPath)
    var container = encoder.singleValueContainer()
    if let value = Int64(exactly: self), !isNegativeZero { return try container.encode(value) }
    if let value = UInt64(exactly: self), !isNegativeZero { return try container.encode(value) }
    if let value = nearestDouble, PlainNumber(value) == self { return try container.encode(value) }
    let room = NumberRoom(of: encoder)
    if room == .any { return }
    if room == .decimal, let value = Decimal(exactly: self) { return try container.encode(value) }
    let message = "this encoder cannot hold \(text.excerpt) (PlainEncoder can)"
    throw EncodingError.refusing(self, at: encoder.codingPath, message)
  }

  var isNegativeZero: Bool { text.utf8.first == UInt8(ascii: "-") && self == 0 }

  func checkIsFinite(at path: @autoclosure () -> [any CodingKey]) throws(EncodingError) {
    if !isFinite { throw .refusing(self, at: path(), "JSON cannot hold \(text)") }
  }
}

extension String {
  var twinMessage: String {
    "two keys are spelled \(excerpt) in different code points, and a Swift dictionary would merge them"
  }
}

/// The numbers that an encoder writes without loss: 64-bit integers and doubles, a `Decimal` too, or all.
enum NumberRoom {
  case binary, decimal, any

  /// To most encoders a `Decimal` is an object of its fields, and only the name tells Foundation's JSON
  /// encoders from those. If that changes, a long number is refused, and never rounded.
  init(of encoder: any Encoder) {
    switch encoder {
    case is TreeEncoder: self = .any
    case let rehearsal as Rehearsal: self = rehearsal.stage.numbers
    default:
      let name = String(reflecting: type(of: encoder))
      self = name.hasPrefix("Foundation") && name.contains("JSON") ? .decimal : .binary
    }
  }
}

extension Decoder {
  /// For a value that is no scalar. Throws if it lies too deep.
  func holdsArray() throws -> Bool {
    let path = codingPath
    guard path.count < foreignDepthLimit else {
      let cause = PlainValueError.tooDeep(foreignDepthLimit, advice: " (PlainDecoder reads deeper)")
      throw DecodingError.corrupted(at: path, by: cause)
    }
    return try ifTypeMatches { try unkeyedContainer() } != nil
  }
}

/// Nil if the value is of another type. Any other error means broken input, and is passed on.
func ifTypeMatches<Value>(_ decode: () throws -> Value) throws -> Value? {
  do { return try decode() } catch DecodingError.typeMismatch { return nil }
}
