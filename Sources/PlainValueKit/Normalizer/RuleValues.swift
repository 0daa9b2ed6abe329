internal import Foundation

/// One of the words that a rule takes, such as `camel`. Later versions add words, so this is no enum, and a
/// `switch` over one needs a `default`. A wrong word is refused when the rules are compiled.
public protocol RuleWord: RawRepresentable<String>, CaseIterable, CustomStringConvertible, Hashable, Sendable
{}

extension RuleWord {
  /// The word as a rules file spells it.
  public var description: String { rawValue }
}

/// What a rule can hold, and how a rules file states it.
protocol RuleValue {
  init?(stated: PlainValue)
  var stated: PlainValue { get }
}

extension RuleValue where Self: RuleWord {
  init?(stated: PlainValue) {
    guard let word = stated.stringValue else { return nil }
    self.init(rawValue: word)
  }

  var stated: PlainValue { .string(rawValue) }
}

extension PlainValue: RuleValue {
  init(stated: PlainValue) { self = stated }
  var stated: PlainValue { self }
}

extension Bool: RuleValue {
  init?(stated: PlainValue) {
    guard let value = stated.boolValue else { return nil }
    self = value
  }

  var stated: PlainValue { .bool(self) }
}

extension String: RuleValue {
  init?(stated: PlainValue) {
    guard let text = stated.stringValue else { return nil }
    self = text
  }

  var stated: PlainValue { .string(self) }
}

extension Data: RuleValue {
  init?(stated: PlainValue) {
    guard let text = stated.stringValue else { return nil }
    self.init(base64Encoded: text)
  }

  var stated: PlainValue { .string(base64EncodedString()) }
}

extension Array: RuleValue where Element: RuleValue {
  /// A month's one name may stand without its list.
  init(stated: PlainValue) { self = (stated.arrayValue ?? [stated]).compactMap(Element.init(stated:)) }
  var stated: PlainValue { .array(map(\.stated)) }
}

extension Dictionary: RuleValue where Key == String, Value: RuleValue {
  init?(stated: PlainValue) {
    guard let members = stated.objectValue else { return nil }
    self.init()
    for (key, value) in members { self[key] = Value(stated: value) }
  }

  var stated: PlainValue { .object(PlainObject(sorted { $0.key < $1.key }.map { ($0, $1.stated) })) }
}

extension Rules {
  /// The most that is read, written and listed.
  public struct Limits: Hashable, Sendable, RuleValue {
    /// How many arrays and objects may be open.
    public var depth: Int
    /// How many entries a report lists.
    public var report: Int
    private var statedBytes: Int?

    /// The size of one document or record, in or out. Until it is set, output is also held to 64 MB plus
    /// 100 times the input.
    public var bytes: Int {
      get { statedBytes ?? 1 << 30 }
      set { statedBytes = newValue }
    }

    /// Limits with these values.
    public init(depth: Int = 512, bytes: Int? = nil, report: Int = 1000) {
      (self.depth, self.statedBytes, self.report) = (depth, bytes, report)
    }

    init(stated: PlainValue) {
      self.init(bytes: stated["bytes"]?.intValue)
      depth = stated["depth"]?.intValue ?? depth
      report = stated["report"]?.intValue ?? report
    }

    var stated: PlainValue {
      let limits = [("depth", depth), ("bytes", statedBytes), ("report", report)]
      return .object(
        PlainObject(limits.compactMap { name, limit in limit.map { (name, .number(PlainNumber($0))) } }))
    }
  }
}
