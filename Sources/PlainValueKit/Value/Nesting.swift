// Values are built and taken apart with explicit stacks, so that depth costs no call stack.

/// Builds a value from its parts, in document order.
struct ValueBuilder {
  private struct Container {
    let isObject: Bool
    var elements: [PlainValue] = []
    var members = PlainObject()
    /// The key of the member that is being built.
    var key = ""
  }

  private var containers: [Container] = []
  /// The whole value, once every container is closed.
  private(set) var result = PlainValue.null

  var depth: Int { containers.count }

  /// The place of the next value.
  var path: [any CodingKey] {
    containers.map { $0.isObject ? AnyCodingKey($0.key) as any CodingKey : IndexKey($0.elements.count) }
  }

  mutating func open(isObject: Bool, count: Int) {
    var container = Container(isObject: isObject)
    if isObject {
      container.members.reserveCapacity(count)
    } else {
      container.elements.reserveCapacity(count)
    }
    containers.append(container)
  }

  mutating func setKey(_ key: String) { containers[containers.count - 1].key = key }

  mutating func add(_ value: PlainValue) {
    guard let last = containers.indices.last else {
      result = value
      return
    }
    if containers[last].isObject {
      let key = containers[last].key
      containers[last].members.set(value, forKey: key)
    } else {
      containers[last].elements.append(value)
    }
  }

  mutating func close() {
    let container = containers.removeLast()
    add(container.isObject ? .object(container.members) : .array(container.elements))
  }
}

/// The parts of a value, in document order.
struct ValueWalk {
  enum Step {
    /// A scalar, or the start of a container whose contents follow.
    case value(PlainValue, key: String?, isFirst: Bool)
    case close(isObject: Bool)
  }

  private var root: PlainValue?
  /// The open containers, each with how many of its children have been given.
  private var containers: [(value: PlainValue, given: Int)] = []

  init(_ value: PlainValue) { root = value }

  /// How many containers are open, counting one that was just given.
  var depth: Int { containers.count }

  /// The place of the value that was just given.
  var path: [any CodingKey] {
    containers.filter { $0.given > 0 }.map { value, given -> any CodingKey in
      if case .object(let object) = value { AnyCodingKey(object[given - 1].key) } else { IndexKey(given - 1) }
    }
  }

  mutating func next() -> Step? {
    if let value = root.take() { return give(value, key: nil, isFirst: true) }
    guard let (container, given) = containers.last else { return nil }
    containers[containers.count - 1].given += 1
    switch container {
    case .array(let elements) where given < elements.count:
      return give(elements[given], key: nil, isFirst: given == 0)
    case .object(let object) where given < object.count:
      return give(object[given].value, key: object[given].key, isFirst: given == 0)
    default:
      containers.removeLast()
      return .close(isObject: container.objectValue != nil)
    }
  }

  private mutating func give(_ value: PlainValue, key: String?, isFirst: Bool) -> Step {
    switch value {
    case .array, .object: containers.append((value, 0))
    default: break
    }
    return .value(value, key: key, isFirst: isFirst)
  }
}
