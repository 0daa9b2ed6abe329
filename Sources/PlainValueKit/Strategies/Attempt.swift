internal import Foundation
internal import PlainValueCore

/// A value, or why it is invalid. Broken JSON and a passed limit are not the value's fault: they are thrown.
struct Attempt<Value: Decodable>: Decodable {
  let result: Result<Value, any Error>
  /// Knows the value's place, and where to report what becomes of it.
  private let decoder: TapeDecoder?

  init(from decoder: any Decoder) throws {
    self.decoder = decoder as? TapeDecoder
    // Through the container, so that the decoder's strategies apply to a `Date`, a `URL` and the like.
    do {
      if let decoder = self.decoder {
        result = .success(try decoder.readTolerantly(Value.self))
      } else {
        result = .success(try decoder.singleValueContainer().decode(Value.self))
      }
    } catch {
      guard error.isRecoverable else { throw error }
      if self.decoder == nil { _ = try WellFormed(from: decoder) }
      result = .failure(error)
    }
  }

  /// Gives a valid element to `keep`, and drops any other.
  func keep(at key: AnyCodingKey, orAddTo failures: inout [LossyFailure], _ keep: (Value) -> Void) throws {
    switch result {
    case .success(let value): keep(value)
    case .failure(let error): try drop(at: key, to: &failures, because: error)
    }
  }

  func drop(at key: AnyCodingKey, to failures: inout [LossyFailure], because error: any Error) throws {
    try report(.dropped, because: error)
    failures.append(LossyFailure(key: key, error: error))
  }

  func report(_ action: Report.Action, because error: any Error) throws {
    guard let decoder else { return }
    let byRule = action == .dropped && decoder.parent?.owner.dropsByRule == true
    try decoder.giveUp(decoder.node, at: .here, as: action, byRule: byRule, because: error)
  }

  /// Whether the value is a blank string, which under `coerce` counts as missing.
  var isMissing: Bool {
    decoder.flatMap { $0.blank($0.node, isOptional: false, hasDefault: true) } == .missing
  }
}

/// Asking for this tells ``PlainDecoder`` that a missing or null value gets a default. A wrapper sees only
/// the standard containers, so it has no other way to the report.
struct Filling: Decodable {
  init(from decoder: any Decoder) {
    if let decoder = decoder as? TapeDecoder { decoder.context.notes?.add(.filled, decoder.node, .null) }
  }
}

extension KeyedDecodingContainer {
  /// The value at `key` is missing or null.
  func noteFilling(of key: Key) throws { _ = try decodeIfPresent(Filling.self, forKey: key) }
}

/// Reads all of a value and keeps nothing. `JSONDecoder` checks a number or a string only when it is read.
private struct WellFormed: Decodable {
  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if container.decodeNil() { return }
    do {
      if try ifTypeMatches({ try container.decode(Double.self) }) != nil { return }
    } catch  where String(describing: error).hasPrefix("numberIsNotRepresentable") {
      // `1e999` is JSON. Foundation's error for it has no public type.
      return
    }
    if try ifTypeMatches({ try container.decode(String.self) }) != nil { return }
    if try ifTypeMatches({ try container.decode(Bool.self) }) != nil { return }
    if try decoder.holdsArray() {
      _ = try container.decode([WellFormed].self)
    } else {
      // Other formats have further kinds of value, such as a property list's dates.
      _ = try ifTypeMatches { try container.decode([String: WellFormed].self) }
    }
  }
}
