internal import Foundation

/// A value, or why it is invalid. Broken JSON and a passed limit are not the value's fault: they are thrown.
struct Attempt<Value: Decodable>: Decodable {
  let result: Result<Value, any Error>

  init(from decoder: any Decoder) throws {
    // Through the container, so that the decoder's strategies apply to a `Date`, a `URL` and the like.
    do { result = .success(try decoder.singleValueContainer().decode(Value.self)) } catch {
      if error.isPastLimit || error is CancellationError { throw error }
      if !(decoder is TapeDecoder) { _ = try WellFormed(from: decoder) }
      result = .failure(error)
    }
  }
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

extension Error {
  fileprivate var isPastLimit: Bool {
    guard case .dataCorrupted(let context)? = self as? DecodingError else { return false }
    return (context.underlyingError as? PlainValueError)?.status == .limit
  }
}
