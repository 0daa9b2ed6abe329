// data     {"a":1}[2]{"b"      offsets  0 7 7 10 14
// output   {"a":1}[2]          offsets  0 7 7 10 10     the second is empty, and the last was dropped

// Many documents in one call, in Arrow's layout.
extension Handle {
  /// Cleans `count` documents, each as `normalize` would. `offsets` has one more element than that.
  package mutating func normalize(
    many count: Int, in data: UnsafePointer<UInt8>?, at offsets: UnsafePointer<Int64>
  )
    -> Status
  {
    guard count >= 0, offsets[0] >= 0, (0..<count).allSatisfy({ offsets[$0] <= offsets[$0 &+ 1] }) else {
      return refuseArguments("the offsets must not be negative, and none may be less than the one before it")
    }
    guard let end = Int(exactly: offsets[count]), offsets[count] <= 1 << 47 else {
      return refuseArguments("the last offset is past any that memory can hold")
    }
    let start = Int(offsets[0])
    guard data != nil || start == end else {
      return refuseArguments("the data is NULL, but the documents are not empty")
    }
    let input = start == end ? "" : Bytes(data.unsafelyUnwrapped + start, count: end - start)

    // The offsets may be those that we returned.
    var borrowed = Buffer<Int64>()
    if (outputOffsets.base..<outputOffsets.end).contains(UnsafeMutablePointer(mutating: offsets)) {
      swap(&borrowed, &outputOffsets)
    }
    stream.abandon()
    let status = call(input, giving: .batch) { (handle) throws(Fault) in
      handle.outputOffsets.removeAll(keepingAtMost: (1 << 20) &+ 16 &* count)
      try handle.outputOffsets.reserve(extra: count + 1)
      handle.outputOffsets.appendUnchecked(0)
      handle.engine.auditor.begin()
      for record in 0..<count where handle.diagnosis.status == .ok {
        let document = input.slice(Int(offsets[record]) &- start, Int(offsets[record &+ 1]) &- start)
        if !document.isEmpty { try handle.clean(document, asRecord: Int64(record)) }
        handle.outputOffsets.appendUnchecked(Int64(handle.engine.output.count))
      }
      if handle.diagnosis.status == .ok { try handle.engine.auditor.end(isStream: false, &handle.report) }
    }
    withExtendedLifetime(borrowed) {}
    return status
  }

  /// Where the results of a batch that has succeeded start and end in `output`.
  package var batchOffsets: UnsafePointer<Int64> { mutating get { UnsafePointer(outputOffsets.base) } }

  /// Appends the clean document, or drops it, or fails the batch.
  @inline(__always) private mutating func clean(_ document: Bytes, asRecord record: Int64) throws(Fault) {
    let drops = rules.dropsBadRecords
    var length = Int64(document.count)
    try read(document, record: record) { (handle, text, encoding, locator) throws(Fault) in
      do throws(Fault) {
        try handle.engine.clean(document: text, allowsPretty: true, &handle.report, by: &locator)
      } catch {
        if error.kind == .memory { throw error }
        if drops, handle.report.room(under: handle.rules.limits) <= 0 {
          return handle.report.count(.dropped)
        }
        if encoding.width > 1 { length = Int64(text.count) }
        let source = TextSource(.document, in: encoding, under: handle.rules)
        try handle.engine.explain(error, inDocument: text, source, by: locator, &handle.diagnosis)
      }
    }
    guard _slowPath(diagnosis.status != .ok) else { return }
    diagnosis.isOfBatch = true
    guard drops, diagnosis.status != .memory else { return }
    if report.room(under: rules.limits) > 0 {
      try report.list(dropped: diagnosis, at: Place(), length: length, record: record, under: rules)
    }
    report.count(.dropped)
    diagnosis.clear()
  }
}
