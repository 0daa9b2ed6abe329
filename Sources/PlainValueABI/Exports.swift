// swift-format-ignore-file: AlwaysUseLowerCamelCase

// The functions of `plainvalue.h`, which documents them; the compiler checks each against it.

internal import CLibc
import CPlainValue

#if SWIFT_PACKAGE
  internal import PlainValueCore
#endif

private typealias Output = UnsafeMutablePointer<UnsafePointer<CChar>?>

extension OpaquePointer {
  /// What a `plainvalue *` points to.
  var handle: Handle {
    @_transparent unsafeAddress { UnsafePointer<Handle>(self) }
    @_transparent nonmutating unsafeMutableAddress { UnsafeMutablePointer<Handle>(self) }
  }
}

func text(_ bytes: Bytes) -> UnsafePointer<CChar> {
  UnsafeRawPointer(bytes.base).assumingMemoryBound(to: CChar.self)
}

/// A `size_t` past `Int.max` arrives negative.
private func input(_ start: UnsafePointer<CChar>?, _ length: Int) -> Bytes? {
  guard let start else { return length == 0 ? "" : nil }
  return Bytes(UnsafeRawPointer(start).assumingMemoryBound(to: UInt8.self), count: length < 0 ? .max : length)
}

/// Checks the pointers of a call that gives output, makes it, and hands the output over.
@inline(__always) private func produce(
  _ pv: OpaquePointer?, _ input: Bytes?, _ out: Output?, _ outLength: UnsafeMutablePointer<Int>?,
  _ call: (inout Handle, Bytes) -> Status
) -> plainvalue_status {
  var (status, output): (Status, Bytes) = (.argument, "")
  if let pv {
    if let input, out != nil {
      status = call(&pv.handle, input)
      output = pv.handle.output
    } else {
      status = pv.handle.refuseArguments(
        out == nil ? "`out` is NULL" : "the input is NULL, but its length is not 0")
    }
    if _slowPath(pv.handle.counts != nil) { fillCounts(of: &pv.handle) }
  }
  out?.pointee = text(output)
  outLength?.pointee = output.count
  return status.rawValue
}

/// A handle that is only borrowed would be copied to the stack first.
@inline(never) private func fillCounts(of handle: inout Handle) {
  let counts = plainvalue_counts(
    problems: Int64(handle.report.problemCount), wide_numbers: handle.hasWideNumbers() == true ? 1 : 0,
    lines: handle.passed.lines, records: handle.passed.records)
  handle.counts?.storeBytes(of: counts, as: plainvalue_counts.self)
}

@inline(never) private func answer(
  _ question: RulesQuestion, _ pv: OpaquePointer?, _ text: Bytes?, _ out: Output?,
  _ outLength: UnsafeMutablePointer<Int>?
) -> plainvalue_status {
  produce(pv, text, out, outLength) { $0.answer(question, about: $1) }
}

@_cdecl("plainvalue_new") @implementation
public func plainvalue_new() -> OpaquePointer! {
  OpaquePointer(try? Handle.make())
}

@_cdecl("plainvalue_copy") @implementation
public func plainvalue_copy(_ pv: OpaquePointer!) -> OpaquePointer! {
  guard let pv else { return nil }
  return OpaquePointer(try? Handle.make(copying: UnsafePointer(pv)))
}

@_cdecl("plainvalue_free") @implementation
public func plainvalue_free(_ pv: OpaquePointer!) {
  if let pv { Handle.destroy(UnsafeMutablePointer(pv)) }
}

@_cdecl("plainvalue_set_rules") @implementation
public func plainvalue_set_rules(_ pv: OpaquePointer!, _ rules: UnsafePointer<CChar>!, _ length: Int)
  -> plainvalue_status
{
  plainvalue_set_rules_with_zones(pv, rules, length, nil)
}

@_cdecl("plainvalue_set_rules_with_zones") @implementation
public func plainvalue_set_rules_with_zones(
  _ pv: OpaquePointer!, _ rules: UnsafePointer<CChar>!, _ length: Int, _ folder: UnsafePointer<CChar>!
) -> plainvalue_status {
  guard let pv else { return Status.argument.rawValue }
  guard let rules = input(rules, length) else {
    return pv.handle.refuseArguments("the rules are NULL, but their length is not 0", areRules: true)
      .rawValue
  }
  return pv.handle.setRules(rules, zones: folder.map(bytes(of:)) ?? "").rawValue
}

@_cdecl("plainvalue_read_rules") @implementation
public func plainvalue_read_rules(
  _ pv: OpaquePointer!, _ text: UnsafePointer<CChar>!, _ length: Int,
  _ out: UnsafeMutablePointer<UnsafePointer<CChar>?>!, _ outLength: UnsafeMutablePointer<Int>!
) -> plainvalue_status {
  answer(.compact, pv, input(text, length), out, outLength)
}

@_cdecl("plainvalue_split_rules") @implementation
public func plainvalue_split_rules(
  _ pv: OpaquePointer!, _ text: UnsafePointer<CChar>!, _ length: Int,
  _ out: UnsafeMutablePointer<UnsafePointer<CChar>?>!, _ outLength: UnsafeMutablePointer<Int>!
) -> plainvalue_status {
  answer(.members, pv, input(text, length), out, outLength)
}

@_cdecl("plainvalue_list_references") @implementation
public func plainvalue_list_references(
  _ pv: OpaquePointer!, _ text: UnsafePointer<CChar>!, _ length: Int,
  _ out: UnsafeMutablePointer<UnsafePointer<CChar>?>!, _ outLength: UnsafeMutablePointer<Int>!
) -> plainvalue_status {
  answer(.references, pv, input(text, length), out, outLength)
}

@_cdecl("plainvalue_find_in_rules") @implementation
public func plainvalue_find_in_rules(
  _ pv: OpaquePointer!, _ text: UnsafePointer<CChar>!, _ length: Int, _ path: UnsafePointer<CChar>!,
  _ pathLength: Int,
  _ out: UnsafeMutablePointer<UnsafePointer<CChar>?>!, _ outLength: UnsafeMutablePointer<Int>!
) -> plainvalue_status {
  let path = input(path, pathLength)
  return answer(.places(ofPointer: path ?? ""), pv, path == nil ? nil : input(text, length), out, outLength)
}

@_cdecl("plainvalue_normalize") @implementation
public func plainvalue_normalize(
  _ pv: OpaquePointer!, _ json: UnsafePointer<CChar>!, _ length: Int,
  _ out: UnsafeMutablePointer<UnsafePointer<CChar>?>!, _ outLength: UnsafeMutablePointer<Int>!
) -> plainvalue_status {
  produce(pv, input(json, length), out, outLength) { $0.normalize($1) }
}

@_cdecl("plainvalue_normalize_many") @implementation
public func plainvalue_normalize_many(
  _ pv: OpaquePointer!, _ data: UnsafePointer<CChar>!, _ offsets: UnsafePointer<Int64>!, _ count: Int,
  _ out: UnsafeMutablePointer<UnsafePointer<CChar>?>!,
  _ outOffsets: UnsafeMutablePointer<UnsafePointer<Int64>?>!
) -> plainvalue_status {
  let status = produce(pv, "", out, nil) { handle, _ in
    guard outOffsets != nil else { return handle.refuseArguments("`out_offsets` is NULL") }
    guard offsets != nil || count == 0 else { return handle.refuseArguments("`offsets` is NULL") }
    let bytes = UnsafeRawPointer(data)?.assumingMemoryBound(to: UInt8.self)
    return withUnsafePointer(to: 0 as Int64) { handle.normalize(many: count, in: bytes, at: offsets ?? $0) }
  }
  outOffsets?.pointee = status == Status.ok.rawValue ? pv?.handle.batchOffsets : nil
  return status
}

@_cdecl("plainvalue_stream_feed") @implementation
public func plainvalue_stream_feed(
  _ pv: OpaquePointer!, _ chunk: UnsafePointer<CChar>!, _ length: Int,
  _ out: UnsafeMutablePointer<UnsafePointer<CChar>?>!, _ outLength: UnsafeMutablePointer<Int>!
) -> plainvalue_status {
  produce(pv, input(chunk, length), out, outLength) { $0.feed($1, isLast: false) }
}

@_cdecl("plainvalue_stream_finish") @implementation
public func plainvalue_stream_finish(
  _ pv: OpaquePointer!, _ out: UnsafeMutablePointer<UnsafePointer<CChar>?>!,
  _ outLength: UnsafeMutablePointer<Int>!
) -> plainvalue_status {
  produce(pv, "", out, outLength) { $0.feed($1, isLast: true) }
}

@_cdecl("plainvalue_keep_places") @implementation
public func plainvalue_keep_places(_ pv: OpaquePointer!) { pv?.handle.origins.isKept = true }

@_cdecl("plainvalue_record_place") @implementation
public func plainvalue_record_place(_ pv: OpaquePointer!, _ index: Int, _ place: UnsafeMutablePointer<Int64>!)
  -> Int32
{
  guard let place, let origins = pv?.handle.origins.all.all, origins.indices.contains(index) else {
    return 0
  }
  let origin = origins[index]
  (place[0], place[1], place[2]) = (origin.record, origin.place.line, origin.place.offset)
  place[3] = Int64(origin.textEnd - (index == 0 ? 0 : origins[index - 1].textEnd))
  return 1
}

@_cdecl("plainvalue_error_message") @implementation
public func plainvalue_error_message(_ pv: OpaquePointer!) -> UnsafePointer<CChar>! {
  text(pv?.handle.errorMessage() ?? "the handle is NULL")
}

@_cdecl("plainvalue_error_json") @implementation
public func plainvalue_error_json(_ pv: OpaquePointer!) -> UnsafePointer<CChar>! {
  text(
    pv?.handle.errorJSON()
      ?? #"{"status":"argument","reason":"argument","message":"the handle is NULL"}"#)
}

@_cdecl("plainvalue_report_json") @implementation
public func plainvalue_report_json(_ pv: OpaquePointer!) -> UnsafePointer<CChar>! {
  text(pv?.handle.reportJSON() ?? Report.emptyJSON)
}

@_cdecl("plainvalue_problem_count") @implementation
public func plainvalue_problem_count(_ pv: OpaquePointer!) -> Int {
  pv?.handle.report.problemCount ?? 0
}

@_cdecl("plainvalue_keep_counts") @implementation
public func plainvalue_keep_counts(_ pv: OpaquePointer!, _ counts: UnsafeMutablePointer<plainvalue_counts>!) {
  pv?.handle.counts = UnsafeMutableRawPointer(counts)
}

@_cdecl("plainvalue_allocation_counter") @implementation
public func plainvalue_allocation_counter() -> UnsafePointer<UInt64>! { pv_allocation_counter() }

@_cdecl("plainvalue_status_name") @implementation
public func plainvalue_status_name(_ status: plainvalue_status) -> UnsafePointer<CChar>! {
  text(Bytes(Status(rawValue: status)?.name ?? "unknown"))
}

@_cdecl("plainvalue_version") @implementation
public func plainvalue_version() -> UnsafePointer<CChar>! {
  pv_version_text()
}

@_cdecl("plainvalue_infer") @implementation
public func plainvalue_infer(
  _ pv: OpaquePointer!, _ json: UnsafePointer<CChar>!, _ length: Int,
  _ out: UnsafeMutablePointer<UnsafePointer<CChar>?>!, _ outLength: UnsafeMutablePointer<Int>!
) -> plainvalue_status {
  produce(pv, input(json, length), out, outLength) { $0.infer($1) }
}
