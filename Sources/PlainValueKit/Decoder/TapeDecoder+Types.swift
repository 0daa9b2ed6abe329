internal import Foundation
internal import PlainValueCore

// Values that are no scalars: they decode themselves, and are checked or recovered afterwards.

extension TapeDecoder {
  /// Reads this node by `initialize`. Each level of a recursive type has this frame on the stack, so all
  /// that is rare stays out of line.
  @inline(__always) func build<Value>(_ initialize: () throws -> Value) throws -> Value {
    if _slowPath(context.lessons.haveBegun), isRemembered { return try recall() }
    let mark = context.notes?.notebook.notes.count ?? 0
    do {
      let value = try initialize()
      guard _slowPath(listedKeyCount > 1 || !laterKeyTypes.isEmpty || hasStraySources) else { return value }
      return try review(value, since: mark, initialize)
    } catch {
      return try retry(after: error, since: mark, initialize)
    }
  }

  /// `type` may be a subclass of `Value`.
  @inline(__always) func initialize<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if document.kind(node) == .array { return try readArray(as: type) }
    return try ceiling.contains(.lossy) ? readLossily(type) : type.init(from: self)
  }

  @inline(never) func readLossily<Value: Decodable>(_ type: Value.Type) throws -> Value {
    guard let collection = type as? any LossyCollection.Type else { return try type.init(from: self) }
    (granted, dropsByRule) = (ceiling, true)
    var failures: [LossyFailure] = []
    return try collection.init(from: self, failures: &failures) as! Value
  }

  /// Notes that the value at `step` failed and is left out or replaced, or throws if it may not be.
  @inline(never) func giveUp(
    _ node: Int, at step: Step, as action: Report.Action, byRule: Bool, because error: any Error
  ) throws {
    guard error.isRecoverable else { throw error }
    context.notes?.add(action, node, .failed(error, pathLength: path(to: step).count), byRule: byRule)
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
    if listedKeyCount > 1, Value.self is any AnyDictionary.Type, !dropsByRule,
      let dictionary = value as? any AnyDictionary, dictionary.count < listedKeyCount
    {
      throw DecodingError.merged(listedKeyCount, into: dictionary.count, of: Value.self, at: codingPath)
    }
    if hasStraySources { try checkSources() }
    guard type is AnyClass, reserveKeys(of: keyTypes) else { return value }
    context.notes?.notebook.truncate(to: mark)
    return try initialize()
  }

  @inline(never) private func retry<Value>(
    after error: any Error, since mark: Int, _ initialize: () throws -> Value
  ) throws -> Value {
    var (failure, count) = (error, 0)
    var withheld: [Withholding] = []
    while prepareRetry(after: failure, number: count) || withholdMember(after: failure, in: &withheld) {
      context.notes?.notebook.truncate(to: mark)
      count += 1
      do {
        let value = try review(initialize(), since: mark, initialize)
        if let unclaimed = withheld.first(where: { !isClaimed($0) }) {
          failure = unclaimed.error
          break
        }
        if !granted.isEmpty || !withheld.isEmpty { remember(.success(value), notesSince: mark) }
        return value
      } catch {
        failure = error
      }
    }
    return try recover(from: failure, since: mark, withheld)
  }

  @inline(never) private func recover<Value>(from last: any Error, since mark: Int, _ withheld: [Withholding])
    throws -> Value
  {
    context.notes?.notebook.truncate(to: mark)
    for withholding in withheld { matcher?.setReserved(false, member: withholding.member) }
    guard last.isRecoverable else { throw last }
    var error = last
    // The member is missing only because it was withheld.
    if case DecodingError.keyNotFound = last { error = withheld.last { !isClaimed($0) }?.error ?? last }
    if ceiling.contains(.coerce), let value = coercedAfterFailure(Value.self) { return value }
    if listedKeyCount == 0, document.kind(node) == .object, document.count(node) == 1,
      let type = Value.self as? any UnknownCaseDecodable.Type
    {
      // An enum with associated values is an object whose only key names the case.
      context.notes?.add(.defaulted, node, .unknownCase(of: type))
      return type.unknownCase as! Value
    }
    if Value.self is any RawRepresentable.Type, case DecodingError.dataCorrupted = error {
      context.notes?.addRefusedCase(node)
    }
    remember(.failure(error), notesSince: mark)
    throw error
  }

  // MARK: Classes

  /// A member that a subclass took by an alike key and failed on, and that may be meant for its superclass.
  private typealias Withholding = (member: Int, error: any Error)

  private var matcher: KeyMatcher? {
    document.kind(node) == .object ? firstKeyType.map(context.matcher(for:)) : nil
  }

  /// The superclass shows its keys only once the subclass gets as far as calling it.
  @inline(never) private func withholdMember(after error: any Error, in withheld: inout [Withholding]) -> Bool
  {
    guard let type = type as? AnyClass, _getSuperclass(type) is any Decodable.Type, error.isRecoverable,
      let key = (error as? DecodingError)?.context?.codingPath.dropFirst(codingPath.count).first,
      let matcher, case .one(let member) = matcher.match(key.stringValue, of: Swift.type(of: key), in: node),
      matcher.isLent(member)
    else { return false }
    matcher.setReserved(true, member: member)
    withheld.append((member, error))
    return true
  }

  private func isClaimed(_ withholding: Withholding) -> Bool {
    keyTypes.contains { matcher?.isOwn(withholding.member, of: $0) == true }
  }

  /// A class and its superclasses may read one object, each with keys of its own. Keeps each member that has
  /// the name of one of these for that key alone, and says whether an alike key had taken it.
  private func reserveKeys(of types: [any CodingKey.Type]) -> Bool {
    matcher?.reserveOwnNames(of: types, in: node) ?? false
  }
}

extension DecodingError {
  /// A dictionary keeps one value for keys that its key type reads alike, such as `"1"` and `"01"`.
  static func merged(_ count: Int, into kept: Int, of type: Any.Type, at path: [any CodingKey]) -> Self {
    let message = "\(count) different keys become \(kept) in \(type) (use String keys)"
    return corrupted(at: path, by: PlainValueError(.key, reason: "collision", message))
  }
}

/// Lets a dictionary be told without knowing its keys and values.
protocol AnyDictionary {
  var count: Int { get }
}

extension Dictionary: AnyDictionary {}
