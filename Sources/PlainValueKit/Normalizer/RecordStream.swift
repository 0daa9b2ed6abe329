public import Foundation
internal import PlainValueCore

/// Cleans JSON Lines, or the elements of one huge array, from chunks that are cut anywhere. Its memory is
/// bounded by the largest record plus the chunk.
public final class RecordStream {
  private let engine: Engine

  /// A stream that is cut into records and cleaned by the normalizer's rules.
  public init(_ normalizer: Normalizer) { engine = normalizer.engines.makeEngine() }

  /// Takes the next chunk, and gives `receive` the records that it completes, if there are any or
  /// there is something to report.
  /// - Throws: A ``PlainValueError`` for a record that fails, after `receive` has had those before it.
  ///   Every later call then fails the same way, up to and including ``finish(receive:)``.
  public func feed(_ chunk: some ContiguousBytes, receive: (Normalizer.Output) throws -> Void) throws {
    try deliver(chunk.withBytes { engine.handle.pointee.feed($0, isLast: false) }, to: receive)
  }

  /// Ends the input, gives `receive` the last record, if any, and readies the stream for new input.
  public func finish(receive: (Normalizer.Output) throws -> Void) throws {
    try deliver(engine.handle.pointee.feed("", isLast: true), to: receive)
  }

  private func deliver(_ status: PlainValueCore.Status, to receive: (Normalizer.Output) throws -> Void) throws
  {
    let (output, outcome) = (try engine.output(), Result { try engine.check(status) })
    if !output.json.isEmpty || !output.report.counts.isEmpty { try receive(output) }
    try outcome.get()
  }
}

extension Normalizer {
  /// Cleans the records of a file of any size, and gives them to `receive` a batch at a time.
  /// - Throws: The file's error, `receive`'s, or a ``PlainValueError`` after the records before it.
  public func stream(contentsOf url: URL, receive: (Output) throws -> Void) throws {
    let file = try ChunkedFile(url)
    let stream = RecordStream(self)
    while let chunk = try file.next() { try draining { try stream.feed(chunk, receive: receive) } }
    try stream.finish(receive: receive)
  }
}
