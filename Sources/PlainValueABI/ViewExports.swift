// swift-format-ignore-file: AlwaysUseLowerCamelCase

// The functions of `plainvalue.h` that make and read a view. Those that a walk calls for each value are inlined
// into their C entry points, which saves a jump.

internal import CLibc
import CPlainValue

#if SWIFT_PACKAGE
  internal import PlainValueCore
#endif

private func value(_ v: OpaquePointer?) -> ViewValue? { UnsafePointer<ViewNode>(v).map(ViewValue.init) }

private func pointer(to value: ViewValue?) -> OpaquePointer? { OpaquePointer(value?.node) }

func bytes(of name: UnsafePointer<CChar>) -> Bytes {
  Bytes(UnsafeRawPointer(name).assumingMemoryBound(to: UInt8.self), count: Int(strlen(name)))
}

private func give(_ bytes: Bytes?, _ length: UnsafeMutablePointer<Int>?) -> UnsafePointer<CChar>? {
  length?.pointee = bytes?.count ?? 0
  return bytes.map(text)
}

private func give<Scalar>(_ scalar: Scalar?, to out: UnsafeMutablePointer<Scalar>?) -> Int32 {
  guard let scalar else { return 0 }
  out?.pointee = scalar
  return 1
}

@_cdecl("plainvalue_output_value") @implementation
public func plainvalue_output_value(_ pv: OpaquePointer!) -> OpaquePointer! {
  pointer(to: pv?.handle.outputValue())
}

@_cdecl("plainvalue_error_value") @implementation
public func plainvalue_error_value(_ pv: OpaquePointer!) -> OpaquePointer! {
  pointer(to: pv?.handle.errorValue())
}

@_cdecl("plainvalue_report_value") @implementation
public func plainvalue_report_value(_ pv: OpaquePointer!) -> OpaquePointer! {
  pointer(to: pv?.handle.reportValue())
}

@_cdecl("plainvalue_kind") @implementation
public func plainvalue_kind(_ v: OpaquePointer!) -> Int32 { Int32(value(v)?.kind.rawValue ?? 0) }

@_cdecl("plainvalue_count") @implementation
public func plainvalue_count(_ v: OpaquePointer!) -> Int { value(v)?.count ?? 0 }

@_cdecl("plainvalue_member") @implementation
public func plainvalue_member(_ v: OpaquePointer!, _ name: UnsafePointer<CChar>!) -> OpaquePointer! {
  guard let name else { return nil }
  return pointer(to: value(v)?.member(bytes(of: name)))
}

@_cdecl("plainvalue_at") @implementation
public func plainvalue_at(_ v: OpaquePointer!, _ path: UnsafePointer<CChar>!) -> OpaquePointer! {
  guard let path else { return nil }
  return pointer(to: value(v)?.value(at: bytes(of: path)))
}

@_cdecl("plainvalue_first") @implementation @inline(__always)
public func plainvalue_first(_ v: OpaquePointer!) -> OpaquePointer! { pointer(to: value(v)?.first) }

@_cdecl("plainvalue_next") @implementation @inline(__always)
public func plainvalue_next(_ v: OpaquePointer!) -> OpaquePointer! { pointer(to: value(v)?.next) }

@_cdecl("plainvalue_key") @implementation @inline(__always)
public func plainvalue_key(_ v: OpaquePointer!, _ length: UnsafeMutablePointer<Int>!) -> UnsafePointer<CChar>!
{
  give(value(v)?.key, length)
}

@_cdecl("plainvalue_text") @implementation @inline(__always)
public func plainvalue_text(_ v: OpaquePointer!, _ length: UnsafeMutablePointer<Int>!) -> UnsafePointer<
  CChar
>! {
  give(value(v)?.text, length)
}

@_cdecl("plainvalue_get_bool") @implementation
public func plainvalue_get_bool(_ v: OpaquePointer!, _ out: UnsafeMutablePointer<Int32>!) -> Int32 {
  give(value(v)?.bool.map { $0 ? 1 : 0 }, to: out)
}

@_cdecl("plainvalue_get_int64") @implementation
public func plainvalue_get_int64(_ v: OpaquePointer!, _ out: UnsafeMutablePointer<Int64>!) -> Int32 {
  give(value(v)?.int64, to: out)
}

@_cdecl("plainvalue_get_double") @implementation @inline(__always)
public func plainvalue_get_double(_ v: OpaquePointer!, _ out: UnsafeMutablePointer<Double>!) -> Int32 {
  give(value(v)?.double, to: out)
}

@_cdecl("plainvalue_get_time") @implementation
public func plainvalue_get_time(
  _ v: OpaquePointer!, _ seconds: UnsafeMutablePointer<Int64>!, _ nanoseconds: UnsafeMutablePointer<Int32>!
) -> Int32 {
  guard let time = value(v)?.time else { return 0 }
  nanoseconds?.pointee = time.nanoseconds
  return give(time.seconds, to: seconds)
}
