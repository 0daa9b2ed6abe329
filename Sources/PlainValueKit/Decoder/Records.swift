public import Foundation
internal import PlainValueCore

extension PlainDecoder {
  /// The records of a stream as values, each decoded when it is asked for. A failure is the last element.
  public struct Records<Value: Decodable>: Sequence, IteratorProtocol {
    fileprivate let reader: RecordReader<Value>
    fileprivate let nextChunk: () throws -> Data?

    /// The next record, or why there are no more.
    public mutating func next() -> Result<Value, any Error>? {
      do {
        while !reader.isDone {
          if let value = try reader.next() { return .success(value) }
          if reader.needsChunk { reader.take(try nextChunk()) }
        }
        return nil
      } catch {
        reader.stop()
        return .failure(error)
      }
    }
  }

  /// The records of an asynchronous stream as values, each decoded when it is asked for.
  public struct AsyncRecords<Value: Decodable, Source: AsyncSequence>: AsyncSequence {
    /// Reads the source only as far as the next record needs.
    public struct AsyncIterator: AsyncIteratorProtocol {
      fileprivate let reader: RecordReader<Value>
      fileprivate let append: @Sendable (Source.Element, inout [UInt8]) -> Bool
      fileprivate var source: Source.AsyncIterator

      /// The next record. After an error there are no more.
      public mutating func next() async throws -> Value? {
        do {
          while !reader.isDone {
            try Task.checkCancellation()
            if let value = try reader.next() { return value }
            if reader.needsChunk { reader.take(try await nextChunk()) }
          }
          return nil
        } catch {
          reader.stop()
          throw error
        }
      }

      private var hasEnded = false

      fileprivate init(_ records: AsyncRecords) {
        reader = RecordReader(records.decoder, onReport: records.onReport)
        append = records.append
        source = records.source.makeAsyncIterator()
      }

      private mutating func nextChunk() async throws -> Data? {
        var chunk: [UInt8] = []
        while !hasEnded, let piece = try await source.next() {
          if append(piece, &chunk) { return Data(chunk) }
        }
        hasEnded = true
        return chunk.isEmpty ? nil : Data(chunk)
      }
    }

    fileprivate let decoder: PlainDecoder
    fileprivate let source: Source
    fileprivate let onReport: (@Sendable (Report) -> Void)?
    /// Adds a piece of the source to a chunk, and says whether a record may have ended.
    fileprivate let append: @Sendable (Source.Element, inout [UInt8]) -> Bool

    /// An iterator that starts a stream of its own.
    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(self) }
  }

  /// Decodes the records of a stream, from chunks that are cut anywhere. The rule `records` says what a record
  /// is, by default a line. Memory is bounded by the largest record plus the chunk.
  ///
  /// A record that fails ends the stream, unless the rules have `badRecords: .drop`. A coding path starts
  /// with its record's number.
  public func records<Value: Decodable>(
    _ type: Value.Type, from chunks: some Sequence<some ContiguousBytes>, onReport: ((Report) -> Void)? = nil
  ) -> Records<Value> {
    var chunks = chunks.makeIterator()
    return Records(reader: RecordReader(self, onReport: onReport)) {
      guard let chunk = chunks.next() else { return nil }
      return Data(holding: chunk)
    }
  }

  /// Decodes the records of a file of any size.
  /// - Throws: If the file cannot be opened.
  public func records<Value: Decodable>(
    _ type: Value.Type, contentsOf url: URL, onReport: ((Report) -> Void)? = nil
  ) throws -> Records<Value> {
    let file = try ChunkedFile(url)
    return Records(reader: RecordReader(self, onReport: onReport), nextChunk: file.next)
  }

  /// Decodes the records of a stream whose chunks arrive over time.
  public func records<Value: Decodable, Source: AsyncSequence>(
    _ type: Value.Type, from chunks: Source, onReport: (@Sendable (Report) -> Void)? = nil
  ) -> AsyncRecords<Value, Source> where Source.Element: ContiguousBytes & SendableMetatype {
    AsyncRecords(decoder: self, source: chunks, onReport: onReport) { piece, chunk in
      piece.withUnsafeBytes { chunk += $0 }
      return true
    }
  }

  /// Decodes the records of a stream of single bytes, such as `URLSession.bytes(from:)` gives.
  public func records<Value: Decodable, Source: AsyncSequence>(
    _ type: Value.Type, from bytes: Source, onReport: (@Sendable (Report) -> Void)? = nil
  ) -> AsyncRecords<Value, Source> where Source.Element == UInt8 {
    AsyncRecords(decoder: self, source: bytes, onReport: onReport) { byte, chunk in
      chunk.append(byte)
      switch Unicode.Scalar(byte) {
      case "\n", "\r", "}", "]": return true
      default: return chunk.count >= 4096
      }
    }
  }
}

extension PlainDecoder.AsyncRecords: Sendable where Source: Sendable {}

/// Feeds chunks to the engine a slice at a time, and decodes the records that it gives one by one.
private final class RecordReader<Value: Decodable> {
  private let decoder: PlainDecoder
  private let onReport: ((Report) -> Void)?
  private let engine: Engine
  private let rules: Rules
  private var unread = Data()
  private var hasLastChunk = false
  private var isFinished = false
  private var hasWarned = false
  /// What the last slice completed and is still to be decoded, last record first.
  private var waiting: [(json: Data, input: GivenText)] = []
  private var discarded: Set<Int> = []
  /// Why the engine stopped. It is thrown after the records before it.
  private var failure: PlainValueError?
  private(set) var isDone = false

  init(_ decoder: PlainDecoder, onReport: ((Report) -> Void)?) {
    self.decoder = decoder
    self.onReport = onReport ?? decoder.onReport
    rules = decoder.plan.normalizer.rules
    engine = decoder.plan.normalizer.engines.makeEngine()
    engine.handle.pointee.origins.isKept = true
  }

  var needsChunk: Bool { !hasLastChunk }

  /// `nil` ends the stream.
  func take(_ chunk: Data?) {
    unread = chunk ?? Data()
    hasLastChunk = chunk == nil
  }

  func stop() { isDone = true }

  /// Nil once the chunk is used up.
  func next() throws -> Value? {
    while true {
      if let (json, input) = waiting.popLast() {
        if let value = try draining({ try decode(json, from: input) }) { return value }
      } else if let failure {
        throw DecodingError.corrupted(at: failure.record.map { [IndexKey($0)] } ?? [], by: failure)
      } else if !unread.isEmpty || (hasLastChunk && !isFinished) {
        try feed()
      } else {
        isDone = isFinished
        return nil
      }
    }
  }

  private func feed() throws {
    let slice = unread.prefix(ChunkedFile.chunkSize)
    unread = unread.dropFirst(slice.count)
    isFinished = hasLastChunk
    let status = slice.withBytes { engine.handle.pointee.feed($0, isLast: hasLastChunk) }
    let output = try engine.output()
    waiting = zip(output.records, inputs()).reversed()
    discarded = output.report.discardedOffsets
    do { try engine.check(status) } catch { failure = error }
    pass(output.report)
  }

  private func pass(_ report: Report) {
    if let onReport {
      if !report.counts.isEmpty { onReport(report) }
    } else if !hasWarned {
      hasWarned = report.warn(advice: "more may follow in this stream: pass onReport to get them all")
    }
  }

  private func inputs() -> [GivenText] {
    let isBelowRoot = rules.records == .array || rules.root?.pointerKeys?.contains("*") == true
    let text = Data(copying: engine.handle.pointee.origins.text.bytes)
    var start = 0
    return (0..<engine.handle.pointee.origins.all.count).map { index in
      let origin = engine.handle.pointee.origins.all[index]
      defer { start = origin.textEnd }
      return GivenText(
        text: text[start..<origin.textEnd], offset: Int(clamping: origin.place.offset),
        record: Int(clamping: origin.record), line: Int(clamping: origin.place.line), isBelowRoot: isBelowRoot
      )
    }
  }

  /// Nil for a record that is dropped.
  private func decode(_ json: Data, from input: GivenText) throws -> Value? {
    let document = try json.withBytes { try Document.clean($0) }
    let notebook = hasWarned ? nil : decoder.plan.notebook(hasListener: onReport != nil)
    let context = DecodingContext(document: document, input: input, decoder: decoder, notebook: notebook)
    defer { context.forgetOutcomes() }
    var value: Value?
    do { value = try TapeDecoder(root: context, at: .index(input.record ?? 0)).decode(Value.self) } catch {
      guard rules.badRecords == .drop, !(error is CancellationError), error.underlyingFault?.status != .rules
      else { throw error }
      context.notes?.add(.dropped, 0, .failed(error, pathLength: 1), byRule: true)
    }
    if let notebook, !notebook.notes.isEmpty {
      pass(
        notebook.added(
          to: Report(), about: document, madeFrom: input, discarded: discarded, by: decoder.plan.normalizer))
    }
    return value
  }
}
