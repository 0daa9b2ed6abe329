internal import Foundation

/// A file that is read a chunk at a time, and closed when no one holds it.
final class ChunkedFile {
  static var chunkSize: Int { 1 << 16 }

  private let handle: FileHandle

  init(_ url: URL) throws { handle = try FileHandle(forReadingFrom: url) }

  deinit { try? handle.close() }

  /// Nil at the end.
  func next() throws -> Data? {
    try draining { try handle.read(upToCount: Self.chunkSize).flatMap { $0.isEmpty ? nil : $0 } }
  }
}

/// Frees what `work` autoreleases. On Apple's platforms a loop would otherwise keep all of it to its end.
func draining<Result>(_ work: () throws -> Result) rethrows -> Result {
  #if canImport(ObjectiveC)
    try autoreleasepool(invoking: work)
  #else
    try work()
  #endif
}
