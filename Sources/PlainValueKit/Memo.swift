internal import Foundation

/// Values that are made when they are first needed, and then shared by all threads.
final class Memo<Key: Hashable & Sendable, Value: Sendable>: @unchecked Sendable {
  private let lock = NSLock()
  /// Guarded by `lock`.
  private var values: [Key: Value] = [:]

  /// `make` runs outside the lock, since it may call a user's code.
  func value(for key: Key, _ make: () throws -> Value) rethrows -> Value {
    if let known = lock.withLock({ values[key] }) { return known }
    let value = try make()
    lock.withLock { values[key] = value }
    return value
  }
}
