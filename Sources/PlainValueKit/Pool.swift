internal import Foundation

/// Objects that serve one thread at a time, while none is using them.
final class Pool<Item: AnyObject>: @unchecked Sendable {
  private let lock = NSLock()
  /// Guarded by `lock`.
  private var items: [Item] = []

  func take() -> Item? { lock.withLock { items.popLast() } }

  /// The caller must not use `item` again. After a burst of threads, the surplus is freed.
  func put(_ item: Item) {
    lock.withLock { if items.count < 64 { items.append(item) } }
  }
}
