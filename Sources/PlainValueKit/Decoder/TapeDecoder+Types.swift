internal import Foundation
internal import PlainValueCore

// Values that are no scalars: they decode themselves, and are checked or recovered afterwards.

extension TapeDecoder {
  /// Reads this node by `initialize`. Each level of a recursive type has this frame on the stack, so all
  /// that is rare stays out of line.
  @inline(__always) func build<Value>(_ initialize: () throws -> Value) throws -> Value {
    let mark = context.notes?.notebook.notes.count ?? 0
    do {
      let value = try initialize()
      guard _slowPath(listedKeyCount > 1 || !laterKeyTypes.isEmpty) else { return value }
      return try review(value, since: mark, initialize)
    } catch {
      return try recover(from: error, since: mark, initialize)
    }
  }

  @inline(__always) func initialize<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if document.kind(node) == .array { return try readArray(as: type) }
    return try context.plan.isLossy ? readLossily(type) : Value(from: self)
  }

  @inline(never) func readLossily<Value: Decodable>(_ type: Value.Type) throws -> Value {
    guard let collection = type as? any LossyCollection.Type else { return try Value(from: self) }
    var failures: [LossyFailure] = []
    return try collection.init(from: self, failures: &failures) as! Value
  }

  /// Notes that the value at `step` failed and is left out or replaced, or throws if it may not be.
  @inline(never) func giveUp(_ node: Int, at step: Step, as action: Report.Action, because error: any Error)
    throws
  {
    guard error.isRecoverable else { throw error }
    context.notes?.add(action, node, .failed(error, pathLength: path(to: step).count))
  }

  /// Any JSON value, with its keys in the rules' style.
  func plainValue() throws -> PlainValue {
    guard case .byDecoder(_, let respeller) = context.plan.respelling, node != Document.noNode else {
      return document.value(at: node)
    }
    do {
      let (respelled, report) = try Document.cleaning(
        Data(copying: document.text(node)), with: respeller.value, reports: true)
      context.notes?.relay(report, about: node)
      return respelled.value(at: 0)
    } catch {
      throw DecodingError.corrupted(at: codingPath, by: error)
    }
  }

  @inline(never) private func review<Value>(_ value: Value, since mark: Int, _ initialize: () throws -> Value)
    throws -> Value
  {
    if listedKeyCount > 1, Value.self is any AnyDictionary.Type, !context.plan.isLossy,
      let dictionary = value as? any AnyDictionary, dictionary.count < listedKeyCount
    {
      throw DecodingError.merged(listedKeyCount, into: dictionary.count, of: Value.self, at: codingPath)
    }
    guard Value.self is AnyClass, reserveKeys(of: keyTypes) else { return value }
    context.notes?.notebook.truncate(to: mark)
    return try initialize()
  }

  @inline(never) private func recover<Value>(
    from error: any Error, since mark: Int, _ initialize: () throws -> Value
  )
    throws -> Value
  {
    context.notes?.notebook.truncate(to: mark)
    guard error.isRecoverable else { throw error }
    if context.plan.coerces, let value = coercedAfterFailure(Value.self) { return value }
    if listedKeyCount == 0, document.kind(node) == .object, document.count(node) == 1,
      let type = Value.self as? any UnknownCaseDecodable.Type
    {
      // An enum with associated values is an object whose only key names the case.
      context.notes?.add(.defaulted, node, .unknownCase(of: type))
      return type.unknownCase as! Value
    }
    if let notes = context.notes, notes.host == nil, Value.self is any RawRepresentable.Type,
      case DecodingError.dataCorrupted = error
    {
      notes.notebook.refusedCases.insert(node)
    }
    // A subclass may have failed on its superclass's member before the superclass came to claim it.
    guard firstKeyType != nil, let type = Value.self as? AnyClass else { throw error }
    let inherited = KeyTypeProbe.keyTypes(ofSuperclassesOf: type)
    guard reserveKeys(of: keyTypes + inherited) else { throw error }
    let value = try build(initialize)
    guard keyTypes.count > 1 else { throw error }
    return value
  }

  /// A class and its superclasses may read one object, each with keys of its own. Keeps each member that has
  /// the name of one of these for that key alone, and says whether an alike key had taken it.
  private func reserveKeys(of types: [any CodingKey.Type]) -> Bool {
    guard document.kind(node) == .object, let firstKeyType else { return false }
    return context.matcher(for: firstKeyType).reserveOwnNames(of: types, in: node)
  }
}

extension DecodingError {
  /// A dictionary keeps one value for keys that its key type reads alike, such as `"1"` and `"01"`.
  static func merged(_ count: Int, into kept: Int, of type: Any.Type, at path: [any CodingKey]) -> Self {
    let message = "\(count) different keys become \(kept) in \(type) (use String keys)"
    return corrupted(at: path, by: PlainValueError(.key, reason: "collision", message))
  }
}

/// A decoder that only learns which keys a type would ask for.
private struct KeyTypeProbe: Decoder {
  private struct Stop: Error { var keyType: (any CodingKey.Type)? }

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  static func keyTypes(ofSuperclassesOf type: AnyClass) -> [any CodingKey.Type] {
    sequence(first: type, next: { _getSuperclass($0) }).dropFirst().compactMap { ancestor in
      do { _ = try (ancestor as? any Decodable.Type)?.init(from: KeyTypeProbe()) } catch {
        return (error as? Stop)?.keyType
      }
      return nil
    }
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    throw Stop(keyType: type)
  }
  func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw Stop() }
  func singleValueContainer() throws -> any SingleValueDecodingContainer { throw Stop() }
}

/// Lets a dictionary be told without knowing its keys and values.
protocol AnyDictionary {
  var count: Int { get }
}

extension Dictionary: AnyDictionary {}
